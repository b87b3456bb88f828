//! Where the parts of a type lie in a buffer: sizes, alignments, offsets and strides.
//!
//! [`Layout`] chooses those that a type leaves out, and [`LayoutCheck`] judges those that it has, by the same [`Rules`].

mod check;
mod footprint;

use std::fmt;

pub use self::check::LayoutCheck;
pub use self::footprint::Footprint;
use crate::enums::{Decoration, StorageClass};
use crate::types::{ArrayType, Decorated, Interned, MatrixType, Member, StructType};
use crate::{Attr, Type};

/// How types are aligned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// MLIR's. They pack arrays of 3-vectors and matrices tighter than Vulkan allows, and drop `Block`.
    Mlir,
    /// Vulkan's for storage buffers and push constants.
    Std430,
    /// Vulkan's for uniform buffers, which also align arrays, matrices and structs to 16 bytes.
    Std140,
    /// Those of `scalarBlockLayout`, which align a type as its largest scalar.
    Scalar,
}

impl Rules {
    /// `None` for a class whose layout is the driver's business.
    pub fn of(class: StorageClass) -> Option<Rules> {
        match class {
            StorageClass::Uniform => Some(Rules::Std140),
            StorageClass::StorageBuffer
            | StorageClass::PushConstant
            | StorageClass::PhysicalStorageBuffer
            | StorageClass::ShaderRecordBufferKHR => Some(Rules::Std430),
            _ => None,
        }
    }

    /// The alignment of an aggregate whose most demanding part has `alignment`.
    fn around(self, alignment: u32) -> u32 {
        if self == Rules::Std140 { alignment.max(16) } else { alignment }
    }

    /// The alignment of `length` scalars of so many bytes each.
    fn vector_alignment(self, bytes: u32, length: u32) -> u32 {
        if self == Rules::Scalar { bytes } else { bytes * length.clamp(1, 4).next_power_of_two() }
    }
}

/// In bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The type with every offset and stride in it.
    pub ty: Type,
    /// `None` if the type is, or ends in, a runtime array.
    pub size: Option<u32>,
    pub alignment: u32,
}

/// Why a type has no layout. It displays as a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoLayout {
    /// A part of the type cannot lie in a buffer.
    Abstract(Type),
    /// A struct would have to change under its name.
    Named(Type),
    MisplacedRuntimeArray,
    TooLarge,
}

impl fmt::Display for NoLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            NoLayout::Abstract(ty) if *ty.scalar() == Type::BOOL => {
                write!(f, "`{ty}` has no size in a buffer; store an integer and compare it with zero")
            }
            NoLayout::Abstract(ty) => write!(f, "`{ty}` has no size in a buffer"),
            NoLayout::Named(ty) => write!(f, "the named struct `{ty}` needs its offsets and strides written out"),
            NoLayout::MisplacedRuntimeArray => {
                f.write_str("an array of no fixed length may only come last in a struct")
            }
            NoLayout::TooLarge => f.write_str("an offset, stride or size would be 4 GiB or more"),
        }
    }
}

impl Layout {
    /// Written offsets and strides always stay.
    pub fn of(ty: &Type, rules: Rules) -> Result<Layout, NoLayout> {
        let plain = |size: u32, alignment: u32| Ok(Layout { ty: ty.clone(), size: Some(size), alignment });
        match ty {
            Type::Array(array) => around_element(array, Layout::of(&array.element, rules)?, rules),
            Type::Struct(structure) => of_struct(ty, structure, rules),
            Type::Pointer(pointer) if pointer.class == StorageClass::PhysicalStorageBuffer => plain(8, 8),
            Type::Matrix(matrix) if rules == Rules::Mlir => {
                let column = Layout::of(&matrix.column, rules)?.fixed_size()?;
                plain(column * matrix.columns, Layout::of(matrix.column.scalar(), rules)?.alignment)
            }
            Type::Matrix(matrix) => {
                let stride = vector_stride(&matrix.column, rules)?;
                plain(stride * matrix.columns, stride)
            }
            _ => {
                let (length, scalar) = ty.as_vector().filter(|_| ty.is_composite()).unwrap_or((1, ty));
                let is_sized = scalar.is_scalar() && (rules == Rules::Mlir || scalar.width() != Some(1));
                let width = scalar.width().filter(|_| is_sized).ok_or_else(|| NoLayout::Abstract(ty.clone()))?;
                plain(width.div_ceil(8) * length, rules.vector_alignment(width.div_ceil(8), length))
            }
        }
    }

    fn fixed_size(&self) -> Result<u32, NoLayout> {
        self.size.ok_or(NoLayout::MisplacedRuntimeArray)
    }
}

fn around_element(array: &ArrayType, element: Layout, rules: Rules) -> Result<Layout, NoLayout> {
    let alignment = rules.around(element.alignment);
    let stride = match array.stride {
        Some(written) => written,
        None if rules == Rules::Mlir => element.fixed_size()?,
        None => rounded(element.fixed_size()?, alignment)?,
    };
    let size = array.fixed_length().map(|length| length.checked_mul(stride).ok_or(NoLayout::TooLarge)).transpose()?;
    let array = ArrayType { element: element.ty, stride: (stride > 0).then_some(stride), ..array.clone() };
    Ok(Layout { ty: Type::Array(Interned::new(array)), size, alignment })
}

fn of_struct(ty: &Type, structure: &StructType, rules: Rules) -> Result<Layout, NoLayout> {
    if rules == Rules::Mlir && structure.name.is_some() {
        return Err(NoLayout::Named(ty.clone()));
    }
    let mut members = Vec::new();
    let mut end = Some(0);
    let mut alignment = rules.around(1);
    for member in &structure.members {
        let mut decorations = member.decorations.clone();
        let layout = of_member(&member.ty, &mut decorations, rules)?;
        let offset = match member.offset {
            Some(written) => written,
            None => rounded(end.ok_or(NoLayout::MisplacedRuntimeArray)?, layout.alignment)?,
        };
        let own_end = layout.size.map(|size| offset.checked_add(size).ok_or(NoLayout::TooLarge)).transpose()?;
        end = end.zip(own_end).map(|(end, own_end)| end.max(own_end));
        alignment = alignment.max(layout.alignment);
        members.push(Member { ty: layout.ty, offset: Some(offset), decorations });
    }
    let size = end.map(|end| rounded(end, alignment)).transpose()?;
    let mut decorations = structure.decorations.clone();
    decorations.retain(|each| rules != Rules::Mlir || each.decoration != Decoration::Block);
    Ok(Layout { ty: with_members(ty, members, decorations)?, size, alignment })
}

/// The struct `ty` with other contents. A name stands for one struct only, so a changed one loses it.
pub fn with_members(ty: &Type, members: Vec<Member>, decorations: Vec<Decorated>) -> Result<Type, NoLayout> {
    match ty.as_struct() {
        Some(old) if old.members == members && old.decorations == decorations => Ok(ty.clone()),
        _ if ty.contains(|part| matches!(part, Type::Recursion(_))) => Err(NoLayout::Named(ty.clone())),
        _ => Ok(Type::Struct(Interned::new(StructType::unnamed(members, decorations)))),
    }
}

/// The type with no offset, stride, matrix order or `Block` in it, short of what its pointers point to.
pub fn without_layout(ty: &Type) -> Result<Type, NoLayout> {
    use Decoration::*;
    let others = |decorations: &[Decorated]| {
        let is_layout = |each| matches!(each, Block | BufferBlock | MatrixStride | RowMajor | ColMajor);
        decorations.iter().filter(|each| !is_layout(each.decoration)).cloned().collect()
    };
    match ty {
        Type::Array(array) => {
            let element = without_layout(&array.element)?;
            Ok(Type::Array(Interned::new(ArrayType { element, stride: None, ..(**array).clone() })))
        }
        Type::Struct(structure) => {
            let member = |old: &Member| {
                Ok(Member { ty: without_layout(&old.ty)?, offset: None, decorations: others(&old.decorations) })
            };
            let members = structure.members.iter().map(member).collect::<Result<_, _>>()?;
            with_members(ty, members, others(&structure.decorations))
        }
        _ => Ok(ty.clone()),
    }
}

/// A matrix has its stride and its order on the member that holds it, directly or in arrays.
fn of_member(ty: &Type, decorations: &mut Vec<Decorated>, rules: Rules) -> Result<Layout, NoLayout> {
    let find = |wanted: Decoration| decorations.iter().find(|each| each.decoration == wanted);
    match ty {
        Type::Array(array) => around_element(array, of_member(&array.element, decorations, rules)?, rules),
        Type::Matrix(matrix) if rules != Rules::Mlir || find(Decoration::MatrixStride).is_some() => {
            let (count, length) = matrix_lines(matrix, find(Decoration::RowMajor).is_some());
            let alignment = vector_stride(&Type::vector(length, matrix.column.scalar().clone()), rules)?;
            let written = find(Decoration::MatrixStride).map(|each| each.value.as_ref().and_then(Attr::as_int));
            if rules != Rules::Mlir && find(Decoration::RowMajor).or(find(Decoration::ColMajor)).is_none() {
                decorations.push(Decorated::bare(Decoration::ColMajor));
            }
            if written.is_none() {
                decorations.push(Decorated::number(Decoration::MatrixStride, alignment));
            }
            let stride = written.flatten().and_then(|stride| u32::try_from(stride).ok()).unwrap_or(alignment);
            Ok(Layout { ty: ty.clone(), size: Some(stride.checked_mul(count).ok_or(NoLayout::TooLarge)?), alignment })
        }
        _ => Layout::of(ty, rules),
    }
}

/// How many vectors a matrix is stored as, and their length.
fn matrix_lines(matrix: &MatrixType, is_row_major: bool) -> (u32, u32) {
    let rows = matrix.column.as_vector().map_or(1, |(rows, _)| rows);
    if is_row_major { (rows, matrix.columns) } else { (matrix.columns, rows) }
}

/// The distance between a matrix's columns, or its rows.
fn vector_stride(vector: &Type, rules: Rules) -> Result<u32, NoLayout> {
    Ok(rules.around(Layout::of(vector, rules)?.alignment))
}

fn rounded(bytes: u32, alignment: u32) -> Result<u32, NoLayout> {
    bytes.checked_next_multiple_of(alignment).ok_or(NoLayout::TooLarge)
}

#[cfg(test)]
mod tests {
    use expect_test::{Expect, expect};
    use spirl_syntax::Tree;

    use super::*;
    use crate::File;

    /// Expects a line for each set of rules.
    fn check(ty: &str, expected: Expect) {
        let file = File::read(&Tree::parse(&format!("%x = \"a.b\"() : () -> {ty}")), None);
        let ty = file.parts[0].body.root().children().next().unwrap().result().ty().clone();
        let lines = [Rules::Mlir, Rules::Std430, Rules::Std140].map(|rules| match Layout::of(&ty, rules) {
            Ok(Layout { ty, size, alignment }) => format!("{rules:?}: {ty}, {size:?} by {alignment}\n"),
            Err(problem) => format!("{rules:?}: {problem}\n"),
        });
        expected.assert_eq(&lines.concat().replace("!spirv.", ""));
    }

    #[test]
    fn vectors_and_arrays() {
        check(
            "!spirv.struct<(i8, !spirv.array<2 x vector<3xf32>>, !spirv.array<3 x i16>, vector<2xf64>)>",
            expect![[r#"
            Mlir: struct<(i8 [0], array<2 x vector<3xf32>, stride=12> [16], array<3 x i16, stride=2> [40], vector<2xf64> [48])>, Some(64) by 16
            Std430: struct<(i8 [0], array<2 x vector<3xf32>, stride=16> [16], array<3 x i16, stride=2> [48], vector<2xf64> [64])>, Some(80) by 16
            Std140: struct<(i8 [0], array<2 x vector<3xf32>, stride=16> [16], array<3 x i16, stride=16> [48], vector<2xf64> [96])>, Some(112) by 16
        "#]],
        );
        check(
            "!spirv.struct<(i16, !spirv.rtarray<!spirv.struct<(f64, i8)>>)>",
            expect![[r#"
            Mlir: struct<(i16 [0], rtarray<struct<(f64 [0], i8 [8])>, stride=16> [8])>, None by 8
            Std430: struct<(i16 [0], rtarray<struct<(f64 [0], i8 [8])>, stride=16> [8])>, None by 8
            Std140: struct<(i16 [0], rtarray<struct<(f64 [0], i8 [8])>, stride=16> [16])>, None by 16
        "#]],
        );
    }

    #[test]
    fn matrices() {
        check(
            "!spirv.struct<(f32, !spirv.array<2 x !spirv.matrix<3 x vector<2xf32>>>)>",
            expect![[r#"
            Mlir: struct<(f32 [0], array<2 x matrix<3 x vector<2xf32>>, stride=24> [4])>, Some(52) by 4
            Std430: struct<(f32 [0], array<2 x matrix<3 x vector<2xf32>>, stride=24> [8, ColMajor, MatrixStride=8])>, Some(56) by 8
            Std140: struct<(f32 [0], array<2 x matrix<3 x vector<2xf32>>, stride=48> [16, ColMajor, MatrixStride=16])>, Some(112) by 16
        "#]],
        );
        check(
            "!spirv.struct<(!spirv.matrix<3 x vector<2xf32>> [RowMajor], f32)>",
            expect![[r#"
            Mlir: struct<(matrix<3 x vector<2xf32>> [0, RowMajor], f32 [24])>, Some(28) by 4
            Std430: struct<(matrix<3 x vector<2xf32>> [0, RowMajor, MatrixStride=16], f32 [32])>, Some(48) by 16
            Std140: struct<(matrix<3 x vector<2xf32>> [0, RowMajor, MatrixStride=16], f32 [32])>, Some(48) by 16
        "#]],
        );
    }

    #[test]
    fn what_is_written_stays() {
        check(
            "!spirv.struct<(!spirv.matrix<2 x vector<2xf32>> [MatrixStride=32], f32), BufferBlock>",
            expect![[r#"
            Mlir: struct<(matrix<2 x vector<2xf32>> [0, MatrixStride=32], f32 [64]), BufferBlock>, Some(72) by 8
            Std430: struct<(matrix<2 x vector<2xf32>> [0, ColMajor, MatrixStride=32], f32 [64]), BufferBlock>, Some(72) by 8
            Std140: struct<(matrix<2 x vector<2xf32>> [0, ColMajor, MatrixStride=32], f32 [64]), BufferBlock>, Some(80) by 16
        "#]],
        );
        check(
            "!spirv.struct<(!spirv.array<2 x f32, stride=32> [16]), Block>",
            expect![[r#"
                Mlir: struct<(array<2 x f32, stride=32> [16])>, Some(80) by 4
                Std430: struct<(array<2 x f32, stride=32> [16]), Block>, Some(80) by 4
                Std140: struct<(array<2 x f32, stride=32> [16]), Block>, Some(80) by 16
            "#]],
        );
    }

    #[test]
    fn types_without_a_layout() {
        check(
            "!spirv.struct<(i1)>",
            expect![[r#"
            Mlir: struct<(i1 [0])>, Some(1) by 1
            Std430: `i1` has no size in a buffer; store an integer and compare it with zero
            Std140: `i1` has no size in a buffer; store an integer and compare it with zero
        "#]],
        );
        check(
            "!spirv.struct<(!spirv.rtarray<f32>, f32)>",
            expect![[r#"
            Mlir: an array of no fixed length may only come last in a struct
            Std430: an array of no fixed length may only come last in a struct
            Std140: an array of no fixed length may only come last in a struct
        "#]],
        );
        check(
            "!spirv.array<2000000000 x f32>",
            expect![[r#"
            Mlir: an offset, stride or size would be 4 GiB or more
            Std430: an offset, stride or size would be 4 GiB or more
            Std140: an offset, stride or size would be 4 GiB or more
        "#]],
        );
        check(
            "!spirv.struct<list, (!spirv.ptr<!spirv.struct<list>, PhysicalStorageBuffer>)>",
            expect![[r#"
            Mlir: the named struct `struct<list, (ptr<struct<list>, PhysicalStorageBuffer>)>` needs its offsets and strides written out
            Std430: the named struct `struct<list, (ptr<struct<list>, PhysicalStorageBuffer>)>` needs its offsets and strides written out
            Std140: the named struct `struct<list, (ptr<struct<list>, PhysicalStorageBuffer>)>` needs its offsets and strides written out
        "#]],
        );
    }
}
