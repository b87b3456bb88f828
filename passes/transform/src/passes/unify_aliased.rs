//! `spirv-unify-aliased-resource`: the buffers that share a binding become one, which Metal and WebGPU require.

mod accesses;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use spirl_ir::enums::Decoration;
use spirl_ir::{Attr, Body, Op, OpId, OpKind, SymbolName, Type, keys};

use crate::Pass;
use crate::context::Context;
use crate::pass::Attempt;

pub(super) static PASS: Pass = Pass {
    name: "spirv-unify-aliased-resource",
    summary: "Turns the `aliased` buffers of one binding into one buffer, and rewrites their accesses.",
    options: &[],
    run: |body, cx| cx.each_module(body, |module, cx| cx.unfocused(|cx| unify(module, cx))),
};

/// The decorations that the remaining variable keeps only if all had them, and those that it takes from any.
const PROMISES: &[Decoration] = &[Decoration::NonWritable, Decoration::NonReadable, Decoration::Restrict];
const DEMANDS: &[Decoration] = &[Decoration::Coherent, Decoration::Volatile];

/// A variable that holds one runtime array of scalars or vectors.
#[derive(Clone)]
struct AliasedBuffer {
    id: OpId,
    name: SmolStr,
    pointer: Type,
    element: Type,
}

/// The variable that stands for each one that goes, by the name of that.
type Survivors = FxHashMap<SmolStr, AliasedBuffer>;

fn unify(module: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let mut survivors = Survivors::default();
    let mut erased = FxHashSet::default();
    for group in aliased_groups(module) {
        let variables: Vec<Op<'_>> = group.iter().map(|&id| module.op(id)).collect();
        match choose_survivor(&variables) {
            _ if group.len() == 1 => _ = module.attrs_mut(group[0]).remove(keys::ALIASED),
            Ok(survivor) => {
                for variable in variables.iter().filter(|variable| variable.id != survivor.id) {
                    survivors.extend(variable.symbol_name().map(|name| (name.clone(), survivor.clone())));
                    erased.insert(variable.id);
                }
                merge_decorations(module, survivor.id, &group);
            }
            Err(reason) => cx.skip(variables[0], format!("the buffers of this binding stay apart, because {reason}")),
        }
    }
    if survivors.is_empty() {
        return Ok(());
    }
    for function in module.stubs().map(|stub| stub.id).collect::<Vec<OpId>>() {
        cx.enter(module, function, |function, cx| accesses::redirect(function, &survivors, cx.settings.goal))?;
    }
    rename_in_interfaces(module, &survivors);
    module.retain_ops(|op| !erased.contains(&op.id));
    Ok(())
}

/// The `aliased` variables of each binding.
fn aliased_groups(module: &Body) -> Vec<Vec<OpId>> {
    let mut groups = BTreeMap::<(i64, i64), Vec<OpId>>::new();
    for op in module.root().children() {
        let number = |key| op.attr(key).and_then(Attr::as_int);
        if op.kind() == OpKind::GlobalVariable
            && op.attr(keys::ALIASED).is_some()
            && let Some(binding) = number(keys::DESCRIPTOR_SET).zip(number(keys::BINDING))
        {
            groups.entry(binding).or_default().push(op.id);
        }
    }
    groups.into_values().collect()
}

/// The first with the smallest vectors, or else with the smallest scalars. Each element of the others must be made of
/// its elements or of their components.
fn choose_survivor(variables: &[Op<'_>]) -> Result<AliasedBuffer, String> {
    let resources: Vec<AliasedBuffer> = variables.iter().copied().map(AliasedBuffer::of).collect::<Result<_, _>>()?;
    let rank = |each: &&AliasedBuffer| (each.element.as_vector().is_none(), size_of(&each.element));
    let survivor = resources.iter().min_by_key(rank).expect("a group has a variable");
    for other in &resources {
        if other.place() != survivor.place() {
            return Err("they differ in their storage class or their offset".to_owned());
        }
        if size_of(other.element.scalar()) < size_of(survivor.element.scalar()) {
            return Err(format!("`{}` is narrower than a component of `{}`", other.element.scalar(), survivor.element));
        }
    }
    Ok(survivor.clone())
}

impl AliasedBuffer {
    fn of(variable: Op<'_>) -> Result<AliasedBuffer, String> {
        let name = variable.symbol_name().cloned().unwrap_or_default();
        let pointer = variable.attr(keys::TYPE).and_then(Attr::as_type).cloned().unwrap_or(Type::Unknown);
        let members = pointer.as_pointer().and_then(|pointer| pointer.pointee.as_struct()).map(|it| &it.members[..]);
        let array = match members {
            Some([only]) if let Type::Array(array) = &only.ty => Some(array).filter(|array| array.length.is_none()),
            _ => None,
        };
        let Some(array) = array.filter(|array| size_of(&array.element).is_power_of_two()) else {
            let wanted = "one runtime array of numbers, or of vectors of an even length";
            return Err(format!("`{}` does not hold {wanted}", SymbolName(&name)));
        };
        if array.stride.is_some_and(|stride| stride != size_of(&array.element)) {
            return Err(format!("`{}` has gaps between its elements", SymbolName(&name)));
        }
        Ok(AliasedBuffer { id: variable.id, name, element: array.element.clone(), pointer })
    }

    /// Its storage class, and the offset of its array.
    fn place(&self) -> Option<impl PartialEq + use<>> {
        let pointer = self.pointer.as_pointer()?;
        Some((pointer.class, pointer.pointee.as_struct()?.members[0].offset.unwrap_or(0)))
    }
}

/// The bytes of a number or a vector, and 0 for any other type.
fn size_of(ty: &Type) -> u32 {
    let (length, scalar) = ty.as_vector().unwrap_or((1, ty));
    scalar.width().map_or(0, |width| width / 8 * length)
}

fn merge_decorations(module: &mut Body, survivor: OpId, group: &[OpId]) {
    let mut attrs = module.op(survivor).attrs().clone();
    attrs.remove(keys::ALIASED);
    for (name, own) in module.op(survivor).decorations() {
        let is_shared = || group.iter().all(|&each| module.op(each).decoration(own.decoration).is_some());
        if PROMISES.contains(&own.decoration) && !is_shared() {
            attrs.remove(name);
        }
    }
    for (name, other) in group.iter().flat_map(|&each| module.op(each).decorations()) {
        if DEMANDS.contains(&other.decoration) && Decoration::of_attr(name).is_some() {
            attrs.set(name.clone(), Attr::Unit);
        }
    }
    *module.attrs_mut(survivor) = attrs;
}

fn rename_in_interfaces(module: &mut Body, survivors: &Survivors) {
    let entry_points = module.root().children().filter(|op| op.kind() == OpKind::EntryPoint);
    for entry_point in entry_points.map(|op| op.id).collect::<Vec<OpId>>() {
        let listed = module.op(entry_point).attr(keys::INTERFACE).and_then(Attr::as_array).unwrap_or_default();
        let names = listed.iter().filter_map(Attr::as_symbol);
        let names = names.map(|name| survivors.get(name).map_or(name, |survivor| &survivor.name));
        let mut seen = FxHashSet::default();
        let list = Attr::array(names.filter(|&name| seen.insert(name)).cloned().map(Attr::Symbol));
        module.attrs_mut(entry_point).set(keys::INTERFACE, list);
    }
}
