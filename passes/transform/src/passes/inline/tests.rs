use expect_test::{Expect, expect};
use spirl_ir::OpKind;
use spirl_ir::Release;
use spirl_syntax::{TextRange, TextSize};

use super::INLINE;
use crate::tests::{check, check_edits, verified};
use crate::{Goal, Invocation, Outcome, Settings};

const PRIVATE: &str = r#"attributes {sym_visibility = "private"}"#;

fn inline(options: &str) -> Invocation {
    Invocation::of(&INLINE).with_options(&format!("default-pipeline='' {options}")).unwrap()
}

fn module(functions: &str) -> String {
    format!("spirv.module Logical GLSL450 {{{}\n}}\n", functions.replace("PRIVATE", PRIVATE))
}

#[track_caller]
fn check_as(goal: Goal, functions: &str, expected: Expect) {
    check_edits(&inline(""), Settings::new(goal), &module(functions), expected);
}

fn run(options: &str, functions: &str) -> Outcome {
    inline(options).run(&verified(&module(functions)).file().parts[0], Settings::new(Goal::Complete))
}

fn count(outcome: &Outcome, kind: OpKind) -> usize {
    let mut count = 0;
    for function in outcome.result.as_ref().unwrap().body.inners().flat_map(|module| module.body.inners()) {
        function.body.root().walk(&mut |op| count += usize::from(op.kind() == kind));
    }
    count
}

/// Functions `@f0` to `@f{length}`, each with `body`, in which `CALL` calls the next.
fn chain(length: usize, attributes: &str, body: &str) -> String {
    let function = |n| {
        let call = if n < length { format!("spirv.FunctionCall @f{}() : () -> ()", n + 1) } else { String::new() };
        let (attributes, body) = (if n == 0 { "" } else { attributes }, body.replace("CALL", &call));
        format!("\nspirv.func @f{n}() \"None\" {attributes} {{\n{body}\nspirv.Return\n}}")
    };
    (0..=length).map(function).collect()
}

const TWO_RETURNS: &str = r#"
  spirv.func @pick(%c: i1, %x: i32) -> i32 "None" PRIVATE {
    spirv.Branch ^choose(%x : i32)
  ^choose(%y: i32):
    %twice = spirv.IAdd %y, %y : i32
    spirv.BranchConditional %c, ^first, ^second
  ^first:
    spirv.ReturnValue %y : i32
  ^second:
    spirv.ReturnValue %twice : i32
  }
  spirv.func @main(%c: i1, %x: i32) -> i32 "None" {
    %picked = spirv.FunctionCall @pick(%c, %x) : (i1, i32) -> i32
    spirv.ReturnValue %picked : i32
  }"#;

#[test]
fn several_returns_split_the_block_as_in_mlir() {
    check_as(
        Goal::LikeMlir,
        TWO_RETURNS,
        expect![[r#"
        spirv.module Logical GLSL450 {
          spirv.func @main(%c: i1, %x: i32) -> i32 "None" {
            spirv.Branch ^choose(%x : i32)
          ^choose(%y: i32):
            %twice = spirv.IAdd %y, %y : i32
            spirv.BranchConditional %c, ^first, ^second
          ^first:
            spirv.Branch ^after(%y : i32)
          ^second:
            spirv.Branch ^after(%twice : i32)
          ^after(%returned: i32):
            spirv.ReturnValue %returned : i32
          }
        }
    "#]],
    );
}

#[test]
fn several_returns_become_a_selection() {
    check_as(
        Goal::Complete,
        TWO_RETURNS,
        expect![[r#"
        spirv.module Logical GLSL450 {
          spirv.func @main(%c: i1, %x: i32) -> i32 "None" {
            %twice = spirv.IAdd %x, %x : i32
            %picked = spirv.mlir.selection -> i32 {
              spirv.BranchConditional %c, ^first, ^second
            ^first:
              spirv.Branch ^merge(%x : i32)
            ^second:
              spirv.Branch ^merge(%twice : i32)
            ^merge(%returned: i32):
              spirv.mlir.merge %returned : i32
            }
            spirv.ReturnValue %picked : i32
          }
        }
    "#]],
    );
}

#[test]
fn an_older_selection_returns_through_a_variable() {
    let settings = Settings { release: Release::new(20).unwrap(), ..Settings::new(Goal::Complete) };
    check(
        &inline(""),
        settings,
        &module(TWO_RETURNS),
        expect![[r#"
        module {
          spirv.module Logical GLSL450 {
            spirv.func @main(%arg0: i1, %arg1: i32) -> i32 "None" {
              %0 = spirv.IAdd %arg1, %arg1 : i32
              %1 = spirv.Variable : !spirv.ptr<i32, Function>
              spirv.mlir.selection {
                spirv.BranchConditional %arg0, ^bb1, ^bb2
              ^bb1:  // pred: ^bb0
                spirv.Store "Function" %1, %arg1 : i32
                spirv.Branch ^bb3
              ^bb2:  // pred: ^bb0
                spirv.Store "Function" %1, %0 : i32
                spirv.Branch ^bb3
              ^bb3:  // 2 preds: ^bb1, ^bb2
                spirv.mlir.merge
              }
              %2 = spirv.Load "Function" %1 : i32
              spirv.ReturnValue %2 : i32
            }
          }
        }
    "#]],
    );
}

#[test]
fn headers_and_continue_blocks_stay_whole_and_variables_start_afresh() {
    let functions = r#"
  spirv.func @flag() -> i1 "None" PRIVATE {
    %no = spirv.Constant false
    %seen = spirv.Variable init(%no) : !spirv.ptr<i1, Function>
    spirv.Branch ^read
  ^read:
    %value = spirv.Load "Function" %seen : i1
    spirv.ReturnValue %value : i1
  }
  spirv.func @main() "None" {
    spirv.mlir.selection {
      %enter = spirv.FunctionCall @flag() : () -> i1
      spirv.BranchConditional %enter, ^then, ^end
    ^then:
      spirv.mlir.loop {
        spirv.Branch ^header
      ^header:
        spirv.Branch ^continue
      ^continue:
        %again = spirv.FunctionCall @flag() : () -> i1
        spirv.BranchConditional %again, ^header, ^merge
      ^merge:
        spirv.mlir.merge
      }
      spirv.Branch ^end
    ^end:
      spirv.mlir.merge
    }
    spirv.Return
  }"#;
    check_as(
        Goal::LikeMlir,
        functions,
        expect![[r#"
        spirv.module Logical GLSL450 {
          spirv.func @main() "None" {
            spirv.mlir.selection {
              %no = spirv.Constant false
              %seen = spirv.Variable : !spirv.ptr<i1, Function>
              spirv.Store "Function" %seen, %no : i1
              %enter = spirv.Load "Function" %seen : i1
              spirv.BranchConditional %enter, ^then, ^end
            ^then:
              spirv.mlir.loop {
                spirv.Branch ^header
              ^header:
                spirv.Branch ^continue
              ^continue:
                %no_1 = spirv.Constant false
                %seen_1 = spirv.Variable : !spirv.ptr<i1, Function>
                spirv.Store "Function" %seen_1, %no_1 : i1
                %again = spirv.Load "Function" %seen_1 : i1
                spirv.BranchConditional %again, ^header, ^merge
              ^merge:
                spirv.mlir.merge
              }
              spirv.Branch ^end
            ^end:
              spirv.mlir.merge
            }
            spirv.Return
          }
        }
    "#]],
    );
}

#[test]
fn each_call_that_stays_has_a_note() {
    let functions = r#"
  spirv.func @ping() "None" { spirv.FunctionCall @pong() : () -> ()
    spirv.Return }
  spirv.func @pong() "None" { spirv.FunctionCall @ping() : () -> ()
    spirv.Return }
  spirv.func @itself() "None" { spirv.FunctionCall @itself() : () -> ()
    spirv.Return }
  spirv.func @kept() "DontInline|Pure" PRIVATE { spirv.FunctionCall @empty() : () -> ()
    spirv.Return }
  spirv.func @empty() "None" PRIVATE { spirv.Return }
  spirv.func @discard() "None" { spirv.Kill }
  spirv.func @early() "None" {
    spirv.mlir.selection { spirv.Return
    ^merge: spirv.mlir.merge }
    spirv.Return }
  spirv.func @relaxed() "None" { %x = spirv.Constant 1.0 : f32
    spirv.Branch ^next(%x : f32)
  ^next(%y: f32): spirl.Decorate %y, <RelaxedPrecision> : (f32) -> ()
    spirv.Return }
  spirv.func @untyped() "None" {
    %v = spirl.UntypedVariableKHR <Function>, i32, 1 : () -> !spirl.UntypedPointerKHR<Function>
    spirv.Return }
  spirv.func @main() "None" {
    spirv.FunctionCall @relaxed() : () -> ()
    spirv.FunctionCall @untyped() : () -> ()
    spirv.FunctionCall @kept() : () -> ()
    spirv.FunctionCall @discard() : () -> ()
    spirv.FunctionCall @early() : () -> ()
    spirv.Return }"#;
    let outcome = run("", functions);
    assert_eq!(count(&outcome, OpKind::FunctionCall), outcome.notes.len());
    expect![[r#"
        `@pong` is not inlined, because it is recursive
        `@ping` is not inlined, because it is recursive
        `@itself` is not inlined, because it is recursive
        `@relaxed` is not inlined, because it holds a `spirl.Decorate`
        `@untyped` is not inlined, because it holds a `spirl.UntypedVariableKHR`
        `@kept` is not inlined, because it is marked `DontInline`
        `@discard` is not inlined, because it holds a `spirv.Kill`
        `@early` is not inlined, because it returns from inside a `spirv.mlir.selection`
    "#]]
    .assert_eq(&outcome.notes.iter().map(|note| format!("{}\n", note.message)).collect::<String>());
}

#[test]
fn a_focus_keeps_to_one_call() {
    let text = module(
        r#"
  spirv.func @inner() "None" PRIVATE { spirv.Return }
  spirv.func @twice(%x: i32) -> i32 "None" PRIVATE {
    spirv.FunctionCall @inner() : () -> ()
    %sum = spirv.IAdd %x, %x : i32
    spirv.ReturnValue %sum : i32
  }
  spirv.func @unused(%x: i32) -> i32 "None" PRIVATE {
    %a = spirv.FunctionCall @twice(%x) : (i32) -> i32
    // Only this one.
    %b = spirv.FunctionCall @twice(%a) : (i32) -> i32  // Four times.
    spirv.ReturnValue %b : i32
  }"#,
    );
    let focus = Some(TextRange::empty(TextSize::new(text.find("@twice(%a)").unwrap() as u32)));
    check_edits(
        &inline(""),
        Settings { focus, ..Settings::new(Goal::Complete) },
        &text,
        expect![[r#"
        spirv.module Logical GLSL450 {
          spirv.func @inner() "None" attributes {sym_visibility = "private"} { spirv.Return }
          spirv.func @twice(%x: i32) -> i32 "None" attributes {sym_visibility = "private"} {
            spirv.FunctionCall @inner() : () -> ()
            %sum = spirv.IAdd %x, %x : i32
            spirv.ReturnValue %sum : i32
          }
          spirv.func @unused(%x: i32) -> i32 "None" attributes {sym_visibility = "private"} {
            %a = spirv.FunctionCall @twice(%x) : (i32) -> i32
            // Only this one.
            spirv.FunctionCall @inner() : () -> ()
            %b = spirv.IAdd %a, %a : i32  // Four times.
            spirv.ReturnValue %b : i32
          }
        }
    "#]],
    );
}

#[test]
fn calls_of_the_func_dialect() {
    let text = r#"
gpu.module @kernels {
  func.func private @order(%c: i1, %a: index, %b: index) -> (index, index) {
    cf.cond_br %c, ^keep, ^swap
  ^keep:
    return %a, %b : index, index
  ^swap:
    return %b, %a : index, index
  }
  func.func @unknown() {
    "test.op"() : () -> ()
    return
  }
  gpu.func @kernel(%c: i1, %i: index) kernel {
    %pair:2 = func.call @order(%c, %i, %i) : (i1, index, index) -> (index, index)
    scf.if %c {
      %low, %high = func.call @order(%c, %pair#1, %i) : (i1, index, index) -> (index, index)
    }
    func.call @unknown() : () -> ()
    gpu.return
  }
}"#;
    check_edits(
        &inline(""),
        Settings::new(Goal::Complete),
        text,
        expect![[r#"
            // line 17: pass-skipped: `@order` is not inlined, because it has several blocks, and the block of this call cannot be split
            // line 19: pass-skipped: `@unknown` is not inlined, because it holds a `test.op`
            gpu.module @kernels {
              func.func private @order(%c: i1, %a: index, %b: index) -> (index, index) {
                cf.cond_br %c, ^keep, ^swap
              ^keep:
                return %a, %b : index, index
              ^swap:
                return %b, %a : index, index
              }
              func.func @unknown() {
                "test.op"() : () -> ()
                return
              }
              gpu.func @kernel(%c: i1, %i: index) kernel {
                cf.cond_br %c, ^keep, ^swap
              ^keep:
                cf.br ^after(%i, %i : index, index)
              ^swap:
                cf.br ^after(%i, %i : index, index)
              ^after(%returned: index, %returned_1: index):
                scf.if %c {
                  %low, %high = func.call @order(%c, %returned_1, %i) : (i1, index, index) -> (index, index)
                }
                func.call @unknown() : () -> ()
                gpu.return
              }
            }
        "#]],
    );
}

#[test]
fn a_long_chain_of_private_functions_is_copied_once() {
    let outcome = run("", &chain(5000, PRIVATE, "%x = spirv.Undef : i32\nCALL"));
    assert_eq!((count(&outcome, OpKind::Undef), count(&outcome, OpKind::FunctionCall)), (5001, 0));
}

#[test]
fn growth_stops_at_the_limits() {
    let doubling = run("", &chain(40, "", "%x = spirv.Undef : i32\nCALL\nCALL"));
    assert!(doubling.notes[0].message.ends_with("limit of 252030 ops"), "{:?}", doubling.notes[0]);
    assert!(count(&doubling, OpKind::Undef) < 252_030);

    let nesting = chain(600, PRIVATE, "spirv.mlir.selection {\nCALL\nspirv.Branch ^end\n^end: spirv.mlir.merge\n}");
    let thread = std::thread::Builder::new().stack_size(spirl_syntax::STACK_SIZE);
    let notes = thread.spawn(move || run("", &nesting).notes).unwrap().join().unwrap();
    assert!(notes.len() == 1 && notes[0].message.ends_with("the limit of 512"), "{notes:?}");
}

#[test]
fn options_choose_the_callees_and_the_clean_up() {
    let functions = chain(1, "", "%x = spirv.Undef : i32\nCALL");
    for (options, expected) in [
        ("", (0, 3)),
        ("inlining-threshold=75", (0, 3)),
        ("inlining-threshold=74", (1, 2)),
        ("default-pipeline=cse", (0, 0)),
        ("default-pipeline={cse, cse} disable-simplify", (0, 3)),
        ("op-pipelines=func.func(cse)", (0, 3)),
        ("op-pipelines=func.func(),spirv.func(cse)", (0, 0)),
    ] {
        let outcome = run(options, &functions);
        assert_eq!((count(&outcome, OpKind::FunctionCall), count(&outcome, OpKind::Undef)), expected, "{options}");
    }
}
