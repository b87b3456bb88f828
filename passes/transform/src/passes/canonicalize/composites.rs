//! `spirv.CompositeExtract` of a member that was inserted, constructed, or written as a constant.

use spirl_ir::{Attr, Op, OpKind, Type, keys};

use super::Rewrite;
use super::lanes::{from_bits, operand};

/// How many inserts an extract looks past, which keeps the cost of many extracts from one long chain linear.
const INSERTS_SEARCHED: usize = 256;

pub(super) fn fold(op: Op<'_>) -> Option<Rewrite> {
    if op.kind() != OpKind::CompositeExtract {
        return None;
    }
    let composite = op.operand(0);
    let path = op.attr(keys::INDICES)?.as_array()?;
    if let Some(constant) = composite.constant() {
        return member(constant, composite.ty(), path).map(Rewrite::Constant);
    }
    let mut source = composite.defining_op()?;
    for _ in 0..INSERTS_SEARCHED {
        if source.kind() != OpKind::CompositeInsert {
            break;
        }
        let written = source.attr(keys::INDICES)?.as_array()?;
        // Where one path continues the other, the insert changes the member without being it.
        if written.iter().zip(path).all(|(a, b)| a == b) {
            return if written.len() == path.len() { operand(source, 0) } else { None };
        }
        source = source.operand(1).defining_op()?;
    }
    let [index] = path else { return None };
    let has_one_operand_per_member = composite.ty().member_count()? == source.uses().len() as u64;
    (source.kind() == OpKind::CompositeConstruct && has_one_operand_per_member)
        .then(|| operand(source, position(index)?))?
}

fn position(index: &Attr) -> Option<usize> {
    index.as_int()?.try_into().ok()
}

fn member(constant: &Attr, ty: &Type, path: &[Attr]) -> Option<Attr> {
    let Some((first, rest)) = path.split_first() else { return Some(constant.clone()) };
    match constant {
        Attr::Array(members) => member(members.get(position(first)?)?, &ty.member(position(first)?)?, rest),
        // Dense elements list the scalars of nested arrays in a row.
        Attr::Dense(elements) => {
            let mut ty = ty.clone();
            let mut offset = 0usize;
            for index in path.iter().map(position) {
                offset = offset.checked_mul(ty.member_count().unwrap_or(1) as usize)?.checked_add(index?)?;
                ty = ty.member(index?)?;
            }
            let bits = if let [splat] = elements.bits[..] { splat } else { *elements.bits.get(offset)? };
            from_bits(&ty, vec![bits]).filter(|_| ty == *elements.ty.scalar())
        }
        _ => None,
    }
}
