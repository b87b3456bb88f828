//! Takes each view of memory apart, so that every access names the buffer that it reaches.
//!
//! A *buffer* is a memref that is no view of another: an argument, an allocation or a global. Any other memref
//! [becomes numbers](parts): which buffer it shows, and where its elements lie. Those pass through `select`, branches and
//! loops as any number does, and an access that [may reach several](flow) buffers branches on the first. So no pointer is
//! ever chosen or moved. What is left are buffers, and one `memref.reinterpret_cast` of a buffer for each access.

mod access;
mod atomics;
mod flow;
mod globals;
mod parts;
mod shapes;
mod storage;
#[cfg(test)]
mod tests;

use rustc_hash::{FxHashMap, FxHashSet};
use spirl_ir::ops::{Family, Traits};
use spirl_ir::{Body, Op, OpId, OpKind, Region, Type, Value, ValueId};
use spirl_verify::Target;

use self::flow::Flow;
pub(crate) use self::globals::INITIAL_VALUE;
use self::parts::{Memory, View};
use crate::context::{Context, fail};
use crate::convert::source_constant;
use crate::geometry::entries;
use crate::pass::Attempt;
use crate::rewrite::{Patterns, Replacement, Rewriter, Rewritten, TypeRule, rewrite_all};

/// The stage, for the copy of a `gpu.module`.
pub(crate) fn lower(module: &mut Body, cx: &mut Context<'_>) -> Attempt {
    globals::prepare(module, cx)?;
    let target = cx.target(module.root());
    let mut flows = Vec::new();
    for stub in module.stubs().filter(|stub| has_work(stub.resolved(), &target)) {
        flows.push((stub.id, Flow::of(stub.resolved(), &target)));
    }
    let shared = storage::share_usage_of_globals(module, &mut flows);
    for (stub, flow) in flows {
        cx.enter(module, stub, |function, cx| lower_function(function, &flow, cx))?;
    }
    storage::retype_globals(module, &shared, cx);
    Ok(())
}

/// The same for the functions in focus of any file, whose globals stay as they are. So does a function with an op
/// that is refused, for the conversion to say what it cannot do.
pub(crate) fn lower_functions(body: &mut Body, cx: &mut Context<'_>) -> Attempt {
    cx.each_body(body, &mut |function, cx| {
        let target = cx.target(function.root());
        if has_work(function.root(), &target) {
            let (mut lowered, mut flow) = (function.clone(), Flow::of(function.root(), &target));
            storage::keep_outer_types(function, &mut flow);
            if cx.unfocused(|cx| lower_function(&mut lowered, &flow, cx)).is_ok() {
                *function = lowered;
            }
        }
        Ok(())
    })
}

/// Whether a function does more with memrefs than the conversion to SPIR-V can by itself.
fn has_work(function: Op<'_>, target: &Target) -> bool {
    if !function.is(Traits::FUNCTION) {
        return false;
    }
    let mut found = false;
    function.walk(&mut |op| found = found || is_work(op, target));
    found
}

fn is_work(op: Op<'_>, target: &Target) -> bool {
    let is_reinterpreted =
        |memref: Value<'_>| memref.defining_op().is_some_and(|op| op.kind() == OpKind::MemRefReinterpret);
    let is_open = |memref: Value<'_>| has_open_layout(memref.ty()) && !is_reinterpreted(memref);
    match op.kind() {
        OpKind::MemRefLoad | OpKind::MemRefStore => op.operands().any(is_open),
        OpKind::MemRefCopy => {
            op.operands().any(is_open)
                || !op.operands().any(|memref| has_fixed_sizes(memref) || is_reinterpreted(memref))
        }
        OpKind::MemRefAtomic => op.operands().any(is_open) || atomics::needs_integers(op, target),
        OpKind::MemRefReinterpret => is_reinterpreted(op.operand(0)),
        OpKind::MemRefAlloc | OpKind::MemRefAlloca | OpKind::MemRefDealloc | OpKind::MemRefAddress => false,
        OpKind::MemRefDim => source_constant(op.operand(1)).is_none(),
        OpKind::MemRefSpaceCast => !target.is_kernel(),
        _ if op.family() == Family::MemRef => true,
        _ => flow::merges(op).iter().any(|(_, merged)| merged.ty().as_memref().is_some()),
    }
}

fn has_fixed_sizes(memref: Value<'_>) -> bool {
    memref.ty().as_shaped().is_some_and(|shaped| shaped.fixed_shape().is_some())
}

/// Whether a memref's type leaves its offset or a stride to the running program.
fn has_open_layout(ty: &Type) -> bool {
    let layout = ty.as_memref().and_then(|memref| memref.strides());
    layout.is_some_and(|layout| layout.offset.is_none() || layout.strides.contains(&None))
}

fn lower_function(function: &mut Body, flow: &Flow, cx: &mut Context<'_>) -> Attempt {
    hoist_chosen_buffers(function, flow)?;
    let memory = Memory { flow, stored: storage::choose(function, flow, cx) };
    let mut views = Views { memory: &memory, first_new: function.value_bound(), unranked: FxHashMap::default() };
    rewrite_all(function, cx, &mut views, Some(&memory))?;
    storage::retype(function, &memory);
    Ok(())
}

/// An access can only name a buffer that is defined on every way to it. Variables last as long as their function.
fn hoist_chosen_buffers(function: &mut Body, flow: &Flow) -> Attempt {
    let Some(entry) = function.root().regions().find_map(Region::entry).map(|entry| entry.id) else { return Ok(()) };
    let mut hoisted = Vec::new();
    for buffer in flow.buffers.iter().filter(|buffer| buffer.is_chosen) {
        let Some(op) = function.value(buffer.value).defining_op() else { continue };
        let is_variable = matches!(op.kind(), OpKind::MemRefAlloc | OpKind::MemRefAlloca | OpKind::MemRefGetGlobal);
        let reason = match op.block() {
            Some(block) if block.id == entry => continue,
            _ if !is_variable || !op.uses().is_empty() => "its memref leaves the branch or the loop that makes it",
            _ if buffer.meets_itself => "the loop still holds its memory from the last turn; allocate before the loop",
            _ => {
                hoisted.push(op.id);
                continue;
            }
        };
        return fail(op, format!("`{}` is not converted, because {reason}", op.name()));
    }
    move_to_start(function, &hoisted);
    Ok(())
}

fn move_to_start(function: &mut Body, ops: &[OpId]) {
    let entry = function.root().regions().find_map(Region::entry).filter(|_| !ops.is_empty());
    let Some(entry) = entry.map(|entry| entry.id) else { return };
    let moved: FxHashSet<OpId> = ops.iter().copied().collect();
    function.retain_ops(|op| !moved.contains(&op.id));
    let others = function.take_ops(entry);
    function.append_ops(entry, ops.iter().copied().chain(others));
}

/// The patterns for one function.
struct Views<'a> {
    memory: &'a Memory<'a>,
    /// The memrefs from here on are the casts that this stage writes.
    first_new: usize,
    /// A type with no rank does not say how many parts it has, so its views are kept here.
    unranked: FxHashMap<ValueId, View>,
}

impl Views<'_> {
    fn view(&self, rw: &mut Rewriter<'_>, memref: ValueId) -> Rewritten<View> {
        let ty = rw.type_of(memref);
        match (self.unranked.get(&memref), entries(&ty)) {
            (Some(view), _) => Ok(view.clone()),
            (None, Some(entries)) => {
                let parts = rw.parts(memref)?;
                Ok(View::from_parts(rw, &parts, &entries))
            }
            (None, None) => Err(format!("no strides say where the elements of `{ty}` lie")),
        }
    }

    /// Whether the conversion to SPIR-V can do all with a memref that can be done.
    fn is_plain(&self, memref: Value<'_>) -> bool {
        let flow = self.memory.flow;
        let is_kept = flow.number_of(memref.id).is_some_and(|number| self.memory.stored[number].is_none());
        let needs_length = has_open_layout(memref.ty()) && self.memory.length_tells_strides(memref.ty());
        is_kept && !needs_length || !self.memory.splits(memref.ty())
    }
}

impl Patterns for Views<'_> {
    fn matches(&self, op: Op<'_>) -> bool {
        let is_memref = |value: &Value<'_>| value.ty().as_memref().is_some();
        if op.operands().chain(op.results()).filter(is_memref).any(|memref| memref.id.index() >= self.first_new) {
            return false;
        }
        match op.kind() {
            OpKind::MemRefScope => true,
            OpKind::ScfFor | OpKind::ScfWhile | OpKind::MemRefRealloc => false,
            _ => !op.is(Traits::TERMINATOR) && op.operands().any(|operand| is_memref(&operand)),
        }
    }

    fn rewrite(&mut self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        let op = rw.source();
        match op.kind() {
            OpKind::MemRefScope => {
                let block = op.regions().find_map(Region::entry).ok_or("it has no body")?.id;
                Ok(Replacement::values(rw.inline(block, &[])))
            }
            // A variable needs no freeing, and a hint no answer.
            OpKind::MemRefDealloc | OpKind::MemRefPrefetch => Ok(Replacement::erased()),
            OpKind::MemRefAssumeAlignment | OpKind::MemRefDistinct => {
                Ok(Replacement::values(op.uses().iter().copied().take(op.results().len())))
            }
            OpKind::ArithSelect => self.select(rw),
            OpKind::MemRefDim | OpKind::MemRefRank => self.measure(rw),
            OpKind::MemRefMetadata => self.metadata(rw),
            OpKind::MemRefLoad => self.load(rw),
            OpKind::MemRefStore => self.store(rw),
            OpKind::MemRefCopy => self.copy(rw),
            OpKind::MemRefAtomic | OpKind::MemRefGenericAtomic => self.update(rw),
            _ if self.memory.flow.is_view(op) => self.reshape(rw),
            _ => self.pass_on(rw),
        }
    }
}
