//! `gpu.func`: its arguments with their bindings, and the memory that it declares.

use spirl_ir::attrs::InterfaceVarAbi;
use spirl_ir::enums::StorageClass;
use spirl_ir::{Attr, Attrs, NewOp, Op, OpKind, Type, ValueId, keys};

use crate::Goal;
use crate::builder::splat;
use crate::convert::{Converted, SpirvRewriter, Values};
use crate::emit::Emitter;
use crate::passes::convert_func::{argument_attrs, entry_block, make_spirv_function, set_argument_attrs, signature};
use crate::passes::convert_memref::allocate;

/// They mean nothing in SPIR-V, and `compile` would take them for decorations.
const GPU_ATTRS: &[&str] = &[
    keys::KNOWN_BLOCK_SIZE,
    keys::KNOWN_GRID_SIZE,
    keys::KNOWN_CLUSTER_SIZE,
    keys::WORKGROUP_ATTRIBUTIONS,
    "workgroup_attrib_attrs",
    "private_attrib_attrs",
];

pub(super) fn lower(rewriter: &mut SpirvRewriter<'_>) -> Converted<()> {
    let function = rewriter.source();
    let is_complete = rewriter.types.goal == Goal::Complete;
    let is_kernel = function.attr(keys::GPU_KERNEL).is_some();
    let entry = entry_block(rewriter).ok_or("it has no body")?;
    if is_kernel && function.attr(keys::ENTRY_POINT_ABI).is_none() {
        return Err("it has no `spirv.entry_point_abi`".to_owned());
    }
    let (mut inputs, results) = signature(rewriter)?;
    let is_bound = is_kernel && !rewriter.types.target.is_kernel();
    let class = if rewriter.types.push_constants { StorageClass::PushConstant } else { StorageClass::StorageBuffer };
    let bindings = is_bound.then(|| bindings(function, &inputs, class)).transpose()?;
    let old: Values = function.body.block(entry).arguments().map(|argument| argument.id).collect();
    let memory = old[inputs.len()..].iter().map(|&memref| allocate(rewriter, memref)).collect::<Converted<Values>>()?;

    let is_from_host = is_kernel && is_complete;
    if is_from_host {
        inputs = inputs.iter().map(|input| as_given(input, is_bound.then_some(class))).collect();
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

/// The type in which the host gives an argument. A shader's is in memory of some `class`, which the ABI can name only
/// for a scalar, so a vector says it by a pointer.
fn as_given(input: &Type, class: Option<StorageClass>) -> Type {
    let sized =
        if is_plain(input) && *input.scalar() == Type::BOOL { input.with_scalar(Type::I32) } else { input.clone() };
    match (class, input) {
        (Some(class), Type::Vector(_)) => Type::pointer(sized, class),
        _ => sized,
    }
}

fn is_plain(input: &Type) -> bool {
    input.is_scalar() || matches!(input, Type::Vector(_))
}

/// The value of an argument, from what the host gives.
fn received(emit: &mut Emitter<'_>, mut argument: ValueId, old: ValueId) -> ValueId {
    let written = emit.type_of(old);
    let is_value = matches!(written, Type::Vector(_) | Type::Complex(_));
    if is_value && emit.type_of(argument).as_pointer().is_some() {
        argument = emit.load(argument, &emit.name_after(old, "value"));
    }
    let ty = emit.type_of(argument);
    if is_plain(&written) && *written.scalar() == Type::BOOL {
        let zero = emit.value(NewOp::constant(splat(0, &ty), ty.clone()).named("c0"));
        let is_set = NewOp::new(OpKind::INotEqual).operands([argument, zero]).result(ty.with_scalar(Type::BOOL));
        return emit.value(is_set.named(emit.name_after(old, "set")));
    }
    emit.rewiden(argument, written.as_int().map(|int| int.width), true)
}

/// The attributes of each argument. Unless all are bound already, the n-th gets binding n of set 0. Its scalars are
/// then in memory of `class`, and `PushConstant` there overrules what they name.
fn bindings(kernel: Op<'_>, inputs: &[Type], class: StorageClass) -> Converted<Vec<Attrs>> {
    let mut all = argument_attrs(kernel.attrs(), inputs.len());
    let is_bound = |attrs: &Attrs| attrs.get(keys::INTERFACE_VAR_ABI).is_some();
    if let Some(index) = all.iter().position(|attrs| !is_bound(attrs)).filter(|_| all.iter().any(is_bound)) {
        return Err(format!("argument {index} has no `spirv.interface_var_abi`, unlike another"));
    }
    for (n, (attrs, input)) in all.iter_mut().zip(inputs).enumerate() {
        let own = input.is_scalar().then_some(class);
        let abi = match attrs.get(keys::INTERFACE_VAR_ABI) {
            Some(&Attr::InterfaceVarAbi(abi)) if class == StorageClass::PushConstant => {
                InterfaceVarAbi { class: own, ..abi }
            }
            Some(_) => continue,
            None => InterfaceVarAbi { descriptor_set: 0, binding: n as u32, class: own },
        };
        attrs.set(keys::INTERFACE_VAR_ABI, Attr::InterfaceVarAbi(abi));
    }
    Ok(all)
}
