//! What the dialects of numbers can say, and SPIR-V cannot compute.

use spirl_ir::ops::Family;
use spirl_ir::types::{FloatType, Signedness};
use spirl_ir::{Op, OpKind, Type, keys};

use crate::convert::Converted;

pub(super) fn check_computable(op: Op<'_>) -> Converted<()> {
    use Family::*;
    if op.family() == Opaque {
        return Err("spirl does not know this op".into());
    }
    let is_on_numbers = matches!(op.family(), IntegerMath | IntegerTest | FloatMath | FloatTest | NumberCast);
    if !is_on_numbers {
        return Ok(());
    }
    for value in op.operands().chain(op.results()) {
        let ty = value.ty().scalar();
        match *ty {
            Type::Float(FloatType::F16 | FloatType::BF16 | FloatType::F32 | FloatType::F64) => {}
            Type::Float(float) if float.width() == 8 && op.family() == NumberCast => {}
            Type::Float(_) => {
                return Err(format!("spirl computes with `f16`, `bf16`, `f32` and `f64`, and not with `{ty}`"));
            }
            Type::Int(int) if int.width == 0 => return Err("SPIR-V has no integer without bits".into()),
            Type::Int(int) if int.sign != Signedness::Signless => {
                return Err(format!("spirl computes with signless integers, and not with `{ty}`"));
            }
            _ => {}
        }
    }
    if matches!(op.kind(), OpKind::ArithScalingExtF | OpKind::ArithScalingTruncF) {
        return Err("it scales by an `f8E8M0FNU`, which SPIR-V lacks; multiply by the scale instead".into());
    }
    match op.word(keys::ROUNDINGMODE) {
        Some(mode) if op.family() == FloatMath && mode != "to_nearest_even" => {
            Err(format!("SPIR-V lets only a conversion choose its rounding, so nothing can round this `{mode}`"))
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::Goal;
    use crate::passes::convert_arith::PASS;
    use crate::passes::convert_arith::tests::check;

    #[test]
    fn arithmetic_rounds_only_to_the_nearest() {
        let ops = ["arith.addf %a, %b to_nearest_even : f32", "arith.mulf %a, %b upward : f32"];
        check(
            &PASS,
            Goal::Complete,
            "Shader",
            "f32",
            &ops,
            expect![[r#"
            FAdd(a, b)
            error: `arith.mulf` is not converted, because SPIR-V lets only a conversion choose its rounding, so nothing can round this `upward`
        "#]],
        );
    }

    #[test]
    fn scaled_casts_are_refused() {
        let ops = ["arith.scaling_extf %a, %b : f16, f16 to f32", "arith.scaling_truncf %a, %b : f16, f16 to f8E5M2"];
        check(
            &PASS,
            Goal::Complete,
            "Shader",
            "f16",
            &ops,
            expect![[r#"
                error: `arith.scaling_extf` is not converted, because it scales by an `f8E8M0FNU`, which SPIR-V lacks; multiply by the scale instead
                error: `arith.scaling_truncf` is not converted, because it scales by an `f8E8M0FNU`, which SPIR-V lacks; multiply by the scale instead
            "#]],
        );
    }

    #[test]
    fn other_formats_are_refused() {
        check(
            &PASS,
            Goal::Complete,
            "Shader",
            "f32",
            &["arith.truncf %a : f32 to tf32"],
            expect![[r#"
                error: `arith.truncf` is not converted, because spirl computes with `f16`, `bf16`, `f32` and `f64`, and not with `tf32`
            "#]],
        );
    }
}
