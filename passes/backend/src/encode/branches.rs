//! Branches and switches.

use smallvec::smallvec;
use spirl_ir::{Attr, Op, OpKind, keys};
use spirl_spv::{Opcode, Word};

use super::control_flow::Header;
use super::function::FunctionEncoder;
use super::{Words, elements};

impl<'a> FunctionEncoder<'_, 'a> {
    /// `header` is the construct that the branch's block heads.
    pub(super) fn branch(&mut self, op: Op<'a>, mut header: Option<Header>) {
        let labels = op.successors().map(|edge| self.label(edge.block)).collect::<Words>();
        let (opcode, operands) = match op.kind() {
            OpKind::Branch => {
                // A selection with nothing to select is no construct.
                header = header.filter(|header| matches!(header, Header::Loop { .. }));
                (Opcode::Branch, labels)
            }
            OpKind::BranchConditional => (Opcode::BranchConditional, self.conditional_operands(op, &labels)),
            OpKind::Switch => (Opcode::Switch, self.switch_operands(op, &labels)),
            _ => return self.op(op),
        };
        for edge in op.successors() {
            self.arrive(edge);
        }
        if let Some(header) = header {
            self.declare(header);
        }
        self.emit(opcode, &operands);
    }

    fn conditional_operands(&mut self, op: Op<'a>, labels: &[Word]) -> Words {
        let mut operands: Words = smallvec![self.value(op.operand(0))];
        operands.extend_from_slice(labels);
        operands
            .extend(elements(op, keys::BRANCH_WEIGHTS).iter().filter_map(Attr::as_int).map(|weight| weight as Word));
        operands
    }

    /// The first label is the default.
    fn switch_operands(&mut self, op: Op<'a>, labels: &[Word]) -> Words {
        let mut operands: Words = smallvec![self.value(op.operand(0)), labels[0]];
        if let Some(Attr::Dense(literals)) = op.attr(keys::LITERALS) {
            // A splat has one number for all the cases.
            for (&label, &bits) in labels[1..].iter().zip(literals.bits.iter().cycle()) {
                operands.extend(self.module.literal(op.operand(0).ty(), bits));
                operands.push(label);
            }
        }
        operands
    }
}
