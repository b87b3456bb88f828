//! Powers and roots. GLSL's `Pow` is undefined for a negative base, and for zero to a power that is not positive.
//! Neither it nor OpenCL's need be exact for any argument, so whole powers are multiplied out.

use spirl_ir::OpKind::*;
use spirl_ir::{Type, ValueId};

use super::{exponentials, logarithms, may_approximate};
use crate::convert::Converted;
use crate::passes::convert_arith::calculator::{Calculator, Extension};
use crate::passes::convert_arith::floats::hide_zeros;
use crate::passes::convert_arith::formats::{Format, biased_exponent, computable, copy_sign, power_of_two, widened};

pub(super) fn plain_cbrt(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let magnitude = c.apply(GlFAbs, [x]);
    let root = c.with_float(GlPow, magnitude, 1.0 / 3.0);
    signed_root(c, root, magnitude, x)
}

/// A step of Newton's method mends `Pow`, whose error grows with the exponent of its base.
pub(super) fn cbrt(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let magnitude = c.apply(GlFAbs, [x]);
    let is_subnormal = c.with_float(FOrdLessThan, magnitude, Format::of(&c.ty(x)).least_normal());
    let scale = c.choose(is_subnormal, [2_f64.powi(54), 1.0], x);
    let cube = c.apply(FMul, [magnitude, scale]);
    let guess = if c.is_kernel() || c.width(x) < 64 {
        c.with_float(GlPow, cube, 1.0 / 3.0)
    } else {
        let logarithm = logarithms::log2(c, cube);
        let third = c.with_float(FMul, logarithm, 1.0 / 3.0);
        exponentials::exp2(c, third)
    };
    let square = c.apply(FMul, [guess, guess]);
    let quotient = c.apply(FDiv, [cube, square]);
    let gap = c.apply(FSub, [quotient, guess]);
    let step = c.with_float(FMul, gap, 1.0 / 3.0);
    let parts = [c.apply(FAdd, [guess, step]), c.choose(is_subnormal, [0.5_f64.powi(18), 1.0], x)];
    let root = c.apply(FMul, parts);
    signed_root(c, root, magnitude, x)
}

/// Zeros, infinities and NaN are their own roots.
fn signed_root(c: &mut Calculator<'_, '_>, root: ValueId, magnitude: ValueId, x: ValueId) -> ValueId {
    let bounds = [c.with_float(FOrdGreaterThan, magnitude, 0.0), c.with_float(FOrdLessThan, magnitude, f64::INFINITY)];
    let is_ordinary = c.apply(LogicalAnd, bounds);
    let signed = copy_sign(c, root, x);
    c.select(is_ordinary, signed, x)
}

pub(super) fn by_float(c: &mut Calculator<'_, '_>, x: ValueId, y: ValueId) -> ValueId {
    if let Some(power) = by_constant(c, x, y) {
        return power;
    }
    // NaN to the zeroth power is 1, so only a base can be hidden.
    let x = if c.known_numbers(y).is_empty() { hide_zeros(c, [x, y])[0] } else { x };
    let is_plain = may_approximate(c, x);
    let [x, y] = [x, y].map(|each| if is_plain { each } else { widened(c, each) });
    let power = if c.is_kernel() { c.apply(ClPow, [x, y]) } else { of_any_base(c, x, y) };
    if is_plain { power } else { exact_if_whole(c, x, y, power) }
}

pub(super) fn by_integer(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let x = c.rw.operand(0)?;
    let n = c.integer(1, Extension::Sign)?;
    let x = computable(c, x);
    if let Some(power) = by_constant(c, x, n) {
        return Ok(power);
    }
    // The exponent may be too large for a narrow float.
    let x = widened(c, x);
    let y = c.emit(ConvertSToF, [n], c.ty(x));
    let is_odd = c.lowest_bit(n);
    let power = signed_power(c, x, y, is_odd);
    Ok(if may_approximate(c, x) { power } else { exact_if_whole(c, x, y, power) })
}

/// The greatest exponent at which a float can hold the power of a base that is no power of two: that of 3.
fn greatest_exact_exponent(c: &Calculator<'_, '_>, x: ValueId) -> u32 {
    if c.width(x) == 64 { 33 } else { 15 }
}

/// A small positive exponent that is known takes only its own products.
fn by_constant(c: &mut Calculator<'_, '_>, x: ValueId, exponent: ValueId) -> Option<ValueId> {
    let mut known = c.known_numbers(exponent);
    known.dedup();
    let n = (1..=greatest_exact_exponent(c, x)).find(|&n| known == [f64::from(n)])?;
    let base = widened(c, x);
    let mut power = base;
    for bit in (0..n.ilog2()).rev() {
        power = c.apply(FMul, [power, power]);
        if n >> bit & 1 == 1 {
            power = c.apply(FMul, [power, base]);
        }
    }
    Some(power)
}

/// Replaces `power` by a product where that can be exact. For any larger exponent, the errors of its factors would
/// add up. The formula of a shader is exact for powers of two by itself.
fn exact_if_whole(c: &mut Calculator<'_, '_>, x: ValueId, y: ValueId, power: ValueId) -> ValueId {
    let ty = c.ty(x);
    let format = Format::of(&c.ty(x));
    let mut greatest = greatest_exact_exponent(c, x);
    let mut limit = c.float(greatest.into(), &ty);
    if c.is_kernel() {
        greatest = (format.bias + format.fraction) as u32;
        let exponent = biased_exponent(c, x);
        let parts = [c.apply(GlFAbs, [x]), power_of_two(c, exponent, &ty)];
        let is_power_of_two = c.apply(FOrdEqual, parts);
        limit = c.replace_if(is_power_of_two, greatest.into(), limit);
    }
    let size = c.apply(GlFAbs, [y]);
    let whole = c.apply(GlFloor, [size]);
    let conditions = [c.apply(FOrdEqual, [size, whole]), c.apply(FOrdLessThanEqual, [size, limit])];
    let is_small = c.apply(LogicalAnd, conditions);
    let count = c.select(is_small, size, limit);
    let count = c.emit(ConvertFToU, [count], ty.with_scalar(Type::I32));

    let one = c.float(1.0, &ty);
    let mut product = one;
    let mut square = x;
    for bit in 0..=greatest.ilog2() {
        if bit > 0 {
            square = c.apply(FMul, [square, square]);
        }
        let masked = c.with_int(BitwiseAnd, count, 1 << bit);
        let is_set = c.with_int(INotEqual, masked, 0);
        let more = c.apply(FMul, [product, square]);
        product = c.select(is_set, more, product);
    }

    // A product that has left the normal range may have an inverse that has not.
    let magnitude = c.apply(GlFAbs, [product]);
    let least = format.least_normal();
    let bounds =
        [c.with_float(FOrdGreaterThan, magnitude, least), c.with_float(FOrdLessThan, magnitude, least.recip())];
    let is_invertible = c.apply(LogicalAnd, bounds);
    let inverse = c.apply(FDiv, [one, product]);
    let is_negative = c.with_float(FOrdLessThan, y, 0.0);
    let of_negative = c.select(is_invertible, inverse, power);
    let multiplied = c.select(is_negative, of_negative, product);
    c.select(is_small, multiplied, power)
}

/// C's `pow`, for a shader.
fn of_any_base(c: &mut Calculator<'_, '_>, x: ValueId, y: ValueId) -> ValueId {
    let half = c.with_float(FMul, y, 0.5);
    let [has_fraction, half_has_fraction] = [y, half].map(|each| {
        let whole = c.apply(GlFloor, [each]);
        c.apply(FUnordNotEqual, [each, whole])
    });
    let is_whole = c.apply(LogicalNot, [has_fraction]);
    let is_odd = c.apply(LogicalAnd, [is_whole, half_has_fraction]);
    let power = signed_power(c, x, y, is_odd);
    if c.may_assume("nnan") {
        return power;
    }
    let bounds = [c.with_float(FOrdLessThan, x, 0.0), c.with_float(FOrdGreaterThan, x, f64::NEG_INFINITY)];
    let is_negative = c.apply(LogicalAnd, bounds);
    let is_complex = c.apply(LogicalAnd, [is_negative, has_fraction]);
    c.replace_if(is_complex, f64::NAN, power)
}

/// The power of the base's magnitude, with the base's sign if the exponent is odd.
fn signed_power(c: &mut Calculator<'_, '_>, x: ValueId, y: ValueId, is_odd: ValueId) -> ValueId {
    let magnitude = c.apply(GlFAbs, [x]);
    let power = if c.is_kernel() { c.apply(ClPow, [magnitude, y]) } else { of_magnitude(c, magnitude, y) };
    let signed = copy_sign(c, power, x);
    c.select(is_odd, signed, power)
}

fn of_magnitude(c: &mut Calculator<'_, '_>, x: ValueId, y: ValueId) -> ValueId {
    let power = if may_approximate(c, x) {
        plain_power(c, x, y)
    } else {
        let logarithm = logarithms::log2(c, x);
        let exponent = c.apply(FMul, [logarithm, y]);
        exponentials::exp2(c, exponent)
    };
    let cases = [c.with_float(FOrdEqual, x, 1.0), c.with_float(FOrdEqual, y, 0.0)];
    let is_one = c.apply(LogicalOr, cases);
    c.replace_if(is_one, 1.0, power)
}

/// `Pow`, and the special values that the op's flags do not rule out.
fn plain_power(c: &mut Calculator<'_, '_>, x: ValueId, y: ValueId) -> ValueId {
    let mut power = c.apply(GlPow, [x, y]);
    if !c.may_assume("ninf") {
        let is_inverse = c.with_float(FOrdLessThan, y, 0.0);
        for (base, results) in [(0.0, [f64::INFINITY, 0.0]), (f64::INFINITY, [0.0, f64::INFINITY])] {
            let is_case = c.with_float(FOrdEqual, x, base);
            let result = c.choose(is_inverse, results, x);
            power = c.select(is_case, result, power);
        }
    }
    if !c.may_assume("nnan") {
        for operand in [x, y] {
            let is_nan = c.apply(IsNan, [operand]);
            power = c.select(is_nan, operand, power);
        }
    }
    power
}

/// Squares and multiplies once for each bit of the exponent, which needs no loop.
pub(super) fn of_integer(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let (base, n) = (c.integer(0, Extension::Sign)?, c.integer(1, Extension::Sign)?);
    let [zero, one] = [0, 1].map(|each| c.int(each, &c.ty(base)));
    let mut product = one;
    let mut square = base;
    for bit in 0..(c.bits(c.op().result().ty()) - 1).max(1) {
        square = if bit == 0 { base } else { c.apply(IMul, [square, square]) };
        let masked = c.with_int(BitwiseAnd, n, 1 << bit);
        let is_set = c.apply(INotEqual, [masked, zero]);
        let more = c.apply(IMul, [product, square]);
        product = c.select(is_set, more, product);
    }
    // A negative power rounds to zero, unless the base is 1 or -1.
    let magnitude = c.apply(GlSAbs, [base]);
    let conditions = [c.apply(SLessThan, [n, zero]), c.apply(INotEqual, [magnitude, one])];
    let vanishes = c.apply(LogicalAnd, conditions);
    let power = c.select(vanishes, zero, product);
    Ok(c.integer_result(power))
}
