//! Compiling a `gpu.module`.

use expect_test::expect;

use crate::{Options, check_refusal, compile, instructions};

fn kernels(name: &str, kernel: &str) -> String {
    format!(
        "gpu.module @{name} {{ gpu.func @{kernel}(%out: memref<4xindex>) kernel {{
  %i = gpu.thread_id x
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
fn a_module_that_is_already_converted_wins() {
    let converted = r#"spirv.module @__spv__a Logical GLSL450 {
  spirv.func @by_hand() "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [2, 1, 1]>} {
    spirv.Return
  }
}"#;
    let text = kernels("a", "first") + &kernels("b", "second") + converted;
    assert!(heading(&text, &Options::default()).contains("by_hand"));
    assert!(heading(&text, &module_named("a")).contains("by_hand"));
    assert!(heading(&text, &module_named("b")).contains("second"));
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
        1 `gpu.func` unconverted: a shader's workgroup has a fixed size, and the launches of this kernel do not have one; give it `known_block_size` or `spirv.entry_point_abi`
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
