//! The functions that are made of `Exp`.

use std::f64::consts::{LN_2, LOG2_E};

use spirl_ir::OpKind::*;
use spirl_ir::{Type, ValueId};

use super::series::{inverse_factorial, near_zero, odd_polynomial, polynomial};
use crate::passes::convert_arith::calculator::Calculator;
use crate::passes::convert_arith::formats::{Format, copy_sign, power_of_two};

/// The first 32 bits of ln 2, whose product with an exponent is exact, and the rest.
const LN_2_PARTS: [f64; 2] = [0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10];

/// e to the `x`. GLSL has no instruction for `f64`, where whole multiples of ln 2 go into the exponent.
pub(super) fn natural_power(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    if c.is_kernel() || c.width(x) < 64 {
        return c.apply(GlExp, [x]);
    }
    let mut rest = bounded(c, x, 800.0);
    let doublings = polynomial(c, rest, &[0.5, LOG2_E]);
    let doublings = c.apply(GlFloor, [doublings]);
    for part in LN_2_PARTS {
        let taken = c.with_float(FMul, doublings, part);
        rest = c.apply(FSub, [rest, taken]);
    }
    let power = polynomial(c, rest, &(0..=13).map(inverse_factorial).collect::<Vec<f64>>());
    let whole = c.emit(ConvertFToS, [doublings], c.ty(x).with_scalar(Type::I32));
    doubled(c, power, whole, x)
}

/// `x` within `limit` of zero. NaN becomes the limit.
fn bounded(c: &mut Calculator<'_, '_>, x: ValueId, limit: f64) -> ValueId {
    let is_above = c.with_float(FUnordGreaterThan, x, limit);
    let is_below = c.with_float(FOrdLessThan, x, -limit);
    let bounded = c.replace_if(is_above, limit, x);
    c.replace_if(is_below, -limit, bounded)
}

/// `power` times 2 to the `whole`, or `x` if that is NaN. It takes two factors to reach the subnormal results.
fn doubled(c: &mut Calculator<'_, '_>, mut power: ValueId, whole: ValueId, x: ValueId) -> ValueId {
    let ty = c.ty(x);
    let half = c.with_int(ShiftRightArithmetic, whole, 1);
    for part in [half, c.apply(ISub, [whole, half])] {
        let biased = c.with_int(IAdd, part, Format::of(&ty).bias);
        let factor = power_of_two(c, biased, &ty);
        power = c.apply(FMul, [power, factor]);
    }
    let is_nan = c.apply(IsNan, [x]);
    c.select(is_nan, x, power)
}

/// Drivers that keep subnormal products still give zero for such a power, so that is found as a square.
pub(super) fn exp(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    if c.width(x) == 64 {
        return natural_power(c, x);
    }
    let is_tiny = c.with_float(FOrdLessThan, x, -87.0);
    let half = c.with_float(FMul, x, 0.5);
    let exponent = c.select(is_tiny, half, x);
    let power = natural_power(c, exponent);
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

/// The whole part of `x` goes straight into the exponent.
pub(super) fn exp2(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let ty = c.ty(x);
    let bounded = bounded(c, x, (2 * (Format::of(&ty).bias - 1)) as f64);
    let whole = c.emit(ConvertFToS, [bounded], ty.with_scalar(Type::I32));
    let taken = c.emit(ConvertSToF, [whole], ty);
    let fraction = c.apply(FSub, [bounded, taken]);
    let exponent = c.with_float(FMul, fraction, LN_2);
    let power = natural_power(c, exponent);
    doubled(c, power, whole, x)
}

pub(super) fn plain_expm1(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let power = natural_power(c, x);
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
    let root = natural_power(c, exponent);
    let half_root = c.with_float(FMul, root, 0.5);
    let large = c.apply(FMul, [half_root, root]);
    let quarter = c.float(0.25, &c.ty(x));
    [large, c.apply(FDiv, [quarter, large])]
}

pub(super) fn sinh(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let halves = halved_powers(c, x);
    let positive = c.apply(FSub, halves);
    let closed = copy_sign(c, positive, x);
    let last = if c.width(x) == 64 { 17 } else { 9 };
    let series = odd_polynomial(c, x, &(1..=last).step_by(2).map(inverse_factorial).collect::<Vec<f64>>());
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
