//! `spirv-rewrite-inserts`: a chain of inserts that sets every member in order becomes one construct.

use rustc_hash::FxHashMap;
use spirl_ir::{Body, Op, OpId, OpKind, Type, keys};

use crate::Pass;
use crate::context::Context;
use crate::pass::Attempt;

pub(crate) static REWRITE_INSERTS: Pass = Pass {
    name: "spirv-rewrite-inserts",
    summary: "Turns a chain of `spirv.CompositeInsert` that sets every member into a `spirv.CompositeConstruct`.",
    options: &[],
    run: in_spirv_modules,
};

fn in_spirv_modules(body: &mut Body, cx: &mut Context<'_>) -> Attempt {
    if matches!(body.root().kind(), OpKind::Module | OpKind::Func) {
        return cx.each_body(body, &mut |body, cx| {
            rewrite(body, cx);
            Ok(())
        });
    }
    let stubs: Vec<OpId> = body.stubs().filter(|&stub| cx.is_in_focus(stub)).map(|stub| stub.id).collect();
    stubs.into_iter().try_for_each(|stub| cx.enter(body, stub, in_spirv_modules))
}

fn rewrite(body: &mut Body, cx: &Context<'_>) {
    let chains = complete_chains(body, cx);
    let objects = |chain: &Vec<OpId>| chain.iter().map(|&insert| body.op(insert).uses()[0]).collect::<Vec<_>>();
    let constituents: Vec<_> = chains.iter().map(objects).collect();
    for (&last, constituents) in chains.iter().filter_map(|chain| chain.last()).zip(constituents) {
        body.set_kind(last, OpKind::CompositeConstruct);
        body.set_operands(last, constituents);
        body.attrs_mut(last).remove(keys::INDICES);
    }
    let mut use_counts = body.use_counts();
    let mut is_erased = vec![false; body.op_bound()];
    for insert in chains.iter().flat_map(|chain| chain.iter().rev().skip(1)).map(|&insert| body.op(insert)) {
        if use_counts[insert.result().id.index()] == 0 && !std::mem::replace(&mut is_erased[insert.id.index()], true) {
            use_counts[insert.uses()[1].index()] -= 1;
        }
    }
    body.retain_ops(|op| !is_erased[op.id.index()]);
}

/// The chains whose last insert is in focus, each from the insert of member 0 to that of the last member.
fn complete_chains(body: &Body, cx: &Context<'_>) -> Vec<Vec<OpId>> {
    let mut inserts: Vec<(u64, Op<'_>)> = Vec::new();
    body.root().walk(&mut |op| inserts.extend(member_set_by(op).map(|member| (member, op))));
    inserts.sort_by_key(|&(member, _)| member);
    // For each insert that has set all members up to its own: that member, and the insert before it.
    let mut links: FxHashMap<OpId, (u64, Option<OpId>)> = FxHashMap::default();
    let mut chains = Vec::new();
    for (member, op) in inserts {
        let leads_here = |before: &OpId| links.get(before).is_some_and(|link| link.0 + 1 == member);
        let before = op.operand(1).defining_op().map(|before| before.id).filter(leads_here);
        if member > 0 && before.is_none() {
            continue;
        }
        links.insert(op.id, (member, before));
        if op.result().ty().member_count() == Some(member + 1) && cx.is_in_focus(op) {
            let mut chain: Vec<OpId> = std::iter::successors(Some(op.id), |insert| links[insert].1).collect();
            chain.reverse();
            chains.push(chain);
        }
    }
    chains
}

/// The member that an insert sets as a whole, if a construct could stand in its place.
fn member_set_by(op: Op<'_>) -> Option<u64> {
    if op.kind() != OpKind::CompositeInsert
        || op.parent()?.kind() == OpKind::SpecConstantOperation
        || matches!(op.result().ty(), Type::ArmTensor(_))
    {
        return None;
    }
    let [member] = op.attr(keys::INDICES)?.as_array()? else { return None };
    member.as_int()?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;
    use crate::tests::check;
    use crate::{Goal, Invocation, Settings};

    #[test]
    fn only_a_whole_chain_in_order_becomes_a_construct() {
        let text = r#"spirv.module Logical GLSL450 {
          spirv.func @f(%v: vector<3xf32>, %x: f32, %y: f32, %z: f32) -> vector<3xf32> "None" {
            %0 = spirv.CompositeInsert %x, %v[0 : i32] : f32 into vector<3xf32>
            %1 = spirv.CompositeInsert %y, %0[1 : i32] : f32 into vector<3xf32>
            %whole = spirv.CompositeInsert %z, %1[2 : i32] : f32 into vector<3xf32>
            %gap = spirv.CompositeInsert %z, %0[2 : i32] : f32 into vector<3xf32>
            %sum = spirv.FAdd %whole, %gap : vector<3xf32>
            spirv.ReturnValue %sum : vector<3xf32>
          }
        }"#;
        check(
            &Invocation::of(&REWRITE_INSERTS),
            Settings::new(Goal::LikeMlir),
            text,
            expect![[r#"
            module {
              spirv.module Logical GLSL450 {
                spirv.func @f(%arg0: vector<3xf32>, %arg1: f32, %arg2: f32, %arg3: f32) -> vector<3xf32> "None" {
                  %0 = spirv.CompositeInsert %arg1, %arg0[0 : i32] : f32 into vector<3xf32>
                  %1 = spirv.CompositeConstruct %arg1, %arg2, %arg3 : (f32, f32, f32) -> vector<3xf32>
                  %2 = spirv.CompositeInsert %arg3, %0[2 : i32] : f32 into vector<3xf32>
                  %3 = spirv.FAdd %1, %2 : vector<3xf32>
                  spirv.ReturnValue %3 : vector<3xf32>
                }
              }
            }
        "#]],
        );
    }
}
