//! What a pass may use of the device that it writes for.

use rustc_hash::FxHashSet;
use spirl_ir::attrs::Vce;
use spirl_ir::enums::{Capability, Extension, Version};
use spirl_verify::TargetEnv;
use spirl_verify::vce::{Item, implied_capabilities, is_listed_for_shaders, is_possible_in};

pub(crate) struct Target {
    /// `None` if anything is allowed.
    vce: Option<Vce>,
    /// Those listed and those that they imply.
    capabilities: FxHashSet<Capability>,
    environment: Option<TargetEnv>,
}

impl Target {
    pub(crate) fn of(vce: &Vce) -> Target {
        let with_implied = |&listed: &Capability| implied_capabilities(listed).into_iter().chain([listed]);
        let capabilities = vce.capabilities.iter().flat_map(with_implied).collect();
        Target { vce: Some(vce.clone()), capabilities, environment: None }
    }

    pub(crate) fn unlimited() -> Target {
        Target { vce: None, capabilities: FxHashSet::default(), environment: None }
    }

    /// This target, less what no device of an environment can have.
    pub(crate) fn within(self, environment: Option<TargetEnv>) -> Target {
        Target { environment, ..self }
    }

    /// What MLIR's conversions assume where there is no target environment.
    pub(crate) fn minimal() -> Target {
        Target::of(&Vce { version: Version::V1_0, capabilities: vec![Capability::Shader], extensions: Vec::new() })
    }

    /// Whether code is for OpenCL, whose pointers lead straight to arrays.
    pub(crate) fn is_kernel(&self) -> bool {
        self.capabilities.contains(&Capability::Kernel)
    }

    /// Whether it lists what a device has, as opposed to allowing anything.
    pub(crate) fn is_written(&self) -> bool {
        self.vce.is_some()
    }

    pub(crate) fn has(&self, capability: Capability) -> bool {
        self.is_offered(capability) && self.is_possible(Item::Capability(capability))
    }

    /// The error completes "because ...".
    pub(crate) fn need(&self, capability: Capability) -> Result<(), String> {
        match self.environment {
            _ if self.has(capability) => Ok(()),
            Some(environment) if self.is_offered(capability) => {
                Err(format!("{environment} lacks the capability `{capability}`"))
            }
            _ => Err(format!("the target lacks the capability `{capability}`")),
        }
    }

    /// `core` is the version that made the extension part of SPIR-V, if one has.
    pub(crate) fn need_extension(&self, extension: Extension, core: Option<Version>) -> Result<(), String> {
        let is_in_core = core.is_some_and(|core| {
            self.vce.as_ref().is_none_or(|vce| vce.version >= core) && self.is_possible(Item::Version(core))
        });
        let is_offered = match &self.vce {
            Some(vce) => vce.extensions.contains(&extension),
            // It takes a target to say that the code is for OpenCL.
            None => is_listed_for_shaders(Item::Extension(extension)),
        };
        if is_in_core || is_offered && self.is_possible(Item::Extension(extension)) {
            Ok(())
        } else {
            Err(format!("the target lacks the extension `{extension}`"))
        }
    }

    fn is_offered(&self, capability: Capability) -> bool {
        self.vce.is_none() || self.capabilities.contains(&capability)
    }

    fn is_possible(&self, item: Item) -> bool {
        self.environment.is_none_or(|environment| is_possible_in(item, environment))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_environment_takes_away_what_its_api_lacks() {
        let within = |name: &str| Target::unlimited().within(name.parse().ok());
        assert!(within("vulkan1.1").has(Capability::GroupNonUniform));
        let refusal = within("vulkan1.0").need(Capability::GroupNonUniform).unwrap_err();
        assert_eq!(refusal, "vulkan1.0 lacks the capability `GroupNonUniform`");
        assert!(!within("opencl2.2").has(Capability::GroupNonUniform), "it takes a later SPIR-V");
        let wraps = |name, core| within(name).need_extension(Extension::SPV_KHR_no_integer_wrap_decoration, core);
        assert!(wraps("", None).is_err() && wraps("vulkan1.1", Some(Version::V1_4)).is_err());
        assert!(wraps("vulkan1.2", Some(Version::V1_4)).is_ok());
    }
}
