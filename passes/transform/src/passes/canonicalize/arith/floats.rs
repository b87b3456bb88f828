//! Floats, whose ops have their IEEE meaning in `arith`. What gives a NaN is left to the device.

use spirl_ir::OpKind::*;
use spirl_ir::{Attr, Op, Type, Value, keys};

use super::super::lanes::{bits_of, constant, from_bits, operand};
use super::{Rewrite, made_by};

/// The lanes of a constant.
pub(super) fn numbers_of(value: Value<'_>) -> Option<Vec<f64>> {
    let float = value.ty().scalar().as_float().filter(|float| !float.is_wide())?;
    Some(bits_of(value)?.into_iter().map(|bits| float.value_of(bits.into())).collect())
}

/// The constant nearest to some numbers. An `f64` has over twice the digits of any narrower type, so a sum, a
/// product or a quotient that was computed in it rounds as the exact one does.
pub(super) fn rounded(ty: &Type, numbers: impl Iterator<Item = Option<f64>>) -> Option<Attr> {
    let float = ty.scalar().as_float().filter(|float| !float.is_wide())?;
    let bits = |number: f64| {
        let bits = float.bits_of(number);
        // The smallest formats have no infinity, and their dialects differ on what stands for it.
        let is_usual = float.is_in_spirv() && float.width() >= 16 || float.value_of(bits) == number;
        (is_usual && !number.is_nan()).then_some(bits as u64)
    };
    from_bits(ty, numbers.map(|number| bits(number?)).collect::<Option<_>>()?)
}

fn pairs(op: Op<'_>) -> Option<impl Iterator<Item = (f64, f64)>> {
    let (lhs, rhs) = (numbers_of(op.operand(0))?, numbers_of(op.operand(1))?);
    Some((0..lhs.len().max(rhs.len())).map(move |n| (lhs[n % lhs.len()], rhs[n % rhs.len()])))
}

pub(super) fn fold(op: Op<'_>) -> Option<Rewrite> {
    let ty = op.result().ty();
    if op.attr(keys::ROUNDINGMODE).is_some() {
        return None;
    }
    let combine: fn(f64, f64) -> f64 = match op.kind() {
        ArithNegF => {
            return match made_by(op.operand(0), ArithNegF) {
                Some(inner) => operand(inner, 0),
                None => rounded(ty, numbers_of(op.operand(0))?.into_iter().map(|x| Some(-x))).map(Rewrite::Constant),
            };
        }
        ArithAddF => |a, b| a + b,
        ArithSubF => |a, b| a - b,
        ArithMulF => |a, b| a * b,
        ArithDivF => |a, b| a / b,
        ArithRemF => |a, b| a % b,
        ArithMaximumF | ArithMaxNumF => |a, b| if a.total_cmp(&b).is_lt() { b } else { a },
        ArithMinimumF | ArithMinNumF => |a, b| if a.total_cmp(&b).is_gt() { b } else { a },
        _ => return None,
    };
    identity(op).or_else(|| {
        let lanes = pairs(op)?.map(|(a, b)| (!a.is_nan() && !b.is_nan()).then(|| combine(a, b)));
        rounded(ty, lanes).map(Rewrite::Constant)
    })
}

fn identity(op: Op<'_>) -> Option<Rewrite> {
    let is_extreme = matches!(op.kind(), ArithMaximumF | ArithMinimumF | ArithMaxNumF | ArithMinNumF);
    if is_extreme && op.operand(0) == op.operand(1) {
        return operand(op, 0);
    }
    let [rhs] = numbers_of(op.operand(1))?[..] else { return None };
    let is_neutral = match op.kind() {
        ArithAddF => rhs == 0.0 && rhs.is_sign_negative(),
        ArithSubF => rhs == 0.0 && rhs.is_sign_positive(),
        ArithMulF | ArithDivF => rhs == 1.0,
        ArithMaximumF => rhs == f64::NEG_INFINITY,
        ArithMinimumF => rhs == f64::INFINITY,
        ArithMaxNumF | ArithMinNumF => rhs.is_nan(),
        _ => false,
    };
    if is_neutral { operand(op, 0) } else { None }
}

pub(super) fn comparison(op: Op<'_>) -> Option<Rewrite> {
    let predicate = op.word(keys::PREDICATE).filter(|_| op.kind() == ArithCmpF)?;
    let holds = |(a, b): (f64, f64)| match (predicate, a.partial_cmp(&b)) {
        ("true", _) | ("ord", Some(_)) => true,
        ("false", _) | ("uno", Some(_)) => false,
        (_, None) => predicate.starts_with('u'),
        (_, Some(order)) => match &predicate[1..] {
            "eq" => order.is_eq(),
            "ne" => order.is_ne(),
            "lt" => order.is_lt(),
            "le" => order.is_le(),
            "gt" => order.is_gt(),
            _ => order.is_ge(),
        },
    };
    constant(op.result().ty(), pairs(op)?.map(|pair| holds(pair).into())).map(Rewrite::Constant)
}
