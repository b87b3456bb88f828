//! The global variables that an entry point must list.

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use spirl_ir::enums::{StorageClass, Version};
use spirl_ir::{Attr, Op, OpKind};

/// What the functions of one module refer to.
pub struct References<'a> {
    classes: FxHashMap<&'a SmolStr, StorageClass>,
    functions: FxHashMap<&'a SmolStr, Referred<'a>>,
}

/// Each name once, in the order of the text.
#[derive(Default)]
struct Referred<'a> {
    variables: Vec<&'a SmolStr>,
    callees: Vec<&'a SmolStr>,
}

impl<'a> References<'a> {
    pub fn of(module: Op<'a>) -> References<'a> {
        let class = |op: Op<'a>| Some((op.symbol_name()?, op.attr("type")?.as_type()?.as_pointer()?.class));
        let referred = |op: Op<'a>| Some((op.symbol_name()?, Referred::by(op.resolved())));
        References {
            classes: module.children().filter(|op| op.kind() == OpKind::GlobalVariable).filter_map(class).collect(),
            functions: module.children().filter(|op| op.kind() == OpKind::Func).filter_map(referred).collect(),
        }
    }

    /// Every function that some function calls.
    pub(crate) fn callees(&self) -> FxHashSet<&'a SmolStr> {
        self.functions.values().flat_map(|function| &function.callees).copied().collect()
    }

    /// The variables that belong in the interface under `version`, of those that `entry` itself uses.
    pub(crate) fn own_interface(&self, entry: &SmolStr, version: Version) -> Vec<&'a SmolStr> {
        let variables = self.functions.get(entry).into_iter().flat_map(|function| &function.variables);
        let is_listed = |class| version >= Version::V1_4 || matches!(class, StorageClass::Input | StorageClass::Output);
        variables.copied().filter(|name| self.classes.get(name).is_some_and(|&class| is_listed(class))).collect()
    }

    /// The variables that belong in the interface of `entry` under `version`: those of its whole call tree.
    pub fn interface(&self, entry: &SmolStr, version: Version) -> Vec<&'a SmolStr> {
        let mut listed = FxHashSet::default();
        let all = self.call_tree(entry).into_iter().flat_map(|function| self.own_interface(function, version));
        all.filter(|&name| listed.insert(name)).collect()
    }

    /// `entry` and each function that it calls, directly or not.
    pub fn call_tree<'s>(&'s self, entry: &'s SmolStr) -> Vec<&'s SmolStr> {
        let (mut pending, mut reached, mut tree) = (vec![entry], FxHashSet::from_iter([entry]), Vec::new());
        while let Some(function) = pending.pop() {
            tree.push(function);
            let callees = self.functions.get(function).into_iter().flat_map(|function| &function.callees);
            pending.extend(callees.rev().copied().filter(|&callee| reached.insert(callee)));
        }
        tree
    }
}

impl<'a> Referred<'a> {
    fn by(function: Op<'a>) -> Referred<'a> {
        let (mut referred, mut seen) = (Referred::default(), FxHashSet::default());
        function.walk(&mut |op| {
            let (list, attr) = match op.kind() {
                OpKind::AddressOf => (&mut referred.variables, "variable"),
                OpKind::FunctionCall => (&mut referred.callees, "callee"),
                // Which of the two a derived op names shows when the name is looked up.
                _ => {
                    for name in op.argument_attrs().filter_map(Attr::as_symbol).filter(|&name| seen.insert(name)) {
                        referred.variables.push(name);
                        referred.callees.push(name);
                    }
                    return;
                }
            };
            list.extend(op.attr(attr).and_then(Attr::as_symbol).filter(|&name| seen.insert(name)));
        });
        referred
    }
}
