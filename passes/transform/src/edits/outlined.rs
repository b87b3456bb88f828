//! The comments of the ops that outlining has copied into a new kernel, which go along with the copies.

use rustc_hash::{FxHashMap, FxHashSet};
use spirl_ir::{Body, Op, OpKind, Part, Place};
use spirl_syntax::{SyntaxKind, TextRange, TextSize, tokens};

use super::Writer;
use super::layout::{FileText, Indent, Line};

/// Ranges count from the start of the file.
#[derive(Default)]
pub(super) struct OutlinedOps {
    /// By an op's range, the same with its comments.
    extents: FxHashMap<TextRange, TextRange>,
    /// Where each of those comments starts.
    comments: FxHashSet<TextSize>,
}

impl OutlinedOps {
    pub(super) fn of(part: &Part, layout: FileText<'_>) -> OutlinedOps {
        let mut all = OutlinedOps::default();
        all.gather(&part.body, part.offset, layout);
        all
    }

    fn gather(&mut self, body: &Body, base: TextSize, layout: FileText<'_>) {
        for inner in body.inners() {
            self.gather(&inner.body, base + inner.offset, layout);
        }
        if !is_new_kernel(body) {
            return;
        }
        body.root().walk(&mut |op| {
            if has_text(op) {
                let (range, extent) = (op.range() + base, layout.with_comments(op.range() + base));
                self.extents.insert(range, extent);
                for side in [TextRange::new(extent.start(), range.start()), TextRange::new(range.end(), extent.end())] {
                    self.comments.extend(comments_in(side, layout).map(|comment| comment.start()));
                }
            }
        });
    }
}

fn is_new_kernel(body: &Body) -> bool {
    body.root().kind() == OpKind::GpuFunc && body.syntax().is_none()
}

/// Only the copies of written ops know where their names are.
fn has_text(op: Op<'_>) -> bool {
    op.block().is_some() && op.find_range(Place::Name).is_some()
}

fn comments_in(range: TextRange, layout: FileText<'_>) -> impl Iterator<Item = TextRange> {
    let comments = tokens(&layout.text[range]).filter(|&(kind, _)| kind == SyntaxKind::Comment);
    comments.map(move |(_, comment)| comment + range.start())
}

impl Writer<'_> {
    /// The `printed` text of a new op, between the comments of its original if it was outlined.
    pub(super) fn with_own_comments(&self, op: Op<'_>, printed: String, indent: &Indent) -> String {
        let range = op.range() + self.base;
        let extent = self.outlined.extents.get(&range).filter(|_| has_text(op) && is_new_kernel(op.body));
        let Some(extent) = extent else { return printed };
        let mut text = String::new();
        for comment in comments_in(TextRange::new(extent.start(), range.start()), self.layout) {
            text.extend([&self.layout.text[comment], self.layout.newline, &indent.own]);
        }
        text + &printed + &self.layout.text[TextRange::new(range.end(), extent.end())]
    }

    /// The comments in a range that no outlined op takes along.
    pub(super) fn comments_left(&self, range: TextRange, indent: &str) -> Vec<Line> {
        let left = comments_in(range, self.layout).filter(|comment| !self.outlined.comments.contains(&comment.start()));
        left.map(|comment| Line::new(indent, self.layout.text[comment].to_owned())).collect()
    }
}
