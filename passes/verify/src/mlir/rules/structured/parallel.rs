//! `scf.parallel` with its reductions, and `scf.forall`.

use spirl_ir::{Attr, Op, OpKind, Place, Type, keys};

use super::{REGION_MISMATCH, agree, hands_on, one_block, only_block, takes, types};
use crate::context::{Check, counted, fail};

pub(super) fn parallel(op: Op<'_>) -> Check {
    let wrong = |message: String| fail(REGION_MISMATCH, op.range_of(Place::Name), message);
    let Some(ranges) = op.parallel_ranges().filter(|ranges| !ranges.is_empty()) else {
        return wrong("the loop needs at least one counter, and two bounds and a step for each".to_owned());
    };
    for n in 2 * ranges.len()..3 * ranges.len() {
        let step = op.operand(n).defining_op().filter(|step| step.kind() == OpKind::ArithConstant);
        if step.and_then(|step| step.attr(keys::VALUE)?.as_int()).is_some_and(|step| step <= 0) {
            return fail(REGION_MISMATCH, op.range_of(Place::Operand(n as u32)), "a step must be positive");
        }
    }
    let body = only_block(op, 0)?;
    takes(body, &vec![&Type::Index; ranges.len()])?;
    let results = types(op.results());
    let initial: Vec<&Type> = (3 * ranges.len()..op.uses().len()).map(|n| op.operand_type(n)).collect();
    if !agree(&initial, &results) {
        return wrong("the loop needs one first value for each result, of its type".to_owned());
    }
    let reductions = body.ops().filter(|each| each.name() == OpKind::ScfReduce.def().name);
    if reductions.clone().any(|each| each.is_broken() || each.kind() == OpKind::Opaque) {
        return Ok(());
    }
    let reduced: Vec<&Type> =
        reductions.flat_map(|each| (0..each.uses().len()).map(move |n| each.operand_type(n))).collect();
    if !agree(&reduced, &results) {
        let wanted: Vec<String> = results.iter().map(|ty| ty.to_string()).collect();
        return wrong(format!("the body must end with an `scf.reduce` of `({})`", wanted.join(", ")));
    }
    // Before release 18 the body had an `scf.reduce` for each result, and then this.
    match body.last_op() {
        Some(last) if last.kind() == OpKind::ScfYield => hands_on(body, OpKind::ScfYield, &[]),
        _ => Ok(()),
    }
}

pub(super) fn reduce(op: Op<'_>) -> Check {
    let wrong = |message: String| fail(REGION_MISMATCH, op.range_of(Place::Name), message);
    if op.regions().len() != op.uses().len() {
        return wrong(format!("this needs {}, one for each value", counted(op.uses().len(), "region")));
    }
    if op.uses().len() != 1 && op.block().and_then(|block| block.last_op()) != Some(op) {
        return wrong("`scf.reduce` must be last in its block".to_owned());
    }
    for (n, region) in op.regions().enumerate() {
        let (block, ty) = (one_block(region)?, op.operand_type(n));
        takes(block, &[ty, ty])?;
        hands_on(block, OpKind::ScfReduceReturn, &[ty])?;
    }
    Ok(())
}

pub(super) fn forall(op: Op<'_>) -> Check {
    let Some(ranges) = op.parallel_ranges() else {
        return fail(
            REGION_MISMATCH,
            op.range_of(Place::Name),
            "the loop needs two bounds and a step for each counter",
        );
    };
    let mapping = op.attr(keys::MAPPING).and_then(Attr::as_array).unwrap_or_default();
    // One more entry may be a mask.
    if !mapping.is_empty() && !(ranges.len()..=ranges.len() + 1).contains(&mapping.len()) {
        let message = format!("the mapping needs an entry for each counter, and the loop has {}", ranges.len());
        return fail(REGION_MISMATCH, op.range_of(Place::attr(keys::MAPPING)), message);
    }
    let body = only_block(op, 0)?;
    let mut arguments = vec![&Type::Index; ranges.len()];
    arguments.extend(op.results().map(|result| result.ty()));
    takes(body, &arguments)
}

pub(super) fn in_parallel(op: Op<'_>) -> Check {
    only_block(op, 0)?;
    match op.children().find(|each| !each.is_broken() && each.kind() != OpKind::Opaque) {
        Some(other) => fail(
            REGION_MISMATCH,
            other.range_of(Place::Name),
            "only ops that insert into a shared tensor can stand here",
        ),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::check_body;

    #[test]
    fn each_result_has_its_reduction() {
        check_body(
            "%n: index, %f: f32",
            "
scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) { }
scf.forall (%i, %j) in (4, %n) { }
%0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%f) -> f32 { }
//   ^^^^^^^^^^^^ region-mismatch: an `scf.reduce` of `(f32)`
%1 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%f) -> f32 {
  scf.reduce(%f : f32) {
  ^bb0(%a: f32, %b: f32):
    scf.reduce.return %n : index
//                         ^^^^^ region-mismatch: needs `f32` here
  }
}
%zero = arith.constant 0 : index
scf.parallel (%i) = (%n) to (%n) step (%zero) { }
//                                     ^^^^^ region-mismatch: must be positive",
        );
    }
}
