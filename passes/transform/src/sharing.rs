//! Tells the driver which of the variables that stand for an entry point's arguments share their memory.
//!
//! Unless told, it takes each variable for a buffer of its own, and may keep an invocation's accesses to it from
//! the others. A variable that the text declares is left to say so itself.

use bitflags::bitflags;
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use spirl_ir::enums::{MemoryModel, MemorySemantics, StorageClass, Version};
use spirl_ir::graph::spread;
use spirl_ir::ops::Family;
use spirl_ir::{Attr, Body, Op, OpId, OpKind, Type, keys};

use crate::flow::{Holder, Moment, control_steps, pointer_copies};
use crate::{Goal, References};

/// Decorates the variables named in `arguments`, and those that share a binding with one.
pub(crate) fn mark_shared(module: &mut Body, arguments: &FxHashSet<&SmolStr>, goal: Goal) {
    if arguments.is_empty() {
        return;
    }
    // The barriers of a plain conversion order no buffers, and under the `Vulkan` model each access speaks for itself.
    let may_be_coherent =
        goal == Goal::Complete && module.root().enum_attr(keys::MEMORY_MODEL) != Some(MemoryModel::Vulkan);
    let accesses = if may_be_coherent { accesses_around_barriers(module) } else { FxHashMap::default() };
    for variables in bound_together(module, arguments) {
        let all = variables.iter().filter_map(|&variable| accesses.get(module.op(variable).symbol_name()?));
        let is_coherent = all.copied().reduce(Accesses::join).is_some_and(Accesses::cross_a_barrier);
        for &variable in &variables {
            let attrs = module.attrs_mut(variable);
            if variables.len() > 1 && attrs.get(keys::RESTRICT).is_none() {
                attrs.set(keys::ALIASED, Attr::Unit);
            }
            if is_coherent {
                attrs.set(keys::COHERENT, Attr::Unit);
            }
        }
    }
}

/// The variables by which one entry point reaches one binding, wherever an argument is among them.
fn bound_together(module: &Body, arguments: &FxHashSet<&SmolStr>) -> Vec<Vec<OpId>> {
    let of_kind = |kind: OpKind| module.root().children().filter(move |op| op.kind() == kind);
    let variables: FxHashMap<&SmolStr, Op<'_>> =
        of_kind(OpKind::GlobalVariable).filter_map(|op| Some((op.symbol_name()?, op))).collect();
    let references = References::of(module.root());
    let mut groups = Vec::new();
    for entry in of_kind(OpKind::EntryPoint).filter_map(|op| op.attr(keys::FN)?.as_symbol()) {
        let mut by_binding: FxHashMap<_, Vec<&SmolStr>> = FxHashMap::default();
        for name in references.interface(entry, Version::V1_4) {
            if let Some(binding) = variables[name].attr(keys::DESCRIPTOR_SET).zip(variables[name].attr(keys::BINDING)) {
                by_binding.entry(binding).or_default().push(name);
            }
        }
        for names in by_binding.into_values().filter(|names| names.iter().any(|name| arguments.contains(name))) {
            groups.push(names.into_iter().map(|name| variables[name].id).collect());
        }
    }
    groups
}

bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq)]
    struct Kinds: u8 {
        const READ = 1;
        const WRITE = 1 << 1;
        const ATOMIC = 1 << 2;
        const READ_AND_WRITE = Kinds::READ.bits() | Kinds::WRITE.bits();
    }
}

impl Kinds {
    /// How an op accesses the memory behind each of its first operands.
    fn of(op: Op<'_>) -> &'static [Kinds] {
        match op.kind() {
            OpKind::Load | OpKind::CooperativeMatrixLoad | OpKind::SubgroupBlockRead => &[Kinds::READ],
            OpKind::Store | OpKind::CooperativeMatrixStore | OpKind::SubgroupBlockWrite => &[Kinds::WRITE],
            OpKind::CopyMemory => &[Kinds::WRITE, Kinds::READ],
            _ if op.family() == Family::Atomic => &[Kinds::ATOMIC],
            // No instruction has a pointer further back among its values.
            _ if op.family() == Family::Derived => &[Kinds::READ_AND_WRITE; 8],
            _ => &[],
        }
    }
}

/// The accesses that a barrier can follow, and those that can follow a barrier.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Accesses {
    before: Kinds,
    after: Kinds,
}

impl Accesses {
    fn join(self, other: Accesses) -> Accesses {
        Accesses { before: self.before | other.before, after: self.after | other.after }
    }

    /// Two reads need no order, and two atomics have one anyway.
    fn cross_a_barrier(self) -> bool {
        let conflicts = |one: Kinds, other: Kinds| {
            one.contains(Kinds::WRITE) && !other.is_empty()
                || one.contains(Kinds::READ) && other.contains(Kinds::ATOMIC)
        };
        conflicts(self.before, self.after) || conflicts(self.after, self.before)
    }
}

/// Whether an op orders the accesses to buffers around it. An atomic that acquires or releases does too.
fn is_barrier(op: Op<'_>) -> bool {
    if let Some(instruction) = op.kind().derivation() {
        return instruction.operands().iter().any(|operand| operand.kind == spirl_spv::OperandKind::SemanticsId);
    }
    let names = [keys::MEMORY_SEMANTICS, keys::SEMANTICS, keys::EQUAL_SEMANTICS];
    let Some(semantics) = names.into_iter().find_map(|name| op.enum_attr::<MemorySemantics>(name)) else {
        return false;
    };
    semantics.has(MemorySemantics::UniformMemory)
        || semantics != MemorySemantics::None && op.operands().next().is_some_and(|it| is_in_buffer(it.ty()))
}

fn is_in_buffer(ty: &Type) -> bool {
    ty.as_pointer().is_some_and(|pointer| matches!(pointer.class, StorageClass::StorageBuffer | StorageClass::Uniform))
}

/// By the name of the variable that they may lead into.
fn accesses_around_barriers(module: &Body) -> FxHashMap<SmolStr, Accesses> {
    let mut starts = Vec::new();
    let mut ends = Vec::new();
    for stub in module.stubs() {
        stub.resolved().walk(&mut |op| {
            if is_barrier(op) {
                starts.push((Moment::Before(stub.id, op.id), ()));
                ends.push((Moment::After(stub.id, op.id), ()));
            }
        });
    }
    if starts.is_empty() {
        return FxHashMap::default();
    }
    let steps = control_steps(module);
    let leading = spread(steps.iter().map(|&(from, to)| (to, from)), starts, |(), ()| ());
    let following = spread(steps, ends, |(), ()| ());

    let mut derivations = pointer_copies(module);
    let mut accessed = Vec::new();
    let mut addresses = Vec::new();
    for stub in module.stubs() {
        let holder = |value| Holder::Value(stub.id, value);
        stub.resolved().walk(&mut |op| {
            match op.kind() {
                kind if (kind == OpKind::Bitcast || op.family() == Family::AccessChain)
                    && is_in_buffer(op.result().ty()) =>
                {
                    derivations.push((holder(op.uses()[0]), holder(op.result().id)));
                }
                _ if op.family() == Family::Derived => {
                    for result in op.results().filter(|result| is_in_buffer(result.ty())) {
                        derivations.extend(op.uses().iter().map(|&source| (holder(source), holder(result.id))));
                    }
                }
                OpKind::AddressOf => {
                    let name = op.attr(keys::VARIABLE).and_then(Attr::as_symbol);
                    addresses.extend(name.map(|name| (name, holder(op.result().id))));
                }
                _ => {}
            }
            for (pointer, &kinds) in op.operands().zip(Kinds::of(op)).filter(|(it, _)| is_in_buffer(it.ty())) {
                let before = if leading.contains_key(&Moment::After(stub.id, op.id)) { kinds } else { Kinds::empty() };
                let after =
                    if following.contains_key(&Moment::Before(stub.id, op.id)) { kinds } else { Kinds::empty() };
                accessed.push((holder(pointer.id), Accesses { before, after }));
            }
        });
    }
    let through = spread(derivations.into_iter().map(|(from, to)| (to, from)), accessed, Accesses::join);

    let mut by_name: FxHashMap<SmolStr, Accesses> = FxHashMap::default();
    for (name, address) in addresses {
        if let Some(&accesses) = through.get(&address) {
            by_name.entry(name.clone()).and_modify(|all| *all = all.join(accesses)).or_insert(accesses);
        }
    }
    by_name
}
