//! The names of built-in variables, and the type, storage class and stages that Vulkan gives each.

use std::fmt;

use rustc_hash::FxHashSet;
use spirl_ir::enums::BuiltIn::{self, *};
use spirl_ir::enums::ExecutionModel::*;
use spirl_ir::enums::{Enum, EnumKind, StorageClass};
use spirl_ir::{Code, Diagnostic, Op, Place, Type, closest, did_you_mean};

use super::Environment;
use super::module::Module;
use super::stages::{COMPUTE, GRAPHICS, Models};
use super::support::{Fixable, element, pointer_of, respelling, warning};

pub(super) const UNKNOWN_BUILT_IN: Code = Code::new(
    "unknown-built-in",
    "MLIR takes any string in `built_in(...)`, but a binary needs one of SPIR-V's names. Case matters.",
);

pub(super) const BUILT_IN_TYPE: Code = Code::new(
    "built-in-type",
    "Vulkan fixes the type of each built-in, and whether it is an `Input` or an `Output`. `GlobalInvocationId`, for \
     one, is a `!spirv.ptr<vector<3xi32>, Input>`. Integers may have either sign.",
);

#[derive(Clone, Copy)]
enum Scalar {
    Bool,
    Int,
    Float,
}

#[derive(Clone, Copy)]
enum Form {
    One(Scalar),
    Vector(u32, Scalar),
    /// Of any length, if it has none.
    Array(Option<u32>, Scalar),
}

/// The models that may have a built-in as an input, and as an output. `None` stands for all of them.
struct Definition {
    form: Form,
    inputs: Option<Models>,
    outputs: Models,
}

fn definition(built_in: BuiltIn) -> Option<Definition> {
    use Form::*;
    use Scalar::*;
    const FRAGMENT: Models = &[Fragment];
    const AFTER_VERTEX: Models = &[TessellationControl, TessellationEvaluation, Geometry];
    const BEFORE_FRAGMENT: Models = &[Vertex, TessellationControl, TessellationEvaluation, Geometry, MeshEXT];
    const WITH_PRIMITIVES: Models = &[
        Fragment,
        TessellationControl,
        TessellationEvaluation,
        Geometry,
        MeshEXT,
        IntersectionKHR,
        AnyHitKHR,
        ClosestHitKHR,
    ];
    let input = |form, models| Definition { form, inputs: Some(models), outputs: &[] };
    let both = |form, inputs, outputs| Definition { form, inputs: Some(inputs), outputs };
    let anywhere = |form| Definition { form, inputs: None, outputs: &[] };
    Some(match built_in {
        GlobalInvocationId | LocalInvocationId | WorkgroupId | NumWorkgroups => input(Vector(3, Int), COMPUTE),
        WorkgroupSize => anywhere(Vector(3, Int)),
        InstanceId => input(One(Int), &[IntersectionKHR, AnyHitKHR, ClosestHitKHR]),
        PrimitiveId => both(One(Int), WITH_PRIMITIVES, &[Geometry, MeshEXT]),
        ViewIndex => input(One(Int), GRAPHICS),
        LocalInvocationIndex | NumSubgroups | SubgroupId => input(One(Int), COMPUTE),
        SubgroupSize | SubgroupLocalInvocationId | DeviceIndex => anywhere(One(Int)),
        SubgroupEqMask | SubgroupGeMask | SubgroupGtMask | SubgroupLeMask | SubgroupLtMask => anywhere(Vector(4, Int)),
        VertexIndex | InstanceIndex | BaseVertex | BaseInstance => input(One(Int), &[Vertex]),
        DrawIndex => input(One(Int), &[Vertex, TaskEXT, MeshEXT]),
        Position => both(Vector(4, Float), AFTER_VERTEX, BEFORE_FRAGMENT),
        PointSize => both(One(Float), AFTER_VERTEX, BEFORE_FRAGMENT),
        ClipDistance | CullDistance => both(
            Array(None, Float),
            &[TessellationControl, TessellationEvaluation, Geometry, Fragment],
            BEFORE_FRAGMENT,
        ),
        Layer | ViewportIndex => both(One(Int), FRAGMENT, &[Vertex, TessellationEvaluation, Geometry, MeshEXT]),
        InvocationId => input(One(Int), &[TessellationControl, Geometry]),
        PatchVertices => input(One(Int), &[TessellationControl, TessellationEvaluation]),
        TessCoord => input(Vector(3, Float), &[TessellationEvaluation]),
        TessLevelOuter => both(Array(Some(4), Float), &[TessellationEvaluation], &[TessellationControl]),
        TessLevelInner => both(Array(Some(2), Float), &[TessellationEvaluation], &[TessellationControl]),
        FragCoord => input(Vector(4, Float), FRAGMENT),
        PointCoord | SamplePosition => input(Vector(2, Float), FRAGMENT),
        FrontFacing | HelperInvocation | FullyCoveredEXT => input(One(Bool), FRAGMENT),
        SampleId | ShadingRateKHR | FragInvocationCountEXT => input(One(Int), FRAGMENT),
        FragSizeEXT => input(Vector(2, Int), FRAGMENT),
        SampleMask => both(Array(None, Int), FRAGMENT, FRAGMENT),
        FragDepth => both(One(Float), &[], FRAGMENT),
        _ => return None,
    })
}

impl Scalar {
    fn fits(self, ty: &Type) -> bool {
        match self {
            Scalar::Bool => *ty == Type::BOOL,
            Scalar::Int => ty.as_int().is_some_and(|int| int.width == 32),
            Scalar::Float => *ty == Type::F32,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Scalar::Bool => "i1",
            Scalar::Int => "i32",
            Scalar::Float => "f32",
        }
    }
}

impl Form {
    fn fits(self, ty: &Type) -> bool {
        match (self, ty) {
            (Form::One(scalar), _) => scalar.fits(ty),
            (Form::Vector(length, scalar), _) => {
                ty.as_vector().is_some_and(|(n, each)| n == length && scalar.fits(each))
            }
            (Form::Array(length, scalar), Type::Array(array)) => {
                scalar.fits(&array.element) && length.is_none_or(|length| array.length == Some(length))
            }
            _ => false,
        }
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Form::One(scalar) => f.write_str(scalar.name()),
            Form::Vector(length, scalar) => write!(f, "vector<{length}x{}>", scalar.name()),
            Form::Array(Some(length), scalar) => write!(f, "!spirv.array<{length} x {}>", scalar.name()),
            Form::Array(None, scalar) => write!(f, "!spirv.array<N x {}>", scalar.name()),
        }
    }
}

pub(super) fn built_in_of(variable: Op<'_>) -> Option<BuiltIn> {
    BuiltIn::from_name(variable.attr("built_in")?.as_string()?)
}

/// Whether `compile` puts a constant in the place of a variable.
pub(super) fn becomes_constant(variable: Op<'_>, environment: Environment) -> bool {
    let vector = pointer_of(variable).and_then(|pointer| pointer.pointee.as_vector());
    matches!(vector, Some((3, Type::Int(_)))) && !environment.is_kernel && built_in_of(variable) == Some(WorkgroupSize)
}

/// The built-in that a variable is, and the models to which Vulkan limits it.
pub(super) fn models(variable: Op<'_>) -> Option<(BuiltIn, Models)> {
    let built_in = built_in_of(variable)?;
    let Definition { inputs, outputs, .. } = definition(built_in)?;
    let models = match pointer_of(variable)?.class {
        StorageClass::Input => inputs?,
        StorageClass::Output => outputs,
        _ => return None,
    };
    (!models.is_empty()).then_some((built_in, models))
}

pub(super) fn check(variable: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let (name, place) = (variable.attr("built_in")?.as_string()?, Place::attr("built_in"));
    let Some(built_in) = BuiltIn::from_name(name) else {
        let message = format!("`{name}` is not a built-in{}", did_you_mean(name, EnumKind::BuiltIn.names()));
        let found = warning(variable, place, UNKNOWN_BUILT_IN, message);
        let Some(meant) = closest(name, EnumKind::BuiltIn.names()) else { return Some(found) };
        let (title, edit) = (format!("Use `{meant}`"), respelling(variable, place, name, meant));
        return Some(if meant.eq_ignore_ascii_case(name) {
            found.fixed_by(title, edit)
        } else {
            found.offering(title, edit)
        });
    };
    if becomes_constant(variable, environment) {
        return None;
    }
    if built_in == WorkgroupSize && environment.is_shader && !environment.is_kernel {
        let held = &pointer_of(variable).filter(|pointer| !pointer.pointee.contains(Type::is_unknown))?.pointee;
        let message = format!("in a shader, `WorkgroupSize` is a `vector<3xi32>`, not a `{held}`");
        return Some(warning(variable, Place::attr("type"), BUILT_IN_TYPE, message));
    }
    if !environment.is_vulkan() {
        return None;
    }
    if built_in == VertexId {
        let found = warning(variable, place, BUILT_IN_TYPE, "Vulkan has `VertexIndex` in the place of `VertexId`");
        return Some(found.offering("Use `VertexIndex`", respelling(variable, place, name, VertexIndex)));
    }
    if matches!(built_in, TessLevelOuter | TessLevelInner) && variable.attr("patch").is_none() {
        return Some(warning(variable, place, BUILT_IN_TYPE, format!("under Vulkan, `{built_in}` needs `{{patch}}`")));
    }
    (!is_judged_by_use(built_in)).then(|| check_type(variable, built_in))?
}

/// Whether a built-in may have any type as long as no entry point uses it.
fn is_judged_by_use(built_in: BuiltIn) -> bool {
    matches!(built_in, Position | PointSize | ClipDistance | CullDistance | Layer | ViewportIndex)
}

pub(super) fn check_used(module: &Module<'_>, warnings: &mut Vec<Diagnostic>) {
    let entries = module.graph.entries.iter().filter(|_| module.environment.is_vulkan());
    let mut seen = FxHashSet::default();
    for (variable, _) in entries.flat_map(|entry| module.variables_of(entry)) {
        let built_in = built_in_of(variable).filter(|&built_in| is_judged_by_use(built_in) && seen.insert(variable.id));
        warnings.extend(built_in.and_then(|built_in| check_type(variable, built_in)));
    }
}

fn check_type(variable: Op<'_>, built_in: BuiltIn) -> Option<Diagnostic> {
    let (Definition { form, inputs, outputs }, pointer) = (definition(built_in)?, pointer_of(variable)?);
    let (is_input, is_output) = (inputs.is_none_or(|models| !models.is_empty()), !outputs.is_empty());
    // What passes from stage to stage may come as an array, with an element for each vertex or primitive.
    let is_arrayed = is_input && is_output && form.fits(element(&pointer.pointee));
    let message = match pointer.class {
        _ if pointer.pointee.contains(Type::is_unknown) => return None,
        _ if !form.fits(&pointer.pointee) && !is_arrayed => {
            format!("under Vulkan, `{built_in}` is a `{form}`, not a `{}`", pointer.pointee)
        }
        StorageClass::Input if is_input => return None,
        StorageClass::Output if is_output => return None,

        class => {
            let classes = if !is_output {
                "`Input`"
            } else if is_input {
                "`Input` or `Output`"
            } else {
                "`Output`"
            };
            format!("under Vulkan, `{built_in}` is in {classes} storage, not in `{class}`")
        }
    };
    Some(warning(variable, Place::attr("type"), BUILT_IN_TYPE, message))
}

#[cfg(test)]
mod tests {
    use crate::spec::tests::{check_shader, check_vulkan};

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
}
