//! The ops on `complex<f32>`, modelled in `f64`, whose range holds every step of the textbook's formulas.

use std::fmt::Write;

use spirl_test_device::Device;

use crate::compile;

type Number = [f64; 2];
type Model = fn(Number, Number) -> Number;

const INFINITY: f64 = f64::INFINITY;
const NAN: f64 = f64::NAN;
const ONE: Number = [1.0, 0.0];

fn mul([a, b]: Number, [c, d]: Number) -> Number {
    [a * c - b * d, a * d + b * c]
}

fn div(z: Number, [c, d]: Number) -> Number {
    mul(z, [c, -d]).map(|part| part / (c * c + d * d))
}

fn exp([a, b]: Number) -> Number {
    [a.exp() * b.cos(), a.exp() * b.sin()]
}

fn log([a, b]: Number) -> Number {
    [if a.abs() == 1.0 { (b * b).ln_1p() / 2.0 } else { a.hypot(b).ln() }, b.atan2(a)]
}

fn sqrt([a, b]: Number) -> Number {
    let (length, angle) = (a.hypot(b).sqrt(), b.atan2(a) / 2.0);
    [length * angle.cos(), length * angle.sin()]
}

fn tanh([a, b]: Number) -> Number {
    let a = a.clamp(-100.0, 100.0);
    div([a.sinh() * b.cos(), a.cosh() * b.sin()], [a.cosh() * b.cos(), a.sinh() * b.sin()])
}

fn is_moderate(z: Number) -> bool {
    z.iter().all(|part| (0.1..3.0).contains(&part.abs()))
}

/// Each makes `%r` from `%z` and `%w`. A model that gives no finite number asks for nothing.
const CASES: &[(&str, Model)] = &[
    ("%r = complex.add %z, %w : C", |[a, b], [c, d]| [a + c, b + d]),
    ("%r = complex.sub %z, %w : C", |[a, b], [c, d]| [a - c, b - d]),
    ("%r = complex.mul %z, %w : C", |z, w| if is_moderate(z) && is_moderate(w) { mul(z, w) } else { [NAN; 2] }),
    ("%r = complex.div %z, %w : C", div),
    ("%r = complex.neg %z : C", |[a, b], _| [-a, -b]),
    ("%r = complex.conj %z : C", |[a, b], _| [a, -b]),
    ("%r = complex.sign %z : C", |[a, b], _| [a / a.hypot(b), b / a.hypot(b)]),
    ("%r = complex.sqrt %z : C", |z, _| sqrt(z)),
    ("%r = complex.rsqrt %z : C", |z, _| div(ONE, sqrt(z))),
    ("%r = complex.exp %z : C", |z, _| exp(z)),
    ("%r = complex.expm1 %z : C", |[a, b], _| {
        [a.exp_m1() * b.cos() - 2.0 * (b / 2.0).sin().powi(2), a.exp() * b.sin()]
    }),
    ("%r = complex.log %z : C", |z, _| log(z)),
    ("%r = complex.log1p %z : C", |[a, b], _| {
        let [plain, angle] = log([1.0 + a, b]);
        [if a.hypot(b) < 0.5 { (a * (2.0 + a) + b * b).ln_1p() / 2.0 } else { plain }, angle]
    }),
    (
        "%r = complex.pow %z, %w : C",
        |z, w| if is_moderate(z) && is_moderate(w) { exp(mul(w, log(z))) } else { [NAN; 2] },
    ),
    ("%r = complex.sin %z : C", |[a, b], _| [a.sin() * b.cosh(), a.cos() * b.sinh()]),
    ("%r = complex.cos %z : C", |[a, b], _| [a.cos() * b.cosh(), -a.sin() * b.sinh()]),
    ("%r = complex.tanh %z : C", |z, _| tanh(z)),
    ("%r = complex.tan %z : C", |[a, b], _| mul(tanh([-b, a]), [0.0, -1.0])),
    ("%r = complex.atan2 %z, %w : C", |y, x| {
        let (squares, point) = ([mul(x, x), mul(y, y)], [x[0] - y[1], x[1] + y[0]]);
        let [length, angle] = log(div(point, sqrt([0, 1].map(|n| squares[0][n] + squares[1][n]))));
        if is_moderate(x) && is_moderate(y) && angle.abs() < 3.0 && length.abs() < 2.0 {
            [angle, -length]
        } else {
            [NAN; 2]
        }
    }),
    ("%r1 = complex.abs %z : C\n%r2 = complex.angle %z : C\n%r = complex.create %r1, %r2 : C", |[a, b], _| {
        [a.hypot(b), b.atan2(a)]
    }),
    ("%r1 = arith.constant -3 : i8\n%r = complex.powi %z, %r1 : C, i8", |z, _| {
        if is_moderate(z) { div(ONE, mul(z, mul(z, z))) } else { [NAN; 2] }
    }),
    ("%r1 = complex.re %w : C\n%r2 = arith.fptosi %r1 : f32 to i32\n%r = complex.powi %z, %r2 : C, i32", |z, w| {
        let power = (0..w[0].abs().min(3.0) as u32).fold(ONE, |power, _| mul(power, z));
        if !is_moderate(z) || !is_moderate(w) {
            [NAN; 2]
        } else if w[0] < 0.0 {
            div(ONE, power)
        } else {
            power
        }
    }),
    ("%r1 = complex.eq %z, %w : C\n%r2 = complex.neg %w : C\n%r = arith.select %r1, %z, %r2 : C", |z, w| {
        if z == w { z } else { w.map(|part| -part) }
    }),
    (
        "%r1 = complex.bitcast %z : C to i64\n%r2 = arith.constant 32 : i64\n%r3 = arith.shrui %r1, %r2 : i64
      %r = complex.bitcast %r3 : i64 to C",
        |[_, b], _| [b, 0.0],
    ),
    (
        "%r = complex.div %z, %w fastmath<fast> : C",
        |z, w| if is_moderate(z) && is_moderate(w) { div(z, w) } else { [NAN; 2] },
    ),
];

/// An op, its operands, and all that it must give.
const SPECIAL: &[(&str, Number, Number, Number)] = &[
    ("div", [1.0, -2.0], [0.0, 0.0], [INFINITY, -INFINITY]),
    ("div", [INFINITY, NAN], [1.0, 1.0], [INFINITY, -INFINITY]),
    ("div", [1.0, 2.0], [INFINITY, INFINITY], [0.0, 0.0]),
    ("div", [0.0, 0.0], [0.0, 0.0], [NAN, NAN]),
    ("sqrt", [-4.0, -0.0], ONE, [0.0, -2.0]),
    ("sqrt", [NAN, -INFINITY], ONE, [INFINITY, -INFINITY]),
    ("sqrt", [-INFINITY, 1.0], ONE, [0.0, INFINITY]),
    ("sqrt", [INFINITY, NAN], ONE, [INFINITY, NAN]),
    ("rsqrt", [0.0, 0.0], ONE, [INFINITY, NAN]),
    ("rsqrt", [INFINITY, 1.0], ONE, [0.0, 0.0]),
    ("sign", [0.0, 0.0], ONE, [0.0, 0.0]),
    ("exp", [INFINITY, 0.0], ONE, [INFINITY, 0.0]),
    ("log", [0.0, 0.0], ONE, [-INFINITY, 0.0]),
    ("tanh", [-INFINITY, INFINITY], ONE, [-1.0, 0.0]),
    ("tanh", [30.0, INFINITY], ONE, [NAN, NAN]),
    ("pow", [0.0, 0.0], [0.0, 0.0], ONE),
    ("pow", [0.0, 0.0], [2.0, 0.0], [0.0, 0.0]),
];

fn kernel(part: &str, cases: &[(&str, Model)]) -> String {
    let output = format!("memref<?x{}xC>", cases.len());
    let mut body = String::new();
    for (n, (ops, _)) in cases.iter().enumerate() {
        let ops = format!("{ops}\n%row = index.constant {n}\nmemref.store %r, %out[%i, %row] : {output}");
        _ = writeln!(body, "{}", ops.replace("%r", &format!("%case{n}_r")));
    }
    let text = format!(
        "gpu.module @kernels {{
           gpu.func @main(%left: memref<?xC>, %right: memref<?xC>, %out: {output}) kernel {{
             %i = gpu.block_id x
             %z = memref.load %left[%i] : memref<?xC>
             %w = memref.load %right[%i] : memref<?xC>
             {body}gpu.return
           }}
         }}"
    );
    text.replace('C', &format!("complex<{part}>"))
}

#[test]
fn every_width_gives_a_valid_binary() {
    let of_any_width: Vec<_> =
        CASES.iter().copied().filter(|(ops, _)| !ops.contains("f32") && !ops.contains("i64")).collect();
    for text in [kernel("f16", &of_any_width), kernel("f32", CASES), kernel("f64", &of_any_width)] {
        assert!(!compile(&text, false, true).is_empty());
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn every_op_gives_what_its_model_does() {
    let parts = [0.0_f32, 1e-30, -1e-6, 0.3, -1.0, 1.5, -2.5, 30.0, 89.0, -1e25, 3e38].map(f64::from);
    let numbers: Vec<Number> = parts.iter().flat_map(|&re| parts.map(|im| [re, im])).collect();
    let mut pairs: Vec<[Number; 2]> = SPECIAL.iter().map(|&(_, z, w, _)| [z, w]).collect();
    pairs.extend(numbers.iter().flat_map(|&z| numbers.iter().map(move |&w| [z, w])));
    let buffer = |side: usize| pairs.iter().flat_map(|pair| pair[side]).map(|part| (part as f32).to_bits()).collect();
    let buffers = [buffer(0), buffer(1), vec![0; 2 * CASES.len() * pairs.len()]];
    let binary = compile(&kernel("f32", CASES), false, true);
    let output = Device::open().run(&binary, "main", pairs.len() as u32, &buffers).remove(2);
    let result = |pair: usize, case: usize| {
        [0, 1].map(|n| f64::from(f32::from_bits(output[2 * (pair * CASES.len() + case) + n])))
    };

    let mut mistakes = Vec::new();
    for (pair, &(op, z, w, want)) in SPECIAL.iter().enumerate() {
        let got = result(pair, CASES.iter().position(|case| case.0.contains(&format!(".{op} "))).unwrap());
        if !got.iter().zip(want).all(|(&got, want)| got == want || got.is_nan() && want.is_nan()) {
            mistakes.push(format!("{op} of {z:?}, {w:?}: {got:?}, not {want:?}"));
        }
    }
    for (case, (ops, model)) in CASES.iter().enumerate() {
        let answers =
            pairs.iter().enumerate().skip(SPECIAL.len()).map(|(n, &[z, w])| (z, w, result(n, case), model(z, w)));
        let mut asked = answers.filter(|(.., want)| want.iter().all(|part| part.abs() < f64::from(f32::MAX)));
        let is_near = |got: Number, want: Number| {
            (got[0] - want[0]).hypot(got[1] - want[1]) <= 3e-5 * want[0].hypot(want[1]) + 1e-37
        };
        let wrong = asked.find(|&(_, _, got, want)| !is_near(got, want));
        mistakes.extend(wrong.map(|(z, w, got, want)| format!("{ops} on {z:?}, {w:?}: {got:?}, not {want:?}")));
    }
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
}
