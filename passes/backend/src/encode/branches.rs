//! Branches and switches.
//!
//! A phi tells edges apart only by the block that they leave from, so where one terminator has several
//! edges to a block, the edges need blocks of their own.

use rustc_hash::FxHashMap;
use smallvec::smallvec;
use spirl_ir::enums::Version;
use spirl_ir::{Attr, Block, BlockId, Op, OpKind, Successor};
use spirl_spv::{Opcode, Word};

use super::control_flow::Header;
use super::function::FunctionEncoder;
use super::writer::Section;
use super::{Id, Words, elements};

struct Edge<'a> {
    target: Block<'a>,
    arguments: Words,
    /// The value that takes this edge of a switch. Empty for the default, and for other branches.
    literal: Words,
}

impl<'a> FunctionEncoder<'_, 'a> {
    pub(super) fn branch(&mut self, op: Op<'a>, header: Option<Header>) {
        let mut edges = op.successors();
        match (op.kind(), edges.next(), edges.next()) {
            (OpKind::Branch, Some(only), _) => {
                let edge = self.edge(only);
                // A selection with nothing to select is no construct.
                self.jump(&edge, header.filter(|header| matches!(header, Header::Loop { .. })));
            }
            (OpKind::BranchConditional, Some(then), Some(otherwise)) => {
                let edges = [self.edge(then), self.edge(otherwise)];
                self.conditional(op, edges, header);
            }
            (OpKind::Switch, ..) => self.switch(op, header),
            _ => self.op(op),
        }
    }

    fn edge(&mut self, Successor { block, arguments, .. }: Successor<'a>) -> Edge<'a> {
        let arguments = arguments.iter().map(|&id| self.value(block.body.value(id))).collect();
        Edge { target: block, arguments, literal: Words::new() }
    }

    fn terminate(&mut self, header: Option<Header>, opcode: Opcode, operands: &[Word]) {
        if let Some(header) = header {
            self.declare(header);
        }
        self.emit(opcode, operands);
    }

    fn jump(&mut self, edge: &Edge<'a>, header: Option<Header>) {
        self.arrive(edge.target, &edge.arguments);
        self.terminate(header, Opcode::Branch, &[self.label(edge.target)]);
    }

    fn conditional(&mut self, op: Op<'a>, [then, otherwise]: [Edge<'a>; 2], header: Option<Header>) {
        let condition = self.value(op.operand(0));
        let weights = elements(op, "branch_weights").iter().filter_map(Attr::as_int).map(|weight| weight as Word);
        let operands =
            |labels: [Id; 2]| [condition].into_iter().chain(labels).chain(weights.clone()).collect::<Words>();

        // From SPIR-V 1.6 on, the two labels must differ even if no phi needs it.
        if then.target != otherwise.target || then.arguments.is_empty() && self.module.version < Version::V1_6 {
            self.arrive(then.target, &then.arguments);
            self.arrive(otherwise.target, &otherwise.arguments);
            let labels = [self.label(then.target), self.label(otherwise.target)];
            self.terminate(header, Opcode::BranchConditional, &operands(labels));
        } else if header.is_some() {
            let detour = self.module.out.fresh_id();
            self.arrive(then.target, &then.arguments);
            self.terminate(header, Opcode::BranchConditional, &operands([self.label(then.target), detour]));
            self.start(detour);
            self.jump(&otherwise, None);
        } else {
            let edges = [&then, &otherwise];
            let arguments = self.choose(&edges, Opcode::BranchConditional, |labels| operands([labels[0], labels[1]]));
            self.jump(&Edge { arguments, ..then }, None);
        }
    }

    fn switch(&mut self, op: Op<'a>, header: Option<Header>) {
        let selector = self.value(op.operand(0));
        let mut edges: Vec<Edge> = op.successors().map(|successor| self.edge(successor)).collect();
        if let Some(Attr::Dense(literals)) = op.attr("literals") {
            // A splat has one number for all the cases.
            for (edge, &bits) in edges[1..].iter_mut().zip(literals.bits.iter().cycle()) {
                edge.literal = self.module.literal(op.operand(0).ty(), bits);
            }
        }
        let mut by_target: FxHashMap<BlockId, Vec<&Edge>> = FxHashMap::default();
        for edge in &edges {
            by_target.entry(edge.target.id).or_default().push(edge);
        }
        let mut arrivals = Vec::new();
        for group in edges.iter().filter_map(|edge| by_target.remove(&edge.target.id)) {
            // The values that lead elsewhere may take any of these edges, so the first is the default.
            let operands = |labels: &[Id]| switch_operands(selector, group.iter().copied(), labels);
            arrivals.push((group[0].target, self.choose(&group, Opcode::Switch, operands)));
        }
        for (target, arguments) in arrivals {
            self.arrive(target, &arguments);
        }
        let labels: Vec<Id> = edges.iter().map(|edge| self.label(edge.target)).collect();
        self.terminate(header, Opcode::Switch, &switch_operands(selector, edges.iter(), &labels));
    }

    /// The arguments of whichever of `edges` to one block is taken. If they differ, a selection of its own
    /// picks them, which leaves the structure around it as it was. `operands` makes that selection's branch
    /// from a label for each edge.
    fn choose(&mut self, edges: &[&Edge<'a>], opcode: Opcode, operands: impl Fn(&[Id]) -> Words) -> Words {
        if edges.iter().all(|edge| edge.arguments == edges[0].arguments) {
            return edges[0].arguments.clone();
        }
        let labels: Vec<Id> = edges.iter().map(|_| self.module.out.fresh_id()).collect();
        let merge = self.module.out.fresh_id();
        self.terminate(Some(Header::Selection { merge, control: 0 }), opcode, &operands(&labels));
        for &label in &labels {
            self.start(label);
            self.emit(Opcode::Branch, &[merge]);
        }
        self.start(merge);
        let mut chosen = Words::new();
        for (index, argument) in edges[0].target.arguments().enumerate() {
            let sources = edges.iter().zip(&labels).flat_map(|(edge, &label)| [edge.arguments[index], label]);
            let (ty, id) = (self.module.ty(argument.ty()), self.module.out.fresh_id());
            self.module.out.define(Section::Draft, Opcode::Phi, Some(ty), id, &sources.collect::<Words>());
            chosen.push(id);
        }
        chosen
    }
}

/// The first edge is the default, whatever its literal.
fn switch_operands<'e>(selector: Id, edges: impl Iterator<Item = &'e Edge<'e>>, labels: &[Id]) -> Words {
    let mut operands: Words = smallvec![selector, labels[0]];
    for (edge, &label) in edges.zip(labels).skip(1) {
        operands.extend_from_slice(&edge.literal);
        operands.push(label);
    }
    operands
}
