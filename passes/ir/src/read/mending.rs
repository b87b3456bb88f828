//! The fixes for slips in an op's form: a sign that is left out, and a keyword that is misspelt.

use spirl_syntax::{SyntaxKind, TextEdit, TextRange};

use super::codes::SYNTAX;
use super::cursor::{Cursor, Term};
use super::types::starts_type;
use crate::ops::AttrKind;
use crate::ops::form::Piece;
use crate::release::forms::Form;
use crate::{Diagnostic, Fix, OpKind, closest};

/// The keywords of the pieces of forms that no template spells out.
#[rustfmt::skip]
const CLAUSE_WORDS: &[&str] = &[
    "args", "async", "attributes", "blocks", "case", "clusters", "default", "dynamic_shared_memory_size", "else",
    "function", "init", "iter_args", "kernel", "module", "private", "reduce", "step", "symbol", "threads", "workgroup",
];

/// Offers to put `text` in, if the cursor is at something that could follow it.
pub(super) fn insertion(c: &Cursor<'_>, text: &str) -> Option<Fix> {
    let next = c.peek();
    let is_operand = matches!(next.kind, SyntaxKind::Value | SyntaxKind::Int | SyntaxKind::Minus);
    let after_last = c.since(0.into()).end();
    let (offset, inserted) = match text {
        ":" | "->" | "to" if starts_type(next) => (after_last, format!(" {text}")),
        "=" if next.kind == SyntaxKind::Eof => (after_last, " =".to_owned()),
        "=" | "to" | "step" if is_operand => (after_last, format!(" {text}")),
        "," if is_operand || starts_type(next) || next.kind == SyntaxKind::Caret => (after_last, text.to_owned()),
        "(" | "[" if is_operand => (next.range.start(), text.to_owned()),
        ")" | "]" if ends_list(next) => (after_last, text.to_owned()),
        _ => return None,
    };
    let edits = vec![TextEdit { range: TextRange::empty(offset), text: inserted }];
    Some(Fix { title: format!("Add `{text}`"), edits, is_safe: false })
}

fn ends_list(next: Term<'_>) -> bool {
    use SyntaxKind::*;
    matches!(next.kind, Eof | Colon | Arrow | Braced | Region)
}

/// If `error` is at a word that misspells a keyword of the op, asks whether that was meant.
#[cold]
pub(super) fn suggest_keyword(mut error: Box<Diagnostic>, kind: OpKind, terms: &[Term<'_>]) -> Box<Diagnostic> {
    let at_error = terms.iter().find(|term| term.range.start() == error.range.start());
    let Some(&term) = at_error.filter(|_| error.code == SYNTAX && error.fixes.is_empty()) else { return error };
    let written = term.head();
    let words = keywords(kind);
    let is_word = written.starts_with(|first: char| first.is_ascii_alphabetic());
    if is_word && !starts_type(term) && !words.contains(&written) {
        let range = error.range;
        *error = error.suggesting(range, likely_word(written, &words));
    }
    error
}

/// [`closest`], which also forgives one slip in a word of one or two letters.
pub(super) fn likely_word<'a>(written: &str, words: &[&'a str]) -> Option<&'a str> {
    let is_one_slip_away = |word: &&str| word.len() > 1 && strsim::osa_distance(written, word) == 1;
    closest(written, words.iter().copied()).or_else(|| words.iter().copied().find(is_one_slip_away))
}

fn keywords(kind: OpKind) -> Vec<&'static str> {
    let mut words = Vec::new();
    for slot in &kind.def().signature().slots {
        match slot.attr_kind() {
            Some(AttrKind::Word(choices)) => words.extend(choices),
            Some(AttrKind::Choice(choice)) => words.extend(choice.words),
            Some(AttrKind::Flags(flags)) => words.push(flags.keyword),
            Some(AttrKind::Keyword(word)) => words.push(word),
            _ => {}
        }
    }
    let mut pending: Vec<&Piece> = Form::all(kind.def().shape).iter().flat_map(|form| form.pieces).collect();
    while let Some(piece) = pending.pop() {
        match piece {
            Piece::Token(text) if text.len() > 1 && *text != "->" => words.push(text),
            Piece::Group(group) => pending.extend(group),
            Piece::Special(_) | Piece::KeywordAttrs => words.extend(CLAUSE_WORDS),
            _ => {}
        }
    }
    words
}
