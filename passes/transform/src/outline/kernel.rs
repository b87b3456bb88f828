//! The `gpu.func` that does what the region of a launch does.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;
use spirl_ir::{Attr, BlockId, Body, Copies, NewOp, Op, OpId, OpKind, Place, Type, Value, ValueId, keys};

use super::captures::captured;
use super::{add_entry, entry};
use crate::Goal;
use crate::context::fail;
use crate::pass::Attempt;

pub(crate) struct OutlinedKernel {
    /// Its offsets count as the launch's do.
    pub(crate) body: Body,
    /// The values of the host to launch it with.
    pub(crate) arguments: Vec<ValueId>,
}

impl OutlinedKernel {
    pub(super) fn of(launch: Op<'_>, name: &SmolStr, sunk: &[OpId], goal: Goal) -> Attempt<OutlinedKernel> {
        let captured = captured(launch, sunk);
        if let Some(value) = captured.iter().find(|value| value.ty().contains(Type::is_unknown)) {
            let reason = format!("spirl does not know the type of `%{}`, which the kernel must take", value.name());
            return fail(launch, reason);
        }
        let mut body = header(launch, name, &captured, goal);
        let block = add_entry(&mut body);
        let mut copies = Copies::default();
        for value in captured.iter().chain(launch.attributions().iter().flatten()) {
            copies.values.insert(value.id, body.add_argument(block, value.ty().clone(), value.name()));
        }
        add_queries(launch, goal, &mut body, block, &mut copies);
        for &op in sunk {
            let copy = body.copy(launch.body.op(op), &mut copies, None);
            body.append_ops(block, [copy]);
        }
        add_region(launch, &mut body, block, &mut copies);
        Ok(OutlinedKernel { body, arguments: captured.iter().map(|value| value.id).collect() })
    }
}

fn header(launch: Op<'_>, name: &SmolStr, captured: &[Value<'_>], goal: Goal) -> Body {
    let inputs = captured.iter().map(|value| value.ty().clone()).collect();
    let [shared, _] = launch.attributions();
    let mut function = NewOp::new(OpKind::GpuFunc)
        .attr(keys::SYM_NAME, Attr::String(name.clone()))
        .attr(keys::FUNCTION_TYPE, Attr::Type(Type::function(inputs, Vec::new())))
        .attr(keys::GPU_KERNEL, Attr::Unit)
        .attr(keys::WORKGROUP_ATTRIBUTIONS, Attr::Int(shared.len() as i64, Type::I64));
    let mut marks = vec![(Place::Name, launch.range_of(Place::Name))];
    // A launch has no other way to state its size. MLIR drops it.
    if let Some(abi) = launch.attr(keys::ENTRY_POINT_ABI).filter(|_| goal == Goal::Complete) {
        let place = Place::attr(keys::ENTRY_POINT_ABI);
        function = function.attr(keys::ENTRY_POINT_ABI, abi.clone());
        marks.extend(launch.find_range(place).map(|range| (place, range)));
    }
    Body::with_root_at(function, launch.range(), marks)
}

/// Asks for the ids and sizes that the launch gave its region. MLIR asks for those that nothing reads too.
fn add_queries(launch: Op<'_>, goal: Goal, body: &mut Body, block: BlockId, copies: &mut Copies) {
    let mut used = FxHashSet::default();
    launch.walk(&mut |op| used.extend(op.uses().iter().copied()));
    let queries = launch.launch_queries().iter().flat_map(|&kind| ["x", "y", "z"].map(|axis| (kind, axis)));
    for ((kind, axis), argument) in queries.zip(launch.body.block(entry(launch)).arguments()) {
        let query = NewOp::new(kind).word(keys::DIMENSION, axis).result(Type::Index).named(argument.name());
        let query = body.create(query, argument.range());
        copies.values.insert(argument.id, body.op(query).result().id);
        if goal == Goal::LikeMlir || used.contains(&argument.id) {
            body.append_ops(block, [query]);
        }
    }
}

/// The launch's first block goes on from `block`.
fn add_region(launch: Op<'_>, body: &mut Body, block: BlockId, copies: &mut Copies) {
    let region = body.block(block).region().id;
    let originals: Vec<BlockId> = launch.regions().flat_map(|region| region.blocks()).map(|each| each.id).collect();
    let blocks = body.copy_blocks(launch.body, &originals, region, copies, None);
    let first_ops = body.take_ops(blocks[0]);
    body.append_ops(block, first_ops);
    body.append_blocks(region, blocks[1..].iter().copied());
    let exits = body.root().children().filter(|op| op.kind() == OpKind::GpuTerminator);
    for exit in exits.map(|op| op.id).collect::<Vec<OpId>>() {
        body.set_kind(exit, OpKind::GpuReturn);
    }
}
