//! Flattens regions into SPIR-V's blocks, and turns the arguments of blocks into phis.
//!
//! A block that holds a selection or a loop becomes several, so an edge leaves from whichever label is
//! current at its terminator.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use spirl_ir::{Attr, Block, Body, Op, OpKind, Region};
use spirl_spv::{Opcode, Word};

use super::function::FunctionEncoder;
use super::writer::{DraftPosition, Section};
use super::{Id, NO_ID, Words};

pub(super) struct Flow<'a> {
    /// By [`BlockId::index`](spirl_ir::BlockId::index).
    blocks: Vec<BlockState>,
    /// The blocks that have arguments, each with the place for its phis and their ids.
    joins: Vec<(Block<'a>, DraftPosition, Words)>,
    /// The label of the block being written.
    pub(super) current: Id,
}

#[derive(Clone, Default)]
struct BlockState {
    label: Id,
    /// Among the blocks of its region.
    position: usize,
    is_reached: bool,
    /// For each edge that arrives, the label that it leaves from and then its arguments.
    incoming: Words,
}

/// The construct that a block heads, to be declared just before the block's branch.
#[derive(Clone, Copy)]
pub(super) enum Header {
    Selection { merge: Id, control: Word },
    Loop { merge: Id, continue_target: Id, control: Word },
}

impl Flow<'_> {
    pub(super) fn new(body: &Body) -> Self {
        Flow { blocks: vec![BlockState::default(); body.block_bound()], joins: Vec::new(), current: NO_ID }
    }
}

impl<'a> FunctionEncoder<'_, 'a> {
    /// Encodes the region of a function, whose arguments are bound already.
    pub(super) fn body(&mut self, region: Region<'a>) {
        let order = self.lay_out(region, None);
        self.flow.current = self.label(order[0]);
        self.module.out.emit(Section::Definitions, Opcode::Label, &[self.flow.current]);
        self.contents(order[0], None);
        for &block in &order[1..] {
            self.enter(block);
            self.contents(block, None);
        }
        self.finish_draft();
    }

    pub(super) fn selection(&mut self, op: Op<'a>) {
        let Some((order, merge)) = self.lay_out_construct(op) else { return };
        let header = Header::Selection { merge: self.label(merge), control: self.control(op, "selection_control") };
        for (index, &block) in order.iter().enumerate() {
            // Readers that rebuild regions take the whole header block for the selection's own.
            if index == 0 {
                self.emit(Opcode::Branch, &[self.label(block)]);
            }
            self.enter(block);
            self.contents(block, Some(header).filter(|_| index == 0));
        }
        self.leave(op, merge);
    }

    /// A loop's blocks are its entry, its header, any others, its continue target and its merge.
    pub(super) fn repetition(&mut self, op: Op<'a>) {
        let Some((order, merge)) = self.lay_out_construct(op) else { return };
        let region = merge.region();
        let continue_target = region.blocks().nth_back(1).unwrap_or(merge);
        let header = Header::Loop {
            merge: self.label(merge),
            continue_target: self.label(continue_target),
            control: self.control(op, "loop_control"),
        };
        for (index, &block) in order.iter().enumerate() {
            if index > 0 {
                self.enter(block);
            }
            match Some(header).filter(|_| Some(block) == region.block(1)) {
                // The back edge must lead to the very block that declares the loop.
                Some(header) if !stays_one_block(block) => {
                    let rest = self.module.out.fresh_id();
                    self.declare(header);
                    self.emit(Opcode::Branch, &[rest]);
                    self.start(rest);
                    self.contents(block, None);
                }
                header => self.contents(block, header),
            }
        }
        self.leave(op, merge);
    }

    pub(super) fn declare(&mut self, header: Header) {
        match header {
            Header::Selection { merge, control } => self.emit(Opcode::SelectionMerge, &[merge, control]),
            Header::Loop { merge, continue_target, control } => {
                self.emit(Opcode::LoopMerge, &[merge, continue_target, control]);
            }
        }
    }

    pub(super) fn label(&self, block: Block<'a>) -> Id {
        self.flow.blocks[block.id.index()].label
    }

    pub(super) fn start(&mut self, label: Id) {
        self.emit(Opcode::Label, &[label]);
        self.flow.current = label;
    }

    /// Records an edge from the current block.
    pub(super) fn arrive(&mut self, target: Block<'a>, arguments: &[Id]) {
        if !arguments.is_empty() {
            let incoming = &mut self.flow.blocks[target.id.index()].incoming;
            incoming.push(self.flow.current);
            incoming.extend_from_slice(arguments);
        }
    }

    fn control(&mut self, op: Op<'a>, name: &str) -> Word {
        if let Some(Attr::Enum(control)) = op.attr(name) { self.enumerant(*control) } else { 0 }
    }

    /// A construct's merge block, and the order of the others. `None` for an empty construct.
    fn lay_out_construct(&mut self, op: Op<'a>) -> Option<(Vec<Block<'a>>, Block<'a>)> {
        let region = op.regions().next()?;
        let merge = region.blocks().next_back()?;
        let order = self.lay_out(region, Some(merge));
        if order.is_empty() {
            self.merge(op, merge);
            return None;
        }
        Some((order, merge))
    }

    /// Labels the blocks of a region, and orders all but `merge` so that each comes after those that
    /// dominate it. Of the blocks that can be next, the first in the text is. Unreachable ones come last.
    fn lay_out(&mut self, region: Region<'a>, merge: Option<Block<'a>>) -> Vec<Block<'a>> {
        for (position, block) in region.blocks().enumerate() {
            let label = self.module.out.fresh_id();
            let name = if block.name().is_empty() { "entry" } else { block.name() };
            self.module.out.describe(label, || format!("^{name}"));
            let state = &mut self.flow.blocks[block.id.index()];
            (state.label, state.position) = (label, position);
        }
        let mut order = Vec::with_capacity(region.blocks().len());
        let mut ready = BinaryHeap::from([Reverse(0)]);
        while let Some(block) = ready.pop().and_then(|Reverse(position)| region.block(position)) {
            if !std::mem::replace(&mut self.flow.blocks[block.id.index()].is_reached, true) {
                order.push(block);
                ready.extend(block.successors().map(|next| Reverse(self.flow.blocks[next.id.index()].position)));
            }
        }
        order.extend(region.blocks().filter(|block| !self.flow.blocks[block.id.index()].is_reached));
        order.retain(|&block| Some(block) != merge);
        order
    }

    fn enter(&mut self, block: Block<'a>) {
        self.module.out.site.op = block.last_op().unwrap_or(block.region().op());
        self.start(self.label(block));
        if block.arguments().len() > 0 {
            let phis = block.arguments().map(|argument| self.define(argument)).collect();
            self.flow.joins.push((block, self.module.out.draft_end(), phis));
        }
    }

    fn contents(&mut self, block: Block<'a>, header: Option<Header>) {
        for op in block.ops() {
            if op.successors().len() > 0 {
                self.module.out.site.op = op;
                self.branch(op, header);
            } else {
                self.op(op);
            }
        }
    }

    /// The code after a construct goes on in its merge block.
    fn leave(&mut self, construct: Op<'a>, merge: Block<'a>) {
        self.enter(merge);
        self.merge(construct, merge);
    }

    fn merge(&mut self, construct: Op<'a>, merge: Block<'a>) {
        for op in merge.ops() {
            if op.kind() == OpKind::Merge {
                let results: Words = op.operands().map(|value| self.value(value)).collect();
                self.bind_all(construct.results(), &results);
            } else {
                self.op(op);
            }
        }
    }

    /// Copies the draft into the function, with each block's phis after its label.
    fn finish_draft(&mut self) {
        let mut copied = DraftPosition::default();
        for (block, position, phis) in std::mem::take(&mut self.flow.joins) {
            self.module.out.copy_draft(copied, position, Section::Definitions);
            copied = position;
            self.module.out.site.op = block.region().op();
            let edges = self.flow.blocks[block.id.index()].incoming.chunks_exact(1 + phis.len());
            for (index, argument) in block.arguments().enumerate() {
                let sources: Words = edges.clone().flat_map(|edge| [edge[1 + index], edge[0]]).collect();
                let opcode = if sources.is_empty() { Opcode::Undef } else { Opcode::Phi };
                let ty = self.module.ty(argument.ty());
                self.module.out.define(Section::Definitions, opcode, Some(ty), phis[index], &sources);
            }
        }
        self.module.out.copy_draft(copied, self.module.out.draft_end(), Section::Definitions);
        self.module.out.clear_draft();
    }
}

/// Whether a block is encoded as a single one, and ends in a branch that can follow `OpLoopMerge`.
fn stays_one_block(block: Block<'_>) -> bool {
    let mut targets = block.successors();
    matches!(block.last_op().map(Op::kind), Some(OpKind::Branch | OpKind::BranchConditional))
        && targets.next() != targets.next()
        && !block.ops().any(|op| matches!(op.kind(), OpKind::Selection | OpKind::Loop))
}
