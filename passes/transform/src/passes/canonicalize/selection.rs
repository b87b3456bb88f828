//! A selection whose two arms only store to one place becomes a `spirv.Select` and one store.

use spirl_ir::enums::SelectionControl;
use spirl_ir::ops::Class;
use spirl_ir::{Attr, Block, Body, NewOp, Op, OpId, OpKind, Type, keys};

use crate::Goal;
use crate::computation::is_constant;

/// Takes the selection apart, and gives the ops that replace it.
pub(super) fn flatten(body: &mut Body, selection: OpId, goal: Goal) -> Option<Vec<OpId>> {
    let op = body.op(selection);
    let [branch, then, otherwise] = branch_and_stores(op)?;
    let ty = then.operand(1).ty();
    if !Class::SCALARS_OR_POINTER.contains(ty) || goal == Goal::Complete && !is_safe_to_flatten(op, ty) {
        return None;
    }
    let select = NewOp::new(OpKind::Select).operands([branch.uses()[0], then.uses()[1], otherwise.uses()[1]]);
    let select = select.result(ty.clone()).named("selected");
    let store = then.id;
    let mut ops: Vec<OpId> = op.children().filter(|&op| is_constant(op)).map(|op| op.id).collect();
    for block in op.regions().flat_map(|region| region.blocks()).map(|block| block.id).collect::<Vec<_>>() {
        body.take_ops(block);
    }
    let select = body.create(select, body.op(selection).range());
    body.copy_location(selection, select);
    body.uses_mut(store)[1] = body.op(select).result().id;
    ops.extend([select, store]);
    Some(ops)
}

/// One condition for a whole vector needs SPIR-V 1.4, and a choice of pointers needs a capability.
fn is_safe_to_flatten(selection: Op<'_>, ty: &Type) -> bool {
    ty.is_scalar() && selection.attr(keys::SELECTION_CONTROL) != Some(&Attr::of_enum(SelectionControl::DontFlatten))
}

fn branch_and_stores(selection: Op<'_>) -> Option<[Op<'_>; 3]> {
    let region = selection.regions().next().filter(|_| selection.kind() == OpKind::Selection)?;
    let merge = region.block(3).filter(|_| region.blocks().len() == 4 && selection.results().len() == 0)?;
    let [branch] = exactly(region.entry()?, [OpKind::BranchConditional])?;
    let mut stores = branch.successors().map(|arm| {
        let [store, exit] = exactly(arm.block, [OpKind::Store, OpKind::Branch])?;
        (arm.arguments.is_empty() && exit.successors().next()?.block == merge).then_some(store)
    });
    let (then, otherwise) = (stores.next()??, stores.next()??);
    (then.operand(0) == otherwise.operand(0) && then.attrs() == otherwise.attrs()).then_some([branch, then, otherwise])
}

/// The ops of a block, apart from constants, if they have just these kinds.
fn exactly<const N: usize>(block: Block<'_>, kinds: [OpKind; N]) -> Option<[Op<'_>; N]> {
    let ops: Vec<Op<'_>> = block.ops().filter(|&op| !is_constant(op)).take(N + 1).collect();
    ops.iter().map(|op| op.kind()).eq(kinds).then(|| ops.try_into().ok())?
}
