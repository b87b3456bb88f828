//! The typed SSA form of MLIR's SPIR-V dialect: the op table, reading from a syntax tree, and printing.

pub mod attrs;
mod body;
mod diagnostic;
mod dominance;
pub mod enums;
pub mod ops;
pub mod print;
mod read;
mod records;
pub mod types;

pub use crate::attrs::{Attr, Attrs};
pub use crate::body::{
    Block, BlockId, Body, File, Fragment, Inner, Op, OpId, Opaque, OpaqueForm, Origin, Part, Place, Region, RegionId,
    Successor, Value, ValueId,
};
pub use crate::diagnostic::{Code, Diagnostic, Related, Severity, closest, did_you_mean};
pub use crate::dominance::Dominance;
pub use crate::ops::OpKind;
pub use crate::print::SymbolName;
pub use crate::read::codes;
pub use crate::types::Type;
