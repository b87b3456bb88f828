//! Where a memref's elements lie: its strides and its offset, counted in elements.

use spirl_ir::types::MemRefType;

pub(crate) struct Strides {
    pub(crate) steps: Vec<i64>,
    pub(crate) offset: i64,
}

impl Strides {
    /// `None` unless they are all known before the program runs.
    pub(crate) fn of(memref: &MemRefType) -> Option<Strides> {
        let layout = memref.strides()?;
        Some(Strides { steps: layout.strides.into_iter().collect::<Option<_>>()?, offset: layout.offset? })
    }
}

/// The dimensions in the order in which the layout puts them, if all that it does is to permute them.
pub(crate) fn permutation(memref: &MemRefType) -> Option<Vec<usize>> {
    let all: Vec<usize> = (0..memref.shaped.shape.as_ref()?.len()).collect();
    let Some(layout) = &memref.layout else { return Some(all) };
    let order = layout.as_affine_map()?.result_dimensions()?;
    (order.len() == all.len() && all.iter().all(|dimension| order.contains(dimension))).then_some(order)
}
