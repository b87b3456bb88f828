//! Arithmetic whose result is a struct of the low bits and then the carry or the high bits.

use spirl_ir::{Op, OpKind};

use super::Rewrite;
use super::lanes::{Lane, constant, is_all, zip};

pub(super) fn add(op: Op<'_>) -> Option<Rewrite> {
    match op.kind() {
        // MLIR 22 swaps these members, which makes `x` the carry.
        OpKind::IAddCarry if is_all(op.operand(1), 0) => {
            Some(Rewrite::becomes(OpKind::CompositeConstruct, op.operands()))
        }
        OpKind::IAddCarry => halves(op, |a, b| a.unsigned() + b.unsigned()),
        _ => None,
    }
}

pub(super) fn multiply(op: Op<'_>) -> Option<Rewrite> {
    match op.kind() {
        OpKind::SMulExtended | OpKind::UMulExtended if is_all(op.operand(1), 0) => {
            Some(Rewrite::becomes(OpKind::CompositeConstruct, [op.operand(1); 2]))
        }
        OpKind::SMulExtended => halves(op, |a, b| a.signed() * b.signed()),
        // All 128 bits are right, even where the product reads as negative.
        OpKind::UMulExtended => halves(op, |a, b| a.unsigned().wrapping_mul(b.unsigned())),
        _ => None,
    }
}

pub(super) fn multiply_by_one(op: Op<'_>) -> Option<Rewrite> {
    if op.kind() != OpKind::UMulExtended || !is_all(op.operand(1), 1) {
        return None;
    }
    Some(Rewrite::WithZero(op.uses()[0], constant(op.operand(1).ty(), [0])?))
}

fn halves(op: Op<'_>, whole: fn(Lane, Lane) -> i128) -> Option<Rewrite> {
    let half = |n: u32| {
        let lanes = zip(op.operand(0), op.operand(1), |a, b| Some(whole(a, b) >> (n * a.width)))?;
        constant(op.operand(0).ty(), lanes)
    };
    Some(Rewrite::Pair([half(0)?, half(1)?]))
}
