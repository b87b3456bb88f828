//! Lowers the `affine` dialect to `arith`, `memref`, `vector` and `scf`.

mod indices;
mod reductions;

use super::VERIFIED;
use spirl_ir::loops::{AffineRange, Application};
use spirl_ir::ops::Family;
use spirl_ir::{Attrs, BlockId, Body, NewOp, Op, OpId, OpKind, ValueId, keys};

use self::indices::{Expressions, delinearize, linearize};
use crate::context::Context;
use crate::pass::Attempt;
use crate::rewrite::{Patterns, Replacement, Rewriter, Rewritten, Values, rewrite_all};

/// Earlier releases have an `scf.reduce` for each value, and then an `scf.yield`.
const ONE_REDUCE_SINCE: u8 = 18;

pub(crate) fn lower(module: &mut Body, cx: &mut Context<'_>) -> Attempt {
    rewrite_all(module, cx, &mut Affine, None)
}

pub(crate) struct Affine;

impl Patterns for Affine {
    fn matches(&self, op: Op<'_>) -> bool {
        match op.family() {
            // The op that it yields to sees to it.
            Family::Affine => op.kind() != OpKind::AffineYield,
            Family::Opaque => op.name().starts_with("affine."),
            _ => false,
        }
    }

    fn rewrite(&mut self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        match rw.source().kind() {
            OpKind::AffineApply | OpKind::AffineMin => computation(rw, OpKind::ArithMinSI),
            OpKind::AffineMax => computation(rw, OpKind::ArithMaxSI),
            OpKind::AffineLoad => access(rw, OpKind::MemRefLoad),
            OpKind::AffineStore => access(rw, OpKind::MemRefStore),
            OpKind::AffineVectorLoad => access(rw, OpKind::VecLoad),
            OpKind::AffineVectorStore => access(rw, OpKind::VecStore),
            OpKind::AffinePrefetch => access(rw, OpKind::MemRefPrefetch),
            OpKind::AffineFor => for_loop(rw),
            OpKind::AffineIf => conditional(rw),
            OpKind::AffineParallel => parallel(rw),
            OpKind::AffineDelinearize => Ok(Replacement::values(delinearize(rw))),
            OpKind::AffineLinearize => Ok(Replacement::value(linearize(rw))),
            _ => Err("spirl has no lowering for it".to_owned()),
        }
    }
}

fn map_of(rw: &Rewriter<'_>) -> Expressions {
    Expressions::of(rw.source().application().expect(VERIFIED))
}

fn computation(rw: &mut Rewriter<'_>, choose: OpKind) -> Rewritten<Replacement> {
    map_of(rw).extreme(rw, choose).map(Replacement::value)
}

fn access(rw: &mut Rewriter<'_>, kind: OpKind) -> Rewritten<Replacement> {
    let indices = map_of(rw).values(rw)?;
    let op = rw.source();
    let first = op.application().expect(VERIFIED).inputs.first_use;
    let is_kept = |name: &str| name != keys::MAP && op.def().signature().is_property(name);
    let attrs = op.attrs().iter().filter(|(name, _)| is_kept(name)).map(|(name, value)| (name.clone(), value.clone()));
    let new = NewOp::new(kind).operands(op.uses()[..first].iter().copied()).operands(indices);
    let new = new.attrs(&attrs.collect::<Attrs>()).results(op.result_types());
    let new = rw.emit.op(new);
    Ok(Replacement::values(rw.results_of(new)))
}

/// Gives a new op results of the types and the name of an old one's.
fn with_results(new: NewOp, old: Op<'_>) -> NewOp {
    new.results(old.result_types()).named(old.results().next().map_or("", |result| result.name()))
}

/// A counter's range, apart from the op that it is read from.
struct Range {
    lower: Expressions,
    upper: Expressions,
    step: i64,
}

impl Range {
    fn of(AffineRange { lower, upper, step }: AffineRange<'_>) -> Rewritten<Range> {
        if step <= 0 {
            return Err("its step is not positive".to_owned());
        }
        Ok(Range { lower: Expressions::of(lower), upper: Expressions::of(upper), step })
    }

    fn values(&self, rw: &mut Rewriter<'_>) -> Rewritten<[ValueId; 3]> {
        let lower = self.lower.extreme(rw, OpKind::ArithMaxSI)?;
        let upper = self.upper.extreme(rw, OpKind::ArithMinSI)?;
        Ok([lower, upper, rw.index(self.step)])
    }
}

fn for_loop(rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
    let bounds = Range::of(rw.source().affine_range().expect(VERIFIED))?.values(rw)?;
    let new = NewOp::new(OpKind::ScfFor).operands(bounds).operands(rw.group("initial"));
    Ok(with_regions(rw, new))
}

fn conditional(rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
    let (constraints, inputs) = rw.source().constraints().expect(VERIFIED);
    let predicates: Vec<&str> = constraints.iter().map(|each| if each.is_equality { "eq" } else { "sge" }).collect();
    let exprs: Vec<_> = constraints.iter().map(|each| each.expr.clone()).collect();
    let values = Expressions::of(Application { exprs: &exprs, inputs }).values(rw)?;
    let zero = rw.index(0);
    let mut all_hold = rw.bool(true);
    for (value, predicate) in values.into_iter().zip(predicates) {
        let holds = rw.compare(predicate, value, zero);
        all_hold = rw.and(all_hold, holds);
    }
    Ok(with_regions(rw, NewOp::new(OpKind::ScfIf).operands([all_hold])))
}

/// Creates an op of `scf` that takes over the source's results and regions.
fn with_regions(rw: &mut Rewriter<'_>, new: NewOp) -> Replacement {
    let new = rw.emit.op(with_results(new, rw.source()));
    rw.emit.move_regions(new);
    let ends = rw.emit.body.op(new).children().filter(|op| op.kind() == OpKind::AffineYield);
    for end in ends.map(|end| end.id).collect::<Vec<OpId>>() {
        rw.emit.body.set_kind(end, OpKind::ScfYield);
    }
    Replacement::values(rw.results_of(new))
}

fn parallel(rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
    let op = rw.source();
    let ranges: Vec<Range> =
        op.affine_ranges().expect(VERIFIED).into_iter().map(Range::of).collect::<Rewritten<_>>()?;
    let (kinds, types) = (op.reduction_kinds().expect(VERIFIED), op.result_types());
    let body: BlockId = op.entry_block().expect(VERIFIED).id;
    if ranges.is_empty() {
        return Ok(Replacement::values(rw.inline(body, &[])));
    }
    let bounds: Vec<[ValueId; 3]> = ranges.iter().map(|range| range.values(rw)).collect::<Rewritten<_>>()?;
    let reductions = kinds.into_iter().zip(&types).map(|(kind, ty)| reductions::find(kind, ty));
    let reductions: Vec<_> = reductions.collect::<Rewritten<_>>()?;
    let initial: Values = reductions.iter().map(|(_, neutral)| rw.constant(neutral.clone())).collect();
    let mut new = with_results(NewOp::new(OpKind::ScfParallel), rw.source());
    for slot in 0..3 {
        new = new.group(bounds.iter().map(|range| range[slot]));
    }
    let new = rw.emit.op(new.group(initial));
    rw.emit.move_regions(new);

    let mut ops = rw.emit.body.take_ops(body);
    let end = ops.pop_if(|last| rw.emit.body.op(*last).kind() == OpKind::AffineYield);
    let yielded: Values = end.map_or_else(Values::new, |end| rw.emit.body.op(end).uses().into());
    rw.emit.body.append_ops(body, ops);
    let combiners: Vec<OpKind> = reductions.into_iter().map(|(combiner, _)| combiner).collect();
    rw.fill(body, |rw| {
        if rw.settings.release.number() >= ONE_REDUCE_SINCE {
            return reduce(rw, &yielded, &combiners);
        }
        for (&value, &combiner) in yielded.iter().zip(&combiners) {
            reduce(rw, &[value], &[combiner]);
        }
        rw.emit.op(NewOp::new(OpKind::ScfYield));
    });
    Ok(Replacement::values(rw.results_of(new)))
}

/// An `scf.reduce` that combines each value by one op.
fn reduce(rw: &mut Rewriter<'_>, values: &[ValueId], combiners: &[OpKind]) {
    let reduce = rw.emit.op(NewOp::new(OpKind::ScfReduce).operands(values.iter().copied()));
    for (&value, &combiner) in values.iter().zip(combiners) {
        let (block, arguments) = rw.add_block(reduce, &[rw.type_of(value), rw.type_of(value)]);
        rw.fill(block, |rw| {
            let combined = rw.arith(combiner, arguments[0], arguments[1]);
            rw.emit.op(NewOp::new(OpKind::ScfReduceReturn).operands([combined]));
        });
    }
}
