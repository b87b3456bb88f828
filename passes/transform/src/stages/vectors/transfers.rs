//! Accesses to a block of a memref: loads, stores and transfers, with or without masks.

use spirl_ir::affine::AffineExpr;

use super::lanes::{Point, Shape, Vector, pick};
use super::masks;
use super::memory::{Axis, Memory};
use super::unroller::Unroller;
use crate::rewrite::Rewritten;

pub(super) fn load(u: &mut Unroller<'_, '_>) -> Rewritten<Vector> {
    let (shape, element) = (u.result_shape()?, u.result_element());
    let memory = Memory::of(u, &element)?;
    let cells = memory.cells(u, &memory.minor_axes(&shape)?)?;
    let others = u.slot("pass_thru")?.unwrap_or_else(|| u.poison(&shape, element));
    memory.load(u, &cells, others)
}

pub(super) fn store(u: &mut Unroller<'_, '_>) -> Rewritten<Vec<Vector>> {
    let value = u.vector(u.rw.group("value")[0])?;
    let memory = Memory::of(u, &value.element)?;
    let cells = memory.cells(u, &memory.minor_axes(&value.shape)?)?;
    memory.store(u, &cells, &value)?;
    Ok(Vec::new())
}

/// Loads each element once, however often it is broadcast.
pub(super) fn read(u: &mut Unroller<'_, '_>) -> Rewritten<Vector> {
    let shape = u.result_shape()?;
    let memory = Memory::of(u, &u.result_element())?;
    let (order, axes) = in_memory_order(u, &memory, &shape)?;
    let cells = memory.cells(u, &axes)?;
    let padding = u.vector(u.rw.group("padding")[0])?.broadcast(&pick(&shape, &order));
    let result = memory.load(u, &cells, padding)?.rearranged(&shape, |point| pick(&point, &order));

    let Some(pass_thru) = u.masking.and_then(|masking| masking.pass_thru) else { return Ok(result) };
    let Some(mask) = masks::of_op(u, &pick(&shape, &order))? else { return Ok(result) };
    let pass_thru = u.vector(pass_thru)?;
    Ok(u.select(&mask.rearranged(&shape, |point| pick(&point, &order)), &result, &pass_thru))
}

pub(super) fn write(u: &mut Unroller<'_, '_>) -> Rewritten<Vec<Vector>> {
    let value = u.operand(0)?;
    let memory = Memory::of(u, &value.element)?;
    let (order, axes) = in_memory_order(u, &memory, &value.shape)?;
    let cells = memory.cells(u, &axes)?;
    memory.store(u, &cells, &value.transposed(&order))?;
    Ok(Vec::new())
}

/// The dimensions of a transfer's vector that are not broadcast, with their axes, in the order of the memref's
/// dimensions. That is the order of a mask's too. Those of the memref's element, which the map leaves out, come last.
fn in_memory_order(u: &Unroller<'_, '_>, memory: &Memory, shape: &[usize]) -> Rewritten<(Point, Vec<Axis>)> {
    let map = u.op().permutation_map().ok_or("it has no permutation map")?;
    let in_bounds = u.op().in_bounds();
    let mut axes = Vec::new();
    for (n, (result, &length)) in map.results.iter().zip(shape).enumerate() {
        if let AffineExpr::Dimension(dimension) = *result {
            let is_in_bounds = in_bounds.get(n) == Some(&true);
            axes.push((n, Axis { dimension: Some(dimension as usize), length, is_in_bounds }));
        }
    }
    axes.sort_by_key(|(_, axis)| axis.dimension);
    let of_element: Shape = shape.iter().copied().skip(map.results.len()).collect();
    let inner = memory.minor_axes(&of_element)?;
    if inner.iter().any(|axis| axis.dimension.is_some_and(|dimension| dimension < map.dimensions as usize)) {
        return Err("its vector does not end in the shape of its memref's element".to_owned());
    }
    axes.extend((map.results.len()..).zip(inner));
    Ok(axes.into_iter().unzip())
}
