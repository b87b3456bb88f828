//! Bitwise ops and shifts.

use spirl_ir::{Op, OpKind};

use super::Rewrite;
use super::lanes::{Lane, all, binary, involution, is_all, operand, uniform};

pub(super) fn fold(op: Op<'_>) -> Option<Rewrite> {
    let rhs_is = |number: i128| is_all(op.operand(1), number);
    let are_same = || op.operand(0) == op.operand(1);
    match op.kind() {
        OpKind::BitwiseAnd if rhs_is(0) => operand(op, 1),
        OpKind::BitwiseAnd if are_same() || rhs_is(-1) || masks_only_zeros(op) == Some(true) => operand(op, 0),
        OpKind::BitwiseOr if rhs_is(-1) => operand(op, 1),
        OpKind::BitwiseOr if are_same() || rhs_is(0) => operand(op, 0),
        OpKind::BitwiseXor if rhs_is(0) => operand(op, 0),
        OpKind::BitwiseXor if are_same() => all(op, 0),
        OpKind::BitwiseAnd => binary(op, |a, b| Some(a.signed() & b.signed())),
        OpKind::BitwiseOr => binary(op, |a, b| Some(a.signed() | b.signed())),
        OpKind::BitwiseXor => binary(op, |a, b| Some(a.signed() ^ b.signed())),
        OpKind::Not => involution(op, |a| !a),
        OpKind::ShiftLeftLogical => shift(op, |a, by| a.signed() << by),
        OpKind::ShiftRightLogical => shift(op, |a, by| a.unsigned() >> by),
        OpKind::ShiftRightArithmetic => shift(op, |a, by| a.signed() >> by),
        _ => None,
    }
}

/// Whether the mask of an `and` keeps every bit that a `spirv.UConvert` can have set.
fn masks_only_zeros(op: Op<'_>) -> Option<bool> {
    let conversion = op.operand(0).defining_op().filter(|op| op.kind() == OpKind::UConvert)?;
    Some(uniform(op.operand(1))?.unsigned().trailing_ones() >= conversion.operand(0).ty().scalar().width()?)
}

fn shift(op: Op<'_>, apply: fn(Lane, i128) -> i128) -> Option<Rewrite> {
    if is_all(op.operand(1), 0) {
        return operand(op, 0);
    }
    // MLIR folds no shift by an amount of another type. A shift by the width or more is undefined.
    let is_defined = |a: Lane, by: Lane| op.operand(0).ty() == op.operand(1).ty() && by.unsigned() < a.width.into();
    binary(op, |a, by| is_defined(a, by).then(|| apply(a, by.unsigned())))
}
