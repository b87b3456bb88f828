//! What a launch takes from the code around it. The order is MLIR's, since hosts bind a kernel's arguments by it.

use rustc_hash::{FxHashMap, FxHashSet};
use spirl_ir::ops::Traits;
use spirl_ir::{Op, OpId, OpKind, Origin, Value, ValueId};

/// The launches inside an op, each after those inside it.
pub(crate) fn launches(holder: Op<'_>) -> Vec<Op<'_>> {
    let mut found = Vec::new();
    each_inside(holder, &mut |op| found.extend((op.kind() == OpKind::GpuLaunch).then_some(op)));
    found
}

/// Visits each op after those in its regions.
fn each_inside<'a>(holder: Op<'a>, visit: &mut impl FnMut(Op<'a>)) {
    for op in holder.children() {
        each_inside(op, visit);
        visit(op);
    }
}

/// The values from outside that a launch would use if it started with the ops `sunk`, in the order of their first uses.
pub(super) fn captured<'a>(launch: Op<'a>, sunk: &[OpId]) -> Vec<Value<'a>> {
    let body = launch.body;
    let mut users = sunk.to_vec();
    each_inside(launch, &mut |op| users.push(op.id));
    let inside: FxHashSet<OpId> = users.iter().copied().collect();
    let is_own = |value: Value<'_>| match value.origin() {
        Origin::Result(op) | Origin::Header(op) => inside.contains(&op),
        Origin::Argument(block) => {
            let owner = body.block(block).region().op();
            owner == launch || inside.contains(&owner.id)
        }
        Origin::Undefined => false,
    };
    let mut seen = FxHashSet::default();
    let used = users.iter().flat_map(|&user| body.op(user).uses()).map(|&used| body.value(used));
    used.filter(|&value| !is_own(value) && seen.insert(value.id)).collect()
}

/// The cheap ops that a launch can repeat for itself without capturing more values, each after those that it uses.
pub(crate) fn sinkable(launch: Op<'_>) -> Vec<OpId> {
    let captured = captured(launch, &[]);
    let is_captured: FxHashSet<ValueId> = captured.iter().map(|value| value.id).collect();
    // Whether each op that was reached can sink. One that is still being looked at cannot.
    let mut verdicts: FxHashMap<OpId, bool> = FxHashMap::default();
    let mut sunk = Vec::new();
    for first in captured.iter().filter_map(|&value| cheap_source(value)) {
        if verdicts.contains_key(&first.id) {
            continue;
        }
        verdicts.insert(first.id, false);
        // Each op with the position of the operand to look at next.
        let mut pending = vec![(first, 0)];
        while let Some((op, position)) = pending.pop() {
            let Some(operand) = op.operands().nth(position) else {
                verdicts.insert(op.id, true);
                sunk.push(op.id);
                continue;
            };
            match cheap_source(operand).map(|source| (source, verdicts.get(&source.id))) {
                Some((source, None)) => {
                    verdicts.insert(source.id, false);
                    pending.extend([(op, position), (source, 0)]);
                }
                Some((_, Some(true))) => pending.push((op, position + 1)),
                _ if is_captured.contains(&operand.id) => pending.push((op, position + 1)),
                _ => {}
            }
        }
    }
    sunk
}

fn cheap_source(value: Value<'_>) -> Option<Op<'_>> {
    use OpKind::{ArithCmpI, ArithSelect, LlvmConstant, MemRefDim};
    let is_cheap = |op: &Op<'_>| {
        op.is(Traits::CONSTANT) || matches!(op.kind(), LlvmConstant | MemRefDim | ArithSelect | ArithCmpI)
    };
    value.defining_op().filter(is_cheap)
}
