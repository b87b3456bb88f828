//! `vector.bitcast`, by shifts, which are right whatever type holds a narrow element. The first lane has the lowest bits.

use spirl_ir::OpKind::{ArithBitcast, ArithExtUI, ArithShLI, ArithShRUI, ArithTruncI};
use spirl_ir::Type;

use super::lanes::Vector;
use super::unroller::Unroller;
use crate::rewrite::Rewritten;

pub(super) fn bitcast(u: &mut Unroller<'_, '_>) -> Rewritten<Vector> {
    let (source, shape, element) = (u.operand(0)?, u.result_shape()?, u.result_element());
    if source.element == element {
        return Ok(source);
    }
    let (from, to) = source.element.width().zip(element.width()).ok_or("an `index` has no fixed number of bits")?;
    if from == to {
        return Ok(u.cast(ArithBitcast, &source, &element));
    }
    if !from.max(to).is_multiple_of(from.min(to)) {
        return Err(format!("lanes of {from} bits do not line up with lanes of {to}"));
    }
    let integers = u.cast(ArithBitcast, &source, &Type::int(from));
    let recut = if from < to { merge(u, &integers, &shape, from, to) } else { divide(u, &integers, &shape, from, to) };
    Ok(u.cast(ArithBitcast, &recut, &element))
}

fn merge(u: &mut Unroller<'_, '_>, narrow: &Vector, shape: &[usize], from: u32, to: u32) -> Vector {
    let (count, wide) = ((to / from) as usize, Type::int(to));
    let shifted = |u: &mut Unroller<'_, '_>, n: usize| {
        let nth = narrow.with_lanes(shape, narrow.lanes.iter().copied().skip(n).step_by(count));
        let extended = u.cast(ArithExtUI, &nth, &wide);
        u.zip([&extended], &wide, |rw, [piece]| rw.arith_with(ArithShLI, piece, n as i64 * i64::from(from)))
    };
    let mut merged = shifted(u, 0);
    for n in 1..count {
        let next = shifted(u, n);
        merged = u.zip([&merged, &next], &wide, |rw, [low, high]| rw.or(low, high));
    }
    merged
}

fn divide(u: &mut Unroller<'_, '_>, wide: &Vector, shape: &[usize], from: u32, to: u32) -> Vector {
    let mut fields = Vec::new();
    for shift in (0..from).step_by(to as usize) {
        let shifted = u.zip([wide], &wide.element, |rw, [piece]| rw.arith_with(ArithShRUI, piece, shift.into()));
        fields.push(u.cast(ArithTruncI, &shifted, &Type::int(to)));
    }
    fields[0].with_lanes(shape, (0..wide.lanes.len()).flat_map(|n| fields.iter().map(move |field| field.lanes[n])))
}
