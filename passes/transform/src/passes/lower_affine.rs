//! `lower-affine`: the `affine` dialect becomes `arith`, `memref`, `vector` and `scf`.

use crate::Pass;
use crate::rewrite::{fail_at_first, rewrite_body};
use crate::stages::affine::Affine;

pub(super) static PASS: Pass = Pass {
    name: "lower-affine",
    summary: "Lowers the ops of the `affine` dialect to those of `arith`, `memref`, `vector` and `scf`.",
    options: &[],
    // A function is lowered whole, as the counter of an `scf.for` is no dimension for an `affine` op that stays.
    run: |body, cx| {
        cx.each_body(body, &mut |body, cx| cx.unfocused(|cx| fail_at_first(rewrite_body(body, cx, &mut Affine), cx)))
    },
};

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::PASS;
    use crate::tests::{check, check_edits};
    use crate::{Goal, Invocation, Settings};

    #[test]
    fn an_edit_keeps_names_and_comments() {
        check_edits(
            &Invocation::of(&PASS),
            Settings::new(Goal::Complete),
            "
func.func @sum(%data: memref<?xf32>, %n: index, %zero: f32) -> f32 {
  %half = affine.apply affine_map<()[n] -> (n ceildiv 2)>()[%n]
  %sum = affine.for %i = 0 to %half iter_args(%so_far = %zero) -> f32 {
    // Every other one.
    %x = affine.load %data[%i * 2] : memref<?xf32>
    %next = arith.addf %so_far, %x : f32
    affine.if affine_set<(i) : (i - 4 >= 0, i mod 3 == 0)>(%i) {
      affine.store %next, %data[%i floordiv 2] : memref<?xf32>
    }
    affine.yield %next : f32
  }
  return %sum : f32
}",
            expect![[r#"
                func.func @sum(%data: memref<?xf32>, %n: index, %zero: f32) -> f32 {
                  %c2 = arith.constant 2 : index
                  %half = arith.ceildivsi %n, %c2 : index
                  %c0 = arith.constant 0 : index
                  %c1 = arith.constant 1 : index
                  %sum = scf.for %i = %c0 to %half step %c1 iter_args(%so_far = %zero) -> (f32) {
                    %c2_1 = arith.constant 2 : index
                    %0 = arith.muli %i, %c2_1 : index
                    // Every other one.
                    %x = memref.load %data[%0] : memref<?xf32>
                    %next = arith.addf %so_far, %x : f32
                    %c-4 = arith.constant -4 : index
                    %1 = arith.addi %i, %c-4 : index
                    %c3 = arith.constant 3 : index
                    %2 = arith.remsi %i, %c3 : index
                    %c0_1 = arith.constant 0 : index
                    %3 = arith.cmpi slt, %2, %c0_1 : index
                    %4 = arith.addi %2, %c3 : index
                    %5 = arith.select %3, %4, %2 : index
                    %c0_2 = arith.constant 0 : index
                    %6 = arith.cmpi sge, %1, %c0_2 : index
                    %7 = arith.cmpi eq, %5, %c0_2 : index
                    %8 = arith.andi %6, %7 : i1
                    scf.if %8 {
                      %c2_2 = arith.constant 2 : index
                      %9 = arith.floordivsi %i, %c2_2 : index
                      memref.store %next, %data[%9] : memref<?xf32>
                    }
                    scf.yield %next : f32
                  }
                  return %sum : f32
                }
            "#]],
        );
    }

    #[test]
    fn parallel_loops_and_coordinates() {
        check(
            &Invocation::of(&PASS),
            Settings::new(Goal::LikeMlir),
            r#"
func.func @f(%data: memref<?xf32>, %n: index) -> f32 {
  %most = affine.parallel (%i) = (0) to (min(symbol(%n), 8)) step (2) reduce ("maximumf") -> f32 {
    %at:2 = affine.delinearize_index %i into (%n) : index, index
    %back = affine.linearize_index disjoint [%at#1, %at#0] by (4) : index
    %x = affine.load %data[%back] : memref<?xf32>
    affine.yield %x : f32
  }
  return %most : f32
}"#,
            expect![[r#"
                module {
                  func.func @f(%arg0: memref<?xf32>, %arg1: index) -> f32 {
                    %c0 = arith.constant 0 : index
                    %c8 = arith.constant 8 : index
                    %0 = arith.minsi %arg1, %c8 : index
                    %c2 = arith.constant 2 : index
                    %cst = arith.constant 0xFF800000 : f32
                    %1 = scf.parallel (%arg2) = (%c0) to (%0) step (%c2) init (%cst) -> f32 {
                      %2 = arith.floordivsi %arg2, %arg1 : index
                      %3 = arith.remsi %arg2, %arg1 : index
                      %c0_0 = arith.constant 0 : index
                      %4 = arith.cmpi slt, %3, %c0_0 : index
                      %5 = arith.addi %3, %arg1 overflow<nsw> : index
                      %6 = arith.select %4, %5, %3 : index
                      %c4 = arith.constant 4 : index
                      %7 = arith.muli %6, %c4 overflow<nsw> : index
                      %8 = arith.addi %7, %2 overflow<nsw> : index
                      %9 = memref.load %arg0[%8] : memref<?xf32>
                      scf.reduce(%9 : f32) {
                      ^bb0(%arg3: f32, %arg4: f32):
                        %10 = arith.maximumf %arg3, %arg4 : f32
                        scf.reduce.return %10 : f32
                      }
                    }
                    return %1 : f32
                  }
                }
            "#]],
        );
    }

    #[test]
    fn a_divisor_must_be_positive() {
        check(
            &Invocation::of(&PASS),
            Settings::new(Goal::Complete),
            "func.func @f(%i: index) {\n%0 = affine.apply affine_map<(i) -> (i mod -2)>(%i)\nreturn\n}",
            expect![[r#"
                // line 2: pass-failed: `affine.apply` is not converted, because the right side of `mod` must be positive, not -2
            "#]],
        );
    }
}
