//! Finds the `spirv.module`s of a file, each with the summaries that were kept for its functions.

use std::borrow::Cow;

use spirl_ir::attrs::Vce;
use spirl_ir::{Attr, Op, OpKind};
use spirl_syntax::TextSize;

use super::{Analysis, Checked};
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
        self.modules().into_iter().rfind(|module| (module.body.root().range() + module.offset).contains(offset))
    }
}

fn collect<'a>(checked: &'a Checked, offset: TextSize, outer_target: Option<&'a Vce>, found: &mut Vec<Module<'a>>) {
    let body = &*checked.body;
    if body.root().kind() == OpKind::Module {
        let functions = checked.inners.iter().filter(|inner| !inner.checked.holds_module);
        let all = [(checked, 0.into())].into_iter().chain(functions.map(|inner| (&*inner.checked, inner.offset)));
        let members = all.filter_map(|(each, at)| Some((&*each.body, at, Cow::Borrowed(each.summary.as_ref()?))));
        let module = Module::new(body, offset, target(body.root()).or(outer_target), members);
        found.push(module.running_in(checked.surroundings.target_env));
    }
    for inner in checked.inners.iter().filter(|inner| inner.checked.holds_module) {
        collect(&inner.checked, offset + inner.offset, target(body.op(inner.stub)).or(outer_target), found);
    }
}

/// The nearest on or around an op, in its body.
fn target(op: Op<'_>) -> Option<&Vce> {
    std::iter::successors(Some(op), |op| op.parent()).find_map(|op| match op.attr("spirv.target_env")? {
        Attr::TargetEnv(target) => Some(&target.vce),
        _ => None,
    })
}
