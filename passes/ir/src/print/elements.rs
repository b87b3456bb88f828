//! What stands between the brackets of `dense<...>`.

use std::fmt::{self, Display, Formatter};

use super::numbers::{Scalar, float_text};
use crate::Type;
use crate::attrs::{Elements, WideElements};
use crate::types::Extent;

/// More elements than this print as a string of hex digits.
const MOST_LISTED: usize = 100;

/// Values in lists that nest as `shape` says, or one value alone.
pub(crate) struct Nested<'a, T> {
    pub(crate) shape: &'a [u64],
    pub(crate) values: &'a [T],
}

impl<T: Display> Display for Nested<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let [splat] = self.values {
            return splat.fmt(f);
        }
        // As many lists open before an element as close before it.
        let boundaries = |index: usize| {
            let sizes = self.shape.iter().rev().scan(1, |size: &mut u64, &extent| {
                *size = size.saturating_mul(extent);
                Some(*size)
            });
            sizes.take_while(|&size| (index as u64).is_multiple_of(size)).count()
        };
        for (n, value) in self.values.iter().enumerate() {
            let open = "[".repeat(boundaries(n));
            let close = "]".repeat(boundaries(n + 1));
            write!(f, "{}{open}{value}{close}", if n == 0 { "" } else { ", " })?;
        }
        Ok(())
    }
}

/// The dimensions and the element of a type that `dense` can fill. A matrix is listed row by row.
pub(crate) fn static_shape(ty: &Type) -> Option<(Vec<u64>, &Type)> {
    if let Type::CoopMatrix(matrix) = ty {
        // Only a splat can fill a matrix that specialization constants size.
        return Some((matrix.fixed_shape().unwrap_or([1, 1]).map(u64::from).to_vec(), &matrix.element));
    }
    if let Type::Matrix(matrix) = ty {
        return Some((vec![matrix.column.member_count()?, matrix.columns.into()], matrix.column.scalar()));
    }
    let shaped = ty.as_shaped()?;
    let size = |extent: &Extent| if let Extent::Fixed(n) | Extent::Scalable(n) = *extent { Some(n) } else { None };
    Some((shaped.shape.as_ref()?.iter().map(size).collect::<Option<_>>()?, &shaped.element))
}

/// The bits that one element takes in a string of hex digits.
pub(crate) fn storage_width(element: &Type) -> usize {
    match element.width().unwrap_or(64) {
        1 => 1,
        width => width.next_multiple_of(8) as usize,
    }
}

pub(super) fn dense(elements: &Elements, f: &mut Formatter<'_>) -> fmt::Result {
    let Some((shape, element)) = static_shape(&elements.ty) else { return Ok(()) };
    if elements.bits.len() > MOST_LISTED {
        return hex(&elements.bits, element, f);
    }
    let element = if element.width() == Some(1) { &Type::BOOL } else { element };
    let values: Vec<Scalar<'_>> = elements.bits.iter().map(|&bits| Scalar(bits, element)).collect();
    Nested { shape: &shape, values: &values }.fmt(f)
}

pub(super) fn wide_dense(elements: &WideElements, f: &mut Formatter<'_>) -> fmt::Result {
    let Some((shape, element)) = static_shape(&elements.ty) else { return Ok(()) };
    let (part, parts) = element.as_complex().map_or((element, 1), |part| (part, 2));
    if elements.bits.len() > MOST_LISTED {
        let size = storage_width(part).div_ceil(8);
        let mask = u128::MAX >> (128 - part.width().unwrap_or(128).max(1));
        f.write_str("\"0x")?;
        for bits in elements.bits.iter().flat_map(|element| &element[..parts]) {
            (bits & mask).to_le_bytes()[..size].iter().try_for_each(|byte| write!(f, "{byte:02X}"))?;
        }
        return f.write_str("\"");
    }
    let text = |bits: u128| match *part {
        Type::Float(float) => float_text(bits, float),
        _ => Scalar(bits as u64, part).to_string(),
    };
    let mut values = Vec::new();
    for &[real, imaginary] in &elements.bits {
        values.push(if parts == 2 { format!("({},{})", text(real), text(imaginary)) } else { text(real) });
    }
    Nested { shape: &shape, values: &values }.fmt(f)
}

fn hex(values: &[u64], element: &Type, f: &mut Formatter<'_>) -> fmt::Result {
    f.write_str("\"0x")?;
    let width = storage_width(element);
    if width == 1 {
        for eight in values.chunks(8) {
            write!(f, "{:02X}", eight.iter().rev().fold(0, |byte, bit| byte << 1 | bit & 1))?;
        }
    } else {
        let mask = u64::MAX >> (64 - element.width().unwrap_or(64).clamp(1, 64));
        for byte in values.iter().flat_map(|bits| (bits & mask).to_le_bytes().into_iter().take(width / 8)) {
            write!(f, "{byte:02X}")?;
        }
    }
    f.write_str("\"")
}
