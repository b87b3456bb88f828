//! The ops of the `arith` and `index` dialects. An `index` is folded only to what it is in 32 bits and in 64.

mod casts;
mod choices;
mod floats;
mod integers;

use spirl_ir::ops::Family;
use spirl_ir::{Op, OpKind, Value};

use super::Rewrite;

pub(super) fn fold(op: Op<'_>) -> Option<Rewrite> {
    match op.family() {
        Family::IntegerMath => integers::fold(op),
        Family::IntegerTest => choices::comparison(op),
        Family::NumberValue if op.kind() == OpKind::ArithSelect => choices::select(op),
        Family::NumberCast => casts::fold(op),
        Family::FloatMath => floats::fold(op),
        Family::FloatTest => floats::comparison(op),
        _ => None,
    }
}

/// The op that defines a value, if it is of this kind.
fn made_by(value: Value<'_>, kind: OpKind) -> Option<Op<'_>> {
    value.defining_op().filter(|op| op.kind() == kind)
}
