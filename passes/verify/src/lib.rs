//! Finds every mistake that MLIR's verifier would, one message each, and again after an edit at the
//! cost of the functions that it touched.
//!
//! [`walk`] visits a body and holds the checklist for each op. The other modules are its checks.

mod analysis;
mod attributes;
mod calls;
mod context;
mod control_flow;
mod features;
mod functions;
mod globals;
mod migration;
mod named_structs;
mod newer_rules;
mod numbered_kinds;
mod placement;
mod row;
mod rules;
mod settings;
mod spec;
mod symbols;
mod target;
#[cfg(test)]
mod tests;
mod uses;
pub mod vce;
mod walk;

use spirl_ir::{Code, Diagnostic};

pub use crate::analysis::Analysis;
pub use crate::features::{Feature, Features};
pub use crate::migration::migrate;
pub use crate::numbered_kinds::AMBIGUOUS_ATOMIC_KIND;
pub use crate::settings::{IndexBits, Settings};
pub use crate::spec::bits_without_operand;
pub use crate::symbols::holds_symbols;
pub use crate::target::{Api, TargetEnv, UnknownTargetEnv};

/// Whether a warning says that no validator can accept the module's binary.
pub fn prevents_binary(warning: &Diagnostic) -> bool {
    spec::CODES.contains(&warning.code)
        || warning.code == AMBIGUOUS_ATOMIC_KIND
        || vce::INVALIDATING.contains(&warning.code)
}

/// The code of every diagnostic that an [`Analysis`] can give.
pub fn codes() -> impl Iterator<Item = Code> {
    let lists = [
        spirl_ir::codes::ALL,
        attributes::CODES,
        calls::CODES,
        control_flow::CODES,
        functions::CODES,
        globals::CODES,
        named_structs::CODES,
        newer_rules::CODES,
        numbered_kinds::CODES,
        placement::CODES,
        row::CODES,
        rules::CODES,
        spec::CODES,
        symbols::CODES,
        uses::CODES,
        vce::CODES,
    ];
    lists.into_iter().flatten().copied()
}
