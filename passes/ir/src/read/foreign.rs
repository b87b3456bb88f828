//! Reads an op of another dialect that has a row.
//!
//! Text that does not fit the row is a mistake, which is reported here or by the verifier. The exception is an op
//! that may be right for all that spirl knows, such as one on tensors. That is read again, as an opaque op.

mod barrier;
mod launch;
mod vector;

use std::ops::Range;

use spirl_syntax::SyntaxKind;

use super::cursor::{Cursor, Read, Term};
use super::mending::{insertion, suggest_keyword};
use super::reader::{Draft, Reader, Use};
use super::releases::Written;
use super::types::starts_type;
use crate::ops::{AttrKind, Count, DYNAMIC, Role, Slot, is_outside_rows, is_plain_number, surely_differ};
use crate::release::op_names::{OpName, is_kernel_dialect};
use crate::release::spellings::PROPERTIES;
use crate::{Attr, Detail, Diagnostic, OpKind, Releases, Type, keys};

/// The releases of which the rows know every form.
const ROWS_ARE_WHOLE: Releases = Releases::since(16);

impl<'a> Reader<'a> {
    pub(super) fn foreign(&mut self, c: &mut Cursor<'a>, name: Term<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let left = c.rest().len();
        let marks = self.body.source.marks.len();
        let notes = self.literals.notes.checkpoint();
        let block_uses = self.scopes.early_block_uses();
        let read = if draft.is_generic { self.generic(c, name, draft) } else { self.custom(c, draft) };
        let is_whole = c.at(SyntaxKind::Eof) || c.peek().text == "loc";
        if read.is_ok() {
            imply_operand_types(draft);
            if draft.is_generic || draft.dictionary.is_some() {
                supply_defaults(draft);
            }
            if draft.is_generic && draft.kind.is_launch() {
                self.update_launch(draft, name.range);
            }
            draft.exceeds_row |= is_whole && !has_form(draft);
            if is_whole && !draft.exceeds_row && self.fits_row(draft) {
                return Ok(());
            }
        }
        if !self.may_be_right(&c.all()[c.all().len() - left..], draft) {
            let read = read.and_then(|()| if is_whole { Ok(()) } else { Err(stray_text(c)) });
            return read.map_err(|error| suggest_keyword(error, draft.kind, c.all()));
        }
        c.rewind(left);
        self.body.source.marks.truncate(marks);
        self.literals.notes.restore(notes);
        self.scopes.forget_block_uses(block_uses);
        self.body.ops[draft.id].kind = OpKind::Opaque;
        *draft = Draft { is_generic: draft.is_generic, ..Draft::new(draft.id, OpKind::Opaque) };
        if draft.is_generic { self.generic(c, name, draft) } else { self.opaque(c, name, draft) }
    }

    /// Whether an op that does not fit its row may still be one that MLIR accepts. `terms` follow its name.
    #[cold]
    fn may_be_right(&mut self, terms: &[Term<'a>], draft: &Draft<'a>) -> bool {
        let is_known = draft.kind.def().name.split_once('.').is_some_and(|(dialect, _)| is_kernel_dialect(dialect));
        if draft.exceeds_row || !is_known || terms.iter().any(|&term| is_lone_op(term) || self.has_outside_type(term)) {
            return true;
        }
        let read_as = self.literals.notes.read_as;
        // Before there were properties, many attributes had other types. Few of those tell the release.
        let may_have_old_attrs = draft.is_generic
            && draft.dictionary.is_some()
            && matches!(draft.generic, Some(Written::Generic { properties, .. }) if properties.is_empty())
            && !(read_as.is_pinned && read_as.release.is_some_and(|release| PROPERTIES.releases.contains(release)));
        let is_old = may_have_old_attrs || read_as.release.is_some_and(|release| !ROWS_ARE_WHOLE.contains(release));
        if is_old {
            self.literals.notes.tally.depend_on_release();
        }
        is_old
    }

    /// Whether a term is a type that the rows leave to other dialects, or a value of such a type.
    fn has_outside_type(&mut self, term: Term<'a>) -> bool {
        if term.kind == SyntaxKind::Value {
            return self.type_of(term.text).is_some_and(is_outside_rows);
        }
        if term.kind == SyntaxKind::LParen || !starts_type(term) {
            return false;
        }
        let notes = self.literals.notes.checkpoint();
        let ty = self.literals.ty(&mut Cursor::over(&[term]));
        self.literals.notes.restore(notes);
        ty.is_ok_and(|ty| is_outside_rows(&ty))
    }

    /// Whether the op suits its row, or else fails it in a way that is a mistake whatever its types mean.
    fn fits_row(&self, draft: &Draft<'a>) -> bool {
        let def = draft.kind.def();
        let signature = def.signature();
        let successors = draft.rare.as_ref().map_or(0, |rare| rare.successors.len());
        let regions = if matches!(draft.kind, OpKind::ScfIf | OpKind::AffineIf) && !draft.is_generic {
            2
        } else {
            draft.regions.len()
        };
        let counts = [own_operands(draft), draft.results.len(), successors, regions];
        let has_counts =
            signature.bounds.into_iter().zip(counts).all(|((fewest, most), n)| (fewest..=most).contains(&n));
        let fits_slot = |slot: &Slot| match slot.attr_kind() {
            Some(kind) => draft.attrs.get(slot.name).map_or(slot.count != Count::One, |value| kind.admits(value)),
            None => types(draft, slot).all(|ty| {
                let is_tied = slot.tie.is_none_or(|(tie, other)| {
                    types(draft, &signature.slots[other])
                        .all(|other| tie.apply(other, &draft.attrs).is_some_and(|wanted| is_comparable(&wanted, ty)))
                });
                is_tied && !ty.is_unknown() && (def.class_of(slot).contains(ty) || is_plain_number(ty))
            }),
        };
        let agrees_with_values = draft.operands.iter().all(|operand| {
            self.type_of(operand.text).is_none_or(|actual| actual.is_unknown() || is_comparable(actual, &operand.ty))
        });
        has_counts && signature.slots.iter().all(fits_slot) && agrees_with_values
    }
}

/// Whether a term is a region that the parser took for a dictionary, as it does in `{ vector.yield } : i32`.
fn is_lone_op(term: Term<'_>) -> bool {
    term.kind == SyntaxKind::Braced
        && matches!(Cursor::inside(term).all(), [_, name, _] if name.text.contains('.') && OpName::find(name.text).is_some())
}

fn stray_text(c: &Cursor<'_>) -> Box<Diagnostic> {
    let mut error = c.expected_as("the end of the op", Detail::ExpectedToken(SyntaxKind::Eof));
    if starts_type(c.peek()) {
        let has_types = c.all()[..c.all().len() - c.rest().len()].iter().any(|term| term.kind == SyntaxKind::Colon);
        error.fixes.extend(insertion(c, if has_types { "," } else { ":" }));
    }
    error
}

/// Whether two types are the same, or differ in a way that the verifier can report.
fn is_comparable(a: &Type, b: &Type) -> bool {
    a == b || surely_differ(a, b)
}

/// Whether the row can say all that the op does. The dialects allow more in a few ops.
fn has_form(draft: &Draft<'_>) -> bool {
    match draft.kind {
        OpKind::ConversionCast => !draft.results.is_empty(),
        OpKind::ArithConstant => {
            let is_number = |value: &Attr| {
                matches!(
                    value,
                    Attr::Int(..) | Attr::Float(..) | Attr::Dense(_) | Attr::WideDense(_) | Attr::Resource(_)
                )
            };
            let is_held = |ty: &Type| draft.kind.def().class.contains(ty) || ty.as_shaped().is_none();
            draft.attrs.get(keys::VALUE).is_none_or(is_number) && draft.results.iter().all(is_held)
        }
        OpKind::ArithBitcast | OpKind::ArithIndexCast | OpKind::ArithIndexCastUI => {
            !matches!((&draft.operands[..], &draft.results[..]), ([Use { ty: Type::MemRef(_), .. }], [Type::MemRef(_)]))
        }
        OpKind::LlvmConstant => matches!(draft.attrs.get(keys::VALUE), Some(Attr::Int(..))),
        OpKind::GpuLaunch | OpKind::GpuLaunchFunc => launch::has_form(draft),
        _ => fills_its_lists(draft),
    }
}

/// Whether each list such as `static_sizes` has as many gaps as there are operands for it.
fn fills_its_lists(draft: &Draft<'_>) -> bool {
    let signature = draft.kind.def().signature();
    !signature.is_segmented
        || signature.slots.iter().all(|list| match (signature.dynamic_part_of(list), draft.attrs.get(list.name)) {
            (Some(slot), Some(Attr::DenseArray(list))) => {
                list.bits.iter().filter(|&&each| each == DYNAMIC).count() == operand_span(draft, slot).len()
            }
            _ => true,
        })
}

fn operand_span(draft: &Draft<'_>, slot: &Slot) -> Range<usize> {
    slot.span_in(draft.segments(), own_operands(draft))
}

/// How many operands are not arguments of successors.
fn own_operands(draft: &Draft<'_>) -> usize {
    let successors = draft.rare.iter().flat_map(|rare| &rare.successors);
    draft.operands.len().saturating_sub(successors.map(|&(_, count)| count as usize).sum())
}

/// Supplies the flags and keywords that the op always has.
fn supply_defaults(draft: &mut Draft<'_>) {
    for slot in &draft.kind.def().signature().slots {
        if let (Some(kind @ (AttrKind::Flags(_) | AttrKind::Choice(_))), Count::Defaulted) =
            (slot.attr_kind(), slot.count)
            && draft.attrs.get(slot.name).is_none()
        {
            draft.attrs.set(slot.name, kind.default());
        }
    }
}

/// Gives a run of operands, such as indices, the one type that the row allows them.
fn imply_operand_types(draft: &mut Draft<'_>) {
    let def = draft.kind.def();
    for slot in def.signature().with_role(Role::Operand) {
        let Some(implied) = def.class_of(slot).only_type() else { continue };
        let span = operand_span(draft, slot);
        for operand in draft.operands[span].iter_mut().filter(|operand| operand.ty.is_unknown()) {
            operand.ty = implied.clone();
        }
    }
}

fn types<'d>(draft: &'d Draft<'_>, slot: &Slot) -> impl Iterator<Item = &'d Type> {
    let (operands, results) = match slot.role {
        Role::Operand => (operand_span(draft, slot), 0..0),
        Role::Result => (0..0, slot.span(draft.results.len())),
        _ => (0..0, 0..0),
    };
    draft.operands[operands].iter().map(|operand| &operand.ty).chain(&draft.results[results])
}

#[cfg(test)]
mod tests;
