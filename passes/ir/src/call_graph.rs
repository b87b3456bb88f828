//! Which functions call which.
//!
//! A function goes by its place in the list that the graph is made from. The graph holds no op and no offset, so it
//! stays true through any edit that changes neither a name nor a call.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::graph::reverse_postorder;
use crate::{Attr, Op};

#[derive(Debug, Default)]
pub struct CallGraph {
    by_name: FxHashMap<SmolStr, usize>,
    /// For each function, those that it calls: each once, in the order of their first calls.
    callees: Vec<SmallVec<[usize; 2]>>,
}

impl CallGraph {
    /// Looks through `functions`, which may be stubs. A call of any other function is left out.
    pub fn of(functions: &[Op<'_>]) -> CallGraph {
        CallGraph::from_calls(functions.iter().map(|function| function.symbol_name()), |caller| {
            let mut callees = Vec::new();
            functions[caller].resolved().walk(&mut |op| {
                callees.extend(op.callee());
                // A derived op that names a function has it run, as `OpEnqueueKernel` does.
                callees.extend(op.argument_attrs().filter_map(Attr::as_symbol));
            });
            callees
        })
    }

    /// For a user that already knows the names that each function calls.
    pub fn from_calls<'a, Calls: IntoIterator<Item = &'a SmolStr>>(
        names: impl Iterator<Item = Option<&'a SmolStr>>,
        calls_in: impl Fn(usize) -> Calls,
    ) -> CallGraph {
        let mut graph = CallGraph::default();
        graph.by_name.reserve(names.size_hint().0);
        graph.callees.reserve(names.size_hint().0);
        for (function, name) in names.enumerate() {
            if let Some(name) = name {
                graph.by_name.insert(name.clone(), function);
            }
            graph.callees.push(SmallVec::new());
        }
        let mut last_caller = vec![None; graph.callees.len()];
        for caller in graph.functions() {
            for name in calls_in(caller) {
                if let Some(callee) = graph.named(name)
                    && last_caller[callee] != Some(caller)
                {
                    last_caller[callee] = Some(caller);
                    graph.callees[caller].push(callee);
                }
            }
        }
        graph
    }

    pub fn functions(&self) -> Range<usize> {
        0..self.callees.len()
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// The function that an op calls, if it is a call.
    pub fn callee_of(&self, op: Op<'_>) -> Option<usize> {
        self.named(op.callee()?)
    }

    pub fn callees(&self, function: usize) -> &[usize] {
        &self.callees[function]
    }

    /// For each function, those that call it.
    pub fn callers(&self) -> Vec<Vec<usize>> {
        let mut callers = vec![Vec::new(); self.callees.len()];
        for caller in self.functions() {
            for &callee in self.callees(caller) {
                callers[callee].push(caller);
            }
        }
        callers
    }

    /// `root`, and then each function that it calls, directly or not. The cost is that of the tree alone.
    pub fn call_tree(&self, root: usize) -> Vec<usize> {
        let mut tree = Vec::new();
        let mut pending = vec![root];
        let mut reached = FxHashSet::from_iter([root]);
        while let Some(function) = pending.pop() {
            tree.push(function);
            pending.extend(self.callees(function).iter().rev().filter(|&&callee| reached.insert(callee)));
        }
        tree
    }

    /// The functions that `roots` reach, each before its callees. `close_cycle` is given the caller and the callee
    /// of each call that goes against that order.
    pub fn callers_first(
        &self,
        roots: impl IntoIterator<Item = usize>,
        close_cycle: impl FnMut(usize, usize),
    ) -> Vec<usize> {
        reverse_postorder(roots, |caller| self.callees(caller).iter().map(|&callee| (callee, callee)), close_cycle)
    }

    /// Every function with whether it is recursive, each after those that it calls outside its own cycle.
    /// This is Tarjan's algorithm, with a stack of its own.
    pub fn callees_first(&self) -> Vec<(usize, bool)> {
        const DONE: usize = usize::MAX;
        // For a visited function, the lowest place in `open` that it is known to reach.
        let mut lowest: Vec<Option<usize>> = vec![None; self.callees.len()];
        let mut order = Vec::new();
        let mut open = Vec::new();
        // The path of calls, each function with its place in `open` and the callees still to look at.
        let mut path = Vec::new();
        for start in self.functions() {
            let mut next = Some(start).filter(|&start| lowest[start].is_none());
            loop {
                if let Some(function) = next.take() {
                    lowest[function] = Some(open.len());
                    path.push((function, open.len(), self.callees[function].iter().peekable()));
                    open.push(function);
                }
                let Some((function, place, callees)) = path.last_mut() else { break };
                let (function, place) = (*function, *place);
                match callees.peek() {
                    Some(&&callee) if lowest[callee].is_none() => next = Some(callee),
                    Some(&&callee) => {
                        lowest[function] = lowest[function].min(lowest[callee]);
                        callees.next();
                    }
                    None if lowest[function] == Some(place) => {
                        let is_cycle = open.len() > place + 1 || self.callees[function].contains(&function);
                        for member in open.drain(place..) {
                            lowest[member] = Some(DONE);
                            order.push((member, is_cycle));
                        }
                        path.pop();
                    }
                    None => _ = path.pop(),
                }
            }
        }
        order
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each function is a letter, followed by those that it calls.
    fn graph(functions: &[&str]) -> CallGraph {
        let letters = |function: &&str| function.chars().map(|letter| SmolStr::from_iter([letter])).collect();
        let functions: Vec<Vec<SmolStr>> = functions.iter().map(letters).collect();
        CallGraph::from_calls(functions.iter().map(|names| names.first()), |caller| &functions[caller][1..])
    }

    #[test]
    fn repeated_calls_and_unknown_callees_add_no_edge() {
        let graph = graph(&["acxbc", "bc", "c", "da"]);
        assert_eq!(graph.callees(0), [2, 1]);
        assert_eq!(graph.callers(), [vec![3], vec![0], vec![0, 1], vec![]]);
        assert_eq!(graph.call_tree(0), [0, 2, 1]);
    }

    #[test]
    fn both_orders_tell_of_a_cycle() {
        let graph = graph(&["ab", "bc", "cbd", "d"]);
        let mut closing = Vec::new();
        assert_eq!(graph.callers_first([0], |caller, callee| closing.push((caller, callee))), [0, 1, 2, 3]);
        assert_eq!(closing, [(2, 1)]);
        assert_eq!(graph.callees_first(), [(3, false), (1, true), (2, true), (0, false)]);
    }
}
