//! Moves a converted shader to the `Vulkan` memory model, which cooperative matrices demand.
//!
//! There a barrier or an atomic orders only the accesses that say so, and publishes nothing unless it says so too.

use spirl_ir::enums::{MemoryAccess, MemoryModel, MemorySemantics, Scope, StorageClass};
use spirl_ir::{Attr, Body, Op, OpId, OpKind, Type, keys};

/// Changes nothing in a module that has no cooperative matrix.
pub(in crate::passes::convert_gpu) fn suit_matrices(module: &mut Body) {
    if !module.stubs().any(|stub| has_matrix(stub.resolved())) {
        return;
    }
    module.attrs_mut(module.root().id).set(keys::MEMORY_MODEL, Attr::of_enum(MemoryModel::Vulkan));
    for stub in module.stubs().map(|stub| stub.id).collect::<Vec<OpId>>() {
        let function = module.inner_mut(stub);
        let mut changes = Vec::new();
        function.root().walk(&mut |op| {
            changes.extend(shared_access(op).into_iter().chain(publication(op)).map(|change| (op.id, change)));
        });
        for (op, (name, value)) in changes {
            function.attrs_mut(op).set(name, value);
        }
    }
}

fn has_matrix(function: Op<'_>) -> bool {
    let is_matrix = |ty: &Type| matches!(ty, Type::CoopMatrix(_));
    let mut found = function.function_type().is_some_and(|ty| ty.inputs.iter().any(is_matrix));
    function.walk(&mut |op| found |= op.results().any(|result| is_matrix(result.ty())));
    found
}

fn shared_access(op: Op<'_>) -> Option<(&'static str, Attr)> {
    let name = match op.kind() {
        OpKind::Load | OpKind::Store => keys::MEMORY_ACCESS,
        OpKind::CooperativeMatrixLoad | OpKind::CooperativeMatrixStore => keys::MEMORY_OPERAND,
        _ => return None,
    };
    let class = op.operand_type(0).as_pointer()?.class;
    if !matches!(class, StorageClass::Workgroup | StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer) {
        return None;
    }
    let access = op.enum_attr(name).unwrap_or(MemoryAccess::None);
    Some((name, Attr::of_enum(access | MemoryAccess::NonPrivatePointer)))
}

/// The new attributes of a barrier or an atomic.
fn publication(op: Op<'_>) -> Vec<(&'static str, Attr)> {
    use MemorySemantics as S;
    let mut changes = Vec::new();
    for name in [keys::MEMORY_SEMANTICS, keys::SEMANTICS, keys::EQUAL_SEMANTICS, keys::UNEQUAL_SEMANTICS] {
        let Some(mut semantics) = op.enum_attr::<MemorySemantics>(name) else { continue };
        for (order, flag) in [(S::Acquire, S::MakeVisible), (S::Release, S::MakeAvailable)] {
            if semantics.has(order) || semantics.has(S::AcquireRelease) {
                semantics = semantics | flag;
            }
        }
        changes.push((name, Attr::of_enum(semantics)));
    }
    // This is what `Device` means in the older model, and it takes no further feature.
    if op.enum_attr(keys::MEMORY_SCOPE) == Some(Scope::Device) {
        changes.push((keys::MEMORY_SCOPE, Attr::of_enum(Scope::QueueFamily)));
    }
    changes
}
