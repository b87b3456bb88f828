//! `convert-vector-to-spirv`: the ops of the `vector` dialect on the vectors that SPIR-V has.
//!
//! A vector of one lane becomes that lane, so each lowering takes a scalar for a vector too.

mod lanes;
mod reduction;
#[cfg(test)]
mod tests;

use smallvec::smallvec;
use spirl_ir::OpKind::*;
use spirl_ir::{Op, Type, ValueId};

use super::convert_arith::calculator::Calculator;
use super::convert_arith::floats;
use super::convert_arith::rounding::rounded_result;
use super::convert_math::fma;
use super::convert_memref::{load_vector, store_vector};
use crate::Pass;
use crate::convert::{Converted, Dialect, SpirvRewriter, Values, convert_some};

pub(super) static PASS: Pass = Pass {
    name: "convert-vector-to-spirv",
    summary: "Converts the ops of the `vector` dialect that work on short vectors of one dimension to SPIR-V.",
    options: &[],
    run: |body, cx| convert_some(body, cx, &[&DIALECT]),
};

pub(super) static DIALECT: Dialect = Dialect::new("vector", lower);

const NEEDS_UNROLLING: &str = "SPIR-V has nothing like it; `compile` takes it apart first";

fn lower(rw: &mut SpirvRewriter<'_>) -> Converted<Values> {
    let kind = rw.source().kind();
    if is_masked(rw.source()) {
        return Err("it stands in a `vector.mask`".to_owned());
    }
    match kind {
        VecLoad => return Ok(smallvec![load_vector(rw)?]),
        VecStore => return store_vector(rw).map(|()| Values::new()),
        _ => {}
    }
    Calculator::run(rw, |c| {
        let result = match kind {
            VecToElements => return lanes::to_elements(c),
            VecDeinterleave => return lanes::deinterleave(c),
            VecBroadcast | VecSplat | VecShapeCast | VecTranspose => broadcast(c),
            VecFromElements => lanes::from_elements(c),
            VecExtract | VecExtractElement => lanes::extract(c),
            VecInsert | VecInsertElement => lanes::insert(c),
            VecShuffle => lanes::shuffle(c),
            VecInterleave => lanes::interleave(c),
            VecExtractSlice => lanes::extract_slice(c),
            VecInsertSlice => lanes::insert_slice(c),
            VecBitcast => bitcast(c),
            VecStep => step(c),
            VecFma => multiply_add(c),
            VecReduction => reduction::lower(c),
            _ => Err(NEEDS_UNROLLING.to_owned()),
        };
        Ok(smallvec![result?])
    })
}

fn is_masked(op: Op<'_>) -> bool {
    op.parent().is_some_and(|parent| parent.kind() == VecMask)
}

/// With one dimension at most, an op that changes a shape either repeats one lane or does nothing.
fn broadcast(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let ty = c.rw.result_type(0)?;
    let source = c.rw.operand(0)?;
    Ok(if c.ty(source) == ty { source } else { c.spread(source, &ty) })
}

fn bitcast(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let ty = c.rw.result_type(0)?;
    let source = c.rw.operand(0)?;
    let (from, to) = (c.op().operand_type(0), c.op().result().ty());
    if from == to {
        return Ok(source);
    }
    for (written, held) in [(from, &c.ty(source)), (to, &ty)] {
        if c.bits(written) != c.bits(held) {
            return Err(format!("the target lacks `{}`, and a wider type has other bits", written.scalar()));
        }
    }
    let all_bits = |ty: &Type| u64::from(c.bits(ty)) * ty.member_count().unwrap_or(1);
    if all_bits(from) != all_bits(to) {
        return Err("it takes an `index` for 64 bits; pass `--index-bits 64`".to_owned());
    }
    Ok(if c.ty(source) == ty { source } else { c.emit(Bitcast, [source], ty) })
}

fn step(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let ty = c.rw.result_type(0)?;
    let numbers = (0..lanes::count(&ty)).map(|lane| c.int(lane, ty.scalar())).collect();
    Ok(c.gather(numbers))
}

fn multiply_add(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let [x, y, z] = floats::operands(c)?[..] else { unreachable!("the row has three operands") };
    let result = fma::lower(c, [x, y, z]);
    rounded_result(c, result)
}
