//! The `tensor` and `ub` dialects.

use crate::ops::slots::*;

shapes! {
    TensorElement {
        operand("tensor", C::BUILTIN_TENSOR), INDICES, RESULT.tied(Tie::Stored, "tensor")
        => " $tensor[{$indices}]$attrs : $tensor.type"
    }
    Poison { attr(keys::VALUE, A::Poison).defaulted(), RESULT => "$attrs : $result.type" }
    DeadEnd { => "$attrs" }
}

rows! {
    [Tensor]
    /// Gives one element of a tensor.
    TensorExtract "tensor.extract" TensorElement(ANY) PURE FOREIGN;
    /// Gives a value on which nothing may depend.
    UbPoison "ub.poison" Poison(ANY) PURE CONSTANT FOREIGN;
    /// Ends a block that must never run.
    UbUnreachable "ub.unreachable" DeadEnd(ANY) TERMINATOR FOREIGN;
}
