//! Finds every mistake that MLIR's verifier would, one message each, and again after an edit at the
//! cost of the functions that it touched.
//!
//! [`walk`] visits a body and holds the checklist for each op. Its checks are in [`mlir`] (errors),
//! [`khronos`] (warnings) and [`vce`] (what a module needs of a device).

mod analysis;
mod context;
mod khronos;
mod migration;
mod mlir;
mod settings;
mod target;
#[cfg(test)]
mod tests;
pub mod vce;
mod walk;

use spirl_ir::{Code, Diagnostic};

pub use crate::analysis::Analysis;
pub use crate::khronos::{INVALID_DECORATION, bits_without_operand};
pub use crate::migration::migrate;
pub use crate::mlir::numbered_kinds::AMBIGUOUS_ATOMIC_KIND;
pub use crate::mlir::symbols::holds_symbols;
pub use crate::settings::{IndexBits, Settings};
pub use crate::target::{Api, Feature, Features, Flavor, Target, TargetEnv, UnknownTargetEnv};

/// Whether a warning says that no validator can accept the module's binary.
pub fn prevents_binary(warning: &Diagnostic) -> bool {
    khronos::CODES.contains(&warning.code)
        || warning.code == AMBIGUOUS_ATOMIC_KIND
        || vce::INVALIDATING.contains(&warning.code)
}

/// The code of every diagnostic that an [`Analysis`] can give.
pub fn codes() -> impl Iterator<Item = Code> {
    let lists = [&[spirl_ir::codes::ALL], mlir::CODES, &[khronos::CODES, vce::CODES]].concat();
    lists.into_iter().flatten().copied()
}
