//! Which values may be the dimensions and the symbols of a bound, a condition or a subscript.

use rustc_hash::FxHashSet;
use spirl_ir::loops::Inputs;
use spirl_ir::ops::Traits;
use spirl_ir::{Op, OpKind, Origin, Place, Type, Value};

use super::INVALID_AFFINE;
use crate::context::{Check, fail};

/// How many values are followed back from an operand before it is given the benefit of the doubt.
const MOST_FOLLOWED: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Dimension,
    Symbol,
}

pub(super) fn check_inputs(op: Op<'_>, inputs: Inputs<'_>) -> Check {
    for n in 0..inputs.count() {
        let role = if n < inputs.dimensions.len() { Role::Dimension } else { Role::Symbol };
        let value = op.operand(inputs.first_use + n);
        if may_have_role(value, role, op) {
            continue;
        }
        let reason = match role {
            Role::Dimension => "a dimension, as it follows from more than symbols and the counters of `affine` loops",
            Role::Symbol => "a symbol, as it may change inside a loop or a branch",
        };
        let place = Place::Operand((inputs.first_use + n) as u32);
        return fail(INVALID_AFFINE, op.range_of(place), format!("`%{}` cannot be {reason}", value.name()));
    }
    Ok(())
}

/// Whether all that is defined directly in an op's region, or outside it, is a symbol inside. An opaque op may be one.
fn is_scope(op: Op<'_>) -> bool {
    op.block().is_none() || matches!(op.kind(), OpKind::Opaque | OpKind::GpuLaunch)
}

/// Whether a value is defined in one of the regions between `user` and its scope.
fn is_nested(value: Value<'_>, user: Op<'_>) -> bool {
    let holder = match value.origin() {
        Origin::Result(op) => value.body.op(op).parent(),
        Origin::Argument(block) => Some(value.body.block(block).region().op()),
        Origin::Header(_) | Origin::Undefined => None,
    };
    let around = std::iter::successors(user.parent(), |op| op.parent());
    around.take_while(|&op| !is_scope(op)).any(|op| Some(op) == holder)
}

fn may_have_role(value: Value<'_>, role: Role, user: Op<'_>) -> bool {
    let mut seen = FxHashSet::default();
    let mut pending = vec![(value, role)];
    while let Some((value, role)) = pending.pop().filter(|_| seen.len() < MOST_FOLLOWED) {
        if !seen.insert((value.id, role)) || value.ty().is_unknown() {
            continue;
        }
        if *value.ty() != Type::Index {
            return false;
        }
        if !is_nested(value, user) {
            continue;
        }
        let Some(op) = value.defining_op() else {
            if role == Role::Dimension && is_counter(value) {
                continue;
            }
            return false;
        };
        let operands = op.operands().take(MOST_FOLLOWED);
        match op.kind() {
            // What these give depends on more than is looked at here.
            OpKind::Opaque | OpKind::MemRefDim => {}
            _ if op.is_broken() || op.regions().len() > 0 => {}
            OpKind::AffineApply | OpKind::AffineDelinearize | OpKind::AffineLinearize => {
                pending.extend(operands.map(|operand| (operand, role)));
            }
            _ if op.is(Traits::PURE) => pending.extend(operands.map(|operand| (operand, Role::Symbol))),
            _ => return false,
        }
    }
    true
}

fn is_counter(value: Value<'_>) -> bool {
    let Origin::Argument(block) = value.origin() else { return false };
    let block = value.body.block(block);
    match block.region().op().kind() {
        OpKind::AffineFor => block.arguments().next() == Some(value),
        kind => kind == OpKind::AffineParallel,
    }
}
