//! The operands of a type, a decoration or an execution mode, checked against the kinds that the grammar gives.

use std::fmt;

use smol_str::SmolStr;
use spirl_spv::{Enumeration, Operand, OperandKind, Quantifier};

use crate::enums::{EnumKind, Enumerant};
use crate::types::{FloatType, IntType, Signedness};
use crate::{Attr, OWN_PREFIX, Type, did_you_mean};

/// One operand. The first three are literals in a binary, and the others ids.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum StaticOperand {
    /// An integer, or the bits of a float.
    Word(u32),
    String(SmolStr),
    Enumerant(Enumerant),
    Type(Type),
    /// An integer or a boolean, held as [`Attr::Int`] holds it.
    Constant(i64, Type),
    /// The `i32` constant that holds an enumerant, such as a scope.
    EnumerantConstant(Enumerant),
    Symbol(SmolStr),
}

/// Why values are not the operands that were expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mismatch {
    /// There are too many or too few, or one is of the wrong kind.
    Kinds,
    UnknownName(SmolStr, EnumKind),
}

impl StaticOperand {
    pub fn list<'a>(
        expected: &[Operand],
        values: impl IntoIterator<Item = &'a Attr>,
    ) -> Result<Vec<StaticOperand>, Mismatch> {
        let mut arguments = Vec::new();
        for value in values {
            let operand = operand_at(expected, arguments.len()).ok_or(Mismatch::Kinds)?;
            arguments.push(StaticOperand::of(operand, value)?);
        }
        if is_complete(expected, arguments.len()) { Ok(arguments) } else { Err(Mismatch::Kinds) }
    }

    pub(crate) fn of(operand: Operand, value: &Attr) -> Result<StaticOperand, Mismatch> {
        if let Some(kind) = enumeration_of(operand)
            && !(operand.kind.is_id() && matches!(value, Attr::Symbol(_)))
        {
            let enumerant = enumerant(kind, value)?;
            return Ok(if operand.kind.is_id() {
                StaticOperand::EnumerantConstant(enumerant)
            } else {
                StaticOperand::Enumerant(enumerant)
            });
        }
        let argument = match (operand.kind, value) {
            (_, Attr::Type(ty)) if takes_type(operand) => Some(StaticOperand::Type(ty.clone())),
            _ if takes_type(operand) => None,
            (OperandKind::Id, Attr::Int(number, ty)) if !has_default_type(ty) => {
                Some(StaticOperand::Constant(*number, ty.clone()))
            }
            (kind, Attr::Symbol(name)) if kind.is_id() => Some(StaticOperand::Symbol(name.clone())),
            (kind, _) if kind.is_id() => word(value).map(StaticOperand::constant),
            (OperandKind::String, _) => value.as_string().cloned().map(StaticOperand::String),
            (OperandKind::Float, Attr::Float(bits, FloatType::F32)) => Some(StaticOperand::Word(*bits as u32)),
            (OperandKind::Float, Attr::Float(bits, FloatType::F64)) => {
                Some(StaticOperand::Word((f64::from_bits(*bits) as f32).to_bits()))
            }
            (OperandKind::Float, _) => None,
            _ => word(value).map(StaticOperand::Word),
        };
        argument.ok_or(Mismatch::Kinds)
    }

    /// An `i32` constant.
    pub fn constant(word: u32) -> StaticOperand {
        StaticOperand::Constant(word.cast_signed().into(), Type::I32)
    }
}

/// The operand that the value at `index` is for.
pub fn operand_at(expected: &[Operand], index: usize) -> Option<Operand> {
    expected.get(index).or(expected.last().filter(|last| last.quantifier == Quantifier::Many)).copied()
}

/// Whether `count` values leave no required operand out.
pub(crate) fn is_complete(expected: &[Operand], count: usize) -> bool {
    expected.get(count).is_none_or(|next| next.quantifier != Quantifier::One)
}

/// The grammar tells the id of a type from that of a constant only by its name.
pub fn takes_type(operand: Operand) -> bool {
    operand.kind == OperandKind::Id && (operand.name.contains("Type") || operand.name.ends_with("type"))
}

/// The enumeration of a literal, or of the constant that an id names.
pub fn enumeration_of(operand: Operand) -> Option<EnumKind> {
    Some(EnumKind::from_grammar(match (operand.kind, operand.name) {
        (OperandKind::Enum(kind), _) => kind,
        (OperandKind::ScopeId, _) => Enumeration::Scope,
        (OperandKind::Id, "Use") => Enumeration::CooperativeMatrixUse,
        (OperandKind::Id, "ClampMode") => Enumeration::TensorClampMode,
        _ => return None,
    }))
}

/// MLIR gives a bare number 64 bits, where SPIR-V wants 32. So a constant keeps its type only if that has a sign.
fn has_default_type(ty: &Type) -> bool {
    matches!(ty, Type::Index | Type::Int(IntType { width: 2.., sign: Signedness::Signless }))
}

fn word(value: &Attr) -> Option<u32> {
    match *value {
        Attr::Enum(enumerant) => Some(enumerant.word),
        Attr::Int(number, _) => u32::try_from(number).ok().or(i32::try_from(number).ok().map(i32::cast_unsigned)),
        _ => None,
    }
}

/// An attribute of the enumeration, a name in a string, or a number.
fn enumerant(kind: EnumKind, value: &Attr) -> Result<Enumerant, Mismatch> {
    match value {
        Attr::Enum(enumerant) if enumerant.kind == kind => Ok(*enumerant),
        Attr::String(names) => {
            let mut word = 0;
            for name in names.split(|each| each == '|' && kind.is_bits()) {
                word |= word_named(kind, name).ok_or_else(|| Mismatch::UnknownName(name.into(), kind))?;
            }
            Ok(Enumerant { kind, word })
        }
        Attr::Int(..) => {
            let enumerant = Enumerant { kind, word: word(value).ok_or(Mismatch::Kinds)? };
            let is_known = enumerant.each_bit().all(|bit| bit.name_in_grammar().or(bit.name_in_mlir()).is_some());
            if is_known { Ok(enumerant) } else { Err(Mismatch::UnknownName(enumerant.word.to_string().into(), kind)) }
        }
        _ => Err(Mismatch::Kinds),
    }
}

/// MLIR never reads these names, so its own and the grammar's both serve, and the prefix may be left out.
pub fn word_named(kind: EnumKind, name: &str) -> Option<u32> {
    kind.word(name).or_else(|| kind.word_in_grammar(name.strip_prefix(OWN_PREFIX).unwrap_or(name)))
}

/// The names that [`word_named`] takes, one for each enumerant.
pub fn plain_names(kind: EnumKind) -> impl Iterator<Item = &'static str> {
    kind.cases_in_grammar().into_iter().map(move |(name, word)| Enumerant { kind, word }.name_in_mlir().unwrap_or(name))
}

impl Mismatch {
    /// A sentence about `subject`, which takes `expected`.
    pub fn message(&self, subject: impl fmt::Display, expected: &[Operand]) -> String {
        match self {
            Mismatch::Kinds => format!("{subject} takes {}", describe(expected)),
            Mismatch::UnknownName(name, kind) => {
                let noun = kind.mnemonic().replace("built_in", "built-in").replace('_', " ");
                format!("`{name}` is not a {noun}{}", did_you_mean(name, plain_names(*kind)))
            }
        }
    }
}

/// Completes "takes ...".
pub fn describe(expected: &[Operand]) -> String {
    let is_integer = |operand: &Operand| operand.kind == OperandKind::Integer && operand.quantifier == Quantifier::One;
    if expected.is_empty() {
        return "no value".to_owned();
    }
    if expected.len() > 1 && expected.iter().all(is_integer) {
        return format!("{} integers", expected.len());
    }
    expected.iter().map(|&operand| describe_one(operand)).collect::<Vec<_>>().join(" and ")
}

pub fn describe_one(operand: Operand) -> String {
    let one = match operand.kind {
        _ if takes_type(operand) => "a type".to_owned(),
        OperandKind::Enum(kind) => format!("a case of `{}`", kind.name()),
        OperandKind::ScopeId => "a scope or a `@symbol`".to_owned(),
        kind if kind.is_id() => "a 32-bit integer or a `@symbol`".to_owned(),
        OperandKind::String => "a string".to_owned(),
        OperandKind::Float => "a float".to_owned(),
        _ => "a 32-bit integer".to_owned(),
    };
    match operand.quantifier {
        Quantifier::One => one,
        Quantifier::Optional => format!("optionally {one}"),
        Quantifier::Many => format!("{one}, any number of times"),
    }
}
