//! `convert-math-to-spirv`. Formulas are written with GLSL's ops, for which an OpenCL target has its own.

mod bits;
mod formulas;
mod powers;

use smallvec::smallvec;
use spirl_ir::OpKind::{self, *};
use spirl_ir::ValueId;

use super::convert_arith::calculator::Calculator;
use super::convert_arith::floats::extremum;
use crate::Pass;
use crate::convert::{Converted, Dialect, Rewriter, Values, convert_some};

pub(super) static PASS: Pass = Pass {
    name: "convert-math-to-spirv",
    summary: "Converts the `math` dialect to the GLSL or OpenCL instructions of SPIR-V.",
    options: &[],
    run: |body, cx| convert_some(body, cx, &[&DIALECT]),
};

pub(super) static DIALECT: Dialect = Dialect::new("math", lower);

/// The functions of one float that are one SPIR-V op.
#[rustfmt::skip]
const DIRECT: &[(OpKind, OpKind)] = &[
    (MathAbsF, GlFAbs), (MathCeil, GlCeil), (MathFloor, GlFloor), (MathRoundEven, GlRoundEven), (MathSqrt, GlSqrt),
    (MathRsqrt, GlInverseSqrt), (MathExp, GlExp), (MathLog, GlLog), (MathSin, GlSin), (MathCos, GlCos),
    (MathTan, GlTan), (MathAsin, GlAsin), (MathAcos, GlAcos), (MathAtan, GlAtan), (MathSinh, GlSinh),
    (MathCosh, GlCosh), (MathTanh, GlTanh), (MathAsinh, GlAsinh), (MathAcosh, GlAcosh), (MathAtanh, GlAtanh),
    (MathIsNan, IsNan), (MathIsInf, IsInf),
];

/// Those that are one op only in OpenCL.
const DIRECT_IN_OPENCL: &[(OpKind, OpKind)] = &[(MathRound, ClRound), (MathErf, ClErf), (MathIsFinite, IsFinite)];

fn lower(rw: &mut Rewriter<'_>) -> Converted<Values> {
    Calculator::run(rw, |c| {
        let kind = c.op().kind();
        let result = match kind {
            MathAbsI | MathCtlz | MathCttz | MathCtPop => bits::lower(c, kind)?,
            MathIPowI => powers::of_integer(c)?,
            MathFPowI => powers::by_integer(c)?,
            _ => match c.rw.operands()?[..] {
                [x] if kind == MathSinCos => return Ok(smallvec![c.apply(GlSin, [x]), c.apply(GlCos, [x])]),
                [x] => of_one(c, kind, x)?,
                [x, y] if kind == MathCopySign => formulas::copy_sign(c, x, y),
                [x, y] if kind == MathPowF => powers::by_float(c, x, y),
                [y, x] => formulas::angle(c, y, x),
                [x, y, z] if kind == MathFma => c.apply(GlFma, [x, y, z]),
                [x, least, most] => {
                    let raised = extremum(c, ArithMaximumF, [x, least]);
                    extremum(c, ArithMinimumF, [raised, most])
                }
                _ => unreachable!("no op of `math` has more operands, or none"),
            },
        };
        Ok(smallvec![result])
    })
}

fn of_one(c: &mut Calculator<'_, '_>, kind: OpKind, x: ValueId) -> Converted<ValueId> {
    let mut direct = DIRECT.iter().chain(if c.is_kernel() { DIRECT_IN_OPENCL } else { &[] });
    if let Some(&(_, direct)) = direct.find(|row| row.0 == kind) {
        return Ok(c.apply(direct, [x]));
    }
    Ok(match kind {
        MathRound => formulas::round(c, x),
        MathTrunc => formulas::truncate(c, x),
        MathExp2 => powers::of_two(c, x),
        MathCbrt => powers::cube_root(c, x),
        MathExpM1 => formulas::exp_minus_one(c, x),
        MathLog1p => formulas::log_of_one_plus(c, x),
        MathLog2 | MathLog10 => formulas::logarithm(c, kind, x),
        MathErf => formulas::error_function(c, x),
        // SPIR-V has this op for kernels alone.
        MathIsFinite if c.is_like_mlir() => c.apply(IsFinite, [x]),
        MathIsFinite | MathIsNormal => formulas::classify(c, kind, x),
        _ => return Err("SPIR-V has no such function, and `1 - erf` would lose the small results".into()),
    })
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
    fn what_spirv_lacks_stays_with_a_note() {
        check(
            &PASS,
            Goal::Complete,
            "Shader, Float64",
            "f64",
            &["math.exp %a : f64", "math.erfc %a : f64"],
            expect![[r#"
                note: `math.exp` is not converted, because it takes `spirv.GL.Exp`, which works on `f16` or `f32`, or a vector of them, and not on `f64`
                note: `math.erfc` is not converted, because SPIR-V has no such function, and `1 - erf` would lose the small results
            "#]],
        );
    }
}
