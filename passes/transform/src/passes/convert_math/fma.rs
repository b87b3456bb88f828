//! Which instruction `math.fma` becomes. GLSL's `Fma` may round twice, and few devices have the one that may not.

use spirl_ir::enums::{Capability, Extension};
use spirl_ir::types::FloatType;
use spirl_ir::{OpKind, Type, ValueId};
use spirl_verify::Feature;

use crate::passes::convert_arith::calculator::Calculator;
use crate::passes::convert_arith::floats::hide_zeros;

pub(crate) fn lower(c: &mut Calculator<'_, '_>, operands: [ValueId; 3]) -> ValueId {
    let operands = hide_zeros(c, operands);
    c.apply(instruction(c, operands[0]), operands)
}

fn instruction(c: &Calculator<'_, '_>, operand: ValueId) -> OpKind {
    let feature = match c.ty(operand).scalar() {
        Type::Float(FloatType::F16) => Feature::ShaderFmaFloat16,
        Type::Float(FloatType::F32) => Feature::ShaderFmaFloat32,
        Type::Float(FloatType::F64) => Feature::ShaderFmaFloat64,
        _ => return OpKind::GlFma,
    };
    let target = &c.rw.types.target;
    let is_named = target.has_device() || target.features().contains(feature);
    let is_allowed = target.supports(Capability::FMAKHR) && target.need_extension(Extension::SPV_KHR_fma, None).is_ok();
    // OpenCL's own `fma` rounds once.
    if is_named && is_allowed && !c.is_kernel() && !c.may_rearrange() { OpKind::OpFmaKHR } else { OpKind::GlFma }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;
    use crate::passes::convert_math::PASS;
    use crate::tests::check;
    use crate::{Goal, Invocation, Settings};

    #[test]
    fn a_pinned_release_cannot_be_given_the_fused_instruction() {
        let features = [Feature::ShaderFmaFloat32].into_iter().collect();
        check(
            &Invocation::of(&PASS),
            Settings { features, is_pinned: true, ..Settings::new(Goal::Complete) },
            "func.func @f(%x: f32) -> f32 { %r = math.fma %x, %x, %x : f32 return %r : f32 }",
            expect![[r#"
                // line 1: pass-skipped: `math.fma` is not converted, because MLIR 22 has no `spirl.FmaKHR`
                module {
                  func.func @f(%arg0: f32) -> f32 {
                    %0 = math.fma %arg0, %arg0, %arg0 : f32
                    return %0 : f32
                  }
                }
            "#]],
        );
    }
}
