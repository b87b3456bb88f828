//! `dense<...>` and `array<...>`. A splat stays one element, however many it stands for.

mod resources;

use spirl_syntax::{SyntaxKind, TextRange};

pub(super) use self::resources::blobs;
use super::attrs::opaque;
use super::codes::INVALID_ATTRIBUTE;
use super::cursor::{Cursor, Read, Term};
use super::literals::{Literals, fail};
use super::numbers::{Number, extended, narrow_int};
use super::strings::hex_byte;
use crate::attrs::{Elements, OpaqueKind, WideElements};
use crate::print::Separated;
use crate::print::elements::{Nested, static_shape, storage_width};
use crate::release::spellings::DENSE_MATRIX;
use crate::types::Interned;
use crate::{Attr, Type};

impl Literals<'_> {
    /// Reads what follows the `<` of `brackets`. `ty` is written at `ty_range`.
    pub(super) fn dense(
        &mut self,
        c: &mut Cursor<'_>,
        brackets: Term<'_>,
        ty: Type,
        ty_range: TextRange,
    ) -> Read<Attr> {
        let Some((shape, element)) = static_shape(&ty) else {
            if matches!(ty, Type::Opaque(_) | Type::EncodedTensor(_)) {
                return Ok(opaque(OpaqueKind::Other, self.builtin_text("dense", brackets)?, Some(ty)));
            }
            let message = format!("`dense` takes a vector or tensor type of known shape, not `{ty}`");
            return fail(INVALID_ATTRIBUTE, ty_range, message);
        };
        if matches!(ty, Type::Matrix(_)) {
            self.notes.require(DENSE_MATRIX, ty_range);
        }
        let is_hex = c.at(SyntaxKind::String);
        let part = element.as_complex().unwrap_or(element);
        if narrow_int(part).is_none() && part.as_float().is_none() {
            if is_hex || element.as_int().is_none() {
                return Ok(opaque(OpaqueKind::Other, self.builtin_text("dense", brackets)?, Some(ty)));
            }
            let texts = self.values(c, &shape, &mut |c| Number::read(c, "a number")?.text(element))?;
            return Ok(opaque(
                OpaqueKind::Other,
                format!("dense<{}>", Nested { shape: &shape, values: &texts }),
                Some(ty),
            ));
        }
        if element.as_complex().is_some() || part.width() > Some(u64::BITS) {
            let bits = match is_hex {
                true => wide_from_hex(c, &shape, element)?,
                false => self.values(c, &shape, &mut |c| wide_bits(c, element))?,
            };
            return Ok(Attr::WideDense(Interned::new(WideElements { ty, bits })));
        }
        let bits =
            if is_hex { from_hex(c, &shape, element)? } else { self.values(c, &shape, &mut |c| bits(c, element))? };
        Ok(Attr::Dense(Interned::new(Elements { ty, bits })))
    }

    /// Nested lists or a splat, and then the `>`.
    fn values<T: PartialEq>(
        &mut self,
        c: &mut Cursor<'_>,
        shape: &[u64],
        value: &mut impl FnMut(&mut Cursor<'_>) -> Read<T>,
    ) -> Read<Vec<T>> {
        let mut values = Vec::new();
        match c.peek().kind {
            SyntaxKind::Greater if shape.contains(&0) => {}
            SyntaxKind::LBracket => self.rows(c, shape, &mut |c| value(c).map(|each| values.push(each)))?,
            _ => values.push(value(c)?),
        }
        c.expect_text(">")?;
        Ok(collapsed(values))
    }

    fn rows(
        &mut self,
        c: &mut Cursor<'_>,
        shape: &[u64],
        value: &mut dyn FnMut(&mut Cursor<'_>) -> Read<()>,
    ) -> Read<()> {
        let first = c.peek().range;
        match (shape.split_first(), c.eat(SyntaxKind::LBracket)) {
            (None, false) => value(c),
            (None, true) => fail(INVALID_ATTRIBUTE, first, "these lists nest deeper than the type has dimensions"),
            (Some((length, _)), false) => Err(c.expected(&format!("a list of {length}, as the type's shape says"))),
            (Some((&length, inner)), true) => {
                let mut found = 0;
                self.nested(first, |this| {
                    c.list("]", |c| {
                        found += 1;
                        this.rows(c, inner, value)
                    })
                })?;
                if found == length {
                    return Ok(());
                }
                let message = format!("the type's dimension is {length}, but this list has {found}");
                fail(INVALID_ATTRIBUTE, c.since(first.start()), message)
            }
        }
    }

    /// Reads what follows the `<` of `array<i32: 1, 2>`.
    pub(super) fn dense_array(&mut self, c: &mut Cursor<'_>) -> Read<Attr> {
        let (ty, range) = self.ranged_type(c)?;
        if !ty.width().is_some_and(|width| width == 1 || width % 8 == 0) {
            let message = format!("`array` holds `i1`, or numbers of whole bytes, not `{ty}`");
            return fail(INVALID_ATTRIBUTE, range, message);
        }
        if !c.at(SyntaxKind::Greater) {
            c.expect(SyntaxKind::Colon, "':' or '>'")?;
            if c.at(SyntaxKind::Greater) {
                return Err(c.expected("an element"));
            }
        }
        if ty.width() > Some(u64::BITS) {
            let mut texts = Vec::new();
            c.list(">", |c| Number::read(c, "a number")?.text(&ty).map(|text| texts.push(text)))?;
            let colon = if texts.is_empty() { "" } else { ": " };
            return Ok(opaque(OpaqueKind::Other, format!("array<{ty}{colon}{}>", Separated(&texts)), None));
        }
        let mut all = Vec::new();
        c.list(">", |c| match c.peek().kind {
            SyntaxKind::Int if ty.width() == Some(1) => Err(c.expected("`true` or `false`")),
            _ => bits(c, &ty).map(|each| all.push(each)),
        })?;
        Ok(Attr::DenseArray(Interned::new(Elements { ty, bits: all })))
    }
}

fn bits(c: &mut Cursor<'_>, ty: &Type) -> Read<u64> {
    let term = c.peek();
    if !matches!(term.text, "true" | "false") {
        return Ok(Number::read(c, "a number")?.bits(ty)? as u64);
    }
    match ty.as_int().filter(|int| int.width == 1) {
        Some(int) => Ok(extended((c.bump().text == "true").into(), int) as u64),
        None => fail(INVALID_ATTRIBUTE, term.range, format!("`{}` is an `i1`, but the elements are `{ty}`", term.text)),
    }
}

/// `(1.0, 2.0)` for a complex number, or else a wide float.
fn wide_bits(c: &mut Cursor<'_>, element: &Type) -> Read<[u128; 2]> {
    let part_bits = |c: &mut Cursor<'_>, ty: &Type| match ty {
        Type::Float(_) => Number::read(c, "a number")?.bits(ty),
        _ => bits(c, ty).map(u128::from),
    };
    let Some(part) = element.as_complex() else { return Ok([part_bits(c, element)?, 0]) };
    c.expect(SyntaxKind::LParen, "a complex number, as in `(1.0, 0.0)`")?;
    let real = part_bits(c, part)?;
    c.expect_text(",")?;
    let imaginary = part_bits(c, part)?;
    c.expect_text(")")?;
    Ok([real, imaginary])
}

fn from_hex(c: &mut Cursor<'_>, shape: &[u64], element: &Type) -> Read<Vec<u64>> {
    let width = storage_width(element);
    let (bytes, stored) = hex_bytes(c, shape, width)?;
    let nth = |n: usize| match width {
        1 => u128::from(bytes[n / 8] >> (n % 8) & 1),
        _ => little_endian(&bytes[n * width / 8..][..width / 8]),
    };
    Ok(collapsed((0..stored).map(|n| held(nth(n), element) as u64).collect()))
}

fn wide_from_hex(c: &mut Cursor<'_>, shape: &[u64], element: &Type) -> Read<Vec<[u128; 2]>> {
    let (part, parts) = element.as_complex().map_or((element, 1), |part| (part, 2));
    let size = storage_width(part).div_ceil(8);
    let (bytes, stored) = hex_bytes(c, shape, 8 * size * parts)?;
    let nth = |n: usize| held(little_endian(&bytes[n * size..][..size]), part);
    let element = |n: usize| if parts == 2 { [nth(2 * n), nth(2 * n + 1)] } else { [nth(n), 0] };
    Ok(collapsed((0..stored).map(element).collect()))
}

/// Reads `"0x...">`: the bytes of elements that take `width` bits each. Gives them with the number of elements.
fn hex_bytes(c: &mut Cursor<'_>, shape: &[u64], width: usize) -> Read<(Vec<u8>, usize)> {
    let term = c.bump();
    c.expect_text(">")?;
    let digits = term.text[1..term.text.len() - 1].strip_prefix("0x").filter(|digits| digits.len() % 2 == 0);
    let bytes: Option<Vec<u8>> =
        digits.and_then(|digits| digits.as_bytes().chunks(2).map(|pair| hex_byte(pair[0], pair[1])).collect());
    let Some(bytes) = bytes else {
        return fail(INVALID_ATTRIBUTE, term.range, "numbers in a string are `0x` and then pairs of hex digits");
    };
    let count = shape.iter().copied().fold(1, u64::saturating_mul);
    let needed = count.saturating_mul(width as u64).div_ceil(8);
    let is_splat = if width == 1 { matches!(bytes[..], [0 | 0xFF]) } else { bytes.len() * 8 == width };
    if !is_splat && bytes.len() as u64 != needed {
        let message = format!("the type takes {needed} bytes, but this string has {}", bytes.len());
        return fail(INVALID_ATTRIBUTE, term.range, message);
    }
    Ok((bytes, if is_splat || width == 0 { 1 } else { count as usize }))
}

fn little_endian(bytes: &[u8]) -> u128 {
    bytes.iter().rev().fold(0, |all, &byte| all << 8 | u128::from(byte))
}

/// The low bits of `bits`, as the IR holds a number of the type `ty`.
fn held(bits: u128, ty: &Type) -> u128 {
    match (narrow_int(ty), ty.width()) {
        (Some(int), _) => (extended(bits as u64, int) as u64).into(),
        (None, width) => bits & u128::MAX >> (u128::BITS - width.unwrap_or(u128::BITS)),
    }
}

fn collapsed<T: PartialEq>(mut values: Vec<T>) -> Vec<T> {
    if values.windows(2).all(|pair| pair[0] == pair[1]) {
        values.truncate(1);
        values.shrink_to_fit();
    }
    values
}
