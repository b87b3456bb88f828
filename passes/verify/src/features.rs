//! Optional features of a Vulkan device that make more modules valid, and that no capability stands for.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    ScalarBlockLayout,
    UniformBufferStandardLayout,
    WorkgroupMemoryExplicitLayoutScalarBlockLayout,
}

impl Feature {
    pub const ALL: [Feature; 3] = [
        Feature::ScalarBlockLayout,
        Feature::UniformBufferStandardLayout,
        Feature::WorkgroupMemoryExplicitLayoutScalarBlockLayout,
    ];

    /// As Vulkan's structures spell it.
    pub fn name(self) -> &'static str {
        match self {
            Feature::ScalarBlockLayout => "scalarBlockLayout",
            Feature::UniformBufferStandardLayout => "uniformBufferStandardLayout",
            Feature::WorkgroupMemoryExplicitLayoutScalarBlockLayout => "workgroupMemoryExplicitLayoutScalarBlockLayout",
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

    pub fn iter(self) -> impl Iterator<Item = Feature> {
        Feature::ALL.into_iter().filter(move |&feature| self.contains(feature))
    }
}

impl FromIterator<Feature> for Features {
    fn from_iter<I: IntoIterator<Item = Feature>>(features: I) -> Features {
        Features(features.into_iter().fold(0, |bits, feature| bits | 1 << feature as u32))
    }
}
