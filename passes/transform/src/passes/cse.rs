//! `cse`: reuses the result of a pure op in place of the equal ops that it dominates.

use rustc_hash::FxHashMap;
use spirl_ir::{BlockId, Body, Dominance, Op, OpId, OpKind, Region, RegionId, Replacements};

use crate::Pass;
use crate::computation::{Computation, is_pure};
use crate::context::Context;

pub static CSE: Pass = Pass {
    name: "cse",
    summary: "Computes each value once, and removes pure ops that nothing uses.",
    options: &[],
    run: |body, cx| {
        cx.each_body(body, &mut |body, cx| {
            eliminate(body, cx);
            Ok(())
        })
    },
};

fn eliminate(body: &mut Body, cx: &Context<'_>) {
    let mut search = Search {
        cx,
        dominance: &Dominance::of(body),
        use_counts: body.use_counts(),
        is_open: vec![false; body.block_bound()],
        known: FxHashMap::default(),
        replacements: Replacements::default(),
        is_erased: vec![false; body.op_bound()],
    };
    for region in body.root().regions() {
        search.region(region, region.id);
    }
    body.retain_ops(|op| !search.is_erased[op.id.index()]);
    body.replace_uses(&mut search.replacements);
}

struct Search<'a> {
    cx: &'a Context<'a>,
    dominance: &'a Dominance,
    use_counts: Vec<u32>,
    /// Whether a block dominates or encloses the current op. Once it stops doing so, it never does again.
    is_open: Vec<bool>,
    /// The last op that was kept for a computation, in each region that may not see the values around it.
    known: FxHashMap<(RegionId, Computation), (OpId, BlockId)>,
    replacements: Replacements,
    is_erased: Vec<bool>,
}

impl Search<'_> {
    fn region(&mut self, region: Region<'_>, scope: RegionId) {
        let mut open: Vec<BlockId> = Vec::new();
        for block in region.dominator_preorder(self.dominance) {
            while let Some(closed) = open.pop_if(|above| !self.dominance.dominates(*above, block)) {
                self.is_open[closed.index()] = false;
            }
            open.push(block);
            self.is_open[block.index()] = true;
            for op in region.body.block(block).ops() {
                if is_pure(op) {
                    self.pure_op(op, block, scope);
                    continue;
                }
                for inner in op.regions() {
                    self.region(inner, if op.kind() == OpKind::Opaque { inner.id } else { scope });
                }
            }
        }
        for block in open.iter() {
            self.is_open[block.index()] = false;
        }
    }

    fn pure_op(&mut self, op: Op<'_>, block: BlockId, scope: RegionId) {
        let may_go = self.cx.is_in_focus(op);
        if op.results().all(|result| self.use_counts[result.id.index()] == 0) {
            self.is_erased[op.id.index()] = may_go;
            return;
        }
        let computation = Computation::of(op, &mut |used| self.replacements.resolve(used));
        let (earlier, home) = self.known.entry((scope, computation)).or_insert((op.id, block));
        // The invocations that ran one block together need not run another together.
        if !self.is_open[home.index()] || op.family().is_collective() && *home != block {
            (*earlier, *home) = (op.id, block);
        } else if *earlier != op.id && may_go {
            self.is_erased[op.id.index()] = true;
            for (old, new) in op.results().zip(op.body.op(*earlier).results()) {
                self.replacements.insert(old.id, new.id);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;
    use crate::tests::check;
    use crate::{Goal, Invocation, Settings};

    #[test]
    fn a_value_is_reused_only_where_it_dominates() {
        let text = r#"func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
          %sum = spirv.IAdd %x, %y : i32
          spirv.BranchConditional %c, ^then, ^end
        ^end:
          %late = spirv.IMul %sum, %sum : i32
          return %late : i32
        ^then:
          %mirrored = spirv.IAdd %y, %x : i32
          %square = spirv.IMul %sum, %mirrored : i32
          "test.use"(%square) : (i32) -> ()
          spirv.Branch ^end
        }"#;
        check(
            &Invocation::of(&CSE),
            Settings::new(Goal::LikeMlir),
            text,
            expect![[r#"
            module {
              func.func @f(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
                %0 = spirv.IAdd %arg1, %arg2 : i32
                spirv.BranchConditional %arg0, ^bb2, ^bb1
              ^bb1:  // 2 preds: ^bb0, ^bb2
                %1 = spirv.IMul %0, %0 : i32
                return %1 : i32
              ^bb2:  // pred: ^bb0
                %2 = spirv.IMul %0, %0 : i32
                "test.use"(%2) : (i32) -> ()
                spirv.Branch ^bb1
              }
            }
        "#]],
        );
    }

    #[test]
    fn loads_and_opaque_regions_stay_apart() {
        let text = r#"func.func @f(%p: !spirv.ptr<i32, Function>) -> (i32, i32, i32) {
          %one = spirv.Constant 1 : i32
          %a = spirv.Load "Function" %p : i32
          %b = spirv.Load "Function" %p : i32
          %unused = spirv.ISub %a, %b : i32
          "test.task"() ({
            %own = spirv.Constant 1 : i32
            "test.use"(%own) : (i32) -> ()
          }) : () -> ()
          return %a, %b, %one : i32, i32, i32
        }"#;
        check(
            &Invocation::of(&CSE),
            Settings::new(Goal::LikeMlir),
            text,
            expect![[r#"
            module {
              func.func @f(%arg0: !spirv.ptr<i32, Function>) -> (i32, i32, i32) {
                %cst1_i32 = spirv.Constant 1 : i32
                %0 = spirv.Load "Function" %arg0 : i32
                %1 = spirv.Load "Function" %arg0 : i32
                "test.task"() ({
                  %cst1_i32_0 = spirv.Constant 1 : i32
                  "test.use"(%cst1_i32_0) : (i32) -> ()
                }) : () -> ()
                return %0, %1, %cst1_i32 : i32, i32, i32
              }
            }
        "#]],
        );
    }

    #[test]
    fn a_group_op_after_a_loop_meets_other_invocations_than_in_it() {
        let text = r#"func.func @f(%again: i1, %x: i32) -> (i32, i32) {
          spirv.Branch ^loop
        ^loop:
          %some = spirv.GroupNonUniformShuffleXor <Subgroup> %x, %x : i32, i32
          "test.use"(%some) : (i32) -> ()
          spirv.BranchConditional %again, ^loop, ^end
        ^end:
          %all = spirv.GroupNonUniformShuffleXor <Subgroup> %x, %x : i32, i32
          %same = spirv.GroupNonUniformShuffleXor <Subgroup> %x, %x : i32, i32
          return %all, %same : i32, i32
        }"#;
        check(
            &Invocation::of(&CSE),
            Settings::new(Goal::LikeMlir),
            text,
            expect![[r#"
            module {
              func.func @f(%arg0: i1, %arg1: i32) -> (i32, i32) {
                spirv.Branch ^bb1
              ^bb1:  // 2 preds: ^bb0, ^bb1
                %0 = spirv.GroupNonUniformShuffleXor <Subgroup> %arg1, %arg1 : i32, i32
                "test.use"(%0) : (i32) -> ()
                spirv.BranchConditional %arg0, ^bb1, ^bb2
              ^bb2:  // pred: ^bb1
                %1 = spirv.GroupNonUniformShuffleXor <Subgroup> %arg1, %arg1 : i32, i32
                return %1, %1 : i32, i32
              }
            }
        "#]],
        );
    }
}
