//! The four types of float, modelled by their values in order, so that no rounding here resembles a lowering.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rounding {
    NearestEven,
    NearestAway,
    TowardZero,
    AwayFromZero,
    Upward,
    Downward,
}

#[derive(Clone, Copy)]
pub(super) struct Format {
    pub(super) width: u32,
    pub(super) fraction: u32,
}

impl Format {
    pub(super) fn named(ty: &str) -> Format {
        let (width, fraction) = match ty {
            "f16" => (16, 10),
            "bf16" => (16, 7),
            "f32" => (32, 23),
            _ => (64, 52),
        };
        Format { width, fraction }
    }

    pub(super) fn sign_bit(self) -> u64 {
        1 << (self.width - 1)
    }

    pub(super) fn infinity(self) -> u64 {
        self.sign_bit() - (1 << self.fraction)
    }

    /// For the bits of infinity, the power of two that would come next.
    fn magnitude(self, bits: u64) -> f64 {
        let (bias, exponent) = (self.infinity() >> self.fraction >> 1, (bits >> self.fraction).max(1));
        let whole = bits - ((exponent - 1) << self.fraction);
        whole as f64 * f64::from_bits((1023 + exponent - bias - u64::from(self.fraction)) << 52)
    }

    pub(super) fn decode(self, bits: u64) -> f64 {
        let magnitude = match bits & !self.sign_bit() {
            _ if self.width == 64 => return f64::from_bits(bits),
            rest if rest < self.infinity() => self.magnitude(rest),
            rest if rest == self.infinity() => f64::INFINITY,
            _ => f64::NAN,
        };
        if bits & self.sign_bit() == 0 { magnitude } else { -magnitude }
    }

    pub(super) fn encode(self, value: f64, rounding: Rounding) -> u64 {
        let (size, is_negative) = (value.abs(), value.is_sign_negative());
        let sign = if is_negative { self.sign_bit() } else { 0 };
        if self.width == 64 {
            return value.to_bits();
        }
        if !value.is_finite() {
            return sign | self.infinity() | u64::from(value.is_nan()) << (self.fraction - 1);
        }
        let (mut below, mut above) = (0, self.infinity());
        while above - below > 1 {
            let middle = below.midpoint(above);
            if self.magnitude(middle) <= size { below = middle } else { above = middle }
        }
        let tie = self.magnitude(below).midpoint(self.magnitude(above));
        let grows = match rounding {
            _ if self.magnitude(below) == size => false,
            Rounding::NearestEven => size > tie || size == tie && below % 2 == 1,
            Rounding::NearestAway => size >= tie,
            Rounding::TowardZero => false,
            Rounding::AwayFromZero => true,
            Rounding::Upward => !is_negative,
            Rounding::Downward => is_negative,
        };
        sign | if grows { above } else { below }
    }

    pub(super) fn nearest(self, value: f64) -> f64 {
        self.decode(self.encode(value, Rounding::NearestEven))
    }
}
