//! What the shapes of all dialects are written with.

pub(super) use super::keywords::INT_PREDICATES;
pub(super) use super::signature::{AttrKind as A, Role, Slot, Tie};
pub(super) use super::{Choice, Class as C, Flags};
pub(super) use crate::enums::EnumKind as E;
pub(super) use crate::keys;

/// An operand of the class that the op's row gives.
pub(super) const fn open(name: &'static str) -> Slot {
    Slot::new(name, Role::Operand, None)
}

pub(super) const fn operand(name: &'static str, class: C) -> Slot {
    Slot::new(name, Role::Operand, Some(class))
}

/// An operand with the type of another slot.
pub(super) const fn like(name: &'static str, other: &'static str) -> Slot {
    operand(name, C::ANY).tied(Tie::Same, other)
}

pub(super) const fn result(class: C) -> Slot {
    Slot::new("result", Role::Result, Some(class))
}

pub(super) const fn result_like(other: &'static str) -> Slot {
    result(C::ANY).tied(Tie::Same, other)
}

pub(super) const fn attr(name: &'static str, kind: A) -> Slot {
    Slot::new(name, Role::Attr(kind), None)
}

pub(super) const fn choice(name: &'static str, kind: E) -> Slot {
    attr(name, A::Enum(kind))
}

pub(super) const fn successor(name: &'static str) -> Slot {
    Slot::new(name, Role::Successor, None)
}

pub(super) const fn region(name: &'static str) -> Slot {
    Slot::new(name, Role::Region, None)
}

pub(super) const fn annotation(name: &'static str, kind: A) -> Slot {
    Slot::new(name, Role::Annotation(kind), None)
}

/// One of several results, of the class that the op's row gives.
pub(super) const fn output(name: &'static str) -> Slot {
    Slot::new(name, Role::Result, None)
}

/// A result of the class that the op's row gives.
pub(super) const RESULT: Slot = Slot::new("result", Role::Result, None);
pub(super) const BODY: Slot = region("body");
pub(super) const NAME: Slot = attr(keys::SYM_NAME, A::String);
pub(super) const VISIBILITY: Slot = attr(keys::SYM_VISIBILITY, A::String).optional();
pub(super) const FUNCTION_TYPE: Slot = attr(keys::FUNCTION_TYPE, A::Type(C::FUNCTION));
pub(super) const ARG_ATTRS: Slot = attr(keys::ARG_ATTRS, A::DictArray).optional();
pub(super) const RES_ATTRS: Slot = attr(keys::RES_ATTRS, A::DictArray).optional();
pub(super) const MEMREF: Slot = operand("memref", C::MEMREF);
pub(super) const INDICES: Slot = operand("indices", C::INDEX).many();
pub(super) const STORED: Slot = open("value").tied(Tie::Stored, "memref");
pub(super) const NONTEMPORAL: Slot = attr(keys::NONTEMPORAL, A::Bool).optional();
pub(super) const WIDE_ALIGNMENT: Slot = attr(keys::ALIGNMENT, A::I64).optional();
pub(super) const ATOMIC_KINDS: &[&str] = &[
    "addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu", "minimumf", "minnumf", "mins", "minu",
    "mulf", "muli", "ori", "xori",
];
pub(super) const FAST_MATH: Slot = attr(keys::FASTMATH, A::Flags(&Flags::FAST_MATH)).defaulted();
pub(super) const UPPER_BOUND: Slot = attr("upper_bound", A::Index).optional();
pub(super) const CONDITION: Slot = operand("condition", C::BOOL);
pub(super) const VERDICT: Slot = result(C::CONDITIONS);
