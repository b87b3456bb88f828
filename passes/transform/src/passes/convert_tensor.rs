//! `convert-tensor-to-spirv`: an element of a constant tensor is loaded from a variable, as only memory takes an index
//! that is computed.

use smallvec::smallvec;
use spirl_ir::enums::StorageClass;
use spirl_ir::{Attr, NewOp, OpKind, Type, keys};

use super::convert_arith::constants::{bits_of, constant_of};
use super::convert_func::convert_with_callers;
use super::{convert_arith, convert_func};
use crate::convert::{Converted, Dialect, EMULATE_FLOATS, EMULATE_NARROW, SpirvRewriter, Values};
use crate::stages::tensors::known_element;
use crate::{Goal, Pass};

pub(super) static PASS: Pass = Pass {
    name: "convert-tensor-to-spirv",
    summary: "Converts `tensor.extract` from constants, together with `arith` and `func`.",
    options: &[EMULATE_NARROW, EMULATE_FLOATS],
    run: |body, cx| convert_with_callers(body, cx, &[&DIALECT, &convert_arith::DIALECT, &convert_func::DIALECT]),
};

static DIALECT: Dialect = Dialect::new("tensor", lower);

/// The largest tensor that MLIR copies into a variable.
const MOST_BYTES: u64 = 64;

fn lower(rw: &mut SpirvRewriter<'_>) -> Converted<Values> {
    if rw.source().kind() != OpKind::TensorExtract {
        return Err("of its dialect only `tensor.extract` converts".to_owned());
    }
    let (tensor, element) = (rw.source().operand(0).ty().clone(), rw.result_type(0)?);
    if let Some(known) = known_element(rw.source()) {
        let value = constant_of(&bits_of(&known)?, tensor.scalar(), &element)?;
        return Ok(smallvec![rw.emit.value(NewOp::constant(value, element))]);
    }
    let shape = tensor.as_shaped().and_then(|shaped| shaped.fixed_shape()).ok_or("the tensor has no fixed size")?;
    let bits = shape.iter().copied().fold(tensor.scalar().width().unwrap_or(64).into(), u64::saturating_mul);
    if bits > 8 * MOST_BYTES && rw.types.goal == Goal::LikeMlir {
        return Err(format!("MLIR converts no tensor of more than {MOST_BYTES} bytes; `opt --in-place` does"));
    }
    let operands = rw.operands()?;
    rw.emit.body.value(operands[0]).constant().ok_or("the tensor is no constant")?;

    let (class, index) = (StorageClass::Function, &rw.types.index);
    let emit = &mut rw.emit;
    let variable = NewOp::new(OpKind::Variable).attr(keys::STORAGE_CLASS, Attr::of_enum(class));
    let table = emit.value(variable.result(Type::pointer(emit.type_of(operands[0]), class)).named("table"));
    emit.op(NewOp::new(OpKind::Store).operands([table, operands[0]]));
    let mut linear = emit.int(0, index);
    for (axis, &position) in operands[1..].iter().enumerate() {
        let scaled = emit.with_int(OpKind::IMul, position, shape[axis + 1..].iter().product::<u64>() as i64, "scaled");
        linear = emit.binary(OpKind::IAdd, scaled, linear, "linear");
    }
    let chain = NewOp::new(OpKind::AccessChain).operands([table, linear]).result(Type::pointer(element, class));
    let pointer = emit.value(chain.named("element"));
    Ok(smallvec![emit.load(pointer, "")])
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;
    use crate::tests::check;
    use crate::{Invocation, Settings};

    #[test]
    fn a_small_constant_is_flattened_and_indexed() {
        let text = "func.func @f(%i: index, %given: tensor<2xi32>) -> i32 {
          %small = arith.constant dense<[[1, 2], [3, -4]]> : tensor<2x2xi16>
          %large = arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 8, 7, 6, 5, 4, 3, 2, 1]> : tensor<17xi32>
          %c2 = arith.constant 2 : index
          %known = tensor.extract %large[%c2] : tensor<17xi32>
          %0 = tensor.extract %small[%i, %i] : tensor<2x2xi16>
          %1 = tensor.extract %large[%i] : tensor<17xi32>
          %2 = tensor.extract %given[%i] : tensor<2xi32>
          return %2 : i32
        }";
        check(
            &Invocation::of(&PASS),
            Settings::new(Goal::LikeMlir),
            text,
            expect![[r#"
                // line 7: pass-skipped: `tensor.extract` is not converted, because MLIR converts no tensor of more than 64 bytes; `opt --in-place` does
                // line 8: pass-skipped: `tensor.extract` is not converted, because the tensor is no constant
                module {
                  spirv.func @f(%arg0: i32, %arg1: !spirv.array<2 x i32>) -> i32 "None" {
                    %0 = builtin.unrealized_conversion_cast %arg0 : i32 to index
                    %1 = builtin.unrealized_conversion_cast %arg1 : !spirv.array<2 x i32> to tensor<2xi32>
                    %cst = spirv.Constant dense<[1, 2, 3, -4]> : tensor<4xi32> : !spirv.array<4 x i32>
                    %cst_0 = spirv.Constant dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 8, 7, 6, 5, 4, 3, 2, 1]> : tensor<17xi32> : !spirv.array<17 x i32>
                    %2 = builtin.unrealized_conversion_cast %cst_0 : !spirv.array<17 x i32> to tensor<17xi32>
                    %cst2_i32 = spirv.Constant 2 : i32
                    %cst3_i32 = spirv.Constant 3 : i32
                    %3 = spirv.Variable : !spirv.ptr<!spirv.array<4 x i32>, Function>
                    spirv.Store "Function" %3, %cst : !spirv.array<4 x i32>
                    %cst0_i32 = spirv.Constant 0 : i32
                    %cst2_i32_1 = spirv.Constant 2 : i32
                    %4 = spirv.IMul %arg0, %cst2_i32_1 : i32
                    %cst1_i32 = spirv.Constant 1 : i32
                    %5 = spirv.IAdd %arg0, %4 : i32
                    %6 = spirv.AccessChain %3[%5] : !spirv.ptr<!spirv.array<4 x i32>, Function>, i32 -> !spirv.ptr<i32, Function>
                    %7 = spirv.Load "Function" %6 : i32
                    %extracted = tensor.extract %2[%0] : tensor<17xi32>
                    %extracted_2 = tensor.extract %1[%0] : tensor<2xi32>
                    spirv.ReturnValue %extracted_2 : i32
                  }
                }
            "#]],
        );
    }
}
