//! Puts each block after those that dominate it, as a binary must and the dialect need not.

use spirl_ir::{BlockId, Body, Op, OpKind, RegionId};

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
pub(super) fn new_order(op: Op<'_>) -> Option<(RegionId, Vec<BlockId>)> {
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
    let mut order = region.order_nearest_to_text();
    order.retain(|&position| position < movable);
    if order.is_sorted() {
        return None;
    }
    Some((region.id, order.into_iter().chain(movable..blocks.len()).map(|position| blocks[position]).collect()))
}
