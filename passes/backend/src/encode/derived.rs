//! The ops that are derived from the grammar, whose arguments are the instruction's operands as they stand.

use spirl_ir::ops::derived::{Argument, Home, wrapped_instruction};
use spirl_ir::{Attr, Op, OpKind, Value, keys};
use spirl_spv::{Class, Instruction, Opcode, OperandKind, Word};

use super::function::FunctionEncoder;
use super::writer::Section;
use super::{Encoder, Id, Words};

impl<'a> FunctionEncoder<'_, 'a> {
    pub(super) fn derived(&mut self, op: Op<'a>, instruction: &Instruction) {
        let values: Words = op.operands().map(|value| self.value(value)).collect();
        let (opcode, operands) = self.module.derived_words(op, instruction, &values);
        if !instruction.has_result() {
            let section = if instruction.class == Class::Annotation { Section::Decorations } else { Section::Draft };
            return self.module.out.emit(section, opcode, &operands);
        }
        let section = match Home::of(instruction) {
            Home::Constant => Section::Globals,
            _ if op.kind() == OpKind::OpUntypedVariableKHR => Section::Definitions,
            _ => Section::Draft,
        };
        let result = op.results().next();
        let ty = self.module.result_type(result.map(Value::ty));
        let id = match result {
            Some(result) => self.define(result),
            None => self.module.out.fresh_id(),
        };
        let decorations = self.module.decorations_of(op);
        self.module.out.define(section, opcode, Some(ty), id, &operands);
        self.module.apply(id, &decorations);
    }
}

impl<'a> Encoder<'a> {
    /// One that stands in the module.
    pub(super) fn define_derived(&mut self, op: Op<'a>, instruction: &Instruction) {
        let mut values = Words::new();
        for value in op.operands() {
            let id = value.defining_op().and_then(|source| self.module_level_value(source));
            values.push(id.unwrap_or_else(|| self.out.refuse("an operand outside a function must be a constant")));
        }
        let (opcode, operands) = self.derived_words(op, instruction, &values);
        let section = section_of(instruction);
        if !instruction.has_result() {
            return self.out.emit(section, opcode, &operands);
        }
        let written = op.attr(keys::TYPE).and_then(Attr::as_type);
        let ty = instruction.has_result_type().then(|| self.result_type(written));
        let id = if op.symbol_name().is_some() { self.own_id(op) } else { self.out.fresh_id() };
        let decorations = self.decorations_of(op);
        self.out.define(section, opcode, ty, id, &operands);
        self.apply(id, &decorations);
    }

    /// The opcode, and the operands after the result. `values` are the ids of the op's operands.
    fn derived_words(&mut self, op: Op<'a>, instruction: &Instruction, values: &[Id]) -> (Word, Words) {
        let mut words = Words::new();
        let opcode = self.opcode(instruction, &mut words);
        for (argument, operand) in op.arguments().0 {
            let kind = operand.expect("the verifier has counted the arguments").kind;
            match argument {
                Argument::Value(index) => words.push(values[index]),
                Argument::Attr(attr) => self.literal_argument(attr, kind, &mut words),
            }
        }
        (opcode, words)
    }

    fn literal_argument(&mut self, attr: &'a Attr, kind: OperandKind, words: &mut Words) {
        let word = match (attr, kind) {
            (Attr::Symbol(_), _) => return words.push(self.symbol(attr)),
            (Attr::Type(ty), _) => return words.push(self.ty(ty)),
            (_, OperandKind::Opcode) => return words.extend(wrapped_instruction(attr).map(|wrapped| wrapped.number)),
            (Attr::String(text), OperandKind::String) => return words.extend(self.out.string(text)),
            (Attr::String(text), _) => return words.push(self.out.string_id(text)),
            (Attr::Enum(enumerant), _) => enumerant.word,
            _ => attr.as_int().expect("the verifier has checked the arguments") as Word,
        };
        words.push(if kind.is_id() { self.u32_constant(word) } else { word });
    }
}

fn section_of(instruction: &Instruction) -> Section {
    match instruction.opcode() {
        Some(Opcode::ConditionalCapabilityINTEL) => Section::Capabilities,
        Some(Opcode::ConditionalExtensionINTEL) => Section::Extensions,
        Some(Opcode::SamplerImageAddressingModeNV) => Section::MemoryModel,
        Some(Opcode::ConditionalEntryPointINTEL) => Section::EntryPoints,
        Some(Opcode::ModuleProcessed) => Section::Processes,
        _ if instruction.class == Class::Debug => Section::Strings,
        _ => Section::Globals,
    }
}
