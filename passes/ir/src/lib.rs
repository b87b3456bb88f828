//! The typed SSA form of MLIR's SPIR-V dialect: the op table, reading from a syntax tree, and printing.

pub mod attrs;
mod diagnostic;
pub mod enums;
mod read;
pub mod types;

pub use crate::attrs::{Attr, Attrs};
pub use crate::diagnostic::{Code, Diagnostic, Related, Severity, closest, did_you_mean};
pub use crate::read::codes;
pub use crate::types::Type;
