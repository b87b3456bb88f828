//! How the element types of a TOSA op's tensors go together, and with its attributes.

use std::fmt::Display;

use spirl_ir::enums::TosaAccumulator;
use spirl_ir::{Attr, Type, keys};

use super::table::{I8, I16, Pairs};
use super::tensors::{Tensor, Tensors};
use crate::context::{Check, either};
use crate::mlir::row::{INCONSISTENT_TYPES, WRONG_ATTRIBUTE};
use crate::mlir::rules::support::bad_attr;

pub(super) fn same(tensors: &Tensors<'_>, names: &[&str]) -> Check {
    let first = tensors.named(names[0]);
    for tensor in names.iter().flat_map(|name| tensors.each(name)) {
        require(tensor, std::slice::from_ref(first.element), format_args!("as {first} does"))?;
    }
    Ok(())
}

pub(super) fn paired(tensor: &Tensor<'_>, other: &Tensor<'_>, pairs: Pairs<Type>) -> Check {
    let Some(allowed) = partners(pairs, other.element) else { return Ok(()) };
    require(tensor, allowed, format_args!("when {other} holds `{}`", other.element))
}

pub(super) fn accumulator(tensors: &Tensors<'_>, pairs: Pairs<TosaAccumulator>) -> Check {
    let element = tensors.named("input").element;
    match (partners(pairs, element), tensors.op.enum_attr(keys::ACC_TYPE)) {
        (Some(allowed), Some(found)) if !allowed.contains(&found) => {
            let message = format!("`{element}` is summed in {}, not in `{found}`", either(allowed));
            bad_attr(tensors.op, keys::ACC_TYPE, WRONG_ATTRIBUTE, message)
        }
        _ => Ok(()),
    }
}

pub(super) fn product(tensors: &Tensors<'_>) -> Check {
    let factor = tensors.first().element;
    let wanted = if factor.as_int().is_some() { Type::I32 } else { factor.clone() };
    require(tensors.output(), &[wanted], format_args!("as a product of `{factor}`"))
}

pub(super) fn bounds(tensors: &Tensors<'_>) -> Check {
    let op = tensors.op;
    let element = tensors.first().element;
    if element.as_int().is_some() && ![I8, I16].contains(element) {
        return require(tensors.first(), &[I8, I16], "to be compared with bounds, which have no sign");
    }
    let mut values = Vec::new();
    for name in [keys::MIN_VAL, "max_val"] {
        let value = match op.attr(name) {
            Some(Attr::Int(value, ty)) if ty == element => *value as f64,
            Some(&Attr::Float(bits, float)) if Type::Float(float) == *element => float.value_of(bits.into()),
            _ => return bad_attr(op, name, WRONG_ATTRIBUTE, format!("`{name}` must be a number of type `{element}`")),
        };
        if value.is_nan() {
            return bad_attr(op, name, WRONG_ATTRIBUTE, format!("`{name}` must not be a NaN"));
        }
        values.push(value);
    }
    if values.is_sorted() {
        Ok(())
    } else {
        bad_attr(op, keys::MIN_VAL, WRONG_ATTRIBUTE, "`min_val` is above `max_val`")
    }
}

pub(super) fn requantization(tensors: &Tensors<'_>) -> Check {
    let multiplier = tensors.named("multiplier");
    let is_wide = tensors.flag("scale32");
    let width = if is_wide { 32 } else { 16 };
    if multiplier.element.width() != Some(width) {
        return require(multiplier, &[Type::int(width)], format_args!("when `scale32` is {is_wide}"));
    }
    for flag in ["input_unsigned", "output_unsigned"] {
        if tensors.flag(flag) {
            require(tensors.first(), &[I8, I16], format_args!("when `{flag}` is true"))?;
            require(tensors.output(), &[I8, I16], format_args!("when `{flag}` is true"))?;
        }
    }
    Ok(())
}

fn partners<T>(pairs: Pairs<T>, element: &Type) -> Option<&'static [T]> {
    pairs.iter().find(|(each, _)| each == element).map(|&(_, allowed)| allowed)
}

/// `reason` completes "must hold ...".
fn require(tensor: &Tensor<'_>, allowed: &[Type], reason: impl Display) -> Check {
    if allowed.contains(tensor.element) {
        return Ok(());
    }
    tensor.fail(INCONSISTENT_TYPES, format_args!("hold {} {reason}, not `{}`", either(allowed), tensor.element))
}
