//! `erf` and `erfc` in a shader. Each is found where it is small, so that a difference from one loses no digits.

use std::f64::consts::FRAC_2_SQRT_PI;

use spirl_ir::OpKind::*;
use spirl_ir::ValueId;

use super::exponentials::{exp, natural_power};
use super::series::{inverse_factorial, near_zero, odd_polynomial, polynomial};
use crate::passes::convert_arith::calculator::Calculator;
use crate::passes::convert_arith::formats::copy_sign;

/// Where `erfc` is zero in a type, and a polynomial in `t - 1/2` for `erfc(x) exp(x²) / t` up to there, with
/// `t = 4 / (4 + x)`. They interpolate at Chebyshev's nodes, and are off by 2e-8 and 2e-18.
#[rustfmt::skip]
const SINGLE_TAIL: (f64, &[f64]) = (11.0, &[
    0.2739989292878587, 0.48827463660313725, 0.7732025810255835, 1.0816753418026583, 1.3238693455382904,
    1.3926512400949462, 1.2100616000706328, 0.8557609984560818, 0.48796105704779036, -0.20860014568973484,
]);

#[rustfmt::skip]
const DOUBLE_TAIL: (f64, &[f64]) = (28.0, &[
    0.27399891525012277, 0.48827436454044104, 0.7732087022652374, 1.0817076626264401, 1.3234063515119525,
    1.3920874979235562, 1.2221042385580434, 0.8438417066337027, 0.39117156155375715, 0.03596274375435161,
    -0.11649347726437514, -0.0905283535194358, -0.0037225437661059574, 0.03862965262604573, 0.01922916342408525,
    -0.011688775991629425, -0.013865639964265857, 0.002588681832800185, 0.008124512745502119, -0.0004438504246150914,
    -0.003988050888609073, 0.0003339209913155285, 0.0009525832472292394,
]);

pub(super) fn erf(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let one = c.float(1.0, &c.ty(x));
    let (tail, terms) = if c.width(x) == 64 { (tail(c, x), 10) } else { (rough_tail(c, x), 5) };
    let positive = c.apply(FSub, [one, tail]);
    let closed = copy_sign(c, positive, x);
    let term = |n: u32| FRAC_2_SQRT_PI * inverse_factorial(n) / f64::from(2 * n + 1) * (-1_f64).powi(n as i32);
    let series = odd_polynomial(c, x, &(0..terms).map(term).collect::<Vec<f64>>());
    near_zero(c, x, 0.25, series, closed)
}

pub(super) fn erfc(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let (tail, two) = (tail(c, x), c.float(2.0, &c.ty(x)));
    let of_negative = c.apply(FSub, [two, tail]);
    let is_negative = c.with_float(FOrdLessThan, x, 0.0);
    c.select(is_negative, of_negative, tail)
}

/// `erfc(|x|)` by formula 7.1.26 of Abramowitz and Stegun, which is off by less than 1.5e-7.
fn rough_tail(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let magnitude = c.apply(GlFAbs, [x]);
    let one = c.float(1.0, &c.ty(x));
    let divisor = polynomial(c, magnitude, &[1.0, 0.3275911]);
    let t = c.apply(FDiv, [one, divisor]);
    let factor = polynomial(c, t, &[0.0, 0.254829592, -0.284496736, 1.421413741, -1.453152027, 1.061405429]);
    let square = c.apply(FMul, [x, x]);
    let exponent = c.apply(FNegate, [square]);
    let bell = natural_power(c, exponent);
    c.apply(FMul, [factor, bell])
}

/// `erfc(|x|)`, with all its digits however small it is.
fn tail(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let (end, coefficients) = if c.width(x) == 64 { DOUBLE_TAIL } else { SINGLE_TAIL };
    let magnitude = c.apply(GlFAbs, [x]);
    let is_past = c.with_float(FOrdGreaterThan, magnitude, end);
    let x = c.replace_if(is_past, end, magnitude);
    let parts = [c.float(4.0, &c.ty(x)), c.with_float(FAdd, x, 4.0)];
    let t = c.apply(FDiv, parts);
    let centred = c.with_float(FSub, t, 0.5);
    let factor = polynomial(c, centred, coefficients);
    let mut product = c.apply(FMul, [factor, t]);

    // The power would magnify the rounding of a square, so that is split into an exact one and a small rest.
    let steps = c.with_float(FMul, x, 64.0);
    let steps = c.apply(GlFloor, [steps]);
    let coarse = c.with_float(FMul, steps, 1.0 / 64.0);
    let rest = [c.apply(FSub, [coarse, x]), c.apply(FAdd, [coarse, x])];
    let square = [c.apply(FNegate, [coarse]), coarse];
    for factors in [rest, square] {
        let exponent = c.apply(FMul, factors);
        let power = exp(c, exponent);
        product = c.apply(FMul, [product, power]);
    }
    product
}
