//! Ops that the invocations of a workgroup or a subgroup carry out together.

use spirl_ir::enums::{GroupOperation, Scope, Version};
use spirl_ir::ops::Family;
use spirl_ir::release_rules::SUBGROUP_SCOPE;
use spirl_ir::types::Signedness;
use spirl_ir::{Code, Op, OpKind, keys};

use super::support::{Literal, bad_attr, bad_op, bad_operand, components, is_result_of, is_unreadable, literal};
use crate::context::{Check, Context};
use crate::mlir::row::WRONG_ATTRIBUTE;

pub(super) const EXECUTION_SCOPE: Code = Code::new(
    "execution-scope",
    "A group op runs across a `Workgroup` or a `Subgroup`. Votes, quad swaps and counting a ballot's bits run only \
     across a `Subgroup`, and since MLIR 24 so does every non-uniform op but a rotation.",
);

pub(super) const INVOCATION_ID: Code = Code::new(
    "invocation-id",
    "The operand that picks an invocation is not of the kind that the op needs. `spirv.GroupBroadcast` takes up to \
     three coordinates, and a shuffle takes an integer that is not signed. `spirv.GroupNonUniformBroadcast` takes a \
     constant, unless the module's `spirv.target_env` is for SPIR-V 1.5 or later.",
);

pub(super) const CLUSTER_SIZE: Code = Code::new(
    "cluster-size",
    "A cluster size is a `spirv.Constant` that is a power of two. `ClusteredReduce` cannot do without one. The \
     size and the stride of a `gpu.subgroup_reduce`'s cluster, and the width of a `gpu.rotate`, are powers of two too.",
);

pub(super) fn check(op: Op<'_>, cx: &Context<'_>) -> Check {
    scope(op, cx)?;
    match op.kind() {
        OpKind::GroupBroadcast => local_id(op),
        OpKind::GroupNonUniformBroadcast => broadcast_id(op, cx),
        OpKind::GroupNonUniformShuffle
        | OpKind::GroupNonUniformShuffleDown
        | OpKind::GroupNonUniformShuffleUp
        | OpKind::GroupNonUniformShuffleXor => shuffle_id(op),
        _ if op.family() == Family::NonUniformArithmetic => cluster_size(op, 1),
        OpKind::GroupNonUniformRotateKHR => cluster_size(op, 2),
        OpKind::GroupNonUniformQuadSwap => direction(op),
        _ => Ok(()),
    }
}

fn scope(op: Op<'_>, cx: &Context<'_>) -> Check {
    let subgroup_only = matches!(
        op.kind(),
        OpKind::GroupNonUniformAll
            | OpKind::GroupNonUniformAny
            | OpKind::GroupNonUniformAllEqual
            | OpKind::GroupNonUniformBallotBitCount
            | OpKind::GroupNonUniformBroadcastFirst
            | OpKind::GroupNonUniformQuadSwap
    );
    let may_be_wider = op.family() == Family::Group || op.kind() == OpKind::GroupNonUniformRotateKHR;
    match op.enum_attr(keys::EXECUTION_SCOPE) {
        None | Some(Scope::Subgroup) => Ok(()),
        Some(Scope::Workgroup) if may_be_wider => Ok(()),
        Some(Scope::Workgroup) if !subgroup_only => cx.enforce(SUBGROUP_SCOPE, || {
            bad_attr(op, keys::EXECUTION_SCOPE, EXECUTION_SCOPE, "expected the scope `Subgroup`, found `Workgroup`")
        }),
        Some(found) => {
            let expected = if subgroup_only { "`Subgroup`" } else { "`Workgroup` or `Subgroup`" };
            bad_attr(
                op,
                keys::EXECUTION_SCOPE,
                EXECUTION_SCOPE,
                format!("expected the scope {expected}, found `{found}`"),
            )
        }
    }
}

fn direction(op: Op<'_>) -> Check {
    if (op.uses().len() > 1) != op.attr(keys::DIRECTION).is_some() {
        return Ok(());
    }
    bad_op(op, WRONG_ATTRIBUTE, "a quad swap takes one `direction`, as an attribute or as an operand")
}

fn local_id(op: Op<'_>) -> Check {
    let id = op.operand_type(1);
    if components(id) <= 3 {
        return Ok(());
    }
    bad_operand(op, 1, INVOCATION_ID, format!("expected a local id of at most 3 components, found `{id}`"))
}

fn broadcast_id(op: Op<'_>, cx: &Context<'_>) -> Check {
    let id = op.operand(1);
    let may_vary = cx.module.target_version.is_some_and(|version| version >= Version::V1_5);
    if may_vary || is_result_of(id, &[OpKind::Constant, OpKind::ReferenceOf]) || is_unreadable(id) {
        return Ok(());
    }
    bad_operand(op, 1, INVOCATION_ID, "the id must be a constant, unless `spirv.target_env` is for v1.5 or later")
}

fn shuffle_id(op: Op<'_>) -> Check {
    let id = op.operand_type(1);
    if id.as_int().is_none_or(|int| int.sign != Signedness::Signed) {
        return Ok(());
    }
    bad_operand(op, 1, INVOCATION_ID, format!("expected a signless or unsigned integer, found `{id}`"))
}

/// `index` is where the op has its cluster size, if it has one.
fn cluster_size(op: Op<'_>, index: usize) -> Check {
    match op.operands().nth(index).map(literal) {
        None if op.enum_attr(keys::GROUP_OPERATION) == Some(GroupOperation::ClusteredReduce) => {
            bad_attr(op, keys::GROUP_OPERATION, CLUSTER_SIZE, "`ClusteredReduce` needs a `cluster_size(...)`")
        }
        Some(Literal::NotConstant) => {
            bad_operand(op, index, CLUSTER_SIZE, "the cluster size must be a `spirv.Constant`")
        }
        Some(Literal::Known(size)) if !size.cast_unsigned().is_power_of_two() => {
            bad_operand(op, index, CLUSTER_SIZE, format!("expected a power of two as the cluster size, found {size}"))
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::{check, check_body};

    #[test]
    fn the_scope_is_a_group() {
        check_body(
            "%x: f32, %c: i1",
            "
  %0 = spirv.GroupFAdd <Workgroup> <Reduce> %x : f32
  %1 = spirv.GroupNonUniformElect <Device> : i1
  //                              ^^^^^^^^ execution-scope: `Workgroup` or `Subgroup`, found `Device`
  %2 = spirv.GroupNonUniformAny <Workgroup> %c : i1
  //                            ^^^^^^^^^^^ execution-scope: the scope `Subgroup`, found `Workgroup`
",
        );
    }

    #[test]
    fn an_id_is_of_the_kind_that_the_op_needs() {
        check_body(
            "%x: f32, %id: si32, %ids: vector<4xi32>",
            "
  %first = spirv.Constant 0 : i32
  %0 = spirv.GroupNonUniformBroadcast <Subgroup> %x, %first : f32, i32
  %1 = spirv.GroupNonUniformBroadcast <Subgroup> %x, %id : f32, si32
  //                                                 ^^^ invocation-id: must be a constant
  %2 = spirv.GroupNonUniformShuffleUp <Subgroup> %x, %id : f32, si32
  //                                                 ^^^ invocation-id: signless or unsigned
  %3 = spirv.GroupBroadcast <Subgroup> %x, %ids : f32, vector<4xi32>
  //                                       ^^^^ invocation-id: at most 3 components
",
        );
    }

    #[test]
    fn a_later_target_broadcasts_from_any_id() {
        check(
            r#"
#target = #spirv.target_env<#spirv.vce<v1.5, [Shader, Linkage, GroupNonUniformBallot], []>, #spirv.resource_limits<>>
module attributes {spirv.target_env = #target} {
  spirv.module Logical GLSL450 {
    spirv.func @f(%id: i32) "None" {
      %0 = spirv.GroupNonUniformBroadcast <Subgroup> %id, %id : i32, i32
      spirv.Return
    }
  }
}
"#,
        );
    }

    #[test]
    fn a_cluster_size_is_a_constant_power_of_two() {
        check_body(
            "%n: i32",
            "
  %six = spirv.Constant 6 : i32
  %eight = spirv.Constant 8 : i32
  %0 = spirv.GroupNonUniformIMul <Subgroup> <ClusteredReduce> %n cluster_size(%eight) : i32, i32 -> i32
  %1 = spirv.GroupNonUniformIMul <Subgroup> <ClusteredReduce> %n : i32 -> i32
  //                                        ^^^^^^^^^^^^^^^^^ cluster-size: needs a `cluster_size(...)`
  %2 = spirv.GroupNonUniformIMul <Subgroup> <Reduce> %n cluster_size(%n) : i32, i32 -> i32
  //                                                                 ^^ cluster-size: a `spirv.Constant`
  %3 = spirv.GroupNonUniformRotateKHR <Subgroup> %n, %n, cluster_size(%six) : i32, i32, i32 -> i32
  //                                                                  ^^^^ cluster-size: found 6
",
        );
    }

    #[test]
    fn the_newest_release_keeps_non_uniform_ops_in_a_subgroup() {
        crate::tests::check_newest(
            "%n: i32",
            r#"
%0 = spirv.GroupIAdd <Workgroup> <Reduce> %n : i32
%1 = spirv.GroupNonUniformElect <Workgroup> : i1
//                              ^^^^^^^^^^^ execution-scope: expected the scope `Subgroup`"#,
        );
    }
}
