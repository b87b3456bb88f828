//! The bits of floats.
//!
//! Formulas reach the sign and the exponent of an `f32` or an `f64` through its top 32 bits, which any target can hold.

use spirl_ir::OpKind::*;
use spirl_ir::types::FloatType;
use spirl_ir::{Type, ValueId};

use super::calculator::Calculator;

pub(crate) const SIGN_BIT: i64 = 1 << 31;

#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub(crate) width: i64,
    /// The bits after the point.
    pub(crate) fraction: i64,
    pub(crate) bias: i64,
}

impl Format {
    /// For a float, or a vector of them.
    pub(crate) fn of(ty: &Type) -> Format {
        let float = match *ty.scalar() {
            Type::Float(float @ (FloatType::F16 | FloatType::BF16 | FloatType::F64)) => float,
            _ => FloatType::F32,
        };
        Format { width: float.width().into(), fraction: float.fraction_bits().into(), bias: float.bias().into() }
    }

    pub(crate) fn least_normal(self) -> f64 {
        2_f64.powi(1 - self.bias as i32)
    }

    pub(crate) fn greatest(self) -> f64 {
        (2.0 - 0.5_f64.powi(self.fraction as i32)) * 2_f64.powi(self.bias as i32)
    }

    /// Where the exponent starts in the top word.
    pub(crate) fn exponent_shift(self) -> i64 {
        self.fraction % 32
    }

    /// Whether it has the exponents of `f32` and fewer digits, so that its bits are the top half of that type's.
    pub(crate) fn is_cut_single(self) -> bool {
        self.width == 16 && self.bias == 127
    }
}

/// A float in another type.
pub(crate) fn convert(c: &mut Calculator<'_, '_>, x: ValueId, ty: Type) -> ValueId {
    if c.ty(x) == ty { x } else { c.emit(FConvert, [x], ty) }
}

/// A float with at least 32 bits, for a formula whose steps need more range or more digits than its result has.
pub(crate) fn widened(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    if c.width(x) < 32 { convert(c, x, c.ty(x).with_scalar(Type::F32)) } else { x }
}

/// A float in a type that has arithmetic. SPIR-V only stores and converts `bf16`.
pub(crate) fn computable(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    if *c.ty(x).scalar() == Type::Float(FloatType::BF16) { widened(c, x) } else { x }
}

/// The low or the high word of each `f64`.
pub(crate) fn word_of_double(c: &mut Calculator<'_, '_>, x: ValueId, index: u32) -> ValueId {
    let mut words = Vec::new();
    for element in c.elements(x) {
        let pair = c.emit(Bitcast, [element], Type::vector(2, Type::I32));
        words.push(c.member(pair, index));
    }
    c.gather(words)
}

fn double_of_words(c: &mut Calculator<'_, '_>, low: ValueId, high: ValueId) -> ValueId {
    let mut doubles = Vec::new();
    for (low, high) in c.elements(low).into_iter().zip(c.elements(high)) {
        let pair = c.gather(vec![low, high]);
        doubles.push(c.emit(Bitcast, [pair], Type::Float(FloatType::F64)));
    }
    c.gather(doubles)
}

pub(crate) fn top_word(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    if c.width(x) == 64 { word_of_double(c, x, 1) } else { c.emit(Bitcast, [x], c.ty(x).with_scalar(Type::I32)) }
}

pub(crate) fn with_top_word(c: &mut Calculator<'_, '_>, x: ValueId, word: ValueId) -> ValueId {
    if c.width(x) == 32 {
        return c.emit(Bitcast, [word], c.ty(x));
    }
    let low = word_of_double(c, x, 0);
    double_of_words(c, low, word)
}

/// The exponent as it is stored, with its bias.
pub(crate) fn biased_exponent(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let format = Format::of(&c.ty(x));
    let word = top_word(c, x);
    let lowered = c.with_int(ShiftRightLogical, word, format.exponent_shift());
    c.with_int(BitwiseAnd, lowered, 2 * format.bias + 1)
}

/// The power of two that has this biased exponent.
pub(crate) fn power_of_two(c: &mut Calculator<'_, '_>, biased: ValueId, ty: &Type) -> ValueId {
    let word = c.with_int(ShiftLeftLogical, biased, Format::of(ty).exponent_shift());
    if c.bits(ty) == 32 {
        return c.emit(Bitcast, [word], ty.clone());
    }
    let low = c.int(0, &c.ty(word));
    double_of_words(c, low, word)
}

/// Whether the sign bit is set, as it is in -0.
pub(crate) fn has_minus(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let wide = widened(c, x);
    let word = top_word(c, wide);
    c.with_int(SLessThan, word, 0)
}

pub(crate) fn copy_sign(c: &mut Calculator<'_, '_>, magnitude: ValueId, sign: ValueId) -> ValueId {
    let Some(ints) = c.bits_type(sign) else {
        let wide = [magnitude, sign].map(|each| widened(c, each));
        let words = wide.map(|each| top_word(c, each));
        let parts = [c.with_int(BitwiseAnd, words[0], !SIGN_BIT), c.with_int(BitwiseAnd, words[1], SIGN_BIT)];
        let joined = c.apply(BitwiseOr, parts);
        let signed = with_top_word(c, wide[0], joined);
        return convert(c, signed, c.ty(sign));
    };
    let sign_bit = 1 << (c.width(sign) - 1);
    let parts = [(magnitude, !sign_bit), (sign, sign_bit)].map(|(value, mask)| {
        let mask = c.int(mask, ints.scalar());
        let bits = c.emit(Bitcast, [value], ints.clone());
        let mask = c.spread(mask, &ints);
        c.apply(BitwiseAnd, [bits, mask])
    });
    let joined = c.apply(BitwiseOr, parts);
    c.emit(Bitcast, [joined], c.ty(sign))
}
