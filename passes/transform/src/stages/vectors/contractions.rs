//! `vector.contract` and `vector.outerproduct`, as products of vectors that have the result's shape.

use smallvec::smallvec;
use spirl_ir::affine::AffineMap;
use spirl_ir::ops::Combining;
use spirl_ir::{NewOp, OpKind, Type};

use super::lanes::{Point, Shape, Vector, pick, place, points};
use super::masks;
use super::reductions::{accumulate, arithmetic, check_kind};
use super::unroller::Unroller;
use crate::rewrite::Rewritten;

const MOST_PRODUCTS: u64 = 65_536;

/// Each product is rounded, and then combined into the accumulator, in the order of the iterators.
pub(super) fn contract(u: &mut Unroller<'_, '_>) -> Rewritten<Vector> {
    check_kind(u.op())?;
    let (lhs, rhs, mut total) = (u.operand(0)?, u.operand(1)?, u.operand(2)?);
    let maps: Vec<Point> = u.op().indexing_maps().into_iter().map(iterators).collect::<Rewritten<_>>()?;
    let [of_lhs, of_rhs, kept] = &maps[..] else { return Err("it needs three indexing maps".to_owned()) };
    let rank = u.op().reduction_iterators().len();
    let mut space: Shape = smallvec![1; rank];
    for (&iterator, &length) in of_lhs.iter().zip(&lhs.shape).chain(of_rhs.iter().zip(&rhs.shape)) {
        space[iterator] = length;
    }
    if space.iter().fold(1, |count: u64, &length| count.saturating_mul(length as u64)) > MOST_PRODUCTS {
        return Err(format!("it has more than {MOST_PRODUCTS} products, which is the most that spirl unrolls"));
    }

    let (lhs, rhs) = (promote(u, &lhs, &total.element)?, promote(u, &rhs, &total.element)?);
    let mask = masks::of_op(u, &space)?;
    let all: Point = (0..rank).collect();
    let reduced: Point = (0..rank).filter(|iterator| !kept.contains(iterator)).collect();
    let (order, shape) = ([&reduced[..], &kept[..]].concat(), total.shape.clone());
    for step in points(&pick(&space, &reduced)) {
        let slice = |vector: &Vector, iterators: &[usize]| {
            vector.rearranged(&shape, |point| pick(&place(&[&step[..], &point[..]].concat(), &order, rank), iterators))
        };
        let product = multiply(u, &slice(&lhs, of_lhs), &slice(&rhs, of_rhs));
        total = accumulate(u, &total, &product, mask.as_ref().map(|mask| slice(mask, &all)).as_ref());
    }
    Ok(total)
}

/// The iterator that each dimension of an operand follows.
fn iterators(map: &AffineMap) -> Rewritten<Point> {
    Ok(map.result_dimensions().ok_or("an indexing map does more than permute its iterators")?.into())
}

/// An operand in the accumulator's type. Integers count as signed.
fn promote(u: &mut Unroller<'_, '_>, operand: &Vector, to: &Type) -> Rewritten<Vector> {
    let kind = match (&operand.element, to) {
        (from, to) if from == to => return Ok(operand.clone()),
        (Type::Float(from), Type::Float(to)) if from.width() < to.width() => OpKind::ArithExtF,
        (Type::Int(from), Type::Int(to)) if from.width < to.width => OpKind::ArithExtSI,
        (Type::Int(_), Type::Float(_)) => OpKind::ArithSIToFP,
        (from, _) => return Err(format!("its accumulator's `{to}` is no wider form of `{from}`")),
    };
    Ok(u.cast(kind, operand, to))
}

fn multiply(u: &mut Unroller<'_, '_>, lhs: &Vector, rhs: &Vector) -> Vector {
    arithmetic(u, Combining::Mul.scalar_op(&lhs.element), lhs, rhs)
}

/// MLIR defines a sum of floats here as fused.
pub(super) fn outer_product(u: &mut Unroller<'_, '_>) -> Rewritten<Vector> {
    let shape = u.result_shape()?;
    let (lhs, rhs) = (u.operand(0)?.rearranged(&shape, |point| point), u.operand(1)?.broadcast(&shape));
    let Some(total) = u.slot("acc")? else { return Ok(multiply(u, &lhs, &rhs)) };
    let result = if u.op().combining_kind() == Combining::Add && total.element.as_float().is_some() {
        u.zip([&lhs, &rhs, &total], &total.element, |rw, operands| {
            let ty = rw.type_of(operands[0]);
            rw.emit.value(NewOp::new(OpKind::MathFma).operands(operands).result(ty))
        })
    } else {
        let product = multiply(u, &lhs, &rhs);
        accumulate(u, &total, &product, None)
    };
    Ok(match masks::of_op(u, &shape)? {
        Some(mask) => u.select(&mask, &result, &total),
        None => result,
    })
}
