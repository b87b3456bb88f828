//! From the syntax tree to the IR.

pub mod codes;
mod cursor;
