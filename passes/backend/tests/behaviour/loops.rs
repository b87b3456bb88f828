//! Kernels with the ops of `affine`, and those of `scf` that are lowered before the conversion.

use spirl_test_device::Device;

use crate::compile;

/// What eight invocations read, one each.
const INPUTS: [i32; 8] = [i32::MIN, -13, -6, -1, 0, 5, 12, 47];

/// Ops that compute the index `%y` from the index `%x`, and may use `%in` and `%c0` to `%c5`, and the same on the host.
type Case = (&'static str, fn(i32) -> i32);

const CASES: &[Case] = &[
    ("%y = affine.apply affine_map<(x) -> (x floordiv 3)>(%x)", |x| x.div_euclid(3)),
    ("%y = affine.apply affine_map<(x) -> (x ceildiv 3)>(%x)", |x| x.div_euclid(3) + i32::from(x % 3 != 0)),
    ("%y = affine.apply affine_map<(x)[n] -> (x mod n)>(%x)[%c5]", |x| x.rem_euclid(5)),
    (
        "%low = affine.max affine_map<(x) -> (x, -4)>(%x)
         %y = affine.min affine_map<(x) -> (x * 2, 30, 40 - x)>(%low)",
        |x| (x.max(-4) * 2).min(30).min(40 - x.max(-4)),
    ),
    (
        "%at:3 = affine.delinearize_index %x into (%c3, 4) : index, index, index
         %y = affine.linearize_index [%at#0, %at#2, %at#1] by (2, %c5) : index",
        |x| x.div_euclid(12) * 10 + x.rem_euclid(4) * 5 + x.rem_euclid(12) / 4,
    ),
    (
        "%y = affine.for %k = 1 to min affine_map<()[x] -> (x, 8)>()[%x] step 2 iter_args(%sum = %c0) -> index {
           %next = affine.if affine_set<(k) : (k - 2 >= 0, (k + 1) mod 4 == 0)>(%k) -> index {
             %word = affine.load %in[8 - %k] : memref<8xi32>
             %term = arith.index_cast %word : i32 to index
             %more = arith.addi %sum, %term : index
             affine.yield %more : index
           } else {
             affine.yield %sum : index
           }
           affine.yield %next : index
         }",
        |x| [3, 7].into_iter().filter(|&k| k < x).map(|k| INPUTS[8 - k as usize]).sum(),
    ),
    (
        r#"%both:2 = affine.parallel (%j, %k) = (0, 1) to (2, min(symbol(%x), 4)) reduce ("addi", "muli") -> (i32, i32) {
             %word = affine.load %in[%j * 3 + %k + 1] : memref<8xi32>
             %factor = arith.index_cast %k : index to i32
             affine.yield %word, %factor : i32, i32
           }
           %sum = arith.addi %both#0, %both#1 : i32
           %y = arith.index_cast %sum : i32 to index"#,
        |x| if x >= 4 { INPUTS[2..].iter().sum::<i32>() + 36 } else { 1 },
    ),
    (
        "%y = scf.index_switch %x -> index
         case 47 { scf.yield %c1 : index }
         case -6 { scf.yield %c2 : index }
         case 0 { scf.yield %c3 : index }
         case 5 { scf.yield %c4 : index }
         default { scf.yield %x : index }",
        |x| [47, -6, 0, 5].into_iter().position(|case| case == x).map_or(x, |n| n as i32 + 1),
    ),
    (
        "%sums = memref.alloca() : memref<index>
         memref.store %x, %sums[] : memref<index>
         scf.forall (%j, %k) = (1, %c0) to (%c4, 4) step (1, %c3) {
           %old = memref.load %sums[] : memref<index>
           %new = affine.apply affine_map<(old, j, k) -> (old + j * 10 + k)>(%old, %j, %k)
           memref.store %new, %sums[] : memref<index>
         }
         %y = memref.load %sums[] : memref<index>",
        |x| x + 129,
    ),
    (
        "%y = scf.for %turn = %c0 to %c2 step %c1 iter_args(%so_far = %x) -> index {
           %next = scf.execute_region -> index {
             %is_negative = arith.cmpi slt, %so_far, %c0 : index
             cf.cond_br %is_negative, ^negative, ^halve(%so_far : index)
           ^negative:
             %inner = scf.execute_region -> index { scf.yield %c5 : index }
             scf.yield %inner : index
           ^halve(%left: index):
             %half = arith.shrsi %left, %c1 : index
             %is_small = arith.cmpi slt, %half, %c4 : index
             cf.cond_br %is_small, ^done, ^halve(%half : index)
           ^done:
             %sum = arith.addi %half, %so_far : index
             scf.yield %sum : index
           }
           scf.yield %next : index
         }",
        |x| {
            let halved = |x: i32| (1..).map(|n| x >> n).find(|&half| half < 4).unwrap();
            (0..2).fold(x, |x, _| if x < 0 { 5 } else { x + halved(x) })
        },
    ),
];

fn kernel(ops: &str) -> String {
    let constants: String = (0..6).map(|n| format!("%c{n} = arith.constant {n} : index\n")).collect();
    format!(
        "gpu.module @kernels {{
           gpu.func @main(%in: memref<8xi32>, %out: memref<8xi32>) kernel
               attributes {{known_block_size = array<i32: 8, 1, 1>}} {{
             {constants}
             %i = gpu.global_id x
             %input = memref.load %in[%i] : memref<8xi32>
             %x = arith.index_cast %input : i32 to index
             {ops}
             %output = arith.index_cast %y : index to i32
             affine.store %output, %out[%i] : memref<8xi32>
             gpu.return
           }}
         }}"
    )
}

#[test]
fn each_gives_a_valid_binary_of_its_own() {
    let binaries: std::collections::BTreeSet<_> =
        CASES.iter().map(|(ops, _)| compile(&kernel(ops), false, true)).collect();
    assert_eq!(binaries.len(), CASES.len());
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn each_gives_the_right_numbers() {
    let mut device = Device::open();
    let before = [INPUTS.map(i32::cast_unsigned).to_vec(), vec![0; 8]];
    for (ops, on_host) in CASES {
        for optimize in [false, true] {
            let after = device.run(&compile(&kernel(ops), optimize, true), "main", 1, &before);
            assert_eq!(after[1], INPUTS.map(|x| on_host(x).cast_unsigned()), "{ops}");
        }
    }
}
