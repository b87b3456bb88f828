//! The rules of the `memref` dialect.

use spirl_ir::ops::surely_differ;
use spirl_ir::types::Extent;
use spirl_ir::{Attr, Op, OpKind, Place, Type};

use super::casts::INVALID_CAST;
use crate::context::{Check, fail};
use crate::mlir::row::{INCONSISTENT_TYPES, WRONG_COUNT};

pub(super) fn check(op: Op<'_>) -> Check {
    match op.kind() {
        OpKind::MemRefCast | OpKind::MemRefSpaceCast => cast(op),
        OpKind::MemRefLoad => indices(op, 0),
        OpKind::MemRefStore | OpKind::MemRefAtomic => indices(op, 1),
        OpKind::MemRefAlloc | OpKind::MemRefAlloca => allocation(op),
        OpKind::MemRefCopy => copy(op),
        OpKind::MemRefReinterpret => reinterpretation(op),
        _ => Ok(()),
    }
}

fn extents(ty: &Type) -> Option<&[Extent]> {
    ty.as_shaped()?.shape.as_deref()
}

/// The memref is the operand at `position`, and the indices follow it.
fn indices(op: Op<'_>, position: usize) -> Check {
    let memref = op.operand_type(position);
    let given = op.uses().len() - position - 1;
    match extents(memref).map(<[_]>::len).filter(|&rank| rank != given) {
        Some(rank) => {
            let message = format!("`{memref}` takes one index for each dimension, so {rank} and not {given}");
            fail(WRONG_COUNT, op.range_of(Place::Operand(position as u32)), message)
        }
        None => Ok(()),
    }
}

fn allocation(op: Op<'_>) -> Check {
    let memref = op.result().ty();
    let sizes = extents(memref).unwrap_or_default().iter().filter(|&&extent| extent == Extent::Dynamic).count();
    let groups = [
        ("sizes", Some(sizes), "one size for each `?`"),
        ("symbols", symbol_count(memref), "one operand in `[...]` for each symbol of its layout"),
    ];
    for (group, wanted, rule) in groups {
        let given = op.operand_group(group).len();
        if let Some(wanted) = wanted.filter(|&wanted| wanted != given) {
            let message = format!("`{memref}` takes {rule}, so {wanted} and not {given}");
            return fail(WRONG_COUNT, op.range_of(Place::ResultType(0)), message);
        }
    }
    Ok(())
}

/// Each `?` of a strided layout counts as a symbol. `None` for another dialect's layout.
fn symbol_count(ty: &Type) -> Option<usize> {
    let Type::MemRef(memref) = ty else { return None };
    match &memref.layout {
        None => Some(0),
        Some(Attr::AffineMap(map)) => Some(map.symbols as usize),
        Some(Attr::Strided(layout)) => {
            Some(layout.strides.iter().chain([&layout.offset]).filter(|it| it.is_none()).count())
        }
        Some(_) => None,
    }
}

fn cast(op: Op<'_>) -> Check {
    let from = op.operand_type(0);
    let to = op.result().ty();
    if may_be_alike(from, to) {
        return Ok(());
    }
    let message = format!("`{}` keeps the shape and the elements, and `{from}` has others than `{to}`", op.name());
    fail(INVALID_CAST, op.range_of(Place::ResultType(0)), message)
}

fn copy(op: Op<'_>) -> Check {
    let (from, to) = (op.operand_type(0), op.operand_type(1));
    if may_be_alike(from, to) {
        return Ok(());
    }
    let message = format!("`{from}` and `{to}` differ in their shape or their elements");
    fail(INCONSISTENT_TYPES, op.range_of(Place::OperandType(1)), message)
}

fn reinterpretation(op: Op<'_>) -> Check {
    let Some(rank) = extents(op.result().ty()).map(<[_]>::len) else { return Ok(()) };
    for (name, wanted) in [("static_offsets", 1), ("static_sizes", rank), ("static_strides", rank)] {
        if matches!(op.attr(name), Some(Attr::DenseArray(list)) if list.bits.len() != wanted) {
            let message = format!("for `{}`, this list must have length {wanted}", op.result().ty());
            return fail(WRONG_COUNT, op.range_of(Place::attr(name)), message);
        }
    }
    Ok(())
}

/// Whether two memrefs may have the same shape and elements when the program runs.
fn may_be_alike(a: &Type, b: &Type) -> bool {
    let agree = |(a, b): (&Extent, &Extent)| a == b || *a == Extent::Dynamic || *b == Extent::Dynamic;
    a.as_shaped().zip(b.as_shaped()).is_none_or(|(a, b)| !surely_differ(&a.element, &b.element))
        && extents(a).zip(extents(b)).is_none_or(|(a, b)| a.len() == b.len() && a.iter().zip(b).all(agree))
}

#[cfg(test)]
mod tests {
    use crate::tests::check_body;

    #[test]
    fn counts_and_shapes() {
        check_body(
            "%m: memref<4xi32>, %n: memref<5xi32>, %i: index",
            "
%0 = memref.load %m[%i, %i] : memref<4xi32>
//               ^^ wrong-count: so 1 and not 2
%1 = memref.alloc() : memref<?xi32>
//                    ^^^^^^^^^^^^^ wrong-count: one size for each `?`
%4 = memref.alloc()[%i] : memref<4xi32>
//                        ^^^^^^^^^^^^^ wrong-count: each symbol of its layout, so 0 and not 1
%2 = memref.cast %m : memref<4xi32> to memref<?xf32>
//                                     ^^^^^^^^^^^^^ invalid-cast: keeps the shape and the elements
memref.copy %m, %n : memref<4xi32> to memref<5xi32>
//                                    ^^^^^^^^^^^^^ inconsistent-types: differ in their shape
%3 = memref.reinterpret_cast %m to offset: [0], sizes: [], strides: [1] : memref<4xi32> to memref<4xi32>
//                                                     ^^ wrong-count: must have length 1",
        );
    }
}
