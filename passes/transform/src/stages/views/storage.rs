//! What each buffer holds. A shader cannot retype a pointer, so one type must serve all accesses of a buffer: integers
//! for a float that a compare-exchange updates, and for bytes the type that their views have.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use spirl_ir::types::{Extent, Interned, MemRefType};
use spirl_ir::{Attr, Body, Op, OpId, OpKind, Type, Value, keys};

use super::flow::{Flow, Usage};
use super::globals::{TABLE_ELEMENTS, global_name};
use super::parts::BufferTable;
use crate::context::Context;

/// What a buffer holds in the place of its own elements.
pub(super) struct Stored {
    pub(super) element: Type,
    /// How many of the buffer's own elements make one. Only bytes grow.
    pub(super) growth: i64,
}

/// The room that an element takes, if it is the same in all memory.
pub(super) fn bytes_of(element: &Type, cx: &Context<'_>) -> Option<i64> {
    let (count, scalar) = match element.as_complex() {
        Some(part) => (2, part),
        None => element.as_vector().unwrap_or((1, element)),
    };
    let width = if *scalar == Type::Index { if cx.has_64_bit_index() { 64 } else { 32 } } else { scalar.width()? };
    (matches!(width, 8 | 16 | 32 | 64) && count.is_power_of_two()).then_some(i64::from(count) * i64::from(width / 8))
}

fn stored(memref: &MemRefType, usage: &Usage, cx: &Context<'_>) -> Option<Stored> {
    let element = match usage.elements.iter().next()? {
        _ if usage.is_fixed => return None,
        only if usage.elements.len() == 1 && !usage.needs_integers => only.clone(),
        _ => Type::int(8 * usage.elements.iter().filter_map(|element| bytes_of(element, cx)).min()? as u32),
    };
    let growth = bytes_of(&element, cx)? / bytes_of(&memref.shaped.element, cx)?;
    // Wider elements must lie in one row, as the bytes under a `memref.view` do.
    let is_row = memref.layout.is_none() && memref.sizes()?.len() == 1;
    (element != memref.shaped.element && (growth == 1 || growth > 1 && is_row)).then_some(Stored { element, growth })
}

/// For each buffer of a function.
pub(super) fn choose(function: &Body, flow: &Flow, cx: &Context<'_>) -> Vec<Option<Stored>> {
    let is_table = |buffer: Value<'_>| buffer.defining_op().is_some_and(|op| op.attr(TABLE_ELEMENTS).is_some());
    let mut all = Vec::new();
    for buffer in &flow.buffers {
        let value = function.value(buffer.value);
        let memref = value.ty().as_memref().filter(|_| !is_table(value));
        all.push(memref.and_then(|memref| stored(memref, &buffer.usage, cx)));
    }
    all
}

fn retyped(memref: &MemRefType, stored: &Stored) -> Type {
    let mut memref = memref.clone();
    memref.shaped.element = stored.element.clone();
    if let Some([Extent::Fixed(length)]) = memref.shaped.shape.as_deref_mut() {
        *length = length.div_ceil(stored.growth.cast_unsigned());
    }
    Type::MemRef(Interned::new(memref))
}

/// Gives the buffers the types that their accesses now expect.
pub(super) fn retype(function: &mut Body, memory: &BufferTable<'_>) {
    for (buffer, stored) in memory.flow.buffers.iter().zip(&memory.stored) {
        if let Some((memref, stored)) = function.value(buffer.value).ty().as_memref().zip(stored.as_ref()) {
            function.set_type(buffer.value, retyped(memref, stored));
        }
    }
    let root = function.root();
    let entry = root.entry_block();
    if let Some((signature, entry)) = root.function_type().zip(entry) {
        let inputs = entry.arguments().take(signature.inputs.len()).map(|argument| argument.ty().clone()).collect();
        let signature = Type::function(inputs, signature.results.clone());
        function.attrs_mut(function.root().id).set(keys::FUNCTION_TYPE, Attr::Type(signature));
    }
}

/// Tells each function what all of them do with each global, and gives that.
pub(super) fn share_usage_of_globals(module: &Body, flows: &mut [(OpId, Flow)]) -> FxHashMap<SmolStr, Usage> {
    let mut shared = FxHashMap::<SmolStr, Usage>::default();
    let mut uses = Vec::new();
    for (stub, flow) in flows {
        let function = module.op(*stub).resolved().body;
        for buffer in &mut flow.buffers {
            let Some(name) = function.value(buffer.value).defining_op().and_then(global_name) else { continue };
            let all = shared.entry(name.clone()).or_default();
            all.elements.extend(buffer.usage.elements.iter().cloned());
            all.needs_integers |= buffer.usage.needs_integers;
            all.is_written |= buffer.usage.is_written;
            all.is_fixed |= buffer.usage.is_fixed;
            uses.push((name, &mut buffer.usage));
        }
    }
    for (name, usage) in uses {
        usage.clone_from(&shared[name]);
    }
    shared
}

pub(super) fn retype_globals(module: &mut Body, shared: &FxHashMap<SmolStr, Usage>, cx: &Context<'_>) {
    let new_type = |global: Op<'_>| {
        let memref = global.attr(keys::TYPE)?.as_type()?.as_memref()?;
        Some((global.id, retyped(memref, &stored(memref, shared.get(global.symbol_name()?)?, cx)?)))
    };
    let globals = module.root().children().filter(|op| op.kind() == OpKind::MemRefGlobal);
    for (global, ty) in globals.filter_map(new_type).collect::<Vec<_>>() {
        module.attrs_mut(global).set(keys::TYPE, Attr::Type(ty));
    }
}

/// For a function whose module stays: its globals keep their types, and so does its signature, which launches repeat.
pub(super) fn keep_outer_types(function: &Body, flow: &mut Flow) {
    for buffer in &mut flow.buffers {
        buffer.usage.is_fixed |= function.value(buffer.value).defining_op().is_none_or(|op| global_name(op).is_some());
    }
}
