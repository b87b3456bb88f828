//! Constant tensors, resources, poison, and the floats that memory holds as their bits.

use spirl_ir::types::FloatType;
use spirl_test_device::Device;

use crate::compile;

/// A kernel that has `%i`, and its buffers before and after it has run once for each word of the first.
struct Program {
    text: String,
    before: Vec<Vec<u32>>,
    after: Vec<u32>,
}

impl Program {
    fn new(arguments: &str, body: &str, before: Vec<Vec<u32>>, after: Vec<u32>) -> Program {
        let text = format!(
            r#"gpu.module @kernels {{
              memref.global "private" constant @halves : memref<2xbf16> = dense_resource<pair>
              gpu.func @main({arguments}) kernel {{
                %i = gpu.block_id x
                %c0 = arith.constant 0 : index
                %c1 = arith.constant 1 : index
                {body}
                gpu.return
              }}
            }}
            {{-# dialect_resources: {{ builtin: {{ pair: "0x02000000803F00C0" }} }} #-}}"#
        );
        Program { text, before, after }
    }
}

fn tensors() -> Program {
    let body = "
      %grid = arith.constant dense<[[1, 2], [30, 40]]> : tensor<2x2xi32>
      %other = arith.constant dense<500> : tensor<2x2xi32>
      %bytes = arith.constant dense_resource<pair> : tensor<4xi8>
      %unset = ub.poison : tensor<2x2xi32>
      %row = arith.shrui %i, %c1 : index
      %column = arith.andi %i, %c1 : index
      %is_first = arith.cmpi eq, %i, %c0 : index
      %chosen = scf.for %n = %c0 to %c1 step %c1 iter_args(%last = %unset) -> tensor<2x2xi32> {
        %next = arith.select %is_first, %other, %grid : tensor<2x2xi32>
        scf.yield %next : tensor<2x2xi32>
      }
      %found = tensor.extract %chosen[%row, %column] : tensor<2x2xi32>
      %known = tensor.extract %grid[%c1, %c0] : tensor<2x2xi32>
      %byte = tensor.extract %bytes[%i] : tensor<4xi8>
      %wide = arith.extui %byte : i8 to i32
      %some = arith.addi %found, %known : i32
      %all = arith.addi %some, %wide : i32
      memref.store %all, %out[%i] : memref<4xi32>";
    Program::new("%out: memref<4xi32>", body, vec![vec![0; 4]], vec![530 + 0x80, 32 + 0x3f, 60, 70 + 0xc0])
}

fn poison() -> Program {
    let body = "
      %z = ub.poison : complex<f32>
      %v = ub.poison : vector<2xi32>
      %m = ub.poison : memref<1xi32>
      %r:3 = scf.for %n = %c0 to %c1 step %c1 iter_args(%a = %z, %b = %v, %c = %m) -> (complex<f32>, vector<2xi32>, memref<1xi32>) {
        %w = complex.constant [1.0 : f32, 7.0 : f32] : complex<f32>
        scf.yield %w, %b, %out : complex<f32>, vector<2xi32>, memref<1xi32>
      }
      %is_inside = arith.cmpi eq, %i, %c0 : index
      cf.cond_br %is_inside, ^store, ^never
    ^never:
      ub.unreachable
    ^store:
      %im = complex.im %r#0 : complex<f32>
      %whole = arith.fptosi %im : f32 to i32
      memref.store %whole, %r#2[%i] : memref<1xi32>";
    Program::new("%out: memref<1xi32>", body, vec![vec![0]], vec![7])
}

/// 257 lies halfway between two `bf16`, and rounds to 256.
fn bfloats() -> Program {
    let body = "
      %table = memref.get_global @halves : memref<2xbf16>
      %step = memref.load %table[%i] : memref<2xbf16>
      %x = memref.load %data[%i] : memref<4xbf16>
      %sum = arith.addf %x, %step : bf16
      %product = arith.mulf %sum, %factor : bf16
      memref.store %product, %data[%i] : memref<4xbf16>
      %c3 = arith.constant 3 : index
      %old = memref.atomic_rmw addf %step, %data[%c3] : (bf16, memref<4xbf16>) -> bf16";
    let before = vec![vec![0x40a0_4380, 0x4100_1234], vec![0x4000]];
    Program::new("%data: memref<4xbf16>, %factor: bf16", body, before, vec![0x40c0_4400, 0x40e0_1234])
}

/// Widens every byte, and rounds the numbers that lie on and beside each halfway point.
fn bytes(float: FloatType) -> [Program; 2] {
    let name = float.name();
    let widen = format!(
        "%bits = arith.index_cast %i : index to i8
         %x = arith.bitcast %bits : i8 to {name}
         %wide = arith.extf %x : {name} to f32
         %is_nan = math.isnan %wide : f32
         %mark = arith.constant 3.0 : {name}
         %wide_mark = arith.extf %mark : {name} to f32
         %r = arith.select %is_nan, %wide_mark, %wide : f32
         memref.store %r, %out[%i] : memref<?xf32>"
    );
    let values: Vec<f32> = (0..256).map(|bits| float.value_of(bits) as f32).collect();
    let widened = values.iter().map(|value| if value.is_nan() { 3.0 } else { *value }).map(f32::to_bits).collect();
    let round = format!(
        "%x = memref.load %data[%i] : memref<?xf32>
         %narrow = arith.truncf %x : f32 to {name}
         %bits = arith.bitcast %narrow : {name} to i8
         %word = arith.extui %bits : i8 to i32
         %r = arith.bitcast %word : i32 to f32
         memref.store %r, %data[%i] : memref<?xf32>"
    );
    let ties = values.windows(2).map(|pair| pair[0].midpoint(pair[1])).filter(|tie| tie.is_normal());
    let mut near: Vec<f32> = ties.flat_map(|tie| [tie.next_down(), tie, tie.next_up()]).collect();
    near.extend([0.0, -0.0, -1e-30, 248.0, 464.0, 465.0, 61439.0, 61440.0, 1e38, f32::NEG_INFINITY]);
    let rounded = near.iter().map(|&each| float.bits_of(each.into()) as u32).collect();
    [
        Program::new("%out: memref<?xf32>", &widen, vec![vec![0; 256]], widened),
        Program::new("%data: memref<?xf32>", &round, vec![near.into_iter().map(f32::to_bits).collect()], rounded),
    ]
}

fn programs() -> Vec<Program> {
    let mut all = vec![tensors(), poison(), bfloats()];
    all.extend([FloatType::F8E4M3FN, FloatType::F8E5M2, FloatType::F8E4M3FNUZ].into_iter().flat_map(bytes));
    all
}

#[test]
fn no_binary_needs_a_rare_float() {
    for program in programs() {
        let bytes: Vec<u8> = compile(&program.text, false, true).into_iter().flat_map(u32::to_le_bytes).collect();
        let text = String::from_utf8_lossy(&bytes);
        assert!(!text.contains("bfloat16") && !text.contains("float8"), "{}", program.text);
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn each_gives_its_numbers() {
    let mut device = Device::open();
    for Program { text, before, after } in programs() {
        let output = device.run(&compile(&text, false, true), "main", after.len() as u32, &before).remove(0);
        assert_eq!(output, after, "{text}");
    }
}
