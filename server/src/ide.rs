//! Editor features, one module each. They take and give text offsets, and know nothing of LSP.

pub(crate) mod diagnostics;
pub(crate) mod expectations;
pub(crate) mod formatting;

use std::ops::Range;

use ropey::Rope;
use spirl_syntax::Tree;
use spirl_verify::Analysis;

/// One version of a document, with all that is known about it.
pub(crate) struct Snapshot {
    pub(crate) text: Rope,
    pub(crate) tree: Tree,
    pub(crate) analysis: Analysis,
}

/// The offsets of a line, counted from 0, without its line break.
pub(crate) fn line_content(text: &Rope, line: usize) -> Range<usize> {
    let (start, mut end) = (text.line_to_byte(line), text.line_to_byte(line + 1));
    while end > start && matches!(text.byte(end - 1), b'\n' | b'\r') {
        end -= 1;
    }
    start..end
}
