//! Visits the tokens of a range on green nodes, which is many times quicker than on red ones.

use spirl_syntax::{GreenNodeData, NodeOrToken, SyntaxKind, TextRange, TextSize};

use super::Snapshot;

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub(crate) kind: SyntaxKind,
    pub(crate) text: &'a str,
    pub(crate) range: TextRange,
    /// The kind of the node that holds it.
    pub(crate) parent: SyntaxKind,
}

impl Snapshot {
    /// Visits each token but white space that overlaps `range`.
    pub(crate) fn for_each_token<'a>(&'a self, range: TextRange, visit: &mut impl FnMut(Token<'a>)) {
        tokens(self.tree.green(), 0.into(), range, visit);
    }
}

fn tokens<'a>(node: &'a GreenNodeData, mut offset: TextSize, wanted: TextRange, visit: &mut impl FnMut(Token<'a>)) {
    for child in node.children() {
        let kind = SyntaxKind::from(child.kind());
        let range = TextRange::at(offset, child.text_len());
        offset = range.end();
        match child {
            _ if range.start() >= wanted.end() => return,
            _ if range.end() <= wanted.start() || kind == SyntaxKind::Whitespace => {}
            NodeOrToken::Node(inner) => tokens(inner, range.start(), wanted, visit),
            NodeOrToken::Token(token) => visit(Token { kind, text: token.text(), range, parent: node.kind().into() }),
        }
    }
}
