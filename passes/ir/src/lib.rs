//! The typed SSA form of MLIR's SPIR-V dialect: the op table, reading from a syntax tree, and printing.

pub mod affine;
pub mod attrs;
mod body;
mod call_graph;
mod decorations;
mod diagnostic;
mod dominance;
pub mod enums;
pub mod graph;
pub mod keys;
pub mod layout;
pub mod loops;
pub mod memrefs;
pub mod ops;
mod order;
pub mod print;
mod read;
mod records;
mod release;
pub mod static_operand;
pub mod types;
mod verbatim;

pub use crate::attrs::{Attr, Attrs};
pub use crate::body::{
    Block, BlockId, Body, Copies, File, Fragment, Inner, NewOp, Op, OpId, Opaque, OpaqueForm, Origin, Part, Place,
    Region, RegionId, Replacements, Successor, Value, ValueId,
};
pub use crate::call_graph::CallGraph;
pub use crate::decorations::OWN_DECORATIONS;
pub use crate::diagnostic::{Code, Detail, Diagnostic, Fix, Related, Severity, closest, did_you_mean, inside_quotes};
pub use crate::dominance::Dominance;
pub use crate::ops::OpKind;
pub use crate::print::SymbolName;
pub use crate::read::{Patched, codes, name_in, respell_pattern, type_at};
pub use crate::release::{GPU_MODULE_END, OWN_PREFIX, Release, Releases, atomic_kinds, rules as release_rules};
pub use crate::types::Type;
pub use crate::verbatim::Verbatim;
