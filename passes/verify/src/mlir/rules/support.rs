//! What the families of rules share: placing a report, and questions about types and constants.

use spirl_ir::types::Signedness;
use spirl_ir::{Attr, Code, Diagnostic, Op, OpKind, Origin, Place, Type, Value};

use crate::context::{Check, fail};

/// An error on an operand, which points to the operand's definition.
#[cold]
pub(super) fn bad_operand(op: Op<'_>, index: usize, code: Code, message: impl Into<String>) -> Check {
    let value = op.operand(index);
    let range = op.range_of(Place::Operand(index as u32));
    let error = Diagnostic::error(code, range, message);
    Err(Box::new(match value.origin() {
        Origin::Undefined => error,
        _ => error.with_related(value.range(), format!("`%{}` is defined here", value.name())),
    }))
}

#[cold]
pub(super) fn bad_result(op: Op<'_>, code: Code, message: impl Into<String>) -> Check {
    fail(code, op.range_of(Place::ResultType(0)), message)
}

#[cold]
pub(super) fn bad_attr(op: Op<'_>, name: &str, code: Code, message: impl Into<String>) -> Check {
    fail(code, op.range_of(Place::attr(name)), message)
}

#[cold]
pub(super) fn bad_op(op: Op<'_>, code: Code, message: impl Into<String>) -> Check {
    fail(code, op.range_of(Place::Name), message)
}

/// The number of a vector's components. Anything else has one.
pub(super) fn components(ty: &Type) -> u64 {
    if is_vector(ty) { ty.member_count().unwrap_or(1) } else { 1 }
}

pub(super) fn is_signless(ty: &Type) -> bool {
    ty.as_int().is_some_and(|int| int.sign == Signedness::Signless)
}

pub(super) fn is_vector(ty: &Type) -> bool {
    matches!(ty, Type::Vector(_))
}

/// The bits in a scalar or a vector.
pub(super) fn bit_width(ty: &Type) -> u64 {
    components(ty).saturating_mul(ty.scalar().width().unwrap_or(0).into())
}

/// Whether the value's definition is missing or has been reported, so that nothing can be asked of it.
pub(crate) fn is_unreadable(value: Value<'_>) -> bool {
    value.origin() == Origin::Undefined || value.defining_op().is_some_and(Op::is_broken)
}

pub(super) fn is_result_of(value: Value<'_>, kinds: &[OpKind]) -> bool {
    value.defining_op().is_some_and(|op| kinds.contains(&op.kind()))
}

/// What is known of an operand that has to be an integer `spirv.Constant`.
pub(super) enum Literal {
    /// As MLIR reads it: sign-extended from its own width, then cut to 32 bits.
    Known(i32),
    NotConstant,
    /// Its mistake is reported elsewhere.
    Unreadable,
}

#[inline]
pub(super) fn literal(value: Value<'_>) -> Literal {
    match value.constant() {
        Some(Attr::Int(number, ty)) => {
            let spare = 64 - ty.width().unwrap_or(64).clamp(1, 64);
            Literal::Known((number << spare >> spare) as i32)
        }
        _ if is_unreadable(value) || is_result_of(value, &[OpKind::Constant]) => Literal::Unreadable,
        _ => Literal::NotConstant,
    }
}
