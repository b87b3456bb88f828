//! Vulkan's rules for the offsets and strides that are written in a buffer's type.
//!
//! `compile` fills in those that are left out, so until then a part without them has no known size.

use spirl_ir::enums::{Capability, Decoration, StorageClass, Version};
use spirl_ir::layout::{Layout, LayoutCheck, Rules};
use spirl_ir::types::PointerType;
use spirl_ir::{Code, Diagnostic, Op, Place, Type, keys};

use super::Environment;
use super::support::{element, is_decorated, pointer_of, warning};
use crate::{Feature, Features};

pub(super) const BUFFER_LAYOUT: Code = Code::new(
    "buffer-layout",
    "Under Vulkan, the members of a buffer do not overlap, and each offset and stride is a multiple of its type's \
     alignment. From Vulkan 1.1 a vector needs only the alignment of its components, as long as it crosses no multiple \
     of 16 that it could avoid. Before Vulkan 1.2, the arrays, structs and matrices of a `Uniform` block are aligned to \
     16 bytes, unless the feature `uniformBufferStandardLayout` is given. In Vulkan 1.4, or with `scalarBlockLayout`, \
     everything needs only the alignment of its scalars. Leave offsets and strides out, and `compile` chooses them.",
);

pub(super) fn check(variable: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let pointer = pointer_of(variable)?;
    let problem = match pointer.class {
        StorageClass::Workgroup => workgroup_problem(variable, pointer, environment),
        _ => problem(pointer, environment),
    };
    Some(warning(variable, Place::attr(keys::TYPE), BUFFER_LAYOUT, problem?))
}

/// What is wrong with the layout of a variable, as it is written or else once it is filled in.
pub(super) fn problem(variable: &PointerType, environment: Environment) -> Option<String> {
    use StorageClass::{PushConstant, StorageBuffer, Uniform};
    if !environment.is_vulkan() || !matches!(variable.class, Uniform | StorageBuffer | PushConstant) {
        return None;
    }
    let block = element(&variable.pointee);
    let check = |block: &Type| block.as_struct().and_then(|_| advised(block, variable.class, environment));
    check(block).or_else(|| match Layout::of(block, Rules::of(variable.class)?) {
        Ok(filled) => check(&filled.ty),
        Err(_) if block.contains(Type::is_unknown) => None,
        Err(problem) => Some(format!("this buffer cannot be laid out: {problem}")),
    })
}

/// A workgroup's memory keeps its layout only in a `Block`, and only if the module asks for that.
fn workgroup_problem(variable: Op<'_>, pointer: &PointerType, environment: Environment) -> Option<String> {
    let declared = &variable.body.root().requires()?.capabilities;
    if !declared.contains(&Capability::WorkgroupMemoryExplicitLayoutKHR)
        || !is_decorated(&pointer.pointee, Decoration::Block)
    {
        return None;
    }
    advised(&pointer.pointee, pointer.class, environment)
}

/// Checks what an op makes a physical pointer to.
pub(super) fn check_physical(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let pointer = op.result().ty().as_pointer().filter(|it| it.class == StorageClass::PhysicalStorageBuffer)?;
    Some(warning(op, Place::ResultType(0), BUFFER_LAYOUT, advised(&pointer.pointee, pointer.class, environment)?))
}

/// What is wrong with all that a pointer of `class` points to, and which feature would make it right.
fn advised(ty: &Type, class: StorageClass, environment: Environment) -> Option<String> {
    let target = environment.target.filter(|target| target.is_vulkan())?;
    let check = |features: Features| {
        let rules = accepted_rules(ty, class, features);
        let behind_pointers = accepted_rules(ty, StorageClass::PhysicalStorageBuffer, features);
        LayoutCheck { rules, behind_pointers, relaxes_vectors: target.version() > Version::V1_0 }.problem(ty)
    };
    let features = environment.features;
    let problem = check(features)?;
    let helps = |&feature: &Feature| check(features.iter().chain([feature]).collect()).is_none();
    let milder_first = [
        Feature::UniformBufferStandardLayout,
        Feature::ScalarBlockLayout,
        Feature::WorkgroupMemoryExplicitLayoutScalarBlockLayout,
    ];
    Some(match milder_first.into_iter().find(helps) {
        Some(feature) => format!("{problem}; if the host enables `{feature}`, pass `--feature {feature}`"),
        None => problem,
    })
}

/// The loosest rules under which a pointer of `class` may lead to `ty`.
fn accepted_rules(ty: &Type, class: StorageClass, features: Features) -> Rules {
    let scalar_layout = match class {
        StorageClass::Workgroup => Feature::WorkgroupMemoryExplicitLayoutScalarBlockLayout,
        _ => Feature::ScalarBlockLayout,
    };
    let is_uniform_block = class == StorageClass::Uniform && !is_decorated(ty, Decoration::BufferBlock);
    if features.contains(scalar_layout) {
        Rules::Scalar
    } else if is_uniform_block && !features.contains(Feature::UniformBufferStandardLayout) {
        Rules::Std140
    } else {
        Rules::Std430
    }
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::warnings;

    fn problem(target: &str, class: &str, members: &str) -> String {
        let binding = if class == "PushConstant" { "" } else { "bind(0, 0)" };
        let variable = format!("spirv.GlobalVariable @g {binding} : !spirv.ptr<!spirv.struct<({members})>, {class}>");
        let found = warnings(
            target,
            &format!("spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {{ {variable} }}"),
        );
        found.into_iter().map(|each| each.message).collect()
    }

    #[test]
    fn members_do_not_overlap() {
        let problem = |members| problem("vulkan1.1", "StorageBuffer", members);
        assert_eq!(problem("f32 [12], vector<3xf32> [0]"), "");
        assert_eq!(
            problem("f32 [8], vector<3xf32> [0]"),
            "member 0, the `f32` at offset 8, overlaps member 1, which ends at 12"
        );
        assert!(problem("f32 [16], !spirv.rtarray<f32, stride=4> [0]").ends_with("which has no end"));
        assert!(problem("!spirv.struct<(f64 [0], f32 [8])> [0], f32 [12]").contains("which ends at 16;"));
    }

    #[test]
    fn vectors_are_relaxed_from_vulkan_1_1() {
        assert!(problem("vulkan1.0", "PushConstant", "f32 [0], vector<3xf32> [4]").contains("a multiple of 16;"));
        assert_eq!(problem("vulkan1.1", "PushConstant", "f32 [0], vector<3xf32> [4]"), "");
        assert!(
            problem("vulkan1.1", "PushConstant", "f32 [0], vector<3xf32> [8]").contains("crosses a 16-byte boundary")
        );
    }

    #[test]
    fn strides_depend_on_the_class() {
        let array = "!spirv.array<4 x f32, stride=4> [0]";
        assert_eq!(problem("vulkan1.1", "StorageBuffer", array), "");
        assert!(problem("vulkan1.1", "Uniform", array).contains("such as 16;"));
        assert_eq!(problem("", "Uniform", array), "");
        let matrix = "!spirv.matrix<2 x vector<3xf32>> [0, ColMajor, MatrixStride=12]";
        assert!(problem("vulkan1.1", "StorageBuffer", matrix).contains("such as 16;"));
    }

    #[test]
    fn a_uniform_block_has_the_standard_layout_from_vulkan_1_2() {
        let members = "!spirv.array<3 x f32, stride=4> [0], f32 [12]";
        assert!(problem("vulkan1.1", "Uniform", members).ends_with("`--feature uniformBufferStandardLayout`"));
        assert_eq!(problem("vulkan1.2", "Uniform", members), "");
    }

    #[test]
    fn vulkan_1_4_has_the_scalar_layout() {
        for members in [
            "!spirv.array<2 x vector<3xf32>, stride=12> [0]",
            "f32 [0], f32 [4], vector<3xf32> [8]",
            "!spirv.struct<(f64 [0], f32 [8])> [0], f32 [12]",
            "f32 [0], !spirv.matrix<2 x vector<3xf32>> [4, ColMajor, MatrixStride=12]",
        ] {
            assert!(problem("vulkan1.3", "Uniform", members).ends_with("`--feature scalarBlockLayout`"));
            assert_eq!(problem("vulkan1.4", "Uniform", members), "");
        }
        assert!(problem("vulkan1.4", "StorageBuffer", "f32 [0], vector<2xf64> [4]").ends_with("a multiple of 8"));
    }

    #[test]
    fn a_vector_straddles_in_no_element_of_an_array() {
        let array =
            |length| format!("!spirv.array<{length} x !spirv.struct<(f32 [0], vector<2xf32> [4])>, stride=24> [0]");
        assert_eq!(problem("vulkan1.1", "StorageBuffer", &array(1)), "");
        assert!(problem("vulkan1.1", "StorageBuffer", &array(2)).contains("crosses a 16-byte boundary"));
    }

    #[test]
    fn what_is_left_out_is_no_mistake() {
        assert_eq!(problem("vulkan1.1", "Uniform", "f32, !spirv.array<4 x f32>"), "");
    }

    #[test]
    fn what_compile_fills_in_must_fit_between_written_offsets() {
        crate::khronos::tests::check_vulkan(
            r#"
spirv.GlobalVariable @g bind(0, 0) :
  !spirv.ptr<!spirv.struct<(!spirv.array<3 x f32> [0], f32 [8])>, StorageBuffer>
//^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ buffer-layout: ends at 12"#,
        );
    }
}
