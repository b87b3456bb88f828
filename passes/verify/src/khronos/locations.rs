//! The inputs and outputs of an entry point, which connect it to the stages around it.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use spirl_ir::enums::ExecutionModel::{self, *};
use spirl_ir::enums::StorageClass::{self, Input, Output};
use spirl_ir::enums::{BuiltIn, Decoration};
use spirl_ir::types::PointerType;
use spirl_ir::{Attr, Diagnostic, Op, Place, Type, keys};

use super::bindings::{clash, unfit};
use super::built_ins;
use super::module::ModuleView;
use super::support::{
    Fixable, element, find_part, has_member_with, insertion, is_arrayed, is_decorated, member_decoration, members,
    name_of, pointer_of,
};

pub(super) fn check(module: &ModuleView<'_>, warnings: &mut Vec<Diagnostic>) {
    let mut reported = FxHashSet::default();
    for entry in &module.graph.entries {
        let mut interface = Interface::new(entry.model);
        for variable in module.interface_of(entry) {
            let Some(pointer @ PointerType { class: Input | Output, .. }) = pointer_of(variable) else { continue };
            let mut found = interface.check_anywhere(variable, pointer);
            if found.is_none() && module.environment.is_vulkan() {
                found = interface.check_for_vulkan(variable, pointer);
            }
            warnings.extend(found.filter(|_| reported.insert(variable.id)));
        }
    }
}

/// Variables can share a location unless they agree in all of this.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LocationKind {
    class: StorageClass,
    is_patch: bool,
    index: i64,
    stream: i64,
    component: i64,
}

/// The variables of one entry point that have been seen so far.
struct Interface<'a> {
    model: ExecutionModel,
    /// By the first location that each takes, with the one after its last.
    taken: BTreeMap<(LocationKind, i64), (Op<'a>, i64)>,
    built_ins: FxHashMap<(StorageClass, BuiltIn), Op<'a>>,
    built_in_blocks: FxHashMap<StorageClass, Op<'a>>,
}

impl<'a> Interface<'a> {
    fn new(model: ExecutionModel) -> Interface<'a> {
        Interface {
            model,
            taken: BTreeMap::new(),
            built_ins: FxHashMap::default(),
            built_in_blocks: FxHashMap::default(),
        }
    }

    fn check_anywhere(&mut self, variable: Op<'a>, pointer: &PointerType) -> Option<Diagnostic> {
        let PointerType { pointee, class, .. } = pointer;
        let has_offsets = members(element(pointee)).iter().any(|member| member.offset.is_some());
        if *class == Input && self.model != Kernel && has_offsets {
            return Some(unfit(variable, "an `Input` has no offsets on its members; remove them"));
        }
        if has_member_with(pointee, Decoration::BuiltIn) {
            if !is_decorated(pointee, Decoration::Block) {
                return Some(unfit(variable, "a struct of built-ins needs the decoration `Block`"));
            }
            let first = *self.built_in_blocks.entry(*class).or_insert(variable);
            if first != variable {
                let message = format!("an entry point has one `{class}` struct of built-ins; merge the two");
                return Some(clash(variable, first, message));
            }
        }
        let is_array = matches!(pointee, Type::Array(_) | Type::Unknown);
        if self.model == MeshEXT && *class == Output && !is_array && variable.attr(keys::BUILT_IN).is_none() {
            let message = "an output of a mesh shader is an array, with an element for each vertex or primitive";
            return Some(unfit(variable, message));
        }
        let wanted = match self.model {
            MeshEXT => Output,
            Fragment => Input,
            _ => return None,
        };
        let is_misplaced = *class != wanted && variable.decoration(Decoration::PerPrimitiveEXT).is_some();
        is_misplaced.then(|| unfit(variable, format!("in `{}`, only an `{wanted}` is per primitive", self.model)))
    }

    fn check_for_vulkan(&mut self, variable: Op<'a>, pointer: &PointerType) -> Option<Diagnostic> {
        let mut is_built_in = variable.attr(keys::BUILT_IN).is_some();
        for held in built_ins::held_by(variable) {
            is_built_in = true;
            if let Some(first) = self.built_ins.insert((pointer.class, held.built_in), variable) {
                return Some(clash(variable, first, format!("`{}` is already this built-in", name_of(first))));
            }
        }
        let has_locations =
            matches!(self.model, Vertex | TessellationControl | TessellationEvaluation | Geometry | Fragment)
                || self.model == MeshEXT && pointer.class == Output;
        let placed = if has_locations && !is_built_in { self.check_location(variable, pointer) } else { None };
        placed.or_else(|| self.check_interpolation(variable, pointer)).or_else(|| check_feedback(variable, pointer))
    }

    fn check_location(&mut self, variable: Op<'a>, pointer: &PointerType) -> Option<Diagnostic> {
        let class = pointer.class;
        let number = |decoration| variable.decoration(decoration).and_then(Attr::as_int);
        let index = number(Decoration::Index);
        if index.is_some() && class == Output && self.model != Fragment {
            return Some(unfit(variable, "`index` is only for the outputs of a fragment shader"));
        }
        if class == Input && variable.decoration(Decoration::PerVertexKHR).is_some() {
            if self.model != Fragment {
                return Some(unfit(variable, "`per_vertex_khr` is only for the inputs of a fragment shader"));
            }
            if !matches!(pointer.pointee, Type::Array(_) | Type::Unknown) {
                return Some(unfit(variable, "a `per_vertex_khr` input is an array, with an element for each vertex"));
            }
        }
        let held = if is_arrayed(variable, self.model) { element(&pointer.pointee) } else { &pointer.pointee };
        let lane = LocationKind {
            class,
            is_patch: variable.attr(keys::PATCH).is_some(),
            index: index.unwrap_or(0),
            stream: number(Decoration::Stream).unwrap_or(0),
            component: number(Decoration::Component).unwrap_or(0),
        };
        let location_of = |member| member_decoration(member, Decoration::Location).and_then(Attr::as_int);
        if let Some(start) = number(Decoration::Location) {
            if find_part(held, &|part| has_member_with(part, Decoration::Location)).is_some() {
                return Some(unfit(variable, "a `location` is on the variable or on its members, not on both"));
            }
            return self.take(variable, lane, start, held);
        }
        if !has_member_with(held, Decoration::Location) {
            let message = format!("Vulkan needs a `{{location = N : i32}}` on an `{class}` that is no built-in");
            return Some(unfit(variable, message));
        }
        if !is_decorated(held, Decoration::Block) {
            return Some(unfit(variable, "a struct whose members have locations needs the decoration `Block`"));
        }
        members(held).iter().enumerate().find_map(|(position, member)| {
            let Some(start) = location_of(member) else {
                return Some(unfit(variable, format!("member {position} needs a `Location` like the others")));
            };
            let component = member_decoration(member, Decoration::Component).and_then(Attr::as_int).unwrap_or(0);
            self.take(variable, LocationKind { component, ..lane }, start, &member.ty)
        })
    }

    /// Gives a value its place, from the location `start` and the component of `first` on.
    fn take(&mut self, variable: Op<'a>, first: LocationKind, start: i64, ty: &Type) -> Option<Diagnostic> {
        let end = start.saturating_add(location_count(ty).max(1));
        let count = component_count(ty);
        for component in first.component.max(0)..first.component.saturating_add(count).min(4) {
            // Three numbers of 64 bits leave half of their last location free.
            let end = if count == 6 && component >= 2 { start.saturating_add(1) } else { end };
            let lane = LocationKind { component, ..first };
            if let Some((other, location)) = self.holder(lane, start..end) {
                return Some(clash(variable, other, format!("`{}` already takes location {location}", name_of(other))));
            }
            self.taken.insert((lane, start), (variable, end));
        }
        None
    }

    /// A variable that has one of `locations`, and which one.
    fn holder(&self, lane: LocationKind, locations: Range<i64>) -> Option<(Op<'a>, i64)> {
        let (&(_, start), &(variable, end)) = self.taken.range((lane, i64::MIN)..(lane, locations.end)).next_back()?;
        (end > locations.start).then_some((variable, start.max(locations.start)))
    }

    fn check_interpolation(&self, variable: Op<'_>, pointer: &PointerType) -> Option<Diagnostic> {
        let PointerType { pointee, class, .. } = pointer;
        match (self.model, class) {
            (Fragment, Input) if variable.attr(keys::FLAT).is_none() => {
                let scalar = pointee.as_vector().map_or(pointee, |(_, element)| element);
                if *scalar != Type::F64 && scalar.as_int().is_none_or(|int| int.width == 1) {
                    return None;
                }
                let is_entry = |text: String| text.starts_with("location");
                let location = variable.find_range(Place::attr(keys::LOCATION));
                let location = location.filter(|&range| variable.body.text_of(range).is_some_and(is_entry));
                let edit = location.and_then(|range| insertion(variable, range.start(), "flat, ".to_owned()));
                let message =
                    format!("a fragment shader cannot interpolate `{scalar}`, so this input must be `{{flat}}`");
                Some(unfit(variable, message).fixed_by("Add `flat`", edit))
            }
            (model @ Vertex, Input) | (model @ Fragment, Output) => {
                let mut names = ["flat", "no_perspective", "centroid", "sample"].into_iter();
                let name = names.find(|name| variable.attr(name).is_some())?;
                let message =
                    format!("an `{class}` of a `{model}` shader is not interpolated, so it cannot be `{name}`");
                Some(unfit(variable, message))
            }
            _ => None,
        }
    }
}

/// The offset of an output is its place in a buffer for transform feedback.
fn check_feedback(variable: Op<'_>, pointer: &PointerType) -> Option<Diagnostic> {
    let mut placed = members(element(&pointer.pointee)).iter().filter(|member| member.offset.is_some());
    let lacks_buffer = placed.any(|member| member_decoration(member, Decoration::XfbBuffer).is_none())
        && variable.decoration(Decoration::XfbBuffer).is_none();
    lacks_buffer.then(|| unfit(variable, "an `Output` has offsets on its members only with an `xfb_buffer`"))
}

fn location_count(ty: &Type) -> i64 {
    match ty {
        Type::Array(array) => {
            i64::from(array.fixed_length().unwrap_or(1)).saturating_mul(location_count(&array.element))
        }
        Type::Matrix(matrix) => i64::from(matrix.columns).saturating_mul(location_count(&matrix.column)),
        Type::Struct(structure) => {
            structure.members.iter().map(|member| location_count(&member.ty)).fold(0, i64::saturating_add)
        }
        _ => 1 + i64::from(component_count(ty) > 4),
    }
}

/// How many components a type takes, or each of its elements. Matrices and structs take whole locations.
fn component_count(ty: &Type) -> i64 {
    if let Type::Array(array) = ty {
        return component_count(&array.element);
    }
    let (length, scalar) = ty.as_vector().unwrap_or((1, ty));
    match scalar.width() {
        Some(64) => 2 * i64::from(length),
        Some(_) => length.into(),
        None => 4,
    }
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::check_vulkan;

    /// Lists each variable of `text` on an entry point of `model`.
    #[track_caller]
    fn check(model: &str, modes: &[&str], text: &str) {
        let names = ('a'..='z').filter(|name| text.contains(&format!("@{name}")));
        let list: String = names.map(|name| format!(", @{name}")).collect();
        let modes: String = modes.iter().map(|mode| format!("\nspirv.ExecutionMode @main {mode}")).collect();
        let entry = format!("spirv.func @main() \"None\" {{ spirv.Return }}\nspirv.EntryPoint \"{model}\" @main{list}");
        check_vulkan(&format!("{text}\n{entry}{modes}"));
    }

    #[test]
    fn a_fragment_shader_has_a_place_for_each_variable() {
        check(
            "Fragment",
            &["\"OriginUpperLeft\""],
            "
spirv.GlobalVariable @a {location = 0 : i32} : !spirv.ptr<vector<4xi64>, Input>
//                   ^^ interface-variable: must be `{flat}`
spirv.GlobalVariable @b {location = 1 : i32} : !spirv.ptr<f32, Input>
//                   ^^ interface-variable: `@a` already takes location 1
spirv.GlobalVariable @c : !spirv.ptr<f32, Output>
//                   ^^ interface-variable: needs a `{location
spirv.GlobalVariable @d {location = 4 : i32} : !spirv.ptr<!spirv.struct<(f32 [0])>, Input>
//                   ^^ interface-variable: has no offsets
spirv.GlobalVariable @e {location = 0 : i32} : !spirv.ptr<f32, Output>
spirv.GlobalVariable @f {location = 0 : i32, index = 1 : i32} : !spirv.ptr<f32, Output>
spirv.GlobalVariable @g {location = 5 : i32, per_vertex_khr} : !spirv.ptr<f32, Input>
//                   ^^ interface-variable: is an array",
        );
    }

    #[test]
    fn variables_share_a_location_but_no_component() {
        check(
            "Vertex",
            &[],
            "
spirv.GlobalVariable @a {location = 0 : i32} : !spirv.ptr<!spirv.array<2 x vector<2xf32>>, Output>
spirv.GlobalVariable @b {location = 0 : i32, component = 2 : i32} : !spirv.ptr<f64, Output>
spirv.GlobalVariable @c {location = 1 : i32, component = 1 : i32} : !spirv.ptr<f32, Output>
//                   ^^ interface-variable: `@a` already takes location 1
spirv.GlobalVariable @d {location = 2 : i32} : !spirv.ptr<vector<3xf64>, Output>
spirv.GlobalVariable @e {location = 3 : i32, component = 2 : i32} : !spirv.ptr<f32, Output>",
        );
    }

    #[test]
    fn a_block_places_all_its_members_or_none() {
        check(
            "Vertex",
            &[],
            "
spirv.GlobalVariable @a : !spirv.ptr<!spirv.struct<(f32 [Location=0 : i32], f32 [Location=1 : i32]), Block>, Output>
spirv.GlobalVariable @b {location = 1 : i32} : !spirv.ptr<f32, Output>
//                   ^^ interface-variable: already takes location 1
spirv.GlobalVariable @c : !spirv.ptr<!spirv.struct<(f32 [Location=2 : i32], f32), Block>, Output>
//                   ^^ interface-variable: member 1 needs
spirv.GlobalVariable @d {location = 4 : i32} : !spirv.ptr<!spirv.struct<(f32 [Location=4 : i32])>, Output>
//                   ^^ interface-variable: not on both
spirv.GlobalVariable @e : !spirv.ptr<!spirv.struct<(f32 [BuiltIn=#spirv.built_in<PointSize>])>, Output>
//                   ^^ interface-variable: needs the decoration `Block`
spirv.GlobalVariable @f {location = 6 : i32} : !spirv.ptr<!spirv.struct<(f32 [0])>, Output>
//                   ^^ interface-variable: `xfb_buffer`",
        );
    }

    #[test]
    fn a_mesh_shader_writes_arrays() {
        check(
            "MeshEXT",
            &["\"LocalSize\", 1, 1, 1", "\"OutputPoints\"", "\"OutputVertices\", 8", "\"OutputPrimitivesEXT\", 8"],
            "
spirv.GlobalVariable @a {location = 0 : i32} : !spirv.ptr<!spirv.array<8 x i32>, Output>
spirv.GlobalVariable @b {location = 1 : i32} : !spirv.ptr<!spirv.array<8 x i32>, Output>
spirv.GlobalVariable @c {location = 2 : i32} : !spirv.ptr<vector<2xi32>, Output>
//                   ^^ interface-variable: is an array",
        );
    }
}
