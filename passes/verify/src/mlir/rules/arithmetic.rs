//! Arithmetic and logic whose types depend on each other in ways that no tie says.

use spirl_ir::{Code, Op, Type, keys};

use super::support::{bad_attr, bad_operand, bad_result, bit_width, components, is_vector};
use crate::context::Check;

pub(super) const RESULT_STRUCT: Code = Code::new(
    "result-struct",
    "An op with two answers gives them as a struct of two members. For extended arithmetic, such as \
     `spirv.IAddCarry`, both have the type of the operands. For `spirv.GL.FrexpStruct` the first has the type of the \
     operand, and the second has a 32-bit integer for each of its components.",
);

pub(super) const COMPONENT_COUNT: Code = Code::new(
    "component-count",
    "The op works component by component, so its operands need the same number of components. Only \
     `spirv.Select` may pair a scalar, its condition, with vectors. A comparison takes no vector of several dimensions.",
);

pub(super) const INTEGER_DOT_PRODUCT: Code = Code::new(
    "integer-dot-product",
    "An integer dot product takes either two vectors, or two 32-bit integers together with the format in which \
     vectors are packed into them. Its result has at least as many bits as one whole operand.",
);

pub(super) fn extended(op: Op<'_>) -> Check {
    let operand = op.operand_type(0);
    let result = op.result().ty();
    match pair(result) {
        Some((low, high)) if low == operand && high == operand => Ok(()),
        _ => bad_result(op, RESULT_STRUCT, format!("expected a struct of two `{operand}`, found `{result}`")),
    }
}

pub(super) fn frexp(op: Op<'_>) -> Check {
    let operand = op.operand_type(0);
    let result = op.result().ty();
    let message = match pair(result) {
        None => format!("expected a struct of a significand and an exponent, found `{result}`"),
        Some((significand, _)) if significand != operand => {
            format!("expected the significand to be `{operand}` like the operand, found `{significand}`")
        }
        Some((_, exponent)) => {
            let is_32_bit = exponent.scalar().as_int().is_some_and(|int| int.width == 32);
            let is_plain = matches!(exponent, Type::Int(_) | Type::Vector(_));
            if is_32_bit && is_plain && components(exponent) == components(operand) {
                return Ok(());
            }
            format!("expected an exponent such as `{}`, found `{exponent}`", operand.with_scalar(Type::I32))
        }
    };
    bad_result(op, RESULT_STRUCT, message)
}

fn pair(ty: &Type) -> Option<(&Type, &Type)> {
    let [first, second] = &ty.as_struct()?.members[..] else { return None };
    Some((&first.ty, &second.ty))
}

pub(super) fn ldexp(op: Op<'_>) -> Check {
    let (significand, exponent) = (op.operand_type(0), op.operand_type(1));
    if components(significand) == components(exponent) {
        return Ok(());
    }
    let message = format!("expected one exponent for each component of `{significand}`, found `{exponent}`");
    bad_operand(op, 1, COMPONENT_COUNT, message)
}

#[inline]
pub(super) fn comparison(op: Op<'_>) -> Check {
    let operand = op.operand_type(0);
    if !is_vector(operand) || operand.as_vector().is_some() {
        return Ok(());
    }
    bad_operand(op, 0, COMPONENT_COUNT, format!("expected a vector of one dimension, found `{operand}`"))
}

pub(super) fn select(op: Op<'_>) -> Check {
    let condition = op.operand_type(0);
    let result = op.result().ty();
    if !is_vector(condition) || components(condition) == components(result) {
        return Ok(());
    }
    let per_component = if is_vector(result) { format!(" or `{}`", result.with_scalar(Type::BOOL)) } else { "".into() };
    let message = format!("expected `i1`{per_component} to select a `{result}`, found `{condition}`");
    bad_operand(op, 0, COMPONENT_COUNT, message)
}

pub(super) fn integer_dot(op: Op<'_>) -> Check {
    let factor = op.operand_type(0);
    let result = op.result().ty();
    let bits = bit_width(factor);
    match (is_vector(factor), op.attr(keys::FORMAT).is_some()) {
        (true, true) => {
            let message = format!("a packed format is for scalar operands, but these are `{factor}`");
            bad_attr(op, keys::FORMAT, INTEGER_DOT_PRODUCT, message)
        }
        (false, false) => {
            let message = format!("operands of the scalar type `{factor}` need `<PackedVectorFormat4x8Bit>`");
            bad_operand(op, 0, INTEGER_DOT_PRODUCT, message)
        }
        (false, true) if bits != 32 => {
            let message = format!("expected a 32-bit integer to hold four packed bytes, found `{factor}`");
            bad_operand(op, 0, INTEGER_DOT_PRODUCT, message)
        }
        _ if bit_width(result) < bits => {
            let message = format!("expected a result with at least the {bits} bits of `{factor}`, found `{result}`");
            bad_result(op, INTEGER_DOT_PRODUCT, message)
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::check_body;

    #[test]
    fn extended_arithmetic_gives_a_pair() {
        check_body(
            "%a: i16",
            "
  %0 = spirv.IAddCarry %a, %a : !spirv.struct<(i16, i16)>
  %1 = spirv.UMulExtended %a, %a : !spirv.struct<(i16, i32)>
  //                               ^^^^^^^^^^^^^^^^^^^^^^^^^ result-struct: expected a struct of two `i16`
  %2 = spirv.ISubBorrow %a, %a : !spirv.struct<(i16)>
  //                             ^^^^^^^^^^^^^^^^^^^^ result-struct: expected a struct of two `i16`
",
        );
    }

    #[test]
    fn frexp_gives_a_significand_and_an_exponent() {
        check_body(
            "%x: f32",
            "
  %0 = spirv.GL.FrexpStruct %x : f32 -> !spirv.struct<(f32, si32)>
  %1 = spirv.GL.FrexpStruct %x : f32 -> !spirv.struct<(f32)>
  //                                    ^^^^^^^^^^^^^^^^^^^^ result-struct: a significand and an exponent
  %2 = spirv.GL.FrexpStruct %x : f32 -> !spirv.struct<(f16, i32)>
  //                                    ^^^^^^^^^^^^^^^^^^^^^^^^^ result-struct: significand to be `f32`
  %3 = spirv.GL.FrexpStruct %x : f32 -> !spirv.struct<(f32, i16)>
  //                                    ^^^^^^^^^^^^^^^^^^^^^^^^^ result-struct: such as `i32`, found `i16`
",
        );
    }

    #[test]
    fn operands_agree_in_their_components() {
        check_body(
            "%x: f32, %v: vector<2xf32>, %e: i32, %c: i1, %mask: vector<3xi1>",
            "
  %0 = spirv.GL.Ldexp %v : vector<2xf32>, %e : i32 -> vector<2xf32>
  //                                      ^^ component-count: one exponent for each component
  %1 = spirv.Select %c, %v, %v : i1, vector<2xf32>
  %2 = spirv.Select %mask, %v, %v : vector<3xi1>, vector<2xf32>
  //                ^^^^^ component-count: expected `i1` or `vector<2xi1>`
  %3 = spirv.Select %mask, %x, %x : vector<3xi1>, f32
  //                ^^^^^ component-count: expected `i1` to select a `f32`
",
        );
    }

    #[test]
    fn a_dot_product_takes_vectors_or_packed_words() {
        check_body(
            "%v: vector<4xi8>, %word: i32, %half: i16",
            "
  %0 = spirv.SDot %v, %v : vector<4xi8> -> i32
  %1 = spirv.UDotAccSat %word, %word, %word, <PackedVectorFormat4x8Bit> : i32 -> i32
  %2 = spirv.SDot %v, %v, <PackedVectorFormat4x8Bit> : vector<4xi8> -> i32
  //                      ^^^^^^^^^^^^^^^^^^^^^^^^^^ integer-dot-product: is for scalar operands
  %3 = spirv.SDot %word, %word : i32 -> i32
  //              ^^^^^ integer-dot-product: need `<PackedVectorFormat4x8Bit>`
  %4 = spirv.SDot %half, %half, <PackedVectorFormat4x8Bit> : i16 -> i32
  //              ^^^^^ integer-dot-product: expected a 32-bit integer
  %5 = spirv.SUDot %v, %v : vector<4xi8> -> i16
  //                                        ^^^ integer-dot-product: at least the 32 bits
",
        );
    }

    #[test]
    fn a_comparison_takes_flat_vectors() {
        check_body(
            "%v: vector<2x2xi8>",
            "
%0 = spirv.IEqual %v, %v : vector<2x2xi8>
//                ^^ component-count: a vector of one dimension",
        );
    }
}
