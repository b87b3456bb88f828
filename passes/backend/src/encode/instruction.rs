//! The ops of a function other than its control flow. Most are encoded straight from their row.

use smallvec::smallvec;
use spirl_ir::enums::{Enum, EnumKind, Enumerant, MemoryAccess, StorageClass};
use spirl_ir::ops::{AttrKind, Family, Role, Traits};
use spirl_ir::{Attr, Op, OpKind, Value, keys};
use spirl_spv::{InstructionSet, Opcode, Word};

use super::Words;
use super::function::FunctionEncoder;
use super::writer::Section;

impl<'a> FunctionEncoder<'_, 'a> {
    pub(super) fn op(&mut self, op: Op<'a>) {
        self.module.out.site.op = op;
        match op.kind() {
            OpKind::Selection => self.selection(op),
            OpKind::Loop => self.repetition(op),
            OpKind::Variable => self.variable(op),
            OpKind::SpecConstantOperation => self.spec_constant_operation(op),
            OpKind::GraphOutputs => self.graph_outputs(op),
            kind if let Some(instruction) = kind.derivation() => self.derived(op, instruction),
            _ => match self.module.module_level_value(op) {
                Some(id) => self.bind(op.result(), id),
                None => self.regular(op),
            },
        }
    }

    fn regular(&mut self, op: Op<'a>) {
        let mut operands = Words::new();
        let Some(instruction) = op.def().instruction().filter(|_| !op.is(Traits::IN_MODULE)) else {
            self.module.out.refuse(format!("SPIR-V has no instruction for `{}` in a function", op.name()));
            return;
        };
        let opcode = self.module.opcode(instruction, &mut operands);
        self.operands(op, &mut operands);
        let result = op.results().next();
        // A call has an id even when it gives nothing.
        if result.is_none() && opcode != Opcode::FunctionCall.into() {
            return self.module.out.emit(Section::Draft, opcode, &operands);
        }
        let ty = self.module.result_type(result.map(Value::ty));
        let id = match result {
            Some(result) => self.define(result),
            None => self.module.out.fresh_id(),
        };
        self.module.out.define(Section::Draft, opcode, Some(ty), id, &operands);
        self.module.decorate(id, op);
    }

    /// The slots of a row are in the order of the instruction's operands.
    fn operands(&mut self, op: Op<'a>, words: &mut Words) {
        if matches!(op.kind(), OpKind::MaskedGather | OpKind::MaskedScatter) {
            return self.scattered_operands(op, words);
        }
        let count = op.operands().len();
        for slot in &op.def().signature().slots {
            match slot.role {
                Role::Operand => {
                    for index in slot.span(count) {
                        words.push(self.value(op.operand(index)));
                    }
                }
                Role::Attr(AttrKind::DictArray) => {}
                Role::Attr(_) => match op.attr(slot.name) {
                    Some(attr) if op.family() == Family::Tosa => words.push(self.module.attr_constant(attr)),
                    Some(attr) => self.attribute(attr, words),
                    // A copy's second set of memory operands is told from the first by position alone.
                    None if slot.name == keys::MEMORY_ACCESS && op.attr(keys::SOURCE_MEMORY_ACCESS).is_some() => {
                        words.push(MemoryAccess::None.word());
                    }
                    None => {}
                },
                _ => {}
            }
        }
        if op.kind() == OpKind::GenericCastToPtrExplicit {
            words.extend(op.result().ty().as_pointer().map(|pointer| pointer.class.word()));
        }
    }

    /// The instruction takes the alignment as a number, and what it stores first.
    fn scattered_operands(&mut self, op: Op<'a>, words: &mut Words) {
        let [pointers, mask, values] = [0, 2, 3].map(|index| self.value(op.operand(index)));
        let alignment = match op.operand(1).constant().and_then(Attr::as_int) {
            Some(bytes) => bytes as Word,
            None => self.module.out.refuse("the alignment must be a constant"),
        };
        if op.kind() == OpKind::MaskedGather {
            words.extend([pointers, alignment, mask, values]);
        } else {
            words.extend([values, pointers, alignment, mask]);
        }
    }

    fn attribute(&mut self, attr: &Attr, words: &mut Words) {
        match attr {
            Attr::Enum(enumerant) => words.push(self.enumerant(*enumerant)),
            Attr::Int(number, _) => words.push(*number as Word),
            Attr::Array(elements) => {
                for element in elements.iter() {
                    self.attribute(element, words);
                }
            }
            Attr::Type(ty) => words.push(self.module.ty(ty)),
            Attr::Symbol(_) => words.push(self.module.symbol(attr)),
            _ => words.push(self.module.out.refuse("an attribute of this op is not an operand that SPIR-V has")),
        }
    }

    /// An enumerant as an operand, which for some kinds is the id of a constant.
    pub(super) fn enumerant(&mut self, enumerant: Enumerant) -> Word {
        use EnumKind::{CooperativeMatrixLayoutKHR, MemorySemantics, QuadSwapDirection, Scope};
        if matches!(enumerant.kind, Scope | MemorySemantics | CooperativeMatrixLayoutKHR | QuadSwapDirection) {
            return self.module.u32_constant(enumerant.word);
        }
        if let Some(bits) = spirl_verify::bits_without_operand(enumerant) {
            self.module.out.refuse(format!("`{bits}` needs an operand that the dialect has no way to give"));
        }
        enumerant.word
    }

    /// A binary has its variables at the function's start.
    fn variable(&mut self, op: Op<'a>) {
        if op.body.root().kind() != OpKind::Func {
            self.module.out.refuse("a variable needs a function around it");
        }
        let mut operands: Words = smallvec![StorageClass::Function.word()];
        operands.extend(op.operands().map(|initializer| self.value(initializer)));

        let ty = self.module.ty(op.result().ty());
        let id = self.define(op.result());
        self.module.out.define(Section::Definitions, Opcode::Variable, Some(ty), id, &operands);
        self.module.decorate(id, op);
    }

    fn spec_constant_operation(&mut self, op: Op<'a>) {
        let Some(wrapped) = op.children().next() else { return };
        let Some(instruction) = wrapped.def().instruction().filter(|each| each.set == InstructionSet::Core) else {
            self.module.out.refuse(format!("`{}` cannot be a specialization constant", wrapped.name()));
            return;
        };
        let mut operands: Words = smallvec![instruction.number];
        self.operands(wrapped, &mut operands);
        let ty = self.module.ty(op.result().ty());
        let id = self.module.share(Opcode::SpecConstantOp, Some(ty), &operands);
        self.bind(op.result(), id);
    }

    fn graph_outputs(&mut self, op: Op<'a>) {
        for (index, output) in (0..).zip(op.operands()) {
            let operands = [self.value(output), self.module.u32_constant(index)];
            self.emit(Opcode::GraphSetOutputARM, &operands);
        }
    }
}
