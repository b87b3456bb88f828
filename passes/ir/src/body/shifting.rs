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
            if let Some(rare) = &mut op.rare
                && let Some(inner) = &mut rare.inner
            {
                shift.offset(&mut inner.offset);
            }
        }
        for value in &mut self.values {
            shift.range(&mut value.range);
        }
        for block in &mut self.blocks {
            shift.range(&mut block.range);
        }
        for region in &mut self.regions {
            shift.range(&mut region.range);
        }
        let source = &mut self.source;
        for mark in &mut source.marks {
            shift.range(&mut mark.range);
        }
        for (_, name) in &mut source.named_structs {
            shift.range(name);
        }
        for range in source.expectations.iter_mut().chain(&mut source.misaligned_brace) {
            shift.range(range);
        }
    }
}
