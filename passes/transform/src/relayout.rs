//! Changes the layout of the memory in a module, and carries the new types through the code.
//!
//! A layout follows from a pointer's type alone, so all pointer types change alike, in signatures and
//! block arguments too, with no need to trace where a pointer flows. Values keep their plain types:
//! a struct or an array is rebuilt member by member where it is loaded or stored whole.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use spirl_ir::enums::StorageClass;
use spirl_ir::layout::{Layout, NoLayout, Rules, with_members, without_layout};
use spirl_ir::types::{Interned, Member, PointerType};
use spirl_ir::{Attr, Body, Diagnostic, Inner, NewOp, Op, OpId, OpKind, Replacements, Type, Value, ValueId, keys};

use crate::context::fail;
use crate::emit::Emitter;
use crate::pass::Attempt;

/// The most ops that rebuilding one value may take.
const MOST_OPS: usize = 16_384;

/// A change to the layout of what pointers point to. It must leave the members themselves as they are.
pub trait Relayout {
    /// What every pointer to `ty` in `class` is to point to.
    fn pointee(&self, ty: &Type, _class: StorageClass) -> Result<Type, NoLayout> {
        Ok(ty.clone())
    }

    /// A further change to the type of a global variable, which other pointers of that type do not share.
    fn variable(&self, ty: Type) -> Type {
        ty
    }

    /// Changes a `spirv.module`, from whose start the error counts. It copies only the functions that change.
    fn apply(&self, module: &mut Body) -> Result<(), Box<Diagnostic>>
    where
        Self: Sized,
    {
        carry_through(module, ChangedTypes { change: self, known: Default::default(), globals: Default::default() })
    }
}

/// Adds the offsets and strides that buffers lack, by Vulkan's rules.
pub struct AddLayout;

impl Relayout for AddLayout {
    fn pointee(&self, ty: &Type, class: StorageClass) -> Result<Type, NoLayout> {
        // No rule gives the size of a derived type, so what holds one has its layout as written.
        if ty.contains(|part| matches!(part, Type::Derived(_))) {
            return Ok(ty.clone());
        }
        Rules::of(class).map_or_else(|| Ok(ty.clone()), |rules| Ok(Layout::of(ty, rules)?.ty))
    }
}

fn carry_through(module: &mut Body, mut types: ChangedTypes<'_>) -> Attempt {
    let mut is_affected = FxHashMap::default();
    let globals = module.root().children().filter(|op| op.kind() == OpKind::GlobalVariable);
    for global in globals.map(|op| op.id).collect::<Vec<_>>() {
        let op = module.op(global);
        let (Some(name), Some(Attr::Type(old))) = (op.symbol_name(), op.attr(keys::TYPE)) else { continue };
        let ty = types.change.variable(types.of_variable(old).or_else(|problem| refuse(op, problem))?);
        *is_affected.entry(old.clone()).or_default() |= ty != *old;
        types.globals.insert(name.clone(), ty.clone());
        module.attrs_mut(global).set(keys::TYPE, Attr::Type(ty));
    }
    let mut affects = |ty: &Type| {
        matches!(ty, Type::Pointer(_) | Type::Array(_) | Type::Struct(_) | Type::Function(_))
            && match is_affected.get(ty) {
                Some(&known) => known,
                None => *is_affected.entry(ty.clone()).or_insert(types.of(ty).as_ref() != Ok(ty)),
            }
    };
    let mut affected = Vec::new();
    for (stub, Inner { offset, body }) in module.stubs().filter_map(|stub| Some((stub.id, stub.inner()?))) {
        let signature = body.root().attr(keys::FUNCTION_TYPE).and_then(Attr::as_type);
        if body.values().map(Value::ty).chain(signature).any(&mut affects) {
            affected.push((stub, *offset));
        }
    }
    affected.into_iter().try_for_each(|(stub, offset)| {
        mend_function(module.inner_mut(stub), &mut types).map_err(|failure| Box::new(failure.shifted(offset)))
    })
}

fn mend_function(function: &mut Body, types: &mut ChangedTypes<'_>) -> Attempt {
    let mut ops = Vec::new();
    function.root().walk(&mut |op| ops.push(op.id));
    retype(function, &ops, types)?;
    drop_idle_casts(function);
    mend_accesses(function, &ops)
}

pub(crate) fn refuse<T>(op: Op<'_>, problem: NoLayout) -> Attempt<T> {
    fail(op, format!("this buffer cannot be laid out: {problem}"))
}

struct ChangedTypes<'a> {
    change: &'a dyn Relayout,
    known: FxHashMap<Type, Type>,
    globals: FxHashMap<SmolStr, Type>,
}

impl ChangedTypes<'_> {
    /// The type with the change made behind every pointer in it.
    fn of(&mut self, ty: &Type) -> Result<Type, NoLayout> {
        if let Some(known) = self.known.get(ty) {
            return Ok(known.clone());
        }
        let new = match ty {
            Type::Pointer(pointer) => match self.of(&pointer.pointee)? {
                Type::Recursion(_) => ty.clone(),
                pointee => pointer.with_pointee(self.change.pointee(&pointee, pointer.class)?),
            },
            Type::Array(array) => array.with_element(self.of(&array.element)?),
            Type::Struct(structure) => {
                let members = structure.members.iter().map(|old| Ok(Member { ty: self.of(&old.ty)?, ..old.clone() }));
                with_members(ty, members.collect::<Result<_, _>>()?, structure.decorations.clone())?
            }
            Type::Function(function) => {
                let mut all = |types: &[Type]| types.iter().map(|ty| self.of(ty)).collect::<Result<_, _>>();
                Type::function(all(&function.inputs)?, all(&function.results)?)
            }
            _ => return Ok(ty.clone()),
        };
        self.known.insert(ty.clone(), new.clone());
        Ok(new)
    }

    /// A variable that is an array of structs stands for several buffers, and so takes no stride.
    fn of_variable(&mut self, ty: &Type) -> Result<Type, NoLayout> {
        match ty.as_pointer().map(|pointer| (&pointer.pointee, pointer.class)) {
            Some((Type::Array(array), class @ (StorageClass::StorageBuffer | StorageClass::Uniform)))
                if array.element.as_struct().is_some() =>
            {
                let element = pointee(&self.of(&Type::pointer(array.element.clone(), class))?).clone();
                Ok(Type::pointer(array.with_element(element), class))
            }
            _ => self.of(ty),
        }
    }
}

fn pointee(ty: &Type) -> &Type {
    ty.as_pointer().map_or(ty, |pointer| &pointer.pointee)
}

fn retype(function: &mut Body, ops: &[OpId], types: &mut ChangedTypes<'_>) -> Attempt {
    // The values whose types are not what a signature or a block argument would expect of them.
    let (mut unusual, mut changed) = (vec![false; function.value_bound()], vec![false; function.value_bound()]);
    for &id in ops {
        let op = function.op(id);
        let arguments = op.regions().flat_map(|region| region.blocks()).flat_map(|block| block.arguments());
        for value in op.results().chain(arguments).map(|value| value.id).collect::<Vec<_>>() {
            let op = function.op(id);
            let old = function.value(value).ty();
            let usual = types.of(old).or_else(|problem| refuse(op, problem))?;
            let new = derived_type(op, types).unwrap_or_else(|| usual.clone());
            (unusual[value.index()], changed[value.index()]) = (new != usual, new != *old);
            function.set_type(value, new);
        }
        if let Some(Attr::Type(signature)) = function.op(id).attr(keys::FUNCTION_TYPE) {
            let signature = types.of(signature).or_else(|problem| refuse(function.op(id), problem))?;
            function.attrs_mut(id).set(keys::FUNCTION_TYPE, Attr::Type(signature));
        }
    }
    for op in ops.iter().map(|&id| function.op(id)) {
        let mut values = op.uses().iter().copied().chain(op.results().map(|result| result.id));
        let takes_any_pointer =
            is_chain(op) || matches!(op.kind(), OpKind::Load | OpKind::Store | OpKind::CopyMemory | OpKind::Bitcast);
        if (op.opaque().is_some() || passes_on_layout(op)) && values.any(|value| changed[value.index()])
            || !takes_any_pointer && op.uses().iter().any(|value| unusual[value.index()])
        {
            return fail(op, "a layout cannot be carried through this op; write the offsets and strides out");
        }
    }
    Ok(())
}

/// Whether a derived op has a type that must follow the layout behind one of its pointers.
fn passes_on_layout(op: Op<'_>) -> bool {
    let is_aggregate = |value: Value<'_>| matches!(value.ty(), Type::Array(_) | Type::Struct(_));
    let is_pointer = |value: Value<'_>| value.ty().as_pointer().is_some();
    op.kind().is_derived() && (op.operands().chain(op.results()).any(is_aggregate) || op.results().any(is_pointer))
}

fn is_chain(op: Op<'_>) -> bool {
    op.kind().first_index().is_some()
}

fn derived_type(op: Op<'_>, types: &ChangedTypes<'_>) -> Option<Type> {
    match op.kind() {
        OpKind::AddressOf => types.globals.get(op.attr(keys::VARIABLE)?.as_symbol()?).cloned(),
        // A cast that only forgets the layout keeps whichever one its operand has.
        OpKind::Bitcast => {
            let from = op.operand(0).ty();
            let to = op.result().ty().as_pointer()?;
            let forgets = from.as_pointer()?.class == to.class && without_layout(pointee(from)).ok()? == to.pointee;
            forgets.then(|| from.clone())
        }
        _ => chain_type(op),
    }
}

/// The type that an access chain's operands lead to.
pub(crate) fn chain_type(op: Op<'_>) -> Option<Type> {
    let base = op.operands().next().filter(|_| is_chain(op))?.ty().as_pointer()?;
    let position = |index: Value<'_>| index.constant().and_then(Attr::as_int).unwrap_or(0) as usize;
    let mut indices = op.operands().skip(op.kind().first_index()?);
    let member = indices.try_fold(base.pointee.clone(), |ty, index| ty.member(position(index)))?;
    let decorations = op.result().ty().decorations().to_vec();
    Some(Type::Pointer(Interned::new(PointerType { pointee: member, class: base.class, decorations })))
}

/// MLIR's ABI lowering casts each pointer back to its type without a layout. Now both sides have one.
fn drop_idle_casts(function: &mut Body) {
    let mut replacements = Replacements::default();
    function.retain_ops(|op| {
        let is_idle = op.kind() == OpKind::Bitcast && op.operand(0).ty() == op.result().ty();
        if is_idle {
            replacements.insert(op.result().id, op.operand(0).id);
        }
        !is_idle
    });
    function.replace_uses(&mut replacements);
}

/// Makes loads, stores, copies and initializers agree with what their pointers now point to.
fn mend_accesses(function: &mut Body, ops: &[OpId]) -> Attempt {
    // Each load that now gives another type, with the type that its users expect.
    let mut loads: FxHashMap<ValueId, (OpId, Type)> = FxHashMap::default();
    for &id in ops {
        let op = function.op(id);
        if op.kind() == OpKind::Load && pointee(op.operand(0).ty()) != op.result().ty() {
            let result = op.result().id;
            let loaded = pointee(op.operand(0).ty()).clone();
            loads.insert(result, (id, op.result().ty().clone()));
            function.set_type(result, loaded);
        }
    }
    let mut before = FxHashMap::default();
    let mut after = FxHashMap::default();
    let mut plain: FxHashMap<ValueId, ValueId> = FxHashMap::default();
    for &id in ops {
        let op = function.op(id);
        match op.kind() {
            OpKind::Store | OpKind::CopyMemory => _ = before.insert(id, mend_write(function, id)?),
            OpKind::Variable if op.operands().len() == 1 => {
                let initializer = op.operand(0).id;
                let wanted = pointee(op.result().ty()).clone();
                let mut emitter = Emitter::new(function, id);
                emitter.body.uses_mut(id)[0] = rebuild(&mut emitter, id, initializer, &wanted)?;
                before.insert(id, emitter.ops);
            }
            OpKind::CompositeExtract if !matches!(op.result().ty(), Type::Struct(_) | Type::Array(_)) => {}
            _ => {
                for (n, used) in op.uses().to_vec().into_iter().enumerate() {
                    let Some((load, expected)) = loads.get(&used) else { continue };
                    if let Entry::Vacant(slot) = plain.entry(used) {
                        let mut emitter = Emitter::new(function, *load);
                        slot.insert(rebuild(&mut emitter, *load, used, expected)?);
                        after.insert(*load, emitter.ops);
                    }
                    function.uses_mut(id)[n] = plain[&used];
                }
            }
        }
    }
    for block in function.live_blocks() {
        for op in function.take_ops(block) {
            let (before, after) = (before.remove(&op).unwrap_or_default(), after.remove(&op).unwrap_or_default());
            function.append_ops(block, before.into_iter().chain([op]).chain(after));
        }
    }
    Ok(())
}

/// Returns the ops to put before a store or a copy. A copy between two layouts becomes a store.
fn mend_write(function: &mut Body, id: OpId) -> Attempt<Vec<OpId>> {
    let op = function.op(id);
    let wanted = pointee(op.operand(0).ty()).clone();
    let source = op.operand(1);
    let is_copy = op.kind() == OpKind::CopyMemory;
    let mut value = source.id;
    let given = if is_copy { pointee(source.ty()) } else { source.ty() }.clone();
    let mut emitter = Emitter::new(function, id);
    if is_copy && given != wanted {
        let mut load = NewOp::new(OpKind::Load).operands([value]).result(given).named("copied");
        let attrs = emitter.body.attrs_mut(id);
        let has_own_access = attrs.get(keys::SOURCE_MEMORY_ACCESS).is_some();
        for name in [keys::MEMORY_ACCESS, keys::ALIGNMENT] {
            let own = attrs.remove(&format!("source_{name}"));
            if let Some(attr) = if has_own_access { own } else { attrs.get(name).cloned() } {
                load = load.attr(name, attr);
            }
        }
        value = emitter.value(load);
        emitter.body.set_kind(id, OpKind::Store);
    }
    if emitter.body.op(id).kind() == OpKind::Store {
        emitter.body.uses_mut(id)[1] = rebuild(&mut emitter, id, value, &wanted)?;
    }
    Ok(emitter.ops)
}

/// The same value in a type that differs only in its layout.
fn rebuild(emitter: &mut Emitter<'_>, access: OpId, value: ValueId, wanted: &Type) -> Attempt<ValueId> {
    let given = emitter.type_of(value);
    if given == *wanted {
        return Ok(value);
    }
    if let Some(constant) = emitter.body.value(value).constant().cloned() {
        return Ok(emitter.value(NewOp::constant(constant, wanted.clone()).named("rebuilt")));
    }
    if given.member_count().is_none() {
        let reason = "this moves an array of no fixed length between two layouts; access its elements instead";
        return fail(emitter.body.op(access), reason);
    }
    let Some(count) = given.member_count().filter(|&count| count as usize + emitter.ops.len() <= MOST_OPS) else {
        let reason = format!(
            "this moves a whole aggregate between two layouts, which would take more than {MOST_OPS} ops; \
             access its members instead"
        );
        return fail(emitter.body.op(access), reason);
    };
    let mut members = Vec::new();
    for (index, (from, to)) in (0..count as usize).filter_map(|n| given.member(n).zip(wanted.member(n))).enumerate() {
        let extract = NewOp::new(OpKind::CompositeExtract).operands([value]).result(from).named("member");
        let member = emitter.value(extract.attr(keys::INDICES, Attr::array([Attr::i32(index as i32)])));
        members.push(rebuild(emitter, access, member, &to)?);
    }
    Ok(emitter.value(NewOp::new(OpKind::CompositeConstruct).operands(members).result(wanted.clone()).named("rebuilt")))
}
