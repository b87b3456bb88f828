//! What each entry point reaches through calls.
//!
//! The graph names places by number and not by offset, so it serves again after any edit that changes
//! neither a function's summary nor the list of entry points.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use spirl_ir::enums::ExecutionModel;

use super::summary::{Mention, Summary};

/// Entry points are followed in batches, each as one bit of a word.
const BATCH: usize = u64::BITS as usize;

/// One of the mentions of one function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Site {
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
    pub(super) globals: Vec<Site>,
}

pub(crate) struct CallGraph {
    roots: Roots,
    summaries: Vec<Option<Arc<Summary>>>,
    pub(super) entries: Vec<Entry>,
    pub(super) calls_of_entries: Vec<Site>,
    /// The calls that close a cycle which an entry point reaches.
    pub(super) recursive_calls: Vec<Site>,
    /// Each op with a limit, and an entry point outside that limit which reaches it.
    pub(super) trespasses: Vec<(Site, usize)>,
}

/// The graphs of an earlier analysis.
#[derive(Default)]
pub(crate) struct CallGraphs<'a> {
    /// The key only finds a candidate, which is then compared.
    candidates: FxHashMap<(usize, Option<&'a SmolStr>), &'a Arc<CallGraph>>,
    standing: Option<&'a Arc<CallGraph>>,
}

impl<'a> CallGraphs<'a> {
    /// For a module in which nothing has changed that `graph` was made from.
    pub(crate) fn standing(graph: Option<&'a Arc<CallGraph>>) -> CallGraphs<'a> {
        CallGraphs { standing: graph, ..CallGraphs::default() }
    }

    pub(crate) fn remember(&mut self, graph: &'a Arc<CallGraph>) {
        let first = graph.summaries.iter().flatten().next();
        self.candidates.insert((graph.summaries.len(), first.map(|summary| &summary.name)), graph);
    }

    pub(super) fn reuse_or_build<'s>(
        &self,
        roots: Roots,
        summaries: impl ExactSizeIterator<Item = Option<&'s Arc<Summary>>> + Clone,
    ) -> Arc<CallGraph> {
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
            _ => Arc::new(CallGraph::build(roots, summaries.map(|summary| summary.cloned()).collect())),
        }
    }
}

/// For each function, its callees and the mentions that name them.
type Calls = Vec<Vec<(usize, usize)>>;

impl CallGraph {
    pub(super) fn mention(&self, site: Site) -> &Mention {
        &mentions(&self.summaries, site.function)[site.mention]
    }

    /// The function and the model of each entry point, with the names of the global variables that it reaches.
    pub(crate) fn reached_globals(&self) -> impl Iterator<Item = (&SmolStr, ExecutionModel, Vec<&SmolStr>)> {
        self.entries.iter().filter_map(|entry| {
            let name = |&site: &Site| if let Mention::Global(name) = self.mention(site) { Some(name) } else { None };
            let function = self.summaries[entry.function].as_ref()?;
            Some((&function.name, entry.model, entry.globals.iter().filter_map(name).collect()))
        })
    }

    fn build(roots: Roots, summaries: Vec<Option<Arc<Summary>>>) -> CallGraph {
        let functions = || summaries.iter().enumerate().filter_map(|(index, summary)| Some((index, summary.as_ref()?)));
        let has_entries = !roots.written.is_empty() || functions().any(|(_, summary)| summary.has_abi);
        let by_name: FxHashMap<&SmolStr, usize> =
            functions().filter(|_| has_entries).map(|(index, summary)| (&summary.name, index)).collect();

        let entry = |function, model, written| Entry { function, model, written, globals: Vec::new() };
        let written = roots.written.iter().enumerate();
        let written =
            written.filter_map(|(index, (name, model))| Some(entry(*by_name.get(name)?, *model, Some(index))));
        let by_abi = functions().filter(|(_, summary)| summary.has_abi);
        let entries: Vec<Entry> = written.chain(by_abi.map(|(index, _)| entry(index, roots.abi_model, None))).collect();

        let callee = |(index, mention): (usize, &Mention)| match mention {
            Mention::Call(name) => Some((*by_name.get(name)?, index)),
            _ => None,
        };
        let callees = |function| mentions(&summaries, function).iter().enumerate().filter_map(callee).collect();
        let calls: Calls = (0..summaries.len()).map(callees).collect();

        let entered: FxHashSet<usize> = entries.iter().map(|entry| entry.function).collect();
        let calls_of_entries = calls.iter().enumerate().flat_map(|(function, calls)| {
            calls
                .iter()
                .filter(|(callee, _)| entered.contains(callee))
                .map(move |&(_, mention)| Site { function, mention })
        });
        let calls_of_entries = calls_of_entries.collect();
        let (order, recursive_calls) = callers_first(&calls, &entries);
        let mut graph =
            CallGraph { roots, summaries, entries, calls_of_entries, recursive_calls, trespasses: Vec::new() };
        (0..graph.entries.len()).step_by(BATCH).for_each(|first| graph.follow(first, &calls, &order));
        let mut seen = FxHashSet::default();
        graph.trespasses.retain(|&(site, _)| seen.insert(site));
        graph
    }

    /// Follows the batch of entry points that starts at `first`. One that enters a cycle in its middle may
    /// miss a part of it, which only costs a warning.
    fn follow(&mut self, first: usize, calls: &Calls, order: &[usize]) {
        let mut reachers = vec![0u64; calls.len()];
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
            calls[function].iter().for_each(|&(callee, _)| reachers[callee] |= bits);
            for (index, mention) in mentions(&self.summaries, function).iter().enumerate() {
                let site = Site { function, mention: index };
                match mention {
                    Mention::Call(_) => {}
                    Mention::Global(name) => {
                        let known = users.entry(name).or_default();
                        members(bits & !*known).for_each(|entry| self.entries[entry].globals.push(site));
                        *known |= bits;
                    }
                    Mention::Limit(limit) => {
                        let outsider =
                            members(bits).find(|&entry| !limit.models().contains(&self.entries[entry].model));
                        self.trespasses.extend(outsider.map(|entry| (site, entry)));
                    }
                }
            }
        }
    }
}

fn mentions(summaries: &[Option<Arc<Summary>>], function: usize) -> &[Mention] {
    summaries[function].as_ref().map_or(&[], |summary| &summary.mentions)
}

/// The functions that entry points reach, each before its callees, and the calls that go against that order.
fn callers_first(calls: &Calls, entries: &[Entry]) -> (Vec<usize>, Vec<Site>) {
    let edges = |function: usize| calls[function].iter().copied();
    let mut back = Vec::new();
    let roots = entries.iter().map(|entry| entry.function);
    let order =
        super::order::reverse_postorder(roots, edges, |function, mention| back.push(Site { function, mention }));
    (order, back)
}
