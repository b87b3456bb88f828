//! The rules of the `tensor` and `ub` dialects.

use spirl_ir::{Op, OpKind, Place};

use crate::context::{Check, fail};
use crate::mlir::row::WRONG_COUNT;

pub(super) fn check(op: Op<'_>) -> Check {
    if op.kind() != OpKind::TensorExtract {
        return Ok(());
    }
    let tensor = op.operand_type(0);
    let given = op.uses().len() - 1;
    match tensor.as_shaped().and_then(|shaped| shaped.shape.as_ref()).map(Vec::len) {
        Some(rank) if rank != given => {
            let message = format!("`{tensor}` takes one index for each dimension, so {rank} and not {given}");
            fail(WRONG_COUNT, op.range_of(Place::Operand(0)), message)
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::check;

    #[test]
    fn an_element_has_an_index_for_each_dimension() {
        check(
            "
func.func @f(%t: tensor<2x?xf32>, %i: index) {
  %0 = tensor.extract %t[%i, %i] : tensor<2x?xf32>
  %1 = tensor.extract %t[%i] : tensor<2x?xf32>
//                    ^^ wrong-count: so 2 and not 1
  ub.unreachable
}",
        );
    }
}
