//! Arithmetic on floats, and their comparison.

use spirl_ir::OpKind::{self, *};
use spirl_ir::{Type, ValueId};

use super::calculator::Calculator;
use crate::convert::Converted;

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

pub(super) fn arithmetic(c: &mut Calculator<'_, '_>, kind: OpKind) -> Converted<ValueId> {
    if kind == ArithNegF {
        let operands = c.operands::<1>()?;
        return Ok(c.apply(FNegate, operands));
    }
    let operands = c.operands()?;
    Ok(match DIRECT.iter().find(|row| row.0 == kind) {
        Some(&(_, direct)) => c.apply(direct, operands),
        None => extremum(c, kind, operands),
    })
}

/// `kind` is one of the four minima and maxima of `arith`.
pub(crate) fn extremum(c: &mut Calculator<'_, '_>, kind: OpKind, [a, b]: [ValueId; 2]) -> ValueId {
    let (is_max, keeps_nan) =
        (matches!(kind, ArithMaximumF | ArithMaxNumF), matches!(kind, ArithMaximumF | ArithMinimumF));
    let mut result = c.apply(if is_max { GlFMax } else { GlFMin }, [a, b]);
    // These two also put -0 below +0, which compare as equal and differ only in one bit.
    if let Some(ints) = c.bits_type(a).filter(|_| keeps_nan && !c.is_like_mlir() && !c.may_assume("nsz")) {
        let bits = [a, b].map(|each| c.emit(Bitcast, [each], ints.clone()));
        let merged = c.apply(if is_max { BitwiseAnd } else { BitwiseOr }, bits);
        let (merged, is_tie) = (c.emit(Bitcast, [merged], c.ty(a)), c.apply(FOrdEqual, [a, b]));
        result = c.select(is_tie, merged, result);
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
    let (predicate, [a, b]) = (c.op().word("predicate").unwrap_or_default(), c.operands()?);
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
