//! `vector.extract` and `vector.insert`. A position that is only known as the program runs chooses among all that it
//! can be, so one that is out of range reaches no other value.

use spirl_ir::memrefs::Mixed;
use spirl_ir::{OpKind, Type, ValueId};

use super::lanes::{Point, Vector};
use super::unroller::Unroller;
use crate::rewrite::Rewritten;

pub(super) fn extract(u: &mut Unroller<'_, '_>) -> Rewritten<Vector> {
    let (source, shape) = (u.operand(0)?, u.result_shape()?);
    let mut candidates = candidates(u, &source.shape).into_iter();
    let Some((first, _)) = candidates.next() else { return Ok(u.poison(&shape, source.element)) };
    let mut result = source.inner(&first);
    if result.lanes.len() != shape.iter().product() {
        return Err("its result does not have the shape of what is at its position".to_owned());
    }
    for (point, is_meant) in candidates {
        result = choose(u, is_meant, &source.inner(&point), &result);
    }
    Ok(Vector { shape, ..result })
}

pub(super) fn insert(u: &mut Unroller<'_, '_>) -> Rewritten<Vector> {
    let (value, mut result) = (u.operand(0)?, u.operand(1)?);
    for (point, is_meant) in candidates(u, &result.shape) {
        let old = result.inner(&point);
        if old.lanes.len() != value.lanes.len() || old.element != value.element {
            return Err("its value does not have the type of what it replaces".to_owned());
        }
        let new = choose(u, is_meant, &old.with_lanes(&old.shape, value.lanes.iter().copied()), &old);
        result.set_inner(&point, &new);
    }
    Ok(result)
}

fn choose(u: &mut Unroller<'_, '_>, condition: ValueId, chosen: &Vector, other: &Vector) -> Vector {
    if u.rw.known(condition).is_some_and(|known| known != 0) {
        return chosen.clone();
    }
    u.zip([chosen, other], &chosen.element, |rw, [chosen, other]| rw.select(condition, chosen, other))
}

/// The points that the op's position can be, each with whether it is. A poison position is none of them.
fn candidates(u: &mut Unroller<'_, '_>, shape: &[usize]) -> Vec<(Point, ValueId)> {
    let mut candidates = vec![(Point::new(), u.rw.bool(true))];
    for (position, &length) in u.op().vector_position().into_iter().zip(shape) {
        let coordinates = coordinates(u, position, length);
        let mut longer = Vec::new();
        for (point, is_meant) in candidates {
            for &(coordinate, is_equal) in &coordinates {
                longer.push((point.iter().copied().chain([coordinate]).collect(), u.rw.and(is_meant, is_equal)));
            }
        }
        candidates = longer;
    }
    candidates
}

/// The same for one dimension.
fn coordinates(u: &mut Unroller<'_, '_>, position: Mixed, length: usize) -> Vec<(usize, ValueId)> {
    let given = match position {
        Mixed::Known(number) => u.rw.index(number),
        Mixed::Given(value) => u.rw.cast(OpKind::ArithIndexCastUI, value, &Type::Index),
    };
    if let Some(known) = u.rw.known(given) {
        let known = usize::try_from(known).ok().filter(|&known| known < length);
        return known.map(|known| (known, u.rw.bool(true))).into_iter().collect();
    }
    let mut all = Vec::new();
    for coordinate in 0..length {
        let number = u.rw.index(coordinate as i64);
        all.push((coordinate, u.rw.compare("eq", given, number)));
    }
    all
}
