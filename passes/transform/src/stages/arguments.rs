//! A shader takes a vector that SPIR-V lacks as a memref of the same shape, and starts by loading it.

use spirl_ir::types::{Interned, MemRefType};
use spirl_ir::{Attr, Body, NewOp, Op, OpId, OpKind, Replacements, Type, ValueId, keys};

use crate::context::Context;
use crate::emit::Emitter;
use crate::pass::Attempt;

pub(crate) fn lower(module: &mut Body, cx: &mut Context<'_>) -> Attempt {
    if cx.target(module.root()).is_kernel() {
        return Ok(());
    }
    let kernels = module.stubs().filter(|stub| takes_any(stub.resolved()));
    for kernel in kernels.map(|stub| stub.id).collect::<Vec<OpId>>() {
        load_vectors(module.inner_mut(kernel));
    }
    Ok(())
}

fn takes_any(function: Op<'_>) -> bool {
    function.kind() == OpKind::GpuFunc
        && function.attr(keys::GPU_KERNEL).is_some()
        && function.function_type().is_some_and(|ty| ty.inputs.iter().any(|input| buffer_for(input).is_some()))
}

fn buffer_for(ty: &Type) -> Option<MemRefType> {
    let Type::Vector(vector) = ty else { return None };
    let is_lacking = !matches!(ty.as_vector(), Some((2..=4, _))) && vector.fixed_shape().is_some();
    is_lacking.then(|| MemRefType { shaped: (**vector).clone(), layout: None, memory_space: None })
}

fn load_vectors(kernel: &mut Body) {
    let passed_as = |ty: &Type| buffer_for(ty).map(|buffer| Type::MemRef(Interned::new(buffer)));
    let mut zero = None;
    retype(kernel, passed_as, |emit, buffer, vector| {
        let constant = NewOp::new(OpKind::ArithConstant).attr(keys::VALUE, Attr::Int(0, Type::Index));
        let zero = *zero.get_or_insert_with(|| emit.value(constant.result(Type::Index)));
        let indices = vec![zero; vector.vector_shape().unwrap_or_default().len()];
        let load = NewOp::new(OpKind::VecLoad).operands([buffer]).operands(indices).result(vector);
        emit.value(load.named(emit.name_after(buffer, "value")))
    });
}

/// Gives a kernel's arguments the types that they are `passed_as`. It then starts with the ops by which `restore` makes
/// a value of the old type of each.
pub(super) fn retype(
    kernel: &mut Body,
    passed_as: impl Fn(&Type) -> Option<Type>,
    mut restore: impl FnMut(&mut Emitter<'_>, ValueId, Type) -> ValueId,
) {
    let root = kernel.root();
    let (Some(signature), Some(entry)) = (root.function_type(), root.entry_block()) else { return };
    let arguments: Vec<ValueId> = entry.arguments().map(|argument| argument.id).collect();
    let (mut signature, root, block) = (signature.clone(), root.id, entry.id);
    let mut emit = Emitter::new(kernel, root);
    let mut replacements = Replacements::default();
    for (input, argument) in signature.inputs.iter_mut().zip(arguments) {
        let Some(new) = passed_as(input) else { continue };
        emit.body.set_type(argument, new.clone());
        let old = std::mem::replace(input, new);
        replacements.insert(argument, restore(&mut emit, argument, old));
    }
    let prologue = emit.ops;
    // These ops alone go on using the arguments.
    let own: Vec<_> = prologue.iter().map(|&op| kernel.op(op).uses().to_vec()).collect();
    kernel.replace_uses(&mut replacements);
    for (&op, operands) in prologue.iter().zip(own) {
        kernel.set_operands(op, operands);
    }
    let others = kernel.take_ops(block);
    kernel.append_ops(block, prologue.into_iter().chain(others));
    kernel.attrs_mut(root).set(keys::FUNCTION_TYPE, Attr::Type(Type::function(signature.inputs, signature.results)));
}
