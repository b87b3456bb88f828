//! The sizes and element types in linear algebra.

use spirl_ir::types::{Interned, MatrixType};
use spirl_ir::{Code, Op, OpKind, Type};

use super::support::{bad_operand, bad_result, components};
use crate::context::{Check, counted};

pub(super) const MATRIX_MISMATCH: Code = Code::new(
    "matrix-mismatch",
    "`!spirv.matrix<C x vector<Rxf32>>` has C columns and R rows. A product needs as many columns on its left as \
     rows on its right, and has the rows of the left and the columns of the right. All operands and the result have \
     one element type.",
);

/// A matrix, or a vector as a matrix of one column.
#[derive(Clone, Copy, PartialEq)]
struct Grid<'a> {
    rows: u64,
    columns: u64,
    element: &'a Type,
}

impl<'a> Grid<'a> {
    fn of(ty: &'a Type) -> Grid<'a> {
        match ty {
            Type::Matrix(matrix) => Grid { columns: matrix.columns.into(), ..Grid::of(&matrix.column) },
            _ => Grid { rows: components(ty), columns: 1, element: ty.scalar() },
        }
    }

    fn transposed(self) -> Grid<'a> {
        Grid { rows: self.columns, columns: self.rows, ..self }
    }

    fn to_type(self) -> Type {
        let column = Type::vector(self.rows as u32, self.element.clone());
        if self.columns == 1 {
            column
        } else {
            Type::Matrix(Interned::new(MatrixType { column, columns: self.columns as u32 }))
        }
    }
}

pub(super) fn transpose(op: Op<'_>) -> Check {
    gives(op, "transpose", Grid::of(op.operand_type(0)).transposed())
}

pub(super) fn scale(op: Op<'_>) -> Check {
    let element = Grid::of(op.operand_type(0)).element;
    let scalar = op.operand_type(1);
    if element == scalar {
        return Ok(());
    }
    bad_operand(op, 1, MATRIX_MISMATCH, format!("expected `{element}` like the matrix's elements, found `{scalar}`"))
}

pub(super) fn product(op: Op<'_>) -> Check {
    // A vector on the left is a row, and so is the product.
    let orient = |grid| if op.kind() == OpKind::VectorTimesMatrix { Grid::transposed(grid) } else { grid };
    let (lhs, rhs) = (op.operand_type(0), op.operand_type(1));
    let left = orient(Grid::of(lhs));
    let right = Grid::of(rhs);
    if left.element != right.element {
        let message = format!("expected elements of `{}` as on the left, found `{rhs}`", left.element);
        return bad_operand(op, 1, MATRIX_MISMATCH, message);
    }
    if left.columns != right.rows {
        let columns = counted(left.columns as usize, "column");
        let rows = counted(right.rows as usize, "row");
        return bad_operand(op, 1, MATRIX_MISMATCH, format!("`{lhs}` has {columns}, but `{rhs}` has {rows}"));
    }
    gives(op, "product", orient(Grid { columns: right.columns, ..left }))
}

pub(super) fn outer_product(op: Op<'_>) -> Check {
    let column = Grid::of(op.operand_type(0));
    let row = Grid::of(op.operand_type(1)).transposed();
    if column.element != row.element {
        let message = format!("expected elements of `{}` as on the left, found `{}`", column.element, row.element);
        return bad_operand(op, 1, MATRIX_MISMATCH, message);
    }
    gives(op, "product", Grid { columns: row.columns, ..column })
}

fn gives(op: Op<'_>, what: &str, computed: Grid<'_>) -> Check {
    let written = op.result().ty();
    if Grid::of(written) == computed {
        return Ok(());
    }
    bad_result(op, MATRIX_MISMATCH, format!("the {what} is `{}`, but the result is `{written}`", computed.to_type()))
}

#[cfg(test)]
mod tests {
    use crate::tests::check;

    #[test]
    fn transposing_and_scaling_keep_the_element() {
        check(
            "
!m = !spirv.matrix<3 x vector<2xf32>>
func.func @f(%m: !m, %x: f16) {
  %0 = spirv.Transpose %m : !m -> !spirv.matrix<2 x vector<3xf32>>
  %1 = spirv.Transpose %m : !m -> !m
  //                              ^^ matrix-mismatch: the transpose is `!spirv.matrix<2 x vector<3xf32>>`
  %2 = spirv.MatrixTimesScalar %m, %x : !m, f16
  //                               ^^ matrix-mismatch: expected `f32` like the matrix's elements
  return
}
",
        );
    }

    #[test]
    fn a_product_has_the_outer_sizes() {
        check("
!m = !spirv.matrix<3 x vector<2xf32>>
func.func @f(%m: !m, %two: vector<2xf32>, %three: vector<3xf32>, %half: vector<3xf16>) {
  %0 = spirv.MatrixTimesVector %m, %three : !m, vector<3xf32> -> vector<2xf32>
  %1 = spirv.VectorTimesMatrix %two, %m : vector<2xf32>, !m -> vector<3xf32>
  %2 = spirv.VectorTimesMatrix %two, %m : vector<2xf32>, !m -> vector<2xf32>
  //                                                           ^^^^^^^^^^^^^ matrix-mismatch: the product is `vector<3xf32>`
  %3 = spirv.MatrixTimesMatrix %m, %m : !m, !m -> !m
  //                               ^^ matrix-mismatch: has 3 columns, but
  %4 = spirv.MatrixTimesVector %m, %half : !m, vector<3xf16> -> vector<2xf16>
  //                               ^^^^^ matrix-mismatch: expected elements of `f32`
  return
}
");
    }

    #[test]
    fn an_outer_product_has_a_column_for_each_component_on_the_right() {
        crate::tests::check_newest(
            "%a: vector<4xf16>, %b: vector<2xf16>",
            r#"
%0 = spirv.OuterProduct %a, %b : vector<4xf16>, vector<2xf16> -> !spirv.matrix<4 x vector<2xf16>>
//                                                               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ matrix-mismatch: the product is `!spirv.matrix<2 x vector<4xf16>>`"#,
        );
    }
}
