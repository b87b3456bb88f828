//! Magnitudes, quotients and roots. Very large and very small operands are first scaled by a power of two, which is exact.

use spirl_ir::OpKind::MathSqrt;

use super::formula::{Complex, Real};

const INFINITY: f64 = f64::INFINITY;

/// Tells the numbers whose squares would overflow or vanish from the others.
pub(super) struct Scale<'f> {
    /// `None` if nothing is scaled.
    extent: Option<Real<'f>>,
}

impl<'f> Scale<'f> {
    pub(super) fn of(z: Complex<'f>) -> Scale<'f> {
        Scale { extent: (!z.may_approximate()).then(|| z.extents()[0]) }
    }

    /// `x` times a power of the factor that brings the number into the middle third of the exponents.
    pub(super) fn apply(&self, x: Real<'f>, power: f64) -> Real<'f> {
        let Some(extent) = self.extent else { return x };
        let third = x.float().bias() / 3;
        let factor = 2_f64.powi((f64::from(2 * third + 4) * power) as i32);
        let unless_large = extent.test("olt", 2_f64.powi(-third)).select(factor, 1.0);
        x * extent.test("ogt", 2_f64.powi(third)).select(factor.recip(), unless_large)
    }

    pub(super) fn scaled(&self, z: Complex<'f>) -> Complex<'f> {
        Complex { re: self.apply(z.re, 1.0), im: self.apply(z.im, 1.0) }
    }
}

fn plain_abs(z: Complex<'_>) -> Real<'_> {
    (z.re * z.re + z.im * z.im).apply(MathSqrt)
}

pub(super) fn abs(z: Complex<'_>) -> Real<'_> {
    let scale = Scale::of(z);
    scale.apply(plain_abs(scale.scaled(z)), -1.0)
}

pub(super) fn sign(z: Complex<'_>) -> Complex<'_> {
    let scaled = Scale::of(z).scaled(z);
    let length = plain_abs(scaled);
    z.is_zero().replace(Complex { re: scaled.re / length, im: scaled.im / length }, z.re, z.im)
}

/// The greater part of the root comes from a sum, and the lesser from that, so no digits cancel.
pub(super) fn sqrt(z: Complex<'_>) -> Complex<'_> {
    let scale = Scale::of(z);
    let scaled = scale.scaled(z);
    let mut greater = scale.apply(((scaled.re.abs() + plain_abs(scaled)) * 0.5).apply(MathSqrt), -0.5);
    if !z.is_assumed_finite() {
        greater = z.re.is_infinite().select(INFINITY, greater);
    }
    let lesser = greater.is(0.0).select(0.0, z.im.abs() / (greater + greater));
    let is_left = z.re.test("olt", 0.0);
    let root = Complex { re: is_left.select(lesser, greater), im: z.im.sign_on(is_left.select(greater, lesser)) };
    if z.is_assumed_finite() { root } else { z.im.is_infinite().replace(root, INFINITY, z.im) }
}

/// The conjugate of the root, over the magnitude.
pub(super) fn rsqrt(z: Complex<'_>) -> Complex<'_> {
    let scale = Scale::of(z);
    let (root, length) = (sqrt(z), plain_abs(scale.scaled(z)));
    let inverse = scale.scaled(Complex { re: root.re / length, im: -root.im / length });
    if z.is_assumed_finite() {
        return inverse;
    }
    let inverse = (z.re.is_infinite() | z.im.is_infinite()).replace(inverse, 0.0, -z.im.sign_on(0.0));
    z.is_zero().replace(inverse, INFINITY, f64::NAN)
}

pub(super) fn div<'f>(z: Complex<'f>, w: Complex<'f>) -> Complex<'f> {
    let quotient = if z.may_approximate() {
        let (product, square) = (z * Complex { im: -w.im, ..w }, w.re * w.re + w.im * w.im);
        Complex { re: product.re / square, im: product.im / square }
    } else {
        let (above, below) = (headroom(z), headroom(w));
        by_ratio(z.times(above), w.times(below)).times(below / above)
    };
    if z.is_assumed_finite() { quotient } else { with_infinities(z, w, quotient) }
}

/// The factor that lets a number's parts be added without overflow, and multiplied by a ratio without underflow.
fn headroom(z: Complex<'_>) -> Real<'_> {
    let [extent, _] = z.extents();
    let (bias, digits) = (extent.float().bias(), 2 * extent.float().fraction_bits() as i32);
    let unless_large = extent.test("olt", 2_f64.powi(digits - bias)).select(2_f64.powi(digits), 1.0);
    extent.test("ogt", 2_f64.powi(bias - 3)).select(1.0 / 16.0, unless_large)
}

/// Smith's division, which divides through by the greater part of the divisor and so squares nothing.
fn by_ratio<'f>(z: Complex<'f>, w: Complex<'f>) -> Complex<'f> {
    let is_tall = w.re.abs().test("olt", w.im.abs());
    let [Complex { re: x, im: y }, Complex { re: greater, im: lesser }] =
        [z, w].map(|each| is_tall.replace(each, each.im, each.re));
    let ratio = lesser / greater;
    let divisor = greater + lesser * ratio;
    let cross = x * ratio;
    Complex { re: (x + y * ratio) / divisor, im: is_tall.select(cross - y, y - cross) / divisor }
}

/// As in C, a quotient that came out as two NaN is infinite for a zero divisor or an infinite dividend, and zero for an
/// infinite divisor.
fn with_infinities<'f>(z: Complex<'f>, w: Complex<'f>, quotient: Complex<'f>) -> Complex<'f> {
    let is_finite = |z: Complex<'f>| z.re.is_finite() & z.im.is_finite();
    let is_infinite = |z: Complex<'f>| z.re.is_infinite() | z.im.is_infinite();
    let unit = |x: Real<'f>| x.sign_on(x.is_infinite().select(1.0, 0.0));
    let direction = |z: Complex<'f>| Complex { re: unit(z.re), im: unit(z.im) };
    let conjugate = Complex { im: -w.im, ..w };

    let vanishing = z * direction(conjugate);
    let mended =
        (is_finite(z) & is_infinite(w)).replace(quotient, vanishing.re.sign_on(0.0), vanishing.im.sign_on(0.0));
    let growing = direction(z) * conjugate;
    let mended = (is_infinite(z) & is_finite(w)).replace(mended, growing.re * INFINITY, growing.im * INFINITY);
    let pole = z.times(w.re.sign_on(INFINITY));
    let mended = w.is_zero().replace(mended, pole.re, pole.im);
    let is_lost = quotient.re.test("uno", quotient.re) & quotient.im.test("uno", quotient.im);
    is_lost.replace(quotient, mended.re, mended.im)
}
