//! Whether the offsets and strides that are written in a type keep to a set of rules.

use super::{Rules, matrix_lines};
use crate::Type;
use crate::enums::{Decoration, StorageClass};
use crate::types::{ArrayType, Decorated, MatrixType, Member, StructType};

/// What a device accepts in one buffer.
#[derive(Clone, Copy)]
pub struct LayoutCheck {
    pub rules: Rules,
    /// For what the physical pointers in the buffer lead to.
    pub behind_pointers: Rules,
    /// Whether a member that is a vector needs only the alignment of its components.
    pub relaxes_vectors: bool,
}

/// In bytes.
#[derive(Clone, Copy)]
struct Measure {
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

/// A measure, or what is wrong with the type.
type Measured = Result<Measure, String>;

impl LayoutCheck {
    /// The first thing that is wrong with `ty`, as a clause. A part with no offsets or strides has no known size.
    pub fn problem(self, ty: &Type) -> Option<String> {
        self.measure(ty, &[], Starts::ALIGNED).err()
    }

    /// Of arrays, structs and matrices.
    fn least_alignment(self) -> u64 {
        self.rules.around(1).into()
    }

    /// `decorations` are those of the member that `ty` is, or is an element of.
    fn measure(self, ty: &Type, decorations: &[Decorated], starts: Starts) -> Measured {
        match ty {
            Type::Struct(structure) => self.structure(structure, starts),
            Type::Array(array) => self.array(ty, array, decorations, starts),
            Type::Matrix(matrix) => self.matrix(ty, matrix, decorations),
            Type::Pointer(pointer) => {
                if pointer.class == StorageClass::PhysicalStorageBuffer {
                    LayoutCheck { rules: self.behind_pointers, ..self }.measure(
                        &pointer.pointee,
                        &[],
                        Starts::ALIGNED,
                    )?;
                }
                Ok(Measure { size: Some(8), alignment: 8 })
            }
            _ => Ok(self.vector(ty.as_vector().map_or(1, |(length, _)| length), ty)),
        }
    }

    /// The measure of `length` of the scalars in `ty`.
    fn vector(self, length: u32, ty: &Type) -> Measure {
        let Some(bits) = ty.scalar().width() else { return Measure { size: None, alignment: 1 } };
        let bytes = bits.div_ceil(8);
        let alignment = self.rules.vector_alignment(bytes, length).max(1).into();
        Measure { size: Some(u64::from(bytes) * u64::from(length)), alignment }
    }

    fn array(self, ty: &Type, array: &ArrayType, decorations: &[Decorated], starts: Starts) -> Measured {
        let mut element_starts = starts;
        for index in 1..array.fixed_length().unwrap_or(1).min(16) {
            element_starts.0 |= starts.after(u64::from(index) * u64::from(array.stride.unwrap_or(0))).0;
        }
        let element = self.measure(&array.element, decorations, element_starts)?;
        let alignment = element.alignment.max(self.least_alignment());
        let Some(stride) = array.stride.map(u64::from) else { return Ok(Measure { size: None, alignment }) };
        check_stride(ty, stride, Measure { alignment, ..element })?;
        let before_last = array.fixed_length().map(|length| u64::from(length.saturating_sub(1)) * stride);
        Ok(Measure { size: before_last.zip(element.size).map(|(before, last)| before.saturating_add(last)), alignment })
    }

    fn matrix(self, ty: &Type, matrix: &MatrixType, decorations: &[Decorated]) -> Measured {
        let find = |decoration| decorations.iter().find(|each| each.decoration == decoration);
        let is_row_major = find(Decoration::RowMajor).is_some();
        let (count, length) = matrix_lines(matrix, is_row_major);
        let line = self.vector(length, &matrix.column);
        let alignment = line.alignment.max(self.least_alignment());
        let stride = find(Decoration::MatrixStride).and_then(|each| u32::try_from(each.value.as_ref()?.as_int()?).ok());
        let Some(stride) = stride.map(u64::from) else { return Ok(Measure { size: None, alignment }) };
        check_stride(ty, stride, Measure { alignment, ..line })?;
        let last = if is_row_major { line.size } else { Some(stride) };
        Ok(Measure { size: last.map(|last| u64::from(count.saturating_sub(1)) * stride + last), alignment })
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
        let is_scalar = self.rules == Rules::Scalar;
        let mut whole = Measure { size: Some(0), alignment: self.least_alignment() };
        // The last member of known size, and the first byte after it and its padding.
        let mut taken = (0, 0);
        for (index, member) in members {
            let ty = &member.ty;
            let offset = member.offset.map(u64::from);
            let starts = offset.map_or(Starts::UNKNOWN, |offset| starts.after(offset));
            let Measure { size, alignment } = self.measure(ty, &member.decorations, starts)?;
            let end = offset.zip(size).map(|(offset, size)| offset.saturating_add(size));
            whole = Measure { size: end, alignment: whole.alignment.max(alignment) };
            let Some(offset) = offset else { continue };

            let is_relaxed = self.relaxes_vectors && !is_scalar && matches!(ty, Type::Vector(_));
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
            if matches!(ty, Type::Array(array) if array.length.is_none()) {
                taken = (index, u64::MAX);
                continue;
            }
            let padding = if !is_scalar && matches!(ty, Type::Array(_) | Type::Struct(_)) { alignment } else { 1 };
            taken = end.and_then(|end| end.checked_next_multiple_of(padding)).map_or(taken, |end| (index, end));
        }
        Ok(whole)
    }
}

fn check_stride(ty: &Type, stride: u64, element: Measure) -> Result<(), String> {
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
