//! `convert-ub-to-spirv`: poison becomes an undefined value.

use smallvec::smallvec;
use spirl_ir::{NewOp, OpKind};

use crate::Pass;
use crate::convert::{Converted, Dialect, SpirvRewriter, Values, convert_some};

pub(super) static PASS: Pass = Pass {
    name: "convert-ub-to-spirv",
    summary: "Converts `ub.poison` to `spirv.Undef`, and `ub.unreachable` to `spirv.Unreachable`.",
    options: &[],
    run: |body, cx| convert_some(body, cx, &[&DIALECT]),
};

pub(super) static DIALECT: Dialect = Dialect::new("ub", lower);

fn lower(rw: &mut SpirvRewriter<'_>) -> Converted<Values> {
    match rw.source().kind() {
        OpKind::UbPoison if rw.source().result().ty().as_memref().is_some() => {
            Err("a pointer cannot be undefined; `convert-gpu-to-spirv` gives a kernel's one some memory".to_owned())
        }
        OpKind::UbPoison => {
            let ty = rw.result_type(0)?;
            Ok(smallvec![rw.emit.value(NewOp::new(OpKind::Undef).result(ty))])
        }
        OpKind::UbUnreachable => {
            rw.emit.op(NewOp::new(OpKind::Unreachable));
            Ok(Values::new())
        }
        _ => Err("spirl has no conversion for it".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;
    use crate::tests::check;
    use crate::{Goal, Invocation, Settings};

    #[test]
    fn poison_has_the_converted_type() {
        let text = "func.func @f(%c: i1) -> (index, vector<5xf32>) {
          %0 = ub.poison : index
          %1 = ub.poison : vector<5xf32>
          cf.cond_br %c, ^done, ^never
        ^never:
          ub.unreachable
        ^done:
          return %0, %1 : index, vector<5xf32>
        }";
        check(
            &Invocation::of(&PASS),
            Settings::new(Goal::LikeMlir),
            text,
            expect![[r#"
            // line 3: pass-skipped: `ub.poison` is not converted, because SPIR-V has nothing to stand for `vector<5xf32>`
            module {
              func.func @f(%arg0: i1) -> (index, vector<5xf32>) {
                %0 = spirv.Undef : i32
                %1 = builtin.unrealized_conversion_cast %0 : i32 to index
                %2 = ub.poison : vector<5xf32>
                cf.cond_br %arg0, ^bb2, ^bb1
              ^bb1:  // pred: ^bb0
                spirv.Unreachable
              ^bb2:  // pred: ^bb0
                return %1, %2 : index, vector<5xf32>
              }
            }
        "#]],
        );
    }
}
