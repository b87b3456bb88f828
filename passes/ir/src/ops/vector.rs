//! What the attributes of the `vector` dialect's ops mean, and the types that follow from them.

use super::{Choice, DYNAMIC};
use crate::affine::{AffineExpr, AffineMap};
use crate::attrs::Elements;
use crate::types::{Extent, Interned, ShapedType};
use crate::{Attr, Op, OpKind, Type, ValueId, keys};

/// The position that stands for no lane at all, and gives poison.
pub const POISON: i64 = -1;

/// One number in the position of an extraction or an insertion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// May be [`POISON`].
    Static(i64),
    Dynamic(ValueId),
}

/// How a reduction makes one number of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combining {
    Add,
    Mul,
    MinUi,
    MinSi,
    MinNumF,
    MaxUi,
    MaxSi,
    MaxNumF,
    And,
    Or,
    Xor,
    MinimumF,
    MaximumF,
    MinimumNumF,
    MaximumNumF,
}

impl Combining {
    /// One for each word of [`Choice::COMBINING_KIND`]. The early `minf` and `maxf` keep NaNs, as `arith`'s did.
    const BY_WORD: [Combining; 17] = {
        use Combining::*;
        [
            Add,
            Mul,
            MinUi,
            MinSi,
            MinNumF,
            MaxUi,
            MaxSi,
            MaxNumF,
            And,
            Or,
            Xor,
            MinimumF,
            MaximumF,
            MinimumNumF,
            MaximumNumF,
            MinimumF,
            MaximumF,
        ]
    };

    pub fn attr(self) -> Attr {
        Choice::COMBINING_KIND.attr(self as usize)
    }

    /// Whether it is defined for this type of element.
    pub fn suits(self, element: &Type) -> bool {
        use Combining::*;
        let is_whole = matches!(element, Type::Int(_) | Type::Index);
        let is_float = element.as_float().is_some();
        match self {
            Add | Mul => is_whole || is_float,
            MinUi | MinSi | MaxUi | MaxSi | And | Or | Xor => is_whole,
            MinNumF | MaxNumF | MinimumF | MaximumF | MinimumNumF | MaximumNumF => is_float,
        }
    }

    /// The op of `arith` that combines two elements. `minnumf` may give either zero, so the kinds that pass over
    /// NaN and also order zeros take [one more step](Self::orders_zeros).
    pub fn scalar_op(self, element: &Type) -> OpKind {
        let is_float = element.as_float().is_some();
        match self {
            Combining::Add if is_float => OpKind::ArithAddF,
            Combining::Add => OpKind::ArithAddI,
            Combining::Mul if is_float => OpKind::ArithMulF,
            Combining::Mul => OpKind::ArithMulI,
            Combining::MinUi => OpKind::ArithMinUI,
            Combining::MinSi => OpKind::ArithMinSI,
            Combining::MaxUi => OpKind::ArithMaxUI,
            Combining::MaxSi => OpKind::ArithMaxSI,
            Combining::And => OpKind::ArithAndI,
            Combining::Or => OpKind::ArithOrI,
            Combining::Xor => OpKind::ArithXOrI,
            Combining::MinNumF | Combining::MinimumNumF => OpKind::ArithMinNumF,
            Combining::MaxNumF | Combining::MaximumNumF => OpKind::ArithMaxNumF,
            Combining::MinimumF => OpKind::ArithMinimumF,
            Combining::MaximumF => OpKind::ArithMaximumF,
        }
    }

    /// Whether it puts -0 below +0.
    pub fn orders_zeros(self) -> bool {
        matches!(self, Combining::MinimumF | Combining::MaximumF | Combining::MinimumNumF | Combining::MaximumNumF)
    }
}

impl Attr {
    /// `array<i64: 1, 2>`
    pub fn i64_array(numbers: impl IntoIterator<Item = i64>) -> Attr {
        let bits = numbers.into_iter().map(i64::cast_unsigned).collect();
        Attr::DenseArray(Interned::new(Elements { ty: Type::I64, bits }))
    }

    /// The numbers of `array<i64: 1, 2>` or of `[1, 2]`.
    pub fn as_integers(&self) -> Option<Vec<i64>> {
        match self {
            Attr::DenseArray(array) => Some(array.bits.iter().map(|bits| bits.cast_signed()).collect()),
            _ => self.as_array()?.iter().map(Attr::as_int).collect(),
        }
    }
}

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
    /// The numbers in a list such as `permutation` or `offsets`.
    pub fn integers(self, name: &str) -> Vec<i64> {
        self.attr(name).and_then(Attr::as_integers).unwrap_or_default()
    }

    /// Where an op that extracts or inserts does so.
    pub fn vector_position(self) -> Vec<Position> {
        let mut given = self.operand_group("position").iter().map(|&value| Position::Dynamic(value));
        if matches!(self.kind(), OpKind::VecExtractElement | OpKind::VecInsertElement) {
            return given.collect();
        }
        let position = |number: i64| match number.cast_unsigned() {
            DYNAMIC => given.next(),
            _ => Some(Position::Static(number)),
        };
        self.integers(keys::STATIC_POSITION).into_iter().filter_map(position).collect()
    }

    pub fn combining_kind(self) -> Combining {
        match self.attr(keys::KIND) {
            Some(&Attr::Choice(choice, position)) if *choice == Choice::COMBINING_KIND => Combining::BY_WORD[position],
            _ => Combining::Add,
        }
    }

    /// For each operand of a contraction, the map from the iterators to its dimensions.
    pub fn indexing_maps(self) -> Vec<&'a AffineMap> {
        self.elements_of(keys::INDEXING_MAPS).iter().filter_map(as_map).collect()
    }

    /// For each iterator of a contraction, whether it is reduced.
    pub fn reduction_iterators(self) -> Vec<bool> {
        let is_reduced = |iterator| Choice::ITERATOR_TYPE.word(iterator) == Some("reduction");
        self.elements_of(keys::ITERATOR_TYPES).iter().map(is_reduced).collect()
    }

    /// The map of a transfer, from the memref's dimensions to the vector's. The constant 0 is a broadcast.
    pub fn permutation_map(self) -> Option<&'a AffineMap> {
        as_map(self.attr(keys::PERMUTATION_MAP)?)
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

pub(crate) fn as_map(attr: &Attr) -> Option<&AffineMap> {
    if let Attr::AffineMap(map) = attr { Some(map) } else { None }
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
    fn each_kind_has_its_own_word() {
        for (kind, word) in Combining::BY_WORD.iter().zip(Choice::COMBINING_KIND.words).take(15) {
            assert_eq!(format!("{kind:?}").to_lowercase(), *word);
            assert_eq!(Choice::COMBINING_KIND.word(&kind.attr()), Some(*word));
        }
    }

    #[test]
    fn a_mask_follows_the_memref() {
        let results = vec![AffineExpr::Dimension(2), AffineExpr::Constant(0), AffineExpr::Dimension(0)];
        let map = AffineMap { dimensions: 3, symbols: 0, results };
        let mask = transfer_mask_type(&Type::vector_of(&[2, 3, 4], Type::F32), &map);
        assert_eq!(mask, Some(Type::vector_of(&[4, 2], Type::BOOL)));
    }
}
