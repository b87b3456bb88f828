//! Regular ops, their attributes, and variables.

use expect_test::expect;

use crate::{check, library, library_with};

#[test]
fn operands_follow_the_row() {
    let items = r#"
spirv.GlobalVariable @count : !spirv.ptr<i32, Workgroup>
spirv.func @f(%x: vector<2xf32>, %n: i32) "None" {
  %root = spirv.GL.Sqrt %x : vector<2xf32>
  %swapped = spirv.VectorShuffle [1 : i32, 2 : i32] %root, %x : vector<2xf32>, vector<2xf32> -> vector<2xf32>
  %count = spirv.mlir.addressof @count : !spirv.ptr<i32, Workgroup>
  %old = spirv.AtomicIAdd <Workgroup> <None> %count, %n : !spirv.ptr<i32, Workgroup>
  spirv.Store "Workgroup" %count, %old ["Aligned", 4] : i32
  %sum = spirv.GroupNonUniformIAdd <Subgroup> <InclusiveScan> %n : i32 -> i32
  spirv.Return
}"#;
    check(
        &library_with("v1.3, [Shader, Linkage, GroupNonUniformArithmetic], []", items),
        "ExtInstImport",
        expect![[r#"
        %12 = OpExtInstImport "GLSL.std.450"
        OpMemoryModel Logical GLSL450
        OpName %1 "count"
        OpName %2 "f"
        %3 = OpTypeInt 32 0
        %4 = OpTypePointer Workgroup %3
        %1 = OpVariable %4 Workgroup
        %5 = OpTypeVoid
        %6 = OpTypeFloat 32
        %7 = OpTypeVector %6 2
        %8 = OpTypeFunction %5 %7 %3
        %15 = OpConstant %3 2
        %16 = OpConstant %3 0
        %18 = OpConstant %3 3
        %2 = OpFunction %5 None %8
        %9 = OpFunctionParameter %7
        %10 = OpFunctionParameter %3
        %11 = OpLabel
        %13 = OpExtInst %7 %12 31 %9
        %14 = OpVectorShuffle %7 %13 %9 1 2
        %17 = OpAtomicIAdd %3 %1 %15 %16 %10
        OpStore %1 %17 Aligned 4
        %19 = OpGroupNonUniformIAdd %3 %18 InclusiveScan %10
        OpReturn
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn operands_that_the_text_leaves_out() {
    let text = r#"
spirv.module Physical64 OpenCL requires #spirv.vce<v1.4, [Kernel, Addresses, Linkage, GenericPointer], []> {
  spirv.func @f(%any: !spirv.ptr<f32, Generic>) "None" {
    %local = spirv.GenericCastToPtrExplicit %any : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, Workgroup>
    spirv.CopyMemory "Workgroup" %local, "Generic" %any, ["Volatile"] : f32
    spirv.Return
  }
}"#;
    check(
        text,
        "Function",
        expect![[r#"
        %1 = OpFunction %2 None %5
        %6 = OpFunctionParameter %4
        %7 = OpLabel
        %9 = OpGenericCastToPtrExplicit %8 %6 Workgroup
        OpCopyMemory %9 %6 None Volatile
        OpReturn
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn attributes_become_decorations() {
    let items = r#"
spirv.GlobalVariable @lane built_in("LocalInvocationIndex") : !spirv.ptr<i32, Input>
spirv.GlobalVariable @colour {location = 2 : i32, flat, editor.folded} : !spirv.ptr<f32, Input>
spirv.func @f(%x: f32 {spirv.decoration = #spirv.decoration<RelaxedPrecision>}) "None" {
  %square = spirv.FMul %x, %x {no_contraction} : f32
  spirv.Return
}"#;
    check(
        &library(items),
        "Decorate",
        expect![[r#"
        OpDecorate %1 BuiltIn LocalInvocationIndex
        OpDecorate %2 Flat
        OpDecorate %2 Location 2
        OpDecorate %10 RelaxedPrecision
        OpDecorate %12 NoContraction
        %4 = OpTypeInt 32 0
        %5 = OpTypePointer Input %4
        %1 = OpVariable %5 Input
        %6 = OpTypeFloat 32
        %7 = OpTypePointer Input %6
        %2 = OpVariable %7 Input
        %8 = OpTypeVoid
        %9 = OpTypeFunction %8 %6
        %3 = OpFunction %8 None %9
        %10 = OpFunctionParameter %6
        %11 = OpLabel
        %12 = OpFMul %6 %10 %10
        OpReturn
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn a_variable_takes_its_value_where_it_stands() {
    let items = r#"
spirv.func @f(%n: i32) "None" {
  %seven = spirv.Constant 7 : i32
  %twice = spirv.IAdd %n, %n : i32
  %once = spirv.Variable init(%seven) : !spirv.ptr<i32, Function>
  spirv.Branch ^later
^later:
  %each_time = spirv.Variable init(%seven) : !spirv.ptr<i32, Function>
  spirv.Return
}"#;
    check(
        &library(items),
        "Function",
        expect![[r#"
        %1 = OpFunction %2 None %4
        %5 = OpFunctionParameter %3
        %6 = OpLabel
        %11 = OpVariable %10 Function %8
        %12 = OpVariable %10 Function %8
        %9 = OpIAdd %3 %5 %5
        OpBranch %7
        %7 = OpLabel
        OpStore %12 %8
        OpReturn
        OpFunctionEnd
    "#]],
    );
}
