//! The bracketed image operands, such as `["Bias"]`, and the arguments that follow them.
//!
//! MLIR 22 knows the arguments of `Bias`, `Lod` and `Grad`. It takes any other operand to have none.

use spirl_ir::enums::{ImageArrayedInfo, ImageOperands};
use spirl_ir::release_rules::IEEE_IMAGE_OPERANDS;
use spirl_ir::types::{FloatType, ImageType};
use spirl_ir::{Code, Op, OpKind, Type, keys};

use super::images::has_levels_of_detail;
use super::support::{bad_attr, bad_operand, components, is_vector};
use crate::context::{Check, Context, counted};

pub(super) const IMAGE_OPERANDS: Code = Code::new(
    "image-operands",
    "`Bias` goes with sampling at an implicit level of detail, and sampling at an explicit one needs either `Lod` or \
     `Grad`. `Bias` and `Lod` are followed by one float, and `Grad` by two derivatives of the coordinate. MLIR 22 \
     accepts no argument for any other image operand.",
);

pub(super) fn check(op: Op<'_>, cx: &Context<'_>) -> Check {
    let Some(image) = op.operand_type(0).as_image() else { return Ok(()) };
    let bad_set = |message: String| bad_attr(op, keys::IMAGE_OPERANDS, IMAGE_OPERANDS, message);
    let set = op.enum_attr(keys::IMAGE_OPERANDS).unwrap_or(ImageOperands::None);
    let is_explicit = op.kind() == OpKind::ImageSampleExplicitLod;
    let is_implicit = matches!(op.kind(), OpKind::ImageSampleImplicitLod | OpKind::ImageSampleProjDrefImplicitLod);
    if set.has(ImageOperands::Bias) && !is_implicit {
        return bad_set("`Bias` is only for sampling at an implicit level of detail".into());
    }
    let explicit = ImageOperands(set.0 & (ImageOperands::Lod | ImageOperands::Grad).0);
    if !is_explicit && explicit != ImageOperands::None {
        return bad_set(format!("`{explicit}` is only for `spirv.ImageSampleExplicitLod`"));
    }
    if is_explicit && explicit.0.count_ones() != 1 {
        return bad_set(format!("expected exactly one of `Lod` and `Grad`, found `{set}`"));
    }

    let chosen = if set.has(ImageOperands::Bias) { ImageOperands::Bias } else { explicit };
    let needed = match chosen {
        ImageOperands::None => 0,
        ImageOperands::Grad => 2,
        _ => 1,
    };
    let first = op.def().signature().bounds[0].0;
    let given = op.operands().len() - first;
    if given != needed {
        let message = format!("expected {} for the image operands `{set}`, found {given}", counted(needed, "argument"));
        return if given > needed {
            bad_operand(op, first + needed, IMAGE_OPERANDS, message)
        } else {
            bad_set(message)
        };
    }
    if let Some(n) = (first..first + given).find(|&n| *op.operand_type(n).scalar() == Type::Float(FloatType::BF16)) {
        cx.enforce(IEEE_IMAGE_OPERANDS, || bad_operand(op, n, IMAGE_OPERANDS, format!("`{chosen}` takes no `bf16`")))?;
    }
    match chosen {
        ImageOperands::None => Ok(()),
        ImageOperands::Grad => (first..first + 2).try_for_each(|index| derivative(op, index, image)),
        _ if !matches!(op.operand_type(first), Type::Float(_)) => {
            let message = format!("expected a float for `{chosen}`, found `{}`", op.operand_type(first));
            bad_operand(op, first, IMAGE_OPERANDS, message)
        }
        _ if !has_levels_of_detail(image) => {
            bad_set(format!("`{chosen}` needs levels of detail, which a `{}` image does not have", image.dim))
        }
        _ => Ok(()),
    }
}

fn derivative(op: Op<'_>, index: usize, image: &ImageType) -> Check {
    let layers = u64::from(image.arrayed == ImageArrayedInfo::Arrayed);
    let needed = (components(op.operand_type(1)) - layers).max(1);
    let found = op.operand_type(index);
    let scalar = if is_vector(found) { found.scalar() } else { found };
    if matches!(scalar, Type::Float(_)) && components(found) == needed {
        return Ok(());
    }
    let floats = counted(needed as usize, "float");
    let message =
        format!("expected a derivative of {floats}, like the coordinate less any array layer, found `{found}`");
    bad_operand(op, index, IMAGE_OPERANDS, message)
}

#[cfg(test)]
mod tests {
    use crate::tests::{check, check_newest};

    #[test]
    fn the_newest_release_takes_no_bf16() {
        let image =
            "!spirv.sampled_image<!spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NeedSampler, R8>>";
        let ops = format!(
            r#"
%0 = spirv.ImageSampleExplicitLod %image, %x ["Lod"],
  %lod : {image}, f32, bf16 -> vector<4xf32>
//^^^^ image-operands: `Lod` takes no `bf16`"#
        );
        check_newest(&format!("%image: {image}, %x: f32, %lod: bf16"), &ops);
    }

    #[test]
    fn the_level_of_detail_suits_the_op_and_the_image() {
        check(
            r#"
!line = !spirv.sampled_image<!spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NeedSampler, R8>>
!rect = !spirv.sampled_image<!spirv.image<f32, Rect, NoDepth, NonArrayed, SingleSampled, NeedSampler, R8>>
!texel = vector<4xf32>
func.func @f(%line: !line, %rect: !rect, %x: f32) {
  %0 = spirv.ImageSampleImplicitLod %line, %x ["Bias"], %x : !line, f32, f32 -> !texel
  %1 = spirv.ImageSampleExplicitLod %line, %x ["Bias"], %x : !line, f32, f32 -> !texel
  //                                           ^^^^^^ image-operands: at an implicit level
  %2 = spirv.ImageSampleImplicitLod %line, %x ["Lod"], %x : !line, f32, f32 -> !texel
  //                                           ^^^^^ image-operands: `Lod` is only for
  %3 = spirv.ImageSampleExplicitLod %line, %x ["Lod|Grad"], %x : !line, f32, f32 -> !texel
  //                                           ^^^^^^^^^^ image-operands: exactly one of
  %4 = spirv.ImageSampleExplicitLod %rect, %x ["Lod"], %x : !rect, f32, f32 -> !texel
  //                                           ^^^^^ image-operands: a `Rect` image
  return
}
"#,
        );
    }

    #[test]
    fn the_arguments_suit_the_image_operands() {
        check(
            r#"
!i = !spirv.sampled_image<!spirv.image<f32, Dim1D, NoDepth, Arrayed, SingleSampled, NeedSampler, R8>>
!v = vector<2xf32>
!texel = vector<4xf32>
func.func @f(%i: !i, %v: !v, %x: f32, %n: i32) {
  %0 = spirv.ImageSampleExplicitLod %i, %v ["Grad"], %x, %x : !i, !v, f32, f32 -> !texel
  %1 = spirv.ImageSampleExplicitLod %i, %v ["Grad"], %x, %v : !i, !v, f32, !v -> !texel
  //                                                     ^^ image-operands: a derivative of 1 float
  %2 = spirv.ImageSampleExplicitLod %i, %v ["Grad"], %x : !i, !v, f32 -> !texel
  //                                        ^^^^^^ image-operands: expected 2 arguments
  %3 = spirv.ImageSampleExplicitLod %i, %v ["Lod"], %n : !i, !v, i32 -> !texel
  //                                                ^^ image-operands: expected a float for `Lod`
  %4 = spirv.ImageSampleImplicitLod %i, %v, %x : !i, !v, f32 -> !texel
  //                                        ^^ image-operands: expected no arguments
  return
}
"#,
        );
    }
}
