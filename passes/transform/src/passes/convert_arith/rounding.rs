//! Rounds floats to whole numbers, and to the values of a narrower type.
//!
//! A narrow float that the target lacks is held in an `f32`, and is rounded after each op. That rounds twice, which
//! changes no sum, product, quotient or square root, since an `f32` has more than twice the digits.

use spirl_ir::OpKind::*;
use spirl_ir::ValueId;

use super::calculator::Calculator;
use super::formats::{Format, biased_exponent, convert, copy_sign, power_of_two, top_word, with_top_word};
use crate::convert::Converted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rounding {
    NearestEven,
    NearestAway,
    TowardZero,
    Upward,
    Downward,
}

pub(crate) fn to_whole(c: &mut Calculator<'_, '_>, x: ValueId, rounding: Rounding) -> ValueId {
    match rounding {
        // Mesa's software driver gets `RoundEven` of an `f64` wrong.
        Rounding::NearestEven if c.width(x) == 64 && !c.is_kernel() => to_nearest(c, x, rounding),
        Rounding::NearestEven => c.apply(GlRoundEven, [x]),
        Rounding::Upward => c.apply(GlCeil, [x]),
        Rounding::Downward => c.apply(GlFloor, [x]),
        Rounding::TowardZero => {
            let is_negative = c.with_float(FOrdLessThan, x, 0.0);
            let [up, down] = [GlCeil, GlFloor].map(|kind| c.apply(kind, [x]));
            c.select(is_negative, up, down)
        }
        Rounding::NearestAway if c.is_kernel() => c.apply(ClRound, [x]),
        // GLSL's own `Round` may take halves either way.
        Rounding::NearestAway => to_nearest(c, x, rounding),
    }
}

/// Looks at the fraction, since adding a half first would round twice.
fn to_nearest(c: &mut Calculator<'_, '_>, x: ValueId, rounding: Rounding) -> ValueId {
    let magnitude = c.apply(GlFAbs, [x]);
    let whole = c.apply(GlFloor, [magnitude]);
    let fraction = c.apply(FSub, [magnitude, whole]);
    let mut goes_up = c.with_float(FOrdGreaterThanEqual, fraction, 0.5);
    if rounding == Rounding::NearestEven {
        let half = c.with_float(FMul, whole, 0.5);
        let whole_half = c.apply(GlFloor, [half]);
        let is_odd = c.apply(FOrdNotEqual, [half, whole_half]);
        let is_past = c.with_float(FOrdGreaterThan, fraction, 0.5);
        goes_up = c.select(is_odd, goes_up, is_past);
    }
    let step = c.choose(goes_up, [1.0, 0.0], x);
    let rounded = c.apply(FAdd, [whole, step]);
    copy_sign(c, rounded, x)
}

/// What a formula gave for a float result, in that result's type.
pub(crate) fn rounded_result(c: &mut Calculator<'_, '_>, x: ValueId) -> Converted<ValueId> {
    let format = Format::of(c.op().results().next().expect("it has a result").ty());
    let ty = c.rw.result_type(0)?;
    let is_emulated = i64::from(c.bits(&ty)) > format.width || format.is_cut_single();
    let x = if is_emulated && !c.may_rearrange() { to_format(c, x, format, Rounding::NearestEven) } else { x };
    Ok(convert(c, x, ty))
}

/// The same for a result that its type is known to hold.
pub(crate) fn exact_result(c: &mut Calculator<'_, '_>, x: ValueId) -> Converted<ValueId> {
    let ty = c.rw.result_type(0)?;
    Ok(convert(c, x, ty))
}

/// An `f32` or an `f64`, rounded to a value of a narrower format. Every step is exact but for one that gives a whole
/// number, so it does not matter how the driver rounds.
pub(super) fn to_format(c: &mut Calculator<'_, '_>, x: ValueId, to: Format, rounding: Rounding) -> ValueId {
    let ty = c.ty(x);
    let from = Format::of(&c.ty(x));
    if from.width == 32 && to.is_cut_single() {
        return to_top_half(c, x, rounding);
    }
    // Subnormal numbers are as far apart as the least normal ones.
    let exponent = biased_exponent(c, x);
    let exponent = c.with_int(GlUMax, exponent, from.bias + 1 - to.bias);
    let of_step = c.with_int(ISub, exponent, to.fraction);
    let twice_bias = c.int(2 * from.bias, &c.ty(of_step));
    let of_inverse = c.apply(ISub, [twice_bias, of_step]);
    let [step, inverse] = [of_step, of_inverse].map(|each| power_of_two(c, each, &ty));
    let steps = c.apply(FMul, [x, inverse]);
    let steps = to_whole(c, steps, rounding);
    let rounded = c.apply(FMul, [steps, step]);

    let greatest = to.greatest();
    let [above, below] = match rounding {
        Rounding::NearestEven | Rounding::NearestAway => [f64::INFINITY, f64::NEG_INFINITY],
        Rounding::TowardZero => [greatest, -greatest],
        Rounding::Upward => [f64::INFINITY, -greatest],
        Rounding::Downward => [greatest, f64::NEG_INFINITY],
    };
    let is_above = c.with_float(FOrdGreaterThan, rounded, greatest);
    let is_below = c.with_float(FOrdLessThan, rounded, -greatest);
    let bounded = c.replace_if(is_above, above, rounded);
    let bounded = c.replace_if(is_below, below, bounded);
    if above.is_infinite() && below.is_infinite() {
        return bounded;
    }
    let is_infinite = c.apply(IsInf, [x]);
    c.select(is_infinite, x, bounded)
}

/// From `f32` to `bf16`, where a carry out of the low half of the bits is all there is to rounding.
fn to_top_half(c: &mut Calculator<'_, '_>, x: ValueId, rounding: Rounding) -> ValueId {
    let bits = top_word(c, x);
    let carried = match rounding {
        Rounding::TowardZero => bits,
        Rounding::NearestAway => c.with_int(IAdd, bits, 0x8000),
        Rounding::NearestEven => {
            let kept = c.with_int(ShiftRightLogical, bits, 16);
            let parts = [c.with_int(BitwiseAnd, kept, 1), c.with_int(IAdd, bits, 0x7fff)];
            c.apply(IAdd, parts)
        }
        Rounding::Upward | Rounding::Downward => {
            let grows = c.with_int(if rounding == Rounding::Upward { SGreaterThanEqual } else { SLessThan }, bits, 0);
            let grown = c.with_int(IAdd, bits, 0xffff);
            c.select(grows, grown, bits)
        }
    };
    let cut = c.with_int(BitwiseAnd, carried, !0xffff);
    let rounded = with_top_word(c, x, cut);
    let is_nan = c.apply(IsNan, [x]);
    c.replace_if(is_nan, f64::NAN, rounded)
}
