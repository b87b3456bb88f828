//! Selections, blocks and block arguments.

use expect_test::expect;

use super::{CANONICALIZE, check};
use crate::{Goal, Invocation, Settings};

fn choice(ty: &str, other: &str) -> String {
    format!(
        "func.func @f(%c: i1, %p: !spirv.ptr<{ty}, Function>, %x: {ty}) {{
          spirv.mlir.selection {{
            spirv.BranchConditional %c, ^then, ^else
          ^else:
            %other = spirv.Constant {other} : {ty}
            spirv.Store \"Function\" %p, %other : {ty}
            spirv.Branch ^merge
          ^then:
            spirv.Store \"Function\" %p, %x : {ty}
            spirv.Branch ^merge
          ^merge:
            spirv.mlir.merge
          }}
          return
        }}"
    )
}

#[test]
fn two_stores_become_a_select() {
    check(
        Goal::Complete,
        &choice("i32", "7"),
        expect![[r#"
        module {
          func.func @f(%arg0: i1, %arg1: !spirv.ptr<i32, Function>, %arg2: i32) {
            %cst7_i32 = spirv.Constant 7 : i32
            %0 = spirv.Select %arg0, %arg2, %cst7_i32 : i1, i32
            spirv.Store "Function" %arg1, %0 : i32
            return
          }
        }
    "#]],
    );
}

#[test]
fn an_edit_makes_no_select_that_needs_a_newer_version() {
    check(
        Goal::Complete,
        &choice("vector<2xi32>", "dense<7>"),
        expect![[r#"
        module {
          func.func @f(%arg0: i1, %arg1: !spirv.ptr<vector<2xi32>, Function>, %arg2: vector<2xi32>) {
            spirv.mlir.selection {
              spirv.BranchConditional %arg0, ^bb2, ^bb1
            ^bb1:  // pred: ^bb0
              %cst_vec_2xi32 = spirv.Constant dense<7> : vector<2xi32>
              spirv.Store "Function" %arg1, %cst_vec_2xi32 : vector<2xi32>
              spirv.Branch ^bb3
            ^bb2:  // pred: ^bb0
              spirv.Store "Function" %arg1, %arg2 : vector<2xi32>
              spirv.Branch ^bb3
            ^bb3:  // 2 preds: ^bb1, ^bb2
              spirv.mlir.merge
            }
            return
          }
        }
    "#]],
    );
}

#[test]
fn an_argument_that_only_feeds_itself_goes_with_unreachable_blocks() {
    let text = "func.func @f(%x: i32) {
      spirv.mlir.loop {
        spirv.Branch ^header(%x, %x : i32, i32)
      ^header(%idle: i32, %i: i32):
        %more = spirv.SLessThan %i, %x : i32
        spirv.BranchConditional %more, ^continue, ^merge
      ^orphan:
        \"test.use\"(%idle) : (i32) -> ()
        spirv.Branch ^continue
      ^continue:
        %next = spirv.IAdd %idle, %i : i32
        spirv.Branch ^header(%next, %i : i32, i32)
      ^merge:
        spirv.mlir.merge
      }
      return
    }";
    check(
        Goal::LikeMlir,
        text,
        expect![[r#"
        module {
          func.func @f(%arg0: i32) {
            spirv.mlir.loop {
              spirv.Branch ^bb1(%arg0 : i32)
            ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb2
              %1 = spirv.SLessThan %0, %arg0 : i32
              spirv.BranchConditional %1, ^bb2, ^bb3
            ^bb2:  // pred: ^bb1
              spirv.Branch ^bb1(%0 : i32)
            ^bb3:  // pred: ^bb1
              spirv.mlir.merge
            }
            return
          }
        }
    "#]],
    );
}

#[test]
fn a_loop_keeps_its_unreachable_continue_and_merge_blocks() {
    let text = "func.func @f() {
      spirv.mlir.loop {
        spirv.Branch ^header
      ^header:
        spirv.Return
      ^continue:
        spirv.Branch ^header
      ^merge:
        spirv.mlir.merge
      }
      return
    }";
    check(
        Goal::LikeMlir,
        text,
        expect![[r#"
        module {
          func.func @f() {
            spirv.mlir.loop {
              spirv.Branch ^bb1
            ^bb1:  // 2 preds: ^bb0, ^bb2
              spirv.Return
            ^bb2:  // no predecessors
              spirv.Branch ^bb1
            ^bb3:  // no predecessors
              spirv.mlir.merge
            }
            return
          }
        }
    "#]],
    );
}

#[test]
fn an_opaque_op_keeps_its_constants_and_may_hold_a_cycle() {
    let text = "\"test.graph\"() ({
      %a = spirv.Bitcast %b : i32 to f32
      %b = spirv.Bitcast %a : f32 to i32
      %one = spirv.Constant 1 : i32
      \"test.use\"(%a, %one) : (f32, i32) -> ()
    }) : () -> ()";
    check(
        Goal::LikeMlir,
        text,
        expect![[r#"
        module {
          "test.graph"() ({
            %cst1_i32 = spirv.Constant 1 : i32
            %0 = spirv.Bitcast %1 : i32 to f32
            %1 = spirv.Bitcast %0 : f32 to i32
            "test.use"(%0, %cst1_i32) : (f32, i32) -> ()
          }) : () -> ()
        }
    "#]],
    );
}

#[test]
fn options_keep_blocks_and_turn_patterns_off() {
    let text = "func.func @f(%a: i32, %b: i32) -> i1 {
      %same = spirv.IEqual %a, %b : i32
      %differ = spirv.LogicalNot %same : i1
      return %differ : i1
    ^orphan:
      return %same : i1
    }";
    let pass = Invocation::of(&CANONICALIZE).with("region-simplify", "disabled").unwrap();
    let pass = pass.with("disable-patterns", "(anonymous namespace)::ConvertLogicalNotOfIEqual").unwrap();
    crate::tests::check(
        &pass,
        Settings::new(Goal::LikeMlir),
        text,
        expect![[r#"
        module {
          func.func @f(%arg0: i32, %arg1: i32) -> i1 {
            %0 = spirv.IEqual %arg0, %arg1 : i32
            %1 = spirv.LogicalNot %0 : i1
            return %1 : i1
          ^bb1:  // no predecessors
            return %0 : i1
          }
        }
    "#]],
    );
}
