//! The MLIR releases whose spellings spirl reads and writes, and all that differs between them.
//!
//! The IR is that of the newest release. The tables here say how the others write it; only reading and
//! printing consult them. The facts for 13 to 17 and for 19 to 22 come from those releases' own tools, as do
//! those for 24. Where
//! a change between two of those cannot be dated, the release between them is taken to have it.

pub mod atomic_kinds;
pub(crate) mod attributes;
pub(crate) mod classes;
pub(crate) mod enumerants;
pub(crate) mod forms;
pub(crate) mod messages;
pub(crate) mod op_names;
pub(crate) mod spellings;
mod tally;
pub(crate) mod vectors;

use std::fmt;
use std::str::FromStr;

pub use self::op_names::GPU_MODULE_END;
pub use self::spellings::rules;
pub(crate) use self::tally::Tally;

/// Starts the spelling of what no release can say. The name in the Khronos grammar follows it.
pub const OWN_PREFIX: &str = "spirl.";

/// A major version of MLIR.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Release(u8);

impl Release {
    pub const OLDEST: Release = Release(10);
    /// What a file is checked and written as, if that release can read it and nothing pins another.
    pub const DEFAULT: Release = Release(22);
    pub const NEWEST: Release = Release(24);

    pub fn new(number: u8) -> Option<Release> {
        Some(Release(number)).filter(|release| (Release::OLDEST..=Release::NEWEST).contains(release))
    }

    /// What the release calls the SPIR-V dialect.
    pub fn dialect(self) -> &'static str {
        spellings::prefix_in(self).trim_end_matches('.')
    }

    /// Whether the release has the dialect's type or attribute of this name, such as `sampler`.
    pub fn has_mnemonic(self, mnemonic: &str) -> bool {
        spellings::ADDED.iter().all(|(name, spelling)| *name != mnemonic || spelling.releases.contains(self))
    }

    pub fn number(self) -> u8 {
        self.0
    }
}

impl Default for Release {
    fn default() -> Release {
        Release::DEFAULT
    }
}

impl FromStr for Release {
    type Err = String;

    fn from_str(text: &str) -> Result<Release, String> {
        let known = text.parse().ok().and_then(Release::new);
        known.ok_or_else(|| {
            let major = text.split_once('.').and_then(|(major, _)| Release::new(major.parse().ok()?));
            let hint = major.map(|major| format!("; did you mean `{major}`?")).unwrap_or_default();
            format!("expected an MLIR release from {} to {}{hint}", Release::OLDEST, Release::NEWEST)
        })
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of releases, such as those that accept a spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Releases(u32);

impl Releases {
    pub const ALL: Releases = Releases::between(Release::OLDEST.0, Release::NEWEST.0);
    pub const NONE: Releases = Releases(0);

    /// From `first` to `last`, both included.
    pub const fn between(first: u8, last: u8) -> Releases {
        Releases((2 << last) - (1 << first))
    }

    pub const fn since(first: u8) -> Releases {
        Releases::between(first, Release::NEWEST.0)
    }

    pub const fn until(last: u8) -> Releases {
        Releases::between(Release::OLDEST.0, last)
    }

    #[inline]
    pub const fn contains(self, release: Release) -> bool {
        self.0 >> release.0 & 1 != 0
    }

    #[inline]
    pub const fn and(self, other: Releases) -> Releases {
        Releases(self.0 & other.0)
    }

    pub const fn or(self, other: Releases) -> Releases {
        Releases(self.0 | other.0)
    }

    pub const fn without(self, other: Releases) -> Releases {
        Releases(self.0 & !other.0)
    }

    pub fn is_empty(self) -> bool {
        self == Releases::NONE
    }

    /// Oldest first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Release> {
        (Release::OLDEST.0..=Release::NEWEST.0).map(Release).filter(move |&release| self.contains(release))
    }

    pub fn newest(self) -> Option<Release> {
        self.iter().next_back()
    }

    /// Those up to the default, unless all are later. A file is taken for a later release only if it needs one.
    pub fn preferred(self) -> Releases {
        let usual = self.and(Releases::until(Release::DEFAULT.0));
        if usual.is_empty() { self } else { usual }
    }
}

impl Default for Releases {
    fn default() -> Releases {
        Releases::ALL
    }
}

impl From<Release> for Releases {
    fn from(release: Release) -> Releases {
        Releases::between(release.0, release.0)
    }
}

/// `17`, `16 to 19`, or `10 to 13 and 15`.
impl fmt::Display for Releases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all: Vec<Release> = self.iter().collect();
        for (n, run) in all.chunk_by(|a, b| a.0 + 1 == b.0).enumerate() {
            write!(f, "{}{}", if n == 0 { "" } else { " and " }, run[0])?;
            run[1..].last().iter().try_for_each(|last| write!(f, " to {last}"))?;
        }
        Ok(())
    }
}
