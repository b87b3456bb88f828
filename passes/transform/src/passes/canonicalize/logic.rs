//! Booleans, comparisons of integers, and `spirv.Select`.

use std::cmp::Ordering;

use spirl_ir::{Op, OpKind};

use super::Rewrite;
use super::lanes::{Lane, all, binary, bits_of, from_bits, involution, is_all, operand};

pub(super) fn fold(op: Op<'_>) -> Option<Rewrite> {
    let rhs_is = |truth: bool| is_all(op.operand(1), truth.into());
    match op.kind() {
        OpKind::LogicalAnd if rhs_is(true) => operand(op, 0),
        OpKind::LogicalAnd if rhs_is(false) => operand(op, 1),
        OpKind::LogicalOr if rhs_is(true) => operand(op, 1),
        OpKind::LogicalOr | OpKind::LogicalNotEqual if rhs_is(false) => operand(op, 0),
        OpKind::LogicalNot => involution(op, |a| !a),
        OpKind::IEqual | OpKind::LogicalEqual => compare(op, Lane::unsigned, Ordering::is_eq),
        OpKind::INotEqual | OpKind::LogicalNotEqual => compare(op, Lane::unsigned, Ordering::is_ne),
        OpKind::SLessThan => compare(op, Lane::signed, Ordering::is_lt),
        OpKind::SLessThanEqual => compare(op, Lane::signed, Ordering::is_le),
        OpKind::SGreaterThan => compare(op, Lane::signed, Ordering::is_gt),
        OpKind::SGreaterThanEqual => compare(op, Lane::signed, Ordering::is_ge),
        OpKind::ULessThan => compare(op, Lane::unsigned, Ordering::is_lt),
        OpKind::ULessThanEqual => compare(op, Lane::unsigned, Ordering::is_le),
        OpKind::UGreaterThan => compare(op, Lane::unsigned, Ordering::is_gt),
        OpKind::UGreaterThanEqual => compare(op, Lane::unsigned, Ordering::is_ge),
        OpKind::Select => select(op),
        _ => None,
    }
}

fn compare(op: Op<'_>, number: fn(Lane) -> i128, holds: fn(Ordering) -> bool) -> Option<Rewrite> {
    if op.operand(0) == op.operand(1) {
        return all(op, holds(Ordering::Equal).into());
    }
    binary(op, |a, b| Some(holds(number(a).cmp(&number(b))).into()))
}

pub(super) fn select(op: Op<'_>) -> Option<Rewrite> {
    let (condition, then, otherwise) = (op.operand(0), op.operand(1), op.operand(2));
    if then == otherwise || then.constant().is_some_and(|then| Some(then) == otherwise.constant()) {
        return operand(op, 1);
    }
    let conditions = bits_of(condition)?;
    if let [condition] = conditions[..] {
        return operand(op, if condition == 0 { 2 } else { 1 });
    }
    let (then, otherwise) = (bits_of(then)?, bits_of(otherwise)?);
    let chosen = conditions.iter().map(|&condition| if condition == 0 { &otherwise } else { &then });
    let bits = chosen.enumerate().map(|(n, lanes)| lanes[n % lanes.len()]).collect();
    from_bits(op.result().ty(), bits).map(Rewrite::Constant)
}

/// `!(a == b)` is `a != b`, and the reverse.
pub(super) fn negated_comparison(op: Op<'_>) -> Option<Rewrite> {
    let comparison = op.operand(0).defining_op().filter(|_| op.kind() == OpKind::LogicalNot)?;
    let opposite = match comparison.kind() {
        OpKind::IEqual => OpKind::INotEqual,
        OpKind::INotEqual => OpKind::IEqual,
        OpKind::LogicalEqual => OpKind::LogicalNotEqual,
        OpKind::LogicalNotEqual => OpKind::LogicalEqual,
        _ => return None,
    };
    Some(Rewrite::becomes(opposite, comparison.operands()))
}
