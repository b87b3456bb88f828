//! What the Khronos Group's grammar and registries say of SPIR-V, as data. Nothing here knows MLIR: a capability goes by
//! its number in the grammar, and an extension by its name.

mod grammar;
mod module;
mod registry;
mod words;

pub use rspirv::spirv::{Op as Opcode, Word};

pub use crate::grammar::{
    Availability, Case, Class, Enumeration, Instruction, InstructionSet, MinorVersion, Operand, OperandKind, Operands,
    Quantifier, promoted_in,
};
pub use crate::module::{FlatInstruction, FlatModule, Header, Malformed};
pub use crate::registry::{ApiVersion, Listing, OPENCL, OPENGL, Registry, Support, VULKAN};
pub use crate::words::{header_words, string_words};
