//! The `affine` dialect.

use crate::ops::slots::*;

shapes! {}

rows! {
    [Affine]
}
