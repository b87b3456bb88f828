//! The coordinates and texels of image ops.

use spirl_ir::enums::{Dim, ImageArrayedInfo};
use spirl_ir::types::ImageType;
use spirl_ir::{Code, Diagnostic, Op, OpKind, Place, Type};

use super::Environment;
use super::support::warning;
use crate::context::counted;

pub(super) const IMAGE_ACCESS: Code = Code::new(
    "image-access",
    "A coordinate has a 32-bit component for each dimension of the image, one more for an array layer, and one more \
     for a projection. Reading, writing and fetching take integers, and a shader samples at floats. Under Vulkan, \
     reading gives four components.",
);

pub(super) fn check(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let (image, coordinate) = (op.operand_type(0).as_image()?, op.operand_type(1));
    let is_by_texel = matches!(op.kind(), OpKind::ImageRead | OpKind::ImageWrite | OpKind::ImageFetch);
    let takes_integers = is_by_texel || op.kind() == OpKind::ImageSampleExplicitLod && environment.is_kernel;
    let is_fit = match coordinate.scalar() {
        Type::Int(int) => int.width == 32 && takes_integers,
        Type::Float(float) => float.width() == 32 && !is_by_texel,
        _ => return None,
    };
    let needed = dimensions(op.kind(), image);
    if !is_fit || coordinate.member_count().unwrap_or(1) < needed as u64 {
        let wanted = counted(needed, if is_by_texel { "32-bit integer" } else { "32-bit float" });
        let message = format!("expected a coordinate of {wanted}, found `{coordinate}`");
        return Some(warning(op, Place::Operand(1), IMAGE_ACCESS, message));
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
    fn a_coordinate_spans_the_image() {
        check_file(
            "vulkan1.1",
            r#"
!layers = !spirv.image<f32, Dim2D, NoDepth, Arrayed, SingleSampled, NoSampler, R32f>
spirv.module Logical GLSL450 {
  spirv.func @f(%image: !layers, %flat: vector<2xi32>, %deep: vector<3xi32>) "None" {
    %0 = spirv.ImageRead %image, %flat : !layers, vector<2xi32> -> vector<4xf32>
//                               ^^^^^ image-access: a coordinate of 3 32-bit integers
    %1 = spirv.ImageRead %image, %deep : !layers, vector<3xi32> -> f32
//                                                                 ^^^ image-access: 4 components
    spirv.Return
  }
}"#,
        );
    }
}
