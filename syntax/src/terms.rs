//! Cuts a stretch of text into tokens and bracketed runs, one level at a time, for comparing two texts.

use rowan::{TextRange, TextSize};

use crate::SyntaxKind::{self, *};
use crate::tokens;

/// A token, or brackets with all inside them and with the name before a `<`.
#[derive(Clone, Copy)]
pub struct Term<'a> {
    /// That of its first token.
    pub kind: SyntaxKind,
    pub text: &'a str,
    pub range: TextRange,
    /// What stands between its brackets, if they close.
    pub inside: Option<TextRange>,
}

impl<'a> Term<'a> {
    /// The text up to and with its opening bracket, and the text inside.
    pub fn opened(self) -> Option<(&'a str, &'a str)> {
        let inside = self.inside? - self.range.start();
        Some((&self.text[..inside.start().into()], &self.text[inside]))
    }

    pub fn is_alias(self) -> bool {
        matches!(self.kind, Bang | Hash) && !self.text.contains(['.', '<'])
    }

    /// Whether two terms differ at most in their blanks and comments.
    pub fn has_tokens_of(self, other: Term<'_>) -> bool {
        let significant = |text| tokens(text).filter(|(kind, _)| !kind.is_trivia()).map(move |(_, range)| &text[range]);
        significant(self.text).eq(significant(other.text))
    }
}

/// The terms of a stretch of text. Ranges count from the start of the text, and not of the stretch.
pub struct Terms<'a> {
    pub whole: TextRange,
    pub all: Vec<Term<'a>>,
}

impl<'a> Terms<'a> {
    pub fn of(text: &'a str) -> Terms<'a> {
        Terms::within(text, TextRange::up_to(TextSize::of(text)))
    }

    pub fn within(text: &'a str, whole: TextRange) -> Terms<'a> {
        let mut all: Vec<Term<'a>> = Vec::new();
        let (mut depth, mut opened_at) = (0_usize, whole.start());
        for (kind, range) in tokens(&text[whole]).filter(|(kind, _)| !kind.is_trivia()) {
            let range = range + whole.start();
            let is_named = |last: &Term<'_>| match kind {
                Less => last.range.end() == range.start() && matches!(last.kind, Ident | Bang | Hash),
                _ => kind == LParen && last.text == "loc",
            };
            if all.last().is_none_or(|last| depth == 0 && (last.inside.is_some() || !is_named(last))) {
                all.push(Term { kind, text: "", range, inside: None });
            }
            let term = all.last_mut().expect("one was just added");
            term.range = term.range.cover(range);
            term.text = &text[term.range];
            if kind.closer().is_some() {
                if depth == 0 {
                    opened_at = range.end();
                }
                depth += 1;
            } else if depth > 0 && matches!(kind, RParen | RBracket | RBrace | Greater) {
                depth -= 1;
                if depth == 0 {
                    term.inside = Some(TextRange::new(opened_at, range.start()));
                }
            }
        }
        Terms { whole, all }
    }

    /// The end of the term before the one at `index`.
    pub fn end_before(&self, index: usize) -> TextSize {
        index.checked_sub(1).map_or(self.whole.start(), |previous| self.all[previous].range.end())
    }

    /// The trivia before a term, or after the last.
    pub fn gap(&self, index: usize) -> TextRange {
        TextRange::new(self.end_before(index), self.all.get(index).map_or(self.whole.end(), |term| term.range.start()))
    }
}

/// How many terms two lists share at their starts, and how many more at their ends.
pub fn shared_ends(a: &[Term<'_>], b: &[Term<'_>]) -> (usize, usize) {
    let is_same = |(a, b): &(&Term<'_>, &Term<'_>)| a.has_tokens_of(**b);
    let start = a.iter().zip(b).take_while(is_same).count();
    (start, a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(is_same).count())
}
