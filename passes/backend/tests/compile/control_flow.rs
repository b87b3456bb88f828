//! Selections, loops, switches and phis.

use expect_test::expect;

use crate::{check, compile, library, library_with, unvalidated};

#[test]
fn a_phi_names_the_last_block_of_a_nested_construct() {
    let items = r#"
spirv.func @f(%c: i1, %a: i32, %b: i32) "None" {
  %chosen = spirv.mlir.selection control(Flatten) -> i32 {
    spirv.BranchConditional %c [3, 1], ^then, ^end(%b : i32)
  ^then:
    spirv.mlir.selection {
      spirv.BranchConditional %c, ^inner, ^inner_end
    ^inner:
      spirv.Branch ^inner_end
    ^inner_end:
      spirv.mlir.merge
    }
    spirv.Branch ^end(%a : i32)
  ^end(%value: i32):
    spirv.mlir.merge %value : i32
  }
  %twice = spirv.IAdd %chosen, %chosen : i32
  spirv.Return
}"#;
    check(
        &library(items),
        "Function",
        expect![[r#"
        %1 = OpFunction %2 None %5
        %6 = OpFunctionParameter %3
        %7 = OpFunctionParameter %4
        %8 = OpFunctionParameter %4
        %9 = OpLabel
        OpBranch %10
        %10 = OpLabel
        OpSelectionMerge %12 Flatten
        OpBranchConditional %6 %11 %12 3 1
        %11 = OpLabel
        OpBranch %13
        %13 = OpLabel
        OpSelectionMerge %15 None
        OpBranchConditional %6 %14 %15
        %14 = OpLabel
        OpBranch %15
        %15 = OpLabel
        OpBranch %12
        %12 = OpLabel
        %16 = OpPhi %4 %8 %10 %7 %15
        %17 = OpIAdd %4 %16 %16
        OpReturn
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn a_loop_header_may_hold_a_selection() {
    let items = r#"
spirv.func @f(%c: i1, %a: i32, %b: i32) "None" {
  spirv.mlir.loop control(Unroll) {
    spirv.Branch ^header(%a : i32)
  ^header(%i: i32):
    spirv.mlir.selection {
      spirv.BranchConditional %c, ^then, ^end
    ^then:
      spirv.Branch ^end
    ^end:
      spirv.mlir.merge
    }
    spirv.BranchConditional %c, ^step, ^exit
  ^step:
    %next = spirv.IAdd %i, %b : i32
    spirv.Branch ^header(%next : i32)
  ^exit:
    spirv.mlir.merge
  }
  spirv.Return
}"#;
    check(
        &library(items),
        "Function",
        expect![[r#"
            %1 = OpFunction %2 None %5
            %6 = OpFunctionParameter %3
            %7 = OpFunctionParameter %4
            %8 = OpFunctionParameter %4
            %9 = OpLabel
            OpBranch %11
            %11 = OpLabel
            %15 = OpPhi %4 %7 %9 %19 %13
            OpLoopMerge %14 %13 Unroll
            OpBranch %12
            %12 = OpLabel
            OpBranch %16
            %16 = OpLabel
            OpSelectionMerge %18 None
            OpBranchConditional %6 %17 %18
            %17 = OpLabel
            OpBranch %18
            %18 = OpLabel
            OpBranchConditional %6 %13 %14
            %13 = OpLabel
            %19 = OpIAdd %4 %15 %8
            OpBranch %11
            %14 = OpLabel
            OpReturn
            OpFunctionEnd
        "#]],
    );
}

#[test]
fn two_edges_of_a_selection_to_one_block() {
    let items = r#"
spirv.func @f(%c: i1, %a: i32, %b: i32) "None" {
  spirv.mlir.selection {
    spirv.BranchConditional %c, ^end(%a : i32), ^end(%b : i32)
  ^end(%value: i32):
    spirv.mlir.merge
  }
  spirv.Return
}"#;
    check(
        &library(items),
        "Function",
        expect![[r#"
            %1 = OpFunction %2 None %5
            %6 = OpFunctionParameter %3
            %7 = OpFunctionParameter %4
            %8 = OpFunctionParameter %4
            %9 = OpLabel
            OpBranch %10
            %10 = OpLabel
            OpSelectionMerge %12 None
            OpBranchConditional %6 %12 %11
            %11 = OpLabel
            OpBranch %12
            %12 = OpLabel
            %13 = OpPhi %4 %7 %10 %8 %11
            OpReturn
            OpFunctionEnd
        "#]],
    );
}

#[test]
fn two_back_edges_become_one() {
    let items = r#"
spirv.func @f(%c: i1, %a: i32, %b: i32) "None" {
  spirv.mlir.loop {
    spirv.Branch ^header(%a : i32)
  ^header(%i: i32):
    spirv.BranchConditional %c, ^step, ^exit
  ^step:
    spirv.BranchConditional %c, ^header(%a : i32), ^header(%b : i32)
  ^exit:
    spirv.mlir.merge
  }
  spirv.Return
}"#;
    check(
        &library(items),
        "Function",
        expect![[r#"
            %1 = OpFunction %2 None %5
            %6 = OpFunctionParameter %3
            %7 = OpFunctionParameter %4
            %8 = OpFunctionParameter %4
            %9 = OpLabel
            OpBranch %11
            %11 = OpLabel
            %14 = OpPhi %4 %7 %9 %19 %18
            OpLoopMerge %13 %12 None
            OpBranchConditional %6 %12 %13
            %12 = OpLabel
            OpBranch %15
            %15 = OpLabel
            OpSelectionMerge %18 None
            OpBranchConditional %6 %16 %17
            %16 = OpLabel
            OpBranch %18
            %17 = OpLabel
            OpBranch %18
            %18 = OpLabel
            %19 = OpPhi %4 %7 %16 %8 %17
            OpBranch %11
            %13 = OpLabel
            OpReturn
            OpFunctionEnd
        "#]],
    );
}

#[test]
fn the_labels_of_a_branch_differ_from_version_1_6() {
    let items = r#"
spirv.func @f(%c: i1, %a: i32, %b: i32) "None" {
  spirv.BranchConditional %c, ^end, ^end
^end:
  spirv.Return
}"#;
    check(
        &library_with("v1.6, [Shader, Linkage], []", items),
        "Function",
        expect![[r#"
        %1 = OpFunction %2 None %5
        %6 = OpFunctionParameter %3
        %7 = OpFunctionParameter %4
        %8 = OpFunctionParameter %4
        %9 = OpLabel
        OpBranch %10
        %10 = OpLabel
        OpReturn
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn cases_that_share_a_block() {
    let items = r#"
spirv.func @f(%key: i64, %a: i32, %b: i32) "None" {
  spirv.mlir.selection {
    spirv.Switch %key : i64, [default: ^end(%a : i32), 1: ^case(%a : i32), -1: ^case(%b : i32), 3: ^end(%a : i32)]
  ^case(%x: i32):
    spirv.Branch ^end(%x : i32)
  ^end(%y: i32):
    spirv.mlir.merge
  }
  spirv.Return
}"#;
    check(
        &library_with("v1.3, [Shader, Linkage, Int64], []", items),
        "Function",
        expect![[r#"
            %1 = OpFunction %2 None %5
            %6 = OpFunctionParameter %3
            %7 = OpFunctionParameter %4
            %8 = OpFunctionParameter %4
            %9 = OpLabel
            OpBranch %10
            %10 = OpLabel
            OpBranch %13
            %13 = OpLabel
            OpSelectionMerge %16 None
            OpSwitch %6 %14 18446744073709551615 %15
            %14 = OpLabel
            OpBranch %16
            %15 = OpLabel
            OpBranch %16
            %16 = OpLabel
            %17 = OpPhi %4 %7 %14 %8 %15
            OpSelectionMerge %12 None
            OpSwitch %6 %12 1 %11 18446744073709551615 %11 3 %12
            %11 = OpLabel
            %18 = OpPhi %4 %17 %16
            OpBranch %12
            %12 = OpLabel
            %19 = OpPhi %4 %7 %16 %18 %11
            OpReturn
            OpFunctionEnd
        "#]],
    );
}

#[test]
fn blocks_follow_their_dominators() {
    let items = r#"
spirv.func @f(%a: i32) -> i32 "None" {
  spirv.Branch ^first
^never(%nothing: i32):
  spirv.ReturnValue %nothing : i32
^second:
  spirv.ReturnValue %twice : i32
^first:
  %twice = spirv.IAdd %a, %a : i32
  spirv.Branch ^second
}"#;
    check(
        &library(items),
        "Function",
        expect![[r#"
            %1 = OpFunction %2 None %3
            %4 = OpFunctionParameter %2
            %5 = OpLabel
            OpBranch %6
            %6 = OpLabel
            %9 = OpIAdd %2 %4 %4
            OpBranch %7
            %7 = OpLabel
            OpReturnValue %9
            %8 = OpLabel
            %10 = OpUndef %2
            OpReturnValue %10
            OpFunctionEnd
        "#]],
    );
}

#[test]
fn empty_constructs_leave_nothing() {
    let items = r#"
spirv.func @f() "None" {
  spirv.mlir.selection {}
  spirv.mlir.loop {}
  spirv.Return
}"#;
    check(
        &library(items),
        "Function",
        expect![[r#"
        %1 = OpFunction %2 None %3
        %4 = OpLabel
        OpReturn
        OpFunctionEnd
    "#]],
    );
}

#[test]
fn a_long_chain_of_blocks_needs_no_stack() {
    let links: String = (0..20_000).rev().map(|n| format!("^b{n}: spirv.Branch ^b{}\n", n + 1)).collect();
    let text = library(&format!("spirv.func @f() \"None\" {{\nspirv.Branch ^b0\n{links}^b20000: spirv.Return\n}}"));
    assert!(compile(&text, &unvalidated()).unwrap().len() > 4 * 20_000);
}
