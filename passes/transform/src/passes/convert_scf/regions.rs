//! An `scf.execute_region` with branches. They get their selections and loops once they are converted, which
//! leaves one block to put in the op's place.

use spirl_ir::{Body, Dominance, NewOp, OpId, OpKind, RegionId, Type};

use crate::context::Context;
use crate::convert::{Converted, SpirvRewriter, Values};
use crate::pass::Attempt;
use crate::rewrite::{fail_at_first, rewrite_body};
use crate::stages::scf::Scf;
use crate::structurize::structurize_region;

/// Makes the op again, for converted types.
pub(super) fn lower(rewriter: &mut SpirvRewriter<'_>) -> Converted<Values> {
    let op = rewriter.source();
    let types: Vec<Type> = (0..op.results().len()).map(|n| rewriter.result_type(n)).collect::<Converted<_>>()?;
    let yields: Vec<OpId> = op.children().filter(|end| end.kind() == OpKind::ScfYield).map(|end| end.id).collect();
    for end in yields {
        for (n, ty) in types.iter().enumerate() {
            let converted = rewriter.value_as(rewriter.emit.body.op(end).uses()[n], ty);
            rewriter.emit.body.uses_mut(end)[n] = converted;
        }
    }
    let new = rewriter.emit.op(NewOp::new(OpKind::ScfExecuteRegion).results(types));
    rewriter.emit.move_regions(new);
    Ok(rewriter.emit.body.op(new).results().map(|result| result.id).collect())
}

pub(super) fn dissolve(body: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let mut regions = Vec::<RegionId>::new();
    body.root().walk(&mut |op| {
        if op.kind() == OpKind::ScfExecuteRegion {
            regions.extend(op.regions().map(|region| region.id));
        }
    });
    if regions.is_empty() {
        return Ok(());
    }
    let dominance = Dominance::of(body);
    for region in regions {
        structurize_region(body, region, &dominance)?;
    }
    fail_at_first(rewrite_body(body, cx, &mut Scf), cx)
}
