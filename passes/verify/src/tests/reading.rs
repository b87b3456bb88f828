//! The reader's diagnostics, seen together with the verifier's so that no mistake gets two.

use super::{check, check_body, related};

#[test]
fn a_half_typed_op_does_not_disturb_its_neighbours() {
    check_body(
        "%i: i32",
        r#"
%0 = spirv.IAdd %i,
//                ^ syntax: expected SSA operand after this
%1 = spirv.IAdd %0, %0 : i32
%2 = spirv.FAdd %1, %1 : f32
//              ^^ type-mismatch: not `f32`
%3 = spirv.IAdd %i, %i : i32 stray
//                           ^^^^^ syntax: expected the end of the op
%4 =
// ^ syntax: expected an op
%5 = spirv.Load "Function %4 : i32
//              ^^^^^^^^^^^^^^^^^^ syntax: no closing quote"#,
    );
}

#[test]
fn unknown_ops_get_suggestions() {
    check_body(
        "%i: i32",
        r#"
%0 = spirv.IAd %i, %i : i32
//   ^^^^^^^^^ unknown-op: there is no op `spirv.IAd`; did you mean `spirv.IAdd`?
%1 = IAdd %0, %i : i32
//   ^^^^ unknown-op: did you mean `spirv.IAdd`?"#,
    );
}

#[test]
fn values_are_defined_once_and_in_scope() {
    let text = r#"
func.func @f(%input: i32) {
  %0 = spirv.IAdd %inptu, %inptu : i32
//                ^^^^^^ undefined-name: `%inptu` is not defined; did you mean `%input`?
   %0 = spirv.Undef : i32
// ^^ duplicate-name: `%0` is already defined
  "a.b"() ({ %inner = spirv.Undef : i32 }) : () -> ()
  %1 = spirv.Not %inner : i32
//               ^^^^^^ undefined-name: not visible outside the region
  %2 = spirv.Not %1#1 : i32
//               ^^^^ undefined-name: `%1` ends at `#0`
  return
}"#;
    check(text);
    assert_eq!(related(text), [(3, "%0"), (7, "%inner"), (8, "%1")]);
}

#[test]
fn blocks_are_defined_once() {
    check(
        r#"
spirv.func @f() "None" {
  spirv.Branch ^exti
//             ^^^^^ undefined-name: did you mean `^exit`?
^exit:
  spirv.Return
   ^exit:
// ^^^^^ duplicate-name: already defined
  spirv.Return
}"#,
    );
}

#[test]
fn names_match_results() {
    check_body(
        "",
        r#"
   %a, %b = spirv.Undef : i32
// ^^^^^^ result-count: the op gives one result, but 2 are named
%c = spirv.Not %b : i32
spirv.Undef : i32
%d:4000000000 = a.b
// ^^^^^^^^^^ limit: more results"#,
    );
}

#[test]
fn access_chains_list_one_type_for_each_index() {
    check_body(
        "%i: i32, %p: !spirv.ptr<!spirv.rtarray<f32>, Uniform>",
        r#"
%0 = spirv.AccessChain %p[] : i32, i32 -> i32
//                        ^ syntax: expected at least one index
%1 = spirv.AccessChain %p[%i, 4] : i32, i32 -> i32
//                            ^ syntax: expected SSA operand
%2 = spirv.AccessChain %p[%i] : i32 i32 -> i32
//                                  ^^^ syntax: expected ','
%3 = spirv.AccessChain %p[%i] : i32, i32, i32 -> i32
//                                   ^^^^^^^^ syntax: 'spirv.AccessChain' op indices types' count must be equal to indices info count"#,
    );
}

#[test]
fn an_unclosed_brace_is_found_by_its_indentation() {
    let module = |after: &str| {
        format!(
            r#"
spirv.module Logical GLSL450 {{
  spirv.func @f() "None" {{
    spirv.mlir.selection {{
//                       ^ syntax: this `{{` is never closed
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    spirv.Return
  }}
  {after}
}}"#
        )
    };
    check(&module(r#"spirv.func @g() "None" { spirv.Return }"#));
    check(&module(r#"spirv.EntryPoint "GLCompute" @f"#));
}

#[test]
fn opaque_ops_resolve_their_names() {
    check_body(
        "%n: index",
        r#"
%sum = scf.for %i = %n to %n step %n iter_args(%total = %n) -> index {
  %next = arith.addi %total, %i : index
  %wrong = arith.addi %total, %unknown : index
//                            ^^^^^^^^ undefined-name: `%unknown` is not defined
  scf.yield %next : index
}
other.op(%sum : index
//      ^ syntax: this `(` is never closed
%x = other.op
%y = spirv.Not %x : i32
%z = spirv.FNegate %x : f32
//                 ^^ type-mismatch: `%x` has type `i32`"#,
    );
}

#[test]
fn wrong_literals_are_located() {
    check_body(
        "",
        r#"
%0 = spirv.Undef : !missing
//                 ^^^^^^^^ undefined-name: !missing
%1 = spirv.Undef : !spirv.array<0 x f32>
//                              ^ invalid-type: element
%2 = spirv.Constant 256 : i8
//                  ^^^ invalid-attribute: i8
%3 = spirv.IAdd %0, %2 : i32"#,
    );
}

#[test]
fn nesting_has_a_limit() {
    let errors = |depth: usize| {
        let text = "module {".repeat(depth) + "module {}" + &"}".repeat(depth);
        let found = crate::Analysis::new(&spirl_syntax::Tree::parse(&text), None).diagnostics();
        found.iter().map(|each| each.code.name()).collect::<Vec<_>>()
    };
    let limit = spirl_syntax::MAX_DEPTH as usize;
    let thread = std::thread::Builder::new().stack_size(spirl_syntax::STACK_SIZE);
    assert_eq!(
        thread.spawn(move || [errors(limit), errors(limit + 1)]).unwrap().join().unwrap(),
        [vec![], vec!["limit"]]
    );
}

#[test]
fn an_optional_operand_needs_its_type() {
    check_body(
        "%n: i32",
        "
%0 = spirv.GroupNonUniformIAdd <Subgroup> <Reduce> %n cluster_size(%n) : i32 -> i32
//                                                                           ^^ syntax: 1 value but 0 types",
    );
}

#[test]
fn only_a_conditional_branch_has_empty_parentheses() {
    check_body(
        "%c: i1",
        "
spirv.BranchConditional %c, ^a(), ^b
^a:
spirv.Branch ^b()
//              ^ syntax: expected SSA operand
^b:",
    );
}
