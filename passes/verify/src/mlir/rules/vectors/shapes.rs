//! The ops that build a vector, or give its lanes another shape or order.

use spirl_ir::ops::vector::{POISON, shuffled_type};
use spirl_ir::{Op, Place, Type, keys};

use super::{Typed, VECTOR_SHAPE, bits_of, is_below, one_per_dimension};
use crate::context::{Check, counted};
use crate::mlir::row::{UNSUPPORTED_TYPE, WRONG_COUNT};
use crate::mlir::rules::casts::INVALID_CAST;
use crate::mlir::rules::support::{bad_attr, bad_op};

pub(super) fn broadcast(op: Op<'_>) -> Check {
    let (source, result) = (Typed::operand(op, 0), Typed::result(op));
    result.has_elements_of(&source)?;
    if source.rank() > result.rank() {
        return result.fail(VECTOR_SHAPE, format!("a broadcast cannot drop a dimension of `{}`", source.ty));
    }
    for (&from, &to) in source.shape.iter().rev().zip(result.shape.iter().rev()) {
        if from != 1 && from != to {
            let message = format!("a broadcast stretches only a dimension of size 1, and cannot make {to} of {from}");
            return result.fail(VECTOR_SHAPE, message);
        }
    }
    Ok(())
}

pub(super) fn shape_cast(op: Op<'_>) -> Check {
    let (source, result) = (Typed::operand(op, 0), Typed::result(op));
    result.has_elements_of(&source)?;
    if source.lanes() != result.lanes() {
        let message =
            format!("`{}` has {} lanes, and `{}` has {}", source.ty, source.lanes(), result.ty, result.lanes());
        return result.fail(INVALID_CAST, message);
    }
    Ok(())
}

pub(super) fn bitcast(op: Op<'_>) -> Check {
    let (source, result) = (Typed::operand(op, 0), Typed::result(op));
    let leading = source.rank().saturating_sub(1);
    if source.rank() != result.rank() || source.shape[..leading] != result.shape[..leading] {
        return result.fail(INVALID_CAST, format!("a bitcast changes only the last dimension of `{}`", source.ty));
    }
    let row_bits = |vector: &Typed<'_>| bits_of(vector.element())?.checked_mul(*vector.shape.last().unwrap_or(&1));
    match (row_bits(&source), row_bits(&result)) {
        (Some(from), Some(to)) if from != to => result.fail(
            INVALID_CAST,
            format!("a row of `{}` has {from} bits, and one of `{}` has {to}", source.ty, result.ty),
        ),
        _ => Ok(()),
    }
}

pub(super) fn transpose(op: Op<'_>) -> Check {
    let source = Typed::operand(op, 0);
    let mut unused: Vec<Option<u64>> = source.shape.iter().copied().map(Some).collect();
    let mut shape = Vec::new();
    for dimension in one_per_dimension(op, keys::PERMUTATION, &source)? {
        let Some(size) = usize::try_from(dimension).ok().and_then(|dimension| unused.get_mut(dimension)?.take()) else {
            let message = format!("a permutation has each number from 0 to {} once", source.rank() - 1);
            return bad_attr(op, keys::PERMUTATION, VECTOR_SHAPE, message);
        };
        shape.push(size);
    }
    Typed::result(op).is(&Type::vector_of(&shape, source.element().clone()), "the result")
}

pub(super) fn step(op: Op<'_>) -> Check {
    let result = Typed::result(op);
    let counts = match result.element() {
        Type::Int(int) => *result.element() == Type::int(int.width) && int.width >= 8,
        _ => true,
    };
    if result.rank() == 1 && counts {
        return Ok(());
    }
    let message = "`vector.step` gives one dimension of `index`, or of signless integers with 8 bits or more";
    result.fail(UNSUPPORTED_TYPE, message)
}

pub(super) fn from_elements(op: Op<'_>) -> Check {
    elements(op, &Typed::result(op), (0..op.uses().len()).map(|n| Typed::operand(op, n)))
}

pub(super) fn to_elements(op: Op<'_>) -> Check {
    let results = op.results().enumerate();
    let results = results.map(|(n, result)| Typed::new(op, Place::ResultType(n as u32), result.ty()));
    elements(op, &Typed::operand(op, 0), results)
}

fn elements<'a>(op: Op<'a>, vector: &Typed<'a>, mut elements: impl ExactSizeIterator<Item = Typed<'a>>) -> Check {
    if elements.len() as u64 != vector.lanes() {
        let lanes = counted(vector.lanes() as usize, "lane");
        return bad_op(op, WRONG_COUNT, format!("`{}` has {lanes}, not {}", vector.ty, elements.len()));
    }
    elements.try_for_each(|element| element.is(vector.element(), "each lane"))
}

pub(super) fn shuffle(op: Op<'_>) -> Check {
    let (lhs, rhs) = (Typed::operand(op, 0), Typed::operand(op, 1));
    rhs.has_elements_of(&lhs)?;
    if lhs.rank() != rhs.rank() || lhs.shape.get(1..) != rhs.shape.get(1..) {
        return rhs.fail(VECTOR_SHAPE, format!("`{}` may differ from `{}` only in its first size", rhs.ty, lhs.ty));
    }
    let picks = op.integers(keys::MASK);
    if picks.is_empty() {
        return bad_attr(op, keys::MASK, WRONG_COUNT, "a shuffle must pick something");
    }
    let choices = lhs.shape.first().unwrap_or(&1).saturating_add(*rhs.shape.first().unwrap_or(&1));
    if let Some(pick) = picks.iter().find(|&&pick| pick != POISON && !is_below(pick, choices)) {
        let message = format!("the two vectors are numbered from 0 to {}, so there is no {pick}", choices - 1);
        return bad_attr(op, keys::MASK, VECTOR_SHAPE, message);
    }
    shuffled_type(lhs.ty, picks.len()).map_or(Ok(()), |wanted| Typed::result(op).is(&wanted, "the result"))
}

pub(super) fn interleave(op: Op<'_>) -> Check {
    let lhs = Typed::operand(op, 0);
    let mut shape = lhs.shape.clone();
    let last = shape.pop().unwrap_or(1);
    shape.push(last.saturating_mul(2));
    Typed::result(op).is(&Type::vector_of(&shape, lhs.element().clone()), "the result")
}

pub(super) fn deinterleave(op: Op<'_>) -> Check {
    let source = Typed::operand(op, 0);
    let mut shape = source.shape.clone();
    match shape.last_mut() {
        Some(last) if *last % 2 == 0 => *last /= 2,
        _ => return source.fail(VECTOR_SHAPE, format!("`{}` must end in a dimension of even size", source.ty)),
    }
    Typed::result(op).is(&Type::vector_of(&shape, source.element().clone()), "each result")
}

#[cfg(test)]
mod tests {
    use crate::tests::{check_body, check_newest};

    #[test]
    fn shapes_must_follow() {
        check_body(
            "%v: vector<4xf32>, %m: vector<2x3xf32>, %x: f32",
            "
%0 = vector.broadcast %v : vector<4xf32> to vector<4x2xf32>
//                                          ^^^^^^^^^^^^^^^ vector-shape: cannot make 2 of 4
%1 = vector.broadcast %x : f32 to vector<4xi32>
//                                ^^^^^^^^^^^^^ inconsistent-types: must have the elements of `f32`
%2 = vector.shape_cast %m : vector<2x3xf32> to vector<5xf32>
//                                             ^^^^^^^^^^^^^ invalid-cast: has 6 lanes
%3 = vector.bitcast %v : vector<4xf32> to vector<4xi8>
//                                        ^^^^^^^^^^^^ invalid-cast: has 128 bits
%4 = vector.transpose %m, [1, 1] : vector<2x3xf32> to vector<3x2xf32>
//                        ^^^^^^ vector-shape: from 0 to 1 once
%5 = vector.shuffle %v, %v [0, -1, 8] : vector<4xf32>, vector<4xf32>
//                         ^^^^^^^^^^ vector-shape: there is no 8
%6 = vector.from_elements %x, %x : vector<3xf32>
//   ^^^^^^^^^^^^^^^^^^^^ wrong-count: has 3 lanes, not 2
%7 = vector.interleave %v, %v : vector<4xf32> -> vector<4xf32>
//                                               ^^^^^^^^^^^^^ vector-shape: must have type `vector<8xf32>`
%8:2 = vector.deinterleave %m : vector<2x3xf32> -> vector<2x1xf32>
//                              ^^^^^^^^^^^^^^^ vector-shape: of even size",
        );
    }

    #[test]
    fn later_releases_count_in_integers() {
        check_newest(
            "",
            "
%0 = vector.step : vector<4xi8>
%1 = vector.step : vector<4xi4>
//                 ^^^^^^^^^^^^ unsupported-type: 8 bits or more",
        );
    }

    #[test]
    fn scalable_vectors_draw_no_error() {
        check_body("%v: vector<[4]xf32>", "%0 = vector.shape_cast %v : vector<[4]xf32> to vector<2x[2]xf32>");
    }
}
