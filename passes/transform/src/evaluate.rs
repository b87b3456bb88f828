//! What the integer ops of `arith` and `index` compute, for all that folds them.
//!
//! An integer of 1 to 64 bits is held with its sign extended. Where a result is undefined there is none.

use spirl_ir::{Attr, OpKind, Type, Value, keys};

/// The widths that an `index` may have.
const INDEX_WIDTHS: [u32; 2] = [64, 32];

/// The attribute of the constant, of any dialect, that defines a value.
pub(crate) fn literal(value: Value<'_>) -> Option<&Attr> {
    use OpKind::*;
    let op = value
        .defining_op()
        .filter(|op| matches!(op.kind(), Constant | ArithConstant | IndexConstant | IndexBoolConstant));
    op?.attr(keys::VALUE)
}

pub(crate) fn wrapped(value: i128, bits: u32) -> i64 {
    (value as i64) << (64 - bits) >> (64 - bits)
}

pub(crate) fn unsigned(value: i64, bits: u32) -> i128 {
    i128::from(value) & ((1 << bits) - 1)
}

/// The bits of an integer type, or of its elements. An `index` is held in 64.
pub(crate) fn width(ty: &Type) -> Option<u32> {
    match ty.scalar() {
        Type::Index => Some(64),
        scalar => Some(scalar.as_int()?.width).filter(|width| (1..=64).contains(width)),
    }
}

/// The result of an op on two integers of `bits`.
pub(crate) fn binary(kind: OpKind, lhs: i64, rhs: i64, bits: u32) -> Option<i64> {
    use OpKind::*;
    let (a, b) = (i128::from(wrapped(lhs.into(), bits)), i128::from(wrapped(rhs.into(), bits)));
    let (x, y) = (unsigned(lhs, bits), unsigned(rhs, bits));
    let shift = Some(y).filter(|&count| count < bits.into());
    let fitting = |quotient: i128| Some(quotient).filter(|&quotient| quotient == wrapped(quotient, bits).into());
    let exact = match kind {
        ArithAddI | IndexAdd => a + b,
        ArithSubI | IndexSub => a - b,
        ArithMulI | IndexMul => a * b,
        ArithDivSI | IndexDivS => fitting(a.checked_div(b)?)?,
        ArithDivUI | IndexDivU => x.checked_div(y)?,
        ArithRemSI | IndexRemS => a.checked_rem(b)?,
        ArithRemUI | IndexRemU => x.checked_rem(y)?,
        ArithFloorDivSI | IndexFloorDivS => fitting(floor_div(a, b)?)?,
        ArithCeilDivSI | IndexCeilDivS => fitting(-floor_div(-a, b)?)?,
        ArithCeilDivUI | IndexCeilDivU => -floor_div(-x, y)?,
        ArithMaxSI | IndexMaxS => a.max(b),
        ArithMinSI | IndexMinS => a.min(b),
        ArithMaxUI | IndexMaxU => x.max(y),
        ArithMinUI | IndexMinU => x.min(y),
        ArithAndI | IndexAnd => a & b,
        ArithOrI | IndexOr => a | b,
        ArithXOrI | IndexXOr => a ^ b,
        ArithShLI | IndexShl => a << shift?,
        ArithShRSI | IndexShrS => a >> shift?,
        ArithShRUI | IndexShrU => x >> shift?,
        _ => return None,
    };
    Some(wrapped(exact, bits))
}

/// The same for integers of a type. An `index` has a result only if that is the same number in each of its widths.
pub(crate) fn binary_of(kind: OpKind, lhs: i64, rhs: i64, ty: &Type) -> Option<i64> {
    if *ty.scalar() != Type::Index {
        return binary(kind, lhs, rhs, width(ty)?);
    }
    let [wide, narrow] = INDEX_WIDTHS.map(|bits| binary(kind, lhs, rhs, bits));
    wide.filter(|&wide| narrow == Some(wrapped(wide.into(), 32)))
}

/// Whether a predicate such as `slt` holds.
pub(crate) fn compare(predicate: &str, lhs: i64, rhs: i64, bits: u32) -> Option<bool> {
    let order = match predicate.starts_with('u') {
        true => unsigned(lhs, bits).cmp(&unsigned(rhs, bits)),
        false => wrapped(lhs.into(), bits).cmp(&wrapped(rhs.into(), bits)),
    };
    match predicate {
        "eq" => Some(order.is_eq()),
        "ne" => Some(order.is_ne()),
        "slt" | "ult" => Some(order.is_lt()),
        "sle" | "ule" => Some(order.is_le()),
        "sgt" | "ugt" => Some(order.is_gt()),
        "sge" | "uge" => Some(order.is_ge()),
        _ => None,
    }
}

/// The same for integers of a type, as in [`binary_of`].
pub(crate) fn compare_of(predicate: &str, lhs: i64, rhs: i64, ty: &Type) -> Option<bool> {
    if *ty.scalar() != Type::Index {
        return compare(predicate, lhs, rhs, width(ty)?);
    }
    let [wide, narrow] = INDEX_WIDTHS.map(|bits| compare(predicate, lhs, rhs, bits));
    wide.filter(|_| wide == narrow)
}

fn floor_div(lhs: i128, rhs: i128) -> Option<i128> {
    (lhs * rhs.signum()).checked_div_euclid(rhs.abs())
}
