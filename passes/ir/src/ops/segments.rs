//! The operands of an op that has several groups of varying length.
//!
//! Such an op keeps the length of each operand slot, its *segments*. The text says them by its custom form, or by
//! the attribute `operandSegmentSizes`, which the IR does not hold.

use std::ops::Range;

use super::{Count, Role, Signature, Slot};
use crate::attrs::Elements;
use crate::types::Interned;
use crate::{Attr, Op, Type, ValueId};

impl Slot {
    /// The positions of this operand slot among `total` operands. `segments` is empty unless the op has them.
    #[inline]
    pub(crate) fn span_in(&self, segments: &[u32], total: usize) -> Range<usize> {
        let Some(&length) = segments.get(self.first) else { return self.span(total) };
        let start: u32 = segments[..self.first].iter().sum();
        start as usize..(start + length) as usize
    }
}

impl Signature {
    /// The segments that `operandSegmentSizes` gives, if they suit the slots and account for `total` operands.
    pub(crate) fn segments_from(&self, sizes: &Attr, total: usize) -> Option<Vec<u32>> {
        let Attr::DenseArray(sizes) = sizes else { return None };
        if sizes.ty != Type::I32 || sizes.bits.len() != self.with_role(Role::Operand).count() {
            return None;
        }
        let mut segments = Vec::new();
        for (slot, &size) in self.with_role(Role::Operand).zip(&sizes.bits) {
            let suits = match slot.count {
                Count::One | Count::Defaulted => size == 1,
                Count::Optional => size <= 1,
                Count::Many => size <= total as u64,
            };
            if !suits {
                return None;
            }
            segments.push(size as u32);
        }
        (sizes.bits.iter().sum::<u64>() == total as u64).then_some(segments)
    }

    /// Whether the generic form says the segments. It does not if only one slot varies in length.
    pub(crate) fn has_segment_sizes(&self) -> bool {
        self.with_role(Role::Operand).filter(|slot| slot.count != Count::One).count() > 1
    }

    /// The segments of an op that does not say them: the one slot that varies takes what the others leave.
    pub(crate) fn implied_segments(&self, total: usize) -> Option<Vec<u32>> {
        let left = (total + 1).checked_sub(self.with_role(Role::Operand).count())? as u32;
        Some(self.with_role(Role::Operand).map(|slot| if slot.count == Count::One { 1 } else { left }).collect())
    }

    /// For a list such as `static_sizes`, the slot of the operands that stand in it: `sizes`.
    pub(crate) fn dynamic_part_of(&self, list: &Slot) -> Option<&Slot> {
        let name = list.name.strip_prefix("static_")?;
        self.with_role(Role::Operand).find(|slot| slot.name == name)
    }
}

/// The value of `operandSegmentSizes`.
pub(crate) fn segment_sizes(segments: &[u32]) -> Attr {
    Attr::DenseArray(Interned::new(Elements { ty: Type::I32, bits: segments.iter().map(|&it| it.into()).collect() }))
}

impl<'a> Op<'a> {
    /// The positions that an operand slot of the op's row takes.
    #[inline]
    pub fn operand_span(self, slot: &Slot) -> Range<usize> {
        slot.span_in(self.segments(), self.operands().len())
    }

    /// The operands in the slot of this name. There are none if the op's row has no such slot.
    pub fn operand_group(self, name: &str) -> &'a [ValueId] {
        let slot = self.def().signature().with_role(Role::Operand).find(|slot| slot.name == name);
        slot.map_or(&[], |slot| &self.uses()[self.operand_span(slot)])
    }
}

#[cfg(test)]
mod tests {
    use spirl_syntax::Tree;

    use crate::print::{PrintOptions, print};
    use crate::{File, OpKind};

    const TYPE: &str = "memref<?x?xi8, strided<[?, 1]>>";

    #[test]
    fn both_forms_give_the_same_groups() {
        let custom = format!("memref.alloc(%arg1, %arg1)[%arg0] : {TYPE}");
        let sizes = "<{operandSegmentSizes = array<i32: 2, 1>}>";
        let generic = format!(r#""memref.alloc"(%arg1, %arg1, %arg0) {sizes} : (index, index, index) -> {TYPE}"#);
        for written in [&custom, &generic] {
            let text = format!("func.func @f(%arg0: index, %arg1: index) {{\n%0 = {written}\nreturn\n}}");
            let file = File::read(&Tree::parse(&text), None);
            let op = file.parts[0].body.inners().next().unwrap().body.root().children().next().unwrap();
            assert_eq!((op.operand_group("sizes"), op.operand_group("symbols")), op.uses().split_at(2));
            assert!(op.attrs().is_empty());
            assert!(print(&file.parts[0], &PrintOptions::default()).contains(&custom));
            assert!(print(&file.parts[0], &PrintOptions { generic: true, ..Default::default() }).contains(&generic));
        }
    }

    #[test]
    fn segments_go_with_their_row() {
        let file = File::read(&Tree::parse("%0 = memref.alloca() : memref<f32>"), None);
        let mut body = crate::Body::clone(&file.parts[0].body);
        let op = body.root().children().next().unwrap().id;
        assert_eq!(body.op(op).segments(), [0, 0]);
        body.set_kind(op, OpKind::ConversionCast);
        assert!(body.op(op).segments().is_empty());
    }
}
