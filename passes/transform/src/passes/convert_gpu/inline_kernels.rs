//! Converts the kernels that still stand in their launches, as if cheap ops had been sunk and each had been outlined.

use rustc_hash::{FxHashMap, FxHashSet};
use spirl_ir::attrs::TargetEnv;
use spirl_ir::types::Interned;
use spirl_ir::{Body, OpKind, keys};
use spirl_syntax::TextSize;

use super::constants::Constants;
use super::convert;
use super::launches::{Launch, Launches};
use super::sources::{KernelSource, NestedOp};
use crate::context::Context;
use crate::outline::{InlineKernel, Outliner, add_kernel, empty_module, sinkable};
use crate::pass::Attempt;

/// Gives `keep` the start of each wanted launch in `host`, at any depth, and its conversion. `target` is the one
/// around `host`.
pub(super) fn convert_all(
    host: NestedOp<'_>,
    target: Option<&Interned<TargetEnv>>,
    is_wanted: &dyn Fn(TextSize) -> bool,
    keep: &mut dyn FnMut(TextSize, Attempt<Body>, &mut Context<'_>),
    cx: &mut Context<'_>,
) {
    let body = host.op.body;
    let mut outliner = None;
    let mut constants: FxHashMap<TextSize, Constants> = FxHashMap::default();
    for plan in InlineKernel::all(body).iter().filter(|plan| is_wanted(host.base + plan.range.start())) {
        let outliner = outliner.get_or_insert_with(|| Outliner::new(body, cx.settings.goal));
        let result = outlined(body, plan, outliner).map_err(|failure| Box::new(failure.shifted(host.base)));
        let result = result.and_then(|module| {
            let placed = NestedOp { op: plan.launch(body), base: host.base + plan.offset };
            let launch = Launch::new(placed, &plan.kernel, constants.entry(plan.offset).or_default());
            let source = KernelSource {
                module: NestedOp { op: module.root(), ..host },
                host: Vec::new(),
                stub: plan.function,
                outer_target: host.op.target_env().or(target).cloned(),
                conversion: None,
                is_name_taken: false,
            };
            convert(&source, &Launches::only(source.module, launch.expect("the launch was verified")), cx)
        });
        keep(host.base + plan.range.start(), result, cx);
    }
    for stub in body.stubs().filter(|stub| stub.kind() != OpKind::Module) {
        convert_all(host.behind(stub), stub.target_env().or(target), is_wanted, keep, cx);
    }
}

/// A `gpu.module` with just this kernel, and the targets of the module that its launch names.
fn outlined(host: &Body, plan: &InlineKernel, outliner: &Outliner) -> Attempt<Body> {
    let kernel = outliner.kernel(host, plan, &sinkable(plan.launch(host)))?.body;
    let needed = outliner.needs(host, &kernel, &mut FxHashSet::from_iter([plan.kernel.clone()]));
    let mut module = empty_module(plan);
    add_kernel(&mut module, kernel, plan.offset, host, &needed);
    for name in [keys::TARGETS, keys::TARGET_ENV] {
        if let Some(targets) = plan.joins.and_then(|written| host.op(written).resolved().attr(name)) {
            module.attrs_mut(module.root().id).set(name, targets.clone());
        }
    }
    Ok(module)
}
