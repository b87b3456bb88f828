//! 8-bit floats, which are held as their bits in an integer, to and from the floats that have arithmetic.

use spirl_ir::OpKind::*;
use spirl_ir::types::FloatType;
use spirl_ir::{Type, ValueId};

use super::calculator::{Calculator, Extension};
use super::formats::{Format, convert, copy_sign, has_minus, top_word, widened};
use super::rounding::{Rounding, to_format, to_whole};
use crate::convert::Converted;

const SIGN: i64 = 0x80;

/// The formats with a sign, a zero and subnormal numbers.
fn check(float: FloatType) -> Converted<()> {
    let is_usual = float.value_of(0) == 0.0 && float.value_of(0x81) < 0.0;
    if is_usual { Ok(()) } else { Err(format!("spirl holds `{}` only as its bits", float.name())) }
}

/// What tells the exponent of an `f32` from that of an equal 8-bit float, in the place of the latter.
fn exponent_gap(float: FloatType) -> i64 {
    i64::from(127 - float.bias()) << float.fraction_bits()
}

/// The value in the floats `ty`, which is exact.
pub(super) fn decode(c: &mut Calculator<'_, '_>, held: ValueId, float: FloatType, ty: Type) -> Converted<ValueId> {
    check(float)?;
    let singles = ty.with_scalar(Type::F32);
    let byte = c.resize(held, 8, Extension::Zero, &ty.with_scalar(Type::I32));
    let magnitude = c.with_int(BitwiseAnd, byte, SIGN - 1);
    let normal = c.with_int(IAdd, magnitude, exponent_gap(float));
    let normal = c.with_int(ShiftLeftLogical, normal, (23 - float.fraction_bits()).into());
    let normal = c.emit(Bitcast, [normal], singles.clone());
    let steps = c.emit(ConvertUToF, [magnitude], singles.clone());
    let subnormal = c.with_float(FMul, steps, float.value_of(1));
    let is_subnormal = c.with_int(ULessThan, magnitude, 1 << float.fraction_bits());
    let mut value = c.select(is_subnormal, subnormal, normal);
    for bits in (0..SIGN).filter(|&bits| !float.value_of(bits as u128).is_finite()) {
        let is_special = c.with_int(IEqual, magnitude, bits);
        value = c.replace_if(is_special, float.value_of(bits as u128), value);
    }
    let sign = c.with_int(ShiftLeftLogical, byte, 24);
    let sign = c.emit(Bitcast, [sign], singles);
    value = copy_sign(c, value, sign);
    if float.value_of(SIGN as u128).is_nan() {
        let is_nan = c.with_int(IEqual, byte, SIGN);
        value = c.replace_if(is_nan, f64::NAN, value);
    }
    Ok(convert(c, value, ty))
}

/// The bits of the nearest value, in the integers `ty`. One that is too large becomes the infinity, or else NaN.
pub(super) fn encode(c: &mut Calculator<'_, '_>, x: ValueId, float: FloatType, ty: &Type) -> Converted<ValueId> {
    check(float)?;
    let pattern = |value: f64| float.bits_of(value) as i64;
    let greatest = (0..SIGN).map(|bits| float.value_of(bits as u128)).filter(|it| it.is_finite()).fold(0.0, f64::max);
    // Some formats go one exponent further than their bias says, so the overflow is found apart from the rounding.
    let (fraction, least_normal) = (i64::from(float.fraction_bits()), float.value_of(1 << float.fraction_bits()));
    let x = widened(c, x);
    let magnitude = c.apply(GlFAbs, [x]);
    let rounded = to_format(c, magnitude, Format { width: 8, fraction, bias: 100 }, Rounding::NearestEven);
    let rounded = convert(c, rounded, ty.with_scalar(Type::F32));
    let normal = top_word(c, rounded);
    let normal = c.with_int(ShiftRightLogical, normal, 23 - fraction);
    let normal = c.with_int(ISub, normal, exponent_gap(float));

    let is_normal = c.with_float(FUnordGreaterThanEqual, magnitude, least_normal);
    let small = c.replace_if(is_normal, 0.0, magnitude);
    let steps = c.with_float(FMul, small, float.value_of(1).recip());
    let steps = to_whole(c, steps, Rounding::NearestEven);
    let subnormal = c.emit(ConvertFToU, [steps], c.ty(normal));
    let mut bits = c.select(is_normal, normal, subnormal);

    let cases = [(c.with_float(FOrdGreaterThan, rounded, greatest), f64::INFINITY), (c.apply(IsNan, [x]), f64::NAN)];
    for (is_case, value) in cases {
        let special = c.int(pattern(value), &c.ty(bits));
        bits = c.select(is_case, special, bits);
    }
    let mut is_negative = has_minus(c, x);
    if pattern(-0.0) == 0 {
        let is_nonzero = c.with_int(INotEqual, bits, 0);
        is_negative = c.apply(LogicalAnd, [is_negative, is_nonzero]);
    }
    let negative = c.with_int(BitwiseOr, bits, SIGN);
    let bits = c.select(is_negative, negative, bits);
    Ok(c.resize(bits, 32, Extension::Any, ty))
}
