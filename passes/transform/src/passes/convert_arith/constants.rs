//! Constants of numbers, vectors and tensors.

use spirl_ir::attrs::Elements;
use spirl_ir::types::{Extent, FloatType, Interned, ShapedType};
use spirl_ir::{Attr, NewOp, Type, ValueId, keys};

use crate::builder::splat;
use crate::convert::{Converted, SpirvRewriter};
use crate::evaluate::wrapped;

pub(super) fn lower(rw: &mut SpirvRewriter<'_>) -> Converted<ValueId> {
    let (from, ty) = (rw.source().result().ty().scalar().clone(), rw.result_type(0)?);
    let bits = bits_of(rw.source().attr(keys::VALUE).ok_or("it has no value")?)?;
    let value = constant_of(&bits, &from, &ty)?;
    Ok(rw.emit.value(NewOp::constant(value, ty)))
}

/// The numbers in a value, or the one that they all are.
pub(crate) fn bits_of(value: &Attr) -> Converted<Vec<u64>> {
    match value {
        &Attr::Int(number, _) => Ok(vec![number.cast_unsigned()]),
        &Attr::Float(bits, _) => Ok(vec![bits]),
        Attr::Dense(elements) => Ok(elements.bits.clone()),
        Attr::Resource(resource) => bits_of(&resource.elements()?),
        Attr::Array(parts) => Ok(parts.iter().map(bits_of).collect::<Converted<Vec<_>>>()?.concat()),
        _ => Err("its value is no real number of 64 bits or fewer".into()),
    }
}

/// The value of a `spirv.Constant` of the converted type `ty`, for numbers of the type `from`. An array is flat.
pub(crate) fn constant_of(bits: &[u64], from: &Type, ty: &Type) -> Converted<Attr> {
    let ty = match ty {
        Type::Array(array) => {
            let shape = ty.member_count().map(|length| vec![Extent::Fixed(length)]);
            Type::Tensor(Interned::new(ShapedType { shape, element: array.element.clone() }))
        }
        _ => ty.clone(),
    };
    let bits: Vec<u64> = bits.iter().map(|&each| held_bits(each, from, ty.scalar())).collect::<Converted<_>>()?;
    let is_splat = bits.iter().all(|&each| each == bits[0]);
    Ok(if is_splat { splat(bits[0], &ty) } else { Attr::Dense(Interned::new(Elements { ty, bits })) })
}

/// A number of the type `from`, in the scalar that holds it.
pub(crate) fn held_bits(bits: u64, from: &Type, held_in: &Type) -> Converted<u64> {
    match (from, held_in) {
        (Type::Index, _) => fit_index(bits.cast_signed(), held_in).map(|()| bits),
        (&Type::Float(from), &Type::Float(to)) if from != to => {
            Ok(FloatType::F32.bits_of(from.value_of(bits.into())) as u64)
        }
        // An integer holds the bits of a narrow float with their sign.
        (Type::Float(float), Type::Int(_)) => Ok(wrapped(bits.into(), float.width()).cast_unsigned()),
        _ => Ok(bits),
    }
}

/// Cut to fewer bits, a constant would be another number, if only to the ops that read it as signed.
pub(crate) fn fit_index(value: i64, held_in: &Type) -> Converted<()> {
    if *held_in.scalar() == Type::I32 && i32::try_from(value).is_err() {
        return Err(format!("{value} does not fit a 32-bit `index`; pass `--index-bits 64`"));
    }
    Ok(())
}
