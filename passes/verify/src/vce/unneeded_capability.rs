//! Hints at a declared capability that nothing needs.

use rustc_hash::FxHashSet;
use spirl_ir::{Code, Detail, Diagnostic, Severity};

use super::choose::choose;
use super::clause::Clause;
use super::need::Need;
use super::offer::{Declared, Offer};
use super::{Item, Module};

pub(super) const CODE: Code = Code::new(
    "unneeded-capability",
    "`requires` declares a capability that nothing in the module needs. A device that lacks it refuses the \
     module all the same, so removing it lets the module run in more places.",
);

pub(super) fn check(module: &Module<'_>, found: &mut Vec<Diagnostic>) {
    let (Some(vce), Some(declared), false) = (module.declared(), module.declared_offer(), module.is_partial) else {
        return;
    };
    let preferences = module.preferences(None, Some(&declared));
    let needed = Declared::of(choose(&module.needs, preferences));
    let listed: FxHashSet<Item> = Item::all_of(vce).collect();
    // It may stand in for a needed one, by implying it or by being tolerated in its place.
    let is_spare = |item: Item| {
        let rest = Declared::of(listed.iter().copied().filter(|&other| other != item));
        let is_met = |offer: &Declared, need: &Need| need.accepted().any(|option| offer.has(option));
        module.needs.iter().all(|need| is_met(&rest, need) || !is_met(&declared, need))
    };
    let mut spare: Vec<Item> = listed.iter().copied().filter(|item| matches!(item, Item::Capability(_))).collect();
    spare.retain(|&item| !needed.has(item) && is_spare(item));
    spare.sort_unstable();
    let clause = if spare.is_empty() { None } else { Clause::of(module) };
    for item in spare {
        let range = clause.as_ref().and_then(|clause| clause.range_of(item)).unwrap_or(module.requires_range());
        let mut hint = Diagnostic::error(CODE, range, format!("nothing in this module needs `{item}`"));
        hint.severity = Severity::Hint;
        hint.fixes.extend(clause.as_ref().and_then(|clause| clause.removing(item)));
        found.push(hint.with_detail(Detail::OutdatedRequirements));
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::check;
    use crate::vce::tests::{check_fix, messages};

    fn module(capabilities: &str, ops: &str) -> String {
        format!("spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [{capabilities}], []> {{\n{ops}\n}}")
    }

    #[test]
    fn the_hint_is_on_the_name() {
        check(
            r#"
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Int8, Matrix, Linkage], []> {}
//                                                              ^^^^ unneeded-capability: needs `Int8`"#,
        );
    }

    #[test]
    fn a_fix_takes_one_comma_and_keeps_comments() {
        let fixes = |before, after| check_fix(&module(before, ""), "Remove `Int8` from `requires`", &module(after, ""));
        fixes("Int8, Shader, Linkage", "Shader, Linkage");
        fixes("Shader,Int8,Linkage", "Shader,Linkage");
        fixes("Shader, Linkage, Int8", "Shader, Linkage");
        fixes("Shader, Linkage, // Why.\nInt8", "Shader, Linkage // Why.\n");
        fixes("Shader, Int8, // Why.\nLinkage", "Shader,  // Why.\nLinkage");
    }

    #[test]
    fn a_capability_that_stands_in_for_another_is_needed() {
        let buffer = "spirv.GlobalVariable @b : !spirv.ptr<!spirv.struct<(i16 [0])>, StorageBuffer>";
        assert_eq!(messages(&module("Geometry, Linkage, Int16", buffer)), [""; 0]);
        assert_eq!(
            messages(&module("Shader, Linkage, Int16, StorageBuffer16BitAccess", buffer)),
            ["nothing in this module needs `Int16`"]
        );
    }

    #[test]
    fn there_is_no_hint_where_a_use_may_be_hidden() {
        let indexing = module("Shader, Linkage, SampledImageArrayNonUniformIndexing", "").replace("v1.3", "v1.5");
        assert_eq!(messages(&indexing), [""; 0]);
        let broken = "spirv.func @f() \"None\" {\n%0 = spirv.Constant 1 : i\nspirv.Return\n}";
        assert_eq!(messages(&module("Shader, Linkage, Int8", broken)).len(), 1);
    }
}
