//! Puts the elements of each `dense_resource` in its place, so that no later stage meets one.

use rustc_hash::FxHashMap;
use spirl_ir::attrs::Resource;
use spirl_ir::types::Interned;
use spirl_ir::{Attr, Body, Op, OpKind, keys};

use crate::context::Context;
use crate::pass::Attempt;
use crate::rewrite::{Patterns, Replacement, Rewriter, Rewritten, rewrite_all};

pub(crate) fn lower(module: &mut Body, cx: &mut Context<'_>) -> Attempt {
    rewrite_all(module, cx, &mut Resources::default(), None)
}

/// Each is decoded once.
#[derive(Default)]
struct Resources(FxHashMap<Interned<Resource>, Rewritten<Attr>>);

/// The attribute of an op that is a resource, with its name.
fn resource_of(op: Op<'_>) -> Option<(&'static str, &Interned<Resource>)> {
    let key = match op.kind() {
        OpKind::ArithConstant => keys::VALUE,
        OpKind::MemRefGlobal => keys::INITIAL_VALUE,
        _ => return None,
    };
    if let Attr::Resource(resource) = op.attr(key)? { Some((key, resource)) } else { None }
}

impl Patterns for Resources {
    fn matches(&self, op: Op<'_>) -> bool {
        resource_of(op).is_some()
    }

    fn rewrite(&mut self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        let (key, resource) = resource_of(rw.source()).expect("it matches");
        let elements = self.0.entry(resource.clone()).or_insert_with(|| resource.elements()).clone()?;
        rw.emit.body.attrs_mut(rw.op).set(key, elements);
        Ok(Replacement::Keep)
    }
}
