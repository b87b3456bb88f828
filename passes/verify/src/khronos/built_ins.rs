//! Built-in variables and members: their names, and the types and storage classes that each API gives them.

mod definitions;

use rustc_hash::FxHashSet;
use spirl_ir::enums::BuiltIn::{self, *};
use spirl_ir::enums::ExecutionModel::{self, *};
use spirl_ir::enums::{Decoration, Enum, EnumKind, ExecutionMode, StorageClass};
use spirl_ir::types::{Decorated, Member};
use spirl_ir::{Attr, Code, Diagnostic, Op, Place, Type, closest, did_you_mean, keys};

use self::definitions::{BuiltInStages, BuiltInType, in_opencl, in_vulkan, is_per_primitive, is_per_vertex};
use super::Environment;
use super::module::ModuleView;
use super::reachability::Entry;
use super::stages::Models;
use super::support::{
    Fixable, element, elements, is_arrayed, member_decoration, members, pointer_of, respelling, warning,
};

pub(super) const UNKNOWN_BUILT_IN: Code = Code::new(
    "unknown-built-in",
    "MLIR takes any string in `built_in(...)`, but a binary needs one of SPIR-V's names. Case matters.",
);

pub(super) const BUILT_IN_TYPE: Code = Code::new(
    "built-in-type",
    "Vulkan fixes the type of each built-in, and whether it is an `Input` or an `Output`. `GlobalInvocationId`, for \
     one, is a `!spirv.ptr<vector<3xi32>, Input>`. Integers may have either sign. A mesh shader writes arrays, with \
     an element for each vertex or primitive. Under OpenCL every built-in is an `Input`, and the sizes and ids of \
     work-items and workgroups are as wide as an address.",
);

/// A built-in that a variable is, or that it has as a member.
#[derive(Clone, Copy)]
pub(super) struct Held<'a> {
    pub(super) built_in: BuiltIn,
    ty: &'a Type,
    member: Option<&'a Member>,
}

pub(super) fn held_by(variable: Op<'_>) -> impl Iterator<Item = Held<'_>> {
    let ty = pointer_of(variable).map_or(&Type::Unknown, |pointer| &pointer.pointee);
    let whole = built_in_of(variable).map(|built_in| Held { built_in, ty, member: None });
    let parts = members(element(ty)).iter().filter_map(|member| {
        let built_in = member.decorations.iter().find_map(Decorated::built_in)?;
        Some(Held { built_in, ty: &member.ty, member: Some(member) })
    });
    whole.into_iter().chain(parts)
}

pub(crate) fn built_in_of(op: Op<'_>) -> Option<BuiltIn> {
    let value = op.attr(keys::BUILT_IN)?;
    value.as_enum().or_else(|| BuiltIn::from_name(value.as_string()?))
}

/// Whether `compile` puts a constant in the place of a variable.
pub(super) fn becomes_constant(variable: Op<'_>, environment: Environment) -> bool {
    let vector = pointer_of(variable).and_then(|pointer| pointer.pointee.as_vector());
    matches!(vector, Some((3, Type::Int(_)))) && !environment.is_kernel && built_in_of(variable) == Some(WorkgroupSize)
}

/// A built-in of a variable that Vulkan denies to `model`, and the models that have it.
pub(super) fn denied_to(variable: Op<'_>, model: ExecutionModel) -> Option<(BuiltIn, Models)> {
    let class = pointer_of(variable)?.class;
    held_by(variable).find_map(|Held { built_in, .. }| {
        let BuiltInStages { inputs, outputs, .. } = in_vulkan(built_in)?;
        let models = match class {
            StorageClass::Input => inputs?,
            StorageClass::Output => outputs,
            _ => return None,
        };
        (!models.is_empty() && !models.contains(&model)).then_some((built_in, models))
    })
}

pub(super) fn check(variable: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    if let Some(found) = check_name(variable, environment) {
        return Some(found);
    }
    let pointer = pointer_of(variable)?;
    if becomes_constant(variable, environment) {
        return None;
    }
    let message = held_by(variable).find_map(|held| {
        if held.ty.contains(Type::is_unknown) {
            None
        } else if held.built_in == WorkgroupSize && environment.is_shader && !environment.is_kernel {
            Some(format!("in a shader, `WorkgroupSize` is a `vector<3xi32>`, not a `{}`", held.ty))
        } else if environment.is_opencl() {
            unfit_for_opencl(held, pointer.class, environment)
        } else if environment.is_vulkan() && !is_judged_by_use(held.built_in) {
            unfit_for_vulkan(held, pointer.class, is_per_primitive(held.built_in))
        } else {
            None
        }
    })?;
    Some(warning(variable, Place::attr(keys::TYPE), BUILT_IN_TYPE, message))
}

fn check_name(variable: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let name = variable.attr(keys::BUILT_IN)?.as_string()?;
    let place = Place::attr(keys::BUILT_IN);
    match BuiltIn::from_name(name) {
        Some(VertexId) if environment.is_vulkan() => {
            let found = warning(variable, place, BUILT_IN_TYPE, "Vulkan has `VertexIndex` in the place of `VertexId`");
            Some(found.offering("Use `VertexIndex`", respelling(variable, place, name, VertexIndex)))
        }
        Some(TessLevelOuter | TessLevelInner) if environment.is_vulkan() && variable.attr(keys::PATCH).is_none() => {
            Some(warning(variable, place, BUILT_IN_TYPE, format!("under Vulkan, `{name}` needs `{{patch}}`")))
        }
        Some(_) => None,
        None => {
            let message = format!("`{name}` is not a built-in{}", did_you_mean(name, EnumKind::BuiltIn.names()));
            let found = warning(variable, place, UNKNOWN_BUILT_IN, message);
            let Some(meant) = closest(name, EnumKind::BuiltIn.names()) else { return Some(found) };
            let title = format!("Use `{meant}`");
            let edit = respelling(variable, place, name, meant);
            Some(if meant.eq_ignore_ascii_case(name) {
                found.fixed_by(title, edit)
            } else {
                found.offering(title, edit)
            })
        }
    }
}

/// Checks a specialization constant that gives the size of the workgroup.
pub(super) fn check_constant(constant: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    if !environment.is_vulkan() || built_in_of(constant) != Some(WorkgroupSize) {
        return None;
    }
    let ty = constant
        .attr(keys::TYPE)
        .and_then(Attr::as_type)
        .cloned()
        .or_else(|| constant.attr(keys::DEFAULT_VALUE)?.ty())?;
    let form = in_vulkan(WorkgroupSize)?.form;
    if form.fits(&ty) || ty.contains(Type::is_unknown) {
        return None;
    }
    Some(warning(constant, Place::attr(keys::BUILT_IN), BUILT_IN_TYPE, wrong_type("Vulkan", WorkgroupSize, form, &ty)))
}

fn wrong_type(api: &str, built_in: BuiltIn, form: BuiltInType, ty: &Type) -> String {
    format!("under {api}, `{built_in}` is a `{form}`, not a `{ty}`")
}

fn unfit_for_opencl(held: Held<'_>, class: StorageClass, environment: Environment) -> Option<String> {
    let Held { built_in, ty, .. } = held;
    if class != StorageClass::Input {
        return Some(format!("under OpenCL, `{built_in}` is in `Input` storage, not in `{class}`"));
    }
    let form = in_opencl(built_in, environment.addressing).filter(|form| !form.fits(ty))?;
    Some(wrong_type(&format!("OpenCL with `{}` addressing", environment.addressing), built_in, form, ty))
}

/// Whether a built-in may have any type as long as no entry point uses it.
fn is_judged_by_use(built_in: BuiltIn) -> bool {
    is_per_vertex(built_in) || matches!(built_in, PrimitiveId | Layer | ViewportIndex)
}

fn unfit_for_vulkan(held: Held<'_>, class: StorageClass, may_be_arrayed: bool) -> Option<String> {
    let Held { built_in, ty, member } = held;
    let BuiltInStages { form, inputs, outputs } = in_vulkan(built_in)?;
    let fits_as_array = may_be_arrayed && member.is_none() && form.fits(element(ty));
    if !form.fits(ty) && !fits_as_array {
        return Some(wrong_type("Vulkan", built_in, form, ty));
    }
    let is_input = inputs.is_none_or(|models| !models.is_empty());
    let classes = match (class, is_input, !outputs.is_empty()) {
        (StorageClass::Input, true, _) | (StorageClass::Output, _, true) => return None,
        (_, true, true) => "`Input` or `Output`",
        (_, true, false) => "`Input`",
        (_, false, _) => "`Output`",
    };
    Some(format!("under Vulkan, `{built_in}` is in {classes} storage, not in `{class}`"))
}

/// Checks the built-ins whose type depends on the stage that uses them.
pub(super) fn check_used(module: &ModuleView<'_>, warnings: &mut Vec<Diagnostic>) {
    if !module.environment.is_vulkan() {
        return;
    }
    let mut reported = FxHashSet::default();
    for entry in &module.graph.entries {
        for variable in module.interface_of(entry) {
            let message = held_by(variable).find_map(|held| unfit_for_entry(module, entry, variable, held));
            if let Some(message) = message
                && reported.insert(variable.id)
            {
                warnings.push(warning(variable, Place::attr(keys::TYPE), BUILT_IN_TYPE, message));
            }
        }
    }
}

fn unfit_for_entry(module: &ModuleView<'_>, entry: &Entry, variable: Op<'_>, held: Held<'_>) -> Option<String> {
    let class = pointer_of(variable)?.class;
    if held.ty.contains(Type::is_unknown) {
        return None;
    }
    // What is wrong in every stage has been reported at the variable.
    if !is_judged_by_use(held.built_in) && unfit_for_vulkan(held, class, is_per_primitive(held.built_in)).is_some() {
        return None;
    }
    if held.member.is_some()
        && matches!(pointer_of(variable)?.pointee, Type::Array(_))
        && !is_arrayed(variable, entry.model)
    {
        return Some(format!("an `{class}` of a `{}` shader is one struct of built-ins, not an array", entry.model));
    }
    let is_of_mesh = entry.model == MeshEXT && class == StorageClass::Output;
    let may_be_arrayed = if is_per_vertex(held.built_in) { is_arrayed(variable, entry.model) } else { is_of_mesh };
    let found = unfit_for_vulkan(held, class, may_be_arrayed);
    if found.is_none() && is_of_mesh { unfit_for_mesh(module, entry, variable, held) } else { found }
}

fn unfit_for_mesh(module: &ModuleView<'_>, entry: &Entry, variable: Op<'_>, held: Held<'_>) -> Option<String> {
    let built_in = held.built_in;
    let topology = match built_in {
        PrimitivePointIndicesEXT => Some(ExecutionMode::OutputPoints),
        PrimitiveLineIndicesEXT => Some(ExecutionMode::OutputLinesEXT),
        PrimitiveTriangleIndicesEXT => Some(ExecutionMode::OutputTrianglesEXT),
        _ if is_per_vertex(built_in) || is_per_primitive(built_in) => None,
        _ => return None,
    };
    if let Some(mode) = topology.filter(|&mode| !module.has_gaps && module.mode_of(entry, mode).is_none()) {
        return Some(format!("`{built_in}` is for a mesh shader with the execution mode `{mode}`"));
    }
    let Type::Array(array) = &pointer_of(variable)?.pointee else {
        let unit = if is_per_vertex(built_in) { "vertex" } else { "primitive" };
        return Some(format!("a mesh shader writes `{built_in}` in an array, with an element for each {unit}"));
    };
    if is_per_vertex(built_in) {
        return None;
    }
    let is_marked = variable.decoration(Decoration::PerPrimitiveEXT).is_some()
        || held.member.is_some_and(|member| member_decoration(member, Decoration::PerPrimitiveEXT).is_some());
    if is_per_primitive(built_in) && !is_marked {
        return Some(format!("in a mesh shader, `{built_in}` needs `{{per_primitive_ext}}`"));
    }
    let count = elements(module.mode_of(entry, ExecutionMode::OutputPrimitivesEXT)?, "values").first()?.as_int()?;
    let length = array.fixed_length().filter(|&length| i64::from(length) != count)?;
    Some(format!("`{built_in}` has {length} elements, but `OutputPrimitivesEXT` is {count}"))
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::{check_file, check_opencl, check_shader, check_vulkan};

    #[test]
    fn a_name_is_one_of_the_specification() {
        check_shader(
            r#"
spirv.GlobalVariable @id built_in("WorkGroupID") : !spirv.ptr<f32, Input>
//                                ^^^^^^^^^^^^^ unknown-built-in: did you mean `WorkgroupId`?"#,
        );
    }

    #[test]
    fn vulkan_fixes_the_type_and_the_class() {
        check_vulkan(
            r#"
spirv.GlobalVariable @a built_in("WorkgroupId") : !spirv.ptr<vector<3xi64>, Input>
//                                                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ built-in-type: is a `vector<3xi32>`
spirv.GlobalVariable @b built_in("FragDepth") : !spirv.ptr<f32, Input>
//                                              ^^^^^^^^^^^^^^^^^^^^^^ built-in-type: in `Output` storage, not in `Input`
spirv.GlobalVariable @c built_in("VertexId") : !spirv.ptr<si32, Input>
//                               ^^^^^^^^^^ built-in-type: has `VertexIndex`
spirv.GlobalVariable @d built_in("Position") : !spirv.ptr<!spirv.array<3 x vector<4xf32>>, Input>
spirv.GlobalVariable @e built_in("PointSize") : !spirv.ptr<f16, Output>
spirv.GlobalVariable @f built_in("Position") : !spirv.ptr<f32, Output>
//                                             ^^^^^^^^^^^^^^^^^^^^^^^ built-in-type: is a `vector<4xf32>`
spirv.func @main() "None" {
  %f = spirv.mlir.addressof @f : !spirv.ptr<f32, Output>
  %x = spirv.Load "Output" %f : f32
  spirv.Return
}
spirv.EntryPoint "Vertex" @main, @f"#,
        );
    }

    #[test]
    fn a_member_is_held_to_the_same_rules() {
        check_vulkan(
            r#"
spirv.GlobalVariable @a : !spirv.ptr<!spirv.struct<(f32 [BuiltIn=#spirv.built_in<FragCoord>]), Block>, Input>
//                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ built-in-type: `FragCoord` is a `vector<4xf32>`
spirv.GlobalVariable @b : !spirv.ptr<!spirv.struct<(f32 [BuiltIn=#spirv.built_in<PointSize>]), Block>, Output>
spirv.func @main() "None" {
  %b = spirv.mlir.addressof @b : !spirv.ptr<!spirv.struct<(f32 [BuiltIn=#spirv.built_in<PointSize>]), Block>, Output>
//                          ^^ wrong-stage: the built-in `PointSize`
  %x = spirv.Load "Output" %b : !spirv.struct<(f32 [BuiltIn=#spirv.built_in<PointSize>]), Block>
  spirv.Return
}
spirv.EntryPoint "Fragment" @main, @b
spirv.ExecutionMode @main "OriginUpperLeft""#,
        );
    }

    #[test]
    fn a_member_may_give_the_number() {
        for position in ["0", "0 : i32", "[0]"] {
            check_vulkan(&format!(
                r#"
spirv.GlobalVariable @a : !spirv.ptr<!spirv.struct<(vector<4xf32> [BuiltIn={position}]), Block>, Output>
spirv.func @main() "None" {{ spirv.Return }}
spirv.EntryPoint "Vertex" @main, @a"#
            ));
        }
        check_vulkan(
            r#"
spirv.GlobalVariable @a : !spirv.ptr<!spirv.struct<(f32 [BuiltIn=15]), Block>, Input>
//                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ built-in-type: `FragCoord` is a `vector<4xf32>`"#,
        );
    }

    #[test]
    fn a_mesh_shader_writes_an_element_for_each_primitive() {
        check_vulkan(
            r#"
spirv.GlobalVariable @a built_in("Layer") {per_primitive_ext} : !spirv.ptr<!spirv.array<2 x i32>, Output>
spirv.GlobalVariable @b built_in("PrimitiveId") : !spirv.ptr<!spirv.array<2 x i32>, Output>
//                                                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ built-in-type: needs `{per_primitive_ext}`
spirv.GlobalVariable @c built_in("CullPrimitiveEXT") {per_primitive_ext} : !spirv.ptr<i1, Output>
//                                                                         ^^^^^^^^^^^^^^^^^^^^^^ built-in-type: in an array
spirv.GlobalVariable @d built_in("PrimitivePointIndicesEXT") : !spirv.ptr<!spirv.array<3 x i32>, Output>
//                                                             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ built-in-type: has 3 elements
spirv.GlobalVariable @e built_in("PrimitiveLineIndicesEXT") : !spirv.ptr<!spirv.array<2 x vector<2xi32>>, Output>
//                                                            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ built-in-type: `OutputLinesEXT`
spirv.func @main() "None" { spirv.Return }
spirv.EntryPoint "MeshEXT" @main, @a, @b, @c, @d, @e
spirv.ExecutionMode @main "LocalSize", 1, 1, 1
spirv.ExecutionMode @main "OutputPoints"
spirv.ExecutionMode @main "OutputVertices", 2
spirv.ExecutionMode @main "OutputPrimitivesEXT", 2"#,
        );
    }

    #[test]
    fn opencl_counts_in_the_width_of_an_address() {
        check_opencl(
            "opencl2.0",
            r#"
spirv.GlobalVariable @a built_in("WorkgroupId") : !spirv.ptr<vector<3xi64>, Input>
spirv.GlobalVariable @b built_in("GlobalLinearId") : !spirv.ptr<i32, Input>
//                                                   ^^^^^^^^^^^^^^^^^^^^^^ built-in-type: is a `i64`, not a `i32`
spirv.GlobalVariable @c built_in("SubgroupId") : !spirv.ptr<i64, Input>
//                                               ^^^^^^^^^^^^^^^^^^^^^^ built-in-type: is a `i32`, not a `i64`
spirv.GlobalVariable @d built_in("WorkDim") : !spirv.ptr<i32, UniformConstant>
//                                            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ built-in-type: in `Input` storage"#,
        );
        check_file(
            "opencl2.0",
            r#"spirv.module Physical32 OpenCL {
spirv.GlobalVariable @a built_in("GlobalLinearId") : !spirv.ptr<i32, Input>
spirv.GlobalVariable @b built_in("GlobalSize") : !spirv.ptr<vector<3xi64>, Input>
//                                               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ built-in-type: is a `vector<3xi32>`
}"#,
        );
    }
}
