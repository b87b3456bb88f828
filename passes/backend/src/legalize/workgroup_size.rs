//! Replaces a shader's `WorkgroupSize` variable, which only kernels may have, with its entry point's size.

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use spirl_ir::attrs::Elements;
use spirl_ir::enums::ExecutionMode;
use spirl_ir::types::Interned;
use spirl_ir::{Attr, Body, Op, OpId, OpKind, Place, Replacements, Type, ValueId};
use spirl_transform::References;

use super::{Attempt, Context, children_of_kind, find_in_functions, variable_type};
use crate::codes::UNKNOWN_WORKGROUP_SIZE;
use crate::trace::Site;

type Size = [u64; 3];

/// The op in a function that stands in the way, and why.
type Obstacle = (OpId, &'static str);

pub(super) fn make_constant(module: &mut Body, cx: &Context<'_>) -> Attempt {
    let variables = children_of_kind(module, OpKind::GlobalVariable).filter(|&op| is_workgroup_size(op));
    let names: FxHashSet<SmolStr> = variables.filter_map(Op::symbol_name).cloned().collect();
    if names.is_empty() || cx.is_kernel() {
        return Ok(());
    }
    let is_named = |attr: &Attr| attr.as_symbol().is_some_and(|name| names.contains(name));
    let address = |op: Op<'_>| (op.kind() == OpKind::AddressOf && is_named(op.attr("variable")?)).then_some(op.id);
    let sizes = Sizes::of(module);
    for (stub, addresses) in find_in_functions(module, address) {
        let size = sizes.of_function(module.op(stub)).map_err(|reason| (addresses[0], reason));
        if let Err((op, reason)) = size.and_then(|size| replace_reads(module.inner_mut(stub), &addresses, size)) {
            let function = Site::in_module(module.op(stub));
            let site = Site { op: function.op.body.op(op), ..function };
            return Err(vec![site.error(UNKNOWN_WORKGROUP_SIZE, Place::Name, reason)]);
        }
    }
    for entry_point in children_of_kind(module, OpKind::EntryPoint).map(|op| op.id).collect::<Vec<_>>() {
        let listed = module.op(entry_point).attr("interface").and_then(Attr::as_array).unwrap_or_default();
        let others = Attr::array(listed.iter().filter(|name| !is_named(name)).cloned());
        module.attrs_mut(entry_point).set("interface", others);
    }
    module.retain_ops(|op| !(op.kind() == OpKind::GlobalVariable && is_workgroup_size(op)));
    Ok(())
}

fn is_workgroup_size(global: Op<'_>) -> bool {
    let vector = variable_type(global).and_then(|ty| ty.as_pointer()?.pointee.as_vector());
    global.attr("built_in").and_then(Attr::as_string).is_some_and(|name| name == "WorkgroupSize")
        && vector.is_some_and(|(length, element)| length == 3 && element.as_int().is_some())
}

/// What each function that an entry point reaches reads as its size.
struct Sizes(FxHashMap<SmolStr, Result<Size, &'static str>>);

impl Sizes {
    fn of(module: &Body) -> Sizes {
        let declared: FxHashMap<_, _> =
            children_of_kind(module, OpKind::ExecutionMode).filter_map(local_size).collect();
        let (references, mut sizes) = (References::of(module.root()), FxHashMap::default());
        for entry in children_of_kind(module, OpKind::EntryPoint).filter_map(|op| op.attr("fn")?.as_symbol()) {
            let size = declared.get(entry).copied().ok_or(
                "this reads the size of the workgroup, but its entry point gives none; add a `LocalSize` execution mode",
            );
            for function in references.call_tree(entry) {
                let known = sizes.entry(function.clone()).or_insert(size);
                if known.is_ok() && *known != size {
                    *known = size.and(Err(
                        "entry points with different workgroup sizes reach this; read the size in each, and pass it here",
                    ));
                }
            }
        }
        Sizes(sizes)
    }

    fn of_function(&self, function: Op<'_>) -> Result<Size, &'static str> {
        match function.symbol_name().and_then(|name| self.0.get(name)) {
            Some(&size) => size,
            None if function.resolved().attr("linkage_attributes").is_some() || self.0.is_empty() => {
                Err("no entry point of this module says what size the workgroup has here; pass the size as an argument")
            }
            // The function never runs.
            None => Ok([1, 1, 1]),
        }
    }
}

fn local_size(mode: Op<'_>) -> Option<(&SmolStr, Size)> {
    let is_size = matches!(mode.enum_attr("execution_mode")?, ExecutionMode::LocalSize | ExecutionMode::LocalSizeId);
    let [x, y, z] = mode.attr("values")?.as_array().filter(|_| is_size)? else { return None };
    Some((mode.attr("fn")?.as_symbol()?, [x.as_int()?, y.as_int()?, z.as_int()?].map(i64::cast_unsigned)))
}

/// Each pointer into the variable becomes the value that it points to, so that a load has nothing left to do.
fn replace_reads(function: &mut Body, addresses: &[OpId], size: Size) -> Result<(), Obstacle> {
    let mut former_pointers: FxHashSet<ValueId> = FxHashSet::default();
    for &address in addresses {
        let pointer = function.op(address).result().id;
        let ty = dereference(function, pointer);
        let value = Attr::Dense(Interned::new(Elements { ty, bits: size.to_vec() }));
        function.set_kind(address, OpKind::Constant);
        *function.attrs_mut(address) = [("value", value)].into_iter().collect();
        former_pointers.insert(pointer);
    }
    for chain in users(function, &former_pointers) {
        if function.op(chain).kind() == OpKind::AccessChain {
            let pointer = function.op(chain).result().id;
            dereference(function, pointer);
            function.set_kind(chain, OpKind::VectorExtractDynamic);
            former_pointers.insert(pointer);
        }
    }
    let (mut replacements, mut loads) = (Replacements::default(), FxHashSet::default());
    for id in users(function, &former_pointers) {
        let op = function.op(id);
        match op.kind() {
            OpKind::VectorExtractDynamic => {}
            OpKind::Load => {
                replacements.insert(op.result().id, op.operand(0).id);
                loads.insert(id);
            }
            OpKind::CopyMemory if !former_pointers.contains(&op.operand(0).id) => {
                function.set_kind(id, OpKind::Store);
                function.attrs_mut(id).remove("source_memory_access");
                function.attrs_mut(id).remove("source_alignment");
            }
            _ => return Err((id, "in a shader, `WorkgroupSize` is a constant and has no address; load it first")),
        }
    }
    function.retain_ops(|op| !loads.contains(&op.id));
    function.replace_uses(&mut replacements);
    Ok(())
}

/// Gives a pointer the type that it points to, and returns that.
fn dereference(function: &mut Body, pointer: ValueId) -> Type {
    let pointee = function.value(pointer).ty().as_pointer().expect("it is a pointer").pointee.clone();
    function.set_type(pointer, pointee.clone());
    pointee
}

fn users(function: &Body, values: &FxHashSet<ValueId>) -> Vec<OpId> {
    let mut users = Vec::new();
    function.root().walk(&mut |op| users.extend(op.uses().iter().any(|used| values.contains(used)).then_some(op.id)));
    users
}
