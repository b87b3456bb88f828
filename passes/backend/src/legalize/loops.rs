//! Leaves in a loop's header only what can share a block with `OpLoopMerge`.
//!
//! The back edge must lead to the very block that declares the loop, and that block must end in a plain branch.

use spirl_ir::{Block, Body, NewOp, Op, OpKind, RegionId};

use super::{Attempt, Context, create_for, find_in_functions, insert_block};

pub(super) fn split_headers(module: &mut Body, _: &Context<'_>) -> Attempt {
    for (stub, loops) in find_in_functions(module, with_unfit_header) {
        for region in loops {
            split_header(module.inner_mut(stub), region);
        }
    }
    Ok(())
}

/// The region of a loop whose header must be split.
#[inline]
pub(super) fn with_unfit_header(op: Op<'_>) -> Option<RegionId> {
    if op.kind() != OpKind::Loop {
        return None;
    }
    let region = op.regions().next()?;
    (!can_declare_loop(region.block(1)?)).then_some(region.id)
}

/// Whether a block is encoded as a single one, and ends in a branch that can follow `OpLoopMerge`.
fn can_declare_loop(block: Block<'_>) -> bool {
    let mut targets = block.successors();
    matches!(block.last_op().map(Op::kind), Some(OpKind::Branch | OpKind::BranchConditional))
        && targets.next() != targets.next()
        && !block.ops().any(|op| matches!(op.kind(), OpKind::Selection | OpKind::Loop))
}

/// The header keeps its arguments, and a new block gets its ops.
fn split_header(function: &mut Body, region: RegionId) {
    let Some(header) = function.region(region).block(1) else { return };
    let Some(terminator) = header.last_op().map(|op| op.id) else { return };
    let (header, name) = (header.id, header.name().to_owned());
    let rest = insert_block(function, region, 2, &name);
    let ops = function.take_ops(header);
    function.append_ops(rest, ops);
    let branch = create_for(function, NewOp::new(OpKind::Branch).successor(rest, []), terminator);
    function.append_ops(header, [branch]);
}
