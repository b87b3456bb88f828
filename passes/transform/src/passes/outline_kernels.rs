//! `gpu-kernel-outlining`: moves the region of each `gpu.launch` into a `gpu.module`, and launches it by name.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use spirl_ir::attrs::Elements;
use spirl_ir::ops::Traits;
use spirl_ir::types::Interned;
use spirl_ir::{Attr, BlockId, Body, Copies, File, NewOp, Op, OpId, OpKind, Place, Release, Type, ValueId, keys};
use spirl_syntax::{TextRange, Tree};

use crate::context::Context;
use crate::outline::{InlineKernel, OutlinedKernel, Outliner, add_kernel, empty_module, entry};
use crate::pass::Attempt;
use crate::pipeline::each_host;
use crate::{Goal, Pass, PassOption};

const DATA_LAYOUT: PassOption = PassOption {
    name: "data-layout-str",
    default: "",
    summary: "A `#dlti.dl_spec` for each new module.",
    check: |value| data_layout(value).map(drop),
};

pub(super) static PASS: Pass = Pass {
    name: "gpu-kernel-outlining",
    summary: "Moves the region of each `gpu.launch` into a `gpu.module`, and launches it by name.",
    options: &[DATA_LAYOUT],
    run: |body, cx| each_host(body, cx, cx.settings.goal == Goal::Complete, outline),
};

const LAYOUT_KEY: &str = "dlti.dl_spec";

/// The release in which a kernel's known sizes lost the prefix `gpu.`.
const BARE_SIZES_SINCE: u8 = 19;

fn data_layout(text: &str) -> Result<Option<Attr>, String> {
    if text.is_empty() {
        return Ok(None);
    }
    let file = File::read(&Tree::parse(&format!("module attributes {{{LAYOUT_KEY} = {text}}} {{}}")), None);
    let module = file.parts[0].body.inners().next().filter(|module| module.body.diagnostics().is_empty());
    match module.and_then(|module| module.body.root().attr(LAYOUT_KEY)) {
        Some(layout @ Attr::Opaque(_)) => Ok(Some(layout.clone())),
        _ => Err("expected a `#dlti.dl_spec<...>`".to_owned()),
    }
}

fn outline(host: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let plans = InlineKernel::chosen(host, &|range| cx.touches(range));
    if plans.is_empty() {
        return Ok(());
    }
    let outliner = Outliner::new(host, cx.settings.goal);
    let layout = data_layout(cx.option(DATA_LAYOUT.name)).expect("the option was checked");
    let mut modules: FxHashMap<&SmolStr, Destination> = FxHashMap::default();
    for plan in &plans {
        let OutlinedKernel { body: mut kernel, arguments } = outliner.kernel(host, plan, &[])?;
        state_sizes(&mut kernel, plan.launch(host), cx.settings.release);
        let module = modules.entry(&plan.module).or_insert_with(|| Destination::of(plan, host));
        module.symbols.insert(plan.kernel.clone());
        let needed = outliner.needs(host, &kernel, &mut module.symbols);
        match plan.joins {
            None => add_kernel(&mut module.body, kernel, plan.offset, host, &needed),
            Some(_) => add_to_written(&mut module.body, &kernel, host, &needed),
        }
        let launch = launch_by_name(plan.launch(host), plan, arguments);
        let function =
            if host.op(plan.function).inner().is_some() { host.inner_mut(plan.function) } else { &mut *host };
        function.redefine(plan.launch, launch);
    }

    let mut after: FxHashMap<OpId, Vec<OpId>> = FxHashMap::default();
    for plan in &plans {
        let Some(Destination { body: mut module, .. }) = modules.remove(&plan.module) else { continue };
        if let Some(layout) = &layout {
            module.attrs_mut(module.root().id).set(LAYOUT_KEY, layout.clone());
        }
        match plan.joins {
            None => after.entry(plan.function).or_default().push(host.create_stub_at(Arc::new(module), 0.into())),
            Some(written) => *host.inner_mut(written) = module,
        }
    }
    let block = entry(host.root());
    for op in host.take_ops(block) {
        host.append_ops(block, [op].into_iter().chain(after.remove(&op).unwrap_or_default()));
    }
    host.attrs_mut(host.root().id).set(keys::GPU_CONTAINER_MODULE, Attr::Unit);
    Ok(())
}

/// A `gpu.module` that kernels go to.
struct Destination {
    body: Body,
    symbols: FxHashSet<SmolStr>,
}

impl Destination {
    fn of(plan: &InlineKernel, host: &Body) -> Destination {
        let body = plan.joins.map_or_else(|| empty_module(plan), |written| host.op(written).resolved().body.clone());
        let symbols = body.root().children().filter_map(Op::symbol_name).cloned().collect();
        Destination { body, symbols }
    }
}

/// A written module's offsets count from its own start, and so cannot reach the text that these come from.
fn add_to_written(module: &mut Body, kernel: &Body, host: &Body, symbols: &[OpId]) {
    let cause = module.root().range_of(Place::Name);
    let block = entry(module.root());
    for op in [kernel.root()].into_iter().chain(symbols.iter().map(|&symbol| host.op(symbol).resolved())) {
        let copy = match op.is(Traits::FUNCTION) {
            true => module.create_stub(Arc::new(without_ranges(op)), cause),
            false => module.copy(op, &mut Copies::default(), Some(cause)),
        };
        module.append_ops(block, [copy]);
    }
}

fn without_ranges(function: Op<'_>) -> Body {
    let mut body = Body::with_root(NewOp::like(function));
    let region = body.root().regions().next().expect("a root has a region").id;
    let originals: Vec<BlockId> = function.regions().flat_map(|region| region.blocks()).map(|each| each.id).collect();
    let blocks = body.copy_blocks(function.body, &originals, region, &mut Copies::default(), TextRange::default());
    body.append_blocks(region, blocks);
    body
}

/// Notes on the kernel the sizes that its launch gives as plain constants.
fn state_sizes(kernel: &mut Body, launch: Op<'_>, release: Release) {
    let operands = launch.launch_operands().expect("the launch was verified");
    let number = |&size: &ValueId| {
        let constant = launch.body.value(size).defining_op().filter(|op| op.is(Traits::CONSTANT))?;
        let number = i32::try_from(constant.attr(keys::VALUE)?.as_int()?).ok()?;
        let is_allowed = number > 0 || !spirl_ir::release_rules::POSITIVE_SIZES.contains(release);
        u64::try_from(number).ok().filter(|_| is_allowed)
    };
    let prefix = if release.number() < BARE_SIZES_SINCE { "gpu." } else { "" };
    for (name, sizes) in [(keys::KNOWN_BLOCK_SIZE, operands.threads), (keys::KNOWN_GRID_SIZE, operands.blocks)] {
        if let Some(bits) = sizes.iter().map(number).collect() {
            let sizes = Attr::DenseArray(Interned::new(Elements { ty: Type::I32, bits }));
            kernel.attrs_mut(kernel.root().id).set(format!("{prefix}{name}"), sizes);
        }
    }
}

fn launch_by_name(launch: Op<'_>, plan: &InlineKernel, arguments: Vec<ValueId>) -> NewOp {
    let operands = launch.launch_operands().expect("the launch was verified");
    let path = Attr::SymbolPath(Interned::new(vec![plan.module.clone(), plan.kernel.clone()]));
    let mut new = NewOp::new(OpKind::GpuLaunchFunc).attr(keys::KERNEL, path).group(operands.dependencies.to_vec());
    for &size in operands.blocks.iter().chain(operands.threads) {
        new = new.group([size]);
    }
    for axis in 0..3 {
        new = new.group(operands.clusters.get(axis).copied());
    }
    if launch.attr(keys::COOPERATIVE).is_some() {
        new = new.attr(keys::COOPERATIVE, Attr::Unit);
    }
    new.group(operands.shared_memory_size.copied()).group(arguments).group(operands.async_object.copied())
}
