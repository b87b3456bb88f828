//! Loads from a memref in `Image` memory, which fetch a texel.

use spirl_ir::enums::{Capability, Dim, ImageFormat, StorageClass};
use spirl_ir::types::Signedness;
use spirl_ir::{Attr, NewOp, OpKind, Type, ValueId};

use crate::Goal;
use crate::convert::{Converted, SpirvRewriter, Values, permutation};
use crate::emit::Emitter;

pub(super) fn is_image(ty: &Type) -> bool {
    matches!(ty, Type::MemRef(memref) if memref.memory_space == Some(Attr::of_enum(StorageClass::Image)))
}

pub(super) fn fetch(rewriter: &mut SpirvRewriter<'_>) -> Converted<ValueId> {
    let types = rewriter.types;
    let ty = rewriter.source().operand(0).ty();
    let Type::MemRef(memref) = ty else { return Err("it accesses no memref".to_owned()) };
    let order = permutation(memref).ok_or("an image's layout can only permute its dimensions")?;
    let image = types.image(memref)?;
    if image.dim == Dim::Dim1D {
        types.target.need(Capability::Sampled1D)?;
    }
    if !matches!(image.format, ImageFormat::R32f | ImageFormat::R32i | ImageFormat::R32ui) {
        types.target.need(Capability::StorageImageExtendedFormats)?;
    }
    let result = rewriter.result_type(0)?;
    let operands = rewriter.operands()?;
    let emit = &mut rewriter.emit;
    let sampled = emit.load(operands[0], "sampled");
    let texel = Type::vector(4, image.element.clone());
    let image = emit.cast(OpKind::Image, sampled, &Type::Image(image), "image");
    // The last dimension in memory is the image's first.
    let coordinate = if types.goal == Goal::Complete { Type::I32 } else { types.index.clone() };
    let indices = order.iter().rev().map(|&dimension| operands[1 + dimension]);
    let coordinates: Values = indices.map(|index| narrow(emit, index, &coordinate)).collect();
    let at = match coordinates[..] {
        [only] => only,
        _ => {
            let ty = Type::vector(coordinates.len() as u32, coordinate);
            emit.value(NewOp::new(OpKind::CompositeConstruct).operands(coordinates).result(ty).named("at"))
        }
    };
    let texel = emit.value(NewOp::new(OpKind::ImageFetch).operands([image, at]).result(texel).named("texel"));
    let red = emit.member(texel, 0, "red");
    Ok(narrow(emit, red, &result))
}

/// A number in a type that is no wider than its own, and that has room for it.
fn narrow(emit: &mut Emitter<'_>, value: ValueId, ty: &Type) -> ValueId {
    let own = emit.type_of(value);
    let kind = match ty {
        _ if own == *ty => return value,
        _ if own.width() == ty.width() => OpKind::Bitcast,
        Type::Int(int) if int.sign == Signedness::Unsigned => OpKind::UConvert,
        Type::Int(_) => OpKind::SConvert,
        _ => OpKind::FConvert,
    };
    emit.cast(kind, value, ty, "narrowed")
}
