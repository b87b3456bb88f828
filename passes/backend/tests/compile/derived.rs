//! The ops that are spelt with `spirl.`.

use expect_test::expect;
use spirl_ir::ops::Traits;
use spirl_ir::ops::derived::{Home, enumeration_for};
use spirl_ir::print::{PrintOptions, print};
use spirl_ir::{OWN_PREFIX, OpKind, Severity};
use spirl_spv::{Class, Instruction, InstructionSet, Opcode, OperandKind, Operands, Quantifier};
use spirl_syntax::Tree;
use spirl_verify::Analysis;

use super::{Options, check, compile, render, target, unvalidated};

/// An op with each operand that its instruction takes, and how many words those are.
fn example(instruction: &Instruction, is_in_module: bool) -> (String, usize) {
    let (mut expected, mut arguments) = (Operands::of(instruction), Vec::new());
    let mut repeats = 0;
    while let Some(operand) = expected.peek() {
        repeats += usize::from(operand.quantifier == Quantifier::Many);
        if repeats > 2 {
            break;
        }
        expected.take();
        arguments.push(match (operand.kind, enumeration_for(operand.kind)) {
            (OperandKind::Enum(kind), _) => {
                let case =
                    kind.cases().iter().rfind(|case| !case.parameters.is_empty()).or(kind.cases().last()).unwrap();
                expected.expect_parameters(kind, case.word);
                let prefix = if case.name.starts_with(char::is_numeric) { OWN_PREFIX } else { "" };
                format!("<{prefix}{}>", case.name)
            }
            (_, Some(kind)) => format!("<{}>", kind.cases_in_grammar()[2].0),
            (OperandKind::Opcode, _) => {
                expected.expect_those_of(InstructionSet::Core.instruction_named("IAdd").unwrap());
                "\"IAdd\"".to_owned()
            }
            (OperandKind::String, _) => "\"abc\"".to_owned(),
            (OperandKind::Id, _) if is_in_module || Home::of(instruction) == Home::Constant => "@n".to_owned(),
            (OperandKind::Id, _) => "%arg0".to_owned(),
            _ => "7".to_owned(),
        });
    }
    let types = vec!["i32"; arguments.iter().filter(|each| *each == "%arg0").count()].join(", ");
    let mut text =
        format!("{} {}", OpKind::derived_from(instruction).def().name, arguments.join(", ")).trim().to_owned();
    if is_in_module && instruction.has_result() {
        text += &format!(" as @s{}", instruction.index());
    }
    if instruction.has_result_type() {
        text = format!("{}{text} : ({types}) -> i32", if is_in_module { "" } else { "%0 = " });
    } else if !types.is_empty() {
        text += &format!(" : ({types}) -> ()");
    }
    (text, arguments.len())
}

/// A module with an example of every instruction that is written as an op, and the operand count of each.
fn every_instruction() -> (String, Vec<(&'static Instruction, usize)>) {
    let (mut text, mut counts) = (String::new(), Vec::new());
    for instruction in Instruction::all().iter().filter(|each| !matches!(Home::of(each), Home::Structure(_))) {
        let traits = OpKind::derived_from(instruction).def().traits;
        let (op, count) = example(instruction, traits.contains(Traits::IN_MODULE));
        counts.push((instruction, count));
        if traits.contains(Traits::IN_MODULE) {
            text += &format!("    {op}\n");
            continue;
        }
        let (start, op) = if instruction.class == Class::Annotation {
            ("      spirv.Branch ^bb1(%arg0 : i32)\n    ^bb1(%0: i32):  // pred: ^bb0\n", op.replace("%arg0", "%0"))
        } else {
            ("", op)
        };
        let ending = if traits.contains(Traits::TERMINATOR) { "" } else { "      spirv.Return\n" };
        text += &format!(
            "    spirv.func @f{}(%arg0: i32) \"None\" {{\n{start}      {op}\n{ending}    }}\n",
            instruction.index()
        );
    }
    (
        format!("module {{\n  spirv.module Logical GLSL450 {{\n    spirv.SpecConstant @n = 1 : i32\n{text}  }}\n}}"),
        counts,
    )
}

fn printed(text: &str, generic: bool) -> String {
    let analysis = Analysis::new(&Tree::parse(text), None);
    let errors: Vec<_> = analysis.diagnostics().into_iter().filter(|each| each.severity == Severity::Error).collect();
    assert_eq!(render(text, &errors), "");
    print(&analysis.file().parts[0], &PrintOptions { generic, ..PrintOptions::default() }).trim().to_owned()
}

#[test]
fn every_instruction_prints_as_it_is_read() {
    let (text, _) = every_instruction();
    for again in [printed(&text, false), printed(&printed(&text, true), false)] {
        assert_eq!(again.lines().zip(text.lines()).find(|(again, first)| again != first), None);
        assert_eq!(again.len(), text.len());
    }
    assert_eq!(
        spirl_syntax::format(&Tree::parse(&text), None, Default::default()).len(),
        0,
        "`fmt` has nothing to change"
    );
}

#[test]
fn every_instruction_is_encoded_with_its_operands() {
    let (text, counts) = every_instruction();
    // No version has them all.
    let text = text
        .replace("spirl.AtomicCompareExchangeWeak", "spirl.AtomicCompareExchange")
        .replace("spirl.LessOrGreater", "spirl.Ordered");
    let words = compile(&text, &unvalidated()).unwrap_or_else(|errors| panic!("{}", render(&text, &errors)));
    let (mut rest, mut found) = (&words[5..], Vec::new());
    while let Some(&first) = rest.first() {
        let (instruction, after) = rest.split_at(first as usize >> 16);
        let opcode = first & 0xffff;
        found.push(if opcode == Opcode::ExtInst.into() {
            (true, instruction[4], instruction.len() - 5)
        } else {
            (false, opcode, instruction.len() - 1)
        });
        rest = after;
    }
    for (instruction, count) in counts.into_iter().filter(|(each, _)| each.availability().last_version.is_none()) {
        let is_extended = instruction.set != InstructionSet::Core;
        let results = if is_extended {
            0
        } else {
            usize::from(instruction.has_result()) + usize::from(instruction.has_result_type())
        };
        assert!(found.contains(&(is_extended, instruction.number, results + count)), "{instruction}");
    }
}

fn shader(model: &str, mode: &str, globals: &str, ops: &str) -> String {
    format!(
        "spirv.module Logical GLSL450 {{
           {globals}
           spirv.func @main() \"None\" {{ {ops} }}
           spirv.EntryPoint \"{model}\" @main
           spirv.ExecutionMode @main {mode}
         }}"
    )
}

#[track_caller]
fn validate(text: &str, options: &Options) {
    compile(text, options).unwrap_or_else(|errors| panic!("{}", render(text, &errors)));
}

#[test]
fn a_fragment_shader_validates() {
    let globals = "spirv.GlobalVariable @texture bind(0, 0) : !spirv.ptr<!sampled, UniformConstant>";
    let ops = r#"
        %p = spirv.mlir.addressof @texture : !spirv.ptr<!sampled, UniformConstant>
        %sampled = spirv.Load "UniformConstant" %p : !sampled
        %image = spirv.Image %sampled : !sampled
        %lod = spirv.Constant 0 : i32
        %at = spirv.Constant dense<0.5> : vector<2xf32>
        %offset = spirv.Constant dense<1> : vector<2xi32>
        %size = spirl.ImageQuerySizeLod %image, %lod : (!image, i32) -> vector<2xi32>
        %dx = spirl.DPdxFine %at : (vector<2xf32>) -> vector<2xf32>
        %texel = spirl.ImageSampleExplicitLod %sampled, %at, <Grad|ConstOffset>, %dx, %dx, %offset
          : (!sampled, vector<2xf32>, vector<2xf32>, vector<2xf32>, vector<2xi32>) -> vector<4xf32>
        spirl.DemoteToHelperInvocation
        spirl.TerminateInvocation"#;
    let aliases = "!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
                   !sampled = !spirv.sampled_image<!image>\n";
    let text = aliases.to_owned() + &shader("Fragment", "\"OriginUpperLeft\"", globals, ops);
    validate(&text, &target("vulkan1.1"));
    validate(&text, &Options { optimize: true, ..target("vulkan1.3") });
}

#[test]
fn a_ray_query_validates() {
    let globals =
        "spirv.GlobalVariable @scene bind(0, 0) : !spirv.ptr<!spirl.AccelerationStructureKHR, UniformConstant>
                   spirv.GlobalVariable @query : !spirv.ptr<!spirl.RayQueryKHR, Private>";
    let ops = "
        %scene = spirl.Load @scene : () -> !spirl.AccelerationStructureKHR
        %t = spirv.Constant 1.0 : f32
        %v = spirv.Constant dense<1.0> : vector<3xf32>
        spirl.RayQueryInitializeKHR @query, %scene, #spirl.RayFlags<OpaqueKHR>, 255, %v, %t, %v, %t
          : (!spirl.AccelerationStructureKHR, vector<3xf32>, f32, vector<3xf32>, f32) -> ()
        %more = spirl.RayQueryProceedKHR @query : () -> i1
        %hit = spirl.RayQueryGetIntersectionTypeKHR @query, 1 : () -> i32
        spirv.Return";
    validate(&shader("GLCompute", "\"LocalSize\", 1, 1, 1", globals, ops), &target("vulkan1.2"));
}

#[test]
fn literals_and_symbols_become_ids() {
    let globals = r#"
        spirl.SourceExtension "GL_EXT_debug_printf"
        spirl.SpecConstantOp "IAdd", @base, 1 as @next : () -> i32
        spirv.SpecConstant @base spec_id(0) = 1 : i32
        spirv.GlobalVariable @count : !spirv.ptr<i32, Workgroup>"#;
    let ops = r#"
        %seen = spirl.AtomicLoad @count, <Workgroup>, <Acquire|WorkgroupMemory> : () -> i32
        %next = spirv.mlir.referenceof @next : i32
        spirl.AtomicStore @count, <Workgroup>, <Relaxed>, %next : (i32) -> ()
        spirl.NonSemantic.DebugPrintf.DebugPrintf "saw %d", %seen : (i32) -> ()
        spirv.Return"#;
    let text = shader("GLCompute", "\"LocalSize\", 1, 1, 1", globals, ops);
    validate(&text, &target("vulkan1.2"));
    check(
        &text,
        "Capability",
        expect![[r#"
        OpCapability Shader
        OpExtension "SPV_KHR_non_semantic_info"
        %15 = OpExtInstImport "NonSemantic.DebugPrintf"
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %4 "main"
        OpExecutionMode %4 LocalSize 1 1 1
        OpSourceExtension "GL_EXT_debug_printf"
        %16 = OpString "saw %d"
        OpName %1 "next"
        OpName %2 "base"
        OpName %3 "count"
        OpName %4 "main"
        OpDecorate %2 SpecId 0
        %5 = OpTypeInt 32 0
        %2 = OpSpecConstant %5 1
        %6 = OpConstant %5 1
        %1 = OpSpecConstantOp %5 IAdd %2 %6
        %7 = OpTypePointer Workgroup %5
        %3 = OpVariable %7 Workgroup
        %8 = OpTypeVoid
        %9 = OpTypeFunction %8
        %11 = OpConstant %5 2
        %12 = OpConstant %5 258
        %14 = OpConstant %5 0
        %4 = OpFunction %8 None %9
        %10 = OpLabel
        %13 = OpAtomicLoad %5 %3 %11 %12
        OpAtomicStore %3 %11 %14 %1
        %17 = OpExtInst %8 %15 1 %16 %13
        OpReturn
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn the_workgroup_size_has_no_address() {
    let globals = r#"spirv.GlobalVariable @size built_in("WorkgroupSize") : !spirv.ptr<vector<3xi32>, Input>"#;
    let ops = "%size = spirl.Load @size : () -> vector<3xi32>  spirv.Return";
    let errors = compile(&shader("GLCompute", "\"LocalSize\", 1, 1, 1", globals, ops), &unvalidated()).unwrap_err();
    assert!(errors[0].message.ends_with("read it with `spirv.Load`"), "{errors:?}");
}

#[test]
fn a_buffer_that_gets_a_layout_keeps_its_length() {
    let globals =
        "spirv.GlobalVariable @b bind(0, 0) : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32>)>, StorageBuffer>";
    let ops = "
        %b = spirv.mlir.addressof @b : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32>)>, StorageBuffer>
        %n = spirl.ArrayLength %b, 0 : (!spirv.ptr<!spirv.struct<(!spirv.rtarray<f32>)>, StorageBuffer>) -> i32
        spirv.Return";
    validate(&shader("GLCompute", "\"LocalSize\", 1, 1, 1", globals, ops), &target("vulkan1.1"));
}

#[test]
#[ignore = "needs the tools of SPIRV-Tools 2026.1 or later"]
fn a_fused_multiply_add_validates() {
    let ops = "
        %x = spirv.Constant 1.5 : f32
        %y = spirl.FmaKHR %x, %x, %x : (f32, f32, f32) -> f32
        spirv.Return";
    validate(&shader("GLCompute", "\"LocalSize\", 1, 1, 1", "", ops), &target("vulkan1.2"));
}
