//! The functions of one integer.

use spirl_ir::OpKind::{self, *};
use spirl_ir::{Type, ValueId};

use crate::convert::Converted;
use crate::passes::convert_arith::calculator::{Calculator, Extension};

pub(super) fn lower(c: &mut Calculator<'_, '_>, kind: OpKind) -> Converted<ValueId> {
    let bits = c.bits(c.op().result().ty());
    let x = c.integer(0, if kind == MathAbsI { Extension::Sign } else { Extension::Zero })?;
    let result = match kind {
        MathAbsI => c.apply(GlSAbs, [x]),
        MathCtPop => count_ones(c, x),
        MathCtlz if bits == 32 && !c.is_kernel() => leading_zeros_of_word(c, x),
        MathCtlz => {
            // Every bit below the highest set one becomes set too.
            let smeared = (0..bits.ilog2()).fold(x, |x, step| {
                let shifted = c.with_int(ShiftRightLogical, x, 1 << step);
                c.apply(BitwiseOr, [x, shifted])
            });
            let all = c.int(bits.into(), &c.ty(x));
            let ones = count_ones(c, smeared);
            c.apply(ISub, [all, ones])
        }
        _ => {
            // Only the trailing zeros are both clear in `x` and set in `x - 1`.
            let parts = [c.apply(Not, [x]), c.with_int(ISub, x, 1)];
            let trailing = c.apply(BitwiseAnd, parts);
            let trailing = c.resize(trailing, bits.max(2), Extension::Zero, &c.ty(x));
            let count = count_ones(c, trailing);
            if bits == 1 { c.with_int(GlUMin, count, 1) } else { count }
        }
    };
    Ok(c.integer_result(result))
}

/// Some drivers get `FindUMsb` of zero wrong, so the two least inputs do without it.
fn leading_zeros_of_word(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let [last, all] = [31, 32].map(|each| c.int(each, &c.ty(x)));
    let highest = c.apply(GlFindUMsb, [x]);
    let usual = c.apply(ISub, [last, highest]);
    let of_least = c.apply(ISub, [all, x]);
    let is_least = c.with_int(ULessThanEqual, x, 1);
    c.select(is_least, of_least, usual)
}

/// Vulkan counts bits only in 32-bit words.
fn count_ones(c: &mut Calculator<'_, '_>, x: ValueId) -> ValueId {
    let (ty, width) = (c.ty(x), c.width(x));
    if c.is_kernel() || width == 32 {
        return c.apply(BitCount, [x]);
    }
    let word = ty.with_scalar(Type::I32);
    let low = c.emit(UConvert, [x], word.clone());
    let mut count = c.apply(BitCount, [low]);
    if width == 64 {
        let shifted = c.with_int(ShiftRightLogical, x, 32);
        let high = c.emit(UConvert, [shifted], word);
        let more = c.apply(BitCount, [high]);
        count = c.apply(IAdd, [count, more]);
    }
    c.emit(UConvert, [count], ty)
}
