//! One walk over a module that tells the last steps whether they have work. Most have none, and a walk for each
//! would cost more than encoding does.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use spirl_ir::{Attr, Block, Body, Op, OpKind, Type};

use super::{FUNCTIONS_PER_TASK, edges, initializers, loops, order};

#[derive(Default)]
pub(super) struct Census {
    /// Those of ops and blocks, other than scalars.
    pub(super) types: FxHashSet<Type>,
    pub(super) steps_pointers: bool,
    /// Whether one of the [`PLACING_STEPS`](super::PLACING_STEPS) may change something.
    pub(super) needs_placing: bool,
}

impl Census {
    pub(super) fn of(module: &Body) -> Census {
        let labels_must_differ = edges::labels_must_differ(module);
        let bodies: Vec<&Body> = module.inners().map(|function| &*function.body).chain([module]).collect();
        let shares =
            bodies.into_par_iter().with_min_len(FUNCTIONS_PER_TASK).fold(Census::default, |mut census, body| {
                body.root().walk(&mut |op| census.note(op, labels_must_differ));
                census
            });
        shares.reduce(Census::default, Census::merged)
    }

    #[inline]
    fn note(&mut self, op: Op<'_>, labels_must_differ: bool) {
        self.steps_pointers |= op.kind().steps_pointer();
        self.needs_placing |= op.kind() == OpKind::SampledImage
            || initializers::needs_store(op)
            || loops::with_unfit_header(op).is_some()
            || edges::is_unfit(op, labels_must_differ)
            || order::new_order(op).is_some();
        for result in op.results() {
            self.note_type(result.ty());
        }
        for (_, attr) in op.attrs().iter() {
            if let Attr::Type(ty) = attr {
                self.note_type(ty);
            }
        }
        for region in op.regions() {
            for argument in region.blocks().flat_map(Block::arguments) {
                self.note_type(argument.ty());
            }
        }
    }

    #[inline]
    fn note_type(&mut self, ty: &Type) {
        if !ty.is_scalar() && !self.types.contains(ty) {
            self.types.insert(ty.clone());
        }
    }

    fn merged(mut self, other: Census) -> Census {
        self.types.extend(other.types);
        self.steps_pointers |= other.steps_pointers;
        self.needs_placing |= other.needs_placing;
        self
    }
}
