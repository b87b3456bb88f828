//! The variables that an entry point lists.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;
use spirl_ir::enums::Version;
use spirl_ir::{Attr, Code, Diagnostic, Op, Place, keys};
use spirl_syntax::TextRange;

use super::built_ins::becomes_constant;
use super::module::ModuleView;
use super::reachability::Entry;
use super::support::{Fixable, elements, insertion, is_input_or_output, name_of, replacement, warning, warning_over};

pub(super) const INTERFACE_LIST: Code = Code::new(
    "interface-list",
    "A `spirv.EntryPoint` lists the global variables that its function and that function's callees use. Up to \
     SPIR-V 1.3 those are the `Input` and `Output` variables and no others. From 1.4 on they are all of them, each \
     once. `compile` adds the others itself only if the module has no `requires`.",
);

/// The most variables that one message names.
const MOST_NAMED: usize = 5;

pub(super) fn check(module: &ModuleView<'_>, warnings: &mut Vec<Diagnostic>) {
    for entry in &module.graph.entries {
        let Some(entry_point) = module.entry_point_of(entry) else { continue };
        // Listing any other variable makes the deduced version 1.4.
        let is_deduced_so = module.environment.version.is_none()
            && module.listed(entry_point).any(|(_, variable)| !is_input_or_output(variable));
        if module.environment.is_from(Version::V1_4) || is_deduced_so {
            check_repeats(module, entry_point, warnings);
        }
        warnings.extend(check_unlisted(module, entry, entry_point));
    }
}

fn check_repeats<'a>(module: &ModuleView<'a>, entry_point: Op<'a>, warnings: &mut Vec<Diagnostic>) {
    let mut seen = FxHashSet::default();
    let mut ranges = Vec::new();
    for (index, variable) in module.listed(entry_point).filter(|(_, variable)| !seen.insert(variable.id)) {
        let message = format!("`{}` is already listed", name_of(variable));
        if ranges.is_empty() {
            ranges
                .extend([entry_point.range_of(Place::attr(keys::FN))].into_iter().chain(entry_point.element_ranges()));
        }
        let range = ranges.get(index + 1).copied();
        let edit = range.and_then(|range| {
            replacement(entry_point, TextRange::new(ranges[index].end(), range.end()), String::new())
        });
        let range = range.unwrap_or(entry_point.range_of(Place::attr(keys::INTERFACE)));
        warnings
            .push(warning_over(entry_point, range, INTERFACE_LIST, message).fixed_by("Remove it from the list", edit));
    }
}

fn check_unlisted<'a>(module: &ModuleView<'a>, entry: &'a Entry, entry_point: Op<'a>) -> Option<Diagnostic> {
    let listed: FxHashSet<&SmolStr> =
        elements(entry_point, keys::INTERFACE).iter().filter_map(Attr::as_symbol).collect();
    let is_missing = |variable: Op<'_>| {
        (is_input_or_output(variable) || module.environment.is_from(Version::V1_4))
            && variable.symbol_name().is_some_and(|name| !listed.contains(name))
            && !becomes_constant(variable, module.environment)
    };
    let missing: Vec<_> = module.variables_of(entry).filter(|&(variable, _)| is_missing(variable)).collect();
    if missing.is_empty() {
        return None;
    }
    let mut names: Vec<String> =
        missing.iter().take(MOST_NAMED).map(|(each, _)| format!("`{}`", name_of(*each))).collect();
    names.extend((missing.len() > MOST_NAMED).then(|| format!("{} more", missing.len() - MOST_NAMED)));
    let message = format!("this entry point uses {}, which its list lacks", names.join(", "));
    let end = entry_point.element_ranges().last().unwrap_or(entry_point.range_of(Place::attr(keys::FN))).end();
    let edit = insertion(entry_point, end, missing.iter().map(|(each, _)| format!(", {}", name_of(*each))).collect());
    let found =
        warning(entry_point, Place::attr(keys::FN), INTERFACE_LIST, message).fixed_by("Complete the list", edit);
    Some(missing.iter().take(MOST_NAMED).fold(found, |found, &(variable, site)| {
        let (address, offset) = module.op_at(site);
        let message = format!("`{}` is used here", name_of(variable));
        found.with_related(address.range_of(Place::attr(keys::VARIABLE)) + offset, message)
    }))
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::{check_file, check_shader};

    const USES: &str = r#"
spirv.GlobalVariable @in : !spirv.ptr<f32, Input>
spirv.GlobalVariable @idle : !spirv.ptr<f32, Input>
spirv.GlobalVariable @own : !spirv.ptr<f32, Private>
spirv.func @copy() "None" {
  %in = spirv.mlir.addressof @in : !spirv.ptr<f32, Input>
  %idle = spirv.mlir.addressof @idle : !spirv.ptr<f32, Input>
  %own = spirv.mlir.addressof @own : !spirv.ptr<f32, Private>
  spirv.CopyMemory "Private" %own, "Input" %in : f32
  spirv.Return
}
spirv.func @main() "None" { spirv.FunctionCall @copy() : () -> ()  spirv.Return }"#;

    #[test]
    fn an_old_list_has_the_inputs_and_outputs_of_the_call_tree() {
        check_shader(&format!(
            r#"{USES}
spirv.EntryPoint "Vertex" @main
//                        ^^^^^ interface-list: uses `@in`, which its list lacks
"#
        ));
    }

    #[test]
    fn a_new_list_has_every_variable_once() {
        check_file(
            "",
            &format!(
                r#"spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader], []> {{{USES}
spirv.EntryPoint "Vertex" @main, @in, @in
//                        ^^^^^ interface-list: uses `@own`, which
//                                    ^^^ interface-list: already listed
}}"#
            ),
        );
    }

    #[test]
    fn so_has_a_list_whose_version_is_deduced() {
        check_file(
            "",
            &format!(
                r#"spirv.module Logical GLSL450 {{{USES}
spirv.EntryPoint "Vertex" @main, @in, @own, @own
//                                          ^^^^ interface-list: already listed
}}"#
            ),
        );
    }
}
