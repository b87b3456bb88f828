//! The exact remainder of two floats. `FRem` may be computed from a rounded quotient, which leaves nothing of the
//! remainder once the quotient is large.
//!
//! With the operands as whole numbers times powers of two, the remainder is that of `dividend * 2^gap` by `divisor`.
//! The power is found by squaring modulo the divisor, in a few steps and with no loop.

use spirl_ir::OpKind::*;
use spirl_ir::{Type, ValueId};

use super::calculator::Calculator;
use super::formats::Format;
use crate::convert::Converted;

/// For `f32` and `f64`.
pub(super) fn exact(c: &mut Calculator<'_, '_>, x: ValueId, y: ValueId) -> Converted<ValueId> {
    let floats = c.ty(x);
    let format = Format::of(&c.ty(x));
    let ints = c.bits_type(x).ok_or(
        "an exact remainder of `f64` takes the capability `Int64`; add that to the target, or `fastmath<afn>` to the op",
    )?;
    let sign_bit = 1 << (format.width - 1);
    let bits = [x, y].map(|each| c.emit(Bitcast, [each], ints.clone()));
    let magnitudes = bits.map(|each| c.with_int(BitwiseAnd, each, !sign_bit));
    let [(dividend, high), (divisor, low)] = magnitudes.map(|each| split(c, each, format));
    let gap = c.apply(ISub, [high, low]);
    let gap = c.with_int(GlSMax, gap, 0);

    let modulus = Modulus::new(c, divisor, &floats);
    let power = modulus.power_of_two(c, gap, format);
    let rest = modulus.product(c, power, dividend);
    let rest = c.apply(UMod, [rest, modulus.value]);
    let rest = join(c, rest, low, &floats);

    let is_smaller = c.apply(ULessThan, magnitudes);
    let parts = [c.select(is_smaller, magnitudes[0], rest), c.with_int(BitwiseAnd, bits[0], sign_bit)];
    let signed = c.apply(BitwiseOr, parts);
    let result = c.emit(Bitcast, [signed], floats);

    let infinity = (2 * format.bias + 1) << format.fraction;
    let by_zero = c.with_int(IEqual, magnitudes[1], 0);
    let specials =
        [c.with_int(UGreaterThanEqual, magnitudes[0], infinity), c.with_int(UGreaterThan, magnitudes[1], infinity)];
    let is_special = c.apply(LogicalOr, specials);
    let has_none = c.apply(LogicalOr, [by_zero, is_special]);
    Ok(c.replace_if(has_none, f64::NAN, result))
}

/// From the bits of a magnitude to a whole number and a scale: the float is that many of the least subnormal number,
/// shifted left by the scale.
fn split(c: &mut Calculator<'_, '_>, bits: ValueId, format: Format) -> (ValueId, ValueId) {
    let exponent = c.with_int(ShiftRightLogical, bits, format.fraction);
    let exponent = c.with_int(GlUMax, exponent, 1);
    let scale = c.with_int(ISub, exponent, 1);
    let raised = c.with_int(ShiftLeftLogical, scale, format.fraction);
    (c.apply(ISub, [bits, raised]), scale)
}

/// The inverse of [`split`], for a whole number that may have leading zeros.
fn join(c: &mut Calculator<'_, '_>, whole: ValueId, scale: ValueId, floats: &Type) -> ValueId {
    let format = Format::of(floats);
    let unscaled = c.emit(ConvertSToF, [whole], floats.clone());
    let exponent = c.with_int(ISub, scale, format.bias + format.fraction - 1);
    let parts = [c.emit(Bitcast, [unscaled], c.ty(whole)), c.with_int(ShiftLeftLogical, exponent, format.fraction)];
    let normal = c.apply(IAdd, parts);
    let shift = c.with_int(GlUMin, scale, format.fraction);
    let subnormal = c.apply(ShiftLeftLogical, [whole, shift]);
    let conditions = [c.with_int(INotEqual, whole, 0), c.with_int(SGreaterThanEqual, normal, 1 << format.fraction)];
    let is_normal = c.apply(LogicalAnd, conditions);
    c.select(is_normal, normal, subnormal)
}

struct Modulus {
    value: ValueId,
    /// As a float.
    inverse: ValueId,
}

impl Modulus {
    fn new(c: &mut Calculator<'_, '_>, divisor: ValueId, floats: &Type) -> Modulus {
        let value = c.with_int(GlUMax, divisor, 1);
        let parts = [c.float(1.0, floats), c.emit(ConvertSToF, [value], floats.clone())];
        Modulus { value, inverse: c.apply(FDiv, parts) }
    }

    /// A positive number of under 64 moduli that is congruent to `a * b`, for an `a` below the modulus.
    ///
    /// Floats give the quotient to within 16 at Vulkan's precision. What is left of the product is then small, so
    /// integers that wrap find it exactly.
    fn product(&self, c: &mut Calculator<'_, '_>, a: ValueId, b: ValueId) -> ValueId {
        let floats = c.ty(self.inverse);
        let factors = [a, b].map(|each| c.emit(ConvertSToF, [each], floats.clone()));
        let estimate = c.apply(FMul, factors);
        let estimate = c.apply(FMul, [estimate, self.inverse]);
        let quotient = c.emit(ConvertFToS, [estimate], c.ty(a));
        let too_few = c.with_int(ISub, quotient, 32);
        let parts = [c.apply(IMul, [a, b]), c.apply(IMul, [too_few, self.value])];
        c.apply(ISub, parts)
    }

    /// A shift takes the high bits of the exponent, and each lower one takes a squaring.
    fn power_of_two(&self, c: &mut Calculator<'_, '_>, exponent: ValueId, format: Format) -> ValueId {
        let low_bits = i64::from((2 * (format.bias + 1) / format.width).ilog2());
        let parts = [c.int(1, &c.ty(exponent)), c.with_int(ShiftRightLogical, exponent, low_bits)];
        let first = c.apply(ShiftLeftLogical, parts);
        let mut power = c.apply(UMod, [first, self.value]);
        for bit in (0..low_bits).rev() {
            let square = self.product(c, power, power);
            let lowered = c.with_int(ShiftRightLogical, exponent, bit);
            let doubling = c.with_int(BitwiseAnd, lowered, 1);
            let doubled = c.apply(ShiftLeftLogical, [square, doubling]);
            power = c.apply(UMod, [doubled, self.value]);
        }
        power
    }
}
