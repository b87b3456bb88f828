//! Splits text into tokens. The lexer keeps no state, so it can start at any token.

use rowan::{TextRange, TextSize};

use crate::SyntaxKind::{self, *};

/// Some editors send this as the start of a file's text.
const BOM: char = '\u{feff}';

/// A token that is not trivia, as the parser sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) kind: SyntaxKind,
    pub(crate) starts_line: bool,
    pub(crate) start: usize,
    pub(crate) end: usize,
    source: &'a str,
}

impl<'a> Token<'a> {
    /// The first token at or after `offset`.
    #[inline]
    pub(crate) fn at(source: &'a str, offset: usize) -> Token<'a> {
        let bytes = source.as_bytes();
        let (mut start, mut starts_line) = (offset, offset == 0);
        loop {
            while let Some(&byte) = bytes.get(start).filter(|&&byte| is_space(byte)) {
                starts_line |= is_line_break(byte);
                start += 1;
            }
            let (kind, end) = lex(source, start);
            if !kind.is_trivia() {
                return Token { kind, starts_line, start, end, source };
            }
            start = end;
        }
    }

    pub(crate) fn next(self) -> Token<'a> {
        Token::at(self.source, self.end)
    }

    #[inline]
    pub(crate) fn text(self) -> &'a str {
        &self.source[self.start..self.end]
    }

    /// The text from this token to the end of the source.
    pub(crate) fn rest(self) -> &'a [u8] {
        &self.source.as_bytes()[self.start..]
    }

    /// The width of the blanks before a token that starts its line.
    pub(crate) fn indent(self) -> Option<usize> {
        self.starts_line.then(|| indent_after(&self.source[..self.start]))
    }
}

/// The number of blanks that `text` ends with.
pub(crate) fn indent_after(text: &str) -> usize {
    text.len() - text.trim_end_matches([' ', '\t']).len()
}

/// The tokens of a stretch of text, trivia included, for when no tree is needed.
pub fn tokens(text: &str) -> impl Iterator<Item = (SyntaxKind, TextRange)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let (kind, end) = (start < text.len()).then(|| lex(text, start))?;
        let start = std::mem::replace(&mut start, end);
        Some((kind, TextRange::new(TextSize::new(start as u32), TextSize::new(end as u32))))
    })
}

/// The kind and the end of the token at `start`.
#[inline]
pub(crate) fn lex(source: &str, start: usize) -> (SyntaxKind, usize) {
    let bytes = source.as_bytes();
    let Some(&first) = bytes.get(start) else { return (Eof, start) };
    let after = start + 1;
    let second = bytes.get(after).copied();
    match first {
        b'a'..=b'z' | b'A'..=b'Z' | b'_' => (Ident, skip(bytes, after, is_name)),
        b'%' => (Value, result_number(bytes, suffix(bytes, after))),
        b'^' => (Caret, suffix(bytes, after)),
        b'!' => (Bang, suffix(bytes, after)),
        b'#' => (Hash, suffix(bytes, after)),
        b'@' if second == Some(b'"') => string(bytes, after, Symbol),
        b'@' => (Symbol, skip(bytes, after, is_name)),
        b'"' => string(bytes, start, String),
        b'0'..=b'9' => number(bytes, start),
        b'/' if second == Some(b'/') => comment(source, start),
        b'{' if bytes[after..].starts_with(b"-#") => metadata(source, start),
        b'-' if second == Some(b'>') => (Arrow, after + 1),
        b'(' => (LParen, after),
        b')' => (RParen, after),
        b'[' => (LBracket, after),
        b']' => (RBracket, after),
        b'{' => (LBrace, after),
        b'}' => (RBrace, after),
        b'<' => (Less, after),
        b'>' => (Greater, after),
        b',' => (Comma, after),
        b':' => (Colon, after),
        b'=' => (Equal, after),
        b'-' => (Minus, after),
        b'?' => (Question, after),
        b'*' => (Star, after),
        b'|' => (Pipe, after),
        b'+' | b'/' | b'.' => (Punct, after),
        _ if is_space(first) => (Whitespace, skip(bytes, after, is_space)),
        _ if first.is_ascii() => (Invalid, after),
        _ if start == 0 && source.starts_with(BOM) => (Whitespace, skip(bytes, BOM.len_utf8(), is_space)),
        _ => (Invalid, skip(bytes, after, |byte| !byte.is_ascii())),
    }
}

#[inline]
pub(crate) fn skip(bytes: &[u8], mut at: usize, wanted: impl Fn(u8) -> bool) -> usize {
    while bytes.get(at).is_some_and(|&byte| wanted(byte)) {
        at += 1;
    }
    at
}

#[inline]
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | 0)
}

#[inline]
pub(crate) fn is_line_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

#[inline]
fn is_name(byte: u8) -> bool {
    static IS_NAME: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.');
            byte += 1;
        }
        table
    };
    IS_NAME[usize::from(byte)]
}

/// What follows a sigil is a number or a name, and such a name may hold dashes.
#[inline]
fn suffix(bytes: &[u8], start: usize) -> usize {
    match bytes.get(start) {
        Some(b'0'..=b'9') => digits(bytes, start),
        _ => skip(bytes, start, |byte| is_name(byte) || byte == b'-'),
    }
}

#[inline]
fn result_number(bytes: &[u8], start: usize) -> usize {
    match bytes[start..] {
        [b'#', b'0'..=b'9', ..] => digits(bytes, start + 1),
        _ => start,
    }
}

pub(crate) fn digits(bytes: &[u8], start: usize) -> usize {
    skip(bytes, start, |byte| byte.is_ascii_digit())
}

fn number(bytes: &[u8], start: usize) -> (SyntaxKind, usize) {
    if matches!(bytes[start..], [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit()) {
        return (Int, skip(bytes, start + 2, |byte| byte.is_ascii_hexdigit()));
    }
    let whole = digits(bytes, start);
    if bytes.get(whole) != Some(&b'.') {
        return (Int, whole);
    }
    let fraction = digits(bytes, whole + 1);
    match bytes[fraction..] {
        [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => {
            (Float, digits(bytes, fraction + 2))
        }
        _ => (Float, fraction),
    }
}

fn string(bytes: &[u8], quote: usize, kind: SyntaxKind) -> (SyntaxKind, usize) {
    let mut at = quote + 1;
    loop {
        match bytes[at..] {
            [b'"', ..] => return (kind, at + 1),
            [] | [b'\n' | b'\r', ..] => return (Invalid, at),
            [b'\\', b'"' | b'\\', ..] => at += 2,
            _ => at += 1,
        }
    }
}

fn comment(source: &str, start: usize) -> (SyntaxKind, usize) {
    let end = skip(source.as_bytes(), start, |byte| !is_line_break(byte));
    let text = &source[start..end];
    (if text.trim_end() == "// -----" || is_dump_header(text) { Separator } else { Comment }, end)
}

/// Whether a comment is the line that `--mlir-print-ir-after-all` and its like write above each snapshot.
/// The form with stars is that of releases before 13.
pub fn is_dump_header(comment: &str) -> bool {
    let title = comment.strip_prefix("// -----// IR Dump ").or_else(|| comment.strip_prefix("// *** IR Dump "));
    title.is_some_and(|title| title.starts_with("After") || title.starts_with("Before"))
}

fn metadata(source: &str, start: usize) -> (SyntaxKind, usize) {
    let mut at = start + "{-#".len();
    loop {
        match lex_inside_metadata(source, at) {
            (Eof | Separator, _) => return (Invalid, at),
            (Hash, _) if source[at..].starts_with("#-}") => return (Metadata, at + "#-}".len()),
            (_, end) => at = end,
        }
    }
}

/// Metadata does not nest, so a brace in it is a plain brace.
fn lex_inside_metadata(source: &str, at: usize) -> (SyntaxKind, usize) {
    if source[at..].starts_with('{') { (LBrace, at + 1) } else { lex(source, at) }
}
