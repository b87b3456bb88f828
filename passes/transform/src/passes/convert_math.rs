//! `convert-math-to-spirv`. Formulas are written with GLSL's ops, for which an OpenCL target has its own.
//!
//! OpenCL bounds the error of each function for every argument. Vulkan bounds most only near zero, or only by an
//! absolute error, or by that of a formula that overflows. So a shader gets such an instruction only for `afn`.

mod bits;
mod error_functions;
mod exponentials;
pub(super) mod fma;
mod logarithms;
mod powers;
mod quarter_turns;
mod series;
mod trigonometry;

use smallvec::smallvec;
use spirl_ir::OpKind::{self, *};
use spirl_ir::ValueId;

use super::convert_arith::calculator::Calculator;
use super::convert_arith::floats::{self, extremum};
use super::convert_arith::formats::{Format, copy_sign, widened};
use super::convert_arith::rounding::{Rounding, exact_result, rounded_result, to_whole};
use crate::Pass;
use crate::convert::{Converted, Dialect, SpirvRewriter, Values, convert_some};

pub(super) static PASS: Pass = Pass {
    name: "convert-math-to-spirv",
    summary: "Converts the `math` dialect to the GLSL or OpenCL instructions of SPIR-V.",
    options: &[],
    run: |body, cx| convert_some(body, cx, &[&DIALECT]),
};

pub(super) static DIALECT: Dialect = Dialect::new("math", lower);

const TO_WHOLE: &[(OpKind, Rounding)] = &[
    (MathCeil, Rounding::Upward),
    (MathFloor, Rounding::Downward),
    (MathRound, Rounding::NearestAway),
    (MathRoundEven, Rounding::NearestEven),
    (MathTrunc, Rounding::TowardZero),
];

type Formula = fn(&mut Calculator<'_, '_>, ValueId) -> ValueId;

/// The functions of one float that have an instruction, and the formula that a shader takes in its place.
const INSTRUCTIONS: &[(OpKind, OpKind, Formula)] = &[
    (MathExp, GlExp, exponentials::exp),
    (MathSinh, GlSinh, exponentials::sinh),
    (MathCosh, GlCosh, exponentials::cosh),
    (MathTanh, GlTanh, exponentials::tanh),
    (MathLog, GlLog, logarithms::log),
    (MathAsinh, GlAsinh, logarithms::asinh),
    (MathAcosh, GlAcosh, logarithms::acosh),
    (MathAtanh, GlAtanh, logarithms::atanh),
    (MathSin, GlSin, trigonometry::sin),
    (MathCos, GlCos, trigonometry::cos),
    (MathTan, GlTan, trigonometry::tan),
    (MathAsin, GlAsin, trigonometry::asin),
    (MathAcos, GlAcos, trigonometry::acos),
    (MathAtan, GlAtan, trigonometry::atan),
];

/// Those that have none in some target: the formula for `afn`, and the usual one.
const FORMULAS: &[(OpKind, Formula, Formula)] = &[
    (MathExp2, exponentials::plain_exp2, exponentials::exp2),
    (MathExpM1, exponentials::plain_expm1, exponentials::expm1),
    (MathLog2, logarithms::plain_log2, logarithms::log2),
    (MathLog10, logarithms::plain_log10, logarithms::log10),
    (MathLog1p, logarithms::plain_log1p, logarithms::log1p),
    (MathCbrt, powers::plain_cbrt, powers::cbrt),
];

fn lower(rw: &mut SpirvRewriter<'_>) -> Converted<Values> {
    Calculator::run(rw, |c| {
        let kind = c.op().kind();
        let result = match kind {
            MathAbsI | MathCtlz | MathCttz | MathCtPop => bits::lower(c, kind)?,
            MathIPowI => powers::of_integer(c)?,
            MathFPowI => {
                let power = powers::by_integer(c)?;
                rounded_result(c, power)?
            }
            _ => match floats::operands(c)?[..] {
                [x] if kind == MathSinCos => return sine_and_cosine(c, x),
                [x] if matches!(kind, MathIsNan | MathIsInf | MathIsFinite | MathIsNormal) => classify(c, kind, x),
                ref operands => match exact(c, kind, operands) {
                    Some(result) => exact_result(c, result)?,
                    None => {
                        let result = inexact(c, kind, operands)?;
                        rounded_result(c, result)?
                    }
                },
            },
        };
        Ok(smallvec![result])
    })
}

/// Whether `afn` lets an op be the plain instruction. GLSL has none of them for `f64`.
fn may_approximate(c: &Calculator<'_, '_>, x: ValueId) -> bool {
    c.may_assume("afn") && (c.is_kernel() || c.width(x) < 64)
}

/// The functions whose result needs no rounding.
fn exact(c: &mut Calculator<'_, '_>, kind: OpKind, operands: &[ValueId]) -> Option<ValueId> {
    Some(match (kind, operands) {
        (MathAbsF, &[x]) => c.apply(GlFAbs, [x]),
        (MathCopySign, &[x, y]) => copy_sign(c, x, y),
        (MathClampF, &[x, least, most]) => {
            let raised = extremum(c, ArithMaximumF, [x, least]);
            extremum(c, ArithMinimumF, [raised, most])
        }
        _ => to_whole(c, operands[0], TO_WHOLE.iter().find(|row| row.0 == kind)?.1),
    })
}

fn inexact(c: &mut Calculator<'_, '_>, kind: OpKind, operands: &[ValueId]) -> Converted<ValueId> {
    let x = operands[0];
    if let Some(&(_, instruction, formula)) = INSTRUCTIONS.iter().find(|row| row.0 == kind) {
        if c.is_kernel() || may_approximate(c, x) {
            return Ok(c.apply(instruction, [x]));
        }
        let x = widened(c, x);
        return Ok(formula(c, x));
    }
    if let Some(&(_, plain, formula)) = FORMULAS.iter().find(|row| row.0 == kind) {
        if may_approximate(c, x) {
            return Ok(plain(c, x));
        }
        let x = widened(c, x);
        return Ok(formula(c, x));
    }
    Ok(match (kind, operands) {
        (MathSqrt, _) => c.apply(GlSqrt, [x]),
        (MathRsqrt, _) => c.apply(GlInverseSqrt, [x]),
        (MathFma, &[x, y, z]) => fma::lower(c, [x, y, z]),
        (MathPowF, &[x, y]) => powers::by_float(c, x, y),
        (MathErf, _) if c.is_kernel() => c.apply(ClErf, [x]),
        (MathErfc, _) if c.is_kernel() && c.has(ClErfc) => c.apply(ClErfc, [x]),
        (MathErf | MathErfc, _) => {
            let x = widened(c, x);
            if kind == MathErf { error_functions::erf(c, x) } else { error_functions::erfc(c, x) }
        }
        (MathAtan2, &[y, x]) if c.is_kernel() => c.apply(ClAtan2, [y, x]),
        (MathAtan2, &[y, x]) => {
            let [y, x] = floats::hide_zeros(c, [y, x]).map(|each| widened(c, each));
            trigonometry::atan2(c, y, x)
        }
        _ => return Err("spirl has no conversion for it".into()),
    })
}

fn sine_and_cosine(c: &mut Calculator<'_, '_>, x: ValueId) -> Converted<Values> {
    let both = if c.is_kernel() || may_approximate(c, x) {
        [GlSin, GlCos].map(|kind| c.apply(kind, [x]))
    } else {
        let x = widened(c, x);
        trigonometry::sincos(c, x)
    };
    both.into_iter().map(|each| rounded_result(c, each)).collect()
}

fn classify(c: &mut Calculator<'_, '_>, kind: OpKind, x: ValueId) -> ValueId {
    match kind {
        MathIsNan => return c.apply(IsNan, [x]),
        MathIsInf => return c.apply(IsInf, [x]),
        // SPIR-V has this op for kernels alone.
        MathIsFinite if c.is_kernel() || c.is_like_mlir() => return c.apply(IsFinite, [x]),
        _ => {}
    }
    let magnitude = c.apply(GlFAbs, [x]);
    let is_finite = c.with_float(FOrdLessThan, magnitude, f64::INFINITY);
    if kind == MathIsFinite {
        return is_finite;
    }
    let least = Format::of(c.op().operand_type(0)).least_normal();
    let is_large_enough = c.with_float(FOrdGreaterThanEqual, magnitude, least);
    c.apply(LogicalAnd, [is_finite, is_large_enough])
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::PASS;
    use crate::Goal;
    use crate::passes::convert_arith::tests::check;

    #[test]
    fn the_target_chooses_the_instruction_set() {
        let ops = ["math.rsqrt %a : f32", "math.round %a : f32", "math.isfinite %a : f32"];
        check(
            &PASS,
            Goal::Complete,
            "Shader",
            "f32",
            &ops,
            expect![[r#"
            GL.InverseSqrt(a)
            Bitcast(BitwiseOr(BitwiseAnd(Bitcast(FAdd(GL.Floor(GL.FAbs(a)), Select(FOrdGreaterThanEqual(FSub(GL.FAbs(a), GL.Floor(GL.FAbs(a))), 5.000000e-01), 1.000000e+00, 0.000000e+00))), 2147483647), BitwiseAnd(Bitcast(a), -2147483648)))
            FOrdLessThan(GL.FAbs(a), 0x7F800000)
        "#]],
        );
        check(
            &PASS,
            Goal::Complete,
            "Kernel",
            "f32",
            &ops,
            expect![[r#"
            CL.rsqrt(a)
            CL.round(a)
            IsFinite(a)
        "#]],
        );
    }

    #[test]
    fn afn_buys_the_plain_instruction() {
        let ops =
            ["tanh", "sin", "log2", "exp2", "expm1", "log1p"].map(|name| format!("math.{name} %a fastmath<afn> : f16"));
        check(
            &PASS,
            Goal::Complete,
            "Shader, Float16",
            "f16",
            &ops.each_ref().map(String::as_str),
            expect![[r#"
            GL.Tanh(a)
            GL.Sin(a)
            GL.Log2(a)
            GL.Exp2(a)
            FSub(GL.Exp(a), 1.000000e+00)
            GL.Log(FAdd(a, 1.000000e+00))
        "#]],
        );
    }

    #[test]
    fn both_goals_keep_a_subnormal_power() {
        for goal in [Goal::LikeMlir, Goal::Complete] {
            check(
                &PASS,
                goal,
                "Shader",
                "f32",
                &["math.exp %a : f32"],
                expect![[r#"
                Select(FOrdLessThan(a, -8.700000e+01), FMul(GL.Exp(Select(FOrdLessThan(a, -8.700000e+01), FMul(a, 5.000000e-01), a)), GL.Exp(Select(FOrdLessThan(a, -8.700000e+01), FMul(a, 5.000000e-01), a))), GL.Exp(Select(FOrdLessThan(a, -8.700000e+01), FMul(a, 5.000000e-01), a)))
            "#]],
            );
        }
    }
}
