//! Warns where a module needs or declares more than its `spirv.target_env` offers.

use spirl_ir::{Code, Diagnostic};

use super::clause::Clause;
use super::need::{Need, need};
use super::offer::Offer;
use super::{Item, Module, shortfall};
use crate::{Target, TargetEnv};

pub(super) const CODE: Code = Code::new(
    "exceeds-target",
    "This needs a capability, an extension or a version that the nearest `spirv.target_env` does not offer, or \
     that `--target-env` rules out, so the device cannot run the module. Do without the feature, or \
     correct the target if the device does have it. Each missing thing is reported once in a function, at its \
     first use.",
);

pub(super) fn check(module: &Module<'_>, found: &mut Vec<Diagnostic>) {
    let Some(mut target) = module.known_target().cloned() else { return };
    let declared = module.declared_offer();
    // What `requires` lacks too, or declares against an API's registry, has had its warning.
    if declared.is_some() {
        target = target.within(module.target.environment().map(TargetEnv::without_api));
    }
    let is_told = |need: Need| need == need!(Capability::Linkage) && module.is_library_under_vulkan();
    let used = of_needs(module, &target, |need| declared.as_ref().map_or(!is_told(need), |it| it.meets(need)));
    let mut unused = of_declarations(module);
    unused.retain(|(items, _)| !used.iter().any(|(lacking, _)| lacking.contains(&items[0])));
    found.extend(used.into_iter().chain(unused).map(|(_, warning)| warning));
}

/// The warnings for those of a module's needs that pass `counts`, each with what is lacking.
pub(super) fn of_needs(
    module: &Module<'_>,
    target: &Target,
    counts: impl Fn(Need) -> bool,
) -> Vec<(Vec<Item>, Diagnostic)> {
    let shortfalls = shortfall::find(module, target, None, counts);
    shortfalls.iter().map(|each| (each.lacking.clone(), each.warning(CODE, "the target does not offer"))).collect()
}

/// The same for the items of `requires`, each of which a device must have even if nothing uses it.
pub(super) fn of_declarations(module: &Module<'_>) -> Vec<(Vec<Item>, Diagnostic)> {
    let Some(vce) = module.declared() else { return Vec::new() };
    let target = module.target.clone().within(None);
    let mut found = Vec::new();
    for item in Item::all_of(vce).filter(|&item| !target.has(item)) {
        let range = Clause::of(module).and_then(|clause| clause.range_of(item)).unwrap_or(module.requires_range());
        let message = format!("the module requires `{item}`, which the target does not offer");
        found.push((vec![item], Diagnostic::warning(CODE, range, message)));
    }
    found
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
    fn what_is_declared_counts_even_if_nothing_uses_it() {
        check(
            r#"
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], [SPV_KHR_8bit_storage]> attributes {
//                                               ^^^^ exceeds-target: the module requires `v1.3`
//                                                                         ^^^^^^^^^^^^^^^^^^^^ exceeds-target: 8bit
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader, Linkage], []>, #spirv.resource_limits<>>
} {}"#,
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
