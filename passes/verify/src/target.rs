//! Where a module is to run. Checks, deduction, passes and the backend all ask a [`Target`].
//!
//! A target has two sources, and allows only what both do. The settings name an environment, whose registry says what
//! any of its devices can have. A `spirv.target_env` in the text describes one device.

mod environments;
mod features;
mod flavor;

use spirl_ir::attrs::{self, Record, Vce};
use spirl_ir::enums::{Capability, Extension, Version};
use spirl_ir::types::Interned;
use spirl_ir::{Attr, keys};

pub use self::environments::{Api, TargetEnv, UnknownTargetEnv};
pub use self::features::{Feature, Features};
pub use self::flavor::Flavor;
use crate::vce::{Declared, Item, Offer, is_listed, is_listed_for_shaders, promoted_in};

/// What `#spirv.resource_limits` means if it says nothing.
const DEFAULT_SUBGROUP_SIZE: i64 = 32;

/// The default allows anything.
#[derive(Clone, Default)]
pub struct Target {
    environment: Option<TargetEnv>,
    /// Those that the host promises, and those that every device of the environment has.
    features: Features,
    device: Option<Device>,
}

#[derive(Clone)]
struct Device {
    items: Declared,
    /// A `#spirv.resource_limits`.
    limits: Option<Interned<Record>>,
}

impl Target {
    /// Any device of an environment.
    pub fn new(environment: Option<TargetEnv>, promised: Features) -> Target {
        Target { environment, features: promised.with_those_of(environment), device: None }
    }

    /// This target, kept to the device of a `spirv.target_env`, if there is one.
    pub fn on(self, written: Option<&attrs::TargetEnv>) -> Target {
        let Some(attrs::TargetEnv { vce, limits, .. }) = written else { return self };
        Target { device: Some(Device { items: Declared::by_device(vce), limits: Some(limits.clone()) }), ..self }
    }

    /// This target, kept to a device that has just these items.
    pub fn offering(self, vce: &Vce) -> Target {
        Target { device: Some(Device { items: Declared::by_device(vce), limits: None }), ..self }
    }

    /// This target, in another environment or in none. Its features stay.
    pub fn within(self, environment: Option<TargetEnv>) -> Target {
        Target { environment, ..self }
    }

    pub fn environment(&self) -> Option<TargetEnv> {
        self.environment
    }

    pub fn api(&self) -> Api {
        self.environment.map_or(Api::Universal, TargetEnv::api)
    }

    /// Whether the environment is `api`, in this version of its own or a later one.
    pub fn is_from(&self, api: Api, version: (u8, u8)) -> bool {
        self.environment.is_some_and(|environment| environment.is_from(api, version))
    }

    /// The newest SPIR-V that it takes, or `None` if nothing is known of it.
    pub fn version(&self) -> Option<Version> {
        let of_device = self.device.as_ref().map(|device| device.items.version());
        of_device.into_iter().chain(self.environment.map(TargetEnv::version)).min()
    }

    pub fn features(&self) -> Features {
        self.features
    }

    /// Whether it describes one device, and not all those of an environment.
    pub fn has_device(&self) -> bool {
        self.device.is_some()
    }

    /// The device's `#spirv.resource_limits`.
    pub fn limits(&self) -> Option<&Record> {
        self.device.as_ref()?.limits.as_deref()
    }

    /// That which the device takes when it is not told one.
    pub fn subgroup_size(&self) -> Option<i64> {
        Some(self.limits()?.get(keys::SUBGROUP_SIZE).and_then(Attr::as_int).unwrap_or(DEFAULT_SUBGROUP_SIZE))
    }

    /// What the device runs, if there is one and it says. As in MLIR, kernels come first.
    pub fn flavor(&self) -> Option<Flavor> {
        let items = &self.device.as_ref()?.items;
        if items.has(Item::Capability(Capability::Kernel)) {
            Some(Flavor::Kernel)
        } else if items.has(Item::Capability(Capability::Shader)) {
            Some(Flavor::Shader)
        } else {
            None
        }
    }

    pub fn is_kernel(&self) -> bool {
        self.flavor() == Some(Flavor::Kernel)
    }

    /// Whether a pass may use a capability.
    pub fn supports(&self, capability: Capability) -> bool {
        self.is_on_device(Item::Capability(capability)) && self.is_possible(Item::Capability(capability))
    }

    /// The error completes "because ...".
    pub fn need(&self, capability: Capability) -> Result<(), String> {
        match self.environment {
            _ if self.supports(capability) => Ok(()),
            Some(environment) if self.is_on_device(Item::Capability(capability)) => {
                Err(format!("{environment} lacks the capability `{capability}`"))
            }
            _ => Err(format!("the target lacks the capability `{capability}`")),
        }
    }

    /// `core` is the version that made the extension part of SPIR-V, if one has.
    pub fn need_extension(&self, extension: Extension, core: Option<Version>) -> Result<(), String> {
        let item = Item::Extension(extension);
        let is_in_core = core.is_some_and(|core| self.has(Item::Version(core)));
        let is_offered = match &self.device {
            Some(device) => device.items.has(item),
            // It takes a device to say that the code is for OpenCL.
            None => is_listed_for_shaders(item),
        };
        if is_in_core || is_offered && self.is_possible(item) {
            Ok(())
        } else {
            Err(format!("the target lacks the extension `{extension}`"))
        }
    }

    /// Whether some device of the environment can have an item, together with what declaring it takes.
    pub fn is_possible(&self, item: Item) -> bool {
        self.environment.is_none() || Target::default().within(self.environment).allows(item)
    }

    fn is_on_device(&self, item: Item) -> bool {
        self.device.as_ref().is_none_or(|device| device.items.has(item))
    }
}

impl Offer for Target {
    fn has(&self, item: Item) -> bool {
        match item {
            Item::Version(version) => self.version().is_none_or(|newest| version <= newest),
            _ if self.environment.is_some_and(|environment| !is_listed(item, environment)) => false,
            Item::Capability(_) => self.is_on_device(item),
            Item::Extension(extension) => {
                self.is_on_device(item) || promoted_in(extension).is_some_and(|core| self.has(Item::Version(core)))
            }
        }
    }

    /// What a device implies, a module must still declare.
    fn waives_prerequisite(&self, _: Item) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_environment_takes_away_what_its_api_lacks() {
        let within = |name: &str| Target::default().within(name.parse().ok());
        assert!(within("vulkan1.1").supports(Capability::GroupNonUniform));
        let refusal = within("vulkan1.0").need(Capability::GroupNonUniform).unwrap_err();
        assert_eq!(refusal, "vulkan1.0 lacks the capability `GroupNonUniform`");
        assert!(!within("opencl2.2").supports(Capability::GroupNonUniform), "it takes a later SPIR-V");
        let wraps = |name, core| within(name).need_extension(Extension::SPV_KHR_no_integer_wrap_decoration, core);
        assert!(wraps("", None).is_err() && wraps("vulkan1.1", Some(Version::V1_4)).is_err());
        assert!(wraps("vulkan1.2", Some(Version::V1_4)).is_ok());
    }
}
