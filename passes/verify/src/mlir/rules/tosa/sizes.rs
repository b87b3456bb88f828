//! How the ranks and sizes of a TOSA op's tensors go together.

use std::fmt::Display;

use spirl_ir::{Attr, Diagnostic, keys};

use super::TENSOR_SHAPE;
use super::table::{I8, I16};
use super::tensors::{Tensor, Tensors};
use crate::context::{Check, counted};
use crate::mlir::row::WRONG_ATTRIBUTE;
use crate::mlir::rules::support::bad_attr;

/// `reason` is empty, or starts with a blank and completes "must have ... dimensions".
fn rank(tensor: &Tensor<'_>, wanted: usize, reason: impl Display) -> Check {
    if tensor.rank() == wanted {
        return Ok(());
    }
    tensor.fail(TENSOR_SHAPE, format_args!("have {}{reason}, not {}", counted(wanted, "dimension"), tensor.rank()))
}

pub(super) fn same_rank(tensor: &Tensor<'_>, like: &Tensor<'_>) -> Check {
    rank(tensor, like.rank(), format_args!(" as {like} does"))
}

fn same_size(tensor: &Tensor<'_>, dimension: usize, like: &Tensor<'_>, its_dimension: usize) -> Check {
    let Some(wanted) = like.size(its_dimension) else { return Ok(()) };
    tensor.require_size(dimension, wanted.into(), format_args!("as {like} does in dimension {its_dimension}"))
}

pub(super) fn same_shape(tensor: &Tensor<'_>, like: &Tensor<'_>) -> Check {
    same_rank(tensor, like)?;
    for dimension in 0..tensor.rank() {
        same_size(tensor, dimension, like, dimension)?;
    }
    if tensor.shape == like.shape {
        return Ok(());
    }
    tensor.fail(TENSOR_SHAPE, format_args!("have the size `?` exactly where {like} does"))
}

pub(super) fn patterns(tensors: &Tensors<'_>, patterns: &[(&str, &str)]) -> Check {
    for &(name, pattern) in patterns {
        let tensor = tensors.named(name);
        rank(tensor, pattern.len(), "")?;
        for (dimension, letter) in pattern.char_indices().filter(|&(_, letter)| letter != '_') {
            let first = patterns.iter().find_map(|&(name, pattern)| Some((name, pattern.find(letter)?)));
            if let Some((like, its_dimension)) = first {
                same_size(tensor, dimension, tensors.named(like), its_dimension)?;
            }
        }
    }
    Ok(())
}

/// `reason` is empty, or starts with a blank and completes "must have ... elements".
pub(super) fn length(tensor: &Tensor<'_>, wanted: u64, reason: impl Display) -> Check {
    rank(tensor, 1, "")?;
    if tensor.size(0) == Some(wanted) {
        return Ok(());
    }
    tensor.fail(TENSOR_SHAPE, format_args!("have exactly {}{reason}", counted(wanted as usize, "element")))
}

pub(super) fn length_by_rank(tensors: &Tensors<'_>, name: &str, per_dimension: u64, like: &str) -> Check {
    let like = tensors.named(like);
    let wanted = per_dimension * like.rank() as u64;
    length(tensors.named(name), wanted, format_args!(", {per_dimension} for each dimension of {like}"))
}

pub(super) fn same_count(tensors: &Tensors<'_>) -> Check {
    let count = |tensor: &Tensor<'_>| {
        (0..tensor.rank()).try_fold(1, |count: u64, dimension| count.checked_mul(tensor.size(dimension)?))
    };
    let (input, output) = (tensors.first(), tensors.output());
    for tensor in [input, output] {
        if count(tensor).is_none() {
            return tensor.fail(TENSOR_SHAPE, "have a known number of elements");
        }
    }
    if count(input) == count(output) {
        return Ok(());
    }
    output.fail(TENSOR_SHAPE, format_args!("have as many elements as {input}"))
}

pub(super) fn broadcast(tensors: &Tensors<'_>, names: &[&str]) -> Check {
    let inputs: Vec<&Tensor<'_>> = names.iter().map(|name| tensors.named(name)).collect();
    let output = tensors.output();
    if inputs.iter().any(|input| input.rank() != output.rank()) {
        return Ok(());
    }
    for dimension in 0..output.rank() {
        if inputs.iter().chain([&output]).any(|tensor| tensor.size(dimension).is_none()) {
            continue;
        }
        let is_repeated = |tensor: &Tensor<'_>| tensor.size(dimension) == Some(1);
        let full = inputs.iter().find(|input| !is_repeated(input)).unwrap_or(&inputs[0]);
        for tensor in inputs.iter().filter(|input| !is_repeated(input)).chain([&output]) {
            same_size(tensor, dimension, full, dimension)?;
        }
    }
    Ok(())
}

pub(super) fn axis(tensors: &Tensors<'_>) -> Result<usize, Box<Diagnostic>> {
    let input = tensors.first();
    let written = tensors.op.attr(keys::AXIS).and_then(Attr::as_int).unwrap_or(0);
    let axis = usize::try_from(written).unwrap_or(usize::MAX);
    if axis >= input.rank() {
        let message = format!("{input} has {}, so it has no axis {written}", counted(input.rank(), "dimension"));
        bad_attr(tensors.op, "axis", WRONG_ATTRIBUTE, message)?;
    }
    Ok(axis)
}

pub(super) fn axis_dropped(tensors: &Tensors<'_>) -> Check {
    axis(tensors)?;
    rank(tensors.output(), (tensors.first().rank() - 1).max(1), " without the axis")
}

pub(super) fn axis_reduced(tensors: &Tensors<'_>) -> Check {
    let axis = axis(tensors)?;
    let input = tensors.first();
    let output = tensors.output();
    for dimension in 0..input.rank() {
        if dimension != axis {
            same_size(output, dimension, input, dimension)?;
        } else if input.size(axis).is_some() {
            output.require_size(axis, 1, "where it is reduced")?;
        }
    }
    Ok(())
}

pub(super) fn axis_joined(tensors: &Tensors<'_>) -> Check {
    let axis = axis(tensors)?;
    let output = tensors.output();
    for input in tensors.each("input1") {
        same_rank(input, output)?;
        for dimension in (0..input.rank()).filter(|&dimension| dimension != axis) {
            same_size(input, dimension, output, dimension)?;
        }
    }
    let sum: Option<i128> = tensors.each("input1").map(|input| input.size(axis).map(i128::from)).sum();
    sum.map_or(Ok(()), |sum| output.require_size(axis, sum, "as the operands do together"))
}

pub(super) fn permutation_length(tensors: &Tensors<'_>) -> Check {
    let input = tensors.first();
    if tensors.list("perms").len() == input.rank() {
        return Ok(());
    }
    let message = format!("`perms` needs {}, one for each dimension of {input}", counted(input.rank(), "number"));
    bad_attr(tensors.op, "perms", WRONG_ATTRIBUTE, message)
}

pub(super) fn table_length(tensors: &Tensors<'_>) -> Check {
    let element = tensors.first().element;
    for (ty, wanted) in [(I8, 256), (I16, 513)] {
        if ty == *element {
            length(tensors.named("table"), wanted, format_args!(" to look up `{element}`"))?;
        }
    }
    Ok(())
}

pub(super) fn per_channel(tensors: &Tensors<'_>, name: &str) -> Check {
    let input = tensors.first();
    let tensor = tensors.named(name);
    rank(tensor, 1, "")?;
    if tensors.flag("per_channel") {
        same_size(tensor, 0, input, input.rank() - 1)
    } else {
        tensor.require_size(0, 1, "unless `per_channel` is true")
    }
}

pub(super) fn spectrum(tensors: &Tensors<'_>, is_halved: bool) -> Check {
    const WIDTH: usize = 2;
    let input = tensors.first();
    for tensor in tensors.each("output").chain([input]) {
        rank(tensor, 3, "")?;
    }
    if [1, WIDTH].into_iter().filter_map(|dimension| input.size(dimension)).any(|size| !size.is_power_of_two()) {
        return input.fail(TENSOR_SHAPE, "have a height and a width that are powers of two");
    }
    for dimension in 0..input.rank() {
        let Some(size) = input.size(dimension) else { continue };
        let are_both_known = tensors.each("output").all(|part| part.size(dimension).is_some());
        for part in tensors.each("output") {
            if is_halved && dimension == WIDTH {
                part.require_size(WIDTH, (size / 2 + 1).into(), format_args!("for half of {size} and one more"))?;
            } else if are_both_known {
                same_size(part, dimension, input, dimension)?;
            }
        }
    }
    Ok(())
}
