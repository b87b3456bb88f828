//! Index arithmetic as one `affine.apply`, with its operands in the order in which MLIR's passes list them.

use spirl_ir::affine::Operator::{Add, Mul};
use spirl_ir::affine::{AffineExpr, AffineMap};
use spirl_ir::memrefs::Mixed;
use spirl_ir::ops::Family;
use spirl_ir::types::Interned;
use spirl_ir::{Attr, NewOp, OpKind, Origin, Type, Value, ValueId, keys};

use crate::rewrite::Rewriter;

/// An `affine.apply` with more operands is not merged into its users, which keeps the cost linear.
const MOST_MERGED: usize = 16;

/// A number times some values.
struct Summand {
    factor: i64,
    values: Vec<ValueId>,
}

/// A [`Sum`](super::Sum). It takes in the linear maps that give its values.
pub(crate) fn sum(rw: &mut Rewriter<'_>, products: &[&[Mixed]]) -> Mixed {
    let (mut terms, mut merged) = (Vec::new(), Vec::new());
    for factors in products {
        let term = term(rw, factors);
        match term.values[..] {
            [only] if let Some(inner) = linear_terms(rw, only) => {
                merged.extend(
                    inner.into_iter().map(|inner| Summand { factor: inner.factor.wrapping_mul(term.factor), ..inner }),
                );
            }
            _ => terms.push(term),
        }
    }
    let mut gathered = Vec::<Summand>::new();
    for term in terms.into_iter().chain(merged) {
        match gathered.iter_mut().find(|earlier| earlier.values == term.values) {
            Some(earlier) => earlier.factor = earlier.factor.wrapping_add(term.factor),
            None => gathered.push(term),
        }
    }
    gathered.retain(|term| term.factor != 0);
    let values: Vec<ValueId> = gathered.iter().flat_map(|term| term.values.iter().copied()).collect();
    apply(rw, &values, |inputs| {
        let mut inputs = inputs.iter();
        let mut total = AffineExpr::Constant(0);
        for term in gathered {
            let product = inputs.by_ref().take(term.values.len()).fold(AffineExpr::Constant(1), |a, b| a.apply(Mul, b));
            total = total.apply(Add, &product.apply(Mul, &AffineExpr::Constant(term.factor)));
        }
        total
    })
}

/// The value of an expression, which `build` makes of one input for each of `values`.
pub(crate) fn apply(
    rw: &mut Rewriter<'_>,
    values: &[ValueId],
    build: impl FnOnce(&[AffineExpr]) -> AffineExpr,
) -> Mixed {
    let (mut dimensions, mut symbols) = (Vec::new(), Vec::new());
    let position = |list: &mut Vec<ValueId>, value| {
        if !list.contains(&value) {
            list.push(value);
        }
        list.iter().take_while(|&&each| each != value).count() as u32
    };
    let mut inputs = Vec::new();
    for &value in values {
        inputs.push(match is_dimension(rw.emit.body.value(value)) {
            true => AffineExpr::Dimension(position(&mut dimensions, value)),
            false => AffineExpr::Symbol(position(&mut symbols, value)),
        });
    }
    match build(&inputs) {
        AffineExpr::Constant(number) => Mixed::Known(number),
        AffineExpr::Dimension(position) => Mixed::Given(dimensions[position as usize]),
        AffineExpr::Symbol(position) => Mixed::Given(symbols[position as usize]),
        result => {
            let map =
                AffineMap { dimensions: dimensions.len() as u32, symbols: symbols.len() as u32, results: vec![result] };
            let new = NewOp::new(OpKind::AffineApply).attr(keys::MAP, Attr::AffineMap(Interned::new(map)));
            Mixed::Given(rw.emit.value(new.operands(dimensions).operands(symbols).result(Type::Index)))
        }
    }
}

/// A map cannot multiply two dimensions, so `arith` does that.
fn term(rw: &mut Rewriter<'_>, factors: &[Mixed]) -> Summand {
    let mut term = Summand { factor: 1, values: Vec::new() };
    let mut dimension = None;
    for &factor in factors {
        let factor = factor.given().map_or(factor, |value| {
            let value = rw.current(value);
            rw.mixed(value)
        });
        match factor {
            Mixed::Known(number) => term.factor = term.factor.wrapping_mul(number),
            Mixed::Given(value) if !is_dimension(rw.emit.body.value(value)) => term.values.push(value),
            Mixed::Given(value) if let Some(at) = dimension => term.values[at] = rw.mul(term.values[at], value),
            Mixed::Given(value) => {
                dimension = Some(term.values.len());
                term.values.push(value);
            }
        }
    }
    term
}

/// The terms of the `affine.apply` that gives a value, if its map is linear. Those of its symbols come first.
fn linear_terms(rw: &mut Rewriter<'_>, value: ValueId) -> Option<Vec<Summand>> {
    let op = rw.emit.body.value(value).defining_op().filter(|op| op.kind() == OpKind::AffineApply)?;
    let Attr::AffineMap(map) = op.attr(keys::MAP).filter(|_| op.uses().len() <= MOST_MERGED)? else { return None };
    let (mut factors, mut constant) = (vec![0_i64; op.uses().len()], 0_i64);
    let mut pending = vec![(map.results.first()?, 1_i64)];
    while let Some((expr, factor)) = pending.pop() {
        let (total, added) = match *expr {
            AffineExpr::Constant(number) => (&mut constant, factor.wrapping_mul(number)),
            AffineExpr::Dimension(position) => (factors.get_mut(position as usize)?, factor),
            AffineExpr::Symbol(position) => (factors.get_mut((map.dimensions + position) as usize)?, factor),
            _ if let Some((lhs, rhs)) = expr.operands_of(Add) => {
                pending.extend([(lhs, factor), (rhs, factor)]);
                continue;
            }
            _ => {
                let (inner, by) = expr.with_constant(Mul)?;
                pending.push((inner, factor.wrapping_mul(by)));
                continue;
            }
        };
        *total = total.wrapping_add(added);
    }
    let mut inputs: Vec<(ValueId, i64)> = op.uses().iter().copied().zip(factors).collect();
    inputs.rotate_left(map.dimensions as usize);
    let source = op.id;
    rw.changes.optional.insert(source);
    let mut terms = vec![Summand { factor: constant, values: Vec::new() }];
    terms.extend(inputs.into_iter().map(|(input, factor)| term(rw, &[Mixed::Known(factor), Mixed::Given(input)])));
    Some(terms)
}

/// Whether a value varies with the counter of an `affine` loop, so that MLIR takes it for no symbol.
fn is_dimension(value: Value<'_>) -> bool {
    let is_counter = |value: Value<'_>| match value.origin() {
        Origin::Argument(block) => value.body.block(block).region().op().family() == Family::Affine,
        _ => false,
    };
    match value.defining_op().filter(|op| op.family() == Family::Affine) {
        Some(op) if let Some(Attr::AffineMap(map)) = op.attr(keys::MAP) => {
            let is_derived = |input: Value<'_>| input.defining_op().is_some_and(|op| op.family() == Family::Affine);
            op.kind() == OpKind::AffineApply
                && op.operands().take(map.dimensions as usize).any(|input| is_counter(input) || is_derived(input))
        }
        Some(op) => op.regions().len() == 0 && op.operands().any(is_counter),
        None => is_counter(value),
    }
}
