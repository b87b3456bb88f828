//! `convert-gpu-to-spirv`: makes a `spirv.module` of each `gpu.module`, with every op in it converted.
//!
//! The `gpu.module` stays, since the host's launches name it. The new module is a copy, so its ops keep
//! the ranges of their originals, and whatever goes wrong with them later is reported in the user's text.

mod functions;
mod helpers;
mod invocations;
mod launches;
mod targets;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::{SmolStr, format_smolstr};
use spirl_ir::enums::MemoryModel;
use spirl_ir::{Attr, Body, NewOp, Op, OpId, OpKind, Region};
use spirl_syntax::TextRange;

use self::launches::Launches;
use self::targets::{TARGET_ENV, addressing_model, own_target};
use super::map_storage_class::Api;
use super::{convert_arith, convert_cf, convert_func, convert_index, convert_math, convert_memref, convert_scf};
use crate::context::{Context, fail};
use crate::convert::{Converted, Dialect, Rewriter, USE_64BIT_INDEX, Values, convert_all};
use crate::pass::Attempt;
use crate::{Goal, Pass};

pub(super) static PASS: Pass = Pass {
    name: "convert-gpu-to-spirv",
    summary: "Makes a `spirv.module` of each `gpu.module`, with every op in it converted.",
    options: &[USE_64BIT_INDEX],
    run,
};

static DIALECTS: &[&Dialect] = &[
    &Dialect::new("gpu", lower),
    &convert_arith::DIALECT,
    &convert_cf::DIALECT,
    &convert_func::DIALECT,
    &convert_index::DIALECT,
    &convert_math::DIALECT,
    &convert_memref::DIALECT,
    &convert_scf::DIALECT,
    &Dialect::new("", |_| Err("spirl has no conversion for its dialect".to_owned())),
];

fn lower(rewriter: &mut Rewriter<'_>) -> Converted<Values> {
    match rewriter.source().kind() {
        OpKind::GpuFunc => functions::lower(rewriter).map(|()| Values::new()),
        OpKind::GpuReturn => convert_func::lower_return(rewriter),
        _ => invocations::lower(rewriter),
    }
}

fn run(host: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let in_focus = |kind: OpKind| -> Vec<OpId> {
        host.stubs().filter(|&stub| stub.kind() == kind && cx.is_in_focus(stub)).map(|stub| stub.id).collect()
    };
    let (nested, sources) = (in_focus(OpKind::BuiltinModule), in_focus(OpKind::GpuModule));
    nested.into_iter().try_for_each(|module| cx.enter(host, module, run))?;
    if sources.is_empty() {
        return Ok(());
    }
    let (launches, mut made) = (Launches::of(host), FxHashMap::default());
    let taken: FxHashSet<SmolStr> = host.stubs().filter_map(Op::symbol_name).cloned().collect();
    for source in sources {
        let op = host.op(source);
        let (name, inner) = (converted_name(op), op.inner().expect("a stub has a body").clone());
        if taken.contains(&name) {
            cx.skip(op, format!("`@{name}` was already made of this; delete it to convert again"));
            continue;
        }
        let range = TextRange::new(inner.offset, op.range().end());
        let copy = host.create_stub(inner.body, range);
        // The copy finds the target around its original only once it stands in a block.
        let block = host.op(source).block().expect("a stub stands in a block").id;
        host.append_ops(block, [copy]);
        cx.unfocused(|cx| cx.enter(host, copy, |module, cx| convert_module(module, &launches, cx)))?;
        host.set_kind(copy, OpKind::Module);
        made.insert(source, copy);
    }
    arrange(host, &made, cx.settings.goal);
    Ok(())
}

fn converted_name(source: Op<'_>) -> SmolStr {
    format_smolstr!("__spv__{}", source.symbol_name().map_or("", SmolStr::as_str))
}

fn convert_module(module: &mut Body, launches: &Launches, cx: &mut Context<'_>) -> Attempt {
    let (name, root, own) = (converted_name(module.root()), module.root().id, own_target(module.root(), cx));
    own.iter().for_each(|own| _ = module.attrs_mut(root).set(TARGET_ENV, own.clone()));
    let target = cx.target(module.root());
    let Some(api) = Api::of(target.as_deref()).or(target.is_none().then_some(Api::Vulkan)) else {
        return fail(module.root(), "the target environment must list `Shader` or `Kernel`");
    };

    if cx.settings.goal == Goal::Complete {
        launches.size_kernels(module, api, cx)?;
    }
    let addressing = addressing_model(target.as_deref(), cx.has_64_bit_index());
    let memory = if api == Api::OpenCl { MemoryModel::OpenCL } else { MemoryModel::GLSL450 };
    let attrs = [
        ("sym_name", Attr::String(name)),
        ("addressing_model", Attr::of_enum(addressing)),
        ("memory_model", Attr::of_enum(memory)),
    ];
    helpers::inline_around(module, cx, |module, cx| {
        api.map_all(module, cx)?;
        *module.attrs_mut(root) = attrs.into_iter().chain(own.map(|own| (TARGET_ENV, own))).collect();
        module.set_kind(root, OpKind::Module);
        convert_arith::modes::declare_around(module, cx, |module, cx| convert_all(module, cx, DIALECTS))
    })
}

/// Puts each new module before its source. For OpenCL, MLIR puts it inside instead.
fn arrange(host: &mut Body, made: &FxHashMap<OpId, OpId>, goal: Goal) {
    let copies: FxHashSet<OpId> = made.values().copied().collect();
    for block in host.live_blocks() {
        for op in host.take_ops(block).into_iter().filter(|op| !copies.contains(op)) {
            let is_opencl =
                |copy: OpId| host.op(copy).resolved().enum_attr("memory_model") == Some(MemoryModel::OpenCL);
            match made.get(&op).copied() {
                Some(copy) if goal == Goal::LikeMlir && is_opencl(copy) => {
                    let converted = host.op(copy).inner().expect("a stub has a body").body.clone();
                    hollow_out(host.inner_mut(op), converted);
                }
                copy => host.append_ops(block, copy),
            }
            host.append_ops(block, [op]);
        }
    }
}

/// Starts a `gpu.module` with its conversion, and leaves of each kernel an empty `func.func` for launches to name.
fn hollow_out(source: &mut Body, converted: Arc<Body>) {
    let Some(block) = source.root().regions().find_map(Region::entry).map(|entry| entry.id) else { return };
    let mut ops = vec![source.create_stub(converted, source.root().range())];
    for op in source.take_ops(block) {
        let kernel = Some(source.op(op)).filter(|op| op.kind() == OpKind::GpuFunc);
        let empty = kernel.map(|kernel| (empty_kernel(kernel.resolved()), kernel.range()));
        ops.push(empty.map_or(op, |(empty, range)| source.create_stub(Arc::new(empty), range)));
    }
    source.append_ops(block, ops);
}

fn empty_kernel(kernel: Op<'_>) -> Body {
    let kept = ["sym_name", "function_type"].into_iter().filter_map(|name| Some((name, kernel.attr(name)?.clone())));
    let header = NewOp::new(OpKind::FuncFunc).attr("gpu.kernel", Attr::Unit);
    let mut body = Body::with_root(kept.fold(header, |header, (name, value)| header.attr(name, value)));
    let region = body.root().regions().next().expect("a root has a region").id;
    let entry = body.create_block(region, "");
    body.append_blocks(region, [entry]);
    for input in kernel.function_type().iter().flat_map(|ty| &ty.inputs) {
        body.add_argument(entry, input.clone(), "");
    }
    let end = body.create(NewOp::new(OpKind::FuncReturn), TextRange::default());
    body.append_ops(entry, [end]);
    body
}
