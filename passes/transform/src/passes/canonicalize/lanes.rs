//! Integer constants, lane by lane. A scalar has one lane, and so has a vector whose lanes are all equal.

use spirl_ir::types::{Interned, Signedness};
use spirl_ir::{Attr, Op, Type, Value, attrs::Elements};

use super::Rewrite;
use crate::computation::is_poison;
use crate::evaluate;

/// An integer of 1 to 64 bits. It is the op that gives it a sign, not the type.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    bits: u64,
    pub(super) width: u32,
}

impl Lane {
    pub(super) fn signed(self) -> i128 {
        evaluate::wrapped(self.bits.into(), self.width).into()
    }

    pub(super) fn unsigned(self) -> i128 {
        evaluate::unsigned(self.bits as i64, self.width)
    }
}

/// The bits of each lane of a constant number or vector.
pub(super) fn bits_of(value: Value<'_>) -> Option<Vec<u64>> {
    match evaluate::literal(value)? {
        Attr::Int(int, _) => Some(vec![*int as u64]),
        Attr::Float(bits, _) => Some(vec![*bits]),
        Attr::Dense(elements) if !elements.bits.is_empty() => Some(elements.bits.clone()),
        _ => None,
    }
}

pub(super) fn lanes_of(value: Value<'_>) -> Option<Vec<Lane>> {
    let width = evaluate::width(value.ty())?;
    Some(bits_of(value)?.into_iter().map(|bits| Lane { bits, width }).collect())
}

/// The lane that all of a constant's lanes equal.
pub(super) fn uniform(value: Value<'_>) -> Option<Lane> {
    if let [lane] = lanes_of(value)?[..] { Some(lane) } else { None }
}

pub(super) fn is_all(value: Value<'_>, number: i128) -> bool {
    uniform(value).is_some_and(|lane| lane.unsigned() == number || lane.signed() == number)
}

/// Calls `combine` on each pair of lanes of two constants. `None` from any lane leaves the whole unknown.
pub(super) fn zip<T>(lhs: Value<'_>, rhs: Value<'_>, combine: impl Fn(Lane, Lane) -> Option<T>) -> Option<Vec<T>> {
    let (lhs, rhs) = (lanes_of(lhs)?, lanes_of(rhs)?);
    (0..lhs.len().max(rhs.len())).map(|n| combine(lhs[n % lhs.len()], rhs[n % rhs.len()])).collect()
}

/// The constant of type `ty` with these numbers, each wrapped around to its width.
pub(super) fn constant(ty: &Type, numbers: impl IntoIterator<Item = i128>) -> Option<Attr> {
    let width = evaluate::width(ty)?;
    let is_unsigned = width == 1 || ty.scalar().as_int().is_some_and(|int| int.sign == Signedness::Unsigned);
    let wrapped = |number: i128| {
        let lane = Lane { bits: number as u64, width };
        (if is_unsigned { lane.unsigned() } else { lane.signed() }) as u64
    };
    from_bits(ty, numbers.into_iter().map(wrapped).collect())
}

pub(super) fn from_bits(ty: &Type, mut bits: Vec<u64>) -> Option<Attr> {
    if bits.windows(2).all(|pair| pair[0] == pair[1]) {
        bits.truncate(1);
    }
    match ty {
        Type::Int(_) | Type::Index => Some(Attr::Int(*bits.first()? as i64, ty.clone())),
        Type::Float(float) => Some(Attr::Float(*bits.first()?, *float)),
        Type::Vector(_) | Type::CoopMatrix(_) => Some(Attr::Dense(Interned::new(Elements { ty: ty.clone(), bits }))),
        _ => None,
    }
}

/// The op's result is `number` in every lane.
pub(super) fn all(op: Op<'_>, number: i128) -> Option<Rewrite> {
    constant(op.result().ty(), [number]).map(Rewrite::Constant)
}

/// The op's result is one of its operands.
pub(super) fn operand(op: Op<'_>, index: usize) -> Option<Rewrite> {
    Some(Rewrite::Value(op.uses()[index]))
}

pub(super) fn poison_operand(op: Op<'_>) -> Option<Rewrite> {
    let poisons =
        |operand: &Value<'_>| operand.defining_op().is_some_and(is_poison) && operand.ty() == op.result().ty();
    op.operands().find(poisons).map(|poison| Rewrite::Value(poison.id))
}

/// Folds an op of two constants. `combine` gives `None` where the result is undefined.
pub(super) fn binary(op: Op<'_>, combine: impl Fn(Lane, Lane) -> Option<i128>) -> Option<Rewrite> {
    poison_operand(op)
        .or_else(|| constant(op.result().ty(), zip(op.operand(0), op.operand(1), combine)?).map(Rewrite::Constant))
}

/// Folds an op that undoes itself: that of a constant, or of the same op.
pub(super) fn involution(op: Op<'_>, apply: fn(i128) -> i128) -> Option<Rewrite> {
    if let Some(inner) = op.operand(0).defining_op().filter(|inner| inner.kind() == op.kind()) {
        return operand(inner, 0);
    }
    poison_operand(op).or_else(|| {
        let lanes = lanes_of(op.operand(0))?;
        constant(op.result().ty(), lanes.into_iter().map(|lane| apply(lane.signed()))).map(Rewrite::Constant)
    })
}
