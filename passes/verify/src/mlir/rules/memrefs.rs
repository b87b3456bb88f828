//! The rules of the `memref` dialect. Those of views are in [`views`].

mod views;

use spirl_ir::attrs::StridedLayout;
use spirl_ir::ops::{Family, Traits, surely_differ};
use spirl_ir::types::{Extent, MemRefType, Signedness};
use spirl_ir::{Attr, Code, Detail, Diagnostic, Op, OpKind, Place, Releases, SymbolName, Type, keys};

pub(super) use self::views::INVALID_VIEW;
use super::casts::INVALID_CAST;
use super::structured::{hands_on, only_block, takes};
use crate::context::{Check, Context, detailed, fail};
use crate::mlir::globals::REFERENCE_MISMATCH;
use crate::mlir::numbered_kinds::{readings, suits};
use crate::mlir::row::{INCONSISTENT_TYPES, UNSUPPORTED_TYPE, WRONG_ATTRIBUTE, WRONG_COUNT};
use crate::mlir::symbols::{check_use, used_by};

pub(super) const INVALID_ATOMIC: Code = Code::new(
    "invalid-atomic",
    "An atomic update works on a signless integer or a float, and its kind must suit which of the two it is. The \
     region of a `memref.generic_atomic_rmw` may run many times, so it can only compute.",
);

pub(super) fn check(op: Op<'_>, cx: &Context<'_>) -> Check {
    check_ranks(op)?;
    match op.kind() {
        OpKind::MemRefLoad => indices(op, 0).and_then(|()| alignment(op)),
        OpKind::MemRefStore => indices(op, 1).and_then(|()| alignment(op)),
        OpKind::MemRefPrefetch => prefetch(op),
        OpKind::MemRefAtomic => atomic(op, cx),
        OpKind::MemRefGenericAtomic => generic_atomic(op),
        OpKind::MemRefAlloc | OpKind::MemRefAlloca => allocation(op),
        OpKind::MemRefRealloc => reallocation(op),
        OpKind::MemRefScope => scope(op),
        OpKind::MemRefCast => cast(op),
        OpKind::MemRefSpaceCast => space_cast(op),
        OpKind::MemRefCopy => copy(op),
        OpKind::MemRefDim => dimension(op),
        OpKind::MemRefGlobal => global(op),
        OpKind::MemRefGetGlobal => get_global(op, cx),
        OpKind::MemRefAssumeAlignment => alignment(op),
        OpKind::MemRefDistinct => distinct(op),
        _ => views::check(op, cx),
    }
}

/// Only a few ops take or give a memref with no rank.
fn check_ranks(op: Op<'_>) -> Check {
    use OpKind::*;
    let free_operands = match op.kind() {
        MemRefCast | MemRefSpaceCast | MemRefCopy | MemRefDim | MemRefRank | MemRefAddress | MemRefDealloc
        | MemRefReshape | MemRefScope | MemRefScopeReturn | MemRefAtomicYield => return Ok(()),
        MemRefStore | MemRefReinterpret => 1,
        _ => 0,
    };
    let operands = (free_operands..op.uses().len()).map(|n| (op.operand_type(n), Place::OperandType(n as u32)));
    let results = op.results().filter(|_| op.kind() != MemRefLoad).map(|result| (result.ty(), Place::ResultType(0)));
    match operands.chain(results).find(|(ty, _)| ty.as_memref().is_some_and(|memref| memref.shaped.shape.is_none())) {
        Some((ty, place)) => fail(
            UNSUPPORTED_TYPE,
            op.range_of(place),
            format!("`{}` needs a memref with a rank, not `{ty}`", op.name()),
        ),
        None => Ok(()),
    }
}

fn extents(ty: &Type) -> Option<&[Extent]> {
    ty.as_shaped()?.shape.as_deref()
}

fn dynamic_count(ty: &Type) -> usize {
    extents(ty).unwrap_or_default().iter().filter(|&&extent| extent == Extent::Dynamic).count()
}

/// The memref is the operand at `position`, and the indices follow it.
fn indices(op: Op<'_>, position: usize) -> Check {
    let memref = op.operand_type(position);
    let given = op.uses().len() - position - 1;
    match extents(memref).map(<[_]>::len).filter(|&rank| rank != given) {
        Some(rank) => {
            let message = format!("`{memref}` takes one index for each dimension, so {rank} and not {given}");
            fail(WRONG_COUNT, op.range_of(Place::Operand(position as u32)), message)
        }
        None => Ok(()),
    }
}

fn alignment(op: Op<'_>) -> Check {
    match op.attr(keys::ALIGNMENT).and_then(Attr::as_int) {
        Some(bytes) if bytes <= 0 || bytes.count_ones() != 1 => {
            let message = format!("an alignment is a power of two, and {bytes} is none");
            fail(WRONG_ATTRIBUTE, op.range_of(Place::attr(keys::ALIGNMENT)), message)
        }
        _ => Ok(()),
    }
}

fn prefetch(op: Op<'_>) -> Check {
    if op.attr(keys::LOCALITY_HINT).and_then(Attr::as_int).is_some_and(|level| !(0..=3).contains(&level)) {
        return fail(WRONG_ATTRIBUTE, op.range_of(Place::attr(keys::LOCALITY_HINT)), "a locality is from 0 to 3");
    }
    indices(op, 0)
}

/// The memref is the operand at `position`.
fn atomic_element(op: Op<'_>, position: usize) -> Check {
    let element = op.result().ty();
    if element.as_float().is_some() || element.as_int().is_some_and(|int| int.sign == Signedness::Signless) {
        return Ok(());
    }
    let message = format!("`{}` updates a signless integer or a float, not `{element}`", op.name());
    fail(INVALID_ATOMIC, op.range_of(Place::OperandType(position as u32)), message)
}

fn atomic(op: Op<'_>, cx: &Context<'_>) -> Check {
    atomic_element(op, 1)?;
    indices(op, 1)?;
    let (kind, element) = (op.word(keys::KIND).unwrap_or_default(), op.result().ty());
    // A number that means a fitting kind in another release has a message of its own.
    let read_as = cx.surroundings.releases.newest().unwrap_or_default();
    if suits(kind, element) || !readings(op, read_as, Releases::ALL).is_empty() {
        return Ok(());
    }
    let wanted = if kind.ends_with('f') { "floats" } else { "integers" };
    fail(
        INVALID_ATOMIC,
        op.range_of(Place::attr(keys::KIND)),
        format!("`{kind}` works on {wanted}, not on `{element}`"),
    )
}

fn generic_atomic(op: Op<'_>) -> Check {
    atomic_element(op, 0)?;
    let (body, element) = (only_block(op, 0)?, op.result().ty());
    takes(body, &[element])?;
    hands_on(body, OpKind::MemRefAtomicYield, &[element])?;
    let mut effect = None;
    op.walk(&mut |inner| {
        if inner != op && surely_has_effects(inner) {
            effect.get_or_insert(inner);
        }
    });
    let Some(effect) = effect else { return Ok(()) };
    let message = format!("`{}` touches memory, and the region of an atomic update can only compute", effect.name());
    let error = Diagnostic::error(INVALID_ATOMIC, effect.range_of(Place::Name), message);
    Err(Box::new(error.with_related(op.range_of(Place::Name), "the atomic update")))
}

fn surely_has_effects(op: Op<'_>) -> bool {
    let is_access = op.family() == Family::MemRef && !op.is(Traits::PURE) && op.kind() != OpKind::MemRefScope;
    is_access || op.callee().is_some() || op.kind() == OpKind::GpuBarrier
}

pub(super) fn allocation(op: Op<'_>) -> Check {
    let memref = op.result().ty();
    let groups = [
        ("sizes", Some(dynamic_count(memref)), "one size for each `?`"),
        ("symbols", symbol_count(memref), "one operand in `[...]` for each symbol of its layout"),
    ];
    for (group, wanted, rule) in groups {
        let given = op.operand_group(group).len();
        if let Some(wanted) = wanted.filter(|&wanted| wanted != given) {
            let message = format!("`{memref}` takes {rule}, so {wanted} and not {given}");
            return fail(WRONG_COUNT, op.range_of(Place::ResultType(0)), message);
        }
    }
    alignment(op)
}

/// Each `?` of a strided layout counts as a symbol. `None` for another dialect's layout.
fn symbol_count(ty: &Type) -> Option<usize> {
    match &ty.as_memref()?.layout {
        None => Some(0),
        Some(Attr::AffineMap(map)) => Some(map.symbols as usize),
        Some(Attr::Strided(layout)) => {
            Some(layout.strides.iter().chain([&layout.offset]).filter(|it| it.is_none()).count())
        }
        Some(_) => None,
    }
}

fn reallocation(op: Op<'_>) -> Check {
    let to = op.result().ty();
    for (ty, place) in [(op.operand_type(0), Place::OperandType(0)), (to, Place::ResultType(0))] {
        if ty.as_memref().and_then(MemRefType::strides) != Some(StridedLayout::dense(&[None])) {
            let message = format!("`{}` needs one dimension with no gaps, unlike `{ty}`", op.name());
            return fail(UNSUPPORTED_TYPE, op.range_of(place), message);
        }
    }
    views::same_memory(op)?;
    views::size_for_each_gap(op, op.uses().len() - 1)?;
    alignment(op)
}

fn scope(op: Op<'_>) -> Check {
    let body = only_block(op, 0)?;
    takes(body, &[])?;
    hands_on(body, OpKind::MemRefScopeReturn, &op.results().map(|result| result.ty()).collect::<Vec<_>>())
}

/// The source and the result of a cast or a view.
fn both_sides(op: Op<'_>) -> Option<(&MemRefType, &MemRefType)> {
    op.operand_type(0).as_memref().zip(op.results().next()?.ty().as_memref())
}

fn cast(op: Op<'_>) -> Check {
    let Some((from, to)) = both_sides(op) else { return Ok(()) };
    let kept = if !may_be_alike(op.operand_type(0), op.result().ty()) {
        "the shape and the elements"
    } else if spaces_differ(from, to) {
        "the memory space"
    } else if from.shaped.shape.is_none() && to.shaped.shape.is_none() {
        return fail(INVALID_CAST, op.range_of(Place::ResultType(0)), "one side of `memref.cast` must have a rank");
    } else if !may_lie_alike(from, to) {
        "the strides and the offset"
    } else {
        return Ok(());
    };
    changed(op, kept)
}

fn space_cast(op: Op<'_>) -> Check {
    let Some((from, to)) = both_sides(op) else { return Ok(()) };
    if from.shaped.shape != to.shaped.shape || surely_differ(&from.shaped.element, &to.shaped.element) {
        return changed(op, "the shape and the elements");
    }
    if attrs_differ(from.layout.as_ref(), to.layout.as_ref()) { changed(op, "the layout") } else { Ok(()) }
}

fn changed(op: Op<'_>, kept: &str) -> Check {
    let (from, to) = (op.operand_type(0), op.result().ty());
    let message = format!("`{}` keeps {kept}, in which `{from}` differs from `{to}`", op.name());
    fail(INVALID_CAST, op.range_of(Place::ResultType(0)), message)
}

/// The two buffers are the op's last operands.
pub(super) fn copy(op: Op<'_>) -> Check {
    let last = op.uses().len() - 1;
    let (from, to) = (op.operand_type(last - 1), op.operand_type(last));
    if may_be_alike(from, to) {
        return Ok(());
    }
    let message = format!("`{from}` and `{to}` differ in their shape or their elements");
    fail(INCONSISTENT_TYPES, op.range_of(Place::OperandType(last as u32)), message)
}

fn dimension(op: Op<'_>) -> Check {
    let memref = op.operand_type(0);
    if extents(memref).is_some_and(<[_]>::is_empty) {
        return fail(UNSUPPORTED_TYPE, op.range_of(Place::OperandType(0)), format!("`{memref}` has no dimensions"));
    }
    Ok(())
}

fn global(op: Op<'_>) -> Check {
    let Some(ty) = op.attr(keys::TYPE).and_then(Attr::as_type).filter(|ty| !ty.is_unknown()) else { return Ok(()) };
    let Some(shaped) = ty.as_shaped().filter(|shaped| shaped.fixed_shape().is_some()) else {
        let message = format!("a global is a memref of fixed sizes, not `{ty}`");
        return fail(UNSUPPORTED_TYPE, op.range_of(Place::attr(keys::TYPE)), message);
    };
    if let Some(value) = op.attr(keys::INITIAL_VALUE).filter(|value| **value != Attr::Unit) {
        let fits = match value.ty() {
            Some(ty) => ty.as_shaped().map_or(matches!(ty, Type::Opaque(_) | Type::EncodedTensor(_)), |given| {
                given.shape == shaped.shape && !surely_differ(&given.element, &shaped.element)
            }),
            None => matches!(value, Attr::Opaque(_)),
        };
        if !fits {
            let message = format!("the initial value must have the shape and the elements of `{ty}`");
            return fail(WRONG_ATTRIBUTE, op.range_of(Place::attr(keys::INITIAL_VALUE)), message);
        }
    }
    alignment(op)
}

fn get_global(op: Op<'_>, cx: &Context<'_>) -> Check {
    let Some((name, range)) = used_by(op, keys::NAME) else { return Ok(()) };
    check_use(cx, name, range, &[OpKind::MemRefGlobal], |ty| {
        let (written, place) = (op.result().ty(), Place::ResultType(0));
        if !surely_differ(ty, written) {
            return Ok(());
        }
        let message = format!("`{}` has type `{ty}`, not `{written}`", SymbolName(name));
        let detail = Detail::WrongType { place, wanted: ty.clone(), is_certain: true };
        cx.fail_citing(name, REFERENCE_MISMATCH, op.range_of(place), message).map_err(detailed(detail))
    })
}

fn distinct(op: Op<'_>) -> Check {
    let operands = (0..op.uses().len()).map(|n| op.operand_type(n));
    let is_alike = op.uses().len() == op.results().len()
        && operands.zip(op.results()).all(|(operand, result)| !surely_differ(operand, result.ty()));
    if is_alike && !op.uses().is_empty() {
        return Ok(());
    }
    let message = "`memref.distinct_objects` takes at least one memref, and gives each back with its type";
    fail(INCONSISTENT_TYPES, op.range_of(Place::Name), message)
}

/// Whether two memrefs may have the same shape and elements when the program runs.
fn may_be_alike(a: &Type, b: &Type) -> bool {
    let agree = |(a, b): (&Extent, &Extent)| a == b || *a == Extent::Dynamic || *b == Extent::Dynamic;
    a.as_shaped().zip(b.as_shaped()).is_none_or(|(a, b)| !surely_differ(&a.element, &b.element))
        && extents(a).zip(extents(b)).is_none_or(|(a, b)| a.len() == b.len() && a.iter().zip(b).all(agree))
}

/// The same for their strides and offsets.
fn may_lie_alike(a: &MemRefType, b: &MemRefType) -> bool {
    if !attrs_differ(a.layout.as_ref(), b.layout.as_ref()) || a.shaped.shape.is_none() || b.shaped.shape.is_none() {
        return true;
    }
    let (Some(first), Some(second)) = (a.strides(), b.strides()) else { return false };
    let agree = |a: Option<i64>, b: Option<i64>| a.zip(b).is_none_or(|(a, b)| a == b);
    // No step is ever taken along a dimension of size 1.
    let sizes = a.sizes().unwrap_or_default().into_iter().zip(b.sizes().unwrap_or_default());
    let mut dimensions = sizes.zip(first.strides.into_iter().zip(second.strides));
    agree(first.offset, second.offset)
        && dimensions.all(|((size, other), (a, b))| size == Some(1) || other == Some(1) || agree(a, b))
}

fn spaces_differ(a: &MemRefType, b: &MemRefType) -> bool {
    attrs_differ(a.memory_space.as_ref(), b.memory_space.as_ref())
}

/// An attribute of another dialect may have two spellings.
fn attrs_differ(a: Option<&Attr>, b: Option<&Attr>) -> bool {
    a != b && ![a, b].into_iter().flatten().any(|attr| matches!(attr, Attr::Opaque(_) | Attr::Dict(_)))
}

#[cfg(test)]
mod tests {
    use crate::tests::{check, check_body};

    #[test]
    fn counts_and_shapes() {
        check_body(
            "%m: memref<4xi32>, %n: memref<5xi32>, %u: memref<*xi32>, %i: index",
            "
%0 = memref.load %m[%i, %i] : memref<4xi32>
//               ^^ wrong-count: so 1 and not 2
%1 = memref.alloc() : memref<?xi32>
//                    ^^^^^^^^^^^^^ wrong-count: one size for each `?`
%2 = memref.alloc()[%i] : memref<4xi32>
//                        ^^^^^^^^^^^^^ wrong-count: each symbol of its layout, so 0 and not 1
%3 = memref.load %u[%i] : memref<*xi32>
//                        ^^^^^^^^^^^^^ unsupported-type: needs a memref with a rank
%4 = memref.assume_alignment %m, 12 : memref<4xi32>
//                               ^^ wrong-attribute: a power of two
memref.copy %m, %n : memref<4xi32> to memref<5xi32>
//                                    ^^^^^^^^^^^^^ inconsistent-types: differ in their shape",
        );
    }

    #[test]
    fn a_cast_keeps_what_both_types_say() {
        check_body(
            "%m: memref<4xi32>",
            "
%0 = memref.cast %m : memref<4xi32> to memref<?xi32, strided<[?], offset: ?>>
%1 = memref.cast %m : memref<4xi32> to memref<?xf32>
//                                     ^^^^^^^^^^^^^ invalid-cast: keeps the shape and the elements
%2 = memref.cast %m : memref<4xi32> to memref<4xi32, 3>
//                                     ^^^^^^^^^^^^^^^^ invalid-cast: keeps the memory space
%3 = memref.cast %m : memref<4xi32> to memref<4xi32, strided<[2]>>
//                                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^ invalid-cast: keeps the strides",
        );
    }

    #[test]
    fn atomic_updates() {
        check_body(
            "%m: memref<i32>, %v: i32",
            "
%0 = memref.atomic_rmw addf %v, %m[] : (i32, memref<i32>) -> i32
//                     ^^^^ invalid-atomic: works on floats
%1 = memref.generic_atomic_rmw %m[] : memref<i32> {
^bb0(%old: i32):
  %2 = memref.load %m[] : memref<i32>
//     ^^^^^^^^^^^ invalid-atomic: can only compute
  memref.atomic_yield %2 : i32
}",
        );
    }

    #[test]
    fn globals_and_their_uses() {
        check(
            "
memref.global @open : memref<?xi32>
//                    ^^^^^^^^^^^^^ unsupported-type: of fixed sizes
memref.global @table : memref<2xi32> = dense<[1, 2]>
func.func @f() {
  %0 = memref.get_global @table : memref<3xi32>
//                                ^^^^^^^^^^^^^ reference-mismatch: has type `memref<2xi32>`
  %1 = memref.get_global @tabel : memref<2xi32>
//                       ^^^^^^ undefined-symbol: is not defined
  return
}",
        );
    }
}
