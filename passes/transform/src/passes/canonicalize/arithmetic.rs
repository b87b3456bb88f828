//! Integer arithmetic. Floats are never folded, as a device may round in its own way.

use spirl_ir::{Op, OpKind};

use super::Rewrite;
use super::lanes::{Lane, all, binary, involution, is_all, operand};

pub(super) fn fold(op: Op<'_>) -> Option<Rewrite> {
    let rhs_is = |number: i128| is_all(op.operand(1), number);
    match op.kind() {
        OpKind::IAdd if rhs_is(0) => operand(op, 0),
        OpKind::IMul if rhs_is(0) => operand(op, 1),
        OpKind::IMul | OpKind::SDiv | OpKind::UDiv if rhs_is(1) => operand(op, 0),
        OpKind::SMod | OpKind::SRem | OpKind::UMod if rhs_is(1) => all(op, 0),
        OpKind::ISub if op.operand(0) == op.operand(1) => all(op, 0),
        OpKind::IAdd => binary(op, |a, b| Some(a.signed() + b.signed())),
        OpKind::ISub => binary(op, |a, b| Some(a.signed() - b.signed())),
        OpKind::IMul => binary(op, |a, b| Some(a.signed() * b.signed())),
        OpKind::UDiv => binary(op, |a, b| a.unsigned().checked_div(b.unsigned())),
        OpKind::UMod => binary(op, |a, b| a.unsigned().checked_rem(b.unsigned())),
        OpKind::SDiv => binary(op, |a, b| signed_division(a, b).map(|(a, b)| a / b)),
        OpKind::SRem => binary(op, |a, b| signed_division(a, b).map(|(a, b)| a % b)),
        // The result has the sign of the divisor.
        OpKind::SMod => binary(op, |a, b| signed_division(a, b).map(|(a, b)| (a % b + b) % b)),
        OpKind::SNegate => involution(op, |a| -a),
        _ => None,
    }
}

/// The dividend and the divisor, unless the divisor is zero or the quotient overflows.
fn signed_division(dividend: Lane, divisor: Lane) -> Option<(i128, i128)> {
    let (a, b) = (dividend.signed(), divisor.signed());
    (a.checked_div(b)? < 1 << (dividend.width - 1)).then_some((a, b))
}
