//! Makes [`OpKind`] and the table of rows from the rows of [all dialects](super::dialects).

use super::dialects::from_all_dialects;
use super::{Class, Family, OpDef, Shape, TosaShape, Traits};
use crate::Releases;

/// The written rows come first, and then one [derived](super::derived) from each instruction.
macro_rules! kinds {
    ({ $($written:tt)* } $($derived:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(non_camel_case_types, reason = "the names are SPIR-V's")]
        pub enum OpKind { $($written)* $($derived,)* }

        pub(super) static DERIVED: &[OpKind] = &[$(OpKind::$derived,)*];
    };
}

macro_rules! table {
    ($(
        [$family:ident]
        $(
            #[doc = $summary:literal]
            $kind:ident $name:literal $shape:ident $(::$variant:ident)? ($class:ident) $($trait:ident)*
            $(, since $first:literal)?;
        )*
    )*) => {
        spirl_spv::with_instruction_names!(kinds { $($(#[doc = $summary] $kind,)*)* });

        pub(super) const ROW_COUNT: usize = [$($($name,)*)*].len();

        pub(super) static ROWS: &[OpDef] = &[$($(OpDef {
            kind: OpKind::$kind,
            name: $name,
            summary: $summary.trim_ascii(),
            family: Family::$family,
            shape: Shape::$shape$((TosaShape::$variant))?,
            class: Class::$class,
            traits: Traits::empty()$(.union(Traits::$trait))*,
            releases: Releases::ALL$(.and(Releases::since($first)))?,
        },)*)*];
    };
}

from_all_dialects!(add_rows => table);
