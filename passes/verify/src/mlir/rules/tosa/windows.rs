//! The sizes of TOSA's poolings and convolutions, which move a window over the dimensions between the batch, which is
//! first, and the channels, which are last.

use spirl_ir::Diagnostic;

use super::TENSOR_SHAPE;
use super::tensors::Tensors;
use crate::context::Check;
use crate::mlir::row::WRONG_ATTRIBUTE;
use crate::mlir::rules::support::bad_attr;

pub(super) fn bias(tensors: &Tensors<'_>) -> Check {
    let bias = tensors.named("bias");
    match tensors.output().channels() {
        Some(channels) if bias.size(0) != Some(1) => {
            bias.require_size(0, channels.into(), "for the channels of the result, or else 1")
        }
        _ => Ok(()),
    }
}

pub(super) fn channel_multiplier(tensors: &Tensors<'_>) -> Check {
    let output = tensors.output();
    match (tensors.first().channels(), tensors.named("weight").channels()) {
        // MLIR lets a single channel pass, as it does for a bias.
        (Some(channels), Some(filters)) if output.channels() != Some(1) => output.require_size(
            output.rank() - 1,
            i128::from(channels) * i128::from(filters),
            format_args!("for {channels} channels times {filters}"),
        ),
        _ => Ok(()),
    }
}

pub(super) fn pooling(tensors: &Tensors<'_>) -> Check {
    let kernel = numbers(tensors, "kernel", 1, 1)?;
    let stride = numbers(tensors, "stride", 1, 1)?;
    let pad = numbers(tensors, "pad", 2, 0)?;
    for (n, sides) in pad.chunks(2).enumerate() {
        if sides.iter().any(|&side| side >= kernel[n]) {
            return bad_attr(tensors.op, "pad", WRONG_ATTRIBUTE, "the padding must be narrower than the kernel");
        }
        slide(tensors, n + 1, kernel[n], sides, stride[n])?;
    }
    Ok(())
}

pub(super) fn convolution(tensors: &Tensors<'_>, first_of_kernel: usize) -> Check {
    let pad = numbers(tensors, "pad", 2, 0)?;
    let stride = numbers(tensors, "stride", 1, 1)?;
    let dilation = numbers(tensors, "dilation", 1, 1)?;
    for (n, sides) in pad.chunks(2).enumerate() {
        if let Some(kernel) = tensors.named("weight").size(first_of_kernel + n) {
            slide(tensors, n + 1, (i128::from(kernel) - 1) * dilation[n] + 1, sides, stride[n])?;
        }
    }
    Ok(())
}

pub(super) fn transposed_convolution(tensors: &Tensors<'_>) -> Check {
    let pad = numbers(tensors, "out_pad", 2, i32::MIN)?;
    let stride = numbers(tensors, "stride", 1, 1)?;
    for (n, sides) in pad.chunks(2).enumerate() {
        let dimension = n + 1;
        let Some(kernel) = tensors.named("weight").size(dimension).map(i128::from) else { continue };
        if sides.iter().any(|&side| side <= -kernel) {
            let message = "a negative padding must cut off less than the kernel";
            return bad_attr(tensors.op, "out_pad", WRONG_ATTRIBUTE, message);
        }
        if let Some(size) = tensors.first().size(dimension) {
            let wanted = (i128::from(size) - 1) * stride[n] + kernel + sides.iter().sum::<i128>();
            tensors.output().require_size(dimension, wanted, "by the kernel, the stride and the padding")?;
        }
    }
    Ok(())
}

/// A list with so many numbers for each dimension that the window moves in, none of them below `least`.
fn numbers(tensors: &Tensors<'_>, name: &str, per_dimension: usize, least: i32) -> Result<Vec<i128>, Box<Diagnostic>> {
    let list = tensors.list(name);
    let wanted = per_dimension * (tensors.first().rank() - 2);
    if list.len() != wanted {
        bad_attr(tensors.op, name, WRONG_ATTRIBUTE, format!("`{name}` needs {wanted} numbers, not {}", list.len()))?;
    }
    if list.iter().any(|&number| number < least) {
        bad_attr(tensors.op, name, WRONG_ATTRIBUTE, format!("each number of `{name}` must be at least {least}"))?;
    }
    Ok(list.into_iter().map(i128::from).collect())
}

/// The window's last place must end where the padded input does.
fn slide(tensors: &Tensors<'_>, dimension: usize, window: i128, pad: &[i128], stride: i128) -> Check {
    let input = tensors.first();
    let Some(size) = input.size(dimension) else { return Ok(()) };
    let padded = i128::from(size) + pad.iter().sum::<i128>();
    if (padded - window) % stride != 0 {
        return input.fail(
            TENSOR_SHAPE,
            format_args!(
                "be covered exactly in dimension {dimension}, but a window of {window} in steps of {stride} does not \
                 end at {padded}, its size with the padding"
            ),
        );
    }
    let reason = format_args!("for a window of {window} in steps of {stride} over {padded}");
    tensors.output().require_size(dimension, (padded - window) / stride + 1, reason)
}
