//! Memrefs whose elements are vectors that SPIR-V lacks, and `vector.type_cast`.
//!
//! The dimensions of such an element become the last dimensions of its memref, in place. As on the host, a row takes
//! the room of the next power of two. An access then has fewer indices than its memref has dimensions, or another type
//! than its element, and is unrolled as a `vector.load` or `vector.store` is.

use spirl_ir::attrs::StridedLayout;
use spirl_ir::ops::Family;
use spirl_ir::types::{Extent, Interned, MemRefType, ShapedType};
use spirl_ir::{Attr, Body, Op, OpId, OpKind, Replacements, Type, Value, ValueId, keys};

use super::lanes::Shape;
use super::pieces::{Pieces, shape_of};
use crate::context::{Context, fail};
use crate::pass::Attempt;
use crate::rewrite::Rewritten;

pub(super) fn spread_elements(module: &mut Body, cx: &mut Context<'_>, pieces: Pieces) -> Attempt {
    let has_vectors = |stub: &Op<'_>| stub.resolved().body.values().any(|value| vector_element(value.ty()).is_some());
    for stub in module.stubs().filter(has_vectors).map(|stub| stub.id).collect::<Vec<OpId>>() {
        cx.enter(module, stub, |function, _| spread_body(function, pieces))?;
    }
    let globals = module.root().children().filter(|op| op.kind() == OpKind::MemRefGlobal);
    for global in globals.map(|op| op.id).collect::<Vec<OpId>>() {
        let ty = module.op(global).attr(keys::TYPE).and_then(Attr::as_type);
        if let Some(Ok(Some(ty))) = ty.map(|ty| spread(ty, pieces)) {
            module.attrs_mut(global).set(keys::TYPE, Attr::Type(ty));
        }
    }
    Ok(())
}

fn spread_body(body: &mut Body, pieces: Pieces) -> Attempt {
    let mut ops = Vec::new();
    body.root().walk(&mut |op| ops.push(op.id));
    let mut types = Vec::new();
    let mut casts = Replacements::default();
    for id in ops {
        let op = body.op(id);
        match check(op, pieces).and_then(|()| new_types(op, pieces)) {
            Ok(new) => types.extend(new),
            Err(reason) => return fail(op, format!("`{}` is not converted, because {reason}", op.name())),
        }
        match op.kind() {
            OpKind::VecTypeCast => casts.insert(op.result().id, op.operand(0).id),
            OpKind::MemRefSubview => take_whole_elements(body, id, pieces),
            _ => {}
        }
    }
    for (value, ty) in types {
        body.set_type(value, ty);
    }
    if let Some(old) = body.root().function_type() {
        let new = |all: &[Type]| all.iter().map(|ty| spread(ty, pieces).ok().flatten().unwrap_or(ty.clone())).collect();
        let ty = Type::function(new(&old.inputs), new(&old.results));
        body.attrs_mut(body.root().id).set(keys::FUNCTION_TYPE, Attr::Type(ty));
    }
    body.replace_uses(&mut casts);
    body.retain_ops(|op| op.kind() != OpKind::VecTypeCast);
    Ok(())
}

/// For the values that an op defines, in its blocks too.
fn new_types(op: Op<'_>, pieces: Pieces) -> Rewritten<Vec<(ValueId, Type)>> {
    let arguments = op.regions().flat_map(|region| region.blocks()).flat_map(|block| block.arguments());
    let mut types = Vec::new();
    for value in op.results().chain(arguments) {
        types.extend(spread(value.ty(), pieces)?.map(|ty| (value.id, ty)));
    }
    Ok(types)
}

/// Refuses an op that would mean something else afterwards.
fn check(op: Op<'_>, pieces: Pieces) -> Rewritten<()> {
    let is_cast = |value: Value<'_>| value.defining_op().is_some_and(|op| op.kind() == OpKind::VecTypeCast);
    if !is_access(op) && op.uses().iter().any(|&used| is_cast(op.body.value(used))) {
        return Err("the result of a `vector.type_cast` can only be loaded from and stored to".to_owned());
    }
    if op.kind() == OpKind::VecTypeCast
        && (vector_element(op.result().ty()).is_none() || vector_element(op.operand_type(0)).is_some_and(is_scalar))
    {
        return Err("it casts to scalars, or from vectors of one lane".to_owned());
    }
    if let Some(kernel) = op.function_type().filter(|_| op.attr(keys::GPU_KERNEL).is_some())
        && let Some(element) = kernel.inputs.iter().filter_map(vector_element).find(|element| is_packed(element))
    {
        return Err(format!("`{element}` has no size in a buffer"));
    }
    if depends_on_rank(op)
        && let Some(memref) = op.operands().chain(op.results()).find(|it| !added_sizes(it.ty(), pieces).is_empty())
    {
        return Err(format!("SPIR-V lacks the vectors in `{}`; use a memref of scalars", memref.ty()));
    }
    Ok(())
}

fn is_access(op: Op<'_>) -> bool {
    op.family() == Family::Vector || matches!(op.kind(), OpKind::MemRefLoad | OpKind::MemRefStore | OpKind::MemRefDim)
}

/// Whether an op cannot follow when its memrefs gain dimensions.
fn depends_on_rank(op: Op<'_>) -> bool {
    use OpKind::*;
    match op.kind() {
        MemRefAlloc | MemRefAlloca | MemRefDealloc | MemRefGetGlobal | MemRefCopy | MemRefPrefetch => false,
        MemRefCast | MemRefSpaceCast | MemRefSubview | MemRefView | MemRefAssumeAlignment | MemRefDistinct => false,
        _ => matches!(op.family(), Family::MemRef | Family::GpuCollective) && !is_access(op),
    }
}

/// Has a `memref.subview` span the dimensions that its memrefs gain.
fn take_whole_elements(body: &mut Body, subview: OpId, pieces: Pieces) {
    let sizes = added_sizes(body.op(subview).operand_type(0), pieces);
    for (key, fixed) in [(keys::STATIC_OFFSETS, Some(0)), (keys::STATIC_SIZES, None), (keys::STATIC_STRIDES, Some(1))] {
        let added = sizes.iter().map(|&size| fixed.unwrap_or(size as i64));
        let list = Attr::i64_array(body.op(subview).integers(key).into_iter().chain(added));
        body.attrs_mut(subview).set(key, list);
    }
}

fn vector_element(ty: &Type) -> Option<&Type> {
    let Type::MemRef(memref) = ty else { return None };
    Some(&memref.shaped.element).filter(|element| matches!(element, Type::Vector(_)))
}

/// Whether the host has several lanes of a vector in one byte.
fn is_packed(element: &Type) -> bool {
    matches!(element, Type::Vector(_)) && element.scalar().width().is_some_and(|width| width < 8)
}

/// Whether SPIR-V has no such element in memory.
fn is_spread(element: &Type, pieces: Pieces) -> bool {
    pieces.cuts(element) || is_packed(element)
}

/// Whether a vector is no more than its one lane.
fn is_scalar(element: &Type) -> bool {
    matches!(element.vector_shape().as_deref(), Some([] | [1]))
}

/// The dimensions that a memref gains.
fn added_sizes(ty: &Type, pieces: Pieces) -> Shape {
    let element = vector_element(ty).filter(|element| is_spread(element, pieces) && !is_scalar(element));
    let mut sizes = element.and_then(|element| shape_of(element).ok()).unwrap_or_default();
    if let Some(row) = sizes.last_mut() {
        *row = row.next_power_of_two();
    }
    sizes
}

/// The memref of scalars that stands for a type, unless that stays as it is.
fn spread(ty: &Type, pieces: Pieces) -> Rewritten<Option<Type>> {
    let Type::MemRef(memref) = ty else { return Ok(None) };
    let element = &memref.shaped.element;
    if !is_spread(element, pieces) {
        return Ok(None);
    }
    shape_of(element)?;
    let sizes = added_sizes(ty, pieces);
    let mut shape = memref.shaped.shape.clone().ok_or("its memref has no rank")?;
    shape.extend(sizes.iter().map(|&size| Extent::Fixed(size as u64)));
    let layout = match memref.layout {
        Some(_) if !sizes.is_empty() => Some(Attr::Strided(Interned::new(strides(memref, &sizes)?))),
        _ => memref.layout.clone(),
    };
    let shaped = ShapedType { shape: Some(shape), element: element.scalar().clone() };
    Ok(Some(Type::MemRef(Interned::new(MemRefType { shaped, layout, memory_space: memref.memory_space.clone() }))))
}

/// Those of a memref that gains dimensions of these sizes.
fn strides(memref: &MemRefType, sizes: &[usize]) -> Rewritten<StridedLayout> {
    let old = memref.strides().ok_or("the layout of its memref has no strides")?;
    let lanes_from = |dimension: usize| sizes[dimension..].iter().product::<usize>() as i64;
    let scaled = |number: Option<i64>| number.map(|number| number.saturating_mul(lanes_from(0)));
    let added = (1..=sizes.len()).map(|next| Some(lanes_from(next)));
    Ok(StridedLayout {
        strides: old.strides.into_iter().map(scaled).chain(added).collect(),
        offset: scaled(old.offset),
    })
}
