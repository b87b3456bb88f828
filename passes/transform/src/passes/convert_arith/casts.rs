//! Changes of type.

use spirl_ir::OpKind::{self, *};
use spirl_ir::enums::FPRoundingMode;
use spirl_ir::{Attr, NewOp, Type, ValueId, keys};

use super::calculator::{Calculator, Extension};
use super::formats::{Format, computable, convert, widened};
use super::rounding::{Rounding, rounded_result, to_format};
use super::{bytes, halves};
use crate::convert::Converted;

/// Does to the op's operand what `kind`, a cast of `arith`, does.
pub(crate) fn cast(c: &mut Calculator<'_, '_>, kind: OpKind) -> Converted<ValueId> {
    let ([value], ty) = (c.operands()?, c.rw.result_type(0)?);
    let from_bits = c.bits(c.op().operand_type(0));
    let to_bits = c.bits(c.op().result().ty());
    let is_unsigned = matches!(kind, ArithExtUI | ArithIndexCastUI | ArithUIToFP | ArithFPToUI);
    let extension = if is_unsigned { Extension::Zero } else { Extension::Sign };
    let is_same = c.ty(value) == ty;
    let byte = |ty: &Type| ty.scalar().as_float().filter(|float| float.width() == 8);
    let (from_byte, to_byte) = (byte(c.op().operand_type(0)), byte(c.op().result().ty()));
    let is_nearest = matches!(c.op().word(keys::ROUNDINGMODE), None | Some("to_nearest_even"));
    Ok(match kind {
        ArithBitcast if from_bits == 8 && is_same => value,
        ArithExtF if let Some(float) = from_byte => bytes::decode(c, value, float, ty)?,
        ArithTruncF if let Some(float) = to_byte.filter(|_| is_nearest) => bytes::encode(c, value, float, &ty)?,
        _ if kind != ArithBitcast && from_byte.or(to_byte).is_some() => {
            return Err("an 8-bit float is only widened, rounded to nearest from a wider one, or read as bits".into());
        }
        ArithExtF => convert(c, value, ty),
        ArithTruncF => narrow_float(c, value, ty),
        ArithConvertF => {
            let wide = widened(c, value);
            narrow_float(c, wide, ty)
        }
        ArithBitcast if c.op().operand_type(0) == c.op().result().ty() => value,
        ArithBitcast if is_same && c.width(value) == from_bits => value,
        ArithBitcast if c.width(value) == from_bits && c.bits(&ty) == to_bits => c.emit(Bitcast, [value], ty),
        ArithBitcast if from_bits == 16 => reinterpret_half(c, value, ty),
        ArithBitcast => return Err(format!("the target lacks {from_bits}-bit types, and a wider one has other bits")),
        // Mesa turns a choice between -1 and 0 into a negation, which gives -0.
        ArithSIToFP | ArithUIToFP if from_bits == 1 && (is_unsigned || c.is_like_mlir()) => {
            let [zero, one] = [0.0, if is_unsigned { 1.0 } else { -1.0 }].map(|each| c.float(each, &ty));
            c.select(value, one, zero)
        }
        ArithSIToFP | ArithUIToFP => to_float(c, extension, ty)?,
        ArithFPToSI | ArithFPToUI => {
            let value = computable(c, value);
            let ty = if to_bits == 1 { ty.with_scalar(Type::I32) } else { ty };
            let whole = c.emit(if is_unsigned { ConvertFToU } else { ConvertFToS }, [value], ty);
            c.integer_result(whole)
        }
        _ if to_bits == 1 && c.is_like_mlir() => {
            let (bit, [no, yes]) = (c.lowest_bit(value), [0, 1].map(|each| c.int(each, &ty)));
            c.select(bit, yes, no)
        }
        _ if to_bits == 1 => c.lowest_bit(value),
        ArithTruncI if is_same && c.is_like_mlir() => c.with_int(BitwiseAnd, value, (1 << to_bits) - 1),
        _ if to_bits <= from_bits => c.resize(value, c.width(value), extension, &ty),
        _ => c.resize(value, from_bits, extension, &ty),
    })
}

/// `truncf`. Only OpenCL lets a conversion name its rounding, so a shader rounds first, and then converts exactly.
fn narrow_float(c: &mut Calculator<'_, '_>, value: ValueId, ty: Type) -> ValueId {
    let format = Format::of(c.op().result().ty());
    let is_emulated = i64::from(c.bits(&ty)) > format.width;
    let (rounding, decoration) = match c.op().word(keys::ROUNDINGMODE) {
        Some("to_nearest_even") => (Rounding::NearestEven, Some(FPRoundingMode::RTE)),
        Some("downward") => (Rounding::Downward, Some(FPRoundingMode::RTN)),
        Some("upward") => (Rounding::Upward, Some(FPRoundingMode::RTP)),
        Some("toward_zero") => (Rounding::TowardZero, Some(FPRoundingMode::RTZ)),
        Some(_) => (Rounding::NearestAway, None),
        None => {
            // A shader's driver may go from 64 bits to 16 by way of 32, and so round twice.
            let is_far = c.width(value) == 64 && format.width == 16 && !c.is_kernel();
            if c.may_rearrange() || !is_emulated && !is_far {
                return convert(c, value, ty);
            }
            (Rounding::NearestEven, None)
        }
    };
    let Some(mode) = decoration.filter(|_| !is_emulated && (c.is_kernel() || c.is_like_mlir())) else {
        let rounded = to_format(c, value, format, rounding);
        return convert(c, rounded, ty);
    };
    let conversion = NewOp::new(FConvert).operands([value]).result(ty);
    c.rw.emit.value(conversion.attr(keys::FP_ROUNDING_MODE, Attr::of_enum(mode)))
}

/// `bitcast` between 16-bit types, of which the target lacks one or both.
fn reinterpret_half(c: &mut Calculator<'_, '_>, value: ValueId, ty: Type) -> ValueId {
    let from = c.op().operand_type(0).clone();
    let to = c.op().result().ty().clone();
    let words = match from.scalar() {
        Type::Float(_) => halves::pack(c, value, Format::of(&from)),
        _ => c.resize(value, 16, Extension::Any, &ty.with_scalar(Type::I32)),
    };
    match to.scalar() {
        Type::Float(_) => halves::unpack(c, words, Format::of(&to), ty),
        _ => c.resize(words, 32, Extension::Any, &ty),
    }
}

/// `sitofp` or `uitofp`.
fn to_float(c: &mut Calculator<'_, '_>, extension: Extension, mut ty: Type) -> Converted<ValueId> {
    let mut whole = c.integer(0, extension)?;
    if Format::of(c.op().result().ty()).is_cut_single() {
        ty = ty.with_scalar(Type::F32);
        whole = fit_single(c, whole, extension);
    }
    let float = c.emit(if extension == Extension::Zero { ConvertUToF } else { ConvertSToF }, [whole], ty);
    rounded_result(c, float)
}

/// An integer that an `f32` holds exactly, and that rounds to the same `bf16`: the low bits of a large one give way to
/// one bit that tells whether any was set. At least 10 bits stay, which is two more than a `bf16` has.
fn fit_single(c: &mut Calculator<'_, '_>, whole: ValueId, extension: Extension) -> ValueId {
    let bits = i64::from(c.bits(c.op().operand_type(0)));
    if bits <= 24 || c.may_rearrange() {
        return whole;
    }
    let magnitude = if extension == Extension::Sign { c.apply(GlSAbs, [whole]) } else { whole };
    let mut fitted = whole;
    for dropped in (14..bits - 10).step_by(14) {
        let mask = (1 << dropped) - 1;
        let low = c.with_int(BitwiseAnd, whole, mask);
        let carry = c.with_int(IAdd, low, mask);
        let marked = c.apply(BitwiseOr, [whole, carry]);
        let cut = c.with_int(BitwiseAnd, marked, !mask);
        let is_large = c.with_int(UGreaterThanEqual, magnitude, 1 << (dropped + 10));
        fitted = c.select(is_large, cut, fitted);
    }
    fitted
}
