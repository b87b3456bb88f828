//! One visit to every reachable op, definitions before uses.

use spirl_ir::ops::Traits;
use spirl_ir::{BlockId, Body, Dominance, Op, OpId, OpKind, RegionId, Replacements, Value};

use super::rewrite::is_non_uniform;
use super::{FOLDS, Plan, Rewrite, selection};
use crate::computation::is_constant;
use crate::context::Context;

/// Tells whether anything changed.
pub(super) fn sweep(body: &mut Body, cx: &Context<'_>, plan: &Plan) -> bool {
    let dominance = Dominance::of(body);
    let root = body.root().id;
    let replacements = Replacements::default();
    let is_settled = vec![false; body.op_bound()];
    let mut sweep = Sweep { body, cx, plan, dominance, replacements, is_settled, rewrites: 0 };
    sweep.regions_of(root);
    sweep.body.replace_uses(&mut sweep.replacements);
    sweep.rewrites > 0
}

struct Sweep<'a> {
    body: &'a mut Body,
    cx: &'a Context<'a>,
    plan: &'a Plan,
    dominance: Dominance,
    replacements: Replacements,
    /// Whether an op, and all that it is computed from, has been visited. Outside functions, ops may use each
    /// other in a circle, which no rule must be led into.
    is_settled: Vec<bool>,
    rewrites: usize,
}

impl Sweep<'_> {
    fn regions_of(&mut self, op: OpId) {
        for region in self.body.op(op).regions().map(|region| region.id).collect::<Vec<RegionId>>() {
            for block in self.body.region(region).dominator_preorder(&self.dominance) {
                self.block(block);
            }
        }
    }

    fn block(&mut self, block: BlockId) {
        let mut kept = Vec::new();
        let ops: Vec<OpId> = self.body.block(block).ops().map(|op| op.id).collect();
        for op in ops {
            self.visit(op, &mut kept);
        }
        self.body.take_ops(block);
        self.body.append_ops(block, kept);
    }

    /// Adds what takes the place of `op` to `kept`.
    fn visit(&mut self, op: OpId, kept: &mut Vec<OpId>) {
        for used in self.body.uses_mut(op) {
            *used = self.replacements.resolve(*used);
        }
        self.regions_of(op);
        let is_settled = |value: Value<'_>| value.defining_op().is_none_or(|op| self.is_settled[op.id.index()]);
        if !self.body.op(op).operands().all(is_settled) {
            return kept.push(op);
        }
        let goal = self.cx.settings.goal;
        while self.rewrites < self.plan.rewrites_per_round && self.cx.is_in_focus(self.body.op(op)) {
            if self.plan.flattens_selections
                && let Some(ops) = selection::flatten(self.body, op, goal)
            {
                self.rewrites += 1;
                for op in ops {
                    self.visit(op, kept);
                }
                return;
            }
            let Some(rewrite) = self.find_rewrite(self.body.op(op)) else { break };
            self.rewrites += 1;
            let mut before = Vec::new();
            if let Some(value) = rewrite.apply(self.body, op, goal, &mut before) {
                return self.replacements.insert(self.body.op(op).result().id, value);
            }
            for new in before {
                self.keep(new, kept);
            }
        }
        self.keep(op, kept);
    }

    fn keep(&mut self, op: OpId, kept: &mut Vec<OpId>) {
        self.is_settled.resize(self.body.op_bound(), false);
        self.is_settled[op.index()] = true;
        kept.push(op);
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
