//! The device that a `gpu.module` is for.

use spirl_ir::attrs::{Record, TargetEnv, Vce};
use spirl_ir::enums::{AddressingModel, Capability, ClientAPI, DeviceType, Extension, Vendor};
use spirl_ir::types::Interned;
use spirl_ir::{Attr, Op, keys};
use spirl_verify::vce::Item;
use spirl_verify::{Api, Target};

use crate::Goal;
use crate::context::Context;

/// The target that the new module must carry, as it will not find it around itself.
pub(super) fn own_target(source: Op<'_>, cx: &Context<'_>) -> Option<Attr> {
    let listed = source.attr(keys::TARGETS).and_then(Attr::as_array).unwrap_or_default();
    let written = listed.iter().find(|target| matches!(target, Attr::TargetEnv(_))).or(source.attr(keys::TARGET_ENV));
    let is_open = cx.settings.goal == Goal::Complete && cx.written_target(source).is_none();
    let opencl = cx.settings.target_env.filter(|environment| is_open && environment.api() == Api::OpenCl);
    written.cloned().or_else(|| Some(Attr::TargetEnv(Interned::new(any_opencl_device(opencl?)))))
}

/// With no target environment anything is allowed, but it takes one to say that the code is for OpenCL.
/// This one has all that a conversion may use and that some device of the environment has.
fn any_opencl_device(environment: spirl_verify::TargetEnv) -> TargetEnv {
    let any_device = Target::default().within(Some(environment));
    use Capability::*;
    let mut capabilities = vec![Kernel, Addresses, Linkage, GenericPointer, Vector16, Int8, Int16, Int64, Int64Atomics];
    capabilities.extend([Float16, Float64, AtomicFloat32AddEXT, AtomicFloat64AddEXT]);
    capabilities.extend([Groups, GroupNonUniformShuffle, GroupNonUniformShuffleRelative]);
    capabilities.retain(|&capability| any_device.is_possible(Item::Capability(capability)));
    let mut extensions = vec![Extension::SPV_EXT_shader_atomic_float_add];
    extensions.retain(|&extension| any_device.is_possible(Item::Extension(extension)));
    TargetEnv {
        vce: Vce { version: environment.version(), capabilities, extensions },
        api: ClientAPI::OpenCL,
        vendor: Vendor::Unknown,
        device_type: DeviceType::Unknown,
        device_id: None,
        limits: Interned::new(Record { mnemonic: "resource_limits", fields: Vec::new() }),
    }
}

pub(super) fn addressing_model(target: Option<&TargetEnv>, is_64_bit: bool) -> AddressingModel {
    let model = |capability: &Capability| match capability {
        Capability::Kernel if is_64_bit => Some(AddressingModel::Physical64),
        Capability::Kernel => Some(AddressingModel::Physical32),
        Capability::PhysicalStorageBufferAddresses => Some(AddressingModel::PhysicalStorageBuffer64),
        _ => None,
    };
    target.and_then(|target| target.vce.capabilities.iter().find_map(model)).unwrap_or(AddressingModel::Logical)
}
