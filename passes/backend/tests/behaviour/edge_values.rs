//! Runs each op of `arith`, `math` and `index` on the values at which lowerings go wrong, against a model in Rust.

mod complex;
mod constants;
mod floats;
mod formats;
mod integers;
mod kernel;
mod strictness;

use spirl_test_device::Device;

use self::formats::{Format, Rounding};
use self::kernel::{kernel, lanes_first};
use crate::compile;

/// A device that has only 32-bit types, so that narrower ones are emulated, and one that has all.
const MINIMAL: &str = "Shader";
const FULL: &str = "Shader, Int8, Int16, Int64, Float16, Float64, SignedZeroInfNanPreserve";
/// One with no integers as wide as two of its floats.
const ONLY_FLOATS: &str = "Shader, Float16, Float64, SignedZeroInfNanPreserve";

/// What an op must give. Values are bit patterns, extended with zeros.
#[derive(Clone, Copy, Debug)]
enum Want {
    /// The op's result is not defined for these operands.
    Anything,
    Bits(u64),
    /// The float that is nearest to this, with its sign even if it is zero. Any NaN stands for any other.
    Nearest(f64),
    /// One that may be off by this part of itself before it is rounded either way. Zeros and infinities are exact.
    Near(f64, f64),
}

impl Want {
    fn is_met_by(self, got: u64, ty: &str) -> bool {
        match self {
            Want::Anything => true,
            Want::Bits(bits) => got == bits,
            Want::Nearest(want) | Want::Near(want, _) if want.is_nan() => Format::named(ty).decode(got).is_nan(),
            Want::Nearest(want) => got == Format::named(ty).encode(want, Rounding::NearestEven),
            Want::Near(want, error) => {
                let format = Format::named(ty);
                let ends = [(1.0 - error, Rounding::TowardZero), (1.0 + error, Rounding::AwayFromZero)];
                let [least, most] = ends.map(|(factor, rounding)| format.encode(want * factor, rounding));
                (least..=most).contains(&got)
            }
        }
    }
}

/// Ops that make `%r`, of the type `result`, from `%a` and `%b`.
struct Case {
    text: String,
    result: String,
    model: Box<dyn Fn(u64, u64) -> Want>,
}

impl Case {
    fn new(text: String, result: &str, model: impl Fn(u64, u64) -> Want + 'static) -> Case {
        Case { text, result: result.to_owned(), model: Box::new(model) }
    }
}

/// Cases that run in one kernel, on each pair of operands.
struct Batch {
    capabilities: &'static str,
    operand: String,
    pairs: Vec<[u64; 2]>,
    cases: Vec<Case>,
}

fn width(ty: &str) -> u32 {
    ty.trim_start_matches(char::is_alphabetic).parse().unwrap_or(32)
}

fn all_pairs(values: &[u64]) -> Vec<[u64; 2]> {
    values.iter().flat_map(|&a| values.iter().map(move |&b| [a, b])).collect()
}

impl Batch {
    /// The ops of `index` take no vectors.
    fn lane_counts(&self) -> &'static [usize] {
        if self.operand == "index" { &[1] } else { &[1, 2] }
    }

    /// The first wrong answer of each case.
    fn mistakes(&self, device: &mut Device, lanes: usize) -> Vec<String> {
        let mut pairs = self.pairs.clone();
        pairs.resize(pairs.len().next_multiple_of(lanes), pairs[0]);
        // Whatever lies above a narrow operand must not matter.
        let noise = if width(&self.operand) < 32 { 0xa5c3_96f0_u64 << width(&self.operand) } else { 0 };
        let words = |&value: &u64| [(value | noise) as u32, (value >> 32) as u32];
        let input: Vec<u32> = pairs.iter().flatten().flat_map(words).collect();
        let row = 2 * self.cases.len();
        let buffers = [lanes_first(&input, 4, lanes), vec![0; row * pairs.len()]];
        // The vectors also go through the clean-up of `-O`.
        let binary = compile(&kernel(self, lanes), lanes > 1, true);
        let output = device.run(&binary, "main", (pairs.len() / lanes) as u32, &buffers).remove(1);
        let output = lanes_first(&output, lanes, row);

        let mut mistakes = Vec::new();
        for (n, Case { text, result, model }) in self.cases.iter().enumerate() {
            let answers = output.chunks(row).map(|row| u64::from(row[2 * n]) | u64::from(row[2 * n + 1]) << 32);
            let wrong = pairs.iter().zip(answers).find(|&(&[a, b], got)| !model(a, b).is_met_by(got, result));
            if let Some((&[a, b], got)) = wrong {
                let (want, got) = (model(a, b), shown(got, result));
                let text = text.split_whitespace().collect::<Vec<&str>>().join(" ");
                let [a, b] = [a, b].map(|each| shown(each, &self.operand));
                mistakes.push(format!(
                    "{text} on {a}, {b} for {lanes} lanes of {}: {got}, not {want:x?}",
                    self.capabilities
                ));
            }
        }
        mistakes
    }
}

fn shown(bits: u64, ty: &str) -> String {
    if ty.contains('f') { format!("{:e} ({bits:#x})", Format::named(ty).decode(bits)) } else { format!("{bits:#x}") }
}

#[test]
fn every_op_has_a_case_that_gives_a_valid_binary() {
    let batches = integers::batches().into_iter().chain(floats::batches());
    let kernels: String =
        batches.map(|batch| kernel(&batch, 1)).inspect(|text| drop(compile(text, false, true))).collect();
    let names = spirl_ir::OpKind::all().map(|kind| kind.def().name);
    let arithmetic = names.filter(|name| ["arith.", "math.", "index."].iter().any(|dialect| name.starts_with(dialect)));
    let untested: Vec<&str> = arithmetic.filter(|name| !kernels.contains(&format!("{name} "))).collect();
    assert_eq!(untested, ["arith.scaling_extf", "arith.scaling_truncf"], "which are not converted");
}

fn check(batches: Vec<Batch>) {
    let (mut device, mut mistakes) = (Device::open(), Vec::new());
    for batch in &batches {
        for &lanes in batch.lane_counts() {
            mistakes.extend(batch.mistakes(&mut device, lanes));
        }
    }
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn every_op_on_integers_gives_what_its_model_does() {
    check(integers::batches());
}

#[test]
#[ignore = "needs a Vulkan driver that keeps subnormal numbers"]
fn every_op_on_floats_gives_what_its_model_does() {
    check(floats::batches());
}
