//! `convert-memref-to-spirv`: a memref becomes a pointer to an array, and its indices become one.

mod access;
mod atomics;
mod casts;
mod copy;
mod globals;
mod images;
mod memory;
mod ordering;
mod packed;
#[cfg(test)]
mod tests;
mod vectors;
mod view;

use smallvec::smallvec;
use spirl_ir::{Body, NewOp, OpKind, ValueId};

use self::access::Access;
pub(super) use self::memory::allocate;
pub(super) use self::vectors::{load_vector, store_vector};
use crate::context::Context;
use crate::convert::{BOOL_BITS, Converted, Dialect, SpirvRewriter, USE_64BIT_INDEX, Values, convert_some};
use crate::pass::Attempt;
use crate::stages::views;
use crate::{Goal, Pass};

pub(super) static PASS: Pass = Pass {
    name: "convert-memref-to-spirv",
    summary: "Converts the loads, stores, atomic updates, allocations, copies and casts of memrefs to SPIR-V.",
    options: &[BOOL_BITS, USE_64BIT_INDEX],
    run: |body, cx| convert_with(body, cx, &[&DIALECT]),
};

pub(super) static DIALECT: Dialect = Dialect::new("memref", lower);

/// For a module that is converted whole or not at all, as a global cannot change without its users.
pub(super) static WITH_GLOBALS: Dialect = Dialect::new("memref", |rewriter| match rewriter.source().kind() {
    OpKind::MemRefGlobal if rewriter.types.goal == Goal::Complete => globals::declare(rewriter),
    OpKind::MemRefGetGlobal if rewriter.types.goal == Goal::Complete => Ok(smallvec![globals::address(rewriter)?]),
    _ => lower(rewriter),
});

/// Converts what it can of some dialects, of which `memref` is one.
pub(super) fn convert_with(body: &mut Body, cx: &mut Context<'_>, dialects: &[&Dialect]) -> Attempt {
    if cx.settings.goal == Goal::Complete {
        views::lower_functions(body, cx)?;
    }
    convert_some(body, cx, dialects)
}

fn lower(rewriter: &mut SpirvRewriter<'_>) -> Converted<Values> {
    let op = rewriter.source();
    let result = match op.kind() {
        OpKind::MemRefStore => return store(rewriter).map(|()| Values::new()),
        OpKind::MemRefCopy => return copy::lower(rewriter).map(|()| Values::new()),
        OpKind::MemRefDealloc => return memory::free(rewriter).map(|()| Values::new()),
        OpKind::MemRefLoad if images::is_image(op.operand(0).ty()) => images::fetch(rewriter),
        OpKind::MemRefLoad => load(rewriter),
        OpKind::MemRefAtomic => atomics::update(rewriter),
        OpKind::MemRefGenericAtomic => atomics::update_by_region(rewriter),
        OpKind::MemRefAlloc | OpKind::MemRefAlloca => memory::lower_allocation(rewriter),
        OpKind::MemRefCast => casts::cast(rewriter),
        OpKind::MemRefReinterpret => casts::reinterpret(rewriter),
        OpKind::MemRefSpaceCast => casts::change_space(rewriter),
        OpKind::MemRefAddress => casts::address(rewriter),
        OpKind::MemRefDim => view::dimension(rewriter),
        OpKind::MemRefRealloc => Err("a device has no heap".to_owned()),
        OpKind::MemRefGlobal | OpKind::MemRefGetGlobal => {
            Err("a global is converted only with all of a `gpu.module`, and not by plain `opt`".to_owned())
        }
        _ if rewriter.types.goal == Goal::LikeMlir && op.opaque().is_none() => {
            Err("MLIR does not convert it; `opt --in-place` does".to_owned())
        }
        _ => Err("spirl has no conversion for it".to_owned()),
    };
    Ok(smallvec![result?])
}

/// A pointer to the element that the op's operands from the `first` on name, for an instruction that reads on from there.
pub(super) fn element_pointer(rewriter: &mut SpirvRewriter<'_>, first: usize) -> Converted<ValueId> {
    let access = Access::of_element(rewriter.source(), first, rewriter.types)?;
    if access.buffer.stored.scalar() != access.element.scalar() {
        return Err(format!("the target does not hold `{}` in this memory as it is", access.element));
    }
    let address = access.address_from(rewriter, first + 1);
    Ok(access.pointer(&mut rewriter.emit, &address))
}

fn load(rewriter: &mut SpirvRewriter<'_>) -> Converted<ValueId> {
    let access = Access::of_element(rewriter.source(), 0, rewriter.types)?;
    let load = access.with_hints(NewOp::new(OpKind::Load), rewriter.source())?;
    let address = access.address_from(rewriter, 1);
    Ok(access.load(rewriter, &address, load))
}

fn store(rewriter: &mut SpirvRewriter<'_>) -> Converted<()> {
    let access = Access::of_element(rewriter.source(), 1, rewriter.types)?;
    let store = access.with_hints(NewOp::new(OpKind::Store), rewriter.source())?;
    let value = rewriter.operand_as(0, &access.value);
    let address = access.address_from(rewriter, 2);
    access.store(&mut rewriter.emit, &address, value, store)
}
