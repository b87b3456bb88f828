//! Replaces a shader's `WorkgroupSize` variable, which only kernels may have, with its entry point's size.

mod reads;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use spirl_ir::enums::{ExecutionMode, StorageClass, Version};
use spirl_ir::types::IntType;
use spirl_ir::{Attr, Body, Diagnostic, Op, OpId, OpKind, Place, Type, keys};
use spirl_transform::References;

use self::reads::{Declared, Source};
use super::{Attempt, Context, children_of_kind, find_in_functions, variable_type};
use crate::codes::UNKNOWN_WORKGROUP_SIZE;
use crate::site::Site;

pub(super) fn make_constant(module: &mut Body, cx: &Context<'_>) -> Attempt {
    let variables = children_of_kind(module, OpKind::GlobalVariable).filter(|&op| is_workgroup_size(op));
    let variables: Vec<OpId> = variables.map(|op| op.id).collect();
    if variables.is_empty() || cx.is_kernel() {
        return Ok(());
    }
    // This shares the functions, so only those that change are copied.
    let written = module.clone();
    let names: FxHashSet<&SmolStr> = variables.iter().filter_map(|&op| written.op(op).symbol_name()).collect();
    let is_named = |attr: &Attr| attr.as_symbol().is_some_and(|name| names.contains(name));
    let address = |op: Op<'_>| (op.kind() == OpKind::AddressOf && is_named(op.attr(keys::VARIABLE)?)).then_some(op.id);
    let names_it = |op: Op<'_>| op.argument_attrs().any(is_named).then_some(op.id);
    if let Some((stub, users)) = find_in_functions(&written, names_it).first() {
        let reason = "in a shader, `WorkgroupSize` is a constant and has no address; read it with `spirv.Load`";
        return Err(refusal(written.op(*stub), users[0], reason));
    }
    let sizes = Sizes::of(&written);
    let mut shared = FxHashSet::default();
    for (stub, addresses) in find_in_functions(&written, address) {
        let source = sizes.of_function(written.op(stub)).map_err(|reason| (addresses[0], reason));
        if let Err((op, reason)) = source.and_then(|source| reads::replace(module.inner_mut(stub), &addresses, source))
        {
            return Err(refusal(module.op(stub), op, reason));
        }
        if source == Ok(Source::Stored) {
            shared.extend(written.op(stub).symbol_name());
        }
    }

    let stores = sizes.entry_points_that_reach(&shared);
    // Where the version is still to be deduced, `interfaces` lists a `Private` variable.
    let lists_all = cx.written_requirements().is_some_and(|requirements| requirements.version >= Version::V1_4);
    for entry_point in children_of_kind(&written, OpKind::EntryPoint) {
        let listed = entry_point.attr(keys::INTERFACE).and_then(Attr::as_array).unwrap_or_default();
        let mut list: Vec<Attr> = listed.iter().filter(|name| !is_named(name)).cloned().collect();
        if lists_all
            && entry_point.attr(keys::FN).and_then(Attr::as_symbol).is_some_and(|name| stores.contains_key(name))
        {
            list.extend(variables.iter().filter_map(|&op| written.op(op).symbol_name()).cloned().map(Attr::Symbol));
        }
        module.attrs_mut(entry_point.id).set(keys::INTERFACE, Attr::array(list));
    }
    if stores.is_empty() {
        module.retain_ops(|op| !(op.kind() == OpKind::GlobalVariable && is_workgroup_size(op)));
    } else {
        for &variable in variables.iter() {
            make_private(module, written.op(variable), &stores);
        }
    }
    Ok(())
}

fn refusal(stub: Op<'_>, op: OpId, reason: &str) -> Vec<Diagnostic> {
    let function = Site::in_module(stub);
    let site = Site { op: function.op.body.op(op), ..function };
    vec![site.error(UNKNOWN_WORKGROUP_SIZE, Place::Name, reason)]
}

/// Has each of these entry points store its size in the variable. That costs less than a copy of the shared
/// functions for each size.
fn make_private(module: &mut Body, variable: Op<'_>, stores: &FxHashMap<&SmolStr, Declared<'_>>) {
    let (Some(name), Some(pointer)) = (variable.symbol_name(), variable_type(variable).and_then(Type::as_pointer))
    else {
        return;
    };
    let attrs = module.attrs_mut(variable.id);
    attrs.remove(keys::BUILT_IN);
    attrs.set(keys::TYPE, Attr::Type(Type::pointer(pointer.pointee.clone(), StorageClass::Private)));
    for function in variable.body.stubs() {
        if let Some(&size) = function.symbol_name().and_then(|function| stores.get(function)) {
            reads::store(module.inner_mut(function.id), name, &pointer.pointee, size);
        }
    }
}

fn is_workgroup_size(global: Op<'_>) -> bool {
    let vector = variable_type(global).and_then(|ty| ty.as_pointer()?.pointee.as_vector());
    is_the_built_in(global) && vector.is_some_and(|(length, element)| length == 3 && element.as_int().is_some())
}

fn is_the_built_in(op: Op<'_>) -> bool {
    op.attr(keys::BUILT_IN).and_then(Attr::as_string).is_some_and(|name| name == "WorkgroupSize")
}

struct Sizes<'a> {
    references: References<'a>,
    /// By entry point.
    declared: FxHashMap<&'a SmolStr, Declared<'a>>,
    /// A constant that is the built-in gives the size of all entry points, whatever they declare.
    overriding: Option<Source<'a>>,
    /// For each function that an entry point reaches.
    sources: FxHashMap<SmolStr, Result<Source<'a>, &'static str>>,
}

impl<'a> Sizes<'a> {
    fn of(module: &'a Body) -> Sizes<'a> {
        let typed = |op: Op<'a>| Some((op.symbol_name()?, op.attr(keys::DEFAULT_VALUE)?.ty()?.as_int()?));
        let constants: FxHashMap<_, _> = children_of_kind(module, OpKind::SpecConstant).filter_map(typed).collect();
        let declared: FxHashMap<_, _> = module.root().children().filter_map(|op| local_size(op, &constants)).collect();
        let constant = module.root().children().find(|&op| op.kind() != OpKind::GlobalVariable && is_the_built_in(op));
        let overriding = constant.and_then(|op| Some(Source::Specialized(op.symbol_name()?, variable_type(op)?)));
        let references = References::of(module.root());
        let mut sources = FxHashMap::default();
        for entry in children_of_kind(module, OpKind::EntryPoint).filter_map(|op| op.attr(keys::FN)?.as_symbol()) {
            let source = declared.get(entry).map(|size| size.source()).ok_or(
                "this reads the size of the workgroup, but its entry point gives none; add a `LocalSize` execution mode",
            );
            for function in references.call_tree(entry) {
                let known = sources.entry(function.clone()).or_insert(source);
                if known.is_ok() && *known != source {
                    *known = source.and(Ok(Source::Stored));
                }
            }
        }
        Sizes { references, declared, overriding, sources }
    }

    fn of_function(&self, function: Op<'_>) -> Result<Source<'a>, &'static str> {
        if let Some(source) = self.overriding {
            return Ok(source);
        }
        match function.symbol_name().and_then(|name| self.sources.get(name)) {
            Some(&source) => source,
            None if function.resolved().attr(keys::LINKAGE_ATTRIBUTES).is_some() || self.sources.is_empty() => {
                Err("no entry point of this module says what size the workgroup has here; pass the size as an argument")
            }
            // The function never runs.
            None => Ok(Source::Constant([1, 1, 1])),
        }
    }

    fn entry_points_that_reach(&self, functions: &FxHashSet<&SmolStr>) -> FxHashMap<&'a SmolStr, Declared<'a>> {
        if functions.is_empty() {
            return FxHashMap::default();
        }
        let mut reaching = self.declared.clone();
        reaching.retain(|entry, _| self.references.call_tree(entry).iter().any(|each| functions.contains(each)));
        reaching
    }
}

/// `constants` has the type of each specialization constant that is an integer.
fn local_size<'a>(mode: Op<'a>, constants: &FxHashMap<&SmolStr, IntType>) -> Option<(&'a SmolStr, Declared<'a>)> {
    let is_size =
        matches!(mode.enum_attr(keys::EXECUTION_MODE)?, ExecutionMode::LocalSize | ExecutionMode::LocalSizeId);
    let [x, y, z] = mode.attr(keys::VALUES)?.as_array().filter(|_| is_size)? else { return None };
    let named = |value: &'a Attr| value.as_symbol().and_then(|name| Some((name, *constants.get(name)?)));
    let size = match mode.kind() {
        OpKind::ExecutionModeId => Declared::Constants([named(x)?, named(y)?, named(z)?]),
        _ => Declared::Numbers([x.as_int()?, y.as_int()?, z.as_int()?].map(i64::cast_unsigned)),
    };
    Some((mode.attr(keys::FN)?.as_symbol()?, size))
}
