//! Flattens regions into SPIR-V's blocks, and turns the arguments of blocks into phis.
//!
//! A block that holds a selection or a loop becomes several, so an edge leaves from whichever label is
//! current at its terminator.

use spirl_ir::{Attr, Block, Body, Op, OpKind, Region, Successor, keys};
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
    current: Id,
}

#[derive(Clone, Default)]
struct BlockState {
    label: Id,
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
        let Some(entry) = region.entry() else { return };
        self.label_blocks(region);
        self.flow.current = self.label(entry);
        self.module.out.emit(Section::Definitions, Opcode::Label, &[self.flow.current]);
        self.contents(entry, None);
        for block in region.blocks().skip(1) {
            self.enter(block);
            self.contents(block, None);
        }
        self.finish_draft();
    }

    pub(super) fn selection(&mut self, op: Op<'a>) {
        let Some(merge) = self.open_construct(op) else { return };
        let header = Header::Selection { merge: self.label(merge), control: self.control(op, keys::SELECTION_CONTROL) };
        for (index, block) in before(merge).enumerate() {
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
        let Some(merge) = self.open_construct(op) else { return };
        let continue_target = merge.region().blocks().nth_back(1).unwrap_or(merge);
        let header = Header::Loop {
            merge: self.label(merge),
            continue_target: self.label(continue_target),
            control: self.control(op, keys::LOOP_CONTROL),
        };
        for (index, block) in before(merge).enumerate() {
            if index > 0 {
                self.enter(block);
            }
            self.contents(block, Some(header).filter(|_| index == 1));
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

    /// Records an edge from the current block. Several to one target pass the same arguments, and count as one.
    pub(super) fn arrive(&mut self, edge: Successor<'a>) {
        let arguments: Words = edge.arguments.iter().map(|&id| self.value(edge.block.body.value(id))).collect();
        let incoming = &mut self.flow.blocks[edge.block.id.index()].incoming;
        if !arguments.is_empty() && incoming.iter().nth_back(arguments.len()) != Some(&self.flow.current) {
            incoming.push(self.flow.current);
            incoming.extend_from_slice(&arguments);
        }
    }

    fn control(&mut self, op: Op<'a>, name: &str) -> Word {
        if let Some(Attr::Enum(control)) = op.attr(name) { self.enumerant(*control) } else { 0 }
    }

    /// A construct's merge block. `None` if it has no other, so that nothing is left to encode.
    fn open_construct(&mut self, op: Op<'a>) -> Option<Block<'a>> {
        let region = op.regions().next()?;
        let merge = region.blocks().next_back()?;
        self.label_blocks(region);
        if region.blocks().len() == 1 {
            self.merge(op, merge);
            return None;
        }
        Some(merge)
    }

    fn label_blocks(&mut self, region: Region<'a>) {
        for block in region.blocks() {
            let label = self.module.out.fresh_id();
            let name = if block.name().is_empty() { "entry" } else { block.name() };
            self.module.out.describe(label, || format!("^{name}"));
            self.flow.blocks[block.id.index()].label = label;
        }
    }

    fn enter(&mut self, block: Block<'a>) {
        self.module.out.site.op = block.last_op().unwrap_or(block.region().op());
        self.flow.current = self.label(block);
        self.emit(Opcode::Label, &[self.flow.current]);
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

/// The other blocks of a construct.
fn before(merge: Block<'_>) -> impl Iterator<Item = Block<'_>> {
    merge.region().blocks().take_while(move |&block| block != merge)
}
