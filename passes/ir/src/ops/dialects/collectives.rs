//! The ops of the `gpu` dialect that invocations run together, and `gpu.printf`.

use crate::ops::slots::*;

#[rustfmt::skip]
impl Choice {
    pub const REDUCTION: Choice = Choice::once_a_string("all_reduce_op", &[
        "add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf", "and", "or", "xor", "minimumf",
        "maximumf", "minimumnumf", "maximumnumf", "min", "max",
    ]);
    pub const BROADCAST: Choice = Choice::new("gpu", "broadcast", &["first_active_lane", "specific_lane"]);
    pub const MMA_ELEMENTWISE: Choice = Choice::once_a_string("mma_element_wise", &[
        "addf", "mulf", "subf", "maxf", "minf", "divf", "addi", "muli", "subi", "divs", "divu", "negatef", "negates",
        "extf", "truncf",
    ]);
}

const REDUCTION: Slot = attr(keys::OP, A::Choice(&Choice::REDUCTION));
const UNIFORM: Slot = flag(keys::UNIFORM);
const VALID: Slot = Slot::new("valid", Role::Result, Some(C::BOOL));
const LEAD_DIMENSION: Slot = attr(keys::LEAD_DIMENSION, A::Index);

/// A unit that the custom form writes as its name.
const fn flag(name: &'static str) -> Slot {
    attr(name, A::Keyword(name)).optional()
}

shapes! {
    Shuffle {
        attr(keys::MODE, A::Choice(&Choice::SHUFFLE_MODE)), open("value"), operand("offset", C::I32), operand("width", C::I32),
        result_like("value"), VALID
        => " $mode.bare $value, $offset, $width$attrs : $value.type"
    }
    // Release 21 takes the offset and the width as operands.
    Rotate {
        open("value"), operand("offset_and_width", C::I32).many(), attr(keys::OFFSET, A::I32).optional(),
        attr(keys::WIDTH, A::I32).optional(), result_like("value"), VALID
        => " $value, $offset.int, $width.int$attrs : $value.type"
    }
    LaneBroadcast {
        open("value").tied(Tie::Same, "result"), operand("lane", C::I32).optional(),
        attr(keys::BROADCAST_TYPE, A::Choice(&Choice::BROADCAST)), RESULT
        => " $value, $broadcast_type.bare{ $lane}$attrs : $result.type"
    }
    Ballot { operand("predicate", C::BOOL), RESULT => " $predicate$attrs : $result.type" }
    SubgroupReduce {
        REDUCTION, open("value"), UNIFORM, attr(keys::CLUSTER_SIZE, A::I32).optional(),
        attr(keys::CLUSTER_STRIDE, A::I32).optional(), result_like("value")
        => " $op.bare $value{ $uniform}{ cluster(size = $cluster_size.int{, stride = $cluster_stride.int})}$attrs : $types"
    }
    WorkgroupReduce {
        REDUCTION.optional(), open("value"), UNIFORM, result_like("value"), BODY
        => "{ $op.bare} $value{ $uniform} $body.labelled$attrs : $types"
    }
    Print { attr(keys::FORMAT, A::String), open("arguments").many() => " $format$attrs{, $arguments : $arguments.type}" }

    MmaLoad {
        MEMREF, INDICES, LEAD_DIMENSION, flag(keys::TRANSPOSE), RESULT
        => " $memref[{$indices}] leadDimension $leadDimension.int{ $transpose}$attrs : $memref.type -> $result.type"
    }
    MmaStore {
        open("matrix"), MEMREF, INDICES, LEAD_DIMENSION, flag(keys::TRANSPOSE)
        => " $matrix, $memref[{$indices}] leadDimension $leadDimension.int{ $transpose}$attrs : $matrix.type, $memref.type"
    }
    MmaCompute {
        open("a"), open("b"), open("c").tied(Tie::Same, "result"), flag("a_transpose"), flag("b_transpose"), RESULT
        => " $a, $b, $c{ $a_transpose}{ $b_transpose}$attrs : $a.type, $b.type -> $result.type"
    }
    MmaConstant { operand("value", C::ANY).tied(Tie::Element, "result"), RESULT => " $value$attrs : $result.type" }
    MmaElementwise {
        attr(keys::OP_TYPE, A::Choice(&Choice::MMA_ELEMENTWISE)), open("arguments").many(), RESULT
        => " $opType.bare {$arguments}$attrs : $types"
    }
    MmaExtract {
        open("matrix"), INDICES, result(C::ANY).tied(Tie::Element, "matrix")
        => " $matrix[{$indices}]$attrs : $matrix.type -> $result.type"
    }
    MmaInsert {
        operand("value", C::ANY).tied(Tie::Element, "matrix"), open("matrix"), INDICES, RESULT
        => " $value, $matrix[{$indices}]$attrs : $value.type, $matrix.type -> $result.type"
    }
}

rows! {
    [GpuCollective]
    /// Gives a value of another invocation in the subgroup, and whether that one is within the width.
    GpuShuffle "gpu.shuffle" Shuffle(ANY) FOREIGN;
    /// Gives the value of a later lane, wrapping around at the width, and whether this lane is within the width.
    GpuRotate "gpu.rotate" Rotate(ANY) FOREIGN;
    /// Gives every lane of the subgroup the value of one.
    GpuSubgroupBroadcast "gpu.subgroup_broadcast" LaneBroadcast(ANY) FOREIGN;
    /// Gives a bit for each lane of the subgroup, which is set if the lane is active and its predicate holds.
    GpuBallot "gpu.ballot" Ballot(ANY) FOREIGN;
    /// Combines the values of the subgroup's lanes, or those of each cluster.
    GpuSubgroupReduce "gpu.subgroup_reduce" SubgroupReduce(ANY) FOREIGN;
    /// Combines the values of the whole workgroup, by a keyword or by a region.
    GpuAllReduce "gpu.all_reduce" WorkgroupReduce(ANY) FOREIGN;
    /// Ends a region, and hands values to the op that holds it.
    GpuYield "gpu.yield" Values(ANY) PURE TERMINATOR FOREIGN;
    /// Prints numbers by a format of C's kind.
    GpuPrintf "gpu.printf" Print(ANY) FOREIGN;
    /// Loads a matrix that the subgroup holds together.
    GpuMmaLoad "gpu.subgroup_mma_load_matrix" MmaLoad(MMA_MATRIX) FOREIGN;
    /// Stores a matrix that the subgroup holds together.
    GpuMmaStore "gpu.subgroup_mma_store_matrix" MmaStore(MMA_MATRIX) FOREIGN;
    /// Multiplies two of the subgroup's matrices, and adds a third.
    GpuMmaCompute "gpu.subgroup_mma_compute" MmaCompute(MMA_MATRIX) FOREIGN;
    /// Gives a matrix with one value in every element.
    GpuMmaConstant "gpu.subgroup_mma_constant_matrix" MmaConstant(MMA_MATRIX) PURE FOREIGN;
    /// Applies an operation to each element of matrices.
    GpuMmaElementwise "gpu.subgroup_mma_elementwise" MmaElementwise(MMA_MATRIX) PURE FOREIGN;
    /// Gives one of the elements that this invocation holds of a matrix.
    GpuMmaExtract "gpu.subgroup_mma_extract_thread_local" MmaExtract(MMA_MATRIX) PURE FOREIGN;
    /// Replaces one of the elements that this invocation holds of a matrix.
    GpuMmaInsert "gpu.subgroup_mma_insert_thread_local" MmaInsert(MMA_MATRIX) PURE FOREIGN;
}
