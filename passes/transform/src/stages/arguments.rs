//! A shader takes a vector that SPIR-V lacks as a memref of the same shape, and starts by loading it.

use spirl_ir::types::{Interned, MemRefType};
use spirl_ir::{Attr, Body, NewOp, Op, OpId, OpKind, Replacements, Type, keys};

use crate::context::Context;
use crate::emit::Emitter;
use crate::outline::entry;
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
    let root = kernel.root().id;
    let block = entry(kernel.root());
    let mut inputs = kernel.root().function_type().expect("a kernel has a signature").inputs.clone();
    let arguments: Vec<_> = kernel.block(block).arguments().map(|argument| argument.id).collect();
    let mut emit = Emitter::new(kernel, root);
    let zero =
        emit.value(NewOp::new(OpKind::ArithConstant).attr(keys::VALUE, Attr::Int(0, Type::Index)).result(Type::Index));
    let mut replacements = Replacements::default();
    for (input, argument) in inputs.iter_mut().zip(arguments) {
        let Some(buffer) = buffer_for(input) else { continue };
        let indices = vec![zero; buffer.shaped.shape.as_ref().map_or(0, Vec::len)];
        let vector = std::mem::replace(input, Type::MemRef(Interned::new(buffer)));
        emit.body.set_type(argument, input.clone());
        let load = NewOp::new(OpKind::VecLoad).operands([argument]).operands(indices).result(vector);
        replacements.insert(argument, emit.value(load.named(emit.name_after(argument, "value"))));
    }
    let loads = emit.ops;
    // The loads alone go on using the arguments.
    let own: Vec<_> = loads.iter().map(|&load| kernel.op(load).uses().to_vec()).collect();
    kernel.replace_uses(&mut replacements);
    for (&load, operands) in loads.iter().zip(own) {
        kernel.set_operands(load, operands);
    }
    let ops = kernel.take_ops(block);
    kernel.append_ops(block, loads.into_iter().chain(ops));
    kernel.attrs_mut(root).set(keys::FUNCTION_TYPE, Attr::Type(Type::function(inputs, Vec::new())));
}
