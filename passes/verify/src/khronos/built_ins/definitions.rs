//! The type that Vulkan and OpenCL give each built-in, and the stages that have it under Vulkan.

use std::fmt;

use spirl_ir::Type;
use spirl_ir::enums::AddressingModel;
use spirl_ir::enums::BuiltIn::{self, *};
use spirl_ir::enums::ExecutionModel::*;

use self::BuiltInType::*;
use crate::khronos::stages::{COMPUTE, GRAPHICS, Models, RAYS};

/// A type, less the sign of its integers.
#[derive(Clone, Copy)]
pub(super) enum BuiltInType {
    Bool,
    Int,
    Long,
    Float,
    Vector(u32, &'static BuiltInType),
    Matrix(u32, &'static BuiltInType),
    /// Of any length, if it has none.
    Array(Option<u32>, &'static BuiltInType),
}

/// The models that may have a built-in as an input, and as an output. `None` stands for all of them.
pub(super) struct BuiltInStages {
    pub(super) form: BuiltInType,
    pub(super) inputs: Option<Models>,
    pub(super) outputs: Models,
}

const FRAGMENT: Models = &[Fragment];
const AFTER_VERTEX: Models = &[TessellationControl, TessellationEvaluation, Geometry];
const BEFORE_FRAGMENT: Models = &[Vertex, TessellationControl, TessellationEvaluation, Geometry, MeshEXT];
const ON_OBJECT: Models = &[IntersectionKHR, AnyHitKHR, ClosestHitKHR];
const ON_RAY: Models = &[IntersectionKHR, AnyHitKHR, ClosestHitKHR, MissKHR];
const ON_HIT: Models = &[AnyHitKHR, ClosestHitKHR];
const WITH_PRIMITIVES: Models =
    &[Fragment, TessellationControl, TessellationEvaluation, Geometry, IntersectionKHR, AnyHitKHR, ClosestHitKHR];

pub(super) fn in_vulkan(built_in: BuiltIn) -> Option<BuiltInStages> {
    let input = |form, models| BuiltInStages { form, inputs: Some(models), outputs: &[] };
    let output = |form, outputs| BuiltInStages { form, inputs: Some(&[]), outputs };
    let both = |form, inputs, outputs| BuiltInStages { form, inputs: Some(inputs), outputs };
    let anywhere = |form| BuiltInStages { form, inputs: None, outputs: &[] };
    Some(match built_in {
        GlobalInvocationId | LocalInvocationId | WorkgroupId | NumWorkgroups | WorkgroupSize => {
            input(Vector(3, &Int), COMPUTE)
        }
        LocalInvocationIndex | NumSubgroups | SubgroupId => input(Int, COMPUTE),
        SubgroupSize | SubgroupLocalInvocationId | DeviceIndex => anywhere(Int),
        WarpsPerSMNV | SMCountNV | WarpIDNV | SMIDNV => anywhere(Int),
        SubgroupEqMask | SubgroupGeMask | SubgroupGtMask | SubgroupLeMask | SubgroupLtMask => anywhere(Vector(4, &Int)),

        ViewIndex => input(Int, GRAPHICS),
        VertexIndex | InstanceIndex | BaseVertex | BaseInstance => input(Int, &[Vertex]),
        DrawIndex => input(Int, &[Vertex, TaskEXT, MeshEXT]),
        Position => both(Vector(4, &Float), AFTER_VERTEX, BEFORE_FRAGMENT),
        PointSize => both(Float, AFTER_VERTEX, BEFORE_FRAGMENT),
        ClipDistance | CullDistance => both(
            Array(None, &Float),
            &[TessellationControl, TessellationEvaluation, Geometry, Fragment],
            BEFORE_FRAGMENT,
        ),
        PrimitiveId => both(Int, WITH_PRIMITIVES, &[Geometry, MeshEXT]),
        Layer | ViewportIndex => both(Int, FRAGMENT, &[Vertex, TessellationEvaluation, Geometry, MeshEXT]),
        PrimitiveShadingRateKHR => output(Int, &[Vertex, Geometry, MeshEXT]),
        ViewportMaskNV => output(Array(None, &Int), &[Vertex, TessellationEvaluation, Geometry]),

        InvocationId => input(Int, &[TessellationControl, Geometry]),
        PatchVertices => input(Int, &[TessellationControl, TessellationEvaluation]),
        TessCoord => input(Vector(3, &Float), &[TessellationEvaluation]),
        TessLevelOuter => both(Array(Some(4), &Float), &[TessellationEvaluation], &[TessellationControl]),
        TessLevelInner => both(Array(Some(2), &Float), &[TessellationEvaluation], &[TessellationControl]),

        CullPrimitiveEXT => output(Bool, &[MeshEXT]),
        PrimitivePointIndicesEXT => output(Array(None, &Int), &[MeshEXT]),
        PrimitiveLineIndicesEXT => output(Array(None, &Vector(2, &Int)), &[MeshEXT]),
        PrimitiveTriangleIndicesEXT => output(Array(None, &Vector(3, &Int)), &[MeshEXT]),

        FragCoord => input(Vector(4, &Float), FRAGMENT),
        PointCoord | SamplePosition => input(Vector(2, &Float), FRAGMENT),
        FrontFacing | HelperInvocation | FullyCoveredEXT => input(Bool, FRAGMENT),
        SampleId | ShadingRateKHR | FragInvocationCountEXT => input(Int, FRAGMENT),
        FragSizeEXT => input(Vector(2, &Int), FRAGMENT),
        BaryCoordKHR | BaryCoordNoPerspKHR | BaryCoordPullModelAMD => input(Vector(3, &Float), FRAGMENT),
        // `BaryCoordNoPerspCentroidAMD` is left out, as Vulkan and its extension disagree on its length.
        BaryCoordNoPerspAMD | BaryCoordNoPerspSampleAMD => input(Vector(2, &Float), FRAGMENT),
        BaryCoordSmoothAMD | BaryCoordSmoothCentroidAMD | BaryCoordSmoothSampleAMD => {
            input(Vector(2, &Float), FRAGMENT)
        }
        SampleMask => both(Array(None, &Int), FRAGMENT, FRAGMENT),
        FragDepth => output(Float, FRAGMENT),
        FragStencilRefEXT => output(Int, FRAGMENT),

        LaunchIdKHR | LaunchSizeKHR => input(Vector(3, &Int), RAYS),
        WorldRayOriginKHR | WorldRayDirectionKHR => input(Vector(3, &Float), ON_RAY),
        RayTminKHR | RayTmaxKHR | CurrentRayTimeNV => input(Float, ON_RAY),
        IncomingRayFlagsKHR | CullMaskKHR => input(Int, ON_RAY),
        ObjectRayOriginKHR | ObjectRayDirectionKHR => input(Vector(3, &Float), ON_OBJECT),
        ObjectToWorldKHR | WorldToObjectKHR => input(Matrix(4, &Vector(3, &Float)), ON_OBJECT),
        InstanceId | InstanceCustomIndexKHR | RayGeometryIndexKHR => input(Int, ON_OBJECT),
        HitTNV => input(Float, ON_HIT),
        HitKindKHR => input(Int, ON_HIT),
        _ => return None,
    })
}

/// Whether the stages that see several vertices at once have an element of this for each.
pub(super) fn is_per_vertex(built_in: BuiltIn) -> bool {
    matches!(built_in, Position | PointSize | ClipDistance | CullDistance)
}

/// Whether a mesh shader has an element of this for each primitive.
pub(super) fn is_per_primitive(built_in: BuiltIn) -> bool {
    matches!(built_in, PrimitiveId | Layer | ViewportIndex | CullPrimitiveEXT | PrimitiveShadingRateKHR)
}

/// Sizes and positions are `size_t`, which is as wide as an address.
pub(super) fn in_opencl(built_in: BuiltIn, addressing: AddressingModel) -> Option<BuiltInType> {
    let size: &BuiltInType = if addressing == AddressingModel::Physical32 { &Int } else { &Long };
    Some(match built_in {
        GlobalSize | GlobalOffset | GlobalInvocationId | LocalInvocationId => Vector(3, size),
        WorkgroupSize | EnqueuedWorkgroupSize | NumWorkgroups | WorkgroupId => Vector(3, size),
        GlobalLinearId | LocalInvocationIndex => *size,
        WorkDim | SubgroupSize | SubgroupMaxSize | NumSubgroups | NumEnqueuedSubgroups => Int,
        SubgroupId | SubgroupLocalInvocationId => Int,
        SubgroupEqMask | SubgroupGeMask | SubgroupGtMask | SubgroupLeMask | SubgroupLtMask => Vector(4, &Int),
        _ => return None,
    })
}

impl BuiltInType {
    pub(super) fn fits(self, ty: &Type) -> bool {
        match (self, ty) {
            (Bool, _) => *ty == Type::BOOL,
            (Int, Type::Int(int)) => int.width == 32,
            (Long, Type::Int(int)) => int.width == 64,
            (Float, _) => *ty == Type::F32,
            (Vector(length, each), _) => ty.as_vector().is_some_and(|(n, element)| n == length && each.fits(element)),
            (Matrix(columns, each), Type::Matrix(matrix)) => matrix.columns == columns && each.fits(&matrix.column),
            (Array(length, each), Type::Array(array)) => {
                each.fits(&array.element) && length.is_none_or(|length| array.fixed_length() == Some(length))
            }
            _ => false,
        }
    }
}

impl fmt::Display for BuiltInType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Bool => f.write_str("i1"),
            Int => f.write_str("i32"),
            Long => f.write_str("i64"),
            Float => f.write_str("f32"),
            Vector(length, each) => write!(f, "vector<{length}x{each}>"),
            Matrix(columns, each) => write!(f, "!spirv.matrix<{columns} x {each}>"),
            Array(Some(length), each) => write!(f, "!spirv.array<{length} x {each}>"),
            Array(None, each) => write!(f, "!spirv.array<N x {each}>"),
        }
    }
}
