//! Powers and roots. GLSL's `Pow` is undefined for a negative base, and for zero to a power that is not positive.

use spirl_ir::OpKind::*;
use spirl_ir::{Type, ValueId};

use super::formulas::copy_sign;
use crate::convert::Converted;
use crate::passes::convert_arith::calculator::{Calculator, Extension};

pub(super) fn of_two(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    if !c.is_kernel() && GlExp2.releases().contains(c.rw.types.release) {
        return c.apply(GlExp2, [x]);
    }
    let two = c.float(2.0, &c.ty(x));
    c.apply(GlPow, [two, x])
}

pub(super) fn cube_root(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let magnitude = c.apply(GlFAbs, [x]);
    let root = c.with_float(GlPow, magnitude, 1.0 / 3.0);
    copy_sign(c, root, x)
}

pub(super) fn by_float(c: &mut Calculator<'_, '_>, x: ValueId, y: ValueId) -> ValueId {
    if c.is_kernel() {
        return c.apply(ClPow, [x, y]);
    }
    if c.is_like_mlir() {
        return like_mlir(c, x, y);
    }
    let half = c.with_float(FMul, y, 0.5);
    let [has_fraction, half_has_fraction] = [y, half].map(|each| {
        let whole = c.apply(GlFloor, [each]);
        c.apply(FUnordNotEqual, [each, whole])
    });
    let is_odd = c.apply(LogicalNotEqual, [has_fraction, half_has_fraction]);
    let power = signed_power(c, x, y, is_odd);
    let bounds = [c.with_float(FOrdLessThan, x, 0.0), c.with_float(FOrdGreaterThan, x, f64::NEG_INFINITY)];
    let is_negative = c.apply(LogicalAnd, bounds);
    let (is_complex, nan) = (c.apply(LogicalAnd, [is_negative, has_fraction]), c.float(f64::NAN, &c.ty(x)));
    c.select(is_complex, nan, power)
}

/// Right for a negative base, as long as the exponent fits an `i32`.
fn like_mlir(c: &mut Calculator<'_, '_>, x: ValueId, y: ValueId) -> ValueId {
    let [zero, nan] = [0.0, f64::NAN].map(|each| c.float(each, &c.ty(x)));
    let (is_negative, fraction) = (c.apply(FOrdLessThan, [x, zero]), c.with_float(FRem, y, 1.0));
    let has_fraction = c.apply(FOrdNotEqual, [fraction, zero]);
    let is_complex = c.apply(LogicalAnd, [has_fraction, is_negative]);
    let base = c.select(is_complex, nan, x);
    let (magnitude, whole) = (c.apply(GlFAbs, [base]), c.emit(ConvertFToS, [y], c.ty(y).with_scalar(Type::I32)));
    let (is_odd, power) = (c.lowest_bit(whole), c.apply(GlPow, [magnitude, y]));
    let (negated, flips) = (c.apply(FNegate, [power]), c.apply(LogicalAnd, [is_negative, is_odd]));
    c.select(flips, negated, power)
}

/// The power of the base's magnitude, with the base's sign if the exponent is odd.
fn signed_power(c: &mut Calculator<'_, '_>, x: ValueId, y: ValueId, is_odd: ValueId) -> ValueId {
    let [zero, one, infinity] = [0.0, 1.0, f64::INFINITY].map(|each| c.float(each, &c.ty(x)));
    let magnitude = c.apply(GlFAbs, [x]);
    let mut power = c.apply(GlPow, [magnitude, y]);
    let is_inverse = c.apply(FOrdLessThan, [y, zero]);
    let (of_zero, of_infinity) = (c.select(is_inverse, infinity, zero), c.select(is_inverse, zero, infinity));
    // Each case overrules those before it.
    for (is_case, result) in [
        (c.apply(FOrdEqual, [x, zero]), of_zero),
        (c.apply(IsInf, [x]), of_infinity),
        (c.apply(IsNan, [x]), x),
        (c.apply(IsNan, [y]), y),
        (c.apply(FOrdEqual, [magnitude, one]), one),
        (c.apply(FOrdEqual, [y, zero]), one),
    ] {
        power = c.select(is_case, result, power);
    }
    let signed = copy_sign(c, power, x);
    c.select(is_odd, signed, power)
}

pub(super) fn by_integer(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let (x, n) = (c.rw.operand(0)?, c.integer(1, Extension::Sign)?);
    let (y, is_odd) = (c.emit(ConvertSToF, [n], c.ty(x)), c.lowest_bit(n));
    Ok(signed_power(c, x, y, is_odd))
}

/// Squares and multiplies once for each bit of the exponent, which needs no loop.
pub(super) fn of_integer(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let (base, n) = (c.integer(0, Extension::Sign)?, c.integer(1, Extension::Sign)?);
    let [zero, one] = [0, 1].map(|each| c.int(each, &c.ty(base)));
    let (mut product, mut square) = (one, base);
    for bit in 0..(c.bits(c.op().result().ty()) - 1).max(1) {
        square = if bit == 0 { base } else { c.apply(IMul, [square, square]) };
        let masked = c.with_int(BitwiseAnd, n, 1 << bit);
        let (is_set, more) = (c.apply(INotEqual, [masked, zero]), c.apply(IMul, [product, square]));
        product = c.select(is_set, more, product);
    }
    // A negative power rounds to zero, unless the base is 1 or -1.
    let magnitude = c.apply(GlSAbs, [base]);
    let conditions = [c.apply(SLessThan, [n, zero]), c.apply(INotEqual, [magnitude, one])];
    let vanishes = c.apply(LogicalAnd, conditions);
    let power = c.select(vanishes, zero, product);
    Ok(c.integer_result(power))
}
