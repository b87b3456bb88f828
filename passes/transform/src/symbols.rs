//! Symbols, and the references to them.

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use spirl_ir::ops::Traits;
use spirl_ir::{Attr, Fragment, Op, OpId, OpaqueForm, Type};

/// The symbols directly inside one op.
pub(crate) struct SymbolTable(FxHashMap<SmolStr, OpId>);

impl SymbolTable {
    pub(crate) fn of(holder: Op<'_>) -> SymbolTable {
        let mut symbols = FxHashMap::default();
        // An op of another dialect that starts with `@name` may only be using that name.
        for op in holder.children().filter(|op| op.is(Traits::SYMBOL)) {
            if let Some(name) = op.symbol_name() {
                symbols.insert(name.clone(), op.id);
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
    for (_, attr) in op.attrs().iter() {
        in_attr(attr, visit);
    }
    match op.opaque().map(|opaque| &opaque.form) {
        Some(OpaqueForm::Generic { properties: Some(properties) }) => in_attr(properties, visit),
        Some(OpaqueForm::Custom { fragments, .. }) => {
            for fragment in fragments {
                if let Fragment::Literal(literal) = fragment {
                    in_attr(literal, visit);
                }
            }
        }
        _ => {}
    }
    if !op.is(Traits::MODULE) {
        for child in op.children() {
            in_op(child, seen, visit);
        }
    }
}

fn in_attr(attr: &Attr, visit: &mut dyn FnMut(&str)) {
    match attr {
        Attr::Symbol(name) => visit(name),
        Attr::SymbolPath(path) => visit(&path[0]),
        Attr::Decorations(list) => {
            for name in list.iter().flat_map(|each| each.symbols()) {
                visit(name);
            }
        }
        Attr::Array(elements) => {
            for element in elements.iter() {
                in_attr(element, visit);
            }
        }
        Attr::Dict(entries) => {
            for (_, value) in entries.iter() {
                in_attr(value, visit);
            }
        }
        Attr::Opaque(opaque) => {
            for literal in opaque.text.literals() {
                in_attr(literal, visit);
            }
        }
        Attr::Type(ty) => in_type(ty, visit),
        _ => {}
    }
}

fn in_type(ty: &Type, visit: &mut dyn FnMut(&str)) {
    match ty {
        Type::Opaque(text) => {
            for literal in text.literals() {
                in_attr(literal, visit);
            }
        }
        Type::Tuple(types) => {
            for ty in types.iter() {
                in_type(ty, visit);
            }
        }
        Type::Tensor(tensor) => in_type(&tensor.element, visit),
        Type::EncodedTensor(tensor) => {
            in_type(&tensor.0.element, visit);
            in_attr(&tensor.1, visit);
        }
        Type::MemRef(memref) => {
            in_type(&memref.shaped.element, visit);
            for attr in memref.layout.iter().chain(&memref.memory_space) {
                in_attr(attr, visit);
            }
        }
        _ => ty.each_symbol(&mut |name, _| visit(name)),
    }
}
