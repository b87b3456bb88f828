//! The slots of an op: its operands, attributes, results, successors and regions.

use std::ops::Range;

use super::form::{self, Piece};
use super::{Choice, Class, Flags};
use crate::attrs::{OpaqueAttr, OpaqueKind};
use crate::enums::EnumKind;
use crate::types::Interned;
use crate::{Attr, Attrs, Type, keys};

/// Operands and attributes come in the order in which a SPIR-V instruction holds them. Only the last
/// slot of each role may hold other than exactly one, but for the operands of a row that [is segmented](Self::is_segmented).
#[derive(Debug)]
pub struct Signature {
    pub slots: Vec<Slot>,
    pub form: Vec<Piece>,
    /// Whether any slot [is loose](Slot::is_loose).
    pub has_loose_ties: bool,
    /// Whether an operand slot before the last varies in length, so that each op keeps the length of every slot.
    /// The form must then give the operands in the order of their slots, and all before their types.
    pub is_segmented: bool,
    /// The fewest and the most operands, results, successors and regions.
    pub bounds: [(usize, usize); 4],
}

#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub name: &'static str,
    pub role: Role,
    pub count: Count,
    /// Its position among the slots of its role. Unless the row is segmented, that is the position of its first
    /// item among the op's operands, results, successors or regions.
    pub first: usize,
    /// `None` leaves the choice to the op's row: see [`OpDef::class_of`](super::OpDef::class_of).
    pub class: Option<Class>,
    /// How its type follows from that of another slot, given by index.
    pub tie: Option<(Tie, usize)>,
    /// Whether the tie holds only in the custom form, so that MLIR accepts a generic op that breaks it.
    pub is_loose: bool,
    tied_to: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Operand,
    Result,
    /// What MLIR calls a property.
    Attr(AttrKind),
    /// An attribute that the form spells out, but that MLIR does not count among the properties.
    Annotation(AttrKind),
    Successor,
    Region,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    One,
    Optional,
    Many,
    /// An attribute that is always there, but that the form leaves out if it has its
    /// [`default`](AttrKind::default).
    Defaulted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttrKind {
    Any,
    Enum(EnumKind),
    Unit,
    Bool,
    I32,
    I64,
    /// An `i32` that is a power of two.
    Alignment,
    I32Array,
    /// What [`Attr::as_i32_tensor`] takes.
    I32Tensor,
    IntElements,
    /// A number or elements.
    Typed,
    String,
    Symbol,
    SymbolArray,
    DictArray,
    Type(Class),
    Vce,
    Linkage,
    /// `#ub.poison`, which the custom form may give in angle brackets.
    Poison,
    /// An `i64` that the custom form writes as the word at that position.
    Word(&'static [&'static str]),
    Choice(&'static Choice),
    Flags(&'static Flags),
    /// A unit that the custom form writes as this word.
    Keyword(&'static str),
    Index,
    Array,
    /// `array<i32: 1, 2>`, with elements of this width.
    DenseArray(u32),
    /// `[a, b]`, with elements of this kind.
    ArrayOf(&'static AttrKind),
    AffineMap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    Same,
    /// What the other points to.
    Pointee,
    /// A pointer to the other.
    PointerTo,
    /// A pointer to the other, or to its element if it is a vector.
    PointerToScalar,
    /// A pointer to what the other points to.
    SamePointee,
    /// The other's element, or the other itself if it is a scalar.
    Element,
    /// `i1`, or a vector of `i1` as long as the other.
    Bool,
    /// The image of the other, a sampled image.
    Image,
    /// The other's first member.
    Member,
    /// The member of the other that the op's `indices` lead to.
    Indexed,
    /// The type of each part of the other, a complex number.
    Part,
    /// The element of the other, a memref or a tensor.
    Stored,
}

impl Tie {
    /// The type that this tie gives, or for the pointer ties the pointee. `None` if `other` is not
    /// the kind of type that the tie needs.
    #[inline]
    pub fn apply(self, other: &Type, attrs: &Attrs) -> Option<Type> {
        match self {
            _ if other.is_unknown() => None,
            Tie::Same | Tie::PointerTo => Some(other.clone()),
            Tie::Pointee | Tie::SamePointee => Some(other.as_pointer()?.pointee.clone()),
            Tie::PointerToScalar if !matches!(other, Type::Vector(_)) => Some(other.clone()),
            Tie::Element | Tie::PointerToScalar => Some(other.scalar().clone()),
            Tie::Bool => Some(other.with_scalar(Type::BOOL)),
            Tie::Image => match other {
                Type::SampledImage(image) => Some(Type::Image(image.clone())),
                _ => None,
            },
            Tie::Part => other.as_complex().cloned(),
            Tie::Stored => Some(other.as_shaped()?.element.clone()),
            Tie::Member => other.as_struct().and(other.member(0)),
            Tie::Indexed => {
                let indices = attrs.get(keys::INDICES)?.as_array().filter(|indices| !indices.is_empty())?;
                indices.iter().try_fold(other.clone(), |ty, index| ty.member(index.as_int()?.try_into().ok()?))
            }
        }
    }

    pub fn gives_pointee(self) -> bool {
        matches!(self, Tie::PointerTo | Tie::PointerToScalar | Tie::SamePointee)
    }
}

impl AttrKind {
    #[inline]
    pub fn admits(self, value: &Attr) -> bool {
        match (self, value) {
            (AttrKind::Enum(kind), Attr::Enum(enumerant)) => enumerant.kind == kind,
            (AttrKind::Bool, Attr::Int(_, ty)) => *ty == Type::BOOL,
            (AttrKind::I32, Attr::Int(_, ty)) => *ty == Type::I32,
            (AttrKind::I64, Attr::Int(_, ty)) => *ty == Type::I64,
            (AttrKind::Alignment, Attr::Int(value, ty)) => *ty == Type::I32 && *value > 0 && value.count_ones() == 1,
            (AttrKind::I32Array, Attr::Array(all)) => all.iter().all(|each| AttrKind::I32.admits(each)),
            (AttrKind::ArrayOf(kind), Attr::Array(all)) => all.iter().all(|each| kind.admits(each)),
            (AttrKind::I32Tensor, _) => value.as_i32_tensor().is_some(),
            (AttrKind::SymbolArray, Attr::Array(all)) => all.iter().all(|each| matches!(each, Attr::Symbol(_))),
            (AttrKind::DictArray, Attr::Array(all)) => all.iter().all(|each| matches!(each, Attr::Dict(_))),
            (AttrKind::IntElements, Attr::Dense(elements)) => elements.ty.scalar().as_int().is_some(),
            (AttrKind::Type(class), Attr::Type(ty)) => class.contains(ty),
            (AttrKind::Linkage, Attr::Record(record)) => record.mnemonic == "linkage_attributes",
            (AttrKind::Word(_) | AttrKind::Choice(_), _) => self.word(value).is_some(),
            (AttrKind::Flags(flags), _) => flags.bits(value).is_some(),
            (AttrKind::DenseArray(width), Attr::DenseArray(array)) => array.ty == Type::int(width),
            (AttrKind::Poison, _) => *value == self.default(),
            (AttrKind::Typed, _) => value.ty().is_some(),
            (AttrKind::Any, _)
            | (AttrKind::Unit | AttrKind::Keyword(_), Attr::Unit)
            | (AttrKind::Index, Attr::Int(_, Type::Index))
            | (AttrKind::Array, Attr::Array(_))
            | (AttrKind::AffineMap, Attr::AffineMap(_))
            | (AttrKind::String, Attr::String(_))
            | (AttrKind::Symbol, Attr::Symbol(_))
            | (AttrKind::Vce, Attr::Vce(_)) => true,
            _ => false,
        }
    }

    /// What the custom form writes for a value that it writes as one word.
    pub fn word(self, value: &Attr) -> Option<&'static str> {
        match (self, value) {
            (AttrKind::Word(words), Attr::Int(position, ty)) if *ty == Type::I64 => {
                words.get(usize::try_from(*position).ok()?).copied()
            }
            (AttrKind::Choice(choice), _) => choice.word(value),
            (AttrKind::Keyword(word), _) => Some(word),
            _ => None,
        }
    }

    /// The value of a [`Count::Defaulted`] attribute that is not written.
    pub fn default(self) -> Attr {
        match self {
            AttrKind::Enum(kind) => Attr::Enum(crate::enums::Enumerant { kind, word: 0 }),
            AttrKind::Flags(flags) => flags.attr(0),
            AttrKind::Poison => {
                let text = String::from("#ub.poison").into();
                Attr::Opaque(Interned::new(OpaqueAttr { kind: OpaqueKind::Dialect, text, ty: None }))
            }
            AttrKind::Choice(choice) => choice.attr(0),
            _ => Attr::array([]),
        }
    }
}

impl Slot {
    pub(super) const fn new(name: &'static str, role: Role, class: Option<Class>) -> Slot {
        Slot { name, role, count: Count::One, first: 0, class, tie: None, is_loose: false, tied_to: "" }
    }

    pub(super) const fn optional(self) -> Slot {
        Slot { count: Count::Optional, ..self }
    }

    pub(super) const fn many(self) -> Slot {
        Slot { count: Count::Many, ..self }
    }

    pub(super) const fn defaulted(self) -> Slot {
        Slot { count: Count::Defaulted, ..self }
    }

    pub(super) const fn tied(self, tie: Tie, to: &'static str) -> Slot {
        Slot { tie: Some((tie, 0)), tied_to: to, ..self }
    }

    pub(super) const fn loosely(self) -> Slot {
        Slot { is_loose: true, ..self }
    }

    /// The positions that this slot takes, of an op's `total` results or successors. For operands, see
    /// [`Op::operand_span`](crate::Op::operand_span).
    #[inline]
    pub fn span(&self, total: usize) -> Range<usize> {
        let end = if self.count == Count::One { total.min(self.first + 1) } else { total };
        self.first.min(end)..end
    }

    pub fn attr_kind(&self) -> Option<AttrKind> {
        if let Role::Attr(kind) | Role::Annotation(kind) = self.role { Some(kind) } else { None }
    }
}

impl Signature {
    pub(super) fn new(written: &[Slot], template: &'static str) -> Signature {
        let slots: Vec<Slot> = (written.iter().enumerate())
            .map(|(n, slot)| Slot {
                first: written[..n].iter().filter(|earlier| earlier.role == slot.role).count(),
                tie: slot.tie.map(|(tie, _)| (tie, index_of(written, slot.tied_to))),
                ..*slot
            })
            .collect();
        let bounds = [Role::Operand, Role::Result, Role::Successor, Role::Region].map(|role| {
            slots.iter().filter(|slot| slot.role == role).fold((0, 0_usize), |(fewest, most), slot| match slot.count {
                Count::One | Count::Defaulted => (fewest + 1, most.saturating_add(1)),
                Count::Optional => (fewest, most.saturating_add(1)),
                Count::Many => (fewest, usize::MAX),
            })
        });
        let operands = slots.iter().filter(|slot| slot.role == Role::Operand);
        Signature {
            is_segmented: operands.rev().skip(1).any(|slot| slot.count != Count::One),
            has_loose_ties: slots.iter().any(|slot| slot.is_loose),
            form: form::compile(template, &slots),
            slots,
            bounds,
        }
    }

    /// The slots of one role.
    #[inline]
    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Slot> + Clone {
        self.slots.iter().filter(move |slot| slot.role == role)
    }

    /// The attributes that the form has no place for, other than a dictionary or a list of properties.
    pub(crate) fn unplaced_attrs(&self) -> impl Iterator<Item = &Slot> {
        let unplaced = self.slots.iter().enumerate().filter(|&(n, _)| !self.form.iter().any(|piece| piece.holds(n)));
        unplaced.map(|(_, slot)| slot).filter(|slot| slot.attr_kind().is_some())
    }

    /// Whether MLIR counts the attribute of this name among the op's properties.
    pub fn is_property(&self, name: &str) -> bool {
        self.slots.iter().any(|slot| matches!(slot.role, Role::Attr(_)) && slot.name == name)
    }
}

pub(super) fn index_of(slots: &[Slot], name: &str) -> usize {
    slots.iter().position(|slot| slot.name == name).unwrap_or_else(|| panic!("the shape has no slot `{name}`"))
}
