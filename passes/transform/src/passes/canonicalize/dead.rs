//! Removes the pure ops and the block arguments that no effect depends on, even where they feed each other.

use rustc_hash::FxHashMap;
use spirl_ir::{BlockId, Body, Op, OpId, OpKind, Origin, ValueId};

use crate::computation::is_pure;
use crate::context::Context;

/// Tells whether there were any.
pub(super) fn remove(body: &mut Body, cx: &Context<'_>, with_arguments: bool) -> bool {
    let may_go = |op: Op<'_>| is_pure(op) && cx.is_in_focus(op);
    let mut liveness = Liveness::default();
    for op in body.root().children() {
        liveness.visit(op, &may_go, &|branch| with_arguments && cx.is_in_focus(branch));
    }
    let is_live = liveness.spread(body);
    let mut changed = remove_arguments(body, &liveness.branches, &is_live);
    body.retain_ops(|op| {
        let is_wrapped = op.parent().is_some_and(is_pure);
        let stays = is_wrapped || !may_go(op) || op.results().any(|result| is_live[result.id.index()]);
        changed |= !stays;
        stays
    });
    changed
}

#[derive(Default)]
struct Liveness {
    /// Live values whose sources are still to be marked.
    pending: Vec<ValueId>,
    /// What is passed to each block argument that may go.
    passed: FxHashMap<ValueId, Vec<ValueId>>,
    /// The branches that pass it.
    branches: Vec<OpId>,
}

impl Liveness {
    fn visit(&mut self, op: Op<'_>, may_go: &dyn Fn(Op<'_>) -> bool, may_pass_less: &dyn Fn(Op<'_>) -> bool) {
        if is_pure(op) {
            self.pending.extend(op.results().filter(|_| !may_go(op)).map(|result| result.id));
            return;
        }
        if op.kind() != OpKind::Opaque && op.successors().len() > 0 && may_pass_less(op) {
            self.pending.extend(op.operands().map(|operand| operand.id));
            self.branches.push(op.id);
            for edge in op.successors() {
                for (argument, &value) in edge.block.arguments().zip(edge.arguments) {
                    self.passed.entry(argument.id).or_default().push(value);
                }
            }
        } else {
            self.pending.extend(op.uses());
            self.pending.extend(op.successors().flat_map(|edge| edge.block.arguments()).map(|argument| argument.id));
        }
        for child in op.children() {
            self.visit(child, may_go, may_pass_less);
        }
    }

    /// Whether each value is live.
    fn spread(&mut self, body: &Body) -> Vec<bool> {
        let mut is_live = vec![false; body.value_bound()];
        while let Some(value) = self.pending.pop() {
            if std::mem::replace(&mut is_live[value.index()], true) {
                continue;
            }
            match body.value(value).origin() {
                Origin::Result(op) if is_pure(body.op(op)) => {
                    body.op(op).walk(&mut |op| self.pending.extend(op.uses()))
                }
                Origin::Argument(_) => self.pending.extend(self.passed.get(&value).into_iter().flatten()),
                _ => {}
            }
        }
        is_live
    }
}

fn remove_arguments(body: &mut Body, branches: &[OpId], is_live: &[bool]) -> bool {
    let mut shrunk: FxHashMap<BlockId, Vec<bool>> = FxHashMap::default();
    for edge in branches.iter().flat_map(|&branch| body.op(branch).successors()) {
        let kept = edge.block.arguments().map(|argument| is_live[argument.id.index()]);
        if kept.clone().any(|is_kept| !is_kept) {
            shrunk.insert(edge.block.id, kept.collect());
        }
    }
    for &branch in branches {
        let edges = body.op(branch).successors().map(|edge| {
            let is_kept = |n: usize| shrunk.get(&edge.block.id).is_none_or(|kept| kept[n]);
            (edge.block.id, (0..edge.arguments.len()).filter(|&n| is_kept(n)).map(|n| edge.arguments[n]).collect())
        });
        let edges: Vec<(BlockId, Vec<ValueId>)> = edges.collect();
        body.set_successors(branch, edges);
    }
    for (&block, kept) in shrunk.iter() {
        body.retain_arguments(block, |n| kept[n]);
    }
    !shrunk.is_empty()
}
