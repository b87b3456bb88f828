//! The variables that an entry point lists and uses, and what Vulkan needs to connect them to the host.

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use spirl_ir::enums::{Decoration, ExecutionModel, StorageClass, Version};
use spirl_ir::{Attr, Code, Diagnostic, Op, OpId, Place, SymbolName, Type};
use spirl_syntax::TextRange;

use super::built_ins::becomes_constant;
use super::call_graph::Entry;
use super::module::Module;
use super::support::{Fixable, element, elements, insertion, pointer_of, replacement, warning, warning_over};

pub(super) const INTERFACE_LIST: Code = Code::new(
    "interface-list",
    "A `spirv.EntryPoint` lists the global variables that its function and that function's callees use. Up to \
     SPIR-V 1.3 those are the `Input` and `Output` variables and no others. From 1.4 on they are all of them, each \
     once. `compile` never changes a list that is written.",
);

pub(super) const INTERFACE_VARIABLE: Code = Code::new(
    "interface-variable",
    "Vulkan finds a buffer or an image by its `bind(set, binding)`, and an input or an output that is no built-in by \
     a `location` of its own. An entry point uses at most one `PushConstant` variable. An input of a fragment \
     shader that holds integers or doubles cannot be interpolated, so it is `flat`.",
);

/// The most variables that one message names.
const MOST_NAMED: usize = 5;

fn class_of(variable: Op<'_>) -> Option<StorageClass> {
    pointer_of(variable).map(|pointer| pointer.class)
}

fn is_input_or_output(variable: Op<'_>) -> bool {
    matches!(class_of(variable), Some(StorageClass::Input | StorageClass::Output))
}

fn name_of(variable: Op<'_>) -> SymbolName<'_> {
    SymbolName(variable.symbol_name().map_or("", |name| name))
}

pub(super) fn check(module: &Module<'_>, warnings: &mut Vec<Diagnostic>) {
    let mut reported: FxHashSet<OpId> = FxHashSet::default();
    for entry in &module.graph.entries {
        let entry_point = module.entry_point_of(entry);
        if let Some(entry_point) = entry_point {
            if module.environment.is_from(Version::V1_4) {
                check_repeats(module, entry_point, warnings);
            }
            warnings.extend(check_unlisted(module, entry, entry_point));
        }
        if module.environment.is_vulkan() {
            let listed = entry_point.into_iter().flat_map(|op| listed(module, op)).map(|(_, variable)| variable);
            let mut connections = Connections { module, entry, push_constant: None, locations: FxHashMap::default() };
            let used = module.variables_of(entry).map(|(variable, _)| variable);
            for variable in listed.filter(|&variable| is_input_or_output(variable)).chain(used) {
                warnings.extend(connections.check(variable).filter(|_| reported.insert(variable.id)));
            }
        }
    }
}

/// The variables in an entry point's list, each with its place there.
fn listed<'a>(module: &Module<'a>, entry_point: Op<'a>) -> impl Iterator<Item = (usize, Op<'a>)> {
    let names = elements(entry_point, "interface").iter().enumerate();
    names.filter_map(|(index, name)| Some((index, *module.variables.get(name.as_symbol()?)?)))
}

fn check_repeats<'a>(module: &Module<'a>, entry_point: Op<'a>, warnings: &mut Vec<Diagnostic>) {
    let (mut seen, mut ranges) = (FxHashSet::default(), Vec::new());
    for (index, variable) in listed(module, entry_point).filter(|(_, variable)| !seen.insert(variable.id)) {
        let message = format!("`{}` is already listed", name_of(variable));
        if ranges.is_empty() {
            ranges.extend([entry_point.range_of(Place::attr("fn"))].into_iter().chain(entry_point.element_ranges()));
        }
        let range = ranges.get(index + 1).copied();
        let edit = range.and_then(|range| {
            replacement(entry_point, TextRange::new(ranges[index].end(), range.end()), String::new())
        });
        let range = range.unwrap_or(entry_point.range_of(Place::attr("interface")));
        warnings
            .push(warning_over(entry_point, range, INTERFACE_LIST, message).fixed_by("Remove it from the list", edit));
    }
}

fn check_unlisted<'a>(module: &Module<'a>, entry: &'a Entry, entry_point: Op<'a>) -> Option<Diagnostic> {
    let listed: FxHashSet<&SmolStr> = elements(entry_point, "interface").iter().filter_map(Attr::as_symbol).collect();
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
    let end = entry_point.element_ranges().last().unwrap_or(entry_point.range_of(Place::attr("fn"))).end();
    let edit = insertion(entry_point, end, missing.iter().map(|(each, _)| format!(", {}", name_of(*each))).collect());
    let found = warning(entry_point, Place::attr("fn"), INTERFACE_LIST, message).fixed_by("Complete the list", edit);
    Some(missing.iter().take(MOST_NAMED).fold(found, |found, &(variable, site)| {
        let (address, offset) = module.op_at(site);
        let message = format!("`{}` is used here", name_of(variable));
        found.with_related(address.range_of(Place::attr("variable")) + offset, message)
    }))
}

/// Vulkan's view of the variables of one entry point.
struct Connections<'m, 'a> {
    module: &'m Module<'a>,
    entry: &'m Entry,
    push_constant: Option<Op<'a>>,
    locations: FxHashMap<(StorageClass, i64), Op<'a>>,
}

impl<'a> Connections<'_, 'a> {
    fn check(&mut self, variable: Op<'a>) -> Option<Diagnostic> {
        match class_of(variable)? {
            StorageClass::Uniform | StorageClass::StorageBuffer | StorageClass::UniformConstant => {
                check_binding(variable)
            }
            StorageClass::PushConstant => {
                let first = *self.push_constant.get_or_insert(variable);
                let name = SymbolName(self.module.name_of(self.entry));
                (first != variable).then(|| {
                    clash(variable, first, format!("`{name}` can use only one `PushConstant` variable; merge the two"))
                })
            }
            class @ (StorageClass::Input | StorageClass::Output) => {
                self.check_location(variable, class).or_else(|| self.check_flat(variable, class))
            }
            _ => None,
        }
    }

    fn check_location(&mut self, variable: Op<'a>, class: StorageClass) -> Option<Diagnostic> {
        use ExecutionModel::*;
        let is_graphics =
            matches!(self.entry.model, Vertex | TessellationControl | TessellationEvaluation | Geometry | Fragment);
        if !is_graphics || variable.attr("built_in").is_some() {
            return None;
        }
        let Some(location) = variable.attr("location").and_then(Attr::as_int) else {
            let members = element(&pointer_of(variable)?.pointee).as_struct().map_or(&[][..], |each| &each.members);
            let mut decorations = members.iter().flat_map(|member| &member.decorations);
            if decorations.any(|each| matches!(each.decoration, Decoration::Location | Decoration::BuiltIn)) {
                return None;
            }
            let message =
                format!("Vulkan needs a `{{location = N : i32}}` on an `{class}` variable that is no built-in");
            return Some(warning(variable, Place::attr("sym_name"), INTERFACE_VARIABLE, message));
        };
        if ["component", "index", "patch"].iter().any(|name| variable.attr(name).is_some()) {
            return None;
        }
        let first = *self.locations.entry((class, location)).or_insert(variable);
        (first != variable)
            .then(|| clash(variable, first, format!("`{}` already has location {location}", name_of(first))))
    }

    fn check_flat(&self, variable: Op<'_>, class: StorageClass) -> Option<Diagnostic> {
        let held = pointer_of(variable)?.pointee.scalar();
        let is_exact = *held == Type::F64 || held.as_int().is_some_and(|int| int.width > 1);
        let is_fragment_input = self.entry.model == ExecutionModel::Fragment && class == StorageClass::Input;
        (is_fragment_input && is_exact && variable.attr("flat").is_none()).then(|| {
            let message = format!("a fragment shader cannot interpolate `{held}`, so this input must be `{{flat}}`");
            let location = variable
                .find_range(Place::attr("location"))
                .filter(|&range| variable.body.text_of(range).is_some_and(|text| text.starts_with("location")));
            let edit = location.and_then(|range| insertion(variable, range.start(), "flat, ".to_owned()));
            warning(variable, Place::attr("sym_name"), INTERFACE_VARIABLE, message).fixed_by("Add `flat`", edit)
        })
    }
}

fn clash(variable: Op<'_>, first: Op<'_>, message: String) -> Diagnostic {
    let name = Place::attr("sym_name");
    warning(variable, name, INTERFACE_VARIABLE, message).with_related(first.range_of(name), "the other variable")
}

fn check_binding(variable: Op<'_>) -> Option<Diagnostic> {
    let given = ["descriptor_set", "binding"].iter().filter(|name| variable.attr(name).is_some()).count();
    (given < 2).then(|| {
        let (name, message) = (Place::attr("sym_name"), "Vulkan needs a `bind(set, binding)` to find this variable");
        let edit = insertion(variable, variable.range_of(name).end(), " bind(0, 0)".to_owned());
        let is_bare = given == 0 && variable.attr("initializer").is_none();
        warning(variable, name, INTERFACE_VARIABLE, message).offering("Add `bind(0, 0)`", edit.filter(|_| is_bare))
    })
}

#[cfg(test)]
mod tests {
    use crate::spec::tests::{check_file, check_shader, check_vulkan};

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
    fn vulkan_must_be_able_to_connect_each_variable() {
        check_vulkan(
            r#"
spirv.GlobalVariable @data : !spirv.ptr<!spirv.struct<(f32)>, StorageBuffer>
//                   ^^^^^ interface-variable: needs a `bind(set, binding)`
spirv.GlobalVariable @idle : !spirv.ptr<!spirv.struct<(f32)>, StorageBuffer>
spirv.GlobalVariable @one : !spirv.ptr<!spirv.struct<(f32)>, PushConstant>
spirv.GlobalVariable @two : !spirv.ptr<!spirv.struct<(f32)>, PushConstant>
//                   ^^^^ interface-variable: only one `PushConstant`
spirv.GlobalVariable @id {location = 0 : i32} : !spirv.ptr<i32, Input>
//                   ^^^ interface-variable: must be `{flat}`
spirv.GlobalVariable @uv {location = 0 : i32} : !spirv.ptr<f32, Input>
//                   ^^^ interface-variable: `@id` already has location 0
spirv.GlobalVariable @colour : !spirv.ptr<f32, Output>
//                   ^^^^^^^ interface-variable: needs a `{location
spirv.func @main() "None" {
  %data = spirv.mlir.addressof @data : !spirv.ptr<!spirv.struct<(f32)>, StorageBuffer>
  %one = spirv.mlir.addressof @one : !spirv.ptr<!spirv.struct<(f32)>, PushConstant>
  %two = spirv.mlir.addressof @two : !spirv.ptr<!spirv.struct<(f32)>, PushConstant>
  spirv.CopyMemory "StorageBuffer" %data, "PushConstant" %one : !spirv.struct<(f32)>
  spirv.CopyMemory "StorageBuffer" %data, "PushConstant" %two : !spirv.struct<(f32)>
  spirv.Return
}
spirv.EntryPoint "Fragment" @main, @id, @uv, @colour
spirv.ExecutionMode @main "OriginUpperLeft""#,
        );
    }
}
