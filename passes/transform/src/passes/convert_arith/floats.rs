//! Arithmetic on floats, and their comparison.

use spirl_ir::OpKind::{self, *};
use spirl_ir::{Type, ValueId, keys};

use super::calculator::Calculator;
use super::formats::{Format, computable, copy_sign, has_minus, widened};
use super::rounding::{exact_result, rounded_result};
use super::{fast_math, remainder};
use crate::convert::{Converted, Values};

const DIRECT: &[(OpKind, OpKind)] =
    &[(ArithAddF, FAdd), (ArithSubF, FSub), (ArithMulF, FMul), (ArithDivF, FDiv), (ArithRemF, FRem)];

const COMPARISONS: &[(&str, OpKind)] = &[
    ("oeq", FOrdEqual),
    ("ogt", FOrdGreaterThan),
    ("oge", FOrdGreaterThanEqual),
    ("olt", FOrdLessThan),
    ("ole", FOrdLessThanEqual),
    ("one", FOrdNotEqual),
    ("ueq", FUnordEqual),
    ("ugt", FUnordGreaterThan),
    ("uge", FUnordGreaterThanEqual),
    ("ult", FUnordLessThan),
    ("ule", FUnordLessThanEqual),
    ("une", FUnordNotEqual),
];

/// The operands of an op on floats, in a type that has arithmetic.
pub(crate) fn operands(c: &mut Calculator<'_, '_>) -> Converted<Values> {
    Ok(c.rw.operands()?.into_iter().map(|each| computable(c, each)).collect())
}

pub(super) fn arithmetic(c: &mut Calculator<'_, '_>, kind: OpKind) -> Converted<ValueId> {
    let direct = DIRECT.iter().find(|row| row.0 == kind);
    let exact = match (&operands(c)?[..], direct) {
        (&[x], _) if kind == ArithFlushDenormals => flushed(c, x),
        (&[x], _) => c.apply(FNegate, [x]),
        (&[x, y], _) if kind == ArithRemF && !c.may_assume("afn") => {
            let [x, y] = [x, y].map(|each| widened(c, each));
            remainder::exact(c, x, y)?
        }
        (&[x, y], Some(&(_, direct))) => {
            let operands = hide_zeros(c, [x, y]);
            let result = c.apply(direct, operands);
            return rounded_result(c, result);
        }
        (&[x, y], None) => extremum(c, kind, [x, y]),
        _ => unreachable!("the row has one operand or two"),
    };
    exact_result(c, exact)
}

/// What is subnormal depends on the op's own type, and not on the one that holds it.
fn flushed(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let least_normal = Format::of(c.op().result().ty()).least_normal();
    let magnitude = c.apply(GlFAbs, [x]);
    let is_subnormal = c.with_float(FOrdLessThan, magnitude, least_normal);
    let zero = c.float(0.0, &c.ty(x));
    let zero = copy_sign(c, zero, x);
    c.select(is_subnormal, zero, x)
}

/// Mesa's software driver folds arithmetic with a constant zero whatever the decorations and modes say, so that
/// infinity times zero is zero. So such a constant gives way to another operand where that is NaN, which changes no
/// result.
pub(crate) fn hide_zeros<const N: usize>(c: &mut Calculator<'_, '_>, operands: [ValueId; N]) -> [ValueId; N] {
    if c.is_kernel() || c.is_like_mlir() || c.may_rearrange() || !fast_math::needs_special_values(c.op()) {
        return operands;
    }
    let Some(&other) = operands.iter().find(|&&each| c.known_numbers(each).is_empty()) else { return operands };
    operands.map(|operand| {
        if !c.known_numbers(operand).contains(&0.0) {
            return operand;
        }
        let is_nan = c.apply(IsNan, [other]);
        c.select(is_nan, other, operand)
    })
}

/// `kind` is one of the minima and maxima of `arith`.
pub(crate) fn extremum(c: &mut Calculator<'_, '_>, kind: OpKind, [a, b]: [ValueId; 2]) -> ValueId {
    let is_max = matches!(kind, ArithMaximumF | ArithMaxNumF | ArithMaximumNumF);
    let keeps_nan = matches!(kind, ArithMaximumF | ArithMinimumF);
    let mut result = c.apply(if is_max { GlFMax } else { GlFMin }, [a, b]);
    // All but two also put -0 below +0, which compare as equal.
    if !matches!(kind, ArithMaxNumF | ArithMinNumF) && !c.may_assume("nsz") {
        let is_tie = c.apply(FOrdEqual, [a, b]);
        let is_a_lower = has_minus(c, a);
        let of_tie = if is_max { c.select(is_a_lower, b, a) } else { c.select(is_a_lower, a, b) };
        result = c.select(is_tie, of_tie, result);
    }
    // OpenCL's ops pass over NaN, and GLSL's may give either operand.
    if c.may_assume("nnan") || c.is_kernel() && !keeps_nan {
        return result;
    }
    let [a_is_nan, b_is_nan] = [a, b].map(|each| c.apply(IsNan, [each]));
    let result = c.select(a_is_nan, if keeps_nan { a } else { b }, result);
    c.select(b_is_nan, if keeps_nan { b } else { a }, result)
}

pub(super) fn comparison(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let (predicate, [a, b]) = (c.op().word(keys::PREDICATE).unwrap_or_default(), c.operands()?);
    let [a, b] = [a, b].map(|each| computable(c, each));
    if let Some(&(_, kind)) = COMPARISONS.iter().find(|row| row.0 == predicate) {
        return Ok(c.apply(kind, [a, b]));
    }
    let holds_for_numbers = matches!(predicate, "true" | "ord");
    Ok(match predicate {
        "ord" | "uno" if c.is_kernel() => c.apply(if holds_for_numbers { Ordered } else { Unordered }, [a, b]),
        "ord" | "uno" if !c.may_assume("nnan") => {
            let are_nan = [a, b].map(|each| c.apply(IsNan, [each]));
            let has_nan = c.apply(LogicalOr, are_nan);
            if holds_for_numbers { c.apply(LogicalNot, [has_nan]) } else { has_nan }
        }
        _ => c.int(holds_for_numbers.into(), &c.ty(a).with_scalar(Type::BOOL)),
    })
}
