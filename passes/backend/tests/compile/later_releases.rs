//! What only MLIR 23 and 24 can say.

use expect_test::expect;

use crate::{Options, check, check_with, library, library_with, target};

#[test]
fn a_matrix_is_written_by_rows_and_encoded_by_columns() {
    let function = r#"
spirv.func @f() "None" {
  %0 = spirv.Constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : !spirv.matrix<3 x vector<2xf32>>
  spirv.Return
}"#;
    check(
        &library(function),
        "TypeFloat",
        expect![[r#"
        %5 = OpTypeFloat 32
        %6 = OpConstant %5 1065353216
        %7 = OpConstant %5 1082130432
        %8 = OpTypeVector %5 2
        %9 = OpConstantComposite %8 %6 %7
        %10 = OpConstant %5 1073741824
        %11 = OpConstant %5 1084227584
        %12 = OpConstantComposite %8 %10 %11
        %13 = OpConstant %5 1077936128
        %14 = OpConstant %5 1086324736
        %15 = OpConstantComposite %8 %13 %14
        %16 = OpTypeMatrix %8 3
        %17 = OpConstantComposite %16 %9 %12 %15
        %1 = OpFunction %2 None %3
        %4 = OpLabel
        OpReturn
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn a_sampled_image_is_joined_in_the_block_that_uses_it() {
    let module = library(
        r#"
spirv.func @f(%image: !image, %sampler: !spirv.sampler) "None" {
  %both = spirv.SampledImage %image, %sampler : !image, !spirv.sampler -> !spirv.sampled_image<!image>
  spirv.Branch ^next
^next:
  %0 = spirv.Image %both : !spirv.sampled_image<!image>
  spirv.Return
}"#,
    );
    let alias = "!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>";
    check(
        &format!("{alias}\n{module}"),
        "Label",
        expect![[r#"
        %9 = OpLabel
        %12 = OpSampledImage %11 %7 %8
        OpBranch %10
        %10 = OpLabel
        %13 = OpSampledImage %11 %7 %8
        %14 = OpImage %4 %13
        OpReturn
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn a_direction_is_a_constant_and_an_alignment_a_number() {
    let function = r#"
spirv.func @f(%p: vector<2x!spirv.ptr<f32, CrossWorkgroup>>, %mask: vector<2xi1>, %v: vector<2xf32>) "None" {
  %four = spirv.Constant 4 : i32
  %0 = spirv.GroupNonUniformQuadSwap <Subgroup> <Vertical> %v : vector<2xf32>
  spirv.INTEL.MaskedScatter %p, %four, %mask, %0
      : vector<2x!spirv.ptr<f32, CrossWorkgroup>>, i32, vector<2xi1>, vector<2xf32>
  spirv.Return
}"#;
    check(
        &format!("spirv.module Physical64 OpenCL {{{function}\n}}"),
        "TypeInt",
        expect![[r#"
        %14 = OpTypeInt 32 0
        %15 = OpConstant %14 4
        %16 = OpConstant %14 3
        %17 = OpConstant %14 1
        %1 = OpFunction %2 None %9
        %10 = OpFunctionParameter %5
        %11 = OpFunctionParameter %7
        %12 = OpFunctionParameter %8
        %13 = OpLabel
        %18 = OpGroupNonUniformQuadSwap %8 %16 %12 %17
        OpMaskedScatterINTEL %18 %10 4 %11
        OpReturn
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn parameters_and_results_are_decorated() {
    let text = r#"
#sext = #spirv.function_parameter_attribute<Sext>
#no_alias = #spirv.function_parameter_attribute<NoAlias>
spirv.module Physical64 OpenCL {
  spirv.func @f(%p: !spirv.ptr<i32, CrossWorkgroup> {spirv.alignment = 8 : i32, spirv.func_param_attr = [#no_alias]})
      -> (i32 {spirv.func_param_attr = [#sext]}) "None" {
    %0 = spirv.AtomicLoad <Device> <None> %p : !spirv.ptr<i32, CrossWorkgroup>
    spirv.ReturnValue %0 : i32
  }
}"#;
    check(
        text,
        "Decorate",
        expect![[r#"
        OpDecorate %1 FuncParamAttr Sext
        OpDecorate %5 Alignment 8
        OpDecorate %5 FuncParamAttr NoAlias
        %2 = OpTypeInt 32 0
        %3 = OpTypePointer CrossWorkgroup %2
        %4 = OpTypeFunction %2 %3
        %7 = OpConstant %2 1
        %8 = OpConstant %2 0
        %1 = OpFunction %2 None %4
        %5 = OpFunctionParameter %3
        %6 = OpLabel
        %9 = OpAtomicLoad %2 %5 %7 %8
        OpReturnValue %9
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn a_specialized_size_is_what_the_built_in_reads() {
    let items = r#"
spirv.SpecConstant @x spec_id(0) = 8 : i32
spirv.SpecConstant @one = 1 : si32
spirv.GlobalVariable @size built_in("WorkgroupSize") : !spirv.ptr<vector<3xi32>, Input>
spirv.func @main() "None" {
  %p = spirv.mlir.addressof @size : !spirv.ptr<vector<3xi32>, Input>
  %0 = spirv.Load "Input" %p : vector<3xi32>
  spirv.Return
}
spirv.EntryPoint "GLCompute" @main, @size
spirv.ExecutionModeId @main "LocalSizeId" @x, @one, @one"#;
    check_with(
        &library_with("v1.6, [Shader], []", items),
        &target("vulkan1.3"),
        "EntryPoint",
        expect![[r#"
        OpEntryPoint GLCompute %4 "main" %3
        OpExecutionModeId %4 LocalSizeId %1 %2 %2
        OpName %1 "x"
        OpName %2 "one"
        OpName %3 "size"
        OpName %4 "main"
        OpDecorate %1 SpecId 0
        %5 = OpTypeInt 32 0
        %1 = OpSpecConstant %5 8
        %6 = OpTypeInt 32 1
        %2 = OpSpecConstant %6 1
        %7 = OpTypeVector %5 3
        %8 = OpTypePointer Private %7
        %3 = OpVariable %8 Private
        %9 = OpTypeVoid
        %10 = OpTypeFunction %9
        %4 = OpFunction %9 None %10
        %11 = OpLabel
        %12 = OpBitcast %5 %2
        %13 = OpBitcast %5 %2
        %14 = OpCompositeConstruct %7 %1 %12 %13
        OpStore %3 %14
        %15 = OpLoad %7 %3
        OpReturn
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn an_entry_point_names_its_module() {
    let module = |name: &str| {
        let entry = format!("spirv.func @{name}() \"None\" {{ spirv.Return }}\nspirv.EntryPoint \"Vertex\" @{name}");
        library_with("v1.0, [Shader], []", &entry)
    };
    let options = Options { module: Some("second".into()), ..Options::default() };
    check_with(
        &[module("first"), module("second")].join("\n"),
        &options,
        "EntryPoint",
        expect![[r#"
        OpEntryPoint Vertex %1 "second"
        OpName %1 "second"
        %2 = OpTypeVoid
        %3 = OpTypeFunction %2
        %1 = OpFunction %2 None %3
        %4 = OpLabel
        OpReturn
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn the_attributes_of_tosa_become_constants() {
    let text = "
!image = !spirv.arm.tensor<1x1x1x1xi16>
spirv.module Logical Vulkan {
  spirv.GlobalVariable @slot bind(0, 0) : !spirv.ptr<!image, UniformConstant>
  spirv.ARM.GraphEntryPoint @net, @slot, @slot
  spirv.ARM.Graph @net(%in: !image) -> !image {
    %0 = spirv.Tosa.Clamp min_val = -2 : i16, max_val = 7 : i16, nan_mode = <Ignore>, %in : !image -> !image
    %1 = spirv.Tosa.ArithmeticRightShift round = true, %0, %in : !image, !image -> !image
    %2 = spirv.Tosa.Transpose perms = [3, 2, 1, 0], %1 : !image -> !image
    %3 = spirv.Tosa.Concat axis = 3, %2 : !image -> !image
    spirv.ARM.GraphOutputs %3 : !image
  }
}";
    check_with(
        text,
        &crate::unvalidated(),
        "ExtInstImport",
        expect![[r#"
        %14 = OpExtInstImport "TOSA.001000.1"
        OpMemoryModel Logical Vulkan
        OpName %1 "slot"
        OpName %2 "net"
        OpDecorate %1 Binding 0
        OpDecorate %1 DescriptorSet 0
        %3 = OpTypeInt 16 0
        %4 = OpTypeInt 32 0
        %5 = OpConstant %4 4
        %6 = OpTypeArray %4 %5
        %7 = OpConstant %4 1
        %8 = OpConstantComposite %6 %7 %7 %7 %7
        %9 = OpTypeTensorARM %3 %5 %8
        %10 = OpTypePointer UniformConstant %9
        %1 = OpVariable %10 UniformConstant
        %11 = OpTypeGraphARM 1 %9 %9
        %12 = OpConstant %4 0
        %15 = OpConstant %3 65534
        %16 = OpConstant %3 7
        %17 = OpConstant %4 2
        %19 = OpTypeBool
        %20 = OpConstantTrue %19
        %22 = OpConstant %4 3
        %23 = OpTypeArray %4 %7
        %24 = OpConstantComposite %23 %5
        %25 = OpTypeTensorARM %4 %7 %24
        %26 = OpConstantComposite %25 %22 %17 %7 %12
        OpGraphEntryPointARM %2 "net" %1 %1
        %2 = OpGraphARM %11
        %13 = OpGraphInputARM %9 %12
        %18 = OpExtInst %9 %14 10 %15 %16 %17 %13
        %21 = OpExtInst %9 %14 15 %20 %18 %13
        %27 = OpExtInst %9 %14 60 %26 %21
        %28 = OpExtInst %9 %14 54 %22 %27
        OpGraphSetOutputARM %28 %12
        OpGraphEndARM
    "#]],
    );
}
