//! The tables in which `@names` are looked up, and the rule that each name is defined once.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use smol_str::{SmolStr, format_smolstr};
use spirl_ir::ops::Traits;
use spirl_ir::{Attr, Body, Code, Diagnostic, Op, OpId, OpKind, Place, SymbolName, Type, closest, keys};
use spirl_syntax::TextRange;

use crate::context::{Check, Context};

const DUPLICATE_SYMBOL: Code = Code::new("duplicate-symbol", "Two ops in one module define the same `@name`.");

pub(super) const UNDEFINED_SYMBOL: Code = Code::new(
    "undefined-symbol",
    "The nearest module around the op defines no `@name` like this. Symbols of other modules are not visible, \
     those of enclosing ones included. The order of definitions does not matter.",
);

pub(super) const WRONG_SYMBOL_KIND: Code = Code::new(
    "wrong-symbol-kind",
    "The `@name` is defined, but by the wrong kind of op: a call names a global variable, for example.",
);

pub(crate) const CODES: &[Code] = &[DUPLICATE_SYMBOL, UNDEFINED_SYMBOL, WRONG_SYMBOL_KIND];

/// All that a use of a symbol may depend on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Symbol {
    pub(crate) kind: OpKind,
    /// Unknown if the definition has a mistake.
    pub(crate) ty: Type,
    pub(crate) is_kernel: bool,
}

#[derive(Clone)]
pub(crate) struct Table {
    by_name: FxHashMap<SmolStr, (Symbol, OpId)>,
    /// What launches may name in the `gpu.module`s here, by [`member_name`], each with its module and its op in that.
    members: FxHashMap<SmolStr, (Symbol, OpId, OpId)>,
    outer: Option<usize>,
    /// An opaque op may or may not hide the symbols outside it, so both kinds are accepted there.
    is_module: bool,
    /// What every other name stands for, at the top of a snapshot: a function is dumped without its module.
    unseen: Option<Symbol>,
}

/// The tables of one body.
#[derive(Clone, Default)]
pub(crate) struct Tables(Vec<Table>);

/// The symbols that are visible at some op.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scope<'a>(Option<(&'a Tables, Option<usize>, &'a Scope<'a>)>);

/// Whether an op is a module, or an opaque op that looks like one.
pub fn holds_symbols(op: Op<'_>) -> bool {
    let is_opaque_module = || op.name().ends_with("module") || op.children().any(|child| child.is(Traits::SYMBOL));
    op.is(Traits::MODULE) || op.kind() == OpKind::Opaque && is_opaque_module()
}

/// Joins the two names of `@module::@member`, so that they are looked up, recorded and cited as one.
const JOINT: char = '\0';

pub(crate) fn member_name(module: &str, member: &str) -> SmolStr {
    format_smolstr!("{module}{JOINT}{member}")
}

/// A name as the text spells it.
pub(crate) fn spelt(name: &str) -> String {
    name.split(JOINT).map(|part| SymbolName(part).to_string()).collect::<Vec<_>>().join("::")
}

/// The one of `names` that `name` may be a slip for, as the text spells it.
pub(crate) fn similar<'a>(name: &str, names: impl Iterator<Item = &'a str>) -> Option<String> {
    let (module, own) = name.split_at(name.find(JOINT).map_or(0, |at| at + 1));
    let siblings = names.filter_map(|each| each.strip_prefix(module)).filter(|each| !each.contains(JOINT));
    Some(spelt(&format!("{module}{}", closest(own, siblings)?)))
}

impl Tables {
    /// Adds the table of the symbols directly in `op`, and returns its index.
    pub(crate) fn add(&mut self, op: Op<'_>, outer: Option<usize>, duplicates: &mut Vec<Diagnostic>) -> usize {
        let mut by_name = FxHashMap::default();
        by_name.reserve(op.body.inners().size_hint().1.filter(|_| op.is(Traits::MODULE)).unwrap_or(0));
        for child in op.children().filter(|child| child.is(Traits::SYMBOL) || child.kind() == OpKind::Opaque) {
            let Some(name) = child.symbol_name() else { continue };
            let definition = definition(child);
            match by_name.entry(name.clone()) {
                Entry::Vacant(entry) => drop(entry.insert(definition)),
                // The `@name` of an opaque op may be only a use.
                Entry::Occupied(_) if child.kind() == OpKind::Opaque => {}
                Entry::Occupied(mut entry) if entry.get().0.kind == OpKind::Opaque => drop(entry.insert(definition)),
                Entry::Occupied(entry) => {
                    let message = format!("`{}` is already defined", SymbolName(name));
                    let mut error = Diagnostic::error(DUPLICATE_SYMBOL, name_range(child), message);
                    error.op_start = child.range().start();
                    duplicates.push(error.with_related(name_range(op.body.op(entry.get().1)), "first defined here"));
                }
            }
        }
        let is_snapshot = op.body.is_snapshot() && op.parent().is_none();
        let unseen = is_snapshot.then_some(Symbol { kind: OpKind::Opaque, ty: Type::Unknown, is_kernel: false });
        self.0.push(Table { by_name, members: members(op), outer, is_module: op.is(Traits::MODULE), unseen });
        self.0.len() - 1
    }

    /// Whether `table` would be the same if it were made now that `op` has changed.
    pub(crate) fn still_define(&self, table: Option<usize>, op: Op<'_>) -> bool {
        table.zip(op.symbol_name()).and_then(|(table, name)| self.0[table].by_name.get(name)) == Some(&definition(op))
    }

    /// The same, now that an op directly in `module` has changed.
    pub(crate) fn still_have_member(&self, table: Option<usize>, module: Op<'_>, member: OpId) -> bool {
        let (Some(table), Some(_)) = (table, module.parent().and_then(|host| host.attr(keys::GPU_CONTAINER_MODULE)))
        else {
            return true;
        };
        module.kind() != OpKind::GpuModule
            || member_of(module, module.resolved().body.op(member))
                .is_some_and(|(name, now)| self.0[table].members.get(&name) == Some(&now))
    }

    /// Whether these are the tables of a module, in which nothing outside is visible.
    pub(crate) fn is_closed(&self) -> bool {
        self.0.first().is_some_and(|table| table.is_module)
    }

    /// A table and those around it in the same body.
    pub(crate) fn chain(&self, innermost: Option<usize>) -> impl Iterator<Item = &Table> + Clone {
        std::iter::successors(innermost.map(|at| &self.0[at]), |table| table.outer.map(|at| &self.0[at]))
    }

    pub(crate) fn scope<'a>(&'a self, innermost: Option<usize>, outer: &'a Scope<'a>) -> Scope<'a> {
        Scope(Some((self, innermost, outer)))
    }
}

impl Table {
    fn get(&self, name: &str) -> Option<&Symbol> {
        match self.by_name.get(name) {
            Some((symbol, _)) => Some(symbol),
            None => self.members.get(name).map(|(symbol, ..)| symbol).or(self.unseen.as_ref()),
        }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().chain(self.members.keys()).map(SmolStr::as_str)
    }

    /// Where in `body`, which holds this table, a name is defined.
    pub(crate) fn range_of(&self, name: &str, body: &Body) -> Option<TextRange> {
        if let Some(&(_, module, member)) = self.members.get(name) {
            let module = body.op(module).inner()?;
            return Some(name_range(module.body.op(member)) + module.offset);
        }
        self.by_name.get(name).map(|&(_, op)| name_range(body.op(op)))
    }
}

impl<'a> Scope<'a> {
    pub(crate) fn get(self, name: &str) -> Option<&'a Symbol> {
        let (tables, innermost, outer) = self.0?;
        let here = tables.chain(innermost).find_map(|table| table.get(name));
        here.or_else(|| if tables.is_closed() { None } else { outer.get(name) })
    }
}

fn definition(op: Op<'_>) -> (Symbol, OpId) {
    let is_kernel = op.resolved().attr(keys::GPU_KERNEL).is_some();
    (Symbol { kind: op.kind(), ty: type_of(op.resolved()), is_kernel }, op.id)
}

/// Only a container module can hold a launch, so no other needs them.
fn members(host: Op<'_>) -> FxHashMap<SmolStr, (Symbol, OpId, OpId)> {
    let mut members = FxHashMap::default();
    if host.attr(keys::GPU_CONTAINER_MODULE).is_some() {
        for module in host.children().filter(|child| child.kind() == OpKind::GpuModule) {
            for (name, member) in module.resolved().children().filter_map(|child| member_of(module, child)) {
                members.entry(name).or_insert(member);
            }
        }
    }
    members
}

fn member_of(module: Op<'_>, child: Op<'_>) -> Option<(SmolStr, (Symbol, OpId, OpId))> {
    Some((member_name(module.symbol_name()?, child.symbol_name()?), (definition(child).0, module.id, child.id)))
}

fn name_range(op: Op<'_>) -> TextRange {
    op.resolved().range_of(Place::attr(keys::SYM_NAME)) + op.inner().map_or(0.into(), |inner| inner.offset)
}

fn type_of(definition: Op<'_>) -> Type {
    let written =
        || definition.attr(keys::FUNCTION_TYPE).or(definition.attr(keys::TYPE)).and_then(Attr::as_type).cloned();
    let ty = written().or_else(|| definition.attr(keys::DEFAULT_VALUE)?.ty());
    ty.filter(|_| !definition.is_broken()).unwrap_or(Type::Unknown)
}

/// Checks that `name`, used at `range`, is defined by one of `kinds`, and then its type if that is known.
pub(crate) fn check_use(
    cx: &Context<'_>,
    name: &SmolStr,
    range: TextRange,
    kinds: &[OpKind],
    check_type: impl FnOnce(&Type) -> Check,
) -> Check {
    match cx.symbol(name) {
        None => {
            let message = format!("`{}` is not defined in this module", SymbolName(name));
            cx.fail_citing(name, UNDEFINED_SYMBOL, range, message)
        }
        Some(Symbol { kind, .. }) if kind != OpKind::Opaque && !kinds.contains(&stand_in(kind)) => {
            let wanted: Vec<String> = kinds.iter().map(|kind| format!("`{}`", kind.def().name)).collect();
            let symbol = SymbolName(name);
            let found = kind.def().name;
            let message = format!("expected a {}, but `{symbol}` is a `{found}`", wanted.join(" or a "));
            cx.fail_citing(name, WRONG_SYMBOL_KIND, range, message)
        }
        Some(Symbol { kind, ty, .. }) if kind == OpKind::Opaque || ty.is_unknown() => Ok(()),
        Some(Symbol { ty, .. }) => check_type(&ty),
    }
}

/// Checks that a name stands for a symbol, of whatever kind.
pub(crate) fn check_defined(cx: &Context<'_>, name: &SmolStr, range: TextRange) -> Check {
    if cx.symbol(name).is_some() { Ok(()) } else { check_use(cx, name, range, &[], |_| Ok(())) }
}

/// A symbol that a derived op defines is used as a variable or a specialization constant is.
fn stand_in(kind: OpKind) -> OpKind {
    match kind {
        OpKind::OpUntypedVariableKHR => OpKind::GlobalVariable,
        _ if kind.is_derived() => OpKind::SpecConstant,
        _ => kind,
    }
}

/// The symbol in one of an op's attributes, and where it is written.
pub(crate) fn used_by<'a>(op: Op<'a>, attr: &str) -> Option<(&'a SmolStr, TextRange)> {
    Some((op.attr(attr)?.as_symbol()?, op.range_of(Place::attr(attr))))
}

#[cfg(test)]
mod tests {
    use crate::tests::{check, related};

    #[test]
    fn a_name_is_defined_once() {
        let text = r#"
spirv.SpecConstant @a = 1 : i32
spirv.func @a() "None"
//         ^^ duplicate-symbol: `@a` is already defined
module { spirv.SpecConstant @a = 1 : i32 }"#;
        check(text);
        assert_eq!(related(text), [(2, "@a")]);
    }

    #[test]
    fn a_misspelt_name_gets_a_suggestion() {
        check(
            r#"
func.func @caller() {
  call @halper() : () -> ()
//     ^^^^^^^ undefined-symbol: `@halper` is not defined in this module; did you mean `@helper`?
  return
}
func.func private @helper()"#,
        );
    }

    #[test]
    fn a_module_hides_the_symbols_around_it() {
        check(
            r#"
func.func private @outer()
module {
  func.func @f() {
    call @outer() : () -> ()
//       ^^^^^^ undefined-symbol: not defined
    return
  }
}"#,
        );
    }

    #[test]
    fn a_function_in_a_log_of_passes_sees_a_module_that_is_not_shown() {
        check(
            r#"
// -----// IR Dump After CSE (cse) //----- //
func.func @f() {
  call @elsewhere() : () -> ()
  return
}
// -----// IR Dump Before Inliner (inline) ('builtin.module' operation) //----- //
module {
  func.func @f() {
    call @elsewhere() : () -> ()
//       ^^^^^^^^^^ undefined-symbol: not defined
    return
  }
}"#,
        );
    }

    #[test]
    fn a_symbol_of_the_wrong_kind_is_linked() {
        let text = r#"
spirv.SpecConstant @size = 1 : i32
spirv.func @f() "None" {
  spirv.FunctionCall @size() : () -> ()
//                   ^^^^^ wrong-symbol-kind: expected a `spirv.func`, but `@size` is a `spirv.SpecConstant`
  spirv.Return
}"#;
        check(text);
        assert_eq!(related(text), [(2, "@size")]);
    }

    #[test]
    fn symbols_resolve_inside_opaque_ops() {
        check(
            r#"
gpu.module @kernels {
  other.func @external(i32)
  func.func private @helper()
  gpu.func @main() kernel {
    func.call @helper() : () -> ()
    func.call @external() : () -> ()
    gpu.return
  }
}"#,
        );
    }

    #[test]
    fn a_broken_definition_still_defines_its_name() {
        check(
            r#"
spirv.func @broken(%x: i32 "None" { spirv.Return }
//                         ^^^^^^ syntax: expected ',' or ')'
spirv.func @f() "None" {
  spirv.FunctionCall @broken() : () -> ()
  spirv.Return
}"#,
        );
    }
}
