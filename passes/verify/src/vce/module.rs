//! A `spirv.module`, with the needs of all its functions merged.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use spirl_ir::attrs::Vce;
use spirl_ir::{Body, Op, OpId, Place};
use spirl_syntax::{TextRange, TextSize};

use super::choose::{Preferences, choose};
use super::need::{Need, Options, any, need};
use super::offer::Offer;
use super::scan::{Origin, Scan};
use super::{Item, Summary, exceeds_target};
use crate::TargetEnv;

/// Capabilities for uses that [`Scan`] does not recognize. One that is declared is taken to be needed.
const UNSEEN: Options = any!(
    Capability::GeometryPointSize
        | Capability::TessellationPointSize
        | Capability::ImageMipmap
        | Capability::ImageReadWrite
        | Capability::ImageGatherBiasLodAMD
        | Capability::ImageReadWriteLodAMD
        | Capability::Float16ImageAMD
        | Capability::InputAttachmentArrayDynamicIndexing
        | Capability::InputAttachmentArrayNonUniformIndexing
        | Capability::SampledImageArrayDynamicIndexing
        | Capability::SampledImageArrayNonUniformIndexing
        | Capability::StorageBufferArrayDynamicIndexing
        | Capability::StorageBufferArrayNonUniformIndexing
        | Capability::StorageImageArrayDynamicIndexing
        | Capability::StorageImageArrayNonUniformIndexing
        | Capability::StorageTensorArrayDynamicIndexingEXT
        | Capability::StorageTensorArrayNonUniformIndexingEXT
        | Capability::StorageTexelBufferArrayDynamicIndexing
        | Capability::StorageTexelBufferArrayNonUniformIndexing
        | Capability::UniformBufferArrayDynamicIndexing
        | Capability::UniformBufferArrayNonUniformIndexing
        | Capability::UniformTexelBufferArrayDynamicIndexing
        | Capability::UniformTexelBufferArrayNonUniformIndexing
);

/// The ranges that a module gives count from the same start as its `offset`.
pub struct Module<'a> {
    pub body: &'a Body,
    pub offset: TextSize,
    target: Option<&'a Vce>,
    environment: Option<TargetEnv>,
    /// The module's own body, then each function's.
    members: Vec<Member<'a>>,
    /// The needs that no one op has.
    overall: Vec<(Need, Origin<'a>)>,
    /// All that apply, sorted.
    pub(super) needs: Vec<Need>,
    pub(super) is_partial: bool,
}

struct Member<'a> {
    /// The module's root, or a stub. Following each stub here would cost a cache miss per function and keystroke.
    op: OpId,
    summary: Cow<'a, Summary>,
}

/// A need at a place.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub(super) need: Need,
    pub(super) origin: Origin<'a>,
    /// Where the origin's body starts.
    pub(super) offset: TextSize,
}

impl Site<'_> {
    pub(super) fn range(self) -> TextRange {
        self.origin.range() + self.offset
    }

    pub(super) fn op_start(self) -> TextSize {
        self.origin.op.range().start() + self.offset
    }
}

/// Something that a module needs and its target does not offer.
#[derive(Debug)]
pub struct Unavailable {
    pub items: Vec<Item>,
    pub range: TextRange,
    /// The start of the op that `range` is in.
    pub op_start: TextSize,
    pub message: String,
}

impl<'a> Module<'a> {
    /// Looks through a `spirv.module` that no [`Analysis`](crate::Analysis) has seen, such as one that
    /// passes have changed. Ranges count from its start.
    pub fn of(body: &'a Body, target: Option<&'a Vce>) -> Module<'a> {
        let ops = [body.root()].into_iter().chain(body.stubs());
        let members = ops.filter_map(|op| Some((op.id, Cow::Owned(Summary::of(op.resolved().body)?))));
        Module::new(body, 0.into(), target, members)
    }

    /// `members` start with the root of `body`, and go on with its stubs.
    pub(crate) fn new(
        body: &'a Body,
        offset: TextSize,
        target: Option<&'a Vce>,
        members: impl Iterator<Item = (OpId, Cow<'a, Summary>)>,
    ) -> Module<'a> {
        let mut all = Vec::with_capacity(members.size_hint().1.unwrap_or(0));
        all.extend(members.map(|(op, summary)| Member { op, summary }));
        let overall = overall_needs(body.root(), &all);
        let (mut sets, mut last) = (FxHashSet::default(), None);
        let distinct = all
            .iter()
            .map(|member| &member.summary.needs)
            .filter(|&set| last.replace(set) != Some(set) && sets.insert(set));
        let mut needs: Vec<Need> = distinct.flat_map(|set| set.iter().copied()).collect();
        needs.extend(overall.iter().map(|&(need, _)| need));
        needs.sort_unstable();
        needs.dedup();
        needs.retain(|need| need.when.holds_in(body.root()));
        let is_partial = all.iter().any(|member| member.summary.is_partial);
        Module { body, offset, target, environment: None, members: all, overall, needs, is_partial }
    }

    /// This module, with its target kept to the versions and capabilities that an environment takes.
    pub fn running_in(self, environment: Option<TargetEnv>) -> Module<'a> {
        Module { environment, ..self }
    }

    /// What its `requires` says.
    pub fn declared(&self) -> Option<&'a Vce> {
        self.body.root().requires()
    }

    /// What the nearest `spirv.target_env` offers.
    pub fn target(&self) -> Option<&'a Vce> {
        self.target
    }

    /// The least that the module can declare. Among alternatives it takes those that the target offers, then
    /// those that are needed anyway, then those that it declares now. It may exceed the target.
    pub fn deduce(&self) -> Vce {
        let mut chosen = self.chosen();
        chosen.sort_unstable();
        Item::gather(chosen)
    }

    /// The places at which the module needs what its target does not offer.
    pub fn unavailable(&self) -> Vec<Unavailable> {
        let all = exceeds_target::warnings(self, |_| true).into_iter();
        all.map(|(items, it)| Unavailable { items, range: it.range, op_start: it.op_start, message: it.message })
            .collect()
    }

    pub(super) fn chosen(&self) -> Vec<Item> {
        let (target, declared) = (self.target_offer(), self.declared_offer());
        choose(&self.needs, Preferences { target: target.as_ref(), declared: declared.as_ref() })
    }

    pub(super) fn declared_offer(&self) -> Option<Offer> {
        self.declared().map(|vce| Offer::of(Item::all_of(vce)))
    }

    pub(super) fn target_offer(&self) -> Option<Offer> {
        // A barred capability in `requires` has a warning of its own.
        let limit = self.environment.filter(|_| self.declared().is_none());
        Some(Offer::of_target(self.target, self.environment.map(TargetEnv::version))?.limited_to(limit))
    }

    /// Whether it has no entry point, in an environment that has a warning for just that.
    pub(super) fn is_library_under_vulkan(&self) -> bool {
        self.environment.is_some_and(TargetEnv::is_vulkan)
            && !self.members.iter().any(|member| member.summary.has_entry_point)
    }

    pub(super) fn requires_range(&self) -> TextRange {
        self.body.root().range_of(Place::attr("vce_triple")) + self.offset
    }

    /// The functions, each with its offset.
    pub(super) fn functions(&self) -> impl Iterator<Item = (&'a Body, TextSize)> {
        self.members.iter().skip(1).map(|member| self.body_of(member))
    }

    fn body_of(&self, member: &Member<'a>) -> (&'a Body, TextSize) {
        let inner = self.body.op(member.op).inner();
        inner.map_or((self.body, self.offset), |inner| (&inner.body, self.offset + inner.offset))
    }

    /// The members are the module's own ops, and then each function.
    pub(super) fn member_count(&self) -> usize {
        self.members.len()
    }

    /// The places in a member of those of `wanted` that it has. A function gives the first place of each
    /// need, and the module the first in each of its ops.
    pub(super) fn sites(&self, member: usize, wanted: &[Need]) -> Vec<Site<'a>> {
        let ((body, offset), summary) = (self.body_of(&self.members[member]), &self.members[member].summary);
        match member {
            0 => self.own_sites(wanted),
            _ if summary.needs.iter().any(|need| wanted.contains(need)) => sites_in(body.root(), offset, wanted),
            _ => Vec::new(),
        }
    }

    fn own_sites(&self, wanted: &[Need]) -> Vec<Site<'a>> {
        let root = self.body.root();
        let mut sites = Vec::new();
        Scan::new(first_of_each(&mut sites, self.offset, wanted)).op(root);
        let overall = self.overall.iter().filter(|(need, _)| wanted.contains(need));
        sites.extend(overall.map(|&(need, origin)| Site { need, origin, offset: self.offset }));
        sites.extend(root.children().flat_map(|op| sites_in(op, self.offset, wanted)));
        sites
    }
}

/// The first place of each of `wanted` in `op` and the ops inside it.
pub(super) fn sites_in<'a>(op: Op<'a>, offset: TextSize, wanted: &[Need]) -> Vec<Site<'a>> {
    let mut sites = Vec::new();
    let mut scan = Scan::new(first_of_each(&mut sites, offset, wanted));
    op.walk(&mut |op| scan.op(op));
    drop(scan);
    sites
}

pub(super) fn first_of_each<'a>(
    sites: &mut Vec<Site<'a>>,
    offset: TextSize,
    wanted: &[Need],
) -> impl FnMut(Need, Origin<'a>) {
    move |need, origin| {
        if wanted.contains(&need) && !sites.iter().any(|site| site.need == need) {
            sites.push(Site { need, origin, offset });
        }
    }
}

fn overall_needs<'a>(module: Op<'a>, members: &[Member<'a>]) -> Vec<(Need, Origin<'a>)> {
    let mut needs = Vec::new();
    // A mistake among the module's own ops may be its entry point.
    let is_sound = members.first().is_some_and(|own| !own.summary.is_partial);
    if is_sound && !members.iter().any(|member| member.summary.has_entry_point) {
        needs.push((need!(Capability::Linkage), Origin::whole(module, "a module with no entry point")));
    }
    if let Some(entry_point) = members.first().and_then(|own| own.summary.lists_more_than_io) {
        let words = "an interface with more than `Input` and `Output` variables";
        needs.push((need!(Version::V1_4), Origin::whole(module.body.op(entry_point), words)));
    }
    let listed = module.requires().map(|vce| Item::all_of(vce).collect::<FxHashSet<_>>()).unwrap_or_default();
    for unseen in UNSEEN.iter().filter(|item| listed.contains(item)) {
        let need = Need::new(std::slice::from_ref(unseen)).unenforced();
        needs.push((need, Origin::whole(module, "a use that only `requires` tells of")));
    }
    needs
}
