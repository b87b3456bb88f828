//! Joins converted ops to the others, with casts where the two kinds meet.
//!
//! Old ops and values stay as they are until a whole body is done, so a lowering always sees the source's
//! types. Then the replacements go in at once, casts that undo each other cancel, and each old op becomes
//! the last op of its own replacement, which keeps its name and its text for the writer.

use rustc_hash::{FxHashMap, FxHashSet};
use spirl_ir::{BlockId, Body, Op, OpId, OpKind, Replacements, ValueId};

use crate::Goal;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Anchor {
    After(OpId),
    StartOf(BlockId),
}

#[derive(Default)]
pub(super) struct Borders {
    /// The ops that came before the conversion have lower indices.
    first_new: usize,
    /// What stands for an old value among converted ops.
    pub(super) stand_ins: FxHashMap<ValueId, ValueId>,
    /// What stands for it among the others: the same, or a cast of that.
    pub(super) replacements: Replacements,
    /// The casts of values that are not converted.
    pub(super) cast_values: FxHashMap<(ValueId, Anchor), ValueId>,
    /// Where those go, the last one first.
    pub(super) casts: FxHashMap<Anchor, Vec<OpId>>,
    /// The ops that define what a block had as arguments.
    pub(super) prologues: FxHashMap<BlockId, Vec<OpId>>,
    /// The ops that take the place of each converted one.
    pub(super) replaced: FxHashMap<OpId, Vec<OpId>>,
    /// The ops that are dropped if nothing reads them.
    pub(super) optional: FxHashSet<OpId>,
}

impl Borders {
    pub(super) fn of(body: &Body) -> Borders {
        Borders { first_new: body.op_bound(), ..Borders::default() }
    }

    pub(super) fn commit(mut self, body: &mut Body, goal: Goal) {
        self.splice(body);
        body.replace_uses(&mut self.replacements);
        self.cancel_round_trips(body);
        // MLIR leaves the constants that folding made needless.
        if goal == Goal::Complete {
            self.make_new_constants_optional(body);
        }
        self.drop_unread(body);
        self.hand_back_ids(body);
    }

    fn is_new(&self, op: Op<'_>) -> bool {
        op.id.index() >= self.first_new
    }

    fn splice(&mut self, body: &mut Body) {
        let inner_blocks = |op: Op<'_>| -> Vec<BlockId> {
            op.regions().flat_map(|region| region.blocks()).map(|block| block.id).collect()
        };
        let mut pending = inner_blocks(body.root());
        while let Some(block) = pending.pop() {
            let mut casts = |anchor| self.casts.remove(&anchor).into_iter().flatten().rev();
            let mut ops = self.prologues.remove(&block).unwrap_or_default();
            ops.extend(casts(Anchor::StartOf(block)));
            for op in body.take_ops(block) {
                ops.extend(self.replaced.get(&op).map_or(&[op][..], Vec::as_slice));
                ops.extend(casts(Anchor::After(op)));
            }
            pending.extend(ops.iter().flat_map(|&op| inner_blocks(body.op(op))));
            body.append_ops(block, ops);
        }
    }

    /// A cast back to the type that another cast came from gives way to that cast's input.
    fn cancel_round_trips(&mut self, body: &mut Body) {
        let is_cast =
            |op: &Op<'_>| op.kind() == OpKind::ConversionCast && op.uses().len() == 1 && op.results().len() == 1;
        let mut shortcuts = Replacements::default();
        body.root().walk(&mut |back| {
            let forth = Some(back).filter(is_cast).and_then(|back| back.operand(0).defining_op()).filter(is_cast);
            let Some(forth) = forth.filter(|&forth| self.is_new(forth) || self.is_new(back)) else { return };
            if forth.operand(0).ty() == back.result().ty() {
                shortcuts.insert(back.result().id, forth.operand(0).id);
                self.optional.extend([forth.id, back.id]);
            }
        });
        body.replace_uses(&mut shortcuts);
    }

    /// Leaves those that stand for a constant of the source.
    fn make_new_constants_optional(&mut self, body: &Body) {
        let stand_ins: FxHashSet<ValueId> = self.stand_ins.values().copied().collect();
        body.root().walk(&mut |op| {
            if op.kind() == OpKind::Constant && self.is_new(op) && !stand_ins.contains(&op.result().id) {
                self.optional.insert(op.id);
            }
        });
    }

    fn drop_unread(&mut self, body: &mut Body) {
        let mut uses = body.use_counts();
        let mut dropped = FxHashSet::default();
        let mut pending = Vec::new();
        body.root().walk(&mut |op| pending.extend(self.optional.contains(&op.id).then_some(op)));
        while let Some(op) = pending.pop() {
            if op.results().all(|result| uses[result.id.index()] == 0) && dropped.insert(op.id) {
                for used in op.uses() {
                    uses[used.index()] -= 1;
                }
                let sources = op.operands().filter_map(|operand| operand.defining_op());
                pending.extend(sources.filter(|source| self.optional.contains(&source.id)));
            }
        }
        body.retain_ops(|op| !dropped.contains(&op.id));
    }

    fn hand_back_ids(&mut self, body: &mut Body) {
        let mut olds = FxHashMap::default();
        let mut renamed = Replacements::default();
        for (&old, ops) in &self.replaced {
            let last = ops.iter().map(|&op| body.op(op)).rfind(|op| op.block().is_some());
            let stands_for =
                |new: ValueId, old: ValueId| self.stand_ins[&old] == new || self.replacements.resolve(old) == new;
            let Some(last) = last.filter(|&last| can_become(body.op(old), last, stands_for)) else { continue };
            let kind = last.kind();
            let attrs = last.attrs().clone();
            let operands: Vec<_> = last.operands().map(|operand| operand.id).collect();
            let successors: Vec<_> = last.successors().map(|to| (to.block.id, to.arguments.to_vec())).collect();
            let results = last.results().zip(body.op(old).results());
            let results: Vec<_> = results.map(|(new, old)| (new.id, new.ty().clone(), old.id)).collect();
            olds.insert(last.id, old);
            body.set_kind(old, kind);
            body.set_operands(old, operands);
            if !successors.is_empty() || body.op(old).successors().len() > 0 {
                body.set_successors(old, successors);
            }
            *body.attrs_mut(old) = attrs;
            for (new, ty, old) in results {
                body.set_type(old, ty);
                renamed.insert(new, old);
            }
        }
        for block in body.live_blocks() {
            let ops = body.take_ops(block);
            body.append_ops(block, ops.into_iter().map(|op| olds.get(&op).copied().unwrap_or(op)));
        }
        body.replace_uses(&mut renamed);
    }
}

fn can_become(old: Op<'_>, new: Op<'_>, mut stands_for: impl FnMut(ValueId, ValueId) -> bool) -> bool {
    [old, new].iter().all(|op| op.regions().len() == 0 && op.opaque().is_none())
        && old.results().len() == new.results().len()
        && new.results().zip(old.results()).all(|(new, old)| stands_for(new.id, old.id))
}
