//! Puts each block after those that dominate it, as a binary must and the dialect need not.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use spirl_ir::{BlockId, Body, Op, OpKind, Region, RegionId};

use super::{Attempt, Context, find_in_functions};

pub(super) fn dominators_first(module: &mut Body, _: &Context<'_>) -> Attempt {
    for (stub, regions) in find_in_functions(module, new_order) {
        let function = module.inner_mut(stub);
        for (region, blocks) in regions {
            function.take_blocks(region);
            function.append_blocks(region, blocks);
        }
    }
    Ok(())
}

#[inline]
fn new_order(op: Op<'_>) -> Option<(RegionId, Vec<BlockId>)> {
    // A construct knows its merge block, and a loop its continue target, by their places at the end.
    let pinned = match op.kind() {
        OpKind::Func => 0,
        OpKind::Selection => 1,
        OpKind::Loop => 2,
        _ => return None,
    };
    let region = op.regions().next().filter(|region| region.blocks().len() > 2 + pinned)?;
    let blocks: Vec<BlockId> = region.blocks().map(|block| block.id).collect();
    let movable = blocks.len() - pinned;
    let mut order = positions_in_order(region);
    order.retain(|&position| position < movable);
    if order.is_sorted() {
        return None;
    }
    Some((region.id, order.into_iter().chain(movable..blocks.len()).map(|position| blocks[position]).collect()))
}

/// Of the blocks that can be next, the first in the text is. Unreachable ones come last.
fn positions_in_order(region: Region<'_>) -> Vec<usize> {
    let positions: FxHashMap<BlockId, usize> = region.blocks().map(|block| block.id).zip(0..).collect();
    let mut is_reached = vec![false; positions.len()];
    let mut order = Vec::with_capacity(positions.len());
    let mut ready = BinaryHeap::from([Reverse(0)]);
    while let Some(Reverse(position)) = ready.pop() {
        if !std::mem::replace(&mut is_reached[position], true) {
            order.push(position);
            let successors = region.block(position).into_iter().flat_map(|block| block.successors());
            ready.extend(successors.filter_map(|next| positions.get(&next.id)).map(|&next| Reverse(next)));
        }
    }
    order.extend((0..positions.len()).filter(|&position| !is_reached[position]));
    order
}
