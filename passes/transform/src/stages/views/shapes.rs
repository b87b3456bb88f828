//! The ops that make views or ask about them. Each becomes arithmetic on the parts of its source.

use spirl_ir::memrefs::Mixed;
use spirl_ir::types::MemRefType;
use spirl_ir::{OpKind, Type, ValueId, keys};

use super::Views;
use super::parts::{View, quotient, sum};
use crate::geometry::{Geometry, entries};
use crate::rewrite::{Replacement, Rewriter, Rewritten, TypeRule, Values};

impl Views<'_> {
    pub(super) fn reshape(&mut self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        let (kind, source, ty) = (rw.source().kind(), rw.operand(0), rw.result_type(0));
        let mut view = match self.memory.flow.number_of(source) {
            // This needs nothing of the buffer's own layout, which may have no strides.
            Some(number) if kind == OpKind::MemRefReinterpret => View {
                buffer: Mixed::Known(number as i64),
                origin: Mixed::Known(0),
                geometry: Geometry::reinterpreted(rw.source()),
            },
            _ => self.view(rw, source)?,
        };
        view.geometry = match kind {
            OpKind::MemRefSubview => view.geometry.sliced(rw, sum),
            OpKind::MemRefReinterpret => Geometry::reinterpreted(rw.source()),
            OpKind::MemRefTranspose => view.geometry.permuted(&rw.source().permutation().unwrap_or_default()),
            OpKind::MemRefCollapse => collapsed(rw, &view.geometry),
            OpKind::MemRefExpand => {
                let sizes = expanded_sizes(rw, &view.geometry);
                view.geometry.expanded(rw, sizes, sum)
            }
            OpKind::MemRefReshape => {
                let sizes = loaded_sizes(rw, &ty)?;
                Geometry::dense(rw, sizes, sum)
            }
            OpKind::MemRefView => {
                view.origin = sum(rw, &[&[view.origin], &[Mixed::Given(rw.operand(1))]]);
                let mut given = rw.group("sizes").into_iter().map(Mixed::Given);
                let sizes =
                    sizes_of(&ty).into_iter().filter_map(|size| size.map(Mixed::Known).or_else(|| given.next()));
                Geometry::dense(rw, sizes.collect(), sum)
            }
            _ => view.geometry,
        };
        let Some(entries) = entries(&ty) else {
            self.unranked.insert(rw.source().result().id, view);
            rw.drop_if_unread();
            return Ok(Replacement::Keep);
        };
        if entries.len() != view.geometry.to_list().len() {
            return Err(format!("the memref has rank {}, unlike `{ty}`", view.geometry.sizes.len()));
        }
        Ok(Replacement::parts(view.to_parts(rw, &entries)))
    }

    pub(super) fn select(&self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        if !self.memory.splits(&rw.result_type(0)) {
            return Ok(Replacement::Keep);
        }
        let (condition, then, otherwise) = (rw.operand(0), rw.parts(rw.operand(1))?, rw.parts(rw.operand(2))?);
        let mut chosen = Values::new();
        for (&then, &otherwise) in then.iter().zip(&*otherwise) {
            let is_same = rw.mixed(then) == rw.mixed(otherwise);
            chosen.push(if is_same { then } else { rw.select(condition, then, otherwise) });
        }
        Ok(Replacement::parts(chosen))
    }

    pub(super) fn rank(&self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        let rank = match rw.source().operand(0).ty().as_memref().and_then(MemRefType::sizes) {
            Some(sizes) => sizes.len(),
            None => self.view(rw, rw.operand(0))?.geometry.sizes.len(),
        };
        Ok(Replacement::value(rw.index(rank as i64)))
    }

    pub(super) fn dimension(&self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        let memref = rw.operand(0);
        if !self.memory.splits(&rw.type_of(memref)) && !self.unranked.contains_key(&memref) {
            return Ok(Replacement::Keep);
        }
        let sizes = self.view(rw, memref)?.geometry.sizes;
        let mut chosen = None;
        for (dimension, size) in (0..).zip(sizes) {
            let (dimension, size) = (rw.index(dimension), rw.unmixed(size));
            let is_meant = rw.compare("eq", rw.operand(1), dimension);
            chosen = Some(chosen.map_or(size, |earlier| rw.select(is_meant, size, earlier)));
        }
        Ok(Replacement::value(chosen.ok_or("the memref has no dimensions")?))
    }

    pub(super) fn metadata(&self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        let view = self.view(rw, rw.operand(0))?;
        let mut results = vec![[view.buffer, view.origin].into_iter().map(|part| rw.unmixed(part)).collect()];
        for entry in view.geometry.to_list() {
            results.push(Values::from_slice(&[rw.unmixed(entry)]));
        }
        Ok(Replacement::Results(results))
    }
}

fn sizes_of(ty: &Type) -> Vec<Option<i64>> {
    ty.as_memref().and_then(MemRefType::sizes).unwrap_or_default()
}

/// Under a layout, a dimension of size 1 may have any stride, and a size may turn out to be 1 only as the program runs.
fn collapsed(rw: &mut Rewriter<'_>, source: &Geometry) -> Geometry {
    let mut geometry = source.collapsed(rw, sum);
    if rw.source().operand(0).ty().as_memref().is_some_and(|memref| memref.layout.is_none()) {
        return geometry;
    }
    let one = rw.index(1);
    for (group, stride) in rw.source().reassociation().unwrap_or_default().into_iter().zip(&mut geometry.strides) {
        let mut chosen: Option<ValueId> = None;
        for dimension in group {
            let (size, own) = (rw.unmixed(source.sizes[dimension]), rw.unmixed(source.strides[dimension]));
            let is_unit = rw.compare("eq", size, one);
            chosen = Some(chosen.map_or(own, |outer| rw.select(is_unit, outer, own)));
        }
        *stride = chosen.map_or(*stride, |chosen| rw.mixed(chosen));
    }
    geometry
}

/// Before `output_shape`, a group had one `?` at most, which takes what the others leave.
fn expanded_sizes(rw: &mut Rewriter<'_>, source: &Geometry) -> Vec<Mixed> {
    if rw.source().attr(keys::STATIC_OUTPUT_SHAPE).is_some() {
        return rw.source().mixed_list(keys::STATIC_OUTPUT_SHAPE);
    }
    let written = sizes_of(&rw.result_type(0));
    let mut sizes: Vec<Mixed> = written.iter().map(|size| Mixed::Known(size.unwrap_or(1))).collect();
    for (group, &total) in rw.source().reassociation().unwrap_or_default().into_iter().zip(&source.sizes) {
        if let Some(open) = group.clone().find(|&dimension| written[dimension].is_none()) {
            let others = sum(rw, &[&sizes[group]]);
            sizes[open] = quotient(rw, total, others);
        }
    }
    sizes
}

/// The sizes of a `memref.reshape` to `ty`.
fn loaded_sizes(rw: &mut Rewriter<'_>, ty: &Type) -> Rewritten<Vec<Mixed>> {
    let written = ty.as_memref().and_then(MemRefType::sizes).ok_or("its result has no rank")?;
    let mut sizes = Vec::new();
    for (dimension, size) in (0..).zip(written) {
        sizes.push(size.map(Mixed::Known).unwrap_or_else(|| {
            let position = rw.index(dimension);
            let size = rw.load(rw.operand(1), &[position]);
            Mixed::Given(rw.cast(OpKind::ArithIndexCastUI, size, &Type::Index))
        }));
    }
    Ok(sizes)
}
