//! Integers and floats, without their types.

use std::fmt::{self, Display, Formatter};

use rustc_apfloat::Float;
use rustc_apfloat::ieee::{BFloat, Double, Half, Single};

use crate::Type;
use crate::types::{FloatType, IntType, Signedness};

/// The bits of a number, as [`Elements`](crate::attrs::Elements) holds them, and its type.
#[derive(Clone, Copy)]
pub(crate) struct Scalar<'a>(pub(crate) u64, pub(crate) &'a Type);

impl Display for Scalar<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Scalar(bits, ty) = *self;
        match ty {
            Type::Float(FloatType::F16) => f.write_str(&float_text(Half::from_bits(bits.into()))),
            Type::Float(FloatType::BF16) => f.write_str(&float_text(BFloat::from_bits(bits.into()))),
            Type::Float(FloatType::F32) => f.write_str(&float_text(Single::from_bits(bits.into()))),
            Type::Float(FloatType::F64) => f.write_str(&float_text(Double::from_bits(bits.into()))),
            Type::Int(IntType { sign: Signedness::Unsigned, .. }) => write!(f, "{bits}"),
            _ if *ty == Type::BOOL => write!(f, "{}", bits != 0),
            _ => write!(f, "{}", bits as i64),
        }
    }
}

/// Six digits and an exponent if they read back as `value`, else all digits if they have a point, else the bits.
pub(crate) fn float_text<F: Float>(value: F) -> String {
    if value.is_finite() {
        // To `rustc_apfloat`, no width asks for an exponent, and `#` for trailing zeros.
        let short = format!("{value:#width$.6}", width = 0);
        if short.parse::<F>().is_ok_and(|back| back.bitwise_eq(value)) {
            return short;
        }
        let long = value.to_string();
        if long.contains('.') {
            return long;
        }
    }
    format!("{:#X}", value.to_bits())
}
