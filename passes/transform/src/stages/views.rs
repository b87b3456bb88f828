//! Takes each view of memory apart, so that every access names the buffer that it reaches.
//!
//! A *buffer* is a memref that is no view of another: an argument, an allocation or a global. Any other memref
//! [becomes numbers](parts): which buffer it shows, and where its elements lie. Those pass through `select`, branches and
//! loops as any number does, and an access that [may reach several](flow) buffers branches on the first. So no pointer is
//! ever chosen or moved. What is left are buffers, and one `memref.reinterpret_cast` of a buffer for each access.

mod access;
mod allocations;
mod atomics;
mod flow;
mod globals;
mod parts;
mod shapes;
mod storage;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;
use spirl_ir::ops::{Family, Traits};
use spirl_ir::{Body, Op, OpId, OpKind, Type, Value, ValueId};

use self::atomics::ViewTarget;
pub(crate) use self::atomics::has_float_extremum;
use self::flow::Flow;
pub(crate) use self::globals::TABLE_ELEMENTS;
use self::parts::{BufferTable, View};
use crate::context::Context;
use crate::convert::source_constant;
use crate::geometry::entries;
use crate::pass::Attempt;
use crate::rewrite::{Patterns, Replacement, Rewriter, Rewritten, TypeRule, rewrite_all};

/// The stage, for the copy of a `gpu.module`.
pub(crate) fn lower(module: &mut Body, cx: &mut Context<'_>) -> Attempt {
    globals::prepare(module, cx)?;
    let device = ViewTarget::of(module.root(), cx);
    let stubs: Vec<OpId> =
        module.stubs().filter(|stub| has_work(stub.resolved(), &device)).map(|stub| stub.id).collect();
    let mut flows: Vec<_> = stubs.into_iter().map(|stub| (stub, final_flow(module.inner_mut(stub), &device))).collect();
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
        let device = ViewTarget::of(function.root(), cx);
        if has_work(function.root(), &device) {
            let mut lowered = function.clone();
            let mut flow = final_flow(&mut lowered, &device);
            storage::keep_outer_types(&lowered, &mut flow);
            if cx.unfocused(|cx| lower_function(&mut lowered, &flow, cx)).is_ok() {
                *function = lowered;
            }
        }
        Ok(())
    })
}

/// Whether a function does more with memrefs than the conversion to SPIR-V can by itself.
fn has_work(function: Op<'_>, device: &ViewTarget) -> bool {
    if !function.is(Traits::FUNCTION) {
        return false;
    }
    let mut found = false;
    function.walk(&mut |op| found = found || is_work(op, device));
    found
}

fn is_work(op: Op<'_>, device: &ViewTarget) -> bool {
    let is_reinterpreted =
        |memref: Value<'_>| memref.defining_op().is_some_and(|op| op.kind() == OpKind::MemRefReinterpret);
    let is_open = |memref: Value<'_>| has_open_layout(memref.ty()) && !is_reinterpreted(memref);
    match op.kind() {
        OpKind::MemRefLoad | OpKind::MemRefStore => op.operands().any(is_open),
        OpKind::MemRefCopy => {
            op.operands().any(is_open)
                || !op.operands().any(|memref| has_fixed_sizes(memref) || is_reinterpreted(memref))
        }
        OpKind::MemRefAtomic => op.operands().any(is_open) || atomics::needs_integers(op, device),
        OpKind::MemRefReinterpret => is_reinterpreted(op.operand(0)),
        OpKind::MemRefAlloc | OpKind::MemRefAlloca | OpKind::MemRefDealloc | OpKind::MemRefAddress => false,
        OpKind::MemRefDim => source_constant(op.operand(1)).is_none(),
        OpKind::MemRefSpaceCast => !device.target.is_kernel(),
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

/// The flow of a function, once that has all the buffers that it needs.
fn final_flow(function: &mut Body, device: &ViewTarget) -> Flow {
    let flow = Flow::of(function.root(), device);
    if allocations::multiply_carried(function, &flow) { Flow::of(function.root(), device) } else { flow }
}

fn lower_function(function: &mut Body, flow: &Flow, cx: &mut Context<'_>) -> Attempt {
    allocations::hoist_chosen(function, flow)?;
    let memory = BufferTable { flow, stored: storage::choose(function, flow, cx) };
    let mut views = Views { memory: &memory, first_new: function.value_bound(), unranked: FxHashMap::default() };
    rewrite_all(function, cx, &mut views, Some(&memory))?;
    storage::retype(function, &memory);
    Ok(())
}

/// The patterns for one function.
struct Views<'a> {
    memory: &'a BufferTable<'a>,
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
                let block = op.entry_block().ok_or("it has no body")?.id;
                Ok(Replacement::values(rw.inline(block, &[])))
            }
            // A variable needs no freeing, and a hint no answer.
            OpKind::MemRefDealloc | OpKind::MemRefPrefetch => Ok(Replacement::erased()),
            OpKind::MemRefAssumeAlignment | OpKind::MemRefDistinct => {
                Ok(Replacement::values(op.uses().iter().copied().take(op.results().len())))
            }
            OpKind::ArithSelect => self.select(rw),
            OpKind::MemRefDim => self.dimension(rw),
            OpKind::MemRefRank => self.rank(rw),
            OpKind::MemRefMetadata => self.metadata(rw),
            OpKind::MemRefLoad => self.load(rw),
            OpKind::MemRefStore => self.store(rw),
            OpKind::MemRefCopy => self.copy(rw),
            OpKind::MemRefAtomic | OpKind::MemRefGenericAtomic => self.update(rw),
            _ if let Some(variables) = allocations::variable_count(op) => self.first_free(rw, variables),
            _ if self.memory.flow.is_view(op) => self.reshape(rw),
            _ => self.pass_on(rw),
        }
    }
}
