//! Constants and specialization constants.

use expect_test::expect;

use crate::{check, check_refusal, compile, library, library_with, unvalidated};

#[test]
fn numbers_are_extended_by_their_sign() {
    let items = "
%a = spirv.Constant -2 : i16
%b = spirv.Constant -2 : si16
%c = spirv.Constant -2 : i64
%d = spirv.Constant -2.0 : f16
%e = spirv.Constant true
%f = spirv.Constant 65534 : ui16";
    check(
        &library_with("v1.3, [Shader, Linkage, Int16, Int64, Float16], []", items),
        "Type",
        expect![[r#"
        %1 = OpTypeInt 16 0
        %2 = OpConstant %1 65534
        %3 = OpTypeInt 16 1
        %4 = OpConstant %3 4294967294
        %5 = OpTypeInt 64 0
        %6 = OpConstant %5 18446744073709551614
        %7 = OpTypeFloat 16
        %8 = OpConstant %7 49152
        %9 = OpTypeBool
        %10 = OpConstantTrue %9
    "#]],
    );
}

#[test]
fn flat_elements_fill_nested_arrays() {
    let items = "
%a = spirv.Constant dense<[5, 6, 7, 8]> : tensor<4xi32> : !spirv.array<2 x !spirv.array<2 x i32>>
%b = spirv.Constant [[7 : i32, 8 : i32], [7 : i32, 7 : i32]] : !spirv.array<2 x !spirv.array<2 x i32>>
%c = spirv.Constant dense<5> : vector<3xi32>";
    check(
        &library(items),
        "Type",
        expect![[r#"
        %1 = OpTypeInt 32 0
        %2 = OpConstant %1 5
        %3 = OpConstant %1 6
        %4 = OpConstant %1 2
        %5 = OpTypeArray %1 %4
        %6 = OpConstantComposite %5 %2 %3
        %7 = OpConstant %1 7
        %8 = OpConstant %1 8
        %9 = OpConstantComposite %5 %7 %8
        %10 = OpTypeArray %5 %4
        %11 = OpConstantComposite %10 %6 %9
        %12 = OpConstantComposite %5 %7 %7
        %13 = OpConstantComposite %10 %9 %12
        %14 = OpTypeVector %1 3
        %15 = OpConstantComposite %14 %2 %2 %2
    "#]],
    );
}

#[test]
fn long_zeros_are_null() {
    let items = "
%a = spirv.Constant dense<0> : tensor<4000000xi32> : !spirv.array<4000000 x i32>";
    check(
        &library(items),
        "Type",
        expect![[r#"
        %1 = OpTypeInt 32 0
        %2 = OpConstant %1 4000000
        %3 = OpTypeArray %1 %2
        %4 = OpConstantNull %3
    "#]],
    );
}

#[test]
fn the_longest_splat_fills_one_instruction() {
    let splat = |n| library(&format!("%a = spirv.Constant dense<1> : tensor<{n}xi32> : !spirv.array<{n} x i32>"));
    assert!(compile(&splat(65532), &unvalidated()).unwrap().len() > 65535);
    check_refusal(
        &splat(65533),
        &unvalidated(),
        expect![[r#"
        2 `spirv.Constant` unencodable: this needs an `OpConstantComposite` of 65536 words, but an instruction holds at most 65535
    "#]],
    );
    check_refusal(
        &splat(2_000_000_000),
        &unvalidated(),
        expect![[r#"
        2 `spirv.Constant` unencodable: this needs an `OpConstantComposite` of 2000000003 words, but an instruction holds at most 65535
    "#]],
    );
}

#[test]
fn splats_have_a_limit_together() {
    let splat = |n| format!("%a{n} = spirv.Constant dense<{n}> : tensor<60000xi32> : !spirv.array<60000 x i32>\n");
    check_refusal(
        &library(&(0..300).map(splat).collect::<String>()),
        &unvalidated(),
        expect![[r#"
        281 `spirv.Constant` unencodable: the module's splats expand to more than 16777216 members; `spirv.EXT.ConstantCompositeReplicate` needs no expanding
    "#]],
    );
}

#[test]
fn a_replicated_value_may_lie_at_any_depth() {
    let items = "
%a = spirv.EXT.ConstantCompositeReplicate [9 : i32] : !spirv.array<3 x vector<2xi32>>
%b = spirv.EXT.ConstantCompositeReplicate [dense<[3, 9]> : vector<2xi32>] : !spirv.array<3 x vector<2xi32>>";
    check(
        &library_with("v1.3, [Shader, Linkage, ReplicatedCompositesEXT], [SPV_EXT_replicated_composites]", items),
        "Type",
        expect![[r#"
        %1 = OpTypeInt 32 0
        %2 = OpConstant %1 9
        %3 = OpTypeVector %1 2
        %4 = OpConstantCompositeReplicateEXT %3 %2
        %5 = OpConstant %1 3
        %6 = OpTypeArray %3 %5
        %7 = OpConstantCompositeReplicateEXT %6 %4
        %8 = OpConstantComposite %3 %5 %2
        %9 = OpConstantCompositeReplicateEXT %6 %8
    "#]],
    );
}

#[test]
fn a_tensor_is_made_of_its_slices() {
    let items = "
%a = spirv.Constant dense<[[1], [2]]> : !spirv.arm.tensor<2x1xi32>
%b = spirv.Constant dense<0> : !spirv.arm.tensor<2x1xi32>";
    check(
        &library_with("v1.3, [Shader, Linkage, TensorsARM], [SPV_ARM_tensors]", items),
        "Type",
        expect![[r#"
        %1 = OpTypeInt 32 0
        %2 = OpConstant %1 1
        %3 = OpTypeArray %1 %2
        %4 = OpConstantComposite %3 %2
        %5 = OpTypeTensorARM %1 %2 %4
        %6 = OpConstantComposite %5 %2
        %7 = OpConstant %1 2
        %8 = OpConstantComposite %5 %7
        %9 = OpTypeArray %1 %7
        %10 = OpConstantComposite %9 %7 %2
        %11 = OpTypeTensorARM %1 %7 %10
        %12 = OpConstantComposite %11 %6 %8
        %13 = OpConstantNull %11
    "#]],
    );
}

#[test]
fn a_cooperative_matrix_lists_one_element() {
    let text = "
spirv.module Logical Vulkan requires #spirv.vce<v1.6, [Shader, Linkage, VulkanMemoryModel, CooperativeMatrixKHR], [SPV_KHR_cooperative_matrix]> {
  %a = spirv.Constant dense<7> : !spirv.coopmatrix<8x16xi32, Subgroup, MatrixAcc>
}";
    check(
        text,
        "Type",
        expect![[r#"
        %1 = OpTypeInt 32 0
        %2 = OpConstant %1 7
        %3 = OpConstant %1 3
        %4 = OpConstant %1 8
        %5 = OpConstant %1 16
        %6 = OpConstant %1 2
        %7 = OpTypeCooperativeMatrixKHR %1 %3 %4 %5 %6
        %8 = OpConstantComposite %7 %2
    "#]],
    );
}

#[test]
fn globals_follow_what_they_are_made_of() {
    let items = r#"
spirv.GlobalVariable @size initializer(@pair) : !spirv.ptr<vector<2xi32>, Private>
spirv.SpecConstantComposite @pair (@side, @side) : vector<2xi32>
spirv.SpecConstant @side spec_id(4) = 8 : i32
spirv.SpecConstant @fast = true
spirv.func @area() -> i32 "None" {
  %side = spirv.mlir.referenceof @side : i32
  %area = spirv.SpecConstantOperation wraps "spirv.IMul"(%side, %side) : (i32, i32) -> i32
  spirv.ReturnValue %area : i32
}"#;
    check(
        &library(items),
        "Name",
        expect![[r#"
        OpName %1 "size"
        OpName %2 "pair"
        OpName %3 "side"
        OpName %4 "fast"
        OpName %5 "area"
        OpDecorate %3 SpecId 4
        %6 = OpTypeInt 32 0
        %3 = OpSpecConstant %6 8
        %7 = OpTypeVector %6 2
        %2 = OpSpecConstantComposite %7 %3 %3
        %8 = OpTypePointer Private %7
        %1 = OpVariable %8 Private %2
        %9 = OpTypeBool
        %4 = OpSpecConstantTrue %9
        %10 = OpTypeFunction %6
        %12 = OpSpecConstantOp %6 IMul %3 %3
        %5 = OpFunction %6 None %10
        %11 = OpLabel
        OpReturnValue %12
        OpFunctionEnd
    "#]],
    );
}
