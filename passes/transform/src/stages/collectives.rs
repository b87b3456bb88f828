//! Rewrites the collectives for which the target has no instruction.

mod combiner;
mod sizes;
mod subgroup;
mod uniformity;
mod workgroup;

use spirl_ir::enums::Capability;
use spirl_ir::{Attr, Body, NewOp, Op, OpKind, Type, ValueId, keys};

use self::sizes::WorkgroupSizes;
use crate::Goal;
use crate::context::Context;
use crate::convert::reduction_instruction;
use crate::pass::Attempt;
use crate::rewrite::{Patterns, Replacement, Rewriter, Rewritten, rewrite_all};

pub(crate) fn lower(module: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let mut has_any = false;
    for function in module.inners() {
        function.body.root().walk(&mut |op| has_any |= depends_on_active_lanes(op) || selects_matrix(op));
    }
    if !has_any {
        return Ok(());
    }
    uniformity::mark(module);
    let sizes = WorkgroupSizes::of(module);
    rewrite_all(module, cx, &mut Collectives { sizes }, None)
}

fn depends_on_active_lanes(op: Op<'_>) -> bool {
    match op.kind() {
        OpKind::GpuSubgroupReduce | OpKind::GpuAllReduce | OpKind::GpuBallot => true,
        OpKind::GpuSubgroupBroadcast => op.uses().len() == 1,
        _ => false,
    }
}

/// `spirv.Select` takes no cooperative matrix, so a branch must choose.
fn selects_matrix(op: Op<'_>) -> bool {
    op.kind() == OpKind::ArithSelect && op.result().ty().as_mma_matrix().is_some()
}

struct Collectives {
    sizes: WorkgroupSizes,
}

impl Patterns for Collectives {
    fn matches(&self, op: Op<'_>) -> bool {
        depends_on_active_lanes(op) || selects_matrix(op)
    }

    fn rewrite(&mut self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        let (op, target) = (rw.source(), rw.target());
        let is_narrow = op.operand_type(0).scalar().width().is_some_and(|width| width < 32);
        let result = match op.kind() {
            OpKind::GpuBallot | OpKind::GpuSubgroupBroadcast if target.supports(Capability::GroupNonUniformBallot) => {
                return Ok(Replacement::Keep);
            }
            OpKind::ArithSelect => replace_if(rw, rw.operand(0), rw.operand(2), |rw| Ok(rw.operand(1)))?,
            OpKind::GpuBallot => subgroup::ballot(rw),
            OpKind::GpuSubgroupBroadcast => subgroup::broadcast_first(rw)?,
            _ if is_narrow && op.attr(keys::OP).is_some() => reduce_in_words(rw),
            _ if reduction_instruction(op, &target, Goal::Complete).is_ok() => return Ok(Replacement::Keep),
            OpKind::GpuAllReduce => workgroup::reduce(rw, &self.sizes)?,
            _ => subgroup::reduce(rw, &self.sizes)?,
        };
        Ok(Replacement::value(result))
    }
}

/// Vulkan reduces narrower types only with a feature that no capability stands for, and SPIR-V has no order on `i1`.
fn reduce_in_words(rw: &mut Rewriter<'_>) -> ValueId {
    let op = rw.source();
    let (kind, attrs, ty) = (op.kind(), op.attrs().clone(), rw.result_type(0));
    let (word, widen, narrow) = match op.word(keys::OP) {
        _ if ty.scalar().as_float().is_some() => (Type::F32, OpKind::ArithExtF, OpKind::ArithTruncF),
        Some("minsi" | "maxsi") => (Type::I32, OpKind::ArithExtSI, OpKind::ArithTruncI),
        _ => (Type::I32, OpKind::ArithExtUI, OpKind::ArithTruncI),
    };
    let words = ty.with_scalar(word);
    let wide = rw.cast(widen, rw.operand(0), &words);
    let total = rw.emit.value(NewOp::new(kind).attrs(&attrs).operands([wide]).result(words));
    rw.cast(narrow, total, &ty)
}

/// Whether all invocations reach the op together, or none does.
fn is_uniform(rw: &Rewriter<'_>) -> bool {
    rw.source().attr(keys::UNIFORM).is_some()
}

/// A `gpu.subgroup_reduce` of the whole subgroup, which the lanes reach as they do the source.
fn reduce_subgroup(rw: &mut Rewriter<'_>, keyword: &str, value: ValueId) -> ValueId {
    let mut reduce = NewOp::new(OpKind::GpuSubgroupReduce).word(keys::OP, keyword);
    if is_uniform(rw) {
        reduce = reduce.attr(keys::UNIFORM, Attr::Unit);
    }
    rw.emit.value(reduce.operands([value]).result(rw.type_of(value)))
}

/// An op such as `gpu.lane_id`, as an `i32`.
fn query(rw: &mut Rewriter<'_>, op: NewOp) -> ValueId {
    let index = rw.emit.value(op.result(Type::Index));
    rw.cast(OpKind::ArithIndexCastUI, index, &Type::I32)
}

fn along(rw: &mut Rewriter<'_>, kind: OpKind) -> [ValueId; 3] {
    ["x", "y", "z"].map(|axis| query(rw, NewOp::new(kind).word(keys::DIMENSION, axis)))
}

/// How many invocations the workgroup has.
fn invocation_count(rw: &mut Rewriter<'_>) -> ValueId {
    let [x, y, z] = along(rw, OpKind::GpuBlockDim);
    let plane = rw.mul(x, y);
    rw.mul(plane, z)
}

/// For a `count` of at least 1.
fn divide_up(rw: &mut Rewriter<'_>, count: ValueId, divisor: ValueId) -> ValueId {
    let last = rw.arith_with(OpKind::ArithSubI, count, 1);
    let quotient = rw.arith(OpKind::ArithDivUI, last, divisor);
    rw.arith_with(OpKind::ArithAddI, quotient, 1)
}

/// A loop from `first` up to `end` that carries one value.
fn fold(
    rw: &mut Rewriter<'_>,
    (first, end): (i64, ValueId),
    initial: ValueId,
    turn: impl FnOnce(&mut Rewriter<'_>, ValueId, ValueId) -> Rewritten<ValueId>,
) -> Rewritten<ValueId> {
    let [first, step] = [first, 1].map(|number| rw.int(number, &Type::I32));
    let turn = |rw: &mut Rewriter<'_>, counter, carried: &[ValueId]| Ok([turn(rw, counter, carried[0])?][..].into());
    Ok(rw.for_loop([first, end, step], &[initial], turn)?[0])
}

/// What `then` gives where the condition holds, and elsewhere `otherwise`.
fn replace_if(
    rw: &mut Rewriter<'_>,
    condition: ValueId,
    otherwise: ValueId,
    then: impl FnOnce(&mut Rewriter<'_>) -> Rewritten<ValueId>,
) -> Rewritten<ValueId> {
    let ty = rw.type_of(otherwise);
    Ok(rw.if_else(condition, &[ty], |rw| Ok([then(rw)?][..].into()), |_| Ok([otherwise][..].into()))?[0])
}
