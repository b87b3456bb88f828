//! Where a memref's elements lie: its strides and its offset, counted in elements.

use spirl_ir::Attr;
use spirl_ir::affine::{AffineExpr, Operator};
use spirl_ir::types::{Extent, MemRefType};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Strides {
    pub(crate) steps: Vec<i64>,
    pub(crate) offset: i64,
}

impl Strides {
    /// `None` unless they are all known before the program runs.
    pub(crate) fn of(memref: &MemRefType) -> Option<Strides> {
        let shape = memref.shaped.shape.as_ref()?;
        match &memref.layout {
            None => dense(shape),
            Some(Attr::Strided(layout)) => {
                Some(Strides { steps: layout.strides.iter().copied().collect::<Option<_>>()?, offset: layout.offset? })
            }
            Some(Attr::AffineMap(map)) => {
                let [position] = &map.results[..] else { return None };
                let mut strides = Strides { steps: vec![0; shape.len()], offset: 0 };
                strides.add(position, 1).map(|()| strides)
            }
            Some(_) => None,
        }
    }

    /// Adds `factor` times a position. `None` unless that is linear in the dimensions, and has no symbol.
    fn add(&mut self, position: &AffineExpr, factor: i64) -> Option<()> {
        if let Some((lhs, rhs)) = position.operands_of(Operator::Add) {
            return self.add(lhs, factor).and_then(|()| self.add(rhs, factor));
        }
        if let Some((term, inner)) = position.with_constant(Operator::Mul) {
            return self.add(term, factor.checked_mul(inner)?);
        }
        let (total, added) = match *position {
            AffineExpr::Dimension(dimension) => (self.steps.get_mut(dimension as usize)?, factor),
            AffineExpr::Constant(value) => (&mut self.offset, factor.checked_mul(value)?),
            _ => return None,
        };
        *total = total.checked_add(added)?;
        Some(())
    }
}

/// The dimensions in the order in which the layout puts them, if all that it does is to permute them.
pub(crate) fn permutation(memref: &MemRefType) -> Option<Vec<usize>> {
    let all: Vec<usize> = (0..memref.shaped.shape.as_ref()?.len()).collect();
    let Some(layout) = &memref.layout else { return Some(all) };
    let Attr::AffineMap(map) = layout else { return None };
    let dimension = |result: &AffineExpr| if let AffineExpr::Dimension(n) = *result { Some(n as usize) } else { None };
    let order: Vec<usize> = map.results.iter().map(dimension).collect::<Option<_>>()?;
    (order.len() == all.len() && all.iter().all(|dimension| order.contains(dimension))).then_some(order)
}

fn dense(shape: &[Extent]) -> Option<Strides> {
    let mut steps = Vec::new();
    let mut next = Some(1_i64);
    for extent in shape.iter().rev() {
        steps.push(next?);
        next = if let Extent::Fixed(extent) = *extent { next?.checked_mul(extent.try_into().ok()?) } else { None };
    }
    steps.reverse();
    Some(Strides { steps, offset: 0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn strides(steps: &[i64], offset: i64) -> Option<Strides> {
        Some(Strides { steps: steps.to_vec(), offset })
    }

    #[test]
    fn only_the_first_extent_may_be_dynamic() {
        assert_eq!(dense(&[Extent::Dynamic, Extent::Fixed(3), Extent::Fixed(4)]), strides(&[12, 4, 1], 0));
        assert_eq!(dense(&[Extent::Fixed(3), Extent::Dynamic]), None);
    }

    fn of(ty: &str) -> Option<Strides> {
        let file = spirl_ir::File::read(&spirl_syntax::Tree::parse(&format!(r#""a.b"() : () -> {ty}"#)), None);
        let op = file.parts[0].body.root().children().next().unwrap();
        let spirl_ir::Type::MemRef(memref) = op.result().ty() else { panic!("`{ty}` is no memref") };
        Strides::of(memref)
    }

    #[test]
    fn written_layouts() {
        assert_eq!(of("memref<2x2xi8, strided<[8, -1], offset: 2>>"), strides(&[8, -1], 2));
        assert_eq!(of("memref<i8, strided<[]>>"), strides(&[], 0));
        assert_eq!(of("memref<2xi8, strided<[1], offset: ?>>"), None);
        assert_eq!(of("memref<2x2xi8, affine_map<(i, j) -> (-i + 8 * (j + 1) - 2)>>"), strides(&[-1, 8], 6));
        assert_eq!(of("memref<2x2xi8, affine_map<(i, j) -> (j, i)>>"), None);
        assert_eq!(of("memref<2xi8, affine_map<(i) -> (i mod 2)>>"), None);
    }
}
