//! Written by tools/generate-op-names. Do not edit.

/// A dialect, a first and a last release, and the ops that just those releases have.
#[rustfmt::skip]
pub(super) const KERNEL_OPS: &[(&str, u8, u8, &str)] = &[
    ("affine", 10, 24, "apply dma_start dma_wait for if load max min parallel prefetch store vector_load vector_store \
     yield"),
    ("affine", 16, 24, "delinearize_index"),
    ("affine", 20, 24, "linearize_index"),
    ("arith", 14, 18, "maxf minf"),
    ("arith", 14, 24, "addf addi andi bitcast ceildivsi ceildivui cmpf cmpi constant divf divsi divui extf extsi extui \
     floordivsi fptosi fptoui index_cast maxsi maxui minsi minui mulf muli negf ori remf remsi remui shli shrsi shrui \
     sitofp subf subi truncf trunci uitofp xori"),
    ("arith", 15, 24, "select"),
    ("arith", 16, 24, "addui_extended index_castui mulsi_extended mului_extended"),
    ("arith", 18, 24, "maximumf maxnumf minimumf minnumf"),
    ("arith", 21, 24, "scaling_extf scaling_truncf"),
    ("arith", 23, 24, "convertf flush_denormals maximumnumf minimumnumf subui_extended"),
    ("cf", 15, 24, "assert br cond_br switch"),
    ("complex", 10, 24, "abs add create div eq exp im log log1p mul neg neq re sign sub"),
    ("complex", 14, 24, "constant"),
    ("complex", 15, 24, "angle atan2 conj cos expm1 pow rsqrt sin sqrt tan tanh"),
    ("complex", 17, 24, "bitcast"),
    ("complex", 22, 24, "powi"),
    ("gpu", 10, 19, "module_end"),
    ("gpu", 10, 24, "all_reduce alloc barrier block_dim block_id dealloc func grid_dim host_register launch \
     launch_func memcpy module num_subgroups return shuffle subgroup_id subgroup_mma_compute \
     subgroup_mma_constant_matrix subgroup_mma_load_matrix subgroup_mma_store_matrix subgroup_size terminator \
     thread_id wait yield"),
    ("gpu", 14, 24, "memset printf subgroup_mma_elementwise"),
    ("gpu", 15, 24, "global_id lane_id set_default_device"),
    ("gpu", 16, 24, "subgroup_reduce"),
    ("gpu", 17, 24, "create_2to4_spmat create_coo create_coo_aos create_csr create_dn_tensor destroy_dn_tensor \
     destroy_sp_mat host_unregister sddmm sddmm_buffer_size spmm spmm_buffer_size spmv spmv_buffer_size"),
    ("gpu", 18, 24, "binary cluster_block_id cluster_dim cluster_dim_blocks cluster_id create_bsr create_csc \
     dynamic_shared_memory set_csr_pointers spgemm_copy spgemm_create_descr spgemm_destroy_descr \
     spgemm_work_estimation_or_compute spmat_get_size"),
    ("gpu", 20, 24, "warp_execute_on_lane_0"),
    ("gpu", 21, 24, "rotate subgroup_mma_extract_thread_local subgroup_mma_insert_thread_local"),
    ("gpu", 22, 24, "subgroup_broadcast"),
    ("gpu", 23, 24, "ballot initialize_named_barrier"),
    ("index", 16, 24, "add and bool.constant casts castu ceildivs ceildivu cmp constant divs divu floordivs maxs maxu \
     mins minu mul or rems remu shl shrs shru sizeof sub xor"),
    ("math", 10, 24, "atan atan2 cos exp exp2 expm1 log log10 log1p log2 powf rsqrt sin sqrt tanh"),
    ("math", 14, 15, "abs"),
    ("math", 14, 24, "ceil copysign ctlz ctpop cttz erf floor fma"),
    ("math", 15, 24, "round tan"),
    ("math", 16, 24, "absf absi cbrt fpowi ipowi roundeven trunc"),
    ("math", 18, 24, "acos acosh asin asinh atanh cosh sinh"),
    ("math", 21, 24, "erfc isfinite isinf isnan isnormal"),
    ("math", 22, 24, "clampf sincos"),
    ("memref", 10, 13, "buffer_cast clone tensor_load"),
    ("memref", 10, 18, "tensor_store"),
    ("memref", 10, 24, "alloc alloca alloca_scope alloca_scope.return assume_alignment cast collapse_shape copy \
     dealloc dim dma_start dma_wait expand_shape get_global global load prefetch reinterpret_cast reshape store \
     subview transpose view"),
    ("memref", 14, 24, "atomic_rmw atomic_yield generic_atomic_rmw rank"),
    ("memref", 16, 24, "extract_aligned_pointer_as_index extract_strided_metadata realloc"),
    ("memref", 17, 24, "memory_space_cast"),
    ("memref", 22, 24, "distinct_objects"),
    ("scf", 10, 24, "condition execute_region for if parallel reduce reduce.return while yield"),
    ("scf", 15, 16, "foreach_thread foreach_thread.perform_concurrently"),
    ("scf", 16, 24, "index_switch"),
    ("scf", 17, 24, "forall forall.in_parallel"),
    ("std", 10, 13, "absf addf addi and atomic_rmw atomic_yield ceildivi_signed ceilf cmpf cmpi copysign divf \
     divi_signed divi_unsigned floordivi_signed floorf fmaf fpext fptosi fptoui fptrunc generic_atomic_rmw index_cast \
     mulf muli negf or rank remf remi_signed remi_unsigned sexti shift_left shift_right_signed shift_right_unsigned \
     sitofp subf subi trunci uitofp xor zexti"),
    ("std", 10, 14, "assert br call call_indirect cond_br constant return select splat switch"),
    ("ub", 17, 24, "poison"),
    ("ub", 22, 24, "unreachable"),
    ("vector", 10, 15, "extract_map insert_map"),
    ("vector", 10, 19, "reshape"),
    ("vector", 10, 21, "extractelement flat_transpose insertelement matrix_multiply"),
    ("vector", 10, 24, "bitcast broadcast compressstore constant_mask contract create_mask expandload extract \
     extract_strided_slice fma gather insert insert_strided_slice load maskedload maskedstore multi_reduction \
     outerproduct print reduction scatter shape_cast shuffle store transfer_read transfer_write transpose type_cast"),
    ("vector", 14, 24, "scan vscale"),
    ("vector", 15, 19, "warp_execute_on_lane_0"),
    ("vector", 15, 21, "splat"),
    ("vector", 15, 24, "yield"),
    ("vector", 16, 24, "mask scalable.extract scalable.insert"),
    ("vector", 18, 24, "deinterleave from_elements interleave step"),
    ("vector", 21, 24, "to_elements"),
];
