//! Reductions and scans. Each starts from its accumulator and takes the lanes in order, so a sum is never rearranged.

use spirl_ir::ops::Combining;
use spirl_ir::{Attr, NewOp, Op, OpKind, Type, ValueId, keys};

use super::lanes::{Point, Shape, Vector, points};
use super::masks;
use super::unroller::Unroller;
use crate::rewrite::Rewritten;

/// Applies a binary op of `arith` to each lane, with the flags of the op that is being lowered.
pub(super) fn arithmetic(u: &mut Unroller<'_, '_>, kind: OpKind, lhs: &Vector, rhs: &Vector) -> Vector {
    let mut new = NewOp::new(kind);
    if let (Some(flags), Type::Float(_)) = (u.op().attr(keys::FASTMATH), &lhs.element) {
        new = new.attr(keys::FASTMATH, flags.clone());
    }
    u.zip([lhs, rhs], &lhs.element, |rw, operands| {
        let ty = rw.type_of(operands[0]);
        rw.emit.value(new.clone().operands(operands).result(ty))
    })
}

/// Refuses an op whose kind is not defined for its result, which MLIR does not check for all.
pub(super) fn check_kind(op: Op<'_>) -> Rewritten<()> {
    if !op.combining_kind().suits(op.result().ty().scalar()) {
        return Err(format!("its kind does not combine numbers of `{}`", op.result().ty().scalar()));
    }
    Ok(())
}

/// Combines `next` into `total` by the op's kind, in the lanes that `mask` allows.
pub(super) fn accumulate(u: &mut Unroller<'_, '_>, total: &Vector, next: &Vector, mask: Option<&Vector>) -> Vector {
    let kind = u.op().combining_kind();
    let mut combined = arithmetic(u, kind.scalar_op(&total.element), total, next);
    // `arith` has no op that both passes over NaN and puts -0 below +0.
    if let Some(ordering) = kind.zero_ordering_op() {
        let ordered = arithmetic(u, ordering, total, next);
        combined = u.zip([&ordered, &combined], &total.element, |rw, [ordered, number]| {
            let verdict = rw.type_of(ordered).with_scalar(Type::BOOL);
            let is_nan = rw.emit.cast(OpKind::MathIsNan, ordered, &verdict, "");
            rw.select(is_nan, number, ordered)
        });
    }
    match mask {
        Some(mask) => u.select(mask, &combined, total),
        None => combined,
    }
}

/// `vector.reduction` and `vector.multi_reduction`
pub(super) fn reduce(u: &mut Unroller<'_, '_>) -> Rewritten<Vector> {
    check_kind(u.op())?;
    let source = u.operand(0)?;
    let rank = source.shape.len();
    let listed = (u.op().kind() == OpKind::VecMultiReduction).then(|| u.list(keys::REDUCTION_DIMS));
    let (reduced, kept): (Point, Point) =
        (0..rank).partition(|dimension| listed.as_ref().is_none_or(|listed| listed.contains(dimension)));
    let order = [&reduced[..], &kept[..]].concat();
    let mask = masks::of_op(u, &source.shape)?.map(|mask| mask.transposed(&order));
    let source = source.transposed(&order);

    let given = u.slot("acc")?;
    let lacks_start = given.is_none();
    let mut steps = points(&source.shape[..reduced.len()]);
    let mut total = match given {
        Some(given) => given,
        None if mask.is_some() => Vector::of_scalars(&[], source.element.clone(), [identity(u, &source.element)]),
        None => source.inner(&steps.next().expect("a vector has a lane")),
    };
    if total.shape[..] != source.shape[reduced.len()..] {
        return Err("its accumulator does not have the dimensions that it leaves".to_owned());
    }
    for step in steps {
        total = accumulate(u, &total, &source.inner(&step), mask.as_ref().map(|mask| mask.inner(&step)).as_ref());
    }
    let is_float_sum = u.op().combining_kind() == Combining::Add && source.element.as_float().is_some();
    Ok(match mask {
        Some(mask) if lacks_start && is_float_sum => zero_if_empty(u, &total, &mask),
        _ => total,
    })
}

/// The scalar that the op's kind combines with any other to give that other. For a sum of floats it is -0.
fn identity(u: &mut Unroller<'_, '_>, element: &Type) -> ValueId {
    let kind = u.op().combining_kind();
    if let &Type::Float(float) = element {
        let number = match kind {
            Combining::Add => -0.0,
            Combining::Mul => 1.0,
            Combining::MinimumF => f64::INFINITY,
            Combining::MaximumF => f64::NEG_INFINITY,
            _ => f64::NAN,
        };
        return u.rw.constant(Attr::Float(float.bits_of(number) as u64, float));
    }
    let ones = u.rw.int(-1, element);
    match kind {
        Combining::Mul => u.rw.int(1, element),
        Combining::And | Combining::MinUi => ones,
        // These are computed, as the width of an `index` is not yet known.
        Combining::MinSi | Combining::MaxSi => {
            let greatest = match element.width() {
                Some(width) => u.rw.int(i64::MAX >> (64 - width.min(64)), element),
                None => {
                    let halve = NewOp::new(OpKind::ArithShRUI).operands([ones, u.rw.index(1)]);
                    u.rw.emit.value(halve.result(Type::Index))
                }
            };
            if kind == Combining::MinSi { greatest } else { u.rw.arith(OpKind::ArithXOrI, greatest, ones) }
        }
        _ => u.rw.int(0, element),
    }
}

/// The sum of no floats is +0, and not the -0 that it starts from.
fn zero_if_empty(u: &mut Unroller<'_, '_>, sum: &Vector, mask: &Vector) -> Vector {
    let mut has_any = u.rw.bool(false);
    for is_set in u.scalars(mask) {
        has_any = u.rw.or(has_any, is_set);
    }
    let zero = u.rw.zero(&sum.element);
    u.zip([sum], &sum.element, |rw, [sum]| rw.select(has_any, sum, zero))
}

/// As in MLIR's own lowering, an inclusive scan has no use for its initial value, and the second result is the last
/// slice of the first.
pub(super) fn scan(u: &mut Unroller<'_, '_>) -> Rewritten<Vec<Vector>> {
    let (source, initial) = (u.operand(0)?, u.operand(1)?);
    let number = |key| u.op().attr(key).and_then(Attr::as_int).unwrap_or(0);
    let (along, is_inclusive) = (number(keys::REDUCTION_DIM) as usize, number(keys::INCLUSIVE) != 0);
    let rank = source.shape.len();
    let to_front: Shape = [along].into_iter().chain((0..rank).filter(|&other| other != along)).collect();
    let and_back: Shape = (1..=along).chain([0]).chain(along + 1..rank).collect();

    let source = source.transposed(&to_front);
    let mut result = source.clone();
    let mut total = if is_inclusive { source.inner(&[0]) } else { initial };
    result.set_inner(&[0], &total);
    for step in 1..source.shape[0] {
        total = accumulate(u, &total, &source.inner(&[if is_inclusive { step } else { step - 1 }]), None);
        result.set_inner(&[step], &total);
    }
    Ok(vec![result.transposed(&and_back), total])
}
