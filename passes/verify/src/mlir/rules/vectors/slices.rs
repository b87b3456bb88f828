//! The ops that read or replace a part of a vector.

use spirl_ir::ops::DYNAMIC;
use spirl_ir::ops::vector::{POISON, extracted_type};
use spirl_ir::{Op, Type, keys};

use super::{Typed, VECTOR_SHAPE, is_below, one_per_dimension};
use crate::context::{Check, counted};
use crate::mlir::row::{UNSUPPORTED_TYPE, WRONG_COUNT};
use crate::mlir::rules::support::{bad_attr, bad_op};

pub(super) fn extract(op: Op<'_>) -> Check {
    let (source, result) = (Typed::operand(op, 0), Typed::result(op));
    position(op, &source)?;
    let Some(wanted) = extracted_type(source.ty, op.integers(keys::STATIC_POSITION).len()) else { return Ok(()) };
    // MLIR takes a vector of one lane for that lane.
    if *result.ty == Type::vector(1, wanted.clone()) || wanted == Type::vector(1, result.ty.clone()) {
        return Ok(());
    }
    result.is(&wanted, "the result")
}

pub(super) fn insert(op: Op<'_>) -> Check {
    let (value, dest) = (Typed::operand(op, 0), Typed::operand(op, 1));
    position(op, &dest)?;
    value.has_elements_of(&dest)?;
    let Some(wanted) = extracted_type(dest.ty, op.integers(keys::STATIC_POSITION).len()) else { return Ok(()) };
    // MLIR compares only the ranks.
    if value.ty.vector_shape().is_some() && wanted.vector_shape().map_or(0, |shape| shape.len()) == value.rank() {
        return Ok(());
    }
    value.is(&wanted, "the value")
}

fn position(op: Op<'_>, vector: &Typed<'_>) -> Check {
    let numbers = op.integers(keys::STATIC_POSITION);
    let wrong = |code, message: String| bad_attr(op, keys::STATIC_POSITION, code, message);
    if numbers.len() > vector.rank() {
        let dimensions = counted(vector.rank(), "dimension");
        return wrong(WRONG_COUNT, format!("`{}` has {dimensions}, and this position has more", vector.ty));
    }
    let is_dynamic = |number: i64| number.cast_unsigned() == DYNAMIC;
    let gaps = numbers.iter().filter(|&&number| is_dynamic(number)).count();
    let given = op.operand_group("position").len();
    if gaps != given {
        return wrong(WRONG_COUNT, format!("this position takes {}, not {given}", counted(gaps, "operand")));
    }
    for (&number, &size) in numbers.iter().zip(&vector.shape) {
        if !is_dynamic(number) && number != POISON && !is_below(number, size) {
            return wrong(VECTOR_SHAPE, format!("{number} lies outside a dimension of size {size}"));
        }
    }
    Ok(())
}

/// `vector.extractelement` and `vector.insertelement`, whose vector is the operand at `index`.
pub(super) fn element(op: Op<'_>, index: usize) -> Check {
    let vector = Typed::operand(op, index);
    if vector.rank() > 1 {
        return vector.fail(UNSUPPORTED_TYPE, format!("`{}` takes a vector of one dimension at most", op.name()));
    }
    if op.operand_group("position").len() != vector.rank() {
        return bad_op(op, WRONG_COUNT, format!("`{}` takes {}", vector.ty, counted(vector.rank(), "position")));
    }
    Ok(())
}

pub(super) fn extract_slice(op: Op<'_>) -> Check {
    let source = Typed::operand(op, 0);
    source.has_dimensions()?;
    let (offsets, sizes) = (op.integers(keys::OFFSETS), op.integers(keys::SIZES));
    if offsets.len() != sizes.len() || offsets.len() != op.integers(keys::STRIDES).len() {
        return bad_attr(op, keys::OFFSETS, WRONG_COUNT, "`offsets`, `sizes` and `strides` must be equally long");
    }
    if offsets.len() > source.rank() {
        let message = format!("`{}` has only {}", source.ty, counted(source.rank(), "dimension"));
        return bad_attr(op, keys::OFFSETS, WRONG_COUNT, message);
    }
    unit_strides(op)?;
    let mut shape = source.shape.clone();
    for ((&offset, &size), whole) in offsets.iter().zip(&sizes).zip(&mut shape) {
        if size < 1 {
            return bad_attr(op, keys::SIZES, VECTOR_SHAPE, format!("a size must be positive, not {size}"));
        }
        fits(op, offset, size.cast_unsigned(), *whole)?;
        *whole = size.cast_unsigned();
    }
    Typed::result(op).is(&Type::vector_of(&shape, source.element().clone()), "the result")
}

pub(super) fn insert_slice(op: Op<'_>) -> Check {
    let (value, dest) = (Typed::operand(op, 0), Typed::operand(op, 1));
    value.has_dimensions()?;
    value.has_elements_of(&dest)?;
    let Some(leading) = dest.rank().checked_sub(value.rank()) else {
        return value.fail(VECTOR_SHAPE, format!("`{}` has more dimensions than `{}`", value.ty, dest.ty));
    };
    let offsets = one_per_dimension(op, keys::OFFSETS, &dest)?;
    one_per_dimension(op, keys::STRIDES, &value)?;
    unit_strides(op)?;
    let sizes = std::iter::repeat_n(1, leading).chain(value.shape.iter().copied());
    for ((offset, size), &whole) in offsets.into_iter().zip(sizes).zip(&dest.shape) {
        fits(op, offset, size, whole)?;
    }
    Ok(())
}

fn unit_strides(op: Op<'_>) -> Check {
    if op.integers(keys::STRIDES).iter().all(|&stride| stride == 1) {
        return Ok(());
    }
    bad_attr(op, keys::STRIDES, VECTOR_SHAPE, "each stride must be 1")
}

fn fits(op: Op<'_>, offset: i64, size: u64, whole: u64) -> Check {
    if is_below(offset, whole) && size <= whole - offset.cast_unsigned() {
        return Ok(());
    }
    let message = format!("a slice of size {size} at {offset} leaves a dimension of size {whole}");
    bad_attr(op, keys::OFFSETS, VECTOR_SHAPE, message)
}

#[cfg(test)]
mod tests {
    use crate::tests::{check_body, check_newest};

    #[test]
    fn positions_lie_inside() {
        check_body(
            "%m: vector<2x3xf32>, %x: f32, %i: index",
            "
%0 = vector.extract %m[%i, -1] : f32 from vector<2x3xf32>
%1 = vector.extract %m[2] : vector<3xf32> from vector<2x3xf32>
//                    ^^^ vector-shape: outside a dimension of size 2
%2 = vector.extract %m[0] : f32 from vector<2x3xf32>
//                          ^^^ vector-shape: must have type `vector<3xf32>`
%3 = vector.insert %x, %m [0, 0, 0] : f32 into vector<2x3xf32>
//                        ^^^^^^^^^ wrong-count: has 2 dimensions",
        );
    }

    #[test]
    fn slices_lie_inside() {
        check_newest(
            "%v: vector<4xi8>",
            "
%0 = vector.extract_strided_slice %v offsets = [3], sizes = [2], strides = [1] : vector<4xi8> to vector<2xi8>
//                                             ^^^ vector-shape: of size 2 at 3
%1 = vector.insert_strided_slice %v, %v offsets = [0], strides = [2] : vector<4xi8> into vector<4xi8>
//                                                               ^^^ vector-shape: must be 1",
        );
    }
}
