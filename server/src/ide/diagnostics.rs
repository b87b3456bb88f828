//! Chooses which of a file's diagnostics a person sees.

use ropey::Rope;
use spirl_ir::{Code, Diagnostic, Severity};
use spirl_syntax::TextRange;
use spirl_verify::Analysis;

use super::expectations::Expectations;

/// The most diagnostics that are shown for one file.
const MOST_SHOWN: usize = 1000;

pub(crate) const TOO_MANY: Code = Code::new(
    "too-many-diagnostics",
    "A file has more diagnostics than spirl shows at once. The gravest come first; mend those to see the rest.",
);

/// What `check` and the editor show. `text` is called only if there is something to show.
pub(crate) fn shown<'a>(analysis: &Analysis, text: impl FnOnce() -> &'a Rope) -> Vec<Diagnostic> {
    let mut diagnostics = analysis.diagnostics();
    if diagnostics.iter().any(|each| each.severity == Severity::Error) {
        Expectations::of(analysis, text()).excuse(&mut diagnostics);
    }
    capped(diagnostics)
}

/// Keeps the gravest diagnostics, so that the cap never hides a failure, and says how many are left out.
pub(crate) fn capped(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    if diagnostics.len() <= MOST_SHOWN {
        return diagnostics;
    }
    diagnostics.sort_by_key(|each| each.severity);
    let hidden = diagnostics.split_off(MOST_SHOWN);
    diagnostics.sort_by_key(|each| each.range.start());
    let message = format!("the limit is {MOST_SHOWN} diagnostics for one file, which leaves out {}", hidden.len());
    let mut notice = Diagnostic::error(TOO_MANY, TextRange::empty(hidden[0].range.start()), message);
    notice.severity = Severity::Hint;
    diagnostics.push(notice);
    diagnostics
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cap_keeps_an_error_that_follows_many_warnings() {
        let at = |offset: u32| TextRange::empty(offset.into());
        let mut all: Vec<_> = (0..1500).map(|offset| Diagnostic::warning(TOO_MANY, at(offset), "early")).collect();
        all.push(Diagnostic::error(TOO_MANY, at(2000), "late"));
        let shown = capped(all);
        let last: Vec<_> = shown[MOST_SHOWN - 2..].iter().map(|each| &each.message).collect();
        assert_eq!(last, ["early", "late", "the limit is 1000 diagnostics for one file, which leaves out 501"]);
    }
}
