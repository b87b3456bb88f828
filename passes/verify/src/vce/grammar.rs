//! What each instruction and enumerant needs by the Khronos grammar. Each is worked out when it is first asked for.

use std::sync::OnceLock;

use spirl_ir::OpKind;
use spirl_ir::enums::{Capability, Enum, EnumKind, Enumerant, Extension, Version};
use spirl_spv::{Availability, Enumeration, Instruction, InstructionSet, MinorVersion, Opcode};

use super::Item;
use super::need::{Need, need};

#[inline(always)]
pub(super) fn op_needs(kind: OpKind) -> &'static [Need] {
    kind.def().instruction().map_or(&[], instruction_needs)
}

pub(super) fn core_needs(opcode: Opcode) -> &'static [Need] {
    InstructionSet::Core.instruction(opcode.into()).map_or(&[], instruction_needs)
}

#[inline]
pub(super) fn instruction_needs(instruction: &Instruction) -> &'static [Need] {
    static NEEDS: [OnceLock<Vec<Need>>; Instruction::COUNT] = [const { OnceLock::new() }; _];
    NEEDS[instruction.index()].get_or_init(|| listed_needs(instruction))
}

/// Of an enumerant or one bit. For a capability, this is what makes it exist, and not what it implies.
pub(super) fn enumerant_needs(enumerant: impl Into<Enumerant>) -> &'static [Need] {
    type ByCase = Vec<OnceLock<Vec<Need>>>;
    static NEEDS: [OnceLock<ByCase>; Enumeration::ALL.len()] = [const { OnceLock::new() }; _];
    let Enumerant { kind, word } = enumerant.into();
    let Some(kind) = kind.in_grammar() else { return &[] };
    let Some(position) = kind.position(word) else { return &[] };
    let by_case = NEEDS[kind as usize].get_or_init(|| vec![OnceLock::new(); kind.cases().len()]);
    by_case[position].get_or_init(|| case_needs(kind, &kind.cases()[position].availability()))
}

/// The capabilities that one implies without a detour.
pub(super) fn directly_implied(capability: Capability) -> Vec<Capability> {
    capabilities(&availability(capability))
}

/// The version that took an extension into the core. A target of that version offers it without listing it.
pub(crate) fn promoted_in(extension: Extension) -> Option<Version> {
    spirl_spv::promoted_in(extension.identifier()).map(version)
}

fn listed_needs(instruction: &Instruction) -> Vec<Need> {
    let listed = instruction.availability();
    let options = capabilities(&listed);
    let mut needs = Vec::from_iter(any_of(options.iter().copied().map(Item::Capability)));
    // A capability that came with the instruction brings the version or the extension along.
    let is_as_new = |&capability: &Capability| availability(capability).version != Some(0);
    if options.is_empty() || !options.iter().all(is_as_new) {
        needs.extend(version_need(&listed));
    }
    needs.extend(listed.last_version.map(|last| Need::up_to(version(last))));
    if instruction.set.is_non_semantic() {
        needs.push(need!(Extension::SPV_KHR_non_semantic_info | Version::V1_6));
    }
    needs
}

fn case_needs(kind: Enumeration, listed: &Availability) -> Vec<Need> {
    let mut needs = Vec::new();
    if kind != Enumeration::Capability {
        needs.extend(any_of(capabilities(listed).into_iter().map(Item::Capability)));
    }
    // A binary gives these as constants, whose version the validator leaves to their capabilities.
    if !matches!(kind, Enumeration::Scope | Enumeration::MemorySemantics) {
        needs.extend(version_need(listed));
    }
    needs.extend(listed.last_version.map(|last| Need::up_to(version(last))));
    needs
}

pub(super) fn availability(capability: Capability) -> Availability {
    Enumeration::Capability.case(capability.word()).expect("the grammar has every capability").availability()
}

/// A vendor's come last.
pub(super) fn capabilities(listed: &Availability) -> Vec<Capability> {
    let mut all: Vec<Capability> = Vec::new();
    for capability in listed.capabilities.iter().filter_map(|&word| Capability::from_word(word)) {
        if !all.contains(&capability) {
            all.push(capability);
        }
    }
    all.sort_by_key(|each| ["NV", "INTEL", "AMD"].iter().any(|vendor| each.identifier().ends_with(vendor)));
    all
}

/// Those of Khronos come first.
pub(super) fn extensions(listed: &Availability) -> Vec<Extension> {
    let named = |name: &&str| Extension::from_word(EnumKind::Extension.word_in_grammar(name)?);
    let mut all: Vec<Extension> = listed.extensions.iter().filter_map(named).collect();
    all.sort_by_key(|each| !each.identifier().contains("_KHR_"));
    all
}

/// The extensions that bring something, and the version that made it core.
fn version_need(listed: &Availability) -> Option<Need> {
    if listed.version == Some(0) {
        return None;
    }
    any_of(extensions(listed).into_iter().map(Item::Extension).chain(listed.version.map(version).map(Item::Version)))
}

pub(super) fn version(minor: MinorVersion) -> Version {
    Version::from_word(minor.into()).expect("the IR has every version")
}

/// The options live as long as the static that keeps the need.
fn any_of(options: impl Iterator<Item = Item>) -> Option<Need> {
    let options: Vec<Item> = options.collect();
    if options.is_empty() { None } else { Some(Need::new(options.leak())) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::context::listed;

    fn needs(set: InstructionSet, name: &str) -> Vec<String> {
        let needs = instruction_needs(set.instruction_named(name).unwrap());
        needs.iter().map(|need| listed(need.options, "or")).collect()
    }

    #[test]
    fn a_version_counts_unless_the_capability_brings_it() {
        assert_eq!(needs(InstructionSet::Core, "GroupNonUniformElect"), ["`GroupNonUniform`"]);
        assert_eq!(
            needs(InstructionSet::Core, "TerminateInvocation"),
            ["`Shader`", "`SPV_KHR_terminate_invocation` or `v1.6`"]
        );
    }

    #[test]
    fn an_extended_set_may_need_an_extension() {
        assert_eq!(needs(InstructionSet::AmdGcnShader, "TimeAMD"), ["`spirl.SPV_AMD_gcn_shader`"]);
        assert_eq!(needs(InstructionSet::DebugPrintf, "DebugPrintf"), ["`SPV_KHR_non_semantic_info` or `v1.6`"]);
    }

    #[test]
    fn the_ir_has_all_that_the_grammar_asks_for() {
        let cases = Enumeration::ALL.iter().flat_map(|kind| kind.cases()).map(|case| case.availability());
        for listed in Instruction::all().iter().map(Instruction::availability).chain(cases) {
            assert_eq!(extensions(&listed).len(), listed.extensions.len(), "{listed:?}");
            assert!(listed.capabilities.iter().all(|&word| Capability::from_word(word).is_some()), "{listed:?}");
        }
    }
}
