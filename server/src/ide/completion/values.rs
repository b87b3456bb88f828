//! The values that an operand may name: those of the fitting type first, and then the nearest.

use spirl_ir::ops::{Family, Slot, Tie};
use spirl_ir::{Dominance, Op, Origin, Place, Type, Value};
use spirl_syntax::{TextRange, TextSize};

use super::{Item, ItemKind};
use crate::ide::Snapshot;
use crate::ide::forms::meant_kind;
use crate::ide::locate::PlacedOp;
use crate::ide::signature_help::{Takes, signature_help};

/// A long function has more values in scope than an editor can list quickly.
const MOST_VALUES: usize = 200;

pub(super) fn in_scope(
    snapshot: &Snapshot,
    path: &[PlacedOp<'_>],
    range: TextRange,
    typed: &str,
    is_partial: &mut bool,
) -> Vec<Item> {
    let Some(&user) = path.last() else { return Vec::new() };
    let mut values = Vec::new();
    visible(user.op, range.start() - user.base, &mut |value| {
        values.extend(Some(value).filter(|value| !value.name().is_empty() && value.name().contains(typed)));
        values.len() <= MOST_VALUES
    });
    *is_partial = values.len() > MOST_VALUES || !typed.is_empty();
    let fits = fitting(snapshot, user, range);
    values.sort_by_key(|value| value.ty().is_unknown() || !fits(value.ty()));
    let item = |value: Value<'_>| {
        let namesakes =
            value.defining_op().into_iter().flat_map(Op::results).filter(|other| other.range() == value.range());
        let number = namesakes.clone().position(|other| other == value).filter(|_| namesakes.count() > 1);
        let label = format!("%{}{}", value.name(), number.map_or_else(String::new, |number| format!("#{number}")));
        Item {
            detail: (!value.ty().is_unknown()).then(|| snapshot.spelled(value.ty())),
            ..Item::new(ItemKind::Value, label)
        }
    };
    values.into_iter().map(item).collect()
}

/// Visits the values that dominate `offset` in `user`, nearest first, while `visit` asks for more.
fn visible<'a>(user: Op<'a>, offset: TextSize, visit: &mut impl FnMut(Value<'a>) -> bool) -> bool {
    let dominance = std::cell::LazyCell::new(|| Dominance::of(user.body));
    std::iter::successors(Some(user), |op| op.parent()).all(|op| {
        let Some(own) = op.block() else { return true };
        let region = own.region();
        let earlier =
            own.ops_up_to(offset).rev().skip(1).flat_map(|op| op.results().rev()).chain(own.arguments().rev());
        let dominators = region
            .blocks()
            .rev()
            .filter(|&block| block != own && (region.entry() == Some(block) || dominates(&dominance, block, own)));
        let above = dominators
            .flat_map(|block| block.ops().rev().flat_map(|op| op.results().rev()).chain(block.arguments().rev()));
        let header = region
            .op()
            .opaque()
            .into_iter()
            .flat_map(|_| user.body.values())
            .filter(|value| value.origin() == Origin::Header(region.op().id));
        earlier.chain(above).chain(header).all(&mut *visit)
    })
}

/// Nothing reaches a block that is still being written, and then the blocks above it are the best guess.
fn dominates(dominance: &Dominance, block: spirl_ir::Block<'_>, own: spirl_ir::Block<'_>) -> bool {
    if dominance.is_reachable(own.id) {
        dominance.dominates(block.id, own.id)
    } else {
        block.range().start() < own.range().start()
    }
}

/// What is known of the type that the operand at `range` must have.
fn fitting(snapshot: &Snapshot, user: PlacedOp<'_>, range: TextRange) -> Box<dyn Fn(&Type) -> bool> {
    let exactly = |wanted: Type| Box::new(move |ty: &Type| *ty == wanted);
    let written = user.op.marks().find_map(|(place, each)| match place {
        Place::Operand(index) if each.start() + user.base == range.start() && !user.op.is_broken() => {
            Some(user.op.operand_type(index as usize))
        }
        _ => None,
    });
    if let Some(ty) = written.filter(|ty| !ty.is_unknown()) {
        return exactly(ty.clone());
    }
    let is_chain = user.op.family() == Family::AccessChain;
    let pointer = user.op.operands().next().and_then(|first| first.ty().as_pointer());
    let help = signature_help(snapshot, range.end());
    match help.and_then(|mut help| Some(help.parameters.swap_remove(help.active?).takes)) {
        Some(Takes::Type(ty)) => exactly(ty),
        Some(Takes::Class(_, Slot { name: "base", .. })) if is_chain => Box::new(|ty| ty.as_pointer().is_some()),
        Some(Takes::Class(_, Slot { name: "value", .. })) if let Some(pointer) = pointer => {
            exactly(pointer.pointee.clone())
        }
        Some(Takes::Class(class, slot)) => {
            let Some((Tie::Same, other)) = slot.tie else { return Box::new(move |ty| class.contains(ty)) };
            let def = meant_kind(user.op).def();
            let other = &def.signature().slots[other];
            let class = def.class_of(other);
            match user.op.operands().nth(other.first).map(Value::ty).filter(|ty| !ty.is_unknown()) {
                Some(ty) => exactly(ty.clone()),
                None => Box::new(move |ty| class.contains(ty)),
            }
        }
        Some(Takes::Any) | None => Box::new(|_| true),
    }
}

#[cfg(test)]
mod tests {
    use crate::ide::completion::tests::labels;

    #[test]
    fn the_fitting_type_comes_first() {
        assert_eq!(labels("%y = spirv.FAdd «%$0»"), ["%x", "%c", "%i"]);
        assert_eq!(labels("%y = spirv.IAdd %i, %$0"), ["%i", "%c", "%x"]);
        assert_eq!(labels("spirv.FunctionCall @h(%x, %$0)"), ["%i", "%c", "%x"]);
        assert_eq!(labels("%xs = spirv.Undef : i8\n%y = spirv.FNegate «%x$0» : f32"), ["%x", "%xs"]);
    }

    #[test]
    fn pointers_and_what_they_point_to() {
        let first = |op| {
            labels(&format!(
                "%p = spirv.Variable : !spirv.ptr<i32, Function>\n%q = spirv.Not %i : i32\n%r = spirv.Undef : i1\n{op}"
            ))
            .remove(0)
        };
        assert_eq!([first("%y = spirv.AccessChain %$0"), first("spirv.Store \"Function\" %p, %$0")], ["%p", "%q"]);
    }

    #[test]
    fn only_what_dominates_is_offered() {
        let ops = "%pair:2 = a.b\nspirv.BranchConditional %c, ^a, ^b\n^a:\n%aside = a.b\nspirv.Return\n^b(%own: i8):\n\
                   a.loop %k = 0 { %y = a.b %$0 }\n%later = a.b";
        assert_eq!(labels(ops), ["%own", "%c", "%x", "%i", "%k", "%pair#1", "%pair#0"]);
    }
}
