//! An angle of at least a half, times 2/π and modulo 4.
//!
//! This is Payne and Hanek's reduction. The exponent chooses a window on the bits of 2/π: those before it only add
//! whole turns, and those after it are too small to matter.

use spirl_ir::OpKind::*;
use spirl_ir::ValueId;

use crate::passes::convert_arith::calculator::Calculator;
use crate::passes::convert_arith::formats::{top_word, word_of_double};
use crate::passes::convert_arith::integers::low_and_high;

/// 2/π, with the point after the second word.
#[rustfmt::skip]
const TWO_OVER_PI: [i64; 39] = [
    0, 0, 0xa2f9_836e, 0x4e44_1529, 0xfc27_57d1, 0xf534_ddc0, 0xdb62_9599, 0x3c43_9041, 0xfe51_63ab, 0xdebb_c561,
    0xb724_6e3a, 0x424d_d2e0, 0x0649_2eea, 0x09d1_921c, 0xfe1d_eb1c, 0xb129_a73e, 0xe882_35f5, 0x2ebb_4484, 0xe99c_7026,
    0xb45f_7e41, 0x3991_d639, 0x8353_39f4, 0x9c84_5f8b, 0xbdf9_283b, 0x1ff8_97ff, 0xde05_980f, 0xef2f_118b, 0x5a0a_6d1f,
    0x6d36_7ecf, 0x27cb_09b7, 0x4f46_3f66, 0x9e5f_ea2d, 0x7527_bac7, 0xebe5_f17b, 0x3d07_39f7, 0x8a52_92ea, 0x6bfb_5fb1,
    0x1f8d_5d08, 0x5603_3046,
];

/// The nearest whole number of quarter turns, and the angle that is left.
pub(super) fn reduce(c: &mut Calculator<'_, '_>, x: ValueId) -> [ValueId; 2] {
    let words = if c.width(x) == 64 { of_double(c, x) } else { of_single(c, x) };
    let rounded = c.with_int(IAdd, words[0], 1 << 29);
    let quarters = c.with_int(ShiftRightLogical, rounded, 30);
    // Read as signed, the bits after the point are the distance from the nearest quarter.
    let mut distance = None;
    for (n, &word) in words.iter().enumerate() {
        let mut bits = c.with_int(ShiftLeftLogical, word, 2);
        if let Some(&next) = words.get(n + 1) {
            let more = c.with_int(ShiftRightLogical, next, 30);
            bits = c.apply(BitwiseOr, [bits, more]);
        }
        distance = Some(match distance {
            None => c.emit(ConvertSToF, [bits], c.ty(x)),
            Some(upper) => {
                let lower = c.emit(ConvertUToF, [bits], c.ty(x));
                let lower = c.with_float(FMul, lower, 0.5_f64.powi(32 * n as i32));
                c.apply(FAdd, [upper, lower])
            }
        });
    }
    let distance = distance.expect("there is a word");
    [quarters, c.with_float(FMul, distance, std::f64::consts::FRAC_PI_2 * 0.5_f64.powi(32))]
}

/// `length` words of `table`, from the bit `start` on, which lies in one of the first `last + 1` words.
fn window(c: &mut Calculator<'_, '_>, table: &[i64], start: ValueId, last: usize, length: usize) -> Vec<ValueId> {
    let mut words: Vec<ValueId> = table[..=last + length].iter().map(|&word| c.int(word, &c.ty(start))).collect();
    for step in (0..=last.ilog2()).rev().map(|bit| 1 << bit) {
        let bit = c.with_int(BitwiseAnd, start, 32 * step as i64);
        let is_later = c.with_int(INotEqual, bit, 0);
        for n in 0..(length + step).min(words.len() - step) {
            words[n] = c.select(is_later, words[n + step], words[n]);
        }
        words.truncate(length + step);
    }
    let shift = c.with_int(BitwiseAnd, start, 31);
    let back = c.with_int(BitwiseXor, shift, 31);
    let shifted = |pair: &[ValueId]| {
        // A shift by all 32 bits is undefined.
        let next = c.with_int(ShiftRightLogical, pair[1], 1);
        let parts = [c.apply(ShiftLeftLogical, [pair[0], shift]), c.apply(ShiftRightLogical, [next, back])];
        c.apply(BitwiseOr, parts)
    };
    words.windows(2).map(shifted).collect()
}

/// The exponent less `offset`, and the top word of the mantissa, for a float with `fraction` bits of that in its top word.
fn take_apart(c: &mut Calculator<'_, '_>, x: ValueId, fraction: i64, offset: i64) -> [ValueId; 2] {
    let bits = top_word(c, x);
    let exponent = c.with_int(ShiftRightLogical, bits, fraction);
    let digits = c.with_int(BitwiseAnd, bits, (1 << fraction) - 1);
    [c.with_int(ISub, exponent, offset), c.with_int(BitwiseOr, digits, 1 << fraction)]
}

/// Two words, with the point after two bits.
fn of_single(c: &mut Calculator<'_, '_>, x: ValueId) -> Vec<ValueId> {
    let [start, mantissa] = take_apart(c, x, 23, 120);
    let window = window(c, &TWO_OVER_PI[1..], start, 4, 3);
    top_of_product(c, &[mantissa], &window, 2)
}

/// Four words, as the nearest `f64` to a quarter turn shares 61 bits with it.
fn of_double(c: &mut Calculator<'_, '_>, x: ValueId) -> Vec<ValueId> {
    let [start, high] = take_apart(c, x, 20, 1013);
    let (low, window) = (word_of_double(c, x, 0), window(c, &TWO_OVER_PI, start, 32, 6));
    top_of_product(c, &[low, high], &window, 4)
}

/// The first `count` words of the product, cut to the length of `window`. That starts with its highest word, and
/// `mantissa` with its lowest.
fn top_of_product(c: &mut Calculator<'_, '_>, mantissa: &[ValueId], window: &[ValueId], count: usize) -> Vec<ValueId> {
    let mut columns = vec![Vec::new(); window.len()];
    for (raise, &digit) in mantissa.iter().enumerate() {
        for (column, &word) in window[raise..].iter().enumerate() {
            if column == 0 {
                columns[0].push(c.apply(IMul, [digit, word]));
            } else {
                let [low, high] = low_and_high(c, UMulExtended, [digit, word]);
                columns[column].push(low);
                columns[column - 1].push(high);
            }
        }
    }
    let (mut sums, mut carry) = (Vec::new(), None);
    for (column, terms) in columns.into_iter().enumerate().rev() {
        let mut sum = terms[0];
        for term in terms[1..].iter().copied().chain(carry.take()) {
            if column == 0 {
                sum = c.apply(IAdd, [sum, term]);
            } else {
                let [low, more] = low_and_high(c, IAddCarry, [sum, term]);
                (sum, carry) = (low, Some(carry.map_or(more, |carry| c.apply(IAdd, [carry, more]))));
            }
        }
        sums.push(sum);
    }
    sums.into_iter().rev().take(count).collect()
}
