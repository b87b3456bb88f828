//! Vulkan's rules for the offsets and strides that are written in a buffer's type.
//!
//! `compile` fills in those that are left out, so until then a part without them has no known size.

use spirl_ir::enums::{Capability, Decoration, StorageClass, Version};
use spirl_ir::layout::{self, Layout};
use spirl_ir::types::{ArrayType, Decorated, MatrixType, Member, PointerType, StructType};
use spirl_ir::{Code, Diagnostic, Op, Place, Type};

use super::Environment;
use super::support::{element, is_decorated, is_runtime_array, pointer_of, warning};
use crate::{Feature, Features};

pub(super) const BUFFER_LAYOUT: Code = Code::new(
    "buffer-layout",
    "Under Vulkan, the members of a buffer do not overlap, and each offset and stride is a multiple of its type's \
     alignment. From Vulkan 1.1 a vector needs only the alignment of its components, as long as it crosses no multiple \
     of 16 that it could avoid. Before Vulkan 1.2, the arrays, structs and matrices of a `Uniform` block are aligned to \
     16 bytes, unless the feature `uniformBufferStandardLayout` is given. In Vulkan 1.4, or with `scalarBlockLayout`, \
     everything needs only the alignment of its scalars. Leave offsets and strides out, and `compile` chooses them.",
);

#[derive(Clone, Copy)]
struct Rules {
    /// Of arrays, structs and matrices.
    least_alignment: u64,
    relaxes_vectors: bool,
    /// Whether a type is aligned as its largest scalar is, and never padded.
    is_scalar: bool,
    features: Features,
}

/// In bytes.
#[derive(Clone, Copy)]
struct Extent {
    /// Up to the end of the last scalar, without padding.
    size: Option<u64>,
    alignment: u64,
}

/// Bit *n* is set if something is known to start *n* bytes after a multiple of 16. An array's element has several.
#[derive(Clone, Copy)]
struct Starts(u16);

impl Starts {
    const ALIGNED: Starts = Starts(1);
    const UNKNOWN: Starts = Starts(0);

    fn after(self, bytes: u64) -> Starts {
        Starts(self.0.rotate_left((bytes % 16) as u32))
    }

    /// Whether this many bytes from here cross a multiple of 16, other than by starting at one.
    fn straddle(self, size: u64) -> bool {
        (1..16).any(|start| self.0 >> start & 1 == 1 && start + size > 16)
    }
}

/// An extent, or what is wrong with the type.
type Measured = Result<Extent, String>;

pub(super) fn check(variable: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let pointer = pointer_of(variable)?;
    let problem = match pointer.class {
        StorageClass::Workgroup => workgroup_problem(variable, pointer, environment),
        _ => problem(pointer, environment),
    };
    Some(warning(variable, Place::attr("type"), BUFFER_LAYOUT, problem?))
}

/// What is wrong with the layout of a variable, as it is written or else once it is filled in.
pub(super) fn problem(variable: &PointerType, environment: Environment) -> Option<String> {
    use StorageClass::{PushConstant, StorageBuffer, Uniform};
    if !environment.is_vulkan() || !matches!(variable.class, Uniform | StorageBuffer | PushConstant) {
        return None;
    }
    let block = element(&variable.pointee);
    let check = |block: &Type| block.as_struct().and_then(|_| advised(block, variable.class, environment));
    check(block).or_else(|| match Layout::of(block, layout::Rules::of(variable.class)?) {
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
        Rules::of(ty, class, target.version() > Version::V1_0, features).measure(ty, &[], Starts::ALIGNED)
    };
    let features = environment.features.with_those_of(Some(target));
    let problem = check(features).err()?;
    let helps = |&feature: &Feature| check(features.iter().chain([feature]).collect()).is_ok();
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

impl Rules {
    /// Those for a pointer of `class` to `ty`.
    fn of(ty: &Type, class: StorageClass, relaxes_vectors: bool, features: Features) -> Rules {
        let is_scalar = features.contains(match class {
            StorageClass::Workgroup => Feature::WorkgroupMemoryExplicitLayoutScalarBlockLayout,
            _ => Feature::ScalarBlockLayout,
        });
        let is_extended = class == StorageClass::Uniform
            && !is_decorated(ty, Decoration::BufferBlock)
            && !is_scalar
            && !features.contains(Feature::UniformBufferStandardLayout);
        Rules { least_alignment: if is_extended { 16 } else { 1 }, relaxes_vectors, is_scalar, features }
    }

    /// `decorations` are those of the member that `ty` is, or is an element of.
    fn measure(self, ty: &Type, decorations: &[Decorated], starts: Starts) -> Measured {
        match ty {
            Type::Struct(structure) => self.structure(structure, starts),
            Type::Array(array) => self.array(ty, array, decorations, starts),
            Type::Matrix(matrix) => self.matrix(ty, matrix, decorations),
            Type::Pointer(pointer) => {
                if pointer.class == StorageClass::PhysicalStorageBuffer {
                    let rules = Rules::of(&pointer.pointee, pointer.class, self.relaxes_vectors, self.features);
                    rules.measure(&pointer.pointee, &[], Starts::ALIGNED)?;
                }
                Ok(Extent { size: Some(8), alignment: 8 })
            }
            _ => Ok(self.vector(ty.as_vector().map_or(1, |(length, _)| length), ty)),
        }
    }

    /// The extent of `length` of the scalars in `ty`.
    fn vector(self, length: u32, ty: &Type) -> Extent {
        let bytes = ty.scalar().width().map(|bits| u64::from(bits.div_ceil(8)));
        let lanes = if self.is_scalar { 1 } else { u64::from(length).next_power_of_two() };
        let alignment = bytes.map_or(1, |bytes| bytes * lanes).max(1);
        Extent { size: bytes.map(|bytes| bytes * u64::from(length)), alignment }
    }

    fn array(self, ty: &Type, array: &ArrayType, decorations: &[Decorated], starts: Starts) -> Measured {
        let mut element_starts = starts;
        for index in 1..array.fixed_length().unwrap_or(1).min(16) {
            element_starts.0 |= starts.after(u64::from(index) * u64::from(array.stride.unwrap_or(0))).0;
        }
        let element = self.measure(&array.element, decorations, element_starts)?;
        let alignment = element.alignment.max(self.least_alignment);
        let Some(stride) = array.stride.map(u64::from) else { return Ok(Extent { size: None, alignment }) };
        check_stride(ty, stride, Extent { alignment, ..element })?;
        let before_last = array.fixed_length().map(|length| u64::from(length.saturating_sub(1)) * stride);
        Ok(Extent { size: before_last.zip(element.size).map(|(before, last)| before.saturating_add(last)), alignment })
    }

    fn matrix(self, ty: &Type, matrix: &MatrixType, decorations: &[Decorated]) -> Measured {
        let find = |decoration| decorations.iter().find(|each| each.decoration == decoration);
        let rows = matrix.column.as_vector().map_or(1, |(rows, _)| rows);
        let is_row_major = find(Decoration::RowMajor).is_some();
        let (count, length) = if is_row_major { (rows, matrix.columns) } else { (matrix.columns, rows) };
        let line = self.vector(length, &matrix.column);
        let alignment = line.alignment.max(self.least_alignment);
        let stride = find(Decoration::MatrixStride).and_then(|each| u32::try_from(each.value.as_ref()?.as_int()?).ok());
        let Some(stride) = stride.map(u64::from) else { return Ok(Extent { size: None, alignment }) };
        check_stride(ty, stride, Extent { alignment, ..line })?;
        let last = if is_row_major { line.size } else { Some(stride) };
        Ok(Extent { size: last.map(|last| u64::from(count.saturating_sub(1)) * stride + last), alignment })
    }

    fn structure(self, structure: &StructType, starts: Starts) -> Measured {
        let members = structure.members.iter().enumerate();
        if structure.members.is_sorted_by_key(|member| member.offset) {
            return self.members(members, starts);
        }
        let mut sorted: Vec<_> = members.collect();
        sorted.sort_by_key(|(_, member)| member.offset);
        self.members(sorted.into_iter(), starts)
    }

    /// `members` come in the order of their offsets.
    fn members<'a>(self, members: impl Iterator<Item = (usize, &'a Member)>, starts: Starts) -> Measured {
        let mut whole = Extent { size: Some(0), alignment: self.least_alignment };
        // The last member of known size, and the first byte after it and its padding.
        let mut taken = (0, 0);
        for (index, member) in members {
            let (ty, offset) = (&member.ty, member.offset.map(u64::from));
            let starts = offset.map_or(Starts::UNKNOWN, |offset| starts.after(offset));
            let Extent { size, alignment } = self.measure(ty, &member.decorations, starts)?;
            let end = offset.zip(size).map(|(offset, size)| offset.saturating_add(size));
            whole = Extent { size: end, alignment: whole.alignment.max(alignment) };
            let Some(offset) = offset else { continue };

            let is_relaxed = self.relaxes_vectors && !self.is_scalar && matches!(ty, Type::Vector(_));
            let needed = if is_relaxed { self.vector(1, ty).alignment } else { alignment };
            let described = || format!("member {index}, the `{ty}` at offset {offset},");
            if taken.1 == u64::MAX {
                return Err(format!("{} lies within member {}, which has no end", described(), taken.0));
            } else if offset < taken.1 {
                return Err(format!("{} overlaps member {}, which ends at {}", described(), taken.0, taken.1));
            } else if offset % needed != 0 {
                return Err(format!("{} must lie at a multiple of {needed}", described()));
            } else if is_relaxed && size.is_some_and(|size| starts.straddle(size)) {
                return Err(format!("{} crosses a 16-byte boundary, so it must start at one", described()));
            }
            if is_runtime_array(ty) {
                taken = (index, u64::MAX);
                continue;
            }
            let padding = if !self.is_scalar && matches!(ty, Type::Array(_) | Type::Struct(_)) { alignment } else { 1 };
            taken = end.and_then(|end| end.checked_next_multiple_of(padding)).map_or(taken, |end| (index, end));
        }
        Ok(whole)
    }
}

fn check_stride(ty: &Type, stride: u64, element: Extent) -> Result<(), String> {
    let least = element.size.unwrap_or(1).max(1);
    if stride.is_multiple_of(element.alignment) && stride >= least {
        return Ok(());
    }
    let fitting = stride.max(least).checked_next_multiple_of(element.alignment).unwrap_or(least);
    Err(format!(
        "the stride of `{ty}` must be a multiple of {} that has room for an element, such as {fitting}",
        element.alignment
    ))
}

#[cfg(test)]
mod tests {
    use crate::spec::tests::warnings;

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
        crate::spec::tests::check_vulkan(
            r#"
spirv.GlobalVariable @g bind(0, 0) :
  !spirv.ptr<!spirv.struct<(!spirv.array<3 x f32> [0], f32 [8])>, StorageBuffer>
//^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ buffer-layout: ends at 12"#,
        );
    }
}
