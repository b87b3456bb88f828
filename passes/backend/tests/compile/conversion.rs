//! Compiling a `gpu.module`.

use expect_test::expect;

use crate::{Options, check_refusal, compile, instructions};

fn kernels(name: &str, kernel: &str) -> String {
    format!(
        "gpu.module @{name} {{ gpu.func @{kernel}(%out: memref<4xindex>) kernel {{
  %i = gpu.global_id x
  memref.store %i, %out[%i] : memref<4xindex>
  gpu.return
}} }}\n"
    )
}

/// The instructions that say what a binary is and how it runs.
fn heading(text: &str, options: &Options) -> String {
    use rspirv::binary::Disassemble;
    let all = instructions(&compile(text, options).unwrap_or_else(|errors| panic!("{errors:#?}")));
    let shown = all.iter().filter(|each| ["MemoryModel", "EntryPoint", "ExecutionMode"].contains(&each.class.opname));
    shown.map(|each| each.disassemble() + "\n").collect()
}

fn module_named(name: &str) -> Options {
    Options { module: Some(name.to_owned()), ..Options::default() }
}

#[test]
fn a_conversion_stands_for_its_own_source_alone() {
    let converted = r#"spirv.module @__spv__a Logical GLSL450 {
  spirv.func @by_hand() "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [2, 1, 1]>} {
    spirv.Return
  }
}"#;
    assert!(heading(&(kernels("a", "first") + converted), &Options::default()).contains("by_hand"));
    let text = kernels("a", "first") + &kernels("b", "second") + converted;
    check_refusal(
        &text,
        &Options::default(),
        expect![[r#"
        6 `gpu.module` module-choice: a binary holds one module, but the file has `@b`, `@__spv__a`; choose one with `--module NAME`
          11 `spirv.module`: another module
    "#]],
    );
    assert!(heading(&text, &module_named("a")).contains("by_hand"));
    assert!(heading(&text, &module_named("b")).contains("second"));
}

#[test]
fn a_conversion_may_stand_inside_its_source() {
    for name in ["@__spv__a", ""] {
        let text = format!(
            r#"gpu.module @a {{
  spirv.module {name} Physical64 OpenCL {{
    spirv.func @inside() "None" attributes {{spirv.entry_point_abi = #spirv.entry_point_abi<>}} {{ spirv.Return }}
  }}
  func.func @inside() attributes {{gpu.kernel}} {{ return }}
}}"#
        );
        for options in [Options::default(), module_named("a")] {
            assert!(heading(&text, &options).contains("OpEntryPoint Kernel"));
        }
    }
}

#[test]
fn a_source_for_another_backend_is_compiled_only_by_name() {
    let foreign = kernels("a [#nvvm.target<chip = \"sm_90\">, #rocdl.target]", "first");
    assert!(heading(&(foreign.clone() + &kernels("b", "second")), &Options::default()).contains("second"));
    assert!(heading(&foreign, &module_named("a")).contains("first"));
    check_refusal(
        &foreign,
        &Options::default(),
        expect![[r#"
        1 `gpu.module` module-choice: the targets of `@a` are not SPIR-V's; to compile one all the same, give `--module NAME`
    "#]],
    );
}

#[test]
fn a_barrier_has_an_order_that_the_version_of_opencl_has() {
    let text = "gpu.module @a { gpu.func @main() kernel { gpu.barrier  gpu.return } }";
    for (environment, semantics) in [("opencl1.2", 0x310), ("opencl2.0", 0x308)] {
        let options = Options { target_env: environment.parse().ok(), ..Options::default() };
        let all = instructions(&compile(text, &options).unwrap());
        let barrier = all.iter().find(|each| each.class.opname == "ControlBarrier").unwrap();
        let constant = all.iter().find(|each| each.result_id == barrier.operands[2].id_ref_any()).unwrap();
        assert_eq!(constant.operands[0].unwrap_literal_bit32(), semantics);
    }
}

#[test]
fn several_sources_need_a_choice() {
    check_refusal(
        &(kernels("a", "first") + &kernels("b", "second")),
        &Options::default(),
        expect![[r#"
        1 `gpu.module` module-choice: a binary holds one module, but the file has `@a`, `@b`; choose one with `--module NAME`
          6 `gpu.module`: another module
    "#]],
    );
}

#[test]
fn the_environment_can_ask_for_opencl() {
    let options = Options { target_env: "opencl2.0".parse().ok(), ..Options::default() };
    expect![[r#"
        OpMemoryModel Physical64 OpenCL
        OpEntryPoint Kernel %2 "main" %1
    "#]]
    .assert_eq(&heading(&kernels("a", "main"), &options));
}

#[test]
fn a_launch_gives_the_workgroup_its_size() {
    let launched = |threads: &str| {
        let launch = format!(
            "gpu.launch_func @a::@main blocks in (%n, %n, %n) threads in ({threads}) args(%out : memref<4xindex>)"
        );
        format!(
            "module attributes {{gpu.container_module}} {{ {}func.func @host(%n: index, %out: memref<4xindex>) {{
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  {launch}
  return
}} }}",
            kernels("a", "main")
        )
    };
    expect![[r#"
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %3 "main" %1
        OpExecutionMode %3 LocalSize 4 1 1
    "#]]
    .assert_eq(&heading(&launched("%c4, %c1, %c1"), &Options::default()));
    check_refusal(
        &launched("%n, %c1, %c1"),
        &Options::default(),
        expect![[r#"
            1 `gpu.func` unconverted: a shader's workgroup has a fixed size, and a launch of this kernel computes one as it runs; add `spirv.entry_point_abi` or `known_block_size`
              9 `%n`: this is no constant
        "#]],
    );
}

#[test]
fn each_reason_is_an_error_at_its_op() {
    let text = r#"
gpu.module @a [#spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>] {
  gpu.func @main(%grid: memref<?x?xf32>, %i: index, %n: i32) kernel {
    %x = memref.load %grid[%i, %i] : memref<?x?xf32>
    %y, %valid = gpu.shuffle xor %x, %n, %n : f32
    "some.op"() : () -> ()
    gpu.return
  }
}"#;
    check_refusal(
        text,
        &Options::default(),
        expect![[r#"
            4 `memref.load` unconverted: `memref.load` is not converted, because the memref's strides and offset are not all known; a `memref.reinterpret_cast` can give them
            5 `gpu.shuffle` unconverted: `gpu.shuffle` is not converted, because the target lacks the capability `GroupNonUniformShuffle`
            6 `"some.op"` unconverted: `some.op` is not converted, because spirl has no conversion for its dialect
        "#]],
    );
}
