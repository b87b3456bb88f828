//! Passes, under `mlir-opt`'s names and options.
//!
//! A pass changes the IR of one part and knows nothing of text. It is given only parts without errors,
//! and leaves only valid IR. [`text_edits`] turns its result into edits of the user's file.

mod builder;
mod computation;
mod context;
mod convert;
mod edits;
mod emit;
mod evaluate;
mod flow;
mod geometry;
mod interface;
mod outline;
mod pass;
pub mod passes;
mod pipeline;
mod relayout;
mod rewrite;
mod sharing;
mod stages;
mod structurize;
mod symbols;
#[cfg(test)]
mod tests;

pub use crate::context::{Goal, Settings};
pub use crate::edits::text_edits;
pub use crate::flow::{Holder, pointer_copies};
pub use crate::interface::References;
pub use crate::outline::InlineKernel;
pub use crate::pass::{CODES, Invocation, Outcome, PASS_FAILED, PASS_SKIPPED, Pass, PassOption};
pub use crate::passes::{KernelModule, PASSES, conversions, convert_kernels, converted_name, outdated_conversions};
pub use crate::pipeline::Pipeline;
pub use crate::relayout::{AddLayout, Relayout};
