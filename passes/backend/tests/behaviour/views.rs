//! Views, globals, atomic updates and memrefs that are chosen as a kernel runs.

use spirl_backend::Options;
use spirl_syntax::Tree;
use spirl_test_device::Device;
use spirl_verify::Analysis;

use crate::compile_for_each_index_width;

/// Four invocations run `ops`, which may use their id `%i`, that as the `i32` `%n`, and `%c0` to `%c4`.
#[derive(Default)]
struct Case {
    symbols: &'static str,
    arguments: &'static str,
    ops: String,
    before: Vec<Vec<u32>>,
    /// What the last buffer must hold.
    after: Vec<u32>,
}

fn count(end: u32) -> Vec<u32> {
    (0..end).collect()
}

fn chains() -> Vec<Case> {
    let case = |ops: &str, position: fn(u32) -> u32| Case {
        arguments: "%in: memref<4x6xi32>, %out: memref<4xi32>",
        ops: format!("{ops}\nmemref.store %x, %out[%i] : memref<4xi32>"),
        before: vec![count(24), vec![0; 4]],
        after: (0..4).map(position).collect(),
        ..Case::default()
    };
    vec![
        case(
            "%a = memref.subview %in[%i, 5] [1, 3] [1, -2] : memref<4x6xi32> to memref<3xi32, strided<[-2], offset: ?>>
            %b = memref.subview %a[1] [2] [%c1] : memref<3xi32, strided<[-2], offset: ?>> to memref<2xi32, strided<[?], offset: ?>>
            %x = memref.load %b[%c1] : memref<2xi32, strided<[?], offset: ?>>",
            |i| 6 * i + 1,
        ),
        case(
            "%a = memref.transpose %in (i, j) -> (j, i) : memref<4x6xi32> to memref<6x4xi32, strided<[1, 6]>>
            %b = memref.expand_shape %a [[0, 1], [2]] output_shape [2, 3, 4]
              : memref<6x4xi32, strided<[1, 6]>> into memref<2x3x4xi32, strided<[3, 1, 6]>>
            %x = memref.load %b[%c1, %c2, %i] : memref<2x3x4xi32, strided<[3, 1, 6]>>",
            |i| 6 * i + 5,
        ),
        // A column, though only the running program knows that it is one.
        case(
            "%one = gpu.grid_dim x
            %a = memref.subview %in[0, 2] [4, %one] [1, 1] : memref<4x6xi32> to memref<4x?xi32, strided<[6, 1], offset: 2>>
            %b = memref.collapse_shape %a [[0, 1]]
              : memref<4x?xi32, strided<[6, 1], offset: 2>> into memref<?xi32, strided<[?], offset: 2>>
            %x = memref.load %b[%i] : memref<?xi32, strided<[?], offset: 2>>",
            |i| 6 * i + 2,
        ),
        case(
            "%shape = memref.alloca() : memref<2xindex>
            memref.store %c4, %shape[%c0] : memref<2xindex>
            memref.store %i, %shape[%c1] : memref<2xindex>
            %a = memref.reshape %in(%shape) : (memref<4x6xi32>, memref<2xindex>) -> memref<?x?xi32>
            %x = memref.load %a[%c3, %c0] : memref<?x?xi32>",
            |i| 3 * i,
        ),
        case(
            "%a = memref.subview %in[%i, 1] [1, 2] [1, 2] : memref<4x6xi32> to memref<2xi32, strided<[2], offset: ?>>
            %base, %offset, %size, %stride = memref.extract_strided_metadata %a
              : memref<2xi32, strided<[2], offset: ?>> -> memref<i32>, index, index, index
            %b = memref.reinterpret_cast %base to offset: [%offset], sizes: [%size], strides: [%stride]
              : memref<i32> to memref<?xi32, strided<[?], offset: ?>>
            %any = memref.cast %b : memref<?xi32, strided<[?], offset: ?>> to memref<*xi32>
            %rank = memref.rank %any : memref<*xi32>
            %c = memref.cast %any : memref<*xi32> to memref<2xi32, strided<[2], offset: ?>>
            %x = memref.alloca_scope -> (i32) {
              %y = memref.load %c[%rank] : memref<2xi32, strided<[2], offset: ?>>
              memref.alloca_scope.return %y : i32
            }",
            |i| 6 * i + 3,
        ),
    ]
}

fn lengths() -> Case {
    Case {
        arguments: "%in: memref<2x?xi32>, %out: memref<?xi32>",
        ops: "%columns = memref.dim %in, %c1 : memref<2x?xi32>
            %row = memref.subview %in[1, 0] [1, %columns] [1, 1] : memref<2x?xi32> to memref<?xi32, strided<[1], offset: ?>>
            %is_first = arith.cmpi eq, %i, %c0 : index
            scf.if %is_first { memref.copy %row, %out : memref<?xi32, strided<[1], offset: ?>> to memref<?xi32> }"
            .into(),
        before: vec![count(10), vec![0; 5]],
        after: vec![5, 6, 7, 8, 9],
        ..Case::default()
    }
}

fn choices() -> Vec<Case> {
    let case = |ops: &str, after: [u32; 4]| Case {
        arguments: "%a: memref<4xi32>, %b: memref<4xi32>",
        ops: format!("%is_low = arith.cmpi ult, %i, %c2 : index\n{ops}").replace("!m", "memref<4xi32>"),
        before: vec![vec![1, 2, 3, 4], vec![10, 20, 30, 40]],
        after: after.into(),
        ..Case::default()
    };
    vec![
        case(
            "%r:2 = scf.for %k = %c0 to %i step %c1 iter_args(%from = %a, %to = %b) -> (!m, !m) {
              %x = memref.load %from[%i] : !m
              %y = arith.addi %x, %x : i32
              memref.store %y, %to[%i] : !m
              scf.yield %to, %from : !m, !m
            }
            %last = memref.load %r#0[%i] : !m
            memref.store %last, %b[%i] : !m",
            [1, 4, 12, 32],
        ),
        case(
            "%m = scf.if %is_low -> !m {
              %own = memref.alloca() : !m
              memref.store %n, %own[%i] : !m
              scf.yield %own : !m
            } else {
              %is_last = arith.cmpi eq, %i, %c3 : index
              %other = arith.select %is_last, %a, %b : !m
              scf.yield %other : !m
            }
            %x = memref.load %m[%i] : !m
            memref.store %x, %b[%i] : !m",
            [0, 1, 30, 4],
        ),
        case(
            "%rest = memref.subview %a[%i] [1] [1] : !m to memref<i32, strided<[], offset: ?>>
            %own = memref.subview %b[%i] [1] [1] : !m to memref<i32, strided<[], offset: ?>>
            cf.cond_br %is_low, ^join(%rest : memref<i32, strided<[], offset: ?>>), ^join(%own : memref<i32, strided<[], offset: ?>>)
            ^join(%m: memref<i32, strided<[], offset: ?>>):
            memref.copy %m, %own : memref<i32, strided<[], offset: ?>> to memref<i32, strided<[], offset: ?>>",
            [1, 2, 30, 40],
        ),
        case(
            "%r:2 = scf.while (%m = %a, %other = %b, %k = %c0) : (!m, !m, index) -> (!m, index) {
              %more = arith.cmpi ult, %k, %i : index
              %next = arith.select %more, %other, %m : !m
              scf.condition(%more) %next, %k : !m, index
            } do {
            ^bb0(%m: !m, %k: index):
              %next = arith.addi %k, %c1 : index
              scf.yield %m, %m, %next : !m, !m, index
            }
            %old = memref.atomic_rmw addi %n, %r#0[%i] : (i32, !m) -> i32",
            [10, 21, 32, 43],
        ),
        // Each turn allocates anew, while the memory of the last two is still to be read.
        case(
            "%r:2 = scf.for %k = %c0 to %c4 step %c1 iter_args(%older = %a, %old = %b) -> (!m, !m) {
              %new = memref.alloc() : !m
              memref.store %n, %new[%i] : !m
              %x = memref.load %older[%i] : !m
              %y = memref.load %old[%i] : !m
              %sum = arith.addi %x, %y : i32
              memref.store %sum, %new[%i] : !m
              scf.yield %old, %new : !m, !m
            }
            %last = memref.load %r#1[%i] : !m
            memref.store %last, %b[%i] : !m",
            [53, 106, 159, 212],
        ),
    ]
}

/// It takes a view, and its vector becomes two results.
fn helper_with_branches() -> Case {
    Case {
        symbols: "func.func @tail(%row: memref<6xi32, strided<[1], offset: ?>>, %start: index) -> vector<5xi32> {
              %c0 = arith.constant 0 : index
              %is_first = arith.cmpi eq, %start, %c0 : index
              cf.cond_br %is_first, ^ones, ^read
            ^ones:
              %ones = arith.constant dense<1> : vector<5xi32>
              return %ones : vector<5xi32>
            ^read:
              %zero = arith.constant 0 : i32
              %tail = vector.transfer_read %row[%start], %zero : memref<6xi32, strided<[1], offset: ?>>, vector<5xi32>
              return %tail : vector<5xi32>
            }",
        arguments: "%in: memref<4x6xi32>, %out: memref<4xi32>",
        ops: "%total = scf.for %k = %c0 to %c2 step %c1 iter_args(%sum = %n) -> i32 {
              %row = memref.subview %in[%k, 0] [1, 6] [1, 1] : memref<4x6xi32> to memref<6xi32, strided<[1], offset: ?>>
              %tail = func.call @tail(%row, %i) : (memref<6xi32, strided<[1], offset: ?>>, index) -> vector<5xi32>
              %next = vector.reduction <add>, %tail, %sum : vector<5xi32> into i32
              scf.yield %next : i32
            }
            memref.store %total, %out[%i] : memref<4xi32>"
            .into(),
        before: vec![count(24), vec![0; 4]],
        after: vec![10, 61, 54, 45],
    }
}

fn bytes() -> Vec<Case> {
    let case = |ops: &str, after: Vec<u32>| Case {
        arguments: "%bytes: memref<?xi8>",
        ops: ops.into(),
        before: vec![vec![0x0403_0201; 5]],
        after,
        ..Case::default()
    };
    vec![
        case(
            "%words = memref.view %bytes[%c4][] : memref<?xi8> to memref<4xf32>
            %size = memref.dim %bytes, %c0 : memref<?xi8>
            %whole = arith.index_cast %size : index to i32
            %x = arith.sitofp %whole : i32 to f32
            memref.store %x, %words[%i] : memref<4xf32>",
            [vec![0x0403_0201], vec![20_f32.to_bits(); 4]].concat(),
        ),
        case(
            "%words = memref.view %bytes[%c4][%c4] : memref<?xi8> to memref<?xi32>
            %byte = memref.load %bytes[%i] : memref<?xi8>
            %wide = arith.extui %byte : i8 to i32
            %old = memref.load %words[%i] : memref<?xi32>
            %new = arith.muli %old, %wide : i32
            memref.store %new, %words[%i] : memref<?xi32>",
            [1, 1, 2, 3, 4].map(|factor| 0x0403_0201 * factor).into(),
        ),
    ]
}

fn globals() -> Vec<Case> {
    let case = |symbols, ops: &str, after: [u32; 4]| Case {
        symbols,
        arguments: "%out: memref<4xi32>",
        ops: format!("{ops}\nmemref.store %x, %out[%i] : memref<4xi32>"),
        before: vec![vec![0; 4]],
        after: after.into(),
    };
    vec![
        case(
            "memref.global constant @bytes : memref<2x2xi8> = dense<[[1, -2], [3, -128]]>
            memref.global constant @halves : memref<4xf16> = dense<[0.5, 1.5, 2.5, 0.0]>
            memref.global constant @flags : memref<4xi1> = dense<[true, false, true, true]>",
            "%table = memref.get_global @bytes : memref<2x2xi8>
            %row = memref.collapse_shape %table [[0, 1]] : memref<2x2xi8> into memref<4xi8>
            %byte = memref.load %row[%i] : memref<4xi8>
            %halves = memref.get_global @halves : memref<4xf16>
            %half = memref.load %halves[%i] : memref<4xf16>
            %flags = memref.get_global @flags : memref<4xi1>
            %flag = memref.load %flags[%i] : memref<4xi1>
            %wide = arith.extsi %byte : i8 to i32
            %whole = arith.fptosi %half : f16 to i32
            %x = arith.select %flag, %wide, %whole : i32",
            [1, 1, 3, -128_i32 as u32],
        ),
        case(
            "memref.global @sums : memref<2xi32, 3> = dense<[100, 200]>
            func.func @add(%n: i32) {
              %c1 = arith.constant 1 : index
              %sums = memref.get_global @sums : memref<2xi32, 3>
              %old = memref.atomic_rmw addi %n, %sums[%c1] : (i32, memref<2xi32, 3>) -> i32
              return
            }",
            "func.call @add(%n) : (i32) -> ()
            gpu.barrier
            %sums = memref.get_global @sums : memref<2xi32, 3>
            %x = memref.load %sums[%c1] : memref<2xi32, 3>",
            [206; 4],
        ),
        case(
            "memref.global @own : memref<i32, #gpu.address_space<private>> = dense<7>
            func.func @add(%n: i32) -> i32 {
              %own = memref.get_global @own : memref<i32, #gpu.address_space<private>>
              %old = memref.load %own[] : memref<i32, #gpu.address_space<private>>
              %new = arith.addi %old, %n : i32
              memref.store %new, %own[] : memref<i32, #gpu.address_space<private>>
              return %new : i32
            }",
            "%first = func.call @add(%n) : (i32) -> i32
            %x = func.call @add(%n) : (i32) -> i32",
            [7, 9, 11, 13],
        ),
    ]
}

/// Each invocation puts its own operand into each element.
fn float_updates() -> Vec<Case> {
    let bits = |numbers: [f32; 4]| numbers.map(f32::to_bits).to_vec();
    let (nan, before) = (f32::NAN, [-0.0, 0.0, f32::NAN, 3.0]);
    let case = |kind: &str, operands, after| {
        Case {
        arguments: "%in: memref<4xf32>, %out: memref<4xf32>",
        ops: format!(
            "%x = memref.load %in[%i] : memref<4xf32>
            scf.for %k = %c0 to %c4 step %c1 {{ %old = memref.atomic_rmw {kind} %x, %out[%k] : (f32, memref<4xf32>) -> f32 }}"
        ),
        before: vec![bits(operands), bits(before)],
        after: bits(after),
        ..Case::default()
    }
    };
    vec![
        case("maximumf", [-1.0, 0.0, -0.0, -2.0], [0.0, 0.0, nan, 3.0]),
        case("minimumf", [1.0, 0.0, -0.0, 2.0], [-0.0, -0.0, nan, -0.0]),
        case("maximumf", [1.0, nan, 5.0, 2.0], [nan; 4]),
        case("maxnumf", [1.0, nan, -1.0, 2.0], [2.0, 2.0, 2.0, 3.0]),
        case("minnumf", [nan, -4.0, 5.0, 2.0], [-4.0; 4]),
        case("mulf", [1.0, -2.0, 0.5, 4.0], [0.0, -0.0, nan, -12.0]),
        case("addf", [1.0, -2.0, 0.5, 4.0], [3.5, 3.5, nan, 6.5]),
    ]
}

fn other_updates() -> Vec<Case> {
    let case = |arguments, ops: &str, before, after| Case {
        arguments,
        ops: ops.into(),
        before: vec![vec![before]],
        after: vec![after],
        ..Case::default()
    };
    vec![
        case(
            "%m: memref<2xf16>",
            "%x = arith.sitofp %n : i32 to f16
            %old = memref.atomic_rmw addf %x, %m[%c1] : (f16, memref<2xf16>) -> f16",
            0x4000_1234,
            0x4800_1234,
        ),
        case(
            "%m: memref<4xi8>",
            "%old = memref.generic_atomic_rmw %m[%c2] : memref<4xi8> {
            ^bb0(%x: i8):
              %three = arith.constant 3 : i8
              %y = arith.muli %x, %three : i8
              memref.atomic_yield %y : i8
            }",
            0x1105_2233,
            0x1195_2233,
        ),
        case(
            "%m: memref<f32>",
            "%old = memref.generic_atomic_rmw %m[] : memref<f32> {
            ^bb0(%x: f32):
              %limit = arith.constant 5.0 : f32
              %is_small = arith.cmpf olt, %x, %limit : f32
              %y = scf.if %is_small -> f32 {
                %twice = arith.addf %x, %x : f32
                scf.yield %twice : f32
              } else {
                scf.yield %x : f32
              }
              memref.atomic_yield %y : f32
            }",
            1_f32.to_bits(),
            8_f32.to_bits(),
        ),
    ]
}

fn cases() -> impl Iterator<Item = Case> {
    [chains(), vec![lengths(), helper_with_branches()], choices(), bytes(), globals(), float_updates(), other_updates()]
        .into_iter()
        .flatten()
}

/// For a device that has no narrow types, no float atomics and no variable pointers.
fn binaries(case: &Case) -> [Vec<u32>; 2] {
    let constants: String = (0..5).map(|n| format!("%c{n} = arith.constant {n} : index\n")).collect();
    let Case { symbols, arguments, ops, .. } = case;
    let text = format!(
        "gpu.module @kernels [#spirv.target_env<#spirv.vce<v1.4, [Shader, Int64, SignedZeroInfNanPreserve], []>, #spirv.resource_limits<>>] {{
        {symbols}
        gpu.func @main({arguments}) kernel attributes {{known_block_size = array<i32: 4, 1, 1>}} {{
        {constants}%i = gpu.thread_id x\n%n = arith.index_cast %i : index to i32\n{ops}\ngpu.return\n}}\n}}"
    );
    compile_for_each_index_width(&text)
}

#[test]
fn each_gives_a_valid_binary_for_each_width_of_index() {
    for case in cases() {
        let [narrow, wide] = binaries(&case);
        assert_ne!(narrow, wide);
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn each_gives_the_right_numbers() {
    let mut device = Device::open();
    for case in cases() {
        // Which NaN an op on floats gives is the device's choice.
        let is_nan = |word: u32| case.arguments.contains("f32") && f32::from_bits(word).is_nan();
        for binary in binaries(&case) {
            let mut after = device.run(&binary, "main", 1, &case.before).pop().unwrap();
            for word in after.iter_mut().filter(|word| is_nan(**word)) {
                *word = f32::NAN.to_bits();
            }
            assert_eq!(after, case.after, "{}", case.ops);
        }
    }
}

#[test]
fn an_extremum_takes_the_instruction_that_a_written_target_has() {
    let has_instruction = |target: &str, kind: &str| {
        let text = format!(
            "gpu.module @kernels {target} {{ gpu.func @main(%x: f32, %m: memref<f32>) kernel {{
            %old = memref.atomic_rmw {kind} %x, %m[] : (f32, memref<f32>) -> f32\ngpu.return }} }}"
        );
        let binary = spirl_backend::compile(&Analysis::new(&Tree::parse(&text), None), &Options::default());
        let assembly = spirl_backend::disassemble(binary.unwrap().module()).unwrap();
        assert_ne!(assembly.contains("OpAtomicFMaxEXT"), assembly.contains("OpAtomicCompareExchange"));
        assembly.contains("OpAtomicFMaxEXT")
    };
    let vce = "#spirv.vce<v1.3, [Shader, AtomicFloat32MinMaxEXT], [SPV_EXT_shader_atomic_float_min_max]>";
    let target = format!("[#spirv.target_env<{vce}, #spirv.resource_limits<>>]");
    assert!(has_instruction(&target, "maxnumf"));
    assert!(!has_instruction(&target, "maximumf"));
    assert!(!has_instruction("", "maxnumf"));
}
