//! Finds where two trees differ, from the nodes that they share.

use std::cmp::Ordering;

use rowan::{GreenNode, GreenNodeData, GreenTokenData, NodeOrToken, TextRange, TextSize};

use crate::{SyntaxNode, Tree};

/// A node of one tree, and the node that stands in its place in another.
pub struct Change {
    pub old: SyntaxNode,
    pub new: GreenNode,
}

impl Tree {
    /// The nodes that each hold all that differs in `new`, from a part inwards. This is quick, and goes
    /// deep, only if `new` was [reparsed](Tree::reparse) from this tree.
    pub fn changes_to(&self, new: &Tree) -> Vec<Change> {
        let roots = Change { old: self.root(), new: new.green.clone() };
        std::iter::successors(roots.narrowed(), Change::narrowed).collect()
    }
}

impl Change {
    /// The change of a child node, if no other child differs.
    fn narrowed(&self) -> Option<Change> {
        let old = self.old.green();
        if old.children().len() != self.new.children().len() {
            return None;
        }
        let pairs = old.children().zip(self.new.children()).enumerate();
        let mut differing = pairs.filter(|&(_, (old, new))| !is_shared(old, new));
        let (index, (_, new)) = differing.next()?;
        let change = Change { old: child_at_index(&self.old, index)?, new: new.into_node()?.to_owned() };
        (differing.next().is_none() && change.old.green().kind() == change.new.kind()).then_some(change)
    }
}

type Child<'a> = NodeOrToken<&'a GreenNodeData, &'a GreenTokenData>;

fn is_shared(old: Child<'_>, new: Child<'_>) -> bool {
    match (old, new) {
        (NodeOrToken::Node(old), NodeOrToken::Node(new)) => std::ptr::eq(old, new),
        (NodeOrToken::Token(old), NodeOrToken::Token(new)) => old == new,
        _ => false,
    }
}

/// rowan finds a child by halving only when given an offset, and a region may have a million children.
fn child_at_index(parent: &SyntaxNode, index: usize) -> Option<SyntaxNode> {
    let mut range = parent.text_range();
    while !range.is_empty() {
        let middle = range.start() + TextSize::new(u32::from(range.len()) / 2);
        let child = parent.child_or_token_at_range(TextRange::at(middle, 1.into()))?;
        range = match child.index().cmp(&index) {
            Ordering::Equal => return child.into_node(),
            Ordering::Less => TextRange::new(child.text_range().end(), range.end()),
            Ordering::Greater => TextRange::new(range.start(), child.text_range().start()),
        };
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Edit;
    use crate::SyntaxKind::{self, Op, Part, Region};

    const TEXT: &str = "a.first\n// -----\na.outer {\n  a.b %x\n  a.c %y\n}\na.last\n";

    fn changed(old: &str, new: &str) -> Vec<SyntaxKind> {
        let (tree, text) = (Tree::parse(TEXT), TEXT.replacen(old, new, 1));
        let deleted = TextRange::at(TextSize::of(&TEXT[..TEXT.find(old).unwrap()]), TextSize::of(old));
        let edited = tree.reparse(Edit { deleted, inserted: TextSize::of(new) }, |range| text[range].to_owned());
        tree.changes_to(&edited).iter().map(|change| change.old.kind()).collect()
    }

    #[test]
    fn the_changes_end_at_the_innermost_node_that_holds_them_all() {
        assert_eq!(changed("%y", "%zz"), [Part, Op, Region, Op]);
        assert_eq!(changed("%x\n  a.c", "%z\n  a.d"), [Part, Op, Region]);
        assert_eq!(changed("%y", "%y\n  a.d"), [Part, Op, Region]);
        assert_eq!(changed("a.last", "a.last\n// -----\n"), []);
    }
}
