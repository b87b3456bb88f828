//! `gpu.subgroup_reduce` and `gpu.all_reduce` as one instruction, or two where floats need more care than it takes.

use spirl_ir::OpKind::{self, *};
use spirl_ir::enums::{GroupOperation, Scope};
use spirl_ir::ops::Family;
use spirl_ir::{Attr, NewOp, Type, ValueId, keys};

use crate::convert::{Converted, reduction_instruction};
use crate::passes::convert_arith::calculator::{Calculator, Extension};
use crate::passes::convert_arith::formats::{computable, has_minus};
use crate::passes::convert_arith::rounding::{exact_result, rounded_result};

pub(super) fn lower(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let kind = reduction_instruction(c.op(), &c.rw.types.target, c.rw.types.goal)?;
    let keyword = c.op().word(keys::OP).unwrap_or_default();
    if c.op().operand_type(0).scalar().as_int().is_some() {
        let extension = match keyword {
            "minsi" | "maxsi" => Extension::Sign,
            "minui" | "maxui" => Extension::Zero,
            _ => Extension::Any,
        };
        let value = c.integer(0, extension)?;
        let total = reduce(c, kind, value);
        return Ok(c.integer_result(total));
    }
    let [value] = c.operands()?;
    if c.ty(value).scalar().as_float().is_none() {
        return Err(format!("the target cannot compute with `{}`", c.op().operand_type(0)));
    }
    let value = computable(c, value);
    if matches!(keyword, "add" | "mul") {
        let total = reduce(c, kind, value);
        return rounded_result(c, total);
    }
    // The instruction is right for these unless every value is NaN, and MLIR stops there.
    let is_enough = c.rw.types.fast_math || c.is_like_mlir() && matches!(keyword, "minnumf" | "maxnumf");
    let extremum = if is_enough { reduce(c, kind, value) } else { exact_extremum(c, kind, keyword, value) };
    exact_result(c, extremum)
}

fn reduce(c: &mut Calculator<'_, '_>, kind: OpKind, value: ValueId) -> ValueId {
    let scope = if c.op().kind() == GpuAllReduce { Scope::Workgroup } else { Scope::Subgroup };
    let cluster = c.op().attr(keys::CLUSTER_SIZE).and_then(Attr::as_int);
    let size = cluster.map(|size| c.rw.emit.int(size, &Type::I32));
    let operation = if size.is_some() { GroupOperation::ClusteredReduce } else { GroupOperation::Reduce };
    let op = NewOp::new(kind)
        .attr(keys::EXECUTION_SCOPE, Attr::of_enum(scope))
        .attr(keys::GROUP_OPERATION, Attr::of_enum(operation));
    c.rw.emit.value(op.operands([value].into_iter().chain(size)).result(c.ty(value)))
}

/// The instruction passes over NaN, gives anything if it meets nothing else, and takes either zero. So a second
/// reduction finds the highest rank among the values, which tells what the first cannot.
fn exact_extremum(c: &mut Calculator<'_, '_>, kind: OpKind, keyword: &str, value: ValueId) -> ValueId {
    const NUMBER: i64 = 1;
    /// A number with the sign that the result has if any value does.
    const WINNING_SIGN: i64 = 2;
    let is_max = keyword.starts_with("max");
    let rank_of_nan = if matches!(keyword, "minimumf" | "maximumf") { WINNING_SIGN + 1 } else { NUMBER - 1 };
    let orders_zeros = !matches!(keyword, "minnumf" | "maxnumf");

    let is_nan = c.apply(IsNan, [value]);
    let number = c.replace_if(is_nan, if is_max { f64::NEG_INFINITY } else { f64::INFINITY }, value);
    let mut extremum = reduce(c, kind, number);

    let ranks = c.ty(value).with_scalar(Type::I32);
    let mut rank = c.int(NUMBER, &ranks);
    if orders_zeros {
        let (is_negative, winning) = (has_minus(c, value), c.int(WINNING_SIGN, &ranks));
        rank = if is_max { c.select(is_negative, rank, winning) } else { c.select(is_negative, winning, rank) };
    }
    let of_nan = c.int(rank_of_nan, &ranks);
    let rank = c.select(is_nan, of_nan, rank);
    let highest = reduce(c, if kind.def().family == Family::Group { GroupUMax } else { GroupNonUniformUMax }, rank);

    if orders_zeros {
        let magnitude = c.apply(GlFAbs, [extremum]);
        let signed = if is_max { magnitude } else { c.apply(FNegate, [magnitude]) };
        let has_winning_sign = c.with_int(IEqual, highest, WINNING_SIGN);
        extremum = c.select(has_winning_sign, signed, extremum);
    }
    let gives_nan = c.apply(IEqual, [highest, of_nan]);
    c.replace_if(gives_nan, f64::NAN, extremum)
}
