//! The ops of the `gpu` dialect that invocations run together.

use crate::ops::slots::*;

shapes! {
    Shuffle {
        attr(keys::MODE, A::Choice(&Choice::SHUFFLE_MODE)), open("value"), operand("offset", C::I32), operand("width", C::I32),
        result_like("value"), Slot::new("valid", Role::Result, Some(C::BOOL))
        => " $mode.bare $value, $offset, $width$attrs : $value.type"
    }
}

rows! {
    [GpuCollective]
    /// Gives a value of another invocation in the subgroup, and whether that one is within the width.
    GpuShuffle "gpu.shuffle" Shuffle(ANY) FOREIGN;
}
