//! The functions that are made of `Exp`.

use std::f64::consts::{FRAC_2_SQRT_PI, LN_2};

use spirl_ir::OpKind::*;
use spirl_ir::{Type, ValueId};

use super::series::{inverse_factorial, near_zero, odd_polynomial, polynomial};
use crate::passes::convert_arith::calculator::Calculator;
use crate::passes::convert_arith::formats::{Format, copy_sign, power_of_two};

/// Drivers that keep subnormal products still give zero for such a power, so that is found as a square.
pub(super) fn exp(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let is_tiny = c.with_float(FOrdLessThan, x, -87.0);
    let half = c.with_float(FMul, x, 0.5);
    let exponent = c.select(is_tiny, half, x);
    let power = c.apply(GlExp, [exponent]);
    let square = c.apply(FMul, [power, power]);
    c.select(is_tiny, square, power)
}

pub(super) fn plain_exp2(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    if !c.is_kernel() && c.has(GlExp2) {
        return c.apply(GlExp2, [x]);
    }
    let two = c.float(2.0, &c.ty(x));
    c.apply(GlPow, [two, x])
}

/// The whole part of `x` goes straight into exponents, of which it takes two to reach the subnormal results.
pub(super) fn exp2(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let ty = c.ty(x);
    let bias = Format::of(&c.ty(x)).bias;
    let limit = (2 * (bias - 1)) as f64;
    let is_above = c.with_float(FUnordGreaterThan, x, limit);
    let is_below = c.with_float(FOrdLessThan, x, -limit);
    let bounded = c.replace_if(is_above, limit, x);
    let bounded = c.replace_if(is_below, -limit, bounded);
    let whole = c.emit(ConvertFToS, [bounded], ty.with_scalar(Type::I32));
    let taken = c.emit(ConvertSToF, [whole], ty.clone());
    let fraction = c.apply(FSub, [bounded, taken]);
    let exponent = c.with_float(FMul, fraction, LN_2);
    let mut power = c.apply(GlExp, [exponent]);
    let half = c.with_int(ShiftRightArithmetic, whole, 1);
    for part in [half, c.apply(ISub, [whole, half])] {
        let biased = c.with_int(IAdd, part, bias);
        let factor = power_of_two(c, biased, &ty);
        power = c.apply(FMul, [power, factor]);
    }
    let is_nan = c.apply(IsNan, [x]);
    c.select(is_nan, x, power)
}

pub(super) fn plain_expm1(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let power = c.apply(GlExp, [x]);
    c.with_float(FSub, power, 1.0)
}

pub(super) fn expm1(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let terms = if c.width(x) == 64 { 15 } else { 8 };
    let factor = polynomial(c, x, &(1..=terms).map(inverse_factorial).collect::<Vec<f64>>());
    let series = c.apply(FMul, [factor, x]);
    let closed = plain_expm1(c, x);
    near_zero(c, x, 0.5, series, closed)
}

/// Half of e to the `|x|` and to the `-|x|`. The whole power would overflow before they do.
fn halved_powers(c: &mut Calculator<'_, '_>, x: ValueId) -> [ValueId; 2] {
    let magnitude = c.apply(GlFAbs, [x]);
    let exponent = c.with_float(FMul, magnitude, 0.5);
    let root = c.apply(GlExp, [exponent]);
    let half_root = c.with_float(FMul, root, 0.5);
    let large = c.apply(FMul, [half_root, root]);
    let quarter = c.float(0.25, &c.ty(x));
    [large, c.apply(FDiv, [quarter, large])]
}

pub(super) fn sinh(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let halves = halved_powers(c, x);
    let positive = c.apply(FSub, halves);
    let closed = copy_sign(c, positive, x);
    let series = odd_polynomial(c, x, &[1, 3, 5, 7, 9].map(inverse_factorial));
    near_zero(c, x, 1.0, series, closed)
}

pub(super) fn cosh(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let halves = halved_powers(c, x);
    c.apply(FAdd, halves)
}

/// `t / (t + 2)` for `t = expm1(2x)`, at the negative one of `x` and `-x`, where nothing overflows.
pub(super) fn tanh(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let magnitude = c.apply(GlFAbs, [x]);
    let exponent = c.with_float(FMul, magnitude, -2.0);
    let t = expm1(c, exponent);
    let divisor = c.with_float(FAdd, t, 2.0);
    let negative = c.apply(FDiv, [t, divisor]);
    copy_sign(c, negative, x)
}

/// Formula 7.1.26 of Abramowitz and Stegun, which is off by less than 1.5e-7.
pub(super) fn erf(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let magnitude = c.apply(GlFAbs, [x]);
    let one = c.float(1.0, &c.ty(x));
    let divisor = polynomial(c, magnitude, &[1.0, 0.3275911]);
    let t = c.apply(FDiv, [one, divisor]);
    let factor = polynomial(c, t, &[0.0, 0.254829592, -0.284496736, 1.421413741, -1.453152027, 1.061405429]);
    let square = c.apply(FMul, [x, x]);
    let exponent = c.apply(FNegate, [square]);
    let bell = c.apply(GlExp, [exponent]);
    let tail = c.apply(FMul, [factor, bell]);
    let positive = c.apply(FSub, [one, tail]);
    let closed = copy_sign(c, positive, x);
    let series = odd_polynomial(c, x, &[1.0, -3.0, 10.0, -42.0, 216.0].map(|n| FRAC_2_SQRT_PI / n));
    near_zero(c, x, 0.25, series, closed)
}
