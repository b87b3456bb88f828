//! The rules of the `scf` dialect: what each region takes, and what it hands on.

mod choices;
mod parallel;

use spirl_ir::ops::{Traits, surely_differ};
use spirl_ir::{Block, Code, Diagnostic, Op, OpKind, Place, Region, Type, Value};

use crate::context::{Check, counted, fail};

pub(super) const REGION_MISMATCH: Code = Code::new(
    "region-mismatch",
    "Each region of an `scf.for`, `scf.if` or `scf.while` is one block. It must take the values that come to it, and \
     end by handing on those that the op needs: one for each result, or for each value that a loop carries.",
);

pub(super) fn check(op: Op<'_>) -> Check {
    match op.kind() {
        OpKind::ScfFor => for_loop(op),
        OpKind::ScfIf => conditional(op, OpKind::ScfYield),
        OpKind::ScfIndexSwitch => choices::index_switch(op),
        OpKind::ScfExecuteRegion => choices::execute_region(op),
        OpKind::ScfParallel => parallel::parallel(op),
        OpKind::ScfReduce => parallel::reduce(op),
        OpKind::ScfForall => parallel::forall(op),
        OpKind::ScfInParallel => parallel::in_parallel(op),
        OpKind::ScfWhile => while_loop(op),
        _ => Ok(()),
    }
}

fn for_loop(op: Op<'_>) -> Check {
    let body = only_block(op, 0)?;
    let results = types(op.results());
    let carried: Vec<&Type> = (3..op.uses().len()).map(|n| op.operand_type(n)).collect();
    if !agree(&carried, &results) {
        return fail(
            REGION_MISMATCH,
            op.range_of(Place::Name),
            "the loop needs one first value for each result, of its type",
        );
    }
    takes(body, &[&[op.operand_type(0)], &results[..]].concat())?;
    hands_on(body, OpKind::ScfYield, &results)
}

pub(super) fn conditional(op: Op<'_>, terminator: OpKind) -> Check {
    let results = types(op.results());
    let has_else = op.regions().all(|region| region.entry().is_some());
    if !has_else && !results.is_empty() {
        return fail(
            REGION_MISMATCH,
            op.range_of(Place::Name),
            format!("an `{}` with results needs an `else`", op.name()),
        );
    }
    (0..1 + usize::from(has_else)).try_for_each(|n| {
        let block = only_block(op, n)?;
        takes(block, &[]).and_then(|()| hands_on(block, terminator, &results))
    })
}

fn while_loop(op: Op<'_>) -> Check {
    let (before, after) = (only_block(op, 0)?, only_block(op, 1)?);
    let (carried, results): (Vec<_>, _) =
        ((0..op.uses().len()).map(|n| op.operand_type(n)).collect(), types(op.results()));
    takes(before, &carried)?;
    hands_on(before, OpKind::ScfCondition, &results)?;
    takes(after, &results)?;
    hands_on(after, OpKind::ScfYield, &carried)
}

pub(super) fn types<'a>(values: impl Iterator<Item = Value<'a>>) -> Vec<&'a Type> {
    values.map(Value::ty).collect()
}

pub(super) fn agree(a: &[&Type], b: &[&Type]) -> bool {
    a.len() == b.len() && !a.iter().zip(b).any(|(a, b)| surely_differ(a, b))
}

pub(super) fn only_block(op: Op<'_>, region: usize) -> Result<Block<'_>, Box<Diagnostic>> {
    one_block(op.regions().nth(region).expect("the row gives the op this region"))
}

fn one_block(region: Region<'_>) -> Result<Block<'_>, Box<Diagnostic>> {
    let op = region.op();
    region.entry().filter(|_| region.blocks().len() == 1).ok_or_else(|| {
        let message = format!("each region of `{}` is one block", op.name());
        Box::new(Diagnostic::error(REGION_MISMATCH, op.range_of(Place::Name), message))
    })
}

pub(super) fn takes(block: Block<'_>, wanted: &[&Type]) -> Check {
    if agree(&types(block.arguments()), wanted) {
        return Ok(());
    }
    let wanted: Vec<String> = wanted.iter().map(|ty| ty.to_string()).collect();
    fail(REGION_MISMATCH, block.range(), format!("this block must take `({})`", wanted.join(", ")))
}

pub(super) fn hands_on(block: Block<'_>, terminator: OpKind, wanted: &[&Type]) -> Check {
    let owner = block.region().op();
    let name = terminator.def().name;
    let wrong = |range, message: String| {
        let error = Diagnostic::error(REGION_MISMATCH, range, message);
        Err(Box::new(error.with_related(owner.range_of(Place::Name), "the op that holds the region")))
    };
    let last = match block.last_op() {
        Some(last) if last.is_broken() || last.kind() == OpKind::Opaque && last.name() == name => return Ok(()),
        Some(last) if last.kind() == terminator => last,
        // These are reported as misplaced.
        Some(last) if matches!(last.kind(), OpKind::FuncReturn | OpKind::GpuReturn | OpKind::AffineYield) => {
            return Ok(());
        }
        Some(last) if last.kind() == OpKind::ScfYield && terminator != OpKind::ScfCondition => return Ok(()),
        Some(last) if last.is(Traits::TERMINATOR) => {
            return wrong(last.range_of(Place::Name), format!("this region must end with `{name}`"));
        }
        // A missing terminator is implied if it hands on nothing, and is another check's to report in a `scf.while`.
        _ if wanted.is_empty() || owner.kind() == OpKind::ScfWhile => return Ok(()),
        last => {
            let message = format!("the region must end with an `{name}` of {}", counted(wanted.len(), "value"));
            return wrong(last.unwrap_or(owner).range_of(Place::Name), message);
        }
    };
    let first = usize::from(terminator == OpKind::ScfCondition);
    let given = last.uses().len().saturating_sub(first);
    if given != wanted.len() {
        let message = format!("`{}` needs {} here, not {given}", owner.name(), counted(wanted.len(), "value"));
        return wrong(last.range_of(Place::Name), message);
    }
    // A value that the terminator itself mistakes has a message there.
    let is_wrong =
        |&(n, ty): &(usize, &&Type)| last.disputed_type(n).is_none() && surely_differ(last.operand_type(n), ty);
    match (first..).zip(wanted).find(is_wrong) {
        Some((n, ty)) => {
            let message = format!("`{}` needs `{ty}` here, not `{}`", owner.name(), last.operand_type(n));
            wrong(last.range_of(Place::OperandType(n as u32)), message)
        }
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::{check, check_body};

    #[test]
    fn regions_hand_on_what_their_op_needs() {
        check_body(
            "%c: i1, %n: index, %f: f32",
            "
scf.for %i = %n to %n step %n { scf.if %c { } else { gpu.barrier } }
%0 = scf.for %i = %n to %n step %n iter_args(%x = %f) -> f32 {
  scf.yield %i : index
//               ^^^^^ region-mismatch: `scf.for` needs `f32` here, not `index`
}
%1 = scf.if %c -> f32 { scf.yield %f : f32 }
//   ^^^^^^ region-mismatch: needs an `else`
%2 = scf.if %c -> f32 { scf.yield %f : f32 } else { gpu.barrier }
//                                                  ^^^^^^^^^^^ region-mismatch: an `scf.yield` of 1 value
%3 = scf.while : () -> f32 { scf.condition(%c) %f : f32 } do { scf.yield }
//                                                           ^ region-mismatch: this block must take `(f32)`
scf.while : () -> () { scf.yield } do { scf.yield }
//                     ^^^^^^^^^ region-mismatch: must end with `scf.condition`",
        );
    }

    #[test]
    fn kernels_and_their_branches() {
        check(
            "
gpu.module @m {
  gpu.func @k(%i: i32) -> i32 kernel { gpu.return %i : i32 }
//                        ^^^ invalid-function: a kernel returns nothing
  gpu.func @g(%i: index) workgroup(%w : memref<4xf32, 3>) {
    cf.br ^next(%i : index)
//              ^^ invalid-branch: `^next` takes `i32` here
  ^next(%j: i32):
    gpu.return %j : i32
//  ^^^^^^^^^^ return-mismatch: returns no values
  }
}",
        );
    }
}
