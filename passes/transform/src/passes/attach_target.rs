//! `spirv-attach-target`: adds a `#spirv.target_env` to the targets of each `gpu.module`.

use regex_lite::Regex;
use spirl_ir::attrs::{Record, TargetEnv, Vce};
use spirl_ir::enums::{Enum, Version};
use spirl_ir::types::Interned;
use spirl_ir::{Attr, Body, Op, OpId, OpKind, did_you_mean, keys};

use super::convert_gpu::needs_of_open_modules;
use crate::context::{Context, fail};
use crate::pass::Attempt;
use crate::pipeline::each_host;
use crate::{Goal, Pass, PassOption};

/// As in MLIR, a name that means nothing fails the pass, and is no mistake of usage.
const fn named(name: &'static str, default: &'static str, summary: &'static str) -> PassOption {
    PassOption { name, default, summary, check: |_| Ok(()) }
}

pub(super) static PASS: Pass = Pass {
    name: "spirv-attach-target",
    summary: "Adds a `#spirv.target_env` to the targets of each `gpu.module`.",
    options: &[
        PassOption {
            name: "module",
            default: "",
            summary: "A regular expression that a part of the module's name must match.",
            check: |value| Regex::new(value).map(drop).map_err(|problem| problem.to_string()),
        },
        named("ver", "v1.0", "The version of SPIR-V."),
        named("caps", "", "The capabilities, with commas between them."),
        named("exts", "", "The extensions, with commas between them."),
        named("client_api", "Unknown", "The API, such as `Vulkan`."),
        named("vendor", "Unknown", "The device's vendor, such as `AMD`."),
        named("device_type", "Unknown", "The kind of device, such as `DiscreteGPU`."),
        PassOption {
            name: "device_id",
            default: "",
            summary: "The device's number.",
            check: |value| device_id(value).map(drop),
        },
    ],
    run: |body, cx| each_host(body, cx, true, attach),
};

fn device_id(text: &str) -> Result<Option<u32>, String> {
    let number = match text.strip_prefix("0x") {
        _ if text.is_empty() => return Ok(None),
        Some(digits) => u32::from_str_radix(digits, 16),
        None => text.parse(),
    };
    number.map(Some).map_err(|_| "expected a number".to_owned())
}

fn attach(host: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let pattern = Regex::new(cx.option("module")).expect("the option was checked");
    let modules = host.root().children().filter(|&op| op.kind() == OpKind::GpuModule && cx.is_in_focus(op));
    let matching = modules.filter(|module| module.symbol_name().is_some_and(|name| pattern.is_match(name)));
    let modules: Vec<OpId> = matching.map(|module| module.id).collect();
    let asked = asked_target(modules.first().map_or(host.root(), |&first| host.op(first)), cx)?;
    // With no capability, a target suits no kernel.
    if cx.settings.goal == Goal::Complete && cx.option("caps").is_empty() {
        for (module, needs) in needs_of_open_modules(host, &modules, cx)? {
            add(host.inner_mut(module), TargetEnv { vce: joined(needs, &asked.vce), ..asked.clone() });
        }
    } else {
        for module in modules {
            add(host.inner_mut(module), asked.clone());
        }
    }
    Ok(())
}

/// What is wrong with an option is said at `op`.
fn asked_target(op: Op<'_>, cx: &mut Context<'_>) -> Attempt<TargetEnv> {
    let version: Version = enumerant(cx.option("ver"), "ver").or_else(|problem| fail(op, problem))?;
    Ok(TargetEnv {
        vce: Vce { version, capabilities: listed("caps", op, cx), extensions: listed("exts", op, cx) },
        api: enumerant(cx.option("client_api"), "client_api").or_else(|problem| fail(op, problem))?,
        vendor: enumerant(cx.option("vendor"), "vendor").or_else(|problem| fail(op, problem))?,
        device_type: enumerant(cx.option("device_type"), "device_type").or_else(|problem| fail(op, problem))?,
        device_id: device_id(cx.option("device_id")).expect("the option was checked"),
        limits: Interned::new(Record { mnemonic: "resource_limits", fields: Vec::new() }),
    })
}

fn enumerant<E: Enum>(name: &str, option: &str) -> Result<E, String> {
    E::from_name(name).ok_or_else(|| format!("`{option}` cannot be `{name}`{}", did_you_mean(name, E::KIND.names())))
}

/// MLIR leaves out the names that it does not know, and says nothing.
fn listed<E: Enum>(option: &str, op: Op<'_>, cx: &mut Context<'_>) -> Vec<E> {
    let mut known = Vec::new();
    for name in cx.option(option).split(',').map(str::trim).filter(|name| !name.is_empty()) {
        match enumerant(name, option) {
            Ok(each) => known.push(each),
            Err(problem) => cx.skip(op, problem),
        }
    }
    known
}

fn joined(mut needs: Vce, asked: &Vce) -> Vce {
    needs.version = needs.version.max(asked.version);
    needs.extensions.retain(|extension| !asked.extensions.contains(extension));
    needs.extensions.extend(&asked.extensions);
    needs
}

fn add(module: &mut Body, target: TargetEnv) {
    let mut targets = module.root().attr(keys::TARGETS).and_then(Attr::as_array).unwrap_or_default().to_vec();
    targets.push(Attr::TargetEnv(Interned::new(target)));
    targets.dedup();
    module.attrs_mut(module.root().id).set(keys::TARGETS, Attr::array(targets));
}

#[cfg(test)]
mod tests {
    use expect_test::{Expect, expect};

    use super::*;
    use crate::tests::check_edits;
    use crate::{Invocation, Settings};

    const MODULES: &str = "
gpu.module @shader_a {
  gpu.func @k(%m: memref<f64>, %x: f64) kernel {
    memref.store %x, %m[] : memref<f64>
    gpu.return
  }
}
gpu.module @shader_b [#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>] {}
gpu.module @other [#nvvm.target] {}";

    #[track_caller]
    fn check(options: &str, expected: Expect) {
        let pass = Invocation::of(&PASS).with_options(options).unwrap();
        check_edits(&pass, Settings::new(Goal::Complete), MODULES, expected);
    }

    #[test]
    fn every_option_shows_in_the_modules_that_match() {
        let device = "client_api=Vulkan vendor=AMD device_type=CPU device_id=0x10";
        check(
            &format!("module=^sh.*_[ab] ver=v1.3 caps=Shader,Flaot64 exts=SPV_KHR_8bit_storage {device}"),
            expect![[r#"
                // line 2: pass-skipped: `caps` cannot be `Flaot64`; did you mean `Float64`?
                gpu.module @shader_a [#spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_8bit_storage]>, api=Vulkan, AMD:CPU:16, #spirv.resource_limits<>>] {
                  gpu.func @k(%m: memref<f64>, %x: f64) kernel {
                    memref.store %x, %m[] : memref<f64>
                    gpu.return
                  }
                }
                gpu.module @shader_b [#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>, #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_8bit_storage]>, api=Vulkan, AMD:CPU:16, #spirv.resource_limits<>>] {}
                gpu.module @other [#nvvm.target] {}
            "#]],
        );
    }

    #[test]
    fn with_no_capabilities_an_edit_attaches_what_a_module_with_no_target_needs() {
        check(
            "",
            expect![[r#"
            gpu.module @shader_a [#spirv.target_env<#spirv.vce<v1.0, [Shader, Float64], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>] {
              gpu.func @k(%m: memref<f64>, %x: f64) kernel {
                memref.store %x, %m[] : memref<f64>
                gpu.return
              }
            }
            gpu.module @shader_b [#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>] {}
            gpu.module @other [#nvvm.target] {}
        "#]],
        );
    }

    #[test]
    fn modules_inside_others_get_the_target_too() {
        check_edits(
            &Invocation::of(&PASS),
            Settings::new(Goal::LikeMlir),
            "module { module { gpu.module @inner {} } }",
            expect![[r#"
                module { module { gpu.module @inner [#spirv.target_env<#spirv.vce<v1.0, [], []>, #spirv.resource_limits<>>] {} } }
            "#]],
        );
    }

    #[test]
    fn an_unknown_version_fails() {
        check(
            "ver=1.3",
            expect![[r#"
            // line 2: pass-failed: `ver` cannot be `1.3`; did you mean `v1.3`?
        "#]],
        );
    }
}
