//! From the syntax tree to the IR.

mod affine;
mod aliases;
mod at_cursor;
mod attrs;
pub mod codes;
mod cursor;
mod custom;
mod derived;
mod derived_types;
mod elements;
mod enumerants;
mod excerpts;
mod file;
mod foreign;
mod foreign_clauses;
mod generic;
mod keywords;
mod later_release;
#[cfg(test)]
mod literal_tests;
mod literals;
mod locations;
mod loops;
mod memrefs;
mod mma_type;
mod names;
mod numbers;
mod opaque;
mod opaque_ops;
mod patch;
mod reader;
mod regions;
mod releases;
mod scopes;
mod special;
mod spirv_attrs;
mod spirv_types;
mod strings;
mod types;

pub(crate) use self::aliases::{AliasUse, Aliases};
pub use self::at_cursor::{name_in, type_at};
pub(crate) use self::excerpts::literals_in;
pub(crate) use self::names::DefaultDialect;
pub use self::patch::Patched;
pub(crate) use self::releases::ReadAs;
pub use self::releases::respell_pattern;
