//! `convert-gpu-to-spirv`: makes a `spirv.module` of each `gpu.module`, with every op in it converted.
//!
//! The `gpu.module` stays, since the host's launches name it. The new module is a copy, so its ops keep
//! the ranges of their originals, and whatever goes wrong with them later is reported in the user's text.

mod collectives;
mod constants;
mod fingerprint;
mod functions;
mod helpers;
mod inline_kernels;
mod invocations;
mod launches;
mod outdated;
mod sizes;
mod sources;
mod stages;
mod targets;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use spirl_ir::attrs::Vce;
use spirl_ir::enums::Capability;
use spirl_ir::ops::Family;
use spirl_ir::{Attr, Body, Diagnostic, NewOp, Op, OpId, OpKind, Part, Place, SymbolName, keys};
use spirl_syntax::{TextRange, TextSize};
use spirl_verify::{Flavor, IndexBits, vce};

use self::launches::Launches;
pub use self::outdated::outdated_conversions;
pub(crate) use self::outdated::{OUTDATED_CONVERSION, keep_up_to_date};
use self::sources::{KernelSource, NestedOp, host_mut};
pub use self::sources::{conversions, converted_name};
use self::targets::{addressing_model, own_target};
use super::map_storage_class::SpaceMapper;
use super::{
    convert_arith, convert_cf, convert_complex, convert_func, convert_index, convert_math, convert_memref, convert_scf,
    convert_ub, convert_vector,
};
use crate::context::{Context, fail};
use crate::convert::{Converted, Dialect, SpirvRewriter, USE_64BIT_INDEX, Values, convert_all};
use crate::pass::{Attempt, PASS_SKIPPED};
use crate::{Goal, Pass, Settings};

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
    &convert_complex::DIALECT,
    &convert_func::DIALECT,
    &convert_index::DIALECT,
    &convert_math::DIALECT,
    &convert_memref::WITH_GLOBALS,
    &convert_scf::KERNEL_DIALECT,
    &convert_vector::DIALECT,
    &convert_ub::DIALECT,
    &Dialect::new("", |_| Err("spirl has no conversion for its dialect".to_owned())),
];

/// Ends a `gpu.module` before release 20, where it may also be left out.
const MODULE_END: &str = "gpu.module_end";

fn lower(rewriter: &mut SpirvRewriter<'_>) -> Converted<Values> {
    match rewriter.source().kind() {
        OpKind::GpuFunc => functions::lower(rewriter).map(|()| Values::new()),
        OpKind::GpuReturn => convert_func::lower_return(rewriter),
        _ if rewriter.source().name() == MODULE_END => Ok(Values::new()),
        kind if kind.def().family == Family::GpuCollective => collectives::lower(rewriter),
        _ => invocations::lower(rewriter),
    }
}

/// The `spirv.module` that is made of a `gpu.module`, with offsets that count as its source's do, or of a launch, with
/// those of the module around that. Or else the reason that there is none, and then notes, with ranges in the file.
pub type KernelModule = Result<Arc<Body>, Vec<Diagnostic>>;

/// Converts each `gpu.module` and each `gpu.launch` of a part that `is_wanted` by where it starts in the file, and gives
/// that place with the result. Only those need be free of errors, and for a launch the code around it.
pub fn convert_kernels(
    part: &Part,
    settings: Settings,
    is_wanted: &dyn Fn(TextSize) -> bool,
) -> Vec<(TextSize, KernelModule)> {
    let is_wanted = |start: TextSize| is_wanted(part.offset + start);
    let mut sources = KernelSource::all(&part.body, None);
    sources.retain(|source| is_wanted(source.module.range().start()));
    let launches = if sources.is_empty() { Launches::default() } else { Launches::of(&part.body) };
    let mut all = Vec::new();
    let mut keep = |start: TextSize, result: Attempt<Body>, cx: &mut Context<'_>| {
        let notes = cx.take_notes();
        let errors = |failure: Box<Diagnostic>| [failure.shifted(part.offset)].into_iter().chain(notes).collect();
        all.push((part.offset + start, result.map(Arc::new).map_err(errors)));
    };
    Context::start(settings, part.offset, |cx| {
        for source in &sources {
            keep(source.module.range().start(), convert(source, &launches, cx), cx);
        }
        inline_kernels::convert_all(NestedOp { op: part.body.root(), base: 0.into() }, None, &is_wanted, &mut keep, cx);
    });
    all
}

/// What each of these `gpu.module`s of `host` needs, unless it has a target already, or a conversion.
pub(super) fn needs_of_open_modules(host: &Body, modules: &[OpId], cx: &mut Context<'_>) -> Attempt<Vec<(OpId, Vce)>> {
    let wanted: FxHashSet<OpId> = modules.iter().copied().collect();
    let launches = Launches::of(host);
    let mut all = Vec::new();
    for source in KernelSource::all(host, cx.written_target(host.root()).as_ref()) {
        let has_own = [keys::TARGETS, keys::TARGET_ENV].iter().any(|name| source.module.op.attr(name).is_some());
        let is_open = !has_own && source.outer_target.is_none() && source.conversion.is_none();
        if is_open && source.host.is_empty() && wanted.contains(&source.stub) {
            let module = convert(&source, &launches, cx)?;
            let needs = vce::Module::of(&module, cx.target(module.root())).written_for(cx.settings.release).deduce();
            all.push((source.stub, needs));
        }
    }
    Ok(all)
}

/// A new module, for the body that its source stands in.
struct Made {
    module: Arc<Body>,
    source: OpId,
    /// An outdated conversion to replace.
    old: Option<OpId>,
}

fn run(top: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let mut sources = KernelSource::all(top, cx.written_target(top.root()).as_ref());
    sources.retain(|source| {
        cx.touches(source.module.range()) || source.conversion.is_some_and(|it| cx.touches(it.module.range()))
    });
    if sources.is_empty() {
        return Ok(());
    }
    let (launches, mut by_host) = (Launches::of(top), BTreeMap::<Vec<OpId>, Vec<Made>>::new());
    for source in &sources {
        if let Some(reason) = reason_to_skip(source, &launches) {
            cx.note(Diagnostic::error(PASS_SKIPPED, source.module.range_of(Place::Name), reason));
            continue;
        }
        let mut module = convert(source, &launches, cx)?;
        if cx.settings.goal == Goal::Complete {
            outdated::record(&mut module, source, &launches);
        }
        let old = source.conversion.and_then(|conversion| conversion.stub_in_host);
        let made = Made { module: Arc::new(module), source: source.stub, old };
        by_host.entry(source.host.clone()).or_default().push(made);
    }
    for (host, made) in by_host {
        arrange(host_mut(top, &host), made, cx.settings.goal);
    }
    Ok(())
}

/// Only an outdated conversion is replaced, as the user may have worked on any other.
fn reason_to_skip<'a>(source: &KernelSource<'a>, launches: &Launches<'a>) -> Option<String> {
    let name = converted_name(source.module.name());
    let name = SymbolName(&name);
    match outdated::is_up_to_date(source, launches) {
        Some(false) => None,
        Some(true) => Some(format!("`{name}` is up to date; delete it to convert again")),
        None if source.conversion.is_some() => {
            Some(format!("`{name}` was already made of this; delete it to convert again"))
        }
        None => source.is_name_taken.then(|| format!("another symbol has the name `{name}`, which the result needs")),
    }
}

fn convert<'a>(source: &KernelSource<'a>, launches: &Launches<'a>, cx: &mut Context<'_>) -> Attempt<Body> {
    let mut module = source.module.op.body.clone();
    let base = source.module.base;
    let flavor = cx.within(base, source.outer_target.clone(), |cx| choose_flavor(&mut module, cx))?;
    let mut kernels = Vec::new();
    if cx.settings.goal == Goal::Complete {
        match sizes::kernels(source, launches, flavor, cx.settings.spelling) {
            Ok(sized) => kernels = sized,
            Err(errors) => cx.fail_with(errors)?,
        }
    }
    sizes::declare(&mut module, &kernels);
    cx.within(base, source.outer_target.clone(), |cx| convert_module(&mut module, flavor, cx))?;
    if flavor == Flavor::Shader {
        sizes::assume_one(&mut module, source, &kernels, cx)?;
    }
    Ok(module)
}

/// Also gives the module its own target as an attribute, if it has one.
fn choose_flavor(module: &mut Body, cx: &Context<'_>) -> Attempt<Flavor> {
    if let Some(own) = own_target(module.root(), cx) {
        module.attrs_mut(module.root().id).set(keys::TARGET_ENV, own);
    }
    let target = cx.target(module.root());
    let written = cx.written_target(module.root());
    let lists_kernel = written.is_some_and(|written| written.vce.capabilities.contains(&Capability::Kernel));
    match target.flavor() {
        // One stray capability, such as `Vector16`, must not make a kernel of what was meant for a shader.
        Some(Flavor::Kernel) if cx.settings.goal == Goal::Complete && !lists_kernel => fail(
            module.root(),
            "a capability of the target environment implies `Kernel`; remove it, or list `Kernel` for OpenCL",
        ),
        Some(flavor) => Ok(flavor),
        None if !target.has_device() => Ok(Flavor::Shader),
        None => fail(module.root(), "the target environment must list `Shader` or `Kernel`"),
    }
}

fn convert_module(module: &mut Body, flavor: Flavor, cx: &mut Context<'_>) -> Attempt {
    let root = module.root();
    let target = cx.written_target(module.root());
    // In OpenCL, `index` is as wide as an address.
    let has_int64 = target.as_ref().is_some_and(|target| target.vce.capabilities.contains(&Capability::Int64));
    if cx.settings.goal == Goal::Complete && flavor == Flavor::Kernel && has_int64 {
        cx.settings.index_bits.get_or_insert(IndexBits::SixtyFour);
    }
    let mut attrs = vec![
        (keys::SYM_NAME, Attr::String(converted_name(root.symbol_name().map_or("", SmolStr::as_str)))),
        (keys::ADDRESSING_MODEL, Attr::of_enum(addressing_model(target.as_deref(), cx.has_64_bit_index()))),
        (keys::MEMORY_MODEL, Attr::of_enum(flavor.memory_model())),
    ];
    attrs.extend(root.attr(keys::TARGET_ENV).map(|own| (keys::TARGET_ENV, own.clone())));
    let root = root.id;
    if cx.settings.goal == Goal::Complete {
        stages::lower(module, cx)?;
    }
    helpers::inline_before(module, cx, |module, cx| {
        SpaceMapper(flavor).map_all(module, cx)?;
        *module.attrs_mut(root) = attrs.into_iter().collect();
        module.set_kind(root, OpKind::Module);
        convert_arith::modes::declare_around(module, cx, |module, cx| convert_all(module, cx, DIALECTS))
    })?;
    if cx.settings.goal == Goal::Complete && flavor == Flavor::Shader {
        collectives::suit_matrices(module);
    }
    Ok(())
}

/// Puts each new module in the place of the old one, or else before its source. For OpenCL, MLIR puts it inside.
fn arrange(host: &mut Body, all: Vec<Made>, goal: Goal) {
    let outdated: FxHashSet<OpId> = all.iter().filter_map(|made| made.old).collect();
    let mut by_follower = FxHashMap::default();
    for Made { module, source, old } in all {
        if goal == Goal::LikeMlir && Flavor::of(module.root()) == Flavor::Kernel {
            nest_conversion(host.inner_mut(source), module);
        } else {
            let stub = host.op(source);
            let range = TextRange::new(stub.inner().expect("a stub has a body").offset, stub.range().end());
            by_follower.insert(old.unwrap_or(source), host.create_stub(module, range));
        }
    }
    for block in host.live_blocks() {
        for op in host.take_ops(block) {
            host.append_ops(block, by_follower.remove(&op));
            if !outdated.contains(&op) {
                host.append_ops(block, [op]);
            }
        }
    }
}

/// Starts a `gpu.module` with its conversion, and leaves of each kernel an empty `func.func` for launches to name.
fn nest_conversion(source: &mut Body, converted: Arc<Body>) {
    let Some(block) = source.root().entry_block().map(|entry| entry.id) else { return };
    let mut ops = vec![source.create_stub(converted, source.root().range())];
    for op in source.take_ops(block) {
        let kernel = Some(source.op(op)).filter(|op| op.kind() == OpKind::GpuFunc);
        let empty = kernel.map(|kernel| (empty_kernel(kernel.resolved()), kernel.range()));
        ops.push(empty.map_or(op, |(empty, range)| source.create_stub(Arc::new(empty), range)));
    }
    source.append_ops(block, ops);
}

fn empty_kernel(kernel: Op<'_>) -> Body {
    let kept =
        [keys::SYM_NAME, keys::FUNCTION_TYPE].into_iter().filter_map(|name| Some((name, kernel.attr(name)?.clone())));
    let header = NewOp::new(OpKind::FuncFunc).attr(keys::GPU_KERNEL, Attr::Unit);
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
