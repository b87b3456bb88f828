//! The execution modes without which a driver may give a kernel's float ops another meaning.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use spirl_ir::enums::{Capability, ExecutionMode, Extension, Version};
use spirl_ir::types::FloatType;
use spirl_ir::{Attr, Body, NewOp, Op, OpId, OpKind, Type, keys};

use super::fast_math;
use crate::context::Context;
use crate::emit::Emitter;
use crate::pass::Attempt;
use crate::{Goal, References};

/// Runs `convert` on a `gpu.module`, and gives a mode to each kernel that reaches an op that needs it. Only the source
/// has the `fastmath` flags, and only the result has the widths that are computed in.
pub(crate) fn declare_around(
    module: &mut Body,
    cx: &mut Context<'_>,
    convert: impl FnOnce(&mut Body, &mut Context<'_>) -> Attempt,
) -> Attempt {
    let target = cx.target(module.root());
    let is_allowed = target.is_kernel()
        || target.supports(Capability::SignedZeroInfNanPreserve)
            && target.need_extension(Extension::SPV_KHR_float_controls, Some(Version::V1_4)).is_ok();
    if cx.settings.goal == Goal::LikeMlir || cx.settings.fast_math || !is_allowed {
        return convert(module, cx);
    }
    let is_strict = if target.is_kernel() { fast_math::forbids_fusing } else { fast_math::needs_special_values };
    let mut strict = FxHashSet::default();
    let mut kernels = Vec::new();
    for stub in module.stubs() {
        let (function, Some(name)) = (stub.resolved(), stub.symbol_name()) else { continue };
        function.walk(&mut |op| {
            if is_strict(op) {
                strict.insert(name.clone());
            }
        });
        if function.kind() == OpKind::GpuFunc && function.attr(keys::GPU_KERNEL).is_some() {
            kernels.push((stub.id, name.clone()));
        }
    }
    convert(module, cx)?;
    if strict.is_empty() {
        return Ok(());
    }

    let references = References::of(module.root());
    let widths: FxHashMap<&SmolStr, BTreeSet<i32>> =
        module.stubs().filter_map(|stub| Some((stub.symbol_name()?, float_widths(stub.resolved())))).collect();
    let mut modes = Vec::new();
    for (kernel, name) in &kernels {
        let reached = references.call_tree(name);
        if !reached.iter().any(|&function| strict.contains(function)) {
            continue;
        }
        if target.is_kernel() {
            modes.push((*kernel, mode(name, ExecutionMode::ContractionOff, None)));
            continue;
        }
        let used: BTreeSet<i32> =
            reached.iter().filter_map(|function| widths.get(function)).flatten().copied().collect();
        for width in used {
            modes.push((*kernel, mode(name, ExecutionMode::SignedZeroInfNanPreserve, Some(width))));
        }
    }
    for (kernel, mode) in modes {
        append(module, kernel, mode);
    }
    Ok(())
}

/// Those that a converted function uses. The one that its ABI attribute names counts too, as a written mode
/// replaces what the attribute would give.
fn float_widths(function: Op<'_>) -> BTreeSet<i32> {
    let mut widths = BTreeSet::new();
    if let Some(Attr::Record(abi)) = function.attr(keys::ENTRY_POINT_ABI) {
        widths.extend(abi.get(keys::TARGET_WIDTH).and_then(Attr::as_int).map(|width| width as i32));
    }
    function.walk(&mut |op| {
        for operand in op.operands() {
            if let &Type::Float(float @ (FloatType::F16 | FloatType::F32 | FloatType::F64)) = operand.ty().scalar() {
                widths.insert(float.width() as i32);
            }
        }
    });
    widths
}

fn mode(kernel: &SmolStr, mode: ExecutionMode, width: Option<i32>) -> NewOp {
    NewOp::new(OpKind::ExecutionMode)
        .attr(keys::FN, Attr::Symbol(kernel.clone()))
        .attr(keys::EXECUTION_MODE, Attr::of_enum(mode))
        .attr(keys::VALUES, Attr::array(width.map(Attr::i32)))
}

fn append(module: &mut Body, kernel: OpId, mode: NewOp) {
    let block = module.op(kernel).block().expect("a stub stands in a block").id;
    let op = Emitter::new(module, kernel).op(mode);
    module.append_ops(block, [op]);
}
