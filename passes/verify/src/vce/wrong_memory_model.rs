//! Warns where a module needs the `VulkanMemoryModel` capability, which its memory model rules out.

use spirl_ir::enums::Capability;
use spirl_ir::{Code, Diagnostic, Place, keys};

use super::need::{Need, When};
use super::{Item, Module};

pub(super) const CODE: Code = Code::new(
    "wrong-memory-model",
    "This needs the capability `VulkanMemoryModel`, which only a module with the `Vulkan` memory model may \
     declare. Write `Vulkan` after the addressing model. That also changes what makes a write visible to other \
     invocations, so review the module's barriers and atomics.",
);

/// Whether no change to `requires` alone can meet a need.
pub(super) fn is_barred(module: &Module<'_>, need: Need) -> bool {
    need.options == [Item::Capability(Capability::VulkanMemoryModel)]
        && !When::VulkanMemoryModel.holds_in(module.body.root(), &module.target)
}

pub(super) fn check(module: &Module<'_>, found: &mut Vec<Diagnostic>) {
    let barred: Vec<Need> = module.needs.iter().copied().filter(|&need| is_barred(module, need)).collect();
    if barred.is_empty() {
        return;
    }
    let first = (0..module.member_count()).find_map(|member| module.sites(member, &barred).into_iter().next());
    found.extend(first.map(|site| {
        let message = format!("{} needs the `Vulkan` memory model", site.origin);
        let mut warning = Diagnostic::warning(CODE, site.range(), message);
        warning.op_start = site.op_start();
        let model = module.body.root().range_of(Place::attr(keys::MEMORY_MODEL)) + module.offset;
        warning.with_related(model, "the module's memory model")
    }));
}

#[cfg(test)]
mod tests {
    use crate::tests::check;

    #[test]
    fn only_the_first_use_is_reported_and_requires_is_not_blamed() {
        check(
            r#"
spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader, Linkage], []> {
  spirv.func @f() "None" {
    spirv.MemoryBarrier <QueueFamily>, <Acquire|UniformMemory>
//                      ^^^^^^^^^^^^^ wrong-memory-model: the scope `QueueFamily` needs the `Vulkan` memory model
    spirv.MemoryBarrier <QueueFamily>, <Release|UniformMemory>
    spirv.Return
  }
}
spirv.module Logical Vulkan {
  spirv.func @f() "None" {
    spirv.MemoryBarrier <QueueFamily>, <Acquire|UniformMemory>
    spirv.Return
  }
}"#,
        );
    }
}
