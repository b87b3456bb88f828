//! Moves a body's offsets after one of its items has changed in length.

use spirl_syntax::{TextRange, TextSize};

use super::Body;

/// An item's text, replaced by one of another length.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    pub(crate) item: TextRange,
    pub(crate) new_length: TextSize,
}

impl Shift {
    #[inline]
    pub(crate) fn offset(self, offset: &mut TextSize) {
        if *offset >= self.item.end() {
            *offset = *offset - self.item.len() + self.new_length;
        }
    }

    /// Moves a range that follows the item, and stretches one around it. Those within it are left alone.
    #[inline]
    pub(crate) fn range(self, range: &mut TextRange) {
        if range.start() >= self.item.end() || range.contains_range(self.item) {
            let (mut start, mut end) = (range.start(), range.end());
            self.offset(&mut start);
            self.offset(&mut end);
            *range = TextRange::new(start, end);
        }
    }
}

impl Body {
    /// Diagnostics stay as they are, so the body must have none outside the item.
    pub(crate) fn shift(&mut self, shift: Shift) {
        if shift.item.len() == shift.new_length {
            return;
        }
        for op in &mut self.ops {
            shift.range(&mut op.range);
            op.rare.iter_mut().flat_map(|rare| &mut rare.inner).for_each(|inner| shift.offset(&mut inner.offset));
        }
        self.values.iter_mut().for_each(|value| shift.range(&mut value.range));
        self.blocks.iter_mut().for_each(|block| shift.range(&mut block.range));
        self.regions.iter_mut().for_each(|region| shift.range(&mut region.range));
        let source = &mut self.source;
        source.marks.iter_mut().for_each(|mark| shift.range(&mut mark.range));
        source.named_structs.iter_mut().for_each(|(_, name)| shift.range(name));
        source.expectations.iter_mut().chain(&mut source.misaligned_brace).for_each(|range| shift.range(range));
    }
}
