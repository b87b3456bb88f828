//! What a pattern works with.

use spirl_ir::ops::Traits;
use spirl_ir::{BlockId, Body, Copies, NewOp, Op, OpId, OpKind, Place, RegionId, Type, ValueId};
use spirl_verify::Target;

use super::{Changes, Growth, Parts, Rewritten, TypeRule, Values};
use crate::Settings;
use crate::context::Context;
use crate::emit::Emitter;

/// Writes the replacement of one op. [`crate::builder`] adds the common ops to it.
pub(crate) struct Rewriter<'a> {
    pub(crate) emit: Emitter<'a>,
    pub(crate) op: OpId,
    pub(crate) cx: &'a Context<'a>,
    pub(crate) settings: &'a Settings,
    pub(crate) changes: &'a mut Changes,
    pub(super) types: Option<&'a dyn TypeRule>,
    pub(super) growth: &'a Growth,
    /// How many ops the body had when the pattern began.
    pub(super) first_new: usize,
}

impl Rewriter<'_> {
    /// The op to rewrite. One that a pattern made may be in no block yet.
    pub(crate) fn source(&self) -> Op<'_> {
        self.emit.body.op(self.op)
    }

    /// Where the function is to run.
    pub(crate) fn target(&self) -> Target {
        self.cx.target(self.emit.body.root())
    }

    pub(crate) fn operand(&self, index: usize) -> ValueId {
        self.source().uses()[index]
    }

    pub(crate) fn operands(&self) -> Values {
        self.source().operands().map(|operand| operand.id).collect()
    }

    /// The operands in the slot of this name.
    pub(crate) fn group(&self, slot: &str) -> Values {
        self.source().operand_group(slot).into()
    }

    pub(crate) fn result_type(&self, index: usize) -> Type {
        self.source().results().nth(index).expect("the op has this result").ty().clone()
    }

    pub(crate) fn type_of(&self, value: ValueId) -> Type {
        self.emit.type_of(value)
    }

    /// What has replaced a value. The operands of the ops in the source's regions are not replaced yet.
    pub(crate) fn current(&mut self, value: ValueId) -> ValueId {
        self.changes.replacements.resolve(value)
    }

    /// What stands for a value under the type rule, which may be the value itself. What this pattern has made or
    /// moved is not rewritten yet, and so is still whole.
    pub(crate) fn parts(&mut self, value: ValueId) -> Rewritten<Parts> {
        let value = self.current(value);
        if let Some(parts) = self.changes.parts.get(&value) {
            return Ok(parts.clone());
        }
        match self.types.filter(|rule| rule.splits(self.emit.body.value(value).ty())) {
            Some(rule) => Ok(self.settled(|rw| rule.split(rw, value))?[..].into()),
            None => Ok([value].into()),
        }
    }

    pub(crate) fn part_types(&self, ty: &Type) -> Rewritten<Vec<Type>> {
        match self.types.filter(|rule| rule.splits(ty)) {
            Some(rule) => rule.parts(ty),
            None => Ok(vec![ty.clone()]),
        }
    }

    /// The value, put together again if it was taken apart.
    pub(super) fn whole(&mut self, value: ValueId) -> Rewritten<ValueId> {
        let value = self.current(value);
        let Some((rule, parts)) = self.types.zip(self.changes.parts.get(&value).cloned()) else { return Ok(value) };
        let ty = self.type_of(value);
        self.settled(|rw| rule.join(rw, &parts, &ty))
    }

    /// Keeps the patterns from the ops that `work` creates.
    pub(crate) fn settled<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.emit.ops.len();
        let result = work(self);
        self.changes.settled.extend(&self.emit.ops[first..]);
        result
    }

    /// Refuses at once if this many more ops would pass the limit on growth.
    pub(crate) fn reserve(&self, ops: u64) -> Rewritten<()> {
        self.growth.check(ops.saturating_add((self.emit.body.op_bound() - self.first_new) as u64))
    }

    /// For an op that stays: has it dropped, with no refusal, if nothing reads it in the end.
    pub(crate) fn drop_if_unread(&mut self) {
        self.changes.optional.insert(self.op);
    }

    /// Gives an op one more region, of one empty block, and gives that with its arguments.
    pub(crate) fn add_block(&mut self, op: OpId, arguments: &[Type]) -> (BlockId, Values) {
        let region = self.emit.body.add_region(op);
        let block = self.emit.append_block(region, "");
        (block, arguments.iter().map(|ty| self.emit.body.add_argument(block, ty.clone(), "")).collect())
    }

    /// Puts the ops that `work` creates at the end of a block.
    pub(crate) fn fill<T>(&mut self, block: BlockId, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::take(&mut self.emit.ops);
        let result = work(self);
        let inner = std::mem::replace(&mut self.emit.ops, outer);
        self.emit.body.append_ops(block, inner);
        result
    }

    /// Moves the ops of a block here, with `arguments` for its own, and gives what its terminator yields.
    pub(crate) fn inline(&mut self, block: BlockId, arguments: &[ValueId]) -> Values {
        for (old, &new) in self.emit.body.block(block).arguments().zip(arguments) {
            self.changes.replacements.insert(old.id, new);
        }
        let (ops, yielded) = contents(self.emit.body, block);
        self.emit.body.take_ops(block);
        self.emit.ops.extend(ops);
        yielded.into_iter().map(|value| self.current(value)).collect()
    }

    /// The same by copying, which leaves the block as it is.
    pub(crate) fn copy(&mut self, block: BlockId, arguments: &[ValueId]) -> Rewritten<Values> {
        self.reserve(0)?;
        let body = &mut *self.emit.body;
        let mut copies = Copies::default();
        copies.values.extend(body.block(block).arguments().map(|old| old.id).zip(arguments.iter().copied()));
        let (ops, yielded) = contents(body, block);
        let first = body.op_bound();
        for op in ops {
            self.emit.ops.push(copy_op(body, op, &mut copies)?);
        }
        // Only now does every value have its copy: a use may come before its definition in the text.
        let copy_of = |value: ValueId| copies.values.get(&value).copied().unwrap_or(value);
        for op in body.ops_since(first).map(|op| op.id).collect::<Vec<OpId>>() {
            for used in body.uses_mut(op) {
                *used = copy_of(*used);
            }
        }
        Ok(yielded.into_iter().map(|value| self.current(copy_of(value))).collect())
    }
}

/// The ops of a block before its terminator, and the operands of that.
fn contents(body: &Body, block: BlockId) -> (Vec<OpId>, Values) {
    let mut ops: Vec<OpId> = body.block(block).ops().map(|op| op.id).collect();
    let terminator = ops.pop_if(|last| body.op(*last).is(Traits::TERMINATOR));
    (ops, terminator.map_or_else(Values::new, |terminator| body.op(terminator).uses().into()))
}

/// The copy still uses the values that the original does.
fn copy_op(body: &mut Body, op: OpId, copies: &mut Copies) -> Rewritten<OpId> {
    let old = body.op(op);
    if old.kind() == OpKind::Opaque || old.inner().is_some() {
        return Err(format!("spirl has no conversion for the `{}` in it", old.name()));
    }
    let regions: Vec<RegionId> = old.regions().map(|region| region.id).collect();
    let edges: Vec<_> = old.successors().map(|edge| (copies.blocks[&edge.block.id], edge.arguments.to_vec())).collect();
    let copy = body.create(NewOp::like(old), old.range_of(Place::Name));
    body.copy_location(op, copy);
    if !edges.is_empty() {
        body.set_successors(copy, edges);
    }
    copies.values.extend(body.op(op).results().zip(body.op(copy).results()).map(|(old, new)| (old.id, new.id)));
    for old in regions {
        let region = body.add_region(copy);
        let blocks: Vec<BlockId> = body.region(old).blocks().map(|block| block.id).collect();
        for &block in &blocks {
            let new = body.create_block(region, "");
            body.append_blocks(region, [new]);
            copies.blocks.insert(block, new);
            let arguments: Vec<_> = body.block(block).arguments().map(|old| (old.id, old.ty().clone())).collect();
            for (old, ty) in arguments {
                copies.values.insert(old, body.add_argument(new, ty, ""));
            }
        }
        for block in blocks {
            for inner in body.block(block).ops().map(|op| op.id).collect::<Vec<OpId>>() {
                let inner = copy_op(body, inner, copies)?;
                body.append_ops(copies.blocks[&block], [inner]);
            }
        }
    }
    Ok(copy)
}
