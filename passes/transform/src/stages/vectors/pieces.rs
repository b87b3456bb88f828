//! The values that stand for a vector.
//!
//! Each row, which is a run along the last dimension, is one piece if SPIR-V has its length. Any other is cut after
//! every fourth lane. A piece of one lane is a scalar. The cuts depend only on the shape, so that the operands of an
//! elementwise op line up.

use spirl_ir::enums::Capability;
use spirl_ir::{Attr, NewOp, OpKind, Type, ValueId, keys};
use spirl_verify::Target;

use super::lanes::Shape;
use crate::rewrite::{Rewriter, Rewritten, TypeRule, Values};

const MOST_LANES: u64 = 16_384;

#[derive(Clone, Copy)]
pub(super) struct Pieces {
    has_8_and_16: bool,
}

impl Pieces {
    pub(super) fn on(target: &Target) -> Pieces {
        Pieces { has_8_and_16: target.is_kernel() && target.supports(Capability::Vector16) }
    }

    fn has_length(self, length: usize) -> bool {
        matches!(length, 2..=4) || self.has_8_and_16 && matches!(length, 8 | 16)
    }

    /// Whether this is a vector that SPIR-V has.
    pub(super) fn is_piece(self, ty: &Type) -> bool {
        ty.as_vector().is_some_and(|(length, _)| self.has_length(length as usize))
    }

    /// Whether this is a vector that SPIR-V lacks.
    pub(super) fn cuts(self, ty: &Type) -> bool {
        matches!(ty, Type::Vector(_)) && !self.is_piece(ty)
    }

    /// The number of lanes in each piece.
    pub(super) fn lengths(self, shape: &[usize]) -> impl Iterator<Item = usize> + use<> {
        let (row, rows) = shape.split_last().map_or((1, 1), |(&row, outer)| (row, outer.iter().product()));
        let most = if self.has_length(row) { row } else { 4 };
        (0..rows).flat_map(move |_| (0..row).step_by(most).map(move |start| most.min(row - start)))
    }
}

pub(super) fn piece_type(length: usize, element: &Type) -> Type {
    if length == 1 { element.clone() } else { Type::vector(length as u32, element.clone()) }
}

/// The shape of a vector that can be unrolled. That of a scalar is empty.
pub(super) fn shape_of(ty: &Type) -> Rewritten<Shape> {
    let vector = match ty {
        Type::Vector(vector) => vector,
        Type::Unknown => return Err("it takes a value from an op whose types spirl does not know".to_owned()),
        _ => return Ok(Shape::new()),
    };
    let shape = vector.fixed_shape().ok_or_else(|| format!("`{ty}` is scalable, and SPIR-V has only fixed lengths"))?;
    if vector.element_count() > Some(MOST_LANES) {
        return Err(format!("`{ty}` has more than {MOST_LANES} lanes, which is the most that spirl unrolls"));
    }
    Ok(shape.into_iter().map(|length| length as usize).collect())
}

impl TypeRule for Pieces {
    fn splits(&self, ty: &Type) -> bool {
        self.cuts(ty)
    }

    fn parts(&self, ty: &Type) -> Rewritten<Vec<Type>> {
        Ok(self.lengths(&shape_of(ty)?).map(|length| piece_type(length, ty.scalar())).collect())
    }

    fn split(&self, rw: &mut Rewriter<'_>, whole: ValueId) -> Rewritten<Values> {
        let ty = rw.type_of(whole);
        if rw.emit.body.value(whole).defining_op().is_some_and(|op| op.kind() == OpKind::Opaque) {
            return Ok(bridge(rw, &[whole], self.parts(&ty)?));
        }
        let Some((1, element)) = ty.as_vector() else {
            return Err(format!("SPIR-V has no `{ty}` to take from the host or from another dialect; use a memref"));
        };
        let extract = NewOp::new(OpKind::VecExtract).operands([whole]).result(element.clone());
        Ok(Values::from_slice(&[rw.emit.value(extract.attr(keys::STATIC_POSITION, Attr::i64_array([0])))]))
    }

    fn join(&self, rw: &mut Rewriter<'_>, parts: &[ValueId], ty: &Type) -> Rewritten<ValueId> {
        if rw.source().kind() == OpKind::Opaque {
            return Ok(bridge(rw, parts, vec![ty.clone()])[0]);
        }
        let Some((1, _)) = ty.as_vector() else { return Err(format!("it takes a `{ty}`, which SPIR-V lacks")) };
        Ok(rw.emit.value(NewOp::new(OpKind::VecBroadcast).operands([parts[0]]).result(ty.clone())))
    }
}

/// A cast to or from an op that spirl does not know. The last conversion refuses that op, which is the true cause.
fn bridge(rw: &mut Rewriter<'_>, values: &[ValueId], types: Vec<Type>) -> Values {
    let cast = rw.emit.op(NewOp::new(OpKind::ConversionCast).operands(values.iter().copied()).results(types));
    rw.results_of(cast)
}
