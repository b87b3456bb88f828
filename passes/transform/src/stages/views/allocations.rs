//! Allocations that are chosen as the program runs. Each becomes a variable, which lasts as long as its function.

use rustc_hash::{FxHashMap, FxHashSet};
use spirl_ir::memrefs::Mixed;
use spirl_ir::{Attr, Body, NewOp, Op, OpId, OpKind, Place, Replacements};

use super::Views;
use super::flow::Flow;
use crate::context::fail;
use crate::geometry::entries;
use crate::pass::Attempt;
use crate::rewrite::{Replacement, Rewriter, Rewritten};

/// Marks a cast whose operands are some variables, and then one memref fewer. It gives the first variable that none of
/// those memrefs shows.
const FIRST_FREE: &str = "spirl.first_free";

/// For such a cast, how many variables it has.
pub(super) fn variable_count(op: Op<'_>) -> Option<usize> {
    (op.kind() == OpKind::ConversionCast && op.attr(FIRST_FREE).is_some()).then(|| op.uses().len().div_ceil(2))
}

/// Loops may still hold what an allocation gave in earlier turns, so it needs a variable for each such memref and one
/// more. Returns whether any did.
pub(super) fn multiply_carried(function: &mut Body, flow: &Flow) -> bool {
    let (mut variables, mut choices) = (Vec::new(), FxHashMap::default());
    let mut replacements = Replacements::default();
    for buffer in flow.buffers.iter().filter(|buffer| !buffer.holders.is_empty() && !buffer.is_held_by_branch) {
        let Some(op) = function.value(buffer.value).defining_op().filter(|op| op.uses().is_empty()) else { continue };
        let (old, variable, range, ty) = (op.id, NewOp::like(op), op.range_of(Place::Name), op.result().ty().clone());
        let mut choice = NewOp::new(OpKind::ConversionCast).attr(FIRST_FREE, Attr::Unit).result(ty);
        for _ in 0..=buffer.holders.len() {
            let new = function.create(variable.clone(), range);
            choice = choice.operands([function.op(new).result().id]);
            variables.push(new);
        }
        let choice = function.create(choice.operands(buffer.holders.iter().copied()), range);
        replacements.insert(buffer.value, function.op(choice).result().id);
        choices.insert(old, choice);
    }
    if choices.is_empty() {
        return false;
    }
    for block in function.live_blocks() {
        let ops = function.take_ops(block);
        function.append_ops(block, ops.into_iter().map(|op| choices.get(&op).copied().unwrap_or(op)));
    }
    function.replace_uses(&mut replacements);
    move_to_start(function, &variables);
    true
}

impl Views<'_> {
    pub(super) fn first_free(&self, rw: &mut Rewriter<'_>, variables: usize) -> Rewritten<Replacement> {
        let operands = rw.operands();
        let mut numbers = Vec::new();
        for &memref in &operands {
            let buffer = self.view(rw, memref)?.buffer;
            numbers.push(rw.unmixed(buffer));
        }
        let (variables, held) = numbers.split_at(variables);
        let mut free = variables[variables.len() - 1];
        for &variable in variables.iter().rev().skip(1) {
            let mut is_held = rw.bool(false);
            for &other in held {
                let is_same = rw.compare("eq", variable, other);
                is_held = rw.or(is_held, is_same);
            }
            free = rw.select(is_held, free, variable);
        }
        let mut view = self.view(rw, operands[0])?;
        view.buffer = Mixed::Given(free);
        Ok(Replacement::parts(view.to_parts(rw, &entries(&rw.result_type(0)).unwrap_or_default())))
    }
}

/// An access can only name a buffer that is defined on every way to it.
pub(super) fn hoist_chosen(function: &mut Body, flow: &Flow) -> Attempt {
    let Some(entry) = function.root().entry_block().map(|entry| entry.id) else { return Ok(()) };
    let mut hoisted = Vec::new();
    for buffer in flow.buffers.iter().filter(|buffer| buffer.is_chosen) {
        let Some(op) = function.value(buffer.value).defining_op() else { continue };
        let reason = match op.kind() {
            _ if op.block().is_some_and(|block| block.id == entry) => continue,
            OpKind::MemRefAlloc | OpKind::MemRefAlloca if !op.uses().is_empty() => {
                "a variable needs a size that is known before the program runs"
            }
            OpKind::MemRefAlloc | OpKind::MemRefAlloca if buffer.is_held_by_branch => {
                "a loop of branches may still hold its memory from the last turn; allocate before the loop"
            }
            OpKind::MemRefAlloc | OpKind::MemRefAlloca | OpKind::MemRefGetGlobal => {
                hoisted.push(op.id);
                continue;
            }
            _ => "its memref is chosen among others, which needs it at the start of the function",
        };
        return fail(op, format!("`{}` is not converted, because {reason}", op.name()));
    }
    move_to_start(function, &hoisted);
    Ok(())
}

pub(super) fn move_to_start(function: &mut Body, ops: &[OpId]) {
    let entry = function.root().entry_block().filter(|_| !ops.is_empty());
    let Some(entry) = entry.map(|entry| entry.id) else { return };
    let moved: FxHashSet<OpId> = ops.iter().copied().collect();
    function.retain_ops(|op| !moved.contains(&op.id));
    let others = function.take_ops(entry);
    function.append_ops(entry, ops.iter().copied().chain(others));
}
