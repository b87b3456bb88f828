//! Who calls a function, and whom it calls.

use std::collections::HashMap;

use spirl_ir::{Place, keys};
use spirl_syntax::{TextRange, TextSize};

use super::Snapshot;
use super::locate::PlacedOp;
use super::names::{Named, tables};
use super::outline::{Symbol, SymbolKind, describe};

/// The function at the other end of some calls, and the callee's name in each.
pub(crate) struct Calls {
    pub(crate) function: Symbol,
    pub(crate) ranges: Vec<TextRange>,
}

/// The function that is named at an offset.
pub(crate) fn prepare(snapshot: &Snapshot, offset: TextSize) -> Option<Symbol> {
    function(snapshot, named_function(snapshot, offset)?)
}

pub(crate) fn incoming(snapshot: &Snapshot, offset: TextSize) -> Vec<Calls> {
    let uses = snapshot.named_at(offset).map(|(named, _)| snapshot.uses(named)).unwrap_or_default();
    let caller = |range: TextRange| {
        let path = snapshot.ops_at(range.start());
        Some((path.iter().rev().skip(1).find_map(|&outer| function(snapshot, outer))?, range))
    };
    grouped(uses.into_iter().filter_map(caller))
}

pub(crate) fn outgoing(snapshot: &Snapshot, offset: TextSize) -> Vec<Calls> {
    let Some(caller) = named_function(snapshot, offset) else { return Vec::new() };
    // Nearer tables come later, and so win.
    let visible = tables(&snapshot.ops_at(caller.range().start())).into_iter().rev().flat_map(PlacedOp::children);
    let by_name: HashMap<_, _> = visible.filter_map(|each| Some((each.op.symbol_name()?, each))).collect();
    let mut calls = Vec::new();
    caller.op.walk(&mut |op| {
        if let Some(name) = op.callee() {
            let range = caller.with(op).range_of(Place::attr(keys::CALLEE));
            let callee = by_name.get(name);
            calls.extend(callee.and_then(|&callee| function(snapshot, callee)).map(|callee| (callee, range)));
        }
    });
    grouped(calls)
}

fn named_function(snapshot: &Snapshot, offset: TextSize) -> Option<PlacedOp<'_>> {
    if let (Named::Symbol { definition, .. }, _) = snapshot.named_at(offset)? { Some(definition) } else { None }
}

fn function(snapshot: &Snapshot, placed: PlacedOp<'_>) -> Option<Symbol> {
    describe(snapshot, placed).filter(|symbol| symbol.kind == SymbolKind::Function)
}

fn grouped(calls: impl IntoIterator<Item = (Symbol, TextRange)>) -> Vec<Calls> {
    let mut by_function = std::collections::BTreeMap::new();
    for (function, range) in calls {
        by_function.entry(function.range.start()).or_insert(Calls { function, ranges: Vec::new() }).ranges.push(range);
    }
    by_function.into_values().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::Fixture;

    #[test]
    fn calls_are_grouped_by_function() {
        let Fixture { snapshot, cursor, marked } = Fixture::new(
            r#"spirv.func @leaf() "None"
spirv.func @mid$0dle() "None" {
  spirv.FunctionCall «@leaf»() : () -> ()
  spirv.FunctionCall «@leaf»() : () -> ()
}
spirv.func @top() "None" { spirv.mlir.loop { spirv.FunctionCall «@middle»() : () -> () } }
spirv.EntryPoint "GLCompute" @middle"#,
        );
        let shown =
            |calls: Vec<Calls>| calls.into_iter().map(|each| (each.function.name, each.ranges)).collect::<Vec<_>>();
        assert_eq!(prepare(&snapshot, cursor).unwrap().name, "@middle");
        assert_eq!(shown(outgoing(&snapshot, cursor)), [("@leaf".to_owned(), marked[..2].to_vec())]);
        assert_eq!(shown(incoming(&snapshot, cursor)), [("@top".to_owned(), marked[2..].to_vec())]);
    }
}
