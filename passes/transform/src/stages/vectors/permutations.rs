//! Ops whose every lane is one of their operands', and known before the program runs.

use spirl_ir::keys;

use super::lanes::{Point, Vector, points};
use super::unroller::Unroller;
use crate::rewrite::Rewritten;

pub(super) fn broadcast(u: &mut Unroller<'_, '_>) -> Rewritten<Vector> {
    Ok(u.operand(0)?.broadcast(&u.result_shape()?))
}

pub(super) fn shape_cast(u: &mut Unroller<'_, '_>) -> Rewritten<Vector> {
    Ok(Vector { shape: u.result_shape()?, ..u.operand(0)? })
}

pub(super) fn transpose(u: &mut Unroller<'_, '_>) -> Rewritten<Vector> {
    Ok(u.operand(0)?.transposed(&u.list(keys::PERMUTATION)))
}

/// Chooses along the first dimension.
pub(super) fn shuffle(u: &mut Unroller<'_, '_>) -> Rewritten<Vector> {
    let (lhs, rhs, shape) = (u.operand(0)?, u.operand(1)?, u.result_shape()?);
    let both = [&lhs.lanes[..], &rhs.lanes[..]].concat();
    let length = shape[1..].iter().product();
    let mut result = u.poison(&shape, lhs.element);
    for (lanes, chosen) in result.lanes.chunks_mut(length).zip(u.op().integers(keys::MASK)) {
        if let Ok(chosen) = usize::try_from(chosen) {
            lanes.copy_from_slice(&both[chosen * length..][..length]);
        }
    }
    Ok(result)
}

pub(super) fn interleave(u: &mut Unroller<'_, '_>) -> Rewritten<Vector> {
    let (lhs, rhs) = (u.operand(0)?, u.operand(1)?);
    Ok(lhs.with_lanes(&u.result_shape()?, lhs.lanes.iter().zip(&rhs.lanes).flat_map(|(&even, &odd)| [even, odd])))
}

pub(super) fn deinterleave(u: &mut Unroller<'_, '_>) -> Rewritten<Vec<Vector>> {
    let (source, shape) = (u.operand(0)?, u.result_shape()?);
    Ok([0, 1].map(|first| source.with_lanes(&shape, source.lanes[first..].iter().step_by(2).copied())).into())
}

pub(super) fn extract_slice(u: &mut Unroller<'_, '_>) -> Rewritten<Vector> {
    let offsets = u.list(keys::OFFSETS);
    Ok(u.operand(0)?.rearranged(&u.result_shape()?, |mut point| {
        for (coordinate, offset) in point.iter_mut().zip(&offsets) {
            *coordinate += offset;
        }
        point
    }))
}

/// The slice spans the last dimensions of its destination.
pub(super) fn insert_slice(u: &mut Unroller<'_, '_>) -> Rewritten<Vector> {
    let (slice, mut result, offsets) = (u.operand(0)?, u.operand(1)?, u.list(keys::OFFSETS));
    for (point, &lane) in points(&slice.shape).zip(&slice.lanes) {
        let mut moved: Point = offsets.clone();
        for (offset, coordinate) in moved.iter_mut().rev().zip(point.iter().rev()) {
            *offset += coordinate;
        }
        let offset = result.offset(&moved);
        result.lanes[offset] = lane;
    }
    Ok(result)
}

pub(super) fn from_elements(u: &mut Unroller<'_, '_>) -> Rewritten<Vector> {
    Ok(Vector::of_scalars(&u.result_shape()?, u.result_element(), u.rw.operands()))
}

pub(super) fn to_elements(u: &mut Unroller<'_, '_>) -> Rewritten<Vec<Vector>> {
    let source = u.operand(0)?;
    Ok(source.lanes.iter().map(|&lane| source.with_lanes(&[], [lane])).collect())
}
