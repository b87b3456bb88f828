//! `spirv-canonicalize-gl`: comparisons and selects that bound a value become one GLSL clamp.

use spirl_ir::{Body, Op, OpId, OpKind, Value};
use spirl_verify::Flavor;

use super::canonicalize::{Plan, Rewrite, simplify};
use crate::context::Context;
use crate::pass::Attempt;
use crate::{Goal, Pass};

pub(crate) static CANONICALIZE_GL: Pass = Pass {
    name: "spirv-canonicalize-gl",
    summary: "Turns comparisons and selects into GLSL clamps, and folds constants.",
    options: &[],
    run,
};

fn run(body: &mut Body, cx: &mut Context<'_>) -> Attempt {
    if cx.settings.goal == Goal::Complete && Flavor::of(body.root()) == Flavor::Kernel {
        cx.skip(body.root(), "an OpenCL module cannot use GLSL instructions");
        return Ok(());
    }
    let stubs: Vec<OpId> = body.stubs().filter(|&stub| cx.is_in_focus(stub)).map(|stub| stub.id).collect();
    stubs.into_iter().try_for_each(|stub| cx.enter(body, stub, run))?;
    simplify(body, cx, &Plan::with_patterns(vec![clamp]));
    Ok(())
}

/// `lhs < rhs ? then : otherwise`, or the same with `<=`.
struct OrderedSelect<'a> {
    comparison: OpKind,
    lhs: Value<'a>,
    rhs: Value<'a>,
    then: Value<'a>,
    otherwise: Value<'a>,
}

impl<'a> OrderedSelect<'a> {
    fn of(value: Value<'a>) -> Option<OrderedSelect<'a>> {
        let select = value.defining_op().filter(|op| op.kind() == OpKind::Select)?;
        let comparison = select.operand(0).defining_op().filter(|op| clamp_for(op.kind()).is_some())?;
        Some(OrderedSelect {
            comparison: comparison.kind(),
            lhs: comparison.operand(0),
            rhs: comparison.operand(1),
            then: select.operand(1),
            otherwise: select.operand(2),
        })
    }
}

fn clamp_for(comparison: OpKind) -> Option<OpKind> {
    match comparison {
        OpKind::FOrdLessThan | OpKind::FOrdLessThanEqual => Some(OpKind::GlFClamp),
        OpKind::SLessThan | OpKind::SLessThanEqual => Some(OpKind::GlSClamp),
        OpKind::ULessThan | OpKind::ULessThanEqual => Some(OpKind::GlUClamp),
        _ => None,
    }
}

fn clamp(op: Op<'_>) -> Option<Rewrite> {
    let upper = OrderedSelect::of(op.result()).filter(|upper| upper.then == upper.lhs)?;
    let maximum = |value| {
        OrderedSelect::of(value)
            .filter(|max| max.comparison == upper.comparison && max.then == max.rhs && max.otherwise == max.lhs)
    };
    let operands = if upper.otherwise == upper.rhs {
        // raised = min < x ? x : min; raised < max ? raised : max
        maximum(upper.lhs).map(|raised| [raised.rhs, raised.lhs, upper.rhs])
    } else {
        // raised = x < min ? min : x; max < x ? max : raised
        maximum(upper.otherwise)
            .filter(|raised| raised.lhs == upper.rhs)
            .map(|raised| [raised.lhs, raised.rhs, upper.lhs])
    };
    Some(Rewrite::becomes(clamp_for(upper.comparison)?, operands?))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;
    use crate::tests::check;
    use crate::{Invocation, Settings};

    #[test]
    fn both_orders_become_a_clamp_unless_the_comparisons_differ() {
        let text = "func.func @f(%x: i32, %min: i32, %max: i32) -> (i32, i32, i32) {
          %above = spirv.SLessThan %min, %x : i32
          %raised = spirv.Select %above, %x, %min : i1, i32
          %below = spirv.SLessThan %raised, %max : i32
          %signed = spirv.Select %below, %raised, %max : i1, i32
          %under = spirv.ULessThanEqual %x, %min : i32
          %lifted = spirv.Select %under, %min, %x : i1, i32
          %over = spirv.ULessThanEqual %max, %x : i32
          %unsigned = spirv.Select %over, %max, %lifted : i1, i32
          %other = spirv.ULessThan %raised, %max : i32
          %mixed = spirv.Select %other, %raised, %max : i1, i32
          return %signed, %unsigned, %mixed : i32, i32, i32
        }";
        check(
            &Invocation::of(&CANONICALIZE_GL),
            Settings::new(Goal::LikeMlir),
            text,
            expect![[r#"
            module {
              func.func @f(%arg0: i32, %arg1: i32, %arg2: i32) -> (i32, i32, i32) {
                %0 = spirv.SLessThan %arg1, %arg0 : i32
                %1 = spirv.Select %0, %arg0, %arg1 : i1, i32
                %2 = spirv.GL.SClamp %arg0, %arg1, %arg2 : i32
                %3 = spirv.GL.UClamp %arg0, %arg1, %arg2 : i32
                %4 = spirv.ULessThan %1, %arg2 : i32
                %5 = spirv.Select %4, %1, %arg2 : i1, i32
                return %2, %3, %5 : i32, i32, i32
              }
            }
        "#]],
        );
    }

    #[test]
    fn an_edit_leaves_an_opencl_module() {
        let text = "spirv.module Physical64 OpenCL {}";
        check(
            &Invocation::of(&CANONICALIZE_GL),
            Settings::new(Goal::Complete),
            text,
            expect![[r#"
            // line 1: pass-skipped: an OpenCL module cannot use GLSL instructions
            module {
              spirv.module Physical64 OpenCL {
              }
            }
        "#]],
        );
    }
}
