//! The functions of floats that take several ops.

use std::f64::consts::{FRAC_2_SQRT_PI, FRAC_PI_2, LOG2_E, LOG10_E, PI};

use spirl_ir::OpKind::{self, *};
use spirl_ir::types::FloatType;
use spirl_ir::{Type, ValueId};

use crate::passes::convert_arith::calculator::Calculator;

/// Whether the sign bit is set, as it is in -0.
fn has_minus(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    if let Some(ints) = c.bits_type(x) {
        let bits = c.emit(Bitcast, [x], ints);
        return c.with_int(SLessThan, bits, 0);
    }
    let one = c.float(1.0, &c.ty(x));
    let inverse = c.apply(FDiv, [one, x]);
    let either = [x, inverse].map(|each| c.with_float(FOrdLessThan, each, 0.0));
    c.apply(LogicalOr, either)
}

pub(super) fn copy_sign(c: &mut Calculator<'_, '_>, magnitude: ValueId, sign: ValueId) -> ValueId {
    let Some(ints) = c.bits_type(sign) else {
        let (is_negative, positive) = (has_minus(c, sign), c.apply(GlFAbs, [magnitude]));
        let negative = c.apply(FNegate, [positive]);
        return c.select(is_negative, negative, positive);
    };
    let sign_bit = 1 << (c.width(sign) - 1);
    let parts = [(magnitude, !sign_bit), (sign, sign_bit)].map(|(value, mask)| {
        let mask = c.int(mask, ints.scalar());
        let (bits, mask) = (c.emit(Bitcast, [value], ints.clone()), c.spread(mask, &ints));
        c.apply(BitwiseAnd, [bits, mask])
    });
    let joined = c.apply(BitwiseOr, parts);
    c.emit(Bitcast, [joined], c.ty(sign))
}

/// GLSL's own `Round` may take halves either way, and adding a half first would round twice.
pub(super) fn round(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let magnitude = c.apply(GlFAbs, [x]);
    let whole = c.apply(GlFloor, [magnitude]);
    let fraction = c.apply(FSub, [magnitude, whole]);
    let goes_up = c.with_float(FOrdGreaterThanEqual, fraction, 0.5);
    let [zero, one] = [0.0, 1.0].map(|each| c.float(each, &c.ty(x)));
    let step = c.select(goes_up, one, zero);
    let rounded = c.apply(FAdd, [whole, step]);
    copy_sign(c, rounded, x)
}

pub(super) fn truncate(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let is_negative = c.with_float(FOrdLessThan, x, 0.0);
    let [up, down] = [GlCeil, GlFloor].map(|kind| c.apply(kind, [x]));
    c.select(is_negative, up, down)
}

pub(super) fn logarithm(c: &mut Calculator<'_, '_>, kind: OpKind, x: ValueId) -> ValueId {
    if kind == MathLog2 && !c.is_like_mlir() && !c.is_kernel() && GlLog2.releases().contains(c.rw.types.release) {
        return c.apply(GlLog2, [x]);
    }
    let natural = c.apply(GlLog, [x]);
    c.with_float(FMul, natural, if kind == MathLog2 { LOG2_E } else { LOG10_E })
}

/// The coefficients start with that of the constant term.
fn polynomial(c: &mut Calculator<'_, '_>, x: ValueId, coefficients: &[f64]) -> ValueId {
    let (&highest, lower) = coefficients.split_last().expect("there is a coefficient");
    let highest = c.float(highest, &c.ty(x));
    lower.iter().rfold(highest, |sum, &coefficient| {
        let product = c.apply(FMul, [sum, x]);
        c.with_float(FAdd, product, coefficient)
    })
}

/// `x` times a polynomial in its square.
fn odd_polynomial(c: &mut Calculator<'_, '_>, x: ValueId, coefficients: &[f64]) -> ValueId {
    let square = c.apply(FMul, [x, x]);
    let factor = polynomial(c, square, coefficients);
    c.apply(FMul, [factor, x])
}

/// Near zero a closed form cancels its leading digits, and a short series is as exact as the type.
fn near_zero(c: &mut Calculator<'_, '_>, x: ValueId, series: ValueId, closed: ValueId) -> ValueId {
    let magnitude = c.apply(GlFAbs, [x]);
    let is_near = c.with_float(FOrdLessThan, magnitude, if c.width(x) == 64 { 1.0 / 128.0 } else { 0.25 });
    c.select(is_near, series, closed)
}

pub(super) fn exp_minus_one(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let power = c.apply(GlExp, [x]);
    let closed = c.with_float(FSub, power, 1.0);
    if c.is_like_mlir() || c.may_assume("afn") {
        return closed;
    }
    let factor = polynomial(c, x, &[1.0, 2.0, 6.0, 24.0, 120.0, 720.0].map(f64::recip));
    let series = c.apply(FMul, [factor, x]);
    near_zero(c, x, series, closed)
}

pub(super) fn log_of_one_plus(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let sum = c.with_float(FAdd, x, 1.0);
    let closed = c.apply(GlLog, [sum]);
    if c.is_like_mlir() || c.may_assume("afn") {
        return closed;
    }
    // log(1 + x) is 2 atanh(x / (x + 2)).
    let divisor = c.with_float(FAdd, x, 2.0);
    let ratio = c.apply(FDiv, [x, divisor]);
    let series = odd_polynomial(c, ratio, &[1.0, 3.0, 5.0, 7.0].map(|n| 2.0 / n));
    near_zero(c, x, series, closed)
}

/// Formula 7.1.26 of Abramowitz and Stegun, which is off by less than 1.5e-7.
pub(super) fn error_function(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let (magnitude, one) = (c.apply(GlFAbs, [x]), c.float(1.0, &c.ty(x)));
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
    near_zero(c, x, series, closed)
}

/// `atan2`, from the arctangent of a ratio that is at most one.
pub(super) fn angle(c: &mut Calculator<'_, '_>, y: ValueId, x: ValueId) -> ValueId {
    if c.is_kernel() {
        return c.apply(ClAtan2, [y, x]);
    }
    let [zero, one, quarter_turn, half_turn] = [0.0, 1.0, FRAC_PI_2, PI].map(|each| c.float(each, &c.ty(x)));
    let [height, width] = [y, x].map(|each| c.apply(GlFAbs, [each]));
    let is_steep = c.apply(FOrdGreaterThan, [height, width]);
    let (short, long) = (c.select(is_steep, width, height), c.select(is_steep, height, width));
    // Two zeros or two infinities have no quotient.
    let (is_tie, is_flat) = (c.apply(FOrdEqual, [short, long]), c.apply(FOrdEqual, [short, zero]));
    let (quotient, of_tie) = (c.apply(FDiv, [short, long]), c.select(is_flat, zero, one));
    let ratio = c.select(is_tie, of_tie, quotient);
    let (mut angle, is_left) = (c.apply(GlAtan, [ratio]), has_minus(c, x));
    for (is_mirrored, turn) in [(is_steep, quarter_turn), (is_left, half_turn)] {
        let mirrored = c.apply(FSub, [turn, angle]);
        angle = c.select(is_mirrored, mirrored, angle);
    }
    let (signed, is_nan) = (copy_sign(c, angle, y), c.apply(IsNan, [ratio]));
    c.select(is_nan, ratio, signed)
}

/// `isfinite` or `isnormal`.
pub(super) fn classify(c: &mut Calculator<'_, '_>, kind: OpKind, x: ValueId) -> ValueId {
    let magnitude = c.apply(GlFAbs, [x]);
    let is_finite = c.with_float(FOrdLessThan, magnitude, f64::INFINITY);
    let least_exponent = match c.op().operand_type(0).scalar() {
        _ if kind == MathIsFinite => return is_finite,
        Type::Float(FloatType::F16) => -14,
        Type::Float(FloatType::F64) => -1022,
        _ => -126,
    };
    let is_large_enough = c.with_float(FOrdGreaterThanEqual, magnitude, 2_f64.powi(least_exponent));
    c.apply(LogicalAnd, [is_finite, is_large_enough])
}
