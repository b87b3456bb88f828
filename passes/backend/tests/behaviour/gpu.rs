//! Kernels in the `gpu` dialect, compiled as they are and after the conversion as an edit.

use spirl_syntax::{TextEdit, Tree};
use spirl_test_device::Device;
use spirl_transform::{Goal, Invocation, Settings, text_edits};
use spirl_verify::Analysis;

use crate::compile;

struct Case {
    text: String,
    groups: u32,
    before: Vec<Vec<u32>>,
    /// What the last buffer must hold.
    after: Vec<u32>,
}

/// A kernel of eight invocations, in which `%i` is the global id and `%c0` to `%c4` are indices.
fn kernel(capabilities: Option<&str>, arguments: &str, ops: &str) -> String {
    let target = capabilities.map_or_else(String::new, |listed| {
        format!("[#spirv.target_env<#spirv.vce<v1.3, [{listed}], []>, #spirv.resource_limits<>>]")
    });
    let constants: String = (0..5).map(|n| format!("%c{n} = arith.constant {n} : index\n")).collect();
    format!(
        "gpu.module @kernels {target} {{\ngpu.func @main({arguments}) kernel \
         attributes {{known_block_size = array<i32: 8, 1, 1>}} {{\n{constants}%i = gpu.global_id x\n{ops}\ngpu.return\n}}\n}}"
    )
}

fn floats(numbers: impl Iterator<Item = u32>) -> Vec<u32> {
    numbers.map(|number| (number as f32).to_bits()).collect()
}

fn matmul() -> Case {
    let (a, b) = (|n: u32| n % 7, |n: u32| n % 11);
    let element = |n: u32| (0..32).map(|k| a(n / 32 * 32 + k) * b(k * 32 + n % 32)).sum();
    let before = vec![floats((0..1024).map(a)), floats((0..1024).map(b)), vec![0; 1024]];
    let text = include_str!("../../../../examples/matmul.mlir").to_owned();
    Case { text, groups: 16, before, after: floats((0..1024).map(element)) }
}

fn reduction(count: u32) -> Case {
    let text = include_str!("../../../../examples/reduction.mlir").to_owned();
    Case {
        text,
        groups: 3,
        before: vec![(1..=1000).collect(), vec![count], vec![5]],
        after: vec![5 + count * (count + 1) / 2],
    }
}

/// Every invocation updates each of three bytes that share a word with a fourth.
fn shared_bytes(capabilities: Option<&str>) -> Case {
    let ops = "%n = arith.index_cast %i : index to i8
        %0 = memref.atomic_rmw addi %n, %bytes[%c0] : (i8, memref<4xi8>) -> i8
        %1 = memref.atomic_rmw maxs %n, %bytes[%c1] : (i8, memref<4xi8>) -> i8
        %2 = memref.atomic_rmw ori %n, %bytes[%c3] : (i8, memref<4xi8>) -> i8";
    let text = kernel(capabilities, "%bytes: memref<4xi8>", ops);
    Case { text, groups: 4, before: vec![vec![0x80_55_F0_20]], after: vec![0x9F_55_1F_10] }
}

fn flags() -> Case {
    let ops = "%bit = arith.andi %i, %c1 : index
        %is_odd = arith.cmpi ne, %bit, %c0 : index
        %flag = arith.xori %is_odd, %invert : i1
        memref.store %flag, %flags[%i] : memref<8xi1>";
    let text = kernel(Some("Shader"), "%invert: i1, %flags: memref<8xi1>", ops);
    Case { text, groups: 1, before: vec![vec![1], vec![!0; 2]], after: vec![0x00_01_00_01; 2] }
}

/// Each invocation transposes a block of 2 by 3, whose place is known only as it runs, by way of its own memory.
fn views() -> Case {
    let ops = "%six = arith.constant 6 : index
        %start = arith.muli %i, %six : index
        %rows = memref.reinterpret_cast %all to offset: [%start], sizes: [2, 3], strides: [%width, 1]
          : memref<?xi32> to memref<2x3xi32, strided<[?, 1], offset: ?>>
        %columns = memref.reinterpret_cast %all to offset: [%start], sizes: [%c2, %width], strides: [1, 2]
          : memref<?xi32> to memref<?x?xi32, strided<[1, 2], offset: ?>>
        %own = memref.alloca() : memref<2x3xi32>
        %unsized = memref.cast %own : memref<2x3xi32> to memref<?x?xi32>
        memref.copy %rows, %own : memref<2x3xi32, strided<[?, 1], offset: ?>> to memref<2x3xi32>
        memref.copy %unsized, %columns : memref<?x?xi32> to memref<?x?xi32, strided<[1, 2], offset: ?>>";
    let after = (0..8).flat_map(|block| [0, 3, 1, 4, 2, 5].map(|n| block * 6 + n)).collect();
    Case {
        text: kernel(None, "%width: index, %all: memref<?xi32>", ops),
        groups: 1,
        before: vec![vec![3], (0..48).collect()],
        after,
    }
}

/// Invocation `i` counts in steps of two from 3 up to `i`, which for some is no step at all.
fn short_loops() -> Case {
    let ops = "%count = scf.for %k = %c3 to %i step %c2 iter_args(%n = %c4) -> (index) {
          %more = arith.addi %n, %c1 : index
          scf.yield %more : index
        }
        memref.store %count, %out[%i] : memref<8xindex>";
    Case {
        text: kernel(None, "%out: memref<8xindex>", ops),
        groups: 1,
        before: vec![vec![0; 8]],
        after: vec![4, 4, 4, 4, 5, 5, 6, 6],
    }
}

/// Among the first four lanes, each takes the id of the next. No device that spirl is tested on has fewer.
fn shuffles() -> Case {
    let ops = "%one = arith.constant 1 : i32
        %four = arith.constant 4 : i32
        %none = arith.constant 99 : i32
        %own = arith.index_cast %i : index to i32
        %next, %valid = gpu.shuffle down %own, %one, %four : i32
        %taken = arith.select %valid, %next, %none : i32
        %is_low = arith.cmpi ult, %i, %c4 : index
        scf.if %is_low {
          memref.store %taken, %out[%i] : memref<4xi32>
        }";
    Case {
        text: kernel(None, "%out: memref<4xi32>", ops),
        groups: 1,
        before: vec![vec![0; 4]],
        after: vec![1, 2, 3, 99],
    }
}

/// The step after the last turn would wrap around, as signed and as unsigned.
fn loops_near_the_limit() -> Case {
    let count = |sign: &str, name: &str| {
        format!(
            "%{name} = scf.for {sign} %k = %zero to %{name}_end step %step iter_args(%n = %c0) -> (index) : i32 {{
               %more = arith.addi %n, %c1 : index
               scf.yield %more : index
             }}\n"
        )
    };
    let ops = format!(
        "%zero = arith.constant 0 : i32\n{}{}memref.store %signed, %out[%c0] : memref<2xindex>
         memref.store %unsigned, %out[%c1] : memref<2xindex>",
        count("", "signed"),
        count("unsigned", "unsigned")
    );
    Case {
        text: kernel(None, "%signed_end: i32, %unsigned_end: i32, %step: i32, %out: memref<2xindex>", &ops),
        groups: 1,
        before: vec![vec![0x7FFF_FFFF], vec![!0], vec![1 << 30], vec![0; 2]],
        after: vec![2, 4],
    }
}

/// No device has a lane 200, and an offset of -1 leads to no lane at all.
fn shuffles_from_nowhere() -> Case {
    let ops = "%far = arith.constant 200 : i32
        %back = arith.constant -1 : i32
        %width = arith.constant 256 : i32
        %0, %has_far = gpu.shuffle idx %far, %far, %width : i32
        %1, %has_back = gpu.shuffle down %far, %back, %width : i32
        %has_any = arith.ori %has_far, %has_back : i1
        %flag = arith.extui %has_any : i1 to i32
        memref.store %flag, %out[%i] : memref<8xi32>";
    Case { text: kernel(None, "%out: memref<8xi32>", ops), groups: 1, before: vec![vec![7; 8]], after: vec![0; 8] }
}

/// The launch gives `main` its size, which it reads in a helper that a kernel of another size calls too.
fn shared_helper() -> Case {
    let kernel = |name: &str, attributes: &str| {
        format!(
            "gpu.func @{name}(%out: memref<4xindex>) kernel {attributes} {{
               %i = gpu.thread_id x
               %size = func.call @size() : () -> index
               memref.store %size, %out[%i] : memref<4xindex>
               gpu.return
             }}"
        )
    };
    let text = format!(
        "module attributes {{gpu.container_module}} {{ gpu.module @kernels {{
           func.func @size() -> index {{ %size = gpu.block_dim x  return %size : index }}
           {}
           {}
         }}
         func.func @host(%out: memref<4xindex>) {{
           %c1 = arith.constant 1 : index
           %c2 = arith.constant 2 : index
           %c3 = arith.addi %c1, %c2 : index
           gpu.launch_func @kernels::@main blocks in (%c2, %c2, %c2) threads in (%c3, %c1, %c1) args(%out : memref<4xindex>)
           return
         }} }}",
        kernel("other", "attributes {known_block_size = array<i32: 2, 1, 1>}"),
        kernel("main", "")
    );
    Case { text, groups: 1, before: vec![vec![0; 4]], after: vec![3, 3, 3, 0] }
}

fn cases() -> Vec<Case> {
    let bytes = [shared_bytes(None), shared_bytes(Some("Shader"))];
    [matmul(), reduction(1000), reduction(70), flags(), views(), short_loops(), shuffles()]
        .into_iter()
        .chain(bytes)
        .chain([loops_near_the_limit(), shuffles_from_nowhere(), shared_helper()])
        .collect()
}

fn binaries(text: &str) -> [Vec<u32>; 3] {
    let analysis = Analysis::new(&Tree::parse(text), None);
    let (before, direct) = (&analysis.file().parts[0], compile(text, false, true));
    let after = Invocation::named("convert-gpu-to-spirv").unwrap().run(before, Settings::new(Goal::Complete));
    let edited = TextEdit::apply(text, &text_edits(before, &after.result.unwrap(), text, analysis.release()));
    assert!(edited.contains("spirv.module"), "{edited}");
    [direct, compile(text, true, true), compile(&edited, false, true)]
}

#[test]
fn kernels_give_valid_binaries() {
    cases().iter().for_each(|case| _ = binaries(&case.text));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn kernels_give_the_right_numbers() {
    let mut device = Device::open();
    for Case { text, groups, before, after } in cases() {
        for binary in binaries(&text) {
            assert_eq!(device.run(&binary, "main", groups, &before).last(), Some(&after), "{text}");
        }
    }
}
