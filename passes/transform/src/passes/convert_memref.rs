//! `convert-memref-to-spirv`: loads, stores and atomic updates.

mod access;
mod atomics;
mod packed;
#[cfg(test)]
mod tests;

use smallvec::smallvec;
use spirl_ir::{NewOp, OpKind, ValueId};

use self::access::Access;
use self::packed::Field;
use crate::Pass;
use crate::convert::{BOOL_BITS, Converted, Dialect, Rewriter, USE_64BIT_INDEX, Values, convert_some};

pub(super) static PASS: Pass = Pass {
    name: "convert-memref-to-spirv",
    summary: "Converts `memref.load`, `memref.store` and `memref.atomic_rmw` to SPIR-V.",
    options: &[BOOL_BITS, USE_64BIT_INDEX],
    run: |body, cx| convert_some(body, cx, &[&DIALECT]),
};

pub(super) static DIALECT: Dialect = Dialect::new("memref", lower);

fn lower(rewriter: &mut Rewriter<'_>) -> Converted<Values> {
    let (op, types) = (rewriter.source(), rewriter.types);
    match op.kind() {
        OpKind::MemRefLoad => Ok(smallvec![load(&Access::plan(op, types)?, rewriter)?]),
        OpKind::MemRefStore => store(&Access::plan(op, types)?, rewriter).map(|()| Values::new()),
        OpKind::MemRefAtomic => Ok(smallvec![atomics::update(&Access::plan(op, types)?, rewriter)?]),
        _ => Err("this pass converts only plain loads, stores and atomic updates".to_owned()),
    }
}

fn load(access: &Access<'_>, rewriter: &mut Rewriter<'_>) -> Converted<ValueId> {
    let load = access.with_hints(NewOp::new(OpKind::Load), rewriter.source())?;
    let address = access.address(rewriter);
    let emit = &mut rewriter.emit;
    let pointer = access.pointer(emit, &address);
    let mut value = emit.value(load.operands([pointer]).result(access.buffer.stored.clone()).named("word"));
    if let Some(field) = Field::of(access, emit, &address) {
        value = field.read(emit, value);
    }
    Ok(access.loaded(rewriter, value))
}

fn store(access: &Access<'_>, rewriter: &mut Rewriter<'_>) -> Converted<()> {
    if access.buffer.packed_bits.is_some() {
        return packed::store(access, rewriter);
    }
    let store = access.with_hints(NewOp::new(OpKind::Store), rewriter.source())?;
    let (value, address) = (rewriter.operand_as(0, &access.value), access.address(rewriter));
    let emit = &mut rewriter.emit;
    let operands = [access.pointer(emit, &address), access.to_stored(emit, value)];
    emit.op(store.operands(operands));
    Ok(())
}
