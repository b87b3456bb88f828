//! The stride of a pointer that is stepped.

use expect_test::expect;
use rspirv::dr::Operand;
use rspirv::spirv::{Decoration, Op};

use crate::{Options, check_refusal, compiled, target};

/// `ops` may use `%wide` and `%narrow`, which lead into arrays of strides 16 and 8, `%lone`, which leads into none,
/// `%zero`, `%one` and `%flag`.
fn shader(items: &str, ops: &str) -> String {
    format!(
        r#"!cell = !spirv.ptr<i32, StorageBuffer> !slot = !spirv.ptr<!cell, Function>
!buffer = !spirv.ptr<!spirv.struct<(i32 [0], !spirv.array<4 x i32, stride=8> [8], !spirv.rtarray<i32, stride=16> [48])>, StorageBuffer>
spirv.module Logical GLSL450 {{
spirv.GlobalVariable @buffer bind(0, 0) : !buffer
{items}
spirv.func @main() "None" {{
%zero = spirv.Constant 0 : i32  %one = spirv.Constant 1 : i32  %two = spirv.Constant 2 : i32
%flag = spirv.Constant true
%buffer = spirv.mlir.addressof @buffer : !buffer
%lone = spirv.AccessChain %buffer[%zero] : !buffer, i32 -> !cell
%narrow = spirv.AccessChain %buffer[%one, %zero] : !buffer, i32, i32 -> !cell
%wide = spirv.AccessChain %buffer[%two, %zero] : !buffer, i32, i32 -> !cell
{ops}
spirv.Return
}}
spirv.EntryPoint "GLCompute" @main
spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}}"#
    )
}

const STEP: &str = "\n%stepped = spirv.PtrAccessChain %p[%one] : !cell, i32 -> !cell";

const NEXT: &str = r#"spirv.func @next(%p: !cell) -> !cell "None" {
%one = spirv.Constant 1 : i32
%next = spirv.PtrAccessChain %p[%one] : !cell, i32 -> !cell
spirv.ReturnValue %next : !cell
}"#;

#[track_caller]
fn pointer_strides(text: &str) -> Vec<u32> {
    let all = compiled(text, &target("vulkan1.2"));
    let is_pointer = |id| all.iter().any(|each| each.result_id == Some(id) && each.class.opcode == Op::TypePointer);
    let strides = all.iter().filter_map(|each| match each.operands[..] {
        [Operand::IdRef(id), Operand::Decoration(Decoration::ArrayStride), Operand::LiteralBit32(stride)] => {
            is_pointer(id).then_some(stride)
        }
        _ => None,
    });
    strides.collect()
}

#[test]
fn a_pointer_keeps_the_stride_of_its_array_wherever_it_goes() {
    let ways = [
        "%p = spirv.PtrAccessChain %wide[%one] : !cell, i32 -> !cell",
        "%p = spirv.Select %flag, %wide, %lone : i1, !cell",
        "spirv.Branch ^on(%narrow, %wide : !cell, !cell)\n^on(%other: !cell, %p: !cell):",
        "%p = spirv.mlir.selection -> !cell {\nspirv.Branch ^end\n^end:\nspirv.mlir.merge %wide : !cell\n}",
        r#"%kept = spirv.Variable : !slot  %other = spirv.Variable : !slot
        spirv.Store "Function" %kept, %wide : !cell  spirv.Store "Function" %other, %narrow : !cell
        %p = spirv.Load "Function" %kept : !cell"#,
        r#"%kept = spirv.Variable : !slot  %copy = spirv.Variable : !slot
        spirv.Store "Function" %kept, %wide : !cell  spirv.CopyMemory "Function" %copy, "Function" %kept : !cell
        %p = spirv.Load "Function" %copy : !cell"#,
    ];
    for way in ways {
        assert_eq!(pointer_strides(&shader("", &format!("{way}{STEP}"))), [16], "{way}");
    }
    let call = "%p = spirv.FunctionCall @next(%narrow) : (!cell) -> !cell";
    assert_eq!(pointer_strides(&shader(NEXT, &format!("{call}{STEP}"))), [8]);
}

#[test]
fn a_step_that_goes_nowhere_or_never_runs_decides_nothing() {
    let ops = "%same = spirv.PtrAccessChain %narrow[%zero] : !cell, i32 -> !cell
        %later = spirv.PtrAccessChain %wide[%one] : !cell, i32 -> !cell";
    assert_eq!(pointer_strides(&shader(NEXT, ops)), [16]);
}

#[test]
fn a_stride_that_is_not_known_is_refused() {
    let calls = "%a = spirv.FunctionCall @next(%wide) : (!cell) -> !cell
        %b = spirv.FunctionCall @next(%narrow) : (!cell) -> !cell";
    check_refusal(
        &shader(NEXT, calls),
        &Options::default(),
        expect![[r#"
        7 `spirv.PtrAccessChain` unencodable: this pointer may lead into an array of stride 8 or into one of stride 16; index the array instead
    "#]],
    );
    let steps = "%a = spirv.PtrAccessChain %wide[%one] : !cell, i32 -> !cell
        %b = spirv.PtrAccessChain %narrow[%one] : !cell, i32 -> !cell
        %c = spirv.PtrAccessChain %lone[%one] : !cell, i32 -> !cell";
    check_refusal(
        &shader("", steps),
        &Options::default(),
        expect![[r#"
        14 `spirv.PtrAccessChain` unencodable: this steps by 8 bytes, but another pointer of its type by 16; index the array instead
          13 `spirv.PtrAccessChain`: this steps by 16 bytes
        15 `spirv.PtrAccessChain` unencodable: this pointer leads into no array, so it has no stride to step by; use `spirv.AccessChain`
    "#]],
    );
    let linkage = "#spirv.linkage_attributes<linkage_name = \"next\", linkage_type = <Export>>";
    let exported = NEXT.replace("\"None\"", &format!("\"None\" attributes {{linkage_attributes = {linkage}}}"));
    check_refusal(
        &shader(&exported, ""),
        &Options::default(),
        expect![[r#"
        7 `spirv.PtrAccessChain` unencodable: this pointer comes from another module, so its array's stride is not known; index the array instead
    "#]],
    );
}

#[test]
fn an_address_steps_by_the_padded_size_of_its_element() {
    let elements = [("vector<3xf32>", 16), ("!spirv.struct<(f64, i32, f64)>", 24), ("!spirv.struct<(f64), Block>", 8)];
    for (element, stride) in elements {
        let pointer = format!("!spirv.ptr<{element}, PhysicalStorageBuffer>");
        let ops = format!(
            "%address = spirv.Constant 256 : i64
            %first = spirv.ConvertUToPtr %address : i64 to {pointer}
            %later = spirv.PtrAccessChain %first[%address] : {pointer}, i64 -> {pointer}"
        );
        assert_eq!(pointer_strides(&shader("", &ops).replace("Logical", "PhysicalStorageBuffer64")), [stride]);
    }
}
