//! `vector.load` and `vector.store`.
//!
//! A shader cannot retype a pointer, and narrow elements may share a word. So each lane is an access of its own. Plain
//! `opt` casts the pointer instead, as MLIR does.

use spirl_ir::{NewOp, OpKind, Type, ValueId};

use super::access::{Access, Address};
use crate::convert::{Converted, SpirvRewriter};

pub(in crate::passes) fn load_vector(rewriter: &mut SpirvRewriter<'_>) -> Converted<ValueId> {
    let ty = rewriter.result_type(0)?;
    let access = Access::of_element(rewriter.source(), 0, rewriter.types)?;
    let load = access.with_hints(NewOp::new(OpKind::Load), rewriter.source())?;
    let first = access.address_from(rewriter, 1);
    let Some(length) = element_count(&access, &ty) else { return Ok(access.load(rewriter, &first, load)) };
    if let Some(pointer) = cast_pointer(rewriter, &access, &first, &ty) {
        return Ok(rewriter.emit.value(load.operands([pointer]).result(ty)));
    }
    let mut lanes = vec![access.load(rewriter, &first, load)];
    for lane in 1..length {
        let load = access.with_alignment(NewOp::new(OpKind::Load), rewriter.source(), None)?;
        let address = first.advanced(&mut rewriter.emit, lane.into());
        lanes.push(access.load(rewriter, &address, load));
    }
    Ok(rewriter.emit.value(NewOp::new(OpKind::CompositeConstruct).operands(lanes).result(ty)))
}

pub(in crate::passes) fn store_vector(rewriter: &mut SpirvRewriter<'_>) -> Converted<()> {
    let access = Access::of_element(rewriter.source(), 1, rewriter.types)?;
    let store = access.with_hints(NewOp::new(OpKind::Store), rewriter.source())?;
    let vector = rewriter.operand(0)?;
    let ty = rewriter.emit.type_of(vector);
    let first = access.address_from(rewriter, 2);
    let Some(length) = element_count(&access, &ty) else {
        return access.store(&mut rewriter.emit, &first, vector, store);
    };
    if let Some(pointer) = cast_pointer(rewriter, &access, &first, &ty) {
        rewriter.emit.op(store.operands([pointer, vector]));
        return Ok(());
    }
    let value = rewriter.emit.member(vector, 0, "lane");
    access.store(&mut rewriter.emit, &first, value, store)?;
    for lane in 1..length {
        let store = access.with_alignment(NewOp::new(OpKind::Store), rewriter.source(), None)?;
        let address = first.advanced(&mut rewriter.emit, lane.into());
        let value = rewriter.emit.member(vector, lane as usize, "lane");
        access.store(&mut rewriter.emit, &address, value, store)?;
    }
    Ok(())
}

/// How many of the memref's elements a converted vector covers, if that is more than one.
fn element_count(access: &Access<'_>, vector: &Type) -> Option<u32> {
    vector.as_vector().filter(|_| access.value != *vector).map(|(length, _)| length)
}

fn cast_pointer(
    rewriter: &mut SpirvRewriter<'_>,
    access: &Access<'_>,
    first: &Address,
    vector: &Type,
) -> Option<ValueId> {
    let buffer = &access.buffer;
    if access.is_complete() || buffer.packed_bits.is_some() || buffer.stored != *vector.scalar() {
        return None;
    }
    let element = access.pointer(&mut rewriter.emit, first);
    Some(rewriter.emit.cast(OpKind::Bitcast, element, &Type::pointer(vector.clone(), buffer.class), "lanes"))
}
