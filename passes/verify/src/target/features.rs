//! Optional features of a Vulkan device that no capability stands for alone.

use std::fmt;
use std::str::FromStr;

use crate::{Api, TargetEnv};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    ScalarBlockLayout,
    ShaderFmaFloat16,
    ShaderFmaFloat32,
    ShaderFmaFloat64,
    UniformBufferStandardLayout,
    WorkgroupMemoryExplicitLayoutScalarBlockLayout,
}

impl Feature {
    pub const ALL: [Feature; 6] = [
        Feature::ScalarBlockLayout,
        Feature::ShaderFmaFloat16,
        Feature::ShaderFmaFloat32,
        Feature::ShaderFmaFloat64,
        Feature::UniformBufferStandardLayout,
        Feature::WorkgroupMemoryExplicitLayoutScalarBlockLayout,
    ];

    /// As Vulkan's structures spell it.
    pub fn name(self) -> &'static str {
        match self {
            Feature::ScalarBlockLayout => "scalarBlockLayout",
            Feature::ShaderFmaFloat16 => "shaderFmaFloat16",
            Feature::ShaderFmaFloat32 => "shaderFmaFloat32",
            Feature::ShaderFmaFloat64 => "shaderFmaFloat64",
            Feature::UniformBufferStandardLayout => "uniformBufferStandardLayout",
            Feature::WorkgroupMemoryExplicitLayoutScalarBlockLayout => "workgroupMemoryExplicitLayoutScalarBlockLayout",
        }
    }

    /// The version of Vulkan from which every device has the feature.
    fn required_from(self) -> Option<(u8, u8)> {
        match self {
            Feature::ScalarBlockLayout => Some((1, 4)),
            Feature::UniformBufferStandardLayout => Some((1, 2)),
            Feature::ShaderFmaFloat16 | Feature::ShaderFmaFloat32 | Feature::ShaderFmaFloat64 => None,
            Feature::WorkgroupMemoryExplicitLayoutScalarBlockLayout => None,
        }
    }
}

impl FromStr for Feature {
    type Err = ();

    fn from_str(name: &str) -> Result<Feature, ()> {
        Feature::ALL.into_iter().find(|feature| feature.name() == name).ok_or(())
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The features that the host promises to enable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features(u32);

impl Features {
    pub fn contains(self, feature: Feature) -> bool {
        self.0 & 1 << feature as u32 != 0
    }

    /// These features, and those that every device of `target` has.
    pub(super) fn with_those_of(self, target: Option<TargetEnv>) -> Features {
        let Some(target) = target else { return self };
        let is_required = |each: &Feature| each.required_from().is_some_and(|from| target.is_from(Api::Vulkan, from));
        self.iter().chain(Feature::ALL.into_iter().filter(is_required)).collect()
    }

    pub fn iter(self) -> impl Iterator<Item = Feature> {
        Feature::ALL.into_iter().filter(move |&feature| self.contains(feature))
    }
}

impl FromIterator<Feature> for Features {
    fn from_iter<I: IntoIterator<Item = Feature>>(features: I) -> Features {
        Features(features.into_iter().fold(0, |bits, feature| bits | 1 << feature as u32))
    }
}
