//! The op table. Reading, printing, verifying and encoding all work from an op's row.
//!
//! A row in [`dialects`] names a [`Shape`], which many ops share: its slots and the [`form`] of its text.
//! The row adds the [`Class`] of types that the op works on, and its [`Traits`]. The heading above it gives its
//! [`Family`]. A shape is only text: checks and passes match on the family.

mod classes;
mod combining;
pub mod derived;
mod dialects;
mod family;
pub mod form;
mod instruction;
mod keywords;
pub(crate) mod launch;
mod loop_clause;
pub(crate) mod segments;
mod shapes;
mod signature;
mod slots;
mod table;
mod tosa;
pub mod vector;

use std::sync::{LazyLock, OnceLock};

use bitflags::bitflags;
use rustc_hash::FxHashMap;

pub(crate) use self::classes::is_plain_number;
pub use self::classes::{Class, is_outside_rows, surely_differ};
pub use self::combining::{Combining, update_op};
pub use self::family::Family;
pub(crate) use self::instruction::instruction_named;
pub use self::keywords::{Choice, Flags};
pub use self::launch::{LaunchOperands, token_type};
pub use self::loop_clause::LoopClause;
pub use self::shapes::Shape;
pub use self::signature::{AttrKind, Count, Role, Signature, Slot, Tie};
pub use self::table::OpKind;
pub use self::tosa::TosaShape;
use crate::{OWN_PREFIX, Releases, keys};

/// In a list such as the `static_sizes` of `memref.reinterpret_cast`, this stands for the next dynamic operand.
pub const DYNAMIC: u64 = i64::MIN as u64;

#[derive(Debug)]
pub struct OpDef {
    pub kind: OpKind,
    pub name: &'static str,
    /// One sentence of Markdown.
    pub summary: &'static str,
    pub family: Family,
    pub shape: Shape,
    /// What the shape's open slots take.
    pub class: Class,
    pub traits: Traits,
    pub(crate) releases: Releases,
}

impl OpKind {
    /// One more than the largest `kind as usize`.
    pub const COUNT: usize = table::ROW_COUNT + spirl_spv::Instruction::COUNT;

    #[inline]
    pub fn def(self) -> &'static OpDef {
        table::ROWS.get(self as usize).unwrap_or_else(|| derived::row(self))
    }

    /// Every op with a written row, but for [`OpKind::Opaque`].
    pub fn all() -> impl Iterator<Item = OpKind> {
        table::ROWS.iter().map(|row| row.kind).filter(|&kind| kind != OpKind::Opaque)
    }

    /// The attribute that holds the cases of a switch.
    pub fn cases_attr(self) -> &'static str {
        if self == OpKind::CfSwitch { keys::CASE_VALUES } else { keys::LITERALS }
    }

    /// Which operand of an access chain is the first to lead into the pointee. One before it steps over whole pointees.
    #[inline]
    pub fn first_index(self) -> Option<usize> {
        match self {
            OpKind::AccessChain | OpKind::InBoundsAccessChain => Some(1),
            OpKind::PtrAccessChain | OpKind::InBoundsPtrAccessChain => Some(2),
            _ => None,
        }
    }

    /// The terminator that the op's regions may leave out when it hands on nothing, in the text and in the IR.
    pub fn implied_terminator(self) -> Option<OpKind> {
        match self {
            OpKind::ScfFor | OpKind::ScfIf | OpKind::ScfIndexSwitch => Some(OpKind::ScfYield),
            OpKind::ScfParallel => Some(OpKind::ScfReduce),
            OpKind::ScfForall => Some(OpKind::ScfInParallel),
            OpKind::AffineFor | OpKind::AffineIf | OpKind::AffineParallel => Some(OpKind::AffineYield),
            OpKind::MemRefScope => Some(OpKind::MemRefScopeReturn),
            // This one hands on what the masked op gives.
            OpKind::VecMask => Some(OpKind::VecYield),
            _ => None,
        }
    }

    /// Whether it is an access chain whose first index steps over whole pointees.
    pub fn steps_pointer(self) -> bool {
        matches!(self, OpKind::PtrAccessChain | OpKind::InBoundsPtrAccessChain)
    }

    /// The op of a full name, such as `spirv.IAdd` or `func.return`.
    #[inline]
    pub fn named(name: &str) -> Option<OpKind> {
        static BY_NAME: LazyLock<FxHashMap<&str, OpKind>> =
            LazyLock::new(|| OpKind::all().map(|kind| (kind.def().name, kind)).collect());
        BY_NAME.get(name).copied().or_else(|| OpKind::derived_named(name.strip_prefix(OWN_PREFIX)?))
    }
}

impl OpDef {
    /// Whether it is an op of MLIR's SPIR-V dialect, or is derived from the grammar.
    #[inline]
    pub fn is_spirv(&self) -> bool {
        self.name.starts_with("spirv.") || self.kind.is_derived()
    }

    #[inline]
    pub fn signature(&self) -> &'static Signature {
        // Every check asks, and finding a shape's place takes a jump.
        static BY_ROW: [OnceLock<&Signature>; table::ROW_COUNT] = [const { OnceLock::new() }; _];
        match BY_ROW.get(self.kind as usize) {
            Some(known) => known.get_or_init(|| self.shape.signature()),
            None => self.shape.signature(),
        }
    }

    pub fn tosa_shape(&self) -> Option<TosaShape> {
        if let Shape::Tosa(shape) = self.shape { Some(shape) } else { None }
    }

    /// The types that an operand or result slot takes in this op.
    #[inline]
    pub fn class_of(&self, slot: &Slot) -> Class {
        slot.class.unwrap_or(self.class)
    }
}

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Traits: u16 {
        /// Has no effect beyond its results.
        const PURE = 1;
        const COMMUTATIVE = 1 << 1;
        /// May be wrapped in `spirv.SpecConstantOperation`.
        const SPECIALIZABLE = 1 << 2;
        const CONSTANT = 1 << 3;
        const TERMINATOR = 1 << 4;
        /// Stands somewhere inside a function.
        const IN_FUNCTION = 1 << 5;
        /// Stands directly in a module.
        const IN_MODULE = 1 << 6;
        /// Stands somewhere inside a graph.
        const IN_GRAPH = 1 << 7;
        const SYMBOL = 1 << 8;
        /// A function or a graph.
        const FUNCTION = 1 << 9;
        /// Holds a table of symbols.
        const MODULE = 1 << 10;
        /// Operands and results are all scalars, or all have the same dimensions.
        const ELEMENTWISE = 1 << 11;
        /// Belongs to another dialect. On types that the row leaves out, such as tensors, it is opaque.
        const FOREIGN = 1 << 12;
        /// Is the root of a [`Body`](crate::Body).
        const ISOLATED = Traits::FUNCTION.bits() | Traits::MODULE.bits();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_found_by_its_name_and_has_a_form() {
        for kind in OpKind::all() {
            assert_eq!(OpKind::named(kind.def().name), Some(kind));
            assert!(!kind.def().signature().form.is_empty());
        }
    }
}
