use expect_test::expect;
use spirl_ir::print::{PrintOptions, print};

use super::PASS;
use crate::tests::{check, check_edits, verified};
use crate::{Goal, Invocation, Settings};

const SUM: &str = "
func.func @sum(%end: index, %x: f32) -> f32 {
  %c1 = arith.constant 1 : index
  // Doubles it.
  %last = scf.for %i = %c1 to %end step %c1 iter_args(%so_far = %x) -> (f32) {
    %twice = arith.addf %so_far, %so_far : f32 // again
    scf.yield %twice : f32
  }
  return %last : f32
}";

#[test]
fn a_loop_that_may_not_run_stores_its_initial_values() {
    check(
        &Invocation::of(&PASS),
        Settings::new(Goal::LikeMlir),
        SUM,
        expect![[r#"
        module {
          spirv.func @sum(%arg0: i32, %arg1: f32) -> f32 "None" {
            %cst1_i32 = spirv.Constant 1 : i32
            %0 = spirv.Variable : !spirv.ptr<f32, Function>
            spirv.Store "Function" %0, %arg1 : f32
            spirv.mlir.loop {
              spirv.Branch ^bb1(%cst1_i32, %arg1 : i32, f32)
            ^bb1(%2: i32, %3: f32):  // 2 preds: ^bb0, ^bb2
              %4 = spirv.SLessThan %2, %arg0 : i32
              spirv.BranchConditional %4, ^bb2, ^bb3
            ^bb2:  // pred: ^bb1
              %5 = spirv.FAdd %3, %3 {no_contraction} : f32
              spirv.Store "Function" %0, %5 : f32
              %6 = spirv.IAdd %2, %cst1_i32 : i32
              spirv.Branch ^bb1(%6, %5 : i32, f32)
            ^bb3:  // pred: ^bb1
              spirv.mlir.merge
            }
            %1 = spirv.Load "Function" %0 : f32
            spirv.ReturnValue %1 : f32
          }
        }
    "#]],
    );
}

#[test]
fn an_edit_keeps_names_and_comments() {
    check_edits(
        &Invocation::of(&PASS),
        Settings::new(Goal::Complete),
        SUM,
        expect![[r#"
        spirv.func @sum(%end: i32, %x: f32) -> f32 "None" {
          %c1 = spirv.Constant 1 : i32
          // Doubles it.
          %last_var = spirv.Variable : !spirv.ptr<f32, Function>
          spirv.Store "Function" %last_var, %x : f32
          spirv.mlir.loop {
            spirv.Branch ^header(%c1, %x : i32, f32)
          ^header(%i: i32, %so_far: f32):
            %in_range = spirv.SLessThan %i, %end : i32
            spirv.BranchConditional %in_range, ^bb1, ^merge
          ^bb1:
            %twice = spirv.FAdd %so_far, %so_far {no_contraction} : f32 // again
            spirv.Store "Function" %last_var, %twice : f32
            spirv.Branch ^continue
          ^continue:
            %i_next = spirv.IAdd %i, %c1 : i32
            spirv.Branch ^header(%i_next, %twice : i32, f32)
          ^merge:
            spirv.mlir.merge
          }
          %last = spirv.Load "Function" %last_var : f32
          spirv.ReturnValue %last : f32
        }
    "#]],
    );
}

#[test]
fn constructs_nest_in_a_condition() {
    let text = r#"
func.func @f(%start: index, %flag: i1) {
  %last = scf.while (%n = %start) : (index) -> index {
    scf.if %flag {
      "some.use"(%n) : (index) -> ()
    }
    scf.condition(%flag) %n : index
  } do {
  ^body(%m: index):
    scf.yield %m : index
  }
  return
}"#;
    check_edits(
        &Invocation::of(&PASS),
        Settings::new(Goal::Complete),
        text,
        expect![[r#"
        spirv.func @f(%start: i32, %flag: i1) "None" {
          %last_var = spirv.Variable : !spirv.ptr<i32, Function>
          spirv.mlir.loop {
            spirv.Branch ^header(%start : i32)
          ^header(%n: i32):
            spirv.Branch ^bb1
          ^bb1:
            %n_cast = builtin.unrealized_conversion_cast %n : i32 to index
            spirv.mlir.selection {
              spirv.BranchConditional %flag, ^bb2, ^merge_1
            ^bb2:
              "some.use"(%n_cast) : (index) -> ()
              spirv.Branch ^merge_1
            ^merge_1:
              spirv.mlir.merge
            }
            spirv.Store "Function" %last_var, %n : i32
            spirv.BranchConditional %flag, ^body(%n : i32), ^merge
          ^body(%m: i32):
            spirv.Branch ^continue
          ^continue:
            spirv.Branch ^header(%m : i32)
          ^merge:
            spirv.mlir.merge
          }
          %last = spirv.Load "Function" %last_var : i32
          spirv.Return
        }
    "#]],
    );
}

#[test]
fn a_construct_stays_if_a_type_does() {
    let text = "
func.func @f(%flag: i1, %wide: f64) {
  %either = scf.if %flag -> (f64) {
    scf.yield %wide : f64
  } else {
    scf.yield %wide : f64
  }
  return
}";
    check(
        &Invocation::of(&PASS),
        Settings::new(Goal::LikeMlir),
        text,
        expect![[r#"
        // line 2: pass-skipped: `func.func` is not converted, because the target lacks the capability `Float64`
        // line 3: pass-skipped: `scf.if` is not converted, because the target lacks the capability `Float64`
        module {
          func.func @f(%arg0: i1, %arg1: f64) {
            %0 = scf.if %arg0 -> (f64) {
              scf.yield %arg1 : f64
            } else {
              scf.yield %arg1 : f64
            }
            spirv.Return
          }
        }
    "#]],
    );
}

#[test]
fn only_a_counter_that_may_wrap_is_capped() {
    for (sign, upper, step, is_capped) in [
        ("", "%n", "%c1", false),
        ("", "%c2", "%c2", false),
        ("", "%n", "%c2", true),
        ("", "%c2", "%n", true),
        ("", "%most", "%c2", true),
        ("unsigned", "%most", "%c2", false),
        ("unsigned", "%all", "%c2", true),
    ] {
        let text = format!(
            "func.func @f(%n: i32) {{
               %c1 = arith.constant 1 : i32
               %c2 = arith.constant 2 : i32
               %most = arith.constant 2147483647 : i32
               %all = arith.constant -1 : i32
               scf.for {sign} %i = %c1 to {upper} step {step} : i32 {{}}
               return
             }}"
        );
        let outcome = Invocation::of(&PASS).run(&verified(&text).file().parts[0], Settings::new(Goal::Complete));
        let printed = print(&outcome.result.unwrap(), &PrintOptions::default());
        assert_eq!(printed.contains("spirv.Select"), is_capped, "{text}");
    }
}

#[test]
fn a_construct_gets_the_control_that_is_asked_for() {
    let text = "
func.func @f(%n: i32, %c: i1) {
  scf.for %i = %n to %n step %n : i32 {
    scf.if %c {} {spirv.selection_control = #spirv.selection_control<Flatten>}
  } {spirv.loop_control = #spirv.loop_control<DontUnroll>}
  return
}";
    let outcome = Invocation::of(&PASS).run(&verified(text).file().parts[0], Settings::new(Goal::Complete));
    let printed = print(&outcome.result.unwrap(), &PrintOptions::default());
    assert!(
        printed.contains("loop control(DontUnroll)") && printed.contains("selection control(Flatten)"),
        "{printed}"
    );
}
