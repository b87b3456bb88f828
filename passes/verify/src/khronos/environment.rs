//! Which rules hold in a module, and the rules about its addressing and memory models.

use spirl_ir::enums::{AddressingModel, Capability, ExecutionModel, MemoryModel, Version};
use spirl_ir::types::Signedness;
use spirl_ir::{Code, Diagnostic, Op, OpKind, Place, Type, keys};

use super::support::{Fixable, respelling, unfit_enumerant, warning};
use crate::context::either;
use crate::{Api, Features, Flavor, Target, TargetEnv};

pub(super) const MODULE_MODEL: Code = Code::new(
    "module-model",
    "Vulkan takes modules whose addressing is `Logical` or `PhysicalStorageBuffer64`. OpenCL takes those with \
     `Physical32` or `Physical64` addressing and the `OpenCL` memory model. The capability `VulkanMemoryModel` goes \
     only with the memory model `Vulkan`.",
);

pub(crate) const UNFIT_FOR_TARGET: Code = Code::new(
    "unfit-for-target",
    "The environment of `--target-env` cannot take the module. Each takes SPIR-V only up to some version, and has \
     only the capabilities and extensions that its registry lists. Vulkan has no `Linkage`, so it needs an entry \
     point. The `spirv.GL` ops are Vulkan's, and the `spirv.CL` ops OpenCL's.",
);

/// What the rules know of a module, with the part of its [`Target`] that they ask for. Each function keeps a copy, and
/// is checked again when that changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Environment {
    pub(super) addressing: AddressingModel,
    pub(super) memory_model: MemoryModel,
    /// Whether the binary is sure to declare the `Shader` capability.
    pub(super) is_shader: bool,
    /// Whether it is sure to declare `Kernel`, under which no integer type has a sign.
    pub(super) is_kernel: bool,
    /// The one in `requires`.
    pub(super) version: Option<Version>,
    pub(super) target: Option<TargetEnv>,
    pub(super) features: Features,
}

impl Environment {
    pub(super) fn of(module: Op<'_>, target: &Target) -> Option<Environment> {
        let (features, target) = (target.features(), target.environment());
        let (addressing, memory_model) =
            (module.enum_attr(keys::ADDRESSING_MODEL)?, module.enum_attr(keys::MEMORY_MODEL)?);
        let is_shader = matches!(memory_model, MemoryModel::GLSL450 | MemoryModel::Simple)
            || declares(module, Capability::Shader)
            || memory_model == MemoryModel::Vulkan && (target.is_some_and(TargetEnv::is_vulkan) || has_shader(module));
        let is_kernel = Flavor::of(module) == Flavor::Kernel || declares(module, Capability::Kernel);
        let version = module.requires().map(|vce| vce.version);
        Some(Environment { features, addressing, memory_model, is_shader, is_kernel, version, target })
    }

    pub(super) fn is_vulkan(self) -> bool {
        self.target.is_some_and(TargetEnv::is_vulkan)
    }

    /// Whether Vulkan's rules for memory semantics hold, which its memory model brings to any environment.
    pub(super) fn orders_like_vulkan(self) -> bool {
        self.is_vulkan() || self.memory_model == MemoryModel::Vulkan
    }

    pub(super) fn is_opencl(self) -> bool {
        self.target.is_some_and(|target| target.api() == Api::OpenCl)
    }

    /// The target's API, if it is one whose own rules are checked.
    pub(super) fn api_name(self) -> Option<&'static str> {
        match self.target?.api() {
            Api::Vulkan => Some("Vulkan"),
            Api::OpenCl => Some("OpenCL"),
            Api::Universal | Api::OpenGl => None,
        }
    }

    /// Whether the integers in `ty` have a sign in the binary.
    pub(super) fn is_signed(self, ty: &Type) -> bool {
        !self.is_kernel && ty.scalar().as_int().is_some_and(|int| int.sign == Signedness::Signed)
    }

    /// Whether the binary's version is sure to be `version` or a newer one.
    pub(super) fn is_from(self, version: Version) -> bool {
        self.version.is_some_and(|written| written >= version)
    }

    /// Whether the binary's version is sure to be older than `version`.
    pub(super) fn is_before(self, version: Version) -> bool {
        self.version.or(self.target.map(TargetEnv::version)).is_some_and(|newest| newest < version)
    }
}

fn has_shader(module: Op<'_>) -> bool {
    let mut entry_points = module.children().filter(|op| op.kind() == OpKind::EntryPoint);
    entry_points.any(|op| op.enum_attr(keys::EXECUTION_MODEL).is_some_and(|model| ExecutionModel::Kernel != model))
}

fn declares(module: Op<'_>, capability: Capability) -> bool {
    module.requires().is_some_and(|vce| vce.capabilities.contains(&capability))
}

pub(super) fn check_models(module: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    use AddressingModel::*;
    let (api, addressings): (&str, &[AddressingModel]) = match environment.target.map(TargetEnv::api) {
        Some(Api::Vulkan) => ("Vulkan", &[Logical, PhysicalStorageBuffer64]),
        Some(Api::OpenCl) => ("OpenCL", &[Physical64, Physical32]),
        _ => ("", &[]),
    };
    if !addressings.is_empty() && !addressings.contains(&environment.addressing) {
        let message = format!("{api} needs {} addressing, not `{}`", either(addressings), environment.addressing);
        return Some(unfit_enumerant(module, keys::ADDRESSING_MODEL, addressings[0], MODULE_MODEL, message));
    }
    let (cause, needed) = match () {
        _ if environment.is_opencl() => ("OpenCL", MemoryModel::OpenCL),
        _ if declares(module, Capability::VulkanMemoryModel) => ("`VulkanMemoryModel`", MemoryModel::Vulkan),
        _ => return None,
    };
    (environment.memory_model != needed).then(|| {
        let message = format!("{cause} needs the memory model `{needed}`, not `{}`", environment.memory_model);
        unfit_enumerant(module, keys::MEMORY_MODEL, needed, MODULE_MODEL, message)
    })
}

/// The validator lets the other API's extended instructions pass, but no driver has them.
pub(super) fn check_instruction_set(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let (api, foreign, own) = match environment.target?.api() {
        Api::Vulkan => ("Vulkan", "spirv.CL.", "spirv.GL."),
        Api::OpenCl => ("OpenCL", "spirv.GL.", "spirv.CL."),
        Api::Universal | Api::OpenGl => return None,
    };
    let message = || format!("{api} has no `{}`; its own functions start with `{own}`", op.name());
    op.name().starts_with(foreign).then(|| warning(op, Place::Name, UNFIT_FOR_TARGET, message()))
}

pub(super) fn check_requires(module: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let vce = module.requires()?;
    let target = environment.target?;
    let place = Place::attr(keys::VCE_TRIPLE);
    if vce.version <= target.version() {
        return None;
    }
    let message = format!("{target} takes SPIR-V up to {}, but the module requires {}", target.version(), vce.version);
    let edit = respelling(module, place, vce.version, target.version());
    Some(warning(module, place, UNFIT_FOR_TARGET, message).offering(format!("Require {}", target.version()), edit))
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::check_file;

    #[test]
    fn a_target_takes_only_its_own_models() {
        check_file(
            "vulkan1.1",
            "
spirv.module Physical64 GLSL450 requires #spirv.vce<v1.0, [], []> {}
//           ^^^^^^^^^^ module-model: Vulkan needs `Logical` or `PhysicalStorageBuffer64` addressing
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, VulkanMemoryModel], []> {}
//                   ^^^^^^^ module-model: needs the memory model `Vulkan`",
        );
        check_file(
            "opencl2.2",
            "
spirv.module Physical32 GLSL450 {}
//                      ^^^^^^^ module-model: OpenCL needs the memory model `OpenCL`",
        );
    }

    #[test]
    fn a_target_takes_only_some_versions() {
        check_file(
            "vulkan1.1",
            "
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader], []> {}
//                                    ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unfit-for-target: takes SPIR-V up to v1.3
   spirv.module Logical GLSL450 {}
// ^^^^^^^^^^^^ unfit-for-target: needs an entry point",
        );
    }

    #[test]
    fn no_rule_applies_outside_a_module() {
        check_file("", r#"spirv.func @f(%x: si32) "None" { %0 = spirv.UDiv %x, %x : si32  spirv.Return }"#);
    }

    #[test]
    fn vulkan_has_none_of_opencls_functions() {
        crate::khronos::tests::check_vulkan(
            r#"
spirv.func @f(%x: f32) "None" {
  %0 = spirv.GL.Cos %x : f32
  %1 = spirv.CL.cos %x : f32
//     ^^^^^^^^^^^^ unfit-for-target: start with `spirv.GL.`
  spirv.Return
}"#,
        );
    }
}
