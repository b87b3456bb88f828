//! The environments that a binary can be validated for.

use std::fmt;
use std::str::FromStr;

const NAMES: &[&str] = &[
    "spv1.0",
    "spv1.1",
    "spv1.2",
    "spv1.3",
    "spv1.4",
    "spv1.5",
    "spv1.6",
    "vulkan1.0",
    "vulkan1.1",
    "vulkan1.1spv1.4",
    "vulkan1.2",
    "vulkan1.3",
    "vulkan1.4",
    "opencl1.2",
    "opencl1.2embedded",
    "opencl2.0",
    "opencl2.0embedded",
    "opencl2.1",
    "opencl2.1embedded",
    "opencl2.2",
    "opencl2.2embedded",
    "opengl4.0",
    "opengl4.1",
    "opengl4.2",
    "opengl4.3",
    "opengl4.5",
];

/// A version of SPIR-V or of a client API, parsed from spirv-val's name for it, such as `vulkan1.1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TargetEnv(pub(crate) spirv_tools::TargetEnv);

impl TargetEnv {
    /// SPIR-V 1.`minor`, with the rules of no client API.
    pub(crate) fn universal(minor: u32) -> TargetEnv {
        format!("spv1.{minor}").parse().expect("the validator knows each version of the dialect")
    }
}

impl FromStr for TargetEnv {
    type Err = UnknownTargetEnv;

    fn from_str(name: &str) -> Result<TargetEnv, UnknownTargetEnv> {
        name.parse().ok().filter(|_| NAMES.contains(&name)).map(TargetEnv).ok_or(UnknownTargetEnv)
    }
}

impl fmt::Display for TargetEnv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Its message lists the names that there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownTargetEnv;

impl fmt::Display for UnknownTargetEnv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the target environments are {}", NAMES.join(", "))
    }
}

impl std::error::Error for UnknownTargetEnv {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_parses_and_prints_back() {
        for name in NAMES {
            assert_eq!(name.parse::<TargetEnv>().unwrap().to_string(), *name);
        }
        assert_eq!("vulkan".parse::<TargetEnv>(), Err(UnknownTargetEnv));
    }
}
