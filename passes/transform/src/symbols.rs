//! Symbols, and the references to them.

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use spirl_ir::ops::Traits;
use spirl_ir::{Attr, Fragment, Op, OpId, OpaqueForm, SymbolName, Type};
use spirl_syntax::{SyntaxKind, tokens};

/// The symbols directly inside one op.
pub(crate) struct SymbolTable(FxHashMap<SmolStr, OpId>);

impl SymbolTable {
    pub(crate) fn of(holder: Op<'_>) -> SymbolTable {
        let mut symbols = FxHashMap::default();
        // An op of another dialect that starts with `@name` may only be using that name.
        for op in holder.children().filter(|op| op.is(Traits::SYMBOL)) {
            if let Some(name) = op.symbol_name() {
                symbols.insert(name.clone(), op.id);
                // Text of another dialect keeps its escapes.
                symbols.entry(unquoted(&SymbolName(name).to_string()).into()).or_insert(op.id);
            }
        }
        SymbolTable(symbols)
    }

    pub(crate) fn get(&self, name: &str) -> Option<OpId> {
        self.0.get(name).copied()
    }
}

/// Visits every name that an op or those inside it may use as a symbol. A module's ops see only its own symbols.
pub(crate) fn each_reference(op: Op<'_>, visit: &mut dyn FnMut(&str)) {
    in_op(op, &mut FxHashSet::default(), visit);
}

/// `seen` are the types that have been searched.
fn in_op<'a>(op: Op<'a>, seen: &mut FxHashSet<&'a Type>, visit: &mut dyn FnMut(&str)) {
    let op = op.resolved();
    let arguments = op.regions().flat_map(|region| region.blocks()).flat_map(|block| block.arguments());
    for ty in op.results().chain(arguments).map(|value| value.ty()) {
        if !ty.is_scalar() && seen.insert(ty) {
            ty.each_symbol(&mut |name, _| visit(name));
        }
    }
    op.attrs().iter().for_each(|(_, attr)| in_attr(attr, visit));
    match op.opaque().map(|opaque| &opaque.form) {
        Some(OpaqueForm::Generic { properties: Some(properties) }) => in_attr(properties, visit),
        Some(OpaqueForm::Custom { fragments, .. }) => {
            for fragment in fragments {
                if let Fragment::Text(text) = fragment {
                    in_text(text, visit);
                }
            }
        }
        _ => {}
    }
    if !op.is(Traits::MODULE) {
        op.children().for_each(|child| in_op(child, seen, visit));
    }
}

fn in_attr(attr: &Attr, visit: &mut dyn FnMut(&str)) {
    match attr {
        Attr::Symbol(name) => visit(name),
        Attr::SymbolPath(path) => visit(&path[0]),
        Attr::Type(ty) => ty.each_symbol(&mut |name, _| visit(name)),
        Attr::Decorations(list) => list.iter().flat_map(|each| each.symbols()).for_each(|name| visit(name)),
        Attr::Array(elements) => elements.iter().for_each(|element| in_attr(element, visit)),
        Attr::Dict(entries) => entries.iter().for_each(|(_, value)| in_attr(value, visit)),
        Attr::Opaque(opaque) => in_text(&opaque.0, visit),
        _ => {}
    }
}

fn in_text(text: &str, visit: &mut dyn FnMut(&str)) {
    tokens(text).filter(|&(kind, _)| kind == SyntaxKind::Symbol).for_each(|(_, range)| visit(unquoted(&text[range])));
}

fn unquoted(symbol: &str) -> &str {
    let name = &symbol[1..];
    name.strip_prefix('"').and_then(|name| name.strip_suffix('"')).unwrap_or(name)
}
