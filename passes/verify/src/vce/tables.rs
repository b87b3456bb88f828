//! What each op and enumerant needs, by the Khronos grammar and by MLIR. `tools/generate-availability`
//! writes the rows.
//!
//! In a row, `,` separates needs that all apply, and `|` the options of one.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use spirl_ir::OpKind;
use spirl_ir::enums::{Capability, Enumerant, Extension, Version};

use super::need::Options;

type Row = &'static [Options];

pub(super) struct Table {
    /// By kind, as every op is looked up.
    ops: Vec<Row>,
    enumerants: FxHashMap<Enumerant, Row>,
    directly_implied: fn(Capability) -> &'static [Capability],
}

pub(super) static KHRONOS: LazyLock<Table> =
    LazyLock::new(|| Table::new(khronos::op, khronos::enumerants(), khronos::directly_implied));

pub(super) static MLIR: LazyLock<Table> =
    LazyLock::new(|| Table::new(mlir::op, mlir::enumerants(), mlir::directly_implied));

pub(super) use self::mlir::counted_attrs;

impl Table {
    fn new(
        op: fn(&str) -> Row,
        enumerants: FxHashMap<Enumerant, Row>,
        directly_implied: fn(Capability) -> &'static [Capability],
    ) -> Table {
        let kinds = [OpKind::Opaque].into_iter().chain(OpKind::all());
        let ops = kinds.map(|kind| op(kind.def().name)).collect();
        Table { ops, enumerants, directly_implied }
    }

    #[inline]
    pub(super) fn op(&self, kind: OpKind) -> Row {
        self.ops[kind as usize]
    }

    /// For a capability, this is what makes it exist, and not what it implies.
    pub(super) fn enumerant(&self, enumerant: impl Into<Enumerant>) -> Row {
        self.enumerants.get(&enumerant.into()).copied().unwrap_or_default()
    }

    /// All that a capability implies, the nearest first.
    pub(super) fn implied(&self, capability: Capability) -> Vec<Capability> {
        let mut all = (self.directly_implied)(capability).to_vec();
        let mut done = 0;
        while let Some(&next) = all.get(done) {
            for further in (self.directly_implied)(next) {
                if !all.contains(further) {
                    all.push(*further);
                }
            }
            done += 1;
        }
        all
    }
}

/// Each bit of a set, the lowest first; any other enumerant itself.
pub(super) fn each_bit(Enumerant { kind, word }: Enumerant) -> impl Iterator<Item = Enumerant> {
    let first = move |rest: u32| if kind.is_bits() { rest & rest.wrapping_neg() } else { rest };
    let rests = std::iter::successors(Some(word), move |&rest| Some(rest ^ first(rest)).filter(|&rest| rest != 0));
    rests.map(move |rest| Enumerant { kind, word: first(rest) })
}

/// The version that took an extension into the core, from the specification's appendix of changes. A target
/// of that version offers the extension without listing it.
pub(super) fn promoted_in(extension: Extension) -> Option<Version> {
    use Extension::*;
    match extension {
        SPV_KHR_16bit_storage
        | SPV_KHR_device_group
        | SPV_KHR_multiview
        | SPV_KHR_shader_draw_parameters
        | SPV_KHR_storage_buffer_storage_class
        | SPV_KHR_variable_pointers => Some(Version::V1_3),
        SPV_GOOGLE_decorate_string
        | SPV_GOOGLE_hlsl_functionality1
        | SPV_KHR_float_controls
        | SPV_KHR_no_integer_wrap_decoration => Some(Version::V1_4),
        SPV_EXT_descriptor_indexing
        | SPV_EXT_physical_storage_buffer
        | SPV_EXT_shader_viewport_index_layer
        | SPV_KHR_8bit_storage
        | SPV_KHR_physical_storage_buffer
        | SPV_KHR_vulkan_memory_model => Some(Version::V1_5),
        SPV_EXT_demote_to_helper_invocation
        | SPV_KHR_integer_dot_product
        | SPV_KHR_non_semantic_info
        | SPV_KHR_terminate_invocation => Some(Version::V1_6),
        _ => None,
    }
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
        pub(super) fn directly_implied(capability: super::Capability) -> &'static [super::Capability] {
            match capability {
                $(super::Capability::$capability => &[$(super::Capability::$implied),+],)*
                _ => &[],
            }
        }
    };
}

mod khronos;
mod mlir;

#[cfg(test)]
mod tests {
    use spirl_ir::enums::{MemorySemantics, Scope};

    use super::*;
    use crate::vce::Item;

    #[test]
    fn rows_line_up_with_kinds() {
        assert!(OpKind::all().all(|kind| KHRONOS.op(kind) == khronos::op(kind.def().name)));
        assert_eq!(KHRONOS.op(OpKind::Kill), [[Item::Capability(Capability::Shader)]]);
    }

    #[test]
    fn only_sets_are_split() {
        let names = |whole: Enumerant| each_bit(whole).map(|bit| bit.to_string()).collect::<Vec<_>>();
        assert_eq!(names((MemorySemantics::Volatile | MemorySemantics::Acquire).into()), ["Acquire", "Volatile"]);
        assert_eq!(names(Scope::Subgroup.into()), ["Subgroup"]);
        assert_eq!(names(Scope::CrossDevice.into()), ["CrossDevice"]);
    }
}
