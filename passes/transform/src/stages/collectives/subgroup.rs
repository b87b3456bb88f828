//! The collectives of a subgroup, by shuffles or by reductions of all its active lanes.
//!
//! A shuffle from a lane that is not active gives garbage. So shuffles serve only where every lane takes part, and
//! even there a subgroup may lack its last lanes.

use spirl_ir::OpKind::*;
use spirl_ir::enums::Capability;
use spirl_ir::{Attr, NewOp, Type, ValueId, keys};

use super::combiner::combine;
use super::sizes::WorkgroupSizes;
use super::{divide_up, fold, invocation_count, is_uniform, query, reduce_subgroup, replace_if};
use crate::rewrite::{Rewriter, Rewritten};

/// Far more than any subgroup has, and small enough that a cluster's span fits an `i32`.
const MOST_LANES: i64 = 1 << 15;

#[derive(Clone, Copy)]
struct Cluster {
    size: i64,
    stride: i64,
}

impl Cluster {
    fn of(rw: &Rewriter<'_>) -> Option<Cluster> {
        let number = |name| Some(i64::from(rw.source().attr(name).and_then(Attr::as_int)? as u32).min(MOST_LANES));
        Some(Cluster { size: number(keys::CLUSTER_SIZE)?, stride: number(keys::CLUSTER_STRIDE).unwrap_or(1) })
    }

    /// How many lanes `stride` clusters take together.
    fn span(self) -> i64 {
        self.size * self.stride
    }
}

pub(super) fn reduce(rw: &mut Rewriter<'_>, sizes: &WorkgroupSizes) -> Rewritten<ValueId> {
    let (target, cluster) = (rw.target(), Cluster::of(rw));
    let has_shuffles = target.supports(Capability::GroupNonUniformShuffle);
    match (target.need(Capability::GroupNonUniformArithmetic), cluster) {
        _ if has_shuffles && is_uniform(rw) => by_shuffles(rw, cluster, sizes),
        (Ok(()), Some(cluster)) => by_turns(rw, cluster),
        // Only the keyword can be in the instruction's way, and combining says what is wrong with that.
        (Ok(()), None) => combine(rw, rw.operand(0), rw.operand(0)),
        (Err(lack), _) if has_shuffles => {
            Err(format!("{lack}, and shuffles serve only if every lane takes part; mark it `uniform` if they do"))
        }
        (Err(lack), _) => Err(format!("{lack}, and `GroupNonUniformShuffle` too")),
    }
}

/// Before each step, every lane has the total of its block of the cluster. It adds that of the block beside it, as
/// told by that block's first lane, which exists if any of its lanes does.
fn by_shuffles(rw: &mut Rewriter<'_>, cluster: Option<Cluster>, sizes: &WorkgroupSizes) -> Rewritten<ValueId> {
    let [lane, width] = [GpuLaneId, GpuSubgroupSize].map(|kind| query(rw, NewOp::new(kind)));
    let lanes = lane_count(rw, [lane, width], cluster, sizes)?;
    let steps = match cluster {
        Some(cluster) => rw.int(cluster.size.trailing_zeros().into(), &Type::I32),
        None => {
            let last = rw.arith_with(ArithSubI, width, 1);
            let (bits, unused) = (rw.int(32, &Type::I32), rw.emit.cast(MathCtlz, last, &Type::I32, ""));
            rw.sub(bits, unused)
        }
    };
    let stride = rw.int(cluster.map_or(1, |cluster| cluster.stride), &Type::I32);
    fold(rw, (0, steps), rw.operand(0), |rw, step, total| {
        let distance = rw.arith(ArithShLI, stride, step);
        let opposite = rw.arith(ArithXOrI, lane, distance);
        let block_bits = rw.sub(distance, stride);
        let into_block = rw.and(opposite, block_bits);
        let source = rw.sub(opposite, into_block);
        let exists = rw.compare("ult", source, lanes);
        let source = rw.select(exists, source, lane);
        let shuffle = NewOp::new(GpuShuffle).word(keys::MODE, "idx").operands([total, source, width]);
        let shuffle = rw.emit.op(shuffle.results([rw.type_of(total), Type::BOOL]));
        let combined = combine(rw, total, rw.results_of(shuffle)[0])?;
        Ok(rw.select(exists, combined, total))
    })
}

/// A bound that the lanes of this lane's cluster are below just if they exist.
fn lane_count(
    rw: &mut Rewriter<'_>,
    [lane, width]: [ValueId; 2],
    cluster: Option<Cluster>,
    sizes: &WorkgroupSizes,
) -> Rewritten<ValueId> {
    let target = rw.target();
    // OpenCL gives each subgroup's own size.
    if target.is_kernel() || cluster.is_some_and(|cluster| sizes.have_rows_of_whole(cluster.span())) {
        return Ok(width);
    }
    let Err(lack) = target.need(Capability::GroupNonUniformArithmetic) else {
        let last = reduce_subgroup(rw, "maxui", lane);
        return Ok(rw.arith_with(ArithAddI, last, 1));
    };
    if !sizes.fill_subgroups_in_order(target.subgroup_size().unwrap_or(MOST_LANES)) {
        return Err(format!("{lack}, and shuffles cannot tell which lanes exist where a row ends within a subgroup"));
    }
    let (all, subgroup) = (invocation_count(rw), query(rw, NewOp::new(GpuSubgroupId)));
    let earlier = rw.mul(subgroup, width);
    let left = rw.sub(all, earlier);
    Ok(rw.arith(ArithMinUI, left, width))
}

/// Each cluster has a turn in which only its lanes are active.
fn by_turns(rw: &mut Rewriter<'_>, cluster: Cluster) -> Rewritten<ValueId> {
    let [lane, width] = [GpuLaneId, GpuSubgroupSize].map(|kind| query(rw, NewOp::new(kind)));
    let [span, stride] = [cluster.span(), cluster.stride].map(|number| rw.int(number, &Type::I32));
    let earlier_spans = rw.arith(ArithDivUI, lane, span);
    let (earlier, in_span) = (rw.mul(earlier_spans, stride), rw.arith(ArithRemUI, lane, stride));
    let own_turn = rw.add(earlier, in_span);
    let spans = divide_up(rw, width, span);
    let turns = rw.mul(spans, stride);
    let turns = rw.arith(ArithMinUI, turns, width);

    let (value, keyword) = (rw.operand(0), rw.source().word(keys::OP).unwrap_or_default());
    let reduce = NewOp::new(GpuSubgroupReduce).word(keys::OP, keyword).operands([value]).result(rw.type_of(value));
    fold(rw, (0, turns), value, |rw, turn, total| {
        let is_own = rw.compare("eq", turn, own_turn);
        replace_if(rw, is_own, total, |rw| Ok(rw.emit.value(reduce)))
    })
}

pub(super) fn broadcast_first(rw: &mut Rewriter<'_>) -> Rewritten<ValueId> {
    let first = if rw.target().supports(Capability::GroupNonUniformArithmetic) {
        let lane = query(rw, NewOp::new(GpuLaneId));
        reduce_subgroup(rw, "minui", lane)
    } else if is_uniform(rw) {
        rw.int(0, &Type::I32)
    } else {
        return Err(
            "some lanes may not reach it, and the target lacks `GroupNonUniformBallot` to find the first".into()
        );
    };
    let broadcast = NewOp::new(GpuSubgroupBroadcast).word(keys::BROADCAST_TYPE, "specific_lane");
    Ok(rw.emit.value(broadcast.operands([rw.operand(0), first]).result(rw.result_type(0))))
}

/// Each lane gives its own bit.
pub(super) fn ballot(rw: &mut Rewriter<'_>) -> ValueId {
    let ty = rw.result_type(0);
    let bits = ty.width().unwrap_or_default().max(32);
    let word = Type::int(bits);
    let lane = query(rw, NewOp::new(GpuLaneId));
    let lane = rw.cast(ArithExtUI, lane, &word);
    let [zero, one, end] = [0, 1, bits.into()].map(|number| rw.int(number, &word));
    let has_bit = rw.compare("ult", lane, end);
    let is_set = rw.and(has_bit, rw.operand(0));
    let (vote, place) = (rw.select(is_set, one, zero), rw.select(is_set, lane, zero));
    let own = rw.arith(ArithShLI, vote, place);
    let all = reduce_subgroup(rw, "or", own);
    rw.cast(ArithTruncI, all, &ty)
}
