//! How the ops that only pass values on follow a type rule: branches, regions and their yields, calls and signatures.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;
use spirl_ir::ops::{Count, Role, Traits};
use spirl_ir::types::Interned;
use spirl_ir::{Attr, Attrs, Block, BlockId, NewOp, Op, OpKind, Type, Value, ValueId, keys};

use super::{Changes, Replacement, Rewriter, Rewritten, TypeRule, Values};

/// Whether a host calls the function, so that its signature is not ours to change.
pub(super) fn is_called_by_host(function: Op<'_>) -> bool {
    function.attr(keys::GPU_KERNEL).is_some() || function.attr(keys::ENTRY_POINT_ABI).is_some()
}

pub(super) fn changes_signature(function: Op<'_>, rule: &dyn TypeRule) -> bool {
    let Some(ty) = function.function_type() else { return false };
    ty.inputs.iter().chain(&ty.results).any(|ty| rule.splits(ty))
        && !is_called_by_host(function)
        && rule.crosses_calls()
}

pub(super) fn has_split_arguments(block: Block<'_>, rule: &dyn TypeRule) -> bool {
    block.arguments().any(|argument| rule.splits(argument.ty()))
}

/// Whether the rule may change an op even if no pattern matches any in its body.
pub(super) fn passes_on_parts(op: Op<'_>, rule: &dyn TypeRule) -> bool {
    (op.is(Traits::TERMINATOR) || op.regions().len() > 0 || op.callee().is_some()) && has_split_values(op, rule)
}

fn has_split_values(op: Op<'_>, rule: &dyn TypeRule) -> bool {
    op.uses().iter().map(|&used| op.body.value(used)).chain(op.results()).any(|value| rule.splits(value.ty()))
}

/// Whether an op takes, gives and hands to its blocks any number of values, and does nothing to them.
pub(super) fn forwards(op: Op<'_>, rule: &dyn TypeRule, kernels: &FxHashSet<SmolStr>) -> bool {
    if op.kind() == OpKind::Opaque {
        false
    } else if op.is(Traits::FUNCTION) {
        !is_called_by_host(op) && rule.crosses_calls()
    } else if op.is(Traits::TERMINATOR) {
        op.successors().len() > 0 || op.parent().is_some_and(|parent| forwards(parent, rule, kernels))
    } else if let Some(callee) = op.callee() {
        !kernels.contains(callee) && rule.crosses_calls()
    } else {
        op.regions().len() > 0 && op.def().signature().with_role(Role::Result).all(|slot| slot.count == Count::Many)
    }
}

/// Whether an op that stays has to change.
pub(super) fn is_concerned(op: Op<'_>, forwards: bool, rule: &dyn TypeRule, changes: &Changes) -> bool {
    if forwards { has_split_values(op, rule) } else { op.uses().iter().any(|used| changes.parts.contains_key(used)) }
}

pub(super) fn are_parts_of(whole: Value<'_>, parts: &[ValueId], rule: &dyn TypeRule) -> bool {
    let types = parts.iter().map(|&part| whole.body.value(part).ty());
    rule.splits(whole.ty()) && rule.parts(whole.ty()).is_ok_and(|expected| types.eq(&expected))
}

/// Gives an op whole values for the operands that were taken apart.
pub(super) fn join_operands(rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
    for index in 0..rw.source().uses().len() {
        let whole = rw.whole(rw.operand(index))?;
        rw.emit.body.uses_mut(rw.op)[index] = whole;
    }
    Ok(Replacement::Keep)
}

/// Makes an op that [`forwards`] again, as the last of the new ops, with parts in the place of each split value.
pub(super) fn forward_parts(rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
    let op = rw.source();
    let signature = op.def().signature();
    let mut attrs = op.attrs().clone();
    let types: Vec<Type> = op.operands().map(|operand| operand.ty().clone()).collect();
    let result_types = op.result_types();
    let edges: Vec<(BlockId, Values)> = op.successors().map(|edge| (edge.block.id, edge.arguments.into())).collect();
    let mut new = NewOp::new(op.kind()).named(op.results().next().map_or("", Value::name));

    let results = split_types(rw, &result_types)?;
    if op.callee().is_some() {
        spread_attrs(&mut attrs, keys::ARG_ATTRS, &split_types(rw, &types)?);
        spread_attrs(&mut attrs, keys::RES_ATTRS, &results);
    }
    for slot in signature.with_role(Role::Operand) {
        let old = rw.group(slot.name);
        new = new.group(match slot.count {
            Count::Many => all_parts(rw, &old)?,
            _ => old.into_iter().map(|value| rw.whole(value)).collect::<Rewritten<Values>>()?,
        });
    }
    for (block, arguments) in edges {
        new = new.successor(block, all_parts(rw, &arguments)?);
    }
    let new = rw.emit.op(new.attrs(&attrs).results(results.concat()));
    rw.emit.move_regions(new);
    let mut values = rw.results_of(new).into_iter();
    Ok(Replacement::Results(results.iter().map(|types| values.by_ref().take(types.len()).collect()).collect()))
}

fn all_parts(rw: &mut Rewriter<'_>, values: &[ValueId]) -> Rewritten<Values> {
    let mut all = Values::new();
    for &value in values {
        all.extend_from_slice(&rw.parts(value)?);
        rw.reserve(all.len() as u64)?;
    }
    Ok(all)
}

fn split_types(rw: &Rewriter<'_>, types: &[Type]) -> Rewritten<Vec<Vec<Type>>> {
    let mut all = Vec::new();
    let mut count = 0;
    for ty in types {
        let parts = rw.part_types(ty)?;
        count += parts.len() as u64;
        rw.reserve(count)?;
        all.push(parts);
    }
    Ok(all)
}

/// Keeps a list such as `arg_attrs` in step. A value that becomes several has its attributes on none.
fn spread_attrs(attrs: &mut Attrs, key: &str, parts: &[Vec<Type>]) {
    let Some(old) = attrs.get(key).and_then(Attr::as_array) else { return };
    let mut new = Vec::new();
    for (each, parts) in old.iter().zip(parts) {
        let each = if parts.len() == 1 { each.clone() } else { Attr::Dict(Interned::new(Attrs::default())) };
        new.extend(std::iter::repeat_n(each, parts.len()));
    }
    attrs.set(key, Attr::array(new));
}

pub(super) fn split_signature(rw: &mut Rewriter<'_>) -> Rewritten<()> {
    let ty = rw.source().function_type().expect("it is a function");
    let (inputs, results) = (split_types(rw, &ty.inputs)?, split_types(rw, &ty.results)?);
    let entry = rw.source().entry_block().map(|entry| entry.id);
    if let Some(entry) = entry {
        split_arguments(rw, entry, inputs.len())?;
    }
    let attrs = rw.emit.body.attrs_mut(rw.op);
    spread_attrs(attrs, keys::ARG_ATTRS, &inputs);
    spread_attrs(attrs, keys::RES_ATTRS, &results);
    attrs.set(keys::FUNCTION_TYPE, Attr::Type(Type::function(inputs.concat(), results.concat())));
    Ok(())
}

/// Gives a block new arguments, with parts in the place of those among the first `count` that are split.
pub(super) fn split_arguments(rw: &mut Rewriter<'_>, block: BlockId, count: usize) -> Rewritten<()> {
    let old: Values = rw.emit.body.block(block).arguments().map(|argument| argument.id).collect();
    let types: Vec<Type> = old.iter().map(|&argument| rw.type_of(argument)).collect();
    let (split, whole) = types.split_at(count.min(types.len()));
    let new_types = split_types(rw, split)?.into_iter().chain(whole.iter().map(|ty| vec![ty.clone()]));
    for ((&argument, ty), new_types) in old.iter().zip(&types).zip(new_types) {
        let is_same = new_types == [ty.clone()];
        let name = SmolStr::new(rw.emit.body.value(argument).name());
        let new: Values = new_types.into_iter().map(|ty| rw.emit.body.add_argument(block, ty, name.clone())).collect();
        if is_same {
            rw.changes.replacements.insert(argument, new[0]);
        } else {
            rw.changes.parts.insert(argument, new[..].into());
        }
    }
    rw.emit.body.retain_arguments(block, |position| position >= old.len());
    Ok(())
}
