//! Memrefs under both widths of `index`.

use spirl_test_device::Device;

use crate::compile_for_each_index_width;

struct Case {
    memref: &'static str,
    /// Four invocations run them. They may use `%m` of the type `!m`, their id `%i`, and `%c0` to `%c3`.
    ops: &'static str,
    before: &'static [u32],
    after: &'static [u32],
}

const CASES: &[Case] = &[
    Case {
        memref: "4xi32, strided<[-2], offset: 7>",
        ops: "%n = arith.index_cast %i : index to i32\nmemref.store %n, %m[%i] : !m",
        before: &[9; 8],
        after: &[9, 3, 9, 2, 9, 1, 9, 0],
    },
    Case {
        memref: "2x4xi8, strided<[5, 1], offset: 1>",
        ops: "%x = memref.load %m[%c0, %i] : !m\nmemref.store %x, %m[%c1, %i] : !m",
        before: &[0x83_02_01_00, 0x07_06_05_04, 0x0B_0A_09_08],
        after: &[0x83_02_01_00, 0x02_01_05_04, 0x0B_0A_04_83],
    },
    Case {
        memref: "i16, strided<[], offset: 1>",
        ops: "%n = arith.index_cast %i : index to i16\n%old = memref.atomic_rmw addi %n, %m[] : (i16, !m) -> i16",
        before: &[0xFFFC_1234],
        after: &[0x0002_1234],
    },
    Case {
        memref: "4xi1",
        ops: "%true = arith.constant true\n%false = arith.constant false
            %0 = memref.atomic_rmw addi %true, %m[%c0] : (i1, !m) -> i1
            %1 = memref.atomic_rmw maxs %false, %m[%c1] : (i1, !m) -> i1
            %2 = memref.atomic_rmw mins %true, %m[%c2] : (i1, !m) -> i1",
        before: &[0x01_00_01_00],
        after: &[0x01_01_00_00],
    },
    Case {
        memref: "4xi32",
        ops: "%own = memref.alloca() : !m
            memref.copy %m, %own : !m to !m
            gpu.barrier
            %mirrored = arith.subi %c3, %i : index
            %x = memref.load %own[%mirrored] : !m
            memref.store %x, %m[%i] : !m
            gpu.barrier
            %first = memref.load %m[%c0] : !m
            gpu.barrier
            %sum = arith.addi %x, %first : i32
            memref.store %sum, %m[%i] : !m",
        before: &[1, 2, 3, 40],
        after: &[80, 43, 42, 41],
    },
];

fn binaries(case: &Case) -> [Vec<u32>; 2] {
    let constants: String = (0..4).map(|n| format!("%c{n} = arith.constant {n} : index\n")).collect();
    let text = format!(
        "!m = memref<{}>
        gpu.module @kernels [#spirv.target_env<#spirv.vce<v1.3, [Shader, Int64], []>, #spirv.resource_limits<>>] {{
        gpu.func @main(%m: !m) kernel attributes {{known_block_size = array<i32: 4, 1, 1>}} {{
        {constants}%i = gpu.thread_id x\n{}\ngpu.return\n}}\n}}",
        case.memref, case.ops
    );
    compile_for_each_index_width(&text)
}

#[test]
fn each_width_gives_a_valid_binary_of_its_own() {
    for case in CASES {
        let [narrow, wide] = binaries(case);
        assert_ne!(narrow, wide);
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn each_width_gives_the_right_numbers() {
    let mut device = Device::open();
    for case in CASES {
        for binary in binaries(case) {
            assert_eq!(device.run(&binary, "main", 1, &[case.before.to_vec()]), [case.after], "{}", case.ops);
        }
    }
}
