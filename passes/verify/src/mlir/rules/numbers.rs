//! The rules of the `arith` and `index` dialects.

use std::cmp::Ordering;

use spirl_ir::{Attr, Op, OpKind, Place, Type, keys};

use super::casts::INVALID_CAST;
use super::constants::CONSTANT_VALUE;
use crate::context::{Check, fail};
use crate::mlir::row::INCONSISTENT_TYPES;

pub(super) fn constant(op: Op<'_>) -> Check {
    match op.attr(keys::VALUE).and_then(Attr::ty).filter(|ty| ty != op.result().ty()) {
        Some(ty) => fail(CONSTANT_VALUE, op.range_of(Place::ResultType(0)), format!("the value has type `{ty}`")),
        None => Ok(()),
    }
}

pub(super) fn select(op: Op<'_>) -> Check {
    let condition = op.operand_type(0);
    let result = op.result().ty();
    if *condition == Type::BOOL || *condition == result.with_scalar(Type::BOOL) {
        return Ok(());
    }
    let message = format!("the condition must be `i1`, or have one `i1` for each element of `{result}`");
    fail(INCONSISTENT_TYPES, op.range_of(Place::OperandType(0)), message)
}

pub(super) fn cast(op: Op<'_>) -> Check {
    use OpKind::*;
    let from = op.operand_type(0).scalar();
    let to = op.result().ty().scalar();
    let change = to.width().zip(from.width()).map(|(to, from)| to.cmp(&from));
    let need = match op.kind() {
        ArithExtSI | ArithExtUI | ArithExtF | ArithScalingExtF if change != Some(Ordering::Greater) => "a wider result",
        ArithTruncI | ArithTruncF | ArithScalingTruncF if change != Some(Ordering::Less) => "a narrower result",
        ArithBitcast if change.is_some_and(Ordering::is_ne) => "a result of the same width",
        ArithConvertF if change != Some(Ordering::Equal) || from == to => "another format of the same width",
        ArithIndexCast | ArithIndexCastUI | IndexCastS | IndexCastU
            if (*from == Type::Index) == (*to == Type::Index) =>
        {
            "`index` on exactly one side"
        }
        _ => return Ok(()),
    };
    fail(
        INVALID_CAST,
        op.range_of(Place::ResultType(0)),
        format!("`{}` needs {need}, not `{from}` to `{to}`", op.name()),
    )
}

#[cfg(test)]
mod tests {
    use crate::tests::check_body;

    #[test]
    fn plain_numbers_are_checked_against_the_row() {
        check_body(
            "%i: i32, %f: f32, %v: vector<2xi32>, %c: vector<3xi1>",
            "
%0 = arith.addf %i, %i : i32
//                       ^^^ unsupported-type: `arith.addf` needs a float
%1 = arith.addi %i, %f : i32
//                  ^^ type-mismatch: `%f` has type `f32`, not `i32`
%2 = index.add %i, %i
//             ^^ type-mismatch: not `index`
%3 = arith.sitofp %v : vector<2xi32> to f32
//                                      ^^^ inconsistent-types: differ in shape
%4 = arith.select %c, %v, %v : vector<3xi1>, vector<2xi32>
//                             ^^^^^^^^^^^^ inconsistent-types: one `i1` for each element",
        );
    }

    #[test]
    fn casts_change_what_they_say() {
        check_body(
            "%i: i32",
            "
%0 = arith.extsi %i : i32 to i8
//                           ^^ invalid-cast: a wider result
%1 = arith.trunci %i : i32 to i32
//                            ^^^ invalid-cast: a narrower result
%2 = arith.bitcast %i : i32 to f16
//                             ^^^ invalid-cast: the same width
%3 = arith.index_cast %i : i32 to i64
//                                ^^^ invalid-cast: exactly one side",
        );
    }

    #[test]
    fn what_later_releases_add() {
        crate::tests::check_newest(
            "%f: f32, %i: i32, %none: i0",
            "
%0 = arith.addf %f, %f upward fastmath<nnan> : f32
%1 = arith.extui %i nneg : i32 to i64
%2 = arith.convertf %f : f32 to f16
//                              ^^^ invalid-cast: another format of the same width
%3:2 = arith.subui_extended %i, %i : i32, i32
//                                        ^^^ unsupported-type: as its overflow
%4 = arith.addi %none, %none : i0
//              ^^^^^ not-in-release: needs MLIR 10 to 22",
        );
    }

    #[test]
    fn signs_and_indices_are_no_plain_bits() {
        check_body(
            "%s: si32, %n: index",
            "
%0 = arith.addi %s, %s : si32
//                       ^^^^ unsupported-type: a signless integer
%1 = arith.bitcast %n : index to i64
//                      ^^^^^ unsupported-type: not `index`
%2 = index.casts %s : si32 to index",
        );
    }

    #[test]
    fn other_types_are_not_judged() {
        check_body(
            "%t: tensor<4xf32>, %e: f8E5M2, %odd: i3",
            "%0 = arith.addf %t, %t : tensor<4xf32>
             %1 = arith.extf %e : f8E5M2 to f32
             %2 = arith.muli %odd, %odd : i3",
        );
    }
}
