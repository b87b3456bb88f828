//! The ops that make masks, and `vector.mask`, which gives one to another op.

use rustc_hash::FxHashMap;
use spirl_ir::{OpId, OpKind, Type, ValueId, keys};

use super::lanes::Vector;
use super::unroller::Unroller;
use crate::rewrite::{Replacement, Rewriter, Rewritten, Values};

/// The operands of a `vector.mask`.
#[derive(Clone, Copy)]
pub(super) struct Masking {
    pub(super) mask: ValueId,
    pub(super) pass_thru: Option<ValueId>,
}

/// Puts the op inside a `vector.mask` in its place, and notes the mask for that op's turn.
pub(super) fn unwrap(rw: &mut Rewriter<'_>, masked: &mut FxHashMap<OpId, Masking>) -> Rewritten<Replacement> {
    let op = rw.source();
    let block = op.entry_block().ok_or("its region is empty")?.id;
    let Some(inner) = op.masked_op() else { return Ok(Replacement::values(rw.inline(block, &[]))) };
    if inner.opaque().is_some() {
        return Err(format!("spirl has no conversion for the `{}` that it masks", inner.name()));
    }
    let results: Values = inner.results().map(|result| result.id).collect();
    masked.insert(inner.id, Masking { mask: rw.operand(0), pass_thru: rw.group("pass_thru").first().copied() });
    rw.inline(block, &[]);
    Ok(Replacement::values(results))
}

/// The points of `shape` that both the op's own mask and a `vector.mask` around it allow, if it has either.
pub(super) fn of_op(u: &mut Unroller<'_, '_>, shape: &[usize]) -> Rewritten<Option<Vector>> {
    let mut both: Option<Vector> = None;
    for value in u.rw.group("mask").into_iter().chain(u.masking.map(|masking| masking.mask)) {
        let mask = u.vector(value)?;
        // A mask leaves out the dimensions of a memref's element, and has a lane even where there are no others.
        let fits = shape.starts_with(&mask.shape) || shape.is_empty() && mask.lanes.len() == 1;
        if !fits {
            return Err("its mask does not have the shape of its lanes".to_owned());
        }
        let mask = mask.rearranged(shape, |point| point);
        both = Some(match both {
            Some(own) => u.zip([&own, &mask], &Type::BOOL, |rw, [own, outer]| rw.and(own, outer)),
            None => mask,
        });
    }
    Ok(both)
}

/// `create_mask` and `constant_mask`. The lanes are scalars, as most are only used as conditions of accesses.
pub(super) fn create(u: &mut Unroller<'_, '_>) -> Rewritten<Vector> {
    let shape = u.result_shape()?;
    let bounds = match u.op().kind() {
        OpKind::VecCreateMask => u.rw.operands(),
        _ => u.op().integers(keys::MASK_DIM_SIZES).into_iter().map(|bound| u.rw.index(bound)).collect(),
    };
    let mut conditions = Vec::new();
    // A mask with no dimensions has one bound all the same.
    for (bound, &length) in bounds.into_iter().zip(shape.iter().chain(&[1])) {
        let is_below = |coordinate| {
            let coordinate = u.rw.index(coordinate as i64);
            u.rw.compare("slt", coordinate, bound)
        };
        conditions.push((0..length).map(is_below).collect());
    }
    Ok(Vector::of_scalars(&shape, Type::BOOL, conjunctions(u.rw, &conditions)))
}

/// Given a condition for each coordinate of each dimension, whether all hold for each point.
pub(super) fn conjunctions(rw: &mut Rewriter<'_>, conditions: &[Vec<ValueId>]) -> Vec<ValueId> {
    let mut all = vec![rw.bool(true)];
    for of_dimension in conditions {
        let mut longer = Vec::new();
        for outer in all {
            longer.extend(of_dimension.iter().map(|&inner| rw.and(outer, inner)));
        }
        all = longer;
    }
    all
}
