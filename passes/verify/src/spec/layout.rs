//! Vulkan's rules for the offsets and strides that are written in a buffer's type.
//!
//! `compile` fills in those that are left out, so until then a part without them has no known size.

use spirl_ir::enums::{Decoration, StorageClass, Version};
use spirl_ir::layout::{self, Layout};
use spirl_ir::types::{ArrayType, MatrixType, Member, PointerType, StructType};
use spirl_ir::{Code, Diagnostic, Op, Place, Type};

use super::Environment;
use super::support::{element, is_decorated, is_runtime_array, pointer_of, warning};

pub(super) const BUFFER_LAYOUT: Code = Code::new(
    "buffer-layout",
    "Under Vulkan, the members of a buffer do not overlap, and each offset and stride is a multiple of its type's \
     alignment. In a `Uniform` block, arrays, structs and matrices are aligned to 16 bytes. From Vulkan 1.1 a vector \
     needs only the alignment of its components, as long as it crosses no multiple of 16 that it could avoid. Leave \
     offsets and strides out, and `compile` chooses them.",
);

#[derive(Clone, Copy)]
struct Rules {
    /// Of arrays, structs and matrices.
    least_alignment: u64,
    relaxes_vectors: bool,
}

/// In bytes.
#[derive(Clone, Copy)]
struct Extent {
    /// Up to the end of the last scalar, without padding.
    size: Option<u64>,
    alignment: u64,
}

/// An extent, or what is wrong with the type.
type Measured = Result<Extent, String>;

pub(super) fn check(variable: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    Some(warning(variable, Place::attr("type"), BUFFER_LAYOUT, problem(pointer_of(variable)?, environment)?))
}

/// What is wrong with the layout of a variable, as it is written or else once it is filled in.
pub(super) fn problem(variable: &PointerType, environment: Environment) -> Option<String> {
    let (rules, block) = (Rules::of(environment)?, element(&variable.pointee));
    let least_alignment = match variable.class {
        StorageClass::Uniform if !is_decorated(block, Decoration::BufferBlock) => 16,
        StorageClass::Uniform | StorageClass::StorageBuffer | StorageClass::PushConstant => 1,
        _ => return None,
    };
    let check = |block: &Type| Rules { least_alignment, ..rules }.structure(block.as_struct()?, Some(0)).err();
    check(block).or_else(|| match Layout::of(block, layout::Rules::of(variable.class)?) {
        Ok(filled) => check(&filled.ty),
        Err(_) if block.contains(Type::is_unknown) => None,
        Err(problem) => Some(format!("this buffer cannot be laid out: {problem}")),
    })
}

/// Checks what a `spirv.ConvertUToPtr` makes a pointer to.
pub(super) fn check_physical(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let problem = Rules::of(environment)?.pointee(op.result().ty().as_pointer()?).err()?;
    Some(warning(op, Place::ResultType(0), BUFFER_LAYOUT, problem))
}

impl Rules {
    /// Those of a storage buffer. `None` if the environment has none.
    fn of(environment: Environment) -> Option<Rules> {
        let target = environment.target.filter(|target| target.is_vulkan())?;
        Some(Rules { least_alignment: 1, relaxes_vectors: target.version() > Version::V1_0 })
    }

    fn pointee(self, pointer: &PointerType) -> Result<(), String> {
        let block = pointer.pointee.as_struct().filter(|_| pointer.class == StorageClass::PhysicalStorageBuffer);
        block.map_or(Ok(()), |block| Rules { least_alignment: 1, ..self }.structure(block, Some(0)).map(drop))
    }

    /// `ty` is `member`'s type or an element of it, and lies at `start` in the buffer.
    fn measure(self, ty: &Type, member: &Member, start: Option<u64>) -> Measured {
        match ty {
            Type::Struct(structure) => self.structure(structure, start),
            Type::Array(array) => self.array(ty, array, member, start),
            Type::Matrix(matrix) => self.matrix(ty, matrix, member),
            Type::Pointer(pointer) => self.pointee(pointer).map(|()| Extent { size: Some(8), alignment: 8 }),
            _ => Ok(vector(ty.as_vector().map_or(1, |(length, _)| length), ty)),
        }
    }

    fn array(self, ty: &Type, array: &ArrayType, member: &Member, start: Option<u64>) -> Measured {
        let element = self.measure(&array.element, member, start)?;
        let alignment = element.alignment.max(self.least_alignment);
        let Some(stride) = array.stride.map(u64::from) else { return Ok(Extent { size: None, alignment }) };
        check_stride(ty, stride, Extent { alignment, ..element })?;
        let before_last = array.length.map(|length| u64::from(length.saturating_sub(1)) * stride);
        Ok(Extent { size: before_last.zip(element.size).map(|(before, last)| before.saturating_add(last)), alignment })
    }

    fn matrix(self, ty: &Type, matrix: &MatrixType, member: &Member) -> Measured {
        let find = |decoration| member.decorations.iter().find(|each| each.decoration == decoration);
        let rows = matrix.column.as_vector().map_or(1, |(rows, _)| rows);
        let is_row_major = find(Decoration::RowMajor).is_some();
        let (count, length) = if is_row_major { (rows, matrix.columns) } else { (matrix.columns, rows) };
        let line = vector(length, &matrix.column);
        let alignment = line.alignment.max(self.least_alignment);
        let stride = find(Decoration::MatrixStride).and_then(|each| u32::try_from(each.value.as_ref()?.as_int()?).ok());
        let Some(stride) = stride.map(u64::from) else { return Ok(Extent { size: None, alignment }) };
        check_stride(ty, stride, Extent { alignment, ..line })?;
        let last = if is_row_major { line.size } else { Some(stride) };
        Ok(Extent { size: last.map(|last| u64::from(count.saturating_sub(1)) * stride + last), alignment })
    }

    fn structure(self, structure: &StructType, start: Option<u64>) -> Measured {
        let members = structure.members.iter().enumerate();
        if structure.members.is_sorted_by_key(|member| member.offset) {
            return self.members(members, start);
        }
        let mut sorted: Vec<_> = members.collect();
        sorted.sort_by_key(|(_, member)| member.offset);
        self.members(sorted.into_iter(), start)
    }

    /// `members` come in the order of their offsets.
    fn members<'a>(self, members: impl Iterator<Item = (usize, &'a Member)>, start: Option<u64>) -> Measured {
        let mut whole = Extent { size: Some(0), alignment: self.least_alignment };
        // The last member of known size, and the first byte after it and its padding.
        let mut taken = (0, 0);
        for (index, member) in members {
            let (ty, offset) = (&member.ty, member.offset.map(u64::from));
            let start = start.zip(offset).map(|(start, offset)| start + offset);
            let Extent { size, alignment } = self.measure(ty, member, start)?;
            let end = offset.zip(size).map(|(offset, size)| offset.saturating_add(size));
            whole = Extent { size: end, alignment: whole.alignment.max(alignment) };
            let Some(offset) = offset else { continue };

            let is_relaxed = self.relaxes_vectors && matches!(ty, Type::Vector(_));
            let needed = if is_relaxed { vector(1, ty).alignment } else { alignment };
            let described = || format!("member {index}, the `{ty}` at offset {offset},");
            if taken.1 == u64::MAX {
                return Err(format!("{} lies within member {}, which has no end", described(), taken.0));
            } else if offset < taken.1 {
                return Err(format!("{} overlaps member {}, which ends at {}", described(), taken.0, taken.1));
            } else if offset % needed != 0 {
                return Err(format!("{} must lie at a multiple of {needed}", described()));
            } else if is_relaxed
                && start.zip(size).is_some_and(|(start, size)| start % 16 != 0 && start % 16 + size > 16)
            {
                return Err(format!("{} crosses a 16-byte boundary, so it must start at one", described()));
            }
            if is_runtime_array(ty) {
                taken = (index, u64::MAX);
                continue;
            }
            let padding = if matches!(ty, Type::Array(_) | Type::Struct(_)) { alignment } else { 1 };
            taken = end.and_then(|end| end.checked_next_multiple_of(padding)).map_or(taken, |end| (index, end));
        }
        Ok(whole)
    }
}

/// The extent of `length` of the scalars in `ty`.
fn vector(length: u32, ty: &Type) -> Extent {
    let bytes = ty.scalar().width().map(|bits| u64::from(bits.div_ceil(8)));
    let (length, lanes) = (u64::from(length), if length == 3 { 4 } else { u64::from(length) });
    Extent { size: bytes.map(|bytes| bytes * length), alignment: bytes.map_or(1, |bytes| bytes * lanes).max(1) }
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
        assert!(problem("!spirv.struct<(f64 [0], f32 [8])> [0], f32 [12]").ends_with("which ends at 16"));
    }

    #[test]
    fn vectors_are_relaxed_from_vulkan_1_1() {
        assert!(problem("vulkan1.0", "PushConstant", "f32 [0], vector<3xf32> [4]").ends_with("a multiple of 16"));
        assert_eq!(problem("vulkan1.1", "PushConstant", "f32 [0], vector<3xf32> [4]"), "");
        assert!(
            problem("vulkan1.1", "PushConstant", "f32 [0], vector<3xf32> [8]").contains("crosses a 16-byte boundary")
        );
    }

    #[test]
    fn strides_depend_on_the_class() {
        let array = "!spirv.array<4 x f32, stride=4> [0]";
        assert_eq!(problem("vulkan1.1", "StorageBuffer", array), "");
        assert!(problem("vulkan1.1", "Uniform", array).ends_with("such as 16"));
        assert_eq!(problem("", "Uniform", array), "");
        let matrix = "!spirv.matrix<2 x vector<3xf32>> [0, ColMajor, MatrixStride=12]";
        assert!(problem("vulkan1.1", "StorageBuffer", matrix).ends_with("such as 16"));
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
