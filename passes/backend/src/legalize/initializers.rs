//! Stores a variable's `init` where the variable stands.
//!
//! A binary has its variables at the start of the function, and initializes them once. One that stands in any other
//! block takes its first value each time that the block runs.

use spirl_ir::{BlockId, Body, NewOp, Op, OpKind};

use super::{Attempt, Context, create_for, find_in_functions};

pub(super) fn store(module: &mut Body, _: &Context<'_>) -> Attempt {
    for (stub, mut blocks) in find_in_functions(module, |op| if needs_store(op) { Some(op.block()?.id) } else { None })
    {
        blocks.sort();
        blocks.dedup();
        for block in blocks {
            store_in(module.inner_mut(stub), block);
        }
    }
    Ok(())
}

#[inline]
pub(super) fn needs_store(op: Op<'_>) -> bool {
    op.kind() == OpKind::Variable
        && !op.uses().is_empty()
        && op.block() != op.body.root().regions().next().and_then(|region| region.entry())
}

fn store_in(function: &mut Body, block: BlockId) {
    for id in function.take_ops(block) {
        function.append_ops(block, [id]);
        let op = function.op(id);
        if needs_store(op) {
            let store = NewOp::new(OpKind::Store).operands([op.result().id, op.operand(0).id]);
            let store = create_for(function, store, id);
            function.append_ops(block, [store]);
        }
    }
}
