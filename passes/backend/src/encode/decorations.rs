//! Decorations, from the attributes of ops and arguments and from the members of struct types.
//!
//! The Khronos grammar says what operands each decoration takes, so none is a special case.

use smallvec::smallvec;
use spirl_ir::enums::{BuiltIn, Decoration, Enum, EnumKind};
use spirl_ir::types::Decorated;
use spirl_ir::{Attr, Op, Place, did_you_mean};
use spirl_spv::{Enumeration, Opcode, Operand, OperandKind, Quantifier, Word};

use super::writer::Section;
use super::{Encoder, Id, Words};
use crate::codes::INVALID_DECORATION;

/// A decorating instruction, less its target.
pub(super) struct Encoded {
    pub(super) opcode: Opcode,
    pub(super) operands: Words,
}

impl Encoded {
    pub(super) fn number(decoration: Decoration, number: Word) -> Encoded {
        Encoded { opcode: Opcode::Decorate, operands: smallvec![decoration as Word, number] }
    }

    pub(super) fn on_member(mut self, index: Word) -> Encoded {
        self.operands.insert(0, index);
        let is_string = self.opcode == Opcode::DecorateString;
        Encoded { opcode: if is_string { Opcode::MemberDecorateString } else { Opcode::MemberDecorate }, ..self }
    }
}

impl Encoder<'_> {
    pub(super) fn apply(&mut self, target: Id, decorations: &[Encoded]) {
        for decoration in decorations {
            self.out.emit_parts(Section::Decorations, decoration.opcode, &[target], &decoration.operands);
        }
    }

    pub(super) fn decorate(&mut self, target: Id, op: Op<'_>) {
        let decorations = self.decorations_of(op);
        self.apply(target, &decorations);
    }

    /// From the attributes of `op` that are neither its operands nor another dialect's.
    pub(super) fn decorations_of(&mut self, op: Op<'_>) -> Vec<Encoded> {
        let mut decorations = Vec::new();
        for (name, value) in op.decorating_attrs() {
            let Some(decoration) = Decoration::of_attr(name) else {
                let advice = match Decoration::closest_attr_name(name) {
                    Some(meant) => format!("; did you mean `{meant}`?"),
                    None => "; remove it, or give it a dialect prefix".to_owned(),
                };
                self.out.report(INVALID_DECORATION, Place::attr(name), format!("`{name}` is not a decoration{advice}"));
                continue;
            };
            // Cache controls come as a list, with a decoration for each level.
            let repeated = value.as_array().filter(|values| matches!(values.first(), Some(Attr::Record(_))));
            for value in repeated.unwrap_or(std::slice::from_ref(value)) {
                decorations.extend(self.decoration(decoration, value, Place::attr(name)));
            }
        }
        decorations
    }

    /// The target for a function's result is the function.
    pub(super) fn decorate_argument(&mut self, target: Id, attrs: &Attr) {
        for (decoration, value) in attrs.as_dict().into_iter().flat_map(|attrs| attrs.parameter_decorations()) {
            let encoded = self.decoration(decoration, value, Place::Name);
            self.apply(target, encoded.as_slice());
        }
    }

    pub(super) fn written_decorations(&mut self, written: &[Decorated]) -> Vec<Encoded> {
        let encode = |each: &Decorated| {
            self.decoration(each.decoration, each.value.as_ref().unwrap_or(&Attr::Unit), Place::Name)
        };
        written.iter().filter_map(encode).collect()
    }

    fn decoration(&mut self, decoration: Decoration, value: &Attr, place: Place) -> Option<Encoded> {
        let expected = Enumeration::Decoration.case(decoration.word()).map_or(&[][..], |case| case.parameters);
        let values: Vec<&Attr> = match value {
            Attr::Unit => Vec::new(),
            Attr::Array(values) => values.iter().collect(),
            Attr::Record(record) => record.fields.iter().map(|(_, value)| value).collect(),
            value => vec![value],
        };
        let Some(mut operands) = self.parameters(expected, &values) else {
            let message = match value {
                Attr::String(name) if decoration == Decoration::BuiltIn => {
                    format!("`{name}` is not a built-in{}", did_you_mean(name, EnumKind::BuiltIn.names()))
                }
                _ => format!("the decoration `{decoration}` takes {}", describe_parameters(expected)),
            };
            self.out.report(INVALID_DECORATION, place, message);
            return None;
        };
        operands.insert(0, decoration.word());
        let opcode = match expected {
            _ if takes_ids(expected) => Opcode::DecorateId,
            [only] if only.kind == OperandKind::String => Opcode::DecorateString,
            _ => Opcode::Decorate,
        };
        Some(Encoded { opcode, operands })
    }

    /// The operands that follow a decoration or an execution mode, if `values` are what it expects.
    pub(super) fn parameters(&mut self, expected: &[Operand], values: &[&Attr]) -> Option<Words> {
        let repeated = expected.last().filter(|last| last.quantifier == Quantifier::Many);
        if values.len() + usize::from(repeated.is_some()) < expected.len() {
            return None;
        }
        let mut words = Words::new();
        for (index, value) in values.iter().enumerate() {
            match (expected.get(index).or(repeated)?.kind, value) {
                (OperandKind::String, _) => words.extend(self.out.string(value.as_string()?)),
                (OperandKind::Enum(Enumeration::BuiltIn), Attr::String(name)) => {
                    words.push(BuiltIn::from_name(name)?.word())
                }
                (kind, Attr::Symbol(_)) if kind.is_id() => words.push(self.symbol(value)),
                (kind, _) if kind.is_id() => words.push(self.u32_constant(word(value)?)),
                _ => words.push(word(value)?),
            }
        }
        Some(words)
    }
}

fn word(value: &Attr) -> Option<Word> {
    match *value {
        Attr::Enum(enumerant) => Some(enumerant.word),
        Attr::Int(number, _) => Word::try_from(number).ok().or(i32::try_from(number).ok().map(i32::cast_unsigned)),
        _ => None,
    }
}

pub(super) fn takes_ids(expected: &[Operand]) -> bool {
    expected.iter().any(|operand| operand.kind.is_id())
}

pub(super) fn describe_parameters(expected: &[Operand]) -> String {
    let is_number = |operand: &Operand| operand.kind == OperandKind::Integer || operand.kind.is_id();
    let describe = |operand: &Operand| match operand.kind {
        _ if is_number(operand) => "a 32-bit integer".to_owned(),
        OperandKind::String => "a string".to_owned(),
        OperandKind::Enum(kind) => format!("a `{}`", kind.name()),
        _ => "a float".to_owned(),
    };
    match expected {
        [] => "no value".to_owned(),
        [_, _, ..] if expected.iter().all(is_number) => format!("{} integers", expected.len()),
        _ => expected.iter().map(describe).collect::<Vec<_>>().join(" and "),
    }
}
