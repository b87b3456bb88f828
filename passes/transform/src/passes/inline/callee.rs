//! Whether a function can be inlined, and the shape of its body.

use std::sync::Arc;

use spirl_ir::enums::FunctionControl;
use spirl_ir::ops::{Family, Traits};
use spirl_ir::{Block, BlockId, Body, Op, OpKind, keys};

use super::budget::cost_of;

/// The dialects whose ops are known to mean the same in any function.
const MOVABLE_DIALECTS: &[&str] =
    &["arith", "cf", "complex", "gpu", "index", "math", "memref", "scf", "tensor", "ub", "vector"];

pub(super) struct Callee {
    pub(super) body: Arc<Body>,
    pub(super) blocks: Vec<BlockId>,
    /// The first block, and those that follow from it with no choice and no other way in.
    pub(super) lead: Vec<BlockId>,
    /// Whether [`lead`](Self::lead) ends in a return, so that nothing else ever runs.
    pub(super) is_straight: bool,
    pub(super) size: usize,
    /// What a copy takes from the budget.
    pub(super) cost: usize,
    /// How deeply regions nest in it.
    pub(super) depth: usize,
    /// Whether it has `affine` ops that take only what is constant throughout a function.
    pub(super) has_affine_scope: bool,
    /// Whether its own calls have been dealt with.
    pub(super) is_finished: bool,
    pub(super) was_inlined: bool,
}

impl Callee {
    /// The error says why calls of the function must stay.
    pub(super) fn of(function: Op<'_>, is_finished: bool) -> Result<Callee, String> {
        let body = function.inner().ok_or_else(|| format!("it is a `{}`", function.name()))?.body.clone();
        let root = body.root();
        let entry = root.entry_block().ok_or("it has no body")?;
        if root.enum_attr(keys::FUNCTION_CONTROL).is_some_and(|it: FunctionControl| it.has(FunctionControl::DontInline))
        {
            return Err("it is marked `DontInline`".to_owned());
        }
        if root.attr(keys::NO_INLINE).is_some() {
            return Err("it is marked `no_inline`".to_owned());
        }
        let mut first_obstacle = None;
        let mut has_affine_scope = false;
        for op in root.children() {
            op.walk(&mut |op| {
                first_obstacle = first_obstacle.take().or(obstacle(op));
                has_affine_scope |= op.family() == Family::Affine && !op.is(Traits::PURE);
            });
        }
        first_obstacle.map_or(Ok(()), Err)?;
        let lead = lead(entry);
        Ok(Callee {
            blocks: entry.region().blocks().map(|block| block.id).collect(),
            is_straight: lead.last().and_then(|&last| body.block(last).last_op()).is_some_and(is_return),
            lead,
            size: size_of(root),
            cost: cost_of(root),
            depth: depth_of(root),
            has_affine_scope,
            is_finished,
            was_inlined: false,
            body: body.clone(),
        })
    }
}

pub(super) fn is_return(op: Op<'_>) -> bool {
    matches!(op.kind(), OpKind::Return | OpKind::ReturnValue | OpKind::FuncReturn)
}

pub(super) fn size_of(op: Op<'_>) -> usize {
    let mut size = 0;
    op.resolved().walk(&mut |_| size += 1);
    size
}

fn depth_of(op: Op<'_>) -> usize {
    op.children().map(|child| 1 + depth_of(child)).max().unwrap_or(0)
}

fn obstacle(op: Op<'_>) -> Option<String> {
    let parent = op.parent()?;
    let is_outermost = parent == op.body.root();
    let is_exit = is_outermost && op.successors().len() == 0 && op.block().and_then(Block::last_op) == Some(op);
    let is_movable = match op.kind() {
        OpKind::Kill | OpKind::EmitMeshTasks | OpKind::GraphOutputs => false,
        // A decoration would pass to the value that replaces a block's argument.
        OpKind::OpDecorate | OpKind::OpDecorateId | OpKind::OpDecorateString => false,
        // It would no longer be initialized on each call.
        OpKind::OpUntypedVariableKHR => false,
        kind if kind.is_derived() => !op.is(Traits::TERMINATOR),
        OpKind::Opaque => !is_exit && op.name().split_once('.').is_some_and(|(it, _)| MOVABLE_DIALECTS.contains(&it)),
        _ => !op.is(Traits::ISOLATED),
    };
    if is_return(op) && !is_outermost {
        Some(format!("it returns from inside a `{}`", parent.name()))
    } else {
        (!is_movable).then(|| format!("it holds a `{}`", op.name()))
    }
}

fn lead(entry: Block<'_>) -> Vec<BlockId> {
    let mut ways_in = vec![0_u32; entry.body.block_bound()];
    for target in entry.region().blocks().flat_map(Block::successors) {
        ways_in[target.id.index()] += 1;
    }
    let ends_with = |block: Block<'_>, kind| block.last_op().is_some_and(|last| last.kind() == kind);
    let blocks = std::iter::successors(Some(entry), |&block| {
        let next = block.successors().next().filter(|_| ends_with(block, OpKind::Branch))?;
        // No first block may end in `Unreachable`, so such a block has to stay one of its own.
        (ways_in[next.id.index()] == 1 && !ends_with(next, OpKind::Unreachable)).then_some(next)
    });
    blocks.map(|block| block.id).collect()
}
