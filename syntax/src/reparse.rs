//! Updates a tree after an edit, giving exactly the tree of a fresh parse.
//!
//! How an item is parsed depends only on its [`Nesting`] and on the text from its start onwards. So
//! parsing restarts a little before the edit, in the innermost region around it, and stops as soon as
//! an item, or the region, ends where it did before. If it never does, the next region out is tried.
//! Items whose text did not change keep their identity, which is what analyses are cached by.

use rowan::{GreenNode, NodeOrToken, TextRange, TextSize};

use crate::SyntaxKind::*;
use crate::boundary::{self, Braces};
use crate::builder::Element;
use crate::lexer::{self, Token};
use crate::parser::{Nesting, Parser};
use crate::{SyntaxNode, Tree};

/// How many items ahead the parser may look.
const LOOKAHEAD: usize = 3;

/// One replacement in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The range that was replaced, in the old text.
    pub deleted: TextRange,
    /// The length of what replaced it.
    pub inserted: TextSize,
}

impl Edit {
    /// Where an offset at or after the end of the edit now lies.
    fn shift(self, offset: TextSize) -> TextSize {
        offset - self.deleted.len() + self.inserted
    }
}

impl Tree {
    /// The tree after `edit`. `new_text` gives any range of the edited text, and is asked for little
    /// more than the items that the edit touches.
    pub fn reparse(&self, edit: Edit, new_text: impl Fn(TextRange) -> std::string::String) -> Tree {
        let length = edit.shift(self.green.text_len());
        let reparse = Reparse { edit, length, new_text: &new_text };
        match containers(self.root(), edit.deleted).iter().rev().find_map(|each| reparse.within(each)) {
            Some(green) => Tree { green },
            None => Tree::parse(&new_text(TextRange::up_to(length))),
        }
    }
}

/// A part or a region.
struct Container {
    node: SyntaxNode,
    nesting: Nesting,
}

/// The containers around `range`, outermost first.
fn containers(root: SyntaxNode, range: TextRange) -> Vec<Container> {
    let (mut found, mut node, mut nesting) = (Vec::new(), root, Nesting::default());
    while let Some(child) = child_around(&node, range) {
        match child.kind() {
            Op => nesting = nesting_inside(&child, nesting),
            Part | Region => found.push(Container { node: child.clone(), nesting }),
            _ => break,
        }
        node = child;
    }
    found
}

fn child_around(node: &SyntaxNode, range: TextRange) -> Option<SyntaxNode> {
    node.child_or_token_at_range(range)?.into_node()
}

fn nesting_inside(op: &SyntaxNode, outer: Nesting) -> Nesting {
    let green = op.green();
    let tokens = || green.children().map_while(NodeOrToken::into_token);
    let name = tokens().find(|token| token.kind() == OpName.into()).map_or("", |token| token.text());
    outer.inside(name, || {
        let trivia = tokens().take_while(|token| crate::SyntaxKind::from(token.kind()).is_trivia());
        let trivia: std::string::String = trivia.map(|token| token.text()).collect();
        let starts_line = op.text_range().start() == 0.into() || trivia.bytes().any(lexer::is_line_break);
        starts_line.then(|| lexer::indent_after(&trivia))
    })
}

struct Reparse<'a> {
    edit: Edit,
    /// The length of the new text.
    length: TextSize,
    new_text: &'a dyn Fn(TextRange) -> std::string::String,
}

impl Reparse<'_> {
    /// The new root, if the edit changes only some items of `container`.
    fn within(&self, container: &Container) -> Option<GreenNode> {
        let Container { node, nesting } = container;
        let is_region = node.kind() == Region;
        // An edit here changes what opens the container: a brace, or the separator that runs up to it.
        if self.edit.deleted.start() == node.text_range().start() && (is_region || node.index() > 0) {
            return None;
        }
        let touched = item_before(node, self.edit.deleted.start())?;
        let first = std::iter::successors(Some(touched), SyntaxNode::prev_sibling).take(LOOKAHEAD + 1).last()?;
        let is_first_item = first.prev_sibling().is_none();
        // The window starts one token early at the start of a container: a region's first tokens are
        // what makes it one, and only the file's first item starts a line without a line break.
        let start = if is_first_item { node.text_range().start() } else { first.text_range().start() };
        let (end, last_trusted) = self.window_end(&first, node);
        let text = self.window(start, end);
        let offset_of = |old: TextSize| usize::from(old - start) + usize::from(start > 0.into());
        if is_region && is_first_item && boundary::braces(Token::at(&text, offset_of(start))) != Braces::Region {
            return None;
        }

        let old_items = || std::iter::successors(Some(first.clone()), SyntaxNode::next_sibling);
        let mut parser = Parser::new(&text);
        parser.skip_to(offset_of(first.text_range().start()));
        for item in old_items().take_while(|item| item.text_range().end() <= last_trusted) {
            for region in item.children().filter(is_closed_region) {
                let range = region.text_range();
                let now = match range.start() {
                    before if range.end() <= self.edit.deleted.start() => before,
                    after if after >= self.edit.deleted.end() => self.edit.shift(after),
                    _ => continue,
                };
                parser.reusable.insert(offset_of(now), (nesting_inside(&item, *nesting), region.green().into()));
            }
        }

        let mut new_items = Vec::new();
        let mut candidates = old_items()
            .take_while(|item| item.text_range().end() <= last_trusted)
            .filter(|item| item.text_range().end() >= self.edit.deleted.end())
            .map(|item| (offset_of(self.edit.shift(item.text_range().end())), item))
            .peekable();
        let (end_index, trivia) = loop {
            let Some((item, item_end)) = parser.next_item(*nesting) else {
                let (trivia, closer) = parser.end_of_items();
                let (end_index, old_offset) =
                    self.closer_of(node).filter(|_| last_trusted == node.text_range().end())?;
                let is_closer = if is_region { closer.kind == RBrace } else { matches!(closer.kind, Separator | Eof) };
                if !is_closer || closer.start != offset_of(self.edit.shift(old_offset)) {
                    return None;
                }
                break (end_index, trivia);
            };
            new_items.push(item);
            while candidates.next_if(|(old_end, _)| *old_end < item_end).is_some() {}
            if let Some((_, old_item)) = candidates.next_if(|(old_end, _)| *old_end == item_end) {
                break (old_item.index() + 1, Vec::new());
            }
        };
        let replaced: Vec<_> = old_items().take(end_index - first.index()).collect();
        keep_identities(&mut new_items, &replaced);
        new_items.extend(trivia);
        Some(node.replace_with(node.green().splice_children(first.index()..end_index, new_items)))
    }

    /// The index among the children, and the old offset, of what closes `container`, if the edit spares it.
    fn closer_of(&self, container: &SyntaxNode) -> Option<(usize, TextSize)> {
        let (count, end) = (container.green().children().len(), container.text_range().end());
        match container.kind() {
            Part => Some((count, end)),
            _ => (is_closed_region(container) && self.edit.deleted.end() < end)
                .then(|| (count - 1, end - TextSize::of('}'))),
        }
    }

    /// The old offsets at which the window ends, and at which the last item ends that is parsed with
    /// all of its lookahead in view.
    fn window_end(&self, first: &SyntaxNode, container: &SyntaxNode) -> (TextSize, TextSize) {
        let items = std::iter::successors(Some(first.clone()), SyntaxNode::next_sibling);
        let ends = items.map(|item| item.text_range().end()).skip_while(|&end| end < self.edit.deleted.end());
        let ends: Vec<TextSize> = ends.take(2 * LOOKAHEAD + 1).collect();
        let range = container.text_range();
        if let Some(&end) = ends.get(2 * LOOKAHEAD) {
            (end, ends[LOOKAHEAD])
        } else if is_closed_region(container) && self.edit.deleted.end() < range.end() {
            (range.end(), range.end())
        } else {
            // Nothing of the container's own ends the lookahead, so the rest of the part is in view.
            let part = container.ancestors().find(|each| each.kind() == Part).unwrap_or(container.clone());
            let separator = part.next_sibling_or_token().map_or(part.text_range(), |each| each.text_range());
            (separator.end(), range.end())
        }
    }

    /// The new text between two old offsets, after one blank unless it starts the file.
    fn window(&self, start: TextSize, end: TextSize) -> std::string::String {
        let mut text = (self.new_text)(TextRange::new(start, self.edit.shift(end).min(self.length)));
        if start > 0.into() {
            text.insert(0, ' ');
        }
        text
    }
}

/// The item that holds `offset`, or else the last one before it.
fn item_before(container: &SyntaxNode, offset: TextSize) -> Option<SyntaxNode> {
    match container.child_or_token_at_range(TextRange::empty(offset))? {
        NodeOrToken::Node(item) => Some(item),
        NodeOrToken::Token(token) if token.kind() == LBrace => container.first_child(),
        NodeOrToken::Token(_) => container.last_child(),
    }
}

fn is_closed_region(node: &SyntaxNode) -> bool {
    node.kind() == Region && node.green().children().next_back().is_some_and(|last| last.kind() == RBrace.into())
}

/// Swaps each new item at either end of `new` for the old one that it equals.
fn keep_identities(new: &mut [Element], old: &[SyntaxNode]) {
    let keep = |(new, old): (&mut Element, &SyntaxNode)| {
        let old = Element::from(old.green().into_owned());
        let is_same = *new == old;
        if is_same {
            *new = old;
        }
        is_same
    };
    let kept = new.iter_mut().zip(old).map(keep).take_while(|&is_same| is_same).count();
    new[kept..].iter_mut().rev().zip(old[kept..].iter().rev()).all(keep);
}
