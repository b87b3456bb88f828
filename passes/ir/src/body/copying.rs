//! Copies blocks from one body into another, as inlining and outlining do.
//!
//! A copy stands at its `cause`. With none it keeps the ranges of its original, for a body whose offsets count from
//! the same start.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use spirl_syntax::TextRange;

use super::{OpData, ValueData};
use crate::{BlockId, Body, Fragment, Op, OpId, OpaqueForm, Origin, RegionId, ValueId};

/// What the values and blocks of a source body have become in copies of its ops.
#[derive(Clone, Debug, Default)]
pub struct Copies {
    pub values: FxHashMap<ValueId, ValueId>,
    pub blocks: FxHashMap<BlockId, BlockId>,
}

impl Body {
    /// Copies blocks of another body, with all inside them, for `region`; they are not yet part of it.
    /// `copies` must map every value and block that they use from outside. A block argument that it
    /// already maps is not copied.
    pub fn copy_blocks(
        &mut self,
        source: &Body,
        blocks: &[BlockId],
        region: RegionId,
        copies: &mut Copies,
        cause: impl Into<Option<TextRange>>,
    ) -> Vec<BlockId> {
        let first = self.ops.next_idx();
        let copied = self.copy_unmapped(source, blocks, region, copies, cause.into());
        self.map_uses(first, copies);
        copied
    }

    /// The same for one op, which is in no block yet.
    pub fn copy(&mut self, op: Op<'_>, copies: &mut Copies, cause: Option<TextRange>) -> OpId {
        let copy = self.copy_op(op, copies, cause);
        self.map_uses(copy, copies);
        copy
    }

    /// This comes last, as a use may come before its definition in the text.
    fn map_uses(&mut self, first: OpId, copies: &Copies) {
        for op in &mut self.ops[first..] {
            for used in &mut op.operands {
                *used = copies.values[used];
            }
            for (block, _) in op.rare.iter_mut().flat_map(|rare| &mut rare.successors) {
                *block = copies.blocks[block];
            }
        }
    }

    fn copy_unmapped(
        &mut self,
        source: &Body,
        blocks: &[BlockId],
        region: RegionId,
        copies: &mut Copies,
        cause: Option<TextRange>,
    ) -> Vec<BlockId> {
        let copy = |&block: &BlockId| {
            let block = source.block(block);
            let copy = self.create_block(region, block.name());
            copies.blocks.insert(block.id, copy);
            for argument in block.arguments() {
                copies
                    .values
                    .entry(argument.id)
                    .or_insert_with(|| self.add_argument(copy, argument.ty().clone(), argument.name()));
            }
            for op in block.ops() {
                let op = self.copy_op(op, copies, cause);
                self.append_ops(copy, [op]);
            }
            copy
        };
        blocks.iter().map(copy).collect()
    }

    fn copy_op(&mut self, op: Op<'_>, copies: &mut Copies, cause: Option<TextRange>) -> OpId {
        let id = self.ops.next_idx();
        let mut copy_value = |values: &mut IndexVec<ValueId, ValueData>, value: ValueId, origin: Origin| {
            let original = &op.body.values[value];
            let copy = values.push(ValueData { origin, range: cause.unwrap_or(original.range), ..original.clone() });
            copies.values.insert(value, copy);
            copy
        };
        let first = self.values.len() as u32;
        for result in op.results() {
            copy_value(&mut self.values, result.id, Origin::Result(id));
        }
        let results = first..self.values.len() as u32;
        let marks = if cause.is_none() { self.add_marks(op.marks()) } else { 0..0 };
        let mut data = OpData { parent: None, results, range: cause.unwrap_or(op.range()), marks, ..op.data().clone() };
        if let Some(rare) = &mut data.rare {
            rare.regions.clear();
            self.source.stubs.extend(rare.inner.as_ref().map(|_| id));
            if let Some(OpaqueForm::Custom { fragments, .. }) = rare.opaque.as_mut().map(|opaque| &mut opaque.form) {
                let mut defined = FxHashMap::default();
                for fragment in fragments {
                    if let Fragment::Defined(value) = fragment {
                        *value = *defined
                            .entry(*value)
                            .or_insert_with(|| copy_value(&mut self.values, *value, Origin::Header(id)));
                    }
                }
            }
        }
        self.ops.push(data);
        for region in op.regions() {
            let copy = self.add_region(id);
            let blocks = self.copy_unmapped(op.body, &op.body.regions[region.id].blocks, copy, copies, cause);
            self.append_blocks(copy, blocks);
        }
        id
    }
}
