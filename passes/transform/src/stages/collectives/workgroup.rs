//! `gpu.all_reduce` by way of workgroup memory, for any size of workgroup and of subgroup.
//!
//! Each contributor, a subgroup or else an invocation, has a slot. Where there are more of them than slots, neighbours
//! share one and add to it in turns. Then every invocation folds the slots, so values combine in the order of their ids.

use spirl_ir::OpKind::*;
use spirl_ir::enums::{Capability, StorageClass};
use spirl_ir::types::{Extent, Interned, MemRefType, ShapedType};
use spirl_ir::{Attr, NewOp, Type, ValueId, keys};

use super::combiner::combine;
use super::sizes::WorkgroupSizes;
use super::{along, divide_up, fold, invocation_count, is_uniform, query, reduce_subgroup, replace_if};
use crate::rewrite::{Rewriter, Rewritten, Values};

/// One turn is then enough for 1,024 invocations in subgroups of 32.
const SLOTS: i64 = 32;

/// Mesa's software driver miscounts the subgroups where a row ends within one. Its own have fewer lanes than this.
const SAFE_ROW: i64 = 32;

struct Contribution {
    value: ValueId,
    /// Counts from 0 to `count`.
    id: ValueId,
    count: ValueId,
    /// Whether this invocation is the one to write it.
    is_writer: ValueId,
}

pub(super) fn reduce(rw: &mut Rewriter<'_>, sizes: &WorkgroupSizes) -> Rewritten<ValueId> {
    if !is_uniform(rw) {
        return Err("it takes barriers, and some invocations may not reach it; mark it `uniform` if all do".to_owned());
    }
    let Contribution { value, id, count, is_writer } = contribution(rw, sizes);
    let slots = Slots::allocate(rw);
    let [zero, one, room] = [0, 1, SLOTS].map(|number| rw.int(number, &Type::I32));
    let turns = divide_up(rw, count, room);
    let (slot, own_turn) = (rw.arith(ArithDivUI, id, turns), rw.arith(ArithRemUI, id, turns));
    rw.for_loop([zero, turns, one], &[], |rw, turn, _| {
        let is_own = rw.compare("eq", turn, own_turn);
        let writes = rw.and(is_own, is_writer);
        rw.if_then(writes, |rw| {
            let is_later = rw.compare("ne", turn, zero);
            let total = replace_if(rw, is_later, value, |rw| {
                let earlier = slots.load(rw, slot);
                combine(rw, earlier, value)
            })?;
            slots.store(rw, slot, total);
            Ok(())
        })?;
        rw.emit.op(NewOp::new(GpuBarrier));
        Ok(Values::new())
    })?;

    let (filled, first) = (divide_up(rw, count, turns), slots.load(rw, zero));
    let total = fold(rw, (1, filled), first, |rw, slot, total| {
        let next = slots.load(rw, slot);
        combine(rw, total, next)
    })?;
    // In a loop, or in a helper that is called again, the next writes must wait for these reads.
    rw.emit.op(NewOp::new(GpuBarrier));
    Ok(total)
}

fn contribution(rw: &mut Rewriter<'_>, sizes: &WorkgroupSizes) -> Contribution {
    let value = rw.operand(0);
    // Vulkan reduces an `i64` only with a feature that no capability stands for.
    if let Some(keyword) = rw.source().word(keys::OP)
        && rw.target().supports(Capability::GroupNonUniformArithmetic)
        && rw.type_of(value) != Type::I64
        && sizes.have_rows_of_whole(SAFE_ROW)
    {
        let [lane, id, count] = [GpuLaneId, GpuSubgroupId, GpuNumSubgroups].map(|kind| query(rw, NewOp::new(kind)));
        let first = reduce_subgroup(rw, "minui", lane);
        let is_writer = rw.compare("eq", lane, first);
        return Contribution { value: reduce_subgroup(rw, keyword, value), id, count, is_writer };
    }
    let ([x, y, z], [width, height, _]) = (along(rw, GpuThreadId), along(rw, GpuBlockDim));
    let mut id = z;
    for (extent, place) in [(height, y), (width, x)] {
        let earlier = rw.mul(id, extent);
        id = rw.add(earlier, place);
    }
    Contribution { value, id, count: invocation_count(rw), is_writer: rw.bool(true) }
}

struct Slots {
    memory: ValueId,
    element: Type,
    /// Narrow integers take a word each, as they might otherwise share one and need atomics.
    stored: Type,
}

impl Slots {
    fn allocate(rw: &mut Rewriter<'_>) -> Slots {
        let element = rw.result_type(0);
        let stored = if element.as_int().is_some_and(|int| int.width < 32) { Type::I32 } else { element.clone() };
        let memref = MemRefType {
            shaped: ShapedType { shape: Some(vec![Extent::Fixed(SLOTS as u64)]), element: stored.clone() },
            layout: None,
            memory_space: Some(Attr::of_enum(StorageClass::Workgroup)),
        };
        let allocation = NewOp::new(MemRefAlloc).group([]).group([]).result(Type::MemRef(Interned::new(memref)));
        Slots { memory: rw.emit.value(allocation.named("slots")), element, stored }
    }

    fn load(&self, rw: &mut Rewriter<'_>, slot: ValueId) -> ValueId {
        let index = rw.cast(ArithIndexCastUI, slot, &Type::Index);
        let stored = rw.load(self.memory, &[index]);
        rw.cast(ArithTruncI, stored, &self.element)
    }

    fn store(&self, rw: &mut Rewriter<'_>, slot: ValueId, value: ValueId) {
        let (index, stored) = (rw.cast(ArithIndexCastUI, slot, &Type::Index), rw.cast(ArithExtUI, value, &self.stored));
        rw.store(stored, self.memory, &[index]);
    }
}
