//! The `gpu` dialect, but for its [collectives](super::collectives).

use crate::ops::slots::*;

const COOPERATIVE: Slot = attr(keys::COOPERATIVE, A::Unit).optional();
const DEPENDENCIES: Slot = operand("dependencies", C::ANY).many();
const SHARED_MEMORY_SIZE: Slot = operand("shared_memory_size", C::I32).optional();
const ASYNC_OBJECT: Slot = operand("async_object", C::ANY).optional();
const TOKEN: Slot = Slot::new("token", Role::Result, Some(C::ANY)).optional();
const WORKGROUP_ATTRIBUTIONS: Slot = attr(keys::WORKGROUP_ATTRIBUTIONS, A::I64).optional();

shapes! {
    GpuModule {
        NAME, VISIBILITY, attr(keys::OFFLOADING_HANDLER, A::Any).optional(), attr(keys::TARGETS, A::Array).optional(), BODY
        => "{ $sym_visibility} $sym_name.symbol$handler{ $targets}$attributes $body"
    }
    GpuFunc {
        NAME, VISIBILITY, FUNCTION_TYPE, ARG_ATTRS, RES_ATTRS, attr(keys::GPU_KERNEL, A::Unit).optional(),
        WORKGROUP_ATTRIBUTIONS,
        attr("workgroup_attrib_attrs", A::DictArray).optional(), attr("private_attrib_attrs", A::DictArray).optional(),
        attr(keys::KNOWN_BLOCK_SIZE, A::Any).optional(), attr(keys::KNOWN_GRID_SIZE, A::Any).optional(),
        attr(keys::KNOWN_CLUSTER_SIZE, A::Any).optional(), BODY
        => " $sym_name.symbol$signature$attributions$attributes $body"
    }
    Launch {
        attr(keys::KERNEL, A::Any), COOPERATIVE, DEPENDENCIES,
        open("blocks_x"), open("blocks_y"), open("blocks_z"), open("threads_x"), open("threads_y"), open("threads_z"),
        open("clusters_x").optional(), open("clusters_y").optional(), open("clusters_z").optional(),
        SHARED_MEMORY_SIZE, open("arguments").many(), ASYNC_OBJECT, TOKEN
        => " $launch$attrs"
    }
    InlineLaunch {
        attr(keys::MODULE, A::Symbol).optional(), attr(keys::FUNCTION, A::Symbol).optional(), COOPERATIVE,
        WORKGROUP_ATTRIBUTIONS, DEPENDENCIES,
        open("blocks_x"), open("blocks_y"), open("blocks_z"), open("threads_x"), open("threads_y"), open("threads_z"),
        open("clusters_x").optional(), open("clusters_y").optional(), open("clusters_z").optional(),
        SHARED_MEMORY_SIZE, ASYNC_OBJECT, TOKEN, BODY
        => "$inline_launch $body$attrs"
    }
    GpuWait { DEPENDENCIES, TOKEN => " $async$attrs" }
    GpuAlloc {
        DEPENDENCIES, operand("sizes", C::INDEX).many(), operand("symbols", C::INDEX).many(),
        attr("hostShared", A::Keyword("host_shared")).optional(), RESULT, TOKEN
        => " $async{ $hostShared} ({$sizes}){[$symbols]}$attrs : $result.type"
    }
    GpuDealloc { DEPENDENCIES, MEMREF, TOKEN => " $async $memref$attrs : $memref.type" }
    GpuCopy {
        DEPENDENCIES, open("target"), open("source"), TOKEN => " $async $target, $source : $target.type, $source.type$attrs"
    }
    GpuFill { DEPENDENCIES, MEMREF, STORED, TOKEN => " $async $memref, $value : $memref.type, $value.type$attrs" }
    GpuDevice { open("device") => "$attrs $device" }
    GpuBarrier {
        open("named").optional(), attr(keys::ADDRESS_SPACES, A::Array).optional(),
        attr(keys::SCOPE, A::Choice(&Choice::BARRIER_SCOPE)).defaulted()
        => "$fences$attrs"
    }
    GpuNamedBarrier { operand("members", C::I32), RESULT => " $members$attrs : $members.type -> $result.type" }
    GpuSharedMemory { RESULT => "$attrs : $result.type" }
    GridQuery {
        attr(keys::DIMENSION, A::Choice(&Choice::DIMENSION)), UPPER_BOUND, RESULT
        => " $dimension.bare{ upper_bound $upper_bound.int}$attrs"
    }
    LaneQuery { UPPER_BOUND, RESULT => "{ upper_bound $upper_bound.int}$attrs" }
    SubgroupQuery { UPPER_BOUND, RESULT => "{ upper_bound $upper_bound.int}$attrs : $result.type" }
}

rows! {
    [Gpu]
    /// Holds the kernels and functions that become one binary for a device.
    GpuModule "gpu.module" GpuModule(ANY) SYMBOL MODULE;
    /// Defines a function for a device, which the host can launch if it is marked `kernel`.
    GpuFunc "gpu.func" GpuFunc(ANY) SYMBOL FUNCTION;
    /// Leaves a `gpu.func` with its results.
    GpuReturn "gpu.return" Values(ANY) PURE TERMINATOR FOREIGN;
    /// Runs a kernel on a grid of `blocks` workgroups, each of `threads` invocations.
    GpuLaunchFunc "gpu.launch_func" Launch(ANY) FOREIGN;
    /// Runs its region as a kernel, on a grid of `blocks` workgroups, each of `threads` invocations.
    GpuLaunch "gpu.launch" InlineLaunch(INDEX) FOREIGN;
    /// Leaves the region of a `gpu.launch`.
    GpuTerminator "gpu.terminator" Nothing(ANY) PURE TERMINATOR FOREIGN;
    /// Gives the invocation's position in its workgroup, along one axis.
    GpuThreadId "gpu.thread_id" GridQuery(INDEX) PURE FOREIGN;
    /// Gives the workgroup's position in the grid, along one axis.
    GpuBlockId "gpu.block_id" GridQuery(INDEX) PURE FOREIGN;
    /// Gives the invocation's position in the whole grid, along one axis.
    GpuGlobalId "gpu.global_id" GridQuery(INDEX) PURE FOREIGN;
    /// Gives the number of invocations in a workgroup, along one axis.
    GpuBlockDim "gpu.block_dim" GridQuery(INDEX) PURE FOREIGN;
    /// Gives the number of workgroups in the grid, along one axis.
    GpuGridDim "gpu.grid_dim" GridQuery(INDEX) PURE FOREIGN;
    /// Gives the cluster's position in the grid, along one axis.
    GpuClusterId "gpu.cluster_id" GridQuery(INDEX) PURE FOREIGN;
    /// Gives the number of clusters in the grid, along one axis.
    GpuClusterDim "gpu.cluster_dim" GridQuery(INDEX) PURE FOREIGN;
    /// Gives the workgroup's position in its cluster, along one axis.
    GpuClusterBlockId "gpu.cluster_block_id" GridQuery(INDEX) PURE FOREIGN;
    /// Gives the number of workgroups in a cluster, along one axis.
    GpuClusterDimBlocks "gpu.cluster_dim_blocks" GridQuery(INDEX) PURE FOREIGN;
    /// Gives the invocation's position in its subgroup.
    GpuLaneId "gpu.lane_id" LaneQuery(INDEX) PURE FOREIGN;
    /// Gives the subgroup's position in its workgroup.
    GpuSubgroupId "gpu.subgroup_id" SubgroupQuery(INDEX) PURE FOREIGN;
    /// Gives the number of subgroups in a workgroup.
    GpuNumSubgroups "gpu.num_subgroups" SubgroupQuery(INDEX) PURE FOREIGN;
    /// Gives the number of invocations in a subgroup.
    GpuSubgroupSize "gpu.subgroup_size" SubgroupQuery(INDEX) PURE FOREIGN;
    /// Waits for the workgroup, or for its `scope`, whose earlier writes then show in all memory, or in that of `memfence`.
    GpuBarrier "gpu.barrier" GpuBarrier(ANY) FOREIGN;
    /// Makes a barrier for a given number of subgroups.
    GpuInitializeNamedBarrier "gpu.initialize_named_barrier" GpuNamedBarrier(ANY) FOREIGN;
    /// Gives the workgroup's memory whose size the launch sets, as bytes.
    GpuDynamicSharedMemory "gpu.dynamic_shared_memory" GpuSharedMemory(MEMREF) PURE FOREIGN;
    /// Makes the host wait for the tokens, or with `async` joins them into one.
    GpuWait "gpu.wait" GpuWait(ANY) FOREIGN;
    /// Allocates a buffer on the device.
    GpuAlloc "gpu.alloc" GpuAlloc(MEMREF) FOREIGN;
    /// Frees a buffer of `gpu.alloc`.
    GpuDealloc "gpu.dealloc" GpuDealloc(ANY) FOREIGN;
    /// Copies the second buffer into the first, between the host and the device.
    GpuMemcpy "gpu.memcpy" GpuCopy(MEMREF) FOREIGN;
    /// Fills a buffer with one value.
    GpuMemset "gpu.memset" GpuFill(ANY) FOREIGN;
    /// Lets the device reach a buffer of the host.
    GpuHostRegister "gpu.host_register" Deallocate(ANY) FOREIGN;
    /// Undoes a `gpu.host_register`.
    GpuHostUnregister "gpu.host_unregister" Deallocate(ANY) FOREIGN;
    /// Chooses the device for the ops that follow.
    GpuSetDefaultDevice "gpu.set_default_device" GpuDevice(I32) FOREIGN;
}
