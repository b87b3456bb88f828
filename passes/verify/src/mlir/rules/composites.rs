//! Building composites, taking them apart, and shuffling vectors.

use spirl_ir::release_rules::JOINED_VECTORS;
use spirl_ir::{Attr, Code, Op, Type, keys};

use super::support::{bad_attr, bad_op, bad_operand, bad_result, components, is_vector};
use crate::context::{Check, Context, counted};

pub(super) const COMPOSITE_INDEX: Code = Code::new(
    "composite-index",
    "Extracting from a composite or inserting into one takes at least one index. Each counts from zero, is in \
     bounds, and leads one level further in, ending at the type of the value that is extracted or inserted.",
);

pub(super) const CONSTITUENTS: Code = Code::new(
    "constituents",
    "`spirv.CompositeConstruct` takes one operand for each member of its result, of that member's type. A vector \
     may instead be joined from scalars and shorter vectors, and a cooperative matrix is filled from one scalar.",
);

pub(super) const INVALID_SHUFFLE: Code = Code::new(
    "invalid-shuffle",
    "`spirv.VectorShuffle` has one selector for each component of its result. Selectors count through the first \
     operand and then the second, and `-1` leaves a component undefined. All three vectors have one element type.",
);

pub(super) fn construct(op: Op<'_>, cx: &Context<'_>) -> Check {
    let result = op.result().ty();
    let given = op.operands().len();
    let needed = match result {
        Type::CoopMatrix(_) => Some(1),
        _ => member_count(result),
    };
    let Some(needed) = needed else {
        return bad_result(op, CONSTITUENTS, format!("cannot construct `{result}`, whose length is not known"));
    };
    if given as u64 == needed {
        return (0..given).try_for_each(|index| match (result.member(index), op.operand_type(index)) {
            (Some(member), found) if member != *found => {
                let message = format!("expected `{member}` for member {index} of `{result}`, found `{found}`");
                bad_operand(op, index, CONSTITUENTS, message)
            }
            _ => Ok(()),
        });
    }
    if is_vector(result) {
        join_vector(op, result)?;
        let alone = || bad_op(op, CONSTITUENTS, "a vector is made of at least two operands");
        return if given == 1 { cx.enforce(JOINED_VECTORS, alone) } else { Ok(()) };
    }
    bad_op(op, CONSTITUENTS, format!("expected {} for `{result}`, found {given}", counted(needed as usize, "operand")))
}

fn join_vector(op: Op<'_>, result: &Type) -> Check {
    let element = result.scalar();
    let mut given = 0;
    for index in 0..op.operands().len() {
        let part = op.operand_type(index);
        if part != element && !(is_vector(part) && part.scalar() == element) {
            return bad_operand(
                op,
                index,
                CONSTITUENTS,
                format!("expected `{element}` or a vector of it, found `{part}`"),
            );
        }
        given += components(part);
    }
    if given == components(result) {
        return Ok(());
    }
    let needed = counted(components(result) as usize, "component");
    bad_op(op, CONSTITUENTS, format!("expected {needed} for `{result}`, but the operands have {given}"))
}

pub(super) fn extract(op: Op<'_>) -> Check {
    follow_indices(op, op.operand_type(0), op.result().ty())
}

pub(super) fn insert(op: Op<'_>) -> Check {
    follow_indices(op, op.operand_type(1), op.operand_type(0))
}

/// Checks that the op's indices lead from `composite` to `part`.
fn follow_indices(op: Op<'_>, composite: &Type, part: &Type) -> Check {
    let bad_index = |message: String| bad_attr(op, keys::INDICES, COMPOSITE_INDEX, message);
    if integers(op, keys::INDICES).next().is_none() {
        return bad_index(format!("expected at least one index into `{composite}`"));
    }
    let mut reached = composite.clone();
    for index in integers(op, keys::INDICES) {
        if !reached.is_composite() {
            return bad_index(format!("index {index} leads into `{reached}`, which is not a composite"));
        }
        if let Some(count) =
            member_count(&reached).filter(|&count| !u64::try_from(index).is_ok_and(|index| index < count))
        {
            let members = counted(count as usize, "member");
            return bad_index(format!("index {index} is out of bounds for `{reached}`, which has {members}"));
        }
        reached = reached.member(index as usize).unwrap_or(Type::Unknown);
    }
    if reached == *part { Ok(()) } else { bad_index(format!("the indices lead to `{reached}`, not to `{part}`")) }
}

pub(super) fn shuffle(op: Op<'_>) -> Check {
    let result = op.result().ty();
    if let Some(index) = (0..2).find(|&index| op.operand_type(index).scalar() != result.scalar()) {
        let element = result.scalar();
        let found = op.operand_type(index);
        let message = format!("expected a vector of `{element}` like the result, found `{found}`");
        return bad_operand(op, index, INVALID_SHUFFLE, message);
    }
    let given = integers(op, keys::COMPONENTS).count();
    if given as u64 != components(result) {
        let message =
            format!("expected {} for `{result}`, found {given}", counted(components(result) as usize, "selector"));
        return bad_attr(op, keys::COMPONENTS, INVALID_SHUFFLE, message);
    }
    let last = (components(op.operand_type(0)) + components(op.operand_type(1))) as i64 - 1;
    match integers(op, keys::COMPONENTS).find(|selector| !(-1..=last).contains(selector)) {
        Some(selector) => {
            let message = format!("expected a selector from 0 to {last}, or -1 for any value, found {selector}");
            bad_attr(op, keys::COMPONENTS, INVALID_SHUFFLE, message)
        }
        None => Ok(()),
    }
}

/// MLIR counts one member in a tensor of unknown rank, and none in one with dynamic extents.
fn member_count(ty: &Type) -> Option<u64> {
    match ty {
        Type::ArmTensor(tensor) => tensor.element_count().or(Some(tensor.shape.is_none().into())),
        _ => ty.member_count(),
    }
}

fn integers<'a>(op: Op<'a>, name: &str) -> impl Iterator<Item = i64> + 'a {
    op.attr(name).and_then(Attr::as_array).unwrap_or_default().iter().filter_map(Attr::as_int)
}

#[cfg(test)]
mod tests {
    use crate::tests::{check, check_body};

    #[test]
    fn construction_takes_one_operand_for_each_member() {
        check_body(
            "%x: f32, %n: i32",
            "
  %0 = spirv.CompositeConstruct %x, %n : (f32, i32) -> !spirv.struct<(f32, i32)>
  %1 = spirv.CompositeConstruct %x : (f32) -> !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>
  %2 = spirv.CompositeConstruct %x, %n : (f32, i32) -> !spirv.array<2 x f32>
  //                                ^^ constituents: expected `f32` for member 1
  %3 = spirv.CompositeConstruct %x : (f32) -> !spirv.array<2 x f32>
  //   ^^^^^^^^^^^^^^^^^^^^^^^^ constituents: expected 2 operands
  %4 = spirv.CompositeConstruct %x : (f32) -> !spirv.rtarray<f32>
  //                                          ^^^^^^^^^^^^^^^^^^^ constituents: whose length is not known
",
        );
    }

    #[test]
    fn a_vector_is_joined_from_shorter_ones() {
        check_body(
            "%x: f32, %n: i32, %v: vector<2xf32>",
            "
  %0 = spirv.CompositeConstruct %v, %x : (vector<2xf32>, f32) -> vector<3xf32>
  %1 = spirv.CompositeConstruct %v, %n : (vector<2xf32>, i32) -> vector<3xf32>
  //                                ^^ constituents: expected `f32` or a vector of it
  %2 = spirv.CompositeConstruct %v, %x : (vector<2xf32>, f32) -> vector<4xf32>
  //   ^^^^^^^^^^^^^^^^^^^^^^^^ constituents: but the operands have 3
",
        );
    }

    #[test]
    fn indices_stay_inside_the_composite() {
        check_body(
            "%x: f32, %v: vector<2xf32>, %open: !spirv.rtarray<f32>",
            "
  %0 = spirv.CompositeExtract %open[99 : i32] : !spirv.rtarray<f32>
  %1 = spirv.CompositeExtract %v[2 : i32] : vector<2xf32>
  //                            ^^^^^^^^^ composite-index: out of bounds for `vector<2xf32>`, which has 2 members
  %2 = spirv.CompositeInsert %x, %v[0 : i32, 1 : i32] : f32 into vector<2xf32>
  //                               ^^^^^^^^^^^^^^^^^^ composite-index: index 1 leads into `f32`
  %3 = spirv.CompositeExtract %v[] : vector<2xf32>
  //                            ^^ composite-index: at least one index
",
        );
    }

    #[test]
    fn a_shuffle_selects_from_both_operands() {
        check(
            "
!v = vector<2xf32>
func.func @f(%v: !v, %n: vector<2xi32>) {
  %0 = spirv.VectorShuffle [3 : i32, -1 : i32] %v, %v : !v, !v -> !v
  %1 = spirv.VectorShuffle [4 : i32, 0 : i32] %v, %v : !v, !v -> !v
  //                       ^^^^^^^^^^^^^^^^^^ invalid-shuffle: from 0 to 3, or -1 for any value, found 4
  %2 = spirv.VectorShuffle [0 : i32] %v, %v : !v, !v -> !v
  //                       ^^^^^^^^^ invalid-shuffle: expected 2 selectors
  %3 = spirv.VectorShuffle [0 : i32, 0 : i32] %v, %n : !v, vector<2xi32> -> !v
  //                                              ^^ invalid-shuffle: expected a vector of `f32`
  return
}
",
        );
    }

    #[test]
    fn a_dynamic_tensor_has_no_members() {
        check_body(
            "%t: !spirv.arm.tensor<?xi8>",
            "
%0 = spirv.CompositeExtract %t[0 : i32] : !spirv.arm.tensor<?xi8>
//                            ^^^^^^^^^ composite-index: which has no members",
        );
    }

    #[test]
    fn the_newest_release_joins_at_least_two_parts() {
        crate::tests::check_newest(
            "%v: vector<3xi8>",
            r#"
%0 = spirv.CompositeConstruct %v : (vector<3xi8>) -> vector<3xi8>
//   ^^^^^^^^^^^^^^^^^^^^^^^^ constituents: at least two"#,
        );
    }
}
