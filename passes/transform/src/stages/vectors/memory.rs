//! Loads and stores the elements of a memref that a vector covers, each only if its condition holds.

use spirl_ir::types::Extent;
use spirl_ir::{Attrs, NewOp, OpKind, Type, ValueId, keys};

use super::lanes::{Lane, Shape, Vector, points};
use super::masks;
use super::unroller::Unroller;
use crate::rewrite::{Rewritten, Values};

/// How one dimension of a vector runs through memory.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// `None` if the index stays as it is.
    pub(super) dimension: Option<usize>,
    pub(super) length: usize,
    pub(super) is_in_bounds: bool,
}

/// One element of a memref.
pub(super) struct Cell {
    pub(super) indices: Values,
    condition: ValueId,
}

/// The memref of an op.
pub(super) struct Memory {
    memref: ValueId,
    extents: Vec<Extent>,
    element: Type,
    /// The lanes of one element.
    width: usize,
    /// The op's indices, and zero for the dimensions that were those of an element.
    start: Values,
    /// Those that each access gets.
    attrs: Attrs,
}

impl Memory {
    /// For a vector with lanes of the type `lane`.
    pub(super) fn of(u: &mut Unroller<'_, '_>, lane: &Type) -> Rewritten<Memory> {
        let memref = u.rw.group("memref")[0];
        let ty = u.rw.type_of(memref);
        let shaped = ty.as_shaped().ok_or("it takes a value from an op whose types spirl does not know")?;
        let (extents, element) = (shaped.shape.clone().ok_or("its memref has no rank")?, shaped.element.clone());
        if element.scalar() != lane {
            return Err(format!("its memref holds `{}`, and its vector `{lane}`", element.scalar()));
        }
        let mut start = u.rw.group("indices");
        if start.len() > extents.len() {
            return Err(format!("it reaches into a `{element}`, which is only accessed whole"));
        }
        start.resize(extents.len(), u.rw.index(0));
        let width = element.as_vector().map_or(1, |(length, _)| length as usize);
        let hint = u.op().attr(keys::NONTEMPORAL).map(|hint| (keys::NONTEMPORAL, hint.clone()));
        Ok(Memory { memref, extents, element, width, start, attrs: hint.into_iter().collect() })
    }

    /// The axes of a vector that lies along the last dimensions. The lanes of an element count as one more.
    pub(super) fn minor_axes(&self, shape: &[usize]) -> Rewritten<Vec<Axis>> {
        let rank = self.extents.len() + usize::from(self.width > 1);
        let mut axes = Vec::new();
        for (n, &length) in shape.iter().enumerate() {
            let dimension = (rank + n).checked_sub(shape.len());
            if dimension.is_none() && length > 1 {
                return Err("its vector has more dimensions than its memref".to_owned());
            }
            axes.push(Axis { dimension: dimension.filter(|_| length > 1), length, is_in_bounds: true });
        }
        Ok(axes)
    }

    /// The elements that these axes span, under the op's masks, which have the shape of the first axes.
    pub(super) fn cells(&self, u: &mut Unroller<'_, '_>, mut axes: &[Axis]) -> Rewritten<Vec<Cell>> {
        if self.width > 1 {
            axes = match axes {
                [outer @ .., last] if last.length == self.width && last.dimension == Some(self.extents.len()) => outer,
                _ => return Err(format!("its rows are not the `{}` that its memref holds", self.element)),
            };
        }
        let (indices, bounds): (Vec<_>, Vec<_>) = axes.iter().map(|&axis| self.along(u, axis)).unzip();
        let shape: Shape = axes.iter().map(|axis| axis.length).collect();
        let mask = masks::of_op(u, &shape)?;
        let mut cells = Vec::new();
        for (point, mut condition) in points(&shape).zip(masks::conjunctions(u.rw, &bounds)) {
            if let Some(mask) = &mask {
                let is_set = u.scalar(mask.at(&point));
                condition = u.rw.and(condition, is_set);
            }
            let mut cell = Cell { indices: self.start.clone(), condition };
            for ((axis, indices), &coordinate) in axes.iter().zip(&indices).zip(&point) {
                if let Some(dimension) = axis.dimension {
                    cell.indices[dimension] = indices[coordinate];
                }
            }
            cells.push(cell);
        }
        Ok(cells)
    }

    /// The index at each coordinate of an axis, and whether it is in bounds.
    fn along(&self, u: &mut Unroller<'_, '_>, axis: Axis) -> (Vec<ValueId>, Vec<ValueId>) {
        let rw = &mut *u.rw;
        let mut bounds = vec![rw.bool(true); axis.length];
        let Some(dimension) = axis.dimension else { return (Vec::new(), bounds) };
        let start = self.start[dimension];
        let indices: Vec<ValueId> =
            (0..axis.length).map(|n| rw.arith_with(OpKind::ArithAddI, start, n as i64)).collect();
        if !axis.is_in_bounds {
            let size = rw.dim(self.memref, dimension);
            // Taken as unsigned, a negative index is out of bounds too.
            bounds = indices.iter().map(|&index| rw.compare("ult", index, size)).collect();
        }
        (indices, bounds)
    }

    /// The condition of a cell, or `None` if it is never accessed. A constant index past the end of the whole memref
    /// may be written where a mask excludes it, and would not be valid in a binary.
    fn condition(&self, u: &Unroller<'_, '_>, cell: &Cell) -> Option<ValueId> {
        let is_outside = match (cell.indices.first().and_then(|&index| u.rw.known(index)), self.extents.first()) {
            (Some(index), Some(&Extent::Fixed(size))) => index.cast_unsigned() >= size,
            _ => false,
        };
        (!is_outside && u.rw.known(cell.condition) != Some(0)).then_some(cell.condition)
    }

    /// Neighbouring cells that are accessed under one condition, with that and with their first lane.
    fn runs<'c>(&self, u: &Unroller<'_, '_>, cells: &'c [Cell]) -> Vec<(ValueId, usize, &'c [Cell])> {
        let mut runs = Vec::new();
        let mut first = 0;
        for run in cells.chunk_by(|a, b| self.condition(u, a) == self.condition(u, b)) {
            runs.extend(self.condition(u, &run[0]).map(|condition| (condition, first, run)));
            first += run.len() * self.width;
        }
        runs
    }

    /// Loads over the lanes of `vector`. Those of excluded cells stay.
    pub(super) fn load(&self, u: &mut Unroller<'_, '_>, cells: &[Cell], mut vector: Vector) -> Rewritten<Vector> {
        for (condition, first, run) in self.runs(u, cells) {
            let lanes = &mut vector.lanes[first..][..run.len() * self.width];
            let others: Values = lanes.chunks(self.width).map(|lanes| u.piece(lanes)).collect();
            let load = |cell: &Cell| self.access(OpKind::MemRefLoad, None, cell).result(self.element.clone());
            let loaded = u.rw.if_else(
                condition,
                &vec![self.element.clone(); run.len()],
                |rw| Ok(run.iter().map(|cell| rw.emit.value(load(cell))).collect()),
                |_| Ok(others),
            )?;
            for (n, lane) in lanes.iter_mut().enumerate() {
                *lane = Lane { piece: loaded[n / self.width], index: (n % self.width) as u32 };
            }
        }
        Ok(vector)
    }

    pub(super) fn store(&self, u: &mut Unroller<'_, '_>, cells: &[Cell], vector: &Vector) -> Rewritten<()> {
        for (condition, first, run) in self.runs(u, cells) {
            let lanes = &vector.lanes[first..][..run.len() * self.width];
            let values: Values = lanes.chunks(self.width).map(|lanes| u.piece(lanes)).collect();
            u.rw.if_then(condition, |rw| {
                for (cell, value) in run.iter().zip(values) {
                    rw.emit.op(self.access(OpKind::MemRefStore, Some(value), cell));
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    fn access(&self, kind: OpKind, stored: Option<ValueId>, cell: &Cell) -> NewOp {
        NewOp::new(kind).operands(stored).operands([self.memref]).operands(cell.indices.clone()).attrs(&self.attrs)
    }
}
