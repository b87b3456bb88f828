//! The globals that the stage of [views](crate::stages::views) leaves, and the initial values of its tables.

use spirl_ir::attrs::Elements;
use spirl_ir::enums::StorageClass;
use spirl_ir::types::{Extent, Interned, MemRefType, ShapedType};
use spirl_ir::{Attr, NewOp, OpKind, Type, ValueId, keys};

use crate::convert::{Converted, SpirvRewriter, TypeConverter, Values};
use crate::passes::convert_arith::constants::held_bits;

fn pointer_for(ty: &Type, types: &TypeConverter) -> Converted<Type> {
    Ok(types.accessible_buffer(ty.as_memref().ok_or("it is no memref")?)?.pointer)
}

pub(super) fn declare(rewriter: &mut SpirvRewriter<'_>) -> Converted<Values> {
    let op = rewriter.source();
    let pointer = pointer_for(op.attr(keys::TYPE).and_then(Attr::as_type).ok_or("it has no type")?, rewriter.types)?;
    let name = Attr::String(op.symbol_name().ok_or("it has no name")?.clone());
    rewriter
        .emit
        .op(NewOp::new(OpKind::GlobalVariable).attr(keys::SYM_NAME, name).attr(keys::TYPE, Attr::Type(pointer)));
    Ok(Values::new())
}

pub(super) fn address(rewriter: &mut SpirvRewriter<'_>) -> Converted<ValueId> {
    let op = rewriter.source();
    let pointer = pointer_for(op.result().ty(), rewriter.types)?;
    let name = op.attr(keys::NAME).cloned().ok_or("it names no global")?;
    Ok(rewriter.emit.value(NewOp::new(OpKind::AddressOf).attr(keys::VARIABLE, name).result(pointer)))
}

/// Stores `value` into all of `variable`, which stands for a memref of the type `memref` in `Function` memory.
pub(super) fn initialize(
    rewriter: &mut SpirvRewriter<'_>,
    variable: ValueId,
    memref: &MemRefType,
    value: &Attr,
) -> Converted<()> {
    let stored = rewriter.types.buffer(memref)?.stored;
    let count = memref.shaped.element_count().and_then(|count| u32::try_from(count).ok()).ok_or("it is too large")?;
    let array = Type::array(stored.clone(), Some(count), None);
    let constant = match value {
        Attr::Dense(elements) => {
            let bits = elements.bits.iter().map(|&bits| held_bits(bits, &memref.shaped.element, &stored));
            dense(&[count.into()], &stored, bits.collect::<Converted<_>>()?)
        }
        // Complex numbers lie in memory as vectors of two.
        Attr::WideDense(elements) if let Some((2, _)) = stored.as_vector() => {
            let pair = |parts: &[u128; 2]| {
                let bits =
                    if parts[0] == parts[1] { vec![parts[0] as u64] } else { parts.map(|part| part as u64).to_vec() };
                Attr::Dense(Interned::new(Elements { ty: stored.clone(), bits }))
            };
            Attr::array(elements.bits.iter().cycle().take(count as usize).map(pair))
        }
        _ => return Err(format!("SPIR-V has no constants of `{}`", memref.shaped.element)),
    };
    let emit = &mut rewriter.emit;
    let constant = emit.value(NewOp::constant(constant, array.clone()).named("elements"));
    let mut pointer = variable;
    if !rewriter.types.target.is_kernel() {
        let member = emit.int(0, &Type::I32);
        let chain = NewOp::new(OpKind::AccessChain).operands([variable, member]);
        pointer = emit.value(chain.result(Type::pointer(array, StorageClass::Function)).named("array"));
    }
    emit.op(NewOp::new(OpKind::Store).operands([pointer, constant]));
    Ok(())
}

fn dense(shape: &[u64], element: &Type, bits: Vec<u64>) -> Attr {
    let shaped =
        ShapedType { shape: Some(shape.iter().copied().map(Extent::Fixed).collect()), element: element.clone() };
    Attr::Dense(Interned::new(Elements { ty: Type::Tensor(Interned::new(shaped)), bits }))
}
