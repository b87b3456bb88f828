//! `reconcile-unrealized-casts`: a chain of casts that ends in the types it began with gives way to its inputs.

use spirl_ir::{Body, Op, OpId, OpKind, Replacements, Value};

use crate::Pass;
use crate::context::Context;
use crate::pass::Attempt;

pub(super) static PASS: Pass = Pass {
    name: "reconcile-unrealized-casts",
    summary: "Removes each `builtin.unrealized_conversion_cast` that others undo, or that nothing reads.",
    options: &[],
    run: |body, cx| cx.each_body(body, &mut reconcile),
};

/// How many casts back the search goes. It also ends a search among casts that use each other.
const LONGEST_CHAIN: usize = 256;

fn reconcile(body: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let mut casts = Vec::new();
    body.root().walk(&mut |op| casts.extend((is_cast(op) && cx.is_in_focus(op)).then_some(op.id)));
    if casts.is_empty() {
        return Ok(());
    }
    let mut replacements = Replacements::default();
    for cast in casts.iter().map(|&cast| body.op(cast)) {
        let mut chain = std::iter::successors(Some(cast), |&each| cast_before(each)).take(LONGEST_CHAIN);
        if let Some(first) = chain.find(|first| first.operands().map(Value::ty).eq(cast.results().map(Value::ty))) {
            for (result, input) in cast.results().zip(first.operands()) {
                replacements.insert(result.id, input.id);
            }
        }
    }
    body.replace_uses(&mut replacements);
    erase_unread(body, &casts);
    Ok(())
}

fn is_cast(op: Op<'_>) -> bool {
    op.kind() == OpKind::ConversionCast
}

/// The cast whose results, all and in order, are the inputs of this one.
fn cast_before(cast: Op<'_>) -> Option<Op<'_>> {
    let before = cast.operands().next()?.defining_op()?;
    (is_cast(before) && before.results().eq(cast.operands())).then_some(before)
}

/// Erases those of `casts` that no other op reads, directly or through more of them.
fn erase_unread(body: &mut Body, casts: &[OpId]) {
    let mut is_unread = vec![false; body.op_bound()];
    for cast in casts {
        is_unread[cast.index()] = true;
    }
    let mut readers = Vec::new();
    body.root().walk(&mut |op| readers.extend((!is_unread[op.id.index()]).then_some(op)));
    while let Some(reader) = readers.pop() {
        for source in reader.uses().iter().filter_map(|&used| body.value(used).defining_op()) {
            if std::mem::take(&mut is_unread[source.id.index()]) {
                readers.push(source);
            }
        }
    }
    body.retain_ops(|op| !is_unread[op.id.index()]);
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;
    use crate::tests::check_edits;
    use crate::{Goal, Invocation, Settings};

    #[test]
    fn round_trips_cancel_and_the_rest_stays() {
        let text = "func.func @f(%x: i32, %y: f32) -> (i32, i64, f32, f32) {
  %a = builtin.unrealized_conversion_cast %x : i32 to index
  %b = builtin.unrealized_conversion_cast %a : index to i64
  %c = builtin.unrealized_conversion_cast %b : i64 to i32
  %pair = builtin.unrealized_conversion_cast %x, %y : i32, f32 to i64
  %both:2 = builtin.unrealized_conversion_cast %pair : i64 to i32, f32
  %swapped:2 = builtin.unrealized_conversion_cast %pair : i64 to f32, i32
  return %c, %b, %both#1, %swapped#0 : i32, i64, f32, f32
}
%first = builtin.unrealized_conversion_cast %second : i32 to i64
%second = builtin.unrealized_conversion_cast %first : i64 to i32";
        check_edits(
            &Invocation::of(&PASS),
            Settings::new(Goal::Complete),
            text,
            expect![[r#"
            func.func @f(%x: i32, %y: f32) -> (i32, i64, f32, f32) {
              %a = builtin.unrealized_conversion_cast %x : i32 to index
              %b = builtin.unrealized_conversion_cast %a : index to i64
              %pair = builtin.unrealized_conversion_cast %x, %y : i32, f32 to i64
              %swapped:2 = builtin.unrealized_conversion_cast %pair : i64 to f32, i32
              return %x, %b, %y, %swapped#0 : i32, i64, f32, f32
            }
        "#]],
        );
    }
}
