//! From the syntax tree to the IR.

mod aliases;
mod attrs;
pub mod codes;
mod cursor;
mod elements;
mod enumerants;
#[cfg(test)]
mod literal_tests;
mod literals;
mod locations;
mod numbers;
mod opaque;
mod spirv_attrs;
mod spirv_types;
mod strings;
mod types;
