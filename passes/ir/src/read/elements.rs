//! `dense<...>` and `array<...>`. A splat stays one element, however many it stands for.

use spirl_syntax::{SyntaxKind, TextRange};

use super::attrs::opaque;
use super::codes::INVALID_ATTRIBUTE;
use super::cursor::{Cursor, Read, Term};
use super::literals::{Literals, fail};
use super::numbers::{Number, extended, narrow_int};
use super::strings::hex_byte;
use super::types::is_float;
use crate::attrs::Elements;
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
            if matches!(&ty, Type::Opaque(text) if text.starts_with('!') || text.starts_with("tensor<")) {
                return Ok(opaque(self.builtin_text("dense", brackets)?, Some(ty)));
            }
            let message = format!("`dense` takes a vector or tensor type of known shape, not `{ty}`");
            return fail(INVALID_ATTRIBUTE, ty_range, message);
        };
        if matches!(ty, Type::Matrix(_)) {
            self.notes.require(DENSE_MATRIX, ty_range);
        }
        let is_hex = c.at(SyntaxKind::String);
        if narrow_int(element).is_none() && !matches!(element, Type::Float(_)) {
            if is_hex || !is_float(element) && element.as_int().is_none() {
                return Ok(opaque(self.builtin_text("dense", brackets)?, Some(ty)));
            }
            let texts = self.values(c, &shape, &mut |c| Number::read(c, "a number")?.text(element))?;
            return Ok(opaque(format!("dense<{}>", Nested { shape: &shape, values: &texts }), Some(ty)));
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
        if !ty.width().map_or(is_float(&ty), |width| width == 1 || width % 8 == 0) {
            let message = format!("`array` holds `i1`, floats, or integers of whole bytes, not `{ty}`");
            return fail(INVALID_ATTRIBUTE, range, message);
        }
        if !c.at(SyntaxKind::Greater) {
            c.expect(SyntaxKind::Colon, "':' or '>'")?;
            if c.at(SyntaxKind::Greater) {
                return Err(c.expected("an element"));
            }
        }
        if ty.width().is_none_or(|width| width > 64) {
            let mut texts = Vec::new();
            c.list(">", |c| Number::read(c, "a number")?.text(&ty).map(|text| texts.push(text)))?;
            let colon = if texts.is_empty() { "" } else { ": " };
            return Ok(opaque(format!("array<{ty}{colon}{}>", Separated(&texts)), None));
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
        return Number::read(c, "a number")?.bits(ty);
    }
    match ty.as_int().filter(|int| int.width == 1) {
        Some(int) => Ok(extended((c.bump().text == "true").into(), int) as u64),
        None => fail(INVALID_ATTRIBUTE, term.range, format!("`{}` is an `i1`, but the elements are `{ty}`", term.text)),
    }
}

/// `"0x..."`: the elements' little-endian bytes, in which booleans take one bit each.
fn from_hex(c: &mut Cursor<'_>, shape: &[u64], element: &Type) -> Read<Vec<u64>> {
    let term = c.bump();
    c.expect_text(">")?;
    let digits = term.text[1..term.text.len() - 1].strip_prefix("0x").filter(|digits| digits.len() % 2 == 0);
    let bytes: Option<Vec<u8>> =
        digits.and_then(|digits| digits.as_bytes().chunks(2).map(|pair| hex_byte(pair[0], pair[1])).collect());
    let Some(bytes) = bytes else {
        return fail(INVALID_ATTRIBUTE, term.range, "numbers in a string are `0x` and then pairs of hex digits");
    };
    let (count, width) = (shape.iter().copied().fold(1, u64::saturating_mul), storage_width(element));
    let needed = count.saturating_mul(width as u64).div_ceil(8);
    let is_splat = if width == 1 { matches!(bytes[..], [0 | 0xFF]) } else { bytes.len() * 8 == width };
    if !is_splat && bytes.len() as u64 != needed {
        let message = format!("the type takes {needed} bytes, but this string has {}", bytes.len());
        return fail(INVALID_ATTRIBUTE, term.range, message);
    }
    let nth = |n: usize| match width {
        1 => u64::from(bytes[n / 8] >> (n % 8) & 1),
        _ => bytes[n * width / 8..][..width / 8].iter().rev().fold(0, |all, &byte| all << 8 | u64::from(byte)),
    };
    let stored = if is_splat || width == 0 { 1 } else { count as usize };
    let values = (0..stored).map(nth).map(|bits| narrow_int(element).map_or(bits, |int| extended(bits, int) as u64));
    Ok(collapsed(values.collect()))
}

fn collapsed<T: PartialEq>(mut values: Vec<T>) -> Vec<T> {
    if values.windows(2).all(|pair| pair[0] == pair[1]) {
        values.truncate(1);
        values.shrink_to_fit();
    }
    values
}
