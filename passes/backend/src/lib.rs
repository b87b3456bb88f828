//! Turns a verified `spirv.module` into a SPIR-V binary that the Khronos validator accepts.
//!
//! [`compile`] chooses the module, converts it if it is a `gpu.module`, legalizes it, encodes it and validates
//! the result. Whatever goes wrong on the way is reported at the op that caused it. [`rehearse`] takes the same
//! steps, short of validating, to say beforehand what `compile` would refuse.

mod binary;
mod choose;
mod codes;
mod compile;
mod convert;
mod disassemble;
mod encode;
mod legalize;
mod lines;
mod obstacles;
mod rehearse;
mod site;
mod target;
mod trace;
mod validate;

pub use spirl_spv::FlatModule;
pub use spirl_verify::TargetEnv;

pub use crate::binary::Binary;
pub use crate::codes::{COMPILE_CODES, REHEARSED_CODES};
pub use crate::compile::{Candidate, Options, candidates, compile, compile_candidate};
pub use crate::convert::{Conversion, conversions};
pub use crate::disassemble::disassemble;
pub use crate::lines::SourceLines;
pub use crate::rehearse::{Extent, rehearse};
pub use crate::trace::{OpSpan, Subject, Trace};
