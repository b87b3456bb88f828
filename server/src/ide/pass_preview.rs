//! What a pass would do to a document, or to a selection in it.

use ropey::Rope;
use spirl_ir::{Diagnostic, Severity};
use spirl_syntax::{TextEdit, TextRange};
use spirl_transform::{Goal, Invocation, Settings};
use spirl_verify::AMBIGUOUS_ATOMIC_KIND;

use super::Snapshot;

/// More would not fit into an editor's message.
const MOST_REMARKS: usize = 5;

#[derive(Default)]
pub(crate) struct Preview {
    /// In the order of the text.
    pub(crate) edits: Vec<TextEdit>,
    /// Why the pass skipped an op or a whole part.
    notes: Vec<Diagnostic>,
}

impl Preview {
    /// The first notes, each with its line.
    pub(crate) fn remarks(&self, text: &Rope) -> Vec<String> {
        let line = |note: &Diagnostic| text.byte_to_line(note.range.start().into()) + 1;
        self.notes.iter().take(MOST_REMARKS).map(|note| format!("Line {}: {}", line(note), note.message)).collect()
    }
}

/// Whether a diagnostic keeps passes from editing its part. An edit would settle an ambiguous op on one reading.
pub(crate) fn prevents_edits(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity == Severity::Error || diagnostic.code == AMBIGUOUS_ATOMIC_KIND
}

/// Runs `pass` on the parts that `selection` touches. Without one, it runs on all.
pub(crate) fn preview(snapshot: &Snapshot, pass: &Invocation, selection: Option<TextRange>) -> Preview {
    let Snapshot { analysis, .. } = snapshot;
    let settings = Settings { focus: selection, ..Settings::of(analysis, Goal::Complete) };
    let mut errors = analysis.diagnostics();
    errors.retain(prevents_edits);

    let text = String::from(&snapshot.text);
    let parts = &analysis.file().parts;
    let mut preview = Preview::default();
    for (index, part) in parts.iter().enumerate() {
        let next = parts.get(index + 1).map(|next| next.offset);
        let is_before_next = |offset| next.is_none_or(|next| offset < next);
        if selection.is_some_and(|selection| selection.end() < part.offset || !is_before_next(selection.start())) {
            continue;
        }
        let first_error = errors.get(errors.partition_point(|error| error.range.start() < part.offset));
        if let Some(error) = first_error.filter(|error| is_before_next(error.range.start())) {
            let message = format!("a pass cannot run until this is mended: {}", error.message);
            preview.notes.push(Diagnostic::error(error.code, error.range, message));
            continue;
        }
        let outcome = pass.run(part, settings);
        match outcome.result {
            Ok(changed) => preview.edits.extend(spirl_transform::text_edits(part, &changed, &text, settings.release)),
            Err(failure) => preview.notes.push(*failure),
        }
        preview.notes.extend(outcome.notes);
    }
    preview
}

/// `edits` as a unified diff of the file called `name`.
pub(crate) fn diff(snapshot: &Snapshot, name: &str, edits: &[TextEdit]) -> String {
    let before = String::from(&snapshot.text);
    let after = TextEdit::apply(&before, edits);
    similar::TextDiff::from_lines(&before, &after).unified_diff().header(name, name).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::Fixture;

    fn function(dead: &str) -> String {
        format!("func.func @f() {{\n  %{dead} = spirv.Constant 1 : i32\n  return\n}}\n")
    }

    /// The lines that `canonicalize` would erase from the marked selection, and its notes.
    fn canonicalized(parts: &[String]) -> (Vec<String>, Vec<String>) {
        let Fixture { snapshot, marked, .. } = Fixture::new(&parts.join("// -----\n"));
        let pass = Invocation::named("canonicalize").unwrap();
        let Preview { edits, notes } = preview(&snapshot, &pass, marked.first().copied());
        let diff = diff(&snapshot, "a.mlir", &edits);
        let erased = diff.lines().filter_map(|line| Some(line.strip_prefix("-  ")?.split(' ').next()?.to_owned()));
        (erased.collect(), notes.into_iter().map(|note| note.message).collect())
    }

    #[test]
    fn a_selection_limits_the_pass() {
        assert_eq!(canonicalized(&[function("a"), function("b")]).0, ["%a", "%b"]);
        assert_eq!(canonicalized(&[function("a"), function("«b»")]).0, ["%b"]);
    }

    #[test]
    fn an_error_holds_up_its_own_part_alone() {
        let (erased, notes) = canonicalized(&[function("a").replace("return", "return %x : i32"), function("b")]);
        assert_eq!(erased, ["%b"]);
        assert!(notes.len() == 1 && notes[0].starts_with("a pass cannot run until"), "{notes:?}");
    }
}
