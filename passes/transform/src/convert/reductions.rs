//! Which reductions are one instruction of SPIR-V. A stage rewrites the others before the conversion.

use spirl_ir::OpKind::{self, *};
use spirl_ir::enums::Capability;
use spirl_ir::{Attr, Op, keys};
use spirl_verify::Target;

use super::Converted;
use crate::Goal;

/// The instruction for the active invocations, and the one that all of them must reach, if there is one.
fn instructions(keyword: &str, is_float: bool) -> Converted<(OpKind, Option<OpKind>)> {
    Ok(match keyword {
        "add" if is_float => (GroupNonUniformFAdd, Some(GroupFAdd)),
        "mul" if is_float => (GroupNonUniformFMul, Some(GroupFMul)),
        "add" => (GroupNonUniformIAdd, Some(GroupIAdd)),
        "mul" => (GroupNonUniformIMul, Some(GroupIMul)),
        "minui" => (GroupNonUniformUMin, Some(GroupUMin)),
        "minsi" => (GroupNonUniformSMin, Some(GroupSMin)),
        "maxui" => (GroupNonUniformUMax, Some(GroupUMax)),
        "maxsi" => (GroupNonUniformSMax, Some(GroupSMax)),
        "minnumf" | "minimumf" | "minimumnumf" => (GroupNonUniformFMin, Some(GroupFMin)),
        "maxnumf" | "maximumf" | "maximumnumf" => (GroupNonUniformFMax, Some(GroupFMax)),
        "and" => (GroupNonUniformBitwiseAnd, None),
        "or" => (GroupNonUniformBitwiseOr, None),
        "xor" => (GroupNonUniformBitwiseXor, None),
        _ => return Err(format!("`{keyword}` does not say how it compares")),
    })
}

/// The instruction that does a reduction on a target, or why there is none.
pub(crate) fn reduction_instruction(op: Op<'_>, target: &Target, goal: Goal) -> Converted<OpKind> {
    let ty = op.operand_type(0);
    let keyword = op.word(keys::OP).ok_or("no instruction combines by a region; `compile` and an edit take it")?;
    let (non_uniform, uniform) = instructions(keyword, ty.scalar().as_float().is_some())?;
    let cluster = op.attr(keys::CLUSTER_SIZE).and_then(Attr::as_int);
    // A shader has the uniform instructions only by a vendor's extension, which MLIR takes all the same.
    if let Some(uniform) = uniform
        && op.attr(keys::UNIFORM).is_some()
        && cluster.is_none()
        && ty.as_vector().is_none()
        && (target.is_kernel() || goal == Goal::LikeMlir)
        && target.supports(Capability::Groups)
        && (keyword != "mul" || target.supports(Capability::GroupUniformArithmeticKHR))
    {
        return Ok(uniform);
    }
    if op.kind() == GpuAllReduce && goal == Goal::Complete {
        return Err("no API runs a non-uniform instruction across a workgroup".to_owned());
    }
    let Some(size) = cluster else { return target.need(Capability::GroupNonUniformArithmetic).map(|()| non_uniform) };
    if op.attr(keys::CLUSTER_STRIDE).is_some() {
        return Err("no instruction has clusters with a stride; `compile` and an edit take them".to_owned());
    }
    if size < 0 || goal == Goal::Complete && target.subgroup_size().is_some_and(|lanes| size > lanes) {
        return Err("its cluster is larger than the target's subgroup".to_owned());
    }
    if goal == Goal::Complete && !target.has_device() {
        return Err("not every device with subgroups has clusters, so only a written target counts".to_owned());
    }
    target.need(Capability::GroupNonUniformClustered).map(|()| non_uniform)
}
