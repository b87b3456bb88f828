//! The ops that move vectors between values and memory.

use spirl_ir::affine::{AffineExpr, AffineMap};
use spirl_ir::attrs::StridedLayout;
use spirl_ir::ops::vector::transfer_mask_type;
use spirl_ir::types::{Extent, MemRefType};
use spirl_ir::{Attr, Code, Diagnostic, Op, OpKind, Type, keys};

use super::{Typed, VECTOR_SHAPE, bits_of};
use crate::context::{Check, counted};
use crate::mlir::row::{INCONSISTENT_TYPES, UNSUPPORTED_TYPE, WRONG_ATTRIBUTE, WRONG_COUNT};
use crate::mlir::rules::casts::INVALID_CAST;
use crate::mlir::rules::support::bad_attr;

pub(in crate::mlir::rules) const INVALID_TRANSFER: Code = Code::new(
    "invalid-transfer",
    "The `permutation_map` of a transfer takes the memref's dimensions, and has one result for each dimension of the \
     vector: a dimension that no other result has, or in a read the 0 that broadcasts. `in_bounds` has one flag for each.",
);

/// What every access has.
struct Access<'a> {
    place: Typed<'a>,
    memref: &'a MemRefType,
    rank: usize,
    vector: Typed<'a>,
}

impl<'a> Access<'a> {
    /// Checks the indices and the alignment.
    fn of(op: Op<'a>) -> Result<Access<'a>, Box<Diagnostic>> {
        let place = Typed::in_slot(op, "memref").expect("the row has a memref");
        let Type::MemRef(memref) = place.ty else { unreachable!("the row admits only a memref") };
        let Some(rank) = memref.shaped.shape.as_ref().map(Vec::len) else {
            return place.fail(UNSUPPORTED_TYPE, format!("`{}` needs a memref of known rank", op.name()));
        };
        let given = op.operand_group("indices").len();
        if given != rank {
            let message = format!("`{}` takes one index for each dimension, so {rank} and not {given}", place.ty);
            return place.fail(WRONG_COUNT, message);
        }
        let is_transfer = op.permutation_map().is_some();
        let alignment = op.attr(keys::ALIGNMENT).and_then(Attr::as_int).filter(|_| !is_transfer);
        if alignment.is_some_and(|bytes| bytes < 1 || bytes.count_ones() != 1) {
            bad_attr(op, keys::ALIGNMENT, WRONG_ATTRIBUTE, "`alignment` must be a power of two")?;
        }
        let vector = Typed::in_slot(op, "value").unwrap_or_else(|| Typed::result(op));
        Ok(Access { place, memref, rank, vector })
    }

    fn element(&self) -> &'a Type {
        &self.memref.shaped.element
    }
}

/// `vector.load` and `vector.store`
pub(super) fn contiguous(op: Op<'_>) -> Check {
    let access = Access::of(op)?;
    let Access { place, vector, .. } = &access;
    if vector.lanes() > 1 && !may_have_unit_stride(access.memref) {
        return place.fail(UNSUPPORTED_TYPE, format!("`{}` needs a stride of 1 in the last dimension", op.name()));
    }
    if let Type::Vector(_) = access.element() {
        return vector.is(access.element(), "an element of the memref");
    }
    vector.holds(access.element(), place.ty)
}

fn may_have_unit_stride(memref: &MemRefType) -> bool {
    match memref.strides() {
        Some(layout) => layout.strides.last().is_none_or(|&stride| stride == Some(1)),
        None => !matches!(memref.layout, Some(Attr::AffineMap(_))),
    }
}

/// The accesses that always have a mask.
pub(super) fn masked(op: Op<'_>) -> Check {
    let access = Access::of(op)?;
    let vector = &access.vector;
    vector.has_dimensions()?;
    vector.holds(access.element(), access.place.ty)?;
    if let Some(offsets) = Typed::in_slot(op, "offsets") {
        offsets.is(&Type::vector_of(&vector.shape, offsets.element().clone()), "the offsets")?;
    }
    let mask = Typed::in_slot(op, "mask").expect("the row has a mask");
    // Of these, MLIR compares only the first size.
    if matches!(op.kind(), OpKind::VecExpandLoad | OpKind::VecCompressStore)
        && mask.shape.first() == vector.shape.first()
    {
        return Ok(());
    }
    mask.is(&Type::vector_of(&vector.shape, Type::BOOL), "the mask")
}

pub(super) fn transfer(op: Op<'_>) -> Check {
    let access = Access::of(op)?;
    let Access { place, vector, .. } = &access;
    let Some(map) = op.permutation_map() else { return Ok(()) };
    let mask = Typed::in_slot(op, "mask");
    let stored = Typed::new(op, place.place, access.element());
    let row_bits = |of: &Typed<'_>| bits_of(of.element())?.checked_mul(*of.shape.last().unwrap_or(&1));
    if let (Some(moved), Some(each @ 1..)) = (row_bits(vector), row_bits(&stored))
        && moved % each != 0
    {
        let message = format!("a row of `{}` does not fill whole elements of `{}`", vector.ty, place.ty);
        return vector.fail(INCONSISTENT_TYPES, message);
    }
    let Some(moved_rank) = vector.rank().checked_sub(stored.rank()) else {
        return vector.fail(VECTOR_SHAPE, format!("`{}` has fewer dimensions than `{}`", vector.ty, stored.ty));
    };
    if let Some(mask) = mask.as_ref().filter(|_| stored.is_vector()) {
        return mask.fail(INVALID_TRANSFER, "a transfer on a memref of vectors takes no mask");
    }
    permutation(op, map, access.rank, moved_rank)?;
    let flags = op.in_bounds().len();
    if flags != moved_rank {
        let message = format!("`in_bounds` must have {}, not {flags}", counted(moved_rank, "flag"));
        return bad_attr(op, keys::IN_BOUNDS, INVALID_TRANSFER, message);
    }
    match (mask, transfer_mask_type(vector.ty, map)) {
        (Some(mask), Some(wanted)) => mask.is(&wanted, "the mask"),
        _ => Ok(()),
    }
}

fn permutation(op: Op<'_>, map: &AffineMap, inputs: usize, results: usize) -> Check {
    let wrong = |rule: &str| bad_attr(op, keys::PERMUTATION_MAP, INVALID_TRANSFER, format!("the map must {rule}"));
    if map.symbols > 0 || map.dimensions as usize != inputs {
        return wrong(&format!("take the memref's {} and no symbol", counted(inputs, "dimension")));
    }
    if map.results.len() != results {
        return wrong(&format!("have {}, not {}", counted(results, "result"), map.results.len()));
    }
    let mut is_used = vec![false; inputs];
    for result in &map.results {
        match *result {
            AffineExpr::Constant(0) if op.kind() == OpKind::VecTransferRead => {}
            AffineExpr::Constant(0) => return wrong("have no 0 in a write, which cannot broadcast"),
            AffineExpr::Dimension(n) if !is_used[n as usize] => is_used[n as usize] = true,
            _ => return wrong("give plain dimensions, each at most once"),
        }
    }
    Ok(())
}

pub(super) fn type_cast(op: Op<'_>) -> Check {
    let (source, result) = (Typed::operand(op, 0), Typed::result(op));
    let (Type::MemRef(from), Type::MemRef(to)) = (source.ty, result.ty) else { return Ok(()) };
    let Some(shape) = whole_shape(from) else {
        return source.fail(UNSUPPORTED_TYPE, "`vector.type_cast` needs a memref of fixed sizes");
    };
    for (side, memref) in [(&source, from), (&result, to)] {
        let dense = memref.sizes().map(|sizes| StridedLayout::dense(&sizes));
        if memref.strides().is_some_and(|layout| Some(layout) != dense) {
            return side.fail(UNSUPPORTED_TYPE, "`vector.type_cast` needs memrefs whose rows follow each other");
        }
    }
    if from.memory_space != to.memory_space {
        return result.fail(INVALID_CAST, "`vector.type_cast` keeps the memory space");
    }
    if from.shaped.element.scalar() != to.shaped.element.scalar() || Some(shape) != whole_shape(to) {
        return result.fail(INVALID_CAST, format!("`{}` has other scalars or sizes than `{}`", result.ty, source.ty));
    }
    Ok(())
}

/// The sizes of a memref, and then those of its element.
fn whole_shape(memref: &MemRefType) -> Option<Vec<Extent>> {
    memref.shaped.fixed_shape()?;
    let inner = memref.shaped.element.as_shaped().and_then(|element| element.shape.clone());
    Some([memref.shaped.shape.clone()?, inner.unwrap_or_default()].concat())
}

#[cfg(test)]
mod tests {
    use crate::tests::check_body;

    #[test]
    fn loads_and_stores() {
        check_body(
            "%m: memref<8xf32>, %s: memref<8xf32, strided<[2]>>, %i: index, %k: vector<2xi1>, %v: vector<4xf32>",
            "
%0 = vector.load %m[%i, %i] : memref<8xf32>, vector<4xf32>
//                            ^^^^^^^^^^^^^ wrong-count: so 1 and not 2
%1 = vector.load %m[%i] : memref<8xf32>, vector<4xi32>
//                                       ^^^^^^^^^^^^^ inconsistent-types: the elements of `memref<8xf32>`
vector.store %v, %s[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>
//                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^ unsupported-type: a stride of 1
vector.maskedstore %m[%i], %k, %v : memref<8xf32>, vector<2xi1>, vector<4xf32>
//                                                 ^^^^^^^^^^^^ vector-shape: must have type `vector<4xi1>`",
        );
    }

    #[test]
    fn transfers() {
        check_body(
            "%m: memref<8xf32>, %i: index, %x: f32, %v: vector<4xf32>",
            "
%0 = vector.transfer_read %m[%i], %x {in_bounds = [true, true]} : memref<8xf32>, vector<4xf32>
//                                    ^^^^^^^^^^^^^^^^^^^^^^^^ invalid-transfer: 1 flag, not 2
vector.transfer_write %v, %m[%i] {permutation_map = affine_map<(i) -> (0)>} : vector<4xf32>, memref<8xf32>
//                                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ invalid-transfer: cannot broadcast",
        );
    }
}
