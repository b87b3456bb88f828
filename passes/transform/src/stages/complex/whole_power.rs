//! `complex.powi`, by squaring and multiplying. It is exact where the products are.

use spirl_ir::OpKind::{self, *};
use spirl_ir::{Attr, NewOp, Type, ValueId, keys};

use crate::rewrite::{Rewriter, Rewritten, Values};

/// Writes ops on whole complex numbers, which are lowered in their turn.
pub(super) fn lower(rw: &mut Rewriter<'_>) -> Rewritten<ValueId> {
    let (base, mut exponent, ty) = (rw.operand(0), rw.operand(1), rw.result_type(0));
    let float = ty.as_complex().and_then(Type::as_float).expect("the row takes only floats");
    let parts = Attr::array([1.0, 0.0].map(|part| Attr::Float(float.bits_of(part) as u64, float)));
    let one = rw.emit.value(NewOp::new(ComplexConstant).attr(keys::VALUE, parts).result(ty));
    if rw.type_of(exponent) == Type::BOOL {
        exponent = rw.cast(ArithExtSI, exponent, &Type::I32);
    }
    let zero = rw.zero(&rw.type_of(exponent));
    let is_negative = rw.compare("slt", exponent, zero);
    // The inverse comes first, as the positive power may overflow where the result is only small.
    let (inverse, negated) = (binary(rw, ComplexDiv, one, base), rw.sub(zero, exponent));
    let mut state: Values =
        [one, rw.select(is_negative, inverse, base), rw.select(is_negative, negated, exponent)][..].into();
    while rw.known(state[2]).is_some_and(|left| left != 0) {
        state = step(rw, &state);
    }
    if rw.known(state[2]).is_none() {
        let bits = rw.type_of(exponent).width().unwrap_or_default();
        let bounds = [0, bits.into(), 1].map(|bound| rw.int(bound, &Type::I32));
        state = rw.for_loop(bounds, &state, |rw, _, state| Ok(step(rw, state)))?;
    }
    Ok(state[0])
}

/// Takes in one bit of the exponent. The state is the product so far, the square for this bit, and the bits left.
fn step(rw: &mut Rewriter<'_>, state: &[ValueId]) -> Values {
    let (product, square, left) = (state[0], state[1], state[2]);
    let (bit, zero) = (rw.arith_with(ArithAndI, left, 1), rw.zero(&rw.type_of(left)));
    let (is_set, grown) = (rw.compare("ne", bit, zero), binary(rw, ComplexMul, product, square));
    [rw.select(is_set, grown, product), binary(rw, ComplexMul, square, square), rw.arith_with(ArithShRUI, left, 1)][..]
        .into()
}

fn binary(rw: &mut Rewriter<'_>, kind: OpKind, lhs: ValueId, rhs: ValueId) -> ValueId {
    let flags = rw.source().attrs().clone();
    rw.emit.value(NewOp::new(kind).operands([lhs, rhs]).attrs(&flags).result(rw.type_of(lhs)))
}
