use expect_test::{Expect, expect};
use spirl_ir::{Op, OpKind, Type, ValueId};

use super::*;
use crate::{Goal, Invocation, Pass, Settings};

/// Holds a `vector<Nxi64>` as its lanes, and an `i7` as nothing. A product is a run of sums.
struct Lanes;

impl TypeRule for Lanes {
    fn splits(&self, ty: &Type) -> bool {
        ty.as_vector().is_some() || *ty == Type::int(7)
    }

    fn parts(&self, ty: &Type) -> Rewritten<Vec<Type>> {
        let Some((length, element)) = ty.as_vector() else { return Ok(Vec::new()) };
        Ok(vec![element.clone(); length as usize])
    }
}

impl Patterns for Lanes {
    fn matches(&self, op: Op<'_>) -> bool {
        let is_known = matches!(op.kind(), OpKind::ArithAddI | OpKind::ArithMulI | OpKind::ArithConstant);
        is_known && self.splits(op.result().ty())
    }

    fn rewrite(&mut self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        match rw.source().kind() {
            OpKind::ArithConstant => {
                let known = rw.known(rw.source().result().id).ok_or("its lanes differ")?;
                let types = rw.part_types(&rw.result_type(0))?;
                Ok(Replacement::parts(types.iter().map(|ty| rw.int(known, ty))))
            }
            OpKind::ArithAddI => {
                let (lhs, rhs) = (rw.parts(rw.operand(0))?, rw.parts(rw.operand(1))?);
                Ok(Replacement::parts(lhs.iter().zip(&*rhs).map(|(&lhs, &rhs)| rw.add(lhs, rhs))))
            }
            _ => {
                let count = rw.known(rw.operand(1)).ok_or("its factor is not known")?;
                rw.reserve(count as u64)?;
                let value: ValueId = rw.operand(0);
                Ok(Replacement::value((1..count).fold(value, |sum, _| rw.add(sum, value))))
            }
        }
    }
}

static PASS: Pass =
    Pass { name: "lanes", summary: "", options: &[], run: |body, cx| rewrite_all(body, cx, &mut Lanes, Some(&Lanes)) };

#[track_caller]
fn check(text: &str, expected: Expect) {
    crate::tests::check(&Invocation::of(&PASS), Settings::new(Goal::Complete), text, expected);
}

#[test]
fn new_ops_are_rewritten_in_turn_and_unread_ones_go() {
    check(
        "func.func @f(%v: vector<2xi64>) -> vector<2xi64> {
           %three = arith.constant dense<3> : vector<2xi64>
           %0 = arith.muli %v, %three : vector<2xi64>
           return %0 : vector<2xi64>
         }",
        expect![[r#"
            module {
              func.func @f(%arg0: i64, %arg1: i64) -> (i64, i64) {
                %0 = arith.addi %arg0, %arg0 : i64
                %1 = arith.addi %arg1, %arg1 : i64
                %2 = arith.addi %0, %arg0 : i64
                %3 = arith.addi %1, %arg1 : i64
                return %2, %3 : i64, i64
              }
            }
        "#]],
    );
}

#[test]
fn parts_pass_through_regions_branches_and_calls() {
    check(
        "func.func private @g(vector<2xi64>, i7) -> vector<2xi64>
         func.func @f(%v: vector<2xi64>, %none: i7, %n: index, %c: i1) -> vector<2xi64> {
           %0 = scf.for %i = %n to %n step %n iter_args(%sum = %v) -> vector<2xi64> {
             %1 = scf.if %c -> vector<2xi64> {
               %2 = func.call @g(%sum, %none) : (vector<2xi64>, i7) -> vector<2xi64>
               scf.yield %2 : vector<2xi64>
             } else {
               scf.yield %v : vector<2xi64>
             }
             scf.yield %1 : vector<2xi64>
           }
           cf.br ^define
         ^use(%w: vector<2xi64>):
           %4 = arith.addi %w, %3 : vector<2xi64>
           return %4 : vector<2xi64>
         ^define:
           %3 = scf.while (%a = %0, %b = %none) : (vector<2xi64>, i7) -> vector<2xi64> {
             scf.condition(%c) %a : vector<2xi64>
           } do {
           ^bb0(%d: vector<2xi64>):
             scf.yield %d, %none : vector<2xi64>, i7
           }
           cf.cond_br %c, ^use(%3 : vector<2xi64>), ^use(%v : vector<2xi64>)
         }",
        expect![[r#"
            module {
              func.func private @g(i64, i64) -> (i64, i64)
              func.func @f(%arg0: i64, %arg1: i64, %arg2: index, %arg3: i1) -> (i64, i64) {
                %0:2 = scf.for %arg4 = %arg2 to %arg2 step %arg2 iter_args(%arg5 = %arg0, %arg6 = %arg1) -> (i64, i64) {
                  %6:2 = scf.if %arg3 -> (i64, i64) {
                    %7:2 = func.call @g(%arg5, %arg6) : (i64, i64) -> (i64, i64)
                    scf.yield %7#0, %7#1 : i64, i64
                  } else {
                    scf.yield %arg0, %arg1 : i64, i64
                  }
                  scf.yield %6#0, %6#1 : i64, i64
                }
                cf.br ^bb2
              ^bb1(%1: i64, %2: i64):  // 2 preds: ^bb2, ^bb2
                %3 = arith.addi %1, %5#0 : i64
                %4 = arith.addi %2, %5#1 : i64
                return %3, %4 : i64, i64
              ^bb2:  // pred: ^bb0
                %5:2 = scf.while (%arg4 = %0#0, %arg5 = %0#1) : (i64, i64) -> (i64, i64) {
                  scf.condition(%arg3) %arg4, %arg5 : i64, i64
                } do {
                ^bb0(%arg4: i64, %arg5: i64):
                  scf.yield %arg4, %arg5 : i64, i64
                }
                cf.cond_br %arg3, ^bb1(%5#0, %5#1 : i64, i64), ^bb1(%arg0, %arg1 : i64, i64)
              }
            }
        "#]],
    );
}

#[test]
fn only_the_first_op_that_needs_a_whole_value_is_refused() {
    check(
        "func.func @f(%v: vector<2xi64>) -> vector<2xi64> {
           %0 = arith.subi %v, %v : vector<2xi64>
           %1 = arith.addi %0, %v : vector<2xi64>
           return %1 : vector<2xi64>
         }",
        expect![[r#"
            // line 2: pass-failed: `arith.subi` is not converted, because spirl cannot convert it for `vector<2xi64>`
        "#]],
    );
}

#[test]
fn a_new_op_is_refused_under_the_name_of_its_cause() {
    struct Twice;
    impl Patterns for Twice {
        fn matches(&self, op: Op<'_>) -> bool {
            matches!(op.kind(), OpKind::ArithShLI | OpKind::ArithAddI)
        }

        fn rewrite(&mut self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
            match rw.source().kind() {
                OpKind::ArithShLI => Ok(Replacement::value(rw.add(rw.operand(0), rw.operand(0)))),
                _ => Err("nothing adds".to_owned()),
            }
        }
    }
    static PASS: Pass =
        Pass { name: "twice", summary: "", options: &[], run: |body, cx| rewrite_all(body, cx, &mut Twice, None) };
    crate::tests::check(
        &Invocation::of(&PASS),
        Settings::new(Goal::Complete),
        "func.func @f(%x: i32) -> i32 {\n%0 = arith.shli %x, %x : i32\nreturn %0 : i32\n}",
        expect![[r#"
            // line 2: pass-failed: `arith.shli` is not converted, because nothing adds
        "#]],
    );
}

#[test]
fn a_kernel_keeps_its_signature() {
    check(
        "func.func @f(%v: vector<2xi64>) attributes {gpu.kernel} {
           %two = arith.constant dense<2> : vector<2xi64>
           %0 = arith.muli %v, %two : vector<2xi64>
           return
         }",
        expect![[r#"
            // line 3: pass-failed: `arith.muli` is not converted, because spirl cannot take apart the `vector<2xi64>` that it is given
        "#]],
    );
}

#[test]
fn growth_is_limited() {
    let product = |lanes: u32, factor: u64| {
        format!(
            "func.func @f(%v: vector<{lanes}xi64>) {{
               %factor = arith.constant dense<{factor}> : vector<{lanes}xi64>
               %0 = arith.muli %v, %factor : vector<{lanes}xi64>
               return
             }}"
        )
    };
    check(
        &product(2, 1 << 40),
        expect![[r#"
        // line 3: pass-failed: `arith.muli` is not converted, because unrolling would pass the limit of 250000 new ops in a module
    "#]],
    );
    check(
        &product(1000, 1000),
        expect![[r#"
        // line 3: pass-failed: `arith.muli` is not converted, because unrolling would pass the limit of 250000 new ops in a module
    "#]],
    );
    check(
        &product(300_000, 2),
        expect![[r#"
        // line 1: pass-failed: `func.func` is not converted, because unrolling would pass the limit of 250000 new ops in a module
    "#]],
    );
}
