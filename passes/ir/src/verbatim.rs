//! What is kept of a type or an attribute that spirl does not understand.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use crate::Attr;

/// Text with its aliases expanded. It has no meaning to spirl, but the types, attributes and symbols in it that have
/// one are at hand, so that nothing needs to look into the text.
#[derive(Clone, Debug, Default)]
pub struct Verbatim {
    text: String,
    /// In order, each with the place where the text shows it. A type is held as an attribute.
    literals: Vec<(Range<usize>, Attr)>,
}

pub(crate) enum Stretch<'a> {
    Text(&'a str),
    Literal(&'a Attr),
}

impl Verbatim {
    pub(crate) fn push_text(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub(crate) fn push_literal(&mut self, literal: Attr) {
        let start = self.text.len();
        self.text.push_str(&literal.to_string());
        self.literals.push((start..self.text.len(), literal));
    }

    /// The length of the text in bytes.
    pub fn size(&self) -> usize {
        self.text.len()
    }

    pub fn literals(&self) -> impl Iterator<Item = &Attr> {
        self.literals.iter().map(|(_, literal)| literal)
    }

    /// The same text around other literals.
    pub fn map_literals<E>(&self, mut map: impl FnMut(&Attr) -> Result<Attr, E>) -> Result<Verbatim, E> {
        let mut mapped = Verbatim::default();
        for stretch in self.stretches() {
            match stretch {
                Stretch::Text(text) => mapped.push_text(text),
                Stretch::Literal(literal) => mapped.push_literal(map(literal)?),
            }
        }
        Ok(mapped)
    }

    pub(crate) fn stretches(&self) -> Vec<Stretch<'_>> {
        let mut stretches = Vec::new();
        let mut end = 0;
        for (range, literal) in &self.literals {
            stretches.extend([Stretch::Text(&self.text[end..range.start]), Stretch::Literal(literal)]);
            end = range.end;
        }
        stretches.push(Stretch::Text(&self.text[end..]));
        stretches
    }
}

impl From<String> for Verbatim {
    fn from(text: String) -> Verbatim {
        Verbatim { text, literals: Vec::new() }
    }
}

/// Only the text counts, so that it makes no difference which of its parts were written as aliases.
impl PartialEq for Verbatim {
    fn eq(&self, other: &Verbatim) -> bool {
        self.text == other.text
    }
}

impl Eq for Verbatim {}

impl Hash for Verbatim {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}
