//! The `complex` dialect.

use crate::ops::slots::*;

shapes! {}

rows! {
    [Complex]
}
