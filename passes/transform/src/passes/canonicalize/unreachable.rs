//! Removes the blocks that no path leads to.

use spirl_ir::{Block, BlockId, Body, Dominance, OpKind, Region, RegionId};

use crate::context::Context;

/// Tells whether there were any.
pub(super) fn remove(body: &mut Body, cx: &Context<'_>) -> bool {
    let dominance = Dominance::of(body);
    let mut regions: Vec<RegionId> = Vec::new();
    body.root().walk(&mut |op| {
        regions.extend(op.regions().filter(|&region| can_shrink(region, &dominance, cx)).map(|region| region.id));
    });
    for &region in &regions {
        let blocks: Vec<BlockId> = body.take_blocks(region);
        body.append_blocks(region, blocks.into_iter().filter(|&block| dominance.is_reachable(block)));
    }
    !regions.is_empty()
}

/// Unreachable blocks may use each other's values, so either all of a region's go, or none.
fn can_shrink(region: Region<'_>, dominance: &Dominance, cx: &Context<'_>) -> bool {
    let required_at_end = match region.op().kind() {
        OpKind::Selection => 1,
        OpKind::Loop => 2,
        _ => 0,
    };
    let is_reachable = |block: Block<'_>| dominance.is_reachable(block.id);
    !region.blocks().all(is_reachable)
        && region.blocks().rev().take(required_at_end).all(is_reachable)
        && region.blocks().all(|block| is_reachable(block) || block.ops().any(|op| cx.is_in_focus(op)))
}
