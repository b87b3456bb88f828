//! Conversions between numbers, pointers and addresses.

use std::mem::discriminant;

use spirl_ir::enums::{AddressingModel, StorageClass};
use spirl_ir::{Code, Op, OpKind, Type};

use super::support::{bad_op, bad_operand, bad_result, bit_width, is_signless};
use crate::context::{Check, Context};

pub(super) const INVALID_CAST: Code = Code::new(
    "invalid-cast",
    "`spirv.Bitcast` changes the type and keeps the bits, so both types have the same size, and either both or \
     neither is a pointer. `spirv.FConvert`, `spirv.SConvert` and `spirv.UConvert` change the width of each \
     component, and nothing else.",
);

pub(super) const INVALID_POINTER_CAST: Code = Code::new(
    "invalid-pointer-cast",
    "A cast to or from the `Generic` storage class keeps the pointee, and has `Workgroup`, `CrossWorkgroup` or \
     `Function` on its other side. A cast between a pointer and a signless integer needs a pointer that has an \
     address under the module's addressing model.",
);

pub(super) fn bitcast(op: Op<'_>) -> Check {
    let from = op.operand_type(0);
    let to = op.result().ty();
    let message = if from == to {
        format!("a bitcast must change the type, but both sides are `{from}`")
    } else if from.as_pointer().is_some() != to.as_pointer().is_some() {
        let instead = if from.as_pointer().is_some() { "spirv.ConvertPtrToU" } else { "spirv.ConvertUToPtr" };
        format!("cannot bitcast `{from}` to `{to}`, as only one is a pointer; use `{instead}`")
    } else if shape_of_cooperative(from) != shape_of_cooperative(to) {
        format!("a bitcast of a cooperative matrix changes only its element, but `{from}` and `{to}` differ in more")
    } else if bit_width(from) != bit_width(to) {
        format!(
            "a bitcast must keep the size, but `{from}` has {} bits and `{to}` has {}",
            bit_width(from),
            bit_width(to)
        )
    } else {
        return Ok(());
    };
    bad_result(op, INVALID_CAST, message)
}

fn shape_of_cooperative(ty: &Type) -> Option<impl PartialEq> {
    let Type::CoopMatrix(matrix) = ty else { return None };
    Some((&matrix.rows, &matrix.columns, &matrix.scope, &matrix.usage))
}

pub(super) fn convert(op: Op<'_>) -> Check {
    if !matches!(op.kind(), OpKind::FConvert | OpKind::SConvert | OpKind::UConvert) {
        return Ok(());
    }
    let from = op.operand_type(0);
    let to = op.result().ty();
    if discriminant(from) != discriminant(to) {
        let message = format!("cannot convert `{from}` to `{to}`, as only one is a cooperative matrix");
        return bad_result(op, INVALID_CAST, message);
    }
    match from.scalar().width() {
        // Two 8-bit floats differ in their encoding.
        Some(8) if op.kind() == OpKind::FConvert && from.scalar() != to.scalar() => Ok(()),
        Some(width) if to.scalar().width() == Some(width) => {
            let message =
                format!("`{}` must change the width, but `{from}` and `{to}` are both {width}-bit", op.name());
            bad_result(op, INVALID_CAST, message)
        }
        _ => Ok(()),
    }
}

pub(super) fn pointer_to_address(op: Op<'_>, cx: &Context<'_>) -> Check {
    let address = op.result().ty();
    if !is_signless(address) {
        return bad_result(op, INVALID_POINTER_CAST, not_signless(address));
    }
    has_address(op, op.operand_type(0), cx)
}

pub(super) fn address_to_pointer(op: Op<'_>, cx: &Context<'_>) -> Check {
    let address = op.operand_type(0);
    if !is_signless(address) {
        return bad_operand(op, 0, INVALID_POINTER_CAST, not_signless(address));
    }
    has_address(op, op.result().ty(), cx)
}

fn not_signless(address: &Type) -> String {
    format!("expected a signless integer for the address, found `{address}`")
}

fn has_address(op: Op<'_>, pointer: &Type, cx: &Context<'_>) -> Check {
    let Some(class) = pointer.as_pointer().map(|pointer| pointer.class) else { return Ok(()) };
    match cx.module.addressing_model {
        Some(AddressingModel::Logical) => {
            bad_op(op, INVALID_POINTER_CAST, "pointers have no address in a module whose addressing is `Logical`")
        }
        Some(model @ AddressingModel::PhysicalStorageBuffer64) if class != StorageClass::PhysicalStorageBuffer => {
            let message =
                format!("only `PhysicalStorageBuffer` pointers have an address under `{model}`, not `{class}`");
            bad_op(op, INVALID_POINTER_CAST, message)
        }
        _ => Ok(()),
    }
}

/// A cast to or from the `Generic` storage class.
pub(super) fn generic(op: Op<'_>) -> Check {
    let (Some(from), Some(to)) = (op.operand_type(0).as_pointer(), op.result().ty().as_pointer()) else {
        return Ok(());
    };
    let to_generic = op.kind() == OpKind::PtrCastToGeneric;
    if let Some(message) = unfit_class(from.class, !to_generic) {
        return bad_operand(op, 0, INVALID_POINTER_CAST, message);
    }
    if let Some(message) = unfit_class(to.class, to_generic) {
        return bad_result(op, INVALID_POINTER_CAST, message);
    }
    if from.pointee != to.pointee {
        let message =
            format!("the cast must keep the pointee `{}`, but the result points to `{}`", from.pointee, to.pointee);
        return bad_result(op, INVALID_POINTER_CAST, message);
    }
    Ok(())
}

fn unfit_class(class: StorageClass, is_generic_side: bool) -> Option<String> {
    use StorageClass::{CrossWorkgroup, Function, Generic, Workgroup};
    let expected = match (class, is_generic_side) {
        (Generic, true) | (Workgroup | CrossWorkgroup | Function, false) => return None,
        (_, true) => "`Generic`",
        (_, false) => "`Workgroup`, `CrossWorkgroup` or `Function`",
    };
    Some(format!("expected a pointer in {expected}, found one in `{class}`"))
}

#[cfg(test)]
mod tests {
    use crate::tests::{check, check_body};

    #[test]
    fn a_bitcast_changes_the_type_and_keeps_the_size() {
        check_body(
            "%x: i64, %p: !spirv.ptr<i8, Generic>",
            "
  %0 = spirv.Bitcast %x : i64 to vector<4xf16>
  %1 = spirv.Bitcast %p : !spirv.ptr<i8, Generic> to !spirv.ptr<f64, Generic>
  %2 = spirv.Bitcast %x : i64 to i64
  //                             ^^^ invalid-cast: must change the type
  %3 = spirv.Bitcast %x : i64 to vector<3xf16>
  //                             ^^^^^^^^^^^^^ invalid-cast: `i64` has 64 bits and `vector<3xf16>` has 48
  %4 = spirv.Bitcast %p : !spirv.ptr<i8, Generic> to i64
  //                                                 ^^^ invalid-cast: use `spirv.ConvertPtrToU`
",
        );
    }

    #[test]
    fn a_conversion_changes_only_the_width() {
        check_body("%x: f16, %grid: vector<2x2xi8>", "
  %0 = spirv.ConvertFToS %x : f16 to i16
  %1 = spirv.FConvert %x : f16 to bf16
  //                              ^^^^ invalid-cast: are both 16-bit
  %2 = spirv.SConvert %grid : vector<2x2xi8> to !spirv.coopmatrix<2x2xi16, Subgroup, MatrixA>
  //                                            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ invalid-cast: only one is a cooperative matrix
");
    }

    #[test]
    fn an_address_is_signless() {
        check_body(
            "%p: !spirv.ptr<i8, Generic>, %a: ui64",
            "
  %0 = spirv.ConvertPtrToU %p : !spirv.ptr<i8, Generic> to si64
  //                                                       ^^^^ invalid-pointer-cast: expected a signless integer
  %1 = spirv.ConvertUToPtr %a : ui64 to !spirv.ptr<i8, Generic>
  //                       ^^ invalid-pointer-cast: expected a signless integer
",
        );
    }

    #[test]
    fn the_addressing_model_decides_which_pointers_have_addresses() {
        check(
            r#"
spirv.module Logical GLSL450 {
  spirv.func @f(%a: i64) "None" {
    %0 = spirv.ConvertUToPtr %a : i64 to !spirv.ptr<i8, Private>
    //   ^^^^^^^^^^^^^^^^^^^ invalid-pointer-cast: addressing is `Logical`
    spirv.Return
  }
}
spirv.module PhysicalStorageBuffer64 GLSL450 {
  spirv.func @f(%a: i64) "None" {
    %0 = spirv.ConvertUToPtr %a : i64 to !spirv.ptr<i8, PhysicalStorageBuffer>
    %1 = spirv.ConvertUToPtr %a : i64 to !spirv.ptr<i8, Private>
    //   ^^^^^^^^^^^^^^^^^^^ invalid-pointer-cast: not `Private`
    spirv.Return
  }
}
"#,
        );
    }

    #[test]
    fn a_generic_cast_changes_only_the_class() {
        check(
            "
!shared = !spirv.ptr<i8, Workgroup>
!any = !spirv.ptr<i8, Generic>
func.func @f(%shared: !shared, %any: !any) {
  %0 = spirv.PtrCastToGeneric %shared : !shared to !any
  %1 = spirv.GenericCastToPtrExplicit %any : !any to !shared
  %2 = spirv.PtrCastToGeneric %any : !any to !any
  //                          ^^^^ invalid-pointer-cast: `CrossWorkgroup` or `Function`, found one in `Generic`
  %3 = spirv.PtrCastToGeneric %shared : !shared to !shared
  //                                               ^^^^^^^ invalid-pointer-cast: expected a pointer in `Generic`
  %4 = spirv.GenericCastToPtr %any : !any to !spirv.ptr<f32, Function>
  //                                         ^^^^^^^^^^^^^^^^^^^^^^^^^ invalid-pointer-cast: must keep the pointee `i8`
  return
}
",
        );
    }

    #[test]
    fn a_cooperative_matrix_keeps_all_but_its_element() {
        crate::tests::check_newest(
            "%m: !spirv.coopmatrix<8x8xf16, Subgroup, MatrixB>",
            r#"
%0 = spirv.Bitcast %m : !spirv.coopmatrix<8x8xf16, Subgroup, MatrixB> to !spirv.coopmatrix<8x8xui16, Subgroup, MatrixB>
%1 = spirv.Bitcast %m : !spirv.coopmatrix<8x8xf16, Subgroup, MatrixB> to i16
//                                                                       ^^^ invalid-cast: changes only its element"#,
        );
    }
}
