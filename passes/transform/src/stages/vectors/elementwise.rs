//! Ops that treat each lane alone, and so are repeated for each piece.

use spirl_ir::ops::Family;
use spirl_ir::{Attr, NewOp, Op, OpKind, keys};

use super::lanes::Vector;
use super::pieces::shape_of;
use super::unroller::Unroller;
use crate::rewrite::{Replacement, Rewritten, Values};

pub(super) fn is_elementwise(op: Op<'_>) -> bool {
    use Family::{FloatMath, FloatTest, IntegerMath, IntegerTest, NumberCast, NumberValue};
    use OpKind::{GpuRotate, GpuShuffle, GpuSubgroupBroadcast, GpuSubgroupReduce, UbPoison};
    matches!(op.family(), NumberValue | IntegerMath | IntegerTest | FloatMath | FloatTest | NumberCast)
        || matches!(op.kind(), UbPoison | GpuShuffle | GpuRotate | GpuSubgroupBroadcast | GpuSubgroupReduce)
}

/// Repeats the op as a `kind`. A scalar operand goes to each copy, and a scalar result comes from the first.
pub(super) fn apply(u: &mut Unroller<'_, '_>, kind: OpKind) -> Rewritten<Replacement> {
    let rw = &mut *u.rw;
    let attrs = rw.source().attrs().clone();
    let wholes = rw.source().result_types();
    let types = wholes.iter().map(|ty| rw.part_types(ty)).collect::<Rewritten<Vec<_>>>()?;
    let operands = rw.operands().into_iter().map(|operand| rw.parts(operand)).collect::<Rewritten<Vec<_>>>()?;

    let mut results = vec![Values::new(); types.len()];
    for n in 0..types.iter().map(Vec::len).max().unwrap_or(0) {
        let new = NewOp::new(kind)
            .attrs(&attrs)
            .operands(operands.iter().map(|pieces| pieces[n % pieces.len()]))
            .results(types.iter().map(|pieces| pieces[n % pieces.len()].clone()));
        let copy = rw.emit.op(new);
        for ((pieces, types), result) in results.iter_mut().zip(&types).zip(rw.emit.body.op(copy).results()) {
            if n < types.len() {
                pieces.push(result.id);
            }
        }
    }
    Ok(Replacement::Results(results))
}

pub(super) fn constant(u: &mut Unroller<'_, '_>) -> Rewritten<Replacement> {
    let Some(Attr::Dense(elements)) = u.op().attr(keys::VALUE).cloned() else {
        return Err("its elements are not listed as numbers that SPIR-V has".to_owned());
    };
    let ty = u.rw.result_type(0);
    let mut bits = elements.bits.iter().copied().cycle();
    let mut pieces = Values::new();
    let mut last = None;
    for (length, ty) in u.pieces.lengths(&shape_of(&ty)?).zip(u.rw.part_types(&ty)?) {
        let bits: Vec<u64> = bits.by_ref().take(length).collect();
        let piece = match last {
            Some((earlier, piece)) if earlier == bits => piece,
            _ => u.constant(&bits, &ty),
        };
        pieces.push(piece);
        last = Some((bits, piece));
    }
    Ok(Replacement::parts(pieces))
}

pub(super) fn step(u: &mut Unroller<'_, '_>) -> Rewritten<Vector> {
    let (shape, element) = (u.result_shape()?, u.result_element());
    let numbers = (0..shape.iter().product::<usize>()).map(|number| u.rw.int(number as i64, &element));
    Ok(Vector::of_scalars(&shape, element.clone(), numbers))
}
