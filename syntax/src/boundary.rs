//! Where one op ends and the next begins.
//!
//! MLIR asks each op's own parser. Without one, the answer comes from how the next tokens look.
//! Indentation matters only for recovering from an unclosed brace, never in valid text.
//!
//! Invariant, which reparsing relies on: no decision here looks further than the second item after
//! the current one.

use crate::SyntaxKind::{self, *};
use crate::lexer::Token;

/// Ops that are written without a dialect and can have no results, in any release. Every other bare
/// word at the start of a line, such as `attributes` or `step`, continues the op before it.
const BARE_OPS: &[&str] = &[
    "assert",
    "br",
    "call",
    "call_indirect",
    "cond_br",
    "dealloc",
    "func",
    "module",
    "return",
    "store",
    "switch",
    "yield",
];

/// What the parser is in the middle of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Within {
    CustomOp,
    GenericOp,
    /// Parentheses or square brackets.
    List,
    /// Angle brackets or a dictionary, where dotted names are keys and keywords.
    Attribute,
}

/// Whether `token`, after a token of kind `previous`, starts the next op, label or alias.
/// Inside brackets only what can be nothing else counts: it means that a bracket was left open.
#[inline]
pub(crate) fn starts_item(token: Token<'_>, previous: SyntaxKind, within: Within) -> bool {
    let is_outermost = matches!(within, Within::CustomOp | Within::GenericOp);
    if !token.starts_line && !is_outermost {
        return false;
    }
    match token.kind {
        Value => starts_results(token, previous, is_outermost),
        Ident if within == Within::Attribute => {
            is_dotted(token)
                && !matches!(token.next().kind, Equal | Comma | RBrace | RBracket | RParen | Greater | Less | Pipe)
        }
        Ident if token.starts_line => is_dotted(token) || is_outermost && is_bare_op(token),
        Ident => {
            previous != Equal && (is_dotted(token) || matches!(token.text(), "return" | "module") && is_bare_op(token))
        }
        String => is_outermost && (token.starts_line || within == Within::GenericOp) && is_generic_name(token),
        Caret => starts_label(token, previous, is_outermost),
        // Another dialect's attribute may hold a table whose keys are aliases.
        Bang | Hash if within == Within::Attribute && matches!(previous, LBrace | Comma) => {
            token.indent() == Some(0) && starts_alias(token)
        }
        Bang | Hash => (token.starts_line || previous != Colon) && starts_alias(token),
        Metadata => true,
        _ => false,
    }
}

fn is_dotted(token: Token<'_>) -> bool {
    token.kind == Ident && token.text().as_bytes().contains(&b'.')
}

fn is_bare_op(token: Token<'_>) -> bool {
    BARE_OPS.contains(&token.text()) && token.next().kind != LParen
}

fn is_generic_name(token: Token<'_>) -> bool {
    token.kind == String && token.next().kind == LParen
}

pub(crate) fn starts_alias(token: Token<'_>) -> bool {
    matches!(token.kind, Bang | Hash) && !token.text().contains('.') && token.next().kind == Equal
}

/// `%a, %b:2 = name`, as opposed to an operand or to a loop's `%i = 0`.
#[inline]
fn starts_results(first: Token<'_>, previous: SyntaxKind, is_outermost: bool) -> bool {
    // A list is tried once, from its first value, which keeps long operand lists linear.
    if !first.starts_line && matches!(previous, Comma | OpName) {
        return false;
    }
    let Some(equal) = equal_after_results(first, first.starts_line && previous != Comma) else {
        return is_outermost && lacks_equal(first, previous);
    };
    let name = equal.next();
    let is_plainly_an_op = is_dotted(name) || is_generic_name(name);
    let is_loop_bound = !name.starts_line && matches!(name.kind, Value | Int | Minus | Hash | LParen);
    is_plainly_an_op || first.starts_line && is_outermost && !is_loop_bound
}

/// Whether a line starts as `%x a.b`. It is far likelier to lack its `=` than to end one op and start the next.
fn lacks_equal(first: Token<'_>, previous: SyntaxKind) -> bool {
    if !first.starts_line || previous == Comma {
        return false;
    }
    let name = first.next();
    !name.starts_line && is_dotted(name)
}

fn equal_after_results(mut token: Token<'_>, may_span_lines: bool) -> Option<Token<'_>> {
    while token.kind == Value {
        token = token.next();
        if token.kind == Colon {
            token = Some(token.next()).filter(|count| count.kind == Int)?.next();
        }
        match token.kind {
            Equal => return Some(token),
            Comma => token = Some(token.next()).filter(|next| may_span_lines || !next.starts_line)?,
            _ => return None,
        }
    }
    None
}

/// `^bb0(%x: i32):`, as opposed to a successor.
fn starts_label(caret: Token<'_>, previous: SyntaxKind, is_outermost: bool) -> bool {
    if caret.starts_line && is_outermost && !matches!(previous, Comma | Colon | OpName | Ident) {
        return true;
    }
    let mut token = caret.next();
    if token.kind == LParen {
        let mut depth = 0;
        loop {
            match token.kind {
                LParen => depth += 1,
                RParen => depth -= 1,
                Caret | LBrace | RBrace | Equal | Separator | Eof => return false,
                Ident if is_dotted(token) || is_bare_op(token) => return false,
                String if token.starts_line => return false,
                _ => {}
            }
            token = token.next();
            if depth == 0 {
                break;
            }
        }
    }
    let after = token.next();
    let is_before_type =
        matches!(after.kind, LParen | Bang) || after.kind == Ident && !is_dotted(after) && !is_bare_op(after);
    token.kind == Colon && (caret.starts_line || !is_before_type)
}

/// Whether an op of this name defines a function, which no other function may hold directly.
pub(crate) fn is_function(name: &str) -> bool {
    name == "func" || name.ends_with(".func")
}

/// Whether an op of this name may hold functions wherever it stands.
pub(crate) fn may_hold_functions(name: &str) -> bool {
    name.ends_with("module") || name.starts_with('"')
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Braces {
    Region,
    Other,
    /// `{ a.b }` is both one op and one unit attribute. Its surroundings decide.
    OneName,
}

/// What the `{` at `brace` opens.
pub(crate) fn braces(brace: Token<'_>) -> Braces {
    let first = brace.next();
    match (first.kind, first.next().kind) {
        (Ident, RBrace) if is_dotted(first) || is_bare_op(first) => Braces::OneName,
        // An op with unnamed results, unless it looks like a dictionary with `key: value` by mistake.
        (Ident, Colon) if is_dotted(first) && (first.starts_line || first.next().start > first.end) => Braces::Region,
        (RBrace, _) | (Ident | String, Equal | Comma | Colon | RBrace) => Braces::Other,
        (Ident | String | Caret, _) => Braces::Region,
        _ if first.starts_line || equal_after_results(first, false).is_some() => Braces::Region,
        _ => Braces::Other,
    }
}
