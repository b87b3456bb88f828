//! The list of passes. Each is one file beside this one, with its tests.

use crate::Pass;

/// Every pass, by name.
pub static PASSES: &[&Pass] = &[];
