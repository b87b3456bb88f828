//! The terms in which requirements are stated.

use std::fmt;

use spirl_ir::attrs::Vce;
use spirl_ir::enums::{AddressingModel, Capability, Enumerant, Extension, MemoryModel, Version};
use spirl_ir::{Op, Release, keys};

use crate::{Api, Flavor, Target};

/// One part of a `#spirv.vce`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Item {
    /// This version or a later one.
    Version(Version),
    Capability(Capability),
    Extension(Extension),
}

impl Item {
    /// Whether a release of MLIR has a name for it.
    pub(super) fn is_in(self, release: Release) -> bool {
        match self {
            Item::Version(_) => true,
            Item::Capability(capability) => Enumerant::from(capability).is_in(release),
            Item::Extension(extension) => Enumerant::from(extension).is_in(release),
        }
    }

    pub(super) fn all_of(vce: &Vce) -> impl Iterator<Item = Item> {
        let capabilities = vce.capabilities.iter().copied().map(Item::Capability);
        let extensions = vce.extensions.iter().copied().map(Item::Extension);
        [Item::Version(vce.version)].into_iter().chain(capabilities).chain(extensions)
    }

    /// The `#spirv.vce` of some items, in their order.
    pub(super) fn gather(items: impl IntoIterator<Item = Item>) -> Vce {
        let mut vce = Vce { version: Version::V1_0, capabilities: Vec::new(), extensions: Vec::new() };
        for item in items {
            match item {
                Item::Version(version) => vce.version = vce.version.max(version),
                Item::Capability(capability) => vce.capabilities.push(capability),
                Item::Extension(extension) => vce.extensions.push(extension),
            }
        }
        vce
    }
}

/// As a `#spirv.vce` spells it.
impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Item::Version(version) => version.fmt(f),
            Item::Capability(capability) => capability.fmt(f),
            Item::Extension(extension) => extension.fmt(f),
        }
    }
}

/// Items of which any one will do, the usual choice first.
pub(crate) type Options = &'static [Item];

/// [`Options`], as in `any!(Capability::Kernel | Version::V1_4)`.
macro_rules! any {
    ($($kind:ident::$name:ident)|+) => {
        &[$($crate::vce::Item::$kind(spirl_ir::enums::$kind::$name)),+]
    };
}

/// A [`Need`] of these options that always applies.
macro_rules! need {
    ($($options:tt)+) => {
        $crate::vce::need::Need::new($crate::vce::need::any!($($options)+))
    };
}

pub(super) use {any, need};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Need {
    pub(super) options: Options,
    /// What the Khronos validator settles for, though the specification or Vulkan does not. These draw no
    /// warning, and are deduced only for a target that has none of the options.
    pub(super) tolerated: Options,
    /// Whether nothing is tolerated once the module is for a client API.
    binds_apis: bool,
    /// The last version that has the thing, if a later one took it away.
    pub(super) last_version: Option<Version>,
    pub(super) when: When,
}

impl Need {
    pub(super) const fn new(options: Options) -> Need {
        Need { options, tolerated: &[], binds_apis: false, last_version: None, when: When::Always }
    }

    pub(super) const fn up_to(version: Version) -> Need {
        Need { last_version: Some(version), ..Need::new(any!(Version::V1_0)) }
    }

    pub(super) const fn tolerating(self, tolerated: Options) -> Need {
        Need { tolerated, ..self }
    }

    /// This need, as one that neither the validator nor drivers enforce.
    pub(super) const fn unenforced(self) -> Need {
        self.tolerating(any!(Version::V1_0))
    }

    /// This need, as one that only client APIs enforce.
    pub(super) const fn enforced_by_apis(self) -> Need {
        self.tolerating_without_api(any!(Version::V1_0))
    }

    pub(super) const fn tolerating_without_api(self, tolerated: Options) -> Need {
        Need { binds_apis: true, tolerated, ..self }
    }

    pub(super) fn under_api(self) -> Need {
        if self.binds_apis { self.tolerating(&[]) } else { self }
    }

    /// This need as a module has it among `needs`, with or without a client API.
    pub(super) fn among(self, needs: &[Need]) -> Option<Need> {
        needs.iter().copied().find(|&each| each == self || each == self.under_api())
    }

    pub(super) const fn when(self, when: When) -> Need {
        Need { when, ..self }
    }

    /// All that the validator accepts.
    pub(super) fn accepted(self) -> impl Iterator<Item = Item> + Clone {
        self.options.iter().chain(self.tolerated).copied()
    }
}

/// The modules in which a need applies. With this, a function's needs depend on its own text alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum When {
    Always,
    /// Pointers are not plain addresses.
    LogicalPointers,
    VulkanMemoryModel,
    Kernels,
    Shaders,
    /// The module does not tell, so this holds only once it is given that environment.
    Vulkan1_0,
}

impl When {
    pub(super) fn holds_in(self, module: Op<'_>, target: &Target) -> bool {
        let memory_model = || module.enum_attr(keys::MEMORY_MODEL);
        match self {
            When::Always => true,
            When::Vulkan1_0 => target.api() == Api::Vulkan && !target.is_from(Api::Vulkan, (1, 1)),
            When::LogicalPointers => matches!(
                module.enum_attr(keys::ADDRESSING_MODEL),
                Some(AddressingModel::Logical | AddressingModel::PhysicalStorageBuffer64)
            ),
            When::VulkanMemoryModel => memory_model() == Some(MemoryModel::Vulkan),
            When::Kernels => Flavor::of(module) == Flavor::Kernel,
            When::Shaders => Flavor::of(module) == Flavor::Shader,
        }
    }
}
