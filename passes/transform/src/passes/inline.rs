//! `inline`: replaces calls with the bodies of their callees.
//!
//! Functions are finished callees first, so a body is copied only once it has no call left to inline. The
//! exception is a private function with a single use, which is copied as it stands and finished inside its
//! caller. Otherwise a chain of those would be copied once for each link, only to be erased.

mod budget;
mod callee;
mod splice;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashSet;
use smol_str::SmolStr;
use spirl_ir::ops::Traits;
use spirl_ir::{Body, CallGraph, Op, OpId};

use self::budget::Budget;
use self::callee::Callee;
use super::symbol_dce::{erase_unused, is_discardable};
use crate::context::Context;
use crate::pass::Attempt;
use crate::pipeline::is_named;
use crate::symbols::each_reference;
use crate::{Pass, PassOption, Pipeline};

pub static INLINE: Pass = Pass {
    name: "inline",
    summary: "Replace calls with the bodies of their callees",
    options: &[
        PassOption {
            name: "default-pipeline",
            default: "canonicalize",
            summary: "The passes that clean up each function",
            check: |value| Pipeline::parse_list(value).map(drop),
        },
        PassOption {
            name: "op-pipelines",
            default: "",
            summary: "The same for particular kinds of function, as in spirv.func(cse)",
            check: |value| Pipeline::parse_anchored(value).map(drop),
        },
        PassOption::switch("disable-simplify", "false", "Clean up nothing"),
        PassOption {
            name: "inlining-threshold",
            default: "-1",
            summary: "The largest callee, in percent of its caller's ops, or -1 for any",
            check: whole_number,
        },
        PassOption {
            name: "max-iterations",
            default: "4",
            summary: "Has no effect: one round inlines all that can be",
            check: whole_number,
        },
    ],
    run,
};

fn whole_number(value: &str) -> Result<(), String> {
    value.parse::<i64>().map(drop).map_err(|_| "expected a whole number".to_owned())
}

fn run(body: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let modules = body.stubs().filter(|&stub| stub.is(Traits::MODULE) && cx.is_in_focus(stub));
    for module in modules.map(|stub| stub.id).collect::<Vec<_>>() {
        cx.enter(body, module, run)?;
    }
    // Modules of other dialects have no bodies of their own, so one body may hold several.
    let mut seen = FxHashSet::default();
    let holders = body.stubs().filter(|stub| stub.is(Traits::FUNCTION)).filter_map(Op::parent);
    for holder in holders.map(|holder| holder.id).filter(|&holder| seen.insert(holder)).collect::<Vec<_>>() {
        Inliner::new(body.op(holder), cx).with_options(cx).run(body, cx)?;
        erase_unused(body, holder, |op| may_go(op, cx));
    }
    Ok(())
}

/// Inlines the calls of some of a module's functions, and cleans up nothing. To meet the limit is a failure.
pub(super) fn inline_required(module: &mut Body, required: &FxHashSet<SmolStr>, cx: &mut Context<'_>) -> Attempt {
    let mut inliner = Inliner::new(module.root(), cx);
    let is_required = |op: OpId| module.op(op).symbol_name().is_some_and(|name| required.contains(name));
    inliner.required = Some(inliner.functions.iter().copied().map(is_required).collect());
    inliner.run(module, cx)?;
    erase_unused(module, module.root().id, |op| may_go(op, cx));
    Ok(())
}

fn may_go(op: Op<'_>, cx: &Context<'_>) -> bool {
    let is_defined = op.is(Traits::FUNCTION) && op.resolved().children().next().is_some();
    is_defined && is_discardable(op) && cx.settings.focus.is_none_or(|focus| focus.contains_range(cx.in_file(op)))
}

/// The state of inlining in one module.
struct Inliner {
    graph: CallGraph,
    /// Those of the graph. Each is a stub, or a function of another dialect.
    functions: Vec<OpId>,
    /// For each, how many calls and other mentions of its name there are.
    references: Vec<usize>,
    /// For each, what inlining it takes, or why its calls stay.
    callees: Vec<Result<Callee, String>>,
    /// If only some functions are to be inlined, whether each is one.
    required: Option<Vec<bool>>,
    budget: Budget,
    threshold: Option<u64>,
    /// Each with the kind of function that it is for. The first that fits is taken.
    clean_ups: Vec<(String, Pipeline)>,
}

impl Inliner {
    fn new(holder: Op<'_>, cx: &Context<'_>) -> Inliner {
        let is_function = |op: &Op<'_>| op.is(Traits::FUNCTION) || op.name().ends_with(".func");
        let functions: Vec<Op<'_>> = holder.children().filter(is_function).collect();
        let graph = CallGraph::of(&functions);
        let mut references = vec![0; functions.len()];
        for op in holder.children() {
            each_reference(op, &mut |name| {
                if let Some(function) = graph.named(name) {
                    references[function] += 1;
                }
            });
        }
        Inliner {
            callees: graph.functions().map(|_| Err("it is recursive".to_owned())).collect(),
            graph,
            functions: functions.iter().map(|function| function.id).collect(),
            references,
            required: None,
            budget: Budget::of(holder, cx),
            threshold: None,
            clean_ups: Vec::new(),
        }
    }

    fn with_options(mut self, cx: &Context<'_>) -> Inliner {
        self.threshold = cx.option("inlining-threshold").parse().ok();
        if !cx.is_on("disable-simplify") {
            self.clean_ups = Pipeline::parse_anchored(cx.option("op-pipelines")).unwrap_or_default();
            let default = Pipeline::parse_list(cx.option("default-pipeline")).unwrap_or_default();
            self.clean_ups.push(("any".to_owned(), default));
        }
        self
    }

    fn run(mut self, module: &mut Body, cx: &mut Context<'_>) -> Attempt {
        let mut postponed = Vec::new();
        for (index, is_recursive) in self.graph.callees_first() {
            let op = self.functions[index];
            let is_postponed = self.references[index] == 1 && may_go(module.op(op), cx);
            if is_postponed {
                postponed.push(index);
            } else {
                self.finish(module, index, cx)?;
            }
            if !is_recursive && self.references[index] > 0 {
                self.callees[index] = Callee::of(module.op(op), !is_postponed);
            }
        }
        for index in postponed.into_iter().rev() {
            if !self.callees[index].as_ref().is_ok_and(|callee| callee.was_inlined) {
                self.finish(module, index, cx)?;
            }
        }
        Ok(())
    }

    /// Inlines the calls in a function, and cleans it up.
    fn finish(&mut self, module: &mut Body, index: usize, cx: &mut Context<'_>) -> Attempt {
        let function = module.op(self.functions[index]);
        let clean_up = self.clean_ups.iter().find(|(kind, _)| is_named(kind, function.name(), cx.settings.release));
        let clean_up = clean_up.map(|(_, pipeline)| pipeline.clone()).unwrap_or_default();
        let has_calls = !self.graph.callees(index).is_empty();
        if !cx.is_in_focus(function) || !has_calls && clean_up.is_empty() {
            return Ok(());
        }
        let mut work = |body: &mut Body, function: OpId, cx: &mut Context<'_>| {
            if has_calls {
                splice::inline_calls(&mut *self, body, function, cx)?;
            }
            clean_up.run_at(body, function, cx)
        };
        match (function.id, function.inner()) {
            (stub, Some(_)) => cx.enter(module, stub, |body, cx| work(body, body.root().id, cx)),
            (foreign, None) => work(module, foreign, cx),
        }
    }
}
