//! `spirv-lower-abi-attrs`: turns ABI attributes into global variables, entry points and execution modes.

mod modes;
#[cfg(test)]
mod tests;
mod variables;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use spirl_ir::enums::{ExecutionMode, ExecutionModel};
use spirl_ir::{Attr, Body, NewOp, Op, OpId, OpKind, keys};

use self::modes::{EntryModes, EntryPlan};
use self::variables::{Symbols, Variable};
use crate::context::{Context, fail};
use crate::emit::Emitter;
use crate::interface::References;
use crate::pass::Attempt;
use crate::relayout::{AddLayout, Relayout};
use crate::sharing::mark_shared;
use crate::{Goal, Pass};

pub static LOWER_ABI: Pass = Pass {
    name: "spirv-lower-abi-attrs",
    summary: "Turns ABI attributes into global variables, entry points and execution modes.",
    options: &[],
    run: |body, cx| cx.each_module(body, lower),
};

/// What a function or a graph needs around it, now that its attributes are gone.
struct Lowered {
    stub: OpId,
    name: SmolStr,
    variables: Vec<Variable>,
    launch: Option<EntryModes>,
}

/// The entry points and execution modes that a module already has, by their function.
#[derive(Default)]
struct WrittenEntries {
    entry_points: FxHashMap<SmolStr, Vec<OpId>>,
    modes: FxHashMap<(SmolStr, ExecutionMode), Vec<OpId>>,
}

impl WrittenEntries {
    fn in_module(module: Op<'_>) -> WrittenEntries {
        let mut declared = WrittenEntries::default();
        for op in module.children() {
            let Some(Attr::Symbol(function)) = op.attr(keys::FN) else { continue };
            match op.enum_attr(keys::EXECUTION_MODE) {
                Some(ExecutionMode::LocalSizeId) => {
                    declared.modes.entry((function.clone(), ExecutionMode::LocalSize)).or_default().push(op.id);
                }
                Some(mode) => declared.modes.entry((function.clone(), mode)).or_default().push(op.id),
                None => declared.entry_points.entry(function.clone()).or_default().push(op.id),
            }
        }
        declared
    }

    fn entry_points(&self, function: &SmolStr) -> &[OpId] {
        self.entry_points.get(function).map_or(&[], Vec::as_slice)
    }

    /// Those of a function's modes that the module does not have yet. One that it has with other values is a mistake.
    fn missing_modes(&self, stub: Op<'_>, function: &SmolStr, launch: &EntryModes) -> Attempt<Vec<NewOp>> {
        let mut missing = Vec::new();
        for (mode, values) in &launch.modes {
            let written = self.modes.get(&(function.clone(), *mode)).map_or(&[][..], Vec::as_slice);
            let list = Attr::array(values.iter().copied().map(Attr::i32));
            if written.iter().any(|&op| stub.body.op(op).attr(keys::VALUES) == Some(&list)) {
                continue;
            }
            // That mode comes once for each width.
            if let Some(&other) = written.first().filter(|_| *mode != ExecutionMode::SignedZeroInfNanPreserve) {
                return Err(Box::new(modes::disagreement(stub, stub.body.op(other), values)));
            }
            let op = naming(OpKind::ExecutionMode, function).attr(keys::EXECUTION_MODE, Attr::of_enum(*mode));
            missing.push(op.attr(keys::VALUES, list));
        }
        Ok(missing)
    }
}

fn lower(module: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let plan = EntryPlan::of(module.root(), cx)?;
    let declared = WrittenEntries::in_module(module.root());
    let mut symbols = Symbols::of(module.root());
    let mut all = Vec::new();
    let stubs = module.stubs().filter(|&stub| has_abi(stub.resolved()) && cx.is_in_focus(stub));
    for (stub, name) in stubs.filter_map(|stub| Some((stub.id, stub.symbol_name()?.clone()))).collect::<Vec<_>>() {
        let written = declared.entry_points(&name).first().map(|&op| module.op(op).enum_attr(keys::EXECUTION_MODEL));
        let (variables, launch) =
            cx.enter(module, stub, |function, cx| lower_function(function, written, &plan, &mut symbols, cx))?;
        if !variables.is_empty() || launch.is_some() {
            all.push(Lowered { stub, name, variables, launch });
        }
    }
    if all.is_empty() {
        return Ok(());
    }
    add_variables(module, &all);
    add_entry_points(module, &all, &declared, &plan, cx)?;
    let arguments = all.iter().flat_map(|lowered| &lowered.variables).map(|variable| &variable.name);
    mark_shared(module, &arguments.collect(), cx.settings.goal);
    if cx.settings.goal == Goal::Complete { AddLayout.apply(module) } else { Ok(()) }
}

fn has_abi(function: Op<'_>) -> bool {
    function.attr(keys::ENTRY_POINT_ABI).is_some() || variables::has_bindings(function)
}

/// `written` tells of an entry point op that already names the function, and of its model if it has one.
fn lower_function(
    function: &mut Body,
    written: Option<Option<ExecutionModel>>,
    plan: &EntryPlan,
    symbols: &mut Symbols,
    cx: &mut Context<'_>,
) -> Attempt<(Vec<Variable>, Option<EntryModes>)> {
    let root = function.root();
    let is_complete = cx.settings.goal == Goal::Complete;
    let is_launched = root.attr(keys::ENTRY_POINT_ABI).is_some();
    let is_bound = variables::has_bindings(root);
    if written.is_some() && (!is_complete || root.kind() == OpKind::Graph) {
        return fail(root, "the module already has an entry point for this; remove that, or the ABI attributes");
    }
    if root.regions().all(|region| region.entry().is_none()) {
        return fail(root, "an entry point needs a body");
    }
    if root.kind() == OpKind::Graph {
        return Ok((variables::of_graph(function, symbols)?, None));
    }
    if !is_launched && written.is_none() {
        return fail(root, "only an entry point's arguments can be bound; add `spirv.entry_point_abi`");
    }
    if (is_bound || is_complete) && root.function_type().is_some_and(|ty| !ty.results.is_empty()) {
        return fail(root, "an entry point cannot return a value; store it in a buffer");
    }
    let Some(model) = written.flatten().or(plan.model) else {
        return fail(
            root,
            "the target environment must list `Shader` or `Kernel`, to say what kind of entry point this is",
        );
    };
    let variables = match (is_complete, model) {
        (true, ExecutionModel::Kernel) => variables::keep_parameters(function, cx),
        (false, _) if !is_bound => Vec::new(),
        _ => variables::of_arguments(function, symbols, cx.settings)?,
    };
    Ok((variables, Some(EntryModes::take(function, model, plan, cx)?)))
}

/// Puts each function's variables before it, and a graph's entry point too.
fn add_variables(module: &mut Body, all: &[Lowered]) {
    let mut before = FxHashMap::default();
    for Lowered { stub, name, variables, launch } in all {
        let mut emitter = Emitter::new(module, *stub);
        for variable in variables.iter() {
            emitter.op(variable.declaration());
        }
        if launch.is_none() {
            let interface = symbols(variables.iter().map(|variable| &variable.name));
            emitter.op(naming(OpKind::GraphEntryPoint, name).attr(keys::INTERFACE, interface));
        }
        before.insert(*stub, emitter.ops);
    }
    let block = module.op(all[0].stub).block().expect("a stub stands in a block").id;
    for op in module.take_ops(block) {
        module.append_ops(block, before.remove(&op).into_iter().flatten().chain([op]));
    }
}

fn add_entry_points(
    module: &mut Body,
    all: &[Lowered],
    declared: &WrittenEntries,
    plan: &EntryPlan,
    cx: &mut Context<'_>,
) -> Attempt {
    let references = References::of(module.root());
    let is_complete = cx.settings.goal == Goal::Complete;
    let callees = references.callees();
    if let Some(called) =
        all.iter().find(|each| callees.contains(&each.name) && (is_complete || !each.variables.is_empty()))
    {
        let reason = "an entry point cannot also be called; move its code into a function that both can call";
        return cx.enter(module, called.stub, |function, _| fail(function.root(), reason));
    }
    let interface = if is_complete { References::interface } else { References::own_interface };
    let interfaces: Vec<Vec<SmolStr>> = (all.iter())
        .map(|each| interface(&references, &each.name, plan.version).into_iter().cloned().collect())
        .collect();
    for (Lowered { stub, name, variables, launch }, interface) in all.iter().zip(interfaces) {
        let Some(launch) = launch else { continue };
        for &written in declared.entry_points(name) {
            // A written list is the user's. It gains only what they could not have named.
            let new: FxHashSet<&SmolStr> = variables.iter().map(|variable| &variable.name).collect();
            let old = module.op(written).attr(keys::INTERFACE).and_then(Attr::as_array).unwrap_or_default();
            let list = old.iter().filter_map(Attr::as_symbol).chain(interface.iter().filter(|name| new.contains(name)));
            let list = symbols(list);
            module.attrs_mut(written).set(keys::INTERFACE, list);
        }
        let block = module.op(*stub).block().expect("a stub stands in a block").id;
        let modes = declared.missing_modes(module.op(*stub), name, launch)?;
        let mut emitter = Emitter::new(module, *stub);
        if declared.entry_points(name).is_empty() {
            let entry_point = naming(OpKind::EntryPoint, name).attr(keys::EXECUTION_MODEL, Attr::of_enum(launch.model));
            emitter.op(entry_point.attr(keys::INTERFACE, symbols(&interface)));
        }
        for mode in modes {
            emitter.op(mode);
        }
        let ops = emitter.ops;
        module.append_ops(block, ops);
    }
    Ok(())
}

fn naming(kind: OpKind, function: &SmolStr) -> NewOp {
    NewOp::new(kind).attr(keys::FN, Attr::Symbol(function.clone()))
}

fn symbols<'a>(names: impl IntoIterator<Item = &'a SmolStr>) -> Attr {
    Attr::array(names.into_iter().cloned().map(Attr::Symbol))
}
