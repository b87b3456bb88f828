//! The `vector` dialect.

use crate::ops::slots::*;

shapes! {}

rows! {
    [Vector]
}
