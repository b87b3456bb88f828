//! Changing a body.
//!
//! Nothing is ever removed from an arena: an op is erased by leaving it out of its block. So ids stay
//! valid, and an id means the same op before and after a pass, which is how a change becomes a text
//! edit. There are no use lists. A pass collects its replacements and applies them in one sweep.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use smol_str::SmolStr;
use spirl_syntax::{TextRange, TextSize};

use super::{BlockData, Mark, OpData, RegionData, ValueData};
use crate::attrs::Location;
use crate::ops::{AttrKind, Count};
use crate::types::Interned;
use crate::{
    Attr, Attrs, BlockId, Body, Inner, Op, OpId, OpKind, Opaque, Origin, Place, RegionId, Type, ValueId, keys,
};

/// The description of an op to create.
#[derive(Clone, Debug)]
pub struct NewOp {
    kind: OpKind,
    operands: SmallVec<[ValueId; 4]>,
    segments: Vec<u32>,
    results: SmallVec<[Type; 1]>,
    attrs: Attrs,
    successors: Vec<(BlockId, Vec<ValueId>)>,
    name: SmolStr,
}

impl NewOp {
    pub fn new(kind: OpKind) -> NewOp {
        let (operands, segments, results, attrs, successors, name) = Default::default();
        NewOp { kind, operands, segments, results, attrs, successors, name }
    }

    /// A copy of an op that has a row, but for its regions.
    pub fn like(op: Op<'_>) -> NewOp {
        NewOp {
            kind: op.kind(),
            operands: op.operands().map(|operand| operand.id).collect(),
            segments: op.segments().to_vec(),
            results: op.results().map(|result| result.ty().clone()).collect(),
            attrs: op.attrs().clone(),
            successors: op.successors().map(|edge| (edge.block.id, edge.arguments.to_vec())).collect(),
            name: op.results().next().map_or("", |result| result.name()).into(),
        }
    }

    /// A `spirv.Constant`.
    pub fn constant(value: Attr, ty: Type) -> NewOp {
        NewOp::new(OpKind::Constant).attr(keys::VALUE, value).result(ty)
    }

    pub fn operands(mut self, values: impl IntoIterator<Item = ValueId>) -> NewOp {
        self.operands.extend(values);
        self
    }

    /// The operands of the next slot. A [segmented](crate::ops::Signature::is_segmented) row needs one call for each.
    pub fn group(mut self, values: impl IntoIterator<Item = ValueId>) -> NewOp {
        let before = self.operands.len();
        self.operands.extend(values);
        if self.kind.def().signature().is_segmented {
            self.segments.push((self.operands.len() - before) as u32);
        }
        self
    }

    pub fn results(mut self, types: impl IntoIterator<Item = Type>) -> NewOp {
        self.results.extend(types);
        self
    }

    pub fn result(mut self, ty: Type) -> NewOp {
        self.results.push(ty);
        self
    }

    pub fn attr(mut self, name: impl Into<SmolStr>, value: Attr) -> NewOp {
        self.attrs.set(name, value);
        self
    }

    pub fn attrs(mut self, attrs: &Attrs) -> NewOp {
        for (name, value) in attrs.iter() {
            self.attrs.set(name.clone(), value.clone());
        }
        self
    }

    /// The attribute that [`Op::word`] reads. Panics if the row has no such word.
    pub fn word(self, name: &str, word: &str) -> NewOp {
        let slot = self.kind.def().signature().slots.iter().find(|slot| slot.name == name);
        let position = |words: &[&str]| words.iter().position(|each| *each == word).expect("the slot has this word");
        let value = match slot.and_then(|slot| slot.attr_kind()) {
            Some(AttrKind::Word(words)) => Attr::Int(position(words) as i64, Type::I64),
            Some(AttrKind::Choice(choice)) => choice.attr(position(choice.words)),
            _ => panic!("`{name}` holds no word"),
        };
        self.attr(name, value)
    }

    pub fn successor(mut self, block: BlockId, arguments: impl IntoIterator<Item = ValueId>) -> NewOp {
        self.successors.push((block, arguments.into_iter().collect()));
        self
    }

    /// Suggests a name for the result, without `%`, for when the op is written into the user's text.
    pub fn named(mut self, name: impl Into<SmolStr>) -> NewOp {
        self.name = name.into();
        self
    }
}

/// Values to stand in for others.
#[derive(Clone, Debug, Default)]
pub struct Replacements(FxHashMap<ValueId, ValueId>);

impl Replacements {
    /// `new` may itself be replaced, before or after this.
    pub fn insert(&mut self, old: ValueId, new: ValueId) {
        let new = self.resolve(new);
        if old != new {
            self.0.insert(old, new);
        }
    }

    /// What stands in for a value in the end, which may be the value itself.
    pub fn resolve(&mut self, value: ValueId) -> ValueId {
        let last = std::iter::successors(Some(value), |each| self.0.get(each).copied()).last().unwrap_or(value);
        let mut each = value;
        while let Some(next) = self.0.get_mut(&each) {
            each = std::mem::replace(next, last);
        }
        last
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Body {
    /// The body of a new function or module, which has a region with no block yet.
    pub fn with_root(root: NewOp) -> Body {
        let mut body = Body::default();
        let root = body.create(root, TextRange::default());
        body.add_region(root);
        body
    }

    /// The same, for one that stands for the text at `range`, with the parts that `marks` give.
    pub fn with_root_at(root: NewOp, range: TextRange, marks: impl IntoIterator<Item = (Place, TextRange)>) -> Body {
        let mut body = Body::default();
        let root = body.create(root, range);
        body.ops[root].marks = body.add_marks(marks);
        body.add_region(root);
        body
    }

    pub(super) fn add_marks(&mut self, marks: impl IntoIterator<Item = (Place, TextRange)>) -> std::ops::Range<u32> {
        let first = self.source.marks.len() as u32;
        self.source.marks.extend(marks.into_iter().map(|(place, range)| Mark { place, range }));
        first..self.source.marks.len() as u32
    }

    /// Creates an op that is in no block yet. Messages about it point at `cause`, a range in this body.
    pub fn create(&mut self, new: NewOp, cause: TextRange) -> OpId {
        let id = self.ops.next_idx();
        let first = self.values.len() as u32;
        for ty in new.results {
            self.values.push(ValueData { ty, origin: Origin::Result(id), name: new.name.clone(), range: cause });
        }
        let mut op = OpData::new(new.kind, None, cause);
        (op.operands, op.results, op.attrs) = (new.operands, first..self.values.len() as u32, new.attrs);
        for slot in new.kind.def().signature().slots.iter().filter(|slot| slot.count == Count::Defaulted) {
            if let Some(kind) = slot.attr_kind().filter(|_| op.attrs.get(slot.name).is_none()) {
                op.attrs.set(slot.name, kind.default());
            }
        }
        if !new.segments.is_empty() {
            op.rare_mut().segments = new.segments.into();
        }
        self.ops.push(op);
        if !new.successors.is_empty() {
            self.set_successors(id, new.successors);
        }
        id
    }

    /// The ops that were created since [`op_bound`](Self::op_bound) was `bound`, erased ones included.
    pub fn ops_since(&self, bound: usize) -> impl Iterator<Item = Op<'_>> {
        (bound..self.op_bound()).map(|index| self.op(OpId(index as u32)))
    }

    /// Creates the stub of a function or module, in no block yet.
    pub fn create_stub(&mut self, body: Arc<Body>, cause: TextRange) -> OpId {
        let id = self.ops.next_idx();
        let mut op = OpData::new(body.root().kind(), None, cause);
        op.rare_mut().inner = Some(Inner { offset: cause.start(), body });
        self.ops.push(op);
        self.source.stubs.push(id);
        id
    }

    /// The same for a body whose offsets count from `offset` in this one, wherever its root starts.
    pub fn create_stub_at(&mut self, body: Arc<Body>, offset: TextSize) -> OpId {
        let range = body.root().range() + offset;
        let stub = self.create_stub(body, TextRange::empty(offset));
        self.ops[stub].range = range;
        stub
    }

    /// Turns an op with no successors into another, which has no regions. Its results and its place stay.
    pub fn redefine(&mut self, op: OpId, new: NewOp) {
        for region in std::mem::take(&mut self.ops[op].rare_mut().regions) {
            self.take_blocks(region);
        }
        let data = &mut self.ops[op];
        (data.kind, data.operands, data.attrs) = (new.kind, new.operands, new.attrs);
        data.rare_mut().segments = new.segments.into();
    }

    /// The body behind a stub, copied first if it is shared. Panics if `stub` is no stub.
    pub fn inner_mut(&mut self, stub: OpId) -> &mut Body {
        Arc::make_mut(&mut self.ops[stub].rare_mut().inner.as_mut().expect("the op is a stub").body)
    }

    /// Empties a block. Its ops are erased unless they are put into a block again.
    pub fn take_ops(&mut self, block: BlockId) -> Vec<OpId> {
        let ops = std::mem::take(&mut self.blocks[block].ops);
        for &op in &ops {
            self.ops[op].parent = None;
        }
        ops
    }

    /// Adds ops that are in no block to the end of one.
    pub fn append_ops(&mut self, block: BlockId, ops: impl IntoIterator<Item = OpId>) {
        for op in ops {
            debug_assert!(self.ops[op].parent.is_none());
            self.ops[op].parent = Some(block);
            self.blocks[block].ops.push(op);
        }
    }

    /// Erases the ops, at any depth, that `keep` turns down. Inner ops are asked about first.
    pub fn retain_ops(&mut self, mut keep: impl FnMut(Op<'_>) -> bool) {
        for block in self.live_blocks().into_iter().rev() {
            let kept: Vec<OpId> = self.block(block).ops().filter(|&op| keep(op)).map(|op| op.id).collect();
            self.take_ops(block);
            self.append_ops(block, kept);
        }
    }

    /// Every block under the root. A block comes before the blocks inside its ops.
    pub fn live_blocks(&self) -> Vec<BlockId> {
        let mut blocks = Vec::new();
        self.root()
            .walk(&mut |op| blocks.extend(op.regions().flat_map(|region| region.blocks()).map(|block| block.id)));
        blocks
    }

    pub fn add_region(&mut self, op: OpId) -> RegionId {
        let id = self.regions.next_idx();
        self.regions.push(RegionData { parent: op, blocks: Vec::new(), range: self.ops[op].range });
        self.ops[op].rare_mut().regions.push(id);
        id
    }

    /// Creates a block for a region, but leaves it out until [`append_blocks`](Self::append_blocks).
    /// `name` suggests a label.
    pub fn create_block(&mut self, region: RegionId, name: impl Into<SmolStr>) -> BlockId {
        let (arguments, argument_locations, ops) = Default::default();
        let name = name.into();
        let range = self.regions[region].range;
        self.blocks.push(BlockData { parent: region, arguments, argument_locations, ops, name, range })
    }

    /// Empties a region. Its blocks are erased unless they are put into a region again.
    pub fn take_blocks(&mut self, region: RegionId) -> Vec<BlockId> {
        std::mem::take(&mut self.regions[region].blocks)
    }

    pub fn append_blocks(&mut self, region: RegionId, blocks: impl IntoIterator<Item = BlockId>) {
        for block in blocks {
            self.blocks[block].parent = region;
            self.regions[region].blocks.push(block);
        }
    }

    pub fn add_argument(&mut self, block: BlockId, ty: Type, name: impl Into<SmolStr>) -> ValueId {
        let id = self.values.next_idx();
        let data = &mut self.blocks[block];
        self.values.push(ValueData { ty, origin: Origin::Argument(block), name: name.into(), range: data.range });
        data.arguments.push(id);
        id
    }

    /// Removes the arguments of a block that `keep` turns down, by their position.
    pub fn retain_arguments(&mut self, block: BlockId, keep: impl Fn(usize) -> bool) {
        let data = &mut self.blocks[block];
        let mut positions = 0..;
        data.arguments.retain(|_| positions.next().is_some_and(&keep));
        positions = 0..;
        data.argument_locations.retain(|_| positions.next().is_some_and(&keep));
    }

    /// The new row cannot be a [segmented](crate::ops::Signature::is_segmented) one.
    pub fn set_kind(&mut self, op: OpId, kind: OpKind) {
        self.ops[op].kind = kind;
        if let Some(rare) = &mut self.ops[op].rare {
            rare.segments = Box::default();
        }
    }

    pub fn attrs_mut(&mut self, op: OpId) -> &mut Attrs {
        &mut self.ops[op].attrs
    }

    pub fn opaque_mut(&mut self, op: OpId) -> Option<&mut Opaque> {
        self.ops[op].rare.as_mut()?.opaque.as_deref_mut()
    }

    pub fn set_type(&mut self, value: ValueId, ty: Type) {
        self.values[value].ty = ty;
    }

    /// All that [`Op::uses`] gives.
    pub fn uses_mut(&mut self, op: OpId) -> &mut [ValueId] {
        &mut self.ops[op].operands
    }

    /// Replaces an op's own operands, and leaves the arguments of its successors. A segmented op needs as many as it had.
    pub fn set_operands(&mut self, op: OpId, operands: impl IntoIterator<Item = ValueId>) {
        let passed_on = &self.op(op).uses()[self.op(op).operands().len()..];
        self.ops[op].operands = operands.into_iter().chain(passed_on.iter().copied()).collect();
    }

    pub fn set_successors(&mut self, op: OpId, successors: impl IntoIterator<Item = (BlockId, Vec<ValueId>)>) {
        let own = self.op(op).operands().len();
        let data = &mut self.ops[op];
        data.operands.truncate(own);
        data.rare_mut().successors.clear();
        for (block, arguments) in successors {
            data.rare_mut().successors.push((block, arguments.len() as u32));
            data.operands.extend(arguments);
        }
    }

    /// Gives a new op the `loc(...)` of the one that it comes from.
    pub fn copy_location(&mut self, from: OpId, to: OpId) {
        if let Some(location) = self.op(from).location().cloned() {
            self.ops[to].rare_mut().location = Some(location);
        }
    }

    /// Gives an op and the arguments of its blocks one location, or none.
    pub fn set_locations(&mut self, op: OpId, location: Option<&Interned<Location>>) {
        if self.op(op).location() != location {
            self.ops[op].rare_mut().location = location.cloned();
        }
        let blocks = self.op(op).regions().flat_map(|region| region.blocks()).map(|block| block.id);
        for block in blocks.collect::<Vec<BlockId>>() {
            let data = &mut self.blocks[block];
            data.argument_locations = vec![location.cloned(); data.arguments.len()];
        }
    }

    /// Applies replacements to every op, in time linear in the body.
    pub fn replace_uses(&mut self, replacements: &mut Replacements) {
        if !replacements.is_empty() {
            for used in self.ops.iter_mut().flat_map(|op| &mut op.operands) {
                *used = replacements.resolve(*used);
            }
        }
    }

    /// How many ops under the root use each value, by [`ValueId::index`].
    pub fn use_counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.value_bound()];
        self.root().walk(&mut |op| {
            for used in op.uses() {
                counts[used.index()] += 1;
            }
        });
        counts
    }
}

#[cfg(test)]
mod tests;
