//! Chooses between the compiled-in validator and the `spirv-val` on the `PATH`. The newer one judges.

use std::fmt;
use std::process::Command;
use std::sync::OnceLock;

use spirl_spv::Word;
use spirl_verify::{Feature, Features};
use spirv_tools::val::tool::ToolValidator;
use spirv_tools::val::{Validator, ValidatorOptions};

/// What the `spirv-tools` crate compiles in. It has no call that says so.
const BUNDLED: ToolsRelease = ToolsRelease { year: 2025, index: 3 };

/// A release of SPIRV-Tools.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ToolsRelease {
    pub(super) year: u32,
    pub(super) index: u32,
}

impl ToolsRelease {
    /// From what `--version` prints, such as `SPIRV-Tools v2025.4-dev v2025.3-12-g1234567`.
    fn parse(banner: &str) -> Option<ToolsRelease> {
        let word = banner.strip_prefix("SPIRV-Tools ")?.split_whitespace().next()?;
        let mut numbers = word.trim_start_matches('v').split(|c: char| !c.is_ascii_digit());
        Some(ToolsRelease { year: numbers.next()?.parse().ok()?, index: numbers.next()?.parse().ok()? })
    }

    fn installed() -> Option<ToolsRelease> {
        let output = Command::new("spirv-val").arg("--version").output().ok()?;
        ToolsRelease::parse(&String::from_utf8_lossy(&output.stdout))
    }
}

impl fmt::Display for ToolsRelease {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.year, self.index)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Judge {
    Bundled,
    /// With no release if it does not say which it is, or is not there at all.
    Installed(Option<ToolsRelease>),
}

impl Judge {
    pub(super) fn newest() -> Judge {
        static JUDGE: OnceLock<Judge> = OnceLock::new();
        *JUDGE.get_or_init(|| Judge::among(cfg!(feature = "bundled-validator"), ToolsRelease::installed()))
    }

    fn among(has_bundled: bool, installed: Option<ToolsRelease>) -> Judge {
        if has_bundled && installed <= Some(BUNDLED) { Judge::Bundled } else { Judge::Installed(installed) }
    }

    pub(super) fn release(self) -> Option<ToolsRelease> {
        match self {
            Judge::Bundled => Some(BUNDLED),
            Judge::Installed(release) => release,
        }
    }

    pub(super) fn validate(
        self,
        words: &[Word],
        environment: spirv_tools::TargetEnv,
        features: Features,
    ) -> Result<(), spirv_tools::Error> {
        let options = ValidatorOptions {
            uniform_buffer_standard_layout: features.contains(Feature::UniformBufferStandardLayout),
            scalar_block_layout: features.contains(Feature::ScalarBlockLayout),
            // The crate cannot pass this feature's own switch, so layouts are left to the verifier's warnings.
            skip_block_layout: features.contains(Feature::WorkgroupMemoryExplicitLayoutScalarBlockLayout),
            ..ValidatorOptions::default()
        };
        match self {
            Judge::Bundled => spirv_tools::val::create(Some(environment)).validate(words, Some(options)),
            Judge::Installed(_) => ToolValidator::with_env(environment).validate(words, Some(options)),
        }
    }
}

impl fmt::Display for Judge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Judge::Bundled => write!(f, "the built-in spirv-val {BUNDLED}"),
            Judge::Installed(Some(release)) => write!(f, "the installed spirv-val {release}"),
            Judge::Installed(None) => f.write_str("the installed spirv-val"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judge(has_bundled: bool, banner: &str) -> String {
        Judge::among(has_bundled, ToolsRelease::parse(banner)).to_string()
    }

    #[test]
    fn only_a_newer_one_replaces_the_bundled_validator() {
        assert_eq!(judge(true, "SPIRV-Tools 2026.4 2026.4, 0\nTargets:"), "the installed spirv-val 2026.4");
        assert_eq!(judge(true, "SPIRV-Tools v2025.10-dev v2025.9-1-gabc"), "the installed spirv-val 2025.10");
        for other in ["SPIRV-Tools v2023.1 unknown hash", "SPIRV-Tools v2025.3 v2025.3", "SPIRV-Tools unknown", ""] {
            assert_eq!(judge(true, other), "the built-in spirv-val 2025.3");
        }
    }

    #[test]
    fn a_build_without_one_takes_what_there_is() {
        assert_eq!(judge(false, "SPIRV-Tools v2023.1"), "the installed spirv-val 2023.1");
    }
}
