//! Whether MLIR would read an op's custom form back as the same op.
//!
//! MLIR prints the custom form regardless, and so drops attributes or writes what it cannot parse.

use super::form::{slot, spelled, visit_printed};
use crate::ops::form::{Piece, Special, Style};
use crate::ops::{AttrKind, Role, Shape, Slot, Traits};
use crate::release::forms::is_lenient;
use crate::release::spellings::{CUSTOM_GPU_YIELD, CUSTOM_GRID_QUERY, PROPERTY_IN_DICTIONARY, ROTATION_OPERANDS};
use crate::{Attr, Op, OpKind, Release, Type, keys};

pub(crate) fn form_holds(op: Op<'_>, release: Release) -> bool {
    if op.is_broken() || has_rival_clauses(op) || lacks_types(op, release) || breaks_loose_tie(op) {
        return false;
    }
    if op.def().shape == Shape::GridQuery && !CUSTOM_GRID_QUERY.releases.contains(release) {
        return false;
    }
    if op.kind() == OpKind::GpuYield && !CUSTOM_GPU_YIELD.releases.contains(release) {
        return false;
    }
    // A rotation with operands has a form only where one with attributes has none.
    if op.kind() == OpKind::GpuRotate && (op.uses().len() > 1) != ROTATION_OPERANDS.releases.contains(release) {
        return false;
    }
    if op.attrs().is_empty() && op.regions().len() == 0 {
        return true;
    }
    let form = op.kind().form_in(release);
    let mut has_dictionary = false;
    let pieces = visit_printed(op, form, &mut |piece| {
        has_dictionary |= matches!(piece, Piece::Attrs | Piece::KeywordAttrs);
        let holds = match *piece {
            Piece::Slot(n, style) => slot_holds(op, slot(op, n), style),
            Piece::Special(special) => special_holds(op, special),
            _ => true,
        };
        if holds { Ok(()) } else { Err(()) }
    });
    pieces.is_ok() && if has_dictionary { dictionary_holds(op, form, release) } else { is_all_spelled(op, form) }
}

/// Later releases read no property from the dictionary of most ops.
fn dictionary_holds(op: Op<'_>, form: &'static [Piece], release: Release) -> bool {
    if PROPERTY_IN_DICTIONARY.releases.contains(release) || is_lenient(op.def().shape) {
        return true;
    }
    let signature = op.def().signature();
    let spelled = spelled(op, form);
    op.attrs().iter().all(|(name, _)| !signature.is_property(name) || spelled.contains(&name.as_str()))
}

fn is_all_spelled(op: Op<'_>, form: &'static [Piece]) -> bool {
    let spelled = spelled(op, form);
    op.attrs().iter().all(|(name, _)| spelled.contains(&name.as_str()))
}

/// MLIR cannot read the `()` that it prints for the types of no constituents.
fn lacks_types(op: Op<'_>, release: Release) -> bool {
    op.kind() == OpKind::CompositeConstruct
        && op.uses().is_empty()
        && op.kind().form_in(release).contains(&Piece::Token("("))
}

/// MLIR reads `bind(...)` or `built_in(...)`, but not both.
fn has_rival_clauses(op: Op<'_>) -> bool {
    op.kind() == OpKind::GlobalVariable
        && ["descriptor_set", "binding", "built_in"].iter().all(|name| op.attr(name).is_some())
}

/// The form has no place for a type that differs from the one that its tie gives.
fn breaks_loose_tie(op: Op<'_>) -> bool {
    let signature = op.def().signature();
    let type_of = |slot: &Slot| match slot.role {
        Role::Result => op.results().nth(slot.first).map(|result| result.ty()),
        _ => op.operands().nth(slot.first).map(|operand| operand.ty()),
    };
    let is_broken = |slot: &Slot| {
        let (tie, other) = slot.tie?;
        Some(*type_of(slot)? != tie.apply(type_of(&signature.slots[other])?, op.attrs())?)
    };
    signature.has_loose_ties && signature.slots.iter().any(|slot| slot.is_loose && is_broken(slot) == Some(true))
}

fn slot_holds(op: Op<'_>, slot: &Slot, style: Style) -> bool {
    if slot.role == Role::Region {
        let entry = op.regions().nth(slot.first).and_then(|region| region.entry());
        return op.is(Traits::FUNCTION.union(Traits::FOREIGN))
            || entry.is_none_or(|entry| entry.arguments().len() == 0);
    }
    let (Some(kind), Some(attr)) = (slot.attr_kind(), op.attr(slot.name)) else { return true };
    let int_type = match kind {
        AttrKind::Bool => Type::BOOL,
        AttrKind::I64 => Type::I64,
        AttrKind::Index => Type::Index,
        _ => Type::I32,
    };
    let is_int = |attr: &Attr| matches!(attr, Attr::Int(_, ty) if *ty == int_type);
    match style {
        Style::Int => is_int(attr),
        Style::List if kind == AttrKind::I32Tensor => kind.admits(attr),
        Style::List if matches!(attr, Attr::DenseArray(array) if !array.bits.is_empty()) => true,
        Style::List => {
            let is_plain = |element: &Attr| is_int(element) || element.as_symbol().is_some();
            attr.as_array().is_some_and(|elements| !elements.is_empty() && elements.iter().all(is_plain))
        }
        Style::Symbol => attr.as_string().is_some(),
        _ => kind != AttrKind::String || attr.as_string().is_some(),
    }
}

fn special_holds(op: Op<'_>, special: Special) -> bool {
    match special {
        Special::Types
        | Special::Selected
        | Special::Induction
        | Special::Iteration
        | Special::Carried
        | Special::Yields
        | Special::Outcome
        | Special::Contraction
        | Special::Attributions
        | Special::Properties
        | Special::BareProperties
        | Special::Handler
        | Special::Typing
        | Special::InlineLaunch
        | Special::Fences
        | Special::Async
        | Special::Launch => true,
        Special::Loop(clause) => super::loops::clause_holds(op, clause),
        Special::Instruction => super::derived::form_holds(op),
        // A list in which no dictionary has an entry leaves no trace.
        Special::Signature => ["arg_attrs", "res_attrs"].iter().filter_map(|name| op.attr(name)).all(|list| {
            list.as_array().unwrap_or_default().iter().any(|each| each.as_dict().is_some_and(|attrs| !attrs.is_empty()))
        }),
        Special::Cases => op.attr(op.kind().cases_attr()).is_none_or(|literals| {
            let cases = op.successors().len().saturating_sub(1) as u32;
            matches!(literals, Attr::Dense(dense) if dense.ty == Type::vector(cases, op.operand(0).ty().clone()))
        }),
        // Only a tensor, or a value with no type, may be followed by another type.
        Special::Constant => match op.attr(keys::VALUE).and_then(Attr::ty) {
            None | Some(Type::Tensor(_) | Type::ArmTensor(_)) => true,
            Some(ty) => ty == *op.result().ty(),
        },
        Special::Wrapped => {
            let mut children = op.children();
            let (Some(wrapped), Some(last), None) = (children.next(), children.next(), children.next()) else {
                return false;
            };
            let types = |op: Op<'_>| op.results().map(|result| result.ty().clone()).collect::<Vec<_>>();
            last.attrs().is_empty() && last.operands().eq(wrapped.results()) && types(wrapped) == types(op)
        }
    }
}
