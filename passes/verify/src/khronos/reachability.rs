//! What each entry point reaches through calls.
//!
//! The graph names places by number and not by offset, so it serves again after any edit that changes
//! neither a function's summary nor the list of entry points.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use spirl_ir::CallGraph;
use spirl_ir::enums::ExecutionModel;

use super::summary::{FunctionSummary, Mention};

/// Entry points are followed in batches, each as one bit of a word.
const BATCH: usize = u64::BITS as usize;

/// One of the mentions of one function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct MentionId {
    pub(super) function: usize,
    pub(super) mention: usize,
}

/// The function and the model of each `spirv.EntryPoint`, and the model that ABI attributes stand for.
#[derive(PartialEq, Eq)]
pub(super) struct Roots {
    pub(super) written: Vec<(SmolStr, ExecutionModel)>,
    pub(super) abi_model: ExecutionModel,
}

pub(super) struct Entry {
    pub(super) function: usize,
    pub(super) model: ExecutionModel,
    /// Its place in [`Roots::written`], unless it comes of an ABI attribute.
    pub(super) written: Option<usize>,
    /// One use of each global variable that it reaches.
    pub(super) globals: Vec<MentionId>,
}

pub(crate) struct Reachability {
    roots: Roots,
    summaries: Vec<Option<Arc<FunctionSummary>>>,
    pub(super) entries: Vec<Entry>,
    pub(super) calls_of_entries: Vec<MentionId>,
    /// The calls that close a cycle which an entry point reaches.
    pub(super) recursive_calls: Vec<MentionId>,
    /// Each op with a limit, and an entry point outside that limit which reaches it.
    pub(super) wrong_stages: Vec<(MentionId, usize)>,
}

/// The graphs of an earlier analysis.
#[derive(Default)]
pub(crate) struct EarlierReachability<'a> {
    /// The key only finds a candidate, which is then compared.
    candidates: FxHashMap<(usize, Option<&'a SmolStr>), &'a Arc<Reachability>>,
    standing: Option<&'a Arc<Reachability>>,
}

impl<'a> EarlierReachability<'a> {
    /// For a module in which nothing has changed that `graph` was made from.
    pub(crate) fn standing(graph: Option<&'a Arc<Reachability>>) -> EarlierReachability<'a> {
        EarlierReachability { standing: graph, ..EarlierReachability::default() }
    }

    pub(crate) fn remember(&mut self, graph: &'a Arc<Reachability>) {
        let first = graph.summaries.iter().flatten().next();
        self.candidates.insert((graph.summaries.len(), first.map(|summary| &summary.name)), graph);
    }

    pub(super) fn reuse_or_build<'s>(
        &self,
        roots: Roots,
        summaries: impl ExactSizeIterator<Item = Option<&'s Arc<FunctionSummary>>> + Clone,
    ) -> Arc<Reachability> {
        if let Some(graph) = self.standing {
            return graph.clone();
        }
        let key = (summaries.len(), summaries.clone().flatten().next().map(|summary| &summary.name));
        // Comparing two `Arc`s of one summary looks only at their addresses.
        match self.candidates.get(&key) {
            Some(&graph)
                if graph.roots == roots
                    && graph.summaries.iter().zip(summaries.clone()).all(|(old, new)| old.as_ref() == new) =>
            {
                graph.clone()
            }
            _ => Arc::new(Reachability::build(roots, summaries.map(|summary| summary.cloned()).collect())),
        }
    }
}

impl Reachability {
    pub(super) fn mention(&self, site: MentionId) -> &Mention {
        &mentions(&self.summaries, site.function)[site.mention]
    }

    /// The function and the model of each entry point, with the names of the global variables that it reaches.
    pub(crate) fn reached_globals(&self) -> impl Iterator<Item = (&SmolStr, ExecutionModel, Vec<&SmolStr>)> {
        self.entries.iter().filter_map(|entry| {
            let name =
                |&site: &MentionId| if let Mention::Global(name) = self.mention(site) { Some(name) } else { None };
            let function = self.summaries[entry.function].as_ref()?;
            Some((&function.name, entry.model, entry.globals.iter().filter_map(name).collect()))
        })
    }

    fn build(roots: Roots, summaries: Vec<Option<Arc<FunctionSummary>>>) -> Reachability {
        // A library may be huge, and has no rule that follows calls.
        let has_entries = !roots.written.is_empty() || summaries.iter().flatten().any(|summary| summary.has_abi);
        let followed = if has_entries { &summaries[..] } else { &[] };
        let names = followed.iter().map(|summary| Some(&summary.as_ref()?.name));
        let calls = CallGraph::from_calls(names, |caller| callees(&summaries, caller));

        let mut entries = Vec::new();
        for (index, &(ref name, model)) in roots.written.iter().enumerate() {
            if let Some(function) = calls.named(name) {
                entries.push(Entry { function, model, written: Some(index), globals: Vec::new() });
            }
        }
        for (function, summary) in summaries.iter().enumerate() {
            if summary.as_ref().is_some_and(|summary| summary.has_abi) {
                entries.push(Entry { function, model: roots.abi_model, written: None, globals: Vec::new() });
            }
        }

        let entered: FxHashSet<usize> = entries.iter().map(|entry| entry.function).collect();
        let mut calls_of_entries = Vec::new();
        for caller in calls.functions() {
            for &callee in calls.callees(caller).iter().filter(|callee| entered.contains(callee)) {
                calls_of_entries.extend(call_between(&summaries, caller, callee));
            }
        }
        let mut recursive_calls = Vec::new();
        let order = calls.callers_first(entries.iter().map(|entry| entry.function), |caller, callee| {
            recursive_calls.extend(call_between(&summaries, caller, callee));
        });

        let mut graph =
            Reachability { roots, summaries, entries, calls_of_entries, recursive_calls, wrong_stages: Vec::new() };
        for first in (0..graph.entries.len()).step_by(BATCH) {
            graph.follow(first, &calls, &order);
        }
        let mut seen = FxHashSet::default();
        graph.wrong_stages.retain(|&(site, _)| seen.insert(site));
        graph
    }

    /// Follows the batch of entry points that starts at `first`. One that enters a cycle in its middle may
    /// miss a part of it, which only costs a warning.
    fn follow(&mut self, first: usize, calls: &CallGraph, order: &[usize]) {
        let mut reachers = vec![0u64; self.summaries.len()];
        for (bit, entry) in self.entries[first..].iter().take(BATCH).enumerate() {
            reachers[entry.function] |= 1 << bit;
        }
        let members = |bits: u64| (0..BATCH).filter(move |bit| bits >> bit & 1 != 0).map(|bit| first + bit);
        let mut users: FxHashMap<&SmolStr, u64> = FxHashMap::default();
        for &function in order {
            let bits = reachers[function];
            if bits == 0 {
                continue;
            }
            for &callee in calls.callees(function) {
                reachers[callee] |= bits;
            }
            for (index, mention) in mentions(&self.summaries, function).iter().enumerate() {
                let site = MentionId { function, mention: index };
                match mention {
                    Mention::Call(_) => {}
                    Mention::Global(name) => {
                        let known = users.entry(name).or_default();
                        for entry in members(bits & !*known) {
                            self.entries[entry].globals.push(site);
                        }
                        *known |= bits;
                    }
                    Mention::Limit(limit) => {
                        let outsider =
                            members(bits).find(|&entry| !limit.models().contains(&self.entries[entry].model));
                        self.wrong_stages.extend(outsider.map(|entry| (site, entry)));
                    }
                }
            }
        }
    }
}

fn mentions(summaries: &[Option<Arc<FunctionSummary>>], function: usize) -> &[Mention] {
    summaries[function].as_ref().map_or(&[], |summary| &summary.mentions)
}

fn callees(summaries: &[Option<Arc<FunctionSummary>>], caller: usize) -> impl Iterator<Item = &SmolStr> {
    mentions(summaries, caller).iter().filter_map(|mention| match mention {
        Mention::Call(name) => Some(name),
        Mention::Global(_) | Mention::Limit(_) => None,
    })
}

fn call_between(summaries: &[Option<Arc<FunctionSummary>>], caller: usize, callee: usize) -> Option<MentionId> {
    let call = Mention::Call(summaries[callee].as_ref()?.name.clone());
    Some(MentionId { function: caller, mention: mentions(summaries, caller).binary_search(&call).ok()? })
}
