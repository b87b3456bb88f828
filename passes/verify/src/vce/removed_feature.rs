//! Warns where a module uses something that its version of SPIR-V no longer has.

use spirl_ir::{Code, Diagnostic};

use super::need::Need;
use super::{Item, Module};

pub(super) const CODE: Code = Code::new(
    "removed-feature",
    "A later version of SPIR-V took this away, and the module declares that version or needs it for something \
     else. From v1.4, write a `Block` in `StorageBuffer` memory for a `BufferBlock`, and \
     `spirv.AtomicCompareExchange` for its weak form. From v1.6, read a `Buffer` image without a sampler.",
);

pub(super) fn check(module: &Module<'_>, found: &mut Vec<Diagnostic>) {
    let mut removed: Vec<Need> = module.needs.iter().copied().filter(|need| need.last_version.is_some()).collect();
    if removed.is_empty() {
        return;
    }
    let (version, verb) = match module.declared() {
        Some(vce) => (vce.version, "requires"),
        None => (Item::gather(module.chosen()).version, "needs"),
    };
    removed.retain(|need| need.last_version < Some(version));
    for member in 0..module.member_count() {
        if removed.is_empty() {
            break;
        }
        for site in module.sites(member, &removed) {
            let Some(last) = site.need.last_version.filter(|_| removed.contains(&site.need)) else { continue };
            removed.retain(|&need| need != site.need);
            let message = format!("{} exists only up to `{last}`, but the module {verb} `{version}`", site.origin);
            let mut warning = Diagnostic::warning(CODE, site.range(), message);
            warning.op_start = site.op_start();
            found.push(warning);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::vce::tests::{deduced, function, messages_of};

    fn module(requires: &str, ops: &str) -> String {
        let buffer = "spirv.GlobalVariable @b bind(0, 0) : !spirv.ptr<!spirv.struct<(f32 [0]), BufferBlock>, Uniform>";
        format!("spirv.module Logical GLSL450 {requires} {{ {buffer}\n{ops} }}")
    }

    #[test]
    fn a_declared_or_a_needed_version_may_be_too_new() {
        let found = |text: String| messages_of("removed-feature", "", &text);
        assert_eq!(found(module("requires #spirv.vce<v1.3, [Shader, Linkage], []>", "")), [""; 0]);
        assert_eq!(
            found(module("requires #spirv.vce<v1.4, [Shader, Linkage], []>", "")),
            ["the decoration `BufferBlock` exists only up to `v1.3`, but the module requires `v1.4`"]
        );
        let select = function("%c: i1, %x: vector<2xf32>", "%0 = spirv.Select %c, %x, %x : i1, vector<2xf32>");
        assert_eq!(found(module("", &select)).len(), 1);
    }

    #[test]
    fn an_extension_is_chosen_over_a_version_that_is_too_new() {
        let named = module("", "spirv.GlobalVariable @g {user_semantic = \"s\"} : !spirv.ptr<f32, Input>");
        assert_eq!(deduced("vulkan1.2", &named), "v1.0 Shader SPV_GOOGLE_hlsl_functionality1");
    }
}
