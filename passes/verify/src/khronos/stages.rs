//! Ops and variables that only some execution models may reach.

use rustc_hash::FxHashSet;
use spirl_ir::enums::ExecutionModel::{self, *};
use spirl_ir::enums::{Dim, ExecutionMode, MemoryModel, Scope, StorageClass, Version};
use spirl_ir::ops::Family;
use spirl_ir::{Attr, Code, Diagnostic, Op, OpKind, Place, SymbolName, Type, keys};

use super::module::ModuleView;
use super::reachability::{Entry, MentionId};
use super::summary::Mention;
use super::support::{elements, pointer_of, warning};
use super::{Environment, built_ins};
use crate::context::either;

pub(super) const WRONG_STAGE: Code = Code::new(
    "wrong-stage",
    "Some ops, scopes, storage classes and built-ins exist only in some execution models: `spirv.Kill` in `Fragment`, \
     say, or `Workgroup` memory under Vulkan in compute, task and mesh shaders. That holds for every function which \
     an entry point reaches through calls.",
);

pub(super) type Models = &'static [ExecutionModel];

pub(super) const COMPUTE: Models = &[GLCompute, TaskEXT, MeshEXT];
pub(crate) const RAYS: Models = &[RayGenerationKHR, IntersectionKHR, AnyHitKHR, ClosestHitKHR, MissKHR, CallableKHR];
pub(super) const GRAPHICS: Models =
    &[Vertex, TessellationControl, TessellationEvaluation, Geometry, Fragment, TaskEXT, MeshEXT];

/// The most models that one message names.
const MOST_NAMED: usize = 8;

/// What ties an op to some execution models.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Limit {
    Only(ExecutionModel),
    Derivatives,
    WorkgroupScope,
    /// Outside the `Vulkan` memory model.
    WorkgroupMemoryScope,
    ShaderCallScope,
    ReadsOutput,
    SplitBarrier,
    /// The constant numbers of vertices and primitives that a mesh shader sets, which its modes bound.
    MeshCounts([u32; 2]),
    /// A cooperative matrix that a workgroup holds, whose size the entry point must give.
    WorkgroupMatrix,
    /// A control barrier before SPIR-V 1.3.
    EarlyBarrier,
}

impl Limit {
    pub(super) fn models(&self) -> &[ExecutionModel] {
        match self {
            Limit::Only(model) => std::slice::from_ref(model),
            Limit::Derivatives => &[Fragment],
            Limit::WorkgroupScope => &[GLCompute, TessellationControl, TaskEXT, MeshEXT],
            Limit::WorkgroupMemoryScope => COMPUTE,
            Limit::ShaderCallScope => RAYS,
            Limit::ReadsOutput => &[
                Vertex,
                TessellationControl,
                TessellationEvaluation,
                Geometry,
                Fragment,
                GLCompute,
                Kernel,
                TaskEXT,
                RayGenerationKHR,
                IntersectionKHR,
                AnyHitKHR,
                ClosestHitKHR,
                MissKHR,
                CallableKHR,
            ],
            Limit::SplitBarrier => &[GLCompute, Kernel],
            // Every entry point that gets here has to be looked at.
            Limit::MeshCounts(_) | Limit::WorkgroupMatrix => &[],
            Limit::EarlyBarrier => &[GLCompute, Kernel, TessellationControl],
        }
    }

    fn subject(self, op: Op<'_>) -> String {
        match self {
            Limit::Only(_) if op.kind() == OpKind::ImageRead => "reading `SubpassData`".to_owned(),
            Limit::Only(_) if op.kind() == OpKind::Store => "writing to `HitAttributeKHR`".to_owned(),
            Limit::Only(_)
            | Limit::SplitBarrier
            | Limit::Derivatives
            | Limit::MeshCounts(_)
            | Limit::WorkgroupMatrix => {
                format!("`{}`", op.name())
            }
            Limit::ReadsOutput => "reading an `Output`".to_owned(),
            Limit::WorkgroupScope | Limit::WorkgroupMemoryScope => "under Vulkan, the scope `Workgroup`".to_owned(),
            Limit::ShaderCallScope => "the scope `ShaderCallKHR`".to_owned(),
            Limit::EarlyBarrier => "before SPIR-V 1.3, a control barrier".to_owned(),
        }
    }
}

#[inline]
pub(super) fn limits(op: Op<'_>, environment: Environment, mut note: impl FnMut(Limit)) {
    match op.kind() {
        OpKind::Kill => note(Limit::Only(Fragment)),
        OpKind::EmitVertex | OpKind::EndPrimitive => note(Limit::Only(Geometry)),
        OpKind::EmitMeshTasks => note(Limit::Only(TaskEXT)),
        OpKind::SetMeshOutputs => {
            let count = |index| op.operand(index).constant().and_then(Attr::as_int).map_or(0, |count| count as u32);
            note(Limit::Only(MeshEXT));
            note(Limit::MeshCounts([count(0), count(1)]));
        }
        OpKind::Load if points_into(op, StorageClass::Output) => note(Limit::ReadsOutput),
        OpKind::Store if points_into(op, StorageClass::HitAttributeKHR) => note(Limit::Only(IntersectionKHR)),
        OpKind::ControlBarrierArrive | OpKind::ControlBarrierWait => note(Limit::SplitBarrier),
        OpKind::CooperativeMatrixLoad | OpKind::Constant | OpKind::CompositeConstruct | OpKind::Undef if matches!(op.result().ty(), Type::CoopMatrix(matrix) if matrix.scope.fixed() == Some(Scope::Workgroup)) =>
        {
            note(Limit::WorkgroupMatrix);
        }
        OpKind::ImageSampleImplicitLod | OpKind::ImageSampleProjDrefImplicitLod => note(Limit::Derivatives),
        OpKind::ImageRead if op.operand_type(0).as_image().is_some_and(|image| image.dim == Dim::SubpassData) => {
            note(Limit::Only(Fragment));
        }
        OpKind::ControlBarrier if environment.is_before(Version::V1_3) => note(Limit::EarlyBarrier),
        _ => {}
    }
    if matches!(op.family(), Family::Atomic | Family::Barrier) && environment.is_vulkan() {
        let scopes = [keys::EXECUTION_SCOPE, keys::MEMORY_SCOPE].map(|name| op.enum_attr(name));
        match scopes {
            [_, Some(Scope::Workgroup)] if environment.memory_model != MemoryModel::Vulkan => {
                note(Limit::WorkgroupMemoryScope)
            }
            [Some(Scope::Workgroup), _] | [_, Some(Scope::Workgroup)] => note(Limit::WorkgroupScope),
            _ => {}
        }
        if scopes[1] == Some(Scope::ShaderCallKHR) {
            note(Limit::ShaderCallScope);
        }
    }
}

fn points_into(access: Op<'_>, class: StorageClass) -> bool {
    access.operand_type(0).as_pointer().is_some_and(|pointer| pointer.class == class)
}

fn models_of_class(class: StorageClass, environment: Environment) -> Option<Models> {
    Some(match class {
        StorageClass::Workgroup if environment.is_vulkan() => COMPUTE,
        StorageClass::Output if environment.is_vulkan() => GRAPHICS,
        StorageClass::TaskPayloadWorkgroupEXT => &[TaskEXT, MeshEXT],
        StorageClass::CallableDataKHR => &[RayGenerationKHR, ClosestHitKHR, MissKHR, CallableKHR],
        StorageClass::IncomingCallableDataKHR => &[CallableKHR],
        StorageClass::RayPayloadKHR => &[RayGenerationKHR, ClosestHitKHR, MissKHR],
        StorageClass::IncomingRayPayloadKHR => &[AnyHitKHR, ClosestHitKHR, MissKHR],
        StorageClass::HitAttributeKHR => &[IntersectionKHR, AnyHitKHR, ClosestHitKHR],
        StorageClass::ShaderRecordBufferKHR => RAYS,
        _ => return None,
    })
}

pub(super) fn check(module: &ModuleView<'_>, warnings: &mut Vec<Diagnostic>) {
    use ExecutionMode::{DerivativeGroupLinearNV, DerivativeGroupQuadsNV};
    for &(site, entry) in &module.graph.wrong_stages {
        let (Mention::Limit(limit), entry) = (module.graph.mention(site), &module.graph.entries[entry]) else {
            continue;
        };
        let has_mode = |mode| module.mode_of(entry, mode).is_some();
        warnings.extend(match *limit {
            Limit::Derivatives if has_mode(DerivativeGroupLinearNV) || has_mode(DerivativeGroupQuadsNV) => None,
            Limit::MeshCounts(counts) => check_mesh_counts(module, entry, site, counts),
            Limit::WorkgroupMatrix => check_workgroup_matrix(module, entry, site),
            _ => Some(wrong_stage(module, entry, site, &limit.subject(module.op_at(site).0), limit.models())),
        });
    }
    let mut reported = FxHashSet::default();
    for entry in &module.graph.entries {
        for (variable, site) in module.variables_of(entry) {
            let Some(class) = pointer_of(variable).map(|pointer| pointer.class) else { continue };
            let excludes = |models: &Models| !models.contains(&entry.model);
            let by_class = models_of_class(class, module.environment).filter(excludes);
            let by_built_in = built_ins::denied_to(variable, entry.model).filter(|_| module.environment.is_vulkan());
            let (subject, models) = match (by_built_in, by_class) {
                (Some((built_in, models)), _) => (format!("the built-in `{built_in}` as an `{class}`"), models),
                (_, Some(models)) => (format!("`{class}` storage"), models),
                _ => continue,
            };
            warnings.extend(reported.insert(site).then(|| wrong_stage(module, entry, site, &subject, models)));
        }
    }
}

fn check_mesh_counts(module: &ModuleView<'_>, entry: &Entry, site: MentionId, counts: [u32; 2]) -> Option<Diagnostic> {
    let bounds = (0..).zip([ExecutionMode::OutputVertices, ExecutionMode::OutputPrimitivesEXT]);
    bounds.zip(counts).find_map(|((operand, mode), count)| {
        let most =
            elements(module.mode_of(entry, mode)?, "values").first()?.as_int().filter(|&most| most < count.into())?;
        let ((op, offset), message) =
            (module.op_at(site), format!("{count} is more than the {most} that `{mode}` allows"));
        Some(warning(op, Place::Operand(operand), super::modes::EXECUTION_MODE, message).shifted(offset))
    })
}

fn check_workgroup_matrix(module: &ModuleView<'_>, entry: &Entry, site: MentionId) -> Option<Diagnostic> {
    let is_sized = [ExecutionMode::LocalSize, ExecutionMode::LocalSizeId]
        .iter()
        .any(|&mode| module.mode_of(entry, mode).is_some());
    if is_sized || module.has_gaps || super::abi::workgroup_size(module.function_of(entry).0).is_some() {
        return None;
    }
    let ((op, offset), name) = (module.op_at(site), SymbolName(module.name_of(entry)));
    let message = format!("a workgroup holds this matrix, so `{name}` needs the execution mode `LocalSize`");
    Some(warning(op, Place::ResultType(0), super::modes::MISSING_EXECUTION_MODE, message).shifted(offset))
}

fn wrong_stage(
    module: &ModuleView<'_>,
    entry: &Entry,
    site: MentionId,
    subject: &str,
    models: &[ExecutionModel],
) -> Diagnostic {
    let ((op, offset), name) = (module.op_at(site), SymbolName(module.name_of(entry)));
    let model = entry.model;
    let rule =
        if models.len() > MOST_NAMED { format!("not for `{model}`") } else { format!("only for {}", either(models)) };
    let message = format!("{subject} is {rule}, but the `{model}` entry point `{name}` gets here");
    let found = warning(op, Place::attr(keys::VARIABLE), WRONG_STAGE, message).shifted(offset);
    match module.entry_point_of(entry) {
        Some(entry_point) => {
            found.with_related(entry_point.range_of(Place::attr(keys::EXECUTION_MODEL)), "the entry point")
        }
        None => found,
    }
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::{check_shader, check_vulkan};

    #[test]
    fn an_op_must_suit_every_entry_point_that_reaches_it() {
        check_shader(
            r#"
spirv.func @discard() "None" { spirv.Kill }
//                             ^^^^^^^^^^ wrong-stage: only for `Fragment`, but the `Vertex` entry point `@place` gets here
spirv.func @unreached() "None" { spirv.Kill }
spirv.func @shade() "None" { spirv.FunctionCall @discard() : () -> ()  spirv.Return }
spirv.func @place() "None" { spirv.FunctionCall @discard() : () -> ()  spirv.Return }
spirv.EntryPoint "Fragment" @shade
spirv.ExecutionMode @shade "OriginUpperLeft"
spirv.EntryPoint "Vertex" @place"#,
        );
    }

    #[test]
    fn a_mesh_shader_only_writes_and_keeps_within_its_modes() {
        check_shader(
            r#"
spirv.GlobalVariable @out : !spirv.ptr<!spirv.array<3 x i32>, Output>
spirv.func @main() "None" {
  %out = spirv.mlir.addressof @out : !spirv.ptr<!spirv.array<3 x i32>, Output>
  %old = spirv.Load "Output" %out : !spirv.array<3 x i32>
//       ^^^^^^^^^^ wrong-stage: reading an `Output` is not for `MeshEXT`
  %three = spirv.Constant 3 : i32
  spirv.EXT.SetMeshOutputs %three, %three : i32, i32
//                                 ^^^^^^ execution-mode: 3 is more than the 1 that `OutputPrimitivesEXT` allows
  spirv.Return
}
spirv.EntryPoint "MeshEXT" @main, @out
spirv.ExecutionMode @main "OutputTrianglesEXT"
spirv.ExecutionMode @main "OutputVertices", 3
spirv.ExecutionMode @main "OutputPrimitivesEXT", 1"#,
        );
    }

    #[test]
    fn vulkan_keeps_workgroups_to_compute_shaders() {
        check_vulkan(
            r#"
spirv.GlobalVariable @tile : !spirv.ptr<i32, Workgroup>
spirv.GlobalVariable @lane built_in("LocalInvocationIndex") : !spirv.ptr<i32, Input>
spirv.func @main() "None" {
  %tile = spirv.mlir.addressof @tile : !spirv.ptr<i32, Workgroup>
//                             ^^^^^ wrong-stage: `Workgroup` storage is only for `GLCompute`
  %lane = spirv.mlir.addressof @lane : !spirv.ptr<i32, Input>
//                             ^^^^^ wrong-stage: the built-in `LocalInvocationIndex`
  spirv.CopyMemory "Workgroup" %tile, "Input" %lane : i32
  spirv.ControlBarrier <Workgroup>, <Workgroup>, <None>
//^^^^^^^^^^^^^^^^^^^^ wrong-stage: the scope `Workgroup`
  spirv.Return
}
spirv.EntryPoint "Vertex" @main, @lane"#,
        );
    }

    #[test]
    fn a_workgroup_that_holds_a_matrix_has_a_size() {
        check_shader(
            r#"
spirv.func @main() "None" {
  %0 = spirv.Undef : !spirv.coopmatrix<4x4xf32, Workgroup, MatrixA>
//                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ missing-execution-mode: `@main` needs
  spirv.Return
}
spirv.EntryPoint "GLCompute" @main"#,
        );
    }

    #[test]
    fn only_an_intersection_shader_writes_hit_attributes() {
        check_shader(
            r#"
spirv.GlobalVariable @hit : !spirv.ptr<f32, HitAttributeKHR>
spirv.func @main() "None" {
  %hit = spirv.mlir.addressof @hit : !spirv.ptr<f32, HitAttributeKHR>
  %0 = spirv.Load "HitAttributeKHR" %hit : f32
  spirv.Store "HitAttributeKHR" %hit, %0 : f32
//^^^^^^^^^^^ wrong-stage: only for `IntersectionKHR`
  spirv.Return
}
spirv.EntryPoint "AnyHitKHR" @main"#,
        );
    }
}
