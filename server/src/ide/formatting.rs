//! Formats a document, or some of its lines.

use spirl_syntax::{Indent, TextEdit, TextRange, TextSize};

use super::{Snapshot, line_content};

/// The edits that format the lines of `selection`, or else the whole document.
pub(crate) fn format(snapshot: &Snapshot, selection: Option<TextRange>, indent: Indent) -> Vec<TextEdit> {
    let line_at = |offset: TextSize| line_content(&snapshot.text, snapshot.text.byte_to_line(offset.into()));
    let lines = selection.map(|selection| {
        // A selection of whole lines ends at the start of the next one.
        let last = if selection.is_empty() { selection.end() } else { selection.end() - TextSize::new(1) };
        TextRange::new((line_at(selection.start()).start as u32).into(), (line_at(last).end as u32).into())
    });
    spirl_syntax::format(&snapshot.tree, lines, indent)
}
