//! The rules of the `complex` dialect.

use spirl_ir::{Attr, Op, OpKind, Place, Type, keys};

use super::casts::INVALID_CAST;
use super::constants::CONSTANT_VALUE;
use super::support::bad_attr;
use crate::context::{Check, fail};

pub(super) fn check(op: Op<'_>) -> Check {
    match op.kind() {
        OpKind::ComplexConstant => constant(op),
        OpKind::ComplexBitcast => bitcast(op),
        _ => Ok(()),
    }
}

fn constant(op: Op<'_>) -> Check {
    let parts = op.attr(keys::VALUE).and_then(Attr::as_array);
    let Some((parts, wanted)) = parts.zip(op.result().ty().as_complex()) else { return Ok(()) };
    let message = match parts.iter().find(|part| part.ty().as_ref() != Some(wanted)) {
        _ if parts.len() != 2 => format!("expected a real and an imaginary part, but the list has {}", parts.len()),
        Some(part) => format!("expected parts of type `{wanted}`, found `{part}`"),
        None => return Ok(()),
    };
    bad_attr(op, keys::VALUE, CONSTANT_VALUE, message)
}

fn bitcast(op: Op<'_>) -> Check {
    let (from, to) = (op.operand_type(0), op.result().ty());
    if from == to || from.is_unknown() || to.is_unknown() {
        return Ok(());
    }
    let width = |ty: &Type| ty.as_complex().map_or(ty.width(), |part| Some(2 * part.width()?));
    let (place, need) = match (width(from), width(to)) {
        (None, _) => (Place::OperandType(0), "an integer, a float or a complex number"),
        (_, None) => (Place::ResultType(0), "an integer, a float or a complex number"),
        _ if from.as_complex().is_some() == to.as_complex().is_some() => {
            (Place::ResultType(0), "a complex number on exactly one side")
        }
        (from, to) if from != to => (Place::ResultType(0), "a result of the same width"),
        _ => return Ok(()),
    };
    fail(INVALID_CAST, op.range_of(place), format!("`{}` needs {need}, not `{from}` to `{to}`", op.name()))
}

#[cfg(test)]
mod tests {
    use crate::tests::check;

    #[test]
    fn constants_and_casts_fit_their_parts() {
        check(
            "
func.func @f(%z: complex<f32>) {
  %0 = complex.constant [1.0 : f32] : complex<f32>
//                      ^^^^^^^^^^^ constant-value: the list has 1
  %1 = complex.constant [1.0, 2.0] : complex<f32>
//                      ^^^^^^^^^^ constant-value: parts of type `f32`
  %2 = complex.constant [1 : i8, 2 : i8] : complex<i8>
  %3 = complex.bitcast %z : complex<f32> to i32
//                                          ^^^ invalid-cast: the same width
  %4 = complex.bitcast %z : complex<f32> to complex<i32>
//                                          ^^^^^^^^^^^^ invalid-cast: exactly one side
  %5 = complex.bitcast %z : complex<f32> to f64
  return
}",
        );
    }
}
