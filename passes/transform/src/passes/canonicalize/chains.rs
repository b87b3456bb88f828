//! Two ops of one kind, the second on the result of the first, that one op can do.

use spirl_ir::{Op, OpKind};

use super::Rewrite;
use super::lanes::{operand, zip};
use super::rewrite::is_non_uniform;

/// The op that gives the first operand, if both are of this kind and it says nothing that `op` does not.
fn previous(op: Op<'_>, kind: OpKind) -> Option<Op<'_>> {
    let previous = op.operand(0).defining_op().filter(|previous| op.kind() == kind && previous.kind() == kind)?;
    if is_non_uniform(previous) && !is_non_uniform(op) { None } else { Some(previous) }
}

pub(super) fn access_chain(op: Op<'_>) -> Option<Rewrite> {
    let previous = previous(op, OpKind::AccessChain)?;
    Some(Rewrite::becomes(OpKind::AccessChain, previous.operands().chain(op.operands().skip(1))))
}

pub(super) fn bitcast(op: Op<'_>) -> Option<Rewrite> {
    let previous = previous(op, OpKind::Bitcast)?;
    if previous.operand(0).ty() == op.result().ty() {
        return operand(previous, 0);
    }
    Some(Rewrite::becomes(OpKind::Bitcast, previous.operands()))
}

/// `x % a % b` is `x % b` if `b` divides `a`.
pub(super) fn remainder(op: Op<'_>) -> Option<Rewrite> {
    let previous = previous(op, OpKind::UMod)?;
    zip(previous.operand(1), op.operand(1), |a, b| (a.unsigned().checked_rem(b.unsigned())? == 0).then_some(()))?;
    Some(Rewrite::becomes(OpKind::UMod, [previous.operand(0), op.operand(1)]))
}
