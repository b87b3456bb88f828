//! Warns where a module asks for more than its target's `#spirv.resource_limits` give.
//!
//! Only the fields that are written count. Every target must have the attribute, so an empty one says nothing.

mod cooperative;
mod shared_memory;
mod workgroups;

use spirl_ir::{Code, Diagnostic, Op, OpId, OpKind, Place};
use spirl_syntax::TextSize;

use super::Module;

pub(super) const CODE: Code = Code::new(
    "exceeds-limit",
    "An entry point is past a limit that the nearest `spirv.target_env` states in its `#spirv.resource_limits`, so \
     the device cannot run it. Ask for less, or correct the limit if the device has more.",
);

pub(super) fn check(module: &Module<'_>, found: &mut Vec<Diagnostic>) {
    let (Some(limits), Some(graph), Some(own)) = (module.target.limits(), module.graph, module.own_summary()) else {
        return;
    };
    let ops: Vec<Op<'_>> = own.landmarks().limited_ops.iter().map(|&op| module.body.op(op)).collect();
    workgroups::check(module, limits, &ops, found);
    shared_memory::check(module, limits, &ops, graph, found);
    cooperative::check(module, limits, found);
}

/// The ops of a module that the checks look at, so that a keystroke need not pass over its functions.
pub(super) fn limited_ops(module: Op<'_>) -> Vec<OpId> {
    let is_limited = |op: &Op<'_>| {
        matches!(op.kind(), OpKind::EntryPoint | OpKind::ExecutionMode) || shared_memory::held_type(*op).is_some()
    };
    module.children().filter(is_limited).map(|op| op.id).collect()
}

#[derive(Clone, Copy)]
struct LimitedPlace<'a> {
    op: Op<'a>,
    place: Place,
    /// Where the op's body starts.
    offset: TextSize,
}

impl LimitedPlace<'_> {
    /// The warning that `excess` is more than the target's `field` allows.
    fn exceeding(self, field: &str, limit: i64, excess: &str) -> Diagnostic {
        self.warning(format!("{excess}, but the target's `{field}` is {limit}"))
    }

    fn warning(self, message: String) -> Diagnostic {
        let mut warning = Diagnostic::warning(CODE, self.op.range_of(self.place) + self.offset, message);
        warning.op_start = self.op.range().start() + self.offset;
        warning
    }
}

/// The messages for a module with these models, limits and ops.
#[cfg(test)]
fn excesses(models: &str, limits: &str, ops: &str) -> Vec<String> {
    let target = format!("#spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<{limits}>>");
    let text = format!("module attributes {{spirv.target_env = {target}}} {{ spirv.module {models} {{ {ops} }} }}");
    super::tests::deduced("", &text);
    super::tests::messages_of(CODE.name(), "", &text)
}
