//! Changes of type.

use spirl_ir::OpKind::{self, *};
use spirl_ir::enums::FPRoundingMode;
use spirl_ir::{Attr, Type, ValueId};

use super::calculator::{Calculator, Extension};
use super::halves;
use crate::convert::Converted;

/// Does to the op's operand what `kind`, a cast of `arith`, does.
pub(crate) fn cast(c: &mut Calculator<'_, '_>, kind: OpKind) -> Converted<ValueId> {
    let ([value], ty) = (c.operands()?, c.rw.result_type(0)?);
    let (from_bits, to_bits) = (c.bits(c.op().operand_type(0)), c.bits(c.op().result().ty()));
    let is_unsigned = matches!(kind, ArithExtUI | ArithIndexCastUI | ArithUIToFP | ArithFPToUI);
    let extension = if is_unsigned { Extension::Zero } else { Extension::Sign };
    let is_same = c.ty(value) == ty;
    let (from_half, to_half) = (halves::can_pack(c, c.op().operand_type(0)), halves::can_pack(c, c.op().result().ty()));
    let rounds_as_usual = matches!(c.op().word("roundingmode"), None | Some("to_nearest_even"));
    Ok(match kind {
        // The `f32` that stands for the result must still lose what an `f16` cannot hold.
        ArithTruncF if to_half && c.bits(&ty) > to_bits && rounds_as_usual && !c.is_like_mlir() => {
            let bits = halves::pack(c, value);
            halves::unpack(c, bits, ty)
        }
        ArithExtF | ArithTruncF if is_same => value,
        ArithBitcast if c.op().operand_type(0) == c.op().result().ty() => value,
        ArithBitcast if is_same && c.width(value) == from_bits => value,
        ArithExtF | ArithTruncF => convert_float(c, value, ty)?,
        ArithBitcast if c.width(value) == from_bits && c.bits(&ty) == to_bits => c.emit(Bitcast, [value], ty),
        ArithBitcast if from_half && ty.scalar().as_int().is_some() => {
            let bits = halves::pack(c, value);
            c.resize(bits, 32, Extension::Any, &ty)
        }
        ArithBitcast if to_half && c.ty(value).scalar().as_int().is_some() => {
            let bits = c.resize(value, from_bits, Extension::Any, &ty.with_scalar(Type::I32));
            halves::unpack(c, bits, ty)
        }
        ArithBitcast => return Err(format!("the target lacks {from_bits}-bit types, and a wider one has other bits")),
        ArithSIToFP | ArithUIToFP if from_bits == 1 => {
            let [zero, one] = [0.0, if is_unsigned { 1.0 } else { -1.0 }].map(|each| c.float(each, &ty));
            c.select(value, one, zero)
        }
        ArithSIToFP | ArithUIToFP => {
            let value = c.integer(0, extension)?;
            c.emit(if is_unsigned { ConvertUToF } else { ConvertSToF }, [value], ty)
        }
        ArithFPToSI | ArithFPToUI => {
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

fn convert_float(c: &mut Calculator<'_, '_>, value: ValueId, ty: Type) -> Converted<ValueId> {
    let mode = match c.op().word("roundingmode") {
        None => None,
        Some("to_nearest_away") => return Err("SPIR-V cannot round halves away from zero in a conversion".into()),
        Some("to_nearest_even") if !c.is_like_mlir() && !c.is_kernel() => None,
        Some(_) if !c.is_like_mlir() && !c.is_kernel() => {
            return Err("a shader cannot choose how one conversion rounds".into());
        }
        Some("downward") => Some(FPRoundingMode::RTN),
        Some("upward") => Some(FPRoundingMode::RTP),
        Some("toward_zero") => Some(FPRoundingMode::RTZ),
        Some(_) => Some(FPRoundingMode::RTE),
    };
    let result = c.emit(FConvert, [value], ty);
    if let Some((mode, &op)) = mode.zip(c.rw.emit.ops.last()) {
        c.rw.emit.body.attrs_mut(op).set("fp_rounding_mode", Attr::of_enum(mode));
    }
    Ok(result)
}
