//! Finds the `spirv.module`s of a file, each with the summaries that were kept for its functions.

use std::borrow::Cow;

use spirl_ir::attrs::TargetEnv;
use spirl_ir::{Body, Op, OpKind};
use spirl_syntax::TextSize;

use super::Analysis;
use super::checked::{Checked, CheckedInner};
use crate::Target;
use crate::context::Surroundings;
use crate::vce::Module;

impl Analysis {
    /// Every `spirv.module`, at any depth, in the order of the text. Their ranges count from the file's start.
    pub fn modules(&self) -> Vec<Module<'_>> {
        let mut found = Vec::new();
        for part in 0..self.parts.len() {
            self.site_of_part(part).collect(&mut found);
        }
        found
    }

    /// The innermost `spirv.module` around an offset.
    pub fn module_at(&self, offset: TextSize) -> Option<Module<'_>> {
        let part = self.file.parts.partition_point(|part| part.offset <= offset).checked_sub(1)?;
        let around = std::iter::successors(Some(self.site_of_part(part)), |site| site.inner_at(offset));
        around.filter(NestedBody::is_module).last().map(NestedBody::module)
    }

    fn site_of_part(&self, index: usize) -> NestedBody<'_> {
        let part = &self.file.parts[index];
        NestedBody { body: &part.body, checked: &self.parts[index], offset: part.offset, outer_target: None }
    }
}

/// A body, with the nearest target outside it.
#[derive(Clone, Copy)]
struct NestedBody<'a> {
    body: &'a Body,
    checked: &'a Checked,
    offset: TextSize,
    outer_target: Option<&'a TargetEnv>,
}

impl<'a> NestedBody<'a> {
    fn is_module(&self) -> bool {
        self.body.root().kind() == OpKind::Module
    }

    fn enter(self, inner: &'a CheckedInner) -> NestedBody<'a> {
        let placed = inner.of(self.body);
        let outer_target = target(self.body.op(inner.stub)).or(self.outer_target);
        NestedBody { body: &placed.body, checked: &inner.checked, offset: self.offset + placed.offset, outer_target }
    }

    fn inner_at(self, offset: TextSize) -> Option<NestedBody<'a>> {
        let inners = &self.checked.inners;
        let inner =
            inners[..inners.partition_point(|inner| self.offset + inner.of(self.body).offset <= offset)].last()?;
        (self.body.op(inner.stub).range() + self.offset).contains(offset).then(|| self.enter(inner))
    }

    fn collect(self, found: &mut Vec<Module<'a>>) {
        if self.is_module() {
            found.push(self.module());
        }
        let holders = self.checked.inners.iter().filter(|inner| inner.digest.holds_module);
        for inner in holders {
            self.enter(inner).collect(found);
        }
    }

    fn module(self) -> Module<'a> {
        let NestedBody { body, checked, offset, outer_target } = self;
        let functions = checked.inners.iter().filter(|inner| !inner.digest.holds_module);
        let all =
            [(body.root().id, &checked.digest)].into_iter().chain(functions.map(|inner| (inner.stub, &inner.digest)));
        let members = all.filter_map(|(op, digest)| Some((op, Cow::Borrowed(digest.summary.as_ref()?))));
        let Surroundings { target_env, features, .. } = checked.surroundings;
        let target = Target::new(target_env, features).on(target(body.root()).or(outer_target));
        Module::new(body, offset, target, members)
            .with_graph(checked.reachability.as_deref())
            .written_for(checked.surroundings.releases.newest().unwrap_or_default())
    }
}

fn target(op: Op<'_>) -> Option<&TargetEnv> {
    op.target_env().map(|target| &**target)
}
