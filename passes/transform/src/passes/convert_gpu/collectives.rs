//! The collectives of the `gpu` dialect that SPIR-V has an instruction for. A stage has rewritten the others.

mod exchanges;
mod matrices;
mod memory_model;
mod printf;
mod reductions;
#[cfg(test)]
mod tests;

use smallvec::smallvec;
use spirl_ir::OpKind;

pub(super) use self::memory_model::suit_matrices;
use super::invocations;
use crate::convert::{Converted, SpirvRewriter, Values};
use crate::passes::convert_arith::calculator::Calculator;

pub(super) fn lower(rewriter: &mut SpirvRewriter<'_>) -> Converted<Values> {
    let kind = rewriter.source().kind();
    if kind == OpKind::GpuShuffle {
        return invocations::lower(rewriter);
    }
    Calculator::run(rewriter, |c| {
        let result = match kind {
            OpKind::GpuRotate => return exchanges::rotate(c),
            OpKind::GpuPrintf => return printf::lower(c).map(|()| Values::new()),
            OpKind::GpuMmaStore => return matrices::store(c).map(|()| Values::new()),
            OpKind::GpuSubgroupBroadcast => exchanges::broadcast(c),
            OpKind::GpuBallot => exchanges::ballot(c),
            OpKind::GpuSubgroupReduce | OpKind::GpuAllReduce => reductions::lower(c),
            OpKind::GpuMmaLoad => matrices::load(c),
            OpKind::GpuMmaCompute => matrices::compute(c),
            OpKind::GpuMmaConstant => matrices::constant(c),
            OpKind::GpuMmaElementwise => matrices::elementwise(c),
            OpKind::GpuMmaExtract => matrices::extract(c),
            OpKind::GpuMmaInsert => matrices::insert(c),
            _ => Err("it ends the region of no `gpu.all_reduce`".to_owned()),
        };
        Ok(smallvec![result?])
    })
}
