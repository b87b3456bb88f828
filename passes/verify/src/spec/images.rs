//! The types of images, and the coordinates and texels of the ops on them.

use spirl_ir::enums::{Dim, ImageArrayedInfo, ImageFormat, ImageOperands, ImageSamplerUseInfo, ImageSamplingInfo};
use spirl_ir::types::{FloatType, ImageType, IntType};
use spirl_ir::{Attr, Code, Diagnostic, Op, OpKind, Place, Type};

use super::Environment;
use super::support::{element, pointer_of, warning};
use crate::context::counted;

pub(super) const IMAGE_ACCESS: Code = Code::new(
    "image-access",
    "A coordinate has a 32-bit component for each dimension of the image, one more for an array layer, and one more \
     for a projection. That of `SubpassData` is a constant zero. A `MultiSampled` image needs the number of a sample, \
     which the dialect cannot give. Under Vulkan, reading gives four components, with the sign of the image's format.",
);

pub(super) const IMAGE_TYPE: Code = Code::new(
    "image-type",
    "A sampled image is not `NoSampler`. Under Vulkan, an image is `NeedSampler` or `NoSampler`, and holds `f32` or \
     integers of 32 or 64 bits, whichever its format has.",
);

/// Whether a format's texels are signed integers. `None` for floats.
fn sign_of(format: ImageFormat) -> Option<bool> {
    use ImageFormat::*;
    match format {
        Rgba32i | Rgba16i | Rgba8i | Rg32i | Rg16i | Rg8i | R64i | R32i | R16i | R8i => Some(true),
        Rgba32ui | Rgba16ui | Rgba8ui | Rgb10a2ui | Rg32ui | Rg16ui | Rg8ui | R64ui | R32ui | R16ui | R8ui => {
            Some(false)
        }
        _ => None,
    }
}

/// Checks the image in a global variable.
pub(super) fn check_type(variable: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let held = element(&pointer_of(variable)?.pointee);
    let ImageType { element: texel, sampler_use, format, .. } = held.as_image()?;
    let is_wide = matches!(format, ImageFormat::R64i | ImageFormat::R64ui);
    let suits_format = sign_of(*format).is_some() == texel.as_int().is_some() && is_wide == (texel.width() == Some(64));
    let message = match texel {
        _ if matches!(held, Type::SampledImage(_)) && *sampler_use == ImageSamplerUseInfo::NoSampler => {
            "a sampled image cannot be `NoSampler`".to_owned()
        }
        _ if !environment.is_vulkan() || texel.is_unknown() => return None,
        _ if *sampler_use == ImageSamplerUseInfo::SamplerUnknown => {
            "under Vulkan, an image is `NeedSampler` or `NoSampler`".to_owned()
        }
        Type::Float(FloatType::F32) | Type::Int(IntType { width: 32 | 64, .. }) => (*format != ImageFormat::Unknown
            && !suits_format)
            .then(|| format!("the format `{format}` does not hold `{texel}`"))?,
        _ => format!("under Vulkan, an image holds `f32` or integers of 32 or 64 bits, not `{texel}`"),
    };
    Some(warning(variable, Place::attr("type"), IMAGE_TYPE, message))
}

pub(super) fn check(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let image = op.operand_type(0).as_image()?;
    let unsuitable =
        why_unsuitable(op, image, environment).map(|message| warning(op, Place::Operand(0), IMAGE_ACCESS, message));
    unsuitable.or_else(|| check_operands(op, image, environment))
}

fn why_unsuitable(op: Op<'_>, image: &ImageType, environment: Environment) -> Option<String> {
    let operands = op.enum_attr("image_operands").unwrap_or(ImageOperands::None);
    let is_flat = image.dim != Dim::Cube && image.arrayed == ImageArrayedInfo::NonArrayed;
    let is_signed = environment.is_signed(&image.element) && !operands.has(ImageOperands::ZeroExtend)
        || operands.has(ImageOperands::SignExtend);
    if image.sampling == ImageSamplingInfo::MultiSampled && !operands.has(ImageOperands::Sample) {
        Some("a `MultiSampled` image needs the image operand `Sample`".to_owned())
    } else if op.kind() == OpKind::ImageSampleProjDrefImplicitLod && !is_flat {
        Some("a projection cannot sample a `Cube` or an `Arrayed` image".to_owned())
    } else if environment.is_vulkan() && image.element.as_int().is_some() && sign_of(image.format) == Some(!is_signed) {
        let fitting = if is_signed { "signless or unsigned" } else { "signed" };
        Some(format!("under Vulkan, the texels of `{}` are {fitting} integers, not `{}`", image.format, image.element))
    } else {
        None
    }
}

fn check_operands(op: Op<'_>, image: &ImageType, environment: Environment) -> Option<Diagnostic> {
    let (coordinate, needed) = (op.operand_type(1), dimensions(op.kind(), image));
    let unfit = |message: String| Some(warning(op, Place::Operand(1), IMAGE_ACCESS, message));
    let needs_floats = op.kind() == OpKind::ImageSampleProjDrefImplicitLod;
    if coordinate.scalar().width()? != 32
        || coordinate.member_count().unwrap_or(1) < needed as u64
        || needs_floats && *coordinate.scalar() != Type::F32
    {
        let wanted = counted(needed, if needs_floats { "32-bit float" } else { "32-bit component" });
        return unfit(format!("expected a coordinate of {wanted}, found `{coordinate}`"));
    }
    let is_zero = |value: &Attr| matches!(value, Attr::Dense(elements) if elements.bits.iter().all(|&bits| bits == 0));
    if image.dim == Dim::SubpassData && !op.operand(1).constant().is_some_and(is_zero) {
        return unfit("the coordinate of `SubpassData` must be a constant zero".to_owned());
    }
    let mut arguments = op.def().signature().bounds[0].0..op.uses().len();
    if let Some(index) =
        arguments.find(|&index| op.operand_type(index).scalar().width().is_some_and(|width| width != 32))
    {
        let message = format!("expected 32-bit components, found `{}`", op.operand_type(index));
        return Some(warning(op, Place::Operand(index as u32), IMAGE_ACCESS, message));
    }
    let is_partial = op.kind() == OpKind::ImageRead && op.result().ty().member_count() != Some(4);
    (is_partial && environment.is_vulkan())
        .then(|| warning(op, Place::ResultType(0), IMAGE_ACCESS, "under Vulkan, a read gives a vector of 4 components"))
}

fn dimensions(kind: OpKind, image: &ImageType) -> usize {
    let plane = match image.dim {
        // A face and a layer share the third component.
        Dim::Cube if matches!(kind, OpKind::ImageRead | OpKind::ImageWrite) => return 3,
        Dim::Dim1D | Dim::Buffer => 1,
        Dim::Dim2D | Dim::Rect | Dim::SubpassData => 2,
        Dim::Dim3D | Dim::Cube => 3,
    };
    plane
        + usize::from(image.arrayed == ImageArrayedInfo::Arrayed)
        + usize::from(kind == OpKind::ImageSampleProjDrefImplicitLod)
}

#[cfg(test)]
mod tests {
    use crate::spec::tests::check_file;

    #[test]
    fn formats_coordinates_and_texels() {
        check_file(
            "vulkan1.1",
            r#"
!layers = !spirv.image<f32, Dim2D, NoDepth, Arrayed, SingleSampled, NoSampler, R32f>
!signed = !spirv.image<i32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32i>
!mixed = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32ui>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @g bind(0, 0) : !spirv.ptr<!mixed, UniformConstant>
//                                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ image-type: `R32ui` does not hold `f32`
  spirv.func @signless(%image: !signed, %at: vector<2xi32>) "None" {
    %0 = spirv.ImageRead %image, %at : !signed, vector<2xi32> -> vector<4xi32>
//                       ^^^^^^ image-access: are signed integers, not `i32`
    spirv.Return
  }
  spirv.func @f(%image: !layers, %flat: vector<2xi32>, %deep: vector<3xi32>) "None" {
    %0 = spirv.ImageRead %image, %flat : !layers, vector<2xi32> -> vector<4xf32>
//                               ^^^^^ image-access: a coordinate of 3 32-bit components
    %1 = spirv.ImageRead %image, %deep : !layers, vector<3xi32> -> f32
//                                                                 ^^^ image-access: 4 components
    spirv.Return
  }
}"#,
        );
    }
}
