//! The pieces of the `vector` dialect's forms that a template cannot describe.

use std::fmt::{self, Write};

use super::form::Spelled;
use super::printer::Printer;
use crate::ops::Combining;
use crate::ops::vector::implied_map;
use crate::release::vectors::iterator_strings;
use crate::{Attrs, Op, OpKind, keys};

/// The attributes that reading an op's custom form brings back unwritten.
pub(super) fn implied_attrs(op: Op<'_>) -> Spelled {
    let mut names = Spelled::new();
    match op.kind() {
        OpKind::VecOuterProduct if op.uses().len() == 2 && op.combining_kind() == Combining::Add => {
            names.push(keys::KIND)
        }
        OpKind::VecTransferRead | OpKind::VecTransferWrite => {
            let (memref, vector) = op.transferred_types();
            // The one broadcast that may be left out is printed all the same.
            let is_implied = op.permutation_map().is_some_and(|map| {
                map.results.len() <= map.dimensions as usize && implied_map(memref, vector).as_ref() == Some(map)
            });
            if is_implied {
                names.push(keys::PERMUTATION_MAP);
            }
            if !op.in_bounds().contains(&true) {
                names.push(keys::IN_BOUNDS);
            }
        }
        _ => {}
    }
    names
}

/// Whether this is a `vector.mask` around an op whose results are not known, so that they cannot be yielded by name.
pub(super) fn masks_unknown_results(op: Op<'_>) -> bool {
    op.kind() == OpKind::VecMask
        && op.children().count() == 1
        && op.masked_op().is_some_and(|masked| masked.results().len() != op.results().len())
}

impl Printer<'_> {
    /// `{indexing_maps = [...], iterator_types = ["reduction"], kind = #vector.kind<add>}`
    pub(super) fn contraction(&mut self, op: Op<'_>) -> fmt::Result {
        let properties = op.attrs().iter().filter(|(name, _)| op.def().signature().is_property(name));
        let mut attrs: Attrs = properties.map(|(name, value)| (name.clone(), value.clone())).collect();
        if let Some(iterators) = op.attr(keys::ITERATOR_TYPES) {
            attrs.set(keys::ITERATOR_TYPES, iterator_strings(iterators));
        }
        self.dictionary("", &attrs)
    }

    /// `{ vector.reduction <add>, %v : vector<4xf32> into f32 }`
    pub(super) fn masked(&mut self, op: Op<'_>) -> fmt::Result {
        self.out.push_str("{ ");
        match op.children().next() {
            Some(first) => {
                self.bare_op(first)?;
                self.location(first)?;
            }
            None => self.out.push_str(OpKind::VecYield.def().name),
        }
        self.out.write_str(" }")
    }

    /// ` -> f32`, if there are results.
    pub(super) fn outcome(&mut self, op: Op<'_>) -> fmt::Result {
        if op.results().len() != 1 {
            return self.yields(op);
        }
        write!(self.out, " -> {}", self.notation.show(op.result().ty()))
    }
}
