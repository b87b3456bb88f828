//! Makes interface lists suit a deduced version.
//!
//! From SPIR-V 1.4 an entry point lists every variable that it uses, and before that only its inputs and
//! outputs. Without a `requires`, nobody could know which list to write. Inputs and outputs belong in both,
//! so one that a written list lacks stays a mistake.

use rustc_hash::FxHashSet;
use spirl_ir::enums::Version;
use spirl_ir::{Attr, Body, Op, OpKind, keys};
use spirl_transform::References;

use super::{Attempt, Context, children_of_kind};

pub(super) fn suit_version(module: &mut Body, cx: &Context<'_>) -> Attempt {
    let deduced = module.root().requires().filter(|_| cx.written_requirements().is_none());
    if deduced.is_none_or(|deduced| deduced.version < Version::V1_4) {
        return Ok(());
    }
    let references = References::of(module.root());
    let entry_points = children_of_kind(module, OpKind::EntryPoint);
    let lists: Vec<_> = entry_points.filter_map(|op| Some((op.id, extended_list(op, &references)?))).collect();
    for (entry_point, list) in lists {
        module.attrs_mut(entry_point).set(keys::INTERFACE, list);
    }
    Ok(())
}

fn extended_list(entry_point: Op<'_>, references: &References<'_>) -> Option<Attr> {
    let function = entry_point.attr(keys::FN)?.as_symbol()?;
    let listed = entry_point.attr(keys::INTERFACE).and_then(Attr::as_array).unwrap_or_default();
    let inputs_and_outputs = references.interface(function, Version::V1_0);
    let settled: FxHashSet<_> = listed.iter().filter_map(Attr::as_symbol).chain(inputs_and_outputs).collect();
    let added = references.interface(function, Version::V1_4).into_iter().filter(|name| !settled.contains(name));
    Some(Attr::array(listed.iter().cloned().chain(added.cloned().map(Attr::Symbol))))
}
