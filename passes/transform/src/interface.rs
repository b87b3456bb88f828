//! The global variables that an entry point must list.

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use spirl_ir::enums::{StorageClass, Version};
use spirl_ir::{Attr, CallGraph, Op, OpKind, keys};

/// What the functions of one module refer to.
pub struct References<'a> {
    classes: FxHashMap<&'a SmolStr, StorageClass>,
    functions: Vec<Op<'a>>,
    graph: CallGraph,
    /// For each function, the symbols that it uses other than by calling: each once, in the order of the text.
    variables: Vec<Vec<&'a SmolStr>>,
}

impl<'a> References<'a> {
    pub fn of(module: Op<'a>) -> References<'a> {
        let class = |op: Op<'a>| op.global_class().and_then(|class| Some((op.symbol_name()?, class)));
        let functions: Vec<Op<'a>> = module.children().filter(|op| op.kind() == OpKind::Func).collect();
        References {
            classes: module.children().filter_map(class).collect(),
            graph: CallGraph::of(&functions),
            variables: functions.iter().map(|function| variables_in(function.resolved())).collect(),
            functions,
        }
    }

    /// Every function that some function calls.
    pub(crate) fn callees(&self) -> FxHashSet<&'a SmolStr> {
        let callees = self.graph.functions().flat_map(|caller| self.graph.callees(caller));
        callees.filter_map(|&callee| self.functions[callee].symbol_name()).collect()
    }

    /// The variables that belong in the interface under `version`, of those that `entry` itself uses.
    pub(crate) fn own_interface(&self, entry: &SmolStr, version: Version) -> Vec<&'a SmolStr> {
        let Some(function) = self.graph.named(entry) else { return Vec::new() };
        let is_listed = |class| version >= Version::V1_4 || matches!(class, StorageClass::Input | StorageClass::Output);
        let variables = self.variables[function].iter().copied();
        variables.filter(|name| self.classes.get(name).is_some_and(|&class| is_listed(class))).collect()
    }

    /// The variables that belong in the interface of `entry` under `version`: those of its whole call tree.
    pub fn interface(&self, entry: &SmolStr, version: Version) -> Vec<&'a SmolStr> {
        let mut listed = FxHashSet::default();
        let all = self.call_tree(entry).into_iter().flat_map(|function| self.own_interface(function, version));
        all.filter(|&name| listed.insert(name)).collect()
    }

    /// `entry` and each function that it calls, directly or not.
    pub fn call_tree(&self, entry: &SmolStr) -> Vec<&'a SmolStr> {
        let Some(root) = self.graph.named(entry) else { return Vec::new() };
        self.graph.call_tree(root).into_iter().filter_map(|function| self.functions[function].symbol_name()).collect()
    }
}

fn variables_in(function: Op<'_>) -> Vec<&SmolStr> {
    let mut variables = Vec::new();
    let mut seen = FxHashSet::default();
    function.walk(&mut |op| {
        let address = if op.kind() == OpKind::AddressOf { op.attr(keys::VARIABLE) } else { None };
        let names = address.into_iter().chain(op.argument_attrs()).filter_map(Attr::as_symbol);
        variables.extend(names.filter(|&name| seen.insert(name)));
    });
    variables
}
