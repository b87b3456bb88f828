//! The ever larger ranges around a cursor that "expand selection" steps through.

use spirl_syntax::{SyntaxElement, SyntaxKind, SyntaxNode, TextRange, TextSize};

use super::Snapshot;

/// Innermost first.
pub(crate) fn ranges(snapshot: &Snapshot, offset: TextSize) -> Vec<TextRange> {
    let Some(token) = snapshot.token_at(offset) else { return vec![TextRange::empty(offset)] };
    let mut ranges =
        vec![if token.kind() == SyntaxKind::Whitespace { TextRange::empty(offset) } else { token.text_range() }];
    for node in token.parent_ancestors() {
        let inner = ranges[ranges.len() - 1];
        if !matches!(node.kind(), SyntaxKind::Region | SyntaxKind::Part | SyntaxKind::File) {
            ranges.extend(lists_around(&node, inner));
        }
        let start =
            node.children_with_tokens().find(|child| !child.kind().is_trivia()).map(|first| first.text_range().start());
        let without_trivia = start.map(|start| TextRange::new(start, node.text_range().end()));
        ranges.extend(without_trivia.filter(|range| range.contains_range(inner)));
    }
    ranges.dedup();
    ranges
}

/// The pairs of round or square brackets in a node that hold `inner`, innermost first.
fn lists_around(node: &SyntaxNode, inner: TextRange) -> Vec<TextRange> {
    let mut open = Vec::<SyntaxElement>::new();
    let mut found = Vec::new();
    for child in node.children_with_tokens() {
        if matches!(child.kind(), SyntaxKind::LParen | SyntaxKind::LBracket) {
            open.push(child);
        } else if let Some(opener) = open.pop_if(|opener| opener.kind().closer() == Some(child.kind())) {
            found.extend(Some(opener.text_range().cover(child.text_range())).filter(|pair| pair.contains_range(inner)));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::Fixture;

    #[test]
    fn grows_through_types_lists_ops_and_regions() {
        let text = "«a.b «{\n  // why\n  «%x = a.c «(i1, «vector<4x«f$032»>»)»»\n}»»";
        let Fixture { snapshot, cursor, marked } = Fixture::new(text);
        assert_eq!(ranges(&snapshot, cursor), marked);
    }
}
