//! `convert-complex-to-spirv`: a complex number is a vector of its two parts.
//!
//! Only the ops that build one or take one apart convert. In a kernel, [a stage](crate::stages) lowers the others first.

use smallvec::smallvec;
use spirl_ir::{NewOp, OpKind, keys};

use super::convert_arith::constants::{bits_of, constant_of};
use crate::Pass;
use crate::convert::{Converted, Dialect, SpirvRewriter, Values, convert_some};

pub(super) static PASS: Pass = Pass {
    name: "convert-complex-to-spirv",
    summary: "Converts the ops that build complex numbers and take them apart to those of vectors of two.",
    options: &[],
    run: |body, cx| convert_some(body, cx, &[&DIALECT]),
};

pub(super) static DIALECT: Dialect = Dialect::new("complex", lower);

fn lower(rw: &mut SpirvRewriter<'_>) -> Converted<Values> {
    let result = match rw.source().kind() {
        OpKind::ComplexConstant => {
            let ty = rw.result_type(0)?;
            let part = rw.source().result().ty().as_complex().ok_or("it is no complex number")?;
            let value = constant_of(&bits_of(rw.source().attr(keys::VALUE).ok_or("it has no value")?)?, part, &ty)?;
            rw.emit.value(NewOp::constant(value, ty))
        }
        OpKind::ComplexCreate => {
            let (ty, parts) = (rw.result_type(0)?, rw.operands()?);
            rw.emit.value(NewOp::new(OpKind::CompositeConstruct).operands(parts).result(ty))
        }
        kind @ (OpKind::ComplexRe | OpKind::ComplexIm) => {
            let pair = rw.operand(0)?;
            rw.emit.member(pair, usize::from(kind == OpKind::ComplexIm), "")
        }
        _ => return Err("SPIR-V has no complex arithmetic; `convert-gpu-to-spirv` expands it in a kernel".to_owned()),
    };
    Ok(smallvec![result])
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;
    use crate::tests::check;
    use crate::{Goal, Invocation, Settings};

    #[test]
    fn parts_convert_and_arithmetic_stays() {
        let text = "func.func @f(%x: f32, %wide: complex<f64>) -> (f32, f64) {
          %i = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
          %z = complex.create %x, %x : complex<f32>
          %w = complex.mul %z, %i : complex<f32>
          %im = complex.im %w : complex<f32>
          %re = complex.re %wide : complex<f64>
          return %im, %re : f32, f64
        }";
        check(
            &Invocation::of(&PASS),
            Settings::new(Goal::LikeMlir),
            text,
            expect![[r#"
            // line 4: pass-skipped: `complex.mul` is not converted, because SPIR-V has no complex arithmetic; `convert-gpu-to-spirv` expands it in a kernel
            // line 6: pass-skipped: `complex.re` is not converted, because the target lacks the capability `Float64`
            module {
              func.func @f(%arg0: f32, %arg1: complex<f64>) -> (f32, f64) {
                %cst_vec_2xf32 = spirv.Constant dense<[0.000000e+00, 1.000000e+00]> : vector<2xf32>
                %0 = builtin.unrealized_conversion_cast %cst_vec_2xf32 : vector<2xf32> to complex<f32>
                %1 = spirv.CompositeConstruct %arg0, %arg0 : (f32, f32) -> vector<2xf32>
                %2 = builtin.unrealized_conversion_cast %1 : vector<2xf32> to complex<f32>
                %3 = complex.mul %2, %0 : complex<f32>
                %4 = builtin.unrealized_conversion_cast %3 : complex<f32> to vector<2xf32>
                %5 = spirv.CompositeExtract %4[1 : i32] : vector<2xf32>
                %6 = complex.re %arg1 : complex<f64>
                return %5, %6 : f32, f64
              }
            }
        "#]],
        );
    }
}
