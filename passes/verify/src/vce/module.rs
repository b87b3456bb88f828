//! A `spirv.module`, with the needs of all its functions merged.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use spirl_ir::attrs::Vce;
use spirl_ir::enums::Capability;
use spirl_ir::{Body, Diagnostic, Op, OpId, Place, Release, keys};
use spirl_syntax::{TextRange, TextSize};

use super::choose::{Preferences, choose};
use super::need::{Need, Options, any, need};
use super::offer::Declared;
use super::registry::Audience;
use super::scan::{Origin, Scan};
use super::{Item, Summary, exceeds_target, pointer_choices, shortfall};
use crate::khronos::Reachability;
use crate::{Api, Flavor, Target};

/// Capabilities for uses that [`Scan`] may not recognize, such as an index that differs between subgroups and so
/// takes no decoration. One that is declared is taken to be needed.
const UNSEEN: Options = any!(
    Capability::ImageMipmap
        | Capability::ImageReadWrite
        | Capability::ImageGatherBiasLodAMD
        | Capability::Float16ImageAMD
        | Capability::InputAttachmentArrayNonUniformIndexing
        | Capability::SampledImageArrayNonUniformIndexing
        | Capability::StorageBufferArrayNonUniformIndexing
        | Capability::StorageImageArrayNonUniformIndexing
        | Capability::StorageTensorArrayNonUniformIndexingEXT
        | Capability::StorageTexelBufferArrayNonUniformIndexing
        | Capability::UniformBufferArrayNonUniformIndexing
        | Capability::UniformTexelBufferArrayNonUniformIndexing
);

/// The ranges that a module gives count from the same start as its `offset`.
pub struct Module<'a> {
    pub body: &'a Body,
    pub offset: TextSize,
    pub target: Target,
    /// What each entry point reaches, if an analysis has worked that out.
    pub(super) graph: Option<&'a Reachability>,
    /// The module's own body, then each function's.
    members: Vec<ModuleMember<'a>>,
    /// The needs that no one op has.
    overall: Vec<PlacedNeed<'a>>,
    /// All that apply, sorted.
    pub(super) needs: Vec<Need>,
    pub(super) is_partial: bool,
    pub(super) release: Release,
}

struct ModuleMember<'a> {
    /// The module's root, or a stub. Following each stub here would cost a cache miss per function and keystroke.
    op: OpId,
    summary: Cow<'a, Summary>,
}

impl ModuleMember<'_> {
    /// Its body and where that starts, given those of its module.
    fn placed<'a>(&self, module: &'a Body, offset: TextSize) -> (&'a Body, TextSize) {
        module.op(self.op).inner().map_or((module, offset), |inner| (&inner.body, offset + inner.offset))
    }
}

/// A need at a place.
#[derive(Clone, Copy)]
pub(super) struct PlacedNeed<'a> {
    pub(super) need: Need,
    pub(super) origin: Origin<'a>,
    /// Where the origin's body starts.
    pub(super) offset: TextSize,
}

impl PlacedNeed<'_> {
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

impl Unavailable {
    fn of((items, warning): (Vec<Item>, Diagnostic)) -> Unavailable {
        Unavailable { items, range: warning.range, op_start: warning.op_start, message: warning.message }
    }
}

impl<'a> Module<'a> {
    /// Looks through a `spirv.module` that no [`Analysis`](crate::Analysis) has seen, such as one that
    /// passes have changed. Ranges count from its start.
    pub fn of(body: &'a Body, target: Target) -> Module<'a> {
        let ops = [body.root()].into_iter().chain(body.stubs());
        let members = ops.filter_map(|op| Some((op.id, Cow::Owned(Summary::of(op.resolved().body)?))));
        Module::new(body, 0.into(), target, members)
    }

    /// `members` start with the root of `body`, and go on with its stubs.
    pub(crate) fn new(
        body: &'a Body,
        offset: TextSize,
        target: Target,
        members: impl Iterator<Item = (OpId, Cow<'a, Summary>)>,
    ) -> Module<'a> {
        let mut all = Vec::with_capacity(members.size_hint().1.unwrap_or(0));
        all.extend(members.map(|(op, summary)| ModuleMember { op, summary }));
        let mut overall: Vec<PlacedNeed<'a>> = overall_needs(body.root(), &all)
            .into_iter()
            .map(|(need, origin)| PlacedNeed { need, origin, offset })
            .collect();
        let movers = all.iter().filter(|member| member.summary.moves_buffer_pointers);
        overall.extend(pointer_choices::across_buffers(movers.map(|member| member.placed(body, offset))));
        overall.extend(barrier_outside_compute(body, offset, &all));
        let mut sets = FxHashSet::default();
        let mut last = None;
        let distinct = all
            .iter()
            .map(|member| &member.summary.needs)
            .filter(|&set| last.replace(set) != Some(set) && sets.insert(set));
        let mut needs: Vec<Need> = distinct.flat_map(|set| set.iter().copied()).collect();
        needs.extend(overall.iter().map(|site| site.need));
        if target.api() != Api::Universal {
            needs = needs.into_iter().map(Need::under_api).collect();
        }
        needs.sort_unstable();
        needs.dedup();
        needs.retain(|need| need.when.holds_in(body.root(), &target));
        let is_partial = all.iter().any(|member| member.summary.is_partial);
        let release = Release::default();
        Module { body, offset, target, graph: None, members: all, overall, needs, is_partial, release }
    }

    /// This module, in a file for `release`. What that can spell is chosen over what it cannot.
    pub fn written_for(self, release: Release) -> Module<'a> {
        Module { release, ..self }
    }

    pub(crate) fn with_graph(self, graph: Option<&'a Reachability>) -> Module<'a> {
        Module { graph, ..self }
    }

    /// What its `requires` says.
    pub fn declared(&self) -> Option<&'a Vce> {
        self.body.root().requires()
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
        let Some(target) = self.known_target() else { return Vec::new() };
        exceeds_target::of_needs(self, target, |_| true).into_iter().map(Unavailable::of).collect()
    }

    /// The places at which it needs a capability or an extension that its release has no name for.
    pub fn unspelt(&self) -> Vec<Unavailable> {
        let spelt = Declared::of(self.chosen().into_iter().filter(|item| item.is_in(self.release)).collect::<Vec<_>>());
        let ending = format!("MLIR {} lacks; pin a later release, or none", self.release);
        let mut shortfalls = shortfall::find(self, &spelt, self.known_target(), |_| true);
        shortfalls.retain(|each| each.lacking.iter().any(|item| !item.is_in(self.release)));
        shortfalls
            .iter()
            .map(|each| Unavailable::of((each.lacking.clone(), each.warning(exceeds_target::CODE, &ending))))
            .collect()
    }

    /// What `requires` declares and the written target does not offer. `Linkage` is left to a warning, as a
    /// library is linked before a device sees it.
    pub fn declared_beyond_target(&self) -> Vec<Unavailable> {
        let mut all = exceeds_target::of_declarations(self);
        all.retain(|(items, _)| *items != [Item::Capability(Capability::Linkage)]);
        all.into_iter().map(Unavailable::of).collect()
    }

    pub(super) fn chosen(&self) -> Vec<Item> {
        let (target, declared) = (self.known_target(), self.declared_offer());
        choose(&self.needs, self.preferences(target, declared.as_ref()))
    }

    pub(super) fn preferences<'o>(
        &self,
        target: Option<&'o Target>,
        declared: Option<&'o Declared>,
    ) -> Preferences<'o> {
        Preferences { target, declared, audience: self.audience(), release: self.release }
    }

    pub(super) fn audience(&self) -> Audience {
        Audience::of(self.target.environment(), Flavor::of(self.body.root()))
    }

    pub(super) fn declared_offer(&self) -> Option<Declared> {
        self.declared().map(|vce| Declared::of(Item::all_of(vce)))
    }

    /// The target, unless it allows anything.
    pub(super) fn known_target(&self) -> Option<&Target> {
        self.target.version().map(|_| &self.target)
    }

    /// Whether it has no entry point, in an environment that has a warning for just that.
    pub(super) fn is_library_under_vulkan(&self) -> bool {
        self.target.api() == Api::Vulkan && !self.members.iter().any(|member| member.summary.has_entry_point)
    }

    pub(super) fn requires_range(&self) -> TextRange {
        self.body.root().range_of(Place::attr(keys::VCE_TRIPLE)) + self.offset
    }

    /// The functions, each with its offset.
    pub(super) fn functions(&self) -> impl Iterator<Item = (&'a Body, TextSize)> {
        self.members.iter().skip(1).map(|member| member.placed(self.body, self.offset))
    }

    /// The module's own body and its functions, as far as their summaries pass `test`.
    pub(super) fn bodies_where(&self, test: fn(&Summary) -> bool) -> impl Iterator<Item = (&'a Body, TextSize)> {
        let passing = self.members.iter().filter(move |member| test(&member.summary));
        passing.map(|member| member.placed(self.body, self.offset))
    }

    pub(super) fn own_summary(&self) -> Option<&Summary> {
        self.members.first().map(|own| &*own.summary)
    }

    /// The members are the module's own ops, and then each function.
    pub(super) fn member_count(&self) -> usize {
        self.members.len()
    }

    /// The places in a member of those of `wanted` that it has. A function gives the first place of each
    /// need, and the module the first in each of its ops.
    pub(super) fn sites(&self, member: usize, wanted: &[Need]) -> Vec<PlacedNeed<'a>> {
        if member == 0 {
            return self.own_sites(wanted);
        }
        let function = &self.members[member];
        if function.summary.needs.iter().all(|need| need.among(wanted).is_none()) {
            return Vec::new();
        }
        let (body, offset) = function.placed(self.body, self.offset);
        sites_in(body.root(), offset, wanted)
    }

    fn own_sites(&self, wanted: &[Need]) -> Vec<PlacedNeed<'a>> {
        let root = self.body.root();
        let mut sites = Vec::new();
        Scan::new(first_of_each(&mut sites, self.offset, wanted)).op(root);
        sites.extend(self.overall.iter().filter(|site| wanted.contains(&site.need)));
        sites.extend(root.children().flat_map(|op| sites_in(op, self.offset, wanted)));
        sites
    }
}

/// The first place of each of `wanted` in `op` and the ops inside it.
pub(super) fn sites_in<'a>(op: Op<'a>, offset: TextSize, wanted: &[Need]) -> Vec<PlacedNeed<'a>> {
    let mut sites = Vec::new();
    let mut scan = Scan::new(first_of_each(&mut sites, offset, wanted));
    op.walk(&mut |op| scan.op(op));
    drop(scan);
    sites
}

pub(super) fn first_of_each<'a>(
    sites: &mut Vec<PlacedNeed<'a>>,
    offset: TextSize,
    wanted: &[Need],
) -> impl FnMut(Need, Origin<'a>) {
    move |need, origin| {
        if let Some(need) = need.among(wanted)
            && !sites.iter().any(|site| site.need == need)
        {
            sites.push(PlacedNeed { need, origin, offset });
        }
    }
}

/// Which entry point reaches the barrier is not looked at, so falling short is left to the rules about stages.
fn barrier_outside_compute<'a>(
    module: &'a Body,
    offset: TextSize,
    members: &[ModuleMember<'a>],
) -> Option<PlacedNeed<'a>> {
    if !members.first()?.summary.landmarks().has_stage_without_workgroups {
        return None;
    }
    let (member, barrier) =
        members.iter().find_map(|member| Some((member, member.summary.landmarks().first_barrier?)))?;
    let (function, offset) = member.placed(module, offset);
    let origin = Origin::whole(function.op(barrier), "a control barrier in a stage that has no workgroups");
    Some(PlacedNeed { need: need!(Version::V1_3).unenforced(), origin, offset })
}

fn overall_needs<'a>(module: Op<'a>, members: &[ModuleMember<'a>]) -> Vec<(Need, Origin<'a>)> {
    let mut needs = Vec::new();
    // A mistake among the module's own ops may be its entry point.
    let is_sound = members.first().is_some_and(|own| !own.summary.is_partial);
    if is_sound && !members.iter().any(|member| member.summary.has_entry_point) {
        needs.push((need!(Capability::Linkage), Origin::whole(module, "a module with no entry point")));
    }
    if let Some(entry_point) = members.first().and_then(|own| own.summary.landmarks().lists_more_than_io) {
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
