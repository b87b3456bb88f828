//! Converts some ops of a body and leaves the others, with casts where the two kinds meet.
//!
//! A value that a converted op reads is cast once, right after its definition. A converted op becomes the
//! last op of its own replacement, so it keeps its id, and its result keeps its name and its type.

use rustc_hash::FxHashMap;
use spirl_ir::{BlockId, Body, Op, OpId, OpKind, Origin, Replacements, Type, ValueId};

use super::Converted;
use crate::Goal;
use crate::context::Context;
use crate::emit::Emitter;

/// Writes the replacement of one op.
pub(crate) struct Rewriter<'a> {
    pub(crate) emit: Emitter<'a>,
    pub(crate) op: OpId,
    borders: &'a mut Borders,
}

#[derive(Default)]
struct Borders {
    /// What stands for a value among converted ops.
    converted: FxHashMap<(ValueId, Anchor), ValueId>,
    /// The casts to put at each place, the last one first.
    casts: FxHashMap<Anchor, Vec<OpId>>,
    /// The ops that only change a value's type, and are dropped if nothing reads them.
    conversions: Vec<OpId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Anchor {
    After(OpId),
    StartOf(BlockId),
}

/// Gives each op that `is_chosen` to `convert`, which returns the replacement of the op's result, if it has one.
/// `convert` must not create anything before it fails.
pub(crate) fn convert_ops(
    body: &mut Body,
    cx: &mut Context<'_>,
    is_chosen: fn(Op<'_>) -> bool,
    mut convert: impl FnMut(&mut Rewriter<'_>, &Context<'_>) -> Converted<Option<ValueId>>,
) {
    let mut chosen = Vec::new();
    body.root().walk(&mut |op| chosen.extend((is_chosen(op) && cx.is_in_focus(op)).then_some(op.id)));
    let (mut borders, mut replacements, first_new) = (Borders::default(), Replacements::default(), body.op_bound());
    let mut replaced = FxHashMap::default();
    for op in chosen {
        let mut rewriter = Rewriter { emit: Emitter::new(body, op), op, borders: &mut borders };
        match convert(&mut rewriter, cx) {
            Ok(result) => _ = replaced.insert(op, rewriter.finish(result, &mut replacements)),
            Err(reason) => cx.skip(body.op(op), format!("`{}` is not converted, because {reason}", body.op(op).name())),
        }
    }
    if replaced.is_empty() {
        return;
    }
    for block in body.live_blocks() {
        let mut casts = |anchor| borders.casts.remove(&anchor).into_iter().flatten().rev();
        let mut ops: Vec<OpId> = casts(Anchor::StartOf(block)).collect();
        for op in body.take_ops(block) {
            match replaced.remove(&op) {
                Some(replacement) => ops.extend(replacement),
                None => ops.push(op),
            }
            ops.extend(casts(Anchor::After(op)));
        }
        body.append_ops(block, ops);
    }
    body.replace_uses(&mut replacements);

    // MLIR leaves the constants that folding made needless.
    let is_needless = |op: Op<'_>| op.kind() == OpKind::Constant && op.id.index() >= first_new;
    drop_unread(body, &borders.conversions, |op| cx.settings.goal == Goal::Complete && is_needless(op));
}

/// Erases those of `conversions` that nothing reads in the end, and any other unread op that `is_optional`.
fn drop_unread(body: &mut Body, conversions: &[OpId], is_optional: impl Fn(Op<'_>) -> bool) {
    let (mut uses, mut is_dropped) = (body.use_counts(), vec![false; body.op_bound()]);
    for op in conversions.iter().rev().map(|&op| body.op(op)) {
        if uses[op.result().id.index()] == 0 {
            op.uses().iter().for_each(|used| uses[used.index()] -= 1);
            is_dropped[op.id.index()] = true;
        }
    }
    body.retain_ops(|op| !(is_dropped[op.id.index()] || is_optional(op) && uses[op.result().id.index()] == 0));
}

impl Rewriter<'_> {
    /// One of the op's operands, in its converted type.
    pub(crate) fn operand(&mut self, index: usize, ty: &Type) -> ValueId {
        let value = self.emit.body.op(self.op).operand(index);
        if value.ty() == ty {
            return value.id;
        }
        let (value, anchor) = (value.id, self.anchor(value.id));
        let known = self.borders.converted.get(&(value, anchor));
        if let Some(&known) = known.filter(|&&known| self.emit.body.value(known).ty() == ty) {
            return known;
        }
        let name = self.emit.name_after(value, if ty.as_pointer().is_some() { "ptr" } else { "cast" });
        let cast = self.emit.cast(OpKind::ConversionCast, value, ty, &name);
        let op = self.emit.ops.pop();
        self.borders.casts.entry(anchor).or_default().extend(op);
        self.borders.conversions.extend(op);
        self.borders.converted.insert((value, anchor), cast);
        cast
    }

    /// The first place at which a value is defined.
    fn anchor(&self, value: ValueId) -> Anchor {
        let user = self.emit.body.op(self.op);
        match self.emit.body.value(value).origin() {
            Origin::Result(op) => Anchor::After(op),
            Origin::Argument(block) => Anchor::StartOf(block),
            origin => {
                let mut regions =
                    std::iter::successors(Some(user), |op| op.parent()).filter_map(|op| Some(op.block()?.region()));
                let region = regions.find(|region| origin == Origin::Header(region.op().id));
                Anchor::StartOf(region.and_then(|region| region.entry()).expect("the value is in scope").id)
            }
        }
    }

    /// Has the ops that `work` creates for the result's sake dropped again if nothing reads it.
    pub(crate) fn if_read(&mut self, work: impl FnOnce(&mut Emitter<'_>) -> ValueId) -> ValueId {
        let first = self.emit.ops.len();
        let value = work(&mut self.emit);
        self.borders.conversions.extend(&self.emit.ops[first..]);
        value
    }

    /// The ops that take the place of the converted one.
    fn finish(mut self, result: Option<ValueId>, replacements: &mut Replacements) -> Vec<OpId> {
        let old = self.emit.body.op(self.op).results().next().map(|old| (old.id, old.ty().clone()));
        let mut result = result.zip(old);
        if let Some((new, (old, ty))) = result.as_mut().filter(|(new, (_, ty))| self.emit.type_of(*new) != *ty) {
            self.borders.converted.insert((*old, Anchor::After(self.op)), *new);
            *new = self.if_read(|emit| emit.cast(OpKind::ConversionCast, *new, ty, ""));
        }
        let Rewriter { emit: Emitter { body, mut ops, .. }, op, borders } = self;
        let new_results = result.iter().map(|(new, _)| *new);
        let can_become = |last: Op<'_>| last.regions().len() == 0 && last.results().map(|each| each.id).eq(new_results);
        match (ops.last().map(|&last| body.op(last)).filter(|&last| can_become(last)), result) {
            (Some(last), _) => {
                let (last, kind, operands, attrs) = (last.id, last.kind(), last.uses().to_vec(), last.attrs().clone());
                body.set_kind(op, kind);
                body.set_operands(op, operands);
                *body.attrs_mut(op) = attrs;
                for listed in [ops.last_mut(), borders.conversions.last_mut()].into_iter().flatten() {
                    *listed = if *listed == last { op } else { *listed };
                }
            }
            (None, Some((new, (old, _)))) => replacements.insert(old, new),
            (None, None) => {}
        }
        ops
    }
}
