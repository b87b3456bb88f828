//! What a `spirv.module` needs of a device: a version, capabilities and extensions (VCE).
//!
//! [`scan`] turns each op into [needs](need), each a list of alternatives. A [`Summary`] is the set of them
//! for one body, and is kept until that body changes. A [`Module`] merges the summaries, and [`choose`]
//! picks among the alternatives. Places are not kept: they are found again, in just the bodies that have
//! the need, when one is unmet or somebody asks.
//!
//! Not seen: what only a client API adds, such as Vulkan's capabilities for indexing arrays of descriptors,
//! and the few features that a later version took away.

mod choose;
mod clause;
mod exceeds_target;
mod like_mlir;
mod missing_requirement;
mod module;
mod need;
mod offer;
mod requirements;
mod scan;
mod shortfall;
mod summary;
mod tables;
#[cfg(test)]
mod tests;
mod unneeded_capability;
mod wrong_memory_model;

use spirl_ir::{Code, Diagnostic};

pub use self::like_mlir::deduce_like_mlir;
pub use self::module::{Module, Unavailable};
pub use self::need::Item;
pub use self::offer::implied_capabilities;
pub use self::requirements::{Cause, Requirement};
pub(crate) use self::summary::Summary;

pub(crate) const CODES: &[Code] =
    &[exceeds_target::CODE, missing_requirement::CODE, unneeded_capability::CODE, wrong_memory_model::CODE];

/// The codes about the module's own `requires`. One that only exceeds a target may still be valid.
pub(crate) const INVALIDATING: &[Code] = &[missing_requirement::CODE, wrong_memory_model::CODE];

/// Sets a module against its `requires` and its target. Ranges count from the start of the file.
pub(crate) fn check(module: &Module<'_>, found: &mut Vec<Diagnostic>) {
    if !module.body.root().is_broken() {
        missing_requirement::check(module, found);
        exceeds_target::check(module, found);
        unneeded_capability::check(module, found);
        wrong_memory_model::check(module, found);
    }
}
