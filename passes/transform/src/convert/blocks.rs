//! Building selections and loops.

use spirl_ir::{BlockId, NewOp, OpKind, RegionId, ValueId};

use crate::emit::Emitter;

impl Emitter<'_> {
    /// A selection or a loop with no results, and its region, which has no block yet.
    pub(crate) fn construct(&mut self, kind: OpKind) -> RegionId {
        let op = self.op(NewOp::new(kind));
        self.body.add_region(op)
    }

    /// Adds an empty block to the end of a region.
    pub(crate) fn append_block(&mut self, region: RegionId, name: &str) -> BlockId {
        let block = self.body.create_block(region, name);
        self.body.append_blocks(region, [block]);
        block
    }

    /// Adds the block that ends a construct.
    pub(crate) fn append_merge(&mut self, region: RegionId) -> BlockId {
        let merge = self.append_block(region, "merge");
        self.end_block(merge, NewOp::new(OpKind::Merge));
        merge
    }

    pub(crate) fn end_block(&mut self, block: BlockId, terminator: NewOp) {
        self.fill(block, |emit| emit.op(terminator));
    }

    pub(crate) fn jump(&mut self, from: BlockId, to: BlockId, arguments: impl IntoIterator<Item = ValueId>) {
        self.end_block(from, NewOp::new(OpKind::Branch).successor(to, arguments));
    }

    /// Ends a block with a choice between two that have no arguments.
    pub(crate) fn fork(&mut self, from: BlockId, condition: ValueId, then: BlockId, otherwise: BlockId) {
        let branch = NewOp::new(OpKind::BranchConditional).operands([condition]);
        self.end_block(from, branch.successor(then, []).successor(otherwise, []));
    }
}
