//! Kernels that stand in their launches, and the ways in which a host passes them numbers.

use spirl_backend::Options;
use spirl_syntax::{TextEdit, Tree};
use spirl_test_device::Device;
use spirl_transform::{Goal, Pipeline, text_edits};
use spirl_verify::{Analysis, Settings};

/// Reverses each four numbers through workgroup memory, and doubles them, scales them and adds one.
/// Its arguments are `%in`, `%scale` and `%out`.
const REVERSE: &str = "
func.func private @twice(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}
func.func @main(%out: memref<8xi32>, %scale: i32, %in: memref<8xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.muli %c2, %c2 : index
  %one = arith.constant 1 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
      threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) workgroup(%tile : memref<4xi32, 3>) {
    %first = arith.muli %bx, %sx : index
    %i = arith.addi %first, %tx : index
    %x = memref.load %in[%i] : memref<8xi32>
    memref.store %x, %tile[%tx] : memref<4xi32, 3>
    gpu.barrier memfence [#gpu.address_space<workgroup>]
    %mirrored = arith.subi %c3, %tx : index
    %y = memref.load %tile[%mirrored] : memref<4xi32, 3>
    %doubled = func.call @twice(%y) : (i32) -> i32
    %scaled = arith.muli %doubled, %scale : i32
    %result = arith.addi %scaled, %one : i32
    memref.store %result, %out[%i] : memref<8xi32>
    gpu.terminator
  }
  return
}";

const MIXED: &str = "
gpu.module @m {
  gpu.func @main(%out: memref<vector<4xi32>>, %is_on: i1, %a: vector<4xi32>, %n: i32, %mask: vector<4xi1>) kernel {
    %b = spirv.CompositeConstruct %n, %n, %n, %n : (i32, i32, i32, i32) -> vector<4xi32>
    %mixed = arith.select %mask, %a, %b : vector<4xi1>, vector<4xi32>
    scf.if %is_on {
      memref.store %mixed, %out[] : memref<vector<4xi32>>
    }
    gpu.return
  }
}";

const LONG: &str = "
gpu.module @m {
  gpu.func @main(%out: memref<2xi32>, %row: vector<5xi32>, %tile: vector<2x3xi32>, %lone: vector<1xi32>) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %sum = vector.reduction <add>, %row : vector<5xi32> into i32
    %corner = vector.extract %tile[1, 0] : i32 from vector<2x3xi32>
    %factor = vector.extract %lone[0] : i32 from vector<1xi32>
    %product = arith.muli %corner, %factor : i32
    memref.store %sum, %out[%c0] : memref<2xi32>
    memref.store %product, %out[%c1] : memref<2xi32>
    gpu.return
  }
}";

fn analysis(text: &str, push_constants: bool) -> Analysis {
    let settings = Settings { target_env: "vulkan1.2".parse().ok(), push_constants, ..Settings::default() };
    Analysis::with_settings(&Tree::parse(text), &settings, None)
}

/// Of the text as it is, and after each pass of the usual pipeline as an edit.
fn binaries(text: &str, push_constants: bool) -> Vec<Vec<u32>> {
    let mut text = text.to_owned();
    let mut all = Vec::new();
    let passes = "gpu-launch-sink-index-computations gpu-kernel-outlining spirv-attach-target convert-gpu-to-spirv";
    for pass in [""].into_iter().chain(passes.split(' ')) {
        let before = analysis(&text, push_constants);
        let part = &before.file().parts[0];
        let after = Pipeline::parse(pass).unwrap().run(part, spirl_transform::Settings::of(&before, Goal::Complete));
        text = TextEdit::apply(&text, &text_edits(part, &after.result.unwrap(), &text, before.release()));
        let binary = spirl_backend::compile(&analysis(&text, push_constants), &Options::default());
        all.push(binary.unwrap_or_else(|errors| panic!("{text}\n{errors:#?}")).module().words().to_vec());
    }
    all
}

#[test]
fn each_step_gives_a_valid_binary() {
    for text in [REVERSE, MIXED] {
        assert_ne!(binaries(text, false), binaries(text, true));
    }
    assert_eq!(binaries(LONG, false), binaries(LONG, true));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_launch_gives_the_right_numbers() {
    let mut device = Device::open();
    let expected = [3, 2, 1, 0, 7, 6, 5, 4].map(|x| 2 * x * 5 + 1);
    for (is_pushed, in_buffer, pushed) in [(false, 5, &[][..]), (true, 0, &[5])] {
        for binary in binaries(REVERSE, is_pushed) {
            let buffers = [(0..8).collect(), vec![in_buffer], vec![0; 8]];
            assert_eq!(device.run_pushing(&binary, "main_kernel", 2, &buffers, pushed)[2], expected);
        }
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn vectors_and_scalars_arrive_in_buffers_or_in_one_block() {
    let mut device = Device::open();
    let buffers = [vec![0; 4], vec![1], vec![10, 20, 30, 40], vec![7], vec![1, 0, 0, 2]];
    for binary in binaries(MIXED, false) {
        assert_eq!(device.run(&binary, "main", 1, &buffers)[0], [10, 7, 7, 40]);
    }
    let block = [[1, 0, 0, 0], [10, 20, 30, 40], [7, 0, 0, 0], [1, 0, 0, 2]].concat();
    for binary in binaries(MIXED, true) {
        assert_eq!(device.run_pushing(&binary, "main", 1, &buffers[..1], &block)[0], [10, 7, 7, 40]);
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn other_vectors_lie_as_memrefs_do() {
    let mut device = Device::open();
    let buffers = [vec![0; 2], (1..=5).collect(), (10..16).collect(), vec![2]];
    for binary in binaries(LONG, false) {
        assert_eq!(device.run(&binary, "main", 1, &buffers)[0], [15, 26]);
    }
}
