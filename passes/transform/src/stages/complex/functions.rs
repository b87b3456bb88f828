//! Exponentials, logarithms and the circular functions of complex numbers.

use spirl_ir::OpKind::*;

use super::arithmetic::{self, Scale};
use super::formula::{Complex, Real};

/// Past this, e to the `-2x` is below the last digit of any float, so that `sinh` and `cosh` are equal.
const FAR: f64 = 20.0;

/// Each factor times e to the `x`, which may overflow where the product does not.
fn grown<'f>(factors: Complex<'f>, x: Real<'f>) -> Complex<'f> {
    if factors.may_approximate() {
        return factors.times(x.apply(MathExp));
    }
    let is_far = x.test("ogt", FAR);
    let first = is_far.select(x * 0.5, x).apply(MathExp);
    factors.times(first).times(is_far.select(first, 1.0))
}

pub(super) fn exp(z: Complex<'_>) -> Complex<'_> {
    let [sin, cos] = z.im.sin_cos();
    let power = grown(Complex { re: cos, im: sin }, z.re);
    if z.is_assumed_finite() { power } else { Complex { im: z.im.is(0.0).select(z.im, power.im), ..power } }
}

pub(super) fn expm1(z: Complex<'_>) -> Complex<'_> {
    let power = exp(z);
    let plain = power.re - 1.0;
    if z.may_approximate() {
        return Complex { re: plain, ..power };
    }
    let half_sine = (z.im * 0.5).apply(MathSin);
    let cosm1 = half_sine * half_sine * -2.0;
    let near = z.re.apply(MathExpM1) * (cosm1 + 1.0) + cosm1;
    Complex { re: z.re.abs().test("olt", 1.0).select(near, plain), ..power }
}

pub(super) fn log(z: Complex<'_>) -> Complex<'_> {
    if z.may_approximate() {
        return Complex { re: (z.re * z.re + z.im * z.im).apply(MathLog) * 0.5, im: z.angle() };
    }
    let [greater, lesser] = z.extents();
    // Vulkan bounds no quotient by a number near the greatest.
    let scale = Scale::of(z);
    let ratio = lesser.test("oeq", greater).select(1.0, scale.apply(lesser, 1.0) / scale.apply(greater, 1.0));
    Complex { re: greater.apply(MathLog) + (ratio * ratio).apply(MathLog1p) * 0.5, im: z.angle() }
}

pub(super) fn log1p(z: Complex<'_>) -> Complex<'_> {
    let plain = log(Complex { re: z.re + 1.0, ..z });
    if z.may_approximate() {
        return plain;
    }
    let near = (z.re * (z.re + 2.0) + z.im * z.im).apply(MathLog1p) * 0.5;
    Complex { re: z.extents()[0].test("olt", 0.5).select(near, plain.re), ..plain }
}

pub(super) fn pow<'f>(z: Complex<'f>, w: Complex<'f>) -> Complex<'f> {
    let logarithm = log(z);
    let mut exponent = w * logarithm;
    // The logarithm of zero or of infinity is infinite, and a real exponent must not make NaN of that.
    exponent.im = w.im.is(0.0).select(w.re * logarithm.im, exponent.im);
    (w.is_zero() | z.re.is(1.0) & z.im.is(0.0)).replace(exp(exponent), 1.0, 0.0)
}

/// The real part times `cosh(x)`, and the imaginary part times `sinh(x)`.
fn by_hyperbolic<'f>(factors: Complex<'f>, x: Real<'f>) -> Complex<'f> {
    let near = Complex { re: factors.re * x.apply(MathCosh), im: factors.im * x.apply(MathSinh) };
    if factors.may_approximate() {
        return near;
    }
    let far = grown(Complex { re: factors.re * 0.5, im: factors.im * x.sign_on(0.5) }, x.abs());
    x.abs().test("ogt", FAR).replace(near, far.re, far.im)
}

pub(super) fn sin(z: Complex<'_>) -> Complex<'_> {
    let [sin, cos] = z.re.sin_cos();
    by_hyperbolic(Complex { re: sin, im: cos }, z.im)
}

pub(super) fn cos(z: Complex<'_>) -> Complex<'_> {
    let [sin, cos] = z.re.sin_cos();
    by_hyperbolic(Complex { re: cos, im: -sin }, z.im)
}

pub(super) fn tanh(z: Complex<'_>) -> Complex<'_> {
    let [sin, cos] = z.im.sin_cos();
    let (sinh, turn) = (z.re.apply(MathSinh), sin * cos);
    let divisor = sinh * sinh + cos * cos;
    let near = Complex { re: sinh * z.re.apply(MathCosh) / divisor, im: turn / divisor };
    let is_far = z.re.abs().test("ogt", FAR) & turn.test("ord", turn);
    let result = is_far.replace(near, z.re.sign_on(1.0), turn * 4.0 * (z.re.abs() * -2.0).apply(MathExp));
    if z.is_assumed_finite() {
        return result;
    }
    let result = z.re.is_infinite().replace(result, z.re.sign_on(1.0), turn.sign_on(0.0));
    Complex { im: z.im.is(0.0).select(z.im, result.im), ..result }
}

/// `-i tanh(iz)`
pub(super) fn tan(z: Complex<'_>) -> Complex<'_> {
    let turned = tanh(Complex { re: -z.im, im: z.re });
    Complex { re: turned.im, im: -turned.re }
}

/// `-i log((x + iy) / sqrt(x² + y²))`, which is the same for `x` and `y` scaled alike.
pub(super) fn atan2<'f>(y: Complex<'f>, x: Complex<'f>) -> Complex<'f> {
    let scale = Scale::of(Complex { re: x.extents()[0], im: y.extents()[0] });
    let (x, y) = (scale.scaled(x), scale.scaled(y));
    let point = Complex { re: x.re - y.im, im: x.im + y.re };
    let logarithm = log(arithmetic::div(point, arithmetic::sqrt(x * x + y * y)));
    Complex { re: logarithm.im, im: -logarithm.re }
}
