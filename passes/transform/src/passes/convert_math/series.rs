//! Power series, for the arguments near zero at which a closed form cancels its leading digits.

use spirl_ir::OpKind::*;
use spirl_ir::ValueId;

use crate::passes::convert_arith::calculator::Calculator;

/// The coefficients start with that of the constant term.
pub(super) fn polynomial(c: &mut Calculator<'_, '_>, x: ValueId, coefficients: &[f64]) -> ValueId {
    let (&highest, lower) = coefficients.split_last().expect("there is a coefficient");
    let highest = c.float(highest, &c.ty(x));
    lower.iter().rfold(highest, |sum, &coefficient| {
        let product = c.apply(FMul, [sum, x]);
        c.with_float(FAdd, product, coefficient)
    })
}

/// A polynomial in the square of `x`.
pub(super) fn even_polynomial(c: &mut Calculator<'_, '_>, x: ValueId, coefficients: &[f64]) -> ValueId {
    let square = c.apply(FMul, [x, x]);
    polynomial(c, square, coefficients)
}

/// `x` times that.
pub(super) fn odd_polynomial(c: &mut Calculator<'_, '_>, x: ValueId, coefficients: &[f64]) -> ValueId {
    let factor = even_polynomial(c, x, coefficients);
    c.apply(FMul, [factor, x])
}

pub(super) fn inverse_factorial(n: u32) -> f64 {
    (1..=n).map(f64::from).product::<f64>().recip()
}

/// `series` for an `x` that is less than `limit` from zero, and else `closed`.
pub(super) fn near_zero(
    c: &mut Calculator<'_, '_>,
    x: ValueId,
    limit: f64,
    series: ValueId,
    closed: ValueId,
) -> ValueId {
    let magnitude = c.apply(GlFAbs, [x]);
    let is_near = c.with_float(FOrdLessThan, magnitude, limit);
    c.select(is_near, series, closed)
}
