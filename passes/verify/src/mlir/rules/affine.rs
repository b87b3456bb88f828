//! The rules of the `affine` dialect.

mod inputs;

use spirl_ir::loops::Application;
use spirl_ir::ops::surely_differ;
use spirl_ir::{Code, Op, OpKind, Place, Type, keys};

use self::inputs::check_inputs;
use super::structured::{REGION_MISMATCH, agree, conditional, hands_on, only_block, takes, types};
use crate::context::{Check, counted, fail};

pub(super) const INVALID_AFFINE: Code = Code::new(
    "invalid-affine",
    "The map of an `affine` op must fit its operands, and have a result for each index that the op needs. A symbol \
     is a value that no loop of the function or the launch changes. A dimension may also be the counter of an \
     `affine` loop, or an `affine.apply` of dimensions. For any other index, use `memref` and `scf` ops.",
);

pub(super) fn check(op: Op<'_>) -> Check {
    match op.kind() {
        OpKind::AffineApply | OpKind::AffineMin | OpKind::AffineMax => computation(op),
        OpKind::AffineLoad | OpKind::AffineStore | OpKind::AffinePrefetch => access(op),
        OpKind::AffineVectorLoad => vector_access(op, op.result().ty(), Place::ResultType(0)),
        OpKind::AffineVectorStore => vector_access(op, op.operand_type(0), Place::OperandType(0)),
        OpKind::AffineFor => for_loop(op),
        OpKind::AffineIf => {
            let Some((_, inputs)) = op.constraints() else { return bad_inputs(op, keys::CONDITION, "an integer set") };
            check_inputs(op, inputs)?;
            conditional(op, OpKind::AffineYield)
        }
        OpKind::AffineParallel => parallel(op),
        OpKind::AffineDelinearize => coordinates(op, op.results().len()),
        OpKind::AffineLinearize => coordinates(op, op.operand_group("coordinates").len()),
        _ => Ok(()),
    }
}

fn wrong(op: Op<'_>, key: &str, message: impl Into<String>) -> Check {
    fail(INVALID_AFFINE, op.range_of(Place::attr(key)), message)
}

fn bad_inputs(op: Op<'_>, key: &str, what: &str) -> Check {
    wrong(op, key, format!("`{key}` must be {what}, with an operand for each dimension and symbol"))
}

fn computation(op: Op<'_>) -> Check {
    let Some(map) = op.application() else { return bad_inputs(op, keys::MAP, "an affine map") };
    match map.exprs.len() {
        1 => Ok(()),
        count if op.kind() == OpKind::AffineApply => {
            wrong(op, keys::MAP, format!("the map must have one result, not {count}"))
        }
        0 => wrong(op, keys::MAP, "the map must have at least one result"),
        _ => Ok(()),
    }
}

fn memref_type(op: Op<'_>) -> &Type {
    op.operand_type(usize::from(matches!(op.kind(), OpKind::AffineStore | OpKind::AffineVectorStore)))
}

fn access(op: Op<'_>) -> Check {
    let Some(map) = op.application() else { return bad_inputs(op, keys::MAP, "an affine map") };
    let ty = memref_type(op);
    match ty.as_shaped().map(|shaped| shaped.shape.as_ref().map(Vec::len)) {
        Some(Some(rank)) if rank != map.exprs.len() => {
            wrong(op, keys::MAP, format!("`{ty}` takes {}, not {}", counted(rank, "subscript"), map.exprs.len()))
        }
        Some(None) => wrong(op, keys::MAP, format!("`{ty}` has no rank, and so takes no subscripts")),
        _ => check_inputs(op, map.inputs),
    }
}

fn vector_access(op: Op<'_>, vector: &Type, place: Place) -> Check {
    access(op)?;
    let Some(element) = memref_type(op).as_shaped().map(|shaped| &shaped.element) else { return Ok(()) };
    if vector.is_unknown() || matches!(vector, Type::Vector(_)) && !surely_differ(vector.scalar(), element) {
        return Ok(());
    }
    fail(INVALID_AFFINE, op.range_of(place), format!("this must be a vector of `{element}`, not `{vector}`"))
}

fn bound(op: Op<'_>, key: &str, bound: Application<'_>) -> Check {
    if bound.exprs.is_empty() {
        return wrong(op, key, "a bound must have at least one result");
    }
    check_inputs(op, bound.inputs)
}

fn for_loop(op: Op<'_>) -> Check {
    let Some(range) = op.affine_range() else { return bad_inputs(op, keys::UPPER_BOUND_MAP, "an affine map") };
    bound(op, keys::LOWER_BOUND_MAP, range.lower)?;
    bound(op, keys::UPPER_BOUND_MAP, range.upper)?;
    if range.step < 0 {
        return wrong(op, keys::STEP, "the step must be positive");
    }
    let body = only_block(op, 0)?;
    let results = types(op.results());
    let first = range.lower.inputs.count() + range.upper.inputs.count();
    let initial: Vec<&Type> = (first..op.uses().len()).map(|n| op.operand_type(n)).collect();
    if !agree(&initial, &results) {
        let message = "the loop needs one first value for each result, of its type";
        return fail(REGION_MISMATCH, op.range_of(Place::Name), message);
    }
    takes(body, &[&[&Type::Index], &results[..]].concat())?;
    hands_on(body, OpKind::AffineYield, &results)
}

fn parallel(op: Op<'_>) -> Check {
    let body = only_block(op, 0)?;
    let Some(ranges) = op.affine_ranges().filter(|ranges| ranges.len() == body.arguments().len()) else {
        return fail(INVALID_AFFINE, op.range_of(Place::Name), "the loop needs two bounds and a step for each counter");
    };
    // All counters share the inputs of their bounds.
    if let Some(range) = ranges.first() {
        check_inputs(op, range.lower.inputs)?;
        check_inputs(op, range.upper.inputs)?;
    }
    takes(body, &vec![&Type::Index; ranges.len()])?;
    let results = types(op.results());
    let Some(kinds) = op.reduction_kinds().filter(|kinds| kinds.len() == results.len()) else {
        return wrong(
            op,
            keys::REDUCTIONS,
            "the loop needs a kind of reduction for each result, as in `reduce (\"addf\")`",
        );
    };
    for (kind, ty) in kinds.into_iter().zip(&results) {
        let suits =
            if kind.ends_with('f') { ty.as_float().is_some() } else { kind == "assign" || ty.as_int().is_some() };
        if !suits && !ty.is_unknown() {
            return wrong(op, keys::REDUCTIONS, format!("`{kind}` cannot reduce `{ty}`"));
        }
    }
    hands_on(body, OpKind::AffineYield, &results)
}

fn coordinates(op: Op<'_>, count: usize) -> Check {
    let key = keys::STATIC_BASIS;
    let Some(basis) = op.basis() else { return wrong(op, key, "the basis needs an operand for each of its gaps") };
    if count != basis.len() && count != basis.len() + 1 {
        let coordinates = counted(count, "coordinate");
        return wrong(op, key, format!("the basis needs a size for each of {coordinates}, or for all but the first"));
    }
    if op.kind() == OpKind::AffineDelinearize && basis.iter().any(|size| size.known().is_some_and(|size| size <= 0)) {
        return wrong(op, key, "each size of the basis must be positive");
    }
    match op.results().position(|result| surely_differ(result.ty().scalar(), &Type::Index)) {
        Some(n) => fail(INVALID_AFFINE, op.range_of(Place::ResultType(n as u32)), "this must be `index`"),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::check_body;

    #[test]
    fn maps_fit_their_ops() {
        check_body(
            "%m: memref<4x4xf32>, %n: index, %f: f32",
            r#"
%0 = affine.apply affine_map<(i) -> (i, i)>(%n)
//                ^^^^^^^^^^^^^^^^^^^^^^^^^ invalid-affine: one result, not 2
%1 = affine.apply affine_map<(i) -> (i)>()[%n]
//                                      ^^^^^^ syntax: needs 1 dimension in `(...)` and 0 symbols
%2 = affine.load %m[%n + 1] : memref<4x4xf32>
//                 ^^^^^^^^ invalid-affine: takes 2 subscripts, not 1
%3 = affine.vector_load %m[0, 0] : memref<4x4xf32>, vector<4xi32>
//                                                  ^^^^^^^^^^^^^ invalid-affine: a vector of `f32`
%4:3 = affine.delinearize_index %n into (2) : index, index, index
//                                      ^^^ invalid-affine: each of 3 coordinates
%5 = affine.for %i = 0 to %n iter_args(%x = %f) -> f32 { affine.yield %i : index }
//                                                                         ^^^^^ region-mismatch: needs `f32` here
%6 = affine.parallel (%i) = (0) to (4) reduce ("addi") -> f32 { affine.yield %f : f32 }
//                                            ^^^^^^^^ invalid-affine: `addi` cannot reduce `f32`"#,
        );
    }

    #[test]
    fn subscripts_and_bounds_take_dimensions_and_symbols() {
        check_body(
            "%m: memref<?xindex>, %n: index",
            "
%top = memref.load %m[%n] : memref<?xindex>
affine.for %i = 0 to %top {
  %twice = arith.addi %n, %top : index
  %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
  %0 = affine.load %m[%next + symbol(%twice)] : memref<?xindex>
  %1 = affine.load %m[%0] : memref<?xindex>
//                    ^^ invalid-affine: cannot be a dimension
  affine.for %j = 0 to %i { }
//                     ^^ invalid-affine: cannot be a symbol
}
scf.for %i = %n to %n step %n {
  %2 = affine.apply affine_map<(i) -> (i + 1)>(%i)
  affine.store %2, %m[%i] : memref<?xindex>
//                    ^^ invalid-affine: cannot be a dimension
}",
        );
    }
}
