//! Comparisons of integers, and `arith.select`.

use spirl_ir::OpKind::*;
use spirl_ir::{Attr, Attrs, Op, Type, keys};

use super::super::lanes::{Lane, all, bits_of, constant, is_all, operand, zip};
use super::super::logic;
use super::super::rewrite::Operand;
use super::{Rewrite, made_by};
use crate::evaluate;

/// Each predicate of `arith.cmpi` in the order of its number, with those that hold for swapped operands and where
/// it does not.
const PREDICATES: [[&str; 3]; 10] = [
    ["eq", "eq", "ne"],
    ["ne", "ne", "eq"],
    ["slt", "sgt", "sge"],
    ["sle", "sge", "sgt"],
    ["sgt", "slt", "sle"],
    ["sge", "sle", "slt"],
    ["ult", "ugt", "uge"],
    ["ule", "uge", "ugt"],
    ["ugt", "ult", "ule"],
    ["uge", "ule", "ult"],
];
const SWAPPED: usize = 1;
const NEGATED: usize = 2;

pub(super) fn comparison(op: Op<'_>) -> Option<Rewrite> {
    let predicate = op.word(keys::PREDICATE).or(op.word(keys::PRED))?;
    let (lhs, rhs) = (op.operand(0), op.operand(1));
    if lhs == rhs {
        return all(op, evaluate::compare(predicate, 0, 0, 64)?.into());
    }
    let holds = |a: Lane, b: Lane| evaluate::compare_of(predicate, a.signed() as i64, b.signed() as i64, lhs.ty());
    if let Some(verdicts) = zip(lhs, rhs, holds) {
        return constant(op.result().ty(), verdicts.into_iter().map(i128::from)).map(Rewrite::Constant);
    }
    if op.kind() != ArithCmpI {
        return None;
    }
    if bits_of(lhs).is_some() && bits_of(rhs).is_none() {
        return related(op, SWAPPED, [1, 0]);
    }
    let flag = made_by(lhs, ArithExtUI).or(made_by(lhs, ArithExtSI)).map_or(lhs, |extension| extension.operand(0));
    let is_flag = flag.ty() == op.result().ty();
    let tests_set = predicate == "ne" && is_all(rhs, 0) || predicate == "eq" && flag == lhs && is_all(rhs, 1);
    (is_flag && tests_set).then_some(Rewrite::Value(flag.id))
}

/// An `arith.cmpi` with a predicate from a column of [`PREDICATES`], and its operands in some order.
fn related(comparison: Op<'_>, column: usize, order: [usize; 2]) -> Option<Rewrite> {
    let position = |word: &str| PREDICATES.iter().position(|row| row[0] == word);
    let other = position(PREDICATES[position(comparison.word(keys::PREDICATE)?)?][column])?;
    let operands = order.map(|n| Operand::Value(comparison.uses()[n])).into();
    Some(Rewrite::Other(ArithCmpI, operands, Attrs::from_iter([(keys::PREDICATE, Attr::Int(other as i64, Type::I64))])))
}

/// `!(a < b)` is `a >= b`.
pub(super) fn negated_comparison(op: Op<'_>) -> Option<Rewrite> {
    let comparison = made_by(op.operand(0), ArithCmpI)?;
    if op.kind() == ArithXOrI && is_all(op.operand(1), 1) { related(comparison, NEGATED, [0, 1]) } else { None }
}

pub(super) fn select(op: Op<'_>) -> Option<Rewrite> {
    let (condition, then, otherwise) = (op.operand(0), op.operand(1), op.operand(2));
    if let Some(known) = logic::select(op) {
        return Some(known);
    }
    if condition.ty() == then.ty() && is_all(then, 1) && is_all(otherwise, 0) {
        return operand(op, 0);
    }
    // Where the two are equal, either will do.
    if let Some(test) = made_by(condition, ArithCmpI)
        && (test.uses() == [then.id, otherwise.id] || test.uses() == [otherwise.id, then.id])
        && let Some(predicate @ ("eq" | "ne")) = test.word(keys::PREDICATE)
    {
        return operand(op, if predicate == "eq" { 2 } else { 1 });
    }
    if let Some(not) = made_by(condition, ArithXOrI).filter(|not| is_all(not.operand(1), 1)) {
        return Some(Rewrite::becomes(ArithSelect, [not.operand(0), otherwise, then]));
    }
    let same_choice = |value| made_by(value, ArithSelect).filter(|inner| inner.operand(0) == condition);
    match (same_choice(then), same_choice(otherwise)) {
        (Some(inner), _) => Some(Rewrite::becomes(ArithSelect, [condition, inner.operand(1), otherwise])),
        (_, Some(inner)) => Some(Rewrite::becomes(ArithSelect, [condition, then, inner.operand(2)])),
        _ if then.ty().width().is_some_and(|bits| *then.ty() == Type::int(bits))
            && is_all(then, 1)
            && is_all(otherwise, 0) =>
        {
            Some(Rewrite::Other(ArithExtUI, vec![Operand::Value(condition.id)], Attrs::default()))
        }
        _ => None,
    }
}
