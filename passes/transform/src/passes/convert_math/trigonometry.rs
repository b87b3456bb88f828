//! The circular functions of a shader, and their inverses.
//!
//! Vulkan bounds only the absolute error of `Sin` and `Cos`, and that only between -π and π.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, SQRT_2};

use spirl_ir::OpKind::*;
use spirl_ir::ValueId;

use super::quarter_turns;
use super::series::{even_polynomial, inverse_factorial, odd_polynomial};
use crate::passes::convert_arith::calculator::Calculator;
use crate::passes::convert_arith::formats::{SIGN_BIT, copy_sign, has_minus, top_word, with_top_word};

pub(super) fn sin(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    Reduced::of(c, x).sine(c, x)
}

pub(super) fn cos(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    Reduced::of(c, x).cosine(c)
}

pub(super) fn sincos(c: &mut Calculator<'_, '_>, x: ValueId) -> [ValueId; 2] {
    let reduced = Reduced::of(c, x);
    [reduced.sine(c, x), reduced.cosine(c)]
}

pub(super) fn tan(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let both = sincos(c, x);
    c.apply(FDiv, both)
}

/// The magnitude of an angle as whole quarter turns, and the sine and cosine of the rest.
struct Reduced {
    quarters: ValueId,
    sine: ValueId,
    cosine: ValueId,
}

impl Reduced {
    fn of(c: &mut Calculator<'_, '_>, x: ValueId) -> Reduced {
        let magnitude = c.apply(GlFAbs, [x]);
        let [quarters, rest] = quarter_turns::reduce(c, magnitude);
        let is_small = c.with_float(FOrdLessThan, magnitude, 0.75);
        let none = c.int(0, &c.ty(quarters));
        let rest = c.select(is_small, magnitude, rest);
        let quarters = c.select(is_small, none, quarters);
        let is_special = c.with_float(FUnordEqual, magnitude, f64::INFINITY);
        let rest = c.replace_if(is_special, f64::NAN, rest);
        let term = |n: u32| if n % 4 < 2 { inverse_factorial(n) } else { -inverse_factorial(n) };
        let last = if c.width(x) == 64 { 17 } else { 9 };
        let terms = |first: u32| (first..=last).step_by(2).map(term).collect::<Vec<f64>>();
        Reduced { quarters, sine: odd_polynomial(c, rest, &terms(1)), cosine: even_polynomial(c, rest, &terms(0)) }
    }

    fn sine(&self, c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
        let of_magnitude = self.sine_after(c, self.quarters);
        let sign = top_word(c, x);
        flip_sign(c, of_magnitude, sign)
    }

    fn cosine(&self, c: &mut Calculator<'_, '_>) -> ValueId {
        let quarters = c.with_int(IAdd, self.quarters, 1);
        self.sine_after(c, quarters)
    }

    /// The sine of the rest plus some quarter turns.
    fn sine_after(&self, c: &mut Calculator<'_, '_>, quarters: ValueId) -> ValueId {
        let is_odd = c.lowest_bit(quarters);
        let value = c.select(is_odd, self.cosine, self.sine);
        let sign = c.with_int(ShiftLeftLogical, quarters, 30);
        flip_sign(c, value, sign)
    }
}

/// Negates `x` if the top bit of `word` is set.
fn flip_sign(c: &mut Calculator<'_, '_>, x: ValueId, word: ValueId) -> ValueId {
    let parts = [top_word(c, x), c.with_int(BitwiseAnd, word, SIGN_BIT)];
    let flipped = c.apply(BitwiseXor, parts);
    with_top_word(c, x, flipped)
}

/// GLSL has no instruction for `f64`, where a series starts from the nearest eighth of a turn. It gives no sign.
fn arctangent(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    if c.width(x) < 64 {
        return c.apply(GlAtan, [x]);
    }
    let slope = c.apply(GlFAbs, [x]);
    let [is_flat, is_steep] =
        [c.with_float(FOrdLessThan, slope, SQRT_2 - 1.0), c.with_float(FOrdGreaterThan, slope, SQRT_2 + 1.0)];
    let [rise, run] = [FSub, FAdd].map(|kind| c.with_float(kind, slope, 1.0));
    let turned = [c.replace_if(is_steep, -1.0, rise), c.select(is_steep, slope, run)];
    let turned = c.apply(FDiv, turned);
    let rest = c.select(is_flat, slope, turned);
    let start = c.choose(is_steep, [FRAC_PI_2, FRAC_PI_4], x);
    let start = c.replace_if(is_flat, 0.0, start);
    let terms: Vec<f64> = (0..21).map(|n| (-1_f64).powi(n) / f64::from(2 * n + 1)).collect();
    let angle = odd_polynomial(c, rest, &terms);
    c.apply(FAdd, [start, angle])
}

/// Drivers lose -0 and NaN in `Atan`.
pub(super) fn atan(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let angle = arctangent(c, x);
    let signed = copy_sign(c, angle, x);
    let is_nan = c.apply(IsNan, [x]);
    c.select(is_nan, x, signed)
}

/// `1 - x` and `1 + x`, of which the small one is exact.
fn distances_from_ends(c: &mut Calculator<'_, '_>, x: ValueId) -> [ValueId; 2] {
    let one = c.float(1.0, &c.ty(x));
    [FSub, FAdd].map(|kind| c.apply(kind, [one, x]))
}

/// The angle whose sine is `x` and whose cosine is `√((1 - x)(1 + x))`.
pub(super) fn asin(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let distances = distances_from_ends(c, x);
    let square = c.apply(FMul, distances);
    let cosine = c.apply(GlSqrt, [square]);
    let tangent = c.apply(FDiv, [x, cosine]);
    atan(c, tangent)
}

/// `2 atan(√((1 - x) / (1 + x)))`.
pub(super) fn acos(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let distances = distances_from_ends(c, x);
    let square = c.apply(FDiv, distances);
    let tangent = c.apply(GlSqrt, [square]);
    let half = atan(c, tangent);
    c.with_float(FMul, half, 2.0)
}

/// From the arctangent of a ratio that is at most one.
pub(super) fn atan2(c: &mut Calculator<'_, '_>, y: ValueId, x: ValueId) -> ValueId {
    let [height, width] = [y, x].map(|each| c.apply(GlFAbs, [each]));
    let is_steep = c.apply(FOrdGreaterThan, [height, width]);
    let short = c.select(is_steep, width, height);
    let long = c.select(is_steep, height, width);
    // Vulkan divides well only by a number whose inverse is normal.
    let is_huge = c.with_float(FOrdGreaterThan, long, 2_f64.powi(100));
    let scale = c.choose(is_huge, [0.25, 2_f64.powi(24)], x);
    let scaled = [short, long].map(|each| c.apply(FMul, [each, scale]));
    // Two zeros or two infinities have no quotient.
    let is_tie = c.apply(FOrdEqual, [short, long]);
    let is_flat = c.with_float(FOrdEqual, short, 0.0);
    let quotient = c.apply(FDiv, scaled);
    let of_tie = c.choose(is_flat, [0.0, 1.0], x);
    let ratio = c.select(is_tie, of_tie, quotient);
    let mut angle = arctangent(c, ratio);
    let is_left = has_minus(c, x);
    for (is_mirrored, turn) in [(is_steep, FRAC_PI_2), (is_left, PI)] {
        let turn = c.float(turn, &c.ty(x));
        let mirrored = c.apply(FSub, [turn, angle]);
        angle = c.select(is_mirrored, mirrored, angle);
    }
    let signed = copy_sign(c, angle, y);
    let is_nan = c.apply(IsNan, [ratio]);
    c.select(is_nan, ratio, signed)
}
