//! What a module must declare in order to use an instruction or an enumerant.

use std::borrow::Cow;

use super::supplement::extensions::EXTENSIONS;

/// The 4 of SPIR-V 1.4.
pub type MinorVersion = u8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Availability {
    /// The first version that has it without an extension.
    pub version: Option<MinorVersion>,
    /// The last version that has it, if a later one took it away.
    pub last_version: Option<MinorVersion>,
    /// Any one of these will do. For a capability, these are the ones that it implies.
    pub capabilities: Cow<'static, [u32]>,
    /// Any one of these stands in for the version.
    pub extensions: &'static [&'static str],
}

/// An [`Availability`] as the supplement writes it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Listed {
    version: Option<MinorVersion>,
    last_version: Option<MinorVersion>,
    capabilities: &'static [u32],
    extensions: &'static [&'static str],
}

pub(super) const NOT_CORE: Listed = Listed { version: None, last_version: None, capabilities: &[], extensions: &[] };

pub(super) const fn since(version: MinorVersion) -> Listed {
    Listed { version: Some(version), ..NOT_CORE }
}

impl Listed {
    pub(super) const fn until(self, version: MinorVersion) -> Listed {
        Listed { last_version: Some(version), ..self }
    }

    pub(super) const fn capabilities(self, capabilities: &'static [u32]) -> Listed {
        Listed { capabilities, ..self }
    }

    pub(super) const fn extensions(self, extensions: &'static [&'static str]) -> Listed {
        Listed { extensions, ..self }
    }

    pub(super) fn availability(self) -> Availability {
        let Listed { version, last_version, capabilities, extensions } = self;
        Availability { version, last_version, capabilities: capabilities.into(), extensions }
    }
}

/// The version that took an extension into the core.
pub fn promoted_in(extension: &str) -> Option<MinorVersion> {
    EXTENSIONS[EXTENSIONS.binary_search_by_key(&extension, |&(name, _)| name).ok()?].1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_extension_is_promoted_when_all_of_it_is() {
        assert_eq!(promoted_in("SPV_KHR_8bit_storage"), Some(5));
        assert_eq!(promoted_in("SPV_GOOGLE_hlsl_functionality1"), Some(4));
        // Its built-ins are in 1.3, but its instructions are not.
        assert_eq!(promoted_in("SPV_KHR_shader_ballot"), None);
    }
}
