//! Rotations, broadcasts and ballots. The first two are shuffles where the target lacks their instruction.

use smallvec::smallvec;
use spirl_ir::enums::{Capability, Extension as SpirvExtension, Scope, Version};
use spirl_ir::{Attr, NewOp, Op, OpKind, Type, ValueId, keys};
use spirl_verify::Target;

use crate::convert::{Converted, Values, source_constant};
use crate::passes::convert_arith::calculator::{Calculator, Extension};
use crate::passes::convert_arith::formats::computable;
use crate::passes::convert_arith::rounding::exact_result;
use crate::passes::convert_gpu::invocations::{LANE, read};

fn in_subgroup(c: &mut Calculator<'_, '_>, kind: OpKind, operands: &[ValueId], ty: Type) -> ValueId {
    let op = NewOp::new(kind).attr(keys::EXECUTION_SCOPE, Attr::of_enum(Scope::Subgroup));
    c.rw.emit.value(op.operands(operands.iter().copied()).result(ty))
}

/// The first operand, in a type that lanes can exchange.
fn exchanged(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let written = c.op().operand_type(0).clone();
    let value = c.rw.operand(0)?;
    if !c.ty(value).scalar().is_scalar() || written.as_mma_matrix().is_some() {
        return Err(format!("lanes exchange only numbers and vectors, not `{written}`"));
    }
    Ok(computable(c, value))
}

/// The error tells of both ways.
fn need_shuffles(target: &Target, instead_of: Capability) -> Converted<()> {
    target.need(Capability::GroupNonUniformShuffle).map_err(|lack| format!("{lack}, to stand in for `{instead_of}`"))
}

pub(super) fn rotate(c: &mut Calculator<'_, '_>) -> Converted<Values> {
    let target = &c.rw.types.target;
    let (offset, width) = offset_and_width(c.op()).ok_or("its offset and its width are not both constants")?;
    let value = exchanged(c)?;
    let ty = c.ty(value);
    let [delta, size] = [offset, width].map(|number| c.rw.emit.int(number, &Type::I32));
    let rotated = if has_rotation(target, width) && c.has(OpKind::GroupNonUniformRotateKHR) {
        in_subgroup(c, OpKind::GroupNonUniformRotateKHR, &[value, delta, size], ty)
    } else {
        need_shuffles(target, Capability::GroupNonUniformRotateKHR)?;
        let lane = read(c.rw, LANE, Type::I32)?;
        let emit = &mut c.rw.emit;
        let ahead = emit.binary(OpKind::IAdd, lane, delta, "ahead");
        let wrapped = emit.with_int(OpKind::BitwiseAnd, ahead, width - 1, "wrapped");
        let first = emit.with_int(OpKind::BitwiseAnd, lane, -width, "first_lane");
        let source = emit.binary(OpKind::BitwiseOr, first, wrapped, "source_lane");
        in_subgroup(c, OpKind::GroupNonUniformShuffle, &[value, source], ty)
    };
    let rotated = exact_result(c, rotated)?;

    // A device may run a kernel in larger subgroups than its usual ones, which MLIR does not count on.
    if c.is_like_mlir() && target.subgroup_size() == Some(width) {
        return Ok(smallvec![rotated, c.int(1, &Type::BOOL)]);
    }
    let first = c.rw.emit.ops.len();
    let lane = read(c.rw, LANE, Type::I32)?;
    let is_valid = c.rw.emit.compare(OpKind::ULessThan, lane, size, "valid");
    c.rw.keep_only_if_read(first);
    Ok(smallvec![rotated, is_valid])
}

fn offset_and_width(op: Op<'_>) -> Option<(i64, i64)> {
    if op.uses().len() == 1 {
        return op.attr(keys::OFFSET)?.as_int().zip(op.attr(keys::WIDTH)?.as_int());
    }
    let width = source_constant(op.operand(2)).filter(|&width| width > 0 && width.count_ones() == 1);
    source_constant(op.operand(1)).zip(width)
}

/// The instruction takes an extension, so only a device that lists it gets it.
fn has_rotation(target: &Target, width: i64) -> bool {
    target.subgroup_size().is_some_and(|size| width <= size)
        && target.supports(Capability::GroupNonUniformRotateKHR)
        && target.need_extension(SpirvExtension::SPV_KHR_subgroup_rotate, None).is_ok()
}

pub(super) fn broadcast(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let value = exchanged(c)?;
    let result = if c.op().uses().len() == 2 {
        let lane = c.rw.operand(1)?;
        from_lane(c, value, lane)?
    } else {
        from_first_lane(c, value)?
    };
    exact_result(c, result)
}

fn from_lane(c: &mut Calculator<'_, '_>, value: ValueId, lane: ValueId) -> Converted<ValueId> {
    let target = &c.rw.types.target;
    // Before 1.5 the lane of a broadcast is a constant, and a shuffle spares a module that version.
    let may_vary = !target.supports(Capability::GroupNonUniformShuffle) && target.version() >= Some(Version::V1_5);
    let kind = if target.supports(Capability::GroupNonUniformBallot) && (may_vary || c.rw.emit.known(lane).is_some()) {
        OpKind::GroupNonUniformBroadcast
    } else {
        target.need(Capability::GroupNonUniformShuffle)?;
        OpKind::GroupNonUniformShuffle
    };
    Ok(in_subgroup(c, kind, &[value, lane], c.ty(value)))
}

fn from_first_lane(c: &mut Calculator<'_, '_>, value: ValueId) -> Converted<ValueId> {
    c.rw.types.target.need(Capability::GroupNonUniformBallot)?;
    if c.has(OpKind::GroupNonUniformBroadcastFirst) {
        return Ok(in_subgroup(c, OpKind::GroupNonUniformBroadcastFirst, &[value], c.ty(value)));
    }
    let always = c.int(1, &Type::BOOL);
    let active = in_subgroup(c, OpKind::GroupNonUniformBallot, &[always], Type::vector(4, Type::I32));
    let first = in_subgroup(c, OpKind::GroupNonUniformBallotFindLSB, &[active], Type::I32);
    from_lane(c, value, first)
}

/// The bits of lanes past the result's width are lost.
pub(super) fn ballot(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    c.rw.types.target.need(Capability::GroupNonUniformBallot)?;
    let (ty, [predicate]) = (c.rw.result_type(0)?, c.operands()?);
    let words = in_subgroup(c, OpKind::GroupNonUniformBallot, &[predicate], Type::vector(4, Type::I32));
    let low = c.member(words, 0);
    if ty == Type::BOOL {
        return Ok(c.lowest_bit(low));
    }
    let low = c.resize(low, 32, Extension::Zero, &ty);
    if c.bits(&ty) <= 32 {
        return Ok(low);
    }
    let high = c.member(words, 1);
    let high = c.resize(high, 32, Extension::Zero, &ty);
    let high = c.with_int(OpKind::ShiftLeftLogical, high, 32);
    Ok(c.apply(OpKind::BitwiseOr, [low, high]))
}
