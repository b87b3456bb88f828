//! `convert-scf-to-spirv`: `scf.if` becomes a selection, and `scf.for` and `scf.while` become loops.
//!
//! Results leave a construct through variables, which works in every release.

mod regions;
#[cfg(test)]
mod tests;

use spirl_ir::enums::StorageClass;
use spirl_ir::{Attr, BlockId, Body, NewOp, OpKind, RegionId, Type, ValueId, keys};

use super::{convert_arith, convert_func, convert_index, convert_memref};
use crate::context::Context;
use crate::convert::{Converted, Dialect, SpirvRewriter, Values};
use crate::emit::Emitter;
use crate::pass::Attempt;
use crate::{Goal, Pass};

pub(super) static PASS: Pass = Pass {
    name: "convert-scf-to-spirv",
    summary: "Converts `scf.if`, `scf.for` and `scf.while` to SPIR-V, with the `arith`, `index`, `memref` and `func` ops.",
    options: &[],
    run,
};

pub(super) static DIALECT: Dialect = Dialect::new("scf", lower);

/// The same with `scf.execute_region`, for where `cf` is converted too.
pub(super) static KERNEL_DIALECT: Dialect = Dialect::new("scf", |rewriter| match rewriter.source().kind() {
    OpKind::ScfExecuteRegion => regions::lower(rewriter),
    _ => lower(rewriter),
})
.then(regions::dissolve);

fn run(body: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let mut dialects = vec![&DIALECT, &convert_arith::DIALECT, &convert_index::DIALECT, &convert_memref::DIALECT];
    // A function cannot change without its callers, which a selection of text may leave out.
    if cx.settings.goal == Goal::LikeMlir || cx.settings.focus.is_none() {
        dialects.push(&convert_func::DIALECT);
    }
    convert_memref::convert_with(body, cx, &dialects)
}

fn lower(rewriter: &mut SpirvRewriter<'_>) -> Converted<Values> {
    let lower = match rewriter.source().kind() {
        OpKind::ScfIf => lower_if,
        OpKind::ScfFor => lower_for,
        OpKind::ScfWhile => lower_while,
        _ => return Err("only `scf.if`, `scf.for` and `scf.while` have a conversion".to_owned()),
    };
    let op = rewriter.source();
    let types = rewriter.types;
    let blocks: Vec<Option<BlockId>> = op.regions().map(|region| region.entry().map(|block| block.id)).collect();
    // Nothing may fail once blocks have moved.
    for block in blocks.iter().flatten().map(|&block| op.body.block(block)) {
        if block
            .last_op()
            .is_some_and(|last| last.opaque().is_some() && OpKind::named(last.name()).is_some_and(is_yield))
        {
            return Err("spirl does not know the types that it yields".to_owned());
        }
        let yielded = block.last_op().filter(|last| is_yield(last.kind())).into_iter().flat_map(|last| last.operands());
        block.arguments().chain(yielded).try_for_each(|value| types.value(value.ty()).map(drop))?;
    }
    let operands = rewriter.operands()?;
    let results = Results::declare(rewriter)?;
    lower(rewriter, &operands, &blocks, &results)?;
    Ok(results.load(rewriter))
}

/// The one block of each region, unless the region is empty.
type RegionBlocks<'a> = &'a [Option<BlockId>];

fn is_yield(kind: OpKind) -> bool {
    matches!(kind, OpKind::ScfYield | OpKind::ScfCondition)
}

/// The variables that carry the results.
struct Results(Values);

impl Results {
    fn declare(rewriter: &mut SpirvRewriter<'_>) -> Converted<Results> {
        let old: Values = rewriter.source().results().map(|result| result.id).collect();
        let declare = |(index, old): (usize, ValueId)| {
            let pointer = Type::pointer(rewriter.result_type(index)?, StorageClass::Function);
            let variable =
                NewOp::new(OpKind::Variable).attr(keys::STORAGE_CLASS, Attr::of_enum(StorageClass::Function));
            let name = rewriter.emit.name_after(old, "var");
            Ok(rewriter.emit.value(variable.result(pointer).named(name)))
        };
        old.into_iter().enumerate().map(declare).collect::<Converted<_>>().map(Results)
    }

    fn stores(&self, values: &[ValueId]) -> impl Iterator<Item = NewOp> {
        self.0.iter().zip(values).map(|(&variable, &value)| NewOp::new(OpKind::Store).operands([variable, value]))
    }

    fn store_at_end(&self, rewriter: &mut SpirvRewriter<'_>, block: BlockId, values: &[ValueId]) {
        rewriter.emit.fill(block, |emit| {
            for store in self.stores(values) {
                emit.op(store);
            }
        });
    }

    fn load(&self, rewriter: &mut SpirvRewriter<'_>) -> Values {
        let names: Vec<String> = rewriter.source().results().map(|result| result.name().to_owned()).collect();
        // MLIR loads the last one first.
        let loads = self.0.iter().zip(names).rev().map(|(&variable, name)| rewriter.emit.load(variable, &name));
        loads.collect::<Values>().into_iter().rev().collect()
    }
}

/// Moves a block to the end of a region, and takes off its terminator. Returns what that yields, converted.
fn adopt(rewriter: &mut SpirvRewriter<'_>, region: RegionId, block: BlockId) -> Converted<Values> {
    let body = &mut *rewriter.emit.body;
    body.take_blocks(body.block(block).region().id);
    body.append_blocks(region, [block]);
    let mut ops = body.take_ops(block);
    let terminator = ops.pop_if(|last| is_yield(body.op(*last).kind()));
    body.append_ops(block, ops);
    let yielded = terminator.map_or_else(Vec::new, |terminator| body.op(terminator).uses().to_vec());
    yielded.into_iter().map(|value| rewriter.value(value)).collect()
}

/// Starts a selection or a loop, with the control that the `scf` op asks for.
fn construct(rewriter: &mut SpirvRewriter<'_>, kind: OpKind) -> RegionId {
    let (written, slot) = match kind {
        OpKind::Loop => ("spirv.loop_control", keys::LOOP_CONTROL),
        _ => ("spirv.selection_control", keys::SELECTION_CONTROL),
    };
    let control = rewriter.source().attr(written).cloned();
    let op = rewriter.emit.op(control.into_iter().fold(NewOp::new(kind), |op, control| op.attr(slot, control)));
    rewriter.emit.body.add_region(op)
}

/// Starts a loop with a header that gets `initial`, and whose arguments stand for those of `model`.
fn start_loop(rewriter: &mut SpirvRewriter<'_>, initial: &[ValueId], model: BlockId) -> (RegionId, BlockId, Values) {
    let region = construct(rewriter, OpKind::Loop);
    let [entry, header] = ["", "header"].map(|name| rewriter.emit.append_block(region, name));
    let types = initial.iter().map(|&value| rewriter.emit.type_of(value)).collect();
    let arguments = rewriter.add_arguments(header, model, types);
    rewriter.replace_arguments(model, &arguments);
    rewriter.emit.jump(entry, header, initial.iter().copied());
    (region, header, arguments)
}

/// The block that goes back to the header. MLIR takes the body for that, which puts all of it into the
/// continue construct, where drivers expect little.
fn continue_block(rewriter: &mut SpirvRewriter<'_>, region: RegionId, body: BlockId) -> BlockId {
    if rewriter.types.goal == Goal::LikeMlir {
        return body;
    }
    let next = rewriter.emit.append_block(region, "continue");
    rewriter.emit.jump(body, next, []);
    next
}

fn lower_if(
    rewriter: &mut SpirvRewriter<'_>,
    operands: &[ValueId],
    arms: RegionBlocks<'_>,
    results: &Results,
) -> Converted<()> {
    let region = construct(rewriter, OpKind::Selection);
    let header = rewriter.emit.append_block(region, "");
    for &arm in arms.iter().flatten() {
        let yielded = adopt(rewriter, region, arm)?;
        results.store_at_end(rewriter, arm, &yielded);
    }
    let merge = rewriter.emit.append_merge(region);
    for &arm in arms.iter().flatten() {
        rewriter.emit.jump(arm, merge, []);
    }
    let arm = |index: usize| arms.get(index).copied().flatten().unwrap_or(merge);
    rewriter.emit.fork(header, operands[0], arm(0), arm(1));
    Ok(())
}

fn lower_for(
    rewriter: &mut SpirvRewriter<'_>,
    operands: &[ValueId],
    blocks: RegionBlocks<'_>,
    results: &Results,
) -> Converted<()> {
    let (&[Some(body)], [lower, upper, step, initial @ ..]) = (blocks, operands) else {
        return Err("it has no body".to_owned());
    };
    let is_signed = rewriter.source().attr(keys::UNSIGNED_CMP).is_none();
    let bits = rewriter.source().operand(0).ty().width();
    if bits == Some(1) {
        return Err("it counts in `i1`, on which SPIR-V has no arithmetic".to_owned());
    }
    let [lower, upper, step] = [*lower, *upper, *step].map(|bound| rewriter.emit.rewiden(bound, bits, is_signed));
    let bounds = rewriter.emit.known(lower).zip(rewriter.emit.known(upper));
    let surely_runs = bounds.is_some_and(|(lower, upper)| lower < upper && (is_signed || lower >= 0));
    // MLIR never does this, so there a loop that does not run yields garbage.
    if !surely_runs {
        for store in results.stores(initial) {
            rewriter.emit.op(store);
        }
    }

    let (region, header, arguments) = start_loop(rewriter, &[&[lower][..], initial].concat(), body);
    let yielded = adopt(rewriter, region, body)?;
    results.store_at_end(rewriter, body, &yielded);
    let last = continue_block(rewriter, region, body);
    let emit = &mut rewriter.emit;
    let counter = arguments[0];
    let less = if is_signed { OpKind::SLessThan } else { OpKind::ULessThan };
    let goes_on = emit.fill(header, |emit| emit.compare(less, counter, upper, "in_range"));
    let next = emit.fill(last, |emit| {
        let next = emit.binary(OpKind::IAdd, counter, step, &emit.name_after(counter, "next"));
        if may_wrap(emit, upper, step, bits, is_signed) { capped(emit, counter, next, upper, step) } else { next }
    });
    emit.jump(last, header, [next].into_iter().chain(yielded));
    let merge = emit.append_merge(region);
    emit.fork(header, goes_on, body, merge);
    Ok(())
}

/// Whether the step after a loop's last turn may overflow, and so land below `upper` again. The counter has `bits`
/// in the source, unless it is an `index`.
fn may_wrap(emit: &Emitter<'_>, upper: ValueId, step: ValueId, bits: Option<u32>, is_signed: bool) -> bool {
    let width = emit.type_of(upper).width().unwrap_or(64);
    let known = |value| emit.known(value).filter(|&known| is_signed || known >= 0).map(i128::from);
    if bits.is_some_and(|bits| bits < width) || known(step) == Some(1) {
        return false;
    }
    let end = 1 << (width - u32::from(is_signed));
    known(upper).zip(known(step)).is_none_or(|(upper, step)| upper + step > end)
}

/// `next`, or `upper` if the step reaches that. The counter is below `upper`, so their distance is exact as unsigned.
fn capped(emit: &mut Emitter<'_>, counter: ValueId, next: ValueId, upper: ValueId, step: ValueId) -> ValueId {
    let left = emit.binary(OpKind::ISub, upper, counter, "left");
    let has_room = emit.compare(OpKind::ULessThan, step, left, "has_room");
    let select = NewOp::new(OpKind::Select).operands([has_room, next, upper]).result(emit.type_of(next));
    emit.value(select.named(emit.name_after(counter, "capped")))
}

fn lower_while(
    rewriter: &mut SpirvRewriter<'_>,
    initial: &[ValueId],
    blocks: RegionBlocks<'_>,
    results: &Results,
) -> Converted<()> {
    let &[Some(before), Some(after)] = blocks else { return Err("one of its regions is empty".to_owned()) };
    // A header cannot hold constructs, so the complete result has one of its own.
    let (region, header) = if rewriter.types.goal == Goal::Complete {
        let (region, header, _) = start_loop(rewriter, initial, before);
        rewriter.emit.jump(header, before, []);
        (region, header)
    } else {
        rewriter.convert_arguments(before)?;
        let region = construct(rewriter, OpKind::Loop);
        let entry = rewriter.emit.append_block(region, "");
        rewriter.emit.jump(entry, before, initial.iter().copied());
        (region, before)
    };
    rewriter.convert_arguments(after)?;
    let (decided, yielded) = (adopt(rewriter, region, before)?, adopt(rewriter, region, after)?);
    let (&goes_on, passed) = decided.split_first().expect("a verified `scf.while` has an `scf.condition`");
    results.store_at_end(rewriter, before, passed);
    let last = continue_block(rewriter, region, after);
    let emit = &mut rewriter.emit;
    emit.jump(last, header, yielded);
    let merge = emit.append_merge(region);
    let branch = NewOp::new(OpKind::BranchConditional).operands([goes_on]);
    emit.end_block(before, branch.successor(after, passed.iter().copied()).successor(merge, []));
    Ok(())
}
