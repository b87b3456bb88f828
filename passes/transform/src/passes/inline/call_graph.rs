//! Which functions of a module call which.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use spirl_ir::ops::Traits;
use spirl_ir::{Op, OpId, OpKind};

use crate::symbols::each_reference;

pub(super) struct CallGraph {
    pub(super) functions: Vec<Function>,
    by_name: FxHashMap<SmolStr, usize>,
}

pub(super) struct Function {
    /// A stub, or a function of another dialect.
    pub(super) op: OpId,
    pub(super) callees: Vec<usize>,
    /// Calls and all other mentions of its name.
    pub(super) references: usize,
}

impl CallGraph {
    pub(super) fn of(holder: Op<'_>) -> CallGraph {
        let is_function = |op: &Op<'_>| op.is(Traits::FUNCTION) || op.name().ends_with(".func");
        let ops: Vec<Op<'_>> = holder.children().filter(is_function).collect();
        let mut graph = CallGraph {
            functions: ops.iter().map(|op| Function { op: op.id, callees: Vec::new(), references: 0 }).collect(),
            by_name: ops.iter().zip(0..).filter_map(|(op, n)| Some((op.symbol_name()?.clone(), n))).collect(),
        };
        for (caller, op) in ops.iter().enumerate() {
            op.resolved().walk(&mut |op| {
                let callee = graph.callee_of(op);
                graph.functions[caller].callees.extend(callee);
            });
        }
        for op in holder.children() {
            each_reference(op, &mut |name| {
                graph.by_name.get(name).iter().for_each(|&&function| graph.functions[function].references += 1);
            });
        }
        graph
    }

    /// The function that an op calls, if it is a call.
    pub(super) fn callee_of(&self, op: Op<'_>) -> Option<usize> {
        let is_call = matches!(op.kind(), OpKind::FunctionCall | OpKind::FuncCall);
        self.by_name.get(is_call.then(|| op.attr("callee"))??.as_symbol()?).copied()
    }

    /// Every function with whether it is recursive, each after those that it calls outside its own cycle.
    /// This is Tarjan's algorithm, with a stack of its own.
    pub(super) fn callees_first(&self) -> Vec<(usize, bool)> {
        const DONE: usize = usize::MAX;
        // For a visited function, the lowest place in `open` that it is known to reach.
        let mut lowest: Vec<Option<usize>> = vec![None; self.functions.len()];
        let (mut order, mut open) = (Vec::new(), Vec::new());
        // The path of calls, each function with its place in `open` and the callees still to look at.
        let mut path = Vec::new();
        for start in 0..self.functions.len() {
            let mut next = Some(start).filter(|&start| lowest[start].is_none());
            loop {
                if let Some(function) = next.take() {
                    lowest[function] = Some(open.len());
                    path.push((function, open.len(), self.functions[function].callees.iter().peekable()));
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
                        let is_cycle = open.len() > place + 1 || self.functions[function].callees.contains(&function);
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
