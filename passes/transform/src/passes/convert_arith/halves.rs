//! The bits of a 16-bit float, for a target that lacks that type or `i16`.
//!
//! GLSL's `PackHalf2x16` is not used, since drivers round it as they like and may flush subnormal numbers.

use spirl_ir::OpKind::*;
use spirl_ir::{Type, ValueId};

use super::calculator::Calculator;
use super::formats::{Format, SIGN_BIT, convert, top_word, widened, with_top_word};
use super::rounding::{Rounding, to_format};

const SINGLE_INFINITY: i64 = 0x7f80_0000;
const HALF_INFINITY: i64 = 0x7c00;
/// What tells the exponent of an `f32` from that of an equal `f16`.
const EXPONENT_GAP: i64 = (127 - 15) << 23;
/// How many of the least `f16` make one.
const HALF_STEPS: f64 = 16_777_216.0;

/// From floats to `i32`, with the bits that they have in `format`.
pub(super) fn pack(c: &mut Calculator<'_, '_>, x: ValueId, format: Format) -> ValueId {
    let single = widened(c, x);
    let bits = top_word(c, single);
    let unsigned = c.with_int(BitwiseAnd, bits, !SIGN_BIT);
    let magnitude = with_top_word(c, single, unsigned);
    // An op with `fastmath` flags may have left more digits.
    let rounded = to_format(c, magnitude, format, Rounding::NearestEven);
    let number = if format.is_cut_single() {
        let bits = top_word(c, rounded);
        c.with_int(ShiftRightLogical, bits, 16)
    } else {
        pack_magnitude(c, rounded, format)
    };

    let payload = c.with_int(BitwiseAnd, bits, (1 << 23) - 1);
    let payload = c.with_int(ShiftRightLogical, payload, 23 - format.fraction);
    let payload = c.with_int(GlUMax, payload, 1);
    let nan = c.with_int(BitwiseOr, payload, (2 * format.bias + 1) << format.fraction);
    let is_nan = c.with_int(UGreaterThan, unsigned, SINGLE_INFINITY);
    let packed = c.select(is_nan, nan, number);

    let sign = c.with_int(BitwiseAnd, bits, SIGN_BIT);
    let sign = c.with_int(ShiftRightLogical, sign, 16);
    c.apply(BitwiseOr, [packed, sign])
}

/// The bits of an `f16` with no sign.
fn pack_magnitude(c: &mut Calculator<'_, '_>, x: ValueId, format: Format) -> ValueId {
    let bits = top_word(c, x);
    let normal = c.with_int(ISub, bits, EXPONENT_GAP);
    let normal = c.with_int(ShiftRightLogical, normal, 23 - format.fraction);
    let normal = c.with_int(GlUMin, normal, HALF_INFINITY);
    let is_normal = c.with_float(FUnordGreaterThanEqual, x, format.least_normal());
    let small = c.replace_if(is_normal, 0.0, x);
    let steps = c.with_float(FMul, small, HALF_STEPS);
    let subnormal = c.emit(ConvertFToU, [steps], c.ty(bits));
    c.select(is_normal, normal, subnormal)
}

/// From the low bits of `i32` to the floats `ty`.
pub(super) fn unpack(c: &mut Calculator<'_, '_>, words: ValueId, format: Format, ty: Type) -> ValueId {
    let singles = ty.with_scalar(Type::F32);
    let mut bits = c.with_int(ShiftLeftLogical, words, 16);
    if !format.is_cut_single() {
        let unsigned = c.with_int(BitwiseAnd, words, 0x7fff);
        let raised = c.with_int(ShiftLeftLogical, unsigned, 23 - format.fraction);
        let normal = c.with_int(IAdd, raised, EXPONENT_GAP);
        let special = c.with_int(BitwiseOr, raised, SINGLE_INFINITY);
        let steps = c.emit(ConvertUToF, [unsigned], singles.clone());
        let subnormal = c.with_float(FMul, steps, HALF_STEPS.recip());
        let subnormal = top_word(c, subnormal);

        let is_subnormal = c.with_int(ULessThan, unsigned, 1 << format.fraction);
        let is_special = c.with_int(UGreaterThanEqual, unsigned, HALF_INFINITY);
        let finite = c.select(is_subnormal, subnormal, normal);
        let parts = [c.select(is_special, special, finite), c.with_int(BitwiseAnd, bits, SIGN_BIT)];
        bits = c.apply(BitwiseOr, parts);
    }
    let singles = c.emit(Bitcast, [bits], singles);
    convert(c, singles, ty)
}
