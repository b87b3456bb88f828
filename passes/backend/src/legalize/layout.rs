//! Gives buffers the layout that they lack, and takes it from memory where Vulkan forbids one.
//!
//! Adding it also removes the pointer casts that MLIR's ABI lowering leaves, which only forget a layout.

use spirl_ir::enums::{Capability, StorageClass, Version};
use spirl_ir::layout::{NoLayout, without_layout};
use spirl_ir::{Body, Type};
use spirl_transform::{AddLayout, Relayout};

use super::{Attempt, Context, into_errors};

pub(super) fn add(module: &mut Body, cx: &Context<'_>) -> Attempt {
    match (cx.is_kernel(), cx.is_vulkan()) {
        (true, _) => Ok(()),
        (false, true) => AddLayout.apply(module).map_err(into_errors),
        (false, false) => AddWherePossible.apply(module).map_err(into_errors),
    }
}

/// SPIR-V itself lets a buffer's storage class hold some things that have no layout, such as an image.
struct AddWherePossible;

impl Relayout for AddWherePossible {
    fn pointee(&self, ty: &Type, class: StorageClass) -> Result<Type, NoLayout> {
        Ok(AddLayout.pointee(ty, class).unwrap_or_else(|_| ty.clone()))
    }
}

pub(super) fn remove_forbidden(module: &mut Body, cx: &Context<'_>) -> Attempt {
    let Some(vce) = module.root().requires().filter(|_| cx.is_vulkan()) else { return Ok(()) };
    let mut classes = vec![StorageClass::UniformConstant];
    if !vce.capabilities.iter().any(|&capability| lays_out_workgroups(capability)) {
        classes.push(StorageClass::Workgroup);
    }
    if vce.version > Version::V1_4 {
        classes.extend([StorageClass::Function, StorageClass::Private]);
    }
    RemoveFrom(classes).apply(module).map_err(into_errors)
}

pub(super) fn lays_out_workgroups(capability: Capability) -> bool {
    matches!(
        capability,
        Capability::WorkgroupMemoryExplicitLayoutKHR
            | Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR
            | Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR
    )
}

struct RemoveFrom(Vec<StorageClass>);

impl Relayout for RemoveFrom {
    fn pointee(&self, ty: &Type, class: StorageClass) -> Result<Type, NoLayout> {
        if self.0.contains(&class) { without_layout(ty) } else { Ok(ty.clone()) }
    }
}
