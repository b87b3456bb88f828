//! The symbols of a document, as a tree.

use spirl_ir::ops::Traits;
use spirl_ir::{Attr, Op, OpKind, Place, keys};
use spirl_syntax::{SyntaxKind, TextRange};

use super::Snapshot;
use super::locate::PlacedOp;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SymbolKind {
    Module,
    Function,
    Variable,
    Constant,
    Alias,
    Other,
}

pub(crate) struct Symbol {
    pub(crate) name: String,
    pub(crate) kind: SymbolKind,
    pub(crate) detail: Option<String>,
    pub(crate) range: TextRange,
    pub(crate) name_range: TextRange,
    pub(crate) children: Vec<Symbol>,
}

pub(crate) fn outline(snapshot: &Snapshot) -> Vec<Symbol> {
    let mut symbols: Vec<Symbol> = snapshot.parts().flat_map(|part| inside(snapshot, part)).collect();
    let aliases = snapshot
        .tree
        .root()
        .children()
        .flat_map(|part| part.children())
        .filter(|node| node.kind() == SyntaxKind::Alias);
    for alias in aliases {
        let mut terms = alias.children_with_tokens().filter(|each| !each.kind().is_trivia());
        let Some(name) = terms.next().and_then(|first| first.into_token()) else { continue };
        // A dump with debug info has a location alias for every op.
        if name.kind() != SyntaxKind::Metadata && !name.text().starts_with("#loc") {
            let name_range = name.text_range();
            let name = name.text().to_owned();
            let range = name_range.cover_offset(alias.text_range().end());
            symbols.push(Symbol {
                name,
                kind: SymbolKind::Alias,
                detail: None,
                range,
                name_range,
                children: Vec::new(),
            });
        }
    }
    symbols.sort_by_key(|symbol| symbol.range.start());
    symbols
}

/// The symbols at any depth, each with the name of its parent.
pub(crate) fn flat(snapshot: &Snapshot) -> Vec<(Symbol, Option<String>)> {
    let mut found = Vec::new();
    let mut to_visit: Vec<_> = outline(snapshot).into_iter().rev().map(|symbol| (symbol, None)).collect();
    while let Some((mut symbol, parent)) = to_visit.pop() {
        to_visit.extend(symbol.children.drain(..).rev().map(|child| (child, Some(symbol.name.clone()))));
        found.push((symbol, parent));
    }
    found
}

/// Whether a name holds the letters of `query` in order, in either case.
pub(crate) fn matches(name: &str, query: &str) -> bool {
    let mut letters = name.chars();
    query.chars().all(|wanted| letters.any(|letter| letter.to_lowercase().eq(wanted.to_lowercase())))
}

fn inside(snapshot: &Snapshot, outer: PlacedOp<'_>) -> Vec<Symbol> {
    let is_table = spirl_verify::holds_symbols(outer.op);
    let mut symbols = Vec::new();
    // Only a table, or what leads to one, is worth the walk: a function may be very long.
    if is_table || outer.op.body.stubs().next().is_some() {
        for child in outer.children() {
            let children = inside(snapshot, child);
            match describe(snapshot, child).filter(|_| is_table || child.op.is(Traits::ISOLATED)) {
                Some(symbol) => symbols.push(Symbol { children, ..symbol }),
                None => symbols.extend(children),
            }
        }
    }
    symbols
}

/// The symbol that an op defines, without its children. A module counts even if it has no name.
pub(crate) fn describe(snapshot: &Snapshot, placed: PlacedOp<'_>) -> Option<Symbol> {
    let PlacedOp { op, .. } = placed;
    let name_range = snapshot.symbol_range(placed).or(op.is(Traits::MODULE).then(|| placed.range_of(Place::Name)))?;
    let kind = match op.kind() {
        _ if op.is(Traits::MODULE) || op.name().ends_with("module") => SymbolKind::Module,
        _ if op.is(Traits::FUNCTION) || op.name().ends_with("func") => SymbolKind::Function,
        OpKind::GlobalVariable => SymbolKind::Variable,
        OpKind::Opaque => SymbolKind::Other,
        _ => SymbolKind::Constant,
    };
    let name = op.symbol_name().map_or_else(|| snapshot.slice(name_range), |name| format!("@{name}"));
    let detail = symbol_type(op).map(|ty| snapshot.spelled(&ty));
    Some(Symbol { name, kind, detail, range: placed.range(), name_range, children: Vec::new() })
}

pub(crate) fn symbol_type(op: Op<'_>) -> Option<spirl_ir::Type> {
    let written = op.attr(keys::FUNCTION_TYPE).or(op.attr(keys::TYPE)).and_then(Attr::as_type).cloned();
    written.or_else(|| op.attr(keys::DEFAULT_VALUE)?.ty())
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;
    use crate::ide::fixture::Fixture;

    const TEXT: &str = r#"!real = f32
#loc1 = loc("a")
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @total : !spirv.ptr<!real, Private>
  spirv.SpecConstant @size = 4 : i32
  spirv.func @half_typed(%x: i32 { }
  spirv.EntryPoint "GLCompute" @half_typed
}
gpu.module @kernels { gpu.func @scale() { a.use @total } }
func.func @host(%x: i32) { a.b { spirv.module @inner Logical GLSL450 {} } }"#;

    #[test]
    fn nests_as_the_text_does() {
        fn show(symbols: &[Symbol], depth: usize) -> String {
            let line = |each: &Symbol| {
                assert!(each.range.contains_range(each.name_range));
                let detail = each.detail.as_deref().unwrap_or("-");
                format!(
                    "{}{:?} {} {detail}\n{}",
                    "  ".repeat(depth),
                    each.kind,
                    each.name,
                    show(&each.children, depth + 1)
                )
            };
            symbols.iter().map(line).collect()
        }
        expect![[r#"
            Alias !real -
            Module spirv.module -
              Variable @total !spirv.ptr<f32, Private>
              Constant @size i32
              Function @half_typed -
            Module @kernels -
              Function @scale () -> ()
            Function @host (i32) -> ()
              Module @inner -
        "#]]
        .assert_eq(&show(&outline(&Fixture::new(TEXT).snapshot), 0));
    }

    #[test]
    fn search_matches_letters_in_order() {
        let mut found = flat(&Fixture::new(TEXT).snapshot);
        found.retain(|(symbol, _)| matches(&symbol.name, "SE"));
        let names: Vec<_> = found.iter().map(|(symbol, parent)| (symbol.name.as_str(), parent.as_deref())).collect();
        assert_eq!(names, [("spirv.module", None), ("@size", Some("spirv.module")), ("@scale", Some("@kernels"))]);
    }
}
