//! Keeps one of each constant, at the start of its function, in the order that MLIR gives them.

use rustc_hash::FxHashMap;
use spirl_ir::{BlockId, Body, OpId, OpKind, Region, Replacements, ValueId};

use crate::computation::{Computation, is_constant};

#[derive(Default)]
struct Gathering {
    /// The first of each constant, for each block that gathers some.
    known: FxHashMap<(BlockId, Computation), ValueId>,
    /// The constants to move to each such block.
    moved: FxHashMap<BlockId, Vec<OpId>>,
    is_taken: Vec<bool>,
    replacements: Replacements,
}

pub(super) fn gather(body: &mut Body) {
    let mut gathering = Gathering { is_taken: vec![false; body.op_bound()], ..Gathering::default() };
    for region in body.root().regions() {
        gathering.region(region, None);
    }
    body.retain_ops(|op| !gathering.is_taken[op.id.index()]);
    for (home, moved) in gathering.moved {
        let rest = body.take_ops(home);
        body.append_ops(home, moved.into_iter().rev().chain(rest));
    }
    body.replace_uses(&mut gathering.replacements);
}

impl Gathering {
    /// With no `home`, the region gathers its own constants.
    fn region(&mut self, region: Region<'_>, home: Option<BlockId>) {
        let mut is_at_start = home.is_none();
        let Some(home) = home.or(region.entry().map(|entry| entry.id)) else { return };
        for op in region.blocks().flat_map(|block| block.ops()) {
            if !is_constant(op) {
                is_at_start = false;
                // The regions of an opaque op may not see the values around it.
                for inner in op.regions() {
                    self.region(inner, (op.kind() != OpKind::Opaque).then_some(home));
                }
                continue;
            }
            let value = op.result().id;
            let first = *self.known.entry((home, Computation::of(op, &mut |used| used))).or_insert(value);
            self.replacements.insert(value, first);
            self.is_taken[op.id.index()] = first != value || !is_at_start;
            if first == value && !is_at_start {
                self.moved.entry(home).or_default().push(op.id);
            }
        }
    }
}
