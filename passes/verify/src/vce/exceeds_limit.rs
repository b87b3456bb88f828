//! Warns where a module asks for more than its target's `#spirv.resource_limits` give.

mod cooperative;
mod shared_memory;
mod workgroups;

use spirl_ir::attrs::Record;
use spirl_ir::{Attr, Code, Diagnostic, Op, OpId, OpKind, Place};
use spirl_syntax::TextSize;

use super::Module;
use super::need::When;

pub(super) const CODE: Code = Code::new(
    "exceeds-limit",
    "An entry point is past one of the `#spirv.resource_limits` of the nearest `spirv.target_env`, so the device \
     cannot run it. For a shader, a limit that is left out has MLIR's default, which is the least that Vulkan allows: \
     16384 bytes of `Workgroup` memory, 128 invocations, and a size of 128 by 128 by 64. Ask for less, or write the \
     device's real limit into the target.",
);

pub(super) fn check(module: &Module<'_>, found: &mut Vec<Diagnostic>) {
    let (Some((written, graph)), Some(own)) = (module.limits, module.own_summary()) else { return };
    let limits = Limits { written, has_defaults: When::Shaders.holds_in(module.body.root()) };
    let ops: Vec<Op<'_>> = own.limited_ops.iter().flat_map(|ops| ops.iter()).map(|&op| module.body.op(op)).collect();
    workgroups::check(module, limits, &ops, found);
    shared_memory::check(module, limits, &ops, graph, found);
    cooperative::check(module, written, found);
}

/// The ops of a module that the checks look at, so that a keystroke need not pass over its functions.
pub(super) fn limited_ops(module: Op<'_>) -> Vec<OpId> {
    let is_limited = |op: &Op<'_>| {
        matches!(op.kind(), OpKind::EntryPoint | OpKind::ExecutionMode) || shared_memory::held_type(*op).is_some()
    };
    module.children().filter(is_limited).map(|op| op.id).collect()
}

#[derive(Clone, Copy)]
struct Limits<'a> {
    written: &'a Record,
    /// MLIR's defaults are Vulkan's figures, and say nothing of an OpenCL device.
    has_defaults: bool,
}

impl Limits<'_> {
    fn number(self, field: &str, default: i64) -> Option<i64> {
        self.written.get(field).and_then(Attr::as_int).or(self.has_defaults.then_some(default))
    }

    /// The warning that `excess` is more than the limit `field` allows.
    fn exceeded(self, field: &str, limit: i64, excess: &str, site: Site<'_>) -> Diagnostic {
        let advice =
            if self.written.get(field).is_none() { ", by default; state it if the device has more" } else { "" };
        site.warning(format!("{excess}, but the target's `{field}` is {limit}{advice}"))
    }
}

#[derive(Clone, Copy)]
struct Site<'a> {
    op: Op<'a>,
    place: Place,
    /// Where the op's body starts.
    offset: TextSize,
}

impl Site<'_> {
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
