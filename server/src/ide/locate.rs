//! From an offset to the token and the ops there.

use spirl_ir::{Op, Place};
use spirl_syntax::{SyntaxKind, SyntaxToken, TextRange, TextSize};

use super::Snapshot;

/// An op, and where in the file its body's offsets count from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PlacedOp<'a> {
    pub(crate) op: Op<'a>,
    pub(crate) base: TextSize,
}

impl<'a> PlacedOp<'a> {
    /// Another op of the same body, or the op that it stands for if it is a stub.
    pub(crate) fn with(self, op: Op<'a>) -> PlacedOp<'a> {
        PlacedOp { op: op.resolved(), base: self.base + op.inner().map_or(0.into(), |inner| inner.offset) }
    }

    pub(crate) fn range(self) -> TextRange {
        self.op.range() + self.base
    }

    pub(crate) fn range_of(self, place: Place) -> TextRange {
        self.op.range_of(place) + self.base
    }

    pub(crate) fn children(self) -> impl Iterator<Item = PlacedOp<'a>> {
        self.op.children().map(move |child| self.with(child))
    }

    /// Visits the ops inside this one that touch `range`, across bodies and in the order of the text.
    pub(crate) fn walk_within(self, range: TextRange, visit: &mut impl FnMut(PlacedOp<'a>)) {
        let local = |offset: TextSize| offset.checked_sub(self.base).unwrap_or_default();
        for block in self.op.regions().flat_map(|region| region.blocks()) {
            let before_end = block.ops_up_to(local(range.end())).rev();
            let touched: Vec<Op<'a>> = before_end.take_while(|op| op.range().end() >= local(range.start())).collect();
            for child in touched.into_iter().rev().map(|op| self.with(op)) {
                visit(child);
                child.walk_within(range, visit);
            }
        }
    }

    fn child_at(self, offset: TextSize) -> Option<PlacedOp<'a>> {
        let offset = offset.checked_sub(self.base)?;
        let region = self.op.regions().find(|region| region.range().contains_inclusive(offset))?;
        // The yield that `wraps` implies starts where the wrapped op does.
        let mut candidates = region.block_at(offset)?.ops_up_to(offset).rev().take(2);
        candidates.find(|op| op.range().contains_inclusive(offset)).map(|op| self.with(op))
    }
}

impl Snapshot {
    /// The module that each part implies.
    pub(crate) fn parts(&self) -> impl DoubleEndedIterator<Item = PlacedOp<'_>> {
        self.analysis.file().parts.iter().map(|part| PlacedOp { op: part.body.root(), base: part.offset })
    }

    /// The ops around an offset, from its part's module inwards.
    pub(crate) fn ops_at(&self, offset: TextSize) -> Vec<PlacedOp<'_>> {
        std::iter::successors(self.part_at(offset), |outer| outer.child_at(offset)).collect()
    }

    pub(crate) fn part_at(&self, offset: TextSize) -> Option<PlacedOp<'_>> {
        let parts = &self.analysis.file().parts;
        let part = parts[..parts.partition_point(|part| part.offset <= offset)].last()?;
        Some(PlacedOp { op: part.body.root(), base: part.offset })
    }

    /// The needs of the module that the last op of `path` is, or stands in.
    pub(crate) fn requirements_around(&self, path: &[PlacedOp<'_>]) -> Option<spirl_verify::vce::Module<'_>> {
        self.needs_at(path.last()?.range().start())
    }

    /// The token at an offset. Between two, a name wins over punctuation.
    pub(crate) fn token_at(&self, offset: TextSize) -> Option<SyntaxToken> {
        use SyntaxKind::{Bang, Caret, Float, Hash, Ident, Int, OpName, String, Symbol, Value};
        let rank = |token: &SyntaxToken| match token.kind() {
            Value | Caret | Symbol | Bang | Hash | OpName | Ident | String | Int | Float => 2,
            kind => u8::from(!kind.is_trivia()),
        };
        [self.token_before(offset), self.token_before(offset + TextSize::new(1))].into_iter().flatten().max_by_key(rank)
    }

    /// The token that holds the byte before an offset.
    pub(crate) fn token_before(&self, offset: TextSize) -> Option<SyntaxToken> {
        let root = self.tree.root();
        let byte = TextRange::new(offset.checked_sub(1.into())?, offset);
        // Unlike `token_at_offset`, this searches each list of children by halving.
        root.text_range().contains_range(byte).then(|| root.covering_element(byte).into_token())?
    }

    /// The last token of an offset's line that starts before the offset and is not trivia.
    pub(crate) fn significant_before(&self, offset: TextSize) -> Option<SyntaxToken> {
        let token = self.token_before(offset)?;
        let blanks = TextRange::new(token.text_range().start(), offset);
        match token.kind() {
            SyntaxKind::Whitespace if !self.slice(blanks).contains(['\n', '\r']) => self.token_before(blanks.start()),
            kind => (!kind.is_trivia()).then_some(token),
        }
    }

    pub(crate) fn slice(&self, range: TextRange) -> String {
        self.text.byte_slice(std::ops::Range::<usize>::from(range)).into()
    }

    pub(crate) fn whole(&self) -> TextRange {
        TextRange::up_to(self.tree.green().text_len())
    }
}

/// The tokens before one, nearest first and without trivia, as far as the start of its node.
pub(crate) fn tokens_before(token: &SyntaxToken) -> impl Iterator<Item = SyntaxToken> + use<> {
    let siblings = std::iter::successors(token.prev_sibling_or_token(), |each| each.prev_sibling_or_token());
    siblings.filter_map(|each| each.into_token().filter(|token| !token.kind().is_trivia()))
}
