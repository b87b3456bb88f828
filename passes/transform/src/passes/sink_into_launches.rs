//! `gpu-launch-sink-index-computations`: gives each `gpu.launch` its own copies of the cheap ops that it uses, so that
//! its kernel needs no arguments for them.

use rustc_hash::FxHashMap;
use spirl_ir::{Body, NewOp, OpId, ValueId};

use crate::Pass;
use crate::context::Context;
use crate::outline::{entry, launches, sinkable};
use crate::pass::Attempt;

pub(super) static PASS: Pass = Pass {
    name: "gpu-launch-sink-index-computations",
    summary: "Copies the constants, sizes, comparisons and selections that a `gpu.launch` uses into it.",
    options: &[],
    run: |body, cx| cx.each_body(body, &mut sink_all),
};

fn sink_all(body: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let wanted = launches(body.root()).into_iter().filter(|&launch| cx.is_in_focus(launch));
    for launch in wanted.map(|launch| launch.id).collect::<Vec<OpId>>() {
        sink(body, launch);
    }
    Ok(())
}

fn sink(body: &mut Body, launch: OpId) {
    let mut copies = Vec::new();
    let mut replacements: FxHashMap<ValueId, ValueId> = FxHashMap::default();
    for original in sinkable(body.op(launch)) {
        let copy = body.create(NewOp::like(body.op(original)), body.op(original).range());
        body.copy_location(original, copy);
        replacements.insert(body.op(original).result().id, body.op(copy).result().id);
        copies.push(copy);
    }
    let block = entry(body.op(launch));
    copies.append(&mut body.take_ops(block));
    body.append_ops(block, copies);

    let mut users = Vec::new();
    for child in body.op(launch).children() {
        child.walk(&mut |op| users.push(op.id));
    }
    for user in users {
        for used in body.uses_mut(user) {
            *used = replacements.get(used).copied().unwrap_or(*used);
        }
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;
    use crate::tests::check_edits;
    use crate::{Goal, Invocation, Settings};

    #[test]
    fn only_what_takes_no_further_argument_sinks() {
        let text = "
func.func @f(%m: memref<?xi1>, %n: index) {
  %zero = arith.constant 0 : index
  %size = memref.dim %m, %zero : memref<?xi1>
  %last = arith.subi %size, %n : index
  %is_empty = arith.cmpi eq, %size, %zero : index
  %is_none = arith.cmpi eq, %n, %zero : index
  gpu.launch blocks(%a, %b, %c) in (%d = %size, %e = %n, %f = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) {
    memref.store %is_empty, %m[%last] : memref<?xi1>
    memref.store %is_none, %m[%zero] : memref<?xi1>
    gpu.terminator
  }
  return
}";
        check_edits(
            &Invocation::of(&PASS),
            Settings::new(Goal::Complete),
            text,
            expect![[r#"
            func.func @f(%m: memref<?xi1>, %n: index) {
              %zero = arith.constant 0 : index
              %size = memref.dim %m, %zero : memref<?xi1>
              %last = arith.subi %size, %n : index
              %is_empty = arith.cmpi eq, %size, %zero : index
              %is_none = arith.cmpi eq, %n, %zero : index
              gpu.launch blocks(%a, %b, %c) in (%d = %size, %e = %n, %f = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) {
                %zero_1 = arith.constant 0 : index
                %size_1 = memref.dim %m, %zero_1 : memref<?xi1>
                %is_empty_1 = arith.cmpi eq, %size_1, %zero_1 : index
                memref.store %is_empty_1, %m[%last] : memref<?xi1>
                memref.store %is_none, %m[%zero_1] : memref<?xi1>
                gpu.terminator
              }
              return
            }
        "#]],
        );
    }
}
