//! The part of a hover that says what something needs of a device, and which lines need it.

use spirl_ir::OpKind;
use spirl_ir::enums::{Capability, Enum, EnumKind, Extension};
use spirl_verify::vce::{Cause, Item, Module, Requirement, implied_capabilities};

use super::Page;
use crate::ide::locate::PlacedOp;
use crate::ide::markdown::{block, cell, code};

/// How many of the places that need one thing are linked in a table's row, and in a list of their own.
const MOST_IN_ROW: usize = 3;
const MOST_IN_LIST: usize = 20;

pub(super) fn of_module(page: &mut Page<'_>, path: &[PlacedOp<'_>]) {
    let Some(module) = page.snapshot.requirements_around(path) else { return };
    let (deduced, requirements) = (module.deduce(), module.requirements());
    page.add("This module needs:");
    page.add(block(&page.snapshot.spelled_vce(&deduced)));
    table(page, &requirements, true);
    let is_needed = |capability: &&Capability| {
        requirements.iter().any(|each| each.item == Item::Capability(**capability))
            || deduced.capabilities.contains(capability)
    };
    let unneeded = module.declared().into_iter().flat_map(|vce| &vce.capabilities).filter(|each| !is_needed(each));
    let unneeded: Vec<String> = unneeded.map(|capability| format!("`{capability}`")).collect();
    if !unneeded.is_empty() {
        page.add(format!("Declared, but not needed: {}.", unneeded.join(", ")));
    }
}

/// `path` ends in the function.
pub(super) fn of_function(page: &mut Page<'_>, path: &[PlacedOp<'_>]) {
    let Some((module, name)) =
        page.snapshot.requirements_around(path).zip(path.last().and_then(|last| last.op.symbol_name()))
    else {
        return;
    };
    let requirements = module.function_requirements(name);
    page.add(if requirements.is_empty() {
        "Neither it nor what it calls needs any capability."
    } else {
        "With what it calls, it needs:"
    });
    table(page, &requirements, false);
}

pub(super) fn of_op(page: &mut Page<'_>, path: &[PlacedOp<'_>]) {
    match path.last().map(|last| last.op.kind()) {
        Some(OpKind::Module | OpKind::GpuModule | OpKind::GpuLaunch) => of_module(page, path),
        Some(OpKind::Func | OpKind::GpuFunc) => of_function(page, path),
        _ => {
            let needs = by_subject(page, path);
            let needs: Vec<String> = needs.iter().map(|(subject, items)| format!("{items}, for {subject}")).collect();
            if !needs.is_empty() {
                page.add(format!("This use needs {}.", needs.join("; ")));
            }
        }
    }
}

/// For a part of a `#spirv.vce`, what needs it. For another enumerant, what it needs.
pub(super) fn of_enumerant(page: &mut Page<'_>, path: &[PlacedOp<'_>], kind: EnumKind, name: &str) -> Option<()> {
    match kind {
        EnumKind::Version => of_module(page, path),
        EnumKind::Capability => {
            let capability = Capability::from_name(name)?;
            let implied: Vec<String> =
                implied_capabilities(capability).iter().map(|each| format!("`{each}`")).collect();
            let implied = if implied.is_empty() { "no other".to_owned() } else { implied.join(", ") };
            page.add(format!("The capability `{capability}` implies {implied}."));
            users(page, path, Item::Capability(capability));
        }
        EnumKind::Extension => users(page, path, Item::Extension(Extension::from_name(name)?)),
        _ => {
            let (subject, items) =
                by_subject(page, path).into_iter().find(|(subject, _)| subject.ends_with(&code(name)))?;
            page.add(format!("Here {subject} needs {items}."));
        }
    }
    Some(())
}

/// Each thing in the last op of `path` that has needs, and a list of them.
fn by_subject(page: &Page<'_>, path: &[PlacedOp<'_>]) -> Vec<(String, String)> {
    let Some((module, last)) = page.snapshot.requirements_around(path).zip(path.last()) else { return Vec::new() };
    let mut found: Vec<(String, String)> = Vec::new();
    let mut requirements = Vec::new();
    for PlacedOp { op, base } in standing_for(&module, *last, path) {
        requirements.extend(module.op_requirements(op, base));
    }
    let mut seen = Vec::new();
    for Requirement { item, causes, .. } in requirements {
        if seen.contains(&item) {
            continue;
        }
        seen.push(item);
        let Some(Cause { subject, .. }) = causes.into_iter().next() else { continue };
        match found.iter_mut().find(|(known, _)| *known == subject) {
            Some((_, items)) => *items += &format!(" and `{item}`"),
            None => found.push((subject, format!("`{item}`"))),
        }
    }
    found
}

/// The op itself in a `spirv.module`, and in a `gpu.module` the ops that it becomes, which have its range.
fn standing_for<'a>(module: &Module<'a>, op: PlacedOp<'a>, path: &[PlacedOp<'_>]) -> Vec<PlacedOp<'a>> {
    if path.iter().any(|each| each.op.kind() == OpKind::Module) {
        return vec![op];
    }
    let mut found = Vec::new();
    for function in module.body.inners() {
        let base = module.offset + function.offset;
        if base == op.base {
            function.body.root().walk(&mut |made| {
                if made.range() == op.op.range() {
                    found.push(PlacedOp { op: made, base });
                }
            });
        }
    }
    found
}

fn users(page: &mut Page<'_>, path: &[PlacedOp<'_>], item: Item) {
    let Some(module) = page.snapshot.requirements_around(path) else { return };
    let Some(Requirement { causes, .. }) = module.requirements().into_iter().find(|each| each.item == item) else {
        return page.add("Nothing in this module needs it.");
    };
    let line = |cause: &Cause| {
        let owner = cause.symbol.as_ref().map_or_else(String::new, |name| format!(" in {}", code(&format!("@{name}"))));
        format!("\n- {}: {}{owner}", page.link(cause.range.start()), cause.subject)
    };
    let list: String = causes.iter().take(MOST_IN_LIST).map(line).collect();
    page.add(format!("Needed by:{list}{}", more(&causes, MOST_IN_LIST, "\n- ")));
}

fn table(page: &mut Page<'_>, requirements: &[Requirement], compares: bool) {
    let Some(first) = requirements.first() else { return };
    let columns = |each: &Requirement| {
        let all = [("Declared", each.is_declared), ("In the target", each.is_offered)];
        all.into_iter().filter_map(|(title, answer)| Some((title, answer.filter(|_| compares)?)))
    };
    let titles: String = columns(first).map(|(title, _)| format!(" {title} |")).collect();
    let mut table = format!("| | Needed by |{titles}\n|:--|:--|{}", ":-:|".repeat(columns(first).count()));
    for each @ Requirement { item, implied_by, causes, .. } in requirements {
        let through = implied_by.map_or_else(String::new, |capability| format!(" (through `{capability}`)"));
        let subject = causes.first().map_or("", |cause| &cause.subject);
        let alike = causes.iter().filter(|cause| cause.subject == subject).take(MOST_IN_ROW);
        let links: Vec<String> = alike.map(|cause| page.link(cause.range.start())).collect();
        let answers: String =
            columns(each).map(|(_, is_there)| if is_there { " yes |" } else { " **no** |" }).collect();
        table += &format!(
            "\n| {}{through} | {} on {}{} |{answers}",
            cell(&item.to_string()),
            subject.replace('|', "\\|"),
            links.join(", "),
            more(causes, links.len(), " ")
        );
    }
    page.add(table);
}

fn more(causes: &[Cause], shown: usize, lead: &str) -> String {
    if causes.len() > shown { format!("{lead}and {} more", causes.len() - shown) } else { String::new() }
}

#[cfg(test)]
mod tests {
    use expect_test::{Expect, expect};

    use crate::ide::fixture::Fixture;
    use crate::ide::hover::hover;

    const MODULE: &str = r#"spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage, Int8], []> attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Linkage, Float64], []>, #spirv.resource_limits<>>
} {
  spirv.func @leaf() "None" {
    %x = spirv.Constant 1.0 : f64
    %y = spirv.FNegate %x : f64
    %z = spirv.Not %undefined : i32
    spirv.Return
  }
  spirv.func @caller() "None" {
    spirv.FunctionCall @leaf() : () -> ()
    spirv.Return
  }
}"#;

    #[track_caller]
    fn check(word: &str, expected: Expect) {
        crate::ide::hover::tests::check(&MODULE.replacen(word, &format!("$0{word}"), 1), expected);
    }

    #[test]
    fn a_module_is_set_against_its_requires_and_its_target() {
        check(
            "spirv.module",
            expect![[r#"
                This module needs:

                ```mlir
                #spirv.vce<v1.0, [Shader, Linkage, Float64], []>
                ```

                | | Needed by | Declared | In the target |
                |:--|:--|:-:|:-:|
                | `Shader` | the memory model `GLSL450` on [line 1](<file:///a.mlir#L1>) | yes | yes |
                | `Linkage` | a module with no entry point on [line 1](<file:///a.mlir#L1>) | yes | yes |
                | `Float64` | `f64` on [line 5](<file:///a.mlir#L5>) | **no** | yes |

                Declared, but not needed: `Int8`."#]],
        );
    }

    #[test]
    fn a_function_counts_its_callees() {
        check(
            "@caller",
            expect![[r#"
                ```mlir
                spirv.func @caller() "None"
                ```

                With what it calls, it needs:

                | | Needed by |
                |:--|:--|
                | `Float64` | `f64` on [line 5](<file:///a.mlir#L5>) |"#]],
        );
    }

    #[test]
    fn an_op() {
        check(
            "spirv.FNegate",
            expect![[r#"
            ```mlir
            %result = spirv.FNegate %operand : type
            ```

            Flips the sign of a float. [Specification](https://registry.khronos.org/SPIR-V/specs/unified1/SPIRV.html#OpFNegate)

            This use needs `Float64`, for `f64`."#]],
        );
    }

    const KERNEL: &str = "gpu.module @kernels {
  gpu.func @halve(%data: memref<f64>) kernel {
    %old = memref.load %data[] : memref<f64>
    %new = arith.mulf %old, %old : f64
    memref.store %new, %data[] : memref<f64>
    gpu.return
  }
}";

    #[test]
    fn a_kernel_needs_what_its_conversion_does() {
        for (word, expected) in [
            ("gpu.module", "| `Float64` | `f64` on [line 2]"),
            ("@halve", "| `Float64` | `f64` on [line 2]"),
            ("arith.mulf", "`Float64`, for `f64`"),
        ] {
            let Fixture { snapshot, cursor, .. } = Fixture::new(&KERNEL.replacen(word, &format!("$0{word}"), 1));
            let markdown = hover(&snapshot, cursor, "file:///a.mlir").unwrap().markdown;
            assert!(markdown.contains(expected), "{markdown}");
        }
    }

    #[test]
    fn another_enumerant() {
        check("GLSL450", expect!["Here the memory model `GLSL450` needs `Shader`."]);
    }

    #[test]
    fn capabilities() {
        check(
            "Shader",
            expect![[r#"
            The capability `Shader` implies `Matrix`.

            Needed by:
            - [line 1](<file:///a.mlir#L1>): the memory model `GLSL450`"#]],
        );
        check(
            "Float64",
            expect![[r#"
            The capability `Float64` implies no other.

            Needed by:
            - [line 5](<file:///a.mlir#L5>): `f64` in `@leaf`"#]],
        );
        check(
            "Int8",
            expect![[r#"
            The capability `Int8` implies no other.

            Nothing in this module needs it."#]],
        );
    }
}
