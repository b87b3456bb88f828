//! Compiling a `gpu.launch`, and what kernels ask of their hosts.

use expect_test::{Expect, expect};
use rspirv::binary::Disassemble;

use crate::{Options, check_refusal, compiled, target};

/// Writes out each `LAUNCH`, which has one workgroup of `%n` invocations, and `%one`.
fn with_launches(text: &str) -> String {
    let blocks = "blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)";
    let threads = "threads(%tx, %ty, %tz) in (%sx = %n, %sy = %one, %sz = %one)";
    text.replace("LAUNCH", &format!("gpu.launch {blocks} {threads}")).replace("ONE", "%one = arith.constant 1 : index")
}

/// Compares the instructions that have any of the `words`.
#[track_caller]
fn check(text: &str, options: &Options, words: &[&str], expected: Expect) {
    let lines = compiled(&with_launches(text), options).into_iter().map(|each| each.disassemble() + "\n");
    expected.assert_eq(&lines.filter(|line| words.iter().any(|word| line.contains(word))).collect::<String>());
}

const TWO: &str = "func.func @f() {
  ONE
  %n = arith.constant 8 : index
  LAUNCH { gpu.terminator }
  LAUNCH function(@second) { gpu.terminator }
  return
}";

#[test]
fn a_launch_is_chosen_by_the_names_that_outlining_gives() {
    check_refusal(
        &with_launches(TWO),
        &Options::default(),
        expect![[r#"
        4 `gpu.launch` module-choice: a binary holds one module, but the file has `@f_kernel`, `@second`; choose one with `--module NAME`
          5 `gpu.launch`: another module
    "#]],
    );
    let second = Options { module: Some("second".to_owned()), ..Options::default() };
    check(
        TWO,
        &second,
        &["EntryPoint", "LocalSize"],
        expect![[r#"
        OpEntryPoint GLCompute %1 "second"
        OpExecutionMode %1 LocalSize 8 1 1
    "#]],
    );
    let beside = format!("{TWO}\ngpu.module @m {{ gpu.func @written() kernel {{ gpu.return }} }}");
    check(
        &beside,
        &Options::default(),
        &["EntryPoint"],
        expect![[r#"
        OpEntryPoint GLCompute %1 "written"
    "#]],
    );
}

#[test]
fn a_computed_size_needs_an_attribute() {
    let text = "func.func @f(%n: index) {\nONE\nLAUNCH { gpu.terminator } ABI\nreturn\n}";
    check_refusal(
        &with_launches(&text.replace("ABI", "")),
        &Options::default(),
        expect![[r#"
        3 `gpu.launch` unconverted: a shader's workgroup has a fixed size, and a launch of this kernel computes one as it runs; give it constants, or add `spirv.entry_point_abi` after its region
          3 `%n`: this is no constant
    "#]],
    );
    let abi = "{spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>}";
    check(
        &text.replace("ABI", abi),
        &Options::default(),
        &["LocalSize"],
        expect![[r#"
        OpExecutionMode %1 LocalSize 32 1 1
    "#]],
    );
}

#[test]
fn refusals_stand_at_the_lines_of_the_launch_and_of_its_helpers() {
    let text = "func.func private @before() {
  %id = gpu.cluster_id x
  return
}
func.func @f() {
  ONE
  %n = arith.constant 8 : index
  LAUNCH {
    func.call @before() : () -> ()
    OP
    gpu.terminator
  }
  return
}";
    check_refusal(
        &with_launches(&text.replace("OP", "")),
        &Options::default(),
        expect![[r#"
        2 `gpu.cluster_id` unconverted: `gpu.cluster_id` is not converted, because SPIR-V has no clusters of workgroups
    "#]],
    );
    let text = text.replace("%id = gpu.cluster_id x", "");
    let memory = "%m = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>";
    check_refusal(
        &with_launches(&text.replace("OP", memory)),
        &Options::default(),
        expect![[r#"
        10 `gpu.dynamic_shared_memory` unconverted: `gpu.dynamic_shared_memory` is not converted, because SPIR-V gives each variable in workgroup memory a fixed size; declare one with `workgroup(...)`
    "#]],
    );
    check_refusal(
        &with_launches(&text.replace("OP", "gpu.barrier scope <cluster>")),
        &Options::default(),
        expect![[r#"
            10 `gpu.barrier` unconverted: `gpu.barrier` is not converted, because SPIR-V has no clusters of workgroups
        "#]],
    );
}

#[test]
fn a_barrier_orders_what_it_lists() {
    let text = "func.func @f() {
  ONE
  %n = arith.constant 8 : index
  LAUNCH {
    gpu.barrier
    gpu.barrier memfence [#gpu.address_space<global>]
    gpu.barrier memfence [#gpu.address_space<workgroup>] scope <subgroup>
    gpu.barrier memfence [#gpu.address_space<private>]
    gpu.terminator
  }
  return
}";
    check(
        text,
        &target("vulkan1.1"),
        &["OpConstant", "Barrier"],
        expect![[r#"
        %6 = OpConstant  %5  2
        %7 = OpConstant  %5  328
        %8 = OpConstant  %5  72
        %9 = OpConstant  %5  3
        %10 = OpConstant  %5  264
        %11 = OpConstant  %5  0
        OpControlBarrier %6 %6 %7
        OpControlBarrier %6 %6 %8
        OpControlBarrier %9 %9 %10
        OpControlBarrier %6 %6 %11
    "#]],
    );
}

#[test]
fn push_constants_share_a_block_and_buffers_keep_their_bindings() {
    let text = "gpu.module @m {
  gpu.func @k(%n: index, %wide: f64, %out: memref<4xvector<3xf32>>, %v: vector<3xf32>, %is_on: i1) kernel {
    scf.if %is_on {
      memref.store %v, %out[%n] : memref<4xvector<3xf32>>
    }
    gpu.return
  }
}";
    let options = Options { push_constants: true, ..target("vulkan1.1") };
    check(
        text,
        &options,
        &["Offset", "Binding", "OpVariable"],
        expect![[r#"
        OpMemberDecorate %8 0 Offset 0
        OpMemberDecorate %8 1 Offset 8
        OpMemberDecorate %8 2 Offset 16
        OpMemberDecorate %8 3 Offset 28
        OpMemberDecorate %12 0 Offset 0
        OpDecorate %2 Binding 2
        %1 = OpVariable  %9  PushConstant
        %2 = OpVariable  %13  StorageBuffer
    "#]],
    );
}
