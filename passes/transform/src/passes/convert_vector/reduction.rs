//! `vector.reduction`. Without `reassoc`, a sum or a product of floats starts from the accumulator and takes the lanes
//! in their order.

use spirl_ir::OpKind::{self, *};
use spirl_ir::ops::{Combining, Flags};
use spirl_ir::{ValueId, keys};

use crate::convert::Converted;
use crate::passes::convert_arith::calculator::{Calculator, Extension};
use crate::passes::convert_arith::floats::{self, extremum, hide_zeros};
use crate::passes::convert_arith::formats::computable;
use crate::passes::convert_arith::rounding::{exact_result, rounded_result};

pub(super) fn lower(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let combining = c.op().combining_kind();
    if c.op().result().ty().as_float().is_none() {
        let (instruction, extension) = on_integers(combining);
        let operands: Converted<Vec<ValueId>> = (0..c.op().uses().len()).map(|n| c.integer(n, extension)).collect();
        let terms = terms(c, &operands?);
        let total = terms[1..].iter().fold(terms[0], |total, &term| c.apply(instruction, [total, term]));
        return Ok(c.integer_result(total));
    }
    let mut operands = floats::operands(c)?;
    let instruction = match combining {
        Combining::Add if c.may_rearrange() && c.ty(operands[0]).as_vector().is_some() => return dot(c, &operands),
        Combining::Add => FAdd,
        Combining::Mul => FMul,
        _ => {
            let terms = terms(c, &operands);
            let extreme = terms[1..].iter().fold(terms[0], |extreme, &term| choose(c, combining, [extreme, term]));
            return exact_result(c, extreme);
        }
    };
    if !c.may_rearrange() {
        operands.reverse();
    }
    let terms = terms(c, &operands);
    let mut total = terms[0];
    for &term in &terms[1..] {
        let so_far = computable(c, total);
        let pair = hide_zeros(c, [so_far, term]);
        let exact = c.apply(instruction, pair);
        total = rounded_result(c, exact)?;
    }
    exact_result(c, total)
}

/// The instruction for two integers, and what it needs in the bits above a narrow one.
fn on_integers(combining: Combining) -> (OpKind, Extension) {
    match combining {
        Combining::Add => (IAdd, Extension::Any),
        Combining::Mul => (IMul, Extension::Any),
        Combining::And => (BitwiseAnd, Extension::Any),
        Combining::Or => (BitwiseOr, Extension::Any),
        Combining::Xor => (BitwiseXor, Extension::Any),
        Combining::MinSi => (GlSMin, Extension::Sign),
        Combining::MaxSi => (GlSMax, Extension::Sign),
        Combining::MinUi => (GlUMin, Extension::Zero),
        Combining::MaxUi => (GlUMax, Extension::Zero),
        _ => unreachable!("the verifier leaves the other kinds to floats"),
    }
}

fn terms(c: &mut Calculator<'_, '_>, operands: &[ValueId]) -> Vec<ValueId> {
    operands.iter().flat_map(|&operand| c.elements(operand)).collect()
}

/// The lesser or the greater of two floats.
fn choose(c: &mut Calculator<'_, '_>, combining: Combining, [a, b]: [ValueId; 2]) -> ValueId {
    let Some(ordering_zeros) = combining.zero_ordering_op() else {
        return extremum(c, combining.scalar_op(&c.ty(a)), [a, b]);
    };
    let numbers = [[a, b], [b, a]].map(|[own, other]| {
        let is_nan = c.apply(IsNan, [own]);
        c.select(is_nan, other, own)
    });
    extremum(c, ordering_zeros, numbers)
}

/// A sum in any order. It takes in the product that made the vector, if that may be fused.
fn dot(c: &mut Calculator<'_, '_>, operands: &[ValueId]) -> Converted<ValueId> {
    let product = c.op().operand(0).defining_op().filter(|op| {
        let may_fuse = op.attr(keys::FASTMATH).is_some_and(|flags| Flags::FAST_MATH.has(flags, "contract"));
        op.kind() == ArithMulF && (may_fuse || c.rw.types.fast_math)
    });
    let ty = c.ty(operands[0]);
    let factors = match product.map(|product| (product.uses()[0], product.uses()[1])) {
        Some((lhs, rhs)) => [c.rw.value(lhs)?, c.rw.value(rhs)?].map(|factor| computable(c, factor)),
        None => [operands[0], c.float(1.0, &ty)],
    };
    let mut sum = c.emit(Dot, factors, ty.scalar().clone());
    if let Some(&accumulator) = operands.get(1) {
        sum = c.apply(FAdd, [accumulator, sum]);
    }
    rounded_result(c, sum)
}
