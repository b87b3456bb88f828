//! The size of a type in `Workgroup` memory, as Vulkan counts it against a limit.

use rustc_hash::FxHashMap;

use super::Rules;
use crate::Type;

/// The room that a type takes under the standard layout of storage buffers. Unlike a buffer, this memory may hold
/// booleans, which take a word each, and types that are too large to lay out.
#[derive(Clone, Copy)]
pub struct Footprint {
    pub bytes: i64,
    alignment: i64,
}

impl Footprint {
    /// `known` keeps the cost linear where aliases nest a type in itself many times over.
    pub fn of<'a>(ty: &'a Type, known: &mut FxHashMap<&'a Type, Footprint>) -> Footprint {
        if let Some(&footprint) = known.get(ty) {
            return footprint;
        }
        let footprint = match ty {
            Type::Array(array) => {
                Footprint::of(&array.element, known).repeated(array.fixed_length().unwrap_or(0), array.stride)
            }
            Type::Matrix(matrix) => Footprint::of(&matrix.column, known).repeated(matrix.columns, None),
            Type::Struct(structure) => {
                let mut whole = Footprint { bytes: 0, alignment: 1 };
                for member in &structure.members {
                    let Footprint { bytes, alignment } = Footprint::of(&member.ty, known);
                    let start = member.offset.map_or(rounded_up(whole.bytes, alignment), i64::from);
                    whole.bytes = whole.bytes.max(start.saturating_add(bytes));
                    whole.alignment = whole.alignment.max(alignment);
                }
                whole
            }
            _ => {
                let (length, scalar) = ty.as_vector().unwrap_or((1, ty));
                let bytes = scalar.width().filter(|&width| width >= 8).unwrap_or(32) / 8;
                Footprint {
                    bytes: i64::from(bytes) * i64::from(length),
                    alignment: Rules::Std430.vector_alignment(bytes, length).into(),
                }
            }
        };
        known.insert(ty, footprint);
        footprint
    }

    fn repeated(self, count: u32, stride: Option<u32>) -> Footprint {
        let stride = stride.map_or(rounded_up(self.bytes, self.alignment), i64::from);
        Footprint { bytes: stride.saturating_mul(count.into()), ..self }
    }
}

fn rounded_up(bytes: i64, alignment: i64) -> i64 {
    bytes.saturating_add(alignment - 1) / alignment * alignment
}
