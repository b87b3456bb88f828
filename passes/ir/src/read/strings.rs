//! String literals and symbol names.

use std::borrow::Cow;

use smol_str::SmolStr;
use spirl_syntax::{SyntaxKind, TextRange, TextSize};

use super::codes::SYNTAX;
use super::cursor::{Cursor, Read, Term};
use super::literals::fail;

/// A string's contents. Bytes that are not UTF-8 become U+FFFD.
pub(crate) fn string(c: &mut Cursor<'_>) -> Read<SmolStr> {
    unquoted(c.expect(SyntaxKind::String, "a string")?)
}

/// The `name` of `@name` or `@"name"`.
pub(crate) fn symbol(c: &mut Cursor<'_>) -> Read<SmolStr> {
    let term = c.expect(SyntaxKind::Symbol, "a symbol such as `@name`")?;
    match term.text.as_bytes().get(1) {
        Some(b'"') => unquoted(term),
        Some(b'a'..=b'z' | b'A'..=b'Z' | b'_') => Ok(term.text[1..].into()),
        _ => fail(SYNTAX, term.range, "a symbol's name starts with a letter or `_`, or else stands in quotes"),
    }
}

pub(super) fn unquoted(term: Term<'_>) -> Read<SmolStr> {
    Ok(String::from_utf8_lossy(&bytes(term)?).into())
}

/// What stands between a token's quotes, with escapes resolved.
pub(super) fn bytes(term: Term<'_>) -> Read<Cow<'_, [u8]>> {
    let start = term.text.find('"').map_or(0, |quote| quote + 1);
    let mut rest = &term.text[start..term.text.len() - 1];
    if !rest.contains('\\') {
        return Ok(rest.as_bytes().into());
    }
    let mut bytes = Vec::with_capacity(rest.len());
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.as_bytes());
        let (byte, length) = match *escape.as_bytes() {
            [byte @ (b'"' | b'\\'), ..] => (Some(byte), 1),
            [b'n', ..] => (Some(b'\n'), 1),
            [b't', ..] => (Some(b'\t'), 1),
            [high, low, ..] => (hex_byte(high, low), 2),
            _ => (None, 0),
        };
        let Some(byte) = byte else {
            let backslash = TextRange::at(term.range.end() - TextSize::of(escape) - TextSize::new(2), 1.into());
            return fail(
                SYNTAX,
                backslash,
                r#"unknown escape; a string has \", \\, \n, \t, and two hex digits as in \0A"#,
            );
        };
        bytes.push(byte);
        rest = &escape[length..];
    }
    bytes.extend(rest.as_bytes());
    Ok(bytes.into())
}

pub(super) fn hex_byte(high: u8, low: u8) -> Option<u8> {
    Some((char::from(high).to_digit(16)? * 16 + char::from(low).to_digit(16)?) as u8)
}
