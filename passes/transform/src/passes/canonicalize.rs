//! `canonicalize`: folds constants, applies identities, and removes what is dead.
//!
//! A round sweeps a body once, definitions before uses, and rewrites each op until no rule fits. A chain of
//! folds therefore takes one round, however long it is. A further round is needed only where a removal
//! lets a rule fit.

mod arith;
mod arithmetic;
mod bits;
mod chains;
mod composites;
mod constants;
mod dead;
mod extended;
mod lanes;
mod logic;
mod rewrite;
mod selection;
mod sweep;
#[cfg(test)]
mod tests;
mod unreachable;

use spirl_ir::Body;

pub(super) use self::rewrite::Rewrite;
use self::rewrite::Rule;
use crate::context::{Context, fail};
use crate::pass::Attempt;
use crate::{Goal, Pass, PassOption};

pub static CANONICALIZE: Pass = Pass {
    name: "canonicalize",
    summary: "Folds constants, applies identities, and removes dead ops, blocks and block arguments.",
    options: &[
        PassOption {
            name: "region-simplify",
            default: "normal",
            summary: "`disabled` keeps unreachable blocks and dead block arguments; `aggressive` is read as `normal`.",
            check: |value| match value {
                "disabled" | "normal" | "aggressive" | "false" | "true" => Ok(()),
                _ => Err("expected `disabled`, `normal` or `aggressive`".to_owned()),
            },
        },
        PassOption {
            name: "max-iterations",
            default: "10",
            summary: "The most rounds over a function, or -1 for no limit.",
            check: |value| limit(value).map(drop),
        },
        PassOption {
            name: "max-num-rewrites",
            default: "-1",
            summary: "The most rewrites in one round, or -1 for no limit.",
            check: |value| limit(value).map(drop),
        },
        PassOption::switch("test-convergence", "false", "Fails if the last round still changed something."),
        PassOption::switch("top-down", "true", "Has no effect: definitions always come before their uses."),
        PassOption {
            name: "disable-patterns",
            default: "",
            summary: "The patterns to leave out, with commas between them.",
            check: |_| Ok(()),
        },
        PassOption {
            name: "enable-patterns",
            default: "",
            summary: "The only patterns to apply, with commas between them.",
            check: |_| Ok(()),
        },
    ],
    run,
};

/// The rules that always apply.
const FOLDS: &[Rule] = &[arithmetic::fold, bits::fold, logic::fold, composites::fold, chains::bitcast, arith::fold];

/// The rules that options can turn off, under MLIR's labels.
const PATTERNS: &[(&str, Rule)] = &[
    ("CombineChainedAccessChain", chains::access_chain),
    ("UModSimplification", chains::remainder),
    ("ConvertLogicalNotOf", logic::negated_comparison),
    ("IAddCarryFold", extended::add),
    ("MulExtendedFold", extended::multiply),
    ("UMulExtendedOpXOne", extended::multiply_by_one),
];

const SELECTION_PATTERN: &str = "ConvertSelectionOpToSelect";

/// What to do besides folding, and for how long.
pub(super) struct Plan {
    patterns: Vec<Rule>,
    flattens_selections: bool,
    simplifies_regions: bool,
    rounds: usize,
    rewrites_per_round: usize,
}

impl Plan {
    pub(super) fn with_patterns(patterns: Vec<Rule>) -> Plan {
        Plan {
            patterns,
            flattens_selections: false,
            simplifies_regions: true,
            rounds: 10,
            rewrites_per_round: usize::MAX,
        }
    }

    fn from_options(cx: &Context<'_>) -> Plan {
        let (enabled, disabled) = (cx.option("enable-patterns"), cx.option("disable-patterns"));
        // MLIR's labels are C++ names, whose qualifiers differ between its builds.
        let is_on = |label: &str| (enabled.is_empty() || enabled.contains(label)) && !disabled.contains(label);
        let limit = |option: &str| limit(cx.option(option)).expect("the option was checked");
        Plan {
            patterns: PATTERNS.iter().filter(|(label, _)| is_on(label)).map(|&(_, rule)| rule).collect(),
            flattens_selections: is_on(SELECTION_PATTERN),
            simplifies_regions: !matches!(cx.option("region-simplify"), "disabled" | "false"),
            rounds: limit("max-iterations"),
            rewrites_per_round: limit("max-num-rewrites"),
        }
    }
}

fn limit(value: &str) -> Result<usize, String> {
    match value {
        "-1" => Ok(usize::MAX),
        _ => value.parse().map_err(|_| "expected a count, or -1 for no limit".to_owned()),
    }
}

fn run(body: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let plan = Plan::from_options(cx);
    cx.each_body(body, &mut |body, cx| {
        if !simplify(body, cx, &plan) && cx.is_on("test-convergence") {
            return fail(body.root(), format!("this is still changing after `max-iterations={}`", plan.rounds));
        }
        Ok(())
    })
}

/// Simplifies one body, and tells whether it has settled.
pub(super) fn simplify(body: &mut Body, cx: &Context<'_>, plan: &Plan) -> bool {
    (0..plan.rounds).any(|_| {
        if cx.settings.goal == Goal::LikeMlir && cx.settings.focus.is_none() {
            constants::gather(body);
        }
        let mut changed = sweep::sweep(body, cx, plan);
        changed |= plan.simplifies_regions && unreachable::remove(body, cx);
        changed |= dead::remove(body, cx, plan.simplifies_regions);
        !changed
    })
}
