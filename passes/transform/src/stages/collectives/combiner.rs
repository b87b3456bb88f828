//! How a reduction makes one value of two.

use spirl_ir::OpKind::{self, *};
use spirl_ir::ops::Combining;
use spirl_ir::{NewOp, Region, Type, ValueId, keys};

use crate::rewrite::{Rewriter, Rewritten};

/// By the keyword or the region of the op being rewritten.
pub(super) fn combine(rw: &mut Rewriter<'_>, a: ValueId, b: ValueId) -> Rewritten<ValueId> {
    let Some(keyword) = rw.source().word(keys::OP) else { return by_region(rw, a, b) };
    let combining = Combining::named(keyword).ok_or_else(|| format!("`{keyword}` does not say how it compares"))?;
    Ok(match combining.zero_ordering_op() {
        Some(kind) => passing_over_nan(rw, kind, a, b),
        None => rw.arith(combining.scalar_op(rw.type_of(a).scalar()), a, b),
    })
}

fn by_region(rw: &mut Rewriter<'_>, a: ValueId, b: ValueId) -> Rewritten<ValueId> {
    let region = rw.source().regions().find(|region| region.blocks().len() == 1);
    let block = region.and_then(Region::entry).ok_or("its region has several blocks; write it with `scf`")?;
    if block.last_op().is_none_or(|last| last.kind() != GpuYield) {
        return Err("its region does not end with a `gpu.yield`".to_owned());
    }
    Ok(rw.copy(block.id, &[a, b])?[0])
}

fn passing_over_nan(rw: &mut Rewriter<'_>, kind: OpKind, a: ValueId, b: ValueId) -> ValueId {
    let [a, b] = [(a, b), (b, a)].map(|(own, other)| {
        let verdict = rw.type_of(own).with_scalar(Type::BOOL);
        let is_nan =
            rw.emit.value(NewOp::new(ArithCmpF).word(keys::PREDICATE, "uno").operands([own, own]).result(verdict));
        rw.select(is_nan, other, own)
    });
    rw.arith(kind, a, b)
}
