//! Finds the `spirv.module`s of a file, each with the summaries that were kept for its functions.

use std::borrow::Cow;

use spirl_ir::attrs::Vce;
use spirl_ir::{Attr, Op, OpKind};
use spirl_syntax::TextSize;

use super::{Analysis, Checked, CheckedInner};
use crate::vce::Module;

impl Analysis {
    /// Every `spirv.module`, at any depth, in the order of the text. Their ranges count from the file's start.
    pub fn modules(&self) -> Vec<Module<'_>> {
        let mut found = Vec::new();
        for (part, checked) in self.file.parts.iter().zip(&self.parts) {
            collect(checked, part.offset, None, &mut found);
        }
        found
    }

    /// The innermost `spirv.module` around an offset.
    pub fn module_at(&self, offset: TextSize) -> Option<Module<'_>> {
        let index = self.file.parts.partition_point(|part| part.offset <= offset).checked_sub(1)?;
        let (mut checked, mut base) = (&*self.parts[index], self.file.parts[index].offset);
        let (mut outer_target, mut innermost) = (None, None);
        loop {
            let before = &checked.inners[..checked.inners.partition_point(|inner| base + inner.offset <= offset)];
            let holds_offset = |inner: &&CheckedInner| (checked.body.op(inner.stub).range() + base).contains(offset);
            let Some(inner) = before.last().filter(holds_offset) else { break };
            outer_target = target(checked.body.op(inner.stub)).or(outer_target);
            (checked, base) = (&inner.checked, base + inner.offset);
            if checked.body.root().kind() == OpKind::Module {
                innermost = Some((checked, base, outer_target));
            }
        }
        innermost.map(|(checked, base, outer_target)| module(checked, base, outer_target))
    }
}

fn collect<'a>(checked: &'a Checked, offset: TextSize, outer_target: Option<&'a Vce>, found: &mut Vec<Module<'a>>) {
    let body = &*checked.body;
    if body.root().kind() == OpKind::Module {
        found.push(module(checked, offset, outer_target));
    }
    for inner in checked.inners.iter().filter(|inner| inner.checked.holds_module) {
        collect(&inner.checked, offset + inner.offset, target(body.op(inner.stub)).or(outer_target), found);
    }
}

fn module<'a>(checked: &'a Checked, offset: TextSize, outer_target: Option<&'a Vce>) -> Module<'a> {
    let functions = checked.inners.iter().filter(|inner| !inner.checked.holds_module);
    let all = [(checked, 0.into())].into_iter().chain(functions.map(|inner| (&*inner.checked, inner.offset)));
    let members = all.filter_map(|(each, at)| Some((&*each.body, at, Cow::Borrowed(each.summary.as_ref()?))));
    let target = target(checked.body.root()).or(outer_target);
    Module::new(&checked.body, offset, target, members).running_in(checked.surroundings.target_env)
}

/// The nearest on or around an op, in its body.
fn target(op: Op<'_>) -> Option<&Vce> {
    std::iter::successors(Some(op), |op| op.parent()).find_map(|op| match op.attr("spirv.target_env")? {
        Attr::TargetEnv(target) => Some(&target.vce),
        _ => None,
    })
}
