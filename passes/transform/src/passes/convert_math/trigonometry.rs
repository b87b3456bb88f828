//! The circular functions of a shader, and their inverses.
//!
//! Vulkan bounds only the absolute error of `Sin` and `Cos`, and that only between -π and π.

use std::f64::consts::{FRAC_PI_2, PI};

use spirl_ir::OpKind::*;
use spirl_ir::ValueId;

use super::series::{even_polynomial, inverse_factorial, odd_polynomial};
use crate::passes::convert_arith::calculator::Calculator;
use crate::passes::convert_arith::formats::{SIGN_BIT, copy_sign, has_minus, top_word, with_top_word};
use crate::passes::convert_arith::integers::low_and_high;

/// 2/π, with the point after the first word.
const TWO_OVER_PI: [i64; 8] =
    [0, 0xa2f9_836e, 0x4e44_1529, 0xfc27_57d1, 0xf534_ddc0, 0xdb62_9599, 0x3c43_9041, 0xfe51_63ab];

pub(super) fn sin(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    if c.width(x) == 64 { c.apply(GlSin, [x]) } else { Reduced::of(c, x).sine(c, x) }
}

pub(super) fn cos(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    if c.width(x) == 64 { c.apply(GlCos, [x]) } else { Reduced::of(c, x).cosine(c) }
}

pub(super) fn sincos(c: &mut Calculator<'_, '_>, x: ValueId) -> [ValueId; 2] {
    // The formula is for `f32`. The instructions are refused for `f64`, with the reason.
    if c.width(x) == 64 {
        return [sin(c, x), cos(c, x)];
    }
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
        let [high, low] = in_quarter_turns(c, magnitude);
        let rounded = c.with_int(IAdd, high, 1 << 29);
        let quarters = c.with_int(ShiftRightLogical, rounded, 30);
        // Read as signed, the bits after the point are the distance from the nearest quarter.
        let parts = [c.with_int(ShiftLeftLogical, high, 2), c.with_int(ShiftRightLogical, low, 30)];
        let upper = c.apply(BitwiseOr, parts);
        let lower = c.with_int(ShiftLeftLogical, low, 2);
        let upper = c.emit(ConvertSToF, [upper], c.ty(x));
        let lower = c.emit(ConvertUToF, [lower], c.ty(x));
        let lower = c.with_float(FMul, lower, 0.5_f64.powi(32));
        let distance = c.apply(FAdd, [upper, lower]);
        let rest = c.with_float(FMul, distance, FRAC_PI_2 * 0.5_f64.powi(32));

        let is_small = c.with_float(FOrdLessThan, magnitude, 0.75);
        let none = c.int(0, &c.ty(quarters));
        let rest = c.select(is_small, magnitude, rest);
        let quarters = c.select(is_small, none, quarters);
        let is_special = c.with_float(FUnordEqual, magnitude, f64::INFINITY);
        let rest = c.replace_if(is_special, f64::NAN, rest);
        let term = |n: u32| if n % 4 < 2 { inverse_factorial(n) } else { -inverse_factorial(n) };
        let sine = odd_polynomial(c, rest, &[1, 3, 5, 7, 9].map(term));
        Reduced { quarters, sine, cosine: even_polynomial(c, rest, &[0, 2, 4, 6, 8].map(term)) }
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

/// An `f32` of at least a half, times 2/π and modulo 4, in two words with the point after two bits.
///
/// This is Payne and Hanek's reduction. The exponent chooses 96 bits of 2/π: those before them only add whole turns,
/// and those after them are too small to matter.
fn in_quarter_turns(c: &mut Calculator<'_, '_>, x: ValueId) -> [ValueId; 2] {
    let bits = top_word(c, x);
    let exponent = c.with_int(ShiftRightLogical, bits, 23);
    let start = c.with_int(ISub, exponent, 120);
    let mut words = [0, 1, 2, 3].map(|n| c.int(TWO_OVER_PI[n], &c.ty(bits)));
    for (skipped, later) in (0..).zip(TWO_OVER_PI.windows(4)).skip(1) {
        let is_later = c.with_int(SGreaterThanEqual, start, 32 * skipped);
        for (word, &later) in words.iter_mut().zip(later) {
            let later = c.int(later, &c.ty(bits));
            *word = c.select(is_later, later, *word);
        }
    }
    let shift = c.with_int(BitwiseAnd, start, 31);
    let back = c.with_int(BitwiseXor, shift, 31);
    let window = [0, 1, 2].map(|n| {
        // A shift by all 32 bits is undefined.
        let next = c.with_int(ShiftRightLogical, words[n + 1], 1);
        let parts = [c.apply(ShiftLeftLogical, [words[n], shift]), c.apply(ShiftRightLogical, [next, back])];
        c.apply(BitwiseOr, parts)
    });

    let fraction = c.with_int(BitwiseAnd, bits, (1 << 23) - 1);
    let mantissa = c.with_int(BitwiseOr, fraction, 1 << 23);
    let [_, from_last] = low_and_high(c, UMulExtended, [mantissa, window[2]]);
    let [low, from_middle] = low_and_high(c, UMulExtended, [mantissa, window[1]]);
    let [low, carry] = low_and_high(c, IAddCarry, [low, from_last]);
    let high = c.apply(IMul, [mantissa, window[0]]);
    let high = c.apply(IAdd, [high, from_middle]);
    [c.apply(IAdd, [high, carry]), low]
}

/// Drivers lose -0 and NaN in `Atan`.
pub(super) fn atan(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let angle = c.apply(GlAtan, [x]);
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
    let mut angle = c.apply(GlAtan, [ratio]);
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
