//! Joins an image and a sampler again before each use that another block of the binary holds, as SPIR-V demands.

use rustc_hash::FxHashSet;
use spirl_ir::{Body, NewOp, OpId, OpKind};

use super::{Attempt, Context, find_in_functions};

pub(super) fn join_where_used(module: &mut Body, _: &Context<'_>) -> Attempt {
    for (stub, _) in find_in_functions(module, |op| (op.kind() == OpKind::SampledImage).then_some(())) {
        rejoin(module.inner_mut(stub));
    }
    Ok(())
}

fn rejoin(function: &mut Body) {
    for block in function.live_blocks() {
        let mut ops = Vec::new();
        let mut in_reach = FxHashSet::default();
        for id in function.take_ops(block) {
            let count = function.op(id).operands().len();
            for index in 0..count {
                let source = function.op(id).operand(index).defining_op();
                let Some(source) = source.filter(|op| op.kind() == OpKind::SampledImage).map(|op| op.id) else {
                    continue;
                };
                if !in_reach.contains(&source) {
                    let join = copy(function, source);
                    function.uses_mut(id)[index] = function.op(join).result().id;
                    ops.push(join);
                }
            }
            ops.push(id);
            match function.op(id).kind() {
                OpKind::SampledImage => _ = in_reach.insert(id),
                // What follows a construct stands in its merge block.
                OpKind::Selection | OpKind::Loop => in_reach = FxHashSet::default(),
                _ => {}
            }
        }
        function.append_ops(block, ops);
    }
}

fn copy(function: &mut Body, source: OpId) -> OpId {
    let op = function.op(source);
    let mut new = NewOp::new(op.kind()).operands(op.uses().iter().copied()).result(op.result().ty().clone());
    for (name, value) in op.attrs().iter() {
        new = new.attr(name.clone(), value.clone());
    }
    function.create(new, op.range())
}
