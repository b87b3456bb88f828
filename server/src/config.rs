//! `spirl.toml`, which gives settings to the files in its folder and below.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use encoding_rs::UTF_8;
use spirl_ir::{closest, did_you_mean};
use spirl_verify::{Feature, Settings, TargetEnv};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(crate) const FILE_NAME: &str = "spirl.toml";

const RELEASE: &str = "mlir-version";
const TARGET_ENV: &str = "target-env";
const FEATURES: &str = "features";
const FAST_MATH: &str = "fast-math";
const PUSH_CONSTANTS: &str = "push-constants";
const INDEX_BITS: &str = "index-bits";
const KEYS: [&str; 6] = [RELEASE, TARGET_ENV, FEATURES, FAST_MATH, PUSH_CONSTANTS, INDEX_BITS];

/// The first mistake in a `spirl.toml`, or the reason that it cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    path: PathBuf,
    /// The line and the column, from 1.
    place: Option<(usize, usize)>,
    message: String,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let here = std::env::current_dir().and_then(fs::canonicalize).unwrap_or_default();
        write!(f, "{}", self.path.strip_prefix(here).unwrap_or(&self.path).display())?;
        self.place.iter().try_for_each(|(line, column)| write!(f, ":{line}:{column}"))?;
        write!(f, ": {}", self.message)
    }
}

/// What the `spirl.toml` nearest above `file` says. The file need not exist.
pub(crate) fn nearest(file: &Path) -> Result<Settings, Mistake> {
    let file = file.canonicalize().or_else(|_| std::path::absolute(file)).unwrap_or_default();
    let Some(path) = file.ancestors().skip(1).map(|folder| folder.join(FILE_NAME)).find(|path| path.is_file()) else {
        return Ok(Settings::default());
    };
    let unreadable = |error: io::Error| Mistake { path: path.clone(), place: None, message: error.to_string() };
    let bytes = fs::read(&path).map_err(unreadable)?;
    let text = UTF_8.decode(&bytes).0;
    parse(&text).map_err(|(offset, message)| {
        let before = &text[..text.floor_char_boundary(offset)];
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        Mistake { path, place: Some((before.split('\n').count(), column)), message }
    })
}

/// Each setting of `first`, or where it has none that of `second`. Features add up.
pub(crate) fn either(first: &Settings, second: &Settings) -> Settings {
    Settings {
        release: first.release.or(second.release),
        target_env: first.target_env.or(second.target_env),
        features: first.features.iter().chain(second.features.iter()).collect(),
        fast_math: first.fast_math || second.fast_math,
        push_constants: first.push_constants || second.push_constants,
        index_bits: first.index_bits.or(second.index_bits),
    }
}

pub(crate) fn target_env(name: &str) -> Result<TargetEnv, String> {
    name.parse().map_err(|unknown| match closest(name, TargetEnv::all().map(TargetEnv::name)) {
        Some(likely) => format!("unknown target environment `{name}`; did you mean `{likely}`?"),
        None => format!("unknown target environment `{name}`; {unknown}"),
    })
}

pub(crate) fn feature(name: &str) -> Result<Feature, String> {
    let names = Feature::ALL.map(Feature::name);
    name.parse().map_err(|()| match closest(name, names) {
        Some(likely) => format!("unknown feature `{name}`; did you mean `{likely}`?"),
        None => format!("unknown feature `{name}`; those that spirl heeds are {}", names.join(", ")),
    })
}

pub(crate) fn switch(text: &str) -> Result<bool, String> {
    text.parse().map_err(|_| "expected `true` or `false`".to_owned())
}

/// A mistake comes with its offset.
fn parse(text: &str) -> Result<Settings, (usize, String)> {
    let table = DeTable::parse(text)
        .map_err(|error| (error.span().map_or(0, |span| span.start), error.message().to_owned()))?;
    let mut settings = Settings::default();
    for (key, value) in table.get_ref() {
        match &**key.get_ref() {
            RELEASE => settings.release = Some(read(text, value, str::parse)?),
            TARGET_ENV => settings.target_env = Some(read(text, value, target_env)?),
            FEATURES => {
                let DeValue::Array(names) = value.get_ref() else {
                    return Err((value.span().start, "expected a list of features, in brackets".to_owned()));
                };
                settings.features = names.iter().map(|name| read(text, name, feature)).collect::<Result<_, _>>()?;
            }
            FAST_MATH => settings.fast_math = read(text, value, switch)?,
            PUSH_CONSTANTS => settings.push_constants = read(text, value, switch)?,
            INDEX_BITS => settings.index_bits = Some(read(text, value, str::parse)?),
            other => {
                let hint = Some(did_you_mean(other, KEYS)).filter(|hint| !hint.is_empty());
                let hint = hint.unwrap_or_else(|| format!("; the keys are `{}`", KEYS.join("`, `")));
                return Err((key.span().start, format!("unknown key `{other}`{hint}")));
            }
        }
    }
    Ok(settings)
}

/// A value means what it would on the command line, with or without quotes.
fn read<T>(
    text: &str,
    value: &Spanned<DeValue<'_>>,
    parse: fn(&str) -> Result<T, String>,
) -> Result<T, (usize, String)> {
    let written = match value.get_ref() {
        DeValue::String(string) => string,
        _ => &text[value.span()],
    };
    parse(written).map_err(|message| (value.span().start, message))
}

#[cfg(test)]
mod tests {
    use spirl_ir::Release;

    use super::*;

    fn mistake(text: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE_NAME), text).unwrap();
        let mistake = nearest(&folder.path().join("a.mlir")).unwrap_err().to_string();
        mistake.split_once(FILE_NAME).unwrap().1.to_owned()
    }

    #[test]
    fn the_nearest_file_counts_alone() {
        let folder = tempfile::tempdir().unwrap();
        let at = |path: &str| folder.path().join(path);
        fs::create_dir_all(at("old/deep")).unwrap();
        fs::write(at("spirl.toml"), "mlir-version = 19\ntarget-env = 'vulkan1.1'").unwrap();
        fs::write(at("old/spirl.toml"), "\u{feff}mlir-version = \"14\"\r\n").unwrap();
        let outer = Settings { release: Release::new(19), target_env: "vulkan1.1".parse().ok(), ..Settings::default() };
        assert_eq!(nearest(&at("a.mlir")), Ok(outer));
        assert_eq!(nearest(&at("old/deep/a.mlir")), Ok(Settings { release: Release::new(14), ..Settings::default() }));
    }

    #[test]
    fn the_target_has_a_key_for_each_flag() {
        let settings = parse("features = ['scalarBlockLayout']\nfast-math = true\nindex-bits = 64").unwrap();
        assert!(settings.fast_math && settings.features.contains(Feature::ScalarBlockLayout));
        assert_eq!(settings.index_bits, Some(spirl_verify::IndexBits::SixtyFour));
        assert_eq!(mistake("index-bits = 16"), ":1:14: expected 32 or 64");
        assert!(parse("push-constants = true").unwrap().push_constants && !settings.push_constants);
        assert_eq!(mistake("fast-math = 1"), ":1:13: expected `true` or `false`");
        assert!(mistake("features = ['scalarBlockLayot']").ends_with("did you mean `scalarBlockLayout`?"));
    }

    #[test]
    fn mistakes_have_a_place_and_a_suggestion() {
        assert_eq!(mistake("\nmlir_version = 15"), ":2:1: unknown key `mlir_version`; did you mean `mlir-version`?");
        assert_eq!(
            mistake("[lint]"),
            ":1:2: unknown key `lint`; the keys are `mlir-version`, `target-env`, `features`, `fast-math`, \
             `push-constants`, `index-bits`"
        );
        assert_eq!(mistake("mlir-version = 9"), ":1:16: expected an MLIR release from 10 to 24");
        assert_eq!(mistake("mlir-version = 15.0"), ":1:16: expected an MLIR release from 10 to 24; did you mean `15`?");
        assert!(mistake("target-env = 'vulcan1.1'").contains("`vulkan1.1`"));
        assert!(mistake("target-env = vulkan").starts_with(":1:14: "));
    }
}
