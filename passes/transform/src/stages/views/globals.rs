//! Initial values, which no variable of a module can have in every release and every kind of memory.
//!
//! A global that nothing writes is a *table*: each function that reads it gets a copy in its own memory, which drivers
//! turn back into constants. One that is written gets its initial value at the start of each kernel.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use spirl_ir::enums::StorageClass;
use spirl_ir::memrefs::Mixed;
use spirl_ir::types::{Interned, MemRefType};
use spirl_ir::{Attr, Body, NewOp, Op, OpId, OpKind, Place, Replacements, Type, ValueId, keys};
use spirl_verify::{Api, Flavor, Target};

use super::access::for_each_index;
use super::allocations::move_to_start;
use super::atomics::ViewTarget;
use super::flow::Flow;
use super::storage;
use crate::builder::splat;
use crate::context::{Context, fail};
use crate::pass::Attempt;
use crate::passes::SpaceMapper;
use crate::rewrite::{Patterns, Replacement, Rewriter, Rewritten, rewrite_all};

/// On a `memref.alloca`, the elements that it starts with.
pub(crate) const TABLE_ELEMENTS: &str = "spirl.initial_value";

/// The global that an op gives the memory of.
pub(super) fn global_name(op: Op<'_>) -> Option<&SmolStr> {
    op.attr(keys::NAME).filter(|_| op.kind() == OpKind::MemRefGetGlobal)?.as_symbol()
}

/// A global that some function uses.
struct Global {
    name: SmolStr,
    /// With the storage class that it will have, which is `Function` for a table.
    memref: MemRefType,
    class: StorageClass,
    value: Option<Attr>,
}

impl Global {
    fn of(global: Op<'_>, is_written: bool, target: &Target) -> Rewritten<Global> {
        use StorageClass::{CrossWorkgroup, Function, Private, Workgroup};
        let memref = global.attr(keys::TYPE).and_then(|ty| ty.as_type()?.as_memref()).ok_or("it is no memref")?;
        let value = global.attr(keys::INITIAL_VALUE).filter(|value| **value != Attr::Unit).cloned();
        if value.as_ref().is_some_and(|value| !matches!(value, Attr::Dense(_) | Attr::WideDense(_))) {
            return Err("spirl reads an initial value only from `dense` or `dense_resource`".to_owned());
        }
        if value.is_some() && memref.layout.is_some() {
            return Err("it has both an initial value and a layout".to_owned());
        }
        if is_written && global.attr(keys::CONSTANT).is_some() {
            return Err("it is `constant`, and a kernel may write it".to_owned());
        }
        let flavor = target.flavor().unwrap_or(Flavor::Shader);
        let class = match SpaceMapper(flavor).class(memref.memory_space.as_ref()) {
            _ if value.is_some() && !is_written => Function,
            Ok(Workgroup) => Workgroup,
            Ok(Private | Function) if flavor == Flavor::Shader => Private,
            Ok(Private | Function) => return Err("OpenCL has no private memory outside its functions".to_owned()),
            _ if global.attr(keys::INITIAL_VALUE).is_none() => {
                return Err("another module defines it; pass its memory to the kernel as an argument".to_owned());
            }
            Ok(CrossWorkgroup) if target.api() == Api::OpenCl && !target.is_from(Api::OpenCl, (2, 0)) => {
                return Err("OpenCL has global variables that kernels write only from 2.0".to_owned());
            }
            Ok(CrossWorkgroup) if value.is_none() => CrossWorkgroup,
            Ok(CrossWorkgroup) => {
                return Err(
                    "spirl gives no initial value to global memory that kernels write; make it `uninitialized`, \
                            or pass it to the kernel as an argument"
                        .to_owned(),
                );
            }
            Ok(_) => {
                return Err("only the host can set up memory that all workgroups share; pass it to the kernel as an \
                            argument, or put it in workgroup or private memory"
                    .to_owned());
            }
            Err(reason) => return Err(reason),
        };
        let name = global.symbol_name().cloned().unwrap_or_default();
        Ok(Global { name, memref: memref.clone(), class, value })
    }

    fn is_table(&self) -> bool {
        self.class == StorageClass::Function
    }

    fn type_in(&self, class: StorageClass) -> Type {
        Type::MemRef(Interned::new(MemRefType { memory_space: Some(Attr::of_enum(class)), ..self.memref.clone() }))
    }

    fn get(&self) -> NewOp {
        let new = NewOp::new(OpKind::MemRefGetGlobal).attr(keys::NAME, Attr::Symbol(self.name.clone()));
        new.result(self.type_in(self.class))
    }
}

/// Leaves only the globals that are used and are no tables. Their initial values then mean nothing.
pub(super) fn prepare(module: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let declared: Vec<Op<'_>> = module.root().children().filter(|op| op.kind() == OpKind::MemRefGlobal).collect();
    if declared.is_empty() {
        return Ok(());
    }
    let device = ViewTarget::of(module.root(), cx);
    let mut flows: Vec<_> = module.stubs().map(|stub| (stub.id, Flow::of(stub.resolved(), &device))).collect();
    let usage = storage::share_usage_of_globals(module, &mut flows);
    let mut globals = BTreeMap::new();
    let mut variables = FxHashMap::default();
    for op in declared {
        let Some(usage) = op.symbol_name().and_then(|name| usage.get(name)) else { continue };
        let global = Global::of(op, usage.is_written, &device.target)
            .or_else(|reason| fail(op, format!("`memref.global` is not converted, because {reason}")))?;
        variables.extend((!global.is_table()).then(|| (op.id, global.type_in(global.class))));
        globals.insert(global.name.clone(), global);
    }
    module.retain_ops(|op| op.kind() != OpKind::MemRefGlobal || variables.contains_key(&op.id));
    for (op, ty) in variables {
        module.attrs_mut(op).set(keys::TYPE, Attr::Type(ty));
    }
    let initialized: Vec<&Global> =
        globals.values().filter(|global| global.value.is_some() && !global.is_table()).collect();
    for (stub, _) in flows {
        cx.enter(module, stub, |function, cx| {
            let is_kernel = function.root().attr(keys::GPU_KERNEL).is_some();
            gather_at_start(function, &globals, if is_kernel { &initialized } else { &[] });
            rewrite_all(
                function,
                cx,
                &mut Initializer { globals: &globals, is_kernel, first_new: function.op_bound() },
                None,
            )
        })?;
    }
    Ok(())
}

/// Leaves a function one `memref.get_global` for each global, at its start. If it calls others, which may use any, it
/// also gets those of `for_callees`. The types of their views need not follow theirs, as all views are derived anew.
fn gather_at_start(function: &mut Body, globals: &BTreeMap<SmolStr, Global>, for_callees: &[&Global]) {
    let (mut firsts, mut ops) = (FxHashMap::<SmolStr, ValueId>::default(), Vec::<OpId>::new());
    let (mut repeats, mut has_calls) = (Replacements::default(), false);
    function.root().walk(&mut |op| {
        has_calls |= op.callee().is_some();
        if let Some(name) = global_name(op) {
            let first = *firsts.entry(name.clone()).or_insert(op.result().id);
            repeats.insert(op.result().id, first);
            ops.extend((first == op.result().id).then_some(op.id));
        }
    });
    function.replace_uses(&mut repeats);
    function.retain_ops(|op| global_name(op).is_none_or(|name| firsts[name] == op.result().id));
    for (global, &memref) in firsts.iter().filter_map(|(name, memref)| Some((globals.get(name)?, memref))) {
        function.set_type(memref, global.type_in(global.class));
    }
    for global in for_callees.iter().filter(|global| has_calls && !firsts.contains_key(&global.name)) {
        ops.push(function.create(global.get(), function.root().range_of(Place::Name)));
    }
    move_to_start(function, &ops);
}

struct Initializer<'a> {
    globals: &'a BTreeMap<SmolStr, Global>,
    is_kernel: bool,
    first_new: usize,
}

impl Patterns for Initializer<'_> {
    fn matches(&self, op: Op<'_>) -> bool {
        let global = global_name(op).and_then(|name| self.globals.get(name)).filter(|global| global.value.is_some());
        global.is_some_and(|global| self.is_kernel || global.is_table()) && op.id.index() < self.first_new
    }

    fn rewrite(&mut self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        let global = &self.globals[global_name(rw.source()).expect("the op has matched")];
        if global.is_table() {
            return Ok(Replacement::value(table(rw, global)));
        }
        let memref = rw.emit.value(global.get());
        if global.class == StorageClass::Workgroup {
            let is_first = is_first_invocation(rw);
            rw.if_then(is_first, |rw| fill(rw, memref, global))?;
            rw.emit.op(NewOp::new(OpKind::GpuBarrier));
        } else {
            fill(rw, memref, global)?;
        }
        Ok(Replacement::value(memref))
    }
}

fn table(rw: &mut Rewriter<'_>, global: &Global) -> ValueId {
    let value = global.value.clone().expect("the global has an initial value");
    let new = NewOp::new(OpKind::MemRefAlloca).group([]).group([]).attr(TABLE_ELEMENTS, value);
    rw.emit.value(new.result(global.type_in(StorageClass::Function)).named(global.name.clone()))
}

fn fill(rw: &mut Rewriter<'_>, memref: ValueId, global: &Global) -> Rewritten<()> {
    if let Some(Attr::Dense(elements)) = &global.value
        && let [bits] = elements.bits[..]
    {
        let value = rw.constant(splat(bits, &global.memref.shaped.element));
        let sizes: Vec<Mixed> = global.memref.sizes().into_iter().flatten().flatten().map(Mixed::Known).collect();
        return for_each_index(rw, &sizes, &mut Vec::new(), &mut |rw, indices| rw.store(value, memref, indices));
    }
    let table = table(rw, global);
    rw.emit.op(NewOp::new(OpKind::MemRefCopy).operands([table, memref]));
    Ok(())
}

fn is_first_invocation(rw: &mut Rewriter<'_>) -> ValueId {
    let zero = rw.index(0);
    let mut all = zero;
    for dimension in ["x", "y", "z"] {
        let id = rw.emit.value(NewOp::new(OpKind::GpuThreadId).word(keys::DIMENSION, dimension).result(Type::Index));
        all = rw.or(all, id);
    }
    rw.compare("eq", all, zero)
}
