//! Where the elements of a memref lie, and what the ops that make views say of that.
//!
//! In a type, a size, a stride or an offset is an `Option`, in which `None` stands for `?`.

use std::ops::Range;

use crate::affine::{AffineExpr, Operator};
use crate::attrs::StridedLayout;
use crate::ops::DYNAMIC;
use crate::types::{Extent, Interned, MemRefType, ShapedType};
use crate::{Attr, Op, Type, ValueId, keys};

/// An entry of a list such as `[4, %n]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mixed {
    Known(i64),
    Given(ValueId),
}

impl Mixed {
    pub fn known(self) -> Option<i64> {
        if let Mixed::Known(number) = self { Some(number) } else { None }
    }

    pub fn given(self) -> Option<ValueId> {
        if let Mixed::Given(value) = self { Some(value) } else { None }
    }
}

/// As types multiply: zero times `?` is zero.
pub fn product(a: Option<i64>, b: Option<i64>) -> Option<i64> {
    if a == Some(0) || b == Some(0) { Some(0) } else { a?.checked_mul(b?) }
}

fn sum(a: Option<i64>, b: Option<i64>) -> Option<i64> {
    a?.checked_add(b?)
}

/// What a `memref.prefetch` writes for `false` and for `true` in the attribute of that name.
pub(crate) fn prefetch_words(name: &str) -> Option<[&'static str; 2]> {
    match name {
        keys::IS_WRITE => Some(["read", "write"]),
        keys::IS_DATA_CACHE => Some(["instr", "data"]),
        _ => None,
    }
}

impl Type {
    pub fn as_memref(&self) -> Option<&MemRefType> {
        if let Type::MemRef(memref) = self { Some(memref) } else { None }
    }
}

impl MemRefType {
    /// `None` if it has no rank.
    pub fn sizes(&self) -> Option<Vec<Option<i64>>> {
        let size = |extent: &Extent| if let Extent::Fixed(size) = *extent { Some(size.cast_signed()) } else { None };
        Some(self.shaped.shape.as_ref()?.iter().map(size).collect())
    }

    /// `None` if it has no rank, or a layout that no strides describe.
    pub fn strides(&self) -> Option<StridedLayout> {
        let sizes = self.sizes()?;
        match &self.layout {
            None => Some(StridedLayout::dense(&sizes)),
            Some(Attr::Strided(layout)) => Some(StridedLayout::clone(layout)),
            Some(Attr::AffineMap(map)) => {
                let [position] = &map.results[..] else { return None };
                let mut layout = StridedLayout { strides: vec![Some(0); sizes.len()], offset: Some(0) };
                layout.add(position, Some(1))?;
                Some(layout)
            }
            Some(_) => None,
        }
    }

    /// A memref of the same elements in the same memory. With no layout, its rows follow each other.
    pub fn reshaped(&self, sizes: &[Option<i64>], layout: Option<StridedLayout>) -> Type {
        let extent = |size: &Option<i64>| size.map_or(Extent::Dynamic, |size| Extent::Fixed(size.cast_unsigned()));
        Type::MemRef(Interned::new(MemRefType {
            shaped: ShapedType {
                shape: Some(sizes.iter().map(extent).collect()),
                element: self.shaped.element.clone(),
            },
            layout: layout.map(|layout| Attr::Strided(Interned::new(layout))),
            memory_space: self.memory_space.clone(),
        }))
    }
}

impl StridedLayout {
    /// That of rows that follow each other. MLIR takes an empty dimension for one of unknown size.
    pub fn dense(sizes: &[Option<i64>]) -> StridedLayout {
        let mut strides = vec![Some(1); sizes.len()];
        for inner in (1..sizes.len()).rev() {
            strides[inner - 1] = product(strides[inner], sizes[inner].filter(|&size| size > 0));
        }
        StridedLayout { strides, offset: Some(0) }
    }

    /// That of a subview that drops no dimension.
    pub fn sliced(&self, offsets: &[Mixed], steps: &[Mixed]) -> StridedLayout {
        let mut sliced = StridedLayout { strides: Vec::new(), offset: self.offset };
        for ((&stride, offset), step) in self.strides.iter().zip(offsets).zip(steps) {
            sliced.offset = sum(sliced.offset, product(offset.known(), stride));
            sliced.strides.push(product(step.known(), stride));
        }
        sliced
    }

    /// Adds `factor` times a position. `None` unless that is linear in the dimensions.
    fn add(&mut self, position: &AffineExpr, factor: Option<i64>) -> Option<()> {
        if let Some((lhs, rhs)) = position.operands_of(Operator::Add) {
            self.add(lhs, factor)?;
            return self.add(rhs, factor);
        }
        if let Some((term, inner)) = position.operands_of(Operator::Mul) {
            return self.add(term, product(factor, inner.as_constant()));
        }
        match *position {
            AffineExpr::Dimension(dimension) => {
                let stride = self.strides.get_mut(dimension as usize)?;
                *stride = sum(*stride, factor);
            }
            AffineExpr::Binary(_) => return None,
            _ => self.offset = sum(self.offset, product(factor, position.as_constant())),
        }
        Some(())
    }
}

impl Op<'_> {
    /// A list such as `static_sizes`, with the operands that stand in it. It is empty if the op has none of that name.
    pub fn mixed_list(self, name: &str) -> Vec<Mixed> {
        let Some(Attr::DenseArray(list)) = self.attr(name) else { return Vec::new() };
        let mut operands = self.operand_group(name.trim_start_matches("static_")).iter().copied();
        let entry = |&bits: &u64| match bits {
            DYNAMIC => operands.next().map(Mixed::Given),
            _ => Some(Mixed::Known(bits.cast_signed())),
        };
        list.bits.iter().filter_map(entry).collect()
    }

    /// For `memref.expand_shape` and `collapse_shape`, the dimensions that make up each one of the lower rank. `None`
    /// unless the groups count up from zero.
    pub fn reassociation(self) -> Option<Vec<Range<usize>>> {
        let mut groups = Vec::new();
        let mut next = 0;
        for group in self.attr(keys::REASSOCIATION)?.as_array()? {
            let first = next;
            for dimension in group.as_array()? {
                if *dimension != Attr::Int(next as i64, Type::I64) {
                    return None;
                }
                next += 1;
            }
            groups.push(first..next);
        }
        Some(groups)
    }

    /// For `memref.transpose`, the source's dimension behind each of the result's. `None` if the map is no permutation.
    pub fn permutation(self) -> Option<Vec<usize>> {
        let map = self.attr(keys::PERMUTATION)?.as_affine_map()?;
        let order = map.result_dimensions()?;
        let mut is_taken = vec![false; map.dimensions as usize];
        for &dimension in &order {
            if std::mem::replace(is_taken.get_mut(dimension)?, true) {
                return None;
            }
        }
        (order.len() == is_taken.len() && map.symbols == 0).then_some(order)
    }

    /// For `memref.subview`, the source's dimension behind each of the result's. The others have size 1. Where the
    /// sizes leave a choice, the strides decide. `None` if the sizes allow none.
    pub fn kept_dimensions(self) -> Option<Vec<usize>> {
        let result = self.result().ty().as_memref()?;
        let (sizes, kept_sizes) = (self.mixed_list(keys::STATIC_SIZES), result.sizes()?);
        let keep = |also: &dyn Fn(usize, usize) -> bool| {
            let mut kept = Vec::new();
            for (dimension, size) in sizes.iter().enumerate().rev() {
                let next = kept_sizes.len().checked_sub(kept.len() + 1);
                if next.is_some_and(|next| kept_sizes[next] == size.known() && also(dimension, next)) {
                    kept.push(dimension);
                } else if size.known() != Some(1) {
                    return None;
                }
            }
            kept.reverse();
            (kept.len() == kept_sizes.len()).then_some(kept)
        };
        let by_strides = || {
            let source = self.operand_type(0).as_memref()?.strides()?;
            let sliced = source.sliced(&self.mixed_list(keys::STATIC_OFFSETS), &self.mixed_list(keys::STATIC_STRIDES));
            let written = result.strides()?;
            keep(&|dimension, next| sliced.strides.get(dimension) == written.strides.get(next))
        };
        by_strides().or_else(|| keep(&|_, _| true))
    }
}

#[cfg(test)]
mod tests {
    use spirl_syntax::Tree;

    use crate::{File, Op};

    fn of_last<T>(text: &str, ask: impl Fn(Op<'_>) -> T) -> T {
        let file = File::read(&Tree::parse(text), None);
        ask(file.parts[0].body.root().children().next_back().unwrap())
    }

    #[test]
    fn every_layout_gives_its_strides() {
        for (ty, strides) in [
            ("?x3x4xi8", Some("strided<[12, 4, 1]>")),
            ("2x?x4xi8", Some("strided<[?, 4, 1]>")),
            ("2x2xi8, affine_map<(i, j) -> (-i + 8 * (j + 1) - 2)>", Some("strided<[-1, 8], offset: 6>")),
            ("2x2xi8, affine_map<(i, j)[a, b] -> (i * a + b + j)>", Some("strided<[?, 1], offset: ?>")),
            ("2x2xi8, affine_map<(i, j) -> (j, i)>", None),
            ("2xi8, affine_map<(i) -> (i mod 2)>", None),
            ("*xi8", None),
        ] {
            let found =
                of_last(&format!(r#""a.b"() : () -> memref<{ty}>"#), |op| op.result().ty().as_memref()?.strides());
            assert_eq!(found.map(|layout| layout.to_string()).as_deref(), strides, "{ty}");
        }
    }

    #[test]
    fn strides_tell_which_dimension_is_dropped() {
        for (stride, kept) in [(12, [0, 2]), (4, [1, 2])] {
            let text = format!(
                "%0 = memref.alloca() : memref<2x3x4xi8>
                %1 = memref.subview %0[0, 0, 0] [1, 1, 4] [1, 1, 1] : memref<2x3x4xi8> to memref<1x4xi8, strided<[{stride}, 1]>>"
            );
            assert_eq!(of_last(&text, |op| op.kept_dimensions()), Some(kept.to_vec()));
        }
    }
}
