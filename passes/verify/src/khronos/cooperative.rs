//! What SPIR-V asks of the ops on cooperative matrices beyond what MLIR does.

use spirl_ir::{Diagnostic, Op, Place, Type};

use super::arithmetic::UNSUPPORTED_OPERAND;
use super::support::warning;

/// Checks a load or a store.
pub(super) fn check_pointer(op: Op<'_>) -> Option<Diagnostic> {
    let pointee = &op.operand_type(0).as_pointer()?.pointee;
    let message = "a cooperative matrix moves to or from numbers, not `i1`";
    (*pointee.scalar() == Type::BOOL).then(|| warning(op, Place::Operand(0), UNSUPPORTED_OPERAND, message))
}

#[inline]
pub(super) fn check_cast(op: Op<'_>) -> Option<Diagnostic> {
    let (Type::CoopMatrix(from), Type::CoopMatrix(to)) = (op.operand_type(0), op.result().ty()) else { return None };
    let is_resized = from.rows.surely_differs(&to.rows) || from.columns.surely_differs(&to.columns);
    if !is_resized && !from.scope.surely_differs(&to.scope) && !from.usage.surely_differs(&to.usage) {
        return None;
    }
    let message = "a cast changes only the elements of a cooperative matrix, not its size, scope or use";
    Some(warning(op, Place::ResultType(0), UNSUPPORTED_OPERAND, message))
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::check_shader;

    #[test]
    fn a_matrix_keeps_its_use_and_comes_from_numbers() {
        check_shader(
            r#"
spirv.func @f(%a: !spirv.coopmatrix<4x4xi8, Subgroup, MatrixA>, %p: !spirv.ptr<i1, Workgroup>, %n: i32) "None" {
  %0 = spirv.SConvert %a : !spirv.coopmatrix<4x4xi8, Subgroup, MatrixA> to !spirv.coopmatrix<4x4xi32, Subgroup, MatrixA>
  %1 = spirv.SConvert %a : !spirv.coopmatrix<4x4xi8, Subgroup, MatrixA> to !spirv.coopmatrix<4x4xi32, Subgroup, MatrixB>
//                                                                         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unsupported-operand: scope or use
  spirv.KHR.CooperativeMatrixStore %p, %a, %n, <RowMajor> : !spirv.ptr<i1, Workgroup>, !spirv.coopmatrix<4x4xi8, Subgroup, MatrixA>, i32
//                                 ^^ unsupported-operand: not `i1`
  spirv.Return
}"#,
        );
    }
}
