//! Lowers the rest of the `scf` dialect to `scf.if` and `scf.for`.
//!
//! Each invocation runs all turns of a parallel loop, in order. An `scf.execute_region` with branches stays for the
//! conversion to SPIR-V.

use super::VERIFIED;
use spirl_ir::{Attr, BlockId, Body, Op, OpId, OpKind, Region, Type, ValueId, keys};

use crate::context::Context;
use crate::pass::Attempt;
use crate::rewrite::{Patterns, Replacement, Rewriter, Rewritten, Values, rewrite_all};

/// Each counter of a parallel loop is one more level of nesting.
const MOST_COUNTERS: usize = 16;

pub(crate) fn lower(module: &mut Body, cx: &mut Context<'_>) -> Attempt {
    rewrite_all(module, cx, &mut Scf, None)
}

pub(crate) struct Scf;

impl Patterns for Scf {
    fn matches(&self, op: Op<'_>) -> bool {
        match op.kind() {
            OpKind::ScfIndexSwitch | OpKind::ScfParallel | OpKind::ScfForall => true,
            OpKind::ScfExecuteRegion => op.regions().all(is_straight),
            _ => false,
        }
    }

    fn rewrite(&mut self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        let blocks = entry_blocks(rw.source());
        Ok(Replacement::values(match rw.source().kind() {
            OpKind::ScfIndexSwitch => switch(rw, &blocks)?,
            OpKind::ScfExecuteRegion => rw.inline(blocks[0], &[]),
            _ => parallel(rw, blocks[0])?,
        }))
    }
}

fn is_straight(region: Region<'_>) -> bool {
    region.blocks().len() == 1 && region.entry().and_then(|entry| entry.last_op()).is_some_and(is_yield)
}

fn is_yield(op: Op<'_>) -> bool {
    op.kind() == OpKind::ScfYield
}

fn entry_blocks(op: Op<'_>) -> Vec<BlockId> {
    op.regions().filter_map(Region::entry).map(|entry| entry.id).collect()
}

/// Finds the position of the region to run, and goes there by halving, so that many cases do not nest deep.
fn switch(rw: &mut Rewriter<'_>, arms: &[BlockId]) -> Rewritten<Values> {
    let selector = rw.operand(0);
    let mut position = rw.index(0);
    for (case, n) in rw.source().switch_cases().expect(VERIFIED).into_iter().zip(1..) {
        let (case, n) = (rw.index(case), rw.index(n));
        let is_chosen = rw.compare("eq", selector, case);
        position = rw.select(is_chosen, n, position);
    }
    let types = rw.source().result_types();
    choose(rw, position, 0, arms, &types)
}

/// Runs one of `arms`, of which the first has the position `first`.
fn choose(
    rw: &mut Rewriter<'_>,
    position: ValueId,
    first: usize,
    arms: &[BlockId],
    types: &[Type],
) -> Rewritten<Values> {
    if let [only] = *arms {
        return Ok(rw.inline(only, &[]));
    }
    let (low, high) = arms.split_at(arms.len() / 2);
    let middle = rw.index((first + low.len()) as i64);
    let is_low = rw.compare("slt", position, middle);
    rw.if_else(
        is_low,
        types,
        |rw| choose(rw, position, first, low, types),
        |rw| choose(rw, position, first + low.len(), high, types),
    )
}

fn parallel(rw: &mut Rewriter<'_>, body: BlockId) -> Rewritten<Values> {
    let op = rw.source();
    if op.attr(keys::MAPPING).is_some_and(|mapping| mapping.as_array().is_none_or(|entries| !entries.is_empty())) {
        return Err("its `mapping` shares its turns out, which spirl does not do; compute the counters from ids".into());
    }
    if op.kind() == OpKind::ScfForall && op.results().len() > 0 {
        return Err("it shares tensors; bufferize it first".to_owned());
    }
    let ranges = op.parallel_ranges().expect(VERIFIED);
    if ranges.len() > MOST_COUNTERS {
        return Err(format!("it has more than the limit of {MOST_COUNTERS} counters"));
    }
    if ranges.iter().any(|[_, _, step]| step.known().is_some_and(|step| step <= 0)) {
        return Err("its step is not positive".to_owned());
    }
    let bounds: Vec<[ValueId; 3]> = ranges.into_iter().map(|range| range.map(|bound| rw.unmixed(bound))).collect();
    let initial = rw.group("initial");
    nest(rw, body, &bounds, &[], &initial)
}

/// A loop for each of `bounds`, inside those that gave `counters`.
fn nest(
    rw: &mut Rewriter<'_>,
    body: BlockId,
    bounds: &[[ValueId; 3]],
    counters: &[ValueId],
    so_far: &[ValueId],
) -> Rewritten<Values> {
    let Some((&outer, inner)) = bounds.split_first() else { return Ok(turn(rw, body, counters, so_far)) };
    let results = rw.for_loop(outer, so_far, |rw, counter, so_far| {
        nest(rw, body, inner, &[counters, &[counter]].concat(), so_far)
    })?;
    if let Some(&made) = rw.emit.ops.last().filter(|_| rw.source().attr(keys::UNSIGNED_CMP).is_some()) {
        rw.emit.body.attrs_mut(made).set(keys::UNSIGNED_CMP, Attr::Unit);
    }
    Ok(results)
}

/// Runs the body, and combines what it reduces with `so_far`. Before release 18 each value had its own `scf.reduce`.
fn turn(rw: &mut Rewriter<'_>, body: BlockId, counters: &[ValueId], so_far: &[ValueId]) -> Values {
    let ops = rw.emit.body.take_ops(body);
    let (reduces, others): (Vec<OpId>, Vec<OpId>) =
        ops.into_iter().partition(|&op| rw.emit.body.op(op).kind() == OpKind::ScfReduce);
    rw.emit.body.append_ops(body, others);
    rw.inline(body, counters);
    let mut reductions = Vec::new();
    for reduce in reduces.into_iter().map(|op| rw.emit.body.op(op)) {
        reductions.extend(entry_blocks(reduce).into_iter().zip(reduce.uses().iter().copied()));
    }
    reductions.into_iter().zip(so_far).map(|((block, value), &so_far)| rw.inline(block, &[so_far, value])[0]).collect()
}
