//! MLIR's floats, and what their bits stand for.

use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert};

use crate::enums::FPEncoding;

/// How a format spends its bits.
#[derive(Clone, Copy)]
struct Format {
    is_signed: bool,
    exponent: u32,
    fraction: u32,
    bias: i32,
    specials: Specials,
}

/// Which bit patterns are no finite number.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Specials {
    /// The greatest exponent holds the infinity and the NaNs.
    Ieee,
    /// Only the greatest pattern of each sign, which is a NaN.
    GreatestIsNan,
    /// Only the pattern of the negative zero, which is a NaN.
    NegativeZeroIsNan,
    None,
}

macro_rules! floats {
    ($($variant:ident $name:literal: $sign:literal + $exponent:literal + $fraction:literal, $bias:literal, $specials:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum FloatType {
            $($variant,)*
        }

        impl FloatType {
            pub fn named(name: &str) -> Option<FloatType> {
                match name {
                    $($name => Some(FloatType::$variant),)*
                    _ => None,
                }
            }

            pub fn name(self) -> &'static str {
                match self {
                    $(FloatType::$variant => $name,)*
                }
            }

            #[inline]
            pub fn width(self) -> u32 {
                match self {
                    $(FloatType::$variant => $sign + $exponent + $fraction,)*
                }
            }

            fn format(self) -> Format {
                match self {
                    $(FloatType::$variant => Format {
                        is_signed: $sign > 0,
                        exponent: $exponent,
                        fraction: $fraction,
                        bias: $bias,
                        specials: Specials::$specials,
                    },)*
                }
            }
        }
    };
}

// The bits of the sign, the exponent and the fraction, and then the exponent's bias.
floats! {
    F16 "f16": 1 + 5 + 10, 15, Ieee;
    BF16 "bf16": 1 + 8 + 7, 127, Ieee;
    F32 "f32": 1 + 8 + 23, 127, Ieee;
    F64 "f64": 1 + 11 + 52, 1023, Ieee;
    F8E4M3FN "f8E4M3FN": 1 + 4 + 3, 7, GreatestIsNan;
    F8E5M2 "f8E5M2": 1 + 5 + 2, 15, Ieee;
    F4E2M1FN "f4E2M1FN": 1 + 2 + 1, 1, None;
    F6E2M3FN "f6E2M3FN": 1 + 2 + 3, 1, None;
    F6E3M2FN "f6E3M2FN": 1 + 3 + 2, 3, None;
    F8E3M4 "f8E3M4": 1 + 3 + 4, 3, Ieee;
    F8E4M3 "f8E4M3": 1 + 4 + 3, 7, Ieee;
    F8E4M3B11FNUZ "f8E4M3B11FNUZ": 1 + 4 + 3, 11, NegativeZeroIsNan;
    F8E4M3FNUZ "f8E4M3FNUZ": 1 + 4 + 3, 8, NegativeZeroIsNan;
    F8E5M2FNUZ "f8E5M2FNUZ": 1 + 5 + 2, 16, NegativeZeroIsNan;
    F8E5M3FNU "f8E5M3FNU": 0 + 5 + 3, 15, GreatestIsNan;
    F8E8M0FNU "f8E8M0FNU": 0 + 8 + 0, 127, GreatestIsNan;
    TF32 "tf32": 1 + 8 + 10, 127, Ieee;
    F80 "f80": 1 + 15 + 64, 16383, Ieee;
    F128 "f128": 1 + 15 + 112, 16383, Ieee;
}

impl FloatType {
    /// Whether SPIR-V has this float.
    #[inline]
    pub fn is_in_spirv(self) -> bool {
        matches!(self, FloatType::F16 | FloatType::BF16 | FloatType::F32 | FloatType::F64) || self.is_spirv_float8()
    }

    /// Whether this is one of the two floats of `SPV_EXT_float8`.
    #[inline]
    pub fn is_spirv_float8(self) -> bool {
        matches!(self, FloatType::F8E4M3FN | FloatType::F8E5M2)
    }

    /// What SPIR-V needs beside the width to name this float.
    pub fn encoding(self) -> Option<FPEncoding> {
        match self {
            FloatType::BF16 => Some(FPEncoding::BFloat16KHR),
            FloatType::F8E4M3FN => Some(FPEncoding::Float8E4M3EXT),
            FloatType::F8E5M2 => Some(FPEncoding::Float8E5M2EXT),
            _ => None,
        }
    }

    /// The bits after the point.
    pub fn fraction_bits(self) -> u32 {
        self.format().fraction
    }

    pub fn bias(self) -> i32 {
        self.format().bias
    }

    /// Whether its bits take more than a `u64`.
    pub fn is_wide(self) -> bool {
        self.width() > u64::BITS
    }

    pub(crate) fn is_signed(self) -> bool {
        self.format().is_signed
    }

    /// The bits of the nearest number, with ties to even. A value that is too large becomes the infinity, or failing
    /// that a NaN, or failing that the greatest number.
    #[inline]
    pub fn bits_of(self, value: f64) -> u128 {
        match self {
            FloatType::F16 => from_double::<Half>(value),
            FloatType::BF16 => from_double::<BFloat>(value),
            FloatType::F32 if value.is_nan() => from_double::<Single>(value),
            FloatType::F32 => (value as f32).to_bits().into(),
            FloatType::F64 => value.to_bits().into(),
            FloatType::F80 => from_double::<X87DoubleExtended>(value),
            FloatType::F128 => from_double::<Quad>(value),
            _ => self.format().encode(value).into(),
        }
    }

    /// The number that these bits stand for, which is exact unless the type [is wide](Self::is_wide).
    pub fn value_of(self, bits: u128) -> f64 {
        match self {
            FloatType::F16 => to_double::<Half>(bits),
            FloatType::BF16 => to_double::<BFloat>(bits),
            FloatType::F32 => to_double::<Single>(bits),
            FloatType::F64 => f64::from_bits(bits as u64),
            FloatType::F80 => to_double::<X87DoubleExtended>(bits),
            FloatType::F128 => to_double::<Quad>(bits),
            _ => self.format().decode(bits as u32),
        }
    }
}

fn from_double<F: Float>(value: f64) -> u128
where
    Double: FloatConvert<F>,
{
    let converted: F = Double::from_bits(value.to_bits().into()).convert(&mut false).value;
    converted.to_bits()
}

fn to_double<F: FloatConvert<Double>>(bits: u128) -> f64 {
    let converted: Double = F::from_bits(bits).convert(&mut false).value;
    f64::from_bits(converted.to_bits() as u64)
}

/// For the narrow formats, most of which `rustc_apfloat` lacks. A *magnitude* is a bit pattern without its sign,
/// and magnitudes are ordered as their numbers are.
impl Format {
    /// The sign's bit, and one more than the greatest magnitude.
    fn sign_bit(self) -> u32 {
        1 << (self.exponent + self.fraction)
    }

    fn greatest_finite(self) -> u32 {
        match self.specials {
            Specials::Ieee => self.sign_bit() - (1 << self.fraction) - 1,
            Specials::GreatestIsNan => self.sign_bit() - 2,
            Specials::NegativeZeroIsNan | Specials::None => self.sign_bit() - 1,
        }
    }

    /// A format with no fraction has only powers of two: no zero and no subnormal numbers.
    fn has_zero(self) -> bool {
        self.fraction > 0
    }

    fn least_exponent(self) -> i32 {
        i32::from(self.has_zero()) - self.bias
    }

    fn encode(self, value: f64) -> u32 {
        let sign = if self.is_signed && value.is_sign_negative() { self.sign_bit() } else { 0 };
        let magnitude = if value.abs() <= f32::MAX.into() { self.nearest_magnitude(value.abs()) } else { u32::MAX };
        let is_finite = magnitude <= self.greatest_finite();
        match self.specials {
            Specials::NegativeZeroIsNan if magnitude == 0 => 0,
            _ if is_finite => sign | magnitude,
            Specials::Ieee if value.is_nan() => sign | (self.sign_bit() - 1),
            Specials::Ieee | Specials::GreatestIsNan => sign | (self.greatest_finite() + 1),
            Specials::NegativeZeroIsNan => self.sign_bit(),
            Specials::None => sign | self.greatest_finite(),
        }
    }

    /// As if the exponent had no upper bound.
    fn nearest_magnitude(self, value: f64) -> u32 {
        let own_exponent = (value.to_bits() >> 52) as i32 - 1023;
        let exponent = own_exponent.max(self.least_exponent());
        // The leading bit is counted in, so a fraction that rounds up carries into the exponent.
        let significand = (value / 2_f64.powi(exponent - self.fraction as i32)).round_ties_even() as u32;
        let magnitude = (((exponent - self.least_exponent()) as u32) << self.fraction) + significand;
        magnitude.saturating_sub(u32::from(!self.has_zero()))
    }

    fn decode(self, bits: u32) -> f64 {
        let magnitude = bits & (self.sign_bit() - 1);
        let is_negative = self.is_signed && bits & self.sign_bit() != 0;
        let value = match self.specials {
            Specials::NegativeZeroIsNan if is_negative && magnitude == 0 => f64::NAN,
            Specials::Ieee if magnitude == self.greatest_finite() + 1 => f64::INFINITY,
            _ if magnitude > self.greatest_finite() => f64::NAN,
            _ => {
                let field = magnitude >> self.fraction;
                let fraction = magnitude & ((1 << self.fraction) - 1);
                let leading_bit = u32::from(field > 0 || !self.has_zero()) << self.fraction;
                let exponent = (field as i32 - self.bias).max(self.least_exponent());
                f64::from(leading_bit + fraction) * 2_f64.powi(exponent - self.fraction as i32)
            }
        };
        if is_negative { -value } else { value }
    }
}

#[cfg(test)]
mod tests {
    use rustc_apfloat::ieee::{Float8E4M3FN, Float8E5M2};

    use super::FloatType::*;
    use super::*;

    #[test]
    fn narrow_formats_round_as_apfloat_does() {
        for half in (0..=u16::MAX).step_by(8) {
            let value = F16.value_of(half.into());
            if !value.is_nan() {
                assert_eq!(F8E5M2.bits_of(value), from_double::<Float8E5M2>(value), "{value}");
                assert_eq!(F8E4M3FN.bits_of(value), from_double::<Float8E4M3FN>(value), "{value}");
            }
        }
    }

    #[test]
    fn every_number_comes_back() {
        for float in [F4E2M1FN, F6E3M2FN, F8E3M4, F8E4M3B11FNUZ, F8E5M2FNUZ, F8E5M3FNU, F8E8M0FNU] {
            for bits in (0..1 << float.width()).filter(|&bits| !float.value_of(bits).is_nan()) {
                assert_eq!(float.bits_of(float.value_of(bits)), bits, "{float}");
            }
        }
    }

    #[test]
    fn what_is_too_large() {
        assert_eq!(TF32.value_of(TF32.bits_of(1e60)), f64::INFINITY);
        assert_eq!(F8E4M3FNUZ.bits_of(248.0), 0x80);
        assert_eq!(F4E2M1FN.value_of(F4E2M1FN.bits_of(-100.0)), -6.0);
    }
}
