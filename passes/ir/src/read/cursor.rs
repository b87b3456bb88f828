//! A position among the significant children of one green node.

use smallvec::SmallVec;
use spirl_syntax::{GreenNodeData, NodeOrToken, SyntaxKind, TextRange, TextSize};

use super::codes::{LIMIT, SYNTAX};
use super::mending::{insertion, likely_word};
use crate::{Detail, Diagnostic};

/// Reading an op stops at its first mistake. The box keeps the usual `Ok` small.
pub(crate) type Read<T> = Result<T, Box<Diagnostic>>;

/// A token, or a whole `Angled`, `Braced`, `Region` or `TooDeep` node.
#[derive(Clone, Copy)]
pub(crate) struct Term<'a> {
    pub(crate) kind: SyntaxKind,
    pub(crate) range: TextRange,
    /// Empty for a node.
    pub(crate) text: &'a str,
    pub(crate) node: Option<&'a GreenNodeData>,
}

impl<'a> Term<'a> {
    /// The text of a token, or of a node's first token: the `vector` of `vector<4xf32>`.
    pub(crate) fn head(&self) -> &'a str {
        let first = self.node.and_then(|node| node.children().next()?.into_token());
        first.map_or(self.text, |token| token.text())
    }
}

#[derive(Default)]
pub(crate) struct Cursor<'a> {
    terms: SmallVec<[Term<'a>; 16]>,
    position: usize,
    start: TextSize,
    /// The comments passed over that hold `expected-`.
    pub(crate) expectations: Vec<TextRange>,
}

impl<'a> Cursor<'a> {
    /// A cursor over the children of `node`, which starts at `offset`.
    pub(crate) fn new(node: &'a GreenNodeData, offset: TextSize) -> Cursor<'a> {
        let mut cursor = Cursor::default();
        cursor.open(node, offset);
        cursor
    }

    /// [`new`](Self::new) in place, for an empty cursor. Its terms are inline, so moving it is not free.
    pub(crate) fn open(&mut self, node: &'a GreenNodeData, offset: TextSize) {
        self.start = offset;
        self.append(node, offset);
    }

    /// A cursor over the children of a term that is a node, its head and brackets included.
    pub(crate) fn inside(term: Term<'a>) -> Cursor<'a> {
        term.node.map_or_else(Cursor::default, |node| Cursor::new(node, term.range.start()))
    }

    /// A cursor over some terms of another.
    pub(crate) fn over(terms: &[Term<'a>]) -> Cursor<'a> {
        Cursor { terms: terms.into(), ..Cursor::default() }
    }

    /// A cursor over the tokens of the terms not yet taken. In `i <= n`, what looks like a bracket is none.
    pub(crate) fn flattened(&self) -> Cursor<'a> {
        let mut flat = Cursor { start: self.since(self.start).end(), ..Cursor::default() };
        let mut pending: Vec<Term<'a>> = self.rest().iter().rev().copied().collect();
        while let Some(term) = pending.pop() {
            match term.kind {
                SyntaxKind::Angled => pending.extend(Cursor::inside(term).all().iter().rev()),
                _ => flat.terms.push(term),
            }
        }
        flat
    }

    fn append(&mut self, node: &'a GreenNodeData, mut offset: TextSize) {
        for child in node.children() {
            let start = offset;
            offset += child.text_len();
            if child.kind() == SyntaxKind::Whitespace.into() {
                continue;
            }
            let kind = SyntaxKind::from(child.kind());
            let range = TextRange::new(start, offset);
            match child {
                NodeOrToken::Token(comment) if kind == SyntaxKind::Comment => {
                    self.expectations.extend(comment.text().contains("expected-").then_some(range));
                }
                NodeOrToken::Token(token) => self.terms.push(Term { kind, range, text: token.text(), node: None }),
                // `{a.b}` may have been taken for a region, and is read as a dictionary all the same.
                NodeOrToken::Node(op) if kind == SyntaxKind::Op => self.append(op, range.start()),
                NodeOrToken::Node(node) => self.terms.push(Term { kind, range, text: "", node: Some(node) }),
            }
        }
    }

    /// The term `ahead` places on. Past the last comes `Eof`, at the end of the last.
    #[inline]
    pub(crate) fn nth(&self, ahead: usize) -> Term<'a> {
        self.terms.get(self.position + ahead).copied().unwrap_or_else(|| {
            let end = self.terms.last().map_or(self.start, |last| last.range.end());
            Term { kind: SyntaxKind::Eof, range: TextRange::empty(end), text: "", node: None }
        })
    }

    #[inline]
    pub(crate) fn peek(&self) -> Term<'a> {
        self.nth(0)
    }

    #[inline]
    pub(crate) fn at(&self, kind: SyntaxKind) -> bool {
        self.terms.get(self.position).map_or(SyntaxKind::Eof, |term| term.kind) == kind
    }

    #[inline]
    pub(crate) fn bump(&mut self) -> Term<'a> {
        let term = self.peek();
        self.position = self.terms.len().min(self.position + 1);
        term
    }

    #[inline]
    pub(crate) fn eat(&mut self, kind: SyntaxKind) -> bool {
        let is_there = self.at(kind);
        self.position += usize::from(is_there);
        is_there
    }

    /// Takes a keyword or a piece of punctuation, if it is next.
    #[inline]
    pub(crate) fn eat_text(&mut self, text: &str) -> bool {
        let is_there = self.terms.get(self.position).is_some_and(|term| match text.as_bytes() {
            // Most are punctuation, for which `memcmp` is a long way round.
            [byte] => matches!(term.text.as_bytes(), [own] if own == byte),
            _ => term.text == text,
        });
        self.position += usize::from(is_there);
        is_there
    }

    /// Takes a term of this kind. `what` completes "expected ...".
    #[inline]
    pub(crate) fn expect(&mut self, kind: SyntaxKind, what: &str) -> Read<Term<'a>> {
        if self.at(kind) { Ok(self.bump()) } else { Err(self.expected_as(what, Detail::ExpectedToken(kind))) }
    }

    /// Takes a keyword or a piece of punctuation.
    #[inline]
    pub(crate) fn expect_text(&mut self, text: &str) -> Read<()> {
        if self.eat_text(text) { Ok(()) } else { Err(self.expected_text(text)) }
    }

    #[cold]
    fn expected_text(&self, text: &str) -> Box<Diagnostic> {
        let mut error = self.expected(&format!("'{text}'"));
        if text == ":" && self.at(SyntaxKind::Eof) {
            error.detail = Some(Detail::MissingTypes);
        }
        let next = self.peek();
        if next.kind == SyntaxKind::Ident && text.starts_with(char::is_alphabetic) {
            *error = error.suggesting(next.range, likely_word(next.text, &[text]));
        }
        error.fixes.extend(insertion(self, text));
        error
    }

    /// [`expected`](Self::expected), with a detail about the next term if there is one.
    #[cold]
    pub(crate) fn expected_as(&self, what: &str, detail: Detail) -> Box<Diagnostic> {
        let mut error = self.expected(what);
        if !self.at(SyntaxKind::Eof) {
            error.detail = Some(detail);
        }
        error
    }

    /// Reads items with commas between them, up to and including `closer`.
    pub(crate) fn list(&mut self, closer: &str, mut item: impl FnMut(&mut Self) -> Read<()>) -> Read<()> {
        if self.eat_text(closer) {
            return Ok(());
        }
        loop {
            item(self)?;
            if self.eat_text(closer) {
                return Ok(());
            }
            if !self.eat(SyntaxKind::Comma) {
                return Err(self.expected_in_list(closer));
            }
        }
    }

    #[cold]
    fn expected_in_list(&self, closer: &str) -> Box<Diagnostic> {
        let mut error = self.expected(&format!("',' or '{closer}'"));
        error.fixes.extend(insertion(self, ",").or_else(|| insertion(self, closer)));
        error
    }

    /// The error for finding the next term where `what` should be.
    #[cold]
    pub(crate) fn expected(&self, what: &str) -> Box<Diagnostic> {
        let next = self.peek();
        Box::new(match next.kind {
            SyntaxKind::TooDeep => {
                let message = format!("this is nested more than {} levels deep", spirl_syntax::MAX_DEPTH);
                Diagnostic::error(LIMIT, TextRange::at(next.range.start(), 1.into()), message)
            }
            SyntaxKind::Invalid if next.text.trim_start_matches('@').starts_with('"') => {
                Diagnostic::error(SYNTAX, next.range, "this string has no closing quote")
            }
            SyntaxKind::Eof => {
                let last = self.terms.last().map_or(next.range, |last| last_token_range(*last));
                Diagnostic::error(SYNTAX, last, format!("expected {what} after this"))
            }
            _ => {
                let found: String = next.head().chars().take(40).collect();
                let range = TextRange::at(next.range.start(), TextSize::of(next.head()));
                Diagnostic::error(SYNTAX, range, format!("expected {what}, found `{found}`"))
            }
        })
    }

    /// The range from `start` to the end of the last term taken.
    #[inline]
    pub(crate) fn since(&self, start: TextSize) -> TextRange {
        let last = self.position.checked_sub(1).and_then(|last| self.terms.get(last));
        TextRange::new(start, last.map_or(start, |last| last.range.end().max(start)))
    }

    /// Goes back to where [`rest`](Self::rest) had this many terms.
    pub(crate) fn rewind(&mut self, left: usize) {
        self.position = self.terms.len() - left;
    }

    /// The terms not yet taken.
    pub(crate) fn rest(&self) -> &[Term<'a>] {
        &self.terms[self.position.min(self.terms.len())..]
    }

    /// All terms, taken or not.
    pub(crate) fn all(&self) -> &[Term<'a>] {
        &self.terms
    }
}

/// A region is too long to underline.
fn last_token_range(term: Term<'_>) -> TextRange {
    if term.kind == SyntaxKind::Region {
        TextRange::at(term.range.end() - TextSize::new(1), 1.into())
    } else {
        term.range
    }
}
