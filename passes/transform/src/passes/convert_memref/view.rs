//! Which memory a memref shows, and where its elements lie in that.
//!
//! A shader cannot move or retype a pointer. So the complete result looks through casts to the memory
//! itself, and takes from a `memref.reinterpret_cast` the sizes, strides and offset that a type leaves open.

use std::ops::RangeInclusive;

use spirl_ir::ops::DYNAMIC;
use spirl_ir::types::{Extent, MemRefType};
use spirl_ir::{Attr, Body, Op, OpKind, Type, Value, ValueId};

use crate::Goal;
use crate::convert::{Converted, Rewriter, Strides, TypeConverter, source_constant};

/// Each access follows the casts anew, so this keeps the cost linear.
const MOST_CASTS: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum Number {
    Known(i64),
    /// An `index` of the source.
    Given(ValueId),
}

impl Number {
    /// The number must have passed [`fit`](Self::fit).
    pub(super) fn value(self, rewriter: &mut Rewriter<'_>) -> ValueId {
        let index = &rewriter.types.index;
        match self {
            Number::Known(number) => rewriter.emit.int(number, index),
            Number::Given(value) => rewriter.value_as(value, index),
        }
    }

    /// Refuses a known number that is out of range. A given number is checked where it is made.
    pub(super) fn fit(self, what: &str, types: &TypeConverter) -> Converted<Number> {
        if let Number::Known(number) = self {
            check_range(what, number.into(), types)?;
        }
        Ok(self)
    }

    pub(super) fn constant(self, body: &Body) -> Option<i64> {
        match self {
            Number::Known(number) => Some(number),
            Number::Given(value) => source_constant(body.value(value)),
        }
    }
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
    pub(super) offset: Number,
    pub(super) steps: Vec<Number>,
}

impl Placement {
    /// The first and the last position that an access surely can have. An index with no known range counts as zero.
    pub(super) fn reach(&self, indices: impl Iterator<Item = RangeInclusive<i64>>, body: &Body) -> [i128; 2] {
        let offset = i128::from(self.offset.constant(body).unwrap_or(0));
        let (mut first, mut last) = (offset, offset);
        for (range, step) in indices.zip(&self.steps) {
            let step = i128::from(step.constant(body).unwrap_or(0));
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
    pub(super) sizes: Vec<Option<Number>>,
    pub(super) placement: Option<Placement>,
}

impl View {
    pub(super) fn of(memref: Value<'_>, goal: Goal) -> Converted<View> {
        let is_cast = |op: &Op<'_>| matches!(op.kind(), OpKind::MemRefCast | OpKind::MemRefReinterpret);
        let chain: Vec<Value<'_>> = std::iter::successors(Some(memref), |value| {
            value.defining_op().filter(|op| goal == Goal::Complete && is_cast(op)).map(|cast| cast.operand(0))
        })
        .take(MOST_CASTS + 2)
        .collect();
        if chain.len() > MOST_CASTS + 1 {
            return Err(format!("its memref comes through more than {MOST_CASTS} casts"));
        }
        let mut view = View { base: chain[chain.len() - 1].id, sizes: Vec::new(), placement: None };
        for value in chain.into_iter().rev() {
            let reinterpretation = value.defining_op().filter(|op| op.kind() == OpKind::MemRefReinterpret);
            if let Some(op) = reinterpretation.filter(|_| value.id != view.base) {
                view.reinterpret(op);
            } else if let Type::MemRef(ty) = value.ty() {
                view.learn(ty);
            }
        }
        Ok(view)
    }

    /// Fills in what a type says and is not yet known.
    fn learn(&mut self, ty: &MemRefType) {
        let Some(shape) = &ty.shaped.shape else { return };
        self.sizes.resize(shape.len(), None);
        for (size, extent) in self.sizes.iter_mut().zip(shape) {
            if let Extent::Fixed(extent) = *extent {
                *size = Some(Number::Known(extent.cast_signed()));
            }
        }
        if let Some(Strides { steps, offset }) = Strides::of(ty) {
            let steps = steps.into_iter().map(Number::Known).collect();
            self.placement = Some(Placement { offset: Number::Known(offset), steps });
        }
    }

    fn reinterpret(&mut self, op: Op<'_>) {
        let [offset, sizes, steps] = mixed_numbers(op);
        self.sizes = sizes.into_iter().map(Some).collect();
        self.placement = offset.first().map(|&offset| Placement { offset, steps });
    }
}

/// The offset, the sizes and the strides of a `memref.reinterpret_cast`.
pub(super) fn mixed_numbers(op: Op<'_>) -> [Vec<Number>; 3] {
    let mut operands = op.uses()[1..].iter().copied();
    ["static_offsets", "static_sizes", "static_strides"].map(|name| {
        let Some(Attr::DenseArray(numbers)) = op.attr(name) else { return Vec::new() };
        let number = |bits: &u64| match *bits {
            DYNAMIC => operands.next().map(Number::Given),
            known => Some(Number::Known(known.cast_signed())),
        };
        numbers.bits.iter().filter_map(number).collect()
    })
}

/// `memref.dim`
pub(super) fn dimension(rewriter: &mut Rewriter<'_>) -> Converted<ValueId> {
    let op = rewriter.source();
    rewriter.result_type(0)?;
    let position = source_constant(op.operand(1)).ok_or("its dimension is no constant")?;
    let sizes = View::of(op.operand(0), Goal::Complete)?.sizes;
    let size = usize::try_from(position).ok().and_then(|position| *sizes.get(position)?);
    let size = size.ok_or("a buffer does not carry its sizes; pass the size as an argument")?;
    Ok(size.fit("the size", rewriter.types)?.value(rewriter))
}
