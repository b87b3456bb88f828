//! What each op and enumerant needs by MLIR's records, which differ from the Khronos grammar.
//! `tools/generate-availability` writes the rows.
//!
//! In a row, `,` separates needs that all apply, and `|` the options of one.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;
use spirl_ir::enums::{Capability, Enumerant};
use spirl_ir::{OpKind, Release};
use spirl_spv::{Availability, InstructionSet};

pub(super) use self::mlir::{counted_attrs, directly_implied};
use super::need::{Options, any};
use super::{Item, grammar};

type Row = &'static [Options];

/// The release whose records these are.
const RECORDED: Release = Release::DEFAULT;

/// MLIR asks this for each of TOSA's ops, for which the grammar asks nothing.
const TOSA: Row = &[any!(Version::V1_5), any!(Extension::SPV_ARM_graph), any!(Capability::GraphARM)];

#[inline]
pub(super) fn op_row(kind: OpKind) -> Row {
    static ROWS: [OnceLock<Row>; OpKind::COUNT] = [const { OnceLock::new() }; _];
    ROWS[kind as usize].get_or_init(|| match kind.def().instruction() {
        Some(instruction) if instruction.set == InstructionSet::Tosa => TOSA,
        Some(instruction) if !kind.releases().contains(RECORDED) => row_from_grammar(&instruction.availability()),
        _ => mlir::op(kind.def().name),
    })
}

/// For a capability, this is what makes it exist, and not what it implies.
pub(super) fn enumerant_row(enumerant: impl Into<Enumerant>) -> Row {
    static ROWS: LazyLock<FxHashMap<Enumerant, Row>> = LazyLock::new(mlir::enumerants);
    ROWS.get(&enumerant.into()).copied().unwrap_or_default()
}

/// MLIR writes a new op's record from the grammar: the version, then extensions, then capabilities.
fn row_from_grammar(listed: &Availability) -> Row {
    let capabilities = grammar::capabilities(listed);
    let mut extensions = grammar::extensions(listed);
    if let (None, [], [first, ..]) = (listed.version, &extensions[..], &capabilities[..]) {
        extensions = grammar::extensions(&grammar::availability(*first));
    }
    let version = listed.version.filter(|&minor| minor > 0 && extensions.is_empty()).map(grammar::version);
    let needs: [Vec<Item>; 3] = [
        version.into_iter().map(Item::Version).collect(),
        extensions.into_iter().map(Item::Extension).collect(),
        capabilities.into_iter().map(Item::Capability).collect(),
    ];
    let row: Vec<Options> = needs.into_iter().filter(|need| !need.is_empty()).map(|need| &*need.leak()).collect();
    row.leak()
}

macro_rules! ops {
    ($($op:literal => $($($kind:ident::$name:ident)|+),+;)*) => {
        pub(super) fn op(name: &str) -> super::Row {
            match name {
                $($op => &[$(crate::vce::need::any!($($kind::$name)|+)),+],)*
                _ => &[],
            }
        }
    };
}

macro_rules! counted_attrs {
    ($($op:literal => $($attr:literal),+;)*) => {
        /// The attributes of an op whose enumerants MLIR looks at.
        pub(in crate::vce) fn counted_attrs(name: &str) -> &'static [&'static str] {
            match name {
                $($op => &[$($attr),+],)*
                _ => &[],
            }
        }
    };
}

macro_rules! enumerants {
    ($($enum:ident::$case:ident => $($($kind:ident::$name:ident)|+),+;)*) => {
        pub(super) fn enumerants() -> rustc_hash::FxHashMap<spirl_ir::enums::Enumerant, super::Row> {
            let rows: &[(_, super::Row)] =
                &[$((spirl_ir::enums::$enum::$case.into(), &[$(crate::vce::need::any!($($kind::$name)|+)),+]),)*];
            rows.iter().copied().collect()
        }
    };
}

macro_rules! implications {
    ($($capability:ident => $($implied:ident),+;)*) => {
        pub(in crate::vce) fn directly_implied(capability: super::Capability) -> &'static [super::Capability] {
            match capability {
                $(super::Capability::$capability => &[$(super::Capability::$implied),+],)*
                _ => &[],
            }
        }
    };
}

mod mlir;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::context::listed;

    #[test]
    fn an_op_with_no_record_gets_the_extension_of_its_capability() {
        let row = row_from_grammar(&InstructionSet::Core.instruction_named("FmaKHR").unwrap().availability());
        assert_eq!(listed(&row.concat(), "and"), "`spirl.SPV_KHR_fma` and `spirl.FMAKHR`");
    }
}
