//! What connects a shader's variables to the host and to the stages around it.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use spirl_ir::enums::ExecutionModel::*;
use spirl_ir::enums::{Decoration, StorageClass};
use spirl_ir::{Attr, Code, Diagnostic, Op, Place, SymbolName, Type};

use super::Environment;
use super::call_graph::Entry;
use super::module::Module;
use super::support::{Fixable, element, find_part, insertion, is_input_or_output, name_of, pointer_of, warning};

pub(super) const INTERFACE_VARIABLE: Code = Code::new(
    "interface-variable",
    "Vulkan finds a buffer or an image by its `bind(set, binding)`, and an input or an output that is no built-in by \
     a `location` of its own. An entry point uses at most one `PushConstant` variable. An input of a fragment \
     shader that holds integers or doubles cannot be interpolated, so it is `flat`. In any \
     environment, the members of an input have no offsets.",
);

pub(super) fn check_binding(variable: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    use StorageClass::{StorageBuffer, Uniform, UniformConstant};
    let is_resource = matches!(pointer_of(variable)?.class, Uniform | StorageBuffer | UniformConstant);
    let given = ["descriptor_set", "binding"].iter().filter(|name| variable.attr(name).is_some()).count();
    (environment.is_vulkan() && is_resource && given < 2).then(|| {
        let edit = insertion(variable, variable.range_of(Place::attr("sym_name")).end(), " bind(0, 0)".to_owned());
        unfit(variable, "Vulkan needs a `bind(set, binding)` to find this variable".to_owned())
            .offering("Add `bind(0, 0)`", edit.filter(|_| given == 0))
    })
}

pub(super) fn check(module: &Module<'_>, warnings: &mut Vec<Diagnostic>) {
    let mut reported = FxHashSet::default();
    for entry in &module.graph.entries {
        let (locations, built_ins) = (BTreeMap::new(), FxHashMap::default());
        let mut connections = Connections { module, entry, push_constant: None, locations, built_ins };
        let listed = module.entry_point_of(entry).into_iter().flat_map(|op| module.listed(op));
        let listed = listed.map(|(_, variable)| variable).filter(|&variable| is_input_or_output(variable));
        for variable in listed.chain(module.variables_of(entry).map(|(variable, _)| variable)) {
            warnings.extend(connections.check(variable).filter(|_| reported.insert(variable.id)));
        }
    }
}

/// The variables of one entry point that have been seen so far.
struct Connections<'m, 'a> {
    module: &'m Module<'a>,
    entry: &'m Entry,
    push_constant: Option<Op<'a>>,
    /// By the first location that each takes, with the one after its last.
    locations: BTreeMap<(StorageClass, i64), (Op<'a>, i64)>,
    built_ins: FxHashMap<(StorageClass, &'a Attr), Op<'a>>,
}

impl<'a> Connections<'_, 'a> {
    fn check(&mut self, variable: Op<'a>) -> Option<Diagnostic> {
        let pointer = pointer_of(variable)?;
        let has_offsets =
            |ty: &Type| ty.as_struct().is_some_and(|it| it.members.iter().any(|member| member.offset.is_some()));
        match pointer.class {
            StorageClass::Input if self.entry.model != Kernel && has_offsets(element(&pointer.pointee)) => {
                Some(unfit(variable, "an `Input` has no offsets on its members; remove them".to_owned()))
            }
            _ if !self.module.environment.is_vulkan() => None,
            StorageClass::PushConstant => {
                let first = *self.push_constant.get_or_insert(variable);
                let name = SymbolName(self.module.name_of(self.entry));
                clash(variable, first, || format!("`{name}` can use only one `PushConstant` variable; merge the two"))
            }
            class @ (StorageClass::Input | StorageClass::Output) => {
                let placed = match variable.attr("built_in") {
                    Some(built_in) => {
                        let first = *self.built_ins.entry((class, built_in)).or_insert(variable);
                        clash(variable, first, || format!("`{}` is already this built-in", name_of(first)))
                    }
                    None => self.check_location(variable, class, &pointer.pointee),
                };
                placed.or_else(|| self.check_interpolation(variable, class, &pointer.pointee))
            }
            _ => None,
        }
    }

    fn check_location(&mut self, variable: Op<'a>, class: StorageClass, held: &Type) -> Option<Diagnostic> {
        let is_per_vertex = match (self.entry.model, class) {
            (TessellationControl, _) | (TessellationEvaluation | Geometry, StorageClass::Input) => true,
            (Vertex | TessellationEvaluation | Geometry | Fragment, _) => variable.attr("per_vertex_khr").is_some(),
            _ => return None,
        };
        let Some(start) = variable.attr("location").and_then(Attr::as_int) else {
            let members = element(held).as_struct().map_or(&[][..], |each| &each.members);
            let mut decorations = members.iter().flat_map(|member| &member.decorations);
            let is_placed =
                decorations.any(|each| matches!(each.decoration, Decoration::Location | Decoration::BuiltIn));
            let message = || format!("Vulkan needs a `{{location = N : i32}}` on an `{class}` that is no built-in");
            return (!is_placed).then(|| unfit(variable, message()));
        };
        // These let variables share a location.
        if ["component", "index", "patch"].iter().any(|name| variable.attr(name).is_some()) {
            return None;
        }
        let end = start.saturating_add(locations(if is_per_vertex { element(held) } else { held }).max(1));
        match self.locations.range((class, i64::MIN)..(class, end)).next_back() {
            Some((&(_, other_start), &(other, other_end))) if other_end > start => clash(variable, other, || {
                format!("`{}` already takes location {}", name_of(other), start.max(other_start))
            }),
            _ => self.locations.insert((class, start), (variable, end)).and(None),
        }
    }

    fn check_interpolation(&self, variable: Op<'_>, class: StorageClass, held: &Type) -> Option<Diagnostic> {
        match (self.entry.model, class) {
            (Fragment, StorageClass::Input) if variable.attr("flat").is_none() && held.as_struct().is_none() => {
                let is_exact = |part: &Type| *part == Type::F64 || part.as_int().is_some_and(|int| int.width > 1);
                let exact = find_part(held, &is_exact).filter(|_| !matches!(held, Type::Array(_)))?;
                let is_entry = |text: String| text.starts_with("location");
                let location = variable.find_range(Place::attr("location"));
                let location = location.filter(|&range| variable.body.text_of(range).is_some_and(is_entry));
                let edit = location.and_then(|range| insertion(variable, range.start(), "flat, ".to_owned()));
                let message =
                    format!("a fragment shader cannot interpolate `{exact}`, so this input must be `{{flat}}`");
                Some(unfit(variable, message).fixed_by("Add `flat`", edit))
            }
            (model @ Vertex, StorageClass::Input) | (model @ Fragment, StorageClass::Output) => {
                let name = ["flat", "no_perspective", "centroid", "sample"]
                    .into_iter()
                    .find(|name| variable.attr(name).is_some())?;
                Some(unfit(
                    variable,
                    format!("an `{class}` of a `{model}` shader is not interpolated, so it cannot be `{name}`"),
                ))
            }
            _ => None,
        }
    }
}

/// How many locations a type takes.
fn locations(ty: &Type) -> i64 {
    match ty {
        Type::Array(array) => i64::from(array.length.unwrap_or(1)).saturating_mul(locations(&array.element)),
        Type::Matrix(matrix) => i64::from(matrix.columns).saturating_mul(locations(&matrix.column)),
        Type::Struct(structure) => {
            structure.members.iter().map(|member| locations(&member.ty)).fold(0, i64::saturating_add)
        }
        _ => 1 + i64::from(ty.scalar().width() == Some(64) && ty.member_count() > Some(2)),
    }
}

fn unfit(variable: Op<'_>, message: String) -> Diagnostic {
    warning(variable, Place::attr("sym_name"), INTERFACE_VARIABLE, message)
}

fn clash(variable: Op<'_>, first: Op<'_>, message: impl FnOnce() -> String) -> Option<Diagnostic> {
    let found = (first != variable).then(|| unfit(variable, message()))?;
    Some(found.with_related(first.range_of(Place::attr("sym_name")), "the other variable"))
}

#[cfg(test)]
mod tests {
    use crate::spec::tests::check_vulkan;

    #[test]
    fn vulkan_must_be_able_to_connect_each_variable() {
        check_vulkan(
            r#"
spirv.GlobalVariable @data : !spirv.ptr<!spirv.struct<(f32)>, StorageBuffer>
//                   ^^^^^ interface-variable: needs a `bind(set, binding)`
spirv.GlobalVariable @one : !spirv.ptr<!spirv.struct<(f32)>, PushConstant>
spirv.GlobalVariable @two : !spirv.ptr<!spirv.struct<(f32)>, PushConstant>
//                   ^^^^ interface-variable: only one `PushConstant`
spirv.GlobalVariable @id {location = 0 : i32} : !spirv.ptr<vector<4xi64>, Input>
//                   ^^^ interface-variable: must be `{flat}`
spirv.GlobalVariable @uv {location = 1 : i32} : !spirv.ptr<f32, Input>
//                   ^^^ interface-variable: `@id` already takes location 1
spirv.GlobalVariable @colour : !spirv.ptr<f32, Output>
//                   ^^^^^^^ interface-variable: needs a `{location
spirv.GlobalVariable @pair {location = 4 : i32} : !spirv.ptr<!spirv.struct<(f32 [0])>, Input>
//                   ^^^^^ interface-variable: has no offsets
spirv.func @main() "None" {
  %data = spirv.mlir.addressof @data : !spirv.ptr<!spirv.struct<(f32)>, StorageBuffer>
  %one = spirv.mlir.addressof @one : !spirv.ptr<!spirv.struct<(f32)>, PushConstant>
  %two = spirv.mlir.addressof @two : !spirv.ptr<!spirv.struct<(f32)>, PushConstant>
  spirv.CopyMemory "StorageBuffer" %data, "PushConstant" %one : !spirv.struct<(f32)>
  spirv.CopyMemory "StorageBuffer" %data, "PushConstant" %two : !spirv.struct<(f32)>
  spirv.Return
}
spirv.EntryPoint "Fragment" @main, @id, @uv, @colour, @pair
spirv.ExecutionMode @main "OriginUpperLeft""#,
        );
    }
}
