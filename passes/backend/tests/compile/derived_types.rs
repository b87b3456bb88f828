//! The types and decorations that MLIR cannot say.

use expect_test::expect;
use spirl_backend::FlatModule;
use spirl_ir::static_operand::{enumeration_of, plain_names, takes_type};
use spirl_ir::types::Declaration;
use spirl_spv::{Enumeration, Operand, OperandKind, Word};

use crate::{Options, check_with, compile, library, render, target, unvalidated};

/// A value for an operand. `quote` goes around an enumerant.
fn sample(operand: Operand, quote: &str) -> String {
    match (operand.kind, enumeration_of(operand)) {
        (_, Some(kind)) => format!("{quote}{}{quote}", plain_names(kind).next().unwrap()),
        _ if takes_type(operand) => "f32".to_owned(),
        (OperandKind::String, _) => "\"s\"".to_owned(),
        (OperandKind::Float, _) => "0.5".to_owned(),
        (kind, _) if kind.is_id() => "@n".to_owned(),
        _ => "1".to_owned(),
    }
}

/// Each [`sample`] takes one word.
fn samples(operands: &[Operand], quote: &str) -> String {
    operands.iter().map(|&operand| sample(operand, quote)).collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn unchecked(items: &str) -> FlatModule {
    let text = library(&format!("spirv.SpecConstant @n = 2 : i32\n{items}"));
    let words = compile(&text, &unvalidated()).unwrap_or_else(|errors| panic!("{}", render(&text, &errors)));
    FlatModule::from_words(words).unwrap()
}

#[test]
fn every_type_of_the_grammar_is_encoded() {
    for declaration in Declaration::all() {
        let operands = declaration.operands();
        let ty = format!("!spirl.{}<{}>", declaration.name(), samples(&operands, ""));
        let module = unchecked(&format!("spirv.GlobalVariable @g : !spirl.Pointer<Private, {ty}>"));
        let opcode = declaration.instruction().number;
        assert!(module.instructions().any(|it| it.opcode == opcode && it.operands.len() == 1 + operands.len()), "{ty}");
    }
}

#[test]
fn every_decoration_of_the_grammar_is_encoded_on_everything() {
    for case in Enumeration::Decoration.cases() {
        let written = format!("{}=[{}]", case.name, samples(case.parameters, "\""));
        let list = format!("spirl.decorations = #spirl.decorations<{written}>");
        let module = unchecked(&format!(
            r#"spirv.GlobalVariable @g {{{list}}} : !spirv.ptr<!spirv.struct<(f32 [spirl.{written}])>, Private>
            spirv.func @f(%x: !spirl.RayQueryKHR<[{written}]> {{{list}}}) "None" {{ spirv.Return }}"#
        ));
        let mut found: Vec<&str> = Vec::new();
        for instruction in module.instructions() {
            let name = instruction.in_grammar().unwrap().name;
            let given: &[Word] = match name.find("Decorate") {
                Some(0) => &instruction.operands[1..],
                Some(_) => &instruction.operands[2..],
                None => continue,
            };
            assert_eq!((given[0], given.len()), (case.word, 1 + case.parameters.len()), "{written}");
            found.push(name);
        }
        let expected = match case.parameters {
            [only] if only.kind == OperandKind::String => ["MemberDecorateString", "DecorateString"],
            [first, ..] if first.kind.is_id() => ["MemberDecorateIdEXT", "DecorateId"],
            _ => ["MemberDecorate", "Decorate"],
        };
        assert_eq!(found, [expected[0], expected[1], expected[1], expected[1]], "{written}");
    }
}

fn shader(globals: &str, body: &str) -> String {
    format!(
        r#"spirv.module Logical GLSL450 {{
{globals}
spirv.func @main() "None" {{
{body}
spirv.Return
}}
spirv.EntryPoint "GLCompute" @main
spirv.ExecutionMode @main "LocalSize", 32, 1, 1
}}"#
    )
}

#[test]
fn a_specialization_constant_sizes_an_array() {
    let globals = r#"
spirv.GlobalVariable @tile : !spirv.ptr<!spirl.Array<f32, @twice>, Workgroup>
spirv.GlobalVariable @out bind(0, 0) : !spirv.ptr<!spirv.struct<(!spirl.Array<f32, @n>)>, StorageBuffer>
spirl.SpecConstantOp "IMul", @n, 2 as @twice {sym_visibility = "private"} : () -> i32
spirv.SpecConstant @n spec_id(0) = 4 : i32"#;
    let body = "
%zero = spirv.Constant 0 : i32
%tile = spirv.mlir.addressof @tile : !spirv.ptr<!spirl.Array<f32, @twice>, Workgroup>
%first = spirv.AccessChain %tile[%zero] : !spirv.ptr<!spirl.Array<f32, @twice>, Workgroup>, i32 -> !spirv.ptr<f32, Workgroup>
%x = spirv.Load \"Workgroup\" %first : f32";
    check_with(
        &shader(globals, body),
        &Options { optimize: true, ..target("vulkan1.1") },
        "Decorate",
        expect![[r#"
        OpDecorate %4 SpecId 0
        OpDecorate %11 ArrayStride 4
        OpMemberDecorate %12 0 Offset 0
        OpDecorate %12 Block
        OpDecorate %2 Binding 0
        OpDecorate %2 DescriptorSet 0
        %6 = OpTypeInt 32 0
        %4 = OpSpecConstant %6 4
        %7 = OpConstant %6 2
        %3 = OpSpecConstantOp %6 IMul %4 %7
        %8 = OpTypeFloat 32
        %9 = OpTypeArray %8 %3
        %10 = OpTypePointer Workgroup %9
        %1 = OpVariable %10 Workgroup
        %11 = OpTypeArray %8 %4
        %12 = OpTypeStruct %11
        %13 = OpTypePointer StorageBuffer %12
        %2 = OpVariable %13 StorageBuffer
        %14 = OpTypeVoid
        %15 = OpTypeFunction %14
        %17 = OpConstant %6 0
        %18 = OpTypePointer Workgroup %8
        %5 = OpFunction %14 None %15
        %16 = OpLabel
        %19 = OpAccessChain %18 %1 %17
        %20 = OpLoad %8 %19
        OpReturn
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn specialization_constants_size_a_cooperative_matrix() {
    let body = "
%one = spirv.Constant dense<1.0> : !spirl.CooperativeMatrixKHR<f32, Subgroup, @m, @m, MatrixAcc>
%two = spirv.FAdd %one, %one : !spirl.CooperativeMatrixKHR<f32, Subgroup, @m, @m, MatrixAcc>";
    let text = shader("spirv.SpecConstant @m = 16 : i32", body).replace("GLSL450", "Vulkan");
    check_with(
        &text,
        &target("vulkan1.3"),
        "Capability",
        expect![[r#"
        OpCapability Shader
        OpCapability VulkanMemoryModel
        OpCapability CooperativeMatrixKHR
        OpExtension "SPV_KHR_vulkan_memory_model"
        OpExtension "SPV_KHR_cooperative_matrix"
        OpMemoryModel Logical Vulkan
        OpEntryPoint GLCompute %2 "main"
        OpExecutionMode %2 LocalSize 32 1 1
        OpName %1 "m"
        OpName %2 "main"
        %3 = OpTypeInt 32 0
        %1 = OpSpecConstant %3 16
        %4 = OpTypeVoid
        %5 = OpTypeFunction %4
        %7 = OpTypeFloat 32
        %8 = OpConstant %7 1065353216
        %9 = OpConstant %3 3
        %10 = OpConstant %3 2
        %11 = OpTypeCooperativeMatrixKHR %7 %9 %1 %1 %10
        %12 = OpConstantComposite %11 %8
        %2 = OpFunction %4 None %5
        %6 = OpLabel
        %13 = OpFAdd %11 %12 %12
        OpReturn
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn a_ray_query_brings_its_capability() {
    let globals =
        "spirv.GlobalVariable @scene bind(0, 0) : !spirv.ptr<!spirl.AccelerationStructureKHR, UniformConstant>";
    let body = "
%scene = spirv.mlir.addressof @scene : !spirv.ptr<!spirl.AccelerationStructureKHR, UniformConstant>
%loaded = spirv.Load \"UniformConstant\" %scene : !spirl.AccelerationStructureKHR
%query = spirv.Variable : !spirv.ptr<!spirl.RayQueryKHR, Function>
%more = spirl.RayQueryProceedKHR %query : (!spirv.ptr<!spirl.RayQueryKHR, Function>) -> i1";
    check_with(
        &shader(globals, body),
        &target("vulkan1.2"),
        "Capability",
        expect![[r#"
        OpCapability RayQueryKHR
        OpExtension "SPV_KHR_ray_query"
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %2 "main"
        OpExecutionMode %2 LocalSize 32 1 1
        OpName %1 "scene"
        OpName %2 "main"
        OpDecorate %1 Binding 0
        OpDecorate %1 DescriptorSet 0
        %3 = OpTypeAccelerationStructureKHR
        %4 = OpTypePointer UniformConstant %3
        %1 = OpVariable %4 UniformConstant
        %5 = OpTypeVoid
        %6 = OpTypeFunction %5
        %9 = OpTypeRayQueryKHR
        %10 = OpTypePointer Function %9
        %12 = OpTypeBool
        %2 = OpFunction %5 None %6
        %7 = OpLabel
        %11 = OpVariable %10 Function
        %8 = OpLoad %3 %1
        %13 = OpRayQueryProceedKHR %12 %11
        OpReturn
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn opencl_has_images_pipes_and_repeated_decorations() {
    let text = r#"
!image = !spirl.Image<none, Dim2D, 0, 0, 0, 0, Unknown, ReadOnly>
spirv.module Physical64 OpenCL {
  spirv.func @k(
    %image: !image,
    %pipe: !spirl.Pipe<WriteOnly>,
    %p: !spirl.Pointer<CrossWorkgroup, vector<8xf32>> {spirl.decorations = #spirl.decorations<FuncParamAttr="NoAlias", FuncParamAttr="NoWrite", Alignment=32>}
  ) "None" {
    %size = spirl.ImageQueryFormat %image : (!image) -> i32
    spirv.Return
  }
  spirv.EntryPoint "Kernel" @k
}"#;
    check_with(
        text,
        &target("opencl2.2"),
        "Capability",
        expect![[r#"
        OpCapability Addresses
        OpCapability Vector16
        OpCapability ImageBasic
        OpCapability Pipes
        OpMemoryModel Physical64 OpenCL
        OpEntryPoint Kernel %1 "k"
        OpName %1 "k"
        OpDecorate %11 FuncParamAttr NoAlias
        OpDecorate %11 FuncParamAttr NoWrite
        OpDecorate %11 Alignment 32
        %2 = OpTypeVoid
        %3 = OpTypeImage %2 2D 0 0 0 0 Unknown ReadOnly
        %4 = OpTypePipe WriteOnly
        %5 = OpTypeFloat 32
        %6 = OpTypeVector %5 8
        %7 = OpTypePointer CrossWorkgroup %6
        %8 = OpTypeFunction %2 %3 %4 %7
        %13 = OpTypeInt 32 0
        %1 = OpFunction %2 None %8
        %9 = OpFunctionParameter %3
        %10 = OpFunctionParameter %4
        %11 = OpFunctionParameter %7
        %12 = OpLabel
        %14 = OpImageQueryFormat %13 %9
        OpReturn
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn a_written_stride_is_the_pointers() {
    let text = r#"
!p = !spirl.Pointer<PhysicalStorageBuffer, f32 [ArrayStride=16]>
spirv.module PhysicalStorageBuffer64 GLSL450 {
  spirv.func @f(%p: !p {spirv.decoration = #spirv.decoration<Aliased>}, %n: i32) "None" {
    %q = spirv.PtrAccessChain %p[%n] : !p, i32 -> !p
    spirv.Return
  }
}"#;
    check_with(
        text,
        &Options::default(),
        "Decorate",
        expect![[r#"
        OpDecorate %4 ArrayStride 16
        OpDecorate %7 Aliased
        %2 = OpTypeVoid
        %3 = OpTypeFloat 32
        %4 = OpTypePointer PhysicalStorageBuffer %3
        %5 = OpTypeInt 32 0
        %6 = OpTypeFunction %2 %4 %5
        %1 = OpFunction %2 None %6
        %7 = OpFunctionParameter %4
        %8 = OpFunctionParameter %5
        %9 = OpLabel
        %10 = OpPtrAccessChain %4 %7 %8
        OpReturn
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn a_block_argument_is_decorated_by_an_op() {
    let text = library(
        r#"
spirv.func @f(%x: f32) -> f32 "None" {
  spirv.Branch ^next(%x : f32)
^next(%y: f32):
  spirl.Decorate %y, <RelaxedPrecision> : (f32) -> ()
  spirv.ReturnValue %y : f32
}"#,
    );
    check_with(
        &text,
        &Options::default(),
        "Decorate",
        expect![[r#"
        OpDecorate %7 RelaxedPrecision
        %2 = OpTypeFloat 32
        %3 = OpTypeFunction %2 %2
        %1 = OpFunction %2 None %3
        %4 = OpFunctionParameter %2
        %5 = OpLabel
        OpBranch %6
        %6 = OpLabel
        %7 = OpPhi %2 %4 %5
        OpReturnValue %7
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn the_variable_of_a_shaders_argument_inherits_its_list() {
    let text = r#"
spirv.module Logical GLSL450 {
  spirv.func @k(%a: !spirv.ptr<!spirv.struct<(f32)>, StorageBuffer> {
    spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0)>,
    spirl.decorations = #spirl.decorations<Coherent, UserSemantic="x">
  }) "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
    spirv.Return
  }
}"#;
    check_with(
        text,
        &target("vulkan1.2"),
        "Decorate",
        expect![[r#"
        OpDecorate %4 Block
        OpDecorate %1 Binding 0
        OpDecorate %1 Coherent
        OpDecorate %1 DescriptorSet 0
        OpDecorateString %1 UserSemantic "x"
        %3 = OpTypeFloat 32
        %4 = OpTypeStruct %3
        %5 = OpTypePointer StorageBuffer %4
        %1 = OpVariable %5 StorageBuffer
        %6 = OpTypeVoid
        %7 = OpTypeFunction %6
        %2 = OpFunction %6 None %7
        %8 = OpLabel
        OpReturn
        OpFunctionEnd
    "#]],
    );
}
