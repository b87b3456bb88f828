// Written by tools/generate-vulkan-registry. Do not edit.
// KhronosGroup/Vulkan-Headers at f9973cd97e6f3584707e7ef1c425e336f1b92a5b
// KhronosGroup/SPIRV-Headers at 0d25db97cb9b8f725e4c95e4553001710e7fc39d

use super::{Registry, core, extension, promoted};

#[rustfmt::skip]
pub static VULKAN: Registry = Registry {
    capabilities: &[
        (0, core((1, 0))), // Matrix
        (1, core((1, 0))), // Shader
        (2, core((1, 0))), // Geometry
        (3, core((1, 0))), // Tessellation
        (9, promoted((1, 0), (1, 2))), // Float16
        (10, core((1, 0))), // Float64
        (11, core((1, 0))), // Int64
        (12, promoted((1, 0), (1, 2))), // Int64Atomics
        (22, core((1, 0))), // Int16
        (23, core((1, 0))), // TessellationPointSize
        (24, core((1, 0))), // GeometryPointSize
        (25, core((1, 0))), // ImageGatherExtended
        (27, core((1, 0))), // StorageImageMultisample
        (28, core((1, 0))), // UniformBufferArrayDynamicIndexing
        (29, core((1, 0))), // SampledImageArrayDynamicIndexing
        (30, core((1, 0))), // StorageBufferArrayDynamicIndexing
        (31, core((1, 0))), // StorageImageArrayDynamicIndexing
        (32, core((1, 0))), // ClipDistance
        (33, core((1, 0))), // CullDistance
        (34, core((1, 0))), // ImageCubeArray
        (35, core((1, 0))), // SampleRateShading
        (39, promoted((1, 0), (1, 2))), // Int8
        (40, core((1, 0))), // InputAttachment
        (41, core((1, 0))), // SparseResidency
        (42, core((1, 0))), // MinLod
        (43, core((1, 0))), // Sampled1D
        (44, core((1, 0))), // Image1D
        (45, core((1, 0))), // SampledCubeArray
        (46, core((1, 0))), // SampledBuffer
        (47, core((1, 0))), // ImageBuffer
        (48, core((1, 0))), // ImageMSArray
        (49, core((1, 0))), // StorageImageExtendedFormats
        (50, core((1, 0))), // ImageQuery
        (51, core((1, 0))), // DerivativeControl
        (52, core((1, 0))), // InterpolationFunction
        (53, extension((1, 0))), // TransformFeedback
        (54, extension((1, 0))), // GeometryStreams
        (55, core((1, 0))), // StorageImageReadWithoutFormat
        (56, core((1, 0))), // StorageImageWriteWithoutFormat
        (57, core((1, 0))), // MultiViewport
        (61, core((1, 1))), // GroupNonUniform
        (62, core((1, 1))), // GroupNonUniformVote
        (63, core((1, 1))), // GroupNonUniformArithmetic
        (64, core((1, 1))), // GroupNonUniformBallot
        (65, core((1, 1))), // GroupNonUniformShuffle
        (66, core((1, 1))), // GroupNonUniformShuffleRelative
        (67, core((1, 1))), // GroupNonUniformClustered
        (68, core((1, 1))), // GroupNonUniformQuad
        (69, core((1, 2))), // ShaderLayer
        (70, core((1, 2))), // ShaderViewportIndex
        (4165, extension((1, 0))), // CoreBuiltinsARM
        (4166, extension((1, 3))), // TileImageColorReadAccessEXT
        (4167, extension((1, 3))), // TileImageDepthReadAccessEXT
        (4168, extension((1, 3))), // TileImageStencilReadAccessEXT
        (4174, extension((1, 3))), // TensorsARM
        (4175, extension((1, 3))), // StorageTensorArrayDynamicIndexingARM
        (4176, extension((1, 3))), // StorageTensorArrayNonUniformIndexingARM
        (4191, extension((1, 3))), // GraphARM
        (4212, extension((1, 0))), // Float8EXT
        (4213, extension((1, 0))), // Float8CooperativeMatrixEXT
        (4228, extension((1, 0))), // Float6EXT
        (4229, extension((1, 0))), // Float4EXT
        (4230, extension((1, 0))), // Float8UnsignedE8M0EXT
        (4231, extension((1, 0))), // MXInt8EXT
        (4232, extension((1, 0))), // BitcastExtractEXT
        (4422, extension((1, 0))), // FragmentShadingRateKHR
        (4423, extension((1, 0))), // SubgroupBallotKHR
        (4427, promoted((1, 0), (1, 1))), // DrawParameters
        (4428, extension((1, 0))), // WorkgroupMemoryExplicitLayoutKHR
        (4429, extension((1, 0))), // WorkgroupMemoryExplicitLayout8BitAccessKHR
        (4430, extension((1, 0))), // WorkgroupMemoryExplicitLayout16BitAccessKHR
        (4431, extension((1, 0))), // SubgroupVoteKHR
        (4433, promoted((1, 0), (1, 1))), // StorageBuffer16BitAccess
        (4434, promoted((1, 0), (1, 1))), // UniformAndStorageBuffer16BitAccess
        (4435, promoted((1, 0), (1, 1))), // StoragePushConstant16
        (4436, promoted((1, 0), (1, 1))), // StorageInputOutput16
        (4437, promoted((1, 0), (1, 1))), // DeviceGroup
        (4439, promoted((1, 0), (1, 1))), // MultiView
        (4441, promoted((1, 0), (1, 1))), // VariablePointersStorageBuffer
        (4442, promoted((1, 0), (1, 1))), // VariablePointers
        (4447, extension((1, 0))), // SampleMaskPostDepthCoverage
        (4448, promoted((1, 0), (1, 2))), // StorageBuffer8BitAccess
        (4449, promoted((1, 0), (1, 2))), // UniformAndStorageBuffer8BitAccess
        (4450, promoted((1, 0), (1, 2))), // StoragePushConstant8
        (4464, promoted((1, 0), (1, 2))), // DenormPreserve
        (4465, promoted((1, 0), (1, 2))), // DenormFlushToZero
        (4466, promoted((1, 0), (1, 2))), // SignedZeroInfNanPreserve
        (4467, promoted((1, 0), (1, 2))), // RoundingModeRTE
        (4468, promoted((1, 0), (1, 2))), // RoundingModeRTZ
        (4472, extension((1, 1))), // RayQueryKHR
        (4473, extension((1, 0))), // UntypedPointersKHR
        (4478, extension((1, 1))), // RayTraversalPrimitiveCullingKHR
        (4479, extension((1, 1))), // RayTracingKHR
        (4484, extension((1, 0))), // TextureSampleWeightedQCOM
        (4485, extension((1, 0))), // TextureBoxFilterQCOM
        (4486, extension((1, 0))), // TextureBlockMatchQCOM
        (4495, extension((1, 0))), // TileShadingQCOM
        (4496, extension((1, 0))), // CooperativeMatrixConversionQCOM
        (4498, extension((1, 0))), // TextureBlockMatch2QCOM
        (4539, extension((1, 0))), // MultipleWaitQueuesQCOM
        (4543, extension((1, 0))), // ImageGatherLinearQCOM
        (4544, extension((1, 0))), // ImageGatherExtendedModesQCOM
        (5009, extension((1, 0))), // ImageGatherBiasLodAMD
        (5010, extension((1, 0))), // FragmentMaskAMD
        (5013, extension((1, 0))), // StencilExportEXT
        (5015, extension((1, 0))), // ImageReadWriteLodAMD
        (5016, extension((1, 0))), // Int64ImageEXT
        (5055, extension((1, 0))), // ShaderClockKHR
        (5067, extension((1, 1))), // ShaderEnqueueAMDX
        (5087, extension((1, 1))), // QuadControlKHR
        (5116, extension((1, 0))), // BFloat16TypeKHR
        (5117, extension((1, 0))), // BFloat16DotProductKHR
        (5118, extension((1, 0))), // BFloat16CooperativeMatrixKHR
        (5120, extension((1, 0))), // AbortKHR
        (5128, extension((1, 0))), // DescriptorHeapEXT
        (5146, extension((1, 0))), // ConstantDataKHR
        (5249, extension((1, 0))), // SampleMaskOverrideCoverageNV
        (5251, extension((1, 0))), // GeometryShaderPassthroughNV
        (5254, extension((1, 0))), // ShaderViewportIndexLayerEXT
        (5255, extension((1, 0))), // ShaderViewportMaskNV
        (5260, extension((1, 0))), // PerViewAttributesNV
        (5265, extension((1, 0))), // FragmentFullyCoveredEXT
        (5266, extension((1, 0))), // MeshShadingNV
        (5282, extension((1, 0))), // ImageFootprintNV
        (5283, extension((1, 1))), // MeshShadingEXT
        (5284, extension((1, 0))), // FragmentBarycentricKHR
        (5288, extension((1, 0))), // ComputeDerivativeGroupQuadsKHR
        (5291, extension((1, 0))), // FragmentDensityEXT
        (5297, extension((1, 0))), // GroupNonUniformPartitionedEXT
        (5301, promoted((1, 0), (1, 2))), // ShaderNonUniform
        (5302, promoted((1, 0), (1, 2))), // RuntimeDescriptorArray
        (5303, promoted((1, 0), (1, 2))), // InputAttachmentArrayDynamicIndexing
        (5304, promoted((1, 0), (1, 2))), // UniformTexelBufferArrayDynamicIndexing
        (5305, promoted((1, 0), (1, 2))), // StorageTexelBufferArrayDynamicIndexing
        (5306, promoted((1, 0), (1, 2))), // UniformBufferArrayNonUniformIndexing
        (5307, promoted((1, 0), (1, 2))), // SampledImageArrayNonUniformIndexing
        (5308, promoted((1, 0), (1, 2))), // StorageBufferArrayNonUniformIndexing
        (5309, promoted((1, 0), (1, 2))), // StorageImageArrayNonUniformIndexing
        (5310, promoted((1, 0), (1, 2))), // InputAttachmentArrayNonUniformIndexing
        (5311, promoted((1, 0), (1, 2))), // UniformTexelBufferArrayNonUniformIndexing
        (5312, promoted((1, 0), (1, 2))), // StorageTexelBufferArrayNonUniformIndexing
        (5336, extension((1, 1))), // RayTracingPositionFetchKHR
        (5340, extension((1, 0))), // RayTracingNV
        (5341, extension((1, 1))), // RayTracingMotionBlurNV
        (5345, promoted((1, 0), (1, 2))), // VulkanMemoryModel
        (5346, promoted((1, 0), (1, 2))), // VulkanMemoryModelDeviceScope
        (5347, promoted((1, 0), (1, 2))), // PhysicalStorageBufferAddresses
        (5350, extension((1, 0))), // ComputeDerivativeGroupLinearKHR
        (5357, extension((1, 0))), // CooperativeMatrixNV
        (5363, extension((1, 0))), // FragmentShaderSampleInterlockEXT
        (5372, extension((1, 0))), // FragmentShaderShadingRateInterlockEXT
        (5373, extension((1, 1))), // ShaderSMBuiltinsNV
        (5378, extension((1, 0))), // FragmentShaderPixelInterlockEXT
        (5379, promoted((1, 0), (1, 3))), // DemoteToHelperInvocation
        (5381, extension((1, 1))), // RayTracingOpacityMicromapKHR
        (5383, extension((1, 1))), // ShaderInvocationReorderNV
        (5388, extension((1, 1))), // ShaderInvocationReorderEXT
        (5391, extension((1, 1))), // RayQueryPositionFetchKHR
        (5394, extension((1, 0))), // CooperativeVectorNV
        (5404, extension((1, 0))), // AtomicFloat16VectorNV
        (5414, extension((1, 0))), // RawAccessChainsNV
        (5418, extension((1, 1))), // RayTracingSpheresGeometryNV
        (5419, extension((1, 1))), // RayTracingLinearSweptSpheresGeometryNV
        (5423, extension((1, 0))), // PushConstantBanksNV
        (5425, extension((1, 2))), // LongVectorEXT
        (5426, extension((1, 0))), // Shader64BitIndexingEXT
        (5429, extension((1, 0))), // CooperativeMatrixConversionsEXT
        (5430, extension((1, 0))), // CooperativeMatrixReductionsNV
        (5431, extension((1, 0))), // CooperativeMatrixConversionsNV
        (5432, extension((1, 0))), // CooperativeMatrixPerElementOperationsNV
        (5433, extension((1, 0))), // CooperativeMatrixTensorAddressingNV
        (5434, extension((1, 0))), // CooperativeMatrixBlockLoadsNV
        (5435, extension((1, 0))), // CooperativeVectorTrainingNV
        (5437, extension((1, 1))), // RayTracingClusterAccelerationStructureNV
        (5438, extension((1, 0))), // CooperativeMatrixGetCoordinateEXT
        (5439, extension((1, 0))), // TensorAddressingNV
        (5447, extension((1, 0))), // CooperativeMatrixDecodeVectorNV
        (5584, extension((1, 0))), // IntegerFunctions2INTEL
        (5612, extension((1, 0))), // AtomicFloat32MinMaxEXT
        (5613, extension((1, 0))), // AtomicFloat64MinMaxEXT
        (5616, extension((1, 0))), // AtomicFloat16MinMaxEXT
        (5629, promoted((1, 0), (1, 4))), // ExpectAssumeKHR
        (6016, promoted((1, 0), (1, 3))), // DotProductInputAll
        (6017, promoted((1, 0), (1, 3))), // DotProductInput4x8Bit
        (6018, promoted((1, 0), (1, 3))), // DotProductInput4x8BitPacked
        (6019, promoted((1, 0), (1, 3))), // DotProduct
        (6020, extension((1, 1))), // RayCullMaskKHR
        (6022, extension((1, 0))), // CooperativeMatrixKHR
        (6024, extension((1, 0))), // ReplicatedCompositesEXT
        (6026, promoted((1, 0), (1, 4))), // GroupNonUniformRotateKHR
        (6029, promoted((1, 1), (1, 4))), // FloatControls2
        (6030, extension((1, 0))), // FMAKHR
        (6032, extension((1, 1))), // RayTracingOpacityMicromapExecutionModeKHR
        (6033, extension((1, 0))), // AtomicFloat32AddEXT
        (6034, extension((1, 0))), // AtomicFloat64AddEXT
        (6095, extension((1, 0))), // AtomicFloat16AddEXT
        (6141, extension((1, 0))), // SplitBarrierEXT
        (6912, extension((1, 0))), // DotProductFloat16AccFloat32VALVE
        (6913, extension((1, 0))), // DotProductFloat16AccFloat16VALVE
        (6914, extension((1, 0))), // DotProductBFloat16AccVALVE
        (6915, extension((1, 0))), // DotProductFloat8AccFloat32VALVE
    ],
    extensions: &[
        ("SPV_AMD_gcn_shader", extension((1, 0))),
        ("SPV_AMD_gpu_shader_half_float", extension((1, 0))),
        ("SPV_AMD_gpu_shader_int16", extension((1, 0))),
        ("SPV_AMD_shader_ballot", extension((1, 0))),
        ("SPV_AMD_shader_early_and_late_fragment_tests", extension((1, 0))),
        ("SPV_AMD_shader_explicit_vertex_parameter", extension((1, 0))),
        ("SPV_AMD_shader_fragment_mask", extension((1, 0))),
        ("SPV_AMD_shader_image_load_store_lod", extension((1, 0))),
        ("SPV_AMD_shader_trinary_minmax", extension((1, 0))),
        ("SPV_AMD_texture_gather_bias_lod", extension((1, 0))),
        ("SPV_ARM_core_builtins", extension((1, 0))),
        ("SPV_ARM_graph", extension((1, 3))),
        ("SPV_ARM_tensors", extension((1, 3))),
        ("SPV_EXT_cooperative_matrix_maintenance1", extension((1, 0))),
        ("SPV_EXT_demote_to_helper_invocation", promoted((1, 0), (1, 3))),
        ("SPV_EXT_descriptor_heap", extension((1, 0))),
        ("SPV_EXT_descriptor_indexing", promoted((1, 0), (1, 2))),
        ("SPV_EXT_float8", extension((1, 0))),
        ("SPV_EXT_fragment_fully_covered", extension((1, 0))),
        ("SPV_EXT_fragment_invocation_density", extension((1, 0))),
        ("SPV_EXT_fragment_shader_interlock", extension((1, 0))),
        ("SPV_EXT_long_vector", extension((1, 2))),
        ("SPV_EXT_mesh_shader", extension((1, 1))),
        ("SPV_EXT_ocp_microscaling_types", extension((1, 0))),
        ("SPV_EXT_opacity_micromap", extension((1, 1))),
        ("SPV_EXT_physical_storage_buffer", extension((1, 0))),
        ("SPV_EXT_replicated_composites", extension((1, 0))),
        ("SPV_EXT_shader_64bit_indexing", extension((1, 0))),
        ("SPV_EXT_shader_atomic_float16_add", extension((1, 0))),
        ("SPV_EXT_shader_atomic_float_add", extension((1, 0))),
        ("SPV_EXT_shader_atomic_float_min_max", extension((1, 0))),
        ("SPV_EXT_shader_image_int64", extension((1, 0))),
        ("SPV_EXT_shader_invocation_reorder", extension((1, 1))),
        ("SPV_EXT_shader_stencil_export", extension((1, 0))),
        ("SPV_EXT_shader_subgroup_partitioned", extension((1, 0))),
        ("SPV_EXT_shader_tile_image", extension((1, 3))),
        ("SPV_EXT_shader_viewport_index_layer", promoted((1, 0), (1, 2))),
        ("SPV_EXT_split_barrier", extension((1, 0))),
        ("SPV_GOOGLE_decorate_string", extension((1, 0))),
        ("SPV_GOOGLE_hlsl_functionality1", extension((1, 0))),
        ("SPV_GOOGLE_user_type", extension((1, 0))),
        ("SPV_HUAWEI_cluster_culling_shader", extension((1, 0))),
        ("SPV_HUAWEI_subpass_shading", extension((1, 0))),
        ("SPV_INTEL_shader_integer_functions2", extension((1, 0))),
        ("SPV_KHR_16bit_storage", promoted((1, 0), (1, 1))),
        ("SPV_KHR_8bit_storage", promoted((1, 0), (1, 2))),
        ("SPV_KHR_abort", extension((1, 0))),
        ("SPV_KHR_bfloat16", extension((1, 0))),
        ("SPV_KHR_compute_shader_derivatives", extension((1, 0))),
        ("SPV_KHR_constant_data", extension((1, 0))),
        ("SPV_KHR_cooperative_matrix", extension((1, 0))),
        ("SPV_KHR_device_group", promoted((1, 0), (1, 1))),
        ("SPV_KHR_expect_assume", promoted((1, 0), (1, 4))),
        ("SPV_KHR_float_controls", promoted((1, 0), (1, 2))),
        ("SPV_KHR_float_controls2", promoted((1, 1), (1, 4))),
        ("SPV_KHR_fma", extension((1, 0))),
        ("SPV_KHR_fragment_shader_barycentric", extension((1, 0))),
        ("SPV_KHR_fragment_shading_rate", extension((1, 0))),
        ("SPV_KHR_integer_dot_product", promoted((1, 0), (1, 3))),
        ("SPV_KHR_maximal_reconvergence", extension((1, 1))),
        ("SPV_KHR_multiview", promoted((1, 0), (1, 1))),
        ("SPV_KHR_non_semantic_info", promoted((1, 0), (1, 3))),
        ("SPV_KHR_opacity_micromap", extension((1, 1))),
        ("SPV_KHR_physical_storage_buffer", promoted((1, 0), (1, 2))),
        ("SPV_KHR_post_depth_coverage", extension((1, 0))),
        ("SPV_KHR_quad_control", extension((1, 1))),
        ("SPV_KHR_ray_cull_mask", extension((1, 1))),
        ("SPV_KHR_ray_query", extension((1, 1))),
        ("SPV_KHR_ray_tracing", extension((1, 1))),
        ("SPV_KHR_ray_tracing_position_fetch", extension((1, 1))),
        ("SPV_KHR_relaxed_extended_instruction", extension((1, 0))),
        ("SPV_KHR_shader_ballot", extension((1, 0))),
        ("SPV_KHR_shader_clock", extension((1, 0))),
        ("SPV_KHR_shader_draw_parameters", promoted((1, 0), (1, 1))),
        ("SPV_KHR_storage_buffer_storage_class", promoted((1, 0), (1, 1))),
        ("SPV_KHR_subgroup_rotate", promoted((1, 0), (1, 4))),
        ("SPV_KHR_subgroup_uniform_control_flow", extension((1, 1))),
        ("SPV_KHR_subgroup_vote", extension((1, 0))),
        ("SPV_KHR_terminate_invocation", promoted((1, 0), (1, 3))),
        ("SPV_KHR_untyped_pointers", extension((1, 0))),
        ("SPV_KHR_variable_pointers", promoted((1, 0), (1, 1))),
        ("SPV_KHR_vulkan_memory_model", promoted((1, 0), (1, 2))),
        ("SPV_KHR_workgroup_memory_explicit_layout", extension((1, 0))),
        ("SPV_NVX_multiview_per_view_attributes", extension((1, 0))),
        ("SPV_NV_cluster_acceleration_structure", extension((1, 1))),
        ("SPV_NV_compute_shader_derivatives", extension((1, 0))),
        ("SPV_NV_cooperative_matrix", extension((1, 0))),
        ("SPV_NV_cooperative_matrix2", extension((1, 0))),
        ("SPV_NV_cooperative_matrix_decode_vector", extension((1, 0))),
        ("SPV_NV_cooperative_vector", extension((1, 0))),
        ("SPV_NV_fragment_shader_barycentric", extension((1, 0))),
        ("SPV_NV_geometry_shader_passthrough", extension((1, 0))),
        ("SPV_NV_linear_swept_spheres", extension((1, 1))),
        ("SPV_NV_mesh_shader", extension((1, 0))),
        ("SPV_NV_push_constant_bank", extension((1, 0))),
        ("SPV_NV_raw_access_chains", extension((1, 0))),
        ("SPV_NV_ray_tracing", extension((1, 0))),
        ("SPV_NV_ray_tracing_motion_blur", extension((1, 1))),
        ("SPV_NV_sample_mask_override_coverage", extension((1, 0))),
        ("SPV_NV_shader_atomic_fp16_vector", extension((1, 0))),
        ("SPV_NV_shader_image_footprint", extension((1, 0))),
        ("SPV_NV_shader_invocation_reorder", extension((1, 1))),
        ("SPV_NV_shader_sm_builtins", extension((1, 1))),
        ("SPV_NV_shader_subgroup_partitioned", extension((1, 0))),
        ("SPV_NV_shading_rate", extension((1, 0))),
        ("SPV_NV_tensor_addressing", extension((1, 0))),
        ("SPV_NV_viewport_array2", extension((1, 0))),
        ("SPV_QCOM_cooperative_matrix_conversion", extension((1, 0))),
        ("SPV_QCOM_image_processing", extension((1, 0))),
        ("SPV_QCOM_image_processing2", extension((1, 0))),
        ("SPV_QCOM_image_processing3", extension((1, 0))),
        ("SPV_QCOM_multiple_wait_queues", extension((1, 0))),
        ("SPV_QCOM_tile_shading", extension((1, 0))),
        ("SPV_VALVE_mixed_float_dot_product", extension((1, 0))),
    ],
};
