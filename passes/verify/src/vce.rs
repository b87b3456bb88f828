//! What a `spirv.module` needs of a device: a version, capabilities and extensions (VCE).
//!
//! [`scan`] turns each op into [needs](need), each a list of alternatives. A [`Summary`] is the set of them
//! for one body, and is kept until that body changes. A [`Module`] merges the summaries, and [`choose`]
//! picks among the alternatives. Places are not kept: they are found again, in just the bodies that have
//! the need, when one is unmet or somebody asks.
//!
//! Under a client API, the choice is among what its [`registry`] lists.

mod choose;
mod clause;
mod exceeds_limit;
mod exceeds_target;
mod grammar;
mod like_mlir;
mod missing_requirement;
mod module;
mod need;
mod offer;
mod pointer_choices;
mod registry;
mod removed_feature;
mod requirements;
mod scan;
mod shortfall;
mod summary;
mod tables;
#[cfg(test)]
mod tests;
mod unlisted_requirement;
mod unneeded_capability;
mod wrong_memory_model;

use spirl_ir::{Code, Diagnostic};

pub(crate) use self::grammar::promoted_in;
pub use self::like_mlir::deduce_like_mlir;
pub use self::module::{Module, Unavailable};
pub use self::need::Item;
pub use self::offer::implied_capabilities;
pub(crate) use self::offer::{Declared, Offer};
pub(crate) use self::registry::{is_listed, is_listed_for_shaders};
pub use self::requirements::{Cause, Requirement};
pub(crate) use self::summary::Summary;

pub(crate) const CODES: &[Code] = &[
    exceeds_limit::CODE,
    exceeds_target::CODE,
    missing_requirement::CODE,
    removed_feature::CODE,
    unneeded_capability::CODE,
    wrong_memory_model::CODE,
];

/// The codes that no step of compiling can mend. What a target offers is held against the finished module.
pub(crate) const INVALIDATING: &[Code] =
    &[exceeds_limit::CODE, missing_requirement::CODE, removed_feature::CODE, wrong_memory_model::CODE];

/// Sets a module against its `requires` and its target. Ranges count from the start of the file.
pub(crate) fn check(module: &Module<'_>, found: &mut Vec<Diagnostic>) {
    if !module.body.root().is_broken() {
        missing_requirement::check(module, found);
        exceeds_target::check(module, found);
        exceeds_limit::check(module, found);
        removed_feature::check(module, found);
        unlisted_requirement::check(module, found);
        unneeded_capability::check(module, found);
        wrong_memory_model::check(module, found);
    }
}
