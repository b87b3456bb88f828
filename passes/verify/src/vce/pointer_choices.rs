//! Finds a choice among pointers into different buffers, which `VariablePointersStorageBuffer` does not allow.
//!
//! A pointer may come by way of block arguments, variables and calls, so this follows it across the module.
//! Only the bodies that move such pointers are looked at, and most modules have none.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use spirl_ir::enums::StorageClass;
use spirl_ir::graph::spread;
use spirl_ir::{Attr, Body, Op, OpKind, Value, ValueId, keys};
use spirl_syntax::TextSize;

use super::module::PlacedNeed;
use super::need::{When, need};
use super::scan::Origin;

/// Something that is or holds a pointer. A body goes by its place in the search.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum PointerNode<'a> {
    Value(usize, ValueId),
    Global(&'a SmolStr),
    Parameter(&'a SmolStr, usize),
    Returned(&'a SmolStr),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ReachedBuffers<'a> {
    One(PointerNode<'a>),
    Several,
}

#[derive(Default)]
struct Flows<'a> {
    edges: Vec<(PointerNode<'a>, PointerNode<'a>)>,
    buffers: Vec<PointerNode<'a>>,
    /// The variable that each pointer to a pointer leads into.
    holders: FxHashMap<PointerNode<'a>, PointerNode<'a>>,
    choices: Vec<(PointerNode<'a>, PlacedNeed<'a>)>,
}

/// The first such choice in `bodies`, each of which comes with its offset.
pub(super) fn across_buffers<'a>(bodies: impl Iterator<Item = (&'a Body, TextSize)>) -> Option<PlacedNeed<'a>> {
    let mut flows = Flows::default();
    for (index, (body, offset)) in bodies.enumerate() {
        flows.add_parameters(index, body.root());
        body.root().walk(&mut |op| flows.add_op(index, op, offset));
    }
    if flows.choices.is_empty() {
        return None;
    }
    let seeds = flows.buffers.iter().map(|&buffer| (buffer, ReachedBuffers::One(buffer))).collect();
    let reached = spread(flows.edges, seeds, |known, new| if known == new { known } else { ReachedBuffers::Several });
    flows.choices.iter().find(|(node, _)| reached.get(node) == Some(&ReachedBuffers::Several)).map(|&(_, site)| site)
}

impl<'a> Flows<'a> {
    fn connect(&mut self, from: PointerNode<'a>, to: PointerNode<'a>) {
        self.edges.push((from, to));
    }

    fn add_parameters(&mut self, body: usize, function: Op<'a>) {
        let entry = function.regions().next().and_then(|region| region.entry());
        let (Some(name), Some(entry)) = (function.symbol_name(), entry) else { return };
        for (n, parameter) in entry.arguments().enumerate() {
            let node = PointerNode::Value(body, parameter.id);
            self.connect(PointerNode::Parameter(name, n), node);
            // ABI lowering makes a variable of it.
            if leads_into_buffer(parameter) && function.attr(keys::ENTRY_POINT_ABI).is_some() {
                self.buffers.push(node);
            }
        }
    }

    fn add_op(&mut self, body: usize, op: Op<'a>, offset: TextSize) {
        let node = |value: Value<'_>| PointerNode::Value(body, value.id);
        let symbol = |name| op.attr(name).and_then(Attr::as_symbol);
        let pointers = op.operands().enumerate().filter(|(_, operand)| operand.ty().as_pointer().is_some());
        let result = op.results().next().filter(|result| result.ty().as_pointer().is_some());
        match (op.kind(), result) {
            (OpKind::AddressOf, Some(result)) if let Some(name) = symbol(keys::VARIABLE) => {
                self.connect(PointerNode::Global(name), node(result));
                self.holders.insert(node(result), PointerNode::Global(name));
                if leads_into_buffer(result) {
                    self.buffers.push(PointerNode::Global(name));
                }
            }
            (OpKind::GlobalVariable, _)
                if let Some((name, initializer)) = op.symbol_name().zip(symbol(keys::INITIALIZER)) =>
            {
                self.connect(PointerNode::Global(initializer), PointerNode::Global(name));
            }
            (OpKind::FunctionCall, _) if let Some(callee) = op.callee() => {
                for (n, argument) in pointers {
                    self.connect(node(argument), PointerNode::Parameter(callee, n));
                }
                if let Some(result) = result {
                    self.connect(PointerNode::Returned(callee), node(result));
                }
            }
            (OpKind::ReturnValue, _) if let Some(name) = op.body.root().symbol_name() => {
                for (_, returned) in pointers {
                    self.connect(node(returned), PointerNode::Returned(name));
                }
            }
            (OpKind::Store, _) if op.uses().len() == 2 && leads_into_buffer(op.operand(1)) => {
                self.connect(node(op.operand(1)), self.holder(node(op.operand(0))));
            }
            (OpKind::Merge, _) if let Some(parent) = op.parent() => {
                for (yielded, result) in op.operands().zip(parent.results()) {
                    self.connect(node(yielded), node(result));
                }
            }
            (kind, Some(result)) => {
                for (_, operand) in pointers {
                    self.connect(node(operand), node(result));
                    if matches!(op.kind(), OpKind::AccessChain | OpKind::InBoundsAccessChain) {
                        self.holders.insert(node(result), self.holder(node(operand)));
                    }
                }
                if kind == OpKind::Select {
                    self.add_choice(node(result), op, result, offset);
                }
            }
            _ => {}
        }
        for edge in op.successors() {
            for (argument, &passed) in edge.block.arguments().zip(edge.arguments) {
                if leads_into_buffer(argument) {
                    self.connect(PointerNode::Value(body, passed), node(argument));
                    self.add_choice(node(argument), edge.block.region().op(), argument, offset);
                }
            }
        }
    }

    fn holder(&self, pointer: PointerNode<'a>) -> PointerNode<'a> {
        self.holders.get(&pointer).copied().unwrap_or(pointer)
    }

    fn add_choice(&mut self, node: PointerNode<'a>, op: Op<'a>, value: Value<'a>, offset: TextSize) {
        let need = need!(Capability::VariablePointers).when(When::LogicalPointers);
        let origin = Origin::of_value(op, value, "a choice among pointers into different variables");
        self.choices.push((node, PlacedNeed { need, origin, offset }));
    }
}

fn leads_into_buffer(value: Value<'_>) -> bool {
    value.ty().as_pointer().is_some_and(|pointer| pointer.class == StorageClass::StorageBuffer)
}

#[cfg(test)]
mod tests {
    use crate::vce::tests::deduced;

    /// `ops` are given `%a` and `%other`. Only when those differ may the greater capability be deduced.
    #[track_caller]
    fn check(helpers: &str, ops: &str) {
        for (other, capability) in [("a", "VariablePointersStorageBuffer"), ("b", "VariablePointers")] {
            let text = format!(
                r#"!p = !spirv.ptr<f32, StorageBuffer>
                spirv.module Logical GLSL450 {{
                  spirv.GlobalVariable @a : !p
                  spirv.GlobalVariable @b : !p
                  {helpers}
                  spirv.func @f(%c: i1) "None" {{
                    %a = spirv.mlir.addressof @a : !p
                    %other = spirv.mlir.addressof @{other} : !p
                    {ops}
                    spirv.Return
                  }}
                }}"#
            );
            assert_eq!(deduced("", &text), format!("v1.0 {capability} SPV_KHR_variable_pointers"));
        }
    }

    #[test]
    fn block_arguments_take_each_others_pointers() {
        check(
            "",
            "spirv.Branch ^loop(%a, %other : !p, !p)
            ^loop(%x: !p, %y: !p):
              spirv.BranchConditional %c, ^loop(%y, %x : !p, !p), ^end
            ^end:",
        );
    }

    #[test]
    fn a_pointer_is_followed_into_and_out_of_a_call() {
        check(
            r#"spirv.func @pick(%c: i1, %x: !p, %y: !p) "None" { %0 = spirv.Select %c, %x, %y : i1, !p  spirv.Return }"#,
            "spirv.FunctionCall @pick(%c, %a, %other) : (i1, !p, !p) -> ()",
        );
        check(
            r#"spirv.func @same(%x: !p) -> !p "None" { spirv.ReturnValue %x : !p }"#,
            "%0 = spirv.FunctionCall @same(%other) : (!p) -> !p
             %1 = spirv.Select %c, %a, %0 : i1, !p",
        );
    }

    #[test]
    fn a_pointer_is_followed_through_a_variable() {
        check(
            "",
            r#"%v = spirv.Variable : !spirv.ptr<!p, Function>
               spirv.Store "Function" %v, %other : !p
               %0 = spirv.Load "Function" %v : !p
               %1 = spirv.Select %c, %a, %0 : i1, !p"#,
        );
    }
}
