//! Allocations, which become variables: a device has no heap.

use spirl_ir::enums::StorageClass;
use spirl_ir::{Attr, NewOp, OpKind, Type, ValueId, keys};

use super::globals::initialize;
use crate::Goal;
use crate::convert::{Converted, SpirvRewriter, TypeConverter};
use crate::stages::views::TABLE_ELEMENTS;

/// The pointer that a variable for this memref has, and its class.
fn variable_for(memref: &Type, types: &TypeConverter) -> Converted<(Type, StorageClass)> {
    let Type::MemRef(memref) = memref else { return Err("it is about no memref".to_owned()) };
    memref.shaped.fixed_shape().ok_or("a variable needs a size that is known before the program runs")?;
    if types.goal == Goal::LikeMlir && memref.shaped.element.scalar().width().is_none() {
        return Err(format!("MLIR allocates no `{}`; `opt --in-place` does", memref.shaped.element));
    }
    let buffer = types.buffer(memref)?;
    match buffer.class {
        StorageClass::Function | StorageClass::Private | StorageClass::Workgroup => Ok((buffer.pointer, buffer.class)),
        class => Err(format!("only the host can allocate `{class}` memory")),
    }
}

/// A variable to stand for a memref of the source.
pub(in crate::passes) fn allocate(rewriter: &mut SpirvRewriter<'_>, memref: ValueId) -> Converted<ValueId> {
    let memref = rewriter.emit.body.value(memref);
    let ((pointer, class), name) = (variable_for(memref.ty(), rewriter.types)?, memref.name().to_owned());
    match class {
        StorageClass::Workgroup => rewriter.global("__workgroup_mem__", pointer, &name),
        StorageClass::Private => rewriter.global("__private_mem__", pointer, &name),
        _ => {
            let variable = NewOp::new(OpKind::Variable).attr(keys::STORAGE_CLASS, Attr::of_enum(class));
            Ok(rewriter.emit.value(variable.result(pointer).named(name)))
        }
    }
}

/// MLIR takes each op for one class only.
fn check_class(rewriter: &SpirvRewriter<'_>, memref: &Type) -> Converted<()> {
    let is_on_stack = rewriter.source().kind() == OpKind::MemRefAlloca;
    let usual = if is_on_stack { StorageClass::Function } else { StorageClass::Workgroup };
    if variable_for(memref, rewriter.types)?.1 == usual || rewriter.types.goal == Goal::Complete {
        Ok(())
    } else {
        Err(format!("MLIR converts it only in `{usual}` memory; `opt --in-place` does more"))
    }
}

pub(super) fn lower_allocation(rewriter: &mut SpirvRewriter<'_>) -> Converted<ValueId> {
    if !rewriter.source().operand_group("symbols").is_empty() {
        return Err("a variable needs a layout that is known before the program runs".to_owned());
    }
    let memref = rewriter.source().result();
    check_class(rewriter, memref.ty())?;
    let (memref, ty, initial) = (memref.id, memref.ty().clone(), rewriter.source().attr(TABLE_ELEMENTS).cloned());
    let variable = allocate(rewriter, memref)?;
    if let Some((ty, initial)) = ty.as_memref().zip(initial) {
        initialize(rewriter, variable, ty, &initial)?;
    }
    Ok(variable)
}

/// A variable needs no freeing.
pub(super) fn free(rewriter: &SpirvRewriter<'_>) -> Converted<()> {
    check_class(rewriter, rewriter.source().operand(0).ty())
}
