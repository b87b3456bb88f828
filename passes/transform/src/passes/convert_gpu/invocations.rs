//! Where an invocation stands, and how it meets the others: ids, sizes, barriers and shuffles.

use smallvec::smallvec;
use spirl_ir::enums::{Capability, MemorySemantics, Scope};
use spirl_ir::ops::Choice;
use spirl_ir::{Attr, NewOp, OpKind, Type, ValueId, keys};
use spirl_verify::Api;

use super::sizes::workgroup_size;
use crate::Goal;
use crate::convert::{Converted, SpirvRewriter, Values, source_constant};

pub(super) const LANE: &str = "SubgroupLocalInvocationId";

const NO_CLUSTERS: &str = "SPIR-V has no clusters of workgroups";
const NO_NAMED_BARRIERS: &str = "spirl makes barriers only for a whole workgroup or subgroup";

/// The built-in that each op reads. It is a vector if the op has a dimension.
const BUILT_INS: &[(OpKind, &str)] = &[
    (OpKind::GpuThreadId, "LocalInvocationId"),
    (OpKind::GpuBlockId, "WorkgroupId"),
    (OpKind::GpuGlobalId, "GlobalInvocationId"),
    (OpKind::GpuBlockDim, "WorkgroupSize"),
    (OpKind::GpuGridDim, "NumWorkgroups"),
    (OpKind::GpuLaneId, LANE),
    (OpKind::GpuSubgroupId, "SubgroupId"),
    (OpKind::GpuNumSubgroups, "NumSubgroups"),
    (OpKind::GpuSubgroupSize, "SubgroupSize"),
];

/// For each mode of a shuffle: its op, what that needs, and how the source lane follows from the own one.
const SHUFFLES: &[(&str, OpKind, Capability, Option<OpKind>)] = &[
    ("idx", OpKind::GroupNonUniformShuffle, Capability::GroupNonUniformShuffle, None),
    ("xor", OpKind::GroupNonUniformShuffleXor, Capability::GroupNonUniformShuffle, Some(OpKind::BitwiseXor)),
    ("down", OpKind::GroupNonUniformShuffleDown, Capability::GroupNonUniformShuffleRelative, Some(OpKind::IAdd)),
    ("up", OpKind::GroupNonUniformShuffleUp, Capability::GroupNonUniformShuffleRelative, Some(OpKind::ISub)),
];

pub(super) fn lower(rewriter: &mut SpirvRewriter<'_>) -> Converted<Values> {
    let kind = rewriter.source().kind();
    match (kind, BUILT_INS.iter().find(|(each, _)| *each == kind)) {
        (_, Some((_, built_in))) => Ok(smallvec![query(rewriter, built_in)?]),
        (OpKind::GpuBarrier, _) => barrier(rewriter),
        (OpKind::GpuClusterId | OpKind::GpuClusterDim | OpKind::GpuClusterBlockId | OpKind::GpuClusterDimBlocks, _) => {
            Err(NO_CLUSTERS.to_owned())
        }
        (OpKind::GpuInitializeNamedBarrier, _) => Err(NO_NAMED_BARRIERS.to_owned()),
        (OpKind::GpuDynamicSharedMemory, _) => {
            Err("SPIR-V gives each variable in workgroup memory a fixed size; declare one with `workgroup(...)`"
                .to_owned())
        }
        (OpKind::GpuLaunch | OpKind::GpuLaunchFunc, _) => Err("only the host can launch a kernel".to_owned()),
        (OpKind::GpuShuffle, _) => shuffle(rewriter),
        _ => Err("spirl has no conversion for it".to_owned()),
    }
}

fn query(rewriter: &mut SpirvRewriter<'_>, built_in: &str) -> Converted<ValueId> {
    let op = rewriter.source();
    let types = rewriter.types;
    let index = rewriter.result_type(0)?;
    let dimension = op.word(keys::DIMENSION).and_then(|word| "xyz".find(word));
    let sizes = workgroup_size(op.body.root()).filter(|_| op.kind() == OpKind::GpuBlockDim);
    if let Some(&size) = sizes.zip(dimension).and_then(|(sizes, dimension)| sizes.get(dimension)) {
        return Ok(rewriter.emit.int(size.cast_signed(), &index));
    }
    let value = match dimension {
        None => {
            // MLIR does not ask.
            if types.goal == Goal::Complete
                && !types.target.is_kernel()
                && !types.target.supports(Capability::SubgroupBallotKHR)
            {
                types.target.need(Capability::GroupNonUniform)?;
            }
            read(rewriter, built_in, Type::I32)?
        }
        Some(dimension) => {
            let element = if types.target.is_kernel() { index.clone() } else { Type::I32 };
            let all = read(rewriter, built_in, Type::vector(3, element))?;
            rewriter.emit.member(all, dimension, "id")
        }
    };
    let emit = &mut rewriter.emit;
    Ok(if emit.type_of(value) == index { value } else { emit.cast(OpKind::UConvert, value, &index, "id") })
}

pub(super) fn read(rewriter: &mut SpirvRewriter<'_>, built_in: &str, ty: Type) -> Converted<ValueId> {
    let pointer = rewriter.built_in(built_in, ty)?;
    Ok(rewriter.emit.load(pointer, "ids"))
}

/// With no `memfence`, it orders every kind of memory, though MLIR names only that of the workgroup.
fn barrier(rewriter: &mut SpirvRewriter<'_>) -> Converted<Values> {
    let op = rewriter.source();
    let types = rewriter.types;
    let scope = match op.word(keys::SCOPE) {
        _ if !op.uses().is_empty() => return Err(NO_NAMED_BARRIERS.to_owned()),
        Some("cluster") => return Err(NO_CLUSTERS.to_owned()),
        Some("subgroup") => Scope::Subgroup,
        _ => Scope::Workgroup,
    };
    let (order, buffers) = match types.goal {
        Goal::LikeMlir => (MemorySemantics::AcquireRelease, MemorySemantics::None),
        Goal::Complete if !types.target.is_kernel() => {
            (MemorySemantics::AcquireRelease, MemorySemantics::UniformMemory)
        }
        Goal::Complete if types.target.is_from(Api::OpenCl, (2, 0)) => {
            (MemorySemantics::AcquireRelease, MemorySemantics::CrossWorkgroupMemory)
        }
        // OpenCL 1.2 has no other order.
        Goal::Complete => (MemorySemantics::SequentiallyConsistent, MemorySemantics::CrossWorkgroupMemory),
    };
    let listed = op.attr(keys::ADDRESS_SPACES).and_then(Attr::as_array);
    let mut memory = MemorySemantics::None;
    // No other invocation sees private memory, and none writes to constants.
    for (space, kind) in [("workgroup", MemorySemantics::WorkgroupMemory), ("global", buffers)] {
        if listed.is_none_or(|listed| listed.iter().any(|each| Choice::ADDRESS_SPACE.word(each) == Some(space))) {
            memory = memory | kind;
        }
    }
    // Vulkan takes no order without some memory for it to hold in.
    let semantics = if memory == MemorySemantics::None && !types.target.is_kernel() { memory } else { order | memory };
    let barrier = (NewOp::new(OpKind::ControlBarrier).attr(keys::EXECUTION_SCOPE, Attr::of_enum(scope)))
        .attr(keys::MEMORY_SCOPE, Attr::of_enum(scope))
        .attr(keys::MEMORY_SEMANTICS, Attr::of_enum(semantics));
    rewriter.emit.op(barrier);
    Ok(Values::new())
}

fn shuffle(rewriter: &mut SpirvRewriter<'_>) -> Converted<Values> {
    let op = rewriter.source();
    let types = rewriter.types;
    let row = SHUFFLES.iter().find(|(mode, ..)| op.word(keys::MODE) == Some(*mode));
    let &(_, kind, capability, step) = row.ok_or("spirl does not know its mode")?;
    types.target.need(capability)?;
    let is_whole = source_constant(op.operand(2)).is_some_and(|width| Some(width) == types.target.subgroup_size());
    if !is_whole && types.goal == Goal::LikeMlir {
        return Err("MLIR takes only the target's `subgroup_size` for a width; `opt --in-place` takes any".to_owned());
    }
    let (value, offset, width) = (rewriter.operand(0)?, rewriter.operand(1)?, rewriter.operand(2)?);
    let shuffle =
        NewOp::new(kind).attr(keys::EXECUTION_SCOPE, Attr::of_enum(Scope::Subgroup)).operands([value, offset]);
    let name = rewriter.source().result().name().to_owned();
    let shuffled = rewriter.emit.value(shuffle.result(rewriter.emit.type_of(value)).named(name));

    if types.goal == Goal::LikeMlir && matches!(step, None | Some(OpKind::BitwiseXor)) {
        return Ok(smallvec![shuffled, rewriter.emit.value(NewOp::constant(Attr::bool(true), Type::BOOL))]);
    }
    let first = rewriter.emit.ops.len();
    let lane = read(rewriter, LANE, Type::I32)?;
    let size = if types.goal == Goal::Complete { Some(read(rewriter, "SubgroupSize", Type::I32)?) } else { None };
    let emit = &mut rewriter.emit;
    let source = step.map_or(offset, |step| emit.binary(step, lane, offset, "source_lane"));
    let is_valid = match types.goal {
        Goal::LikeMlir if step == Some(OpKind::ISub) => {
            let zero = emit.int(0, &Type::I32);
            emit.compare(OpKind::SGreaterThanEqual, source, zero, "valid")
        }
        Goal::LikeMlir => emit.compare(OpKind::ULessThan, source, width, "valid"),
        Goal::Complete => {
            // The device's subgroups may be narrower than the width, and a huge offset wraps around to a near lane.
            let mut bounds = vec![(source, width)];
            bounds.extend(size.map(|size| (source, size)));
            if matches!(step, Some(OpKind::IAdd | OpKind::ISub)) {
                bounds.push((offset, width));
            }
            let mut is_valid = emit.compare(OpKind::ULessThan, lane, width, "takes_part");
            for (value, bound) in bounds {
                let is_within = emit.compare(OpKind::ULessThan, value, bound, "is_within");
                is_valid = emit.compare(OpKind::LogicalAnd, is_valid, is_within, "valid");
            }
            rewriter.keep_only_if_read(first);
            is_valid
        }
    };
    Ok(smallvec![shuffled, is_valid])
}
