//! The attributes of kernels' dialects that hold keywords, such as `#gpu<dim x>` and `#arith.fastmath<nnan>`.

use spirl_syntax::SyntaxKind;

use super::codes::INVALID_ATTRIBUTE;
use super::cursor::{Cursor, Read, Term};
use super::literals::{Literals, within};
use super::mending::likely_word;
use super::releases::Remedy;
use crate::ops::{Choice, Flags};
use crate::release::spellings::{ADDED_KEYWORDS, Spelling};
use crate::{Attr, Diagnostic, Fix, inside_quotes};

impl Literals<'_> {
    /// Reads `#dialect.name<...>` or `#dialect<name ...>`. `None` if it is none of these attributes.
    pub(super) fn keyword_attr(&mut self, term: Term<'_>) -> Read<Option<Attr>> {
        let head = &term.head()[1..];
        let Some((dialect, mnemonic)) = head.split_once('.') else { return self.keyword_attr_in_long_form(head, term) };
        if let Some(flags) = Flags::find(dialect, mnemonic) {
            return flag_list(&mut within(term)?, flags).map(Some);
        }
        let Some(choice) = Choice::find(dialect, mnemonic) else { return Ok(None) };
        self.chosen(&mut within(term)?, choice, term, true).map(Some)
    }

    fn keyword_attr_in_long_form(&mut self, dialect: &str, term: Term<'_>) -> Read<Option<Attr>> {
        let c = &mut within(term)?;
        let inner = c.bump();
        let attr = if let Some(flags) = Flags::find(dialect, inner.head()) {
            flag_list(&mut within(inner)?, flags)?
        } else if let Some(choice) = Choice::find(dialect, inner.head()) {
            if inner.kind != SyntaxKind::Angled && !c.at(SyntaxKind::Angled) {
                return self.chosen(c, choice, term, false).map(Some);
            }
            let brackets = if inner.kind == SyntaxKind::Angled { inner } else { c.bump() };
            self.chosen(&mut within(brackets)?, choice, term, true)?
        } else if let Some(attr) = self.quoted_choice(dialect, inner, term) {
            attr
        } else {
            return Ok(None);
        };
        c.expect_text(">")?;
        Ok(Some(attr))
    }

    /// Reads `<add>`, which a custom form has for `#vector.kind<add>`.
    pub(super) fn angled_choice(&mut self, c: &mut Cursor<'_>, choice: &'static Choice) -> Read<Attr> {
        if c.peek().head() != "<" {
            return Err(c.expected(&format!("a keyword in angle brackets, such as `<{}>`", choice.words[0])));
        }
        let term = c.bump();
        self.chosen(&mut within(term)?, choice, term, true)
    }

    /// Reads the `"dim x"` of `#gpu<"dim x">`, which is `whole`.
    fn quoted_choice(&mut self, dialect: &str, inner: Term<'_>, whole: Term<'_>) -> Option<Attr> {
        let (mnemonic, word) = inner.text.strip_prefix('"')?.strip_suffix('"')?.split_once(' ')?;
        let choice = Choice::find(dialect, mnemonic).filter(|choice| !choice.quoted.is_empty())?;
        let attr = choice.attr(choice.words.iter().position(|&each| each == word)?);
        let spelling = Spelling { what: "a keyword in quotes", releases: choice.quoted };
        self.notes
            .note(spelling, whole.range, |release| Remedy::replace(whole.range, attr.in_release(release).to_string()));
        Some(attr)
    }

    /// Reads a word and the `>`. `is_bracketed` says whether the word has brackets of its own within `whole`.
    fn chosen(
        &mut self,
        c: &mut Cursor<'_>,
        choice: &'static Choice,
        whole: Term<'_>,
        is_bracketed: bool,
    ) -> Read<Attr> {
        let range = c.peek().range;
        let position = position_among(c, choice.words)?;
        c.expect_text(">")?;
        let attr = choice.attr(position);
        let word = (choice.mnemonic, choice.words[position]);
        if let Some(&(_, spelling)) = ADDED_KEYWORDS.iter().find(|(each, _)| *each == word) {
            self.notes.require(spelling, range);
        }
        let spelling = match is_bracketed {
            true => Spelling { what: "a keyword in brackets of its own", releases: choice.bracketed },
            false => Spelling { what: "a keyword without brackets of its own", releases: choice.spaced },
        };
        if spelling.releases.is_empty() {
            let error = Diagnostic::error(INVALID_ATTRIBUTE, whole.range, "the keyword needs brackets of its own");
            return Err(Box::new(error.suggesting(whole.range, Some(&attr))));
        }
        self.notes
            .note(spelling, whole.range, |release| Remedy::replace(whole.range, attr.in_release(release).to_string()));
        Ok(attr)
    }
}

/// Reads what follows the `<` of `fastmath<nnan, ninf>`.
pub(super) fn flag_list(c: &mut Cursor<'_>, flags: &'static Flags) -> Read<Attr> {
    let mut bits = 0;
    loop {
        match c.peek().text.trim_matches('"') {
            "none" => _ = c.bump(),
            word if Some(word) == flags.all => {
                c.bump();
                bits = flags.all_bits();
            }
            _ => bits |= 1 << position_among(c, flags.words)?,
        }
        if !c.eat(SyntaxKind::Comma) {
            return c.expect_text(">").map(|()| flags.attr(bits));
        }
    }
}

/// Takes one of `words`, which may be in quotes.
pub(super) fn position_among(c: &mut Cursor<'_>, words: &[&str]) -> Read<usize> {
    /// With no more words than this, each is offered.
    const FEW: usize = 4;

    let term = c.peek();
    let written = term.text.trim_matches('"');
    if let Some(position) = words.iter().position(|word| *word == written) {
        c.bump();
        return Ok(position);
    }
    let mut error = c.expected(&format!("one of {}", words.join(", ")));
    if matches!(term.kind, SyntaxKind::Ident | SyntaxKind::String) {
        let range = inside_quotes(term.range, written);
        *error = error.suggesting(range, likely_word(written, words));
        if error.fixes.is_empty() && words.len() <= FEW {
            error.fixes.extend(words.iter().map(|&word| Fix::replacing(range, word.to_owned(), false)));
        }
    }
    Err(error)
}
