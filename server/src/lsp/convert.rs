//! Converts between the protocol's types and spirl's own.

use ropey::Rope;
use spirl_ir::{Diagnostic, Severity};
use spirl_syntax::{Indent, TextEdit, TextRange, TextSize};
use tower_lsp::lsp_types as lsp;

use crate::ide;

/// The unit in which columns are counted.
#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Utf8,
    Utf16,
}

impl Encoding {
    pub(super) fn agreed_with(client: &lsp::ClientCapabilities) -> Encoding {
        let mut offered = client.general.iter().flat_map(|general| general.position_encodings.iter().flatten());
        if offered.any(|kind| *kind == lsp::PositionEncodingKind::UTF8) { Encoding::Utf8 } else { Encoding::Utf16 }
    }
}

impl From<Encoding> for lsp::PositionEncodingKind {
    fn from(encoding: Encoding) -> lsp::PositionEncodingKind {
        match encoding {
            Encoding::Utf8 => lsp::PositionEncodingKind::UTF8,
            Encoding::Utf16 => lsp::PositionEncodingKind::UTF16,
        }
    }
}

/// Converts between offsets and positions in one text, in logarithmic time however long a line is.
#[derive(Clone, Copy)]
pub(super) struct Positions<'a> {
    pub(super) text: &'a Rope,
    pub(super) encoding: Encoding,
}

impl Positions<'_> {
    pub(super) fn range(self, range: TextRange) -> lsp::Range {
        lsp::Range::new(self.position(range.start()), self.position(range.end()))
    }

    pub(super) fn text_range(self, range: lsp::Range) -> TextRange {
        TextRange::empty(self.offset(range.start)).cover_offset(self.offset(range.end))
    }

    /// Converts ranges that are in order and each within a line, with one search for each line.
    pub(super) fn ascending(self, ranges: impl Iterator<Item = TextRange>) -> impl Iterator<Item = lsp::Range> {
        let mut plain_line: Option<(u32, TextRange)> = None;
        ranges.map(move |range| {
            if plain_line.is_none_or(|(_, line)| !line.contains_range(range)) {
                let number = self.text.byte_to_line(range.start().into());
                let line = self.text.line(number);
                let start = TextSize::new(self.text.line_to_byte(number) as u32);
                let bytes = TextRange::at(start, TextSize::new(line.len_bytes() as u32));
                plain_line = (line.len_bytes() == line.len_chars()).then_some((number as u32, bytes));
            }
            let Some((number, line)) = plain_line else { return self.range(range) };
            let position = |offset: TextSize| lsp::Position::new(number, (offset - line.start()).into());
            lsp::Range::new(position(range.start()), position(range.end()))
        })
    }

    fn position(self, offset: TextSize) -> lsp::Position {
        let line = self.text.byte_to_line(offset.into());
        let column = self.units_before(offset.into()) - self.units_before(self.text.line_to_byte(line));
        lsp::Position::new(line as u32, column as u32)
    }

    /// A position past the end of its line or of the text, or inside a character, moves back.
    pub(super) fn offset(self, position: lsp::Position) -> TextSize {
        if position.line as usize >= self.text.len_lines() {
            return TextSize::new(self.text.len_bytes() as u32);
        }
        let line = ide::line_content(self.text, position.line as usize);
        let wanted = self.units_before(line.start).saturating_add(position.character as usize);
        let units = wanted.min(self.units_before(line.end));
        let character = match self.encoding {
            Encoding::Utf8 => self.text.byte_to_char(units),
            Encoding::Utf16 => self.text.utf16_cu_to_char(units),
        };
        TextSize::new(self.text.char_to_byte(character) as u32)
    }

    fn units_before(self, offset: usize) -> usize {
        match self.encoding {
            Encoding::Utf8 => offset,
            Encoding::Utf16 => self.text.char_to_utf16_cu(self.text.byte_to_char(offset)),
        }
    }
}

pub(super) fn diagnostic(positions: Positions<'_>, uri: &lsp::Url, diagnostic: Diagnostic) -> lsp::Diagnostic {
    let related = diagnostic.related.into_iter().map(|related| lsp::DiagnosticRelatedInformation {
        location: lsp::Location::new(uri.clone(), positions.range(related.range)),
        message: related.message,
    });
    lsp::Diagnostic {
        range: positions.range(diagnostic.range),
        severity: Some(match diagnostic.severity {
            Severity::Error => lsp::DiagnosticSeverity::ERROR,
            Severity::Warning => lsp::DiagnosticSeverity::WARNING,
            Severity::Hint => lsp::DiagnosticSeverity::HINT,
        }),
        code: Some(lsp::NumberOrString::String(diagnostic.code.name().to_owned())),
        source: Some("spirl".to_owned()),
        message: diagnostic.message,
        related_information: (related.len() > 0).then(|| related.collect()),
        ..lsp::Diagnostic::default()
    }
}

pub(super) fn text_edit(positions: Positions<'_>, edit: TextEdit) -> lsp::TextEdit {
    lsp::TextEdit::new(positions.range(edit.range), edit.text)
}

pub(super) fn indent(options: &lsp::FormattingOptions) -> Indent {
    if options.insert_spaces { Indent::Spaces(options.tab_size.try_into().unwrap_or(u8::MAX)) } else { Indent::Tab }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Only the first three of its breaks are line breaks to the protocol.
    const TEXT: &str = "é😀x\r\nb\rc\n\u{2028}\u{c}d";

    fn offset(encoding: Encoding, line: u32, column: u32) -> u32 {
        Positions { text: &Rope::from_str(TEXT), encoding }.offset(lsp::Position::new(line, column)).into()
    }

    #[test]
    fn positions_and_offsets_correspond() {
        let text = Rope::from_str(TEXT);
        for (at, line, utf8, utf16) in [(6, 0, 6, 3), (9, 1, 0, 0), (11, 2, 0, 0), (17, 3, 4, 2)] {
            for (encoding, column) in [(Encoding::Utf8, utf8), (Encoding::Utf16, utf16)] {
                assert_eq!(Positions { text: &text, encoding }.position(at.into()), lsp::Position::new(line, column));
                assert_eq!(offset(encoding, line, column), at);
            }
        }
    }

    #[test]
    fn impossible_positions_move_back() {
        assert_eq!(offset(Encoding::Utf16, 0, 2), 2);
        assert_eq!(offset(Encoding::Utf8, 0, 4), 2);
        assert_eq!(offset(Encoding::Utf16, 0, u32::MAX), 7);
        assert_eq!(offset(Encoding::Utf16, u32::MAX, 0), 18);
    }
}
