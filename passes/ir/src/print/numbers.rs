//! Integers and floats, without their types.

use std::fmt::{self, Display, Formatter};

use rustc_apfloat::Float;
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};

use crate::Type;
use crate::types::{FloatType, IntType, Signedness};

/// The bits of a number, as [`Elements`](crate::attrs::Elements) holds them, and its type.
#[derive(Clone, Copy)]
pub(crate) struct Scalar<'a>(pub(crate) u64, pub(crate) &'a Type);

impl Display for Scalar<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Scalar(bits, ty) = *self;
        match ty {
            &Type::Float(float) => f.write_str(&float_text(bits.into(), float)),
            Type::Int(IntType { sign: Signedness::Unsigned, .. }) => write!(f, "{bits}"),
            _ if *ty == Type::BOOL => write!(f, "{}", bits != 0),
            _ => write!(f, "{}", bits as i64),
        }
    }
}

/// A float in decimal, or else its bits.
pub(crate) fn float_text(bits: u128, ty: FloatType) -> String {
    let decimal = match ty {
        FloatType::F16 => decimal(Half::from_bits(bits)),
        FloatType::BF16 => decimal(BFloat::from_bits(bits)),
        FloatType::F32 => decimal(Single::from_bits(bits)),
        FloatType::F64 => decimal(Double::from_bits(bits)),
        FloatType::F80 => decimal(X87DoubleExtended::from_bits(bits)),
        FloatType::F128 => decimal(Quad::from_bits(bits)),
        // The rest are so narrow that six digits tell any two apart.
        _ => Some(Double::from_bits(ty.value_of(bits).to_bits().into())).filter(|it| it.is_finite()).map(six_digits),
    };
    decimal.unwrap_or_else(|| format!("{bits:#X}"))
}

/// Six digits and an exponent if they read back as `value`, else all digits if they have a point.
fn decimal<F: Float>(value: F) -> Option<String> {
    if !value.is_finite() {
        return None;
    }
    let short = six_digits(value);
    if short.parse::<F>().is_ok_and(|back| back.bitwise_eq(value)) {
        return Some(short);
    }
    Some(value.to_string()).filter(|long| long.contains('.'))
}

fn six_digits(value: impl Float) -> String {
    // To `rustc_apfloat`, no width asks for an exponent, and `#` for trailing zeros.
    format!("{value:#width$.6}", width = 0)
}
