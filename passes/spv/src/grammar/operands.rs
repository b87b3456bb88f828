//! What an instruction takes, and the walk through it that reading, checking and encoding share.

use super::{Enumeration, Instruction};
use crate::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand {
    pub kind: OperandKind,
    pub quantifier: Quantifier,
    /// Empty if the grammar gives none.
    pub name: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperandKind {
    ResultType,
    Result,
    Id,
    /// The id of an integer that holds a [`Enumeration::Scope`].
    ScopeId,
    /// The id of an integer that holds a [`Enumeration::MemorySemantics`].
    SemanticsId,
    Integer,
    String,
    Float,
    /// A number of the result's type.
    Number,
    /// The opcode that an `OpSpecConstantOp` wraps, whose operands follow it.
    Opcode,
    IntegerAndId,
    IdAndInteger,
    IdAndId,
    Enum(Enumeration),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    One,
    Optional,
    Many,
}

pub(super) const fn one(kind: OperandKind) -> Operand {
    Operand { kind, quantifier: Quantifier::One, name: "" }
}

pub(super) const fn optional(kind: OperandKind) -> Operand {
    Operand { quantifier: Quantifier::Optional, ..one(kind) }
}

pub(super) const fn many(kind: OperandKind) -> Operand {
    Operand { quantifier: Quantifier::Many, ..one(kind) }
}

impl Operand {
    pub(super) const fn named(self, name: &'static str) -> Operand {
        Operand { name, ..self }
    }
}

impl OperandKind {
    pub fn is_id(self) -> bool {
        matches!(self, OperandKind::Id | OperandKind::ScopeId | OperandKind::SemanticsId)
    }

    /// The halves of a pair.
    pub fn halves(self) -> Option<(OperandKind, OperandKind)> {
        match self {
            OperandKind::IntegerAndId => Some((OperandKind::Integer, OperandKind::Id)),
            OperandKind::IdAndInteger => Some((OperandKind::Id, OperandKind::Integer)),
            OperandKind::IdAndId => Some((OperandKind::Id, OperandKind::Id)),
            _ => None,
        }
    }
}

/// The operands that an instruction has yet to be given. Pairs come apart, so each operand is one item.
#[derive(Clone, Debug)]
pub struct Operands {
    /// The next is the last.
    pending: Vec<Operand>,
}

impl Operands {
    /// All of an instruction's operands but its result and the result's type.
    pub fn of(instruction: &Instruction) -> Operands {
        let mut operands = Operands { pending: Vec::new() };
        operands.expect_those_of(instruction);
        operands
    }

    /// What the next item would be, or `None` if there can be no more.
    pub fn peek(&self) -> Option<Operand> {
        let next = *self.pending.last()?;
        Some(Operand { kind: next.kind.halves().map_or(next.kind, |(first, _)| first), ..next })
    }

    /// Moves past one item.
    pub fn take(&mut self) -> Option<Operand> {
        let taken = self.peek()?;
        let whole = self.pending.pop()?;
        if whole.quantifier == Quantifier::Many {
            self.pending.push(whole);
        }
        if let Some((_, second)) = whole.kind.halves() {
            self.pending.push(one(second).named(whole.name));
        }
        Some(taken)
    }

    /// Makes the parameters of the enumerant that was just taken come next.
    pub fn expect_parameters(&mut self, kind: Enumeration, word: Word) {
        self.pending.extend(kind.parameters(word).rev());
    }

    /// Makes the operands of the opcode that was just taken come next.
    pub fn expect_those_of(&mut self, instruction: &Instruction) {
        let is_given = |operand: &Operand| !matches!(operand.kind, OperandKind::ResultType | OperandKind::Result);
        self.pending.extend(instruction.operands().into_iter().filter(is_given).rev());
    }

    /// All that may still come, as far as that is known.
    pub fn remaining(&self) -> impl Iterator<Item = Operand> {
        self.pending.iter().rev().copied()
    }

    /// The first operand that the instruction cannot end without.
    pub fn missing(&self) -> Option<Operand> {
        self.remaining().find(|operand| operand.quantifier == Quantifier::One)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::InstructionSet;

    fn operands(name: &str) -> Operands {
        Operands::of(InstructionSet::Core.instruction_named(name).unwrap())
    }

    #[test]
    fn an_enumerant_brings_its_parameters() {
        let mut load = operands("Load");
        assert_eq!(load.take().unwrap().name, "Pointer");
        assert_eq!(load.missing(), None);
        assert_eq!(load.take().unwrap().kind, OperandKind::Enum(Enumeration::MemoryAccess));
        load.expect_parameters(Enumeration::MemoryAccess, 0x2);
        assert_eq!(load.missing().unwrap().kind, OperandKind::Integer);
        load.take();
        assert_eq!(load.take(), None);
    }

    #[test]
    fn a_pair_is_whole_or_absent() {
        let mut phi = operands("Phi");
        for _ in 0..2 {
            assert_eq!(phi.missing(), None);
            phi.take();
            assert!(phi.missing().is_some());
            phi.take();
        }
    }
}
