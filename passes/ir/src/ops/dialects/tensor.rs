//! The `tensor` and `ub` dialects.

use crate::ops::slots::*;

shapes! {}

rows! {
    [Tensor]
}
