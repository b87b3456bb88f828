//! The ops on floats, modelled in `f64`.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::f64::consts::{FRAC_2_SQRT_PI, FRAC_PI_2, LN_2, PI};

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::formats::{Format, Rounding};
use super::integers::truncated;
use super::{Batch, Case, FULL, MINIMAL, ONLY_FLOATS, Want, all_pairs, width};

const INFINITY: f64 = f64::INFINITY;

/// Each is taken with both signs.
#[rustfmt::skip]
const VALUES: &[f64] = &[
    0.0, 1e-20, 1e-8, 1e-4, 0.2, 0.5, 0.999, 1.0, 1.5, FRAC_PI_2, 2.0, 2.5, 3.0, PI, 5.0, 7.0, 10.0, 15.0, 27.0, 88.5,
    89.25, 100.0, 127.0, 149.0, 1000.0, 65504.0, 65520.0, 8388609.0, 1e9, 4294967296.0, 1e20, 1e39, INFINITY, f64::NAN,
    // Halfway between two `f16`, two subnormal ones, two `bf16`, and two `f32`, and then just past two of those.
    2049.0, 1.5 / 16777216.0, 257.0, 16777217.0, 2049.0000001, 257.0000001,
    // The `f32` that is nearest to a multiple of π/2.
    16367173.0 * (1_u128 << 72) as f64,
];

fn pairs(format: Format) -> Vec<[u64; 2]> {
    let nearest = |value: f64| format.encode(value, Rounding::NearestEven);
    let (least_normal, one) = (1 << format.fraction, nearest(1.0));
    let mut values: Vec<u64> = VALUES.iter().map(|&value| nearest(value)).collect();
    values.extend([1, 3, least_normal - 1, least_normal, nearest(0.5) - 1, one - 1, one + 1, format.infinity() - 1]);
    values.extend(values.clone().iter().map(|bits| bits | format.sign_bit()));
    values.sort_unstable();
    values.dedup();
    let (mut pairs, mut random) = (all_pairs(&values), TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    for _ in 0..1000 {
        pairs.push([(); 2].map(|()| random.random::<u64>() >> (64 - format.width)));
        pairs.push([2.0, 40.0].map(|limit| nearest(random.random_range(-limit..limit))));
        pairs.push([(); 2].map(|()| nearest(random.random_range(-40..40).into())));
    }
    pairs
}

type Model = fn(f64, f64) -> f64;

fn extreme_number(a: f64, b: f64, wanted: std::cmp::Ordering) -> f64 {
    if a.is_nan() || b.is_nan() { a.max(b) } else { extreme(a, b, wanted) }
}

fn extreme(a: f64, b: f64, wanted: Ordering) -> f64 {
    match () {
        () if a.is_nan() || b.is_nan() => f64::NAN,
        () if a.total_cmp(&b) == wanted => a,
        () => b,
    }
}

/// By the series whose terms all have one sign.
fn erf(x: f64) -> f64 {
    let x = x.clamp(-6.0, 6.0);
    let factor = (1..120).rfold(1.0, |sum, n| 1.0 + sum * 2.0 * x * x / f64::from(2 * n + 1));
    x * FRAC_2_SQRT_PI * factor * (-x * x).exp()
}

/// By its continued fraction, where the difference would lose digits.
fn erfc(x: f64) -> f64 {
    if x < 1.0 {
        return 1.0 - erf(x);
    }
    let x = x.clamp(1.0, 30.0);
    let fraction = (1..400).rfold(x, |rest, n| x + f64::from(n) / 2.0 / rest);
    let rounding = x.mul_add(x, -(x * x));
    FRAC_2_SQRT_PI / 2.0 / fraction * (1.0 - rounding) * (-x * x).exp()
}

// Rust's own inverse hyperbolic functions overflow, or lose digits near the ends of their domains.
fn asinh(x: f64) -> f64 {
    match x.abs() {
        ..1e-10 => x,
        1e100.. => (x.abs().ln() + LN_2).copysign(x),
        _ => x.asinh(),
    }
}

fn acosh(x: f64) -> f64 {
    match x {
        ..1.0 => f64::NAN,
        1e100.. => x.ln() + LN_2,
        _ => 2.0 * ((x - 1.0) / 2.0).sqrt().asinh(),
    }
}

fn atanh(x: f64) -> f64 {
    if x.abs() < 1e-10 { x } else { (x.ln_1p() - (-x).ln_1p()) / 2.0 }
}

/// The ops whose every bit is fixed on a driver that rounds as IEEE 754 says.
const EXACT: &[(&str, Model)] = &[
    ("arith.addf %a, %b", |a, b| a + b),
    ("arith.subf %a, %b", |a, b| a - b),
    ("arith.mulf %a, %b", |a, b| a * b),
    ("arith.remf %a, %b", |a, b| a % b),
    ("arith.negf %a", |a, _| -a),
    ("arith.maximumf %a, %b", |a, b| extreme(a, b, Greater)),
    ("arith.minimumf %a, %b", |a, b| extreme(a, b, Less)),
    ("arith.maximumnumf %a, %b", |a, b| extreme_number(a, b, Greater)),
    ("arith.minimumnumf %a, %b", |a, b| extreme_number(a, b, Less)),
    ("arith.addf %a, %b to_nearest_even", |a, b| a + b),
    ("math.absf %a", |a, _| a.abs()),
    ("math.copysign %a, %b", f64::copysign),
    ("math.ceil %a", |a, _| a.ceil()),
    ("math.floor %a", |a, _| a.floor()),
    ("math.round %a", |a, _| a.round()),
    ("math.roundeven %a", |a, _| a.round_ties_even()),
    ("math.trunc %a", |a, _| a.trunc()),
];

/// With the error that each may have, in the last places of the type that it is computed in.
const ARITHMETIC: &[(&str, f64, Model)] = &[
    ("arith.divf %a, %b", 2.5, |a, b| a / b),
    ("math.sqrt %a", 4.5, |a, _| a.sqrt()),
    ("math.rsqrt %a", 2.0, |a, _| a.sqrt().recip()),
    ("math.log %a", 3.0, |a, _| a.ln()),
    ("math.log2 %a", 3.0, |a, _| a.log2()),
    ("math.log10 %a", 3.0, |a, _| a.log10()),
    ("math.log1p %a", 3.0, |a, _| a.ln_1p()),
    ("math.asinh %a", 4.0, |a, _| asinh(a)),
    ("math.acosh %a", 4.0, |a, _| acosh(a)),
    ("math.atanh %a", 5.0, |a, _| atanh(a)),
];

/// Vulkan allows `Exp` 3 + 2|x| places, and `Atan` 4096.
const TRANSCENDENTAL: &[(&str, f64, Model)] = &[
    ("math.powf %a, %b", 180.0, f64::powf),
    ("math.cbrt %a", 2.0, |a, _| a.cbrt()),
    ("math.exp %a", 180.0, |a, _| a.exp()),
    ("math.exp2 %a", 4.0, |a, _| a.exp2()),
    ("math.expm1 %a", 180.0, |a, _| a.exp_m1()),
    ("math.sin %a", 3.0, |a, _| a.sin()),
    ("math.cos %a", 3.0, |a, _| a.cos()),
    ("math.tan %a", 5.0, |a, _| a.tan()),
    ("math.asin %a", 4096.0, |a, _| a.asin()),
    ("math.acos %a", 4096.0, |a, _| a.acos()),
    ("math.atan %a", 4096.0, |a, _| a.atan()),
    ("math.atan2 %a, %b", 4096.0, f64::atan2),
    ("math.sinh %a", 180.0, |a, _| a.sinh()),
    ("math.cosh %a", 180.0, |a, _| a.cosh()),
    ("math.tanh %a", 8.0, |a, _| a.tanh()),
    ("math.erf %a", 16.0, |a, _| erf(a)),
    ("math.erfc %a", 180.0, |a, _| erfc(a)),
];

const ROUNDINGS: &[(&str, Rounding)] = &[
    ("", Rounding::NearestEven),
    ("to_nearest_even", Rounding::NearestEven),
    ("to_nearest_away", Rounding::NearestAway),
    ("toward_zero", Rounding::TowardZero),
    ("upward", Rounding::Upward),
    ("downward", Rounding::Downward),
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
];

/// Cases on operands of one type, which their text calls `T`.
struct Cases {
    operand: &'static str,
    all: Vec<Case>,
}

impl Cases {
    fn of(operand: &'static str) -> Cases {
        Cases { operand, all: Vec::new() }
    }

    fn add(&mut self, text: &str, result: &str, model: impl Fn(f64, f64) -> Want + 'static) {
        let (format, text) = (Format::named(self.operand), text.replace('T', self.operand));
        let result = result.replace('T', self.operand);
        self.all.push(Case::new(text, &result, move |a, b| model(format.decode(a), format.decode(b))));
    }

    /// The size of a last place, for a 16-bit type that of `f32`.
    fn place(&self) -> f64 {
        if self.operand == "f64" { f64::EPSILON } else { f32::EPSILON.into() }
    }

    fn add_near(&mut self, table: &[(&str, f64, Model)]) {
        for &(op, places, model) in table {
            // A device with `f16` computes this one in it.
            let place = if self.operand == "f16" && op.starts_with("math.rsqrt") { 1e-3 } else { self.place() };
            // The error of a power grows with its exponent, and so with the range of its type.
            let error = places * place * if self.operand == "f64" && op.starts_with("math.powf") { 8.0 } else { 1.0 };
            self.add(&format!("%r = {op} : T"), "T", move |a, b| Want::Near(model(a, b), error));
        }
    }

    fn add_exact(&mut self) {
        for &(op, model) in EXACT {
            self.add(&format!("%r = {op} : T"), "T", move |a, b| Want::Nearest(model(a, b)));
        }
        for (op, model) in [("maxnumf", f64::max as Model), ("minnumf", f64::min)] {
            // They may give either zero, so a sum makes it positive.
            let text =
                format!("%r2 = arith.{op} %a, %b : T\n%r3 = arith.constant 0.0 : T\n%r = arith.addf %r2, %r3 : T");
            self.add(&text, "T", move |a, b| Want::Nearest(model(a, b) + 0.0));
        }
        let own = Format::named(self.operand);
        self.add("%r = arith.flush_denormals %a : T", "T", move |a, _| {
            Want::Nearest(if a.abs() < own.decode(1 << own.fraction) { 0_f64.copysign(a) } else { a })
        });
        self.add("%r2 = arith.constant 2.5 : T\n%r = math.clampf %a to [%b, %r2] : T", "T", |a, b| {
            if b > 2.5 { Want::Anything } else { Want::Nearest(extreme(extreme(a, b, Greater), 2.5, Less)) }
        });
        // Vulkan need not fuse it, so the product is one that is exact.
        self.add("%r2 = arith.constant 1.0 : T\n%r = math.fma %a, %r2, %b : T", "T", |a, b| Want::Nearest(a + b));
    }

    /// What a driver would simplify if it were allowed to.
    fn add_identities(&mut self) {
        let format = Format::named(self.operand);
        let lost = "%r2 = arith.addf %a, %b : T\n%r3 = arith.subf %r2, %a : T\n%r = arith.subf %b, %r3 : T";
        self.add(lost, "T", move |a, b| Want::Nearest(b - format.nearest(format.nearest(a + b) - a)));
        let unfused = "%r2 = arith.mulf %a, %a : T\n%r = arith.subf %r2, %b : T";
        self.add(unfused, "T", move |a, b| Want::Nearest(format.nearest(a * a) - b));
        self.add("%r2 = arith.negf %a : T\n%r = arith.addf %a, %r2 : T", "T", |a, _| Want::Nearest(a + -a));
        self.add("%r2 = arith.constant 0.0 : T\n%r = arith.mulf %a, %r2 : T", "T", |a, _| Want::Nearest(a * 0.0));
        self.add("%r2 = arith.constant 0.0 : T\n%r = arith.subf %r2, %a : T", "T", |a, _| Want::Nearest(0.0 - a));
        self.add("%r2 = arith.constant 0.0 : T\n%r = arith.divf %r2, %a : T", "T", |a, _| Want::Nearest(0.0 / a));
        self.add("%r2 = arith.constant 0.0 : T\n%r = arith.divf %a, %r2 : T", "T", |a, _| Want::Nearest(a / 0.0));
        self.add("%r2 = arith.constant 0.0 : T\n%r = math.fma %a, %r2, %b : T", "T", |a, b| Want::Nearest(a * 0.0 + b));
        self.add("%r = arith.divf %a, %a : T", "T", |a, _| {
            Want::Nearest(if a.is_finite() && a != 0.0 { 1.0 } else { f64::NAN })
        });
        self.add("%r2 = arith.constant 0.1 : T\n%r = arith.addf %a, %r2 : T", "T", move |a, _| {
            Want::Nearest(a + format.nearest(0.1))
        });
        self.add("%r2 = arith.addf %a, %b : T\n%r = arith.cmpf ogt, %r2, %a : T", "i1", move |a, b| {
            Want::Bits((format.nearest(a + b) > a).into())
        });
    }

    fn add_tests(&mut self) {
        for &(op, test) in TESTS {
            self.add(&format!("%r = {op} : T"), "i1", move |a, b| Want::Bits(test(a, b).into()));
        }
        let format = Format::named(self.operand);
        let least = format.decode(1 << format.fraction);
        self.add("%r = math.isnormal %a : T", "i1", move |a, _| {
            Want::Bits((least..INFINITY).contains(&a.abs()).into())
        });
        for (&(word, orders), letter) in ORDERS.iter().flat_map(|order| [(order, 'o'), (order, 'u')]) {
            self.add(&format!("%r = arith.cmpf {letter}{word}, %a, %b : T"), "i1", move |a, b| {
                Want::Bits(a.partial_cmp(&b).map_or(letter == 'u', |order| orders.contains(&order)).into())
            });
        }
    }

    fn add_casts(&mut self, integers: &[&'static str], floats: &[&'static str]) {
        for (name, &to) in ["fptosi", "fptoui"].into_iter().flat_map(|name| integers.iter().map(move |to| (name, to))) {
            let count = 2_f64.powi(width(to) as i32);
            let least = if name == "fptosi" { -count / 2.0 } else { 0.0 };
            self.add(&format!("%r = arith.{name} %a : T to {to}"), to, move |a, _| {
                let fits = (least..least + count).contains(&a.trunc());
                if fits { Want::Bits(truncated(a as i128, width(to))) } else { Want::Anything }
            });
        }
        for &to in floats {
            let format = Format::named(to);
            if width(to) > width(self.operand) {
                self.add(&format!("%r = arith.extf %a : T to {to}"), to, |a, _| Want::Nearest(a));
            } else if width(to) < width(self.operand) {
                for &(word, rounding) in ROUNDINGS {
                    let model = move |a, _| Want::Nearest(format.decode(format.encode(a, rounding)));
                    self.add(&format!("%r = arith.truncf %a {word} : T to {to}"), to, model);
                }
                let and_back = format!("%r2 = arith.truncf %a : T to {to}\n%r = arith.extf %r2 : {to} to T");
                self.add(&and_back, "T", move |a, _| Want::Nearest(format.nearest(a)));
            } else if to != self.operand {
                for &(word, rounding) in ROUNDINGS {
                    let model = move |a, _| Want::Nearest(format.decode(format.encode(a, rounding)));
                    self.add(&format!("%r = arith.convertf %a {word} : T to {to}"), to, model);
                }
            }
        }
    }

    fn add_transcendental(&mut self) {
        self.add_near(TRANSCENDENTAL);
        let (format, error) =
            (Format::named(self.operand), if self.operand == "f64" { 1440.0 } else { 180.0 } * self.place());
        self.add("%r2, %r = math.sincos %a : T", "T", move |a, _| Want::Near(a.cos(), error));
        // A result that the type can hold must be exact. The model has rounded to `f64`, and so cannot tell for that.
        let format = if self.operand == "f64" { Format::named("f32") } else { format };
        let exact =
            move |want: f64| if format.nearest(want) == want { Want::Nearest(want) } else { Want::Near(want, error) };
        let by_whole = move |a: f64, b: f64| match a.powf(b.trunc()) {
            _ if b.is_nan() || b.abs() >= 2e9 => Want::Anything,
            want if format.nearest(a) == a => exact(want),
            want => Want::Near(want, error),
        };
        self.add("%r2 = arith.fptosi %b : T to i32\n%r = math.fpowi %a, %r2 : T, i32", "T", by_whole);
        self.add("%r2 = math.trunc %b : T\n%r = math.powf %a, %r2 : T", "T", by_whole);
        self.add("%r2 = math.trunc %a : T\n%r = math.exp2 %r2 : T", "T", move |a, _| exact(a.trunc().exp2()));
        let of_whole = move |a: f64, want: f64| {
            if a.fract() == 0.0 && want.fract() == 0.0 && a.abs() < 1e10 { exact(want) } else { Want::Anything }
        };
        self.add("%r = math.log2 %a : T", "T", move |a, _| of_whole(a, a.log2()));
        self.add("%r = math.log10 %a : T", "T", move |a, _| of_whole(a, a.log10()));
        self.add("%r = math.cbrt %a : T", "T", move |a, _| of_whole(a, a.cbrt()));
    }

    /// A driver may fold what it knows, and get that wrong.
    fn add_special_constants(&mut self) {
        let format = Format::named(self.operand);
        let mut ops: Vec<(&str, f64, Model)> = EXACT.iter().map(|&(op, model)| (op, 0.0, model)).collect();
        ops.extend(ARITHMETIC.iter().chain(TRANSCENDENTAL));
        for value in [0.0, -0.0, 1.0, -1.0, INFINITY, f64::NAN] {
            let constant = format!("%r2 = arith.constant {:#x} : T", format.encode(value, Rounding::NearestEven));
            for &(op, places, model) in ops.iter().filter(|row| row.0.contains("%b")) {
                let error = places * self.place();
                let want = move |value| if places == 0.0 { Want::Nearest(value) } else { Want::Near(value, error) };
                let text = |name| format!("{constant}\n%r = {} : T", op.replace(name, "%r2"));
                self.add(&text("%a"), "T", move |_, b| want(model(value, b)));
                self.add(&text("%b"), "T", move |a, _| want(model(a, value)));
            }
        }
    }

    fn add_constant_powers(&mut self) {
        let error = 4.0 * self.place();
        self.add("%r2 = arith.constant 2.0 : T\n%r = math.powf %a, %r2 : T", "T", |a, _| Want::Nearest(a * a));
        let fifth = "%r2 = arith.constant 5 : i8\n%r = math.fpowi %a, %r2 : T, i8";
        self.add(fifth, "T", move |a, _| Want::Near(a.powf(5.0), error));
    }

    /// With `afn`, a function is the driver's, and is only near for the arguments that Vulkan bounds it for.
    fn add_approximations(&mut self) {
        for &(op, _, model) in ARITHMETIC.iter().chain(TRANSCENDENTAL) {
            self.add(&format!("%r = {op} fastmath<fast> : T"), "T", move |a, b| {
                let is_ordinary = [a, b, model(a, b)].iter().all(|each| (0.1..=3.0).contains(&each.abs()));
                if is_ordinary { Want::Near(model(a, b), 5e-3) } else { Want::Anything }
            });
        }
        self.add("%r = math.powf %a, %b fastmath<afn> : T", "T", |a, b| {
            let is_special = [a, b].iter().any(|each| *each == 0.0 || !each.is_finite());
            if is_special && !(a as f32).is_subnormal() { Want::Near(a.powf(b), 5e-3) } else { Want::Anything }
        });
    }

    fn batch(self, capabilities: &'static str) -> Batch {
        let pairs = pairs(Format::named(self.operand));
        Batch { capabilities, operand: self.operand.to_owned(), pairs, cases: self.all }
    }
}

/// With no integers as wide as its floats, a target has to reach their bits in another way.
fn without_bits() -> Batch {
    let mut cases = Cases::of("f32");
    for (ty, there, back) in [("f64", "extf", "truncf"), ("f16", "truncf", "extf")] {
        let format = Format::named(ty);
        let has_bits = |op: &str| ["copysign", "maximumf", "round "].iter().any(|name| op.contains(name));
        for &(op, model) in EXACT.iter().filter(|row| has_bits(row.0)) {
            let op = op.replace("%a", "%r2").replace("%b", "%r3");
            let text = format!(
                "%r2 = arith.{there} %a : T to {ty}\n%r3 = arith.{there} %b : T to {ty}
                 %r4 = {op} : {ty}\n%r = arith.{back} %r4 : {ty} to T"
            );
            cases.add(&text, "T", move |a, b| Want::Nearest(model(format.nearest(a), format.nearest(b))));
        }
    }
    cases.add_casts(&[], &["f16"]);
    cases.batch(ONLY_FLOATS)
}

pub(super) fn batches() -> Vec<Batch> {
    let mut batches = vec![without_bits()];
    for (capabilities, ty) in
        [(MINIMAL, "f32"), (MINIMAL, "f16"), (MINIMAL, "bf16"), (FULL, "f32"), (FULL, "f16"), (FULL, "f64")]
    {
        let (mut simple, mut functions) = (Cases::of(ty), Cases::of(ty));
        simple.add_exact();
        simple.add_identities();
        simple.add_tests();
        if capabilities == FULL {
            simple.add_casts(&["i1", "i8", "i16", "i32", "i64"], &["f16", "bf16", "f32", "f64"]);
        } else {
            simple.add_casts(&["i1", "i8", "i32"], &["f16", "bf16", "f32"]);
        }
        functions.add_near(ARITHMETIC);
        functions.add_constant_powers();
        functions.add_transcendental();
        batches.extend([simple.batch(capabilities), functions.batch(capabilities)]);
    }
    let (mut approximate, mut known) = (Cases::of("f32"), Cases::of("f32"));
    approximate.add_approximations();
    known.add_special_constants();
    batches.extend([approximate.batch(MINIMAL), known.batch(FULL)]);
    batches
}
