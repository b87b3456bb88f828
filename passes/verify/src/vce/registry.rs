//! What the registries of the client APIs say of an item.

use spirl_ir::enums::{Capability, Enum, Version};
use spirl_spv::{Listing, OPENCL, OPENGL, Registry, Support, VULKAN};

use super::Item;
use crate::{Api, Flavor, TargetEnv};

/// Whether any API that runs shaders has a capability or an extension.
pub(crate) fn is_listed_for_shaders(item: Item) -> bool {
    listing(&VULKAN, item).or_else(|| listing(&OPENGL, item)).is_some()
}

/// Whether an environment's API has a capability or an extension. With no API, all are allowed.
pub(crate) fn is_listed(item: Item, environment: TargetEnv) -> bool {
    support(item, environment).is_some()
}

fn support(item: Item, environment: TargetEnv) -> Option<Support> {
    let registry = match environment.api() {
        Api::Universal => return Some(Support::Core),
        Api::Vulkan => &VULKAN,
        Api::OpenCl => &OPENCL,
        Api::OpenGl => &OPENGL,
    };
    match item {
        // Such a device may take no version but the first.
        Item::Version(version) if environment.is_from(Api::OpenCl, (3, 0)) && version > Version::V1_0 => {
            Some(Support::Extension)
        }
        Item::Version(_) => Some(Support::Core),
        // An extension brings it, but the Khronos validator refuses it all the same.
        Item::Capability(Capability::Int64) if environment.is_embedded() => None,
        _ => listing(registry, item)?.support(environment.api_version()),
    }
}

fn listing(registry: &Registry, item: Item) -> Option<Listing> {
    match item {
        Item::Version(_) => None,
        Item::Capability(capability) => registry.capability(capability.word()),
        Item::Extension(extension) => registry.extension(extension.identifier()),
    }
}

/// The devices that a module is for, as far as that is known.
#[derive(Clone, Copy)]
pub(super) enum Audience {
    Api(TargetEnv),
    AnyForKernels,
    AnyForShaders,
    Any,
}

/// How many of an audience's devices have an item, the most first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    Listed(Support),
    Unlisted,
}

impl Audience {
    pub(super) fn of(environment: Option<TargetEnv>, flavor: Flavor) -> Audience {
        match environment {
            Some(environment) if environment.api() != Api::Universal => Audience::Api(environment),
            _ if flavor == Flavor::Kernel => Audience::AnyForKernels,
            _ => Audience::AnyForShaders,
        }
    }

    /// Those that count in a choice among `candidates`. Extensions that bring the same thing differ in nothing but
    /// who knows them, so with no API each one that some API lists will do.
    pub(super) fn for_choice(self, candidates: &[Item]) -> Audience {
        let are_extensions = candidates.iter().all(|item| matches!(item, Item::Extension(_)));
        if are_extensions && !matches!(self, Audience::Api(_)) { Audience::Any } else { self }
    }

    /// With no API nothing is known to be in core, so all that is listed ranks alike.
    pub(super) fn reach(self, item: Item) -> Reach {
        let is_listed = match (self, item) {
            (Audience::Api(environment), _) => {
                return support(item, environment).map_or(Reach::Unlisted, Reach::Listed);
            }
            (_, Item::Version(_)) => true,
            (Audience::AnyForKernels, _) => listing(&OPENCL, item).is_some(),
            (Audience::AnyForShaders, _) => is_listed_for_shaders(item),
            (Audience::Any, _) => is_listed_for_shaders(item) || listing(&OPENCL, item).is_some(),
        };
        if is_listed { Reach::Listed(Support::Extension) } else { Reach::Unlisted }
    }
}

#[cfg(test)]
mod tests {
    use crate::vce::tests::{deduced, function, messages_of};

    fn shader(ops: &str) -> String {
        format!("spirv.module Logical GLSL450 {{ {ops} }}")
    }

    fn kernel(ops: &str) -> String {
        format!("spirv.module Physical64 OpenCL {{ {ops} }}")
    }

    #[test]
    fn an_extension_is_chosen_only_where_the_api_lists_it() {
        let add = function("%x: i32", "%0 = spirv.IAdd %x, %x {no_signed_wrap} : i32");
        assert_eq!(deduced("vulkan1.2", &shader(&add)), "v1.4 Shader");
        let refusal = "the decoration `NoSignedWrap` needs `v1.4`, which the target does not offer";
        assert_eq!(messages_of("exceeds-target", "vulkan1.1", &shader(&add)), [refusal]);
        for environment in ["", "opencl2.2", "opencl3.0"] {
            assert_eq!(deduced(environment, &kernel(&add)), "v1.0 Addresses Kernel SPV_KHR_no_integer_wrap_decoration");
        }
    }

    #[test]
    fn with_no_api_an_extension_that_mlir_knows_beats_its_successor() {
        let arrive = shader(&function("", "spirv.INTEL.ControlBarrierArrive <Workgroup> <Workgroup> <None>"));
        assert!(deduced("", &arrive).ends_with("SPV_INTEL_split_barrier"));
        assert!(deduced("vulkan1.3", &arrive).ends_with("SPV_EXT_split_barrier"));
    }

    #[test]
    fn core_beats_an_extension_of_the_device() {
        let mask = shader("spirv.GlobalVariable @m built_in(\"SubgroupEqMask\") : !spirv.ptr<vector<4xi32>, Input>");
        assert_eq!(deduced("vulkan1.0", &mask), "v1.0 Shader SubgroupBallotKHR SPV_KHR_shader_ballot");
        assert_eq!(deduced("vulkan1.1", &mask), "v1.3 Shader GroupNonUniformBallot");
        let named = shader("spirv.GlobalVariable @g {user_semantic = \"s\"} : !spirv.ptr<f32, Input>");
        assert_eq!(deduced("vulkan1.1", &named), "v1.0 Shader SPV_GOOGLE_hlsl_functionality1");
        assert_eq!(deduced("vulkan1.2", &named), "v1.4 Shader");
    }

    #[test]
    fn no_vendors_capability_stands_in_for_subgroup_arithmetic() {
        let sum = function("%x: i32", "%0 = spirv.GroupNonUniformIAdd <Subgroup> <Reduce> %x : i32 -> i32");
        assert_eq!(deduced("opencl3.0", &kernel(&sum)), "v1.3 Addresses Kernel GroupNonUniformArithmetic");
        for (environment, text) in [("vulkan1.0", shader(&sum)), ("opencl2.2", kernel(&sum)), ("spv1.2", kernel(&sum))]
        {
            let found = messages_of("exceeds-target", environment, &text);
            assert!(matches!(found.as_slice(), [only] if only.contains("`v1.3`")), "{environment}: {found:?}");
        }
    }

    #[test]
    fn an_extension_does_not_bring_subgroups_to_an_earlier_version() {
        let rotate = function("%x: i32", "%0 = spirv.GroupNonUniformRotateKHR <Subgroup> %x, %x : i32, i32 -> i32");
        assert_eq!(deduced("", &shader(&rotate)), "v1.3 Shader GroupNonUniformRotateKHR SPV_KHR_subgroup_rotate");
        assert_eq!(messages_of("exceeds-target", "vulkan1.0", &shader(&rotate)).len(), 1);
    }

    #[test]
    fn opencl_takes_halves_as_values_only_with_their_own_capability() {
        let pointer = "%p: !spirv.ptr<f16, CrossWorkgroup>";
        assert_eq!(deduced("opencl2.0", &kernel(&function(pointer, ""))), "v1.0 Addresses Float16Buffer");
        let load = function(pointer, "%0 = spirv.Load \"CrossWorkgroup\" %p : f16");
        assert_eq!(deduced("opencl2.0", &kernel(&load)), "v1.0 Addresses Kernel Float16");
    }

    #[test]
    fn each_version_of_an_api_has_its_own_list() {
        let generic = kernel(&function("%p: !spirv.ptr<f32, Generic>", ""));
        assert_eq!(messages_of("exceeds-target", "opencl1.2", &generic).len(), 1);
        assert_eq!(messages_of("exceeds-target", "opencl2.0", &generic).len(), 0);
    }
}
