//! The fixes for a diagnostic: those that its check gave, and those that must write a type in the file's
//! own spelling. Also the fixing of all that is safe to fix.
//!
//! A fix says only which tokens it wants. Every one passes through [`fitted`], which sees to comments and aliases.

mod access_chain;
mod annotation;
mod punctuation;
mod slips;
mod types;

use spirl_ir::print::abbreviated_edits;
use spirl_ir::{Diagnostic, Fix};
use spirl_syntax::{TextEdit, TextRange, TextSize, keeping_comments};

use super::Snapshot;

/// One fix can uncover the need for another, as along a series of access chains.
const MOST_ROUNDS: usize = 10;

/// The likeliest comes first.
pub(crate) fn fixes(snapshot: &Snapshot, diagnostic: &Diagnostic) -> Vec<Fix> {
    let fit = |fix: Fix| Fix { edits: fitted(snapshot, fix.edits), ..fix };
    plain_fixes(snapshot, diagnostic).into_iter().map(fit).collect()
}

/// Edits with the same effect, which keep the comments where they are and write types by their aliases.
fn fitted(snapshot: &Snapshot, edits: Vec<TextEdit>) -> Vec<TextEdit> {
    let (Some(first), Some(last)) = (edits.first(), edits.last()) else { return edits };
    let is_within_line =
        |edit: &TextEdit| !edit.text.contains(['\r', '\n']) && !snapshot.slice(edit.range).contains(['\r', '\n', '/']);
    let edits = if edits.iter().all(is_within_line) {
        edits
    } else {
        // Only the lines of the edits are copied, as this runs for each diagnostic.
        let next_line = snapshot.text.byte_to_line(last.range.end().into()) + 1;
        let start = first.range.start();
        let end = TextSize::new(snapshot.text.line_to_byte(next_line) as u32);
        let local: Vec<_> = edits.into_iter().map(|edit| TextEdit { range: edit.range - start, ..edit }).collect();
        let kept = keeping_comments(&snapshot.slice(TextRange::new(start, end)), &local);
        kept.into_iter().map(|edit| TextEdit { range: edit.range + start, ..edit }).collect()
    };
    abbreviated_edits(snapshot.analysis.file(), edits, || String::from(&snapshot.text))
}

fn plain_fixes(snapshot: &Snapshot, diagnostic: &Diagnostic) -> Vec<Fix> {
    let path = snapshot.ops_at(diagnostic.range.start());
    let written = || {
        access_chain::fix(snapshot, *path.last()?, diagnostic)
            .or_else(|| types::fix(snapshot, *path.last()?, diagnostic))
            .or_else(|| slips::fix(snapshot, *path.last()?, diagnostic))
            .or_else(|| punctuation::fix(snapshot, diagnostic))
            .or_else(|| annotation::fix(snapshot, &path, diagnostic))
    };
    if diagnostic.fixes.is_empty() { written().into_iter().collect() } else { diagnostic.fixes.clone() }
}

/// The edits of the safe fixes that do not get in each other's way, and how many fixes those are.
/// A mistake that an `expected-error` comment asks for stays.
pub(crate) fn safe_edits(snapshot: &Snapshot) -> (Vec<TextEdit>, usize) {
    let mut diagnostics = snapshot.analysis.diagnostics();
    let severities: Vec<_> = diagnostics.iter().map(|each| each.severity).collect();
    super::expectations::Expectations::of(&snapshot.analysis, &snapshot.text).excuse(&mut diagnostics);
    let unexcused = diagnostics.iter().zip(severities).filter(|(each, severity)| each.severity == *severity);
    let mut safe: Vec<Fix> =
        unexcused.filter_map(|(each, _)| plain_fixes(snapshot, each).into_iter().find(|fix| fix.is_safe)).collect();
    let span = |fix: &Fix| fix.edits.iter().map(|edit| edit.range).reduce(TextRange::cover).unwrap_or_default();
    safe.sort_by_key(|fix| span(fix).start());
    safe.dedup_by(|later, earlier| span(later).start() <= span(earlier).end());
    let count = safe.len();
    (fitted(snapshot, safe.into_iter().flat_map(|fix| fix.edits).collect()), count)
}

/// The document once no safe fix is left, and how many were applied. `None` if there is none.
pub(crate) fn fix_all(snapshot: &Snapshot) -> Option<(Snapshot, usize)> {
    let mut fixed: Option<(Snapshot, usize)> = None;
    for _ in 0..MOST_ROUNDS {
        let (current, applied) = fixed.as_ref().map_or((snapshot, 0), |(fixed, applied)| (fixed, *applied));
        let (edits, count) = safe_edits(current);
        if count == 0 {
            break;
        }
        let text = TextEdit::apply(&String::from(&current.text), &edits);
        fixed = Some((Snapshot::of(&text, current.analysis.settings()), applied + count));
    }
    fixed
}

#[cfg(test)]
mod tests {
    use spirl_ir::Severity;

    use super::*;

    fn in_function(ops: &str) -> String {
        format!(
            "!row = !spirv.array<4 x f32>\nspirv.GlobalVariable @total : !spirv.ptr<f32, Private>\n\
             func.func @f(%p: !spirv.ptr<!spirv.struct<(i8, !row)>, Function>, %index: i64, %x: !spirv.ptr<f32, Input>) {{\n\
             %one = spirv.Constant 1 : i32\n{ops}\nreturn\n}}"
        )
    }

    fn analysed(text: &str) -> Snapshot {
        Snapshot::of(text, &Default::default())
    }

    fn errors(snapshot: &Snapshot) -> Vec<Diagnostic> {
        snapshot.analysis.diagnostics().into_iter().filter(|each| each.severity == Severity::Error).collect()
    }

    /// Requires one error in `before`, whose first fix has this title and gives `after`, which has none.
    #[track_caller]
    pub(super) fn check(before: &str, title: &str, after: &str) {
        let snapshot = analysed(&in_function(before));
        let [error] = &errors(&snapshot)[..] else { panic!("{:?}", errors(&snapshot)) };
        let fix = fixes(&snapshot, error).remove(0);
        let fixed = TextEdit::apply(&in_function(before), &fix.edits);
        assert_eq!((fix.title.as_str(), &fixed), (title, &in_function(after)));
        assert_eq!(errors(&analysed(&fixed)), []);
    }

    #[test]
    fn misspellings() {
        for (op, wrong, right) in [
            ("%0 = # %one : i32", "spirv.BitCont", "spirv.BitCount"),
            ("%0 = spirv.Not # : i64", "%indx", "%index"),
            ("%0 = spirv.mlir.addressof # : !spirv.ptr<f32, Private>", "@totl", "@total"),
            ("%0 = spirv.Load \"Input\" %x [\"Volatile|#\"] : f32", "Nontemproal", "Nontemporal"),
            ("spirv.MemoryBarrier <#>, <None>", "workgroup", "Workgroup"),
            ("%0 = spirv.Undef : #<f32>", "!spirv.rtaray", "!spirv.rtarray"),
            ("%0 = spirv.Undef : #", "!rwo", "!row"),
            ("spirv.Branch #\n^next:", "^nxet", "^next"),
        ] {
            check(&op.replace('#', wrong), &format!("Change to `{right}`"), &op.replace('#', right));
        }
    }

    #[test]
    fn a_wrong_storage_class() {
        check("%0 = spirv.Load \"Output\" %x : f32", "Change to `\"Input\"`", "%0 = spirv.Load \"Input\" %x : f32");
    }

    #[test]
    fn a_fix_keeps_the_comments_in_what_it_replaces() {
        check(
            "%0 = spirv.Load \"Function\" %p : !spirv.struct<(\n  i16, // flag\n  !row // data\n)>",
            "Change to `!spirv.struct<(i8, !spirv.array<4 x f32>)>`",
            "%0 = spirv.Load \"Function\" %p : !spirv.struct<(\n  i8, // flag\n  !row // data\n)>",
        );
    }

    #[test]
    fn fixing_all_repeats_and_leaves_guesses_and_expected_errors() {
        let ops = "%a = spirv.AccessChain %p[%one] : !spirv.ptr<!spirv.struct<(i8, !row)>, Function>, i32 -> #\n\
                   %b = spirv.AccessChain %a[%one] : #, i32 -> !spirv.ptr<f32, Function>\n\
                   %c = spirv.Not %indx : i64\n\
                   %d = spirv.Load \"Output\" %x : f32 // expected-error {{storage}}";
        let (fixed, count) = fix_all(&analysed(&in_function(&ops.replace('#', "!spirv.ptr<!row, Private>")))).unwrap();
        assert_eq!(fixed.text, in_function(&ops.replace('#', "!spirv.ptr<!row, Function>")));
        assert_eq!(count, 3);
        assert!(fix_all(&fixed).is_none());
    }
}
