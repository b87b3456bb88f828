//! An order of blocks in which a value is defined before it is used.

use spirl_ir::{BlockId, Dominance, Region};

/// The reachable blocks of a region. Each is directly followed by those that it dominates.
pub(crate) fn dominators_first(region: Region<'_>, dominance: &Dominance) -> Vec<BlockId> {
    let mut blocks: Vec<BlockId> = region.blocks().map(|block| block.id).collect();
    blocks.retain(|&block| dominance.is_reachable(block));
    blocks.sort_unstable_by_key(|&block| dominance.preorder(block));
    blocks
}
