//! Runs each op of `arith`, `math` and `index` on the values at which lowerings go wrong, against a model in Rust.

mod floats;
mod integers;

use std::fmt::Write;

use spirl_test_device::Device;

use crate::compile;

/// A device that has only 32-bit types, so that narrower ones are emulated, and one that has all.
const MINIMAL: &str = "Shader";
const FULL: &str = "Shader, Int8, Int16, Int64, Float16, Float64";

/// What an op must give. Values are bit patterns, extended with zeros.
#[derive(Clone, Copy, Debug)]
enum Want {
    /// The op's result is not defined for these operands.
    Anything,
    Bits(u64),
    /// A float, which may be off by this part of itself. Any NaN stands for any other.
    Near(f64, f64),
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

/// Cases that run in one kernel, on every pair of `values`.
struct Batch {
    capabilities: &'static str,
    operand: String,
    values: Vec<u64>,
    cases: Vec<Case>,
}

fn width(ty: &str) -> u32 {
    ty[1..].parse().unwrap_or(32)
}

/// The ops that make `%{name}`, of type `ty`, from the `i32` words `%{name}0` and `%{name}1`.
fn from_words(name: &str, ty: &str) -> String {
    let join = |to: &str| {
        format!(
            "%{name}_low = arith.extui %{name}0 : i32 to i64
             %{name}_high = arith.extui %{name}1 : i32 to i64
             %{name}_raised = arith.shli %{name}_high, %half : i64
             {to} = arith.ori %{name}_low, %{name}_raised : i64\n"
        )
    };
    match ty {
        "i64" => join(&format!("%{name}")),
        "f64" => join(&format!("%{name}_bits")) + &format!("%{name} = arith.bitcast %{name}_bits : i64 to f64\n"),
        "i32" | "f32" => format!("%{name} = arith.bitcast %{name}0 : i32 to {ty}\n"),
        "index" => format!("%{name} = index.casts %{name}0 : i32 to index\n"),
        _ => format!("%{name} = arith.trunci %{name}0 : i32 to {ty}\n"),
    }
}

/// The ops that make the words `%r0` and `%r1` from `%r`.
fn to_words(ty: &str) -> String {
    let split = |from: &str| {
        format!(
            "%r0 = arith.trunci {from} : i64 to i32
             %r_high = arith.shrui {from}, %half : i64
             %r1 = arith.trunci %r_high : i64 to i32\n"
        )
    };
    let cast = match ty {
        "i64" => return split("%r"),
        "f64" => return "%r_bits = arith.bitcast %r : f64 to i64\n".to_owned() + &split("%r_bits"),
        "i32" | "f32" => "arith.bitcast",
        "index" => "index.castu",
        _ => "arith.extui",
    };
    format!("%r0 = {cast} %r : {ty} to i32\n%r1 = arith.constant 0 : i32\n")
}

impl Batch {
    fn kernel(&self) -> String {
        let (output, mut body) = (format!("memref<?x{}x2xi32>", self.cases.len()), String::new());
        for (n, word) in ["a0", "a1", "b0", "b1"].into_iter().enumerate() {
            _ = writeln!(body, "%c{n} = index.constant {n}\n%{word} = memref.load %in[%i, %c{n}] : memref<?x4xi32>");
        }
        body += if self.capabilities == FULL { "%half = arith.constant 32 : i64\n" } else { "" };
        body += &(from_words("a", &self.operand) + &from_words("b", &self.operand));
        for (n, case) in self.cases.iter().enumerate() {
            let stores = (0..2).map(|word| format!("memref.store %r{word}, %out[%i, %row, %c{word}] : {output}\n"));
            let (words, stores) = (to_words(&case.result), stores.collect::<String>());
            let ops = format!("{}\n{words}%row = index.constant {n}\n{stores}", case.text);
            body += &ops.replace("%r", &format!("%case{n}_r"));
        }
        format!(
            "module attributes {{gpu.container_module, spirv.target_env = #spirv.target_env<
               #spirv.vce<v1.3, [{}], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>}} {{
             gpu.module @kernels {{
               gpu.func @main(%in: memref<?x4xi32>, %out: {output}) kernel
                   attributes {{spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>}} {{
                 %i = gpu.global_id x
                 {body}gpu.return
               }}
             }} }}",
            self.capabilities
        )
    }

    /// The first wrong answer of each case.
    fn mistakes(&self, device: &mut Device) -> Vec<String> {
        let pairs: Vec<[u64; 2]> = self.values.iter().flat_map(|&a| self.values.iter().map(move |&b| [a, b])).collect();
        // Whatever lies above a narrow operand must not matter.
        let noise = if width(&self.operand) < 32 { 0xa5c3_96f0_u64 << width(&self.operand) } else { 0 };
        let words = |&value: &u64| [(value | noise) as u32, (value >> 32) as u32];
        let buffers = [pairs.iter().flatten().flat_map(words).collect(), vec![0; 2 * pairs.len() * self.cases.len()]];
        let output = &device.run(&compile(&self.kernel(), false, true), "main", pairs.len() as u32, &buffers)[1];
        let mistake = |(n, case): (usize, &Case)| {
            pairs.iter().zip(output.chunks(2).skip(n).step_by(self.cases.len())).find_map(|(&[a, b], got)| {
                let (got, want) = (u64::from(got[0]) | u64::from(got[1]) << 32, (case.model)(a, b));
                let float = floats::decode(got, &case.result);
                let is_right = match want {
                    Want::Anything => true,
                    Want::Bits(bits) => got == bits,
                    Want::Near(want, _) if !want.is_finite() => float == want || float.is_nan() && want.is_nan(),
                    Want::Near(want, error) => (float - want).abs() <= error * want.abs(),
                };
                let (text, target) = (&case.text, self.capabilities);
                (!is_right).then(|| format!("{text} on {a:#x}, {b:#x} for {target}: {got:#x} ({float}), not {want:x?}"))
            })
        };
        self.cases.iter().enumerate().filter_map(mistake).collect()
    }
}

fn batches() -> Vec<Batch> {
    integers::batches().into_iter().chain(floats::batches()).collect()
}

#[test]
fn every_op_has_a_case_that_gives_a_valid_binary() {
    let kernels: String =
        batches().iter().map(Batch::kernel).inspect(|text| drop(compile(text, false, true))).collect();
    let names = spirl_ir::OpKind::all().map(|kind| kind.def().name);
    let arithmetic = names.filter(|name| ["arith.", "math.", "index."].iter().any(|dialect| name.starts_with(dialect)));
    let untested: Vec<&str> = arithmetic.filter(|name| !kernels.contains(&format!("{name} "))).collect();
    assert_eq!(untested, ["math.erfc"], "which is not converted");
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn every_op_gives_what_its_model_does() {
    let mut device = Device::open();
    let mistakes: Vec<String> = batches().iter().flat_map(|batch| batch.mistakes(&mut device)).collect();
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
}
