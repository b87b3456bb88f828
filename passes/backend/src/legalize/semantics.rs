//! Says which memory an atomic's acquire or release orders, as Vulkan and its memory model demand: that of its
//! own pointer.

use spirl_ir::enums::{MemoryModel, MemorySemantics, StorageClass};
use spirl_ir::ops::Family;
use spirl_ir::{Attr, Body, Op, OpId, OpKind, keys};

use super::{Attempt, Context, find_in_functions};

const ORDERINGS: u32 = MemorySemantics::Acquire.0 | MemorySemantics::Release.0 | MemorySemantics::AcquireRelease.0;

/// The kinds of memory that Vulkan has.
const KINDS: u32 = MemorySemantics::UniformMemory.0
    | MemorySemantics::WorkgroupMemory.0
    | MemorySemantics::ImageMemory.0
    | MemorySemantics::OutputMemory.0;

pub(super) fn name_storage(module: &mut Body, cx: &Context<'_>) -> Attempt {
    if !cx.is_vulkan() && module.root().enum_attr(keys::MEMORY_MODEL) != Some(MemoryModel::Vulkan) {
        return Ok(());
    }
    for (stub, atomics) in find_in_functions(module, completed) {
        let function = module.inner_mut(stub);
        for (atomic, attrs) in atomics {
            for (name, semantics) in attrs {
                function.attrs_mut(atomic).set(name, semantics);
            }
        }
    }
    Ok(())
}

/// The new semantics of an atomic, if it needs any.
fn completed(op: Op<'_>) -> Option<(OpId, Vec<(&'static str, Attr)>)> {
    let names: &[&str] = match op.kind() {
        OpKind::AtomicCompareExchange | OpKind::AtomicCompareExchangeWeak => {
            &[keys::EQUAL_SEMANTICS, keys::UNEQUAL_SEMANTICS]
        }
        _ if op.family() == Family::Atomic => &["semantics"],
        _ => return None,
    };
    let kind = kind_of(op.operand(0).ty().as_pointer()?.class)?;
    let ordering = |&name: &&'static str| {
        let MemorySemantics(bits) = op.enum_attr(name)?;
        (bits & ORDERINGS != 0).then_some((name, bits))
    };
    let orderings: Vec<_> = names.iter().filter_map(ordering).collect();
    // A failed exchange may order no memory that a successful one does not, so the two change together.
    let is_incomplete = orderings.iter().any(|(_, bits)| bits & KINDS == 0);
    let complete = |(name, bits)| (name, Attr::of_enum(MemorySemantics(bits | kind.0)));
    is_incomplete.then(|| (op.id, orderings.into_iter().map(complete).collect()))
}

fn kind_of(class: StorageClass) -> Option<MemorySemantics> {
    use StorageClass::*;
    match class {
        StorageBuffer | Uniform | PhysicalStorageBuffer => Some(MemorySemantics::UniformMemory),
        Workgroup | TaskPayloadWorkgroupEXT => Some(MemorySemantics::WorkgroupMemory),
        Image => Some(MemorySemantics::ImageMemory),
        _ => None,
    }
}
