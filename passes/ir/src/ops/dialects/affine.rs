//! The `affine` dialect.

use crate::ops::slots::*;

const MAP: Slot = attr(keys::MAP, A::AffineMap);
/// The dimensions of a map, and then its symbols.
const INPUTS: Slot = operand("inputs", C::INDEX).many();
const BASIS: Slot = operand("basis", C::INDEX).many();

shapes! {
    AffineApply { INPUTS, MAP, RESULT => " $application$attrs" }
    AffineLoad { MEMREF, INPUTS, MAP, RESULT.tied(Tie::Stored, "memref") => " $memref$subscripts$attrs : $memref.type" }
    AffineStore { STORED, MEMREF, INPUTS, MAP => " $value, $memref$subscripts$attrs : $memref.type" }
    AffineVectorLoad { MEMREF, INPUTS, MAP, RESULT => " $memref$subscripts$attrs : $memref.type, $result.type" }
    AffineVectorStore {
        open("value"), MEMREF, INPUTS, MAP => " $value, $memref$subscripts$attrs : $memref.type, $value.type"
    }
    AffinePrefetch {
        MEMREF, INPUTS, MAP, attr(keys::IS_WRITE, A::Bool), attr(keys::LOCALITY_HINT, A::I32),
        attr(keys::IS_DATA_CACHE, A::Bool)
        => " $memref$subscripts, $isWrite.bespoke, $localityHint.bespoke, $isDataCache.bespoke$attrs : $memref.type"
    }
    AffineFor {
        operand("lower", C::INDEX).many(), operand("upper", C::INDEX).many(), open("initial").many(),
        attr(keys::LOWER_BOUND_MAP, A::AffineMap), attr(keys::UPPER_BOUND_MAP, A::AffineMap), attr(keys::STEP, A::Index),
        RESULT.many(), BODY
        => " $affine_range $body$attrs"
    }
    AffineIf {
        INPUTS, attr(keys::CONDITION, A::Any), RESULT.many(), region("then"), region("else")
        => " $application$outcome $then{ else $else}$attrs"
    }
    AffineParallel {
        INPUTS, attr(keys::REDUCTIONS, A::Array), attr(keys::LOWER_BOUNDS_MAP, A::AffineMap),
        attr(keys::LOWER_BOUNDS_GROUPS, A::IntElements), attr(keys::UPPER_BOUNDS_MAP, A::AffineMap),
        attr(keys::UPPER_BOUNDS_GROUPS, A::IntElements), attr(keys::STEPS, A::Array), RESULT.many(), BODY
        => " $affine_ranges$yields $body$attrs"
    }
    Delinearize {
        open("index"), BASIS, attr(keys::STATIC_BASIS, A::DenseArray(64)), RESULT.many()
        => " $index into $radices$attrs : $index_types"
    }
    Linearize {
        open("coordinates").many(), BASIS, attr(keys::STATIC_BASIS, A::DenseArray(64)),
        attr(keys::DISJOINT, A::Keyword("disjoint")).optional(), RESULT
        => "{ $disjoint} [{$coordinates}] by $radices$attrs : $index_types"
    }
}

rows! {
    [Affine]
    /// Computes an index by a map with one result.
    AffineApply "affine.apply" AffineApply(INDEX) PURE FOREIGN;
    /// Gives the least of the results of a map.
    AffineMin "affine.min" AffineApply(INDEX) PURE FOREIGN;
    /// Gives the greatest of the results of a map.
    AffineMax "affine.max" AffineApply(INDEX) PURE FOREIGN;
    /// Reads the element of a memref at affine subscripts.
    AffineLoad "affine.load" AffineLoad(ANY) FOREIGN;
    /// Writes the element of a memref at affine subscripts.
    AffineStore "affine.store" AffineStore(ANY) FOREIGN;
    /// Reads a vector that starts at affine subscripts.
    AffineVectorLoad "affine.vector_load" AffineVectorLoad(ANY) FOREIGN;
    /// Writes a vector that starts at affine subscripts.
    AffineVectorStore "affine.vector_store" AffineVectorStore(ANY) FOREIGN;
    /// Says that the element at affine subscripts will soon be needed.
    AffinePrefetch "affine.prefetch" AffinePrefetch(ANY) FOREIGN;
    /// Runs its body for each step between two affine bounds, handing values from one turn to the next.
    AffineFor "affine.for" AffineFor(ANY) FOREIGN;
    /// Runs its first region if its operands lie in an integer set, and else its second.
    AffineIf "affine.if" AffineIf(ANY) FOREIGN;
    /// Runs its body for each point between affine bounds, in any order, and reduces what it yields.
    AffineParallel "affine.parallel" AffineParallel(ANY) FOREIGN;
    /// Ends a region, and hands values to the `affine` op that holds it.
    AffineYield "affine.yield" Values(ANY) PURE TERMINATOR FOREIGN;
    /// Splits an index into coordinates, the last of which varies fastest.
    AffineDelinearize "affine.delinearize_index" Delinearize(WHOLES) PURE FOREIGN;
    /// Joins coordinates into one index, in which the last varies fastest.
    AffineLinearize "affine.linearize_index" Linearize(WHOLES) PURE FOREIGN;
}
