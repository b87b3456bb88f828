//! The `vector` dialect.

use crate::Releases;
use crate::ops::slots::*;

impl Choice {
    /// In the order of [`Combining`](crate::ops::Combining), and then the two words of early releases.
    pub const COMBINING_KIND: Choice = Choice::always_bracketed(
        "kind",
        &[
            "add",
            "mul",
            "minui",
            "minsi",
            "minnumf",
            "maxui",
            "maxsi",
            "maxnumf",
            "and",
            "or",
            "xor",
            "minimumf",
            "maximumf",
            "minimumnumf",
            "maximumnumf",
            "minf",
            "maxf",
        ],
    );
    pub const ITERATOR_TYPE: Choice = Choice::always_bracketed("iterator_type", &["parallel", "reduction"]);

    const fn always_bracketed(mnemonic: &'static str, words: &'static [&'static str]) -> Choice {
        Choice { spaced: Releases::NONE, bracketed: Releases::ALL, ..Choice::new("vector", mnemonic, words) }
    }
}

const fn vector(name: &'static str) -> Slot {
    operand(name, C::ANY_VECTOR)
}

const fn numbers(name: &'static str) -> Slot {
    attr(name, A::DenseArray(64))
}

const fn number_list(name: &'static str) -> Slot {
    attr(name, A::ArrayOf(&A::I64))
}

const VECTOR_RESULT: Slot = result(C::ANY_VECTOR);
const KIND: Slot = attr(keys::KIND, A::Choice(&Choice::COMBINING_KIND));
const LANE_MASK: Slot = operand("mask", C::MASK);
const POSITION: Slot = operand("position", C::INDEX).many();
const LANE: Slot = operand("position", C::WHOLE).optional();
const PASS_THRU: Slot = vector("pass_thru").tied(Tie::Same, "result");
const OFFSETS: Slot = operand("offsets", C::INDEX_VECTOR);
const PERMUTATION_MAP: Slot = attr(keys::PERMUTATION_MAP, A::AffineMap);
const IN_BOUNDS: Slot = attr(keys::IN_BOUNDS, A::ArrayOf(&A::Bool));

shapes! {
    VecBroadcast { operand("source", C::ANY), VECTOR_RESULT => " $source$attrs : $source.type to $result.type" }
    VecSplat {
        operand("source", C::ANY).tied(Tie::Element, "result"), VECTOR_RESULT => " $source$attrs : $result.type"
    }
    VecRecast { open("source"), RESULT => " $source$attrs : $source.type to $result.type" }
    VecTranspose {
        vector("source"), numbers(keys::PERMUTATION), VECTOR_RESULT
        => " $source, $permutation.bracketed$attrs : $source.type to $result.type"
    }
    VecStep { RESULT => "$attrs : $result.type" }
    VecExtract {
        vector("source"), POSITION, numbers(keys::STATIC_POSITION), result(C::ANY)
        => " $source$static_position.mixed$attrs : $result.type from $source.type"
    }
    VecInsert {
        operand("value", C::ANY), vector("dest"), POSITION, numbers(keys::STATIC_POSITION), result_like("dest")
        => " $value, $dest $static_position.mixed$attrs : $value.type into $dest.type"
    }
    VecExtractElement {
        vector("source"), LANE, result(C::ANY).tied(Tie::Element, "source")
        => " $source[{$position : $position.type}]$attrs : $source.type"
    }
    VecInsertElement {
        operand("value", C::ANY).tied(Tie::Element, "dest"), vector("dest"), LANE, result_like("dest")
        => " $value, $dest[{$position : $position.type}]$attrs : $dest.type"
    }
    VecFromElements { operand("elements", C::ANY).many(), VECTOR_RESULT => " $elements$attrs : $result.type" }
    VecToElements { vector("source"), result(C::ANY).many() => " $source$attrs : $source.type" }
    VecShuffle {
        vector("lhs"), vector("rhs"), numbers(keys::MASK), VECTOR_RESULT
        => " $lhs, $rhs $mask.bracketed$attrs : $lhs.type, $rhs.type"
    }
    VecInterleave { vector("lhs"), like("rhs", "lhs"), VECTOR_RESULT => " $lhs, $rhs$attrs : $lhs.type -> $result.type" }
    VecDeinterleave {
        vector("source"), output("even"), output("odd").tied(Tie::Same, "even")
        => " $source$attrs : $source.type -> $even.type"
    }
    VecExtractSlice {
        vector("source"), number_list(keys::OFFSETS), number_list(keys::SIZES), number_list(keys::STRIDES), VECTOR_RESULT
        => " $source offsets = $offsets, sizes = $sizes, strides = $strides$attrs : $source.type to $result.type"
    }
    VecInsertSlice {
        vector("value"), vector("dest"), number_list(keys::OFFSETS), number_list(keys::STRIDES), result_like("dest")
        => " $value, $dest offsets = $offsets, strides = $strides$attrs : $value.type into $dest.type"
    }

    VecFma {
        open("lhs"), like("rhs", "lhs"), like("acc", "lhs"), result_like("lhs") => " $lhs, $rhs, $acc$attrs : $lhs.type"
    }
    VecReduction {
        KIND, vector("source"), like("acc", "result").optional(), FAST_MATH, result(C::ANY).tied(Tie::Element, "source")
        => " $kind, $source{, $acc}{ $fastmath}$attrs : $source.type into $result.type"
    }
    VecMultiReduction {
        KIND, vector("source"), like("acc", "result"), FAST_MATH.optional(), numbers(keys::REDUCTION_DIMS), result(C::ANY)
        => " $kind, $source, $acc{ $fastmath}$attrs $reduction_dims.bracketed : $source.type to $result.type"
    }
    VecScan {
        KIND, vector("source"), vector("initial"), attr(keys::REDUCTION_DIM, A::I64), attr(keys::INCLUSIVE, A::Bool),
        result_like("source"), output("total").tied(Tie::Same, "initial")
        => " $kind, $source, $initial reduction_dim = $reduction_dim.int, inclusive = $inclusive"
           "$attrs : $source.type, $initial.type"
    }
    VecContract {
        vector("lhs"), vector("rhs"), like("acc", "result"), attr(keys::INDEXING_MAPS, A::ArrayOf(&A::AffineMap)),
        attr(keys::ITERATOR_TYPES, A::ArrayOf(&A::Choice(&Choice::ITERATOR_TYPE))), KIND, FAST_MATH.optional(),
        result(C::ANY)
        => " $contraction $lhs, $rhs, $acc$attrs : $lhs.type, $rhs.type into $result.type"
    }
    VecOuterProduct {
        vector("lhs"), operand("rhs", C::ANY), like("acc", "result").optional(), KIND, VECTOR_RESULT
        => " $lhs, $rhs{, $acc}$attrs : $lhs.type, $rhs.type"
    }

    VecLoad {
        MEMREF, INDICES, NONTEMPORAL, WIDE_ALIGNMENT, VECTOR_RESULT
        => " $memref[{$indices}]{ alignment = $alignment.int}{ nontemporal = $nontemporal}"
           "$attrs : $memref.type, $result.type"
    }
    VecStore {
        vector("value"), MEMREF, INDICES, NONTEMPORAL, WIDE_ALIGNMENT
        => " $value, $memref[{$indices}]{ alignment = $alignment.int}{ nontemporal = $nontemporal}"
           "$attrs : $memref.type, $value.type"
    }
    VecMaskedLoad {
        MEMREF, INDICES, LANE_MASK, PASS_THRU, WIDE_ALIGNMENT, VECTOR_RESULT
        => " $memref[{$indices}], $mask, $pass_thru{ alignment = $alignment.int}"
           "$attrs : $memref.type, $mask.type, $pass_thru.type into $result.type"
    }
    VecMaskedStore {
        MEMREF, INDICES, LANE_MASK, vector("value"), WIDE_ALIGNMENT
        => " $memref[{$indices}], $mask, $value{ alignment = $alignment.int}$attrs : $memref.type, $mask.type, $value.type"
    }
    VecGather {
        MEMREF, INDICES, OFFSETS, LANE_MASK, PASS_THRU, WIDE_ALIGNMENT, VECTOR_RESULT
        => " $memref[{$indices}] [$offsets], $mask, $pass_thru{ alignment = $alignment.int}"
           "$attrs : $memref.type, $offsets.type, $mask.type, $pass_thru.type into $result.type"
    }
    VecScatter {
        MEMREF, INDICES, OFFSETS, LANE_MASK, vector("value"), WIDE_ALIGNMENT
        => " $memref[{$indices}] [$offsets], $mask, $value{ alignment = $alignment.int}"
           "$attrs : $memref.type, $offsets.type, $mask.type, $value.type"
    }
    VecTransferRead {
        MEMREF, INDICES, operand("padding", C::ANY).tied(Tie::Stored, "memref"), LANE_MASK.optional(), PERMUTATION_MAP,
        IN_BOUNDS, VECTOR_RESULT
        => " $memref[{$indices}], $padding{, $mask}$attrs : $memref.type, $result.type"
    }
    VecTransferWrite {
        vector("value"), MEMREF, INDICES, LANE_MASK.optional(), PERMUTATION_MAP, IN_BOUNDS
        => " $value, $memref[{$indices}]{, $mask}$attrs : $value.type, $memref.type"
    }

    VecCreateMask { operand("bounds", C::INDEX).many(), RESULT => " {$bounds}$attrs : $result.type" }
    VecConstantMask { numbers(keys::MASK_DIM_SIZES), RESULT => " $mask_dim_sizes.bracketed$attrs : $result.type" }
    VecMask {
        LANE_MASK, operand("pass_thru", C::ANY).optional(), result(C::ANY).many(), BODY
        => " $mask{, $pass_thru} $body.inline$attrs : $mask.type$outcome"
    }
}

// What a `vector.mask` can hold is not `PURE`: there it has no visible use, and gives something else than outside.
rows! {
    [Vector]
    /// Repeats a scalar or a vector along new leading dimensions, and along those of size 1.
    VecBroadcast "vector.broadcast" VecBroadcast(ANY) PURE FOREIGN;
    /// Puts one scalar into every lane.
    VecSplat "vector.splat" VecSplat(ANY) PURE FOREIGN;
    /// Gives the same lanes, in the same order, another shape.
    VecShapeCast "vector.shape_cast" VecRecast(ANY_VECTOR) PURE FOREIGN;
    /// Reads the bits along the last dimension as elements of another type.
    VecBitcast "vector.bitcast" VecRecast(ANY_VECTOR) PURE FOREIGN;
    /// Reorders the dimensions of a vector.
    VecTranspose "vector.transpose" VecTranspose(ANY) PURE FOREIGN;
    /// Gives 0, 1, 2 and so on.
    VecStep "vector.step" VecStep(INDEX_VECTOR) PURE FOREIGN;
    /// Gives the lane, or the smaller vector, at a position in the leading dimensions.
    VecExtract "vector.extract" VecExtract(ANY) PURE FOREIGN;
    /// Replaces the lane, or the smaller vector, at a position in the leading dimensions.
    VecInsert "vector.insert" VecInsert(ANY) PURE FOREIGN;
    /// Gives the lane that an integer picks.
    VecExtractElement "vector.extractelement" VecExtractElement(ANY) PURE FOREIGN;
    /// Replaces the lane that an integer picks.
    VecInsertElement "vector.insertelement" VecInsertElement(ANY) PURE FOREIGN;
    /// Builds a vector from its lanes, row by row.
    VecFromElements "vector.from_elements" VecFromElements(ANY) PURE FOREIGN;
    /// Gives each lane of a vector, row by row.
    VecToElements "vector.to_elements" VecToElements(ANY) PURE FOREIGN;
    /// Picks lanes or rows from two vectors, which are numbered one after the other.
    VecShuffle "vector.shuffle" VecShuffle(ANY) PURE FOREIGN;
    /// Takes lanes from two vectors in turn, along the last dimension.
    VecInterleave "vector.interleave" VecInterleave(ANY) PURE FOREIGN;
    /// Gives the even and the odd lanes along the last dimension.
    VecDeinterleave "vector.deinterleave" VecDeinterleave(ANY_VECTOR) PURE FOREIGN;
    /// Gives a rectangular part of a vector.
    VecExtractSlice "vector.extract_strided_slice" VecExtractSlice(ANY) PURE FOREIGN;
    /// Replaces a rectangular part of a vector.
    VecInsertSlice "vector.insert_strided_slice" VecInsertSlice(ANY) PURE FOREIGN;
    /// Multiplies two vectors of floats and adds a third, lane by lane.
    VecFma "vector.fma" VecFma(ANY_VECTOR) PURE FOREIGN;
    /// Combines all lanes, and the accumulator if there is one, into a scalar.
    VecReduction "vector.reduction" VecReduction(ANY) FOREIGN;
    /// Combines the lanes along some dimensions into an accumulator.
    VecMultiReduction "vector.multi_reduction" VecMultiReduction(ANY) FOREIGN;
    /// Combines each lane with those before it along one dimension, and also gives the last such results.
    VecScan "vector.scan" VecScan(ANY) PURE FOREIGN;
    /// Multiplies the lanes of two vectors that maps pair up, and combines the products into an accumulator.
    VecContract "vector.contract" VecContract(ANY) FOREIGN;
    /// Multiplies each lane of a vector by each of another, or by a scalar, and combines that with an accumulator.
    VecOuterProduct "vector.outerproduct" VecOuterProduct(ANY) FOREIGN;
    /// Reads neighbouring elements of a memref.
    VecLoad "vector.load" VecLoad(ANY) FOREIGN;
    /// Writes neighbouring elements of a memref.
    VecStore "vector.store" VecStore(ANY) FOREIGN;
    /// Reads the neighbouring elements whose lanes a mask sets. The other lanes pass through.
    VecMaskedLoad "vector.maskedload" VecMaskedLoad(ANY) FOREIGN;
    /// Writes the neighbouring elements whose lanes a mask sets.
    VecMaskedStore "vector.maskedstore" VecMaskedStore(ANY) FOREIGN;
    /// Reads the next element into each lane that a mask sets. The other lanes pass through.
    VecExpandLoad "vector.expandload" VecMaskedLoad(ANY) FOREIGN;
    /// Writes the lanes that a mask sets, with no gaps between them.
    VecCompressStore "vector.compressstore" VecMaskedStore(ANY) FOREIGN;
    /// Reads each lane that a mask sets at an offset of its own. The other lanes pass through.
    VecGather "vector.gather" VecGather(ANY) FOREIGN;
    /// Writes each lane that a mask sets at an offset of its own.
    VecScatter "vector.scatter" VecScatter(ANY) FOREIGN;
    /// Reads a slice of a memref along the dimensions that a map picks, and pads what is masked or out of bounds.
    VecTransferRead "vector.transfer_read" VecTransferRead(ANY) FOREIGN;
    /// Writes a slice of a memref along the dimensions that a map picks, but not what is masked or out of bounds.
    VecTransferWrite "vector.transfer_write" VecTransferWrite(ANY) FOREIGN;
    /// Views the last dimensions of a memref as one vector.
    VecTypeCast "vector.type_cast" VecRecast(MEMREF) PURE FOREIGN;
    /// Sets the lanes that lie below a bound in each dimension.
    VecCreateMask "vector.create_mask" VecCreateMask(MASK) PURE FOREIGN;
    /// Sets the lanes that lie below a constant bound in each dimension.
    VecConstantMask "vector.constant_mask" VecConstantMask(MASK) PURE FOREIGN;
    /// Runs the op in its region only on the lanes that a mask sets.
    VecMask "vector.mask" VecMask(ANY) FOREIGN;
    /// Ends the region of a `vector.mask`, and hands on its results.
    VecYield "vector.yield" Values(ANY) PURE TERMINATOR FOREIGN;
}
