//! One visit to each op of a body, and to each op that takes its place.

use rustc_hash::FxHashSet;
use spirl_ir::ops::Traits;
use spirl_ir::{BlockId, Body, Op, OpId, Region, RegionId, Value, ValueId};

use super::growth::PARTS_PER_OP;
use super::{Changes, Order, Patterns, Refusal, Replacement, Rewriter, Rewriting, Rewritten, Values, carry};
use crate::computation::is_pure;
use crate::context::Context;
use crate::emit::Emitter;

pub(super) struct Sweep<'a, 'j> {
    body: &'a mut Body,
    cx: &'a Context<'a>,
    job: &'a mut Rewriting<'j>,
    changes: Changes,
    is_changed: bool,
    /// Whether the limit on growth is passed, so that nothing more is rewritten.
    is_exhausted: bool,
    /// How many parts have been listed that the limit has not counted yet.
    parts_listed: usize,
    /// What stands for the results of the source's ops. It stays even if nothing reads it, as they would have.
    wanted: FxHashSet<ValueId>,
    /// The last op of the source that was reached. It answers for the ops that are made of it.
    blamed: OpId,
    refusals: Vec<(OpId, Refusal)>,
}

/// What is left to do for one op of a block.
enum Task {
    Offer(OpId),
    Keep(OpId),
    /// Comes once the ops that define these values are done.
    Replace(OpId, Vec<Values>),
}

impl<'a, 'j> Sweep<'a, 'j> {
    pub(super) fn run(body: &'a mut Body, cx: &'a Context<'a>, job: &'a mut Rewriting<'j>) -> Vec<Refusal> {
        job.growth.allow_for(body.op_bound());
        let mut sweep = Sweep {
            changes: Changes::of(body),
            blamed: body.root().id,
            body,
            cx,
            job,
            is_changed: false,
            is_exhausted: false,
            parts_listed: 0,
            wanted: FxHashSet::default(),
            refusals: Vec::new(),
        };
        match sweep.job.patterns.order() {
            Order::Repeated => sweep.repeatedly(),
            Order::Once => sweep.once(),
        }
        let Sweep { body, job, mut changes, is_changed, mut refusals, .. } = sweep;
        // An op that would go if nothing read it is not at fault when a refused one does.
        let inputs = refusals.iter().flat_map(|&(op, _)| body.op(op).operands()).filter_map(Value::defining_op);
        let excused: FxHashSet<OpId> = inputs.map(|op| op.id).filter(|op| changes.optional.contains(op)).collect();
        refusals.retain(|(op, _)| !excused.contains(op));
        if is_changed {
            changes.commit(body);
        }
        refusals.retain(|&(op, _)| op == body.root().id || body.op(op).block().is_some());
        changes.hand_back_ids(body);
        // The users of a value that stays whole are refused for that alone.
        if job.types.is_some() {
            refusals.truncate(1);
        }
        refusals.into_iter().map(|(_, refusal)| refusal).collect()
    }

    fn once(&mut self) {
        let root = self.body.root();
        let mut chosen = Vec::new();
        if !root.is(Traits::MODULE) && self.job.patterns.matches(root) {
            chosen.push(root.id);
        }
        for op in root.children() {
            self.choose_inner_first(op, &mut chosen);
        }
        for op in chosen {
            let Some((Replacement::Results(results), ops)) = self.attempt(op, |patterns, rw| patterns.rewrite(rw))
            else {
                continue;
            };
            self.is_changed = true;
            self.replace(op, results);
            if op != self.body.root().id {
                self.changes.replaced.insert(op, ops);
            } else if let Some(entry) = self.body.root().entry_block() {
                self.changes.prologues.entry(entry.id).or_default().splice(..0, ops);
            }
        }
    }

    fn choose_inner_first(&self, op: Op<'_>, chosen: &mut Vec<OpId>) {
        if op.inner().is_some() || !self.cx.is_in_focus(op) {
            return;
        }
        for child in op.children() {
            self.choose_inner_first(child, chosen);
        }
        if self.job.patterns.matches(op) {
            chosen.push(op.id);
        }
    }

    fn repeatedly(&mut self) {
        let root = self.body.root().id;
        let first_new = self.body.op_bound();
        if self.job.types.is_some_and(|rule| carry::changes_signature(self.body.root(), rule)) {
            self.is_changed = true;
            self.attempt(root, |_, rw| carry::split_signature(rw));
        }
        self.regions_of(root, false);
        for op in self.body.ops_since(first_new) {
            if is_pure(op) && !op.results().any(|result| self.wanted.contains(&result.id)) {
                self.changes.optional.insert(op.id);
            }
        }
    }

    /// `forwards` says whether the arguments of the entry blocks follow the type rule, as those of the others do.
    fn regions_of(&mut self, op: OpId, forwards: bool) {
        for region in self.body.op(op).regions().map(|region| region.id).collect::<Vec<RegionId>>() {
            let blocks = definitions_first(self.body.region(region));
            for &block in blocks.iter().skip(usize::from(!forwards)) {
                if self.job.types.is_some_and(|rule| carry::has_split_arguments(self.body.block(block), rule)) {
                    self.is_changed = true;
                    self.attempt(op, |_, rw| carry::split_arguments(rw, block, usize::MAX));
                }
            }
            for block in blocks {
                for op in self.body.block(block).ops().map(|op| op.id).collect::<Vec<OpId>>() {
                    self.settle(op);
                }
            }
        }
    }

    /// Rewrites an op of a block until nothing matches.
    fn settle(&mut self, first: OpId) {
        let mut ops = Vec::new();
        let mut pending = Vec::new();
        self.offer(first, &mut pending, &mut ops);
        while let Some(step) = pending.pop() {
            match step {
                Task::Offer(op) => self.offer(op, &mut pending, &mut ops),
                Task::Keep(op) => self.keep(op, &mut ops),
                Task::Replace(op, results) => self.replace(op, results),
            }
        }
        if ops != [first] {
            self.is_changed = true;
            self.changes.replaced.insert(first, ops);
        }
    }

    fn offer(&mut self, op: OpId, pending: &mut Vec<Task>, ops: &mut Vec<OpId>) {
        if self.is_exhausted || self.changes.settled.contains(&op) || self.body.op(op).inner().is_some() {
            return ops.push(op);
        }
        for used in self.body.uses_mut(op) {
            *used = self.changes.replacements.resolve(*used);
        }
        let source = self.body.op(op);
        let is_new = self.changes.is_new(source);
        if !is_new {
            self.blamed = op;
        }
        if !self.job.patterns.matches(source) || !is_new && !self.cx.is_in_focus(source) {
            return self.keep(op, ops);
        }
        let Some((replacement, new)) = self.attempt(op, |patterns, rw| patterns.rewrite(rw)) else {
            ops.push(op);
            return self.regions_of(op, false);
        };
        self.is_changed = true;
        pending.push(match replacement {
            Replacement::Keep => Task::Keep(op),
            Replacement::Results(results) => Task::Replace(op, results),
        });
        pending.extend(new.into_iter().rev().map(Task::Offer));
    }

    /// Has an op that no pattern replaces follow the type rule, and goes on into its regions.
    fn keep(&mut self, mut op: OpId, ops: &mut Vec<OpId>) {
        let Some(rule) = self.job.types else {
            ops.push(op);
            return self.regions_of(op, false);
        };
        let forwards = carry::forwards(self.body.op(op), rule, &self.job.kernels);
        if carry::is_concerned(self.body.op(op), forwards, rule, &self.changes) {
            let follow = if forwards { carry::forward_parts } else { carry::join_operands };
            if let Some((replacement, mut new)) = self.attempt(op, |_, rw| follow(rw)) {
                self.is_changed = true;
                if let Replacement::Results(results) = replacement {
                    self.replace(op, results);
                    op = new.pop().expect("the op was made again");
                }
                ops.append(&mut new);
            }
        }
        ops.push(op);
        self.regions_of(op, forwards);
    }

    fn replace(&mut self, op: OpId, results: Vec<Values>) {
        let op = self.body.op(op);
        assert_eq!(op.results().len(), results.len(), "`{}` needs something for each result", op.name());
        for (old, values) in op.results().zip(results) {
            if let [new] = values[..]
                && self.body.value(new).ty() == old.ty()
            {
                self.changes.replacements.insert(old.id, new);
                if !self.changes.is_new(op) {
                    self.wanted.insert(self.changes.replacements.resolve(new));
                }
                continue;
            }
            let mut parts = Vec::with_capacity(values.len());
            for value in values {
                let value = self.changes.replacements.resolve(value);
                parts.extend_from_slice(self.changes.parts.get(&value).map_or(&[value][..], |parts| parts));
            }
            debug_assert!(
                self.job.types.is_some_and(|rule| carry::are_parts_of(old, &parts, rule)) || !self.refusals.is_empty(),
                "`{}` is replaced by values of other types than the rule gives for `{}`",
                op.name(),
                old.ty(),
            );
            self.parts_listed += parts.len();
            self.changes.parts.insert(old.id, parts.into());
        }
    }

    /// Gives the result of some work on an op with the ops that it created, or else notes the refusal.
    fn attempt<T>(
        &mut self,
        op: OpId,
        work: impl FnOnce(&mut dyn Patterns, &mut Rewriter<'_>) -> Rewritten<T>,
    ) -> Option<(T, Vec<OpId>)> {
        let before = (self.body.op_bound(), self.body.value_bound());
        let mut rw = Rewriter {
            emit: Emitter::new(self.body, op),
            op,
            cx: self.cx,
            settings: &self.cx.settings,
            changes: &mut self.changes,
            types: self.job.types,
            growth: &self.job.growth,
            first_new: before.0,
        };
        let result = work(self.job.patterns, &mut rw);
        let ops = rw.emit.ops;
        let made = (self.body.op_bound() - before.0).max(self.body.value_bound() - before.1);
        // Where each op comes once, nothing is unrolled.
        if self.job.patterns.order() == Order::Repeated
            && let Err(reason) = self.job.growth.spend(made + std::mem::take(&mut self.parts_listed) / PARTS_PER_OP + 1)
        {
            self.is_exhausted = true;
            self.refuse(self.body.root().id, op, reason);
        }
        result.map(|result| (result, ops)).map_err(|reason| self.refuse(op, op, reason)).ok()
    }

    /// The refusal holds for as long as `holder` is in the body.
    fn refuse(&mut self, holder: OpId, op: OpId, reason: String) {
        let is_new = self.changes.is_new(self.body.op(op));
        let blamed = self.body.op(if is_new { self.blamed } else { op });
        self.refusals.push((holder, Refusal::of(blamed, reason)));
    }
}

/// The entry comes first, and the unreachable blocks last.
fn definitions_first(region: Region<'_>) -> Vec<BlockId> {
    if region.blocks().len() < 2 {
        return region.blocks().map(|block| block.id).collect();
    }
    let mut blocks = region.reverse_postorder();
    let reached: FxHashSet<BlockId> = blocks.iter().copied().collect();
    blocks.extend(region.blocks().map(|block| block.id).filter(|block| !reached.contains(block)));
    blocks
}
