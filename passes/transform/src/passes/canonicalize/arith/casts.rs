//! Casts of constants, and of other casts.

use spirl_ir::OpKind::*;
use spirl_ir::{Attr, Attrs, Op, OpKind, Type, keys};

use super::super::lanes::{Lane, bits_of, constant, from_bits, lanes_of, operand};
use super::super::rewrite::Operand;
use super::Rewrite;
use super::floats::{numbers_of, rounded};

/// Every integer of a lesser magnitude is an `f64`.
const EXACT_INTEGERS: i128 = 1 << 53;

pub(super) fn fold(op: Op<'_>) -> Option<Rewrite> {
    of_constant(op).map(Rewrite::Constant).or_else(|| of_cast(op))
}

fn of_constant(op: Op<'_>) -> Option<Attr> {
    let (source, ty) = (op.operand(0), op.result().ty());
    let is_signed =
        matches!(op.kind(), ArithExtSI | ArithTruncI | ArithIndexCast | IndexCastS | ArithSIToFP | ArithFPToSI);
    let integers = || Some(lanes_of(source)?.into_iter().map(if is_signed { Lane::signed } else { Lane::unsigned }));
    match op.kind() {
        ArithExtSI | ArithExtUI | ArithTruncI => constant(ty, integers()?),
        // The `index` dialect has no constants of other types.
        IndexCastS | IndexCastU if *ty != Type::Index => None,
        ArithIndexCast | ArithIndexCastUI | IndexCastS | IndexCastU => {
            let is_narrow = ty.scalar().width().is_some_and(|bits| bits <= 32);
            let is_width_free = integers()?.all(|number| is_narrow || i32::try_from(number).is_ok());
            constant(ty, integers().filter(|_| is_width_free)?)
        }
        ArithSIToFP | ArithUIToFP => {
            rounded(ty, integers()?.map(|number| (number.abs() < EXACT_INTEGERS).then_some(number as f64)))
        }
        ArithFPToSI | ArithFPToUI => {
            let bits = ty.scalar().width().filter(|bits| (1..=64).contains(bits))?;
            let range = if is_signed { -(1 << (bits - 1))..1 << (bits - 1) } else { 0..1_i128 << bits };
            let whole = |number: f64| Some(number as i128).filter(|whole| !number.is_nan() && range.contains(whole));
            constant(ty, numbers_of(source)?.into_iter().map(whole).collect::<Option<Vec<i128>>>()?)
        }
        ArithExtF | ArithTruncF => {
            let float = ty.scalar().as_float()?;
            // MLIR folds only what loses nothing, unless it is told how to round.
            let is_rounded = op.word(keys::ROUNDINGMODE) == Some("to_nearest_even") && float.is_in_spirv();
            let kept = |number: f64| (is_rounded || float.value_of(float.bits_of(number)) == number).then_some(number);
            rounded(ty, numbers_of(source)?.into_iter().map(kept))
        }
        ArithBitcast => {
            let width = ty.scalar().width().filter(|bits| (1..=64).contains(bits))?;
            let bits = bits_of(source)?.into_iter().map(|bits| bits & (u64::MAX >> (64 - width)));
            if ty.scalar().as_int().is_some() {
                constant(ty, bits.map(i128::from))
            } else {
                from_bits(ty, bits.collect())
            }
        }
        _ => None,
    }
}

fn of_cast(op: Op<'_>) -> Option<Rewrite> {
    let ty = op.result().ty();
    if op.operand(0).ty() == ty {
        return operand(op, 0);
    }
    let inner = op.operand(0).defining_op().filter(|inner| inner.uses().len() == 1)?;
    let source = inner.operand(0);
    let is_back = source.ty() == ty;
    let direct = |kind: OpKind| Some(Rewrite::Other(kind, vec![Operand::Value(source.id)], Attrs::default()));
    match (inner.kind(), op.kind()) {
        (ArithExtSI | ArithExtUI, ArithTruncI) | (ArithBitcast, ArithBitcast) if is_back => operand(inner, 0),
        (ArithExtSI | ArithExtUI, ArithTruncI) if source.ty().scalar().width() < ty.scalar().width() => {
            direct(inner.kind())
        }
        (ArithExtSI | ArithExtUI | ArithTruncI, ArithTruncI) | (ArithBitcast, ArithBitcast) => direct(op.kind()),
        (ArithExtSI, ArithExtSI) | (ArithExtUI, ArithExtUI | ArithExtSI) => direct(inner.kind()),
        (ArithExtSI, ArithIndexCast) | (ArithExtUI, ArithIndexCastUI) => direct(op.kind()),
        // MLIR folds every round trip, even one that cuts bits off.
        (ArithIndexCast, ArithIndexCast) | (ArithIndexCastUI, ArithIndexCastUI) if is_back => {
            let keeps_all = match (ty.scalar().width(), inner.result().ty().scalar().width()) {
                (Some(bits), None) => bits <= 32,
                (_, between) => between >= Some(64),
            };
            if keeps_all { operand(inner, 0) } else { None }
        }
        (ArithExtF, ArithTruncF) if is_back => operand(inner, 0),
        _ => None,
    }
}
