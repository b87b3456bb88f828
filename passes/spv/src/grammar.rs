//! The Khronos grammar of SPIR-V: the core and every extended instruction set.
//!
//! `rspirv` has the operands and needs of the instructions of its SDK. The generated [`supplement`] has the rest.
//! All of it is static data, so nothing is built at start-up.

mod availability;
mod enumerations;
mod instructions;
mod operands;

#[rustfmt::skip]
mod supplement {
    pub(super) mod enumerations;
    pub(super) mod extensions;
    pub(super) mod instructions;
}

pub use self::availability::{Availability, MinorVersion, promoted_in};
pub use self::enumerations::Case;
pub use self::instructions::Instruction;
pub use self::operands::{Operand, OperandKind, Operands, Quantifier};
pub use self::supplement::enumerations::Enumeration;
pub use self::supplement::instructions::{Class, InstructionSet};
