//! Where a memref's elements lie: its strides and its offset, counted in elements.

use spirl_ir::Attr;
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
        let strides = match &memref.layout {
            None => dense(shape),
            Some(Attr::Opaque(layout)) => strided(&layout.0).or_else(|| affine(&layout.0, shape.len())),
            Some(_) => None,
        };
        strides.filter(|strides| strides.steps.len() == shape.len())
    }
}

/// The dimensions in the order in which the layout puts them, if all that it does is to permute them.
pub(crate) fn permutation(memref: &MemRefType) -> Option<Vec<usize>> {
    let all: Vec<usize> = (0..memref.shaped.shape.as_ref()?.len()).collect();
    let Some(layout) = &memref.layout else { return Some(all) };
    let Attr::Opaque(layout) = layout else { return None };
    let (_, results) = layout.0.strip_prefix("affine_map<")?.strip_suffix(")>")?.split_once("-> (")?;
    let order: Vec<usize> =
        results.split(", ").map(|each| each.strip_prefix('d')?.parse().ok()).collect::<Option<_>>()?;
    (order.len() == all.len() && all.iter().all(|dimension| order.contains(dimension))).then_some(order)
}

fn dense(shape: &[Extent]) -> Option<Strides> {
    let (mut steps, mut next) = (Vec::new(), Some(1_i64));
    for extent in shape.iter().rev() {
        steps.push(next?);
        next = if let Extent::Fixed(extent) = *extent { next?.checked_mul(extent.try_into().ok()?) } else { None };
    }
    steps.reverse();
    Some(Strides { steps, offset: 0 })
}

/// `strided<[8, 1], offset: 2>`
fn strided(text: &str) -> Option<Strides> {
    let text = text.strip_prefix("strided<")?.replace(' ', "");
    let (steps, rest) = text.strip_prefix('[')?.strip_suffix('>')?.split_once(']')?;
    let offset = if rest.is_empty() { 0 } else { rest.strip_prefix(",offset:")?.parse().ok()? };
    Some(Strides { steps: steps.split_terminator(',').map(|step| step.parse().ok()).collect::<Option<_>>()?, offset })
}

/// `affine_map<(d0, d1) -> (d0 * 8 + d1 + 2)>`: a sum of products, each with one dimension at most.
fn affine(text: &str, rank: usize) -> Option<Strides> {
    let (_, sum) = text.strip_prefix("affine_map<")?.strip_suffix(")>")?.split_once("-> (")?;
    let mut strides = Strides { steps: vec![0; rank], offset: 0 };
    for product in sum.replace(" - ", " + -1 * ").replace("-d", "-1 * d").split(" + ") {
        let (mut dimension, mut coefficient) = (None, 1_i64);
        for factor in product.split(" * ") {
            match factor.strip_prefix('d') {
                Some(number) if dimension.is_none() => dimension = Some(number.parse::<usize>().ok()?),
                _ => coefficient = coefficient.checked_mul(factor.parse().ok()?)?,
            }
        }
        let total = dimension.map_or(Some(&mut strides.offset), |dimension| strides.steps.get_mut(dimension))?;
        *total = total.checked_add(coefficient)?;
    }
    Some(strides)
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

    #[test]
    fn written_layouts() {
        assert_eq!(strided("strided<[8, -1], offset: 2>"), strides(&[8, -1], 2));
        assert_eq!(strided("strided<[]>"), strides(&[], 0));
        assert_eq!(strided("strided<[1], offset: ?>"), None);
        assert_eq!(affine("affine_map<(d0, d1) -> (-d0 + 8 * d1 - 2)>", 2), strides(&[-1, 8], -2));
        assert_eq!(affine("affine_map<(d0, d1) -> (d1, d0)>", 2), None);
        assert_eq!(affine("affine_map<(d0) -> (d0 mod 2)>", 1), None);
    }
}
