//! Integer and float literals, and whether they fit a type.

use spirl_syntax::{SyntaxKind, TextRange};

use super::attrs::opaque;
use super::codes::INVALID_ATTRIBUTE;
use super::cursor::{Cursor, Read};
use super::literals::fail;
use crate::attrs::OpaqueKind;
use crate::types::{FloatType, IntType, Interned, Signedness};
use crate::{Attr, Detail, Diagnostic, Type};

/// A number as it is written, before its type is known.
#[derive(Clone, Copy)]
pub(super) struct Number<'a> {
    is_negative: bool,
    pub(super) is_float: bool,
    digits: &'a str,
    range: TextRange,
}

/// An integer, as [`Attr::Int`] holds it.
pub(crate) fn integer(c: &mut Cursor<'_>, ty: IntType) -> Read<i64> {
    Number::read(c, "an integer")?.int(ty, &Type::Int(ty))
}

/// A count, an offset or an id. MLIR lets a negative one wrap around.
pub(super) fn word(c: &mut Cursor<'_>) -> Read<u32> {
    Ok(integer(c, IntType { width: 32, sign: Signedness::Signless })? as u32)
}

/// A number that has no sign, such as a line or a dimension.
pub(super) fn natural<T: TryFrom<u64>>(c: &mut Cursor<'_>, what: &str) -> Read<T> {
    let term = c.expect(SyntaxKind::Int, what)?;
    match magnitude(term.text).and_then(|value| T::try_from(u64::try_from(value).ok()?).ok()) {
        Some(value) => Ok(value),
        None => fail(INVALID_ATTRIBUTE, term.range, format!("this number is too large for {what}")),
    }
}

#[inline]
fn magnitude(digits: &str) -> Option<u128> {
    match digits.strip_prefix("0x") {
        Some(hex) => u128::from_str_radix(hex, 16).ok(),
        None => digits.parse().ok(),
    }
}

/// The low bits of `bits`, extended as [`Attr::Int`] holds them.
pub(super) fn extended(bits: u64, ty: IntType) -> i64 {
    let unused = 64u32.saturating_sub(ty.width);
    match ty.sign {
        _ if ty.width == 0 => 0,
        Signedness::Signed => (bits << unused) as i64 >> unused,
        Signedness::Signless if ty.width > 1 => (bits << unused) as i64 >> unused,
        _ => (bits << unused >> unused) as i64,
    }
}

/// How an integer type or `index` is stored, if in 64 bits or fewer.
pub(super) fn narrow_int(ty: &Type) -> Option<IntType> {
    match ty {
        Type::Index => Some(IntType { width: 64, sign: Signedness::Signed }),
        _ => ty.as_int().filter(|int| int.width <= 64),
    }
}

impl<'a> Number<'a> {
    #[inline]
    pub(super) fn read(c: &mut Cursor<'a>, what: &str) -> Read<Number<'a>> {
        let start = c.peek().range.start();
        let is_negative = c.eat(SyntaxKind::Minus);
        let is_float = c.at(SyntaxKind::Float);
        let term = if is_float { c.bump() } else { c.expect(SyntaxKind::Int, what)? };
        Ok(Number { is_negative, is_float, digits: term.text, range: TextRange::new(start, term.range.end()) })
    }

    #[inline]
    pub(super) fn attr(self, ty: Type) -> Read<Attr> {
        match (narrow_int(&ty), &ty) {
            (Some(int), _) => Ok(Attr::Int(self.int(int, &ty)?, ty)),
            (_, &Type::Float(float)) if float.is_wide() => {
                Ok(Attr::WideFloat(Interned::new(self.float(float)?), float))
            }
            (_, &Type::Float(float)) => Ok(Attr::Float(self.float(float)? as u64, float)),
            _ => Ok(opaque(OpaqueKind::Integer, self.text(&ty)?, Some(ty))),
        }
    }

    /// What release 10 made of a negative integer whose magnitude alone fits its type, with its range.
    pub(super) fn wrapped(self, ty: &Type) -> Option<(i64, TextRange)> {
        let int = narrow_int(ty).filter(|int| self.is_negative && int.sign == Signedness::Signless && int.width > 1)?;
        let magnitude = Number { is_negative: false, ..self }.int(int, ty).ok()?;
        self.int(int, ty).is_err().then(|| (extended(magnitude.wrapping_neg() as u64, int), self.range))
    }

    /// The bits of an element of type `ty`, which is a narrow integer or a [`Type::Float`].
    pub(super) fn bits(self, ty: &Type) -> Read<u128> {
        match (narrow_int(ty), ty) {
            (Some(int), _) => Ok((self.int(int, ty)? as u64).into()),
            (_, Type::Float(float)) => self.float(*float),
            _ => self.mismatch(ty),
        }
    }

    #[inline]
    fn int(self, int: IntType, shown: &Type) -> Read<i64> {
        let magnitude = self.checked_magnitude(int, shown)?.unwrap_or_default() as u64;
        Ok(extended(if self.is_negative { magnitude.wrapping_neg() } else { magnitude }, int))
    }

    /// `None` for a number of more than 128 bits, in a type that may be wide enough.
    #[inline]
    fn checked_magnitude(self, int: IntType, shown: &Type) -> Read<Option<u128>> {
        if self.is_float {
            return self.refuse(format!("`{shown}` takes an integer, but this is a float"));
        }
        if self.is_negative && int.sign == Signedness::Unsigned {
            return self.refuse(format!("`{shown}` is unsigned, but this is negative"));
        }
        let magnitude = magnitude(self.digits);
        let bits_of = |value: u128| u128::BITS - value.leading_zeros();
        let needed = match magnitude {
            Some(0) if self.is_negative => return self.refuse("an integer has no negative zero; write `0`".into()),
            Some(0) => 0,
            Some(value) if self.is_negative => bits_of(value - 1) + 1,
            Some(value) => bits_of(value) + u32::from(int.sign == Signedness::Signed),
            None => u128::BITS + 1,
        };
        if needed > int.width { self.refuse(format!("this number does not fit in `{shown}`")) } else { Ok(magnitude) }
    }

    fn float(self, ty: FloatType) -> Read<u128> {
        if !self.is_float {
            return self.bit_pattern(ty.width(), &Type::Float(ty));
        }
        if self.is_negative && !ty.is_signed() {
            return self.refuse(format!("`{ty}` is unsigned, but this is negative"));
        }
        // MLIR rounds to a double first.
        let value: f64 = self.digits.parse().unwrap_or_default();
        Ok(ty.bits_of(if self.is_negative { -value } else { value }))
    }

    /// A float that is written as its bits.
    fn bit_pattern(self, width: u32, shown: &Type) -> Read<u128> {
        if !self.digits.starts_with("0x") {
            let message = format!("`{shown}` takes a float, but this is an integer; add `.0`");
            let error = Diagnostic::error(INVALID_ATTRIBUTE, self.range, message);
            return Err(Box::new(error.with_detail(Detail::IntegerForFloat)));
        }
        if self.is_negative {
            return self.refuse("a float in hexadecimal gives its bits, and takes no minus sign".into());
        }
        match magnitude(self.digits) {
            Some(bits) if u128::BITS - bits.leading_zeros() <= width => Ok(bits),
            _ => self.refuse(format!("`{shown}` has only {width} bits")),
        }
    }

    /// The text of a number of more than 64 bits.
    pub(super) fn text(self, ty: &Type) -> Read<String> {
        let sign = if self.is_negative { "-" } else { "" };
        match ty {
            Type::Int(int) => match self.checked_magnitude(*int, ty)? {
                Some(value) => Ok(format!("{sign}{value}")),
                None => Ok(format!("{sign}{}", self.digits)),
            },
            &Type::Float(float) => Ok(crate::print::numbers::float_text(self.float(float)?, float)),
            _ => self.mismatch(ty),
        }
    }

    fn mismatch<T>(self, ty: &Type) -> Read<T> {
        self.refuse(format!("a number cannot have the type `{ty}`"))
    }

    fn refuse<T>(self, message: String) -> Read<T> {
        fail(INVALID_ATTRIBUTE, self.range, message)
    }
}
