//! The ops that only move lanes.

use spirl_ir::OpKind::*;
use spirl_ir::memrefs::Mixed;
use spirl_ir::ops::vector::POISON;
use spirl_ir::{Attr, NewOp, Type, ValueId, keys};

use crate::convert::{Converted, Values, source_constant};
use crate::passes::convert_arith::calculator::{Calculator, Extension};

/// The lanes of a converted type.
pub(super) fn count(ty: &Type) -> i64 {
    ty.as_vector().map_or(1, |(length, _)| length.into())
}

pub(super) fn from_elements(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    c.rw.result_type(0)?;
    let elements = c.rw.operands()?;
    Ok(c.gather(elements.into_vec()))
}

pub(super) fn to_elements(c: &mut Calculator<'_, '_>) -> Converted<Values> {
    let source = c.rw.operand(0)?;
    let first = c.rw.emit.ops.len();
    let elements = c.elements(source);
    c.rw.keep_only_if_read(first);
    Ok(elements.into())
}

/// What the position of an extraction or an insertion picks.
enum Picked {
    /// The whole vector, or its only lane.
    Whole,
    Fixed(u32),
    Computed(ValueId),
    /// The result is poison.
    Outside,
}

impl Picked {
    fn of(c: &mut Calculator<'_, '_>, vector: ValueId) -> Converted<Picked> {
        let length = count(&c.ty(vector));
        let known = match c.op().vector_position().first() {
            None => return Ok(Picked::Whole),
            Some(&Mixed::Known(number)) => Some(number),
            Some(&Mixed::Given(value)) => source_constant(c.op().body.value(value)),
        };
        Ok(match known {
            Some(number) if !(0..length).contains(&number) => Picked::Outside,
            _ if length == 1 => Picked::Whole,
            Some(number) => Picked::Fixed(number as u32),
            None => {
                let position = c.integer(c.op().uses().len() - 1, Extension::Zero)?;
                Picked::Computed(kept_inside(c, position, length))
            }
        })
    }
}

/// A position outside the vector gives poison in MLIR, but lets a SPIR-V program do anything.
fn kept_inside(c: &mut Calculator<'_, '_>, position: ValueId, length: i64) -> ValueId {
    if length.count_ones() == 1 {
        return c.with_int(BitwiseAnd, position, length - 1);
    }
    let is_outside = match c.is_like_mlir() {
        true => c.with_int(IEqual, position, POISON),
        false => c.with_int(UGreaterThanEqual, position, length),
    };
    let zero = c.int(0, &c.ty(position));
    c.select(is_outside, zero, position)
}

pub(super) fn extract(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let ty = c.rw.result_type(0)?;
    let source = c.rw.operand(0)?;
    Ok(match Picked::of(c, source)? {
        Picked::Whole => source,
        Picked::Fixed(lane) => c.member(source, lane),
        Picked::Computed(lane) => c.emit(VectorExtractDynamic, [source, lane], ty),
        Picked::Outside => c.emit(Undef, [], ty),
    })
}

pub(super) fn insert(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let ty = c.rw.result_type(0)?;
    let (value, dest) = (c.rw.operand(0)?, c.rw.operand(1)?);
    Ok(match Picked::of(c, dest)? {
        Picked::Whole if c.ty(value) != ty => return Err("its value has another shape than its place".to_owned()),
        Picked::Whole => value,
        Picked::Fixed(lane) => with_lane(c, dest, lane, value),
        Picked::Computed(lane) => c.emit(VectorInsertDynamic, [dest, value, lane], ty),
        Picked::Outside => c.emit(Undef, [], ty),
    })
}

fn with_lane(c: &mut Calculator<'_, '_>, vector: ValueId, lane: u32, value: ValueId) -> ValueId {
    let insertion = NewOp::new(CompositeInsert).operands([value, vector]).result(c.ty(vector));
    c.rw.emit.value(insertion.attr(keys::INDICES, Attr::array([Attr::i32(lane as i32)])))
}

pub(super) fn shuffle(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    c.rw.result_type(0)?;
    let sources = c.operands()?;
    let picks = c.op().integers(keys::MASK);
    Ok(pick(c, sources, picks))
}

pub(super) fn interleave(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    c.rw.result_type(0)?;
    let [lhs, rhs] = c.operands()?;
    let length = count(&c.ty(lhs));
    Ok(pick(c, [lhs, rhs], (0..length).flat_map(|lane| [lane, length + lane]).collect()))
}

pub(super) fn deinterleave(c: &mut Calculator<'_, '_>) -> Converted<Values> {
    let source = c.rw.operand(0)?;
    let length = count(&c.ty(source));
    Ok((0..2).map(|first| pick(c, [source; 2], (first..length).step_by(2).collect())).collect())
}

pub(super) fn extract_slice(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let length = count(&c.rw.result_type(0)?);
    let source = c.rw.operand(0)?;
    let first = c.op().integers(keys::OFFSETS).first().copied().unwrap_or(0);
    Ok(pick(c, [source; 2], (first..first + length).collect()))
}

pub(super) fn insert_slice(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let [value, dest] = c.operands()?;
    let first = c.op().integers(keys::OFFSETS)[0];
    Ok(match (count(&c.ty(value)), count(&c.ty(dest))) {
        (1, 1) => value,
        (1, _) => with_lane(c, dest, first as u32, value),
        (inserted, length) => {
            let source = |lane| if (first..first + inserted).contains(&lane) { length + lane - first } else { lane };
            pick(c, [dest, value], (0..length).map(source).collect())
        }
    })
}

/// The lanes at `picks`, which number those of `lhs` and then those of `rhs`.
fn pick(c: &mut Calculator<'_, '_>, [lhs, rhs]: [ValueId; 2], picks: Vec<i64>) -> ValueId {
    let element = c.ty(lhs).scalar().clone();
    let (in_lhs, in_rhs) = (count(&c.ty(lhs)), count(&c.ty(rhs)));
    if in_lhs > 1 && in_rhs > 1 && picks.len() > 1 {
        let ty = Type::vector(picks.len() as u32, element);
        let components = Attr::array(picks.into_iter().map(|pick| Attr::i32(pick as i32)));
        return c
            .rw
            .emit
            .value(NewOp::new(VectorShuffle).operands([lhs, rhs]).attr(keys::COMPONENTS, components).result(ty));
    }
    let mut lanes = Vec::new();
    for pick in picks {
        let (source, lane, length) = if pick < in_lhs { (lhs, pick, in_lhs) } else { (rhs, pick - in_lhs, in_rhs) };
        lanes.push(match lane {
            POISON => c.emit(Undef, [], element.clone()),
            _ if length == 1 => source,
            _ => c.member(source, lane as u32),
        });
    }
    c.gather(lanes)
}
