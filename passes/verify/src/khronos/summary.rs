//! What a function means to the entry points that reach it.
//!
//! A summary holds no positions and no order, so most edits leave it equal, and the call graph stands.

use std::sync::Arc;

use smol_str::SmolStr;
use spirl_ir::{Attr, Op, OpId, OpKind, keys};

use super::stages::Limit;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct FunctionSummary {
    pub(super) name: SmolStr,
    /// Whether `spirv.entry_point_abi` makes the function an entry point.
    pub(super) has_abi: bool,
    /// Sorted, and each once.
    pub(super) mentions: Vec<Mention>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mention {
    Call(SmolStr),
    Global(SmolStr),
    Limit(Limit),
}

#[derive(Default)]
pub(super) struct Mentions(Vec<(Mention, OpId)>);

impl Mentions {
    pub(super) fn note_call(&mut self, call: Op<'_>) {
        self.0.extend(call.callee().map(|name| (Mention::Call(name.clone()), call.id)));
    }

    /// Notes the variables whose addresses `op` reads. An address that nothing reads leaves no trace in a binary.
    pub(super) fn note_globals(&mut self, op: Op<'_>) {
        let sources = op.uses().iter().filter_map(|&value| op.body.value(value).defining_op());
        for address in sources.filter(|source| source.kind() == OpKind::AddressOf && op.kind() != OpKind::Merge) {
            let variable = address.attr(keys::VARIABLE).and_then(Attr::as_symbol);
            if self.0.last().is_none_or(|&(_, last)| last != address.id) {
                self.0.extend(variable.map(|name| (Mention::Global(name.clone()), address.id)));
            }
        }
    }

    /// Notes the functions and variables that a derived op names. `is_function` tells them apart.
    pub(super) fn note_arguments(&mut self, op: Op<'_>, is_function: impl Fn(&str) -> bool) {
        for name in op.argument_attrs().filter_map(Attr::as_symbol) {
            let mention = if is_function(name) { Mention::Call } else { Mention::Global };
            self.0.push((mention(name.clone()), op.id));
        }
    }

    pub(super) fn note_limit(&mut self, op: Op<'_>, limit: Limit) {
        self.0.push((Mention::Limit(limit), op.id));
    }

    /// The summary of a function, and the first op behind each of its mentions.
    pub(super) fn summarize(mut self, root: Op<'_>) -> Option<(Arc<FunctionSummary>, Vec<OpId>)> {
        let name = root.symbol_name().filter(|_| root.kind() == OpKind::Func)?.clone();
        self.0.sort_unstable();
        self.0.dedup_by(|later, earlier| later.0 == earlier.0);
        let (mentions, ops) = self.0.into_iter().unzip();
        let has_abi = root.attr(keys::ENTRY_POINT_ABI).is_some();
        Some((Arc::new(FunctionSummary { name, has_abi, mentions }), ops))
    }
}
