//! The ops that take fewer types in some releases than their rows say.

use super::Releases;
use crate::OpKind::{self, *};
use crate::ops::Class;

/// Each class that stands in for the one in the op's row, with the releases in which it does.
#[inline]
pub(crate) fn narrower(kind: OpKind) -> &'static [(Releases, Class)] {
    const EARLY: Releases = Releases::until(22);
    const LATE: Releases = Releases::since(23);
    const NEWEST: Releases = Releases::since(24);
    match kind {
        Select => &[(EARLY, Class::SCALARS_OR_POINTER)],
        Bitcast => &[(EARLY, Class::SCALARS_OR_POINTER), (LATE, Class::BIT_PATTERN_BUT_BF16)],
        Dot => &[(EARLY, Class::ANY_FLOAT_VECTOR)],
        AtomicExchange => &[(LATE, Class::NUMBER)],
        ClPrintf => &[(NEWEST, Class::I32)],
        GroupNonUniformAllEqual | GroupNonUniformRotateKHR | GroupNonUniformQuadSwap => {
            &[(EARLY, Class::NUMBERS_OR_BOOLS)]
        }
        GroupBroadcast
        | GroupNonUniformBroadcast
        | GroupNonUniformShuffle
        | GroupNonUniformShuffleDown
        | GroupNonUniformShuffleUp
        | GroupNonUniformShuffleXor => &[(LATE, Class::GROUP_VALUE)],
        _ => &[],
    }
}
