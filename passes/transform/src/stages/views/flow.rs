//! Which buffers each memref of a function may show, and what the function does with each.

use rustc_hash::{FxHashMap, FxHashSet};
use spirl_ir::graph::spread;
use spirl_ir::ops::Traits;
use spirl_ir::{Body, Op, OpKind, Origin, Region, Type, Value, ValueId, keys};

use super::allocations::variable_count;
use super::atomics::{ViewTarget, needs_integers};
use super::{has_fixed_sizes, has_open_layout};
use crate::geometry::entries;
use crate::rewrite::Rewritten;

/// An access is written once for each buffer that it may reach.
const MOST_CHOICES: usize = 16;

#[derive(Default)]
pub(super) struct Flow {
    /// A buffer's position here is its number.
    pub(super) buffers: Vec<TracedBuffer>,
    numbers: FxHashMap<ValueId, usize>,
    choices: FxHashMap<ValueId, BufferSet>,
    /// The memrefs whose sizes something reads, and those whose strides and offset.
    measured: FxHashMap<ValueId, ()>,
    indexed: FxHashMap<ValueId, ()>,
    /// Only OpenCL has pointers to cast between spaces. In a shader, such a cast is a view.
    pub(super) is_opencl: bool,
}

pub(super) struct TracedBuffer {
    pub(super) value: ValueId,
    pub(super) usage: Usage,
    /// Whether it reaches a place where ways meet.
    pub(super) is_chosen: bool,
    /// For an allocation, the arguments of the loops around it that may show its memory.
    pub(super) holders: Vec<ValueId>,
    /// Whether a loop of `cf` branches may carry it too.
    pub(super) is_held_by_branch: bool,
}

#[derive(Clone, Default)]
pub(super) struct Usage {
    /// The types that it is accessed as. Only a `memref.view` makes them differ from its own.
    pub(super) elements: FxHashSet<Type>,
    /// Whether a float in it is updated by a compare-exchange, which takes an integer.
    pub(super) needs_integers: bool,
    pub(super) is_written: bool,
    /// Whether code that is out of sight knows its type.
    pub(super) is_fixed: bool,
}

/// The numbers of some buffers, in order. With one more than [`MOST_CHOICES`], the rest are left out.
#[derive(Clone, Copy, PartialEq, Eq)]
struct BufferSet {
    count: usize,
    numbers: [u32; MOST_CHOICES + 1],
}

impl BufferSet {
    fn of(numbers: &[u32]) -> BufferSet {
        let mut choices = BufferSet { count: numbers.len().min(MOST_CHOICES + 1), numbers: [0; _] };
        choices.numbers[..choices.count].copy_from_slice(&numbers[..choices.count]);
        choices
    }

    fn union(self, other: BufferSet) -> BufferSet {
        if self.count > MOST_CHOICES {
            return self;
        }
        let mut numbers = [&self.numbers[..self.count], &other.numbers[..other.count]].concat();
        numbers.sort_unstable();
        numbers.dedup();
        BufferSet::of(&numbers)
    }
}

/// One memref shows what another does.
struct Edge {
    from: ValueId,
    to: ValueId,
    /// Whether the sizes of `to` follow from those of `from`, and whether its strides do.
    keeps_sizes: bool,
    keeps_strides: bool,
}

impl Flow {
    pub(super) fn of(function: Op<'_>, device: &ViewTarget) -> Flow {
        let mut flow = Flow { is_opencl: device.target.is_kernel(), ..Flow::default() };
        let (mut edges, mut merged, mut users) = (Vec::new(), Vec::new(), Vec::new());
        let mut memrefs: Vec<Value<'_>> =
            function.regions().filter_map(Region::entry).flat_map(|entry| entry.arguments()).collect();
        function.walk(&mut |op| {
            memrefs.extend(op.results().filter(|result| result.ty().as_memref().is_some()));
            let merges = merges(op);
            if flow.is_view(op) {
                edges.extend(view_edges(op));
            }
            if merges.is_empty() && op.operands().any(|operand| operand.ty().as_memref().is_some()) {
                users.push(op);
            }
            for (from, to) in merges.into_iter().filter(|(_, to)| entries(to.ty()).is_some()) {
                edges.push(Edge { from: from.id, to: to.id, keeps_sizes: true, keeps_strides: true });
                merged.push(to);
            }
        });
        flow.find_buffers(memrefs, &edges);
        flow.note_merges(function, &merged);
        flow.note_readers(function.body, &users, &edges);
        for op in users {
            flow.note_usage(op, device);
        }
        flow
    }

    /// Whether an op's memrefs show the memory of its operands.
    pub(super) fn is_view(&self, op: Op<'_>) -> bool {
        use OpKind::*;
        matches!(op.kind(), MemRefSubview | MemRefExpand | MemRefCollapse | MemRefReshape | MemRefTranspose)
            || matches!(op.kind(), MemRefView | MemRefCast | MemRefReinterpret | MemRefMetadata)
            || matches!(op.kind(), MemRefAssumeAlignment | MemRefDistinct)
            || op.kind() == MemRefSpaceCast && !self.is_opencl
    }

    pub(super) fn number_of(&self, buffer: ValueId) -> Option<usize> {
        self.numbers.get(&buffer).copied()
    }

    /// The numbers of the buffers that a memref may show.
    pub(super) fn choices(&self, memref: ValueId) -> Rewritten<Vec<usize>> {
        match self.known_choices(memref).collect::<Vec<usize>>() {
            none if none.is_empty() => Err("its memref comes from a block that nothing reaches".to_owned()),
            all if all.len() > MOST_CHOICES => {
                Err(format!("its memref may be any of more than {MOST_CHOICES} buffers"))
            }
            all => Ok(all),
        }
    }

    fn known_choices(&self, memref: ValueId) -> impl Iterator<Item = usize> + use<> {
        let choices = self.choices.get(&memref).copied().unwrap_or(BufferSet::of(&[]));
        choices.numbers.into_iter().take(choices.count).map(|number| number as usize)
    }

    pub(super) fn is_measured(&self, memref: ValueId) -> bool {
        self.measured.contains_key(&memref)
    }

    pub(super) fn is_indexed(&self, memref: ValueId) -> bool {
        self.indexed.contains_key(&memref)
    }

    fn find_buffers(&mut self, memrefs: Vec<Value<'_>>, edges: &[Edge]) {
        let derived: FxHashSet<ValueId> = edges.iter().map(|edge| edge.to).collect();
        let mut seeds = Vec::new();
        for memref in memrefs.into_iter().filter(|each| each.ty().as_memref().is_some() && !derived.contains(&each.id))
        {
            seeds.push((memref.id, BufferSet::of(&[self.buffers.len() as u32])));
            self.numbers.insert(memref.id, self.buffers.len());
            let usage = Usage { is_fixed: !is_ours(memref), ..Usage::default() };
            self.buffers.push(TracedBuffer {
                value: memref.id,
                usage,
                is_chosen: false,
                holders: Vec::new(),
                is_held_by_branch: false,
            });
        }
        self.choices = spread(edges.iter().map(|edge| (edge.from, edge.to)), seeds, BufferSet::union);
    }

    fn note_merges(&mut self, function: Op<'_>, merged: &[Value<'_>]) {
        let mut branch_loops = FxHashSet::default();
        if !merged.is_empty() {
            function.walk(&mut |op| branch_loops.extend(op.regions().filter(|&it| has_back_edge(it)).map(|it| it.id)));
        }
        let mut seen = FxHashSet::default();
        for &value in merged.iter().filter(|value| seen.insert(value.id)) {
            for number in self.known_choices(value.id) {
                let buffer = &mut self.buffers[number];
                buffer.is_chosen = true;
                let maker = function.body.value(buffer.value).defining_op().filter(|&op| is_allocation(op));
                let (Some(maker), Origin::Argument(block)) = (maker, value.origin()) else { continue };
                let mut around = std::iter::successors(Some(maker), |op| op.parent()).filter_map(Op::block);
                let region = function.body.block(block).region();
                if region.blocks().len() > 1 {
                    let is_inside = around.any(|each| each.region().id == region.id);
                    buffer.is_held_by_branch |= is_inside && branch_loops.contains(&region.id);
                } else if around.any(|each| each.id == block) {
                    buffer.holders.push(value.id);
                }
            }
        }
    }

    fn note_readers(&mut self, body: &Body, users: &[Op<'_>], edges: &[Edge]) {
        let uses = body.use_counts();
        let (mut measured, mut indexed) = (Vec::new(), Vec::new());
        for &op in users {
            let is_read = |n: usize| op.results().nth(n).is_some_and(|result| uses[result.id.index()] > 0);
            let (reads_sizes, reads_strides) = match op.kind() {
                OpKind::MemRefMetadata => {
                    let strides = op.results().len() / 2 + 1;
                    ((2..strides).any(is_read), is_read(1) || (strides..op.results().len()).any(is_read))
                }
                OpKind::MemRefDim => (true, false),
                OpKind::MemRefExpand => (op.attr(keys::STATIC_OUTPUT_SHAPE).is_none(), false),
                OpKind::MemRefCollapse => (op.operand(0).ty().as_memref().is_some_and(|it| it.layout.is_some()), false),
                OpKind::MemRefReshape => {
                    indexed.push((op.operand(1).id, ()));
                    continue;
                }
                OpKind::MemRefLoad | OpKind::MemRefStore | OpKind::MemRefAtomic | OpKind::MemRefGenericAtomic => {
                    (false, true)
                }
                OpKind::GpuMmaLoad | OpKind::GpuMmaStore => (false, true),
                OpKind::MemRefRank | OpKind::MemRefDealloc | OpKind::MemRefPrefetch | OpKind::MemRefAddress => continue,
                _ if self.is_view(op) => continue,
                _ => (true, true),
            };
            for memref in op.operands().filter(|operand| operand.ty().as_memref().is_some()) {
                measured.extend(reads_sizes.then_some((memref.id, ())));
                indexed.extend(reads_strides.then_some((memref.id, ())));
            }
        }
        // What a memref's own type says is not asked of its source.
        let backwards = |keeps: &dyn Fn(&Edge, Value<'_>) -> bool, seeds| {
            let kept = edges.iter().filter(|edge| keeps(edge, body.value(edge.to)));
            spread(kept.map(|edge| (edge.to, edge.from)), seeds, |(), ()| ())
        };
        let is_open = |memref: Value<'_>| has_open_layout(memref.ty()) || entries(memref.ty()).is_none();
        self.measured = backwards(&|edge, to| edge.keeps_sizes && !has_fixed_sizes(to), measured);
        self.indexed = backwards(&|edge, to| edge.keeps_strides && is_open(to), indexed);
    }

    fn note_usage(&mut self, op: Op<'_>, device: &ViewTarget) {
        use OpKind::*;
        let first = match op.kind() {
            MemRefDim | MemRefRank | MemRefDealloc | MemRefPrefetch | MemRefAddress => return,
            MemRefReshape => 1,
            _ if self.is_view(op) => return,
            _ => 0,
        };
        for (position, memref) in op.operands().enumerate().skip(first) {
            let Some(ty) = memref.ty().as_memref() else { continue };
            let only_reads =
                matches!((op.kind(), position), (MemRefLoad | MemRefReshape | GpuMmaLoad, _) | (MemRefCopy, 0));
            for number in self.known_choices(memref.id) {
                let usage = &mut self.buffers[number].usage;
                usage.elements.insert(ty.shaped.element.clone());
                usage.needs_integers |= needs_integers(op, device);
                usage.is_written |= !only_reads;
                usage.is_fixed |= op.callee().is_some() || op.is(Traits::TERMINATOR) || op.kind() == MemRefSpaceCast;
            }
        }
    }
}

fn is_allocation(op: Op<'_>) -> bool {
    matches!(op.kind(), OpKind::MemRefAlloc | OpKind::MemRefAlloca)
}

/// Whether a buffer can take another type. A host sees only the bytes of a kernel's argument.
fn is_ours(buffer: Value<'_>) -> bool {
    match buffer.defining_op() {
        Some(op) => is_allocation(op) || op.kind() == OpKind::MemRefGetGlobal,
        None => buffer.body.root().attr(keys::GPU_KERNEL).is_some(),
    }
}

fn has_back_edge(region: Region<'_>) -> bool {
    let mut seen = FxHashSet::default();
    region.reverse_postorder().into_iter().any(|block| {
        seen.insert(block);
        region.body.block(block).successors().any(|next| seen.contains(&next.id))
    })
}

fn view_edges(op: Op<'_>) -> impl Iterator<Item = Edge> {
    use OpKind::*;
    let keeps_strides = !matches!(op.kind(), MemRefReinterpret | MemRefView | MemRefReshape | MemRefMetadata);
    let keeps_sizes = keeps_strides && !matches!(op.kind(), MemRefSubview | MemRefExpand);
    let pairs = op.operands().zip(op.results()).take(if op.kind() == MemRefDistinct { usize::MAX } else { 1 });
    pairs.map(move |(from, to)| Edge { from: from.id, to: to.id, keeps_sizes, keeps_strides })
}

/// The values that an op hands on unchanged to where ways meet, each with the value that it becomes there.
pub(super) fn merges(op: Op<'_>) -> Vec<(Value<'_>, Value<'_>)> {
    if !op.uses().iter().any(|&used| op.body.value(used).ty().as_memref().is_some()) {
        return Vec::new();
    }
    let arguments = |owner: Op<'_>, region: usize| {
        let entry = owner.regions().nth(region).and_then(Region::entry);
        entry.into_iter().flat_map(|entry| entry.arguments()).map(|argument| argument.id).collect::<Vec<ValueId>>()
    };
    let results = |owner: Op<'_>| owner.results().map(|result| result.id).collect::<Vec<ValueId>>();
    // The operands line up with each list at its end: a loop's bounds, its counter and a condition come first.
    let lists = match (op.kind(), op.parent()) {
        (OpKind::ArithSelect, _) => return vec![(op.operand(1), op.result()), (op.operand(2), op.result())],
        _ if let Some(count) = variable_count(op) => {
            return op.operands().take(count).map(|from| (from, op.result())).collect();
        }
        (OpKind::ScfFor, _) => vec![arguments(op, 0), results(op)],
        (OpKind::ScfWhile, _) => vec![arguments(op, 0)],
        (OpKind::ScfCondition, Some(owner)) => vec![arguments(owner, 1), results(owner)],
        (OpKind::ScfYield | OpKind::MemRefScopeReturn, Some(owner)) => match owner.kind() {
            OpKind::ScfFor => vec![arguments(owner, 0), results(owner)],
            OpKind::ScfWhile => vec![arguments(owner, 0)],
            _ => vec![results(owner)],
        },
        _ => Vec::new(),
    };
    let mut pairs = Vec::new();
    for list in lists {
        pairs.extend(op.operands().rev().zip(list.into_iter().rev().map(|to| op.body.value(to))));
    }
    for edge in op.successors() {
        pairs.extend(edge.arguments.iter().map(|&from| op.body.value(from)).zip(edge.block.arguments()));
    }
    pairs
}
