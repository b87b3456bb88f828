//! `memref.atomic_rmw` and `generic_atomic_rmw`: one atomic op where SPIR-V has one, and otherwise a loop around a compare-exchange.

use spirl_ir::enums::{Capability, MemorySemantics};
use spirl_ir::{BlockId, NewOp, OpKind, RegionId, Type, ValueId, keys};

use super::access::Access;
use super::ordering::Ordering;
use super::packed::PackedField;
use crate::convert::{Converted, SpirvRewriter};
use crate::emit::Emitter;
use crate::stages::views::has_float_extremum;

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

pub(super) fn update(rewriter: &mut SpirvRewriter<'_>) -> Converted<ValueId> {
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
    if matches!(word, "maxnumf" | "minnumf") && access.is_complete() {
        return extremum(
            rewriter,
            access,
            if word == "maxnumf" { OpKind::OpAtomicFMaxEXT } else { OpKind::OpAtomicFMinEXT },
        );
    }
    let row = KINDS.iter().find(|(name, ..)| *name == word);
    let &(_, update, native, is_in_mlir) =
        row.ok_or_else(|| needs_integers(&format!("SPIR-V has no atomic `{word}`")))?;
    if !is_in_mlir && !access.is_complete() {
        return Err(format!("MLIR does not convert `{word}`; `opt --in-place` does"));
    }
    check_type(access, native)?;
    let ordering = Ordering::of(access)?;
    // MLIR takes a packed element's index for the word's, and updates the whole word.
    let is_packed = access.buffer.packed_bits.is_some();
    let is_bitwise = |kind: &OpKind| matches!(kind, OpKind::AtomicAnd | OpKind::AtomicOr | OpKind::AtomicXor);
    let native = native.filter(|kind| !is_packed || is_bitwise(kind));
    if native.is_none() {
        check_release(access)?;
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
        (None, _) => {
            // Extending both sides by their signs keeps the unsigned order too.
            let value = field.as_ref().map_or(value, |field| field.sign_extend(emit, value));
            let retry = Retry::start(emit, ordering, pointer, field.as_ref());
            let attempt = emit.append_block(retry.region, "attempt");
            let new = emit.fill(attempt, |emit| update.apply(emit, retry.old, value));
            retry.finish(emit, attempt, new)
        }
    };
    let old = field.map_or(old, |field| field.read(emit, old));
    Ok(access.loaded(rewriter, old))
}

fn extremum(rewriter: &mut SpirvRewriter<'_>, access: &Access<'_>, kind: OpKind) -> Converted<ValueId> {
    let types = access.types;
    if types.is_pinned || !has_float_extremum(&types.target, access.element.width().unwrap_or(0)) {
        return Err(needs_integers(&format!("it cannot become `{}` here", kind.def().name)));
    }
    let ordering = Ordering::of(access)?;
    let value = rewriter.operand_as(0, &access.value);
    let address = access.address_from(rewriter, 2);
    let pointer = access.pointer(&mut rewriter.emit, &address);
    Ok(ordering.update(&mut rewriter.emit, kind, pointer, value))
}

/// `memref.generic_atomic_rmw`, whose region becomes the attempt.
pub(super) fn update_by_region(rewriter: &mut SpirvRewriter<'_>) -> Converted<ValueId> {
    let op = rewriter.source();
    let access = &Access::of_element(op, 0, rewriter.types)?;
    if !access.is_complete() {
        return Err("MLIR does not convert it; `opt --in-place` does".to_owned());
    }
    if access.element.as_float().is_some() {
        return Err(needs_integers("it updates a float"));
    }
    check_type(access, None)?;
    check_release(access)?;
    let ordering = Ordering::of(access)?;
    let block = op.entry_block().ok_or("it has no body")?;
    let (region, attempt) = (block.region().id, block.id);
    let yielded = block.last_op().filter(|last| last.kind() == OpKind::MemRefAtomicYield).ok_or("it yields nothing")?;
    let yielded = yielded.operand(0).id;

    let address = access.address_from(rewriter, 1);
    let pointer = access.pointer(&mut rewriter.emit, &address);
    let field = PackedField::of(access, &mut rewriter.emit, &address);
    let retry = Retry::start(&mut rewriter.emit, ordering, pointer, field.as_ref());
    let first = rewriter.emit.ops.len();
    let old = access.loaded(rewriter, retry.old);
    let body = &mut *rewriter.emit.body;
    body.append_ops(retry.header, rewriter.emit.ops.drain(first..));
    body.take_blocks(region);
    body.append_blocks(retry.region, [attempt]);
    let mut ops = body.take_ops(attempt);
    ops.pop();
    body.append_ops(attempt, ops);
    rewriter.replace_arguments(attempt, &[old]);

    let new = rewriter.value_as(yielded, &access.value);
    let emit = &mut rewriter.emit;
    let new = emit.fill(attempt, |emit| access.to_stored(emit, new));
    let old = retry.finish(emit, attempt, new);
    let old = field.map_or(old, |field| field.read(emit, old));
    Ok(access.loaded(rewriter, old))
}

fn needs_integers(cause: &str) -> String {
    format!("{cause}, and a compare-exchange needs memory that holds integers, which a kernel's does in `compile`")
}

fn check_release(access: &Access<'_>) -> Converted<()> {
    if access.types.release.number() < LOOP_RESULTS {
        return Err(format!("it takes a loop with a result, which MLIR has only from release {LOOP_RESULTS}"));
    }
    Ok(())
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

/// A loop that exchanges a word for one with a new element, until no one else has changed it meanwhile.
/// A failed attempt brings back the word for the next.
///
/// Barriers around the loop order it, not each attempt: Mesa's software driver loses invocations that meet
/// different numbers of ordered atomics.
struct Retry<'a> {
    ordering: Ordering,
    pointer: ValueId,
    field: Option<&'a PackedField>,
    region: RegionId,
    /// It has no terminator yet.
    header: BlockId,
    /// The word that is guessed, and the element in it.
    expected: ValueId,
    old: ValueId,
}

impl<'a> Retry<'a> {
    fn start(
        emit: &mut Emitter<'_>,
        ordering: Ordering,
        pointer: ValueId,
        field: Option<&'a PackedField>,
    ) -> Retry<'a> {
        let ty = emit.type_of(pointer).as_pointer().expect("it is a pointer").pointee.clone();
        ordering.fence(emit, MemorySemantics::Release);
        let guess = ordering.peek(emit, pointer, &ty);
        let owner = emit.op(NewOp::new(OpKind::Loop).result(ty.clone()).named("previous"));
        let region = emit.body.add_region(owner);
        let [entry, header] = ["", "guess"].map(|name| emit.append_block(region, name));
        let expected = emit.body.add_argument(header, ty, "expected");
        emit.jump(entry, header, [guess]);
        let old = field.map_or(expected, |field| emit.fill(header, |emit| field.read(emit, expected)));
        Retry { ordering, pointer, field, region, header, expected, old }
    }

    /// `attempt` is the loop's next block, and computes the `new` element. Returns the word that was replaced.
    fn finish(self, emit: &mut Emitter<'_>, attempt: BlockId, new: ValueId) -> ValueId {
        let Retry { ordering, pointer, field, region, header, expected, .. } = self;
        let [again, done] = ["again", "done"].map(|name| emit.append_block(region, name));
        emit.jump(header, attempt, []);
        let (seen, won) = emit.fill(attempt, |emit| {
            let desired = field.map_or(new, |field| field.replace(emit, expected, new));
            let exchange = NewOp::new(OpKind::AtomicCompareExchange).operands([pointer, desired, expected]);
            let seen = emit.value(ordering.relax(exchange).result(emit.type_of(expected)).named("seen"));
            (seen, emit.compare(OpKind::IEqual, seen, expected, "won"))
        });
        emit.fork(attempt, won, done, again);
        emit.jump(again, header, [seen]);
        emit.end_block(done, NewOp::new(OpKind::Merge).operands([seen]));
        ordering.fence(emit, MemorySemantics::Acquire);
        emit.body.region(region).op().result().id
    }
}
