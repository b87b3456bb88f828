//! The rules as [patterns](crate::rewrite), for one round over a body.

use spirl_ir::ops::Traits;
use spirl_ir::{Body, Op, OpKind, Region, Value};

use super::rewrite::is_non_uniform;
use super::{FOLDS, Plan, Rewrite, selection};
use crate::computation::is_constant;
use crate::context::Context;
use crate::rewrite::{Patterns, Replacement, Rewriter, Rewritten, rewrite_body};

/// Tells whether anything changed.
pub(super) fn sweep(body: &mut Body, cx: &Context<'_>, plan: &Plan) -> bool {
    let mut round = Round { plan, is_grounded: vec![false; body.op_bound()], rewrites: 0 };
    for region in body.root().regions() {
        round.find_grounded(region);
    }
    rewrite_body(body, cx, &mut round);
    round.rewrites > 0
}

struct Round<'a> {
    plan: &'a Plan,
    /// Whether an op is reachable, and comes after all that it is computed from. Other ops may use each other in a
    /// circle, which no rule must be led into.
    is_grounded: Vec<bool>,
    rewrites: usize,
}

impl Patterns for Round<'_> {
    fn matches(&self, op: Op<'_>) -> bool {
        let may_flatten = self.plan.flattens_selections && op.kind() == OpKind::Selection;
        self.is_grounded.get(op.id.index()) != Some(&false) && (may_flatten || self.find_rewrite(op).is_some())
    }

    fn rewrite(&mut self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        let goal = rw.settings.goal;
        while self.rewrites < self.plan.rewrites_per_round {
            if let Some(ops) = selection::flatten(rw.emit.body, rw.op, goal) {
                self.rewrites += 1;
                rw.emit.ops = ops;
                return Ok(Replacement::erased());
            }
            let Some(rewrite) = self.find_rewrite(rw.source()) else { break };
            self.rewrites += 1;
            if let Some(value) = rewrite.apply(rw.emit.body, rw.op, goal, &mut rw.emit.ops) {
                return Ok(Replacement::value(value));
            }
        }
        Ok(Replacement::Keep)
    }
}

impl Round<'_> {
    fn find_grounded(&mut self, region: Region<'_>) {
        for op in region.reverse_postorder().into_iter().flat_map(|block| region.body.block(block).ops()) {
            let is_grounded = |value: Value<'_>| value.defining_op().is_none_or(|op| self.is_grounded[op.id.index()]);
            self.is_grounded[op.id.index()] = op.operands().all(is_grounded);
            for inner in op.regions() {
                self.find_grounded(inner);
            }
        }
    }

    fn find_rewrite(&self, op: Op<'_>) -> Option<Rewrite> {
        if !op.is(Traits::PURE) || op.results().len() != 1 || op.uses().is_empty() {
            return None;
        }
        // A `spirv.SpecConstantOperation` must keep its one op.
        let is_wrapped = op.parent().is_some_and(|parent| parent.kind() == OpKind::SpecConstantOperation);
        let mut rules = FOLDS.iter().chain(&self.plan.patterns).filter(|_| !is_wrapped);
        let rewrite = constant_to_the_right(op).or_else(|| rules.find_map(|rule| rule(op)))?;
        // The value that would stand in lacks the decoration.
        if matches!(rewrite, Rewrite::Value(_)) && is_non_uniform(op) { None } else { Some(rewrite) }
    }
}

/// Spares every other rule the mirrored case.
fn constant_to_the_right(op: Op<'_>) -> Option<Rewrite> {
    let is_constant = |index: usize| op.operand(index).defining_op().is_some_and(is_constant);
    (op.is(Traits::COMMUTATIVE) && is_constant(0) && !is_constant(1))
        .then(|| Rewrite::becomes(op.kind(), op.operands().rev()))
}
