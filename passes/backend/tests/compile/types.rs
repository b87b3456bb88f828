//! Types, and the decorations that come with them.

use expect_test::expect;

use crate::{check, library, library_with};

#[test]
fn types_with_the_same_words_are_one() {
    let items = r#"
spirv.func @f(%a: vector<2xi32>, %b: vector<2xui32>, %c: si32) "None" { spirv.Return }"#;
    check(
        &library(items),
        "Type",
        expect![[r#"
        %2 = OpTypeVoid
        %3 = OpTypeInt 32 0
        %4 = OpTypeVector %3 2
        %5 = OpTypeInt 32 1
        %6 = OpTypeFunction %2 %4 %4 %5
        %1 = OpFunction %2 None %6
        %7 = OpFunctionParameter %4
        %8 = OpFunctionParameter %4
        %9 = OpFunctionParameter %5
        %10 = OpLabel
        OpReturn
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn a_kernel_has_no_signed_types() {
    let text = "
spirv.module Physical64 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Linkage, Int16], []> {
  %a = spirv.Constant -1 : si16
  %b = spirv.Constant -1 : i16
}";
    check(
        text,
        "Type",
        expect![[r#"
        %1 = OpTypeInt 16 0
        %2 = OpConstant %1 65535
    "#]],
    );
}

#[test]
fn types_that_differ_in_decorations_stay_apart() {
    let items = "
%a = spirv.Undef : !spirv.array<2 x f32, stride=4>
%b = spirv.Undef : !spirv.array<2 x f32, stride=16>
%c = spirv.Undef : !spirv.struct<(f32 [0])>
%d = spirv.Undef : !spirv.struct<(f32 [0, NonWritable])>
%e = spirv.Undef : !spirv.struct<(!spirv.matrix<2 x vector<2xf32>> [0, ColMajor, MatrixStride=8])>";
    check(
        &library(items),
        "Decorate",
        expect![[r#"
        OpDecorate %4 ArrayStride 4
        OpDecorate %6 ArrayStride 16
        OpMemberDecorate %8 0 Offset 0
        OpMemberDecorate %10 0 Offset 0
        OpMemberDecorate %10 0 NonWritable
        OpMemberDecorate %14 0 Offset 0
        OpMemberDecorate %14 0 ColMajor
        OpMemberDecorate %14 0 MatrixStride 8
        %1 = OpTypeFloat 32
        %2 = OpTypeInt 32 0
        %3 = OpConstant %2 2
        %4 = OpTypeArray %1 %3
        %5 = OpUndef %4
        %6 = OpTypeArray %1 %3
        %7 = OpUndef %6
        %8 = OpTypeStruct %1
        %9 = OpUndef %8
        %10 = OpTypeStruct %1
        %11 = OpUndef %10
        %12 = OpTypeVector %1 2
        %13 = OpTypeMatrix %12 2
        %14 = OpTypeStruct %13
        %15 = OpUndef %14
    "#]],
    );
}

#[test]
fn only_the_outermost_struct_is_a_block() {
    let items = r#"
spirv.GlobalVariable @points bind(0, 0) : !spirv.ptr<!spirv.struct<(!spirv.rtarray<!spirv.struct<(f32 [0])>, stride=4> [0])>, StorageBuffer>
spirv.func @f(%point: !spirv.ptr<!spirv.struct<(f32 [0])>, StorageBuffer>) "None" { spirv.Return }"#;
    check(
        &library_with("v1.3, [Shader, Linkage, VariablePointers], []", items),
        "Decorate",
        expect![[r#"
        OpDecorate %5 ArrayStride 4
        OpMemberDecorate %6 0 Offset 0
        OpDecorate %6 Block
        OpDecorate %1 Binding 0
        OpDecorate %1 DescriptorSet 0
        %3 = OpTypeFloat 32
        %4 = OpTypeStruct %3
        %5 = OpTypeRuntimeArray %4
        %6 = OpTypeStruct %5
        %7 = OpTypePointer StorageBuffer %6
        %1 = OpVariable %7 StorageBuffer
        %8 = OpTypeVoid
        %9 = OpTypePointer StorageBuffer %4
        %10 = OpTypeFunction %8 %9
        %2 = OpFunction %8 None %10
        %11 = OpFunctionParameter %9
        %12 = OpLabel
        OpReturn
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn a_written_block_is_not_repeated() {
    let items = "
spirv.GlobalVariable @a : !spirv.ptr<!spirv.struct<(f32 [0]), Block>, Uniform>
spirv.GlobalVariable @b : !spirv.ptr<!spirv.struct<(f32 [0]), BufferBlock>, Uniform>";
    check(
        &library(items),
        "Decorate",
        expect![[r#"
            OpDecorate %4 Block
            OpMemberDecorate %4 0 Offset 0
            OpDecorate %6 BufferBlock
            OpMemberDecorate %6 0 Offset 0
            %3 = OpTypeFloat 32
            %4 = OpTypeStruct %3
            %5 = OpTypePointer Uniform %4
            %1 = OpVariable %5 Uniform
            %6 = OpTypeStruct %3
            %7 = OpTypePointer Uniform %6
            %2 = OpVariable %7 Uniform
        "#]],
    );
}

#[test]
fn a_struct_is_a_block_in_one_buffer_and_a_member_in_another() {
    let items = "
spirv.GlobalVariable @outer : !spirv.ptr<!spirv.struct<(f32 [0])>, StorageBuffer>
spirv.GlobalVariable @inner : !spirv.ptr<!spirv.struct<(!spirv.struct<(f32 [0])> [0])>, StorageBuffer>";
    check(
        &library(items),
        "Decorate",
        expect![[r#"
            OpDecorate %4 Block
            OpMemberDecorate %4 0 Offset 0
            OpMemberDecorate %6 0 Offset 0
            OpMemberDecorate %7 0 Offset 0
            OpDecorate %7 Block
            %3 = OpTypeFloat 32
            %4 = OpTypeStruct %3
            %5 = OpTypePointer StorageBuffer %4
            %1 = OpVariable %5 StorageBuffer
            %6 = OpTypeStruct %3
            %7 = OpTypeStruct %6
            %8 = OpTypePointer StorageBuffer %7
            %2 = OpVariable %8 StorageBuffer
        "#]],
    );
}

#[test]
fn each_of_an_array_of_descriptors_is_a_block() {
    let items = "
spirv.GlobalVariable @all : !spirv.ptr<!spirv.array<3 x !spirv.struct<(f32 [0])>>, Uniform>";
    check(
        &library(items),
        "MemberDecorate",
        expect![[r#"
        OpMemberDecorate %3 0 Offset 0
        OpDecorate %3 Block
        %2 = OpTypeFloat 32
        %3 = OpTypeStruct %2
        %4 = OpTypeInt 32 0
        %5 = OpConstant %4 3
        %6 = OpTypeArray %3 %5
        %7 = OpTypePointer Uniform %6
        %1 = OpVariable %7 Uniform
    "#]],
    );
}

#[test]
fn structs_that_point_to_each_other() {
    let text = r#"
!even = !spirv.struct<even, (!spirv.ptr<!spirv.struct<odd, (!spirv.ptr<!spirv.struct<even>, CrossWorkgroup>)>, CrossWorkgroup>)>
!odd = !spirv.struct<odd, (!spirv.ptr<!spirv.struct<even, (!spirv.ptr<!spirv.struct<odd>, CrossWorkgroup>)>, CrossWorkgroup>)>
spirv.module Physical64 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Linkage], []> {
  spirv.func @next(%node: !odd) -> !spirv.ptr<!even, CrossWorkgroup> "None" {
    %next = spirv.CompositeExtract %node[0 : i32] : !odd
    spirv.ReturnValue %next : !spirv.ptr<!even, CrossWorkgroup>
  }
}"#;
    check(
        text,
        "Name",
        expect![[r#"
        OpName %1 "next"
        OpName %3 "odd"
        OpName %5 "even"
        OpTypeForwardPointer %2 CrossWorkgroup
        %3 = OpTypeStruct %2
        %4 = OpTypePointer CrossWorkgroup %3
        %5 = OpTypeStruct %4
        %2 = OpTypePointer CrossWorkgroup %5
        %6 = OpTypeFunction %2 %3
        %1 = OpFunction %2 None %6
        %7 = OpFunctionParameter %3
        %8 = OpLabel
        %9 = OpCompositeExtract %2 %7 0
        OpReturnValue %9
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn images() {
    let text = library("
spirv.GlobalVariable @texture : !spirv.ptr<!spirv.sampled_image<!spirv.image<f32, Dim2D, IsDepth, Arrayed, SingleSampled, NeedSampler, Unknown>>, UniformConstant>");
    check(
        &text,
        "Type",
        expect![[r#"
        %2 = OpTypeFloat 32
        %3 = OpTypeImage %2 2D 1 1 0 1 Unknown
        %4 = OpTypeSampledImage %3
        %5 = OpTypePointer UniformConstant %4
        %1 = OpVariable %5 UniformConstant
    "#]],
    );
}

#[test]
fn an_8_bit_float_names_its_encoding() {
    let items = r#"
spirv.func @f(%a: vector<2xf8E5M2>, %c: f8E4M3FN) -> f32 "None" {
  %wide = spirv.FConvert %c : f8E4M3FN to f32
  spirv.ReturnValue %wide : f32
}"#;
    check(
        &library_with("v1.6, [Shader, Linkage, Float8EXT], [SPV_EXT_float8]", items),
        "Type",
        expect![[r#"
        %2 = OpTypeFloat 32
        %3 = OpTypeFloat 8 Float8E5M2EXT
        %4 = OpTypeVector %3 2
        %5 = OpTypeFloat 8 Float8E4M3EXT
        %6 = OpTypeFunction %2 %4 %5
        %1 = OpFunction %2 None %6
        %7 = OpFunctionParameter %4
        %8 = OpFunctionParameter %5
        %9 = OpLabel
        %10 = OpFConvert %2 %8
        OpReturnValue %10
        OpFunctionEnd
    "#]],
    );
}
