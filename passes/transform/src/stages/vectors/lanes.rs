//! A vector as a list of where its lanes are. Rearranging one creates no op.

use smallvec::{SmallVec, smallvec};
use spirl_ir::{Type, ValueId};

pub(super) type Shape = SmallVec<[usize; 4]>;

/// One coordinate for each dimension of a shape.
pub(super) type Point = SmallVec<[usize; 4]>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Lane {
    /// A scalar, or a vector that SPIR-V has.
    pub(super) piece: ValueId,
    pub(super) index: u32,
}

impl Lane {
    pub(super) fn of(scalar: ValueId) -> Lane {
        Lane { piece: scalar, index: 0 }
    }
}

/// A scalar is a vector with no dimensions.
#[derive(Clone)]
pub(super) struct Vector {
    pub(super) shape: Shape,
    pub(super) element: Type,
    /// In the order of [`points`].
    pub(super) lanes: Vec<Lane>,
}

impl Vector {
    pub(super) fn of_scalars(shape: &[usize], element: Type, scalars: impl IntoIterator<Item = ValueId>) -> Vector {
        Vector { shape: shape.into(), element, lanes: scalars.into_iter().map(Lane::of).collect() }
    }

    /// Where a point is in `lanes`. Further coordinates are ignored, and missing ones are zero.
    pub(super) fn offset(&self, point: &[usize]) -> usize {
        let mut offset = 0;
        for (dimension, length) in self.shape.iter().enumerate() {
            offset = offset * length + point.get(dimension).unwrap_or(&0);
        }
        offset
    }

    pub(super) fn at(&self, point: &[usize]) -> Lane {
        self.lanes[self.offset(point)]
    }

    /// A vector of the same element.
    pub(super) fn with_lanes(&self, shape: &[usize], lanes: impl IntoIterator<Item = Lane>) -> Vector {
        Vector { shape: shape.into(), element: self.element.clone(), lanes: lanes.into_iter().collect() }
    }

    /// A vector each of whose points has the lane that this one has at `source` of it.
    pub(super) fn rearranged(&self, shape: &[usize], mut source: impl FnMut(Point) -> Point) -> Vector {
        self.with_lanes(shape, points(shape).map(|point| self.at(&source(point))))
    }

    /// Repeated along new outer dimensions, and along its own of length 1.
    pub(super) fn broadcast(&self, shape: &[usize]) -> Vector {
        let added = shape.len().saturating_sub(self.shape.len());
        self.rearranged(shape, |point| point[added..].iter().zip(&self.shape).map(|(at, length)| at % length).collect())
    }

    /// What has these outer coordinates.
    pub(super) fn inner(&self, outer: &[usize]) -> Vector {
        let shape = &self.shape[outer.len()..];
        self.with_lanes(shape, self.lanes[self.offset(outer)..][..shape.iter().product()].iter().copied())
    }

    /// The reverse of [`inner`](Self::inner).
    pub(super) fn set_inner(&mut self, outer: &[usize], inner: &Vector) {
        let start = self.offset(outer);
        self.lanes[start..][..inner.lanes.len()].copy_from_slice(&inner.lanes);
    }

    /// With the dimension `order[n]` as its n-th.
    pub(super) fn transposed(&self, order: &[usize]) -> Vector {
        self.rearranged(&pick(&self.shape, order), |point| place(&point, order, self.shape.len()))
    }
}

/// All points of a shape, the last coordinate changing fastest.
pub(super) fn points(shape: &[usize]) -> impl Iterator<Item = Point> {
    (0..shape.iter().product()).map(move |mut offset: usize| {
        let mut point: Point = smallvec![0; shape.len()];
        for (coordinate, length) in point.iter_mut().zip(shape).rev() {
            (*coordinate, offset) = (offset % length, offset / length);
        }
        point
    })
}

/// The entries of a point or a shape for some of its dimensions.
pub(super) fn pick(all: &[usize], dimensions: &[usize]) -> Point {
    dimensions.iter().map(|&dimension| all[dimension]).collect()
}

/// The reverse of [`pick`], with zero for the other dimensions.
pub(super) fn place(some: &[usize], dimensions: &[usize], rank: usize) -> Point {
    let mut all: Point = smallvec![0; rank];
    for (&entry, &dimension) in some.iter().zip(dimensions) {
        all[dimension] = entry;
    }
    all
}
