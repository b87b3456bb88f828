//! Warns where a module needs more than its `requires` declares.

use rustc_hash::FxHashSet;
use spirl_ir::enums::Capability;
use spirl_ir::{Code, Detail, Diagnostic};

use super::clause::Clause;
use super::offer::{Declared, Offer};
use super::{Item, Module, shortfall};
use crate::Api;
use crate::context::listed;

pub(super) const CODE: Code = Code::new(
    "missing-requirement",
    "The module's `requires` lacks a capability, an extension or a version that this needs. MLIR accepts the \
     text, but the Khronos validator and drivers refuse its binary. Add what is missing, or remove `requires` \
     to have it deduced. Each missing thing is reported once in a function, at its first use.",
);

pub(super) fn check(module: &Module<'_>, found: &mut Vec<Diagnostic>) {
    let (Some(vce), Some(declared)) = (module.declared(), module.declared_offer()) else { return };
    let target = module.known_target();
    let shortfalls = shortfall::find(module, &declared, target, |_| true);
    let mut reported: FxHashSet<Item> = shortfalls.iter().flat_map(|each| each.lacking.iter().copied()).collect();
    let unsupported: Vec<(Item, Vec<Item>)> = Item::all_of(vce)
        .flat_map(|item| [(item, declared.lacks(item, target)), (item, lacks_companion(item, module, &declared))])
        .filter(|(_, lacking)| lacking.first().is_some_and(|&first| reported.insert(first)))
        .collect();
    if reported.is_empty() {
        return;
    }
    let clause = Clause::of(module);
    let mut report = |mut warning: Diagnostic, lacking: &[Item], alternative: Option<Item>| {
        let choices = [lacking, alternative.as_slice()].into_iter().filter(|items| !items.is_empty());
        warning.fixes.extend(choices.filter_map(|items| Some(clause.as_ref()?.adding(items))));
        found.push(warning.with_detail(Detail::OutdatedRequirements));
    };
    for each in &shortfalls {
        let warning = each.warning(CODE, "`requires` lacks");
        report(
            warning.with_related(module.requires_range(), "what the module requires"),
            &each.lacking,
            each.alternative(),
        );
    }
    for (item, lacking) in &unsupported {
        let range = clause.as_ref().and_then(|clause| clause.range_of(*item)).unwrap_or(module.requires_range());
        let message = format!("declaring `{item}` needs {}, which `requires` lacks", listed(lacking, "and"));
        report(Diagnostic::warning(CODE, range, message), lacking, None);
    }
}

/// The capability that must be declared beside `item` even if nothing uses either, where `requires` lacks it.
fn lacks_companion(item: Item, module: &Module<'_>, declared: &Declared) -> Vec<Item> {
    use Capability::*;
    let companion = Item::Capability(match item {
        Item::Capability(CooperativeMatrixKHR) if declared.has(Item::Capability(Shader)) => VulkanMemoryModel,
        Item::Capability(Sampled1D | Image1D | SampledBuffer | ImageBuffer) if module.target.api() == Api::OpenCl => {
            ImageBasic
        }
        _ => return Vec::new(),
    });
    // A use has its own warning.
    let is_used = module.needs.iter().any(|need| need.options == [companion]);
    if is_used || declared.has(companion) { Vec::new() } else { vec![companion] }
}

#[cfg(test)]
mod tests {
    use crate::tests::check;
    use crate::vce::tests::{check_fix, messages};

    #[test]
    fn each_missing_thing_is_reported_once_in_a_function() {
        check(
            r#"
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @f(%x: f64) "None" {
//                  ^^^ missing-requirement: `f64` needs `Float64`, which `requires` lacks
    %0 = spirv.FAdd %x, %x : f64
    %1 = spirv.GroupNonUniformElect <Subgroup> : i1
//       ^^^^^^^^^^^^^^^^^^^^^^^^^^ missing-requirement: needs `GroupNonUniform` and `v1.3`
    spirv.Return
  }
  spirv.func @g(%x: f32) "None" {
    %0 = spirv.FConvert %x : f32 to f64
//                                  ^^^ missing-requirement: `Float64`
    %1 = spirv.IAdd %nowhere, %nowhere : i32
//                  ^^^^^^^^ undefined-name: nowhere
    spirv.Return
  }
}"#,
        );
    }

    #[test]
    fn a_declared_capability_takes_its_version_at_the_op_or_else_in_the_clause() {
        check(
            r#"
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage, GroupNonUniform], []> {
  spirv.func @f() "None" {
    %0 = spirv.GroupNonUniformElect <Subgroup> : i1
//       ^^^^^^^^^^^^^^^^^^^^^^^^^^ missing-requirement: `spirv.GroupNonUniformElect` needs `v1.3`,
    spirv.Return
  }
}
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Linkage, MultiView], []> {}
//                                                               ^^^^^^^^^ missing-requirement: `SPV_KHR_multiview`"#,
        );
    }

    #[test]
    fn a_declared_capability_may_need_another_beside_it() {
        let text = "spirv.module Logical GLSL450
            requires #spirv.vce<v1.5, [Shader, Linkage, CooperativeMatrixKHR], [SPV_KHR_cooperative_matrix]> {}";
        assert_eq!(
            crate::vce::tests::messages_of("missing-requirement", "", text),
            ["declaring `CooperativeMatrixKHR` needs `VulkanMemoryModel`, which `requires` lacks"]
        );
    }

    #[test]
    fn a_library_needs_linkage_unless_a_mistake_may_be_its_entry_point() {
        let module = |ops| format!("spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {{ {ops} }}");
        assert_eq!(messages(&module("")), ["a module with no entry point needs `Linkage`, which `requires` lacks"]);
        assert_eq!(messages(&module("spirv.EntryPiont \"GLCompute\" @main")).len(), 1);
    }

    #[test]
    fn what_the_validator_lets_pass_draws_no_warning() {
        check(
            r#"
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage, Int16], []> {
  spirv.GlobalVariable @buffer : !spirv.ptr<!spirv.struct<(i16 [0])>, StorageBuffer>
  spirv.GlobalVariable @clip built_in("ClipDistance") : !spirv.ptr<!spirv.array<1 x f32>, Output>
}"#,
        );
    }

    #[test]
    fn a_fix_adds_just_what_is_missing() {
        let module = |vce| {
            format!(
                "// Before.\nspirv.module Logical GLSL450 requires #spirv.vce<{vce}> {{
                   spirv.GlobalVariable @v built_in(\"SubgroupSize\") : !spirv.ptr<i32, Input>
                   spirv.GlobalVariable @w built_in(\"ViewIndex\") : !spirv.ptr<i32, Input>
                 }}"
            )
        };
        check_fix(
            &module("v1.0, [Linkage, // Why.\n Shader ], []"),
            "Require `GroupNonUniform` and `v1.3`",
            &module("v1.3, [Linkage, // Why.\n Shader, GroupNonUniform ], []"),
        );
        check_fix(
            &module("v1.0, [Linkage, Shader], []"),
            "Require `MultiView` and `SPV_KHR_multiview`",
            &module("v1.0, [Linkage, Shader, MultiView], [SPV_KHR_multiview]"),
        );
    }

    #[test]
    fn a_later_version_is_offered_beside_an_extension() {
        let module = |vce| {
            let buffer = "spirv.GlobalVariable @b : !spirv.ptr<i32, StorageBuffer>";
            format!("spirv.module Logical GLSL450 requires #spirv.vce<{vce}, [Shader, Linkage], []> {{ {buffer} }}")
        };
        check_fix(&module("v1.0"), "Require `v1.3`", &module("v1.3"));
    }

    #[test]
    fn an_aliased_clause_is_reported_with_no_fix() {
        let text = "#vce = #spirv.vce<v1.0, [Shader], []>\nspirv.module Logical GLSL450 requires #vce {}";
        let found = crate::vce::tests::analysed(text).diagnostics();
        assert_eq!((found.len(), found[0].fixes.len()), (1, 0));
    }

    #[test]
    fn a_mistaken_type_needs_nothing() {
        let text = "spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
            spirv.func @f(%x: i32) \"None\" { %0 = spirv.Not %x : i64  spirv.Return } }";
        let found = crate::vce::tests::analysed(text).diagnostics();
        assert_eq!(found.iter().map(|each| each.code.name()).collect::<Vec<_>>(), ["type-mismatch"]);
    }

    #[test]
    fn a_large_module_gets_a_bounded_number_of_warnings() {
        let functions: String =
            (0..150).map(|n| format!("spirv.func @f{n}(%x: f64) \"None\" {{ spirv.Return }}\n")).collect();
        let last = "spirv.func @last(%x: f64, %y: i64) \"None\" { spirv.Return }";
        let found = messages(&format!(
            "spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {{ {functions} {last} }}"
        ));
        assert_eq!(found.len(), 101);
        assert!(found[100].contains("`Int64`"));
    }
}
