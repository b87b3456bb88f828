//! Logarithms, and the functions that are made of them.
//!
//! Vulkan bounds only the absolute error of `Log` near 1, and drivers misread subnormal arguments. The formula here
//! takes nothing but arithmetic, so it serves `f64` too.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E, LOG10_2, LOG10_E};

use spirl_ir::OpKind::*;
use spirl_ir::ValueId;

use super::series::{near_zero, polynomial};
use crate::passes::convert_arith::calculator::Calculator;
use crate::passes::convert_arith::formats::{Format, copy_sign, top_word, with_top_word};

pub(super) fn plain_log2(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    if !c.is_kernel() && c.has(GlLog2) {
        return c.apply(GlLog2, [x]);
    }
    let natural = c.apply(GlLog, [x]);
    c.with_float(FMul, natural, LOG2_E)
}

pub(super) fn plain_log10(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let natural = c.apply(GlLog, [x]);
    c.with_float(FMul, natural, LOG10_E)
}

pub(super) fn plain_log1p(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let sum = c.with_float(FAdd, x, 1.0);
    c.apply(GlLog, [sum])
}

pub(super) fn log(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    if c.is_kernel() { c.apply(ClLog, [x]) } else { in_base(c, x, LN_2, 1.0) }
}

pub(super) fn log2(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    in_base(c, x, 1.0, LOG2_E)
}

pub(super) fn log10(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    in_base(c, x, LOG10_2, LOG10_E)
}

/// The base is given by the logarithms of 2 and of e in it.
fn in_base(c: &mut Calculator<'_, '_>, x: ValueId, of_two: f64, of_e: f64) -> ValueId {
    let (mantissa, exponent) = split(c, x);
    let mut small = log_near_one(c, mantissa);
    if of_e != 1.0 {
        small = c.with_float(FMul, small, of_e);
    }
    let mut large = exponent;
    if of_two != 1.0 {
        // The product with the leading bits is exact, so only the last sum is rounded at full size.
        let leading = (of_two * 4096.0).round() / 4096.0;
        let trailing = c.with_float(FMul, exponent, of_two - leading);
        (small, large) = (c.apply(FAdd, [small, trailing]), c.with_float(FMul, exponent, leading));
    }
    let sum = c.apply(FAdd, [large, small]);

    let is_finite = c.with_float(FOrdLessThan, x, f64::INFINITY);
    let (is_negative, is_zero) = (c.with_float(FOrdLessThan, x, 0.0), c.with_float(FOrdEqual, x, 0.0));
    let result = c.select(is_finite, sum, x);
    let result = c.replace_if(is_negative, f64::NAN, result);
    c.replace_if(is_zero, f64::NEG_INFINITY, result)
}

/// A positive float as a factor within √2 of 1, and the exponent of a power of two. Both are floats.
fn split(c: &mut Calculator<'_, '_>, x: ValueId) -> (ValueId, ValueId) {
    let format = Format::of(&c.ty(x));
    let is_subnormal = c.with_float(FOrdLessThan, x, format.least_normal());
    let raised = c.with_float(FMul, x, 2_f64.powi(format.fraction as i32));
    let normal = c.select(is_subnormal, raised, x);

    let least = match format.width {
        64 => (FRAC_1_SQRT_2.to_bits() >> 32) as i64,
        _ => (FRAC_1_SQRT_2 as f32).to_bits().into(),
    };
    let word = top_word(c, normal);
    let distance = c.with_int(ISub, word, least);
    let exponent = c.with_int(ShiftRightArithmetic, distance, format.exponent_shift());
    let taken = c.with_int(ShiftLeftLogical, exponent, format.exponent_shift());
    let word = c.apply(ISub, [word, taken]);
    let parts = [c.emit(ConvertSToF, [exponent], c.ty(x)), c.choose(is_subnormal, [format.fraction as f64, 0.0], x)];
    (with_top_word(c, normal, word), c.apply(FSub, parts))
}

/// `2 atanh(s)` for `s = (x - 1) / (x + 1)`. As `2s` is `f - sf` for the exact `f = x - 1`, the error of the quotient
/// only touches a correction.
fn log_near_one(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let (f, divisor) = (c.with_float(FSub, x, 1.0), c.with_float(FAdd, x, 1.0));
    let s = c.apply(FDiv, [f, divisor]);
    let square = c.apply(FMul, [s, s]);
    let terms = if c.width(x) == 64 { 10 } else { 4 };
    let factor = polynomial(c, square, &(1..=terms).map(|n| 2.0 / f64::from(2 * n + 1)).collect::<Vec<f64>>());
    let tail = c.apply(FMul, [factor, square]);
    let difference = c.apply(FSub, [f, tail]);
    let correction = c.apply(FMul, [s, difference]);
    c.apply(FSub, [f, correction])
}

/// The logarithm of the rounded sum, and its slope times what the rounding lost.
pub(super) fn log1p(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let sum = c.with_float(FAdd, x, 1.0);
    let kept = c.with_float(FSub, sum, 1.0);
    let lost = c.apply(FSub, [x, kept]);
    let of_sum = log(c, sum);
    let correction = c.apply(FDiv, [lost, sum]);
    let corrected = c.apply(FAdd, [of_sum, correction]);
    let result = near_zero(c, x, 1.0, corrected, of_sum);
    let is_all_lost = c.with_float(FOrdEqual, sum, 1.0);
    c.select(is_all_lost, x, result)
}

/// `log(1 + excess)`, or `log(2x)` for an `x` so large that both are equal, and that the excess may have overflowed.
fn log_of_about_twice(c: &mut Calculator<'_, '_>, x: ValueId, excess: ValueId) -> ValueId {
    let is_large = c.with_float(FOrdGreaterThan, x, 2_f64.powi(Format::of(&c.ty(x)).fraction as i32));
    let argument = c.select(is_large, x, excess);
    let parts = [log1p(c, argument), c.choose(is_large, [LN_2, 0.0], x)];
    c.apply(FAdd, parts)
}

/// `log1p(x + x² / (1 + √(1 + x²)))`, for the magnitude.
pub(super) fn asinh(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let magnitude = c.apply(GlFAbs, [x]);
    let square = c.apply(FMul, [x, x]);
    let sum = c.with_float(FAdd, square, 1.0);
    let root = c.apply(GlSqrt, [sum]);
    let divisor = c.with_float(FAdd, root, 1.0);
    let quotient = c.apply(FDiv, [square, divisor]);
    let excess = c.apply(FAdd, [magnitude, quotient]);
    let positive = log_of_about_twice(c, magnitude, excess);
    copy_sign(c, positive, x)
}

/// `log1p(x - 1 + √((x - 1)(x + 1)))`.
pub(super) fn acosh(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let (less, more) = (c.with_float(FSub, x, 1.0), c.with_float(FAdd, x, 1.0));
    let product = c.apply(FMul, [less, more]);
    let root = c.apply(GlSqrt, [product]);
    let excess = c.apply(FAdd, [less, root]);
    let result = log_of_about_twice(c, x, excess);
    let has_none = c.with_float(FOrdLessThan, x, 1.0);
    c.replace_if(has_none, f64::NAN, result)
}

/// `log1p(2x / (1 - x)) / 2`, for the magnitude.
pub(super) fn atanh(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let magnitude = c.apply(GlFAbs, [x]);
    let one = c.float(1.0, &c.ty(x));
    let parts = [c.with_float(FMul, magnitude, 2.0), c.apply(FSub, [one, magnitude])];
    let quotient = c.apply(FDiv, parts);
    let twice = log1p(c, quotient);
    let positive = c.with_float(FMul, twice, 0.5);
    copy_sign(c, positive, x)
}
