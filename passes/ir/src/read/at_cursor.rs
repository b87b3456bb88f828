//! Reads one piece of a tree on its own, for the editor: the IR does not keep every type and name in the text.

use smol_str::SmolStr;
use spirl_syntax::{NodeOrToken, SyntaxKind, SyntaxToken, TextRange};

use super::aliases::Aliases;
use super::cursor::{Cursor, Term};
use super::literals::{Literals, TypeCache};
use super::releases::Notes;
use super::strings::unquoted;
use crate::Type;

/// The name that `@name`, `@"name"` or `"name"` spells.
pub fn name_in(token: &SyntaxToken) -> Option<SmolStr> {
    let term = Term { kind: token.kind(), range: token.text_range(), text: token.text(), node: None };
    match term.kind {
        SyntaxKind::Symbol => super::literals::symbol(&mut Cursor::over(&[term])).ok(),
        SyntaxKind::String => unquoted(term).ok(),
        _ => None,
    }
}

/// The type that a token is or starts, such as `i32`, `!alias` or the `vector` of `vector<4xf32>`, and its range.
pub fn type_at(token: &SyntaxToken) -> Option<(Type, TextRange)> {
    let part = token.parent_ancestors().find(|node| node.kind() == SyntaxKind::Part)?;
    let aliases = Aliases::read(&part.green(), &mut Vec::new(), &mut Notes::new(Default::default()));
    let angled = token.parent().filter(|node| node.kind() == SyntaxKind::Angled && token.index() == 0);
    let element = angled.clone().map_or(NodeOrToken::Token(token.clone()), NodeOrToken::Node);
    let green = angled.as_ref().map(|node| node.green());
    let text = if green.is_some() { "" } else { token.text() };
    // Standing at the end of the part, the term sees every alias, the one that it may define included.
    let range = TextRange::empty(part.text_range().len());
    let term = Term { kind: element.kind(), range, text, node: green.as_deref() };
    let ty = Literals::new(&aliases, 0.into(), &mut TypeCache::default(), Notes::new(Default::default()))
        .ty(&mut Cursor::over(&[term]))
        .ok()?;
    (!ty.is_unknown()).then(|| (ty, element.text_range()))
}
