//! Runs the rules that look at a whole module, and turns the call graph's numbers back into ops.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use spirl_ir::enums::{BuiltIn, ExecutionMode, ExecutionModel};
use spirl_ir::{Body, Diagnostic, Op, OpKind, keys};
use spirl_syntax::TextSize;

use super::reachability::{EarlierReachability, Entry, MentionId, Reachability, Roots};
use super::summary::Mention;
use super::support::elements;
use super::{Environment, Gathered, bindings, built_ins, entry_points, interfaces, locations, modes, stages};

/// One of the bodies directly in a module.
#[derive(Clone, Copy)]
pub(crate) struct Function<'a> {
    pub(crate) body: &'a Body,
    /// Where its offsets count from, in the module.
    pub(crate) offset: TextSize,
    pub(crate) gathered: &'a Gathered,
}

pub(super) struct ModuleView<'a> {
    pub(super) op: Op<'a>,
    pub(super) environment: Environment,
    pub(super) graph: &'a Reachability,
    pub(super) has_gaps: bool,
    /// Whether a constant is the built-in `WorkgroupSize`, which overrides the size of every entry point.
    pub(super) has_size_constant: bool,
    pub(super) has_graph_entry_point: bool,
    /// The ops behind the entries that are written.
    pub(super) entry_points: Vec<Op<'a>>,
    pub(super) modes: Vec<Op<'a>>,
    /// The first of `modes` for each function and mode.
    first_modes: FxHashMap<(&'a str, ExecutionMode), Op<'a>>,
    pub(super) variables: FxHashMap<&'a SmolStr, Op<'a>>,
    function: &'a dyn Fn(usize) -> Function<'a>,
}

impl<'a> ModuleView<'a> {
    /// An entry's function, and where its offsets count from.
    pub(super) fn function_of(&self, entry: &Entry) -> (Op<'a>, TextSize) {
        let Function { body, offset, .. } = (self.function)(entry.function);
        (body.root(), offset)
    }

    pub(super) fn name_of(&self, entry: &Entry) -> &'a str {
        self.function_of(entry).0.symbol_name().map_or("", |name| name)
    }

    pub(super) fn entry_point_of(&self, entry: &Entry) -> Option<Op<'a>> {
        Some(self.entry_points[entry.written?])
    }

    pub(super) fn mode_of(&self, entry: &Entry, mode: ExecutionMode) -> Option<Op<'a>> {
        self.first_modes.get(&(self.name_of(entry), mode)).copied()
    }

    /// The op behind a site, and where its offsets count from.
    pub(super) fn op_at(&self, site: MentionId) -> (Op<'a>, TextSize) {
        let Function { body, offset, gathered } = (self.function)(site.function);
        let (_, ops) = gathered.summary.as_ref().expect("a site is in a summary");
        (body.op(ops[site.mention]), offset)
    }

    /// The variables in an entry point's list, each with its place there.
    pub(super) fn listed(&self, entry_point: Op<'a>) -> impl Iterator<Item = (usize, Op<'a>)> {
        let names = elements(entry_point, keys::INTERFACE).iter().enumerate();
        names.filter_map(|(index, name)| Some((index, *self.variables.get(name.as_symbol()?)?)))
    }

    /// The global variables that an entry reaches, each with one of its uses.
    pub(super) fn variables_of(&self, entry: &'a Entry) -> impl Iterator<Item = (Op<'a>, MentionId)> {
        entry.globals.iter().filter_map(|&site| match self.graph.mention(site) {
            Mention::Global(name) => Some((*self.variables.get(name)?, site)),
            _ => None,
        })
    }

    /// The variables that an entry lists or reaches, each once.
    pub(super) fn interface_of(&self, entry: &'a Entry) -> impl Iterator<Item = Op<'a>> {
        let listed = self.entry_point_of(entry).into_iter().flat_map(|op| self.listed(op));
        let reached = self.variables_of(entry).map(|(variable, _)| variable);
        let mut seen = FxHashSet::default();
        listed.map(|(_, variable)| variable).chain(reached).filter(move |variable| seen.insert(variable.id))
    }
}

/// The warnings about a `spirv.module` as a whole, and its call graph. `function` gives each of the `count`
/// bodies in it.
pub(crate) fn check_module<'a>(
    body: &'a Body,
    gathered: &Gathered,
    (count, function): (usize, impl Fn(usize) -> Function<'a>),
    earlier: &EarlierReachability<'_>,
) -> Option<(Vec<Diagnostic>, Arc<Reachability>)> {
    let environment = gathered.environment.filter(|_| body.root().kind() == OpKind::Module)?;
    let declared = |kind| gathered.declarations.iter().map(|&op| body.op(op)).filter(move |op| op.kind() == kind);
    let root = |op: Op<'a>| Some((op, (op.attr(keys::FN)?.as_symbol()?.clone(), op.enum_attr(keys::EXECUTION_MODEL)?)));
    let (entry_points, written) = declared(OpKind::EntryPoint).filter_map(root).unzip();
    let abi_model = if environment.is_kernel { ExecutionModel::Kernel } else { ExecutionModel::GLCompute };
    let summaries = (0..count).map(|index| function(index).gathered.summary.as_ref().map(|(summary, _)| summary));
    let graph = earlier.reuse_or_build(Roots { written, abi_model }, summaries);

    let all = gathered.declarations.iter().map(|&op| body.op(op));
    let modes: Vec<Op<'a>> =
        all.filter(|op| matches!(op.kind(), OpKind::ExecutionMode | OpKind::ExecutionModeId)).collect();
    let module = ModuleView {
        op: body.root(),
        environment,
        graph: &graph,
        has_gaps: gathered.has_gaps,
        has_size_constant: declared(OpKind::SpecConstantComposite)
            .chain(declared(OpKind::SpecConstantCompositeReplicate))
            .any(|op| built_ins::built_in_of(op) == Some(BuiltIn::WorkgroupSize)),
        has_graph_entry_point: declared(OpKind::GraphEntryPoint).next().is_some(),
        entry_points,
        first_modes: modes
            .iter()
            .rev()
            .filter_map(|&op| Some(((modes::function_of(op), op.enum_attr(keys::EXECUTION_MODE)?), op)))
            .collect(),
        modes,
        variables: declared(OpKind::GlobalVariable)
            .chain(declared(OpKind::OpUntypedVariableKHR))
            .filter_map(|op| Some((op.symbol_name()?, op)))
            .collect(),
        function: &|index| function(index),
    };
    let mut warnings = Vec::new();
    entry_points::check(&module, &mut warnings);
    modes::check(&module, &mut warnings);
    interfaces::check(&module, &mut warnings);
    stages::check(&module, &mut warnings);
    bindings::check(&module, &mut warnings);
    locations::check(&module, &mut warnings);
    built_ins::check_used(&module, &mut warnings);
    drop(module);
    Some((warnings, graph))
}
