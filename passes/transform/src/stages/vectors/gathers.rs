//! Accesses whose lanes each have a last index of their own: gathers and scatters, and those that expand and compress.

use spirl_ir::{OpKind, Type};

use super::lanes::Vector;
use super::memory::{Axis, Cell, Memory};
use super::unroller::Unroller;
use crate::rewrite::Rewritten;

pub(super) fn gather(u: &mut Unroller<'_, '_>) -> Rewritten<Vector> {
    let pass_thru = u.masking.and_then(|masking| masking.pass_thru).unwrap_or(u.rw.group("pass_thru")[0]);
    let others = u.vector(pass_thru)?;
    let memory = Memory::of(u, &others.element)?;
    let cells = cells(u, &memory, &others.shape)?;
    memory.load(u, &cells, others)
}

/// Of two lanes with one index, the later wins.
pub(super) fn scatter(u: &mut Unroller<'_, '_>) -> Rewritten<Vec<Vector>> {
    let value = u.vector(u.rw.group("value")[0])?;
    let memory = Memory::of(u, &value.element)?;
    let cells = cells(u, &memory, &value.shape)?;
    memory.store(u, &cells, &value)?;
    Ok(Vec::new())
}

fn cells(u: &mut Unroller<'_, '_>, memory: &Memory, shape: &[usize]) -> Rewritten<Vec<Cell>> {
    let (mut axes, offsets) = match u.slot("offsets")? {
        Some(offsets) => {
            let axes = shape.iter().map(|&length| Axis { dimension: None, length, is_in_bounds: true });
            (axes.collect(), u.cast(OpKind::ArithIndexCast, &offsets, &Type::Index))
        }
        None => (memory.minor_axes(shape)?, earlier_lanes(u)?),
    };
    if let Some(last) = axes.last_mut() {
        last.dimension = None;
    }
    let mut cells = memory.cells(u, &axes)?;
    for (cell, offset) in cells.iter_mut().zip(u.scalars(&offsets)) {
        if let Some(last) = cell.indices.last_mut() {
            *last = u.rw.add(*last, offset);
        }
    }
    Ok(cells)
}

/// For each lane of the op's mask, how many before it in its row are set.
fn earlier_lanes(u: &mut Unroller<'_, '_>) -> Rewritten<Vector> {
    let mask = u.vector(u.rw.group("mask")[0])?;
    let (zero, one) = (u.rw.index(0), u.rw.index(1));
    let mut counts = Vec::new();
    for row in u.scalars(&mask).chunks(mask.shape.last().copied().unwrap_or(1)) {
        let mut count = zero;
        for &is_set in row {
            counts.push(count);
            let step = u.rw.select(is_set, one, zero);
            count = u.rw.add(count, step);
        }
    }
    Ok(Vector::of_scalars(&mask.shape, Type::Index, counts))
}
