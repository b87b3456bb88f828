//! The environments that a module can be checked and compiled for.

use std::fmt;
use std::str::FromStr;

use spirl_ir::enums::Version::{self, *};

use self::Api::*;

/// Each environment's name, its API with that API's own version, and the newest SPIR-V that it takes.
const ENVIRONMENTS: &[(&str, Api, (u8, u8), Version)] = &[
    ("spv1.0", Universal, (1, 0), V1_0),
    ("spv1.1", Universal, (1, 1), V1_1),
    ("spv1.2", Universal, (1, 2), V1_2),
    ("spv1.3", Universal, (1, 3), V1_3),
    ("spv1.4", Universal, (1, 4), V1_4),
    ("spv1.5", Universal, (1, 5), V1_5),
    ("spv1.6", Universal, (1, 6), V1_6),
    ("vulkan1.0", Vulkan, (1, 0), V1_0),
    ("vulkan1.1", Vulkan, (1, 1), V1_3),
    ("vulkan1.1spv1.4", Vulkan, (1, 1), V1_4),
    ("vulkan1.2", Vulkan, (1, 2), V1_5),
    ("vulkan1.3", Vulkan, (1, 3), V1_6),
    ("vulkan1.4", Vulkan, (1, 4), V1_6),
    ("opencl1.2", OpenCl, (1, 2), V1_0),
    ("opencl1.2embedded", OpenCl, (1, 2), V1_0),
    ("opencl2.0", OpenCl, (2, 0), V1_0),
    ("opencl2.0embedded", OpenCl, (2, 0), V1_0),
    ("opencl2.1", OpenCl, (2, 1), V1_0),
    ("opencl2.1embedded", OpenCl, (2, 1), V1_0),
    ("opencl2.2", OpenCl, (2, 2), V1_2),
    ("opencl2.2embedded", OpenCl, (2, 2), V1_2),
    // No version is required of such a device. Each says which it takes.
    ("opencl3.0", OpenCl, (3, 0), V1_6),
    ("opengl4.0", OpenGl, (4, 0), V1_0),
    ("opengl4.1", OpenGl, (4, 1), V1_0),
    ("opengl4.2", OpenGl, (4, 2), V1_0),
    ("opengl4.3", OpenGl, (4, 3), V1_0),
    ("opengl4.5", OpenGl, (4, 5), V1_0),
];

/// Whose rules apply besides those of SPIR-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    Universal,
    Vulkan,
    OpenCl,
    OpenGl,
}

/// A version of SPIR-V or of a client API, parsed from spirv-val's name for it, such as `vulkan1.1`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TargetEnv(u8);

impl TargetEnv {
    pub fn all() -> impl Iterator<Item = TargetEnv> {
        (0..ENVIRONMENTS.len() as u8).map(TargetEnv)
    }

    /// SPIR-V 1.`minor`, with the rules of no client API.
    pub fn universal(minor: u32) -> TargetEnv {
        format!("spv1.{minor}").parse().expect("each version of the dialect is an environment")
    }

    /// The environment that takes the same versions of SPIR-V, and has the rules of no client API.
    pub(crate) fn without_api(self) -> TargetEnv {
        let found = TargetEnv::all().find(|each| each.api() == Universal && each.version() == self.version());
        found.expect("each version of the dialect is an environment")
    }

    pub fn name(self) -> &'static str {
        ENVIRONMENTS[usize::from(self.0)].0
    }

    pub fn api(self) -> Api {
        ENVIRONMENTS[usize::from(self.0)].1
    }

    pub fn is_vulkan(self) -> bool {
        self.api() == Vulkan
    }

    /// The API's own major and minor version, such as `(1, 2)` for Vulkan 1.2.
    pub fn api_version(self) -> (u8, u8) {
        ENVIRONMENTS[usize::from(self.0)].2
    }

    /// Whether this is `api`, in this version of its own or a later one.
    pub fn is_from(self, api: Api, version: (u8, u8)) -> bool {
        self.api() == api && self.api_version() >= version
    }

    /// Whether this is OpenCL's embedded profile.
    pub fn is_embedded(self) -> bool {
        self.name().ends_with("embedded")
    }

    /// The newest SPIR-V that the environment takes.
    pub fn version(self) -> Version {
        ENVIRONMENTS[usize::from(self.0)].3
    }
}

impl FromStr for TargetEnv {
    type Err = UnknownTargetEnv;

    fn from_str(name: &str) -> Result<TargetEnv, UnknownTargetEnv> {
        TargetEnv::all().find(|each| each.name() == name).ok_or(UnknownTargetEnv)
    }
}

impl fmt::Display for TargetEnv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for TargetEnv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Its message lists the names that there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownTargetEnv;

impl fmt::Display for UnknownTargetEnv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = TargetEnv::all().map(TargetEnv::name).collect();
        write!(f, "the target environments are {}", names.join(", "))
    }
}

impl std::error::Error for UnknownTargetEnv {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_an_api_and_a_version() {
        let target: TargetEnv = "vulkan1.2".parse().unwrap();
        assert_eq!((target.api(), target.version(), target.to_string()), (Vulkan, V1_5, "vulkan1.2".to_owned()));
        assert_eq!("vulkan".parse::<TargetEnv>(), Err(UnknownTargetEnv));
    }

    #[test]
    fn an_api_has_a_version_of_its_own() {
        let target: TargetEnv = "opencl2.1embedded".parse().unwrap();
        assert!(target.is_embedded() && target.is_from(OpenCl, (2, 0)));
        assert!(!target.is_from(OpenCl, (2, 2)) && !target.is_from(Vulkan, (1, 0)));
    }
}
