//! Ops that give the same memory another type.

use spirl_ir::enums::{Capability, StorageClass};
use spirl_ir::memrefs::Mixed;
use spirl_ir::{NewOp, OpKind, Origin, Type, Value, ValueId, keys};

use super::view::{converted, fit};
use crate::Goal;
use crate::convert::{Converted, SpirvRewriter, Strides, TypeConverter};

/// The source's pointer, if the result's would have the same type.
pub(super) fn cast(rewriter: &mut SpirvRewriter<'_>) -> Converted<ValueId> {
    // Accesses look through a `memref.reinterpret_cast`, so nothing may be left that needs it.
    if rewriter.types.goal == Goal::Complete {
        rewriter.drop_if_unread();
    }
    let op = rewriter.source();
    if op.kind() == OpKind::MemRefReinterpret || !has_open_layout(op.result().ty()) {
        check_unmoved(op.operand(0), rewriter.types)?;
    }
    let (source, ty) = (rewriter.operand(0)?, rewriter.result_type(0)?);
    let is_same = rewriter.emit.type_of(source) == ty;
    if is_same { Ok(source) } else { Err("its result is used as a pointer of another type".to_owned()) }
}

/// Whether a memref has a layout that leaves its offset or a stride open.
fn has_open_layout(ty: &Type) -> bool {
    matches!(ty, Type::MemRef(memref) if memref.layout.is_some() && Strides::of(memref).is_none())
}

/// Offsets count from the start of the memory, which is lost once [`reinterpret`] has moved a pointer.
pub(super) fn check_unmoved(memref: Value<'_>, types: &TypeConverter) -> Converted<()> {
    let function = memref.body.root();
    let is_from_host = function.attr(keys::ENTRY_POINT_ABI).is_some()
        && function.entry_block().is_some_and(|entry| memref.origin() == Origin::Argument(entry.id));
    if types.target.is_kernel() && has_open_layout(memref.ty()) && !is_from_host {
        return Err("its memref may start anywhere in its memory; use the memref that it was cast from".to_owned());
    }
    Ok(())
}

/// An offset that the result's type leaves open moves the pointer. MLIR moves it by any offset, which
/// accesses then add once more.
pub(super) fn reinterpret(rewriter: &mut SpirvRewriter<'_>) -> Converted<ValueId> {
    let source = cast(rewriter)?;
    let op = rewriter.source();
    let has_own_offset = matches!(op.result().ty(), Type::MemRef(ty) if Strides::of(ty).is_some());
    let offset = op.mixed_list(keys::STATIC_OFFSETS);
    let Some(&offset) = offset.first().filter(|offset| !has_own_offset && !matches!(offset, Mixed::Known(0))) else {
        return Ok(source);
    };
    let ty = rewriter.emit.type_of(source);
    if !rewriter.types.target.is_kernel() || ty.as_pointer().is_some_and(|ty| matches!(ty.pointee, Type::Array(_))) {
        return Err("its result is used as a moved pointer, which only a kernel's dynamic memref can be".to_owned());
    }
    fit("its offset", offset, rewriter.types)?;
    let offset = converted(offset, rewriter);
    let moved = NewOp::new(OpKind::InBoundsPtrAccessChain).operands([source, offset]).result(ty);
    Ok(rewriter.if_read(|emit| emit.value(moved)))
}

/// `memref.memory_space_cast`, by way of `Generic` memory.
pub(super) fn change_space(rewriter: &mut SpirvRewriter<'_>) -> Converted<ValueId> {
    if !rewriter.types.target.is_kernel() {
        return Err("only a kernel can cast between storage classes".to_owned());
    }
    rewriter.types.target.need(Capability::GenericPointer)?;
    let mut pointer = rewriter.operand(0)?;
    let ty = rewriter.result_type(0)?;
    let emit = &mut rewriter.emit;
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
pub(super) fn address(rewriter: &mut SpirvRewriter<'_>) -> Converted<ValueId> {
    let target = &rewriter.types.target;
    target.need(Capability::PhysicalStorageBufferAddresses).or_else(|_| target.need(Capability::Addresses))?;
    check_unmoved(rewriter.source().operand(0), rewriter.types)?;
    let (pointer, ty) = (rewriter.operand(0)?, rewriter.result_type(0)?);
    let class = rewriter.emit.type_of(pointer).as_pointer().map(|pointer| pointer.class);
    if class == Some(StorageClass::PhysicalStorageBuffer) && ty == Type::I32 && rewriter.types.goal == Goal::Complete {
        return Err("an address does not fit a 32-bit `index`; pass `--index-bits 64`".to_owned());
    }
    Ok(rewriter.emit.cast(OpKind::ConvertPtrToU, pointer, &ty, "address"))
}
