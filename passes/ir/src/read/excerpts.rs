//! Finds the types and attributes in a piece of an op, such as the text of an edit.

use spirl_syntax::{SyntaxKind, TextRange, TextSize, Tree};

use super::aliases::Aliases;
use super::cursor::Cursor;
use super::literals::{Literals, TypeCache};
use super::releases::Notes;
use crate::Attr;

/// Makes the piece the rest of an op, whatever it starts with.
const LEAD: &str = "a.b ";

/// The outermost types and attributes of the form `name<...>` that can be read, in order. A type is given as an
/// attribute.
pub(crate) fn literals_in(text: &str, aliases: &Aliases) -> Vec<(TextRange, Attr)> {
    let mut found = Vec::new();
    if text.contains('<') {
        let tree = Tree::parse(&[LEAD, text].concat());
        let mut cache = TypeCache::default();
        // Every alias counts as defined above.
        let mut literals =
            Literals::new(aliases, TextSize::new(u32::MAX / 2), &mut cache, Notes::new(Default::default()));
        literals.collect_literals(&mut Cursor::new(tree.green(), 0.into()), &mut found);
    }
    found
}

impl Literals<'_> {
    fn collect_literals(&mut self, c: &mut Cursor<'_>, found: &mut Vec<(TextRange, Attr)>) {
        while !c.at(SyntaxKind::Eof) {
            let term = c.bump();
            if term.kind == SyntaxKind::Angled {
                // An attribute with a type after it is more than this term.
                let is_whole = |attr: &Attr| matches!(attr, Attr::Type(_)) || !c.at(SyntaxKind::Colon);
                let broken_uses = self.broken_uses;
                let literal = self.attr(&mut Cursor::over(&[term])).ok().filter(is_whole);
                if let Some(literal) = literal.filter(|_| self.broken_uses == broken_uses) {
                    found.push((term.range - TextSize::of(LEAD), literal));
                }
            }
            if term.node.is_some() && (term.kind != SyntaxKind::Angled || term.head() == "<") {
                self.collect_literals(&mut Cursor::inside(term), found);
            }
        }
    }
}
