//! Integer arithmetic for addresses and masks, which folds as it is created.

use spirl_ir::{Attr, NewOp, OpKind, Type, Value, ValueId, keys};

use crate::emit::Emitter;

impl Emitter<'_> {
    /// An op on signless integers whose result has the type of `lhs`, or the value that it is known to give.
    pub(crate) fn binary(&mut self, kind: OpKind, lhs: ValueId, rhs: ValueId, name: &str) -> ValueId {
        use OpKind::*;
        let ty = self.type_of(lhs);
        let known = match (kind, self.known(lhs), self.known(rhs)) {
            (IAdd | ShiftLeftLogical | ShiftRightArithmetic, _, Some(0)) | (IMul | SDiv, _, Some(1)) => return lhs,
            (IMul, _, Some(0)) => return rhs,
            (IAdd, Some(a), Some(b)) => a.wrapping_add(b),
            (IMul, Some(a), Some(b)) => a.wrapping_mul(b),
            (SDiv, Some(a), Some(b @ 1..)) => a / b,
            (UDiv, Some(a @ 0..), Some(b @ 1..)) => a / b,
            (UMod, Some(a @ 0..), Some(b @ 1..)) => a % b,
            (BitwiseAnd, Some(a), Some(b)) => a & b,
            (ShiftLeftLogical, Some(a), Some(b @ 0..64)) => a << b,
            _ => return self.value(NewOp::new(kind).operands([lhs, rhs]).result(ty).named(name)),
        };
        self.int(known, &ty)
    }

    /// The same with a constant for `rhs`.
    pub(crate) fn with_int(&mut self, kind: OpKind, lhs: ValueId, rhs: i64, name: &str) -> ValueId {
        let rhs = self.int(rhs, &self.type_of(lhs));
        self.binary(kind, lhs, rhs, name)
    }

    pub(crate) fn not(&mut self, value: ValueId, name: &str) -> ValueId {
        let ty = self.type_of(value);
        match self.known(value) {
            Some(known) => self.int(!known, &ty),
            None => self.cast(OpKind::Not, value, &ty, name),
        }
    }

    /// An op on two scalars that gives an `i1`.
    pub(crate) fn compare(&mut self, kind: OpKind, lhs: ValueId, rhs: ValueId, name: &str) -> ValueId {
        self.value(NewOp::new(kind).operands([lhs, rhs]).result(Type::BOOL).named(name))
    }

    /// Extends an integer of `bits` over the rest of the type that holds it, if that is wider.
    pub(crate) fn rewiden(&mut self, value: ValueId, bits: Option<u32>, is_signed: bool) -> ValueId {
        let ty = self.type_of(value);
        let Some(unused @ 1..) = bits.zip(ty.width()).map(|(bits, width)| width.saturating_sub(bits)) else {
            return value;
        };
        let unused = self.int(unused.into(), &ty);
        let raised = self.binary(OpKind::ShiftLeftLogical, value, unused, "raised");
        let lower = if is_signed { OpKind::ShiftRightArithmetic } else { OpKind::ShiftRightLogical };
        self.binary(lower, raised, unused, "extended")
    }

    pub(crate) fn known(&self, value: ValueId) -> Option<i64> {
        self.body.value(value).constant().and_then(Attr::as_int)
    }
}

/// The integer that a value of the source is, if a constant of any dialect defines it.
pub(crate) fn source_constant(value: Value<'_>) -> Option<i64> {
    let is_constant = |kind| matches!(kind, OpKind::ArithConstant | OpKind::IndexConstant | OpKind::Constant);
    value.defining_op().filter(|op| is_constant(op.kind()))?.attr(keys::VALUE)?.as_int()
}
