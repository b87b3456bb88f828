//! The orders in which a region's blocks can be visited so that each value is defined before it is used.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::graph::reverse_postorder;
use crate::{BlockId, Dominance, Region};

impl Region<'_> {
    /// The reachable blocks. Only an edge that closes a loop leads backward, and among the targets of one branch
    /// the first comes first.
    pub fn reverse_postorder(self) -> Vec<BlockId> {
        let last_target_first = |block: BlockId| {
            let targets: SmallVec<[_; 2]> = self.body.block(block).successors().map(|target| (target.id, ())).collect();
            targets.into_iter().rev()
        };
        reverse_postorder(self.entry().map(|entry| entry.id), last_target_first, |_, ()| {})
    }

    /// The reachable blocks. Each is directly followed by those that it dominates.
    pub fn dominator_preorder(self, dominance: &Dominance) -> Vec<BlockId> {
        let mut blocks: Vec<BlockId> = self.blocks().map(|block| block.id).collect();
        blocks.retain(|&block| dominance.is_reachable(block));
        blocks.sort_unstable_by_key(|&block| dominance.preorder(block));
        blocks
    }

    /// The positions of all blocks. Of the blocks that can be next, the first in the text is. Unreachable
    /// ones come last.
    pub fn order_nearest_to_text(self) -> Vec<usize> {
        let positions: FxHashMap<BlockId, usize> = self.blocks().map(|block| block.id).zip(0..).collect();
        let mut is_reached = vec![false; positions.len()];
        let mut order = Vec::with_capacity(positions.len());
        let mut ready = BinaryHeap::from([Reverse(0)]);
        while let Some(Reverse(position)) = ready.pop() {
            if !std::mem::replace(&mut is_reached[position], true) {
                order.push(position);
                let successors = self.block(position).into_iter().flat_map(|block| block.successors());
                ready.extend(successors.filter_map(|next| positions.get(&next.id)).map(|&next| Reverse(next)));
            }
        }
        order.extend((0..positions.len()).filter(|&position| !is_reached[position]));
        order
    }
}
