//! The list of passes. Each is one file beside this one, with its tests.

mod symbol_dce;

use crate::Pass;

/// Every pass, by name.
pub static PASSES: &[&Pass] = &[&symbol_dce::PASS];
