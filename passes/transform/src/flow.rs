//! How pointers and control move through a whole `spirv.module`, as edges for facts to spread along.
//!
//! All calls of a function share its edges, so a fact may reach more than it can in a run, but never less.

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use spirl_ir::{Block, Body, Op, OpId, OpKind, Type, Value, ValueId};

/// The stubs of a module's functions, by name.
struct Functions<'a>(FxHashMap<&'a SmolStr, Op<'a>>);

impl<'a> Functions<'a> {
    fn of(module: &'a Body) -> Functions<'a> {
        Functions(module.stubs().filter_map(|stub| Some((stub.symbol_name()?, stub))).collect())
    }

    fn callee(&self, op: Op<'_>) -> Option<Op<'a>> {
        self.0.get(op.callee()?).copied()
    }
}

/// What can hold a pointer. An `OpId` is the stub of a function.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Holder {
    Value(OpId, ValueId),
    /// What a function returns.
    Result(OpId),
    /// The contents of a variable that is only loaded and stored.
    Variable(OpId, ValueId),
    /// Every other place in memory, or in a composite, that has this type.
    Memory(Type),
}

/// An edge for each way in which a pointer is handed on unchanged.
pub fn pointer_copies(module: &Body) -> Vec<(Holder, Holder)> {
    let functions = Functions::of(module);
    let mut copies = Vec::new();
    for stub in module.stubs() {
        let function = stub.resolved();
        let plain_variables = plain_variables(function);
        let own = |value: Value<'_>| Holder::Value(stub.id, value.id);
        let behind = |address: Value<'_>, held: Value<'_>| {
            if plain_variables.contains(&address.id) {
                Holder::Variable(stub.id, address.id)
            } else {
                Holder::Memory(held.ty().clone())
            }
        };
        function.walk(&mut |op| {
            for edge in op.successors() {
                for (&passed, argument) in edge.arguments.iter().zip(edge.block.arguments()) {
                    if is_pointer(argument) {
                        copies.push((Holder::Value(stub.id, passed), own(argument)));
                    }
                }
            }
            let callee = functions.callee(op);
            for (index, pointer) in op.operands().enumerate().filter(|&(_, operand)| is_pointer(operand)) {
                let receiver = match op.kind() {
                    OpKind::Select => Some(own(op.result())),
                    OpKind::Merge => op.parent().and_then(|parent| parent.results().nth(index)).map(own),
                    OpKind::ReturnValue => Some(Holder::Result(stub.id)),
                    OpKind::Variable => Some(behind(op.result(), pointer)),
                    OpKind::Store if index == 1 => Some(behind(op.operand(0), pointer)),
                    OpKind::CompositeConstruct | OpKind::CompositeInsert => Some(Holder::Memory(pointer.ty().clone())),
                    _ => callee.and_then(|callee| parameter(callee, index)),
                };
                copies.extend(receiver.map(|receiver| (own(pointer), receiver)));
            }
            for pointer in op.results().filter(|&result| is_pointer(result)) {
                let source = match op.kind() {
                    OpKind::Load => Some(behind(op.operand(0), pointer)),
                    OpKind::CompositeExtract => Some(Holder::Memory(pointer.ty().clone())),
                    _ => callee.map(|callee| Holder::Result(callee.id)),
                };
                copies.extend(source.map(|source| (source, own(pointer))));
            }
        });
    }
    copies
}

fn is_pointer(value: Value<'_>) -> bool {
    value.ty().as_pointer().is_some()
}

fn parameter(function: Op<'_>, index: usize) -> Option<Holder> {
    let entry = function.resolved().entry_block()?;
    Some(Holder::Value(function.id, entry.arguments().nth(index)?.id))
}

/// The variables whose address goes nowhere but to loads and stores.
fn plain_variables(function: Op<'_>) -> FxHashSet<ValueId> {
    let mut variables = FxHashSet::default();
    function.walk(&mut |op| {
        if op.kind() == OpKind::Variable {
            variables.insert(op.result().id);
        }
    });
    function.walk(&mut |op| {
        let addresses = usize::from(matches!(op.kind(), OpKind::Load | OpKind::Store));
        for used in &op.uses()[addresses..] {
            variables.remove(used);
        }
    });
    variables
}

/// A moment in a run: the stub of a function, and an op of that function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Moment {
    Before(OpId, OpId),
    After(OpId, OpId),
}

/// An edge from each moment to each that can follow it at once.
pub(crate) fn control_steps(module: &Body) -> Vec<(Moment, Moment)> {
    let functions = Functions::of(module);
    let mut steps = Vec::new();
    for stub in module.stubs() {
        let function = stub.resolved();
        let before = |op: Op<'_>| Moment::Before(stub.id, op.id);
        let after = |op: Op<'_>| Moment::After(stub.id, op.id);
        let start = |block: Block<'_>| block.ops().next().map(before);
        function.walk(&mut |op| {
            steps.push((before(op), after(op)));
            for region in op.regions() {
                steps.extend(region.entry().and_then(start).map(|start| (before(op), start)));
                for block in region.blocks() {
                    steps.extend(block.ops().map(after).zip(block.ops().skip(1).map(before)));
                }
            }
            steps.extend(op.successors().filter_map(|edge| start(edge.block)).map(|start| (after(op), start)));
            if let Some(callee) = functions.callee(op) {
                steps.push((before(op), Moment::Before(callee.id, callee.resolved().id)));
                steps.push((Moment::After(callee.id, callee.resolved().id), after(op)));
            }
            match op.kind() {
                OpKind::Merge => steps.extend(op.parent().map(|parent| (after(op), after(parent)))),
                OpKind::Return | OpKind::ReturnValue => steps.push((after(op), after(function))),
                _ => {}
            }
        });
    }
    steps
}
