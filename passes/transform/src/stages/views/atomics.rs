//! Atomic updates. One of a float that no instruction does becomes a `memref.generic_atomic_rmw` of its bits, whose
//! region holds the op of `arith`, so that NaNs and zeros fare as they do anywhere else.

use spirl_ir::enums::{Capability, Extension};
use spirl_ir::ops::update_op;
use spirl_ir::{NewOp, Op, OpKind, Type, ValueId, keys};
use spirl_verify::Target;

use super::Views;
use super::access::Window;
use crate::context::Context;
use crate::rewrite::{Replacement, Rewriter, Rewritten, Values};

/// What decides which casts and atomic instructions there are.
pub(super) struct ViewTarget {
    pub(super) target: Target,
    is_pinned: bool,
}

impl ViewTarget {
    pub(super) fn of(root: Op<'_>, cx: &Context<'_>) -> ViewTarget {
        ViewTarget { target: cx.target(root), is_pinned: cx.settings.is_pinned }
    }
}

/// Whether the target has an instruction for `maxnumf` and `minnumf` on floats of this width. Few devices do, so
/// only a written one counts.
pub(crate) fn has_float_extremum(target: &Target, width: u32) -> bool {
    let capability = match width {
        32 => Capability::AtomicFloat32MinMaxEXT,
        64 => Capability::AtomicFloat64MinMaxEXT,
        _ => return false,
    };
    let has_extension = target.need_extension(Extension::SPV_EXT_shader_atomic_float_min_max, None).is_ok();
    target.has_device() && target.supports(capability) && has_extension
}

/// Whether an op updates a float by a compare-exchange, which takes an integer.
pub(super) fn needs_integers(op: Op<'_>, device: &ViewTarget) -> bool {
    if !matches!(op.kind(), OpKind::MemRefAtomic | OpKind::MemRefGenericAtomic) {
        return false;
    }
    let Some(float) = op.result().ty().as_float() else { return false };
    match (op.word(keys::KIND), float.width()) {
        (Some("assign"), 32 | 64) => false,
        (Some("addf"), 32) => !device.target.supports(Capability::AtomicFloat32AddEXT),
        (Some("addf"), 64) => !device.target.supports(Capability::AtomicFloat64AddEXT),
        // MLIR has no op for it.
        (Some("maxnumf" | "minnumf"), width) => device.is_pinned || !has_float_extremum(&device.target, width),
        _ => true,
    }
}

impl Views<'_> {
    pub(super) fn update(&self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        let op = rw.source();
        let memref = op.operand(usize::from(op.kind() == OpKind::MemRefAtomic));
        if self.is_plain(memref) {
            return Ok(Replacement::Keep);
        }
        let (memref, element, indices) = (memref.id, rw.result_type(0), rw.group("indices"));
        self.for_each_buffer(rw, memref, &mut |rw, window| {
            if window.pieces > 1 {
                return Err(format!("its memory is also accessed as `{}`, which is narrower", window.stored));
            }
            let old = update(rw, window, &indices, &element)?;
            Ok(Values::from_slice(&[rw.cast(OpKind::ArithBitcast, old, &element)]))
        })
    }
}

/// Gives the stored element that was replaced.
fn update(rw: &mut Rewriter<'_>, window: &Window, indices: &[ValueId], element: &Type) -> Rewritten<ValueId> {
    let op = rw.source();
    let region = op.entry_block().map(|block| block.id);
    let is_float_in_integers = element.as_float().is_some() && window.stored != *element;
    let combination = op.word(keys::KIND).and_then(update_op).filter(|_| is_float_in_integers);
    let place = [window.memref].into_iter().chain(indices.iter().copied());
    if region.is_none() && combination.is_none() {
        let new = NewOp::new(OpKind::MemRefAtomic).attrs(op.attrs()).result(window.stored.clone());
        let value = rw.cast(OpKind::ArithBitcast, rw.operand(0), &window.stored);
        return Ok(rw.emit.value(new.operands([value]).operands(place)));
    }
    let new = rw.emit.op(NewOp::new(OpKind::MemRefGenericAtomic).operands(place).result(window.stored.clone()));
    let (block, arguments) = rw.add_block(new, std::slice::from_ref(&window.stored));
    rw.fill(block, |rw| {
        let old = rw.cast(OpKind::ArithBitcast, arguments[0], element);
        let updated = match combination {
            Some(kind) => rw.arith(kind, old, rw.operand(0)),
            None => rw.copy(region.expect("the update has a region"), &[old])?[0],
        };
        let updated = rw.cast(OpKind::ArithBitcast, updated, &window.stored);
        rw.emit.op(NewOp::new(OpKind::MemRefAtomicYield).operands([updated]));
        Ok(rw.results_of(new)[0])
    })
}
