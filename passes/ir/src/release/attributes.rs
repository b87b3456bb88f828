//! The attributes that earlier releases named or shaped differently, and how each maps to today's.

use smol_str::SmolStr;

use super::spellings::{self, Spelling, since, until};
use super::{Release, Releases, atomic_kinds, vectors};
use crate::attrs::{Elements, InterfaceVarAbi, Record, Vce};
use crate::enums::{Enum, Enumerant, Version};
use crate::ops::{AttrKind, Signature};
use crate::records::{self, FieldKind, Presence, RESOURCE_LIMITS};
use crate::types::Interned;
use crate::{Attr, Attrs, OpKind, Type, keys};

pub(crate) const ENTRY_POINT_ABI: &str = "entry_point_abi";
pub(crate) const SEGMENTS: &str = "operandSegmentSizes";
pub(crate) const OLD_SEGMENTS: &str = "operand_segment_sizes";
/// The property that marks a `gpu.func` as a kernel in later releases, in place of [`keys::GPU_KERNEL`].
pub(crate) const KERNEL_PROPERTY: &str = "kernel";

/// A slot's name and its earlier one, each with its releases.
pub(crate) const RENAMED_SLOTS: &[[(&str, Spelling); 2]] = &[
    [("function_type", since(15, "`function_type`")), ("type", until(14, "`type` for a function's type"))],
    [("opType", since(16, "`opType`")), ("operation", until(15, "`operation` for `opType`"))],
    [("lowerBoundMap", since(18, "`lowerBoundMap`")), ("lower_bound", until(17, "`lower_bound`"))],
    [("upperBoundMap", since(18, "`upperBoundMap`")), ("upper_bound", until(17, "`upper_bound` for a map"))],
    [("image_operands", since(21, "`image_operands`")), ("imageoperands", until(20, "`imageoperands`"))],
];

/// The attributes that became properties later than others did, by op and name.
const LATE_PROPERTIES: &[(&str, &str, u8)] = &[
    ("spirv.GlobalVariable", "built_in", 22),
    ("affine.if", "condition", 20),
    ("gpu.func", "known_block_size", 19),
    ("gpu.func", "known_grid_size", 19),
    ("spirv.FunctionCall", "arg_attrs", 21),
    ("spirv.FunctionCall", "res_attrs", 21),
    ("gpu.func", "sym_name", 24),
    ("gpu.func", "gpu.kernel", 24),
    ("gpu.func", "workgroup_attributions", 24),
    ("vector.contract", "fastmath", 23),
    ("vector.multi_reduction", "fastmath", 23),
    ("gpu.launch", "workgroup_attributions", 24),
];

/// Those in which the visibility is a property of every symbol.
const VISIBILITY_PROPERTY: Releases = Releases::since(24);

/// The releases in which a property of the op `op` stands in `<{...}>`.
pub(crate) fn property_releases(op: &str, name: &str) -> Releases {
    if op.starts_with(super::OWN_PREFIX) {
        return Releases::NONE;
    }
    if name == "sym_visibility" && !matches!(op, "func.func" | "builtin.module" | "memref.global") {
        return VISIBILITY_PROPERTY;
    }
    let late = LATE_PROPERTIES.iter().find(|row| (row.0, row.1) == (op, name));
    late.map_or(spellings::PROPERTIES.releases, |row| Releases::since(row.2))
}

/// The entries with which `release` writes one attribute of an op. The types and attributes within them keep
/// their newest spelling.
pub(crate) fn entries_in(signature: &Signature, name: &str, value: &Attr, release: Release) -> Vec<(SmolStr, Attr)> {
    if let Some((name, plain)) = vectors::earlier_entry(signature, name, value, release) {
        return vec![(name.into(), plain)];
    }
    let has = |spelling: Spelling| spelling.releases.contains(release);
    let slot = signature.slots.iter().find(|slot| slot.name == name).and_then(|slot| slot.attr_kind());
    let value = match (slot, value) {
        (Some(AttrKind::Vce), Attr::Vce(vce)) if has(spellings::MODULE_LISTS) => return module_lists(vce, release),
        (Some(_), _) if name == "function_control" && !has(spellings::FUNCTION_CONTROL) => return Vec::new(),
        (Some(AttrKind::Enum(_)), Attr::Enum(enumerant)) if has(spellings::NUMBERED_ENUMERANT) => {
            Attr::i32(enumerant.word as i32)
        }
        (_, Attr::DenseArray(sizes)) if name == SEGMENTS && has(spellings::DENSE_SEGMENTS) => dense_vector(&sizes.bits),
        (Some(AttrKind::Word(_)), Attr::Int(kind, ty))
            if std::ptr::eq(signature, OpKind::MemRefAtomic.def().signature()) =>
        {
            Attr::Int(atomic_kinds::written(*kind, release), ty.clone())
        }
        (Some(_), Attr::Array(kinds)) if name == keys::REDUCTIONS => {
            atomic_kinds::renumbered(kinds, |number| atomic_kinds::written(number, release))
        }
        (Some(_), Attr::Int(0, _)) if name == "workgroup_attributions" && has(spellings::KERNEL_PROPERTY) => {
            return Vec::new();
        }
        (Some(kind @ AttrKind::Choice(_)), _)
            if name == keys::SCOPE && *value == kind.default() && !has(spellings::BARRIER_CLAUSE) =>
        {
            return Vec::new();
        }
        _ => value.clone(),
    };
    let name = match RENAMED_SLOTS.iter().find(|[new, old]| slot.is_some() && new.0 == name && has(old.1)) {
        Some([_, old]) => old.0,
        None if name == keys::GPU_KERNEL && slot.is_some() && has(spellings::KERNEL_PROPERTY) => KERNEL_PROPERTY,
        None if name == SEGMENTS && !has(spellings::CAMEL_SEGMENTS) => OLD_SEGMENTS,
        None => name,
    };
    vec![(name.into(), value)]
}

fn module_lists(vce: &Vce, release: Release) -> Vec<(SmolStr, Attr)> {
    let string = |each: Enumerant| Attr::String(each.name_in(release).unwrap_or_else(|| each.to_string()).into());
    let capabilities: Vec<_> = vce.capabilities.iter().map(|&each| string(each.into())).collect();
    let extensions: Vec<_> = vce.extensions.iter().map(|&each| string(each.into())).collect();
    let lists = [("capabilities", capabilities), ("extensions", extensions)].into_iter();
    lists.filter(|(_, list)| !list.is_empty()).map(|(name, list)| (name.into(), Attr::array(list))).collect()
}

/// Release 10 wrote every binary as this version.
pub(crate) const IMPLIED_VERSION: Version = Version::V1_0;

/// `dense<[1, 2]> : vector<2xi32>`
fn dense_vector(bits: &[u64]) -> Attr {
    let is_splat = bits.windows(2).all(|pair| pair[0] == pair[1]);
    let ty = Type::vector(bits.len() as u32, Type::I32);
    Attr::Dense(Interned::new(Elements {
        ty,
        bits: bits[..if is_splat { bits.len().min(1) } else { bits.len() }].into(),
    }))
}

/// The inverse of [`dense_vector`], for the short vectors that these attributes hold.
pub(crate) fn dense_array(attr: &Attr) -> Option<Elements> {
    let Attr::Dense(dense) = attr else { return None };
    let length = dense.ty.as_shaped()?.element_count().filter(|&length| length <= 16)?;
    let bits = dense.bits.iter().copied().cycle().take(length as usize).collect();
    dense.ty.as_shaped()?.element.as_int().map(|_| Elements { ty: Type::I32, bits })
}

/// The record for an old dictionary: `{local_size = dense<...>}` or `{subgroup_size = 64 : i32}`.
pub(crate) fn record_from(mnemonic: &str, dictionary: &Attrs) -> Option<Record> {
    let (mnemonic, fields) = records::find(mnemonic)?;
    let mut record = Record { mnemonic, fields: Vec::new() };
    let mut used = 0;
    for field in fields {
        let Some(old) = dictionary.get(old_field(field.name)) else { continue };
        let value = match (field.kind, dense_array(old)) {
            (FieldKind::Ints, Some(ints)) => Attr::DenseArray(Interned::new(ints)),
            (FieldKind::Array, Some(ints)) => Attr::array(ints.bits.iter().map(|&each| Attr::i32(each as i32))),
            (FieldKind::Array, None) => old.as_array().map(|_| old.clone())?,
            (FieldKind::Signed, _) => Attr::i32(old.as_int()?.try_into().ok()?),
            _ => return None,
        };
        used += 1;
        if !matches!(field.presence, Presence::Default(default) if value.to_string() == default) {
            record.fields.push((field.name, value));
        }
    }
    (used == dictionary.iter().len()).then_some(record)
}

fn old_field(name: &str) -> &str {
    if name == keys::WORKGROUP_SIZE { "local_size" } else { name }
}

/// The inverse of [`record_from`], if `release` writes the record's fields as a dictionary does.
pub(crate) fn old_fields(record: &Record, release: Release) -> Option<Attrs> {
    let newer = match record.mnemonic {
        RESOURCE_LIMITS => spellings::LIMITS_RECORD,
        ENTRY_POINT_ABI => spellings::WORKGROUP_SIZE,
        _ => return None,
    };
    let old = |(name, value): &(&'static str, Attr)| {
        let ints = |all: &[Attr]| all.iter().map(|each| Some(each.as_int()? as u64)).collect::<Option<Vec<_>>>();
        let bits = if let Attr::DenseArray(array) = value {
            Some(array.bits.clone())
        } else {
            value.as_array().and_then(ints)
        };
        (
            old_field(name),
            bits.filter(|bits| !bits.is_empty()).map_or_else(|| value.clone(), |bits| dense_vector(&bits)),
        )
    };
    (!newer.releases.contains(release)).then(|| record.fields.iter().map(old).collect())
}

/// The attribute for `{descriptor_set = 0 : i32, binding = 1 : i32, storage_class = 12 : i32}`.
pub(crate) fn interface_from(dictionary: &Attrs) -> Option<InterfaceVarAbi> {
    let word = |name| u32::try_from(dictionary.get(name)?.as_int()?).ok();
    let class = dictionary.get("storage_class").map(|_| word(keys::STORAGE_CLASS).and_then(Enum::from_word));
    let class = if let Some(class) = class { Some(class?) } else { None };
    Some(InterfaceVarAbi { descriptor_set: word(keys::DESCRIPTOR_SET)?, binding: word(keys::BINDING)?, class })
}

/// The inverse of [`interface_from`].
pub(crate) fn old_interface(abi: InterfaceVarAbi) -> Attrs {
    let words = [("descriptor_set", abi.descriptor_set), ("binding", abi.binding)].into_iter();
    let words = words.chain(abi.class.map(|class| ("storage_class", class.word())));
    words.map(|(name, word)| (name, Attr::i32(word as i32))).collect()
}
