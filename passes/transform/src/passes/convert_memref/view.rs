//! Which memory a memref shows, and where its elements lie in that.
//!
//! A shader cannot move or retype a pointer. So the complete result looks through a `memref.reinterpret_cast` to the
//! memory itself. The stage of [views](crate::stages::views) has made one such cast of every other view.

use std::ops::RangeInclusive;

use spirl_ir::enums::StorageClass;
use spirl_ir::memrefs::Mixed;
use spirl_ir::ops::derived::ARGUMENTS;
use spirl_ir::{Attr, Body, NewOp, OpKind, Type, Value, ValueId, keys};

use crate::Goal;
use crate::convert::{Converted, SpirvRewriter, Strides, TypeConverter, source_constant};

/// A known number must have passed [`fit`].
pub(super) fn converted(number: Mixed, rewriter: &mut SpirvRewriter<'_>) -> ValueId {
    let index = &rewriter.types.index;
    match number {
        Mixed::Known(number) => rewriter.emit.int(number, index),
        Mixed::Given(value) => rewriter.value_as(value, index),
    }
}

/// Refuses a known number that is out of range. A given number is checked where it is made.
pub(super) fn fit(what: &str, number: Mixed, types: &TypeConverter) -> Converted<()> {
    number.known().map_or(Ok(()), |number| check_range(what, number.into(), types))
}

pub(super) fn constant(number: Mixed, body: &Body) -> Option<i64> {
    number.known().or_else(|| source_constant(body.value(number.given()?)))
}

/// Refuses a number that an `index` cannot hold. `what` names it.
pub(super) fn check_range(what: &str, number: i128, types: &TypeConverter) -> Converted<()> {
    if types.index == Type::I32 && i32::try_from(number).is_err() {
        Err(format!("{what}, {number}, does not fit a 32-bit `index`; pass `--index-bits 64`"))
    } else if i64::try_from(number).is_err() {
        Err(format!("{what}, {number}, does not fit a 64-bit `index`"))
    } else {
        Ok(())
    }
}

/// Counts elements.
pub(super) struct Placement {
    pub(super) offset: Mixed,
    pub(super) steps: Vec<Mixed>,
}

impl Placement {
    /// The first and the last position that an access surely can have. An index with no known range counts as zero.
    pub(super) fn reach(&self, indices: impl Iterator<Item = RangeInclusive<i64>>, body: &Body) -> [i128; 2] {
        let offset = i128::from(constant(self.offset, body).unwrap_or(0));
        let (mut first, mut last) = (offset, offset);
        for (range, step) in indices.zip(&self.steps) {
            let step = i128::from(constant(*step, body).unwrap_or(0));
            let (from, to) = (i128::from(*range.start()) * step, i128::from(*range.end()) * step);
            first = first.saturating_add(from.min(to));
            last = last.saturating_add(from.max(to));
        }
        [first, last]
    }
}

pub(super) struct View {
    /// The memref that is no cast of another.
    pub(super) base: ValueId,
    pub(super) sizes: Vec<Option<Mixed>>,
    pub(super) placement: Option<Placement>,
}

impl View {
    pub(super) fn of(memref: Value<'_>, goal: Goal) -> View {
        let cast = memref.defining_op().filter(|op| goal == Goal::Complete && op.kind() == OpKind::MemRefReinterpret);
        let Some(cast) = cast else { return View::of_type(memref) };
        let steps = cast.mixed_list(keys::STATIC_STRIDES);
        View {
            base: cast.operand(0).id,
            sizes: cast.mixed_list(keys::STATIC_SIZES).into_iter().map(Some).collect(),
            placement: cast.mixed_list(keys::STATIC_OFFSETS).first().map(|&offset| Placement { offset, steps }),
        }
    }

    /// What the memref's type says.
    pub(super) fn of_type(memref: Value<'_>) -> View {
        let ty = memref.ty().as_memref();
        let sizes = ty.and_then(|ty| ty.sizes()).unwrap_or_default();
        let placement = ty.and_then(Strides::of).map(|Strides { steps, offset }| Placement {
            offset: Mixed::Known(offset),
            steps: steps.into_iter().map(Mixed::Known).collect(),
        });
        View { base: memref.id, sizes: sizes.into_iter().map(|size| size.map(Mixed::Known)).collect(), placement }
    }
}

/// `memref.dim`
pub(super) fn dimension(rewriter: &mut SpirvRewriter<'_>) -> Converted<ValueId> {
    let op = rewriter.source();
    rewriter.result_type(0)?;
    let sizes = View::of(op.operand(0), Goal::Complete).sizes;
    let position = usize::try_from(source_constant(op.operand(1)).ok_or("its dimension is no constant")?).ok();
    match position.and_then(|position| sizes.get(position)).ok_or("the memref has no such dimension")? {
        &Some(size) => fit("the size", size, rewriter.types).map(|()| converted(size, rewriter)),
        None => size_from_length(rewriter, &sizes).map_err(|reason| {
            format!("{reason}; pass the size as an argument, and give it to a `memref.reinterpret_cast`")
        }),
    }
}

/// The one open size of a buffer is what the others leave of its runtime array.
fn size_from_length(rewriter: &mut SpirvRewriter<'_>, sizes: &[Option<Mixed>]) -> Converted<ValueId> {
    let types = rewriter.types;
    let memref = rewriter.source().operand(0).ty().as_memref().ok_or("it measures no memref")?;
    if types.goal == Goal::LikeMlir || types.target.is_kernel() {
        return Err("a buffer does not carry its sizes".to_owned());
    }
    let buffer = types.accessible_buffer(memref)?;
    let others = sizes.iter().flatten().filter_map(|size| size.known()).fold(1, i64::saturating_mul);
    let reason = if buffer.class != StorageClass::StorageBuffer {
        format!("`{}` memory has no length to ask for", buffer.class)
    } else if sizes.iter().filter(|size| size.is_none()).count() > 1 || others == 0 {
        "the length of a binding tells one size at most".to_owned()
    } else if memref.layout.is_some() {
        "the length of a binding does not tell the size of a memref with a layout".to_owned()
    } else if buffer.packed_bits.is_some() {
        format!("the length of a binding counts words, of which each holds several `{}`", memref.shaped.element)
    } else if types.is_pinned {
        format!("MLIR {} has no `{}`", types.release, OpKind::OpArrayLength.def().name)
    } else {
        check_range("the number of elements in a row", others.into(), types)?;
        let pointer = rewriter.operand_as(0, &buffer.pointer);
        let emit = &mut rewriter.emit;
        let length = NewOp::new(OpKind::OpArrayLength).attr(ARGUMENTS, Attr::array([Attr::Unit, Attr::i32(0)]));
        let mut length = emit.value(length.operands([pointer]).result(Type::I32).named("length"));
        if types.index != Type::I32 {
            length = emit.cast(OpKind::UConvert, length, &types.index, "wide_length");
        }
        return Ok(if others == 1 { length } else { emit.with_int(OpKind::UDiv, length, others, "size") });
    };
    Err(reason)
}
