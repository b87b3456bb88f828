//! Narrow integers that share a 32-bit word.

use spirl_ir::{OpKind, Type, ValueId};

use super::access::{Access, Address};
use super::ordering::Ordering;
use crate::convert::Converted;
use crate::emit::Emitter;

/// The bits of a word that hold one element.
pub(super) struct PackedField {
    bits: u32,
    /// The position of the lowest.
    shift: ValueId,
}

impl PackedField {
    /// `None` if elements are not packed.
    pub(super) fn of(access: &Access<'_>, emit: &mut Emitter<'_>, address: &Address) -> Option<PackedField> {
        let bits = access.buffer.packed_bits?;
        let index = &access.types.index;
        let per_word = emit.int((32 / bits).into(), index);
        let width = emit.int(bits.into(), index);
        let slot = emit.binary(OpKind::UMod, address.linear, per_word, "slot");
        Some(PackedField { bits, shift: emit.binary(OpKind::IMul, slot, width, "shift") })
    }

    /// Ones in the lowest bits, as many as an element has.
    pub(super) fn mask(&self, emit: &mut Emitter<'_>) -> ValueId {
        emit.int((1 << self.bits) - 1, &Type::I32)
    }

    /// Ones wherever the word's other elements are.
    pub(super) fn others(&self, emit: &mut Emitter<'_>, mask: ValueId) -> ValueId {
        let own = emit.binary(OpKind::ShiftLeftLogical, mask, self.shift, "own_bits");
        emit.not(own, "other_bits")
    }

    /// The element in a word, sign-extended.
    pub(super) fn read(&self, emit: &mut Emitter<'_>, word: ValueId) -> ValueId {
        let lowered = emit.binary(OpKind::ShiftRightArithmetic, word, self.shift, "lowered");
        let mask = self.mask(emit);
        let masked = emit.binary(OpKind::BitwiseAnd, lowered, mask, "masked");
        self.sign_extend(emit, masked)
    }

    pub(super) fn sign_extend(&self, emit: &mut Emitter<'_>, value: ValueId) -> ValueId {
        emit.rewiden(value, Some(self.bits), true)
    }

    /// A word with `value` in this field, and zeros elsewhere.
    pub(super) fn place(&self, emit: &mut Emitter<'_>, value: ValueId, mask: ValueId) -> ValueId {
        let masked = emit.binary(OpKind::BitwiseAnd, value, mask, "masked");
        self.place_masked(emit, masked)
    }

    /// `word` with `value` in this field.
    pub(super) fn replace(&self, emit: &mut Emitter<'_>, word: ValueId, value: ValueId) -> ValueId {
        let mask = self.mask(emit);
        let (others, placed) = (self.others(emit, mask), self.place(emit, value, mask));
        let kept = emit.binary(OpKind::BitwiseAnd, word, others, "kept");
        emit.binary(OpKind::BitwiseOr, kept, placed, "desired")
    }

    fn place_masked(&self, emit: &mut Emitter<'_>, value: ValueId) -> ValueId {
        emit.binary(OpKind::ShiftLeftLogical, value, self.shift, "placed")
    }
}

/// Clears the field and then sets it, both atomically, since other invocations may write its neighbours.
pub(super) fn store(
    access: &Access<'_>,
    emit: &mut Emitter<'_>,
    address: &Address,
    field: &PackedField,
    value: ValueId,
) -> Converted<()> {
    let ordering = Ordering::of(access)?;
    let mask = field.mask(emit);
    let others = field.others(emit, mask);
    let word = access.to_stored(emit, value);
    // Widening leaves zeros in the upper bits.
    let placed = if word == value { field.place(emit, word, mask) } else { field.place_masked(emit, word) };
    let pointer = access.pointer(emit, address);
    ordering.update(emit, OpKind::AtomicAnd, pointer, others);
    ordering.update(emit, OpKind::AtomicOr, pointer, placed);
    Ok(())
}
