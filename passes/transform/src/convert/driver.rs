//! Gives each op to the lowering of its dialect, and reports those that stay.

use spirl_ir::attrs::TargetEnv;
use spirl_ir::enums::MemoryModel;
use spirl_ir::ops::{Traits, is_outside_rows};
use spirl_ir::types::Interned;
use spirl_ir::{Body, Op, OpId, OpKind, keys};

use super::globals::Globals;
use super::rewriter::Casts;
use super::{Converted, SpirvRewriter, TypeConverter, Values};
use crate::Goal;
use crate::context::Context;
use crate::emit::Emitter;
use crate::pass::Attempt;
use crate::rewrite::{Order, Patterns, Refusal, Replacement, Rewriter, fail_at_first, note_each, rewrite_body};

/// Returns what stands for the op's results. It may fail after creating ops, but not after changing old ones.
type Lowering = fn(&mut SpirvRewriter<'_>) -> Converted<Values>;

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
    note_each(Driver::run(body, cx, dialects)?, cx);
    Ok(())
}

/// Fails at the first op of the dialects that cannot be converted, with notes for those that have other reasons.
pub(crate) fn convert_all(body: &mut Body, cx: &mut Context<'_>, dialects: &[&Dialect]) -> Attempt {
    fail_at_first(Driver::run(body, cx, dialects)?, cx)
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
        for stub in body.stubs().filter(|&stub| cx.is_in_focus(stub)).map(|stub| stub.id).collect::<Vec<OpId>>() {
            let inner = cx.enter(body, stub, |inner, cx| self.convert_nested(inner, cx, globals.as_deref_mut()))?;
            body.set_kind(stub, body.op(stub).resolved().kind());
            refusals.extend(inner.into_iter().map(|refusal| refusal.outside(body.op(stub))));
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
        globals: Option<&mut Globals>,
    ) -> Attempt<Vec<Refusal>> {
        let dialects = self.dialects;
        let was_used = vec![false; dialects.len()];
        let mut conversion =
            BodyPatterns { driver: self, globals, casts: Casts::default(), was_used, function_stays: false };
        let refusals = rewrite_body(body, cx, &mut conversion);
        for (dialect, was_used) in dialects.iter().zip(conversion.was_used) {
            if let Some(follow_up) = dialect.follow_up.filter(|_| was_used && refusals.is_empty()) {
                follow_up(body, cx)?;
            }
        }
        Ok(refusals)
    }

    fn dialect_of(&self, op: Op<'_>) -> Option<usize> {
        self.dialects.iter().position(|dialect| dialect.has(op))
    }

    fn types_for(&mut self, op: Op<'_>, cx: &Context<'_>) -> &TypeConverter {
        let target = cx.written_target(op);
        self.types.take_if(|(known, _)| *known != target);
        let (_, types) = self.types.get_or_insert_with(|| {
            let packed_widths = self.packed_widths.clone();
            (target.clone(), TypeConverter { packed_widths, ..TypeConverter::new(target.as_deref(), cx) })
        });
        types
    }
}

/// The patterns for one body.
struct BodyPatterns<'a, 'd> {
    driver: &'a mut Driver<'d>,
    globals: Option<&'a mut Globals>,
    casts: Casts,
    /// For each dialect, whether an op of it was converted.
    was_used: Vec<bool>,
    function_stays: bool,
}

impl Patterns for BodyPatterns<'_, '_> {
    fn matches(&self, op: Op<'_>) -> bool {
        // The op that a region yields to converts the terminator too.
        let is_yield = is_exit(op) && op.parent() != Some(op.body.root());
        !is_yield && op.kind() != OpKind::ConversionCast && self.driver.dialect_of(op).is_some()
    }

    fn rewrite(&mut self, rw: &mut Rewriter<'_>) -> Converted<Replacement> {
        // A function that stays keeps its returns, though not in MLIR.
        if self.function_stays && rw.settings.goal == Goal::Complete && is_exit(rw.source()) {
            return Ok(Replacement::Keep);
        }
        if let Some(reason) = why_not_read(rw.source()) {
            return Err(reason);
        }
        let dialect = self.driver.dialect_of(rw.source()).expect("the op has matched");
        let lower = self.driver.dialects[dialect].lower;
        let is_function = rw.source().is(Traits::FUNCTION);
        let first_new = rw.emit.body.op_bound();
        let mut rewriter = SpirvRewriter {
            types: self.driver.types_for(rw.source(), rw.cx),
            emit: Emitter::new(rw.emit.body, rw.op),
            op: rw.op,
            changes: rw.changes,
            casts: &mut self.casts,
            globals: self.globals.as_deref_mut(),
        };
        let results = lower(&mut rewriter).inspect_err(|_| self.function_stays |= is_function)?;
        let results = rewriter.finish(&results, first_new);
        rw.emit.ops = rewriter.emit.ops;
        self.was_used[dialect] = true;
        Ok(Replacement::values(results))
    }

    /// A lowering reads the source's types and defining ops, and is free to move the blocks of its op.
    fn order(&self) -> Order {
        Order::Once
    }
}

/// Why an op that has a row is opaque all the same.
fn why_not_read(op: Op<'_>) -> Option<String> {
    if op.kind() != OpKind::Opaque || OpKind::named(op.name()).is_none() {
        return None;
    }
    let mut types = op.operands().chain(op.results()).map(|value| value.ty());
    Some(match types.find(|ty| is_outside_rows(ty)) {
        Some(ty) => format!("spirl does not convert it on `{ty}`"),
        None => "it has a type, an attribute or a form that spirl does not convert".to_owned(),
    })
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
        let updated = |op: Op<'_>| {
            matches!(op.kind(), OpKind::MemRefAtomic | OpKind::MemRefGenericAtomic)
                .then(|| op.result().ty().as_int())?
        };
        for function in module.inners() {
            function.body.root().walk(&mut |op| widths.extend(updated(op).map(|int| int.width)));
        }
    }
    [8, 16].into_iter().filter(|width| widths.contains(width)).collect()
}
