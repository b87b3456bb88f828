//! Chooses which of a file's diagnostics a person sees.

use ropey::Rope;
use spirl_backend::{Conversion, Extent};
use spirl_ir::{Code, Diagnostic, Severity};
use spirl_syntax::TextRange;
use spirl_verify::Analysis;

use super::Snapshot;
use super::expectations::Expectations;

/// The most diagnostics that are shown for one file.
const MOST_SHOWN: usize = 1000;

/// The most bytes of a document that is rehearsed for `compile` at each keystroke.
const LARGEST_REHEARSED: usize = 64 << 10;

pub(crate) const TOO_MANY: Code = Code::new(
    "too-many-diagnostics",
    "A file has more diagnostics than spirl shows at once. The gravest come first; mend those to see the rest.",
);

/// What `check` shows. `text` is called only if there is something to show.
pub(crate) fn all<'a>(analysis: &Analysis, text: impl FnOnce() -> &'a Rope) -> Vec<Diagnostic> {
    shown(analysis, Some((&spirl_backend::conversions(analysis), Extent::Everything)), text)
}

/// What the editor shows at a keystroke. In a large document that leaves out what only a rehearsal finds.
pub(crate) fn immediate(snapshot: &Snapshot) -> Vec<Diagnostic> {
    if is_small(snapshot) { complete(snapshot) } else { shown(&snapshot.analysis, None, || &snapshot.text) }
}

/// Whether [`complete`] may say more than [`immediate`].
pub(crate) fn are_more_to_come(snapshot: &Snapshot) -> bool {
    !is_small(snapshot) && snapshot.analysis.has_kernels()
}

/// All that the editor shows until the document is saved. Encoding a large `spirv.module` waits for that, as it
/// seldom finds anything, and would hold up the next keystroke.
pub(crate) fn complete(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let extent = if is_small(snapshot) { Extent::Everything } else { Extent::Kernels };
    shown(&snapshot.analysis, Some((snapshot.conversions(), extent)), || &snapshot.text)
}

/// Those whose fixes the editor may offer. What only encoding finds has none.
pub(crate) fn for_actions(snapshot: &Snapshot) -> Vec<Diagnostic> {
    shown(&snapshot.analysis, Some((snapshot.conversions(), Extent::Conversions)), || &snapshot.text)
}

fn is_small(snapshot: &Snapshot) -> bool {
    snapshot.text.len_bytes() <= LARGEST_REHEARSED
}

fn shown<'a>(
    analysis: &Analysis,
    rehearsal: Option<(&[Conversion], Extent)>,
    text: impl FnOnce() -> &'a Rope,
) -> Vec<Diagnostic> {
    let mut diagnostics = analysis.diagnostics();
    if let Some((conversions, extent)) = rehearsal {
        let refusals = spirl_backend::rehearse(analysis, &diagnostics, conversions, extent);
        diagnostics.extend(refusals);
        diagnostics.sort_by_key(|each| (each.range.start(), each.range.end()));
    }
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
