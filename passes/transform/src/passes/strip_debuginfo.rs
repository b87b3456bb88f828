//! `strip-debuginfo`: forgets where each op and block argument came from.

use spirl_ir::attrs::Location;
use spirl_ir::types::Interned;
use spirl_ir::{Body, OpId};

use crate::context::Context;
use crate::pass::Attempt;
use crate::{Goal, Pass};

pub(super) static PASS: Pass = Pass {
    name: "strip-debuginfo",
    summary: "Removes the `loc(...)` of every op and block argument.",
    options: &[],
    run: |body, cx| cx.each_body(body, &mut strip),
};

fn strip(body: &mut Body, cx: &mut Context<'_>) -> Attempt {
    // An op with no location is printed with its place in the file, which MLIR forgets too.
    let location = (cx.settings.goal == Goal::LikeMlir).then(|| Interned::new(Location::Unknown));
    let mut ops: Vec<OpId> = Vec::new();
    body.root().walk(&mut |op| ops.extend((op.inner().is_none() && cx.is_in_focus(op)).then_some(op.id)));
    for op in ops {
        body.set_locations(op, location.as_ref());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use expect_test::expect;
    use spirl_ir::print::{PrintOptions, print};

    use super::*;
    use crate::tests::{check_edits, verified};
    use crate::{Invocation, Settings};

    const TEXT: &str = r#"#file = loc("a.py":1:2)
#named = loc("x"(#file))
#kept = loc("b.py":3:4)
func.func @f(%x: i32 {a.b = loc(#kept)} loc(#named), %y: i32) -> i32 {
  cf.br ^next(%x : i32) loc(unknown) // Stays.
^next(%z: i32 loc("z")):
  return %z : i32
    loc(#below)
} loc(callsite(#named at #below))
#below = loc("a.py":5:6)
"#;

    #[test]
    fn an_edit_deletes_locations_and_the_aliases_that_only_they_used() {
        check_edits(
            &Invocation::of(&PASS),
            Settings::new(Goal::Complete),
            TEXT,
            expect![[r##"
            #kept = loc("b.py":3:4)
            func.func @f(%x: i32 {a.b = loc(#kept)}, %y: i32) -> i32 {
              cf.br ^next(%x : i32) // Stays.
            ^next(%z: i32):
              return %z : i32
            }
        "##]],
        );
    }

    #[test]
    fn every_printed_location_is_unknown() {
        let outcome = Invocation::of(&PASS).run(&verified(TEXT).file().parts[0], Settings::new(Goal::LikeMlir));
        let options = PrintOptions { locations: Some(&|_| ("in.mlir", 1, 1)), ..PrintOptions::default() };
        expect![[r##"
            #loc = loc(unknown)
            module {
              func.func @f(%arg0: i32 {a.b = loc("b.py":3:4)} loc(unknown), %arg1: i32 loc(unknown)) -> i32 {
                cf.br ^bb1(%arg0 : i32) loc(#loc)
              ^bb1(%0: i32 loc(unknown)):  // pred: ^bb0
                return %0 : i32 loc(#loc)
              } loc(#loc)
            } loc(#loc)

        "##]]
        .assert_eq(&print(&outcome.result.unwrap(), &options));
    }
}
