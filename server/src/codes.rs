//! Every kind of diagnostic that spirl can give, gathered from the crates that define them.

use spirl_ir::{Code, did_you_mean};

use crate::ide;

/// A code, with where a user meets it.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) code: Code,
    /// Markdown that completes "Reported by ...".
    reporter: &'static str,
}

impl Entry {
    /// Markdown, for `spirl explain` and the manual alike.
    pub(crate) fn text(self) -> String {
        format!("{}\n\nReported by {}.\n", self.code.explanation(), self.reporter)
    }
}

/// In the order of their names.
pub(crate) fn all() -> Vec<Entry> {
    let by = |reporter| move |code| Entry { code, reporter };
    let mut entries: Vec<Entry> = spirl_verify::codes().map(by("`check` and the editor")).collect();
    entries.extend(spirl_transform::CODES.iter().copied().map(by("passes")));
    entries.extend(spirl_backend::REHEARSED_CODES.iter().copied().map(by("`compile`, `check` and the editor")));
    entries.extend(spirl_backend::COMPILE_CODES.iter().copied().map(by("`compile`")));
    entries.push(by("any command, and the editor")(ide::diagnostics::TOO_MANY));
    entries.push(by("`opt`")(ide::expectations::UNMET));
    entries.sort_by_key(|entry| entry.code.name());
    entries
}

pub(crate) fn named(name: &str) -> Result<Entry, String> {
    let entries = all();
    entries.iter().find(|entry| entry.code.name() == name).copied().ok_or_else(|| {
        let hint = did_you_mean(name, entries.iter().map(|entry| entry.code.name()));
        format!("no diagnostic has this code{}", if hint.is_empty() { "; `spirl explain` lists them" } else { &hint })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_crates_share_a_code() {
        let names: Vec<_> = all().iter().map(|entry| entry.code.name()).collect();
        assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
    }
}
