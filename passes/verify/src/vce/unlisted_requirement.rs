//! Warns where `requires` declares what the API of `--target-env` does not have.

use spirl_ir::Diagnostic;
use spirl_ir::enums::{Capability, Extension};

use super::clause::Clause;
use super::registry::is_listed;
use super::{Item, Module};
use crate::khronos::UNFIT_FOR_TARGET;

pub(super) fn check(module: &Module<'_>, found: &mut Vec<Diagnostic>) {
    let (Some(vce), Some(environment)) = (module.declared(), module.target.environment()) else { return };
    // Vulkan's registry lists this extension, and leaves out the capability that its instructions take.
    let has_groups = environment.is_vulkan() && vce.extensions.contains(&Extension::SPV_AMD_shader_ballot);
    for item in Item::all_of(vce).filter(|&item| !is_listed(item, environment)) {
        let noun = match item {
            Item::Capability(Capability::Groups) if has_groups => continue,
            Item::Capability(_) => "capability",
            _ => "extension",
        };
        let clause = Clause::of(module);
        let range = clause.as_ref().and_then(|clause| clause.range_of(item)).unwrap_or(module.requires_range());
        let mut warning = Diagnostic::warning(UNFIT_FOR_TARGET, range, format!("{environment} has no {noun} `{item}`"));
        warning.fixes.extend(clause.and_then(|clause| clause.removing(item)));
        found.push(warning);
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::compare;
    use crate::vce::tests::analysed_for;

    #[test]
    fn each_unlisted_item_is_reported_once_at_its_name() {
        let text = r#"
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], [SPV_KHR_no_integer_wrap_decoration]> {
//                                                              ^^^^^^^ unfit-for-target: has no capability `Linkage`
//                                                                         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unfit-for-target: has no extension
  spirv.func @f(%x: i32) "None" {
    %0 = spirv.IAdd %x, %x {no_signed_wrap} : i32
    spirv.Return
  }
}"#;
        compare(text, &analysed_for("opengl4.5", text).diagnostics());
        assert_eq!(analysed_for("spv1.0", text).diagnostics(), []);
    }
}
