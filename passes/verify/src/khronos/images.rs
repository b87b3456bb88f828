//! The types of images, and the coordinates and texels of the ops on them.

use spirl_ir::enums::{Dim, ImageArrayedInfo, ImageFormat, ImageOperands, ImageSamplerUseInfo, ImageSamplingInfo};
use spirl_ir::types::{FloatType, ImageType, IntType};
use spirl_ir::{Attr, Code, Diagnostic, Op, OpKind, Place, Type, keys};

use super::Environment;
use super::support::warning;
use crate::context::counted;

pub(super) const IMAGE_ACCESS: Code = Code::new(
    "image-access",
    "A coordinate has a 32-bit component for each dimension of the image, one more for an array layer, and one more \
     for a projection. That of `SubpassData` is a constant zero. A `MultiSampled` image needs the number of a sample, \
     which the dialect cannot give. Under Vulkan, reading gives four components, with the sign of the image's format, \
     and a texel that is written has at least as many as the format.",
);

pub(super) const IMAGE_TYPE: Code = Code::new(
    "image-type",
    "A sampled image is not `NoSampler`. Under Vulkan, an image is `NeedSampler` or `NoSampler`, and holds `f32` or \
     integers of 32 or 64 bits, whichever its format has. `SubpassData` is `NoSampler` and has no format. OpenCL \
     needs an access qualifier, which only `!spirl.Image` can give.",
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

/// How many components a format's texels have.
fn component_count(format: ImageFormat) -> u64 {
    use ImageFormat::*;
    match format {
        // The host decides, so any number may be right.
        Unknown => 1,
        R32f | R16f | R16 | R8 | R16Snorm | R8Snorm | R64i | R32i | R16i | R8i | R64ui | R32ui | R16ui | R8ui => 1,
        Rg32f | Rg16f | Rg16 | Rg8 | Rg16Snorm | Rg8Snorm | Rg32i | Rg16i | Rg8i | Rg32ui | Rg16ui | Rg8ui => 2,
        R11fG11fB10f => 3,
        Rgba32f | Rgba16f | Rgba16 | Rgba8 | Rgba16Snorm | Rgba8Snorm | Rgb10A2 | Rgb10a2ui => 4,
        Rgba32i | Rgba16i | Rgba8i | Rgba32ui | Rgba16ui | Rgba8ui => 4,
    }
}

/// What is wrong with the type of an image or of a sampled one.
pub(super) fn type_problem(ty: &Type, environment: Environment) -> Option<String> {
    let image @ ImageType { element: texel, dim, sampler_use, format, .. } = ty.as_image()?;
    let is_sampled = *sampler_use != ImageSamplerUseInfo::NoSampler;
    let holds_numbers = texel.is_scalar() && *texel != Type::BOOL || matches!(texel, Type::None | Type::Unknown);
    if environment.is_opencl() {
        let example = "`!spirl.Image<none, Dim2D, 0, 0, 0, 0, Unknown, ReadOnly>`";
        image.access.is_none().then(|| format!("OpenCL needs an access qualifier on each image, as in {example}"))
    } else if matches!(ty, Type::SampledImage(_)) && !is_sampled {
        Some("a sampled image cannot be `NoSampler`".to_owned())
    } else if *dim == Dim::SubpassData && (is_sampled || *format != ImageFormat::Unknown) {
        Some("`SubpassData` is `NoSampler`, and its format is `Unknown`".to_owned())
    } else if !holds_numbers {
        Some(format!("an image holds one of SPIR-V's integers or floats, not `{texel}`"))
    } else if environment.is_vulkan() && !texel.is_unknown() {
        unfit_for_vulkan(image)
    } else {
        None
    }
}

fn unfit_for_vulkan(image: &ImageType) -> Option<String> {
    let ImageType { element: texel, dim, arrayed, sampler_use, format, .. } = image;
    let is_wide = matches!(format, ImageFormat::R64i | ImageFormat::R64ui);
    let suits_format = sign_of(*format).is_some() == texel.as_int().is_some() && is_wide == (texel.width() == Some(64));
    if *sampler_use == ImageSamplerUseInfo::SamplerUnknown {
        Some("under Vulkan, an image is `NeedSampler` or `NoSampler`".to_owned())
    } else if *dim == Dim::SubpassData && *arrayed == ImageArrayedInfo::Arrayed {
        Some("under Vulkan, `SubpassData` is `NonArrayed`".to_owned())
    } else if !matches!(texel, Type::Float(FloatType::F32) | Type::Int(IntType { width: 32 | 64, .. })) {
        Some(format!("under Vulkan, an image holds `f32` or integers of 32 or 64 bits, not `{texel}`"))
    } else if *format != ImageFormat::Unknown && !suits_format {
        Some(format!("the format `{format}` does not hold `{texel}`"))
    } else {
        None
    }
}

pub(super) fn check(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let image = op.operand_type(0).as_image()?;
    let unsuitable =
        why_unsuitable(op, image, environment).map(|message| warning(op, Place::Operand(0), IMAGE_ACCESS, message));
    unsuitable.or_else(|| check_operands(op, image)).or_else(|| check_texel(op, image, environment))
}

fn why_unsuitable(op: Op<'_>, image: &ImageType, environment: Environment) -> Option<String> {
    let operands = op.enum_attr(keys::IMAGE_OPERANDS).unwrap_or(ImageOperands::None);
    let is_flat = image.dim != Dim::Cube && image.arrayed == ImageArrayedInfo::NonArrayed;
    let is_signed = environment.is_signed(&image.element) && !operands.has(ImageOperands::ZeroExtend)
        || operands.has(ImageOperands::SignExtend);
    if image.sampling == ImageSamplingInfo::MultiSampled && !operands.has(ImageOperands::Sample) {
        Some("a `MultiSampled` image needs the image operand `Sample`".to_owned())
    } else if op.kind() == OpKind::ImageSampleProjDrefImplicitLod && !is_flat {
        Some("a projection cannot sample a `Cube` or an `Arrayed` image".to_owned())
    } else if environment.is_vulkan() && op.kind() == OpKind::ImageSampleProjDrefImplicitLod && image.dim == Dim::Dim3D
    {
        Some("under Vulkan, a `Dim3D` image cannot be compared with a depth".to_owned())
    } else if environment.is_vulkan() && image.element.as_int().is_some() && sign_of(image.format) == Some(!is_signed) {
        let fitting = if is_signed { "signless or unsigned" } else { "signed" };
        Some(format!("under Vulkan, the texels of `{}` are {fitting} integers, not `{}`", image.format, image.element))
    } else {
        None
    }
}

fn check_operands(op: Op<'_>, image: &ImageType) -> Option<Diagnostic> {
    let coordinate = op.operand_type(1);
    let needed = dimensions(op.kind(), image);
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
    let index = arguments.find(|&index| op.operand_type(index).scalar().width().is_some_and(|width| width != 32))?;
    let message = format!("expected 32-bit components, found `{}`", op.operand_type(index));
    Some(warning(op, Place::Operand(index as u32), IMAGE_ACCESS, message))
}

fn check_texel(op: Op<'_>, image: &ImageType, environment: Environment) -> Option<Diagnostic> {
    if op.kind() == OpKind::ImageWrite {
        let texel = op.operand_type(2);
        let needed = component_count(image.format);
        if !environment.is_vulkan() || texel.is_unknown() || texel.member_count().unwrap_or(1) >= needed {
            return None;
        }
        let message =
            format!("under Vulkan, a texel of `{}` has {needed} components, more than `{texel}`", image.format);
        return Some(warning(op, Place::Operand(2), IMAGE_ACCESS, message));
    }
    let operands = op.enum_attr(keys::IMAGE_OPERANDS).unwrap_or(ImageOperands::None);
    let texel = op.result().ty();
    let message = if op.kind() == OpKind::ImageRead && environment.is_vulkan() && texel.member_count() != Some(4) {
        "under Vulkan, a read gives a vector of 4 components"
    } else if operands.has(ImageOperands::SignExtend | ImageOperands::ZeroExtend) && texel.scalar().as_int().is_none() {
        "`SignExtend` and `ZeroExtend` are for texels that are integers"
    } else if operands.has(ImageOperands::ZeroExtend) && environment.is_signed(texel) {
        "`ZeroExtend` gives signless or unsigned integers"
    } else {
        return None;
    };
    Some(warning(op, Place::ResultType(0), IMAGE_ACCESS, message))
}

fn dimensions(kind: OpKind, image: &ImageType) -> usize {
    let plane = match image.dim {
        // A face and a layer share the third component.
        Dim::Cube if matches!(kind, OpKind::ImageRead | OpKind::ImageWrite) => return 3,
        Dim::Dim1D | Dim::Buffer => 1,
        Dim::Dim2D | Dim::Rect | Dim::SubpassData | Dim::TileImageDataEXT => 2,
        Dim::Dim3D | Dim::Cube => 3,
    };
    plane
        + usize::from(image.arrayed == ImageArrayedInfo::Arrayed)
        + usize::from(kind == OpKind::ImageSampleProjDrefImplicitLod)
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::{check_file, check_vulkan};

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

    #[test]
    fn a_written_texel_fills_its_format() {
        let image = "!spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rg16f>";
        check_vulkan(&format!(
            r#"
spirv.func @f(%image: {image}, %at: i32, %one: f32, %four: vector<4xf32>) "None" {{
  spirv.ImageWrite %image, %at, %four : {image}, i32, vector<4xf32>
  spirv.ImageWrite %image, %at, %one : {image}, i32, f32
//                              ^^^^ image-access: has 2 components
  spirv.Return
}}"#
        ));
    }
}
