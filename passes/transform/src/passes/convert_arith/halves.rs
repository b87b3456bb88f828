//! The bits of an `f16`, for a shader whose target lacks that type or `i16`. GLSL packs such bits on any target.

use spirl_ir::OpKind::*;
use spirl_ir::types::FloatType;
use spirl_ir::{NewOp, Type, ValueId};

use super::calculator::Calculator;

/// Whether `ty`, a type of the source, holds `f16`, and the ops here exist.
pub(super) fn can_pack(c: &Calculator<'_, '_>, ty: &Type) -> bool {
    *ty.scalar() == Type::Float(FloatType::F16)
        && !c.is_kernel()
        && GlPackHalf2x16.releases().contains(c.rw.types.release)
}

/// From any float to `i32`, with the nearest `f16` in the low bits.
pub(super) fn pack(c: &mut Calculator<'_, '_>, value: ValueId) -> ValueId {
    let singles = convert(c, value, c.ty(value).with_scalar(Type::F32));
    each_element(c, singles, |c, single| {
        let pair = c.spread(single, &Type::vector(2, Type::F32));
        c.emit(GlPackHalf2x16, [pair], Type::I32)
    })
}

/// From the low bits of `i32` to the floats `ty`.
pub(super) fn unpack(c: &mut Calculator<'_, '_>, words: ValueId, ty: Type) -> ValueId {
    let singles = each_element(c, words, |c, word| {
        let pair = c.emit(GlUnpackHalf2x16, [word], Type::vector(2, Type::F32));
        c.member(pair, 0)
    });
    convert(c, singles, ty)
}

fn convert(c: &mut Calculator<'_, '_>, value: ValueId, ty: Type) -> ValueId {
    if c.ty(value) == ty { value } else { c.emit(FConvert, [value], ty) }
}

fn each_element(
    c: &mut Calculator<'_, '_>,
    value: ValueId,
    change: fn(&mut Calculator<'_, '_>, ValueId) -> ValueId,
) -> ValueId {
    let Some(length) = c.ty(value).as_vector().map(|(length, _)| length) else { return change(c, value) };
    let changed = (0..length).map(|n| {
        let element = c.member(value, n);
        change(c, element)
    });
    let changed: Vec<ValueId> = changed.collect();
    let ty = Type::vector(length, c.ty(changed[0]));
    c.rw.emit.value(NewOp::new(CompositeConstruct).operands(changed).result(ty))
}
