//! Builds expressions in the form in which MLIR 22 holds them.
//!
//! That is no normal form. MLIR looks only at the top of the two sides, so `d0 + d1 - d0` stays as it is. Doing
//! more would make types equal that MLIR tells apart.

use super::AffineExpr::{self, Binary, Constant, Dimension, Symbol};
use super::BinaryExpr;
use super::Operator::{self, Add, CeilDiv, FloorDiv, Mod, Mul};
use crate::types::Interned;

impl AffineExpr {
    /// `self operator rhs`
    pub fn apply(&self, operator: Operator, rhs: &AffineExpr) -> AffineExpr {
        let simpler = match (self, operator, rhs) {
            (&Constant(lhs), _, &Constant(rhs)) => operator.evaluate(lhs, rhs).map(Constant),
            (_, Add, _) => simpler_sum(self, rhs),
            (_, Mul, _) => simpler_product(self, rhs),
            (_, FloorDiv | CeilDiv, &Constant(divisor)) if divisor != 0 => simpler_quotient(self, operator, divisor),
            (_, Mod, &Constant(modulus @ 1..)) => simpler_remainder(self, modulus),
            _ => None,
        };
        match simpler {
            Some(simpler) => simpler,
            None if matches!(operator, Add | Mul) && is_declared_before(rhs, self) => node(rhs, operator, self),
            None => node(self, operator, rhs),
        }
    }

    pub fn minus(&self, rhs: &AffineExpr) -> AffineExpr {
        self.apply(Add, &rhs.negated())
    }

    pub fn negated(&self) -> AffineExpr {
        self.apply(Mul, &Constant(-1))
    }

    /// A number that divides every value of the expression.
    fn divisor(&self) -> i64 {
        match self {
            Dimension(_) | Symbol(_) => 1,
            Constant(value) => value.checked_abs().unwrap_or(1),
            Binary(binary) => binary.divisor,
        }
    }

    fn is_multiple_of(&self, factor: i64) -> bool {
        self.divisor().checked_rem(factor) == Some(0)
    }
}

fn node(lhs: &AffineExpr, operator: Operator, rhs: &AffineExpr) -> AffineExpr {
    let divisor = match (operator, rhs) {
        (Add | Mod, _) => greatest_common_divisor(lhs.divisor(), rhs.divisor()),
        (Mul, _) => lhs.divisor().checked_mul(rhs.divisor()).unwrap_or(1),
        (FloorDiv | CeilDiv, &Constant(by)) if lhs.is_multiple_of(by) => (lhs.divisor() / by).abs(),
        (FloorDiv | CeilDiv, _) => 1,
    };
    Binary(Interned::new(BinaryExpr {
        operator,
        lhs: lhs.clone(),
        rhs: rhs.clone(),
        depth: 1 + lhs.depth().max(rhs.depth()),
        has_dimensions: lhs.has_dimensions() || rhs.has_dimensions(),
        divisor,
    }))
}

fn greatest_common_divisor(mut a: i64, mut b: i64) -> i64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

fn is_declared_before(a: &AffineExpr, b: &AffineExpr) -> bool {
    match (a, b) {
        (Dimension(a), Dimension(b)) | (Symbol(a), Symbol(b)) => a < b,
        (Dimension(_), Symbol(_)) => true,
        _ => false,
    }
}

/// Dimensions go to the left of symbols, and constants to the far right.
fn belongs_on_the_right(lhs: &AffineExpr, rhs: &AffineExpr) -> bool {
    matches!(lhs, Constant(_)) || !lhs.has_dimensions() && rhs.has_dimensions()
}

/// Gathers the constants of a sum or a product on its right: `(x + 2) + y` is `(x + y) + 2`.
fn with_constant_last(lhs: &AffineExpr, operator: Operator, rhs: &AffineExpr) -> Option<AffineExpr> {
    let (rest, constant) = lhs.with_constant(operator)?;
    Some(match *rhs {
        Constant(other) => rest.apply(operator, &Constant(operator.evaluate(constant, other)?)),
        _ => rest.apply(operator, rhs).apply(operator, &Constant(constant)),
    })
}

fn simpler_sum(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    if belongs_on_the_right(lhs, rhs) {
        return Some(rhs.apply(Add, lhs));
    }
    if *rhs == Constant(0) {
        return Some(lhs.clone());
    }
    let (left_term, left_factor) = lhs.with_constant(Mul).unwrap_or((lhs, 1));
    let (right_term, right_factor) = rhs.with_constant(Mul).unwrap_or((rhs, 1));
    if left_term == right_term {
        return Some(left_term.apply(Mul, &Constant(left_factor.checked_add(right_factor)?)));
    }
    with_constant_last(lhs, Add, rhs).or_else(|| as_remainder(lhs, rhs))
}

/// `x - (x floordiv q) * q` is `x mod q`.
fn as_remainder(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    let (term, factor) = rhs.operands_of(Mul)?;
    if *factor == Constant(-1)
        && let Some((quotient, modulus)) = term.operands_of(Mul)
    {
        return (quotient.operands_of(FloorDiv)? == (lhs, modulus)).then(|| lhs.apply(Mod, modulus));
    }
    let (dividend, divisor) = term.operands_of(FloorDiv)?;
    if dividend == lhs && divisor.as_constant().is_some_and(|divisor| divisor > 0 && *factor == Constant(-divisor)) {
        return Some(lhs.apply(Mod, divisor));
    }
    let (earlier, last) = lhs.operands_of(Add)?;
    Some(earlier.apply(Add, &simpler_sum(last, rhs)?))
}

fn simpler_product(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    match rhs {
        _ if belongs_on_the_right(lhs, rhs) => Some(rhs.apply(Mul, lhs)),
        Constant(0) => Some(Constant(0)),
        Constant(1) => Some(lhs.clone()),
        _ => with_constant_last(lhs, Mul, rhs),
    }
}

fn simpler_quotient(dividend: &AffineExpr, operator: Operator, divisor: i64) -> Option<AffineExpr> {
    if divisor == 1 {
        return Some(dividend.clone());
    }
    if let Some((term, factor)) = dividend.with_constant(Mul) {
        return (factor.checked_rem(divisor)? == 0).then(|| term.apply(Mul, &Constant(factor / divisor)));
    }
    let (lhs, rhs) = dividend.operands_of(Add).filter(|_| operator == FloorDiv)?;
    let divided = |side: &AffineExpr| side.apply(FloorDiv, &Constant(divisor));
    (lhs.is_multiple_of(divisor) || rhs.is_multiple_of(divisor)).then(|| divided(lhs).apply(Add, &divided(rhs)))
}

fn simpler_remainder(dividend: &AffineExpr, modulus: i64) -> Option<AffineExpr> {
    if dividend.is_multiple_of(modulus) {
        return Some(Constant(0));
    }
    let rest = match (dividend.operands_of(Add), dividend.with_constant(Mod)) {
        (Some((lhs, rhs)), _) if lhs.is_multiple_of(modulus) => rhs,
        (Some((lhs, rhs)), _) if rhs.is_multiple_of(modulus) => lhs,
        (_, Some((inner, earlier @ 1..))) if earlier % modulus == 0 => inner,
        _ => return None,
    };
    Some(rest.apply(Mod, &Constant(modulus)))
}
