//! The `!spirl` types, and the lists of decorations in them and in `#spirl.decorations`.

use std::fmt::{self, Display, Formatter};

use super::attrs::Elided;
use super::notation::{Notation, Shown};
use super::strings::{Quoted, Separated, SymbolName};
use crate::enums::Enumerant;
use crate::static_operand::StaticOperand;
use crate::types::{Decorated, DerivedType};
use crate::{Attr, OWN_PREFIX, Type};

impl Display for Shown<'_, DerivedType> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Shown(derived @ DerivedType { arguments, decorations, .. }, notation) = *self;
        write!(f, "!{OWN_PREFIX}{}", derived.declaration().name())?;
        let written = Separated(arguments.iter().map(|argument| Shown(argument, notation)));
        match (arguments.is_empty(), decorations.is_empty()) {
            (true, true) => Ok(()),
            (false, true) => write!(f, "<{written}>"),
            (true, false) => write!(f, "<[{}]>", OwnDecorations(decorations, notation.without_aliases())),
            (false, false) => write!(f, "<{written} [{}]>", OwnDecorations(decorations, notation.without_aliases())),
        }
    }
}

impl Display for Shown<'_, StaticOperand> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            StaticOperand::Word(word) => word.fmt(f),
            StaticOperand::String(text) => Quoted(text).fmt(f),
            StaticOperand::Enumerant(enumerant) | StaticOperand::EnumerantConstant(enumerant) => {
                PlainName(*enumerant).fmt(f)
            }
            StaticOperand::Type(ty) => Shown(ty, self.1).fmt(f),
            StaticOperand::Constant(number, ty) if *ty == Type::I32 => (*number as u32).fmt(f),
            StaticOperand::Constant(number, ty) => Attr::Int(*number, ty.clone()).fmt(f),
            StaticOperand::Symbol(name) => SymbolName(name).fmt(f),
        }
    }
}

pub(super) struct OwnDecorations<'a>(pub(super) &'a [Decorated], pub(super) Notation<'a>);

impl Display for OwnDecorations<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (n, Decorated { decoration, value }) in self.0.iter().enumerate() {
            write!(f, "{}{}", if n == 0 { "" } else { ", " }, PlainName((*decoration).into()))?;
            if let Some(value) = value {
                write!(f, "={}", Elided(value, self.1))?;
            }
        }
        Ok(())
    }
}

/// An enumerant without the prefix, which the spelling around it already has.
struct PlainName(Enumerant);

impl Display for PlainName {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0.name_in_mlir().or(self.0.name_in_grammar()) {
            Some(name) => f.write_str(name),
            None => self.0.word.fmt(f),
        }
    }
}
