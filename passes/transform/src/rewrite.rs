//! The rewriter. It knows no dialect.
//!
//! [`Patterns`] replace an op by new ops, which are rewritten in turn until none matches. A [`TypeRule`] has a value
//! stand as several, or none, and the ops that only pass values on follow it by themselves.
//!
//! A [`sweep`] visits each op of a body once. It leaves the blocks as they are and collects [`changes`], which go in
//! together at the end, so the cost is linear in the ops that there are and the ops that are made.

mod carry;
mod changes;
mod growth;
mod refusal;
mod rewriter;
mod sweep;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use smol_str::SmolStr;
use spirl_ir::{Body, Op, OpId, Type, ValueId};

pub(crate) use self::changes::{Anchor, Changes};
use self::growth::Growth;
pub(crate) use self::refusal::{Refusal, fail_at_first, note_each};
pub(crate) use self::rewriter::Rewriter;
use self::sweep::Sweep;
use crate::context::Context;
use crate::pass::Attempt;

/// The error says why an op cannot be rewritten, and completes "because ...".
pub(crate) type Rewritten<T> = Result<T, String>;

pub(crate) type Values = SmallVec<[ValueId; 2]>;

/// What stands for one value. It is shared, as an op that reads one part of many should not pay for all.
pub(crate) type Parts = Rc<[ValueId]>;

pub(crate) trait Patterns {
    /// Is asked of every op, and so must be cheap. A function with no match is left untouched.
    fn matches(&self, op: Op<'_>) -> bool;

    /// May fail after creating ops, but not after changing old ones.
    fn rewrite(&mut self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement>;

    fn order(&self) -> Order {
        Order::Repeated
    }
}

/// Which ops the patterns get, and when.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// Definitions come before uses, an op before its regions, and new ops in their turn. An op's operands are
    /// replaced by the time that it comes. New pure ops that nothing reads are dropped.
    Repeated,
    /// Each op comes once, as it was written, and after its regions. A function comes too, before its body, and is
    /// changed in place.
    Once,
}

/// What becomes of an op. The ops that the pattern created go before it, or in its place.
pub(crate) enum Replacement {
    Keep,
    /// For each result, a value of its type or else its parts.
    Results(Vec<Values>),
}

impl Replacement {
    pub(crate) fn erased() -> Replacement {
        Replacement::Results(Vec::new())
    }

    pub(crate) fn value(value: ValueId) -> Replacement {
        Replacement::values([value])
    }

    /// One for each result.
    pub(crate) fn values(values: impl IntoIterator<Item = ValueId>) -> Replacement {
        Replacement::Results(values.into_iter().map(|value| Values::from_slice(&[value])).collect())
    }

    /// Those of the only result.
    pub(crate) fn parts(parts: impl IntoIterator<Item = ValueId>) -> Replacement {
        Replacement::Results(vec![parts.into_iter().collect()])
    }
}

/// Says which values are taken apart. The ops that `split` and `join` create are not rewritten.
pub(crate) trait TypeRule {
    fn splits(&self, ty: &Type) -> bool;

    /// The types that stand for one that [`splits`](Self::splits). It refuses one that has too many to list.
    fn parts(&self, ty: &Type) -> Rewritten<Vec<Type>>;

    /// Whether signatures, calls and returns pass parts on. Those of a kernel never do.
    fn crosses_calls(&self) -> bool {
        true
    }

    /// Takes apart a value that stays whole, such as a kernel's argument, for one use.
    fn split(&self, rw: &mut Rewriter<'_>, whole: ValueId) -> Rewritten<Values> {
        Err(format!("spirl cannot take apart the `{}` that it is given", rw.type_of(whole)))
    }

    /// Puts a value together again, for an op that stays.
    fn join(&self, _rw: &mut Rewriter<'_>, _parts: &[ValueId], ty: &Type) -> Rewritten<ValueId> {
        Err(format!("spirl cannot convert it for `{ty}`"))
    }
}

/// Rewrites a body and those inside it, and fails if an op is refused.
pub(crate) fn rewrite_all(
    body: &mut Body,
    cx: &mut Context<'_>,
    patterns: &mut dyn Patterns,
    types: Option<&dyn TypeRule>,
) -> Attempt {
    let refusals = Rewriting::new(patterns, types).nested(body, cx)?;
    fail_at_first(refusals, cx)
}

/// Rewrites what it can of a body and those inside it, and leaves a note at each op that is refused.
pub(crate) fn rewrite_some(body: &mut Body, cx: &mut Context<'_>, patterns: &mut dyn Patterns) -> Attempt {
    let refusals = Rewriting::new(patterns, None).nested(body, cx)?;
    note_each(refusals, cx);
    Ok(())
}

/// Rewrites one body, and not those inside it.
pub(crate) fn rewrite_body(body: &mut Body, cx: &Context<'_>, patterns: &mut dyn Patterns) -> Vec<Refusal> {
    Sweep::run(body, cx, &mut Rewriting::new(patterns, None))
}

/// What the sweeps of all bodies share.
struct Rewriting<'a> {
    patterns: &'a mut dyn Patterns,
    types: Option<&'a dyn TypeRule>,
    growth: Growth,
    /// The functions whose signatures the type rule leaves alone.
    kernels: FxHashSet<SmolStr>,
}

impl<'a> Rewriting<'a> {
    fn new(patterns: &'a mut dyn Patterns, types: Option<&'a dyn TypeRule>) -> Rewriting<'a> {
        Rewriting { patterns, types, growth: Growth::default(), kernels: FxHashSet::default() }
    }

    fn nested(&mut self, body: &mut Body, cx: &mut Context<'_>) -> Attempt<Vec<Refusal>> {
        if self.types.is_some() {
            let kernels = body.stubs().filter(|stub| carry::is_called_by_host(stub.resolved()));
            self.kernels.extend(kernels.filter_map(Op::symbol_name).cloned());
        }
        // Entering a body copies it.
        let stubs = body.stubs().filter(|&stub| cx.is_in_focus(stub) && self.has_nested_work(stub.resolved().body));
        let mut refusals = Vec::new();
        for stub in stubs.map(|stub| stub.id).collect::<Vec<OpId>>() {
            let inner = cx.enter(body, stub, |inner, cx| self.nested(inner, cx))?;
            refusals.extend(inner.into_iter().map(|refusal| refusal.outside(body.op(stub))));
        }
        if self.has_work(body) {
            refusals.append(&mut Sweep::run(body, cx, self));
        }
        Ok(refusals)
    }

    fn has_nested_work(&self, body: &Body) -> bool {
        self.has_work(body) || body.inners().any(|inner| self.has_nested_work(&inner.body))
    }

    fn has_work(&self, body: &Body) -> bool {
        let root = body.root();
        let mut found = self.types.is_some_and(|rule| carry::changes_signature(root, rule));
        root.walk(&mut |op| {
            found = found
                || op != root && op.inner().is_none() && self.patterns.matches(op)
                || self.types.is_some_and(|rule| carry::passes_on_parts(op, rule));
        });
        found
    }
}
