//! Finds the collectives that all invocations of a workgroup reach together, though they do not say so.
//!
//! It errs towards no. It trusts only a function's first block, and there the `scf.for` and `scf.if` whose bounds and
//! conditions are the same for all.

use rustc_hash::FxHashSet;
use spirl_ir::ops::{Family, Traits};
use spirl_ir::{Attr, Block, Body, CallGraph, Op, OpId, OpKind, Region, ValueId, keys};

use super::depends_on_active_lanes;

/// Gives each the attribute `uniform`.
pub(super) fn mark(module: &mut Body) {
    let stubs: Vec<Op<'_>> = module.stubs().collect();
    let calls = CallGraph::of(&stubs);
    let mut is_called_apart = vec![false; stubs.len()];
    let mut found: Vec<(OpId, OpId)> = Vec::new();
    for function in calls.callers_first(calls.functions(), |_, callee| is_called_apart[callee] = true) {
        let root = stubs[function].resolved();
        let mut search = Search::default();
        if !is_called_apart[function] {
            search.function(root);
        }
        root.walk(&mut |op| {
            if search.reached_together.contains(&op.id) {
                found.extend(depends_on_active_lanes(op).then_some((stubs[function].id, op.id)));
            } else if let Some(callee) = calls.callee_of(op) {
                is_called_apart[callee] = true;
            }
        });
    }
    for (stub, op) in found {
        module.inner_mut(stub).attrs_mut(op).set(keys::UNIFORM, Attr::Unit);
    }
}

#[derive(Default)]
struct Search {
    reached_together: FxHashSet<OpId>,
    /// The values that are the same in every invocation.
    shared: FxHashSet<ValueId>,
}

impl Search {
    fn function(&mut self, function: Op<'_>) {
        let Some(entry) = function.entry_block() else { return };
        if let Some(ty) = function.function_type().filter(|_| function.attr(keys::GPU_KERNEL).is_some()) {
            self.shared.extend(entry.arguments().take(ty.inputs.len()).map(|argument| argument.id));
        }
        self.block(entry);
    }

    fn block(&mut self, block: Block<'_>) {
        for op in block.ops() {
            self.reached_together.insert(op.id);
            let are_shared = |count: usize| op.uses().iter().take(count).all(|used| self.shared.contains(used));
            let blocks = op.regions().filter_map(Region::entry);
            match op.kind() {
                OpKind::ScfIf if are_shared(1) => {
                    for arm in blocks {
                        self.block(arm);
                    }
                }
                OpKind::ScfExecuteRegion => {
                    for first in blocks {
                        self.block(first);
                    }
                }
                OpKind::ScfFor if are_shared(3) => {
                    for body in blocks {
                        self.shared.extend(body.arguments().next().map(|counter| counter.id));
                        self.block(body);
                    }
                }
                kind if kind == OpKind::GpuAllReduce || follows_from_operands(op) && are_shared(usize::MAX) => {
                    self.shared.extend(op.results().map(|result| result.id));
                }
                _ => {}
            }
        }
    }
}

/// Whether invocations of a workgroup that give an op the same operands get the same results.
fn follows_from_operands(op: Op<'_>) -> bool {
    match op.kind() {
        OpKind::GpuBlockId | OpKind::GpuBlockDim | OpKind::GpuGridDim | OpKind::GpuNumSubgroups => true,
        // The only memrefs that count as shared come from the host, and a write between such loads would race.
        OpKind::MemRefLoad => true,
        _ if matches!(op.family(), Family::Gpu | Family::GpuCollective) => false,
        _ if op.uses().is_empty() => op.family() == Family::NumberValue,
        _ => op.is(Traits::PURE) && op.regions().len() == 0,
    }
}
