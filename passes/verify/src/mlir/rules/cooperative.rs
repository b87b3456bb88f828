//! Loading, storing and multiplying cooperative matrices.

use spirl_ir::enums::{CooperativeMatrixUseKHR as Use, MemoryAccess};
use spirl_ir::types::CoopMatrixType;
use spirl_ir::{Code, Op, OpKind, Type, keys};

use super::memory::{MEMORY_ACCESS, alignment};
use super::support::{bad_attr, bad_operand, is_vector};
use crate::context::Check;

pub(super) const COOPERATIVE_MATRIX: Code = Code::new(
    "cooperative-matrix",
    "A cooperative matrix is loaded and stored through a pointer to scalars or vectors. \
     `spirv.KHR.CooperativeMatrixMulAdd` takes an M×K `MatrixA`, a K×N `MatrixB` and an M×N `MatrixAcc`, all of one \
     scope. Its matrix operands, such as `ASigned`, are for matrices of integers. A `!gpu.mma_matrix` follows the \
     same rules as `AOp`, `BOp` and `COp`, and only the last can be stored.",
);

/// A load or a store.
pub(super) fn transfer(op: Op<'_>) -> Check {
    let pointee = op.operand_type(0).as_pointer().map(|pointer| &pointer.pointee);
    if let Some(pointee) = pointee.filter(|pointee| !pointee.is_scalar() && !is_vector(pointee)) {
        let message = format!("expected a pointer to a scalar or a vector, found one to `{pointee}`");
        return bad_operand(op, 0, COOPERATIVE_MATRIX, message);
    }
    let Some(access) = op.enum_attr::<MemoryAccess>(keys::MEMORY_OPERAND) else { return Ok(()) };
    let (misplaced, purpose) = match op.kind() {
        OpKind::CooperativeMatrixLoad => (MemoryAccess::MakePointerAvailable, "stores"),
        _ => (MemoryAccess::MakePointerVisible, "loads"),
    };
    if access.has(misplaced) {
        return bad_attr(op, keys::MEMORY_OPERAND, MEMORY_ACCESS, format!("`{misplaced}` is only for {purpose}"));
    }
    alignment(op, keys::MEMORY_OPERAND, keys::ALIGNMENT)
}

pub(super) fn multiply_add(op: Op<'_>) -> Check {
    let [Type::CoopMatrix(a), Type::CoopMatrix(b), Type::CoopMatrix(c)] = [0, 1, 2].map(|n| op.operand_type(n)) else {
        return Ok(());
    };
    let matrices: [&CoopMatrixType; 3] = [a, b, c];
    for (index, (matrix, usage)) in matrices.iter().zip([Use::MatrixA, Use::MatrixB, Use::MatrixAcc]).enumerate() {
        let message = if matrix.usage.fixed().is_some_and(|found| found != usage) {
            format!("expected a matrix for use as `{usage}`, found one for `{}`", matrix.usage)
        } else if matrix.scope.surely_differs(&a.scope) {
            format!("expected the first matrix's scope, `{}`, found `{}`", a.scope, matrix.scope)
        } else {
            continue;
        };
        return bad_operand(op, index, COOPERATIVE_MATRIX, message);
    }
    if a.columns.surely_differs(&b.rows) {
        let message = format!("expected as many rows as the first matrix has columns, {}, found {}", a.columns, b.rows);
        return bad_operand(op, 1, COOPERATIVE_MATRIX, message);
    }
    if c.rows.surely_differs(&a.rows) || c.columns.surely_differs(&b.columns) {
        let message =
            format!("the product is {}x{}, but the accumulator is {}x{}", a.rows, b.columns, c.rows, c.columns);
        return bad_operand(op, 2, COOPERATIVE_MATRIX, message);
    }
    match matrices.iter().find(|matrix| matrix.element.as_int().is_none()) {
        Some(matrix) if op.attr(keys::MATRIX_OPERANDS).is_some() => {
            let message = format!("matrix operands are for matrices of integers, not of `{}`", matrix.element);
            bad_attr(op, keys::MATRIX_OPERANDS, COOPERATIVE_MATRIX, message)
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::check;

    #[test]
    fn a_transfer_has_a_plain_pointee_and_a_fitting_access() {
        check(
            "
!p = !spirv.ptr<vector<2xf16>, Workgroup>
!q = !spirv.ptr<!spirv.array<4 x f16>, Workgroup>
!m = !spirv.coopmatrix<4x4xf16, Subgroup, MatrixA>
func.func @f(%p: !p, %q: !q, %n: i32, %m: !m) {
  %0 = spirv.KHR.CooperativeMatrixLoad %p, %n, <RowMajor>, <Aligned>, 8 : !p, i32 -> !m
  %1 = spirv.KHR.CooperativeMatrixLoad %q, %n, <RowMajor> : !q, i32 -> !m
  //                                   ^^ cooperative-matrix: a pointer to a scalar or a vector
  %2 = spirv.KHR.CooperativeMatrixLoad %p, %n, <RowMajor>, <Aligned> : !p, i32 -> !m
  //                                                       ^^^^^^^^^ memory-access: needs its `alignment`
  %3 = spirv.KHR.CooperativeMatrixLoad %p, %n, <RowMajor>, <MakePointerAvailable> : !p, i32 -> !m
  //                                                       ^^^^^^^^^^^^^^^^^^^^^^ memory-access: only for stores
  spirv.KHR.CooperativeMatrixStore %p, %m, %n, <RowMajor>, <MakePointerVisible> : !p, !m, i32
  //                                                       ^^^^^^^^^^^^^^^^^^^^ memory-access: only for loads
  return
}
",
        );
    }

    #[test]
    fn the_matrices_of_a_product_agree() {
        check(
            "
!a = !spirv.coopmatrix<2x4xf16, Subgroup, MatrixA>
!b = !spirv.coopmatrix<4x8xf16, Subgroup, MatrixB>
!c = !spirv.coopmatrix<2x8xf32, Subgroup, MatrixAcc>
!tall = !spirv.coopmatrix<8x8xf16, Subgroup, MatrixB>
!wide = !spirv.coopmatrix<2x16xf32, Subgroup, MatrixAcc>
!far = !spirv.coopmatrix<4x8xf16, Workgroup, MatrixB>
func.func @f(%a: !a, %b: !b, %c: !c, %tall: !tall, %wide: !wide, %far: !far) {
  %0 = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c : !a, !b -> !c
  %1 = spirv.KHR.CooperativeMatrixMulAdd %b, %a, %c : !b, !a -> !c
  //                                     ^^ cooperative-matrix: for use as `MatrixA`
  %2 = spirv.KHR.CooperativeMatrixMulAdd %a, %far, %c : !a, !far -> !c
  //                                         ^^^^ cooperative-matrix: `Subgroup`, found `Workgroup`
  %3 = spirv.KHR.CooperativeMatrixMulAdd %a, %tall, %c : !a, !tall -> !c
  //                                         ^^^^^ cooperative-matrix: has columns, 4, found 8
  %4 = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %wide : !a, !b -> !wide
  //                                             ^^^^^ cooperative-matrix: the product is 2x8
  %5 = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c, <ASigned> : !a, !b -> !c
  //                                                 ^^^^^^^^^ cooperative-matrix: not of `f16`
  return
}
",
        );
    }
}
