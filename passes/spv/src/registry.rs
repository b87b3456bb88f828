//! The capabilities and extensions that each client API allows. What its registry does not list, its drivers
//! must refuse.

mod opencl;
mod opengl;
mod vulkan;

pub use self::opencl::OPENCL;
pub use self::opengl::OPENGL;
pub use self::vulkan::VULKAN;

/// An API's own major and minor version.
pub type ApiVersion = (u8, u8);

pub struct Registry {
    capabilities: &'static [(u32, Listing)],
    extensions: &'static [(&'static str, Listing)],
}

impl Registry {
    pub fn capability(&self, number: u32) -> Option<Listing> {
        self.capabilities.iter().find(|&&(each, _)| each == number).map(|&(_, listing)| listing)
    }

    pub fn extension(&self, name: &str) -> Option<Listing> {
        self.extensions.iter().find(|&&(each, _)| each == name).map(|&(_, listing)| listing)
    }
}

/// The versions of an API that have something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listing {
    /// The first in which a device can have it at all.
    from: ApiVersion,
    core_from: Option<ApiVersion>,
}

impl Listing {
    pub fn support(self, version: ApiVersion) -> Option<Support> {
        if self.core_from.is_some_and(|core| core <= version) {
            Some(Support::Core)
        } else {
            (self.from <= version).then_some(Support::Extension)
        }
    }
}

/// How a version of an API has something, the better first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Support {
    /// It is part of the version, though maybe as a feature that a device can lack.
    Core,
    /// It takes an extension of the device.
    Extension,
}

const fn core(from: ApiVersion) -> Listing {
    Listing { from, core_from: Some(from) }
}

const fn extension(from: ApiVersion) -> Listing {
    Listing { from, core_from: None }
}

/// An extension of the device that a later version took in.
const fn promoted(from: ApiVersion, core_from: ApiVersion) -> Listing {
    Listing { from, core_from: Some(core_from) }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rspirv::spirv::Capability;

    use super::*;

    #[test]
    fn support_grows_with_the_version() {
        let support = |capability: Capability, version| VULKAN.capability(capability as u32)?.support(version);
        assert_eq!(support(Capability::GroupNonUniform, (1, 0)), None);
        assert_eq!(support(Capability::GroupNonUniform, (1, 1)), Some(Support::Core));
        assert_eq!(support(Capability::Int8, (1, 1)), Some(Support::Extension));
        assert_eq!(support(Capability::Int8, (1, 2)), Some(Support::Core));
        assert_eq!(support(Capability::Kernel, (1, 4)), None);
    }

    #[test]
    fn a_device_extension_may_need_a_version_itself() {
        let ray_query = VULKAN.extension("SPV_KHR_ray_query").unwrap();
        assert_eq!((ray_query.support((1, 0)), ray_query.support((1, 1))), (None, Some(Support::Extension)));
    }

    #[test]
    fn nothing_is_listed_twice() {
        for Registry { capabilities, extensions } in [&VULKAN, &OPENCL, &OPENGL] {
            assert_eq!(capabilities.iter().map(|row| row.0).collect::<HashSet<_>>().len(), capabilities.len());
            assert_eq!(extensions.iter().map(|row| row.0).collect::<HashSet<_>>().len(), extensions.len());
        }
    }
}
