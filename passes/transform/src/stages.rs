//! The stages that lower a kernel's richer ops to `arith`, `math`, `scf`, `memref`, `gpu` and short vectors.
//!
//! Each is a set of [patterns](crate::rewrite). `passes/convert_gpu/stages.rs` gives their order.

pub(crate) mod affine;
pub(crate) mod arguments;
pub(crate) mod collectives;
pub(crate) mod complex;
pub(crate) mod float_bits;
pub(crate) mod poison;
pub(crate) mod resources;
pub(crate) mod scf;
pub(crate) mod tensors;
pub(crate) mod vectors;
pub(crate) mod views;

/// Why an op's attributes and regions may be taken to fit it.
const VERIFIED: &str = "the op is verified";
