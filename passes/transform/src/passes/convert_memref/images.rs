//! Loads from a memref in `Image` memory, which fetch a texel.

use spirl_ir::enums::{Capability, Dim, ImageFormat, StorageClass};
use spirl_ir::{Attr, NewOp, OpKind, Type, ValueId};

use crate::convert::{Converted, Rewriter, Values, permutation};

pub(super) fn is_image(ty: &Type) -> bool {
    matches!(ty, Type::MemRef(memref) if memref.memory_space == Some(Attr::of_enum(StorageClass::Image)))
}

pub(super) fn fetch(rewriter: &mut Rewriter<'_>) -> Converted<ValueId> {
    let (types, ty) = (rewriter.types, rewriter.source().operand(0).ty());
    let Type::MemRef(memref) = ty else { return Err("it accesses no memref".to_owned()) };
    let order = permutation(memref).ok_or("an image's layout can only permute its dimensions")?;
    let image = types.image(memref)?;
    if image.dim == Dim::Dim1D {
        types.target.need(Capability::Sampled1D)?;
    }
    if !matches!(image.format, ImageFormat::R32f | ImageFormat::R32i | ImageFormat::R32ui) {
        types.target.need(Capability::StorageImageExtendedFormats)?;
    }
    let (operands, emit) = (rewriter.operands()?, &mut rewriter.emit);
    let (sampled, texel) = (emit.load(operands[0], "sampled"), Type::vector(4, image.element.clone()));
    let image = emit.cast(OpKind::Image, sampled, &Type::Image(image), "image");
    // The last dimension in memory is the image's first.
    let coordinates: Values = order.iter().rev().map(|&dimension| operands[1 + dimension]).collect();
    let at = match coordinates[..] {
        [only] => only,
        _ => {
            let ty = Type::vector(coordinates.len() as u32, types.index.clone());
            emit.value(NewOp::new(OpKind::CompositeConstruct).operands(coordinates).result(ty).named("at"))
        }
    };
    let texel = emit.value(NewOp::new(OpKind::ImageFetch).operands([image, at]).result(texel).named("texel"));
    Ok(emit.member(texel, 0, "red"))
}
