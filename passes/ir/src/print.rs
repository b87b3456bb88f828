//! From the IR to the text that `mlir-opt` prints.

mod attrs;
pub(crate) mod elements;
pub(crate) mod numbers;
mod strings;
mod types;

pub use self::strings::{Quoted, SymbolName};
pub(crate) use self::strings::{QuotedBytes, Separated};
