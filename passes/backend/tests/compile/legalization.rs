//! What `compile` adds or mends before it encodes. Every binary here also passes the validator.

use expect_test::{Expect, expect};
use rspirv::binary::Disassemble;
use spirl_backend::SourceLines;

use crate::{Options, compile, instructions, render, target};

const LAUNCH: &str = "spirv.EntryPoint \"GLCompute\" @main\nspirv.ExecutionMode @main \"LocalSize\", 8, 4, 2";

fn module(items: &str) -> String {
    format!("spirv.module Logical GLSL450 {{\n{items}\n}}")
}

/// A module with no `requires`, whose entry point runs `ops`.
fn shader(items: &str, ops: &str) -> String {
    module(&format!("{items}\nspirv.func @main() \"None\" {{\n{ops}\nspirv.Return\n}}\n{LAUNCH}"))
}

fn requiring(version: &str, text: &str) -> String {
    text.replacen("GLSL450", &format!("GLSL450 requires #spirv.vce<{version}, [Shader], []>"), 1)
}

/// Compares the version, and the instructions whose names are among `shown`.
fn check(text: &str, options: &Options, shown: &str, expected: Expect) {
    let words = compile(text, options).unwrap_or_else(|errors| panic!("{}", render(text, &errors)));
    let mut lines = format!("version 1.{}\n", words[1] >> 8 & 0xff);
    for each in instructions(&words).iter().filter(|each| shown.split(' ').any(|name| name == each.class.opname)) {
        lines += &format!("{}\n", each.disassemble().replace("  ", " "));
    }
    expected.assert_eq(&lines);
}

const FILL: &str = r#"
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32>)>, StorageBuffer>
"tool.container"() ({
  spirv.module Logical GLSL450 {
    spirv.func @fill(
      %out: !buffer {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0)>},
      %x: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), StorageBuffer>}
    ) "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
      %zero = spirv.Constant 0 : i32
      %slot = spirv.AccessChain %out[%zero, %zero] : !buffer, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
      spirv.Store "StorageBuffer" %slot, %x : f32
      spirv.Return
    }
  }
}) {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader], []>, #spirv.resource_limits<>>} : () -> ()"#;

#[test]
fn abi_attributes_are_lowered_for_the_environment_and_not_the_later_target() {
    check(
        FILL,
        &target("vulkan1.1"),
        "Capability Extension EntryPoint ExecutionMode Decorate Bitcast",
        expect![[r#"
        version 1.0
        OpCapability Shader
        OpExtension "SPV_KHR_storage_buffer_storage_class"
        OpEntryPoint GLCompute %3 "fill"
        OpExecutionMode %3 LocalSize 4 1 1
        OpDecorate %7 ArrayStride 4
        OpDecorate %8 Block
        OpDecorate %1 Binding 0
        OpDecorate %1 DescriptorSet 0
        OpDecorate %10 Block
        OpDecorate %2 Binding 1
        OpDecorate %2 DescriptorSet 0
    "#]],
    );
}

#[test]
fn the_target_around_the_module_limits_what_is_deduced() {
    let text = FILL.replace("v1.5", "v1.0");
    let errors = compile(&text, &Options { validate: false, ..Options::default() }).unwrap_err();
    assert!(errors.iter().all(|error| error.code.name() == "unfit-target"), "{}", render(&text, &errors));
}

#[test]
fn a_deduced_version_decides_what_an_interface_lists() {
    let items = r#"
spirv.GlobalVariable @unused : !spirv.ptr<i32, Private>
spirv.GlobalVariable @pair : !spirv.ptr<vector<2xi32>, Private>
spirv.func @pick(%first: i1) "None" {
  %pointer = spirv.mlir.addressof @pair : !spirv.ptr<vector<2xi32>, Private>
  %pair = spirv.Load "Private" %pointer : vector<2xi32>
  %picked = spirv.Select %first, %pair, %pair : i1, vector<2xi32>
  spirv.Return
}"#;
    let text = shader(items, "%yes = spirv.Constant true\nspirv.FunctionCall @pick(%yes) : (i1) -> ()");
    check(
        &text,
        &Options::default(),
        "EntryPoint Name",
        expect![[r#"
        version 1.4
        OpEntryPoint GLCompute %4 "main" %2
        OpName %1 "unused"
        OpName %2 "pair"
        OpName %3 "pick"
        OpName %4 "main"
    "#]],
    );
    assert!(compile(&requiring("v1.4", &text), &Options::default()).is_err());
}

#[test]
fn a_cast_that_only_forgets_a_layout_goes() {
    let laid_out = "!spirv.ptr<!spirv.struct<(!spirv.array<4 x f32, stride=16> [32])>, StorageBuffer>";
    let plain = "!spirv.ptr<!spirv.struct<(!spirv.array<4 x f32>)>, StorageBuffer>";
    let ops = format!(
        "%buffer = spirv.mlir.addressof @buffer : {laid_out}
         %plain = spirv.Bitcast %buffer : {laid_out} to {plain}
         %zero = spirv.Constant 0 : i32
         %row = spirv.AccessChain %plain[%zero] : {plain}, i32 -> !spirv.ptr<!spirv.array<4 x f32>, StorageBuffer>
         %all = spirv.Load \"StorageBuffer\" %row : !spirv.array<4 x f32>"
    );
    let text = shader(&format!("spirv.GlobalVariable @buffer bind(0, 0) : {laid_out}"), &ops);
    check(
        &text,
        &target("vulkan1.1"),
        "Decorate MemberDecorate Bitcast",
        expect![[r#"
        version 1.0
        OpDecorate %6 ArrayStride 16
        OpMemberDecorate %7 0 Offset 32
        OpDecorate %7 Block
        OpDecorate %1 Binding 0
        OpDecorate %1 DescriptorSet 0
    "#]],
    );
}

#[test]
fn vulkan_has_no_layout_outside_buffers() {
    let items = "
spirv.GlobalVariable @buffer bind(0, 0) : !spirv.ptr<!spirv.struct<(!row [0])>, StorageBuffer>
spirv.GlobalVariable @shared : !spirv.ptr<!row, Workgroup>";
    let ops = r#"
%zero = spirv.Constant 0 : i32
%ones = spirv.Constant dense<[1, 2]> : tensor<2xi32> : !row
%local = spirv.Variable init(%ones) : !spirv.ptr<!row, Function>
%shared = spirv.mlir.addressof @shared : !spirv.ptr<!row, Workgroup>
spirv.CopyMemory "Workgroup" %shared, "Function" %local : !row
%buffer = spirv.mlir.addressof @buffer : !spirv.ptr<!spirv.struct<(!row [0])>, StorageBuffer>
%row = spirv.AccessChain %buffer[%zero] : !spirv.ptr<!spirv.struct<(!row [0])>, StorageBuffer>, i32 -> !spirv.ptr<!row, StorageBuffer>
spirv.CopyMemory "StorageBuffer" %row, "Workgroup" %shared : !row"#;
    let text = format!("!row = !spirv.array<2 x i32, stride=4>\n{}", shader(items, ops));
    let text = requiring("v1.5", &text).replace("\"GLCompute\" @main", "\"GLCompute\" @main, @buffer, @shared");
    check(
        &text,
        &target("vulkan1.2"),
        "Decorate TypeArray TypePointer CopyMemory CompositeConstruct",
        expect![[r#"
        version 1.5
        OpDecorate %6 ArrayStride 4
        OpDecorate %7 Block
        OpDecorate %1 Binding 0
        OpDecorate %1 DescriptorSet 0
        %6 = OpTypeArray %4 %5
        %8 = OpTypePointer StorageBuffer %7
        %9 = OpTypeArray %4 %5
        %10 = OpTypePointer Workgroup %9
        %18 = OpTypePointer Function %9
        %20 = OpTypePointer StorageBuffer %6
        OpCopyMemory %2 %19
        %25 = OpCompositeConstruct %6 %23 %24
    "#]],
    );
}

#[test]
fn a_buffer_that_is_also_an_element_can_be_moved_whole() {
    let items = "
spirv.GlobalVariable @one bind(0, 0) : !one
spirv.GlobalVariable @many bind(0, 1) : !many
spirv.GlobalVariable @alike bind(0, 2) : !spirv.ptr<!spirv.struct<(ui32 [0])>, StorageBuffer>";
    let ops = r#"
%zero = spirv.Constant 0 : i32
%one = spirv.mlir.addressof @one : !one
%many = spirv.mlir.addressof @many : !many
%first = spirv.AccessChain %many[%zero, %zero] : !many, i32, i32 -> !one
%item = spirv.Load "StorageBuffer" %one : !item
spirv.Store "StorageBuffer" %first, %item : !item"#;
    let types = "!item = !spirv.struct<(i32 [0])>
!one = !spirv.ptr<!item, StorageBuffer>
!many = !spirv.ptr<!spirv.struct<(!spirv.rtarray<!item, stride=4> [0])>, StorageBuffer>\n";
    let text = format!("{types}{}", shader(items, ops));
    check(
        &text,
        &target("vulkan1.1"),
        "TypeStruct Load CompositeConstruct Store",
        expect![[r#"
        version 1.0
        %6 = OpTypeStruct %5
        %8 = OpTypeStruct %5
        %10 = OpTypeStruct %9
        %18 = OpLoad %6 %1
        %20 = OpCompositeConstruct %8 %19
        OpStore %17 %20
    "#]],
    );
}

const SIZE: &str = r#"
spirv.GlobalVariable @size built_in("WorkgroupSize") : !spirv.ptr<vector<3xi32>, Input>
spirv.func @extent(%axis: i32) -> i32 "None" {
  %size = spirv.mlir.addressof @size : !spirv.ptr<vector<3xi32>, Input>
  %copy = spirv.Variable : !spirv.ptr<vector<3xi32>, Function>
  spirv.CopyMemory "Function" %copy, "Input" %size : vector<3xi32>
  %pointer = spirv.AccessChain %size[%axis] : !spirv.ptr<vector<3xi32>, Input>, i32 -> !spirv.ptr<i32, Input>
  %extent = spirv.Load "Input" %pointer : i32
  spirv.ReturnValue %extent : i32
}"#;

const READ_SIZE: &str = "%axis = spirv.Constant 1 : i32\n%extent = spirv.FunctionCall @extent(%axis) : (i32) -> i32";

#[test]
fn the_workgroup_size_becomes_a_constant() {
    let text = shader(SIZE, READ_SIZE).replace("\"GLCompute\" @main", "\"GLCompute\" @main, @size");
    let shown = "EntryPoint Constant ConstantComposite Store VectorExtractDynamic ReturnValue";
    check(
        &text,
        &target("vulkan1.0"),
        shown,
        expect![[r#"
        version 1.0
        OpEntryPoint GLCompute %2 "main"
        %7 = OpConstant %3 8
        %8 = OpConstant %3 4
        %9 = OpConstant %3 2
        %11 = OpConstantComposite %10 %7 %8 %9
        %18 = OpConstant %3 1
        OpStore %13 %11
        %14 = OpVectorExtractDynamic %3 %11 %5
        OpReturnValue %14
    "#]],
    );
}

#[test]
fn entry_points_of_two_sizes_each_store_their_own() {
    let other = format!("spirv.func @other() \"None\" {{\n{READ_SIZE}\nspirv.Return\n}}");
    let launch = LAUNCH.replace("@main", "@other").replace('8', "16");
    let text = shader(&format!("{SIZE}\n{other}\n{launch}"), READ_SIZE);
    check(
        &text,
        &target("vulkan1.1"),
        "EntryPoint Variable Constant ConstantComposite Store Load",
        expect![[r#"
        version 1.0
        OpEntryPoint GLCompute %3 "other"
        OpEntryPoint GLCompute %4 "main"
        %1 = OpVariable %7 Private
        %18 = OpConstant %5 16
        %19 = OpConstant %5 4
        %20 = OpConstant %5 2
        %21 = OpConstantComposite %6 %18 %19 %20
        %22 = OpConstant %5 1
        %25 = OpConstant %5 8
        %26 = OpConstantComposite %6 %25 %19 %20
        %13 = OpVariable %12 Function
        %11 = OpLoad %6 %1
        OpStore %13 %11
        OpStore %1 %21
        OpStore %1 %26
    "#]],
    );
    check(
        &requiring("v1.4", &text),
        &target("vulkan1.2"),
        "EntryPoint",
        expect![[r#"
        version 1.4
        OpEntryPoint GLCompute %3 "other" %1
        OpEntryPoint GLCompute %4 "main" %1
    "#]],
    );
}

#[test]
fn a_constant_that_is_the_workgroup_size_is_what_is_read() {
    let constants = r#"spirv.SpecConstant @n spec_id(0) = 2 : i32
"spirv.SpecConstantComposite"() <{sym_name = "cube", constituents = [@n, @n, @n], type = vector<3xi32>}> {built_in = "WorkgroupSize"} : () -> ()"#;
    let text = shader(&format!("{constants}{SIZE}"), READ_SIZE);
    check(
        &text,
        &target("vulkan1.1"),
        "SpecConstantComposite VectorExtractDynamic",
        expect![[r#"
        version 1.0
        %2 = OpSpecConstantComposite %6 %1 %1 %1
        %12 = OpVectorExtractDynamic %5 %2 %8
    "#]],
    );
}

#[test]
fn under_vulkan_an_atomic_orders_the_memory_that_it_is_in() {
    let ops = "
%count = spirv.mlir.addressof @count : !spirv.ptr<i32, Workgroup>
%a = spirv.AtomicIIncrement <Workgroup> <Release> %count : !spirv.ptr<i32, Workgroup>
%b = spirv.AtomicIIncrement <Workgroup> <None> %count : !spirv.ptr<i32, Workgroup>
%c = spirv.AtomicCompareExchange <Workgroup> <AcquireRelease|UniformMemory> <Acquire> %count, %a, %b : !spirv.ptr<i32, Workgroup>";
    let text = shader("spirv.GlobalVariable @count : !spirv.ptr<i32, Workgroup>", ops);
    let by_model = crate::compiled(&text.replace("GLSL450", "Vulkan"), &Options::default());
    assert!(by_model.iter().any(|each| each.operands == [rspirv::dr::Operand::LiteralBit32(260)]));
    check(
        &text,
        &target("vulkan1.1"),
        "Constant",
        expect![[r#"
        version 1.0
        %8 = OpConstant %3 2
        %9 = OpConstant %3 260
        %11 = OpConstant %3 0
        %13 = OpConstant %3 328
        %14 = OpConstant %3 258
    "#]],
    );
    check(
        &text,
        &Options::default(),
        "Constant",
        expect![[r#"
        version 1.0
        %8 = OpConstant %3 2
        %9 = OpConstant %3 4
        %11 = OpConstant %3 0
        %13 = OpConstant %3 72
    "#]],
    );
}

#[test]
fn an_opencl_kernel_keeps_its_arguments() {
    let text = r#"spirv.module Physical64 OpenCL {
  spirv.func @clear(%out: !spirv.ptr<si32, CrossWorkgroup>) "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} {
    %zero = spirv.Constant 0 : si32
    spirv.Store "CrossWorkgroup" %out, %zero : si32
    spirv.Return
  }
}"#;
    check(
        text,
        &target("opencl1.2"),
        "Capability EntryPoint TypeInt FunctionParameter",
        expect![[r#"
        version 1.0
        OpCapability Addresses
        OpCapability Kernel
        OpEntryPoint Kernel %1 "clear"
        %3 = OpTypeInt 32 0
        %6 = OpFunctionParameter %4
    "#]],
    );
}

#[test]
fn optimizing_comes_before_deduction() {
    let items = r#"
spirv.func @wide(%x: i32) -> i32 "None" attributes {sym_visibility = "private"} {
  %unused = spirv.SConvert %x : i32 to i64
  spirv.ReturnValue %x : i32
}"#;
    let text = shader(items, "%one = spirv.Constant 1 : i32\n%same = spirv.FunctionCall @wide(%one) : (i32) -> i32");
    check(
        &text,
        &Options::default(),
        "Capability FunctionCall",
        expect![[r#"
        version 1.0
        OpCapability Shader
        OpCapability Int64
        %13 = OpFunctionCall %3 %1 %12
    "#]],
    );
    check(
        &text,
        &Options { optimize: true, ..Options::default() },
        "Capability FunctionCall",
        expect![[r#"
        version 1.0
        OpCapability Shader
    "#]],
    );
}

#[test]
fn lines_come_from_locations_or_else_from_the_text() {
    let ops = r#"  %one = spirv.Constant 1 : i32
  %two = spirv.IAdd %one, %one : i32
  %four = spirv.IAdd %two, %two : i32 loc(fused["sum"("model.py":40:7)])
  spirv.Branch ^next(%four : i32)
^next(%n: i32):"#;
    let text = format!("// A comment.\nmodule {{ {} }}", shader("", ops));
    let options = Options { lines: Some(SourceLines::new("kernel.mlir", &text)), ..target("vulkan1.1") };
    check(
        &text,
        &options,
        "String Line Function Label Phi IAdd Branch Return",
        expect![[r#"
        version 1.0
        %4 = OpString "kernel.mlir"
        %11 = OpString "model.py"
        OpLine %4 4 1
        %1 = OpFunction %2 None %3
        %5 = OpLabel
        OpLine %4 6 3
        %9 = OpIAdd %7 %8 %8
        OpLine %11 40 7
        %10 = OpIAdd %7 %9 %9
        OpLine %4 8 3
        OpBranch %6
        %6 = OpLabel
        %12 = OpPhi %7 %10 %5
        OpLine %4 10 1
        OpReturn
    "#]],
    );
}

#[test]
fn a_block_that_is_written_inside_a_buffer_goes() {
    let aliases =
        "!inner = !spirv.struct<(i32 [0]), Block>\n!buffer = !spirv.ptr<!spirv.struct<(!inner [16])>, Uniform>\n";
    let ops = r#"
%zero = spirv.Constant 0 : i32
%buffer = spirv.mlir.addressof @buffer : !buffer
%part = spirv.AccessChain %buffer[%zero] : !buffer, i32 -> !spirv.ptr<!inner, Uniform>
%whole = spirv.Load "Uniform" %part : !inner"#;
    let text = aliases.to_owned() + &shader("spirv.GlobalVariable @buffer bind(0, 0) : !buffer", ops);
    check(
        &text,
        &target("vulkan1.1"),
        "Decorate TypeStruct",
        expect![[r#"
        version 1.0
        OpDecorate %5 Block
        OpDecorate %1 Binding 0
        OpDecorate %1 DescriptorSet 0
        %4 = OpTypeStruct %3
        %5 = OpTypeStruct %4
    "#]],
    );
}

#[test]
fn optimizing_erases_what_it_has_inlined_everywhere() {
    let items = r#"
      spirv.func @inlined() "None" { spirv.Return }
      spirv.func @kept() "DontInline" { spirv.Return }
      spirv.func @exported() "None" attributes {
        linkage_attributes = #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Export>>} { spirv.Return }
      spirv.func @caller() "None" {
        spirv.FunctionCall @inlined() : () -> ()
        spirv.FunctionCall @kept() : () -> ()
        spirv.FunctionCall @exported() : () -> ()
        spirv.Return
      }"#;
    let instructions = crate::compiled(&crate::library(items), &Options { optimize: true, ..Options::default() });
    let names = instructions.iter().filter(|each| each.class.opname == "Name");
    let names: Vec<&str> = names.map(|name| name.operands[1].unwrap_literal_string()).collect();
    assert_eq!(names, ["kept", "exported", "caller"]);
}

#[test]
fn an_untyped_variable_joins_the_interface() {
    let module = |requires: &str| {
        format!(
            r#"spirv.module Logical GLSL450 {requires} {{
  spirl.UntypedVariableKHR <Private>, i32 as @cell : () -> !spirl.UntypedPointerKHR<Private>
  spirv.func @main() "None" {{
    %0 = spirl.Load @cell : () -> i32
    %1 = spirl.CopyLogical %0 : (i32) -> i32
    spirv.Return
  }}
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}}"#
        )
    };
    let instructions = crate::compiled(&module(""), &crate::unvalidated());
    let entry_point = instructions.iter().find(|each| each.class.opname == "EntryPoint").unwrap();
    assert_eq!(entry_point.operands.len(), 4);
    crate::check_refusal(
        &module("requires #spirv.vce<v1.4, [Shader, spirl.UntypedPointersKHR], [spirl.SPV_KHR_untyped_pointers]>"),
        &Options::default(),
        expect![[r#"
            8 `@main` interface-list: this entry point uses `@cell`, which its list lacks
              4 `spirl.Load`: `@cell` is used here
        "#]],
    );
}
