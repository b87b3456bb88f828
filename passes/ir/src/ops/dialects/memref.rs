//! The `memref` dialect.

use crate::ops::slots::*;

const SOURCE: Slot = operand("source", C::MEMREF);
const OFFSETS: Slot = operand("offsets", C::INDEX).many();
const SIZES: Slot = operand("sizes", C::INDEX).many();
const STRIDES: Slot = operand("strides", C::INDEX).many();
const STATIC_OFFSETS: Slot = attr(keys::STATIC_OFFSETS, A::DenseArray(64));
const STATIC_SIZES: Slot = attr(keys::STATIC_SIZES, A::DenseArray(64));
const STATIC_STRIDES: Slot = attr(keys::STATIC_STRIDES, A::DenseArray(64));
const REASSOCIATION: Slot = attr(keys::REASSOCIATION, A::Array);

shapes! {
    MemRefLoad {
        MEMREF, INDICES, NONTEMPORAL, WIDE_ALIGNMENT, attr(keys::INVARIANT, A::Bool).optional(),
        RESULT.tied(Tie::Stored, "memref")
        => " $memref[{$indices}]{ alignment($alignment.int)}{ nontemporal($nontemporal)}{ invariant($invariant)}"
           "$attrs : $memref.type"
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
        SIZES, operand("symbols", C::INDEX).many(), WIDE_ALIGNMENT, RESULT
        => "({$sizes}){[$symbols]}{ alignment = $alignment.int}$attrs : $result.type"
    }
    Deallocate { MEMREF => " $memref$attrs : $memref.type" }
    MemRefCopy { SOURCE, open("target") => " $source, $target$attrs : $source.type to $target.type" }
    MemRefAddress { SOURCE, RESULT => " $source : $source.type -> $result.type$attrs" }
    MemRefDim { SOURCE, open("index"), RESULT => "$attrs $source, $index : $source.type" }
    Reinterpret {
        SOURCE, OFFSETS, SIZES, STRIDES, STATIC_OFFSETS, STATIC_SIZES, STATIC_STRIDES, RESULT
        => " $source to offset: $static_offsets.mixed, sizes: $static_sizes.mixed, strides: $static_strides.mixed"
           "$attrs : $source.type to $result.type"
    }
    MemRefSubview {
        SOURCE, OFFSETS, SIZES, STRIDES, STATIC_OFFSETS, STATIC_SIZES, STATIC_STRIDES, RESULT
        => " $source$static_offsets.mixed $static_sizes.mixed $static_strides.mixed$attrs : $source.type to $result.type"
    }
    MemRefExpand {
        SOURCE, operand("output_shape", C::INDEX).many(), REASSOCIATION,
        attr(keys::STATIC_OUTPUT_SHAPE, A::DenseArray(64)).optional(), RESULT
        => " $source $reassociation{ output_shape $static_output_shape.mixed}$attrs : $source.type into $result.type"
    }
    MemRefCollapse { SOURCE, REASSOCIATION, RESULT => " $source $reassociation$attrs : $source.type into $result.type" }
    MemRefReshape { SOURCE, open("shape"), RESULT => " $source($shape)$attrs : $types" }
    MemRefTranspose {
        SOURCE, attr(keys::PERMUTATION, A::Any), RESULT
        => " $source $permutation.bespoke$attrs : $source.type to $result.type"
    }
    MemRefView {
        SOURCE, operand("byte_shift", C::INDEX), SIZES, RESULT
        => " $source[$byte_shift][{$sizes}]$attrs : $source.type to $result.type"
    }
    MemRefAssumeAlignment {
        MEMREF, attr(keys::ALIGNMENT, A::I32), result_like("memref").optional()
        => " $memref, $alignment.int$attrs : $memref.type"
    }
    MemRefDistinct { open("memrefs").many(), RESULT.many() => " $memrefs$attrs : $memrefs.type" }
    MemRefMetadata { SOURCE, RESULT.many() => " $source : $source.type -> $result.type$attrs" }
    MemRefRank { MEMREF, RESULT => " $memref$attrs : $memref.type" }
    MemRefRealloc {
        SOURCE, operand("size", C::INDEX).optional(), WIDE_ALIGNMENT, RESULT
        => " $source{($size)}{ alignment = $alignment.int}$attrs : $source.type to $result.type"
    }
    MemRefGlobal {
        NAME, VISIBILITY, attr(keys::TYPE, A::Type(C::MEMREF)), attr(keys::CONSTANT, A::Keyword("constant")).optional(),
        attr(keys::INITIAL_VALUE, A::Any).optional(), WIDE_ALIGNMENT
        => "{ $sym_visibility}{ $constant.bare} $sym_name.symbol : $type{ = $initial_value.bespoke}"
           "{ alignment = $alignment.int}$attrs"
    }
    MemRefGetGlobal { attr(keys::NAME, A::Symbol), RESULT => " $name : $result.type$attrs" }
    MemRefGenericAtomic {
        MEMREF, INDICES, RESULT.tied(Tie::Stored, "memref"), BODY
        => " $memref[{$indices}] : $memref.type $body.labelled$attrs"
    }
    MemRefAtomicYield { open("value") => " $value$attrs : $value.type" }
    MemRefScope { RESULT.many(), BODY => " $yields $body$attrs" }
    MemRefScopeReturn { open("values").many() => "$attrs{ $values : $values.type}" }
    MemRefPrefetch {
        MEMREF, INDICES, attr(keys::IS_WRITE, A::Bool), attr(keys::LOCALITY_HINT, A::I32), attr(keys::IS_DATA_CACHE, A::Bool)
        => " $memref[{$indices}], $isWrite.bespoke, $localityHint.bespoke, $isDataCache.bespoke$attrs : $memref.type"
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
    /// Gives the number of a memref's dimensions.
    MemRefRank "memref.rank" MemRefRank(INDEX) PURE FOREIGN;
    /// Views a part of a memref, by an offset, a size and a step for each dimension. It may drop those of size 1.
    MemRefSubview "memref.subview" MemRefSubview(MEMREF) PURE FOREIGN;
    /// Views a memref with each dimension split into a group of them.
    MemRefExpand "memref.expand_shape" MemRefExpand(MEMREF) PURE FOREIGN;
    /// Views a memref with each group of dimensions joined into one.
    MemRefCollapse "memref.collapse_shape" MemRefCollapse(MEMREF) PURE FOREIGN;
    /// Views a memref with the sizes that another one holds.
    MemRefReshape "memref.reshape" MemRefReshape(MEMREF) PURE FOREIGN;
    /// Views a memref with its dimensions in another order.
    MemRefTranspose "memref.transpose" MemRefTranspose(MEMREF) PURE FOREIGN;
    /// Views bytes, from some offset on, as elements of another type.
    MemRefView "memref.view" MemRefView(MEMREF) PURE FOREIGN;
    /// Promises that a memref's memory starts at a multiple of so many bytes.
    MemRefAssumeAlignment "memref.assume_alignment" MemRefAssumeAlignment(MEMREF) PURE FOREIGN;
    /// Promises that no two of these memrefs overlap, and gives them back.
    MemRefDistinct "memref.distinct_objects" MemRefDistinct(MEMREF) PURE FOREIGN;
    /// Takes a memref apart into its memory, its offset, its sizes and its strides.
    MemRefMetadata "memref.extract_strided_metadata" MemRefMetadata(ANY) PURE FOREIGN;
    /// Moves the elements of a `memref.alloc` into memory of another size.
    MemRefRealloc "memref.realloc" MemRefRealloc(MEMREF) FOREIGN;
    /// Declares memory that lasts as long as the program, which may have an initial value.
    MemRefGlobal "memref.global" MemRefGlobal(ANY) SYMBOL FOREIGN;
    /// Gives the memory of a `memref.global`.
    MemRefGetGlobal "memref.get_global" MemRefGetGlobal(MEMREF) PURE FOREIGN;
    /// Replaces one element atomically with what its region makes of it, and gives the old value.
    MemRefGenericAtomic "memref.generic_atomic_rmw" MemRefGenericAtomic(ANY) FOREIGN;
    /// Ends the region of a `memref.generic_atomic_rmw` with the new value.
    MemRefAtomicYield "memref.atomic_yield" MemRefAtomicYield(ANY) PURE TERMINATOR FOREIGN;
    /// Runs its region, whose `memref.alloca` ops last until that ends.
    MemRefScope "memref.alloca_scope" MemRefScope(ANY) FOREIGN;
    /// Ends the region of a `memref.alloca_scope` with its results.
    MemRefScopeReturn "memref.alloca_scope.return" MemRefScopeReturn(ANY) PURE TERMINATOR FOREIGN;
    /// Hints that an element will soon be read or written.
    MemRefPrefetch "memref.prefetch" MemRefPrefetch(ANY) FOREIGN;
}
