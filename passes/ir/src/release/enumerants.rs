//! Which enumerants each release has, and what it calls them.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{OWN_PREFIX, Release, Releases};
use crate::enums::{EnumKind as E, Enumerant};

/// The first release of each enumerant that is younger than its enumeration and than release 13.
#[rustfmt::skip]
const ADDED: &[(E, u8, &str)] = &[
    (E::BuiltIn, 14, "CurrentRayTimeNV PrimitiveShadingRateKHR RayGeometryIndexKHR ShadingRateKHR"),
    (E::BuiltIn, 16, "CullMaskKHR"),
    (E::BuiltIn, 21, "CullPrimitiveEXT PrimitiveLineIndicesEXT PrimitivePointIndicesEXT PrimitiveTriangleIndicesEXT"),
    (E::Capability, 14, "ArbitraryPrecisionFixedPointINTEL ArbitraryPrecisionFloatingPointINTEL ArbitraryPrecisionIntegersINTEL \
     AsmINTEL AtomicFloat16AddEXT AtomicFloat16MinMaxEXT AtomicFloat32AddEXT AtomicFloat32MinMaxEXT \
     AtomicFloat64AddEXT AtomicFloat64MinMaxEXT BindlessTextureNV BitInstructions DebugInfoModuleINTEL \
     ExpectAssumeKHR FPFastMathModeINTEL FPGABufferLocationINTEL FPGAClusterAttributesINTEL \
     FPGAKernelAttributesINTEL FPGALoopControlsINTEL FPGAMemoryAccessesINTEL FPGAMemoryAttributesINTEL \
     FPGARegINTEL FloatingPointModeINTEL FragmentShadingRateKHR FunctionFloatControlINTEL FunctionPointersINTEL \
     IOPipesINTEL IndirectReferencesINTEL Int64ImageEXT KernelAttributesINTEL LongConstantCompositeINTEL \
     LoopFuseINTEL OptNoneINTEL RayQueryKHR RayQueryProvisionalKHR RayTracingKHR RayTracingMotionBlurNV \
     RayTracingProvisionalKHR RayTraversalPrimitiveCullingKHR RoundToInfinityINTEL USMStorageClassesINTEL \
     UnstructuredLoopControlsINTEL VariableLengthArrayINTEL VectorAnyINTEL VectorComputeINTEL \
     WorkgroupMemoryExplicitLayout16BitAccessKHR WorkgroupMemoryExplicitLayout8BitAccessKHR \
     WorkgroupMemoryExplicitLayoutKHR"),
    (E::Capability, 16, "GroupNonUniformRotateKHR GroupUniformArithmeticKHR MemoryAccessAliasingINTEL RayCullMaskKHR \
     SplitBarrierINTEL UniformDecoration"),
    (E::Capability, 17, "Bfloat16ConversionINTEL CooperativeMatrixKHR"),
    (E::Capability, 20, "CacheControlsINTEL"),
    (E::Capability, 21, "BFloat16CooperativeMatrixKHR BFloat16DotProductKHR BFloat16TypeKHR MeshShadingEXT ReplicatedCompositesEXT \
     StorageTensorArrayDynamicIndexingEXT StorageTensorArrayNonUniformIndexingEXT TensorsARM"),
    (E::Capability, 22, "GraphARM TensorFloat32RoundingINTEL"),
    (E::Capability, 23, "Float8CooperativeMatrixEXT Float8EXT MaskedGatherScatterINTEL WeakLinkageAMD"),
    (E::Decoration, 14, "BankBitsINTEL BankwidthINTEL BindlessImageNV BindlessSamplerNV BoundImageNV BoundSamplerNV \
     BufferLocationINTEL BurstCoalesceINTEL CacheSizeINTEL ClobberINTEL DontStaticallyCoalesceINTEL \
     DoublepumpINTEL ForcePow2DepthINTEL FuncParamIOKindINTEL FunctionDenormModeINTEL \
     FunctionFloatingPointModeINTEL FunctionRoundingModeINTEL FuseLoopsInFunctionINTEL GlobalVariableOffsetINTEL \
     IOPipeStorageINTEL MaxPrivateCopiesINTEL MaxReplicatesINTEL MemoryINTEL MergeINTEL NumbanksINTEL \
     PrefetchINTEL ReferencedIndirectlyINTEL RegisterINTEL SIMTCallINTEL SideEffectsINTEL SimpleDualPortINTEL \
     SingleElementVectorINTEL SinglepumpINTEL StackCallINTEL StallEnableINTEL VectorComputeCallableFunctionINTEL \
     VectorComputeFunctionINTEL VectorComputeVariableINTEL"),
    (E::Decoration, 16, "AliasScopeINTEL MediaBlockIOINTEL NoAliasINTEL"),
    (E::Decoration, 20, "CacheControlLoadINTEL CacheControlStoreINTEL"),
    (E::ExecutionMode, 14, "FloatingPointModeALTINTEL FloatingPointModeIEEEINTEL MaxWorkDimINTEL MaxWorkgroupSizeINTEL \
     NoGlobalOffsetINTEL NumSIMDWorkitemsINTEL RoundingModeRTNINTEL RoundingModeRTPINTEL \
     SchedulerTargetFmaxMhzINTEL SharedLocalMemorySizeINTEL SubgroupUniformControlFlowKHR"),
    (E::ExecutionMode, 16, "EarlyAndLateFragmentTestsAMD NamedBarrierCountINTEL StencilRefGreaterBackAMD StencilRefGreaterFrontAMD \
     StencilRefLessBackAMD StencilRefLessFrontAMD StencilRefUnchangedBackAMD StencilRefUnchangedFrontAMD \
     StreamingInterfaceINTEL"),
    (E::ExecutionModel, 21, "MeshEXT TaskEXT"),
    (E::Extension, 14, "SPV_EXT_shader_atomic_float16_add SPV_EXT_shader_atomic_float_add SPV_EXT_shader_atomic_float_min_max \
     SPV_EXT_shader_image_int64 SPV_INTEL_arbitrary_precision_fixed_point \
     SPV_INTEL_arbitrary_precision_floating_point SPV_INTEL_arbitrary_precision_integers SPV_INTEL_debug_module \
     SPV_INTEL_float_controls2 SPV_INTEL_fp_fast_math_mode SPV_INTEL_fpga_buffer_location \
     SPV_INTEL_fpga_cluster_attributes SPV_INTEL_fpga_loop_controls SPV_INTEL_fpga_memory_accesses \
     SPV_INTEL_fpga_memory_attributes SPV_INTEL_fpga_reg SPV_INTEL_function_pointers SPV_INTEL_inline_assembly \
     SPV_INTEL_io_pipes SPV_INTEL_kernel_attributes SPV_INTEL_long_constant_composite SPV_INTEL_loop_fuse \
     SPV_INTEL_optnone SPV_INTEL_unstructured_loop_controls SPV_INTEL_usm_storage_classes \
     SPV_INTEL_variable_length_array SPV_INTEL_vector_compute SPV_KHR_bit_instructions SPV_KHR_expect_assume \
     SPV_KHR_fragment_shading_rate SPV_KHR_integer_dot_product SPV_KHR_linkonce_odr SPV_KHR_ray_query \
     SPV_KHR_ray_tracing SPV_KHR_subgroup_uniform_control_flow SPV_KHR_workgroup_memory_explicit_layout \
     SPV_NV_bindless_texture SPV_NV_ray_tracing_motion_blur"),
    (E::Extension, 16, "SPV_AMD_shader_early_and_late_fragment_tests SPV_INTEL_memory_access_aliasing SPV_INTEL_split_barrier \
     SPV_KHR_fragment_shader_barycentric SPV_KHR_non_semantic_info SPV_KHR_ray_cull_mask SPV_KHR_subgroup_rotate \
     SPV_KHR_terminate_invocation SPV_KHR_uniform_group_instructions"),
    (E::Extension, 17, "SPV_INTEL_bfloat16_conversion SPV_KHR_cooperative_matrix"),
    (E::Extension, 20, "SPV_INTEL_cache_controls"),
    (E::Extension, 21, "SPV_ARM_tensors SPV_EXT_mesh_shader SPV_EXT_replicated_composites SPV_KHR_bfloat16"),
    (E::Extension, 22, "SPV_ARM_graph SPV_INTEL_tensor_float32_conversion"),
    (E::Extension, 23, "SPV_AMD_weak_linkage SPV_EXT_float8 SPV_INTEL_long_composites SPV_INTEL_masked_gather_scatter"),
    (E::FPEncoding, 23, "Float8E4M3EXT Float8E5M2EXT"),
    (E::FunctionControl, 14, "OptNoneINTEL"),
    (E::ImageFormat, 14, "R64i R64ui"),
    (E::LinkageType, 14, "LinkOnceODR"),
    (E::LinkageType, 23, "Weak"),
    (E::LoopControl, 14, "DependencyArrayINTEL InitiationIntervalINTEL LoopCoalesceINTEL MaxConcurrencyINTEL MaxInterleavingINTEL \
     NoFusionINTEL PipelineEnableINTEL SpeculatedIterationsINTEL"),
    (E::MemoryAccess, 16, "AliasScopeINTELMask NoAliasINTELMask"),
    (E::Opcode, 23, "OpAll OpAny OpAtomicLoad OpAtomicStore OpCompositeConstructContinuedINTEL OpConstantCompositeContinuedINTEL \
     OpDecorateId OpExecutionModeId OpExpectKHR OpGroupNonUniformBroadcastFirst OpInBoundsAccessChain OpIsNormal \
     OpLifetimeStart OpLifetimeStop OpMaskedGatherINTEL OpMaskedScatterINTEL OpMemoryNamedBarrier \
     OpNamedBarrierInitialize OpOuterProduct OpSampledImage OpSatConvertSToU OpSatConvertUToS \
     OpSpecConstantCompositeContinuedINTEL OpTypeNamedBarrier OpTypeSampler OpTypeStructContinuedINTEL"),
    (E::Scope, 14, "ShaderCallKHR"),
    (E::StorageClass, 14, "CodeSectionINTEL DeviceOnlyINTEL HostOnlyINTEL"),
    (E::StorageClass, 21, "TaskPayloadWorkgroupEXT"),
    (E::Vendor, 15, "Apple"),
    (E::Vendor, 20, "Broadcom"),
    (E::Version, 16, "v1.6"),
    (E::ImageOperands, 16, "Nontemporal"),
];

/// The last release of each enumerant that a later one dropped.
const REMOVED: &[(E, &str, u8)] = &[(E::Extension, "SPV_INTEL_long_constant_composite", 22)];

/// The name in the default release, and another with its releases.
const RENAMED: &[(E, &str, &str, Releases)] = &[
    (E::BuiltIn, "BaryCoordKHR", "BaryCoordNV", Releases::until(15)),
    (E::BuiltIn, "BaryCoordNoPerspKHR", "BaryCoordNoPerspNV", Releases::until(15)),
    (E::BuiltIn, "HitKindKHR", "HitKindNV", Releases::until(13)),
    (E::BuiltIn, "IncomingRayFlagsKHR", "IncomingRayFlagsNV", Releases::until(13)),
    (E::BuiltIn, "InstanceCustomIndexKHR", "InstanceCustomIndexNV", Releases::until(13)),
    (E::BuiltIn, "LaunchIdKHR", "LaunchIdNV", Releases::until(13)),
    (E::BuiltIn, "LaunchSizeKHR", "LaunchSizeNV", Releases::until(13)),
    (E::BuiltIn, "ObjectRayDirectionKHR", "ObjectRayDirectionNV", Releases::until(13)),
    (E::BuiltIn, "ObjectRayOriginKHR", "ObjectRayOriginNV", Releases::until(13)),
    (E::BuiltIn, "ObjectToWorldKHR", "ObjectToWorldNV", Releases::until(13)),
    (E::BuiltIn, "RayTmaxKHR", "RayTmaxNV", Releases::until(13)),
    (E::BuiltIn, "RayTminKHR", "RayTminNV", Releases::until(13)),
    (E::BuiltIn, "WorldRayDirectionKHR", "WorldRayDirectionNV", Releases::until(13)),
    (E::BuiltIn, "WorldRayOriginKHR", "WorldRayOriginNV", Releases::until(13)),
    (E::BuiltIn, "WorldToObjectKHR", "WorldToObjectNV", Releases::until(13)),
    (E::Capability, "BlockingPipesALTERA", "BlockingPipesINTEL", Releases::between(14, 21)),
    (E::Capability, "DemoteToHelperInvocation", "DemoteToHelperInvocationEXT", Releases::until(15)),
    (E::Capability, "DotProductInput4x8Bit", "DotProductInput4x8BitKHR", Releases::between(14, 15)),
    (E::Capability, "DotProductInput4x8BitPacked", "DotProductInput4x8BitPackedKHR", Releases::between(14, 15)),
    (E::Capability, "DotProductInputAll", "DotProductInputAllKHR", Releases::between(14, 15)),
    (E::Capability, "DotProduct", "DotProductKHR", Releases::between(14, 15)),
    (E::Capability, "FragmentBarycentricKHR", "FragmentBarycentricNV", Releases::until(15)),
    (E::Capability, "LongConstantCompositeINTEL", "LongCompositesINTEL", Releases::since(23)),
    (E::Decoration, "PerPrimitiveEXT", "PerPrimitiveNV", Releases::until(20)),
    (E::Decoration, "PerVertexKHR", "PerVertexNV", Releases::until(15)),
    (E::ExecutionMode, "OutputLinesEXT", "OutputLinesNV", Releases::until(20)),
    (E::ExecutionMode, "OutputPrimitivesEXT", "OutputPrimitivesNV", Releases::until(20)),
    (E::ExecutionMode, "OutputTrianglesEXT", "OutputTrianglesNV", Releases::until(20)),
    (E::ExecutionModel, "AnyHitKHR", "AnyHitNV", Releases::until(13)),
    (E::ExecutionModel, "CallableKHR", "CallableNV", Releases::until(13)),
    (E::ExecutionModel, "ClosestHitKHR", "ClosestHitNV", Releases::until(13)),
    (E::ExecutionModel, "IntersectionKHR", "IntersectionNV", Releases::until(13)),
    (E::ExecutionModel, "MissKHR", "MissNV", Releases::until(13)),
    (E::ExecutionModel, "RayGenerationKHR", "RayGenerationNV", Releases::until(13)),
    (E::Extension, "SPV_ALTERA_blocking_pipes", "SPV_INTEL_blocking_pipes", Releases::between(14, 21)),
    (E::StorageClass, "CallableDataKHR", "CallableDataNV", Releases::until(13)),
    (E::StorageClass, "HitAttributeKHR", "HitAttributeNV", Releases::until(13)),
    (E::StorageClass, "IncomingCallableDataKHR", "IncomingCallableDataNV", Releases::until(13)),
    (E::StorageClass, "IncomingRayPayloadKHR", "IncomingRayPayloadNV", Releases::until(13)),
    (E::StorageClass, "RayPayloadKHR", "RayPayloadNV", Releases::until(13)),
    (E::StorageClass, "ShaderRecordBufferKHR", "ShaderRecordBufferNV", Releases::until(13)),
];

/// The releases that accept the [name in MLIR](Enumerant::name_in_mlir) of an enumerant, or of one bit, that has one.
#[inline]
fn releases(enumerant: Enumerant) -> Releases {
    static LIMITED: LazyLock<FxHashMap<Enumerant, Releases>> = LazyLock::new(|| {
        let mut limited = FxHashMap::default();
        let mut limit = |kind: E, name: &str, releases: Releases| {
            let word = kind.word(name).expect("a listed enumerant exists");
            let entry: &mut Releases = limited.entry(Enumerant { kind, word }).or_default();
            *entry = entry.and(releases);
        };
        for &(kind, first, names) in ADDED {
            for name in names.split_whitespace() {
                limit(kind, name, Releases::since(first));
            }
        }
        for &(kind, name, last) in REMOVED {
            limit(kind, name, Releases::until(last));
        }
        for &(kind, name, _, other) in RENAMED {
            let last = other.newest().filter(|&last| last < Release::DEFAULT);
            limit(kind, name, last.map_or(Releases::ALL.without(other), |last| Releases::since(last.number() + 1)));
        }
        limited
    });
    LIMITED.get(&enumerant).copied().unwrap_or(Releases::ALL)
}

/// The word of the enumerant that some releases call `name`, and those releases.
#[inline]
pub(crate) fn named(kind: E, name: &str) -> Option<(u32, Releases)> {
    if let Some(word) = kind.word(name) {
        return Some((word, releases(Enumerant { kind, word })));
    }
    let &(_, usual, _, releases) = RENAMED.iter().find(|row| row.0 == kind && row.2 == name)?;
    Some((kind.word(usual)?, releases))
}

impl Enumerant {
    /// As `Display` shows it, but with the names that `release` has. `None` if that release lacks it.
    pub fn name_in(self, release: Release) -> Option<String> {
        let names: Option<Vec<&str>> = self.each_bit().map(|bit| bit.single_name_in(release)).collect();
        Some(names?.join("|"))
    }

    /// [`name_in`](Self::name_in), with spirl's own spelling for what the release lacks.
    pub fn spelling_in(self, release: Release) -> String {
        let spelling = |bit: Enumerant| match (bit.single_name_in(release), bit.name_in_grammar()) {
            (Some(name), _) => name.to_owned(),
            (None, Some(name)) => format!("{OWN_PREFIX}{name}"),
            (None, None) => bit.to_string(),
        };
        self.each_bit().map(spelling).collect::<Vec<_>>().join("|")
    }

    pub fn is_in(self, release: Release) -> bool {
        self.each_bit().all(|bit| bit.single_name_in(release).is_some())
    }

    fn single_name_in(self, release: Release) -> Option<&'static str> {
        let usual = self.name_in_mlir()?;
        if releases(self).contains(release) {
            return Some(usual);
        }
        RENAMED.iter().find(|row| row.0 == self.kind && row.1 == usual && row.3.contains(release)).map(|row| row.2)
    }
}

/// As the forms of releases 12 to 15 print it: in quotes only if it is not the name of one choice or bit.
pub(crate) fn is_keyword(enumerant: Enumerant) -> bool {
    !enumerant.kind.is_bits() || enumerant.word.is_power_of_two()
}
