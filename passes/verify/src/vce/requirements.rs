//! Explains a deduction: each item, with the places that need it.

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use spirl_ir::enums::{Capability, Version};
use spirl_ir::{CallGraph, Op, OpKind};
use spirl_syntax::{TextRange, TextSize};

use super::choose::Preferences;
use super::module::{PlacedNeed, first_of_each, sites_in};
use super::need::Need;
use super::offer::{Declared, Offer, implied_capabilities, prerequisite};
use super::scan::Scan;
use super::{Item, Module};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requirement {
    pub item: Item,
    /// For a capability that [`Module::deduce`] leaves out, the one that brings it along.
    pub implied_by: Option<Capability>,
    /// Whether `requires` has it, if the module has that clause.
    pub is_declared: Option<bool>,
    /// Whether the target has it, if there is one.
    pub is_offered: Option<bool>,
    /// In the order of the text: the first place in each function or global.
    pub causes: Vec<Cause>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    pub range: TextRange,
    /// What has the need, such as "`f64`" or "the built-in `SubgroupSize`", with code in backticks.
    pub subject: String,
    /// The function or global that it is in.
    pub symbol: Option<SmolStr>,
}

/// Each list has the version first, unless 1.0 will do, then capabilities, then extensions. All choose among
/// alternatives as [`Module::deduce`] does.
impl<'a> Module<'a> {
    pub fn requirements(&self) -> Vec<Requirement> {
        self.explain((0..self.member_count()).flat_map(|member| self.sites(member, &self.needs)))
    }

    /// What the function of this name needs, with all that it calls. The needs of a global's own decorations
    /// are the module's.
    pub fn function_requirements(&self, name: &str) -> Vec<Requirement> {
        let (functions, offsets): (Vec<Op<'a>>, Vec<TextSize>) =
            self.functions().map(|(body, offset)| (body.root(), offset)).unzip();
        let graph = CallGraph::of(&functions);
        let Some(root) = graph.named(name) else { return Vec::new() };
        let reached = graph.call_tree(root).into_iter();
        self.explain(reached.flat_map(|function| sites_in(functions[function], offsets[function], &self.needs)))
    }

    /// What one op of the module needs, with the types of its operands. `offset` is that of the op's body.
    pub fn op_requirements(&self, op: Op<'a>, offset: TextSize) -> Vec<Requirement> {
        let mut sites = Vec::new();
        Scan::new(first_of_each(&mut sites, offset, &self.needs)).op_with_operands(op);
        self.explain(sites)
    }

    fn explain(&self, sites: impl IntoIterator<Item = PlacedNeed<'a>>) -> Vec<Requirement> {
        let (chosen, target, declared) = (self.chosen(), self.known_target(), self.declared_offer());
        let preferences = self.preferences(target, None);
        let mut meeting: FxHashMap<Need, Vec<Item>> = FxHashMap::default();
        let mut causes: FxHashMap<Item, Vec<Cause>> = FxHashMap::default();
        for site in sites {
            let symbol = site.origin.op.body.root();
            let symbol = if symbol.kind() == OpKind::Module { site.origin.op } else { symbol };
            let symbol = symbol.symbol_name().filter(|_| symbol.kind() != OpKind::Module).cloned();
            let cause = Cause { range: site.range(), subject: site.origin.to_string(), symbol };
            for &item in meeting.entry(site.need).or_insert_with(|| met_by(site.need, &chosen, preferences)).iter() {
                let causes = causes.entry(item).or_default();
                if causes.last().is_none_or(|last| last.symbol.is_none() || last.symbol != cause.symbol) {
                    causes.push(cause.clone());
                }
            }
        }
        let latest = Item::gather(causes.keys().copied()).version;
        causes
            .retain(|item, _| !matches!(*item, Item::Version(version) if version < latest || version == Version::V1_0));
        let mut requirements: Vec<Requirement> = causes
            .into_iter()
            .map(|(item, mut causes)| {
                causes.sort_by_key(|cause| cause.range.start());
                // Several ops that a pass has made may stand for one line.
                let mut seen = FxHashSet::default();
                causes.retain(|cause| seen.insert((cause.range, cause.subject.clone())));
                let is_declared = declared.as_ref().map(|declared| declared.has(item));
                let is_offered = target.map(|target| target.has(item));
                Requirement { item, implied_by: implier(item, &chosen), is_declared, is_offered, causes }
            })
            .collect();
        requirements.sort_by_key(|requirement| requirement.item);
        requirements
    }
}

/// The option through which `chosen` meets a need, then that which meets its prerequisite, and so on.
fn met_by(need: Need, chosen: &[Item], preferences: Preferences<'_>) -> Vec<Item> {
    let offer = Declared::of(chosen.iter().copied());
    let meeting = |need| {
        let present = preferences.candidates(need).into_iter().filter(|&item| offer.has(item));
        present.min_by_key(|item| !chosen.contains(item))
    };
    std::iter::successors(meeting(need), |&item| meeting(Need::new(prerequisite(item)?))).collect()
}

fn implier(item: Item, chosen: &[Item]) -> Option<Capability> {
    let Item::Capability(capability) = item else { return None };
    Item::gather(chosen.iter().copied())
        .capabilities
        .into_iter()
        .find(|&each| implied_capabilities(each).contains(&capability))
}
