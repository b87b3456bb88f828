//! A memref that is poison becomes a view of one element of its own, since a pointer cannot be left undefined.

use spirl_ir::memrefs::Mixed;
use spirl_ir::{Body, NewOp, Op, OpKind};

use crate::context::Context;
use crate::geometry::{Geometry, entries};
use crate::pass::Attempt;
use crate::rewrite::{Patterns, Replacement, Rewriter, Rewritten, rewrite_all};

pub(crate) fn lower(module: &mut Body, cx: &mut Context<'_>) -> Attempt {
    rewrite_all(module, cx, &mut PoisonMemRefs, None)
}

struct PoisonMemRefs;

impl Patterns for PoisonMemRefs {
    fn matches(&self, op: Op<'_>) -> bool {
        op.kind() == OpKind::UbPoison && op.result().ty().as_memref().is_some()
    }

    fn rewrite(&mut self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        let ty = rw.result_type(0);
        let memref = ty.as_memref().expect("it matches");
        let entries = entries(&ty).ok_or("the memref has no strides")?;
        let cell = NewOp::new(OpKind::MemRefAlloca).group([]).group([]).result(memref.reshaped(&[Some(1)], None));
        let cell = rw.emit.value(cell);
        let zero = Mixed::Given(rw.index(0));
        let list: Vec<Mixed> = entries.into_iter().map(|entry| entry.map_or(zero, Mixed::Known)).collect();
        Ok(Replacement::value(rw.emit.value(Geometry::from_list(&list).cast(cell, ty))))
    }
}
