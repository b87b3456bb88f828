//! Affine maps and integer sets, and the expressions that they are made of.

mod simplify;

use crate::types::Interned;

/// `affine_map<(d0, d1)[s0] -> (d0 + s0, d1)>`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap {
    pub dimensions: u32,
    pub symbols: u32,
    pub results: Vec<AffineExpr>,
}

/// `affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 mod 2 == 0)>`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSet {
    pub dimensions: u32,
    pub symbols: u32,
    pub constraints: Vec<Constraint>,
}

/// `expr == 0`, or else `expr >= 0`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constraint {
    pub expr: AffineExpr,
    pub is_equality: bool,
}

/// Always in the form that MLIR gives it, so that equal expressions are those that MLIR takes for equal.
/// There is no subtraction: `a - b` is `a + b * -1`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AffineExpr {
    Dimension(u32),
    Symbol(u32),
    Constant(i64),
    /// Made by [`AffineExpr::apply`].
    Binary(Interned<BinaryExpr>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BinaryExpr {
    pub operator: Operator,
    pub lhs: AffineExpr,
    pub rhs: AffineExpr,
    // These follow from the rest. They are kept so that building an expression never walks one.
    depth: u32,
    has_dimensions: bool,
    divisor: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Mul,
    FloorDiv,
    CeilDiv,
    /// Never negative.
    Mod,
}

impl Operator {
    pub fn spelling(self) -> &'static str {
        match self {
            Operator::Add => "+",
            Operator::Mul => "*",
            Operator::FloorDiv => "floordiv",
            Operator::CeilDiv => "ceildiv",
            Operator::Mod => "mod",
        }
    }

    /// `None` on overflow, for a division by zero, and for a modulus that is not positive.
    fn evaluate(self, lhs: i64, rhs: i64) -> Option<i64> {
        match self {
            Operator::Add => lhs.checked_add(rhs),
            Operator::Mul => lhs.checked_mul(rhs),
            Operator::FloorDiv => Some(lhs.checked_div(rhs)? - i64::from(lhs % rhs != 0 && (lhs < 0) != (rhs < 0))),
            Operator::CeilDiv => Some(lhs.checked_div(rhs)? + i64::from(lhs % rhs != 0 && (lhs < 0) == (rhs < 0))),
            Operator::Mod => (rhs > 0).then(|| lhs.rem_euclid(rhs)),
        }
    }
}

impl AffineExpr {
    pub fn as_constant(&self) -> Option<i64> {
        if let AffineExpr::Constant(value) = self { Some(*value) } else { None }
    }

    /// The two sides, if `operator` is the outermost one.
    pub fn operands_of(&self, operator: Operator) -> Option<(&AffineExpr, &AffineExpr)> {
        match self {
            AffineExpr::Binary(binary) if binary.operator == operator => Some((&binary.lhs, &binary.rhs)),
            _ => None,
        }
    }

    /// The two sides, if `operator` is the outermost one and has a constant on its right.
    pub fn with_constant(&self, operator: Operator) -> Option<(&AffineExpr, i64)> {
        let (lhs, rhs) = self.operands_of(operator)?;
        Some((lhs, rhs.as_constant()?))
    }

    pub fn has_dimensions(&self) -> bool {
        match self {
            AffineExpr::Dimension(_) => true,
            AffineExpr::Symbol(_) | AffineExpr::Constant(_) => false,
            AffineExpr::Binary(binary) => binary.has_dimensions,
        }
    }

    /// `None` on overflow, for a division that is undefined, and if a dimension or a symbol has no value.
    pub fn evaluate(&self, dimensions: &[i64], symbols: &[i64]) -> Option<i64> {
        match self {
            AffineExpr::Dimension(position) => dimensions.get(*position as usize).copied(),
            AffineExpr::Symbol(position) => symbols.get(*position as usize).copied(),
            AffineExpr::Constant(value) => Some(*value),
            AffineExpr::Binary(binary) => {
                let lhs = binary.lhs.evaluate(dimensions, symbols)?;
                binary.operator.evaluate(lhs, binary.rhs.evaluate(dimensions, symbols)?)
            }
        }
    }

    /// How many operators nest in it.
    pub(crate) fn depth(&self) -> u32 {
        if let AffineExpr::Binary(binary) = self { binary.depth } else { 0 }
    }
}

impl AffineMap {
    /// The map that gives its last `results` dimensions, or all if it has fewer.
    pub fn minor_identity(dimensions: usize, results: usize) -> AffineMap {
        let results = (dimensions.saturating_sub(results)..dimensions).map(|each| AffineExpr::Dimension(each as u32));
        AffineMap { dimensions: dimensions as u32, symbols: 0, results: results.collect() }
    }

    /// The dimension that each result is. `None` if one is anything else.
    pub fn result_dimensions(&self) -> Option<Vec<usize>> {
        let dimension =
            |result: &AffineExpr| if let AffineExpr::Dimension(n) = *result { Some(n as usize) } else { None };
        self.results.iter().map(dimension).collect()
    }

    /// Whether it gives its dimensions back in order.
    pub fn is_identity(&self) -> bool {
        self.results.iter().cloned().eq((0..self.dimensions).map(AffineExpr::Dimension))
    }
}

#[cfg(test)]
mod tests {
    use super::AffineExpr::{Constant, Dimension, Symbol};
    use super::Operator::*;
    use super::*;

    impl AffineMap {
        fn evaluate(&self, dimensions: &[i64], symbols: &[i64]) -> Option<Vec<i64>> {
            self.results.iter().map(|result| result.evaluate(dimensions, symbols)).collect()
        }
    }

    impl IntegerSet {
        /// `None` if a constraint cannot be [evaluated](AffineExpr::evaluate).
        fn contains(&self, dimensions: &[i64], symbols: &[i64]) -> Option<bool> {
            let mut all_hold = true;
            for Constraint { expr, is_equality } in &self.constraints {
                let value = expr.evaluate(dimensions, symbols)?;
                all_hold &= if *is_equality { value == 0 } else { value >= 0 };
            }
            Some(all_hold)
        }
    }

    #[test]
    fn division_rounds_as_it_is_named() {
        let results = [FloorDiv, CeilDiv, Mod].map(|operator| Dimension(0).apply(operator, &Symbol(0))).to_vec();
        let map = AffineMap { dimensions: 1, symbols: 1, results };
        assert_eq!(map.evaluate(&[7], &[2]), Some(vec![3, 4, 1]));
        assert_eq!(map.evaluate(&[-7], &[2]), Some(vec![-4, -3, 1]));
        assert_eq!(map.evaluate(&[7], &[0]), None);
    }

    #[test]
    fn a_set_needs_all_its_constraints() {
        let is_even = Constraint { expr: Dimension(0).apply(Mod, &Constant(2)), is_equality: true };
        let is_large = Constraint { expr: Dimension(0).minus(&Constant(4)), is_equality: false };
        let set = IntegerSet { dimensions: 1, symbols: 0, constraints: vec![is_even, is_large] };
        assert_eq!([2, 4, 5].map(|point| set.contains(&[point], &[])), [Some(false), Some(true), Some(false)]);
    }

    /// An expression, with its value as it was built and before any simplification.
    fn random(state: &mut u64, depth: u32, point: &[i64; 4]) -> (AffineExpr, Option<i64>) {
        *state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        let (choice, detail) = (*state >> 61, (*state >> 40) as usize);
        if depth == 0 || choice < 2 {
            let leaves = [Dimension(0), Dimension(1), Symbol(0), Constant(-1), Constant(2), Constant(4), Constant(6)];
            let leaf = leaves[detail % leaves.len()].clone();
            let value = leaf.evaluate(point, &point[2..]);
            return (leaf, value);
        }
        let operator = [Add, Add, Mul, Mul, FloorDiv, CeilDiv, Mod][detail % 7];
        let (lhs, left) = random(state, depth - 1, point);
        let (rhs, right) = random(state, depth - 1, point);
        (lhs.apply(operator, &rhs), left.zip(right).and_then(|(left, right)| operator.evaluate(left, right)))
    }

    #[test]
    fn simplifying_keeps_the_value() {
        let (mut state, point) = (1, [13, -7, 3, 0]);
        for _ in 0..5000 {
            if let (expr, Some(value)) = random(&mut state, 4, &point) {
                assert_eq!(expr.evaluate(&point, &point[2..]), Some(value), "{expr}");
            }
        }
    }
}
