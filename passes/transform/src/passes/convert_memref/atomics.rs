//! `memref.atomic_rmw`: one atomic op where SPIR-V has one, and otherwise a loop around a compare-exchange.

use spirl_ir::enums::{Capability, MemorySemantics};
use spirl_ir::{NewOp, OpKind, Type, ValueId, keys};

use super::access::Access;
use super::ordering::Ordering;
use super::packed::PackedField;
use crate::convert::{Converted, Rewriter};
use crate::emit::Emitter;

/// The first release in which a loop has results.
const LOOP_RESULTS: u8 = 21;

/// How the new value follows from the old one and the operand.
#[derive(Clone, Copy)]
enum Update {
    Apply(OpKind),
    /// The old value stays if this comparison with the operand holds.
    KeepIf(OpKind),
    Assign,
}

/// Each kind, its atomic op, and whether MLIR converts it.
const KINDS: &[(&str, Update, Option<OpKind>, bool)] = &[
    ("addi", Update::Apply(OpKind::IAdd), Some(OpKind::AtomicIAdd), true),
    ("andi", Update::Apply(OpKind::BitwiseAnd), Some(OpKind::AtomicAnd), true),
    ("ori", Update::Apply(OpKind::BitwiseOr), Some(OpKind::AtomicOr), true),
    ("maxs", Update::KeepIf(OpKind::SGreaterThan), Some(OpKind::AtomicSMax), true),
    ("maxu", Update::KeepIf(OpKind::UGreaterThan), Some(OpKind::AtomicUMax), true),
    ("mins", Update::KeepIf(OpKind::SLessThan), Some(OpKind::AtomicSMin), true),
    ("minu", Update::KeepIf(OpKind::ULessThan), Some(OpKind::AtomicUMin), true),
    ("xori", Update::Apply(OpKind::BitwiseXor), Some(OpKind::AtomicXor), false),
    ("assign", Update::Assign, Some(OpKind::AtomicExchange), false),
    ("muli", Update::Apply(OpKind::IMul), None, false),
    ("addf", Update::Apply(OpKind::FAdd), Some(OpKind::AtomicFAdd), false),
];

pub(super) fn update(rewriter: &mut Rewriter<'_>) -> Converted<ValueId> {
    let access = &Access::of_element(rewriter.source(), 1, rewriter.types)?;
    let word = rewriter.source().word(keys::KIND).unwrap_or_default();
    // A true `i1` is stored as 1, but it counts as -1 and has no room for a carry.
    let is_flag = access.element == Type::BOOL && access.is_complete();
    let word = match word {
        "addi" if is_flag => "xori",
        "maxs" if is_flag => "andi",
        "mins" if is_flag => "ori",
        word => word,
    };
    let row = KINDS.iter().find(|(name, ..)| *name == word);
    let &(_, update, native, is_in_mlir) = row.ok_or_else(|| format!("SPIR-V has no atomic `{word}`"))?;
    if !is_in_mlir && !access.is_complete() {
        return Err(format!("MLIR does not convert `{word}`; `opt --in-place` does"));
    }
    check_type(access, native)?;
    let ordering = Ordering::of(access)?;
    // MLIR takes a packed element's index for the word's, and updates the whole word.
    let is_packed = access.buffer.packed_bits.is_some();
    let is_bitwise = |kind: &OpKind| matches!(kind, OpKind::AtomicAnd | OpKind::AtomicOr | OpKind::AtomicXor);
    let native = native.filter(|kind| !is_packed || is_bitwise(kind));
    if native.is_none() && access.types.release.number() < LOOP_RESULTS {
        return Err(format!("it takes a loop with a result, which MLIR has only from release {LOOP_RESULTS}"));
    }

    let value = rewriter.operand_as(0, &access.value);
    let address = access.address_from(rewriter, 2);
    let emit = &mut rewriter.emit;
    let pointer = access.pointer(emit, &address);
    let field = PackedField::of(access, emit, &address);
    let value = access.to_stored(emit, value);
    let old = match (native, &field) {
        (Some(kind), None) => ordering.update(emit, kind, pointer, value),
        (Some(kind), Some(field)) => {
            let mask = field.mask(emit);
            let mut operand = field.place(emit, value, mask);
            if kind == OpKind::AtomicAnd {
                let others = field.others(emit, mask);
                operand = emit.binary(OpKind::BitwiseOr, operand, others, "kept");
            }
            ordering.update(emit, kind, pointer, operand)
        }
        (None, None) => {
            retry(emit, &access.buffer.stored, ordering, pointer, |emit, old| update.apply(emit, old, value))
        }
        (None, Some(field)) => {
            // Extending both sides by their signs keeps the unsigned order too.
            let value = field.sign_extend(emit, value);
            let mask = field.mask(emit);
            let others = field.others(emit, mask);
            retry(emit, &access.buffer.stored, ordering, pointer, |emit, word| {
                let old = field.read(emit, word);
                let new = update.apply(emit, old, value);
                let placed = field.place(emit, new, mask);
                let kept = emit.binary(OpKind::BitwiseAnd, word, others, "kept");
                emit.binary(OpKind::BitwiseOr, kept, placed, "desired")
            })
        }
    };
    let old = field.map_or(old, |field| field.read(emit, old));
    Ok(access.loaded(rewriter, old))
}

fn check_type(access: &Access<'_>, native: Option<OpKind>) -> Converted<()> {
    let stored = &access.buffer.stored;
    let target = &access.types.target;
    let takes_it = native.map_or(stored.as_int().is_some(), |kind| kind.def().class.contains(stored));
    if !takes_it || access.element == Type::BOOL && !access.is_complete() {
        return Err(format!("this kind of update does not work on `{}`", access.element));
    }
    match stored.width() {
        _ if !access.is_complete() => Ok(()),
        _ if native == Some(OpKind::AtomicFAdd) && *stored != access.element => {
            Err(format!("the target lacks `{}`, and an atomic sum in `{stored}` would not be rounded", access.element))
        }
        Some(32) if native == Some(OpKind::AtomicFAdd) => target.need(Capability::AtomicFloat32AddEXT),
        Some(64) if native == Some(OpKind::AtomicFAdd) => target.need(Capability::AtomicFloat64AddEXT),
        Some(64) if stored.as_int().is_some() => target.need(Capability::Int64Atomics),
        Some(32 | 64) => Ok(()),
        _ => Err(format!("atomic ops work on 32 or 64 bits, and the buffer holds `{stored}`")),
    }
}

impl Update {
    fn apply(self, emit: &mut Emitter<'_>, old: ValueId, value: ValueId) -> ValueId {
        match self {
            Update::Apply(kind) => emit.binary(kind, old, value, "updated"),
            Update::KeepIf(kind) => {
                let stays = emit.value(NewOp::new(kind).operands([old, value]).result(Type::BOOL).named("stays"));
                let select = NewOp::new(OpKind::Select).operands([stays, old, value]);
                emit.value(select.result(emit.type_of(old)).named("updated"))
            }
            Update::Assign => value,
        }
    }
}

/// Exchanges a word for what `desired` makes of it, until no one else has changed it meanwhile. Returns the
/// word that was replaced. The first guess is zero; a wrong guess brings back the real word.
///
/// Barriers around the loop order it, not each attempt: Mesa's software driver loses invocations that meet
/// different numbers of ordered atomics.
fn retry(
    emit: &mut Emitter<'_>,
    ty: &Type,
    ordering: Ordering,
    pointer: ValueId,
    desired: impl FnOnce(&mut Emitter<'_>, ValueId) -> ValueId,
) -> ValueId {
    let guess = emit.int(0, ty);
    ordering.fence(emit, MemorySemantics::Release);
    let owner = emit.op(NewOp::new(OpKind::Loop).result(ty.clone()).named("previous"));
    let region = emit.body.add_region(owner);
    let blocks @ [entry, attempt, again, done] =
        ["", "attempt", "again", "done"].map(|name| emit.body.create_block(region, name));
    emit.body.append_blocks(region, blocks);
    let expected = emit.body.add_argument(attempt, ty.clone(), "expected");

    emit.fill(entry, |emit| emit.op(NewOp::new(OpKind::Branch).successor(attempt, [guess])));
    let seen = emit.fill(attempt, |emit| {
        let operands = [pointer, desired(emit, expected), expected];
        let exchange = NewOp::new(OpKind::AtomicCompareExchange).operands(operands).result(ty.clone()).named("seen");
        let seen = emit.value(ordering.relax(exchange));
        let won = emit.value(NewOp::new(OpKind::IEqual).operands([seen, expected]).result(Type::BOOL).named("won"));
        emit.op(NewOp::new(OpKind::BranchConditional).operands([won]).successor(done, []).successor(again, []));
        seen
    });
    emit.fill(again, |emit| emit.op(NewOp::new(OpKind::Branch).successor(attempt, [seen])));
    emit.fill(done, |emit| emit.op(NewOp::new(OpKind::Merge).operands([seen])));
    ordering.fence(emit, MemorySemantics::Acquire);
    emit.body.op(owner).result().id
}
