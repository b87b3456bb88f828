//! The `gpu` dialect, but for its [collectives](super::collectives).

use crate::ops::slots::*;

shapes! {
    GpuModule {
        NAME, VISIBILITY, attr(keys::OFFLOADING_HANDLER, A::Any).optional(), attr(keys::TARGETS, A::Array).optional(), BODY
        => "{ $sym_visibility} $sym_name.symbol$handler{ $targets}$attributes $body"
    }
    GpuFunc {
        NAME, VISIBILITY, FUNCTION_TYPE, ARG_ATTRS, RES_ATTRS, attr(keys::GPU_KERNEL, A::Unit).optional(),
        attr(keys::WORKGROUP_ATTRIBUTIONS, A::I64).optional(),
        attr("workgroup_attrib_attrs", A::DictArray).optional(), attr("private_attrib_attrs", A::DictArray).optional(),
        attr("known_block_size", A::DenseArray(32)).optional(), attr("known_grid_size", A::DenseArray(32)).optional(),
        attr("known_cluster_size", A::DenseArray(32)).optional(), BODY
        => " $sym_name.symbol$signature$attributions$attributes $body"
    }
    Launch {
        attr(keys::KERNEL, A::Any), attr(keys::COOPERATIVE, A::Unit).optional(), open("dependencies").many(),
        open("blocks_x"), open("blocks_y"), open("blocks_z"), open("threads_x"), open("threads_y"), open("threads_z"),
        open("clusters_x").optional(), open("clusters_y").optional(), open("clusters_z").optional(),
        open("shared_memory_size").optional(), open("arguments").many(), open("async_object").optional(), RESULT.optional()
        => " $launch$attrs"
    }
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
    /// Gives the invocation's position in its subgroup.
    GpuLaneId "gpu.lane_id" LaneQuery(INDEX) PURE FOREIGN;
    /// Gives the subgroup's position in its workgroup.
    GpuSubgroupId "gpu.subgroup_id" SubgroupQuery(INDEX) PURE FOREIGN;
    /// Gives the number of subgroups in a workgroup.
    GpuNumSubgroups "gpu.num_subgroups" SubgroupQuery(INDEX) PURE FOREIGN;
    /// Gives the number of invocations in a subgroup.
    GpuSubgroupSize "gpu.subgroup_size" SubgroupQuery(INDEX) PURE FOREIGN;
    /// Waits for the whole workgroup, whose earlier writes then show.
    GpuBarrier "gpu.barrier" Nothing(ANY) FOREIGN;
}
