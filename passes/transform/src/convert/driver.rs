//! Gives each op to the lowering of its dialect, and reports those that stay.

use rustc_hash::FxHashSet;
use spirl_ir::attrs::TargetEnv;
use spirl_ir::enums::MemoryModel;
use spirl_ir::ops::Traits;
use spirl_ir::types::Interned;
use spirl_ir::{Body, Diagnostic, Op, OpId, OpKind, Place, keys};

use super::borders::Borders;
use super::globals::Globals;
use super::{Converted, Rewriter, TypeConverter, Values};
use crate::Goal;
use crate::context::Context;
use crate::emit::Emitter;
use crate::pass::{Attempt, PASS_FAILED};

/// Returns what stands for the op's results. It may fail after creating ops, but not after changing old ones.
type Lowering = fn(&mut Rewriter<'_>) -> Converted<Values>;

type FollowUp = fn(&mut Body, &mut Context<'_>) -> Attempt;

pub(crate) struct Dialect {
    /// Empty for every dialect but `spirv`.
    name: &'static str,
    lower: Lowering,
    follow_up: Option<FollowUp>,
}

impl Dialect {
    pub(crate) const fn new(name: &'static str, lower: Lowering) -> Dialect {
        Dialect { name, lower, follow_up: None }
    }

    /// Adds work to do on each body in which ops of this dialect were converted.
    pub(crate) const fn then(self, follow_up: FollowUp) -> Dialect {
        Dialect { follow_up: Some(follow_up), ..self }
    }

    fn has(&self, op: Op<'_>) -> bool {
        let dialect = op.name().split_once('.').map_or("", |(dialect, _)| dialect);
        dialect == self.name || self.name.is_empty() && !matches!(dialect, "spirv" | "spirl")
    }
}

/// Converts what it can, and leaves a note at each other op of the dialects.
pub(crate) fn convert_some(body: &mut Body, cx: &mut Context<'_>, dialects: &[&Dialect]) -> Attempt {
    for refusal in Driver::run(body, cx, dialects)? {
        cx.note(refusal.note());
    }
    Ok(())
}

/// Fails at the first op of the dialects that cannot be converted, with notes for those that have other reasons.
pub(crate) fn convert_all(body: &mut Body, cx: &mut Context<'_>, dialects: &[&Dialect]) -> Attempt {
    let mut refusals = Driver::run(body, cx, dialects)?;
    let mut reasons = FxHashSet::default();
    refusals.sort_by_key(|refusal| refusal.diagnostic.range.start());
    refusals.retain(|refusal| reasons.insert(refusal.diagnostic.message.clone()));
    let mut refusals = refusals.into_iter();
    let Some(Refusal { name, mut diagnostic }) = refusals.next() else { return Ok(()) };
    for other in refusals {
        cx.note(other.note());
    }
    diagnostic.message = match cx.settings.goal {
        Goal::LikeMlir => format!("failed to legalize operation '{name}', because {}", diagnostic.message),
        Goal::Complete => format!("`{name}` is not converted, because {}", diagnostic.message),
    };
    Err(Box::new(diagnostic))
}

/// An op that stays. The message is only the reason.
struct Refusal {
    name: String,
    diagnostic: Diagnostic,
}

impl Refusal {
    fn of(op: Op<'_>, reason: String) -> Refusal {
        let mut diagnostic = Diagnostic::error(PASS_FAILED, op.range_of(Place::Name), reason);
        diagnostic.op_start = op.range().start();
        Refusal { name: op.name().to_owned(), diagnostic }
    }

    fn note(mut self) -> Diagnostic {
        self.diagnostic.message = format!("`{}` is not converted, because {}", self.name, self.diagnostic.message);
        self.diagnostic
    }
}

struct Driver<'a> {
    dialects: &'a [&'a Dialect],
    packed_widths: Vec<u32>,
    /// The last converter, and the target that it is for.
    types: Option<(Option<Interned<TargetEnv>>, TypeConverter)>,
}

impl Driver<'_> {
    fn run(body: &mut Body, cx: &mut Context<'_>, dialects: &[&Dialect]) -> Attempt<Vec<Refusal>> {
        Driver { dialects, packed_widths: narrow_atomics(body), types: None }.convert_nested(body, cx, None)
    }

    /// Converts a body and those inside it. `outer` belongs to the nearest module around it.
    fn convert_nested(
        &mut self,
        body: &mut Body,
        cx: &mut Context<'_>,
        outer: Option<&mut Globals>,
    ) -> Attempt<Vec<Refusal>> {
        let mut own = body.root().is(Traits::MODULE).then(|| Globals::of(body.root()));
        let mut globals = own.as_mut().or(outer);
        let mut refusals = Vec::new();
        let stubs = body.stubs().filter(|&stub| cx.is_in_focus(stub));
        for (stub, offset) in stubs.filter_map(|stub| Some((stub.id, stub.inner()?.offset))).collect::<Vec<_>>() {
            let inner = cx.enter(body, stub, |inner, cx| self.convert_nested(inner, cx, globals.as_deref_mut()))?;
            body.set_kind(stub, body.op(stub).resolved().kind());
            let shifted = |refusal: Refusal| Refusal { diagnostic: refusal.diagnostic.shifted(offset), ..refusal };
            refusals.extend(inner.into_iter().map(shifted));
        }
        refusals.append(&mut self.convert_body(body, cx, globals)?);
        if let Some(own) = own {
            own.declare(body);
        }
        Ok(refusals)
    }

    fn convert_body(
        &mut self,
        body: &mut Body,
        cx: &mut Context<'_>,
        mut globals: Option<&mut Globals>,
    ) -> Attempt<Vec<Refusal>> {
        let root = body.root().id;
        let mut chosen = Vec::new();
        if !body.root().is(Traits::MODULE) {
            chosen.extend(self.dialect_of(body.root()).map(|dialect| (root, dialect)));
        }
        for op in body.root().children() {
            self.choose(op, cx, &mut chosen);
        }

        let mut borders = Borders::of(body);
        let mut left = Vec::<(OpId, String)>::new();
        let mut was_used = vec![false; self.dialects.len()];
        for (op, dialect) in chosen {
            // A function that stays keeps its returns, though not in MLIR.
            let function_stays = left.first().is_some_and(|&(first, _)| first == root);
            if function_stays && cx.settings.goal == Goal::Complete && is_exit(body.op(op)) {
                continue;
            }
            let target = cx.written_target(body.op(op));
            self.types.take_if(|(known, _)| *known != target);
            let (_, types) = self.types.get_or_insert_with(|| {
                let packed_widths = self.packed_widths.clone();
                (target.clone(), TypeConverter { packed_widths, ..TypeConverter::new(target.as_deref(), cx) })
            });
            let emit = Emitter::new(body, op);
            let globals = globals.as_deref_mut();
            let mut rewriter = Rewriter { emit, types, op, borders: &mut borders, globals };
            match (self.dialects[dialect].lower)(&mut rewriter) {
                Ok(results) => {
                    rewriter.finish(&results);
                    was_used[dialect] = true;
                }
                Err(reason) => left.push((op, reason)),
            }
        }
        if was_used.contains(&true) {
            borders.commit(body, cx.settings.goal);
        }
        left.retain(|&(op, _)| op == root || body.op(op).block().is_some());
        if left.is_empty() {
            let used = self.dialects.iter().zip(was_used).filter(|&(_, was_used)| was_used);
            used.filter_map(|(dialect, _)| dialect.follow_up).try_for_each(|follow_up| follow_up(body, cx))?;
        }
        Ok(left.into_iter().map(|(op, reason)| Refusal::of(body.op(op), reason)).collect())
    }

    /// Lists inner ops before their parent, which is free to move them.
    fn choose(&self, op: Op<'_>, cx: &Context<'_>, chosen: &mut Vec<(OpId, usize)>) {
        if op.inner().is_some() || !cx.is_in_focus(op) {
            return;
        }
        for child in op.children() {
            self.choose(child, cx, chosen);
        }
        // The op that a region yields to converts the terminator too.
        let is_yield = is_exit(op) && op.parent() != Some(op.body.root());
        if !is_yield && op.kind() != OpKind::ConversionCast {
            chosen.extend(self.dialect_of(op).map(|dialect| (op.id, dialect)));
        }
    }

    fn dialect_of(&self, op: Op<'_>) -> Option<usize> {
        self.dialects.iter().position(|dialect| dialect.has(op))
    }
}

/// Whether an op leaves its region.
fn is_exit(op: Op<'_>) -> bool {
    op.is(Traits::TERMINATOR) && op.successors().len() == 0
}

/// The widths of the narrow integers that a whole shader updates atomically. Atomic ops take words, so all its
/// memrefs of these are packed.
fn narrow_atomics(module: &Body) -> Vec<u32> {
    let mut widths = Vec::new();
    if module.root().enum_attr(keys::MEMORY_MODEL) == Some(MemoryModel::GLSL450) {
        let updated = |op: Op<'_>| (op.kind() == OpKind::MemRefAtomic).then(|| op.result().ty().as_int())?;
        for function in module.inners() {
            function.body.root().walk(&mut |op| widths.extend(updated(op).map(|int| int.width)));
        }
    }
    [8, 16].into_iter().filter(|width| widths.contains(width)).collect()
}
