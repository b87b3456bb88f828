// Written by tools/generate-availability from the Khronos Group's SPIR-V grammar. Do not edit.

ops! {
    "spirv.ARM.Graph" => Capability::GraphARM;
    "spirv.ARM.GraphConstant" => Capability::GraphARM;
    "spirv.ARM.GraphEntryPoint" => Capability::GraphARM;
    "spirv.AtomicCompareExchangeWeak" => Capability::Kernel;
    "spirv.BitFieldInsert" => Capability::Shader | Capability::BitInstructions;
    "spirv.BitFieldSExtract" => Capability::Shader | Capability::BitInstructions;
    "spirv.BitFieldUExtract" => Capability::Shader | Capability::BitInstructions;
    "spirv.BitReverse" => Capability::Shader | Capability::BitInstructions;
    "spirv.ConvertPtrToU" => Capability::Addresses | Capability::PhysicalStorageBufferAddresses;
    "spirv.ConvertUToPtr" => Capability::Addresses | Capability::PhysicalStorageBufferAddresses;
    "spirv.EXT.AtomicFAdd" => Capability::AtomicFloat16AddEXT | Capability::AtomicFloat32AddEXT |
        Capability::AtomicFloat64AddEXT;
    "spirv.EXT.ConstantCompositeReplicate" => Capability::ReplicatedCompositesEXT;
    "spirv.EXT.EmitMeshTasks" => Capability::MeshShadingEXT;
    "spirv.EXT.SetMeshOutputs" => Capability::MeshShadingEXT;
    "spirv.EXT.SpecConstantCompositeReplicate" => Capability::ReplicatedCompositesEXT;
    "spirv.EmitVertex" => Capability::Geometry;
    "spirv.EndPrimitive" => Capability::Geometry;
    "spirv.GenericCastToPtr" => Capability::Kernel;
    "spirv.GenericCastToPtrExplicit" => Capability::Kernel;
    "spirv.GroupBroadcast" => Capability::Groups;
    "spirv.GroupFAdd" => Capability::Groups;
    "spirv.GroupFMax" => Capability::Groups;
    "spirv.GroupFMin" => Capability::Groups;
    "spirv.GroupIAdd" => Capability::Groups;
    "spirv.GroupNonUniformAll" => Capability::GroupNonUniformVote;
    "spirv.GroupNonUniformAllEqual" => Capability::GroupNonUniformVote;
    "spirv.GroupNonUniformAny" => Capability::GroupNonUniformVote;
    "spirv.GroupNonUniformBallot" => Capability::GroupNonUniformBallot;
    "spirv.GroupNonUniformBallotBitCount" => Capability::GroupNonUniformBallot;
    "spirv.GroupNonUniformBallotFindLSB" => Capability::GroupNonUniformBallot;
    "spirv.GroupNonUniformBallotFindMSB" => Capability::GroupNonUniformBallot;
    "spirv.GroupNonUniformBitwiseAnd" => Capability::GroupNonUniformArithmetic | Capability::GroupNonUniformClustered |
        Capability::GroupNonUniformPartitionedNV;
    "spirv.GroupNonUniformBitwiseOr" => Capability::GroupNonUniformArithmetic | Capability::GroupNonUniformClustered |
        Capability::GroupNonUniformPartitionedNV;
    "spirv.GroupNonUniformBitwiseXor" => Capability::GroupNonUniformArithmetic | Capability::GroupNonUniformClustered |
        Capability::GroupNonUniformPartitionedNV;
    "spirv.GroupNonUniformBroadcast" => Capability::GroupNonUniformBallot;
    "spirv.GroupNonUniformElect" => Capability::GroupNonUniform;
    "spirv.GroupNonUniformFAdd" => Capability::GroupNonUniformArithmetic | Capability::GroupNonUniformClustered |
        Capability::GroupNonUniformPartitionedNV;
    "spirv.GroupNonUniformFMax" => Capability::GroupNonUniformArithmetic | Capability::GroupNonUniformClustered |
        Capability::GroupNonUniformPartitionedNV;
    "spirv.GroupNonUniformFMin" => Capability::GroupNonUniformArithmetic | Capability::GroupNonUniformClustered |
        Capability::GroupNonUniformPartitionedNV;
    "spirv.GroupNonUniformFMul" => Capability::GroupNonUniformArithmetic | Capability::GroupNonUniformClustered |
        Capability::GroupNonUniformPartitionedNV;
    "spirv.GroupNonUniformIAdd" => Capability::GroupNonUniformArithmetic | Capability::GroupNonUniformClustered |
        Capability::GroupNonUniformPartitionedNV;
    "spirv.GroupNonUniformIMul" => Capability::GroupNonUniformArithmetic | Capability::GroupNonUniformClustered |
        Capability::GroupNonUniformPartitionedNV;
    "spirv.GroupNonUniformLogicalAnd" => Capability::GroupNonUniformArithmetic | Capability::GroupNonUniformClustered |
        Capability::GroupNonUniformPartitionedNV;
    "spirv.GroupNonUniformLogicalOr" => Capability::GroupNonUniformArithmetic | Capability::GroupNonUniformClustered |
        Capability::GroupNonUniformPartitionedNV;
    "spirv.GroupNonUniformLogicalXor" => Capability::GroupNonUniformArithmetic | Capability::GroupNonUniformClustered |
        Capability::GroupNonUniformPartitionedNV;
    "spirv.GroupNonUniformQuadSwap" => Capability::GroupNonUniformQuad;
    "spirv.GroupNonUniformRotateKHR" => Capability::GroupNonUniformRotateKHR;
    "spirv.GroupNonUniformSMax" => Capability::GroupNonUniformArithmetic | Capability::GroupNonUniformClustered |
        Capability::GroupNonUniformPartitionedNV;
    "spirv.GroupNonUniformSMin" => Capability::GroupNonUniformArithmetic | Capability::GroupNonUniformClustered |
        Capability::GroupNonUniformPartitionedNV;
    "spirv.GroupNonUniformShuffle" => Capability::GroupNonUniformShuffle;
    "spirv.GroupNonUniformShuffleDown" => Capability::GroupNonUniformShuffleRelative;
    "spirv.GroupNonUniformShuffleUp" => Capability::GroupNonUniformShuffleRelative;
    "spirv.GroupNonUniformShuffleXor" => Capability::GroupNonUniformShuffle;
    "spirv.GroupNonUniformUMax" => Capability::GroupNonUniformArithmetic | Capability::GroupNonUniformClustered |
        Capability::GroupNonUniformPartitionedNV;
    "spirv.GroupNonUniformUMin" => Capability::GroupNonUniformArithmetic | Capability::GroupNonUniformClustered |
        Capability::GroupNonUniformPartitionedNV;
    "spirv.GroupSMax" => Capability::Groups;
    "spirv.GroupSMin" => Capability::Groups;
    "spirv.GroupUMax" => Capability::Groups;
    "spirv.GroupUMin" => Capability::Groups;
    "spirv.INTEL.ControlBarrierArrive" => Capability::SplitBarrierINTEL;
    "spirv.INTEL.ControlBarrierWait" => Capability::SplitBarrierINTEL;
    "spirv.INTEL.ConvertBF16ToF" => Capability::Bfloat16ConversionINTEL;
    "spirv.INTEL.ConvertFToBF16" => Capability::Bfloat16ConversionINTEL;
    "spirv.INTEL.RoundFToTF32" => Capability::TensorFloat32RoundingINTEL;
    "spirv.INTEL.SubgroupBlockRead" => Capability::SubgroupBufferBlockIOINTEL;
    "spirv.INTEL.SubgroupBlockWrite" => Capability::SubgroupBufferBlockIOINTEL;
    "spirv.ImageDrefGather" => Capability::Shader;
    "spirv.ImageQuerySize" => Capability::Kernel | Capability::ImageQuery;
    "spirv.ImageSampleImplicitLod" => Capability::Shader;
    "spirv.ImageSampleProjDrefImplicitLod" => Capability::Shader;
    "spirv.InBoundsPtrAccessChain" => Capability::Addresses;
    "spirv.IsFinite" => Capability::Kernel;
    "spirv.KHR.AssumeTrue" => Capability::ExpectAssumeKHR;
    "spirv.KHR.CooperativeMatrixLength" => Capability::CooperativeMatrixKHR;
    "spirv.KHR.CooperativeMatrixLoad" => Capability::CooperativeMatrixKHR;
    "spirv.KHR.CooperativeMatrixMulAdd" => Capability::CooperativeMatrixKHR;
    "spirv.KHR.CooperativeMatrixStore" => Capability::CooperativeMatrixKHR;
    "spirv.KHR.GroupFMul" => Capability::GroupUniformArithmeticKHR;
    "spirv.KHR.GroupIMul" => Capability::GroupUniformArithmeticKHR;
    "spirv.KHR.SubgroupBallot" => Capability::SubgroupBallotKHR;
    "spirv.Kill" => Capability::Shader;
    "spirv.MatrixTimesMatrix" => Capability::Matrix;
    "spirv.MatrixTimesScalar" => Capability::Matrix;
    "spirv.MatrixTimesVector" => Capability::Matrix;
    "spirv.Ordered" => Capability::Kernel;
    "spirv.PtrAccessChain" => Capability::Addresses | Capability::VariablePointers |
        Capability::VariablePointersStorageBuffer | Capability::PhysicalStorageBufferAddresses;
    "spirv.PtrCastToGeneric" => Capability::Kernel;
    "spirv.SDot" => Capability::DotProduct;
    "spirv.SDotAccSat" => Capability::DotProduct;
    "spirv.SUDot" => Capability::DotProduct;
    "spirv.SUDotAccSat" => Capability::DotProduct;
    "spirv.Transpose" => Capability::Matrix;
    "spirv.UDot" => Capability::DotProduct;
    "spirv.UDotAccSat" => Capability::DotProduct;
    "spirv.Unordered" => Capability::Kernel;
    "spirv.VectorTimesMatrix" => Capability::Matrix;
}

enumerants! {
    AddressingModel::Physical32 => Capability::Addresses;
    AddressingModel::Physical64 => Capability::Addresses;
    AddressingModel::PhysicalStorageBuffer64 => Capability::PhysicalStorageBufferAddresses,
        Extension::SPV_KHR_physical_storage_buffer | Extension::SPV_EXT_physical_storage_buffer | Version::V1_5;
    BuiltIn::Position => Capability::Shader;
    BuiltIn::PointSize => Capability::Shader;
    BuiltIn::ClipDistance => Capability::ClipDistance;
    BuiltIn::CullDistance => Capability::CullDistance;
    BuiltIn::VertexId => Capability::Shader;
    BuiltIn::InstanceId => Capability::Shader;
    BuiltIn::PrimitiveId => Capability::Geometry | Capability::Tessellation | Capability::RayTracingKHR |
        Capability::MeshShadingEXT | Capability::RayTracingNV;
    BuiltIn::InvocationId => Capability::Geometry | Capability::Tessellation;
    BuiltIn::Layer => Capability::Geometry | Capability::ShaderLayer | Capability::ShaderViewportIndexLayerEXT |
        Capability::MeshShadingEXT;
    BuiltIn::ViewportIndex => Capability::MultiViewport | Capability::ShaderViewportIndex |
        Capability::ShaderViewportIndexLayerEXT | Capability::MeshShadingEXT;
    BuiltIn::TessLevelOuter => Capability::Tessellation;
    BuiltIn::TessLevelInner => Capability::Tessellation;
    BuiltIn::TessCoord => Capability::Tessellation;
    BuiltIn::PatchVertices => Capability::Tessellation;
    BuiltIn::FragCoord => Capability::Shader;
    BuiltIn::PointCoord => Capability::Shader;
    BuiltIn::FrontFacing => Capability::Shader;
    BuiltIn::SampleId => Capability::SampleRateShading;
    BuiltIn::SamplePosition => Capability::SampleRateShading;
    BuiltIn::SampleMask => Capability::Shader;
    BuiltIn::FragDepth => Capability::Shader;
    BuiltIn::HelperInvocation => Capability::Shader;
    BuiltIn::WorkDim => Capability::Kernel;
    BuiltIn::GlobalSize => Capability::Kernel;
    BuiltIn::EnqueuedWorkgroupSize => Capability::Kernel;
    BuiltIn::GlobalOffset => Capability::Kernel;
    BuiltIn::GlobalLinearId => Capability::Kernel;
    BuiltIn::SubgroupSize => Capability::Kernel | Capability::GroupNonUniform | Capability::SubgroupBallotKHR;
    BuiltIn::SubgroupMaxSize => Capability::Kernel;
    BuiltIn::NumSubgroups => Capability::Kernel | Capability::GroupNonUniform;
    BuiltIn::NumEnqueuedSubgroups => Capability::Kernel;
    BuiltIn::SubgroupId => Capability::Kernel | Capability::GroupNonUniform;
    BuiltIn::SubgroupLocalInvocationId => Capability::Kernel | Capability::GroupNonUniform |
        Capability::SubgroupBallotKHR;
    BuiltIn::VertexIndex => Capability::Shader;
    BuiltIn::InstanceIndex => Capability::Shader;
    BuiltIn::SubgroupEqMask => Capability::SubgroupBallotKHR | Capability::GroupNonUniformBallot,
        Extension::SPV_KHR_shader_ballot | Version::V1_3;
    BuiltIn::SubgroupGeMask => Capability::SubgroupBallotKHR | Capability::GroupNonUniformBallot,
        Extension::SPV_KHR_shader_ballot | Version::V1_3;
    BuiltIn::SubgroupGtMask => Capability::SubgroupBallotKHR | Capability::GroupNonUniformBallot,
        Extension::SPV_KHR_shader_ballot | Version::V1_3;
    BuiltIn::SubgroupLeMask => Capability::SubgroupBallotKHR | Capability::GroupNonUniformBallot,
        Extension::SPV_KHR_shader_ballot | Version::V1_3;
    BuiltIn::SubgroupLtMask => Capability::SubgroupBallotKHR | Capability::GroupNonUniformBallot,
        Extension::SPV_KHR_shader_ballot | Version::V1_3;
    BuiltIn::BaseVertex => Capability::DrawParameters, Extension::SPV_KHR_shader_draw_parameters | Version::V1_3;
    BuiltIn::BaseInstance => Capability::DrawParameters, Extension::SPV_KHR_shader_draw_parameters | Version::V1_3;
    BuiltIn::DrawIndex => Capability::DrawParameters | Capability::MeshShadingEXT,
        Extension::SPV_KHR_shader_draw_parameters | Extension::SPV_EXT_mesh_shader | Version::V1_3;
    BuiltIn::PrimitiveShadingRateKHR => Capability::FragmentShadingRateKHR, Extension::SPV_KHR_fragment_shading_rate;
    BuiltIn::DeviceIndex => Capability::DeviceGroup, Extension::SPV_KHR_device_group | Version::V1_3;
    BuiltIn::ViewIndex => Capability::MultiView, Extension::SPV_KHR_multiview | Version::V1_3;
    BuiltIn::ShadingRateKHR => Capability::FragmentShadingRateKHR, Extension::SPV_KHR_fragment_shading_rate;
    BuiltIn::BaryCoordNoPerspAMD => Extension::SPV_AMD_shader_explicit_vertex_parameter;
    BuiltIn::BaryCoordNoPerspCentroidAMD => Extension::SPV_AMD_shader_explicit_vertex_parameter;
    BuiltIn::BaryCoordNoPerspSampleAMD => Extension::SPV_AMD_shader_explicit_vertex_parameter;
    BuiltIn::BaryCoordSmoothAMD => Extension::SPV_AMD_shader_explicit_vertex_parameter;
    BuiltIn::BaryCoordSmoothCentroidAMD => Extension::SPV_AMD_shader_explicit_vertex_parameter;
    BuiltIn::BaryCoordSmoothSampleAMD => Extension::SPV_AMD_shader_explicit_vertex_parameter;
    BuiltIn::BaryCoordPullModelAMD => Extension::SPV_AMD_shader_explicit_vertex_parameter;
    BuiltIn::FragStencilRefEXT => Capability::StencilExportEXT, Extension::SPV_EXT_shader_stencil_export;
    BuiltIn::ViewportMaskNV => Capability::ShaderViewportMaskNV, Extension::SPV_NV_viewport_array2;
    BuiltIn::SecondaryPositionNV => Capability::ShaderStereoViewNV, Extension::SPV_NV_stereo_view_rendering;
    BuiltIn::SecondaryViewportMaskNV => Capability::ShaderStereoViewNV, Extension::SPV_NV_stereo_view_rendering;
    BuiltIn::PositionPerViewNV => Capability::PerViewAttributesNV, Extension::SPV_NVX_multiview_per_view_attributes;
    BuiltIn::ViewportMaskPerViewNV => Capability::PerViewAttributesNV, Extension::SPV_NVX_multiview_per_view_attributes;
    BuiltIn::FullyCoveredEXT => Capability::FragmentFullyCoveredEXT, Extension::SPV_EXT_fragment_fully_covered;
    BuiltIn::BaryCoordKHR => Capability::FragmentBarycentricKHR, Extension::SPV_KHR_fragment_shader_barycentric |
        Extension::SPV_NV_fragment_shader_barycentric;
    BuiltIn::BaryCoordNoPerspKHR => Capability::FragmentBarycentricKHR, Extension::SPV_KHR_fragment_shader_barycentric |
        Extension::SPV_NV_fragment_shader_barycentric;
    BuiltIn::FragSizeEXT => Capability::FragmentDensityEXT, Extension::SPV_EXT_fragment_invocation_density |
        Extension::SPV_NV_shading_rate;
    BuiltIn::FragInvocationCountEXT => Capability::FragmentDensityEXT, Extension::SPV_EXT_fragment_invocation_density |
        Extension::SPV_NV_shading_rate;
    BuiltIn::PrimitivePointIndicesEXT => Capability::MeshShadingEXT, Extension::SPV_EXT_mesh_shader;
    BuiltIn::PrimitiveLineIndicesEXT => Capability::MeshShadingEXT, Extension::SPV_EXT_mesh_shader;
    BuiltIn::PrimitiveTriangleIndicesEXT => Capability::MeshShadingEXT, Extension::SPV_EXT_mesh_shader;
    BuiltIn::CullPrimitiveEXT => Capability::MeshShadingEXT, Extension::SPV_EXT_mesh_shader;
    BuiltIn::LaunchIdKHR => Capability::RayTracingKHR | Capability::RayTracingNV, Extension::SPV_KHR_ray_tracing |
        Extension::SPV_NV_ray_tracing;
    BuiltIn::LaunchSizeKHR => Capability::RayTracingKHR | Capability::RayTracingNV, Extension::SPV_KHR_ray_tracing |
        Extension::SPV_NV_ray_tracing;
    BuiltIn::WorldRayOriginKHR => Capability::RayTracingKHR | Capability::RayTracingNV, Extension::SPV_KHR_ray_tracing |
        Extension::SPV_NV_ray_tracing;
    BuiltIn::WorldRayDirectionKHR => Capability::RayTracingKHR | Capability::RayTracingNV,
        Extension::SPV_KHR_ray_tracing | Extension::SPV_NV_ray_tracing;
    BuiltIn::ObjectRayOriginKHR => Capability::RayTracingKHR | Capability::RayTracingNV, Extension::SPV_KHR_ray_tracing
        | Extension::SPV_NV_ray_tracing;
    BuiltIn::ObjectRayDirectionKHR => Capability::RayTracingKHR | Capability::RayTracingNV,
        Extension::SPV_KHR_ray_tracing | Extension::SPV_NV_ray_tracing;
    BuiltIn::RayTminKHR => Capability::RayTracingKHR | Capability::RayTracingNV, Extension::SPV_KHR_ray_tracing |
        Extension::SPV_NV_ray_tracing;
    BuiltIn::RayTmaxKHR => Capability::RayTracingKHR | Capability::RayTracingNV, Extension::SPV_KHR_ray_tracing |
        Extension::SPV_NV_ray_tracing;
    BuiltIn::InstanceCustomIndexKHR => Capability::RayTracingKHR | Capability::RayTracingNV,
        Extension::SPV_KHR_ray_tracing | Extension::SPV_NV_ray_tracing;
    BuiltIn::ObjectToWorldKHR => Capability::RayTracingKHR | Capability::RayTracingNV, Extension::SPV_KHR_ray_tracing |
        Extension::SPV_NV_ray_tracing;
    BuiltIn::WorldToObjectKHR => Capability::RayTracingKHR | Capability::RayTracingNV, Extension::SPV_KHR_ray_tracing |
        Extension::SPV_NV_ray_tracing;
    BuiltIn::HitTNV => Capability::RayTracingNV, Extension::SPV_NV_ray_tracing;
    BuiltIn::HitKindKHR => Capability::RayTracingKHR | Capability::RayTracingNV, Extension::SPV_KHR_ray_tracing |
        Extension::SPV_NV_ray_tracing;
    BuiltIn::CurrentRayTimeNV => Capability::RayTracingMotionBlurNV, Extension::SPV_NV_ray_tracing_motion_blur;
    BuiltIn::IncomingRayFlagsKHR => Capability::RayTracingKHR | Capability::RayTracingNV, Extension::SPV_KHR_ray_tracing
        | Extension::SPV_NV_ray_tracing;
    BuiltIn::RayGeometryIndexKHR => Capability::RayTracingKHR, Extension::SPV_KHR_ray_tracing;
    BuiltIn::WarpsPerSMNV => Capability::ShaderSMBuiltinsNV, Extension::SPV_NV_shader_sm_builtins;
    BuiltIn::SMCountNV => Capability::ShaderSMBuiltinsNV, Extension::SPV_NV_shader_sm_builtins;
    BuiltIn::WarpIDNV => Capability::ShaderSMBuiltinsNV, Extension::SPV_NV_shader_sm_builtins;
    BuiltIn::SMIDNV => Capability::ShaderSMBuiltinsNV, Extension::SPV_NV_shader_sm_builtins;
    BuiltIn::CullMaskKHR => Capability::RayCullMaskKHR, Extension::SPV_KHR_ray_cull_mask;
    Capability::GroupNonUniform => Version::V1_3;
    Capability::ShaderLayer => Version::V1_5;
    Capability::ShaderViewportIndex => Version::V1_5;
    Capability::UniformDecoration => Version::V1_6;
    Capability::SubgroupBallotKHR => Extension::SPV_KHR_shader_ballot;
    Capability::SubgroupVoteKHR => Extension::SPV_KHR_subgroup_vote;
    Capability::StorageBuffer16BitAccess => Extension::SPV_KHR_16bit_storage | Version::V1_3;
    Capability::StoragePushConstant16 => Extension::SPV_KHR_16bit_storage | Version::V1_3;
    Capability::StorageInputOutput16 => Extension::SPV_KHR_16bit_storage | Version::V1_3;
    Capability::DeviceGroup => Extension::SPV_KHR_device_group | Version::V1_3;
    Capability::AtomicStorageOps => Extension::SPV_KHR_shader_atomic_counter_ops;
    Capability::SampleMaskPostDepthCoverage => Extension::SPV_KHR_post_depth_coverage;
    Capability::StorageBuffer8BitAccess => Extension::SPV_KHR_8bit_storage | Version::V1_5;
    Capability::StoragePushConstant8 => Extension::SPV_KHR_8bit_storage | Version::V1_5;
    Capability::DenormPreserve => Extension::SPV_KHR_float_controls | Version::V1_4;
    Capability::DenormFlushToZero => Extension::SPV_KHR_float_controls | Version::V1_4;
    Capability::SignedZeroInfNanPreserve => Extension::SPV_KHR_float_controls | Version::V1_4;
    Capability::RoundingModeRTE => Extension::SPV_KHR_float_controls | Version::V1_4;
    Capability::RoundingModeRTZ => Extension::SPV_KHR_float_controls | Version::V1_4;
    Capability::ImageFootprintNV => Extension::SPV_NV_shader_image_footprint;
    Capability::FragmentBarycentricKHR => Extension::SPV_KHR_fragment_shader_barycentric |
        Extension::SPV_NV_fragment_shader_barycentric;
    Capability::MeshShadingEXT => Extension::SPV_EXT_mesh_shader;
    Capability::ComputeDerivativeGroupQuadsNV => Extension::SPV_NV_compute_shader_derivatives;
    Capability::GroupNonUniformPartitionedNV => Extension::SPV_NV_shader_subgroup_partitioned;
    Capability::VulkanMemoryModel => Extension::SPV_KHR_vulkan_memory_model | Version::V1_5;
    Capability::VulkanMemoryModelDeviceScope => Extension::SPV_KHR_vulkan_memory_model | Version::V1_5;
    Capability::ComputeDerivativeGroupLinearNV => Extension::SPV_NV_compute_shader_derivatives;
    Capability::BindlessTextureNV => Extension::SPV_NV_bindless_texture;
    Capability::SubgroupShuffleINTEL => Extension::SPV_INTEL_subgroups;
    Capability::SubgroupBufferBlockIOINTEL => Extension::SPV_INTEL_subgroups;
    Capability::SubgroupImageBlockIOINTEL => Extension::SPV_INTEL_subgroups;
    Capability::SubgroupImageMediaBlockIOINTEL => Extension::SPV_INTEL_media_block_io;
    Capability::RoundToInfinityINTEL => Extension::SPV_INTEL_float_controls2;
    Capability::FloatingPointModeINTEL => Extension::SPV_INTEL_float_controls2;
    Capability::FunctionPointersINTEL => Extension::SPV_INTEL_function_pointers;
    Capability::IndirectReferencesINTEL => Extension::SPV_INTEL_function_pointers;
    Capability::AsmINTEL => Extension::SPV_INTEL_inline_assembly;
    Capability::AtomicFloat32MinMaxEXT => Extension::SPV_EXT_shader_atomic_float_min_max;
    Capability::AtomicFloat64MinMaxEXT => Extension::SPV_EXT_shader_atomic_float_min_max;
    Capability::AtomicFloat16MinMaxEXT => Extension::SPV_EXT_shader_atomic_float_min_max;
    Capability::VectorAnyINTEL => Extension::SPV_INTEL_vector_compute;
    Capability::ExpectAssumeKHR => Extension::SPV_KHR_expect_assume;
    Capability::SubgroupAvcMotionEstimationINTEL => Extension::SPV_INTEL_device_side_avc_motion_estimation;
    Capability::SubgroupAvcMotionEstimationIntraINTEL => Extension::SPV_INTEL_device_side_avc_motion_estimation;
    Capability::SubgroupAvcMotionEstimationChromaINTEL => Extension::SPV_INTEL_device_side_avc_motion_estimation;
    Capability::VariableLengthArrayINTEL => Extension::SPV_INTEL_variable_length_array;
    Capability::FunctionFloatControlINTEL => Extension::SPV_INTEL_float_controls2;
    Capability::FPGAMemoryAttributesINTEL => Extension::SPV_INTEL_fpga_memory_attributes;
    Capability::ArbitraryPrecisionIntegersINTEL => Extension::SPV_INTEL_arbitrary_precision_integers;
    Capability::ArbitraryPrecisionFloatingPointINTEL => Extension::SPV_INTEL_arbitrary_precision_floating_point;
    Capability::UnstructuredLoopControlsINTEL => Extension::SPV_INTEL_unstructured_loop_controls;
    Capability::FPGALoopControlsINTEL => Extension::SPV_INTEL_fpga_loop_controls;
    Capability::KernelAttributesINTEL => Extension::SPV_INTEL_kernel_attributes;
    Capability::FPGAKernelAttributesINTEL => Extension::SPV_INTEL_kernel_attributes;
    Capability::FPGAMemoryAccessesINTEL => Extension::SPV_INTEL_fpga_memory_accesses;
    Capability::FPGAClusterAttributesINTEL => Extension::SPV_INTEL_fpga_cluster_attributes;
    Capability::LoopFuseINTEL => Extension::SPV_INTEL_loop_fuse;
    Capability::MemoryAccessAliasingINTEL => Extension::SPV_INTEL_memory_access_aliasing;
    Capability::FPGABufferLocationINTEL => Extension::SPV_INTEL_fpga_buffer_location;
    Capability::ArbitraryPrecisionFixedPointINTEL => Extension::SPV_INTEL_arbitrary_precision_fixed_point;
    Capability::USMStorageClassesINTEL => Extension::SPV_INTEL_usm_storage_classes;
    Capability::IOPipesINTEL => Extension::SPV_INTEL_io_pipes;
    Capability::FPGARegINTEL => Extension::SPV_INTEL_fpga_reg;
    Capability::DotProductInputAll => Extension::SPV_KHR_integer_dot_product | Version::V1_6;
    Capability::DotProductInput4x8BitPacked => Extension::SPV_KHR_integer_dot_product | Version::V1_6;
    Capability::DotProduct => Extension::SPV_KHR_integer_dot_product | Version::V1_6;
    Capability::RayCullMaskKHR => Extension::SPV_KHR_ray_cull_mask;
    Capability::CooperativeMatrixKHR => Extension::SPV_KHR_cooperative_matrix;
    Capability::ReplicatedCompositesEXT => Extension::SPV_EXT_replicated_composites;
    Capability::BitInstructions => Extension::SPV_KHR_bit_instructions;
    Capability::AtomicFloat32AddEXT => Extension::SPV_EXT_shader_atomic_float_add;
    Capability::AtomicFloat64AddEXT => Extension::SPV_EXT_shader_atomic_float_add;
    Capability::OptNoneINTEL => Extension::SPV_INTEL_optnone;
    Capability::AtomicFloat16AddEXT => Extension::SPV_EXT_shader_atomic_float16_add;
    Capability::DebugInfoModuleINTEL => Extension::SPV_INTEL_debug_module;
    Capability::SplitBarrierINTEL => Extension::SPV_INTEL_split_barrier;
    Capability::GroupUniformArithmeticKHR => Extension::SPV_KHR_uniform_group_instructions;
    Capability::NamedBarrier => Version::V1_1;
    Capability::GroupNonUniformVote => Version::V1_3;
    Capability::GroupNonUniformArithmetic => Version::V1_3;
    Capability::GroupNonUniformBallot => Version::V1_3;
    Capability::GroupNonUniformShuffle => Version::V1_3;
    Capability::GroupNonUniformShuffleRelative => Version::V1_3;
    Capability::GroupNonUniformClustered => Version::V1_3;
    Capability::GroupNonUniformQuad => Version::V1_3;
    Capability::StorageUniform16 => Extension::SPV_KHR_16bit_storage | Version::V1_3;
    Capability::UniformAndStorageBuffer8BitAccess => Extension::SPV_KHR_8bit_storage | Version::V1_5;
    Capability::UniformTexelBufferArrayDynamicIndexing => Extension::SPV_EXT_descriptor_indexing | Version::V1_5;
    Capability::VectorComputeINTEL => Extension::SPV_INTEL_vector_compute;
    Capability::FPFastMathModeINTEL => Extension::SPV_INTEL_fp_fast_math_mode;
    Capability::DotProductInput4x8Bit => Extension::SPV_KHR_integer_dot_product | Version::V1_6;
    Capability::GroupNonUniformRotateKHR => Extension::SPV_KHR_subgroup_rotate;
    Capability::SubgroupDispatch => Version::V1_1;
    Capability::PipeStorage => Version::V1_1;
    Capability::FragmentShadingRateKHR => Extension::SPV_KHR_fragment_shading_rate;
    Capability::DrawParameters => Extension::SPV_KHR_shader_draw_parameters | Version::V1_3;
    Capability::WorkgroupMemoryExplicitLayoutKHR => Extension::SPV_KHR_workgroup_memory_explicit_layout;
    Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR => Extension::SPV_KHR_workgroup_memory_explicit_layout;
    Capability::MultiView => Extension::SPV_KHR_multiview | Version::V1_3;
    Capability::VariablePointersStorageBuffer => Extension::SPV_KHR_variable_pointers | Version::V1_3;
    Capability::RayQueryProvisionalKHR => Extension::SPV_KHR_ray_query;
    Capability::RayQueryKHR => Extension::SPV_KHR_ray_query;
    Capability::RayTracingKHR => Extension::SPV_KHR_ray_tracing;
    Capability::Float16ImageAMD => Extension::SPV_AMD_gpu_shader_half_float_fetch;
    Capability::ImageGatherBiasLodAMD => Extension::SPV_AMD_texture_gather_bias_lod;
    Capability::FragmentMaskAMD => Extension::SPV_AMD_shader_fragment_mask;
    Capability::StencilExportEXT => Extension::SPV_EXT_shader_stencil_export;
    Capability::ImageReadWriteLodAMD => Extension::SPV_AMD_shader_image_load_store_lod;
    Capability::Int64ImageEXT => Extension::SPV_EXT_shader_image_int64;
    Capability::ShaderClockKHR => Extension::SPV_KHR_shader_clock;
    Capability::FragmentFullyCoveredEXT => Extension::SPV_EXT_fragment_fully_covered;
    Capability::FragmentDensityEXT => Extension::SPV_EXT_fragment_invocation_density | Extension::SPV_NV_shading_rate;
    Capability::ShaderNonUniform => Extension::SPV_EXT_descriptor_indexing | Version::V1_5;
    Capability::RuntimeDescriptorArray => Extension::SPV_EXT_descriptor_indexing | Version::V1_5;
    Capability::StorageTexelBufferArrayDynamicIndexing => Extension::SPV_EXT_descriptor_indexing | Version::V1_5;
    Capability::RayTracingNV => Extension::SPV_NV_ray_tracing;
    Capability::RayTracingMotionBlurNV => Extension::SPV_NV_ray_tracing_motion_blur;
    Capability::PhysicalStorageBufferAddresses => Extension::SPV_KHR_physical_storage_buffer |
        Extension::SPV_EXT_physical_storage_buffer | Version::V1_5;
    Capability::RayTracingProvisionalKHR => Extension::SPV_KHR_ray_tracing;
    Capability::FragmentShaderSampleInterlockEXT => Extension::SPV_EXT_fragment_shader_interlock;
    Capability::FragmentShaderShadingRateInterlockEXT => Extension::SPV_EXT_fragment_shader_interlock;
    Capability::ShaderSMBuiltinsNV => Extension::SPV_NV_shader_sm_builtins;
    Capability::FragmentShaderPixelInterlockEXT => Extension::SPV_EXT_fragment_shader_interlock;
    Capability::DemoteToHelperInvocation => Extension::SPV_EXT_demote_to_helper_invocation | Version::V1_6;
    Capability::IntegerFunctions2INTEL => Extension::SPV_INTEL_shader_integer_functions2;
    Capability::TensorsARM => Extension::SPV_ARM_tensors;
    Capability::StorageTensorArrayDynamicIndexingEXT => Extension::SPV_ARM_tensors;
    Capability::StorageTensorArrayNonUniformIndexingEXT => Extension::SPV_ARM_tensors;
    Capability::GraphARM => Extension::SPV_ARM_graph;
    Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR => Extension::SPV_KHR_workgroup_memory_explicit_layout;
    Capability::VariablePointers => Extension::SPV_KHR_variable_pointers | Version::V1_3;
    Capability::RayTraversalPrimitiveCullingKHR => Extension::SPV_KHR_ray_query | Extension::SPV_KHR_ray_tracing;
    Capability::SampleMaskOverrideCoverageNV => Extension::SPV_NV_sample_mask_override_coverage;
    Capability::GeometryShaderPassthroughNV => Extension::SPV_NV_geometry_shader_passthrough;
    Capability::PerViewAttributesNV => Extension::SPV_NVX_multiview_per_view_attributes;
    Capability::InputAttachmentArrayDynamicIndexing => Extension::SPV_EXT_descriptor_indexing | Version::V1_5;
    Capability::UniformBufferArrayNonUniformIndexing => Extension::SPV_EXT_descriptor_indexing | Version::V1_5;
    Capability::SampledImageArrayNonUniformIndexing => Extension::SPV_EXT_descriptor_indexing | Version::V1_5;
    Capability::StorageBufferArrayNonUniformIndexing => Extension::SPV_EXT_descriptor_indexing | Version::V1_5;
    Capability::StorageImageArrayNonUniformIndexing => Extension::SPV_EXT_descriptor_indexing | Version::V1_5;
    Capability::InputAttachmentArrayNonUniformIndexing => Extension::SPV_EXT_descriptor_indexing | Version::V1_5;
    Capability::UniformTexelBufferArrayNonUniformIndexing => Extension::SPV_EXT_descriptor_indexing | Version::V1_5;
    Capability::StorageTexelBufferArrayNonUniformIndexing => Extension::SPV_EXT_descriptor_indexing | Version::V1_5;
    Capability::ShaderViewportIndexLayerEXT => Extension::SPV_EXT_shader_viewport_index_layer |
        Extension::SPV_NV_viewport_array2;
    Capability::ShaderViewportMaskNV => Extension::SPV_NV_viewport_array2;
    Capability::ShaderStereoViewNV => Extension::SPV_NV_stereo_view_rendering;
    Capability::Bfloat16ConversionINTEL => Extension::SPV_INTEL_bfloat16_conversion;
    Capability::CacheControlsINTEL => Extension::SPV_INTEL_cache_controls;
    Capability::BFloat16TypeKHR => Extension::SPV_KHR_bfloat16;
    Capability::BFloat16DotProductKHR => Extension::SPV_KHR_bfloat16;
    Capability::BFloat16CooperativeMatrixKHR => Extension::SPV_KHR_bfloat16;
    Capability::TensorFloat32RoundingINTEL => Extension::SPV_INTEL_tensor_float32_conversion;
    Decoration::RelaxedPrecision => Capability::Shader;
    Decoration::SpecId => Capability::Shader | Capability::Kernel;
    Decoration::Block => Capability::Shader;
    Decoration::BufferBlock => Capability::Shader;
    Decoration::RowMajor => Capability::Matrix;
    Decoration::ColMajor => Capability::Matrix;
    Decoration::ArrayStride => Capability::Shader;
    Decoration::MatrixStride => Capability::Matrix;
    Decoration::GLSLShared => Capability::Shader;
    Decoration::GLSLPacked => Capability::Shader;
    Decoration::CPacked => Capability::Kernel;
    Decoration::NoPerspective => Capability::Shader;
    Decoration::Flat => Capability::Shader;
    Decoration::Patch => Capability::Tessellation;
    Decoration::Centroid => Capability::Shader;
    Decoration::Sample => Capability::SampleRateShading;
    Decoration::Invariant => Capability::Shader;
    Decoration::Constant => Capability::Kernel;
    Decoration::Uniform => Capability::Shader | Capability::UniformDecoration;
    Decoration::UniformId => Capability::Shader | Capability::UniformDecoration, Version::V1_4;
    Decoration::SaturatedConversion => Capability::Kernel;
    Decoration::Stream => Capability::GeometryStreams;
    Decoration::Location => Capability::Shader;
    Decoration::Component => Capability::Shader;
    Decoration::Index => Capability::Shader;
    Decoration::Binding => Capability::Shader;
    Decoration::DescriptorSet => Capability::Shader;
    Decoration::Offset => Capability::Shader;
    Decoration::XfbBuffer => Capability::TransformFeedback;
    Decoration::XfbStride => Capability::TransformFeedback;
    Decoration::FuncParamAttr => Capability::Kernel;
    Decoration::FPFastMathMode => Capability::Kernel;
    Decoration::LinkageAttributes => Capability::Linkage;
    Decoration::NoContraction => Capability::Shader;
    Decoration::InputAttachmentIndex => Capability::InputAttachment;
    Decoration::Alignment => Capability::Kernel;
    Decoration::MaxByteOffset => Capability::Addresses, Version::V1_1;
    Decoration::AlignmentId => Capability::Kernel, Version::V1_2;
    Decoration::MaxByteOffsetId => Capability::Addresses, Version::V1_2;
    Decoration::NoSignedWrap => Extension::SPV_KHR_no_integer_wrap_decoration | Version::V1_4;
    Decoration::NoUnsignedWrap => Extension::SPV_KHR_no_integer_wrap_decoration | Version::V1_4;
    Decoration::ExplicitInterpAMD => Extension::SPV_AMD_shader_explicit_vertex_parameter;
    Decoration::OverrideCoverageNV => Capability::SampleMaskOverrideCoverageNV,
        Extension::SPV_NV_sample_mask_override_coverage;
    Decoration::PassthroughNV => Capability::GeometryShaderPassthroughNV, Extension::SPV_NV_geometry_shader_passthrough;
    Decoration::ViewportRelativeNV => Capability::ShaderViewportMaskNV;
    Decoration::SecondaryViewportRelativeNV => Capability::ShaderStereoViewNV, Extension::SPV_NV_stereo_view_rendering;
    Decoration::PerPrimitiveEXT => Capability::MeshShadingEXT, Extension::SPV_EXT_mesh_shader;
    Decoration::PerVertexKHR => Capability::FragmentBarycentricKHR, Extension::SPV_KHR_fragment_shader_barycentric |
        Extension::SPV_NV_fragment_shader_barycentric;
    Decoration::NonUniform => Capability::ShaderNonUniform, Extension::SPV_EXT_descriptor_indexing | Version::V1_5;
    Decoration::RestrictPointer => Capability::PhysicalStorageBufferAddresses,
        Extension::SPV_KHR_physical_storage_buffer | Extension::SPV_EXT_physical_storage_buffer | Version::V1_5;
    Decoration::AliasedPointer => Capability::PhysicalStorageBufferAddresses, Extension::SPV_KHR_physical_storage_buffer
        | Extension::SPV_EXT_physical_storage_buffer | Version::V1_5;
    Decoration::BindlessSamplerNV => Capability::BindlessTextureNV;
    Decoration::BindlessImageNV => Capability::BindlessTextureNV;
    Decoration::BoundSamplerNV => Capability::BindlessTextureNV;
    Decoration::BoundImageNV => Capability::BindlessTextureNV;
    Decoration::SIMTCallINTEL => Capability::VectorComputeINTEL;
    Decoration::ReferencedIndirectlyINTEL => Capability::IndirectReferencesINTEL,
        Extension::SPV_INTEL_function_pointers;
    Decoration::ClobberINTEL => Capability::AsmINTEL;
    Decoration::SideEffectsINTEL => Capability::AsmINTEL;
    Decoration::VectorComputeVariableINTEL => Capability::VectorComputeINTEL;
    Decoration::FuncParamIOKindINTEL => Capability::VectorComputeINTEL;
    Decoration::VectorComputeFunctionINTEL => Capability::VectorComputeINTEL;
    Decoration::StackCallINTEL => Capability::VectorComputeINTEL;
    Decoration::GlobalVariableOffsetINTEL => Capability::VectorComputeINTEL;
    Decoration::CounterBuffer => Extension::SPV_GOOGLE_hlsl_functionality1 | Version::V1_4;
    Decoration::UserSemantic => Extension::SPV_GOOGLE_hlsl_functionality1 | Version::V1_4;
    Decoration::UserTypeGOOGLE => Extension::SPV_GOOGLE_user_type;
    Decoration::FunctionRoundingModeINTEL => Capability::FunctionFloatControlINTEL;
    Decoration::FunctionDenormModeINTEL => Capability::FunctionFloatControlINTEL;
    Decoration::RegisterINTEL => Capability::FPGAMemoryAttributesINTEL, Extension::SPV_INTEL_fpga_memory_attributes;
    Decoration::MemoryINTEL => Capability::FPGAMemoryAttributesINTEL, Extension::SPV_INTEL_fpga_memory_attributes;
    Decoration::NumbanksINTEL => Capability::FPGAMemoryAttributesINTEL, Extension::SPV_INTEL_fpga_memory_attributes;
    Decoration::BankwidthINTEL => Capability::FPGAMemoryAttributesINTEL, Extension::SPV_INTEL_fpga_memory_attributes;
    Decoration::MaxPrivateCopiesINTEL => Capability::FPGAMemoryAttributesINTEL,
        Extension::SPV_INTEL_fpga_memory_attributes;
    Decoration::SinglepumpINTEL => Capability::FPGAMemoryAttributesINTEL, Extension::SPV_INTEL_fpga_memory_attributes;
    Decoration::DoublepumpINTEL => Capability::FPGAMemoryAttributesINTEL, Extension::SPV_INTEL_fpga_memory_attributes;
    Decoration::MaxReplicatesINTEL => Capability::FPGAMemoryAttributesINTEL,
        Extension::SPV_INTEL_fpga_memory_attributes;
    Decoration::SimpleDualPortINTEL => Capability::FPGAMemoryAttributesINTEL,
        Extension::SPV_INTEL_fpga_memory_attributes;
    Decoration::MergeINTEL => Capability::FPGAMemoryAttributesINTEL, Extension::SPV_INTEL_fpga_memory_attributes;
    Decoration::BankBitsINTEL => Capability::FPGAMemoryAttributesINTEL, Extension::SPV_INTEL_fpga_memory_attributes;
    Decoration::ForcePow2DepthINTEL => Capability::FPGAMemoryAttributesINTEL,
        Extension::SPV_INTEL_fpga_memory_attributes;
    Decoration::BurstCoalesceINTEL => Capability::FPGAMemoryAccessesINTEL;
    Decoration::CacheSizeINTEL => Capability::FPGAMemoryAccessesINTEL;
    Decoration::DontStaticallyCoalesceINTEL => Capability::FPGAMemoryAccessesINTEL;
    Decoration::PrefetchINTEL => Capability::FPGAMemoryAccessesINTEL;
    Decoration::StallEnableINTEL => Capability::FPGAClusterAttributesINTEL;
    Decoration::FuseLoopsInFunctionINTEL => Capability::LoopFuseINTEL;
    Decoration::AliasScopeINTEL => Capability::MemoryAccessAliasingINTEL;
    Decoration::NoAliasINTEL => Capability::MemoryAccessAliasingINTEL;
    Decoration::BufferLocationINTEL => Capability::FPGABufferLocationINTEL;
    Decoration::IOPipeStorageINTEL => Capability::IOPipesINTEL;
    Decoration::FunctionFloatingPointModeINTEL => Capability::FunctionFloatControlINTEL;
    Decoration::SingleElementVectorINTEL => Capability::VectorComputeINTEL;
    Decoration::VectorComputeCallableFunctionINTEL => Capability::VectorComputeINTEL;
    Decoration::MediaBlockIOINTEL => Capability::VectorComputeINTEL;
    Decoration::CacheControlLoadINTEL => Capability::CacheControlsINTEL;
    Decoration::CacheControlStoreINTEL => Capability::CacheControlsINTEL;
    Dim::Dim1D => Capability::Sampled1D;
    Dim::Cube => Capability::Shader;
    Dim::Rect => Capability::SampledRect;
    Dim::Buffer => Capability::SampledBuffer;
    Dim::SubpassData => Capability::InputAttachment;
    ExecutionMode::Invocations => Capability::Geometry;
    ExecutionMode::SpacingEqual => Capability::Tessellation;
    ExecutionMode::SpacingFractionalEven => Capability::Tessellation;
    ExecutionMode::SpacingFractionalOdd => Capability::Tessellation;
    ExecutionMode::VertexOrderCw => Capability::Tessellation;
    ExecutionMode::VertexOrderCcw => Capability::Tessellation;
    ExecutionMode::PixelCenterInteger => Capability::Shader;
    ExecutionMode::OriginUpperLeft => Capability::Shader;
    ExecutionMode::OriginLowerLeft => Capability::Shader;
    ExecutionMode::EarlyFragmentTests => Capability::Shader;
    ExecutionMode::PointMode => Capability::Tessellation;
    ExecutionMode::Xfb => Capability::TransformFeedback;
    ExecutionMode::DepthReplacing => Capability::Shader;
    ExecutionMode::DepthGreater => Capability::Shader;
    ExecutionMode::DepthLess => Capability::Shader;
    ExecutionMode::DepthUnchanged => Capability::Shader;
    ExecutionMode::LocalSizeHint => Capability::Kernel;
    ExecutionMode::InputPoints => Capability::Geometry;
    ExecutionMode::InputLines => Capability::Geometry;
    ExecutionMode::InputLinesAdjacency => Capability::Geometry;
    ExecutionMode::Triangles => Capability::Geometry | Capability::Tessellation;
    ExecutionMode::InputTrianglesAdjacency => Capability::Geometry;
    ExecutionMode::Quads => Capability::Tessellation;
    ExecutionMode::Isolines => Capability::Tessellation;
    ExecutionMode::OutputVertices => Capability::Geometry | Capability::Tessellation | Capability::MeshShadingEXT;
    ExecutionMode::OutputPoints => Capability::Geometry | Capability::MeshShadingEXT;
    ExecutionMode::OutputLineStrip => Capability::Geometry;
    ExecutionMode::OutputTriangleStrip => Capability::Geometry;
    ExecutionMode::VecTypeHint => Capability::Kernel;
    ExecutionMode::ContractionOff => Capability::Kernel;
    ExecutionMode::Initializer => Capability::Kernel, Version::V1_1;
    ExecutionMode::Finalizer => Capability::Kernel, Version::V1_1;
    ExecutionMode::SubgroupSize => Capability::SubgroupDispatch, Version::V1_1;
    ExecutionMode::SubgroupsPerWorkgroup => Capability::SubgroupDispatch, Version::V1_1;
    ExecutionMode::SubgroupsPerWorkgroupId => Capability::SubgroupDispatch, Version::V1_2;
    ExecutionMode::LocalSizeId => Version::V1_2;
    ExecutionMode::LocalSizeHintId => Capability::Kernel, Version::V1_2;
    ExecutionMode::SubgroupUniformControlFlowKHR => Capability::Shader,
        Extension::SPV_KHR_subgroup_uniform_control_flow;
    ExecutionMode::PostDepthCoverage => Capability::SampleMaskPostDepthCoverage, Extension::SPV_KHR_post_depth_coverage;
    ExecutionMode::DenormPreserve => Capability::DenormPreserve, Extension::SPV_KHR_float_controls | Version::V1_4;
    ExecutionMode::DenormFlushToZero => Capability::DenormFlushToZero, Extension::SPV_KHR_float_controls |
        Version::V1_4;
    ExecutionMode::SignedZeroInfNanPreserve => Capability::SignedZeroInfNanPreserve, Extension::SPV_KHR_float_controls |
        Version::V1_4;
    ExecutionMode::RoundingModeRTE => Capability::RoundingModeRTE, Extension::SPV_KHR_float_controls | Version::V1_4;
    ExecutionMode::RoundingModeRTZ => Capability::RoundingModeRTZ, Extension::SPV_KHR_float_controls | Version::V1_4;
    ExecutionMode::EarlyAndLateFragmentTestsAMD => Capability::Shader,
        Extension::SPV_AMD_shader_early_and_late_fragment_tests;
    ExecutionMode::StencilRefReplacingEXT => Capability::StencilExportEXT, Extension::SPV_EXT_shader_stencil_export;
    ExecutionMode::StencilRefUnchangedFrontAMD => Capability::StencilExportEXT,
        Extension::SPV_AMD_shader_early_and_late_fragment_tests | Extension::SPV_EXT_shader_stencil_export;
    ExecutionMode::StencilRefGreaterFrontAMD => Capability::StencilExportEXT,
        Extension::SPV_AMD_shader_early_and_late_fragment_tests | Extension::SPV_EXT_shader_stencil_export;
    ExecutionMode::StencilRefLessFrontAMD => Capability::StencilExportEXT,
        Extension::SPV_AMD_shader_early_and_late_fragment_tests | Extension::SPV_EXT_shader_stencil_export;
    ExecutionMode::StencilRefUnchangedBackAMD => Capability::StencilExportEXT,
        Extension::SPV_AMD_shader_early_and_late_fragment_tests | Extension::SPV_EXT_shader_stencil_export;
    ExecutionMode::StencilRefGreaterBackAMD => Capability::StencilExportEXT,
        Extension::SPV_AMD_shader_early_and_late_fragment_tests | Extension::SPV_EXT_shader_stencil_export;
    ExecutionMode::StencilRefLessBackAMD => Capability::StencilExportEXT,
        Extension::SPV_AMD_shader_early_and_late_fragment_tests | Extension::SPV_EXT_shader_stencil_export;
    ExecutionMode::OutputLinesEXT => Capability::MeshShadingEXT, Extension::SPV_EXT_mesh_shader;
    ExecutionMode::OutputPrimitivesEXT => Capability::MeshShadingEXT, Extension::SPV_EXT_mesh_shader;
    ExecutionMode::DerivativeGroupQuadsNV => Capability::ComputeDerivativeGroupQuadsNV,
        Extension::SPV_NV_compute_shader_derivatives;
    ExecutionMode::DerivativeGroupLinearNV => Capability::ComputeDerivativeGroupLinearNV,
        Extension::SPV_NV_compute_shader_derivatives;
    ExecutionMode::OutputTrianglesEXT => Capability::MeshShadingEXT, Extension::SPV_EXT_mesh_shader;
    ExecutionMode::PixelInterlockOrderedEXT => Capability::FragmentShaderPixelInterlockEXT,
        Extension::SPV_EXT_fragment_shader_interlock;
    ExecutionMode::PixelInterlockUnorderedEXT => Capability::FragmentShaderPixelInterlockEXT,
        Extension::SPV_EXT_fragment_shader_interlock;
    ExecutionMode::SampleInterlockOrderedEXT => Capability::FragmentShaderSampleInterlockEXT,
        Extension::SPV_EXT_fragment_shader_interlock;
    ExecutionMode::SampleInterlockUnorderedEXT => Capability::FragmentShaderSampleInterlockEXT,
        Extension::SPV_EXT_fragment_shader_interlock;
    ExecutionMode::ShadingRateInterlockOrderedEXT => Capability::FragmentShaderShadingRateInterlockEXT,
        Extension::SPV_EXT_fragment_shader_interlock;
    ExecutionMode::ShadingRateInterlockUnorderedEXT => Capability::FragmentShaderShadingRateInterlockEXT,
        Extension::SPV_EXT_fragment_shader_interlock;
    ExecutionMode::SharedLocalMemorySizeINTEL => Capability::VectorComputeINTEL;
    ExecutionMode::RoundingModeRTPINTEL => Capability::RoundToInfinityINTEL;
    ExecutionMode::RoundingModeRTNINTEL => Capability::RoundToInfinityINTEL;
    ExecutionMode::FloatingPointModeALTINTEL => Capability::RoundToInfinityINTEL;
    ExecutionMode::FloatingPointModeIEEEINTEL => Capability::RoundToInfinityINTEL;
    ExecutionMode::MaxWorkgroupSizeINTEL => Capability::KernelAttributesINTEL, Extension::SPV_INTEL_kernel_attributes;
    ExecutionMode::MaxWorkDimINTEL => Capability::KernelAttributesINTEL, Extension::SPV_INTEL_kernel_attributes;
    ExecutionMode::NoGlobalOffsetINTEL => Capability::KernelAttributesINTEL, Extension::SPV_INTEL_kernel_attributes;
    ExecutionMode::NumSIMDWorkitemsINTEL => Capability::FPGAKernelAttributesINTEL,
        Extension::SPV_INTEL_kernel_attributes;
    ExecutionMode::SchedulerTargetFmaxMhzINTEL => Capability::FPGAKernelAttributesINTEL;
    ExecutionMode::StreamingInterfaceINTEL => Capability::FPGAKernelAttributesINTEL;
    ExecutionMode::NamedBarrierCountINTEL => Capability::VectorComputeINTEL;
    ExecutionModel::Vertex => Capability::Shader;
    ExecutionModel::TessellationControl => Capability::Tessellation;
    ExecutionModel::TessellationEvaluation => Capability::Tessellation;
    ExecutionModel::Geometry => Capability::Geometry;
    ExecutionModel::Fragment => Capability::Shader;
    ExecutionModel::GLCompute => Capability::Shader;
    ExecutionModel::Kernel => Capability::Kernel;
    ExecutionModel::RayGenerationKHR => Capability::RayTracingKHR | Capability::RayTracingNV;
    ExecutionModel::IntersectionKHR => Capability::RayTracingKHR | Capability::RayTracingNV;
    ExecutionModel::AnyHitKHR => Capability::RayTracingKHR | Capability::RayTracingNV;
    ExecutionModel::ClosestHitKHR => Capability::RayTracingKHR | Capability::RayTracingNV;
    ExecutionModel::MissKHR => Capability::RayTracingKHR | Capability::RayTracingNV;
    ExecutionModel::CallableKHR => Capability::RayTracingKHR | Capability::RayTracingNV;
    ExecutionModel::TaskEXT => Capability::MeshShadingEXT;
    ExecutionModel::MeshEXT => Capability::MeshShadingEXT;
    FPEncoding::BFloat16KHR => Capability::BFloat16TypeKHR;
    FPFastMathMode::AllowContractFastINTEL => Capability::FPFastMathModeINTEL;
    FPFastMathMode::AllowReassocINTEL => Capability::FPFastMathModeINTEL;
    FunctionControl::OptNoneINTEL => Capability::OptNoneINTEL;
    GroupOperation::Reduce => Capability::Kernel | Capability::GroupNonUniformArithmetic |
        Capability::GroupNonUniformBallot;
    GroupOperation::InclusiveScan => Capability::Kernel | Capability::GroupNonUniformArithmetic |
        Capability::GroupNonUniformBallot;
    GroupOperation::ExclusiveScan => Capability::Kernel | Capability::GroupNonUniformArithmetic |
        Capability::GroupNonUniformBallot;
    GroupOperation::ClusteredReduce => Capability::GroupNonUniformClustered, Version::V1_3;
    GroupOperation::PartitionedReduceNV => Capability::GroupNonUniformPartitionedNV,
        Extension::SPV_NV_shader_subgroup_partitioned;
    GroupOperation::PartitionedInclusiveScanNV => Capability::GroupNonUniformPartitionedNV,
        Extension::SPV_NV_shader_subgroup_partitioned;
    GroupOperation::PartitionedExclusiveScanNV => Capability::GroupNonUniformPartitionedNV,
        Extension::SPV_NV_shader_subgroup_partitioned;
    ImageFormat::Rgba32f => Capability::Shader;
    ImageFormat::Rgba16f => Capability::Shader;
    ImageFormat::R32f => Capability::Shader;
    ImageFormat::Rgba8 => Capability::Shader;
    ImageFormat::Rgba8Snorm => Capability::Shader;
    ImageFormat::Rg32f => Capability::StorageImageExtendedFormats;
    ImageFormat::Rg16f => Capability::StorageImageExtendedFormats;
    ImageFormat::R11fG11fB10f => Capability::StorageImageExtendedFormats;
    ImageFormat::R16f => Capability::StorageImageExtendedFormats;
    ImageFormat::Rgba16 => Capability::StorageImageExtendedFormats;
    ImageFormat::Rgb10A2 => Capability::StorageImageExtendedFormats;
    ImageFormat::Rg16 => Capability::StorageImageExtendedFormats;
    ImageFormat::Rg8 => Capability::StorageImageExtendedFormats;
    ImageFormat::R16 => Capability::StorageImageExtendedFormats;
    ImageFormat::R8 => Capability::StorageImageExtendedFormats;
    ImageFormat::Rgba16Snorm => Capability::StorageImageExtendedFormats;
    ImageFormat::Rg16Snorm => Capability::StorageImageExtendedFormats;
    ImageFormat::Rg8Snorm => Capability::StorageImageExtendedFormats;
    ImageFormat::R16Snorm => Capability::StorageImageExtendedFormats;
    ImageFormat::R8Snorm => Capability::StorageImageExtendedFormats;
    ImageFormat::Rgba32i => Capability::Shader;
    ImageFormat::Rgba16i => Capability::Shader;
    ImageFormat::Rgba8i => Capability::Shader;
    ImageFormat::R32i => Capability::Shader;
    ImageFormat::Rg32i => Capability::StorageImageExtendedFormats;
    ImageFormat::Rg16i => Capability::StorageImageExtendedFormats;
    ImageFormat::Rg8i => Capability::StorageImageExtendedFormats;
    ImageFormat::R16i => Capability::StorageImageExtendedFormats;
    ImageFormat::R8i => Capability::StorageImageExtendedFormats;
    ImageFormat::Rgba32ui => Capability::Shader;
    ImageFormat::Rgba16ui => Capability::Shader;
    ImageFormat::Rgba8ui => Capability::Shader;
    ImageFormat::R32ui => Capability::Shader;
    ImageFormat::Rgb10a2ui => Capability::StorageImageExtendedFormats;
    ImageFormat::Rg32ui => Capability::StorageImageExtendedFormats;
    ImageFormat::Rg16ui => Capability::StorageImageExtendedFormats;
    ImageFormat::Rg8ui => Capability::StorageImageExtendedFormats;
    ImageFormat::R16ui => Capability::StorageImageExtendedFormats;
    ImageFormat::R8ui => Capability::StorageImageExtendedFormats;
    ImageFormat::R64ui => Capability::Int64ImageEXT;
    ImageFormat::R64i => Capability::Int64ImageEXT;
    ImageOperands::Bias => Capability::Shader;
    ImageOperands::Offset => Capability::ImageGatherExtended;
    ImageOperands::ConstOffsets => Capability::ImageGatherExtended;
    ImageOperands::MinLod => Capability::MinLod;
    ImageOperands::MakeTexelAvailable => Capability::VulkanMemoryModel, Extension::SPV_KHR_vulkan_memory_model |
        Version::V1_5;
    ImageOperands::MakeTexelVisible => Capability::VulkanMemoryModel, Extension::SPV_KHR_vulkan_memory_model |
        Version::V1_5;
    ImageOperands::NonPrivateTexel => Capability::VulkanMemoryModel, Extension::SPV_KHR_vulkan_memory_model |
        Version::V1_5;
    ImageOperands::VolatileTexel => Capability::VulkanMemoryModel, Extension::SPV_KHR_vulkan_memory_model |
        Version::V1_5;
    ImageOperands::SignExtend => Version::V1_4;
    ImageOperands::ZeroExtend => Version::V1_4;
    ImageOperands::Nontemporal => Version::V1_6;
    LinkageType::Export => Capability::Linkage;
    LinkageType::Import => Capability::Linkage;
    LinkageType::LinkOnceODR => Capability::Linkage, Extension::SPV_KHR_linkonce_odr;
    LoadCacheControl::Uncached => Capability::CacheControlsINTEL;
    LoadCacheControl::Cached => Capability::CacheControlsINTEL;
    LoadCacheControl::Streaming => Capability::CacheControlsINTEL;
    LoadCacheControl::InvalidateAfterR => Capability::CacheControlsINTEL;
    LoadCacheControl::ConstCached => Capability::CacheControlsINTEL;
    LoopControl::DependencyInfinite => Version::V1_1;
    LoopControl::DependencyLength => Version::V1_1;
    LoopControl::MinIterations => Version::V1_4;
    LoopControl::MaxIterations => Version::V1_4;
    LoopControl::IterationMultiple => Version::V1_4;
    LoopControl::PeelCount => Version::V1_4;
    LoopControl::PartialCount => Version::V1_4;
    LoopControl::InitiationIntervalINTEL => Capability::FPGALoopControlsINTEL;
    LoopControl::LoopCoalesceINTEL => Capability::FPGALoopControlsINTEL;
    LoopControl::MaxConcurrencyINTEL => Capability::FPGALoopControlsINTEL;
    LoopControl::MaxInterleavingINTEL => Capability::FPGALoopControlsINTEL;
    LoopControl::DependencyArrayINTEL => Capability::FPGALoopControlsINTEL;
    LoopControl::SpeculatedIterationsINTEL => Capability::FPGALoopControlsINTEL;
    LoopControl::PipelineEnableINTEL => Capability::FPGALoopControlsINTEL;
    LoopControl::NoFusionINTEL => Capability::FPGALoopControlsINTEL;
    MemoryAccess::MakePointerAvailable => Capability::VulkanMemoryModel, Extension::SPV_KHR_vulkan_memory_model |
        Version::V1_5;
    MemoryAccess::MakePointerVisible => Capability::VulkanMemoryModel, Extension::SPV_KHR_vulkan_memory_model |
        Version::V1_5;
    MemoryAccess::NonPrivatePointer => Capability::VulkanMemoryModel, Extension::SPV_KHR_vulkan_memory_model |
        Version::V1_5;
    MemoryAccess::AliasScopeINTELMask => Capability::MemoryAccessAliasingINTEL,
        Extension::SPV_INTEL_memory_access_aliasing;
    MemoryAccess::NoAliasINTELMask => Capability::MemoryAccessAliasingINTEL,
        Extension::SPV_INTEL_memory_access_aliasing;
    MemoryModel::Simple => Capability::Shader;
    MemoryModel::GLSL450 => Capability::Shader;
    MemoryModel::OpenCL => Capability::Kernel;
    MemoryModel::Vulkan => Capability::VulkanMemoryModel, Extension::SPV_KHR_vulkan_memory_model | Version::V1_5;
    MemorySemantics::UniformMemory => Capability::Shader;
    MemorySemantics::AtomicCounterMemory => Capability::AtomicStorage;
    MemorySemantics::OutputMemory => Capability::VulkanMemoryModel;
    MemorySemantics::MakeAvailable => Capability::VulkanMemoryModel;
    MemorySemantics::MakeVisible => Capability::VulkanMemoryModel;
    MemorySemantics::Volatile => Capability::VulkanMemoryModel;
    PackedVectorFormat::PackedVectorFormat4x8Bit => Extension::SPV_KHR_integer_dot_product | Version::V1_6;
    Scope::QueueFamily => Capability::VulkanMemoryModel;
    Scope::ShaderCallKHR => Capability::RayTracingKHR;
    StorageClass::Uniform => Capability::Shader;
    StorageClass::Output => Capability::Shader;
    StorageClass::Private => Capability::Shader | Capability::VectorComputeINTEL;
    StorageClass::Generic => Capability::GenericPointer;
    StorageClass::PushConstant => Capability::Shader;
    StorageClass::AtomicCounter => Capability::AtomicStorage;
    StorageClass::StorageBuffer => Capability::Shader, Extension::SPV_KHR_storage_buffer_storage_class |
        Extension::SPV_KHR_variable_pointers | Version::V1_3;
    StorageClass::CallableDataKHR => Capability::RayTracingKHR | Capability::RayTracingNV,
        Extension::SPV_KHR_ray_tracing | Extension::SPV_NV_ray_tracing;
    StorageClass::IncomingCallableDataKHR => Capability::RayTracingKHR | Capability::RayTracingNV,
        Extension::SPV_KHR_ray_tracing | Extension::SPV_NV_ray_tracing;
    StorageClass::RayPayloadKHR => Capability::RayTracingKHR | Capability::RayTracingNV, Extension::SPV_KHR_ray_tracing
        | Extension::SPV_NV_ray_tracing;
    StorageClass::HitAttributeKHR => Capability::RayTracingKHR | Capability::RayTracingNV,
        Extension::SPV_KHR_ray_tracing | Extension::SPV_NV_ray_tracing;
    StorageClass::IncomingRayPayloadKHR => Capability::RayTracingKHR | Capability::RayTracingNV,
        Extension::SPV_KHR_ray_tracing | Extension::SPV_NV_ray_tracing;
    StorageClass::ShaderRecordBufferKHR => Capability::RayTracingKHR | Capability::RayTracingNV,
        Extension::SPV_KHR_ray_tracing | Extension::SPV_NV_ray_tracing;
    StorageClass::PhysicalStorageBuffer => Capability::PhysicalStorageBufferAddresses,
        Extension::SPV_KHR_physical_storage_buffer | Extension::SPV_EXT_physical_storage_buffer | Version::V1_5;
    StorageClass::TaskPayloadWorkgroupEXT => Capability::MeshShadingEXT, Extension::SPV_EXT_mesh_shader | Version::V1_4;
    StorageClass::CodeSectionINTEL => Capability::FunctionPointersINTEL, Extension::SPV_INTEL_function_pointers;
    StorageClass::DeviceOnlyINTEL => Capability::USMStorageClassesINTEL, Extension::SPV_INTEL_usm_storage_classes;
    StorageClass::HostOnlyINTEL => Capability::USMStorageClassesINTEL, Extension::SPV_INTEL_usm_storage_classes;
    StoreCacheControl::Uncached => Capability::CacheControlsINTEL;
    StoreCacheControl::WriteThrough => Capability::CacheControlsINTEL;
    StoreCacheControl::WriteBack => Capability::CacheControlsINTEL;
    StoreCacheControl::Streaming => Capability::CacheControlsINTEL;
}

implications! {
    AtomicStorageOps => AtomicStorage;
    MeshShadingEXT => Shader;
    ComputeDerivativeGroupQuadsNV => Shader;
    ComputeDerivativeGroupLinearNV => Shader;
    Shader => Matrix;
    Vector16 => Kernel;
    Float16Buffer => Kernel;
    Int64Atomics => Int64;
    ImageBasic => Kernel;
    Pipes => Kernel;
    DeviceEnqueue => Kernel;
    LiteralSampler => Kernel;
    GenericPointer => Addresses;
    Image1D => Sampled1D;
    ImageBuffer => SampledBuffer;
    NamedBarrier => Kernel;
    GroupNonUniformVote => GroupNonUniform;
    GroupNonUniformArithmetic => GroupNonUniform;
    GroupNonUniformBallot => GroupNonUniform;
    GroupNonUniformShuffle => GroupNonUniform;
    GroupNonUniformShuffleRelative => GroupNonUniform;
    GroupNonUniformClustered => GroupNonUniform;
    GroupNonUniformQuad => GroupNonUniform;
    StorageUniform16 => StorageBuffer16BitAccess;
    UniformAndStorageBuffer8BitAccess => StorageBuffer8BitAccess;
    UniformTexelBufferArrayDynamicIndexing => SampledBuffer;
    VectorComputeINTEL => VectorAnyINTEL;
    FPFastMathModeINTEL => Kernel;
    DotProductInput4x8Bit => Int8;
    GroupNonUniformRotateKHR => GroupNonUniform;
    Geometry => Shader;
    Tessellation => Shader;
    ImageReadWrite => ImageBasic;
    ImageMipmap => ImageBasic;
    AtomicStorage => Shader;
    ImageGatherExtended => Shader;
    StorageImageMultisample => Shader;
    UniformBufferArrayDynamicIndexing => Shader;
    SampledImageArrayDynamicIndexing => Shader;
    StorageBufferArrayDynamicIndexing => Shader;
    StorageImageArrayDynamicIndexing => Shader;
    ClipDistance => Shader;
    CullDistance => Shader;
    SampleRateShading => Shader;
    SampledRect => Shader;
    InputAttachment => Shader;
    SparseResidency => Shader;
    MinLod => Shader;
    SampledCubeArray => Shader;
    ImageMSArray => Shader;
    StorageImageExtendedFormats => Shader;
    ImageQuery => Shader;
    DerivativeControl => Shader;
    InterpolationFunction => Shader;
    TransformFeedback => Shader;
    StorageImageReadWithoutFormat => Shader;
    StorageImageWriteWithoutFormat => Shader;
    SubgroupDispatch => DeviceEnqueue;
    PipeStorage => Pipes;
    FragmentShadingRateKHR => Shader;
    DrawParameters => Shader;
    WorkgroupMemoryExplicitLayoutKHR => Shader;
    WorkgroupMemoryExplicitLayout16BitAccessKHR => WorkgroupMemoryExplicitLayoutKHR;
    MultiView => Shader;
    VariablePointersStorageBuffer => Shader;
    RayQueryProvisionalKHR => Shader;
    RayQueryKHR => Shader;
    RayTracingKHR => Shader;
    Float16ImageAMD => Shader;
    ImageGatherBiasLodAMD => Shader;
    FragmentMaskAMD => Shader;
    StencilExportEXT => Shader;
    ImageReadWriteLodAMD => Shader;
    Int64ImageEXT => Shader;
    FragmentFullyCoveredEXT => Shader;
    FragmentDensityEXT => Shader;
    ShaderNonUniform => Shader;
    RuntimeDescriptorArray => Shader;
    StorageTexelBufferArrayDynamicIndexing => ImageBuffer;
    RayTracingNV => Shader;
    RayTracingMotionBlurNV => Shader;
    PhysicalStorageBufferAddresses => Shader;
    RayTracingProvisionalKHR => Shader;
    FragmentShaderSampleInterlockEXT => Shader;
    FragmentShaderShadingRateInterlockEXT => Shader;
    ShaderSMBuiltinsNV => Shader;
    FragmentShaderPixelInterlockEXT => Shader;
    DemoteToHelperInvocation => Shader;
    TessellationPointSize => Tessellation;
    GeometryPointSize => Geometry;
    ImageCubeArray => SampledCubeArray;
    ImageRect => SampledRect;
    GeometryStreams => Geometry;
    MultiViewport => Geometry;
    WorkgroupMemoryExplicitLayout8BitAccessKHR => WorkgroupMemoryExplicitLayoutKHR;
    VariablePointers => VariablePointersStorageBuffer;
    RayTraversalPrimitiveCullingKHR => RayQueryKHR, RayTracingKHR;
    SampleMaskOverrideCoverageNV => SampleRateShading;
    GeometryShaderPassthroughNV => Geometry;
    PerViewAttributesNV => MultiView;
    InputAttachmentArrayDynamicIndexing => InputAttachment;
    UniformBufferArrayNonUniformIndexing => ShaderNonUniform;
    SampledImageArrayNonUniformIndexing => ShaderNonUniform;
    StorageBufferArrayNonUniformIndexing => ShaderNonUniform;
    StorageImageArrayNonUniformIndexing => ShaderNonUniform;
    InputAttachmentArrayNonUniformIndexing => InputAttachment, ShaderNonUniform;
    UniformTexelBufferArrayNonUniformIndexing => SampledBuffer, ShaderNonUniform;
    StorageTexelBufferArrayNonUniformIndexing => ImageBuffer, ShaderNonUniform;
    ShaderViewportIndexLayerEXT => MultiViewport;
    ShaderViewportMaskNV => ShaderViewportIndexLayerEXT;
    ShaderStereoViewNV => ShaderViewportMaskNV;
    BFloat16DotProductKHR => BFloat16TypeKHR;
    BFloat16CooperativeMatrixKHR => BFloat16TypeKHR, CooperativeMatrixKHR;
}
