//! The ops that make masks, and `vector.mask`.

use spirl_ir::ops::vector::transfer_mask_type;
use spirl_ir::{Code, Op, OpKind, Type, keys};

use super::combining::iteration_shape;
use super::{Typed, VECTOR_SHAPE, is_below};
use crate::context::{Check, counted};
use crate::mlir::row::WRONG_COUNT;
use crate::mlir::rules::support::{bad_attr, bad_op};

pub(in crate::mlir::rules) const INVALID_MASK: Code = Code::new(
    "invalid-mask",
    "A `vector.mask` holds one transfer, gather, reduction, contraction or outer product, and gives what that gives. \
     Its mask has one lane for each step of that op. Only a read or a gather lets a value pass through.",
);

pub(super) fn create(op: Op<'_>) -> Check {
    let result = Typed::result(op);
    let wanted = result.rank().max(1);
    if op.uses().len() == wanted {
        return Ok(());
    }
    bad_op(op, WRONG_COUNT, format!("`{}` takes {}, not {}", result.ty, counted(wanted, "bound"), op.uses().len()))
}

pub(super) fn constant(op: Op<'_>) -> Check {
    let result = Typed::result(op);
    let sizes: &[u64] = if result.rank() == 0 { &[1] } else { &result.shape };
    let bounds = op.integers(keys::MASK_DIM_SIZES);
    let wrong = |code, message: String| bad_attr(op, keys::MASK_DIM_SIZES, code, message);
    if bounds.len() != sizes.len() {
        return wrong(
            WRONG_COUNT,
            format!("`{}` takes {}, not {}", result.ty, counted(sizes.len(), "bound"), bounds.len()),
        );
    }
    for (&bound, &size) in bounds.iter().zip(sizes) {
        if !is_below(bound, size.saturating_add(1)) {
            return wrong(VECTOR_SHAPE, format!("a bound for a dimension of size {size} cannot be {bound}"));
        }
    }
    if bounds.contains(&0) && bounds.iter().any(|&bound| bound != 0) {
        return wrong(VECTOR_SHAPE, "one bound of 0 clears every lane, so all must be 0".to_owned());
    }
    Ok(())
}

pub(super) fn mask(op: Op<'_>) -> Check {
    Typed::operand(op, 0).has_dimensions()?;
    let region = op.regions().next().filter(|region| region.blocks().len() == 1);
    let Some(block) = region.and_then(|region| region.entry()).filter(|block| block.arguments().len() == 0) else {
        return bad_op(op, INVALID_MASK, "the region of a `vector.mask` is one block with no arguments");
    };
    if block.ops().any(Op::is_broken) {
        return Ok(());
    }
    let terminator = block.last_op().filter(|last| last.kind() == OpKind::VecYield);
    if block.ops().len() > 1 + usize::from(terminator.is_some()) {
        return bad_op(op, INVALID_MASK, "a `vector.mask` holds only one op");
    }
    let Some(masked) = op.masked_op() else {
        let given = terminator.map_or(0, |terminator| terminator.uses().len());
        return if given == op.results().len() { Ok(()) } else { wrong_results(op, given) };
    };
    if masked.kind() == OpKind::Opaque {
        return Ok(());
    }
    if let Some(terminator) = terminator.filter(|terminator| !terminator.operands().eq(masked.results())) {
        return bad_op(terminator, INVALID_MASK, format!("this must yield what `{}` gives", masked.name()));
    }
    around(op, masked)
}

fn wrong_results(op: Op<'_>, given: usize) -> Check {
    bad_op(op, INVALID_MASK, format!("the region gives {}, not {}", counted(given, "result"), op.results().len()))
}

fn around(op: Op<'_>, masked: Op<'_>) -> Check {
    use OpKind::*;
    let lets_through = matches!(masked.kind(), VecTransferRead | VecGather);
    if !lets_through
        && !matches!(masked.kind(), VecTransferWrite | VecReduction | VecMultiReduction | VecContract | VecOuterProduct)
    {
        return bad_op(op, INVALID_MASK, format!("`{}` cannot be masked", masked.name()));
    }
    // The masked op's own mistake is reported there.
    if crate::mlir::row::check(masked).and_then(|()| super::check(masked)).is_err() {
        return Ok(());
    }
    if masked.results().len() != op.results().len() {
        return wrong_results(op, masked.results().len());
    }
    if let Some(result) = masked.results().next().filter(|result| !result.ty().is_unknown()) {
        Typed::result(op).is(result.ty(), "the result")?;
    }
    if let Some(wanted) = mask_type(masked) {
        Typed::operand(op, 0).is(&wanted, "the mask")?;
    }
    match Typed::in_slot(op, "pass_thru") {
        Some(_) if !lets_through => bad_op(op, INVALID_MASK, format!("`{}` lets no value pass through", masked.name())),
        Some(value) => value.is(op.result().ty(), "the value that passes through"),
        None => Ok(()),
    }
}

/// One lane for each step of an op that can be masked.
fn mask_type(masked: Op<'_>) -> Option<Type> {
    let shape = match masked.kind() {
        OpKind::VecTransferRead | OpKind::VecTransferWrite => {
            return transfer_mask_type(masked.transferred_types().1, masked.permutation_map()?);
        }
        OpKind::VecContract => iteration_shape(masked)?,
        OpKind::VecReduction | OpKind::VecMultiReduction => masked.operand_type(0).vector_shape()?,
        _ => masked.result().ty().vector_shape()?,
    };
    Some(Type::vector_of(&shape, Type::BOOL))
}

#[cfg(test)]
mod tests {
    use crate::tests::check_body;

    #[test]
    fn bounds() {
        check_body(
            "%i: index",
            "
%0 = vector.create_mask %i : vector<2x2xi1>
//   ^^^^^^^^^^^^^^^^^^ wrong-count: takes 2 bounds, not 1
%1 = vector.constant_mask [3] : vector<2xi1>
//                        ^^^ vector-shape: cannot be 3
%2 = vector.constant_mask [0, 1] : vector<2x2xi1>
//                        ^^^^^^ vector-shape: all must be 0",
        );
    }

    #[test]
    fn what_is_masked() {
        check_body(
            "%k: vector<4xi1>, %v: vector<4xf32>, %w: vector<2xf32>, %x: f32, %t: tensor<4xf32>, %i: index",
            "
%0 = vector.mask %k { vector.transfer_read %t[%i], %x : tensor<4xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
%1 = vector.mask %k { vector.reduction <add>, %w : vector<2xf32> into f32 } : vector<4xi1> -> f32
//                                                                            ^^^^^^^^^^^^ vector-shape: `vector<2xi1>`
%2 = vector.mask %k { arith.negf %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
//   ^^^^^^^^^^^ invalid-mask: `arith.negf` cannot be masked
%3 = vector.mask %k, %x { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
//   ^^^^^^^^^^^ invalid-mask: lets no value pass through
   vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1>
// ^^^^^^^^^^^ invalid-mask: gives 1 result, not 0",
        );
    }
}
