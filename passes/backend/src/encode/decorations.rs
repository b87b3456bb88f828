//! Decorations, and the operands that they share with types and execution modes.
//!
//! The Khronos grammar says what operands each decoration takes, so none is a special case.

use smallvec::smallvec;
use spirl_ir::enums::{Decoration, Enum};
use spirl_ir::static_operand::StaticOperand;
use spirl_ir::types::Decorated;
use spirl_ir::{Op, Place, Type};
use spirl_spv::{InstructionSet, Opcode, Operand, Word};
use spirl_verify::INVALID_DECORATION;

use super::writer::Section;
use super::{Encoder, Id, Words};

/// A decorating instruction, less its target.
pub(super) struct Encoded {
    pub(super) opcode: Word,
    pub(super) operands: Words,
}

impl Encoded {
    pub(super) fn on_member(mut self, index: Word) -> Encoded {
        self.operands.insert(0, index);
        let opcode = match Opcode::from_u32(self.opcode) {
            Some(Opcode::DecorateString) => Opcode::MemberDecorateString.into(),
            Some(Opcode::DecorateId) => {
                InstructionSet::Core.instruction_named("MemberDecorateIdEXT").expect("the grammar has it").number
            }
            _ => Opcode::MemberDecorate.into(),
        };
        Encoded { opcode, ..self }
    }
}

impl Encoder<'_> {
    pub(super) fn apply(&mut self, target: Id, decorations: &[Encoded]) {
        for decoration in decorations {
            self.out.emit_parts(Section::Decorations, decoration.opcode, &[target], &decoration.operands);
        }
    }

    #[inline]
    pub(super) fn decorate(&mut self, target: Id, op: Op<'_>) {
        if !op.attrs().is_empty() {
            let decorations = self.decorations_of(op);
            self.apply(target, &decorations);
        }
    }

    pub(super) fn decorations_of(&mut self, op: Op<'_>) -> Vec<Encoded> {
        for name in op.unknown_decorations() {
            let advice = match Decoration::closest_attr_name(name) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "remove it, or give it a dialect prefix".to_owned(),
            };
            self.out.report(INVALID_DECORATION, Place::attr(name), format!("`{name}` is not a decoration; {advice}"));
        }
        op.decorations().iter().filter_map(|(name, each)| self.decoration(each, Place::attr(name))).collect()
    }

    pub(super) fn decorations(&mut self, list: &[Decorated]) -> Vec<Encoded> {
        list.iter().filter_map(|each| self.decoration(each, Place::Name)).collect()
    }

    fn decoration(&mut self, decorated: &Decorated, place: Place) -> Option<Encoded> {
        let arguments =
            decorated.arguments().map_err(|message| self.out.report(INVALID_DECORATION, place, message)).ok()?;
        let opcode = match arguments[..] {
            _ if takes_ids(decorated.decoration.parameters()) => Opcode::DecorateId,
            [StaticOperand::String(_)] => Opcode::DecorateString,
            _ => Opcode::Decorate,
        };
        let mut operands: Words = smallvec![decorated.decoration.word()];
        operands.extend(self.arguments(&arguments));
        Some(Encoded { opcode: opcode.into(), operands })
    }

    pub(super) fn arguments(&mut self, arguments: &[StaticOperand]) -> Words {
        let mut words = Words::new();
        for argument in arguments {
            match argument {
                StaticOperand::Word(word) => words.push(*word),
                StaticOperand::String(text) => words.extend(self.out.string(text)),
                StaticOperand::Enumerant(enumerant) => words.push(enumerant.word),
                StaticOperand::Type(ty) => words.push(self.part(ty)),
                StaticOperand::Constant(number, ty) if *ty == Type::I32 => {
                    words.push(self.u32_constant(*number as u32))
                }
                StaticOperand::Constant(number, ty) => words.push(self.scalar(ty, *number as u64)),
                StaticOperand::EnumerantConstant(enumerant) => words.push(self.u32_constant(enumerant.word)),
                StaticOperand::Symbol(name) => words.push(self.symbol_named(name)),
            }
        }
        words
    }
}

pub(super) fn takes_ids(expected: &[Operand]) -> bool {
    expected.iter().any(|operand| operand.kind.is_id())
}
