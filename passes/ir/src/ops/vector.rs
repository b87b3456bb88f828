//! What the attributes of the `vector` dialect's ops mean, and the types that follow from them.

use super::{Choice, DYNAMIC};
use crate::affine::{AffineExpr, AffineMap};
use crate::memrefs::Mixed;
use crate::types::{Extent, Interned, ShapedType};
use crate::{Attr, Op, OpKind, Type, keys};

/// The position that stands for no lane at all, and gives poison.
pub const POISON: i64 = -1;

impl Type {
    /// A vector of any rank, 0 too.
    pub fn vector_of(shape: &[u64], element: Type) -> Type {
        vector_with(shape.iter().map(|&size| Extent::Fixed(size)).collect(), element)
    }

    /// The sizes of a vector, unless one is scalable.
    pub fn vector_shape(&self) -> Option<Vec<u64>> {
        if let Type::Vector(vector) = self { vector.fixed_shape() } else { None }
    }
}

impl<'a> Op<'a> {
    /// Where an op that extracts or inserts does so. A number may be [`POISON`].
    pub fn vector_position(self) -> Vec<Mixed> {
        let mut given = self.operand_group("position").iter().map(|&value| Mixed::Given(value));
        if matches!(self.kind(), OpKind::VecExtractElement | OpKind::VecInsertElement) {
            return given.collect();
        }
        let position = |number: i64| match number.cast_unsigned() {
            DYNAMIC => given.next(),
            _ => Some(Mixed::Known(number)),
        };
        self.integers(keys::STATIC_POSITION).into_iter().filter_map(position).collect()
    }

    /// For each operand of a contraction, the map from the iterators to its dimensions.
    pub fn indexing_maps(self) -> Vec<&'a AffineMap> {
        self.elements_of(keys::INDEXING_MAPS).iter().filter_map(Attr::as_affine_map).collect()
    }

    /// For each iterator of a contraction, whether it is reduced.
    pub fn reduction_iterators(self) -> Vec<bool> {
        let is_reduced = |iterator| Choice::ITERATOR_TYPE.word(iterator) == Some("reduction");
        self.elements_of(keys::ITERATOR_TYPES).iter().map(is_reduced).collect()
    }

    /// The map of a transfer, from the memref's dimensions to the vector's. The constant 0 is a broadcast.
    pub fn permutation_map(self) -> Option<&'a AffineMap> {
        self.attr(keys::PERMUTATION_MAP)?.as_affine_map()
    }

    /// For each result of a transfer's map, whether it is promised to stay within the memref.
    pub fn in_bounds(self) -> Vec<bool> {
        self.elements_of(keys::IN_BOUNDS).iter().map(|flag| *flag == Attr::bool(true)).collect()
    }

    /// The op in a `vector.mask`, whose results are the mask's own. The `vector.yield` of them may be left out.
    pub fn masked_op(self) -> Option<Op<'a>> {
        self.children().next().filter(|first| first.kind() != OpKind::VecYield)
    }

    /// The types of a transfer's memref and of its vector.
    pub fn transferred_types(self) -> (&'a Type, &'a Type) {
        match self.kind() {
            OpKind::VecTransferRead => (self.operand_type(0), self.result().ty()),
            _ => (self.operand_type(1), self.operand_type(0)),
        }
    }

    fn elements_of(self, name: &str) -> &'a [Attr] {
        self.attr(name).and_then(Attr::as_array).unwrap_or_default()
    }
}

fn vector_with(shape: Vec<Extent>, element: Type) -> Type {
    Type::Vector(Interned::new(ShapedType { shape: Some(shape), element }))
}

fn extents(vector: &Type) -> Option<&[Extent]> {
    if let Type::Vector(vector) = vector { vector.shape.as_deref() } else { None }
}

/// What a position of `depth` numbers leads to in a vector.
pub fn extracted_type(vector: &Type, depth: usize) -> Option<Type> {
    let element = vector.scalar().clone();
    Some(match extents(vector)?.get(depth..)? {
        [] => element,
        rest => vector_with(rest.to_vec(), element),
    })
}

/// The result of a shuffle that picks `count` lanes or rows.
pub fn shuffled_type(lhs: &Type, count: usize) -> Option<Type> {
    let row = extents(lhs)?.iter().skip(1).copied();
    Some(vector_with([Extent::Fixed(count as u64)].into_iter().chain(row).collect(), lhs.scalar().clone()))
}

/// The result of an outer product, whose `rhs` may be a scalar.
pub fn outer_product_type(lhs: &Type, rhs: &Type) -> Option<Type> {
    let shape = [extents(lhs)?, extents(rhs).unwrap_or_default()].concat();
    Some(vector_with(shape, lhs.scalar().clone()))
}

/// The map of a transfer that writes none: the vector lies along the memref's last dimensions. `None` if there are
/// too few of those.
pub(crate) fn implied_map(memref: &Type, vector: &Type) -> Option<AffineMap> {
    let memref = memref.as_shaped()?;
    let dimensions = memref.shape.as_ref()?.len() as u32;
    let moved = extents(vector)?.len().checked_sub(extents(&memref.element).map_or(0, <[_]>::len))?;
    let results = match dimensions.checked_sub(moved as u32) {
        Some(first) => (first..dimensions).map(AffineExpr::Dimension).collect(),
        None if extents(vector)? == [Extent::Fixed(1)] => vec![AffineExpr::Constant(0)],
        None => return None,
    };
    Some(AffineMap { dimensions, symbols: 0, results })
}

/// A transfer's mask lies as the memref does: it is not permuted, and has nothing for what is broadcast.
pub fn transfer_mask_type(vector: &Type, map: &AffineMap) -> Option<Type> {
    let mut moved = Vec::new();
    for (result, &extent) in map.results.iter().zip(extents(vector)?) {
        if let AffineExpr::Dimension(dimension) = *result {
            moved.push((dimension, extent));
        }
    }
    moved.sort_by_key(|&(dimension, _)| dimension);
    let mut shape: Vec<Extent> = moved.into_iter().map(|(_, extent)| extent).collect();
    if shape.is_empty() {
        shape.push(Extent::Fixed(1));
    }
    Some(vector_with(shape, Type::BOOL))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mask_follows_the_memref() {
        let results = vec![AffineExpr::Dimension(2), AffineExpr::Constant(0), AffineExpr::Dimension(0)];
        let map = AffineMap { dimensions: 3, symbols: 0, results };
        let mask = transfer_mask_type(&Type::vector_of(&[2, 3, 4], Type::F32), &map);
        assert_eq!(mask, Some(Type::vector_of(&[4, 2], Type::BOOL)));
    }
}
