//! What a target decides about a module, from the text to the validator's verdict.

use spirl_backend::{Options, compile};
use spirl_syntax::Tree;
use spirl_verify::{Analysis, Feature, Settings};

/// The codes for which `compile` refuses.
fn refusals(environment: &str, features: &[Feature], text: &str) -> Vec<&'static str> {
    let features = features.iter().copied().collect();
    let settings = Settings { target_env: environment.parse().ok(), features, ..Settings::default() };
    let analysis = Analysis::with_settings(&Tree::parse(text), &settings, None);
    let errors = compile(&analysis, &Options::default()).err().unwrap_or_default();
    errors.iter().map(|error| error.code.name()).collect()
}

fn target(limits: &str) -> String {
    format!("#spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<{limits}>>")
}

fn shader(header: &str, globals: &str) -> String {
    format!(
        r#"spirv.module Logical GLSL450 {header} {{
          {globals}
          spirv.func @main() "None" {{ spirv.Return }}
          spirv.EntryPoint "GLCompute" @main
          spirv.ExecutionMode @main "LocalSize", 1, 1, 1
        }}"#
    )
}

#[test]
fn a_converted_kernel_is_held_to_the_limits() {
    let kernel = |limits| {
        format!(
            "gpu.module @m [{}] {{
              gpu.func @k() workgroup(%tile: memref<8192xf32, #gpu.address_space<workgroup>>)
                  kernel attributes {{known_block_size = array<i32: 256, 1, 1>}} {{
                %i = gpu.thread_id x
                %zero = arith.constant 0.0 : f32
                memref.store %zero, %tile[%i] : memref<8192xf32, #gpu.address_space<workgroup>>
                gpu.return
              }}
            }}",
            target(limits)
        )
    };
    for limit in ["max_compute_shared_memory_size = 32767", "max_compute_workgroup_invocations = 255"] {
        assert_eq!(refusals("vulkan1.1", &[], &kernel(limit)), ["exceeds-limit"], "{limit}");
    }
    for limits in ["", "max_compute_shared_memory_size = 32768, max_compute_workgroup_invocations = 256"] {
        assert_eq!(refusals("vulkan1.1", &[], &kernel(limits)), [""; 0]);
    }
}

#[test]
fn a_written_clause_is_held_to_the_target() {
    let header = |capabilities| {
        format!("requires #spirv.vce<v1.0, [{capabilities}], []> attributes {{spirv.target_env = {}}}", target(""))
    };
    assert_eq!(refusals("", &[], &shader(&header("Shader"), "")), [""; 0]);
    assert_eq!(refusals("", &[], &shader(&header("Shader, Float64"), "")), ["unfit-target"]);
}

#[test]
fn the_validator_is_told_of_the_targets_layouts() {
    let buffer = |element, stride, class| {
        let block = format!("!spirv.struct<(!spirv.array<4 x {element}, stride={stride}> [0])>");
        shader("", &format!("spirv.GlobalVariable @b bind(0, 0) : !spirv.ptr<{block}, {class}>"))
    };
    let (standard, scalar) = (buffer("f32", 4, "Uniform"), buffer("vector<3xf32>", 12, "StorageBuffer"));
    assert_eq!(refusals("vulkan1.1", &[], &standard), ["buffer-layout"]);
    assert_eq!(refusals("vulkan1.2", &[], &standard), [""; 0]);
    assert_eq!(refusals("vulkan1.3", &[], &scalar), ["buffer-layout"]);
    assert_eq!(refusals("vulkan1.4", &[], &scalar), [""; 0]);
    assert_eq!(refusals("vulkan1.1", &[Feature::ScalarBlockLayout], &scalar), [""; 0]);
}

#[test]
fn only_opencl_3_takes_subgroup_operations() {
    let text = r#"spirv.module Physical64 OpenCL {
      spirv.func @main(%x: i32) "None" {
        %sum = spirv.GroupNonUniformIAdd <Subgroup> <Reduce> %x : i32 -> i32
        spirv.Return
      }
      spirv.EntryPoint "Kernel" @main
    }"#;
    assert_eq!(refusals("opencl3.0", &[], text), [""; 0]);
    assert_eq!(refusals("opencl2.2", &[], text), ["unfit-target"]);
}
