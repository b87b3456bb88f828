//! The fields of each attribute of the form `#spirv.name<key = value, ...>`.

use crate::enums::EnumKind;
use crate::keys;

pub(crate) struct Field {
    pub(crate) name: &'static str,
    pub(crate) kind: FieldKind,
    pub(crate) presence: Presence,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FieldKind {
    Signed,
    Unsigned,
    Bool,
    String,
    Type,
    /// `[1, 2]`, held as a dense array of `i32`.
    Ints,
    /// An array of any attributes.
    Array,
    AngledEnum(EnumKind),
    BareEnum(EnumKind),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    Required,
    Optional,
    /// Optional, and left out when it prints as this text.
    Default(&'static str),
}

use FieldKind::*;
use Presence::*;

const fn field(name: &'static str, kind: FieldKind, presence: Presence) -> Field {
    Field { name, kind, presence }
}

pub(crate) const RESOURCE_LIMITS: &str = "resource_limits";

/// Each mnemonic, with its fields in the order in which they print.
pub(crate) const RECORDS: &[(&str, &[Field])] = &[
    (
        "entry_point_abi",
        &[
            field(keys::WORKGROUP_SIZE, Ints, Optional),
            field(keys::SUBGROUP_SIZE, Signed, Optional),
            field(keys::TARGET_WIDTH, Signed, Optional),
        ],
    ),
    (
        "linkage_attributes",
        &[
            field(keys::LINKAGE_NAME, String, Required),
            field(keys::LINKAGE_TYPE, AngledEnum(EnumKind::LinkageType), Required),
        ],
    ),
    (
        "coop_matrix_props_khr",
        &[
            field("m_size", Unsigned, Required),
            field("n_size", Unsigned, Required),
            field("k_size", Unsigned, Required),
            field("a_type", Type, Required),
            field("b_type", Type, Required),
            field("c_type", Type, Required),
            field("result_type", Type, Required),
            field("acc_sat", Bool, Required),
            field("scope", AngledEnum(EnumKind::Scope), Required),
        ],
    ),
    (
        "coop_matrix_props_nv",
        &[
            field("m_size", Signed, Required),
            field("n_size", Signed, Required),
            field("k_size", Signed, Required),
            field("a_type", Type, Required),
            field("b_type", Type, Required),
            field("c_type", Type, Required),
            field("result_type", Type, Required),
            field("scope", AngledEnum(EnumKind::Scope), Required),
        ],
    ),
    (
        "cache_control_load_intel",
        &[
            field("cache_level", Unsigned, Required),
            field("load_cache_control", BareEnum(EnumKind::LoadCacheControl), Required),
        ],
    ),
    (
        "cache_control_store_intel",
        &[
            field("cache_level", Unsigned, Required),
            field("store_cache_control", BareEnum(EnumKind::StoreCacheControl), Required),
        ],
    ),
    (
        RESOURCE_LIMITS,
        &[
            field("max_compute_shared_memory_size", Signed, Default("16384 : i32")),
            field("max_compute_workgroup_invocations", Signed, Default("128 : i32")),
            field("max_compute_workgroup_size", Array, Default("[128 : i32, 128 : i32, 64 : i32]")),
            field(keys::SUBGROUP_SIZE, Signed, Default("32 : i32")),
            field("min_subgroup_size", Signed, Optional),
            field("max_subgroup_size", Signed, Optional),
            field("cooperative_matrix_properties_khr", Array, Optional),
            field("cooperative_matrix_properties_nv", Array, Optional),
        ],
    ),
];

pub(crate) fn find(mnemonic: &str) -> Option<(&'static str, &'static [Field])> {
    RECORDS.iter().copied().find(|(each, _)| *each == mnemonic)
}
