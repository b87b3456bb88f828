//! What MLIR requires of the tensors of a TOSA op, beyond their classes. [`table`] has the rules of each shape.
//!
//! A size that is written `?` agrees with any other, except where a rule counts elements or says that two
//! shapes are the same.

mod elements;
mod sizes;
mod table;
mod tensors;
#[cfg(test)]
mod tests;
mod windows;

use spirl_ir::ops::TosaShape;
use spirl_ir::{Code, Op};

use self::table::Rule;
use self::tensors::Tensors;
use crate::context::Check;

pub(super) const TENSOR_SHAPE: Code = Code::new(
    "tensor-shape",
    "A tensor of a TOSA op has the wrong number of dimensions, or a size that does not follow from the op's other \
     tensors and attributes. Each has 1 to 6 dimensions, and broadcasting adds none.",
);

pub(super) fn check(op: Op<'_>, shape: TosaShape) -> Check {
    let Some(tensors) = Tensors::of(op)? else { return Ok(()) };
    for &rule in table::rules(shape).iter().copied().flatten() {
        apply(rule, &tensors)?;
    }
    Ok(())
}

fn apply(rule: Rule, tensors: &Tensors<'_>) -> Check {
    match rule {
        Rule::SameElement(names) => elements::same(tensors, names),
        Rule::Element { of, by, pairs } => elements::paired(tensors.named(of), tensors.named(by), pairs),
        Rule::Accumulator(pairs) => elements::accumulator(tensors, pairs),
        Rule::Product => elements::product(tensors),
        Rule::Bounds => elements::bounds(tensors),
        Rule::Requantization => elements::requantization(tensors),

        Rule::Dimensions(patterns) => sizes::patterns(tensors, patterns),
        Rule::Length(name, length) => sizes::length(tensors.named(name), length, ""),
        Rule::LengthByRank { of, per_dimension, like } => sizes::length_by_rank(tensors, of, per_dimension, like),
        Rule::SameRank(name, like) => sizes::same_rank(tensors.named(name), tensors.named(like)),
        Rule::SameShape(name, like) => sizes::same_shape(tensors.named(name), tensors.named(like)),
        Rule::SameCount => sizes::same_count(tensors),
        Rule::Broadcast(names) => sizes::broadcast(tensors, names),
        Rule::Axis => sizes::axis(tensors).map(drop),
        Rule::AxisDropped => sizes::axis_dropped(tensors),
        Rule::AxisReduced => sizes::axis_reduced(tensors),
        Rule::AxisJoined => sizes::axis_joined(tensors),
        Rule::PermutationLength => sizes::permutation_length(tensors),
        Rule::TableLength => sizes::table_length(tensors),
        Rule::PerChannel(name) => sizes::per_channel(tensors, name),
        Rule::Spectrum { is_halved } => sizes::spectrum(tensors, is_halved),

        Rule::Bias => windows::bias(tensors),
        Rule::ChannelMultiplier => windows::channel_multiplier(tensors),
        Rule::Pooling => windows::pooling(tensors),
        Rule::Convolution { first_of_kernel } => windows::convolution(tensors, first_of_kernel),
        Rule::TransposedConvolution => windows::transposed_convolution(tensors),
    }
}
