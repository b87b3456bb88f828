//! What stands in a module, and which module is compiled.

use expect_test::expect;

use crate::{Options, check, check_refusal, check_with, library, unvalidated};

const SEVERAL: &str = r#"
module {
  spirv.module @first Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {}
  func.func @host() {
    "runtime.embed"() ({
      spirv.module @second Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage, Int8], []> {}
    }) : () -> ()
    return
  }
}
// -----
spirv.module Logical GLSL450 {}"#;

fn named(name: &str) -> Options {
    Options { module: Some(name.to_owned()), ..Options::default() }
}

#[test]
fn a_module_is_chosen_by_name_wherever_it_stands() {
    check_with(
        SEVERAL,
        &named("@second"),
        "",
        expect![[r#"
        OpCapability Shader
        OpCapability Linkage
        OpCapability Int8
        OpMemoryModel Logical GLSL450
    "#]],
    );
}

#[test]
fn several_modules_are_listed() {
    check_refusal(
        SEVERAL,
        &Options::default(),
        expect![[r#"
        3 `spirv.module` module-choice: a binary holds one module, but the file has `@first`, `@second`, 1 with no name; choose one with `--module NAME`
          6 `spirv.module`: another module
          12 `spirv.module`: another module
    "#]],
    );
    check_refusal(
        SEVERAL,
        &named("third"),
        expect![[r#"
            3 `spirv.module` module-choice: no module or entry point is named `@third`; the file has `@first`, `@second`, 1 with no name
              6 `spirv.module`: another module
              12 `spirv.module`: another module
        "#]],
    );
}

#[test]
fn a_module_is_needed() {
    check_refusal(
        "",
        &Options::default(),
        expect![[r#"
            1 `` module-choice: there is no `spirv.module`, `gpu.module` or `gpu.launch` to compile
        "#]],
    );
}

#[test]
fn symbols_come_in_any_order() {
    let items = r#"
spirv.EntryPoint "GLCompute" @main
spirv.ExecutionMode @main "LocalSizeId", 8, 1, 1
spirv.func @main() "DontInline" {
  spirv.FunctionCall @outside() : () -> ()
  spirv.Return
}
spirv.func @outside() "None" attributes {
  linkage_attributes = #spirv.linkage_attributes<linkage_name = "lib.outside", linkage_type = <Import>>
}"#;
    check(
        &library(items),
        "",
        expect![[r#"
        OpCapability Shader
        OpCapability Linkage
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %1 "main"
        OpExecutionModeId %1 LocalSizeId %4 %5 %5
        OpName %1 "main"
        OpName %2 "outside"
        OpDecorate %2 LinkageAttributes "lib.outside" Import
        %3 = OpTypeInt 32 0
        %4 = OpConstant %3 8
        %5 = OpConstant %3 1
        %6 = OpTypeVoid
        %7 = OpTypeFunction %6
        %2 = OpFunction %6 None %7
        OpFunctionEnd
        %1 = OpFunction %6 DontInline %7
        %8 = OpLabel
        %9 = OpFunctionCall %6 %2
        OpReturn
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn graphs() {
    let text = "
!row = !spirv.arm.tensor<1xi32>
spirv.module Logical Vulkan requires #spirv.vce<v1.6, [Shader, VulkanMemoryModel, TensorsARM, GraphARM], [SPV_ARM_tensors, SPV_ARM_graph]> {
  spirv.GlobalVariable @slot : !spirv.ptr<!row, UniformConstant>
  spirv.ARM.Graph @net(%in: !row) -> (!row, !row) {
    %weights = spirv.ARM.GraphConstant {graph_constant_id = 5 : i32} : !row
    spirv.ARM.GraphOutputs %weights, %in : !row, !row
  }
  spirv.ARM.GraphEntryPoint @net, @slot, @slot, @slot
}";
    check_with(
        text,
        &unvalidated(),
        "TypeGraph",
        expect![[r#"
        %9 = OpTypeGraphARM 1 %7 %7 %7
        %10 = OpConstant %3 0
        %12 = OpGraphConstantARM %7 5
        OpGraphEntryPointARM %2 "net" %1 %1 %1
        %2 = OpGraphARM %9
        %11 = OpGraphInputARM %7 %10
        OpGraphSetOutputARM %12 %10
        OpGraphSetOutputARM %11 %4
        OpGraphEndARM
    "#]],
    );
}

#[test]
fn what_a_decoration_takes_comes_before_its_target() {
    let items =
        "spirv.GlobalVariable @counted {counter_buffer = @counter, uniform_id = 2 : i32} : !spirv.ptr<f32, Private>
spirv.GlobalVariable @counter : !spirv.ptr<f32, Private>";
    let text = crate::library_with("v1.4, [Shader, Linkage], []", items);
    check_with(
        &text,
        &unvalidated(),
        "Decorate",
        expect![[r#"
        OpDecorateId %1 CounterBuffer %2
        OpDecorateId %1 UniformId %6
        %3 = OpTypeFloat 32
        %4 = OpTypePointer Private %3
        %2 = OpVariable %4 Private
        %5 = OpTypeInt 32 0
        %6 = OpConstant %5 2
        %1 = OpVariable %4 Private
    "#]],
    );
}
