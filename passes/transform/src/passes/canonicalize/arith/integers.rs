//! Arithmetic on integers and indices.

use spirl_ir::OpKind::*;
use spirl_ir::ops::{Flags, Traits};
use spirl_ir::{Attr, Attrs, Op, OpKind, Type, Value, keys};

use super::super::lanes::{Lane, all, constant, is_all, operand, poison_operand, uniform, zip};
use super::super::rewrite::Operand;
use super::choices::negated_comparison;
use super::{Rewrite, made_by};
use crate::evaluate;

pub(super) fn fold(op: Op<'_>) -> Option<Rewrite> {
    if op.uses().len() != 2 {
        return None;
    }
    identity(op)
        .or_else(|| poison_operand(op))
        .or_else(|| combined(op.kind(), op.operand(0), op.operand(1)).map(Rewrite::Constant))
        .or_else(|| cancellation(op))
        .or_else(|| regrouping(op))
        .or_else(|| subtraction(op))
        .or_else(|| negated_comparison(op))
}

/// What an op gives for two constants.
fn combined(kind: OpKind, lhs: Value<'_>, rhs: Value<'_>) -> Option<Attr> {
    let lane = |a: Lane, b: Lane| evaluate::binary_of(kind, a.signed() as i64, b.signed() as i64, lhs.ty());
    constant(lhs.ty(), zip(lhs, rhs, lane)?.into_iter().map(i128::from))
}

fn identity(op: Op<'_>) -> Option<Rewrite> {
    let rhs_is = |number: i128| is_all(op.operand(1), number);
    let are_same = op.operand(0) == op.operand(1);
    // The least signed number. That of `index` depends on the target.
    let least = op.result().ty().scalar().width().filter(|&bits| (1..=64).contains(&bits)).map(|bits| -1 << (bits - 1));
    let (is_least, is_greatest) = (least.is_some_and(rhs_is), least.is_some_and(|least| rhs_is(!least)));
    match op.kind() {
        ArithAddI | ArithSubI | ArithOrI | ArithXOrI | ArithMaxUI if rhs_is(0) => operand(op, 0),
        IndexAdd | IndexSub | ArithShLI | ArithShRSI | ArithShRUI if rhs_is(0) => operand(op, 0),
        ArithMulI | IndexMul | ArithAndI | ArithMinUI if rhs_is(0) => operand(op, 1),
        ArithMulI | IndexMul | ArithDivSI | ArithDivUI if rhs_is(1) => operand(op, 0),
        ArithFloorDivSI | ArithCeilDivSI | ArithCeilDivUI if rhs_is(1) => operand(op, 0),
        ArithRemSI | ArithRemUI if rhs_is(1) => all(op, 0),
        ArithAndI | ArithMinUI if rhs_is(-1) => operand(op, 0),
        ArithOrI | ArithMaxUI if rhs_is(-1) => operand(op, 1),
        ArithMaxSI if is_least || is_greatest => operand(op, usize::from(is_greatest)),
        ArithMinSI if is_least || is_greatest => operand(op, usize::from(is_least)),
        ArithSubI | ArithXOrI if are_same => all(op, 0),
        ArithAndI | ArithOrI | ArithMaxSI | ArithMaxUI | ArithMinSI | ArithMinUI if are_same => operand(op, 0),
        _ => None,
    }
}

/// An op that undoes or repeats the one before it, as in `(a - b) + b`.
fn cancellation(op: Op<'_>) -> Option<Rewrite> {
    let orders = if op.is(Traits::COMMUTATIVE) { &[(0, 1), (1, 0)][..] } else { &[(0, 1)] };
    orders.iter().find_map(|&(first, second)| {
        let inner = op.operand(first).defining_op().filter(|inner| inner.uses().len() == 2)?;
        let position = inner.operands().rposition(|each| each == op.operand(second))?;
        match (op.kind(), inner.kind(), position) {
            (ArithAddI, ArithSubI, 1) => operand(inner, 0),
            (ArithSubI, ArithAddI, _) | (ArithXOrI, ArithXOrI, _) => operand(inner, 1 - position),
            (ArithAndI, ArithAndI, _) => operand(op, first),
            (ArithAndI, ArithXOrI, 0) if is_all(inner.operand(1), -1) => all(op, 0),
            (ArithOrI, ArithXOrI, 0) if is_all(inner.operand(1), -1) => all(op, -1),
            _ => None,
        }
    })
}

/// Brings the constants of two ops together, as in `(x + 1) + 2` or `3 - (x + 1)`.
fn regrouping(op: Op<'_>) -> Option<Rewrite> {
    let (inner, outer_constant, is_inner_first) = split(op)?;
    let inner = inner.defining_op().filter(|inner| inner.uses().len() == 2 && inner.results().len() == 1)?;
    let (x, inner_constant, is_x_first) = split(inner)?;
    let (c0, c1) = (inner_constant, outer_constant);
    // The new op, whether `x` is its first operand, and its constant.
    let (kind, is_x_first, constant) = match (op.kind(), is_inner_first, inner.kind(), is_x_first) {
        (ArithAddI, true, ArithSubI, true) => (ArithAddI, true, combined(ArithSubI, c1, c0)),
        (ArithAddI, true, ArithSubI, false) => (ArithSubI, false, combined(ArithAddI, c0, c1)),
        (ArithSubI, true, ArithAddI, true) => (ArithAddI, true, combined(ArithSubI, c0, c1)),
        (ArithSubI, true, ArithSubI, true) => (ArithSubI, true, combined(ArithAddI, c0, c1)),
        (ArithSubI, true, ArithSubI, false) => (ArithSubI, false, combined(ArithSubI, c0, c1)),
        (ArithSubI, false, ArithAddI, true) => (ArithSubI, false, combined(ArithSubI, c1, c0)),
        (ArithSubI, false, ArithSubI, true) => (ArithSubI, false, combined(ArithAddI, c0, c1)),
        (ArithSubI, false, ArithSubI, false) => (ArithAddI, true, combined(ArithSubI, c1, c0)),
        (kind, true, same, true) if kind == same && is_associative(kind) => (kind, true, combined(kind, c0, c1)),
        _ => return None,
    };
    let mut operands = vec![Operand::Value(x.id), Operand::Constant(constant?)];
    if !is_x_first {
        operands.reverse();
    }
    Some(Rewrite::Other(kind, operands, shared_flags(op, inner, [c0, c1])))
}

/// The operand that is no constant, the one that is, and whether they come in that order.
fn split(op: Op<'_>) -> Option<(Value<'_>, Value<'_>, bool)> {
    let (lhs, rhs) = (op.operand(0), op.operand(1));
    match (uniform(lhs), uniform(rhs)) {
        (None, Some(_)) => Some((lhs, rhs, true)),
        (Some(_), None) => Some((rhs, lhs, false)),
        _ => None,
    }
}

fn is_associative(kind: OpKind) -> bool {
    matches!(kind, ArithAddI | ArithMulI | IndexAdd | IndexMul | IndexAnd | IndexOr | IndexXOr)
        || matches!(kind, IndexMaxS | IndexMaxU | IndexMinS | IndexMinU)
}

/// The `overflow` flags that two sums or two products both have, which hold for one unless its constant wraps.
fn shared_flags(outer: Op<'_>, inner: Op<'_>, constants: [Value<'_>; 2]) -> Attrs {
    let bits = |op: Op<'_>| if let Some(&Attr::Flags(_, bits)) = op.attr(keys::OVERFLOW_FLAGS) { bits } else { 0 };
    let width = match outer.result().ty().scalar() {
        Type::Index => 32,
        scalar => scalar.width().unwrap_or(1),
    };
    let is_small = |value| uniform(value).is_some_and(|lane| (0..1 << ((width - 1) / 2)).contains(&lane.signed()));
    let holds = outer.kind() == inner.kind() && outer.kind() != ArithSubI && constants.into_iter().all(is_small);
    let flags = Some(bits(outer) & bits(inner)).filter(|&flags| holds && flags != 0);
    flags.map(|flags| (keys::OVERFLOW_FLAGS, Attr::Flags(&Flags::OVERFLOW, flags))).into_iter().collect()
}

/// `x + y * -1` is `x - y`, and `(a - b) - a` is `0 - b`.
fn subtraction(op: Op<'_>) -> Option<Rewrite> {
    let difference =
        |lhs, rhs: Value<'_>| Rewrite::Other(ArithSubI, vec![lhs, Operand::Value(rhs.id)], Attrs::default());
    match op.kind() {
        ArithAddI => [(0, 1), (1, 0)].into_iter().find_map(|(other, product)| {
            let product = made_by(op.operand(product), ArithMulI).filter(|product| is_all(product.operand(1), -1))?;
            Some(difference(Operand::Value(op.uses()[other]), product.operand(0)))
        }),
        ArithSubI => {
            let inner = made_by(op.operand(0), ArithSubI).filter(|inner| inner.operand(0) == op.operand(1))?;
            Some(difference(Operand::Constant(constant(op.result().ty(), [0])?), inner.operand(1)))
        }
        _ => None,
    }
}
