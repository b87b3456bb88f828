//! Ops that give the same memory another type.

use spirl_ir::enums::{Capability, StorageClass};
use spirl_ir::{NewOp, OpKind, Type, ValueId};

use super::view::{Number, mixed_numbers};
use crate::Goal;
use crate::convert::{Converted, Rewriter, Strides};

/// The source's pointer, if the result's would have the same type.
pub(super) fn cast(rewriter: &mut Rewriter<'_>) -> Converted<ValueId> {
    // Accesses look through the op, so nothing may be left that needs it.
    if rewriter.types.goal == Goal::Complete {
        rewriter.drop_if_unread();
    }
    let (source, ty) = (rewriter.operand(0)?, rewriter.result_type(0)?);
    let is_same = rewriter.emit.type_of(source) == ty;
    if is_same { Ok(source) } else { Err("its result is used as a pointer of another type".to_owned()) }
}

/// An offset that the result's type leaves open moves the pointer. MLIR moves it by any offset, which
/// accesses then add once more.
pub(super) fn reinterpret(rewriter: &mut Rewriter<'_>) -> Converted<ValueId> {
    let (source, op) = (cast(rewriter)?, rewriter.source());
    let has_own_offset = matches!(op.result().ty(), Type::MemRef(ty) if Strides::of(ty).is_some());
    let [offset, ..] = mixed_numbers(op);
    let Some(&offset) = offset.first().filter(|offset| !has_own_offset && !matches!(offset, Number::Known(0))) else {
        return Ok(source);
    };
    let ty = rewriter.emit.type_of(source);
    if !rewriter.types.target.is_kernel() || ty.as_pointer().is_some_and(|ty| matches!(ty.pointee, Type::Array(_))) {
        return Err("its result is used as a moved pointer, which only a kernel's dynamic memref can be".to_owned());
    }
    let offset = offset.value(rewriter);
    let moved = NewOp::new(OpKind::InBoundsPtrAccessChain).operands([source, offset]).result(ty);
    Ok(rewriter.if_read(|emit| emit.value(moved)))
}

/// `memref.memory_space_cast`, by way of `Generic` memory.
pub(super) fn change_space(rewriter: &mut Rewriter<'_>) -> Converted<ValueId> {
    if !rewriter.types.target.is_kernel() {
        return Err("only a kernel can cast between storage classes".to_owned());
    }
    rewriter.types.target.need(Capability::GenericPointer)?;
    let (mut pointer, ty, emit) = (rewriter.operand(0)?, rewriter.result_type(0)?, &mut rewriter.emit);
    let source = emit.type_of(pointer);
    let (from, to) = source.as_pointer().zip(ty.as_pointer()).ok_or("it casts no memref")?;
    use StorageClass::{CrossWorkgroup, Function, Generic, Workgroup};
    if let Some(class) =
        [from.class, to.class].iter().find(|class| !matches!(class, CrossWorkgroup | Function | Generic | Workgroup))
    {
        return Err(format!("`{class}` memory is no part of `Generic` memory"));
    }
    if from.class != Generic {
        pointer = emit.cast(OpKind::PtrCastToGeneric, pointer, &Type::pointer(to.pointee.clone(), Generic), "generic");
    }
    Ok(if to.class == Generic { pointer } else { emit.cast(OpKind::GenericCastToPtr, pointer, &ty, "specific") })
}

/// `memref.extract_aligned_pointer_as_index`
pub(super) fn address(rewriter: &mut Rewriter<'_>) -> Converted<ValueId> {
    let target = &rewriter.types.target;
    target.need(Capability::PhysicalStorageBufferAddresses).or_else(|_| target.need(Capability::Addresses))?;
    let (pointer, ty) = (rewriter.operand(0)?, rewriter.result_type(0)?);
    Ok(rewriter.emit.cast(OpKind::ConvertPtrToU, pointer, &ty, "address"))
}
