//! The MLIR releases whose spellings spirl reads and writes.

use std::fmt;
use std::str::FromStr;

/// A major version of MLIR.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Release(u8);

impl Release {
    pub const OLDEST: Release = Release(10);
    pub const NEWEST: Release = Release(22);

    pub fn new(number: u8) -> Option<Release> {
        Some(Release(number)).filter(|release| (Release::OLDEST..=Release::NEWEST).contains(release))
    }

    pub fn number(self) -> u8 {
        self.0
    }
}

impl FromStr for Release {
    type Err = String;

    fn from_str(text: &str) -> Result<Release, String> {
        let known = text.parse().ok().and_then(Release::new);
        known.ok_or_else(|| format!("expected an MLIR release from {} to {}", Release::OLDEST, Release::NEWEST))
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
