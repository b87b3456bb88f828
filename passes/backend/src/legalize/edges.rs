//! Makes the edges from one terminator to one block agree.
//!
//! A phi tells edges apart only by the block that they leave from. So such edges must pass the same arguments, or
//! else leave from blocks of their own.

use rustc_hash::FxHashMap;
use spirl_ir::attrs::Elements;
use spirl_ir::enums::Version;
use spirl_ir::types::Interned;
use spirl_ir::{Attr, BlockId, Body, NewOp, Op, OpId, OpKind, Type, ValueId, keys};

use super::{Attempt, Context, create_for, find_in_functions, insert_block};

type Edge = (BlockId, Vec<ValueId>);

pub(super) fn separate(module: &mut Body, _: &Context<'_>) -> Attempt {
    let labels_must_differ = labels_must_differ(module);
    for (stub, terminators) in find_in_functions(module, |op| is_unfit(op, labels_must_differ).then_some(op.id)) {
        let function = module.inner_mut(stub);
        for terminator in terminators {
            let op = function.op(terminator);
            if op.kind() == OpKind::BranchConditional && heads_selection(op) {
                add_detour(function, terminator);
            } else {
                choose_arguments_first(function, terminator);
            }
        }
    }
    Ok(())
}

/// From SPIR-V 1.6 on, the two labels of a conditional branch must differ even if no phi needs it.
pub(super) fn labels_must_differ(module: &Body) -> bool {
    module.root().requires().is_some_and(|vce| vce.version >= Version::V1_6)
}

#[inline]
pub(super) fn is_unfit(op: Op<'_>, labels_must_differ: bool) -> bool {
    match op.kind() {
        OpKind::BranchConditional => {
            let mut edges = op.successors();
            let (Some(then), Some(otherwise)) = (edges.next(), edges.next()) else { return false };
            then.block == otherwise.block && (labels_must_differ || !then.arguments.is_empty())
        }
        OpKind::Switch => {
            let edges = edges_of(op);
            by_target(&edges).iter().any(|group| !agree(&edges, group))
        }
        _ => false,
    }
}

fn edges_of(terminator: Op<'_>) -> Vec<Edge> {
    terminator.successors().map(|edge| (edge.block.id, edge.arguments.to_vec())).collect()
}

/// The positions of the edges to each block, in the order of the first.
fn by_target(edges: &[Edge]) -> Vec<Vec<usize>> {
    let mut groups: FxHashMap<BlockId, Vec<usize>> = FxHashMap::default();
    for (position, (target, _)) in edges.iter().enumerate() {
        groups.entry(*target).or_default().push(position);
    }
    edges.iter().filter_map(|(target, _)| groups.remove(target)).collect()
}

fn agree(edges: &[Edge], group: &[usize]) -> bool {
    group.iter().all(|&position| edges[position] == edges[group[0]])
}

fn heads_selection(terminator: Op<'_>) -> bool {
    let Some(block) = terminator.block() else { return false };
    block.region().op().kind() == OpKind::Selection && block.region().entry() == Some(block)
}

/// Leads the second edge of a selection's header through a new block.
fn add_detour(function: &mut Body, terminator: OpId) {
    let op = function.op(terminator);
    let Some(region) = op.block().map(|block| block.region().id) else { return };
    let mut edges = edges_of(op);
    let detour = insert_block(function, region, 1, "otherwise");
    let (target, arguments) = std::mem::replace(&mut edges[1], (detour, Vec::new()));
    let branch = create_for(function, NewOp::new(OpKind::Branch).successor(target, arguments), terminator);
    function.append_ops(detour, [branch]);
    function.set_successors(terminator, edges);
}

/// Picks the arguments in selections of their own, which leaves the structure around the terminator as it was.
fn choose_arguments_first(function: &mut Body, terminator: OpId) {
    let op = function.op(terminator);
    let Some(block) = op.block().map(|block| block.id) else { return };
    let kind = op.kind();
    let mut edges = edges_of(op);
    let mut ops = function.take_ops(block);
    ops.pop();
    for group in by_target(&edges) {
        if !agree(&edges, &group) {
            let selection = selection_among(function, terminator, &edges, &group);
            for &position in &group {
                edges[position].1 = function.op(selection).results().map(|result| result.id).collect();
            }
            ops.push(selection);
        }
    }
    if kind == OpKind::Switch {
        function.set_successors(terminator, edges);
        ops.push(terminator);
    } else {
        let (target, arguments) = edges.swap_remove(0);
        ops.push(create_for(function, NewOp::new(OpKind::Branch).successor(target, arguments), terminator));
    }
    function.append_ops(block, ops);
}

/// A selection whose results are the arguments of whichever edge of `group` the terminator would take. A value that
/// leads elsewhere may take any of them, so the first is the default.
fn selection_among(function: &mut Body, terminator: OpId, edges: &[Edge], group: &[usize]) -> OpId {
    let types: Vec<Type> = function.block(edges[group[0]].0).arguments().map(|each| each.ty().clone()).collect();
    let selection = types.iter().cloned().fold(NewOp::new(OpKind::Selection), NewOp::result);
    let selection = create_for(function, selection, terminator);
    let region = function.add_region(selection);
    let header = function.create_block(region, "");
    let merge = function.create_block(region, "chosen");

    let mut arms = Vec::new();
    for &position in group {
        let arm = function.create_block(region, "choice");
        let branch = NewOp::new(OpKind::Branch).successor(merge, edges[position].1.iter().copied());
        let branch = create_for(function, branch, terminator);
        function.append_ops(arm, [branch]);
        arms.push(arm);
    }
    let fork = fork_like(function.op(terminator), group, &arms);
    let fork = create_for(function, fork, terminator);
    function.append_ops(header, [fork]);

    let chosen: Vec<ValueId> = types.into_iter().map(|ty| function.add_argument(merge, ty, "chosen")).collect();
    let end = create_for(function, NewOp::new(OpKind::Merge).operands(chosen), terminator);
    function.append_ops(merge, [end]);
    function.append_blocks(region, [header].into_iter().chain(arms).chain([merge]));
    selection
}

/// The terminator with only the edges of `group`, which lead to `arms`.
fn fork_like(terminator: Op<'_>, group: &[usize], arms: &[BlockId]) -> NewOp {
    let mut fork = NewOp::new(terminator.kind()).operands([terminator.operand(0).id]);
    for &arm in arms {
        fork = fork.successor(arm, []);
    }
    if let Some(weights) = terminator.attr(keys::BRANCH_WEIGHTS) {
        fork = fork.attr(keys::BRANCH_WEIGHTS, weights.clone());
    }
    if let Some(Attr::Dense(literals)) = terminator.attr(keys::LITERALS) {
        // A splat has one number for all the cases, and the default has none.
        let bits: Vec<u64> =
            group[1..].iter().map(|position| literals.bits[(position - 1) % literals.bits.len()]).collect();
        let ty = Type::vector(bits.len() as u32, literals.ty.scalar().clone());
        fork = fork.attr(keys::LITERALS, Attr::Dense(Interned::new(Elements { ty, bits })));
    }
    fork
}
