//! The offset, the sizes and the strides of a memref, and how each kind of view changes them.

pub(crate) mod affine;

use spirl_ir::attrs::StridedLayout;
use spirl_ir::memrefs::Mixed;
use spirl_ir::ops::DYNAMIC;
use spirl_ir::types::MemRefType;
use spirl_ir::{Attr, NewOp, Op, OpKind, Type, ValueId, keys};

use crate::rewrite::Rewriter;

/// Computes a sum of products, in the ops that the caller wants for it.
pub(crate) type Sum = fn(&mut Rewriter<'_>, &[&[Mixed]]) -> Mixed;

/// Counts elements.
#[derive(Clone)]
pub(crate) struct Geometry {
    pub(crate) offset: Mixed,
    pub(crate) sizes: Vec<Mixed>,
    pub(crate) strides: Vec<Mixed>,
}

/// What a type says of its offset, its sizes and its strides, in that order. `None` if it has no strides.
pub(crate) fn entries(ty: &Type) -> Option<Vec<Option<i64>>> {
    let memref = ty.as_memref()?;
    let layout = memref.strides()?;
    Some([vec![layout.offset], memref.sizes()?, layout.strides].concat())
}

impl Geometry {
    /// From a list in the order of [`entries`].
    pub(crate) fn from_list(list: &[Mixed]) -> Geometry {
        let (sizes, strides) = list[1..].split_at(list.len() / 2);
        Geometry { offset: list[0], sizes: sizes.to_vec(), strides: strides.to_vec() }
    }

    pub(crate) fn to_list(&self) -> Vec<Mixed> {
        [&[self.offset][..], &self.sizes, &self.strides].concat()
    }

    /// With the numbers that the memref's type has.
    pub(crate) fn knowing(&self, ty: &Type) -> Geometry {
        let mut list = self.to_list();
        for (entry, known) in list.iter_mut().zip(entries(ty).unwrap_or_default()) {
            *entry = known.map_or(*entry, Mixed::Known);
        }
        Geometry::from_list(&list)
    }

    /// That of rows that follow each other.
    pub(crate) fn dense(rw: &mut Rewriter<'_>, sizes: Vec<Mixed>, sum: Sum) -> Geometry {
        let strides = (1..=sizes.len()).map(|inner| sum(rw, &[&sizes[inner..]])).collect();
        Geometry { offset: Mixed::Known(0), sizes, strides }
    }

    /// That which a `memref.reinterpret_cast` gives.
    pub(crate) fn reinterpreted(cast: Op<'_>) -> Geometry {
        let [offsets, sizes, strides] = slice_lists(cast);
        Geometry { offset: offsets[0], sizes, strides }
    }

    /// For the source of the op, a `memref.subview`, that of its result.
    pub(crate) fn sliced(&self, rw: &mut Rewriter<'_>, sum: Sum) -> Geometry {
        let [offsets, sizes, steps] = slice_lists(rw.source());
        let kept = rw.source().kept_dimensions().expect("the subview is verified");
        let strides = kept.iter().map(|&each| sum(rw, &[&[steps[each], self.strides[each]]])).collect();
        let moves: Vec<[Mixed; 2]> = offsets.into_iter().zip(&self.strides).map(|(at, &stride)| [at, stride]).collect();
        let mut terms = vec![std::slice::from_ref(&self.offset)];
        terms.extend(moves.iter().map(|pair| &pair[..]));
        Geometry { offset: sum(rw, &terms), sizes: kept.iter().map(|&each| sizes[each]).collect(), strides }
    }

    /// The same for a `memref.expand_shape` to these sizes.
    pub(crate) fn expanded(&self, rw: &mut Rewriter<'_>, sizes: Vec<Mixed>, sum: Sum) -> Geometry {
        let mut strides = vec![Mixed::Known(1); sizes.len()];
        for (group, &innermost) in rw.source().reassociation().unwrap_or_default().into_iter().zip(&self.strides) {
            let mut stride = innermost;
            for dimension in group.clone().rev() {
                strides[dimension] = stride;
                if dimension > group.start {
                    stride = sum(rw, &[&[stride, sizes[dimension]]]);
                }
            }
        }
        Geometry { offset: self.offset, sizes, strides }
    }

    /// The same for a `memref.collapse_shape`. A group takes the stride of its last dimension whose size is not 1.
    pub(crate) fn collapsed(&self, rw: &mut Rewriter<'_>, sum: Sum) -> Geometry {
        let mut collapsed = Geometry { offset: self.offset, sizes: Vec::new(), strides: Vec::new() };
        for group in rw.source().reassociation().unwrap_or_default() {
            collapsed.sizes.push(sum(rw, &[&self.sizes[group.clone()]]));
            let last = group.clone().rfind(|&dimension| self.sizes[dimension] != Mixed::Known(1));
            collapsed.strides.push(self.strides.get(last.unwrap_or(group.start)).copied().unwrap_or(Mixed::Known(1)));
        }
        collapsed
    }

    pub(crate) fn permuted(&self, order: &[usize]) -> Geometry {
        let permuted = |list: &[Mixed]| order.iter().map(|&dimension| list[dimension]).collect();
        Geometry { offset: self.offset, sizes: permuted(&self.sizes), strides: permuted(&self.strides) }
    }

    /// The type of a view with this geometry, and with the elements and the memory of `like`.
    pub(crate) fn ty(&self, like: &MemRefType) -> Type {
        let known = |list: &[Mixed]| list.iter().map(|each| each.known()).collect::<Vec<_>>();
        let layout = StridedLayout { strides: known(&self.strides), offset: self.offset.known() };
        like.reshaped(&known(&self.sizes), Some(layout))
    }

    /// A `memref.reinterpret_cast` of `base` to this geometry.
    pub(crate) fn cast(&self, base: ValueId, ty: Type) -> NewOp {
        slice(OpKind::MemRefReinterpret, base, [&[self.offset], &self.sizes, &self.strides]).result(ty)
    }
}

const SLICE_LISTS: [&str; 3] = [keys::STATIC_OFFSETS, keys::STATIC_SIZES, keys::STATIC_STRIDES];

/// The offsets, the sizes and the strides of a subview or a `memref.reinterpret_cast`.
pub(crate) fn slice_lists(op: Op<'_>) -> [Vec<Mixed>; 3] {
    SLICE_LISTS.map(|name| op.mixed_list(name))
}

/// Such an op, with no result yet.
pub(crate) fn slice(kind: OpKind, source: ValueId, lists: [&[Mixed]; 3]) -> NewOp {
    let mut new = NewOp::new(kind).group([source]);
    for (name, list) in SLICE_LISTS.into_iter().zip(lists) {
        new = new.attr(name, static_list(list)).group(list.iter().filter_map(|entry| entry.given()));
    }
    new
}

/// The attribute for a list such as `static_sizes`.
pub(crate) fn static_list(list: &[Mixed]) -> Attr {
    Attr::i64_array(list.iter().map(|entry| entry.known().unwrap_or(DYNAMIC.cast_signed())))
}

impl Rewriter<'_> {
    /// An `index`, as its number if it is a constant.
    pub(crate) fn mixed(&self, value: ValueId) -> Mixed {
        self.known(value).filter(|&number| number != DYNAMIC.cast_signed()).map_or(Mixed::Given(value), Mixed::Known)
    }

    pub(crate) fn unmixed(&mut self, entry: Mixed) -> ValueId {
        match entry {
            Mixed::Known(number) => self.index(number),
            Mixed::Given(value) => value,
        }
    }
}
