//! Affine expressions, and coordinates, as arithmetic on `index`.
//!
//! MLIR marks products as free of overflow, which they need not be in 32 bits, and divides by formulas of its own.
//! Only plain `opt` does the same.

use spirl_ir::affine::{AffineExpr, Operator};
use spirl_ir::loops::Application;
use spirl_ir::memrefs::Mixed;
use spirl_ir::ops::Flags;
use spirl_ir::{Attr, NewOp, OpKind, Type, ValueId, keys};

use super::VERIFIED;
use crate::Goal;
use crate::rewrite::{Rewriter, Rewritten, Values};

/// The bits of `overflow<nsw>` and of `overflow<nsw, nuw>`.
const NO_SIGNED_WRAP: u32 = 1;
const NO_WRAP: u32 = 3;

/// An [`Application`], apart from the op that it is read from.
pub(super) struct Expressions {
    exprs: Vec<AffineExpr>,
    dimensions: Values,
    symbols: Values,
}

impl Expressions {
    pub(super) fn of(Application { exprs, inputs }: Application<'_>) -> Expressions {
        Expressions { exprs: exprs.to_vec(), dimensions: inputs.dimensions.into(), symbols: inputs.symbols.into() }
    }

    pub(super) fn values(&self, rw: &mut Rewriter<'_>) -> Rewritten<Values> {
        self.exprs.iter().map(|expr| self.value(rw, expr)).collect()
    }

    /// The one that `choose` prefers to all others.
    pub(super) fn extreme(&self, rw: &mut Rewriter<'_>, choose: OpKind) -> Rewritten<ValueId> {
        Ok(self.values(rw)?.into_iter().reduce(|best, next| rw.arith(choose, best, next)).expect(VERIFIED))
    }

    fn value(&self, rw: &mut Rewriter<'_>, expr: &AffineExpr) -> Rewritten<ValueId> {
        let binary = match expr {
            AffineExpr::Dimension(position) => return Ok(self.dimensions[*position as usize]),
            AffineExpr::Symbol(position) => return Ok(self.symbols[*position as usize]),
            AffineExpr::Constant(number) => return Ok(rw.index(*number)),
            AffineExpr::Binary(binary) => binary,
        };
        let divides = !matches!(binary.operator, Operator::Add | Operator::Mul);
        if let Some(divisor @ ..=0) = binary.rhs.as_constant().filter(|_| divides) {
            return Err(format!("the right side of `{}` must be positive, not {divisor}", binary.operator.spelling()));
        }
        let (lhs, rhs) = (self.value(rw, &binary.lhs)?, self.value(rw, &binary.rhs)?);
        Ok(match (binary.operator, rw.settings.goal) {
            (Operator::Add, _) => rw.add(lhs, rhs),
            (Operator::Mul, _) => flagged(rw, OpKind::ArithMulI, lhs, rhs, NO_SIGNED_WRAP),
            (Operator::Mod, _) => modulus(rw, lhs, rhs, 0),
            (Operator::FloorDiv, Goal::Complete) => rw.arith(OpKind::ArithFloorDivSI, lhs, rhs),
            (Operator::CeilDiv, Goal::Complete) => rw.arith(OpKind::ArithCeilDivSI, lhs, rhs),
            (Operator::FloorDiv, Goal::LikeMlir) => floor_by_complement(rw, lhs, rhs),
            (Operator::CeilDiv, Goal::LikeMlir) => ceiling_by_magnitude(rw, lhs, rhs),
        })
    }
}

/// An op that has these `overflow` flags in plain `opt`.
fn flagged(rw: &mut Rewriter<'_>, kind: OpKind, lhs: ValueId, rhs: ValueId, flags: u32) -> ValueId {
    let before = rw.emit.ops.len();
    let result = rw.arith(kind, lhs, rhs);
    let made = rw.emit.ops[before..].iter().find(|&&op| rw.emit.body.op(op).kind() == kind);
    if let Some(&op) = made.filter(|_| rw.settings.goal == Goal::LikeMlir) {
        rw.emit.body.attrs_mut(op).set(keys::OVERFLOW_FLAGS, Attr::Flags(&Flags::OVERFLOW, flags));
    }
    result
}

/// Never negative, for a positive divisor.
fn modulus(rw: &mut Rewriter<'_>, lhs: ValueId, rhs: ValueId, flags: u32) -> ValueId {
    let remainder = rw.arith(OpKind::ArithRemSI, lhs, rhs);
    let zero = rw.zero(&rw.type_of(lhs));
    let is_negative = rw.compare("slt", remainder, zero);
    let raised = flagged(rw, OpKind::ArithAddI, remainder, rhs, flags);
    rw.select(is_negative, raised, remainder)
}

/// For a negative `a`, the floor of `a / b` is `-1 - (-1 - a) / b`.
fn floor_by_complement(rw: &mut Rewriter<'_>, lhs: ValueId, rhs: ValueId) -> ValueId {
    let (zero, minus_one) = (rw.index(0), rw.index(-1));
    let is_negative = rw.compare("slt", lhs, zero);
    let complement_if_negative = |rw: &mut Rewriter<'_>, value| {
        let complement = rw.sub(minus_one, value);
        rw.select(is_negative, complement, value)
    };
    let dividend = complement_if_negative(rw, lhs);
    let quotient = rw.arith(OpKind::ArithDivSI, dividend, rhs);
    complement_if_negative(rw, quotient)
}

/// The ceiling of `a / b` is `(a - 1) / b + 1` for a positive `a`, and else `-(-a / b)`.
fn ceiling_by_magnitude(rw: &mut Rewriter<'_>, lhs: ValueId, rhs: ValueId) -> ValueId {
    let (zero, one) = (rw.index(0), rw.index(1));
    let is_at_most_zero = rw.compare("sle", lhs, zero);
    let (negated, less) = (rw.sub(zero, lhs), rw.sub(lhs, one));
    let dividend = rw.select(is_at_most_zero, negated, less);
    let quotient = rw.arith(OpKind::ArithDivSI, dividend, rhs);
    let (negated, more) = (rw.sub(zero, quotient), rw.add(quotient, one));
    rw.select(is_at_most_zero, negated, more)
}

/// How far apart the neighbours along each of `count` coordinates lie, but for the last, whose are adjacent.
fn strides(rw: &mut Rewriter<'_>, count: usize, flags: u32) -> Values {
    let basis = rw.source().basis().expect(VERIFIED);
    let ty = rw.result_type(0);
    let (mut fixed, mut given) = (1_i64, None);
    let mut strides = Values::new();
    for &size in basis.iter().rev().take(count.saturating_sub(1)) {
        match size {
            Mixed::Known(size) => fixed = fixed.wrapping_mul(size),
            Mixed::Given(size) => {
                given = Some(given.map_or(size, |product| flagged(rw, OpKind::ArithMulI, product, size, flags)));
            }
        }
        let stride = rw.index(fixed);
        let stride = given.map_or(stride, |product| flagged(rw, OpKind::ArithMulI, product, stride, flags));
        strides.push(match ty {
            Type::Index => stride,
            _ => rw.emit.value(NewOp::new(OpKind::VecBroadcast).operands([stride]).result(ty.clone())),
        });
    }
    strides.reverse();
    strides
}

/// The first coordinate takes whatever is out of range, and may be negative.
pub(super) fn delinearize(rw: &mut Rewriter<'_>) -> Values {
    let (index, count) = (rw.operand(0), rw.source().results().len());
    if count <= 1 {
        return std::iter::repeat_n(index, count).collect();
    }
    let strides = strides(rw, count, NO_WRAP);
    let mut coordinates = Values::from_slice(&[rw.arith(OpKind::ArithFloorDivSI, index, strides[0])]);
    for (n, &stride) in strides.iter().enumerate() {
        let within = modulus(rw, index, stride, NO_SIGNED_WRAP);
        coordinates.push(strides.get(n + 1).map_or(within, |&next| rw.arith(OpKind::ArithDivSI, within, next)));
    }
    coordinates
}

pub(super) fn linearize(rw: &mut Rewriter<'_>) -> ValueId {
    let mut terms = rw.group("coordinates");
    let flags = if rw.source().attr(keys::DISJOINT).is_some() { NO_WRAP } else { NO_SIGNED_WRAP };
    let strides = strides(rw, terms.len(), flags);
    for (term, stride) in terms.iter_mut().zip(strides) {
        *term = flagged(rw, OpKind::ArithMulI, *term, stride, NO_SIGNED_WRAP);
    }
    let sum = terms.into_iter().reduce(|sum, term| flagged(rw, OpKind::ArithAddI, sum, term, NO_SIGNED_WRAP));
    sum.unwrap_or_else(|| rw.zero(&rw.result_type(0)))
}
