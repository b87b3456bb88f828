//! `spirv-update-vce`: writes what each `spirv.module` needs as its `requires`.

use spirl_ir::attrs::Vce;
use spirl_ir::enums::Capability;
use spirl_ir::types::Interned;
use spirl_ir::{Attr, Body, Diagnostic, OpId, OpKind, Place, keys};
use spirl_verify::vce::{Item, Module, Unavailable, deduce_like_mlir};

use crate::context::{Context, fail};
use crate::pass::{Attempt, PASS_FAILED};
use crate::pipeline::sole_module;
use crate::{Goal, Pass};

pub(super) static PASS: Pass = Pass {
    name: "spirv-update-vce",
    summary: "Deduce the least version, capabilities and extensions, and write them as `requires`",
    options: &[],
    run,
};

fn run(body: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let is_part = body.root().find_range(Place::Name).is_none();
    match (cx.settings.goal, sole_module(body)) {
        (Goal::LikeMlir, _) if body.root().kind() == OpKind::Module => update(body, cx),
        (Goal::LikeMlir, Some(top)) if is_part => cx.enter(body, top, update_children),
        (Goal::LikeMlir, _) => update_children(body, cx),
        (Goal::Complete, _) => cx.each_module(body, update),
    }
}

/// MLIR looks for modules no deeper than this.
fn update_children(body: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let modules = body.root().children().filter(|&op| op.kind() == OpKind::Module && cx.is_in_focus(op));
    modules.map(|op| op.id).collect::<Vec<OpId>>().into_iter().try_for_each(|module| cx.enter(body, module, update))
}

fn update(module: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let root = module.root();
    let target = cx.written_target(root);
    let vce = match (cx.settings.goal, target.as_ref().map(|target| &target.vce)) {
        (Goal::LikeMlir, None) => return fail(root, "this module has no `spirv.target_env` to choose from"),
        (Goal::LikeMlir, Some(target)) => deduce_like_mlir(module, target, cx.settings.release).map_err(failure)?,
        (Goal::Complete, _) => {
            deduce(Module::of(module, cx.target(root)).written_for(cx.settings.release), cx.settings.is_pinned)?
        }
    };
    let root = root.id;
    module.attrs_mut(root).set(keys::VCE_TRIPLE, Attr::Vce(Interned::new(vce)));
    Ok(())
}

fn deduce(module: Module<'_>, is_pinned: bool) -> Attempt<Vce> {
    // A module that is yet to get its entry point needs `Linkage`, which few targets list. That is left to a warning.
    let is_fatal = |each: &Unavailable| each.items != [Item::Capability(Capability::Linkage)];
    if let Some(unavailable) = module.unavailable().into_iter().find(is_fatal) {
        return Err(failure(unavailable));
    }
    // Only the prefix `spirl.` could spell it, which a pinned file cannot have.
    if is_pinned && let Some(unspelt) = module.unspelt().into_iter().next() {
        return Err(failure(unspelt));
    }
    let mut vce = module.deduce();
    // What stays keeps its order, so that an edit is small and a second run changes nothing.
    if let Some(old) = module.declared() {
        vce.capabilities.sort_by_key(|each| position(&old.capabilities, each));
        vce.extensions.sort_by_key(|each| position(&old.extensions, each));
    }
    Ok(vce)
}

fn position<T: PartialEq>(list: &[T], wanted: &T) -> usize {
    list.iter().position(|each| each == wanted).unwrap_or(list.len())
}

fn failure(unavailable: Unavailable) -> Box<Diagnostic> {
    let mut error = Diagnostic::error(PASS_FAILED, unavailable.range, unavailable.message);
    error.op_start = unavailable.op_start;
    Box::new(error)
}

#[cfg(test)]
mod tests {
    use expect_test::{Expect, expect};
    use spirl_ir::Release;
    use spirl_ir::print::print;

    use super::*;
    use crate::tests::verified;
    use crate::{Invocation, Settings};

    /// Expects the `requires` of each module, or the failure and the text that it is at.
    #[track_caller]
    fn check(settings: Settings, text: &str, expected: Expect) {
        let actual = match Invocation::of(&PASS).run(&verified(text).file().parts[0], settings).result {
            Ok(part) => {
                let analysis = verified(&print(&part, &Default::default()));
                let shown = |vce: &Vce| {
                    format!("{} {:?} {:?}", vce.version, vce.capabilities, vce.extensions).replace("SPV_KHR_", "")
                };
                let all = analysis.modules().into_iter().map(|module| module.declared().map_or("none".into(), shown));
                all.collect::<Vec<_>>().join("; ")
            }
            Err(failure) => format!("{}: {}", &text[failure.range], failure.message),
        };
        expected.assert_eq(&actual);
    }

    fn like_mlir(release: u8) -> Settings {
        Settings { release: Release::new(release).unwrap(), ..Settings::new(Goal::LikeMlir) }
    }

    fn module(requires: &str, offered: &str) -> String {
        format!(
            r#"spirv.module Logical GLSL450 {requires} attributes {{
                 spirv.target_env = #spirv.target_env<#spirv.vce<{offered}>, #spirv.resource_limits<>>
               }} {{
                 spirv.GlobalVariable @size built_in("SubgroupSize") : !spirv.ptr<i32, Input>
                 spirv.func @f(%unused: i64, %p: !spirv.ptr<i16, StorageBuffer>) "None" {{
                   %0 = spirv.Load "StorageBuffer" %p : i16
                   spirv.Return
                 }}
               }}"#
        )
    }

    const RICH: &str = "v1.5, [Shader, Int16, Int64, StorageUniform16, GroupNonUniform], []";

    #[test]
    fn each_release_has_its_own_result() {
        check(
            like_mlir(21),
            &module("", RICH),
            expect!["v1.0 [StorageBuffer16BitAccess, Shader, Int16] [16bit_storage, storage_buffer_storage_class]"],
        );
        check(
            like_mlir(22),
            &module("", RICH),
            expect![
                "v1.0 [StorageBuffer16BitAccess, Shader, Int16, Int64, Matrix] [16bit_storage, storage_buffer_storage_class]"
            ],
        );
    }

    #[test]
    fn older_releases_list_a_container_before_its_elements() {
        let text = "spirv.module Logical GLSL450 attributes {
              spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader, Int8], []>, #spirv.resource_limits<>>
            } { spirv.GlobalVariable @g : !spirv.ptr<!spirv.rtarray<i8>, Workgroup> }";
        check(like_mlir(21), text, expect!["v1.0 [Shader, Int8] []"]);
        check(like_mlir(22), text, expect!["v1.0 [Int8, Shader, Matrix] []"]);
    }

    #[test]
    fn the_complete_result_adds_what_mlir_misses_and_keeps_the_written_order() {
        let complete = Settings::new(Goal::Complete);
        check(
            complete,
            &module("", RICH),
            expect!["v1.3 [Shader, Linkage, Int64, GroupNonUniform, StorageBuffer16BitAccess] []"],
        );
        check(
            complete,
            &module("requires #spirv.vce<v1.6, [Int64, Int8, Shader], []>", RICH),
            expect!["v1.3 [Int64, Shader, Linkage, GroupNonUniform, StorageBuffer16BitAccess] []"],
        );
    }

    #[test]
    fn what_the_target_lacks_is_a_failure_at_its_place() {
        let text = module("", "v1.5, [Shader, Int16, StorageUniform16, GroupNonUniform], []");
        check(like_mlir(22), &text, expect!["spirv.func: `spirv.func` needs `Int64`, which the target does not offer"]);
        check(
            Settings::new(Goal::Complete),
            &text,
            expect!["i64: `i64` needs `Int64`, which the target does not offer"],
        );
    }

    #[test]
    fn a_pinned_release_gets_only_names_that_it_has() {
        let text = "spirv.module Logical GLSL450 { spirv.GlobalVariable @g : !spirv.ptr<bf16, Private> }";
        let unpinned = Settings { release: Release::new(20).unwrap(), ..Settings::new(Goal::Complete) };
        check(unpinned, text, expect!["v1.0 [Shader, Linkage, BFloat16TypeKHR] [bfloat16]"]);
        check(
            Settings { is_pinned: true, ..unpinned },
            text,
            expect![
                "!spirv.ptr<bf16, Private>: `bf16` needs `BFloat16TypeKHR` and `SPV_KHR_bfloat16`, which MLIR 20 lacks; pin a later release, or none"
            ],
        );
    }

    #[test]
    fn only_mlirs_result_needs_a_target() {
        let text = "spirv.module Logical GLSL450 {}";
        check(like_mlir(22), text, expect!["spirv.module: this module has no `spirv.target_env` to choose from"]);
        check(Settings::new(Goal::Complete), text, expect!["v1.0 [Shader, Linkage] []"]);
    }

    #[test]
    fn only_the_complete_result_reaches_nested_modules() {
        let text = "module attributes {
              spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>
            } {
              spirv.module Logical GLSL450 {}
              module { spirv.module Logical GLSL450 {} }
            }";
        check(like_mlir(22), text, expect!["v1.0 [Shader, Matrix] []; none"]);
        check(Settings::new(Goal::Complete), text, expect!["v1.0 [Shader, Linkage] []; v1.0 [Shader, Linkage] []"]);
    }

    #[test]
    fn the_complete_result_suits_the_environment() {
        let text = module("", "v1.5, [Kernel, Shader, Linkage, Int64, StorageUniform16, GroupNonUniform], []");
        let within = |name: &str| Settings { target_env: name.parse().ok(), ..Settings::new(Goal::Complete) };
        check(
            within("vulkan1.0"),
            &text,
            expect![[
                r#""SubgroupSize": the built-in `SubgroupSize` needs `SubgroupBallotKHR` and `SPV_KHR_shader_ballot`, which the target does not offer"#
            ]],
        );
    }
}
