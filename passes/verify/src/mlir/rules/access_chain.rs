//! `spirv.AccessChain` and its `Ptr` variants.
//!
//! These messages keep MLIR's wording, quotes included, because existing tests match on it. So their types are
//! printed as the file's release prints them.

use spirl_ir::{Code, Op, Release, Type};

use super::support::{Literal, bad_operand, bad_result, literal};
use crate::context::Check;

pub(super) const INVALID_ACCESS_CHAIN: Code = Code::new(
    "invalid-access-chain",
    "An access chain starts from a pointer, and each index leads one level into the composite that it points to. An \
     index into a struct is a `spirv.Constant` that names one of the members. The result points to the type that \
     the last index reaches, in the storage class of the base.",
);

/// The operands from `first_index` on lead into the pointee.
pub(super) fn check(op: Op<'_>, first_index: usize, release: Release) -> Check {
    let base = op.operand_type(0);
    let Some(pointer) = base.as_pointer() else {
        let message = format!("expected a pointer to composite type, but provided '{}'", base.in_release(release));
        return bad_operand(op, 0, INVALID_ACCESS_CHAIN, message);
    };
    let mut reached = pointer.pointee.clone();
    for operand in first_index..op.operands().len() {
        let index = match reached {
            Type::Struct(_) => match literal(op.operand(operand)) {
                Literal::Known(index) => index,
                Literal::NotConstant => return not_constant(op, operand),
                Literal::Unreadable => return Ok(()),
            },
            _ if reached.is_composite() => 0,
            _ => return too_deep(op, operand, &reached, release),
        };
        let Some(member) = usize::try_from(index).ok().and_then(|index| reached.member(index)) else {
            let message =
                format!("'{}' op index {index} out of bounds for '{}'", op.name(), reached.in_release(release));
            return bad_operand(op, operand, INVALID_ACCESS_CHAIN, message);
        };
        reached = member;
    }
    let written = op.result().ty();
    if written.as_pointer().is_some_and(|result| result.pointee == reached && result.class == pointer.class) {
        return Ok(());
    }
    let computed = Type::pointer(reached, pointer.class);
    bad_result(op, INVALID_ACCESS_CHAIN, format!("the indices lead to `{computed}`, but the result is `{written}`"))
}

fn not_constant(op: Op<'_>, operand: usize) -> Check {
    let provided = op.operand(operand).defining_op().map_or("an argument", Op::name);
    let message =
        format!("index must be an integer spirv.Constant to access element of spirv.struct, but provided {provided}");
    bad_operand(op, operand, INVALID_ACCESS_CHAIN, message)
}

fn too_deep(op: Op<'_>, operand: usize, reached: &Type, release: Release) -> Check {
    let reached = reached.in_release(release);
    let message = format!("one index too many: cannot extract from non-composite type '{reached}' with index 0");
    bad_operand(op, operand, INVALID_ACCESS_CHAIN, message)
}

#[cfg(test)]
mod tests {
    use crate::tests::check;

    #[test]
    fn indices_of_any_width_lead_through_every_composite() {
        check(
            "
!p = !spirv.ptr<!spirv.struct<(i32, !spirv.rtarray<!spirv.matrix<2 x vector<3xf32>>>)>, Uniform>
func.func @f(%p: !p, %i: ui8, %j: si64) {
  %one = spirv.Constant 1 : i16
  %0 = spirv.AccessChain %p[%one, %i, %j, %i] : !p, i16, ui8, si64, ui8 -> !spirv.ptr<f32, Uniform>
  return
}
",
        );
    }

    #[test]
    fn a_recursive_struct_leads_back_to_itself() {
        check(
            "
!p = !spirv.ptr<!spirv.struct<node, (!spirv.ptr<!spirv.struct<node>, Uniform>)>, Uniform>
func.func @f(%p: !p) {
  %zero = spirv.Constant 0 : i32
  %0 = spirv.AccessChain %p[%zero] : !p, i32 -> !spirv.ptr<!p, Uniform>
  return
}
",
        );
    }

    #[test]
    fn the_base_is_a_pointer_to_something_deep_enough() {
        check(
            "
!p = !spirv.ptr<vector<2xf32>, Private>
func.func @f(%v: vector<2xf32>, %p: !p, %i: i32, %j: i32) {
  %0 = spirv.AccessChain %v[%i] : vector<2xf32>, i32 -> !p
  //                     ^^ invalid-access-chain: expected a pointer to composite type, but provided 'vector<2xf32>'
  %1 = spirv.AccessChain %p[%i, %j] : !p, i32, i32 -> !p
  //                            ^^ invalid-access-chain: cannot extract from non-composite type 'f32'
  return
}
",
        );
    }

    #[test]
    fn a_type_is_quoted_as_an_old_release_prints_it() {
        check(
            "
func @f(%p: !spv.ptr<!spv.struct<i8, f32>, Private>) {
  %two = spv.constant 2 : i32
  %0 = spv.AccessChain %p[%two] : !spv.ptr<!spv.struct<i8, f32>, Private>, i32
  //                      ^^^^ invalid-access-chain: out of bounds for '!spv.struct<i8, f32>'
  return
}
",
        );
    }

    #[test]
    fn a_struct_index_is_a_constant_in_bounds() {
        check(
            "
!p = !spirv.ptr<!spirv.struct<(f32, f32)>, Private>
!member = !spirv.ptr<f32, Private>
func.func @f(%p: !p, %i: i32) {
  %two = spirv.Constant 2 : i32
  %minus = spirv.Constant -1 : i8
  %sum = spirv.IAdd %i, %i : i32
  %0 = spirv.AccessChain %p[%i] : !p, i32 -> !member
  //                        ^^ invalid-access-chain: of spirv.struct, but provided an argument
  %1 = spirv.AccessChain %p[%sum] : !p, i32 -> !member
  //                        ^^^^ invalid-access-chain: of spirv.struct, but provided spirv.IAdd
  %2 = spirv.AccessChain %p[%two] : !p, i32 -> !member
  //                        ^^^^ invalid-access-chain: 'spirv.AccessChain' op index 2 out of bounds
  %3 = spirv.AccessChain %p[%minus] : !p, i8 -> !member
  //                        ^^^^^^ invalid-access-chain: index -1 out of bounds for '!spirv.struct<(f32, f32)>'
  return
}
",
        );
    }

    #[test]
    fn an_undefined_struct_index_is_reported_once() {
        check(
            "
!p = !spirv.ptr<!spirv.struct<(f32)>, Private>
func.func @f(%p: !p) {
  %0 = spirv.AccessChain %p[%nowhere] : !p, i32 -> !spirv.ptr<f32, Private>
  //                        ^^^^^^^^ undefined-name: nowhere
  return
}
",
        );
    }

    #[test]
    fn the_result_is_the_computed_pointer() {
        check("
!p = !spirv.ptr<vector<2xf32>, Private>
func.func @f(%p: !p, %i: i32) {
  %0 = spirv.AccessChain %p[%i] : !p, i32 -> !spirv.ptr<f32, Input>
  //                                         ^^^^^^^^^^^^^^^^^^^^^^ invalid-access-chain: lead to `!spirv.ptr<f32, Private>`
  %1 = spirv.PtrAccessChain %p[%i] : !p, i32 -> !p
  %2 = spirv.InBoundsPtrAccessChain %p[%i %i] : !p, i32, i32 -> !p
  //                                                            ^^ invalid-access-chain: lead to `!spirv.ptr<f32, Private>`
  return
}
");
    }
}
