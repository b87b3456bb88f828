//! A memref that is poison becomes a view of one element of its own, since a pointer cannot be left undefined.

use spirl_ir::attrs::Elements;
use spirl_ir::ops::DYNAMIC;
use spirl_ir::types::{Extent, Interned, MemRefType, ShapedType};
use spirl_ir::{Attr, Body, NewOp, Op, OpKind, Type, keys};

use crate::context::Context;
use crate::pass::Attempt;
use crate::rewrite::{Patterns, Replacement, Rewriter, Rewritten, rewrite_all};

pub(crate) fn lower(module: &mut Body, cx: &mut Context<'_>) -> Attempt {
    rewrite_all(module, cx, &mut PoisonMemRefs, None)
}

struct PoisonMemRefs;

impl Patterns for PoisonMemRefs {
    fn matches(&self, op: Op<'_>) -> bool {
        op.kind() == OpKind::UbPoison && op.result().ty().as_memref().is_some()
    }

    fn rewrite(&mut self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        let ty = rw.result_type(0);
        let memref = ty.as_memref().expect("it matches");
        let (shape, layout) = memref.shaped.shape.as_ref().zip(memref.strides()).ok_or("the memref has no strides")?;
        let shaped = ShapedType { shape: Some(vec![Extent::Fixed(1)]), element: memref.shaped.element.clone() };
        let cell = Type::MemRef(Interned::new(MemRefType { shaped, layout: None, ..memref.clone() }));
        let cell = rw.emit.value(NewOp::new(OpKind::MemRefAlloca).group([]).group([]).result(cell));

        let size = |extent: &Extent| if let Extent::Fixed(size) = *extent { Some(size.cast_signed()) } else { None };
        let lists = [
            (keys::STATIC_OFFSETS, vec![layout.offset]),
            (keys::STATIC_SIZES, shape.iter().map(size).collect()),
            (keys::STATIC_STRIDES, layout.strides),
        ];
        let zero = rw.index(0);
        let mut view = NewOp::new(OpKind::MemRefReinterpret).group([cell]);
        for (key, list) in lists {
            let bits = list.iter().map(|known| known.map_or(DYNAMIC, i64::cast_unsigned)).collect();
            view = view.attr(key, Attr::DenseArray(Interned::new(Elements { ty: Type::I64, bits })));
            view = view.group(list.iter().filter(|known| known.is_none()).map(|_| zero));
        }
        Ok(Replacement::value(rw.emit.value(view.result(ty))))
    }
}
