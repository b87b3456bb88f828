//! The types that a binary can hold, checked where an op first names them: MLIR lets almost anything into a
//! signature, an array or a struct.

use spirl_ir::enums::{Scope, StorageClass};
use spirl_ir::types::StructType;
use spirl_ir::{Code, Diagnostic, Op, OpKind, Place, Type, keys};

use super::arithmetic::UNSUPPORTED_OPERAND;
use super::decorations::problem_in_struct;
use super::signatures::UNFIT_SIGNATURE;
use super::storage::{UNFIT_STORAGE, encode_alike};
use super::support::{find_part, is_runtime_array, members, warning};
use super::synchronization::UNFIT_SCOPE;
use super::{Environment, images};

pub(super) type Problem = (Code, String);

/// Checks the type of an op's result, or that of a global variable.
#[inline]
pub(super) fn check(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let (place, ty) = declared_type(op)?;
    let (code, message) = problem_of_value(ty, environment)?;
    Some(warning(op, place, code, message))
}

#[inline]
fn declared_type(op: Op<'_>) -> Option<(Place, &Type)> {
    match op.results().next() {
        Some(result) => Some((Place::ResultType(0), result.ty())),
        None => Some((Place::attr(keys::TYPE), op.attr(keys::TYPE)?.as_type()?)),
    }
}

/// MLIR compares a replicated value only with the first member of a struct.
pub(super) fn check_replicated(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    if !matches!(op.kind(), OpKind::ConstantCompositeReplicate | OpKind::SpecConstantCompositeReplicate) {
        return None;
    }
    let (place, ty) = declared_type(op)?;
    let (first, others) = members(ty).split_first()?;
    let other = others.iter().find(|other| !encode_alike(&first.ty, &other.ty, environment))?;
    let message = format!("one value cannot fill both a member of `{}` and one of `{}`", first.ty, other.ty);
    Some(warning(op, place, UNSUPPORTED_OPERAND, message))
}

#[inline]
pub(super) fn problem_of_value(ty: &Type, environment: Environment) -> Option<Problem> {
    if ty.is_scalar() {
        return None;
    }
    if environment.is_vulkan() && ty.as_struct().is_some() && find_part(ty, &is_runtime_array).is_some() {
        let message = "under Vulkan, only a buffer holds a runtime array; use a pointer to this struct";
        return Some((UNFIT_STORAGE, message.to_owned()));
    }
    problem(ty, environment)
}

fn problem(ty: &Type, environment: Environment) -> Option<Problem> {
    use StorageClass::{AtomicCounter, CodeSectionINTEL, CrossWorkgroup, DeviceOnlyINTEL, Generic, HostOnlyINTEL};
    match ty {
        Type::Unknown | Type::Recursion(_) | Type::Sampler | Type::NamedBarrier => None,
        // Which types may stand in it is left to the validator.
        Type::Derived(_) => None,
        Type::Int(_) | Type::Float(_) if ty.is_scalar() => None,
        Type::Vector(vector) if ty.is_composite() || vector.element.is_unknown() => None,
        Type::Matrix(matrix) => problem(&matrix.column, environment),
        Type::ArmTensor(tensor) => problem(&tensor.element, environment),
        Type::CoopMatrix(matrix)
            if !matches!(matrix.scope.fixed(), None | Some(Scope::Subgroup | Scope::Workgroup)) =>
        {
            let message = format!("a `Subgroup` or a `Workgroup` holds a cooperative matrix, not `{}`", matrix.scope);
            Some((UNFIT_SCOPE, message))
        }
        Type::CoopMatrix(matrix) if matrix.element == Type::BOOL => {
            Some((UNFIT_SIGNATURE, "a cooperative matrix holds numbers, not `i1`".to_owned()))
        }
        Type::CoopMatrix(matrix) => problem(&matrix.element, environment),
        Type::Image(_) | Type::SampledImage(_) => Some((images::IMAGE_TYPE, images::type_problem(ty, environment)?)),
        Type::Pointer(pointer) => match pointer.class {
            CrossWorkgroup | Generic | AtomicCounter | CodeSectionINTEL | DeviceOnlyINTEL | HostOnlyINTEL
                if environment.is_vulkan() =>
            {
                Some((UNFIT_STORAGE, format!("Vulkan has no `{}` storage", pointer.class)))
            }
            _ if matches!(pointer.pointee, Type::None | Type::Function(_)) => None,
            _ => problem(&pointer.pointee, environment),
        },
        Type::Array(array) if environment.is_vulkan() && is_runtime_array(&array.element) => {
            Some((UNFIT_STORAGE, format!("under Vulkan, no array holds `{}`; give it a length", array.element)))
        }
        Type::Array(array) => problem(&array.element, environment),
        Type::Struct(structure) => struct_problem(structure, environment),
        _ => Some((UNFIT_SIGNATURE, format!("SPIR-V has no type `{ty}`"))),
    }
}

fn struct_problem(structure: &StructType, environment: Environment) -> Option<Problem> {
    if let Some(problem) = problem_in_struct(structure, environment) {
        return Some(problem);
    }
    structure.members.iter().find_map(|member| {
        let mut held = &member.ty;
        while let Type::Array(array) = held {
            held = &array.element;
        }
        if environment.is_vulkan() && held.as_image().is_some() {
            let message = "under Vulkan, no struct holds an image; give it a `UniformConstant` variable of its own";
            return Some((UNFIT_STORAGE, message.to_owned()));
        }
        problem(&member.ty, environment)
    })
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::{check_shader, check_vulkan};

    #[test]
    fn a_foreign_type_is_found_at_any_depth() {
        check_shader(
            r#"
spirv.GlobalVariable @g : !spirv.ptr<!spirv.struct<(i8, !spirv.array<3 x f128>)>, Workgroup>
//                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unfit-signature: no type `f128`
spirv.func @f(%p: !spirv.ptr<tf32, Function>) "None" {
//                ^^^^^^^^^^^^^^^^^^^^^^^^^^ unfit-signature: no type `tf32`
  %0 = spirv.Undef : !spirv.struct<(index)>
//                   ^^^^^^^^^^^^^^^^^^^^^^ unfit-signature: no type `index`
  %1 = spirv.Undef : !spirv.coopmatrix<4x4xi1, Subgroup, MatrixA>
//                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unfit-signature: not `i1`
  spirv.Return
}"#,
        );
    }

    #[test]
    fn vulkans_rules_hold_outside_variables_too() {
        check_vulkan(
            r#"
spirv.func @a(%p: !spirv.ptr<f32, CrossWorkgroup>) "None" { spirv.Return }
//                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unfit-storage: no `CrossWorkgroup` storage
spirv.func @b(%s: !spirv.struct<(!spirv.rtarray<f32>)>) "None" { spirv.Return }
//                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unfit-storage: only a buffer
spirv.func @c(%i: !spirv.image<f16, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>) "None" { spirv.Return }
//                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ image-type: not `f16`"#,
        );
    }

    #[test]
    fn a_replicated_value_fits_every_member() {
        check_shader(
            r#"
spirv.SpecConstant @one = 1 : i32
spirv.EXT.SpecConstantCompositeReplicate @same (@one) : !spirv.struct<(i32, i32)>
spirv.EXT.SpecConstantCompositeReplicate @mixed (@one) : !spirv.struct<(i32, f32)>
//                                                       ^^^^^^^^^^^^^^^^^^^^^^^^^ unsupported-operand: cannot fill both"#,
        );
    }
}
