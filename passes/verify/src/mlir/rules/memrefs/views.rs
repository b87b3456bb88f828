//! The rules of the ops that show a memref's memory in another way: the result's type must follow from the source's.

use std::ops::Range;

use spirl_ir::attrs::StridedLayout;
use spirl_ir::memrefs::{Mixed, product};
use spirl_ir::ops::surely_differ;
use spirl_ir::release_rules::{BOUNDED_SUBVIEWS, EXACT_REINTERPRETATIONS, EXACT_VIEW_LAYOUTS, GAPS_IN_OUTPUT_SHAPE};
use spirl_ir::types::{MemRefType, Signedness};
use spirl_ir::{Attr, Code, Detail, Diagnostic, Op, OpKind, Place, Type, keys};

use super::{both_sides, dynamic_count, spaces_differ};
use crate::context::{Check, Context, counted, detailed, fail};
use crate::mlir::row::{UNSUPPORTED_TYPE, WRONG_COUNT};

pub(in crate::mlir::rules) const INVALID_VIEW: Code = Code::new(
    "invalid-view",
    "A view, such as a `memref.subview` or a `memref.expand_shape`, shows the elements of its source. So its sizes must \
     fit those of the source, and its type must have the sizes, strides and offset that follow from the op.",
);

type Found<T> = Result<T, Box<Diagnostic>>;

pub(super) fn check(op: Op<'_>, cx: &Context<'_>) -> Check {
    let rule = match op.kind() {
        OpKind::MemRefMetadata => return metadata(op),
        OpKind::MemRefSubview => subview,
        OpKind::MemRefReinterpret => reinterpretation,
        OpKind::MemRefExpand => expansion,
        OpKind::MemRefCollapse => collapse,
        OpKind::MemRefReshape => reshape,
        OpKind::MemRefTranspose => transposition,
        OpKind::MemRefView => byte_view,
        _ => return Ok(()),
    };
    // Only its own dialect knows what a layout of another dialect says.
    let is_plain = |memref: &MemRefType| !matches!(memref.layout, Some(Attr::Opaque(_)));
    match both_sides(op) {
        Some((from, to)) if is_plain(from) && is_plain(to) => rule(&View { op, from, to, cx }),
        _ => Ok(()),
    }
}

struct View<'a> {
    op: Op<'a>,
    from: &'a MemRefType,
    to: &'a MemRefType,
    cx: &'a Context<'a>,
}

impl View<'_> {
    fn wrong<T>(&self, place: Place, message: impl Into<String>) -> Found<T> {
        Err(Box::new(Diagnostic::error(INVALID_VIEW, self.op.range_of(place), message)))
    }

    fn source_strides(&self) -> Found<StridedLayout> {
        strides(self.op, self.op.operand_type(0), Place::OperandType(0))
    }

    fn result_strides(&self) -> Found<StridedLayout> {
        strides(self.op, self.op.result().ty(), Place::ResultType(0))
    }

    /// Says what type the result must have, which a fix then gives it.
    fn needs_type(&self, sizes: &[Option<i64>], layout: Option<StridedLayout>) -> Check {
        let (wanted, place) = (self.from.reshaped(sizes, layout), Place::ResultType(0));
        let message = format!("this `{}` gives `{wanted}`, not `{}`", self.op.name(), self.op.result().ty());
        self.wrong(place, message).map_err(detailed(Detail::WrongType { place, wanted, is_certain: false }))
    }

    /// The list of that name, which has one entry for each of `wanted` things.
    fn list(&self, name: &'static str, wanted: usize) -> Found<Vec<Mixed>> {
        let list = self.op.mixed_list(name);
        let place = Place::attr(name);
        if list.len() != wanted {
            let message = format!("this list must have length {wanted}, not {}", list.len());
            return Err(Box::new(Diagnostic::error(WRONG_COUNT, self.op.range_of(place), message)));
        }
        match list.iter().filter_map(|entry| entry.known()).find(|&number| number < 0) {
            Some(number) if matches!(name, keys::STATIC_OFFSETS | keys::STATIC_SIZES) => {
                self.wrong(place, format!("an offset or a size cannot be negative, as {number} is"))
            }
            _ => Ok(list),
        }
    }
}

fn strides(op: Op<'_>, ty: &Type, place: Place) -> Found<StridedLayout> {
    ty.as_memref().and_then(MemRefType::strides).ok_or_else(|| {
        let message = format!("`{}` needs a layout of strides, which `{ty}` lacks", op.name());
        Box::new(Diagnostic::error(UNSUPPORTED_TYPE, op.range_of(place), message))
    })
}

fn sizes(memref: &MemRefType) -> Vec<Option<i64>> {
    memref.sizes().unwrap_or_default()
}

fn pick<T: Copy>(all: &[T], positions: &[usize]) -> Vec<T> {
    positions.iter().map(|&position| all[position]).collect()
}

fn keeps(op: Op<'_>, what: &str) -> Check {
    let (from, to) = (op.operand_type(0), op.result().ty());
    let message = format!("`{}` keeps the {what}, in which `{from}` differs from `{to}`", op.name());
    fail(INVALID_VIEW, op.range_of(Place::ResultType(0)), message)
}

fn same_elements(op: Op<'_>) -> Check {
    let differ = both_sides(op).is_some_and(|(from, to)| surely_differ(&from.shaped.element, &to.shaped.element));
    if differ { keeps(op, "elements") } else { Ok(()) }
}

fn same_space(op: Op<'_>) -> Check {
    if both_sides(op).is_some_and(|(from, to)| spaces_differ(from, to)) { keeps(op, "memory space") } else { Ok(()) }
}

pub(super) fn same_memory(op: Op<'_>) -> Check {
    same_elements(op).and_then(|()| same_space(op))
}

pub(super) fn size_for_each_gap(op: Op<'_>, given: usize) -> Check {
    let (ty, wanted) = (op.result().ty(), dynamic_count(op.result().ty()));
    if given == wanted {
        return Ok(());
    }
    let message = format!("`{ty}` takes one size for each `?`, so {wanted} and not {given}");
    fail(WRONG_COUNT, op.range_of(Place::ResultType(0)), message)
}

fn subview(view: &View<'_>) -> Check {
    let bounds = sizes(view.from);
    let offsets = view.list(keys::STATIC_OFFSETS, bounds.len())?;
    let lengths: Vec<_> = view.list(keys::STATIC_SIZES, bounds.len())?.into_iter().map(Mixed::known).collect();
    let steps = view.list(keys::STATIC_STRIDES, bounds.len())?;
    same_memory(view.op)?;
    let sliced = view.source_strides()?.sliced(&offsets, &steps);
    let Some(kept) = view.op.kept_dimensions() else { return view.needs_type(&lengths, Some(sliced)) };
    let wanted = StridedLayout { strides: pick(&sliced.strides, &kept), offset: sliced.offset };
    if view.to.strides().as_ref() != Some(&wanted) {
        view.cx.enforce(EXACT_VIEW_LAYOUTS, || view.needs_type(&pick(&lengths, &kept), Some(wanted)))?;
    }
    view.cx.enforce(BOUNDED_SUBVIEWS, || {
        for (dimension, bound) in bounds.iter().enumerate() {
            let (Some(bound), Some(first)) = (*bound, offsets[dimension].known()) else { continue };
            let reach = lengths[dimension].zip(steps[dimension].known());
            let last = reach.map_or(first, |(length, step)| (length - 1).saturating_mul(step).saturating_add(first));
            if first.max(last) >= bound {
                let message =
                    format!("dimension {dimension} has size {bound}, and the view reaches {}", first.max(last));
                return view.wrong(Place::attr(keys::STATIC_OFFSETS), message);
            }
        }
        Ok(())
    })
}

fn reinterpretation(view: &View<'_>) -> Check {
    let written = sizes(view.to);
    let known = |list: Vec<Mixed>| list.into_iter().map(Mixed::known).collect::<Vec<_>>();
    let offset = view.list(keys::STATIC_OFFSETS, 1)?[0].known();
    let lengths = known(view.list(keys::STATIC_SIZES, written.len())?);
    let given = StridedLayout { strides: known(view.list(keys::STATIC_STRIDES, written.len())?), offset };
    same_memory(view.op)?;
    let layout = view.result_strides()?;
    let in_type = written.iter().chain(&layout.strides).chain([&layout.offset]);
    let pairs: Vec<_> = in_type.zip(lengths.iter().chain(&given.strides).chain([&offset])).collect();
    let wrong_type = || view.needs_type(&lengths, Some(given.clone()));
    if pairs.iter().any(|(in_type, given)| in_type.is_some() && given.is_some() && in_type != given) {
        return wrong_type();
    }
    if pairs.iter().any(|(in_type, given)| in_type.is_some() && given.is_none()) {
        view.cx.enforce(EXACT_VIEW_LAYOUTS, wrong_type)?;
    }
    if pairs.iter().any(|(in_type, given)| in_type != given) {
        view.cx.enforce(EXACT_REINTERPRETATIONS, wrong_type)?;
    }
    Ok(())
}

/// The groups of a reshape between these sizes.
fn groups(view: &View<'_>, few: &[Option<i64>], many: &[Option<i64>]) -> Found<Vec<Range<usize>>> {
    let place = Place::attr(keys::REASSOCIATION);
    if few.len() > many.len() {
        let change = if view.op.kind() == OpKind::MemRefExpand { "lower" } else { "raise" };
        return view.wrong(Place::ResultType(0), format!("`{}` cannot {change} the rank", view.op.name()));
    }
    let Some(groups) = view.op.reassociation() else {
        return view.wrong(place, "the groups must count up from 0, as in `[[0, 1], [2]]`");
    };
    if groups.len() != few.len() {
        return view.wrong(place, format!("there must be {}, not {}", counted(few.len(), "group"), groups.len()));
    }
    match groups.last() {
        None if many.iter().any(|&size| size != Some(1)) => {
            return view.wrong(place, "a memref with no dimensions has one element, so all other sizes must be 1");
        }
        Some(last) if last.end != many.len() => {
            return view.wrong(place, format!("the groups must list {}", counted(many.len(), "dimension")));
        }
        _ => {}
    }
    for (dimension, (group, &size)) in groups.iter().zip(few).enumerate() {
        let total = many[group.clone()].iter().try_fold(1_i64, |total, &size| Some(total.wrapping_mul(size?)));
        if total != size {
            let [total, size] = [total, size].map(|size| size.map_or("`?`".to_owned(), |size| size.to_string()));
            let message = format!("the sizes of group {dimension} multiply to {total}, but stand for a size of {size}");
            return view.wrong(Place::ResultType(0), message);
        }
    }
    Ok(groups)
}

/// A reshape has a layout just if its source has one.
fn has_layout(view: &View<'_>, wanted: StridedLayout) -> Check {
    same_memory(view.op)?;
    let wanted = view.from.layout.is_some().then_some(wanted);
    let is_exact = match (&view.to.layout, &wanted) {
        (Some(Attr::Strided(written)), Some(wanted)) => **written == *wanted,
        (written, wanted) => written.is_none() && wanted.is_none(),
    };
    if is_exact { Ok(()) } else { view.cx.enforce(EXACT_VIEW_LAYOUTS, || view.needs_type(&sizes(view.to), wanted)) }
}

fn expansion(view: &View<'_>) -> Check {
    let (source, many) = (view.source_strides()?, sizes(view.to));
    let mut strides = vec![Some(1); many.len()];
    for (group, &innermost) in groups(view, &sizes(view.from), &many)?.into_iter().zip(&source.strides) {
        let mut stride = innermost;
        for dimension in group.rev() {
            strides[dimension] = stride;
            stride = product(stride, many[dimension]);
        }
    }
    has_layout(view, StridedLayout { strides, offset: source.offset })?;
    if view.op.attr(keys::STATIC_OUTPUT_SHAPE).is_none() {
        return Ok(());
    }
    let listed: Vec<_> = view.list(keys::STATIC_OUTPUT_SHAPE, many.len())?.into_iter().map(Mixed::known).collect();
    let differs = || {
        let message = format!("these must be the sizes of `{}`", view.op.result().ty());
        view.wrong(Place::attr(keys::STATIC_OUTPUT_SHAPE), message)
    };
    if many.iter().zip(&listed).any(|(size, listed)| size.is_some() && size != listed) {
        return differs();
    }
    if many == listed { Ok(()) } else { view.cx.enforce(GAPS_IN_OUTPUT_SHAPE, differs) }
}

fn collapse(view: &View<'_>) -> Check {
    let (source, many) = (view.source_strides()?, sizes(view.from));
    let mut strides = Vec::new();
    for group in groups(view, &sizes(view.to), &many)?.into_iter().filter(|group| !group.is_empty()) {
        // The stride of a dimension of size 1 means nothing, and a dynamic size may be 1.
        let last = group.clone().rfind(|&dimension| many[dimension] != Some(1)).unwrap_or(group.start);
        let mut stride = if many[last].is_some() || last == group.start { source.strides[last] } else { None };
        strides.push(stride);
        for inner in (group.start + 1..group.end).rev() {
            stride = product(stride, many[inner]);
            let has_gap = stride.zip(source.strides[inner - 1]).is_some_and(|(wanted, found)| wanted != found);
            if has_gap && many[inner - 1] != Some(1) {
                let message = format!("dimensions {} and {inner} do not follow each other in memory", inner - 1);
                return view.wrong(Place::attr(keys::REASSOCIATION), message);
            }
        }
    }
    has_layout(view, StridedLayout { strides, offset: source.offset })
}

fn reshape(view: &View<'_>) -> Check {
    let shape = view.op.operand_type(1);
    let holds_sizes = |element: &Type| {
        *element == Type::Index || element.as_int().is_some_and(|int| int.sign == Signedness::Signless)
    };
    let length = shape.as_memref().filter(|shape| holds_sizes(&shape.shaped.element)).and_then(MemRefType::sizes);
    let Some(&[length]) = length.as_deref() else {
        let message = format!("the sizes must be integers or `index` in one dimension, unlike `{shape}`");
        return fail(UNSUPPORTED_TYPE, view.op.range_of(Place::OperandType(1)), message);
    };
    same_elements(view.op)?;
    for (memref, place) in [(view.from, Place::OperandType(0)), (view.to, Place::ResultType(0))] {
        if memref.layout.is_some() {
            return view.wrong(place, "`memref.reshape` takes and gives memrefs with no layout");
        }
    }
    match view.to.sizes().map(|sizes| sizes.len()) {
        Some(rank) if length != Some(rank as i64) => view
            .wrong(Place::OperandType(1), format!("this must hold {}, one for each dimension", counted(rank, "size"))),
        _ => Ok(()),
    }
}

fn transposition(view: &View<'_>) -> Check {
    let (source, written, lengths) = (view.source_strides()?, view.result_strides()?, sizes(view.from));
    let Some(order) = view.op.permutation().filter(|order| order.len() == lengths.len()) else {
        let message = format!("the map must permute {}", counted(lengths.len(), "dimension"));
        return view.wrong(Place::attr(keys::PERMUTATION), message);
    };
    same_memory(view.op)?;
    let lengths = pick(&lengths, &order);
    let wanted = StridedLayout { strides: pick(&source.strides, &order), offset: source.offset };
    if sizes(view.to) == lengths && written == wanted { Ok(()) } else { view.needs_type(&lengths, Some(wanted)) }
}

fn byte_view(view: &View<'_>) -> Check {
    let bytes = view.op.operand_type(0);
    if view.from.layout.is_some() || sizes(view.from).len() != 1 || view.from.shaped.element != Type::int(8) {
        let message = format!("`memref.view` needs `i8` in one dimension and no layout, unlike `{bytes}`");
        return fail(UNSUPPORTED_TYPE, view.op.range_of(Place::OperandType(0)), message);
    }
    if view.to.layout.is_some() {
        return view.wrong(Place::ResultType(0), "`memref.view` gives a memref with no layout");
    }
    same_space(view.op)?;
    size_for_each_gap(view.op, view.op.uses().len() - 2)
}

fn metadata(op: Op<'_>) -> Check {
    let Some(source) = op.operand_type(0).as_memref() else { return Ok(()) };
    if !matches!(source.layout, Some(Attr::Opaque(_))) {
        strides(op, op.operand_type(0), Place::OperandType(0))?;
    }
    let count = 2 + 2 * sizes(source).len();
    if op.results().len() != count {
        let message = format!("the base, the offset, the sizes and the strides are {count} results");
        return fail(WRONG_COUNT, op.range_of(Place::Name), message);
    }
    for (n, result) in (0..).zip(op.results()) {
        let wanted = if n == 0 { source.reshaped(&[], None) } else { Type::Index };
        if surely_differ(&wanted, result.ty()) || wanted.as_memref().is_some() != result.ty().as_memref().is_some() {
            let place = Place::ResultType(n);
            let message = format!("this result has type `{wanted}`, not `{}`", result.ty());
            return fail(INVALID_VIEW, op.range_of(place), message).map_err(detailed(Detail::WrongType {
                place,
                wanted,
                is_certain: true,
            }));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::tests::check_body;

    #[test]
    fn subviews() {
        check_body(
            "%m: memref<4x6xi8>, %i: index",
            "
%0 = memref.subview %m[%i, 0] [1, 3] [1, 2] : memref<4x6xi8> to memref<3xi8, strided<[2], offset: ?>>
%1 = memref.subview %m[1, 0] [1, 3] [1, 1] : memref<4x6xi8> to memref<3xi8>
//                                                             ^^^^^^^^^^^^ invalid-view: gives `memref<3xi8, strided<[1], offset: 6>>`
%2 = memref.subview %m[0] [1, 3] [1, 1] : memref<4x6xi8> to memref<3xi8>
//                    ^^^ wrong-count: must have length 2
%3 = memref.subview %m[0, 0] [1, 7] [1, 1] : memref<4x6xi8> to memref<7xi8>
//                    ^^^^^^ invalid-view: has size 6, and the view reaches 6
%4 = memref.reinterpret_cast %m to offset: [0], sizes: [5], strides: [1] : memref<4x6xi8> to memref<4xi8>
//                                                                                           ^^^^^^^^^^^^ invalid-view: gives `memref<5xi8",
        );
    }

    #[test]
    fn reshapes() {
        check_body(
            "%m: memref<4x6xi8>, %gaps: memref<4x6xi8, strided<[8, 1]>>",
            "
%0 = memref.collapse_shape %m [[1, 0]] : memref<4x6xi8> into memref<24xi8>
//                            ^^^^^^^^ invalid-view: must count up from 0
%1 = memref.collapse_shape %m [[0, 1]] : memref<4x6xi8> into memref<25xi8>
//                                                           ^^^^^^^^^^^^^ invalid-view: multiply to 24
%2 = memref.collapse_shape %gaps [[0, 1]] : memref<4x6xi8, strided<[8, 1]>> into memref<24xi8>
//                               ^^^^^^^^ invalid-view: do not follow each other
%3 = memref.expand_shape %m [[0], [1, 2]] output_shape [4, 3, 2] : memref<4x6xi8> into memref<4x2x3xi8>
//                                                     ^^^^^^^^^ invalid-view: must be the sizes of
%4 = memref.transpose %m (i, j) -> (j, i) : memref<4x6xi8> to memref<6x4xi8>
//                                                            ^^^^^^^^^^^^^^ invalid-view: strided<[1, 6]>",
        );
    }
}
