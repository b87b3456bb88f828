//! Which images each op works on, and the texels and sizes that it gives.

use spirl_ir::enums::{Dim, ImageArrayedInfo, ImageSamplerUseInfo, ImageSamplingInfo};
use spirl_ir::types::ImageType;
use spirl_ir::{Code, Op, OpKind};

use super::support::{bad_op, bad_operand, components};
use crate::context::{Check, counted};

pub(super) const UNSUITABLE_IMAGE: Code = Code::new(
    "unsuitable-image",
    "Each image op works on images of certain dimensions only. Sampling needs a `SingleSampled` image, fetching one \
     that is `NeedSampler`, and reading and writing one that is not.",
);

pub(super) const IMAGE_COMPONENTS: Code = Code::new(
    "image-components",
    "The components of a texel have the image's element type. The size of an image has one component for each \
     dimension, and one more if the image is `Arrayed`.",
);

/// An op that reads, writes, fetches or samples texels.
pub(super) fn access(op: Op<'_>) -> Check {
    let Some(image) = op.operand_type(0).as_image() else { return Ok(()) };
    if let Some(property) = unsuitable_property(op.kind(), image) {
        return bad_operand(op, 0, UNSUITABLE_IMAGE, format!("`{}` cannot take a `{property}` image", op.name()));
    }
    let is_write = op.kind() == OpKind::ImageWrite;
    let texel = if is_write { op.operand_type(2) } else { op.result().ty() };
    if *texel.scalar() == image.element {
        return Ok(());
    }
    let message = format!("the image holds `{}`, but the texel is `{texel}`", image.element);
    if is_write { bad_operand(op, 2, IMAGE_COMPONENTS, message) } else { bad_op(op, IMAGE_COMPONENTS, message) }
}

/// The first thing about the image that rules the op out.
fn unsuitable_property(kind: OpKind, image: &ImageType) -> Option<String> {
    let needs_sampler = image.sampler_use == ImageSamplerUseInfo::NeedSampler;
    let single = image.sampling == ImageSamplingInfo::SingleSampled;
    let (dim_fits, sampling_fits, use_fits) = match kind {
        OpKind::ImageRead => (true, true, !needs_sampler),
        OpKind::ImageWrite => (image.dim != Dim::SubpassData, true, !needs_sampler),
        OpKind::ImageFetch => (image.dim != Dim::Cube, true, needs_sampler),
        OpKind::ImageDrefGather => (matches!(image.dim, Dim::Dim2D | Dim::Cube | Dim::Rect), single, true),
        _ => (image.dim != Dim::Buffer, single, true),
    };
    match (dim_fits, sampling_fits, use_fits) {
        (false, ..) => Some(image.dim.to_string()),
        (_, false, _) => Some(image.sampling.to_string()),
        (.., false) => Some(image.sampler_use.to_string()),
        _ => None,
    }
}

pub(super) fn with_sampler(op: Op<'_>) -> Check {
    if op.operand_type(0).as_image().is_none_or(|image| image.sampler_use != ImageSamplerUseInfo::NoSampler) {
        return Ok(());
    }
    bad_operand(op, 0, UNSUITABLE_IMAGE, "a `NoSampler` image cannot be given a sampler")
}

pub(super) fn has_levels_of_detail(image: &ImageType) -> bool {
    matches!(image.dim, Dim::Dim1D | Dim::Dim2D | Dim::Dim3D | Dim::Cube)
}

pub(super) fn query_size(op: Op<'_>) -> Check {
    let Some(image) = op.operand_type(0).as_image() else { return Ok(()) };
    let dimensions = match image.dim {
        Dim::Dim1D | Dim::Buffer => 1,
        Dim::Dim2D | Dim::Cube | Dim::Rect => 2,
        Dim::Dim3D => 3,
        Dim::SubpassData | Dim::TileImageDataEXT => {
            return bad_operand(op, 0, UNSUITABLE_IMAGE, format!("a `{}` image has no size to query", image.dim));
        }
    };
    if has_levels_of_detail(image)
        && image.sampling == ImageSamplingInfo::SingleSampled
        && image.sampler_use == ImageSamplerUseInfo::NeedSampler
    {
        let message = format!(
            "a `{}` image that is `SingleSampled` and `NeedSampler` has no one size, but one for each level of detail",
            image.dim
        );
        return bad_operand(op, 0, UNSUITABLE_IMAGE, message);
    }
    let needed = dimensions + u64::from(image.arrayed == ImageArrayedInfo::Arrayed);
    let result = op.result().ty();
    if components(result) == needed {
        return Ok(());
    }
    let needed = counted(needed as usize, "component");
    let message = format!(
        "the size of this `{}` `{}` image has {needed}, but the result is `{result}`",
        image.arrayed, image.dim
    );
    bad_op(op, IMAGE_COMPONENTS, message)
}

#[cfg(test)]
mod tests {
    use crate::tests::check;

    #[test]
    fn each_op_takes_its_own_kind_of_image() {
        check(
            "
!cube = !spirv.image<f32, Cube, NoDepth, NonArrayed, SingleSampled, NeedSampler, R8>
!multi = !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, Arrayed, MultiSampled, NeedSampler, R8>>
func.func @f(%cube: !cube, %multi: !multi, %at: i32, %x: f32) {
  %0 = spirv.ImageFetch %cube, %at : !cube, i32 -> vector<4xf32>
  //                    ^^^^^ unsuitable-image: cannot take a `Cube` image
  %1 = spirv.ImageRead %cube, %at : !cube, i32 -> f32
  //                   ^^^^^ unsuitable-image: cannot take a `NeedSampler` image
  %2 = spirv.ImageSampleImplicitLod %multi, %x : !multi, f32 -> vector<4xf32>
  //                                ^^^^^^ unsuitable-image: a `MultiSampled` image
  return
}
",
        );
    }

    #[test]
    fn texels_have_the_element_of_the_image() {
        check(
            "
!image = !spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NoSampler, R8>
func.func @f(%image: !image, %at: i32, %x: f16) {
  %0 = spirv.ImageRead %image, %at : !image, i32 -> vector<2xf32>
  %1 = spirv.ImageRead %image, %at : !image, i32 -> i32
  //   ^^^^^^^^^^^^^^^ image-components: holds `f32`, but the texel is `i32`
  spirv.ImageWrite %image, %at, %x : !image, i32, f16
  //                            ^^ image-components: the texel is `f16`
  return
}
",
        );
    }

    #[test]
    fn a_size_has_a_component_for_each_dimension() {
        check(
            "
!layers = !spirv.image<f32, Dim2D, NoDepth, Arrayed, SingleSampled, NoSampler, R8>
!mips = !spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NeedSampler, R8>
!pass = !spirv.image<f32, SubpassData, NoDepth, NonArrayed, SingleSampled, NoSampler, R8>
func.func @f(%layers: !layers, %mips: !mips, %pass: !pass) {
  %0 = spirv.ImageQuerySize %layers : !layers -> vector<3xi32>
  %1 = spirv.ImageQuerySize %layers : !layers -> vector<2xi32>
  //   ^^^^^^^^^^^^^^^^^^^^ image-components: has 3 components
  %2 = spirv.ImageQuerySize %mips : !mips -> i32
  //                        ^^^^^ unsuitable-image: one for each level of detail
  %3 = spirv.ImageQuerySize %pass : !pass -> i32
  //                        ^^^^^ unsuitable-image: has no size
  return
}
",
        );
    }
}
