//! Warns where a module needs more than its `spirv.target_env` offers.

use spirl_ir::{Code, Diagnostic};

use super::need::{Need, need};
use super::{Item, Module, shortfall};

pub(super) const CODE: Code = Code::new(
    "exceeds-target",
    "This needs a capability, an extension or a version that the nearest `spirv.target_env` does not offer, or \
     that `--target-env` rules out, so the device cannot run the module. Do without the feature, or \
     correct the target if the device does have it. Each missing thing is reported once in a function, at its \
     first use.",
);

pub(super) fn check(module: &Module<'_>, found: &mut Vec<Diagnostic>) {
    // What `requires` lacks too has had its warning.
    let declared = module.declared_offer();
    let is_told = |need: Need| need == need!(Capability::Linkage) && module.is_library_under_vulkan();
    let all = warnings(module, |need| declared.as_ref().map_or(!is_told(need), |declared| declared.meets(need)));
    found.extend(all.into_iter().map(|(_, warning)| warning));
}

/// The warnings for those of a module's needs that pass `counts`, each with what is lacking.
pub(super) fn warnings(module: &Module<'_>, counts: impl Fn(Need) -> bool) -> Vec<(Vec<Item>, Diagnostic)> {
    let Some(target) = module.target_offer() else { return Vec::new() };
    let shortfalls = shortfall::find(module, &target, None, counts);
    shortfalls.iter().map(|each| (each.lacking.clone(), each.warning(CODE, "the target does not offer"))).collect()
}

#[cfg(test)]
mod tests {
    use crate::tests::check;

    #[test]
    fn the_nearest_target_counts() {
        check(
            r#"
#poor = #spirv.target_env<#spirv.vce<v1.0, [Shader, Linkage], []>, #spirv.resource_limits<>>
#rich = #spirv.target_env<#spirv.vce<v1.3, [Geometry, Linkage, Int64Atomics], []>, #spirv.resource_limits<>>
module attributes {spirv.target_env = #poor} {
  spirv.module Logical GLSL450 {
    spirv.GlobalVariable @a : !spirv.ptr<i64, Private>
//                            ^^^^^^^^^^^^^^^^^^^^^^^^ exceeds-target: `i64` needs `Int64`, which the target does not
    spirv.GlobalVariable @b : !spirv.ptr<i32, StorageBuffer>
//                            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ exceeds-target: `v1.3` would do too
  }
  spirv.module Logical GLSL450 attributes {spirv.target_env = #rich} {
    spirv.GlobalVariable @a : !spirv.ptr<i64, Private>
    spirv.GlobalVariable @b : !spirv.ptr<i32, StorageBuffer>
  }
}"#,
        );
    }

    #[test]
    fn an_environment_limits_the_version() {
        let text = r#"spirv.module Logical GLSL450 {
          spirv.GlobalVariable @size built_in("SubgroupSize") : !spirv.ptr<i32, Input>
          spirv.func @f(%x: f64) "None" {
            %0 = spirv.GroupNonUniformElect <Subgroup> : i1
            spirv.Return
          }
        }"#;
        let settings = crate::Settings { target_env: "spv1.2".parse().ok(), ..Default::default() };
        let found = crate::Analysis::with_settings(&spirl_syntax::Tree::parse(text), &settings, None).diagnostics();
        let messages: Vec<_> = found.iter().map(|each| &each.message).collect();
        assert_eq!(messages, ["`spirv.GroupNonUniformElect` needs `v1.3`, which the target does not offer"]);
    }

    #[test]
    fn what_both_lack_is_reported_once() {
        check(
            r#"
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage, Int64], []> attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader, Linkage], []>, #spirv.resource_limits<>>
} {
  spirv.func @f(%x: i64, %y: f64) "None" { spirv.Return }
//                  ^^^ exceeds-target: `Int64`
//                           ^^^ missing-requirement: `Float64`
}"#,
        );
    }

    #[test]
    fn an_environment_rules_out_the_other_apis_capabilities() {
        let text = r#"spirv.module Logical GLSL450 {
          spirv.func @main() "None" {
            %0 = spirv.Undef : vector<8xf32>
            spirv.Return
          }
          spirv.EntryPoint "Vertex" @main
        }"#;
        let settings = crate::Settings { target_env: "vulkan1.3".parse().ok(), ..Default::default() };
        let found = crate::Analysis::with_settings(&spirl_syntax::Tree::parse(text), &settings, None).diagnostics();
        let messages: Vec<_> = found.iter().map(|each| &each.message).collect();
        assert_eq!(messages, ["`vector<8xf32>` needs `Vector16`, which the target does not offer"]);
    }
}
