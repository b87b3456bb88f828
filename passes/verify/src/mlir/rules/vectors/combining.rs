//! The ops that compute: products, reductions and contractions.

use spirl_ir::affine::{AffineExpr, AffineMap};
use spirl_ir::ops::vector::outer_product_type;
use spirl_ir::{Attr, Code, Diagnostic, Op, Place, Type, keys};

use super::{Typed, VECTOR_SHAPE, is_below};
use crate::context::{Check, counted};
use crate::mlir::row::{UNSUPPORTED_TYPE, WRONG_COUNT};
use crate::mlir::rules::support::bad_attr;

pub(in crate::mlir::rules) const INVALID_COMBINATION: Code = Code::new(
    "invalid-combination",
    "The kind of a reduction must suit its elements, as `minsi` suits integers and `minnumf` floats. A contraction has \
     one map for each operand, from all its iterators to that operand's dimensions, and reduces along at least one.",
);

pub(super) fn fma(op: Op<'_>) -> Check {
    let lhs = Typed::operand(op, 0);
    if lhs.element().as_float().is_some() {
        return Ok(());
    }
    lhs.fail(UNSUPPORTED_TYPE, format!("`vector.fma` needs a vector of floats, not `{}`", lhs.ty))
}

pub(super) fn reduction(op: Op<'_>) -> Check {
    let source = Typed::operand(op, 0);
    if source.rank() > 1 {
        return source.fail(UNSUPPORTED_TYPE, "`vector.reduction` takes one dimension; use `vector.multi_reduction`");
    }
    kind_suits(op, source.element())
}

pub(super) fn multi_reduction(op: Op<'_>) -> Check {
    let source = Typed::operand(op, 0);
    source.has_dimensions()?;
    let reduced = op.integers(keys::REDUCTION_DIMS);
    let kept: Vec<u64> =
        (0..).zip(&source.shape).filter(|(n, _)| !reduced.contains(n)).map(|(_, &size)| size).collect();
    Typed::result(op).is(&scalar_or_vector(&kept, source.element()), "the result")
}

pub(super) fn scan(op: Op<'_>) -> Check {
    let (source, initial) = (Typed::operand(op, 0), Typed::operand(op, 1));
    let dimension = op.attr(keys::REDUCTION_DIM).and_then(Attr::as_int).unwrap_or_default();
    if !is_below(dimension, source.rank() as u64) {
        return bad_attr(
            op,
            keys::REDUCTION_DIM,
            VECTOR_SHAPE,
            format!("`{}` has no dimension {dimension}", source.ty),
        );
    }
    let mut shape = source.shape.clone();
    shape.remove(dimension as usize);
    // MLIR does not compare the elements.
    initial.is(&Type::vector_of(&shape, initial.element().clone()), "the initial value")?;
    kind_suits(op, source.element())
}

pub(super) fn outer_product(op: Op<'_>) -> Check {
    let (lhs, rhs) = (Typed::operand(op, 0), Typed::operand(op, 1));
    for factor in [&lhs, &rhs] {
        if factor.is_vector() && factor.rank() != 1 {
            return factor.fail(UNSUPPORTED_TYPE, format!("a factor has one dimension, unlike `{}`", factor.ty));
        }
    }
    rhs.has_elements_of(&lhs)?;
    if let Some(wanted) = outer_product_type(lhs.ty, rhs.ty) {
        Typed::result(op).is(&wanted, "the result")?;
    }
    kind_suits(op, lhs.element())
}

pub(super) fn contraction(op: Op<'_>) -> Check {
    let (lhs, rhs, result) = (Typed::operand(op, 0), Typed::operand(op, 1), Typed::result(op));
    lhs.has_dimensions()?;
    rhs.has_dimensions()?;
    rhs.has_elements_of(&lhs)?;
    if lhs.element().as_int().is_some_and(|int| *lhs.element() != Type::int(int.width)) {
        return lhs.fail(UNSUPPORTED_TYPE, "the integers of a contraction have no sign");
    }
    let maps = op.indexing_maps();
    let [lhs_map, rhs_map, result_map] = maps[..] else {
        let message = format!("a contraction has one map for each operand, so 3 and not {}", maps.len());
        return bad_attr(op, keys::INDEXING_MAPS, WRONG_COUNT, message);
    };
    let is_reduced = op.reduction_iterators();
    let in_lhs = sizes_by_iterator(op, lhs_map, &lhs, is_reduced.len())?;
    let in_rhs = sizes_by_iterator(op, rhs_map, &rhs, is_reduced.len())?;
    sizes_by_iterator(op, result_map, &result, is_reduced.len())?;

    let is_shared = |n: usize| in_lhs[n].is_some() && in_rhs[n].is_some();
    if !(0..is_reduced.len()).any(|n| is_reduced[n] && is_shared(n)) {
        let message = "a contraction needs a \"reduction\" iterator that both factors have";
        return bad_attr(op, keys::ITERATOR_TYPES, INVALID_COMBINATION, message);
    }
    let mut sizes = Vec::new();
    for (n, pair) in in_lhs.iter().zip(&in_rhs).enumerate() {
        sizes.push(match pair {
            (Some(left), Some(right)) if left != right => {
                return rhs.fail(VECTOR_SHAPE, format!("`d{n}` has size {left} in `{}`, and {right} here", lhs.ty));
            }
            (Some(size), _) | (_, Some(size)) => *size,
            _ => return bad_attr(op, keys::INDEXING_MAPS, INVALID_COMBINATION, format!("neither factor has `d{n}`")),
        });
    }
    let has_free_iterator = (0..sizes.len()).any(|n| !(is_reduced[n] && is_shared(n)));
    let shape: Vec<u64> = dimensions(result_map).map(|n| sizes[n]).collect();
    let element = result.element();
    result.is(
        &if has_free_iterator { Type::vector_of(&shape, element.clone()) } else { element.clone() },
        "the result",
    )?;
    kind_suits(op, element)
}

/// The sizes of the iterators of a contraction, in their order.
pub(super) fn iteration_shape(op: Op<'_>) -> Option<Vec<u64>> {
    let mut sizes = vec![None; op.reduction_iterators().len()];
    for (factor, map) in op.indexing_maps().into_iter().enumerate().take(2) {
        for (n, size) in dimensions(map).zip(op.operand_type(factor).vector_shape()?) {
            *sizes.get_mut(n)? = Some(size);
        }
    }
    sizes.into_iter().collect()
}

fn dimensions(map: &AffineMap) -> impl Iterator<Item = usize> {
    map.results.iter().filter_map(|result| if let AffineExpr::Dimension(n) = *result { Some(n as usize) } else { None })
}

/// Checks an operand's map, and gives the size that the operand has along each iterator.
fn sizes_by_iterator(
    op: Op<'_>,
    map: &AffineMap,
    operand: &Typed<'_>,
    iterators: usize,
) -> Result<Vec<Option<u64>>, Box<Diagnostic>> {
    let wrong = |rule: String| {
        let range = op.range_of(Place::attr(keys::INDEXING_MAPS));
        Err(Box::new(Diagnostic::error(INVALID_COMBINATION, range, format!("the map of `{}` must {rule}", operand.ty))))
    };
    if map.symbols > 0 || map.dimensions as usize != iterators {
        return wrong(format!("take {} and no symbol", counted(iterators, "iterator")));
    }
    if map.results.len() != operand.rank() {
        return wrong(format!("have {}, not {}", counted(operand.rank(), "result"), map.results.len()));
    }
    let mut sizes = vec![None; iterators];
    for (result, &size) in map.results.iter().zip(&operand.shape) {
        match *result {
            AffineExpr::Dimension(n) if sizes[n as usize].is_none() => sizes[n as usize] = Some(size),
            _ => return wrong("give plain iterators, each at most once".to_owned()),
        }
    }
    Ok(sizes)
}

fn scalar_or_vector(shape: &[u64], element: &Type) -> Type {
    if shape.is_empty() { element.clone() } else { Type::vector_of(shape, element.clone()) }
}

fn kind_suits(op: Op<'_>, element: &Type) -> Check {
    if op.combining_kind().suits(element) {
        return Ok(());
    }
    let message = format!("`{}` does not combine `{element}`", op.word(keys::KIND).unwrap_or_default());
    bad_attr(op, keys::KIND, INVALID_COMBINATION, message)
}

#[cfg(test)]
mod tests {
    use crate::tests::{check, check_body, check_newest};

    #[test]
    fn reductions() {
        check_body(
            "%v: vector<4xf32>, %m: vector<4x2xf32>, %x: f32",
            "
%0 = vector.reduction <minsi>, %v : vector<4xf32> into f32
//                    ^^^^^^^ invalid-combination: `minsi` does not combine `f32`
%1 = vector.reduction <add>, %m : vector<4x2xf32> into f32
//                                ^^^^^^^^^^^^^^^ unsupported-type: use `vector.multi_reduction`
%2 = vector.multi_reduction <add>, %m, %v [0] : vector<4x2xf32> to vector<4xf32>
//                                                                 ^^^^^^^^^^^^^ vector-shape: `vector<2xf32>`
%3 = vector.outerproduct %m, %x : vector<4x2xf32>, f32
//                                ^^^^^^^^^^^^^^^ unsupported-type: one dimension",
        );
    }

    #[test]
    fn only_later_releases_look_at_the_reduced_dimensions() {
        let op = "%0 = vector.multi_reduction <add>, %v, %v [1] : vector<4xf32> to vector<4xf32>";
        check_body("%v: vector<4xf32>", op);
        let report = format!("//{:40}^^^ {}: that the vector lacks", "", spirl_ir::codes::UNAVAILABLE.name());
        check_newest("%v: vector<4xf32>", &format!("{op}\n{report}"));
    }

    #[test]
    fn contractions() {
        check(
            r#"
#maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>]
#sum = {indexing_maps = #maps, iterator_types = ["parallel", "reduction"]}
#none = {indexing_maps = #maps, iterator_types = ["parallel", "parallel"]}
func.func @f(%m: vector<4x2xi8>, %u: vector<2xi8>, %v: vector<4xi8>, %w: vector<4xi32>) {
  %0 = vector.contract #sum %m, %u, %w : vector<4x2xi8>, vector<2xi8> into vector<4xi32>
  %extra = vector.contract #sum %m, %u, %v : vector<4x2xi8>, vector<2xi8>, vector<4xi8> into vector<4xi8>
  %1 = vector.contract #sum %m, %v, %v : vector<4x2xi8>, vector<4xi8> into vector<4xi8>
//                                                       ^^^^^^^^^^^^ vector-shape: `d1` has size 2
  %2 = vector.contract #sum %m, %u, %u : vector<4x2xi8>, vector<2xi8> into vector<2xi8>
//                                                                         ^^^^^^^^^^^^ vector-shape: `vector<4xi8>`
  %3 = vector.contract #none %m, %u, %v : vector<4x2xi8>, vector<2xi8> into vector<4xi8>
//                     ^^^^^ invalid-combination: needs a "reduction"
  return
}"#,
        );
    }
}
