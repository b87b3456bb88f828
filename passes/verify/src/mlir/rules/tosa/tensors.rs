//! The tensors and attributes of a TOSA op, as its rules see them.

use std::fmt;

use spirl_ir::ops::{Class, Role};
use spirl_ir::types::Extent;
use spirl_ir::{Attr, Code, Diagnostic, Op, Place, Type};

use super::TENSOR_SHAPE;
use crate::context::{Check, fail};
use crate::mlir::row::UNSUPPORTED_TYPE;

const MAX_RANK: usize = 6;

/// An operand, the result, or a member of the result if that is a struct. It displays as its name.
pub(super) struct Tensor<'a> {
    op: Op<'a>,
    name: &'static str,
    place: Place,
    pub(super) element: &'a Type,
    pub(super) shape: &'a [Extent],
}

impl Tensor<'_> {
    pub(super) fn rank(&self) -> usize {
        self.shape.len()
    }

    /// `None` for `?`.
    pub(super) fn size(&self, dimension: usize) -> Option<u64> {
        if let Extent::Fixed(size) = self.shape[dimension] { Some(size) } else { None }
    }

    pub(super) fn channels(&self) -> Option<u64> {
        self.size(self.rank() - 1)
    }

    /// An error on the tensor's type, which says what it `must` do.
    #[cold]
    pub(super) fn fail(&self, code: Code, must: impl fmt::Display) -> Check {
        fail(code, self.op.range_of(self.place), format!("{self} must {must}"))
    }

    /// `reason` completes "must have the size ... in dimension ...".
    pub(super) fn require_size(&self, dimension: usize, wanted: i128, reason: impl fmt::Display) -> Check {
        match self.size(dimension) {
            Some(found) if i128::from(found) != wanted => self.fail(
                TENSOR_SHAPE,
                format_args!("have the size {wanted} in dimension {dimension} {reason}, not {found}"),
            ),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Tensor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Place::ResultType(_) => f.write_str("the result"),
            _ => write!(f, "`{}`", self.name),
        }
    }
}

/// In the order of the op's slots. Each has 1 to [`MAX_RANK`] dimensions.
pub(super) struct Tensors<'a> {
    pub(super) op: Op<'a>,
    all: Vec<Tensor<'a>>,
}

impl<'a> Tensors<'a> {
    /// `None` if a type could not be read, which has been reported.
    pub(super) fn of(op: Op<'a>) -> Result<Option<Tensors<'a>>, Box<Diagnostic>> {
        let mut types = Vec::new();
        for slot in &op.def().signature().slots {
            if slot.role == Role::Operand {
                let span = slot.span(op.operands().len());
                types.extend(span.map(|n| (slot.name, Place::OperandType(n as u32), op.operand_type(n))));
            } else if slot.role == Role::Result {
                types.extend(parts_of_result(op)?.into_iter().map(|ty| (slot.name, Place::ResultType(0), ty)));
            }
        }
        let mut all = Vec::new();
        for (name, place, ty) in types {
            let Type::ArmTensor(shaped) = ty else { return Ok(None) };
            let shape = shaped.shape.as_deref().unwrap_or_default();
            let tensor = Tensor { op, name, place, element: &shaped.element, shape };
            if !(1..=MAX_RANK).contains(&tensor.rank()) {
                tensor.fail(TENSOR_SHAPE, format_args!("have 1 to {MAX_RANK} dimensions"))?;
            }
            all.push(tensor);
        }
        Ok(Some(Tensors { op, all }))
    }

    pub(super) fn first(&self) -> &Tensor<'a> {
        &self.all[0]
    }

    pub(super) fn output(&self) -> &Tensor<'a> {
        self.named("output")
    }

    /// The first of that slot.
    pub(super) fn named(&self, name: &str) -> &Tensor<'a> {
        self.each(name).next().expect("a rule names a slot of its shape")
    }

    pub(super) fn each(&self, name: &str) -> impl Iterator<Item = &Tensor<'a>> {
        self.all.iter().filter(move |tensor| tensor.name == name)
    }

    pub(super) fn flag(&self, name: &str) -> bool {
        self.op.attr(name) == Some(&Attr::bool(true))
    }

    /// The numbers of an attribute such as `stride = [2, 2]`.
    pub(super) fn list(&self, name: &str) -> Vec<i32> {
        self.op.attr(name).and_then(Attr::as_i32_tensor).unwrap_or_default()
    }
}

/// A result that is a struct has a real and an imaginary part.
fn parts_of_result(op: Op<'_>) -> Result<Vec<&Type>, Box<Diagnostic>> {
    let ty = op.result().ty();
    let Some(structure) = ty.as_struct() else { return Ok(vec![ty]) };
    let parts: Vec<&Type> = structure.members.iter().map(|member| &member.ty).collect();
    if parts.len() != 2 || !parts.iter().all(|part| Class::F32_TENSOR.contains(part)) {
        let message = format!("`{}` gives a struct of two tensors of `f32`, not `{ty}`", op.name());
        fail(UNSUPPORTED_TYPE, op.range_of(Place::ResultType(0)), message)?;
    }
    Ok(parts)
}
