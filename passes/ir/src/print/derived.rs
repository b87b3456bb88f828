//! The custom form of the ops that are derived from the grammar.

use std::fmt::{self, Display, Write};

use super::printer::Printer;
use super::strings::SymbolName;
use crate::enums::Enumerant;
use crate::ops::derived::{Argument, enumeration_for};
use crate::{Attr, OWN_PREFIX, Op, keys};

impl Printer<'_> {
    pub(super) fn instruction(&mut self, op: Op<'_>) -> fmt::Result {
        for (n, (argument, operand)) in op.arguments().0.into_iter().enumerate() {
            self.out.push_str(if n == 0 { " " } else { ", " });
            let enumeration = operand.and_then(|operand| enumeration_for(operand.kind));
            match argument {
                Argument::Value(index) => self.show(self.names.value(op.operand(index)))?,
                Argument::Attr(Attr::Enum(given)) if Some(given.kind) == enumeration => {
                    write!(self.out, "<{}>", grammar_names(*given))?;
                }
                Argument::Attr(Attr::Enum(given)) => write!(self.out, "{}", derived_attr(*given))?,
                Argument::Attr(Attr::Int(number, _)) => write!(self.out, "{number}")?,
                Argument::Attr(Attr::Type(ty)) => self.show(self.notation.show(ty))?,
                Argument::Attr(attr) => self.show(self.notation.show(attr))?,
            }
        }
        op.symbol_name().map_or(Ok(()), |name| write!(self.out, " as {}", SymbolName(name)))
    }

    pub(super) fn typing(&mut self, op: Op<'_>) -> fmt::Result {
        if let Some(ty) = op.attr(keys::TYPE).and_then(Attr::as_type) {
            self.out.push_str(" : (");
            self.types(op.operands())?;
            self.out.push_str(") -> ");
            return self.show(self.notation.show(ty));
        }
        if op.uses().is_empty() && op.results().len() == 0 {
            return Ok(());
        }
        self.out.push_str(" : ");
        self.functional_type(op)
    }
}

/// Whether the custom form can say all of the op.
pub(super) fn form_holds(op: Op<'_>) -> bool {
    let fits = |&(argument, operand): &(Argument<'_>, Option<spirl_spv::Operand>)| {
        operand.is_some_and(|operand| argument.fits(operand.kind))
    };
    let is_typed_once =
        if op.symbol_name().is_some() { op.results().len() == 0 } else { op.attr(keys::TYPE).is_none() };
    is_typed_once && op.arguments().0.iter().all(fits)
}

/// `#spirl.RayFlags<OpaqueKHR>`
pub(super) fn derived_attr(enumerant: Enumerant) -> impl Display {
    let kind = enumerant.kind.in_grammar().map_or("", |kind| kind.name());
    fmt::from_fn(move |f| write!(f, "#{OWN_PREFIX}{kind}<{}>", grammar_names(enumerant)))
}

/// Only a name that starts with a digit needs the prefix, to be one word.
fn grammar_names(enumerant: Enumerant) -> impl Display {
    fmt::from_fn(move |f| {
        for (n, bit) in enumerant.each_bit().enumerate() {
            f.write_str(if n == 0 { "" } else { "|" })?;
            match bit.name_in_grammar() {
                Some(name) if name.starts_with(|first: char| first.is_ascii_digit()) => {
                    write!(f, "{OWN_PREFIX}{name}")?
                }
                Some(name) => f.write_str(name)?,
                None => bit.fmt(f)?,
            }
        }
        Ok(())
    })
}
