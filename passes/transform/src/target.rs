//! What a pass may use of the device that it writes for.

use rustc_hash::FxHashSet;
use spirl_ir::attrs::Vce;
use spirl_ir::enums::{Capability, Extension, Version};
use spirl_verify::vce::implied_capabilities;

pub(crate) struct Target {
    /// `None` if anything is allowed.
    vce: Option<Vce>,
    /// Those listed and those that they imply.
    capabilities: FxHashSet<Capability>,
}

impl Target {
    pub(crate) fn of(vce: &Vce) -> Target {
        let with_implied = |&listed: &Capability| implied_capabilities(listed).into_iter().chain([listed]);
        Target { vce: Some(vce.clone()), capabilities: vce.capabilities.iter().flat_map(with_implied).collect() }
    }

    pub(crate) fn unlimited() -> Target {
        Target { vce: None, capabilities: FxHashSet::default() }
    }

    /// What MLIR's conversions assume where there is no target environment.
    pub(crate) fn minimal() -> Target {
        Target::of(&Vce { version: Version::V1_0, capabilities: vec![Capability::Shader], extensions: Vec::new() })
    }

    /// Whether code is for OpenCL, whose pointers lead straight to arrays.
    pub(crate) fn is_kernel(&self) -> bool {
        self.capabilities.contains(&Capability::Kernel)
    }

    pub(crate) fn has(&self, capability: Capability) -> bool {
        self.vce.is_none() || self.capabilities.contains(&capability)
    }

    /// The error completes "because ...".
    pub(crate) fn need(&self, capability: Capability) -> Result<(), String> {
        if self.has(capability) { Ok(()) } else { Err(format!("the target lacks the capability `{capability}`")) }
    }

    /// `core` is the version that made the extension part of SPIR-V, if one has.
    pub(crate) fn need_extension(&self, extension: Extension, core: Option<Version>) -> Result<(), String> {
        let has = |vce: &Vce| vce.extensions.contains(&extension) || core.is_some_and(|core| vce.version >= core);
        if self.vce.as_ref().is_none_or(has) {
            Ok(())
        } else {
            Err(format!("the target lacks the extension `{extension}`"))
        }
    }
}
