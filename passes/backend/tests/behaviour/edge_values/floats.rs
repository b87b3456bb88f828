//! The ops on floats, modelled in `f64`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::integers::truncated;
use super::{Batch, Case, FULL, MINIMAL, Want, width};

/// The relative error of a result that is rounded once, and of one that a driver approximates.
pub(super) const ROUNDED: f64 = 3e-7;
const APPROXIMATE: f64 = 1e-3;

const INFINITY: f64 = f64::INFINITY;

#[rustfmt::skip]
const VALUES: [f64; 24] = [
    0.0, -0.0, 1.0, -1.0, 0.5, -0.5, 1.5, 2.5, -2.5, 2.0, -2.0, 3.0, -3.0, -8.0, 0.4999999701976776, 0.2, 1e-6, -1e-9,
    100.25, 8388609.0, -4294967296.0, INFINITY, -INFINITY, f64::NAN,
];

pub(super) fn decode(bits: u64, ty: &str) -> f64 {
    if ty == "f64" { f64::from_bits(bits) } else { f32::from_bits(bits as u32).into() }
}

fn encode(value: f64, ty: &str) -> u64 {
    if ty == "f64" { value.to_bits() } else { (value as f32).to_bits().into() }
}

/// `None` where Vulkan leaves the result open, or bounds only its absolute error.
type Model = fn(f64, f64) -> Option<f64>;

fn within(x: f64, least: f64, most: f64) -> Option<f64> {
    (least..=most).contains(&x).then_some(x)
}

/// Not so small that an absolute error would show, and not so large that precision is lost.
fn moderate(x: f64) -> Option<f64> {
    within(x.abs(), 0.1, 8.0).map(|_| x)
}

fn extreme(a: f64, b: f64, wanted: Ordering) -> f64 {
    match () {
        () if a.is_nan() || b.is_nan() => f64::NAN,
        () if a.total_cmp(&b) == wanted => a,
        () => b,
    }
}

/// By Simpson's rule.
fn erf(x: f64) -> f64 {
    let step = x.clamp(-6.0, 6.0) / 600.0;
    let weight = |n: u32| if n.is_multiple_of(600) { 1.0 } else { f64::from(2 + n % 2 * 2) };
    let sum: f64 = (0..=600).map(|n| weight(n) * (-(f64::from(n) * step).powi(2)).exp()).sum();
    sum * step / 3.0 * std::f64::consts::FRAC_2_SQRT_PI
}

/// The ops whose every bit is fixed, the sign of a zero included.
const EXACT: &[(&str, Model)] = &[
    ("arith.negf %a", |a, _| Some(-a)),
    ("arith.maximumf %a, %b", |a, b| Some(extreme(a, b, Greater))),
    ("arith.minimumf %a, %b", |a, b| Some(extreme(a, b, Less))),
    ("math.absf %a", |a, _| Some(a.abs())),
    ("math.copysign %a, %b", |a, b| Some(a.copysign(b))),
    ("math.ceil %a", |a, _| Some(a.ceil())),
    ("math.floor %a", |a, _| Some(a.floor())),
    ("math.round %a", |a, _| Some(a.round())),
    ("math.roundeven %a", |a, _| Some(a.round_ties_even())),
    ("math.trunc %a", |a, _| Some(a.trunc())),
    ("math.clampf %a to [%b, %b]", |a, b| Some(if a.is_nan() { a } else { b })),
];

const ONCE_ROUNDED: &[(&str, Model)] = &[
    ("arith.addf %a, %b", |a, b| Some(a + b)),
    ("arith.subf %a, %b", |a, b| Some(a - b)),
    ("arith.mulf %a, %b", |a, b| Some(a * b)),
    ("arith.divf %a, %b", |a, b| Some(a / b)),
    ("arith.remf %a, %b", |a, b| [a, b].iter().all(|x| (x * 4.0).fract() == 0.0 && x.abs() < 200.0).then_some(a % b)),
    ("arith.maxnumf %a, %b", |a, b| Some(a.max(b))),
    ("arith.minnumf %a, %b", |a, b| Some(a.min(b))),
    ("math.fma %a, %a, %b", |a, b| (b >= 0.0).then_some(a * a + b)),
    ("math.sqrt %a", |a, _| within(a, 0.0, 1e30).map(f64::sqrt)),
    ("math.rsqrt %a", |a, _| within(a, 1e-30, 1e30).map(|a| a.sqrt().recip())),
];

/// GLSL has these for 32 bits at most.
const APPROXIMATED: &[(&str, Model)] = &[
    ("math.powf %a, %b", |a, b| Some(a.powf(b))),
    ("math.cbrt %a", |a, _| a.is_finite().then(|| a.cbrt())),
    ("math.exp %a", |a, _| within(a, -50.0, 50.0).map(f64::exp)),
    ("math.exp2 %a", |a, _| within(a, -120.0, 120.0).map(f64::exp2)),
    ("math.expm1 %a", |a, _| within(a, -1e30, 50.0).map(f64::exp_m1)),
    ("math.log %a", |a, _| within(a, 1e-30, 1e30).map(f64::ln)),
    ("math.log2 %a", |a, _| within(a, 1e-30, 1e30).map(f64::log2)),
    ("math.log10 %a", |a, _| within(a, 1e-30, 1e30).map(f64::log10)),
    ("math.log1p %a", |a, _| within(a, -0.9, 1e30).map(f64::ln_1p)),
    ("math.sin %a", |a, _| moderate(a).map(f64::sin)),
    ("math.cos %a", |a, _| moderate(a).map(f64::cos)),
    ("math.tan %a", |a, _| moderate(a).map(f64::tan)),
    ("math.asin %a", |a, _| within(moderate(a)?, -1.0, 1.0).map(f64::asin)),
    ("math.acos %a", |a, _| within(a, -1.0, 0.9).map(f64::acos)),
    ("math.atan %a", |a, _| moderate(a).map(f64::atan)),
    ("math.atan2 %a, %b", |a, b| Some(a.atan2(b))),
    ("math.sinh %a", |a, _| moderate(a).map(f64::sinh)),
    ("math.cosh %a", |a, _| moderate(a).map(f64::cosh)),
    ("math.tanh %a", |a, _| moderate(a).map(f64::tanh)),
    ("math.asinh %a", |a, _| moderate(a).map(f64::asinh)),
    ("math.acosh %a", |a, _| within(a, 1.5, 1e3).map(f64::acosh)),
    ("math.atanh %a", |a, _| within(moderate(a)?, -0.9, 0.9).map(f64::atanh)),
    ("math.erf %a", |a, _| Some(erf(a))),
];

const ORDERS: &[(&str, &[Ordering])] = &[
    ("eq", &[Equal]),
    ("gt", &[Greater]),
    ("ge", &[Greater, Equal]),
    ("lt", &[Less]),
    ("le", &[Less, Equal]),
    ("ne", &[Less, Greater]),
];

type Test = fn(f64, f64) -> bool;

const TESTS: &[(&str, Test)] = &[
    ("arith.cmpf ord, %a, %b", |a, b| a.partial_cmp(&b).is_some()),
    ("arith.cmpf uno, %a, %b", |a, b| a.partial_cmp(&b).is_none()),
    ("arith.cmpf true, %a, %b", |_, _| true),
    ("arith.cmpf false, %a, %b", |_, _| false),
    ("math.isnan %a", |a, _| a.is_nan()),
    ("math.isinf %a", |a, _| a.is_infinite()),
    ("math.isfinite %a", |a, _| a.is_finite()),
    ("math.isnormal %a", |a, _| a.is_normal()),
];

#[derive(Default)]
struct Cases {
    ty: &'static str,
    all: Vec<Case>,
}

impl Cases {
    fn add(&mut self, text: String, result: &str, model: impl Fn(f64, f64) -> Option<Want> + 'static) {
        let ty = self.ty;
        self.all
            .push(Case::new(text, result, move |a, b| model(decode(a, ty), decode(b, ty)).unwrap_or(Want::Anything)));
    }

    /// With no `error`, every bit must be right.
    fn add_float(&mut self, text: String, result: &'static str, error: Option<f64>, model: Model) {
        self.add(text, result, move |a, b| {
            let bits = encode(model(a, b)?, result);
            let value = decode(bits, result);
            Some(if error.is_none() && !value.is_nan() {
                Want::Bits(bits)
            } else {
                Want::Near(value, error.unwrap_or(0.0))
            })
        });
    }

    fn add_table(&mut self, table: &[(&str, Model)], error: Option<f64>) {
        table.iter().for_each(|&(op, model)| self.add_float(format!("%r = {op} : {}", self.ty), self.ty, error, model));
    }
}

fn cases(ty: &'static str) -> Cases {
    let mut cases = Cases { ty, ..Cases::default() };
    cases.add_table(EXACT, None);
    cases.add_table(ONCE_ROUNDED, Some(ROUNDED));
    for &(op, test) in TESTS {
        cases.add(format!("%r = {op} : {ty}"), "i1", move |a, b| Some(Want::Bits(test(a, b).into())));
    }
    for (&(word, orders), letter) in ORDERS.iter().flat_map(|order| [(order, 'o'), (order, 'u')]) {
        cases.add(format!("%r = arith.cmpf {letter}{word}, %a, %b : {ty}"), "i1", move |a, b| {
            Some(Want::Bits(a.partial_cmp(&b).map_or(letter == 'u', |order| orders.contains(&order)).into()))
        });
    }
    for (name, to) in ["fptosi", "fptoui"].into_iter().flat_map(|name| ["i1", "i8", "i32"].map(|to| (name, to))) {
        let count = 2_f64.powi(width(to) as i32);
        let least = if name == "fptosi" { -count / 2.0 } else { 0.0 };
        cases.add(format!("%r = arith.{name} %a : {ty} to {to}"), to, move |a, _| {
            within(a.trunc(), least, least + count - 1.0).map(|whole| Want::Bits(truncated(whole as i128, width(to))))
        });
    }
    cases
}

pub(super) fn batches() -> Vec<Batch> {
    let (mut single, mut double, mut mixed) = (cases("f32"), cases("f64"), Cases { ty: "f32", ..Cases::default() });
    single.add_table(APPROXIMATED, Some(APPROXIMATE));
    let power = "%r2 = arith.fptosi %b : f32 to i32\n%r = math.fpowi %a, %r2 : f32, i32";
    single.add_float(power.into(), "f32", Some(APPROXIMATE), |a, b| within(b, -1e7, 1e7).map(|b| a.powf(b.trunc())));
    single
        .add_float("%r2, %r = math.sincos %a : f32".into(), "f32", Some(APPROXIMATE), |a, _| moderate(a).map(f64::cos));
    double.add_float("%r = arith.truncf %a : f64 to f32".into(), "f32", Some(ROUNDED), |a, _| Some(a));
    mixed.add_float("%r = arith.extf %a : f32 to f64".into(), "f64", None, |a, _| Some(a));
    let in_half = "%r2 = arith.truncf %a : f32 to f16\n%r3 = math.round %r2 : f16\n%r = arith.extf %r3 : f16 to f32";
    mixed.add_float(in_half.into(), "f32", None, |a, _| {
        ((a * 4.0).fract() == 0.0 && a.abs() < 200.0).then(|| a.round())
    });
    let through_bits = "%r2 = arith.truncf %a : f32 to f16\n%r3 = arith.bitcast %r2 : f16 to i16
                        %r4 = arith.constant 0x7fff : i16\n%r5 = arith.andi %r3, %r4 : i16
                        %r6 = arith.bitcast %r5 : i16 to f16\n%r = arith.extf %r6 : f16 to f32";
    single.add_float(through_bits.into(), "f32", Some(APPROXIMATE), |a, _| within(a.abs(), 0.1, 200.0));
    let vanishing = "%r2 = arith.truncf %a : f32 to f16\n%r = arith.extf %r2 : f16 to f32";
    single.add_float(vanishing.into(), "f32", Some(0.0), |a, _| (a.abs() < 1e-8).then_some(0.0));
    // With no integers as wide as its floats, a target has to do without their bits.
    let mut without_bits = Cases { ty: "f32", ..Cases::default() };
    let signed = "%r2 = arith.extf %a : f32 to f64\n%r3 = arith.extf %b : f32 to f64
                  %r4 = math.copysign %r2, %r3 : f64\n%r = arith.truncf %r4 : f64 to f32";
    without_bits.add_float(signed.into(), "f32", None, |a, b| (!b.is_nan()).then_some(a.copysign(b)));
    let batch = |(capabilities, Cases { ty, all })| {
        let values = VALUES.iter().map(|&value| encode(value, ty)).collect();
        Batch { capabilities, operand: ty.to_owned(), values, cases: all }
    };
    [(MINIMAL, single), (FULL, double), (FULL, mixed), ("Shader, Float64", without_bits)].map(batch).into()
}
