//! The instructions of the core and of the extended sets.

use std::fmt;

use rspirv::grammar::{BaseInstruction, INSTRUCTION_TABLE, LogicalOperand, OperandQuantifier, ext_inst_table, reflect};

use super::availability::Listed;
use super::supplement::enumerations::kind_from_rspirv;
use super::supplement::instructions::INSTRUCTIONS;
use super::{Availability, Class, InstructionSet, Operand, OperandKind, Quantifier};
use crate::{Opcode, Word};

#[derive(Debug)]
pub struct Instruction {
    pub set: InstructionSet,
    /// Its opcode, or its number in an extended set.
    pub number: Word,
    /// Without the `Op` of the core.
    pub name: &'static str,
    pub class: Class,
    /// The names that it had before, mostly those of a vendor's extension.
    pub aliases: &'static [&'static str],
    listed: Listed,
    /// With commas between them.
    operand_names: &'static str,
    /// Given where `rspirv` lacks the instruction or is out of date. Then `listed` has its needs too.
    own_operands: Option<&'static [Operand]>,
}

pub(super) const fn row(
    set: InstructionSet,
    number: Word,
    name: &'static str,
    class: Class,
    listed: Listed,
) -> Instruction {
    Instruction { set, number, name, class, aliases: &[], listed, operand_names: "", own_operands: None }
}

macro_rules! instruction_sets {
    ($($set:ident $name:literal $import_name:literal $rows:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum InstructionSet { $($set,)* }

        impl InstructionSet {
            pub const ALL: &[InstructionSet] = &[$(InstructionSet::$set,)*];

            /// The [`import_name`](Self::import_name), less a revision that grows with the set. Empty for the core.
            pub fn name(self) -> &'static str {
                match self { $(InstructionSet::$set => $name,)* }
            }

            /// The operand of `OpExtInstImport`.
            pub fn import_name(self) -> &'static str {
                match self { $(InstructionSet::$set => $import_name,)* }
            }

            /// In the order of their numbers.
            pub fn instructions(self) -> &'static [Instruction] {
                &INSTRUCTIONS[match self { $(InstructionSet::$set => $rows,)* }]
            }
        }
    };
}

pub(super) use instruction_sets;

impl InstructionSet {
    pub fn instruction(self, number: Word) -> Option<&'static Instruction> {
        let all = self.instructions();
        Some(&all[all.binary_search_by_key(&number, |each| each.number).ok()?])
    }

    /// By its name or an alias.
    pub fn instruction_named(self, name: &str) -> Option<&'static Instruction> {
        self.instructions().iter().find(|each| each.name == name || each.aliases.contains(&name))
    }

    /// Whether its instructions can be dropped without changing what a module does.
    pub fn is_non_semantic(self) -> bool {
        self.name().starts_with("NonSemantic.")
    }
}

/// What `rspirv` says of an instruction.
struct RspirvRow {
    operands: &'static [LogicalOperand],
    capabilities: &'static [rspirv::spirv::Capability],
    extensions: &'static [&'static str],
}

impl RspirvRow {
    fn of<Op: Copy + Into<Word>>(row: &'static BaseInstruction<'static, Op>) -> RspirvRow {
        RspirvRow { operands: row.operands, capabilities: row.capabilities, extensions: row.extensions }
    }
}

impl Instruction {
    pub const COUNT: usize = INSTRUCTIONS.len();

    pub(super) const fn operand_names(self, operand_names: &'static str) -> Instruction {
        Instruction { operand_names, ..self }
    }

    pub(super) const fn aliases(self, aliases: &'static [&'static str]) -> Instruction {
        Instruction { aliases, ..self }
    }

    pub(super) const fn beyond_rspirv(self, operands: &'static [Operand]) -> Instruction {
        Instruction { own_operands: Some(operands), ..self }
    }

    /// Those of the core, and then those of each extended set.
    pub fn all() -> &'static [Instruction] {
        INSTRUCTIONS
    }

    /// Its place in [`all`](Self::all).
    #[inline]
    pub fn index(&self) -> usize {
        INSTRUCTIONS.element_offset(self).expect("every instruction is in the table")
    }

    /// `None` for an extended instruction, and for one that is newer than `rspirv`.
    pub fn opcode(&self) -> Option<Opcode> {
        if self.set == InstructionSet::Core { Opcode::from_u32(self.number) } else { None }
    }

    /// Those of an extended instruction are the ones that follow its number in the `OpExtInst`.
    pub fn operands(&self) -> Vec<Operand> {
        let mut operands = match self.own_operands {
            Some(operands) => operands.to_vec(),
            None => self.in_rspirv().operands.iter().map(operand_from_rspirv).collect(),
        };
        for (operand, name) in operands.iter_mut().zip(self.operand_names.split(',')) {
            operand.name = name;
        }
        operands
    }

    pub fn availability(&self) -> Availability {
        let listed = self.listed.availability();
        if self.own_operands.is_some() {
            return listed;
        }
        let RspirvRow { capabilities, extensions, .. } = self.in_rspirv();
        Availability { capabilities: capabilities.iter().map(|&each| each as u32).collect(), extensions, ..listed }
    }

    pub fn has_result(&self) -> bool {
        self.set != InstructionSet::Core || self.takes(OperandKind::Result)
    }

    pub fn has_result_type(&self) -> bool {
        self.set != InstructionSet::Core || self.takes(OperandKind::ResultType)
    }

    fn takes(&self, kind: OperandKind) -> bool {
        match self.own_operands {
            Some(operands) => operands.iter().any(|each| each.kind == kind),
            None => self.in_rspirv().operands.iter().any(|each| operand_from_rspirv(each).kind == kind),
        }
    }

    pub fn is_terminator(&self) -> bool {
        // The grammar does not say, and `rspirv` is older than `OpAbortKHR`.
        self.opcode().is_some_and(reflect::is_block_terminator) || self.name == "AbortKHR"
    }

    fn in_rspirv(&self) -> RspirvRow {
        let row = match self.set {
            InstructionSet::Core => INSTRUCTION_TABLE.lookup_opcode(self.number).map(RspirvRow::of),
            set => ext_inst_table(set.name()).and_then(|table| table.lookup_opcode(self.number)).map(RspirvRow::of),
        };
        row.expect("the supplement has what rspirv lacks")
    }
}

fn operand_from_rspirv(operand: &LogicalOperand) -> Operand {
    let quantifier = match operand.quantifier {
        OperandQuantifier::One => Quantifier::One,
        OperandQuantifier::ZeroOrOne => Quantifier::Optional,
        OperandQuantifier::ZeroOrMore => Quantifier::Many,
    };
    Operand { kind: kind_from_rspirv(operand.kind), quantifier, name: "" }
}

/// `OpIAdd`, or `GLSL.std.450.Sqrt`.
impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.set {
            InstructionSet::Core => write!(f, "Op{}", self.name),
            set => write!(f, "{}.{}", set.name(), self.name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_supplement_fits_rspirv() {
        for (index, instruction) in Instruction::all().iter().enumerate() {
            let named = instruction.operand_names.split_terminator(',').count();
            assert!(instruction.operands().len() >= named, "{instruction}");
            assert_eq!(instruction.set.instruction(instruction.number).map(Instruction::index), Some(index));
        }
        for theirs in INSTRUCTION_TABLE.iter() {
            let ours = InstructionSet::Core.instruction_named(theirs.opname);
            assert_eq!(ours.and_then(Instruction::opcode), Some(theirs.opcode), "{}", theirs.opname);
        }
    }

    #[test]
    fn an_instruction_is_put_together_from_both() {
        let difference = InstructionSet::Core.instruction_named("PtrDiff").unwrap();
        let names: Vec<_> = difference.operands().iter().map(|operand| operand.name).collect();
        assert_eq!(names, ["", "", "Operand 1", "Operand 2"]);
        assert_eq!((difference.availability().version, difference.availability().capabilities[0]), (Some(4), 4));
    }

    #[test]
    fn an_instruction_may_be_newer_than_rspirv() {
        let abort = InstructionSet::Core.instruction_named("AbortKHR").unwrap();
        assert_eq!((abort.opcode(), abort.operands().len(), abort.is_terminator()), (None, 2, true));
    }
}
