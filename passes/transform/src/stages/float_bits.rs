//! Memory holds a float that the device lacks as an integer of the same bits, which any target can store or pack.
//!
//! That is so for every 8-bit float, and for `bf16` unless the target names it. Few devices have that type, and none
//! has arithmetic on it, so its values are held in `f32`.

use super::arguments;
use spirl_ir::OpKind::*;
use spirl_ir::attrs::Elements;
use spirl_ir::enums::{Capability, Extension};
use spirl_ir::ops::{Family, update_op};
use spirl_ir::types::{FloatType, Interned, MemRefType, ShapedType};
use spirl_ir::{Attr, Body, NewOp, Op, OpId, Region, Type, ValueId, keys};

use crate::context::Context;
use crate::evaluate;
use crate::pass::Attempt;
use crate::rewrite::{Patterns, Replacement, Rewriter, Rewritten, Values, rewrite_all};

const BF16: Type = Type::Float(FloatType::BF16);

pub(crate) fn lower(module: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let target = cx.target(module.root());
    let is_offered = target.supports(Capability::BFloat16TypeKHR)
        && target.need_extension(Extension::SPV_KHR_bfloat16, None).is_ok();
    cx.emulates_bfloat16 = !is_offered || !target.has_device() && !any_op(module, &needs_bfloat16);
    let mut bits = Bits { has_bfloat16: cx.emulates_bfloat16 };
    if !any_op(module, &|op| defined_by(op).any(|value| bits.stands_for(op.body.value(value).ty()))) {
        return Ok(());
    }
    cx.each_body(module, &mut |body, _| {
        // With no device, the host gives a `bf16` argument in two bytes. A device that lacks the type gets an `f32`.
        if body.root().attr(keys::GPU_KERNEL).is_some() && !target.has_device() {
            bits.receive_arguments(body);
        }
        bits.retype(body);
        Ok(())
    })?;
    rewrite_all(module, cx, &mut bits, None)
}

fn any_op(body: &Body, test: &dyn Fn(Op<'_>) -> bool) -> bool {
    let mut found = false;
    body.root().walk(&mut |op| found = found || test(op));
    found || body.inners().any(|inner| any_op(&inner.body, test))
}

/// A matrix, or an instruction that is written out, has no other type to take.
fn needs_bfloat16(op: Op<'_>) -> bool {
    let is_matrix = |ty: &Type| matches!(ty, Type::MmaMatrix(matrix) if matrix.element == BF16);
    let is_written = |ty: &Type| op.def().is_spirv() && ty.contains(|ty| *ty == BF16);
    op.operands().chain(op.results()).any(|value| is_matrix(value.ty()) || is_written(value.ty()))
}

/// An op's results, and the arguments of its blocks.
fn defined_by(op: Op<'_>) -> impl Iterator<Item = ValueId> {
    let arguments = op.regions().flat_map(Region::blocks).flat_map(|block| block.arguments());
    op.results().chain(arguments).map(|value| value.id)
}

struct Bits {
    /// Whether they stand for `bf16` too.
    has_bfloat16: bool,
}

impl Bits {
    /// Whether a type is such a float, or a vector or a memref of it.
    fn stands_for(&self, ty: &Type) -> bool {
        match ty {
            Type::MemRef(memref) => self.stands_for(&memref.shaped.element),
            _ => ty.scalar().as_float().is_some_and(|it| it.width() == 8 || it == FloatType::BF16 && self.has_bfloat16),
        }
    }

    fn is_number(&self, ty: &Type) -> bool {
        !matches!(ty, Type::MemRef(_)) && self.stands_for(ty)
    }

    /// The integers for a number or a vector.
    fn of_number(&self, ty: &Type) -> Type {
        match ty.scalar().width().filter(|_| self.is_number(ty)) {
            Some(width) => ty.with_scalar(Type::int(width)),
            None => ty.clone(),
        }
    }

    /// A type with integers in its memrefs.
    fn in_memory(&self, ty: &Type) -> Type {
        let all = |types: &[Type]| types.iter().map(|ty| self.in_memory(ty)).collect();
        match ty {
            Type::MemRef(memref) if self.stands_for(ty) => Type::MemRef(Interned::new(MemRefType {
                shaped: self.of_shaped(&memref.shaped),
                ..MemRefType::clone(memref)
            })),
            Type::Function(function) => Type::function(all(&function.inputs), all(&function.results)),
            _ => ty.clone(),
        }
    }

    fn of_shaped(&self, shaped: &ShapedType) -> ShapedType {
        ShapedType { shape: shaped.shape.clone(), element: self.of_number(&shaped.element) }
    }

    fn retype(&self, body: &mut Body) {
        let mut ops: Vec<OpId> = Vec::new();
        body.root().walk(&mut |op| ops.push(op.id));
        for op in ops {
            for value in defined_by(body.op(op)).collect::<Values>() {
                body.set_type(value, self.in_memory(body.value(value).ty()));
            }
            for key in [keys::FUNCTION_TYPE, keys::TYPE, keys::INITIAL_VALUE] {
                let attr = match body.op(op).attr(key) {
                    Some(Attr::Type(ty)) => Attr::Type(self.in_memory(ty)),
                    Some(Attr::Dense(elements)) if self.is_number(&elements.ty) => self.of_elements(elements),
                    _ => continue,
                };
                body.attrs_mut(op).set(key, attr);
            }
        }
    }

    fn of_elements(&self, elements: &Elements) -> Attr {
        let shaped = self.of_shaped(elements.ty.as_shaped().expect("a global's value is a tensor"));
        let width = shaped.element.width().unwrap_or_default();
        let bits = elements.bits.iter().map(|&bits| evaluate::wrapped(bits.into(), width) as u64).collect();
        Attr::Dense(Interned::new(Elements { ty: Type::Tensor(Interned::new(shaped)), bits }))
    }

    /// Has a kernel take its scalars as integers, and start by casting them.
    fn receive_arguments(&self, kernel: &mut Body) {
        let passed_as = |ty: &Type| self.is_number(ty).then(|| self.of_number(ty));
        arguments::retype(kernel, passed_as, |emit, bits, float| emit.cast(ArithBitcast, bits, &float, ""));
    }

    fn cast(&self, rw: &mut Rewriter<'_>, value: ValueId) -> ValueId {
        rw.cast(ArithBitcast, value, &self.of_number(&rw.type_of(value)))
    }

    /// An atomic op becomes one whose region takes and gives the bits.
    fn update(&self, rw: &mut Rewriter<'_>) -> Rewritten<ValueId> {
        let (operands, float) = (rw.operands(), rw.result_type(0));
        let region = rw.source().entry_block().map(|entry| entry.id);
        let update = rw.source().word(keys::KIND).and_then(update_op);
        let (place, integer) = (&operands[usize::from(region.is_none())..], self.of_number(&float));
        let atomic =
            rw.emit.op(NewOp::new(MemRefGenericAtomic).operands(place.iter().copied()).result(integer.clone()));
        let (block, arguments) = rw.add_block(atomic, &[integer]);
        rw.fill(block, |rw| {
            let old = rw.cast(ArithBitcast, arguments[0], &float);
            let new = match (region, update) {
                (Some(region), _) => rw.inline(region, &[old])[0],
                (None, Some(kind)) => rw.arith(kind, old, operands[0]),
                (None, None) => operands[0],
            };
            let new = self.cast(rw, new);
            rw.emit.op(NewOp::new(MemRefAtomicYield).operands([new]));
        });
        Ok(rw.results_of(atomic)[0])
    }
}

impl Patterns for Bits {
    /// The accesses that still take or give a float.
    fn matches(&self, op: Op<'_>) -> bool {
        matches!(op.family(), Family::MemRef | Family::Vector)
            && op.operands().any(|operand| matches!(operand.ty(), Type::MemRef(_)))
            && op.operands().chain(op.results()).any(|value| self.is_number(value.ty()))
    }

    fn rewrite(&mut self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        if rw.source().results().len() == 0 {
            let operands: Values = rw.operands().into_iter().map(|operand| self.cast(rw, operand)).collect();
            rw.emit.body.set_operands(rw.op, operands);
            return Ok(Replacement::Keep);
        }
        let (kind, float) = (rw.source().kind(), rw.result_type(0));
        let bits = match kind {
            MemRefAtomic | MemRefGenericAtomic => self.update(rw)?,
            MemRefLoad | VecLoad => {
                let load = NewOp::new(kind).operands(rw.operands()).attrs(rw.source().attrs());
                rw.emit.value(load.result(self.of_number(&float)))
            }
            _ => return Err(format!("the target has no `{}`", float.scalar())),
        };
        Ok(Replacement::value(rw.cast(ArithBitcast, bits, &float)))
    }
}
