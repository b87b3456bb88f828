//! `gpu.func`: its arguments with their bindings, and the memory that it declares.

use spirl_ir::attrs::InterfaceVarAbi;
use spirl_ir::enums::StorageClass;
use spirl_ir::{Attr, Attrs, Op, OpKind, Type, ValueId, keys};

use crate::Goal;
use crate::convert::{Converted, Rewriter, Values};
use crate::emit::Emitter;
use crate::passes::convert_func::{argument_attrs, entry_block, make_spirv_function, set_argument_attrs, signature};
use crate::passes::convert_memref::allocate;

/// They mean nothing in SPIR-V, and `compile` would take them for decorations.
const GPU_ATTRS: &[&str] = &[
    "known_block_size",
    "known_grid_size",
    "known_cluster_size",
    keys::WORKGROUP_ATTRIBUTIONS,
    "workgroup_attrib_attrs",
    "private_attrib_attrs",
];

pub(super) fn lower(rewriter: &mut Rewriter<'_>) -> Converted<()> {
    let function = rewriter.source();
    let is_complete = rewriter.types.goal == Goal::Complete;
    let is_kernel = function.attr(keys::GPU_KERNEL).is_some();
    let entry = entry_block(rewriter).ok_or("it has no body")?;
    if is_kernel && function.attr(keys::ENTRY_POINT_ABI).is_none() {
        return Err("it has no `spirv.entry_point_abi`".to_owned());
    }
    let (mut inputs, results) = signature(rewriter)?;
    let is_bound = is_kernel && !rewriter.types.target.is_kernel();
    let bindings = is_bound.then(|| bindings(function, &inputs)).transpose()?;
    let old: Values = function.body.block(entry).arguments().map(|argument| argument.id).collect();
    let memory = old[inputs.len()..].iter().map(|&memref| allocate(rewriter, memref)).collect::<Converted<Values>>()?;

    let is_from_host = is_kernel && is_complete;
    for flag in inputs.iter_mut().filter(|input| is_from_host && **input == Type::BOOL) {
        *flag = Type::I32;
    }
    let mut new = rewriter.add_arguments(entry, entry, inputs.clone());
    if is_from_host {
        new = new.into_iter().zip(old).map(|(new, old)| received(&mut rewriter.emit, new, old)).collect();
    }
    new.extend(memory);
    rewriter.replace_arguments(entry, &new);

    if let Some(bindings) = bindings.filter(|bindings| !bindings.is_empty()) {
        set_argument_attrs(rewriter.emit.body.attrs_mut(rewriter.op), bindings);
    }
    make_spirv_function(rewriter, inputs, results);
    let attrs = rewriter.emit.body.attrs_mut(rewriter.op);
    attrs.remove(keys::GPU_KERNEL);
    if is_complete {
        for name in GPU_ATTRS {
            attrs.remove(name);
        }
    } else if attrs.get(keys::WORKGROUP_ATTRIBUTIONS).is_none() {
        attrs.set(keys::WORKGROUP_ATTRIBUTIONS, Attr::Int(0, Type::I64));
    }
    Ok(())
}

/// The value of an argument that the host gives in a wider type.
fn received(emit: &mut Emitter<'_>, argument: ValueId, old: ValueId) -> ValueId {
    match emit.type_of(old).as_int().map(|int| int.width) {
        Some(1) => {
            let zero = emit.int(0, &Type::I32);
            emit.compare(OpKind::INotEqual, argument, zero, &emit.name_after(old, "set"))
        }
        bits => emit.rewiden(argument, bits, true),
    }
}

/// The attributes of each argument. Unless all are bound already, the n-th gets binding n of set 0.
fn bindings(kernel: Op<'_>, inputs: &[Type]) -> Converted<Vec<Attrs>> {
    let mut all = argument_attrs(kernel.attrs(), inputs.len());
    if all.iter().any(|attrs| attrs.get(keys::INTERFACE_VAR_ABI).is_some()) {
        return match all.iter().position(|attrs| attrs.get(keys::INTERFACE_VAR_ABI).is_none()) {
            Some(index) => Err(format!("argument {index} has no `spirv.interface_var_abi`, unlike another")),
            None => Ok(all),
        };
    }
    for ((attrs, input), binding) in all.iter_mut().zip(inputs).zip(0..) {
        let class = input.is_scalar().then_some(StorageClass::StorageBuffer);
        attrs
            .set(keys::INTERFACE_VAR_ABI, Attr::InterfaceVarAbi(InterfaceVarAbi { descriptor_set: 0, binding, class }));
    }
    Ok(all)
}
