//! The list of passes. Each is one file beside this one, with its tests.

mod canonicalize;
mod canonicalize_gl;
mod cse;
mod rewrite_inserts;
mod symbol_dce;

use crate::Pass;

/// Every pass, by name.
pub static PASSES: &[&Pass] = &[
    &canonicalize::CANONICALIZE,
    &canonicalize_gl::CANONICALIZE_GL,
    &cse::CSE,
    &rewrite_inserts::REWRITE_INSERTS,
    &symbol_dce::PASS,
];
