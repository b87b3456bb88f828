//! The `memref` dialect.

use crate::ops::slots::*;

const SOURCE: Slot = operand("source", C::MEMREF);

shapes! {
    MemRefLoad {
        MEMREF, INDICES, NONTEMPORAL, WIDE_ALIGNMENT, RESULT.tied(Tie::Stored, "memref")
        => " $memref[{$indices}]{ alignment($alignment.int)}{ nontemporal($nontemporal)}$attrs : $memref.type"
    }
    MemRefStore {
        STORED, MEMREF, INDICES, NONTEMPORAL, WIDE_ALIGNMENT
        => " $value, $memref[{$indices}]{ alignment($alignment.int)}{ nontemporal($nontemporal)}$attrs : $memref.type"
    }
    MemRefAtomic {
        attr(keys::KIND, A::Word(ATOMIC_KINDS)), STORED, MEMREF, INDICES, result_like("value")
        => " $kind.bare $value, $memref[{$indices}]$attrs : ($value.type, $memref.type) -> $result.type"
    }
    Allocate {
        operand("sizes", C::INDEX).many(), operand("symbols", C::INDEX).many(), WIDE_ALIGNMENT, RESULT
        => "({$sizes}){[$symbols]}{ alignment = $alignment.int}$attrs : $result.type"
    }
    Deallocate { MEMREF => " $memref$attrs : $memref.type" }
    MemRefCopy { SOURCE, open("target") => " $source, $target$attrs : $source.type to $target.type" }
    MemRefAddress { SOURCE, RESULT => " $source : $source.type -> $result.type$attrs" }
    MemRefDim { SOURCE, open("index"), RESULT => "$attrs $source, $index : $source.type" }
    Reinterpret {
        SOURCE, operand("offsets", C::INDEX).many(), operand("sizes", C::INDEX).many(),
        operand("strides", C::INDEX).many(), attr("static_offsets", A::DenseArray(64)),
        attr("static_sizes", A::DenseArray(64)), attr("static_strides", A::DenseArray(64)), RESULT
        => " $source to offset: $static_offsets.mixed, sizes: $static_sizes.mixed, strides: $static_strides.mixed"
           "$attrs : $source.type to $result.type"
    }
}

rows! {
    [MemRef]
    /// Reads one element of a memref.
    MemRefLoad "memref.load" MemRefLoad(ANY) FOREIGN;
    /// Writes one element of a memref.
    MemRefStore "memref.store" MemRefStore(ANY) FOREIGN;
    /// Updates one element of a memref atomically, and gives its old value.
    MemRefAtomic "memref.atomic_rmw" MemRefAtomic(ANY) FOREIGN;
    /// Reserves memory, which in a kernel is the workgroup's.
    MemRefAlloc "memref.alloc" Allocate(MEMREF) FOREIGN;
    /// Reserves memory of the invocation's own, until the function returns.
    MemRefAlloca "memref.alloca" Allocate(MEMREF) FOREIGN;
    /// Gives back the memory of a `memref.alloc`.
    MemRefDealloc "memref.dealloc" Deallocate(ANY) FOREIGN;
    /// Copies every element of one memref into another of the same shape.
    MemRefCopy "memref.copy" MemRefCopy(MEMREF) FOREIGN;
    /// Gives the same memory under a type that says more, or less, of its sizes.
    MemRefCast "memref.cast" Recast(MEMREF) PURE FOREIGN;
    /// Gives the same memory as seen from another memory space.
    MemRefSpaceCast "memref.memory_space_cast" Recast(MEMREF) PURE FOREIGN;
    /// Views the same memory with another offset, other sizes and other strides.
    MemRefReinterpret "memref.reinterpret_cast" Reinterpret(MEMREF) PURE FOREIGN;
    /// Gives the address at which a memref's data starts.
    MemRefAddress "memref.extract_aligned_pointer_as_index" MemRefAddress(INDEX) PURE FOREIGN;
    /// Gives the size of one dimension of a memref.
    MemRefDim "memref.dim" MemRefDim(INDEX) PURE FOREIGN;
}
