//! The rules of the ops on a `!gpu.mma_matrix`.

use spirl_ir::types::{FloatType, MmaMatrixType, MmaOperand};
use spirl_ir::{Diagnostic, Op, OpKind, Place, Type};

use super::super::cooperative::COOPERATIVE_MATRIX;
use super::{is_number, require};
use crate::context::{Check, fail};

pub(super) fn check(op: Op<'_>) -> Check {
    match op.kind() {
        OpKind::GpuMmaLoad => memory(op, 0),
        OpKind::GpuMmaStore => store(op),
        OpKind::GpuMmaCompute => compute(op),
        OpKind::GpuMmaExtract => local_element(op, 0),
        OpKind::GpuMmaInsert => local_element(op, 1),
        OpKind::GpuMmaConstant => {
            let is_allowed = |ty: &Type| *ty.scalar() != Type::F64;
            require(op, Place::ResultType(0), op.result().ty(), is_allowed, "elements of at most 32 bits")
        }
        _ => Ok(()),
    }
}

/// The memref is the operand at `position`.
fn memory(op: Op<'_>, position: usize) -> Check {
    let (ty, place) = (op.operand_type(position), Place::OperandType(position as u32));
    let Type::MemRef(memref) = ty else { return Ok(()) };
    let element = &memref.shaped.element;
    let scalar = element.as_vector().map_or(element, |(_, scalar)| scalar);
    let is_allowed = memref.shaped.shape.is_some()
        && [Type::int(8), Type::I32, Type::Float(FloatType::F16), Type::F32, Type::F64, Type::Unknown].contains(scalar);
    require(
        op,
        place,
        ty,
        |_| is_allowed,
        "a ranked memref of `i8`, `i32`, `f16`, `f32` or `f64`, or of their vectors",
    )?;
    match memref.strides() {
        Some(layout) if layout.strides.last().is_some_and(|&stride| stride != Some(1)) => fail(
            COOPERATIVE_MATRIX,
            op.range_of(place),
            "the last dimension of a matrix's memref must have the stride 1",
        ),
        _ => Ok(()),
    }
}

/// The operand at `position`, which must have this place in a product. `None` if its type could not be read.
fn matrix_for(op: Op<'_>, position: usize, wanted: MmaOperand) -> Result<Option<&MmaMatrixType>, Box<Diagnostic>> {
    let matrix = op.operand_type(position).as_mma_matrix();
    if let Some(found) = matrix.map(|matrix| matrix.operand).filter(|&found| found != wanted) {
        let message = format!("`{}` needs `\"{}\"` here, not `\"{}\"`", op.name(), wanted.name(), found.name());
        fail(COOPERATIVE_MATRIX, op.range_of(type_place(op, position)), message)?;
    }
    Ok(matrix)
}

/// The form of a product gives the type of its third operand as that of its result.
fn type_place(op: Op<'_>, position: usize) -> Place {
    match (op.kind(), position) {
        (OpKind::GpuMmaCompute, 2) => Place::ResultType(0),
        _ => Place::OperandType(position as u32),
    }
}

fn store(op: Op<'_>) -> Check {
    matrix_for(op, 0, MmaOperand::C)?;
    memory(op, 1)
}

fn compute(op: Op<'_>) -> Check {
    let a = matrix_for(op, 0, MmaOperand::A)?;
    let b = matrix_for(op, 1, MmaOperand::B)?;
    let c = matrix_for(op, 2, MmaOperand::C)?;
    let (Some(a), Some(b), Some(c)) = (a, b, c) else { return Ok(()) };
    for (position, factor) in [a, b].into_iter().enumerate() {
        let is_allowed = |element: &Type| element.as_int().is_none_or(|int| int.width == 8);
        require(op, type_place(op, position), &factor.element, is_allowed, "factors of `si8`, `ui8` or floats")?;
    }
    require(op, type_place(op, 2), &c.element, is_number, "a sum of `i32` or floats")?;
    if a.columns != b.rows {
        let message = format!("the first factor has {} columns, so this needs as many rows", a.columns);
        return fail(COOPERATIVE_MATRIX, op.range_of(type_place(op, 1)), message);
    }
    if (c.rows, c.columns) != (a.rows, b.columns) {
        let message = format!("the product is {}x{}, not {}x{}", a.rows, b.columns, c.rows, c.columns);
        return fail(COOPERATIVE_MATRIX, op.range_of(type_place(op, 2)), message);
    }
    Ok(())
}

/// The matrix is the operand at `position`.
fn local_element(op: Op<'_>, position: usize) -> Check {
    let element = op.operand_type(position).scalar();
    require(op, type_place(op, position), element, is_number, "a matrix of `i32` or floats")
}

#[cfg(test)]
mod tests {
    use crate::tests::check;

    #[test]
    fn places_shapes_and_memory() {
        check(
            r#"
!a = !gpu.mma_matrix<16x8xf16, "AOp">
!b = !gpu.mma_matrix<16x16xf16, "BOp">
!c = !gpu.mma_matrix<16x16xf32, "COp">
!sparse = memref<256xf32, strided<[2]>>
func.func @f(%a: !a, %b: !b, %c: !c, %m: !sparse, %i: index) {
  %0 = gpu.subgroup_mma_compute %b, %a, %c : !b, !a -> !c
//                                           ^^ cooperative-matrix: needs `"AOp"` here, not `"BOp"`
  %1 = gpu.subgroup_mma_compute %a, %b, %c : !a, !b -> !c
//                                               ^^ cooperative-matrix: has 8 columns
  %2 = gpu.subgroup_mma_load_matrix %m[%i] {leadDimension = 16 : index} : !sparse -> !c
//                                                                        ^^^^^^^ cooperative-matrix: the stride 1
  return
}
func.func private @g(!gpu.mma_matrix<16x16xi8, "AOp">)
//                                         ^^ invalid-type: holds `si8`, `ui8`"#,
        );
    }
}
