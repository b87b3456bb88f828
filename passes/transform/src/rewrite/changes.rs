//! What a sweep has decided, and how it is carried out.
//!
//! Blocks stay as they are until a whole body is done. Then the replacements go in at once, casts that undo each
//! other cancel, and each old op becomes the last op of its own replacement, which keeps its name and its text for
//! the writer.

use rustc_hash::{FxHashMap, FxHashSet};
use spirl_ir::{BlockId, Body, Op, OpId, OpKind, Replacements, ValueId};

use super::Parts;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Anchor {
    After(OpId),
    StartOf(BlockId),
}

#[derive(Default)]
pub(crate) struct Changes {
    /// The ops that came before the sweep have lower indices.
    first_new: usize,
    /// What stands for a value under other types.
    pub(crate) parts: FxHashMap<ValueId, Parts>,
    /// What stands for a value under its own type.
    pub(crate) replacements: Replacements,
    /// The ops to put in elsewhere than at their cause, the last one first.
    pub(crate) anchored: FxHashMap<Anchor, Vec<OpId>>,
    /// The ops that define what a block had as arguments.
    pub(crate) prologues: FxHashMap<BlockId, Vec<OpId>>,
    /// The ops that take the place of each rewritten one.
    pub(super) replaced: FxHashMap<OpId, Vec<OpId>>,
    /// The ops that are dropped if nothing reads them.
    pub(crate) optional: FxHashSet<OpId>,
    /// The new ops that no pattern is to see.
    pub(super) settled: FxHashSet<OpId>,
}

impl Changes {
    pub(super) fn of(body: &Body) -> Changes {
        Changes { first_new: body.op_bound(), ..Changes::default() }
    }

    /// [`hand_back_ids`](Self::hand_back_ids) is to follow.
    pub(super) fn commit(&mut self, body: &mut Body) {
        self.splice(body);
        body.replace_uses(&mut self.replacements);
        if body.ops_since(self.first_new).any(|op| op.kind() == OpKind::ConversionCast) {
            self.cancel_round_trips(body);
        }
        if !self.optional.is_empty() {
            self.drop_unread(body);
        }
    }

    pub(super) fn is_new(&self, op: Op<'_>) -> bool {
        op.id.index() >= self.first_new
    }

    fn splice(&mut self, body: &mut Body) {
        let inner_blocks = |op: Op<'_>| -> Vec<BlockId> {
            op.regions().flat_map(|region| region.blocks()).map(|block| block.id).collect()
        };
        let mut pending = inner_blocks(body.root());
        while let Some(block) = pending.pop() {
            let mut anchored = |anchor| self.anchored.remove(&anchor).into_iter().flatten().rev();
            let mut ops = self.prologues.remove(&block).unwrap_or_default();
            ops.extend(anchored(Anchor::StartOf(block)));
            for op in body.take_ops(block) {
                ops.extend(self.replaced.get(&op).map_or(&[op][..], Vec::as_slice));
                ops.extend(anchored(Anchor::After(op)));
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

    pub(super) fn hand_back_ids(mut self, body: &mut Body) {
        let mut olds = FxHashMap::default();
        let mut renamed = Replacements::default();
        for (&old, ops) in &self.replaced {
            let last = ops.iter().map(|&op| body.op(op)).rfind(|op| op.block().is_some());
            let last = last.filter(|&last| self.is_new(last) && !ops.contains(&old));
            let stands_for = |new: ValueId, old: ValueId| {
                self.parts.get(&old).is_some_and(|parts| **parts == [new]) || self.replacements.resolve(old) == new
            };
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
        if olds.is_empty() {
            return;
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
        && !new.def().signature().is_segmented
        && old.results().len() == new.results().len()
        && new.results().zip(old.results()).all(|(new, old)| stands_for(new.id, old.id))
}
