//! The numbers that stand for a memref: its buffer, its origin, and what its type leaves open of its geometry.

use spirl_ir::memrefs::Mixed;
use spirl_ir::{OpKind, Type, ValueId};

use super::flow::Flow;
use super::has_open_layout;
use super::storage::Stored;
use crate::geometry::{Geometry, entries};
use crate::rewrite::{Rewriter, Rewritten, TypeRule, Values};

#[derive(Clone)]
pub(super) struct View {
    /// The number of the buffer.
    pub(super) buffer: Mixed,
    /// The byte from which the offset counts. Only a `memref.view` moves it.
    pub(super) origin: Mixed,
    pub(super) geometry: Geometry,
}

impl View {
    /// `entries` are those of the memref's type.
    pub(super) fn from_parts(rw: &Rewriter<'_>, parts: &[ValueId], entries: &[Option<i64>]) -> View {
        let mut parts = parts.iter().map(|&part| rw.mixed(part));
        let mut next = || parts.next().expect("each open entry has a part");
        let (buffer, origin) = (next(), next());
        let list: Vec<Mixed> = entries.iter().map(|entry| entry.map_or_else(&mut next, Mixed::Known)).collect();
        View { buffer, origin, geometry: Geometry::from_list(&list) }
    }

    pub(super) fn to_parts(&self, rw: &mut Rewriter<'_>, entries: &[Option<i64>]) -> Values {
        let open = self.geometry.to_list().into_iter().zip(entries).filter(|(_, entry)| entry.is_none());
        [self.buffer, self.origin].into_iter().chain(open.map(|(part, _)| part)).map(|part| rw.unmixed(part)).collect()
    }
}

/// A [`Sum`](crate::geometry::Sum) in ops of `arith`.
pub(super) fn sum(rw: &mut Rewriter<'_>, terms: &[&[Mixed]]) -> Mixed {
    let mut total = rw.index(0);
    for factors in terms {
        let mut product = rw.index(1);
        for &factor in *factors {
            let factor = rw.unmixed(factor);
            product = rw.mul(product, factor);
        }
        total = rw.add(total, product);
    }
    rw.mixed(total)
}

/// The buffers of one function.
pub(super) struct BufferTable<'a> {
    pub(super) flow: &'a Flow,
    /// For each buffer, what it will hold if that is not its own element.
    pub(super) stored: Vec<Option<Stored>>,
}

impl BufferTable<'_> {
    /// Whether the strides of a buffer follow from the length of its binding.
    pub(super) fn length_tells_strides(&self, ty: &Type) -> bool {
        let Some(memref) = ty.as_memref().filter(|memref| memref.layout.is_none()) else { return false };
        !self.flow.is_opencl && memref.sizes().into_iter().flatten().filter(Option::is_none).count() == 1
    }

    /// Zero stands for what nothing reads, as the host need not have told it.
    fn geometry_of(&self, rw: &mut Rewriter<'_>, number: usize, entries: &[Option<i64>]) -> Rewritten<Geometry> {
        let buffer = self.flow.buffers[number].value;
        let ty = rw.type_of(buffer);
        let list: Vec<Mixed> = entries.iter().map(|entry| Mixed::Known(entry.unwrap_or(0))).collect();
        let mut geometry = Geometry::from_list(&list);
        let is_indexed = self.flow.is_indexed(buffer) && has_open_layout(&ty);
        let open: Vec<usize> = (0..geometry.sizes.len()).filter(|size| entries[1 + size].is_none()).collect();
        if is_indexed && !self.length_tells_strides(&ty) {
            return Err(
                "the memref's strides and offset are not all known; a `memref.reinterpret_cast` can give them".into()
            );
        }
        if is_indexed || self.flow.is_measured(buffer) {
            let growth = Mixed::Known(self.stored[number].as_ref().map_or(1, |stored| stored.growth));
            for dimension in open {
                let size = Mixed::Given(rw.dim(buffer, dimension));
                geometry.sizes[dimension] = sum(rw, &[&[size, growth]]);
            }
        }
        Ok(if is_indexed { Geometry::dense(rw, geometry.sizes, sum) } else { geometry })
    }

    /// The type of each element of a buffer, once the stage is done.
    pub(super) fn element(&self, rw: &Rewriter<'_>, number: usize) -> Type {
        match &self.stored[number] {
            Some(stored) => stored.element.clone(),
            None => rw.type_of(self.flow.buffers[number].value).as_shaped().expect("it is a memref").element.clone(),
        }
    }
}

impl TypeRule for BufferTable<'_> {
    fn splits(&self, ty: &Type) -> bool {
        entries(ty).is_some()
    }

    fn parts(&self, ty: &Type) -> Rewritten<Vec<Type>> {
        let open = entries(ty).unwrap_or_default().into_iter().filter(Option::is_none).count();
        Ok(vec![Type::Index; 2 + open])
    }

    /// The numbers of buffers mean nothing in another function.
    fn crosses_calls(&self) -> bool {
        false
    }

    fn split(&self, rw: &mut Rewriter<'_>, whole: ValueId) -> Rewritten<Values> {
        let number = self.flow.number_of(whole).ok_or("spirl cannot tell which memory its memref shows")?;
        let entries = entries(&rw.type_of(whole)).unwrap_or_default();
        let geometry = self.geometry_of(rw, number, &entries)?;
        Ok(View { buffer: Mixed::Known(number as i64), origin: Mixed::Known(0), geometry }.to_parts(rw, &entries))
    }

    fn join(&self, rw: &mut Rewriter<'_>, parts: &[ValueId], ty: &Type) -> Rewritten<ValueId> {
        let view = View::from_parts(rw, parts, &entries(ty).unwrap_or_default());
        let Mixed::Known(number) = view.buffer else {
            return Err("it hands on a memref that is chosen as the program runs".to_owned());
        };
        let element = self.element(rw, number as usize);
        if view.origin != Mixed::Known(0) || ty.as_shaped().is_some_and(|shaped| shaped.element != element) {
            return Err("it hands on a `memref.view`, which no pointer can stand for".to_owned());
        }
        let buffer = self.flow.buffers[number as usize].value;
        Ok(rw.emit.value(view.geometry.cast(buffer, ty.clone())))
    }
}

pub(super) fn quotient(rw: &mut Rewriter<'_>, dividend: Mixed, divisor: Mixed) -> Mixed {
    let (dividend, divisor) = (rw.unmixed(dividend), rw.unmixed(divisor));
    let quotient = rw.arith(OpKind::ArithDivUI, dividend, divisor);
    rw.mixed(quotient)
}
