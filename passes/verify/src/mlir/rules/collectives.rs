//! The rules of the `gpu` dialect's reductions and exchanges, and of `gpu.printf`.

mod matrices;

use rustc_hash::FxHashSet;
use spirl_ir::ops::Combining;
use spirl_ir::ops::surely_differ;
use spirl_ir::{Attr, Block, Op, OpKind, Origin, Place, Type, keys};

use super::groups::CLUSTER_SIZE;
use super::structured::REGION_MISMATCH;
use super::support::{bad_attr, bad_op, bad_operand, is_signless};
use crate::context::{Check, fail};
use crate::mlir::row::{UNSUPPORTED_TYPE, WRONG_ATTRIBUTE, WRONG_COUNT};

pub(super) fn check(op: Op<'_>) -> Check {
    match op.kind() {
        OpKind::GpuShuffle => lane_value(op),
        OpKind::GpuRotate => rotate(op),
        OpKind::GpuSubgroupBroadcast => broadcast(op),
        OpKind::GpuBallot => require(op, Place::ResultType(0), op.result().ty(), is_signless, "a signless integer"),
        OpKind::GpuSubgroupReduce => subgroup_reduce(op),
        OpKind::GpuAllReduce => all_reduce(op),
        OpKind::GpuPrintf => printf(op),
        OpKind::GpuYield => Ok(()),
        _ => matrices::check(op),
    }
}

/// For the sets of types that no class has.
fn require(op: Op<'_>, place: Place, ty: &Type, is_allowed: impl Fn(&Type) -> bool, wanted: &str) -> Check {
    if is_allowed(ty) {
        return Ok(());
    }
    fail(UNSUPPORTED_TYPE, op.range_of(place), format!("`{}` needs {wanted}, not `{ty}`", op.name()))
}

fn is_number(ty: &Type) -> bool {
    is_signless(ty) || ty.as_float().is_some()
}

/// The first operand is what a lane hands to others.
fn lane_value(op: Op<'_>) -> Check {
    let is_allowed = |ty: &Type| is_number(ty.as_vector().map_or(ty, |(_, element)| element));
    let wanted = "a signless integer or a float, or a vector of them with one fixed dimension";
    require(op, Place::OperandType(0), op.operand_type(0), is_allowed, wanted)
}

fn int_attr(op: Op<'_>, name: &str) -> Option<i64> {
    op.attr(name).and_then(Attr::as_int)
}

fn rotate(op: Op<'_>) -> Check {
    lane_value(op)?;
    let (offset, width) = match (int_attr(op, keys::OFFSET), int_attr(op, keys::WIDTH), op.uses().len()) {
        (Some(offset), Some(width), 1) => (offset, width),
        (None, None, 3) => return Ok(()),
        _ => return bad_op(op, WRONG_COUNT, "`gpu.rotate` takes a value, an offset and a width"),
    };
    if width <= 0 || width.count_ones() != 1 {
        return bad_attr(op, keys::WIDTH, CLUSTER_SIZE, format!("the width must be a power of two, not {width}"));
    }
    if !(0..width).contains(&offset) {
        let message = format!("the offset must be from 0 to {}, not {offset}", width - 1);
        return bad_attr(op, keys::OFFSET, WRONG_ATTRIBUTE, message);
    }
    Ok(())
}

fn broadcast(op: Op<'_>) -> Check {
    match (op.word(keys::BROADCAST_TYPE), op.uses().len()) {
        (Some("specific_lane"), 1) => bad_attr(op, keys::BROADCAST_TYPE, WRONG_COUNT, "`specific_lane` needs a lane"),
        (Some("first_active_lane"), 2) => bad_operand(op, 1, WRONG_COUNT, "`first_active_lane` takes no lane"),
        _ => Ok(()),
    }
}

fn printf(op: Op<'_>) -> Check {
    let is_allowed = |ty: &Type| matches!(ty, Type::Int(_) | Type::Index | Type::Float(_));
    for n in 0..op.uses().len() {
        require(op, Place::OperandType(n as u32), op.operand_type(n), is_allowed, "an integer, `index` or a float")?;
    }
    Ok(())
}

fn subgroup_reduce(op: Op<'_>) -> Check {
    lane_value(op)?;
    keyword_suits_type(op)?;
    for (name, noun) in [(keys::CLUSTER_SIZE, "size"), (keys::CLUSTER_STRIDE, "stride")] {
        if let Some(number) = int_attr(op, name).filter(|&number| !(number as u32).is_power_of_two()) {
            return bad_attr(
                op,
                name,
                CLUSTER_SIZE,
                format!("a cluster's {noun} must be a power of two, not {number}"),
            );
        }
    }
    if op.attr(keys::CLUSTER_STRIDE).is_some() && op.attr(keys::CLUSTER_SIZE).is_none() {
        return bad_attr(op, keys::CLUSTER_STRIDE, CLUSTER_SIZE, "a cluster with a stride needs a size");
    }
    Ok(())
}

fn keyword_suits_type(op: Op<'_>) -> Check {
    let (ty, keyword) = (op.operand_type(0), op.word(keys::OP).unwrap_or_default());
    if Combining::named(keyword).is_none_or(|combining| combining.suits(ty.scalar())) {
        return Ok(());
    }
    let wanted = if ty.scalar().as_float().is_some() { "integers" } else { "floats" };
    bad_attr(op, keys::OP, UNSUPPORTED_TYPE, format!("`{keyword}` combines {wanted}, not `{ty}`"))
}

fn all_reduce(op: Op<'_>) -> Check {
    require(op, Place::OperandType(0), op.operand_type(0), is_number, "a signless integer or a float")?;
    match (op.attr(keys::OP), op.entry_block()) {
        (Some(_), None) => keyword_suits_type(op),
        (None, Some(entry)) => combiner(op, entry).and_then(|()| is_isolated(op)),
        (Some(_), Some(_)) => bad_attr(op, keys::OP, REGION_MISMATCH, "with a keyword, the region must be empty"),
        (None, None) => {
            bad_op(op, REGION_MISMATCH, "`gpu.all_reduce` needs a keyword such as `add`, or a region that combines")
        }
    }
}

/// The region takes two values and yields one.
fn combiner(op: Op<'_>, entry: Block<'_>) -> Check {
    let ty = op.operand_type(0);
    if entry.arguments().len() != 2 || entry.arguments().any(|argument| surely_differ(argument.ty(), ty)) {
        return fail(REGION_MISMATCH, entry.range(), format!("this block must take `({ty}, {ty})`"));
    }
    let mut may_yield = false;
    for last in entry.region().blocks().filter_map(Block::last_op) {
        if last.kind() != OpKind::GpuYield || last.is_broken() {
            // A block with no terminator is another check's to report.
            may_yield |= last.successors().len() == 0;
        } else if last.uses().len() != 1 || last.disputed_type(0).is_none() && surely_differ(last.operand_type(0), ty) {
            return bad_op(last, REGION_MISMATCH, format!("`gpu.all_reduce` needs one `{ty}` here"));
        } else {
            may_yield = true;
        }
    }
    if may_yield { Ok(()) } else { bad_op(op, REGION_MISMATCH, "its region never reaches a `gpu.yield`") }
}

fn is_isolated(reduction: Op<'_>) -> Check {
    let mut ops = Vec::new();
    for child in reduction.children() {
        child.walk(&mut |op| ops.push(op));
    }
    let inside: FxHashSet<_> = ops.iter().map(|op| op.id).collect();
    for op in ops {
        for (n, operand) in op.operands().enumerate() {
            let is_inside = match operand.origin() {
                Origin::Result(owner) | Origin::Header(owner) => inside.contains(&owner),
                Origin::Argument(block) => {
                    let owner = op.body.block(block).region().op();
                    owner == reduction || inside.contains(&owner.id)
                }
                Origin::Undefined => true,
            };
            if !is_inside {
                return bad_operand(
                    op,
                    n,
                    REGION_MISMATCH,
                    "the region of a `gpu.all_reduce` uses no value from outside",
                );
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::tests::check_body;

    #[test]
    fn exchanges() {
        check_body(
            "%x: f32, %n: i32, %v: vector<2x2xf32>",
            r#"
%0:2 = gpu.rotate %x, 1, 6 : f32
//                       ^ cluster-size: a power of two, not 6
%1:2 = gpu.rotate %x, 4, 4 : f32
//                    ^ wrong-attribute: from 0 to 3, not 4
%2:2 = gpu.rotate %v, 1, 4 : vector<2x2xf32>
//                           ^^^^^^^^^^^^^^^ unsupported-type: one fixed dimension
%3 = gpu.subgroup_broadcast %x, specific_lane : f32
//                              ^^^^^^^^^^^^^ wrong-count: needs a lane
%4 = gpu.subgroup_broadcast %x, first_active_lane %n : f32
//                                                ^^ wrong-count: takes no lane
gpu.printf "%f", %v : vector<2x2xf32>
//                    ^^^^^^^^^^^^^^^ unsupported-type: an integer, `index` or a float"#,
        );
    }

    #[test]
    fn reductions() {
        check_body(
            "%x: f32, %n: i32",
            "
%0 = gpu.subgroup_reduce xor %x : (f32) -> f32
//                       ^^^ unsupported-type: combines integers, not `f32`
%1 = gpu.subgroup_reduce add %n cluster(size = 4, stride = 3) : (i32) -> i32
//                                                         ^ cluster-size: stride must be a power of two
%2 = gpu.all_reduce %x {} : (f32) -> f32
//   ^^^^^^^^^^^^^^ region-mismatch: needs a keyword
%3 = gpu.all_reduce %x { ^pair(%a: f32, %b: f32): gpu.yield %x : f32 } : (f32) -> f32
//                                                          ^^ region-mismatch: no value from outside
%4 = gpu.all_reduce %x { ^pair(%a: f32, %b: f32): gpu.yield } : (f32) -> f32
//                                                ^^^^^^^^^ region-mismatch: needs one `f32`",
        );
    }
}
