//! The `!spirl` types and `#spirl.decorations`, whose operands follow the Khronos grammar.

use spirl_spv::Operand;
use spirl_syntax::{SyntaxKind, TextRange};

use super::codes::{INVALID_ATTRIBUTE, INVALID_TYPE};
use super::cursor::{Cursor, Read, Term};
use super::literals::{Literals, fail, head_range, within};
use super::releases::Remedy;
use super::types::is_spirv;
use crate::enums::{Decoration, Enum, EnumKind, Enumerant};
use crate::static_operand::{self, Mismatch, StaticOperand};
use crate::types::{Declaration, Decorated, Interned};
use crate::{Attr, Diagnostic, OWN_PREFIX, Type, closest};

impl Literals<'_> {
    /// `!spirl.Name`, or `!spirl.Name<operand, ... [decoration, ...]>`.
    pub(super) fn derived_type(&mut self, name: &str, term: Term<'_>) -> Read<Type> {
        let Some(declaration) = Declaration::named(name) else { return Err(unknown_type(name, term)) };
        self.notes.note_own_spelling(term.head(), head_range(term), |_| Remedy::None);
        let expected = declaration.operands();
        let mismatch = |mismatch: Mismatch, range: TextRange| {
            let message = mismatch.message(format_args!("`{}`", term.head()), &expected);
            Box::new(Diagnostic::error(INVALID_TYPE, range, message))
        };
        let mut arguments = Vec::new();
        let mut decorations = Vec::new();
        if term.kind == SyntaxKind::Angled {
            let c = &mut within(term)?;
            let mut is_due = !c.at(SyntaxKind::Greater) && !c.at(SyntaxKind::LBracket);
            while is_due {
                let start = c.peek().range;
                let operand = static_operand::operand_at(&expected, arguments.len());
                let operand = operand.ok_or_else(|| mismatch(Mismatch::Kinds, start))?;
                let value = self.operand_value(c, operand)?;
                arguments.push(
                    StaticOperand::of(operand, &value).map_err(|problem| mismatch(problem, c.since(start.start())))?,
                );
                is_due = c.eat(SyntaxKind::Comma);
            }
            if c.eat(SyntaxKind::LBracket) {
                decorations = self.own_decorations(c, "]")?;
            }
            c.expect(SyntaxKind::Greater, "',', '[' or '>'")?;
        }
        if !static_operand::is_complete(&expected, arguments.len()) {
            return Err(mismatch(Mismatch::Kinds, term.range));
        }
        Ok(declaration.ty(arguments, decorations))
    }

    /// `#spirl.decorations<decoration, ...>`
    pub(super) fn decorations_attr(&mut self, term: Term<'_>) -> Read<Attr> {
        self.notes.note_own_spelling(term.head(), head_range(term), |_| Remedy::None);
        Ok(Attr::Decorations(Interned::new(self.own_decorations(&mut within(term)?, ">")?)))
    }

    fn operand_value(&mut self, c: &mut Cursor<'_>, operand: Operand) -> Read<Attr> {
        match static_operand::enumeration_of(operand) {
            Some(kind) if c.at(SyntaxKind::Ident) => Ok(Attr::Enum(Enumerant { kind, word: plain_name(c, kind)? })),
            _ if static_operand::takes_type(operand) => {
                let (ty, range) = self.ranged_type(c)?;
                let is_plain =
                    ty.is_scalar() || ty.is_composite() || matches!(ty, Type::None | Type::Function(_) | Type::Unknown);
                if !is_plain && !is_spirv(&ty) {
                    return fail(INVALID_TYPE, range, format!("SPIR-V has no type `{ty}`"));
                }
                Ok(Attr::Type(ty))
            }
            _ => self.attr(c),
        }
    }

    /// A list up to `closer`. MLIR never reads it, so a wrong value is an error here and not a warning.
    fn own_decorations(&mut self, c: &mut Cursor<'_>, closer: &str) -> Read<Vec<Decorated>> {
        let mut decorations = Vec::new();
        c.list(closer, |c| {
            let start = c.peek().range.start();
            let decoration = Decoration::from_word(plain_name(c, EnumKind::Decoration)?);
            let decoration = decoration.ok_or_else(|| c.expected("a decoration"))?;
            let decorated =
                Decorated { decoration, value: if c.eat(SyntaxKind::Equal) { Some(self.attr(c)?) } else { None } };
            if let Err(message) = decorated.arguments() {
                return fail(INVALID_ATTRIBUTE, c.since(start), message);
            }
            decorations.push(decorated);
            Ok(())
        })?;
        Ok(decorations)
    }
}

/// An enumerant's bare name, which within a `spirl.` spelling belongs to no release.
fn plain_name(c: &mut Cursor<'_>, kind: EnumKind) -> Read<u32> {
    let noun = kind.mnemonic().replace('_', " ");
    let Term { text, range, .. } = c.expect(SyntaxKind::Ident, &format!("the name of a {noun}"))?;
    static_operand::word_named(kind, text).ok_or_else(|| {
        let shown: String = text.chars().take(100).collect();
        let error = Diagnostic::error(INVALID_ATTRIBUTE, range, format!("unknown {noun} `{shown}`"));
        Box::new(error.suggesting(range, closest(text, static_operand::plain_names(kind))))
    })
}

fn unknown_type(name: &str, term: Term<'_>) -> Box<Diagnostic> {
    let short = name.trim_start_matches("Op").trim_start_matches("Type");
    let names = || Declaration::all().map(Declaration::name);
    let likely = names().find(|each| each.starts_with(short) && !short.is_empty()).or_else(|| closest(short, names()));
    let error = Diagnostic::error(INVALID_TYPE, head_range(term), format!("SPIR-V has no type `{}`", term.head()));
    Box::new(error.suggesting(head_range(term), likely.map(|name| format!("!{OWN_PREFIX}{name}"))))
}

#[cfg(test)]
mod tests;
