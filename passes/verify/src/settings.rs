//! What is known of a file apart from its text.

use std::fmt;
use std::str::FromStr;

use spirl_ir::Release;

use crate::{Features, TargetEnv};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// The release that the file is pinned to. Without one, its spellings decide.
    pub release: Option<Release>,
    /// Where the binary is to run. Without one, only the rules of SPIR-V itself apply.
    pub target_env: Option<TargetEnv>,
    pub features: Features,
    /// Whether every `arith` and `math` op counts as having all the `fastmath` flags.
    pub fast_math: bool,
    /// Whether a shader takes every scalar and vector argument of a kernel as a push constant.
    pub push_constants: bool,
    /// Without one, `index` has 32 bits in a shader, and those of an address in OpenCL.
    pub index_bits: Option<IndexBits>,
}

/// The width of the integer that `index` becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IndexBits {
    ThirtyTwo = 32,
    SixtyFour = 64,
}

impl FromStr for IndexBits {
    type Err = String;

    fn from_str(text: &str) -> Result<IndexBits, String> {
        match text {
            "32" => Ok(IndexBits::ThirtyTwo),
            "64" => Ok(IndexBits::SixtyFour),
            _ => Err("expected 32 or 64".to_owned()),
        }
    }
}

impl fmt::Display for IndexBits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", *self as u32)
    }
}
