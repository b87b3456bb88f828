//! The ops of `arith`, `memref` and `scf` that stages write. Integer ops fold as they are created.

use spirl_ir::attrs::Elements;
use spirl_ir::types::{Extent, Interned};
use spirl_ir::{Attr, BlockId, NewOp, OpId, OpKind, Type, ValueId, keys};

use crate::evaluate;
use crate::rewrite::{Rewriter, Rewritten, Values};

impl Rewriter<'_> {
    /// An `arith.constant`.
    pub(crate) fn constant(&mut self, value: Attr) -> ValueId {
        let ty = value.ty().expect("a constant has a type");
        let name = match value {
            Attr::Int(number, _) => format!("c{number}"),
            _ => "cst".to_owned(),
        };
        self.emit.value(NewOp::new(OpKind::ArithConstant).attr(keys::VALUE, value).result(ty).named(name))
    }

    pub(crate) fn index(&mut self, value: i64) -> ValueId {
        self.int(value, &Type::Index)
    }

    pub(crate) fn bool(&mut self, value: bool) -> ValueId {
        self.int(value.into(), &Type::BOOL)
    }

    /// An integer, wrapped to the width of its type, or a vector of it.
    pub(crate) fn int(&mut self, value: i64, ty: &Type) -> ValueId {
        let held = match evaluate::width(ty) {
            Some(1) => value & 1,
            bits => evaluate::wrapped(value.into(), bits.unwrap_or(64)),
        };
        self.constant(splat(held as u64, ty))
    }

    /// Of any type of number, or a vector of it.
    pub(crate) fn zero(&mut self, ty: &Type) -> ValueId {
        self.constant(splat(0, ty))
    }

    /// The integer that a constant is, in each of its lanes. `true` is 1.
    pub(crate) fn known(&self, value: ValueId) -> Option<i64> {
        let value = self.emit.body.value(value);
        evaluate::width(value.ty())?;
        match evaluate::literal(value)? {
            Attr::Dense(elements) if elements.bits.len() == 1 => Some(elements.bits[0] as i64),
            attr => attr.as_int(),
        }
    }

    pub(crate) fn add(&mut self, lhs: ValueId, rhs: ValueId) -> ValueId {
        self.arith(OpKind::ArithAddI, lhs, rhs)
    }

    pub(crate) fn sub(&mut self, lhs: ValueId, rhs: ValueId) -> ValueId {
        self.arith(OpKind::ArithSubI, lhs, rhs)
    }

    pub(crate) fn mul(&mut self, lhs: ValueId, rhs: ValueId) -> ValueId {
        self.arith(OpKind::ArithMulI, lhs, rhs)
    }

    pub(crate) fn and(&mut self, lhs: ValueId, rhs: ValueId) -> ValueId {
        self.arith(OpKind::ArithAndI, lhs, rhs)
    }

    pub(crate) fn or(&mut self, lhs: ValueId, rhs: ValueId) -> ValueId {
        self.arith(OpKind::ArithOrI, lhs, rhs)
    }

    /// Any op whose two operands and result have one type.
    pub(crate) fn arith(&mut self, kind: OpKind, lhs: ValueId, rhs: ValueId) -> ValueId {
        use OpKind::*;
        let ty = self.type_of(lhs);
        let (left, right) = (self.known(lhs), self.known(rhs));
        if let Some(result) = left.zip(right).and_then(|(left, right)| evaluate::binary_of(kind, left, right, &ty)) {
            return self.int(result, &ty);
        }
        let is_bool = *ty.scalar() == Type::BOOL;
        match (kind, left, right) {
            (ArithAddI | ArithSubI | ArithOrI | ArithXOrI | ArithShLI | ArithShRSI | ArithShRUI, _, Some(0)) => lhs,
            (ArithAddI | ArithOrI | ArithXOrI, Some(0), _) | (ArithMulI, Some(1), _) => rhs,
            (ArithMulI | ArithDivSI | ArithDivUI | ArithFloorDivSI | ArithCeilDivSI, _, Some(1)) => lhs,
            (ArithMulI | ArithAndI, Some(0), _) => lhs,
            (ArithMulI | ArithAndI, _, Some(0)) => rhs,
            (ArithAndI, _, Some(1)) | (ArithOrI, Some(1), _) if is_bool => lhs,
            (ArithAndI, Some(1), _) | (ArithOrI, _, Some(1)) if is_bool => rhs,
            (ArithRemSI | ArithRemUI, _, Some(1)) => self.int(0, &ty),
            _ => self.emit.value(NewOp::new(kind).operands([lhs, rhs]).result(ty)),
        }
    }

    /// The same with a constant for `rhs`.
    pub(crate) fn arith_with(&mut self, kind: OpKind, lhs: ValueId, rhs: i64) -> ValueId {
        let rhs = self.int(rhs, &self.type_of(lhs));
        self.arith(kind, lhs, rhs)
    }

    /// An `arith.cmpi` with a predicate such as `slt`.
    pub(crate) fn compare(&mut self, predicate: &str, lhs: ValueId, rhs: ValueId) -> ValueId {
        let ty = self.type_of(lhs);
        let verdict = ty.with_scalar(Type::BOOL);
        if let Some((left, right)) = self.known(lhs).zip(self.known(rhs))
            && let Some(holds) = evaluate::compare_of(predicate, left, right, &ty)
        {
            return self.int(holds.into(), &verdict);
        }
        let compare = NewOp::new(OpKind::ArithCmpI).word(keys::PREDICATE, predicate);
        self.emit.value(compare.operands([lhs, rhs]).result(verdict))
    }

    pub(crate) fn select(&mut self, condition: ValueId, then: ValueId, otherwise: ValueId) -> ValueId {
        match self.known(condition) {
            Some(0) => otherwise,
            None if then != otherwise => {
                let select = NewOp::new(OpKind::ArithSelect).operands([condition, then, otherwise]);
                self.emit.value(select.result(self.type_of(then)))
            }
            _ => then,
        }
    }

    /// A cast such as `arith.index_cast`, unless the value has the type already.
    pub(crate) fn cast(&mut self, kind: OpKind, value: ValueId, ty: &Type) -> ValueId {
        use OpKind::*;
        if self.type_of(value) == *ty {
            return value;
        }
        let is_integer = matches!(kind, ArithIndexCast | ArithIndexCastUI | ArithExtSI | ArithExtUI | ArithTruncI);
        let is_bool = *self.type_of(value).scalar() == Type::BOOL;
        match self.known(value) {
            // Such a number is the same whatever its sign, and whatever the width of `index`.
            Some(known @ 0..=0x7fff_ffff) if is_integer && !is_bool => self.int(known, ty),
            _ => self.emit.cast(kind, value, ty, ""),
        }
    }

    pub(crate) fn load(&mut self, memref: ValueId, indices: &[ValueId]) -> ValueId {
        let element = self.type_of(memref).as_shaped().expect("it is a memref").element.clone();
        let load = NewOp::new(OpKind::MemRefLoad).operands([memref]).operands(indices.iter().copied());
        self.emit.value(load.result(element))
    }

    pub(crate) fn store(&mut self, value: ValueId, memref: ValueId, indices: &[ValueId]) {
        self.emit.op(NewOp::new(OpKind::MemRefStore).operands([value, memref]).operands(indices.iter().copied()));
    }

    /// A size of a memref.
    pub(crate) fn dim(&mut self, memref: ValueId, axis: usize) -> ValueId {
        let ty = self.type_of(memref);
        if let Some(&Extent::Fixed(size)) = ty.as_shaped().and_then(|shaped| shaped.shape.as_ref()?.get(axis)) {
            return self.index(size as i64);
        }
        let axis = self.index(axis as i64);
        self.emit.value(NewOp::new(OpKind::MemRefDim).operands([memref, axis]).result(Type::Index))
    }

    /// An `scf.if`, or just one of its arms if the condition is known.
    pub(crate) fn if_else(
        &mut self,
        condition: ValueId,
        results: &[Type],
        then: impl FnOnce(&mut Self) -> Rewritten<Values>,
        otherwise: impl FnOnce(&mut Self) -> Rewritten<Values>,
    ) -> Rewritten<Values> {
        match self.known(condition) {
            Some(0) => return otherwise(self),
            Some(_) => return then(self),
            None => {}
        }
        let op = self.emit.op(NewOp::new(OpKind::ScfIf).operands([condition]).results(results.iter().cloned()));
        let [first, second] = [(); 2].map(|()| self.add_block(op, &[]).0);
        self.fill_and_yield(first, then)?;
        self.fill_and_yield(second, otherwise)?;
        let second = self.emit.body.block(second);
        if results.is_empty() && second.ops().len() == 1 {
            self.emit.body.take_blocks(second.region().id);
        }
        Ok(self.results_of(op))
    }

    pub(crate) fn if_then(
        &mut self,
        condition: ValueId,
        then: impl FnOnce(&mut Self) -> Rewritten<()>,
    ) -> Rewritten<()> {
        self.if_else(condition, &[], |rw| then(rw).map(|()| Values::new()), |_| Ok(Values::new())).map(drop)
    }

    /// An `scf.for` with a lower bound, an upper bound and a step. `turn` gets the counter and the carried values,
    /// and gives the next ones.
    pub(crate) fn for_loop(
        &mut self,
        bounds: [ValueId; 3],
        initial: &[ValueId],
        turn: impl FnOnce(&mut Self, ValueId, &[ValueId]) -> Rewritten<Values>,
    ) -> Rewritten<Values> {
        let types: Vec<Type> = bounds[..1].iter().chain(initial).map(|&value| self.type_of(value)).collect();
        let new = NewOp::new(OpKind::ScfFor).operands(bounds).operands(initial.iter().copied());
        let op = self.emit.op(new.results(types[1..].iter().cloned()));
        let (block, arguments) = self.add_block(op, &types);
        self.fill_and_yield(block, |rw| turn(rw, arguments[0], &arguments[1..]))?;
        Ok(self.results_of(op))
    }

    pub(crate) fn fill_and_yield(
        &mut self,
        block: BlockId,
        work: impl FnOnce(&mut Self) -> Rewritten<Values>,
    ) -> Rewritten<()> {
        self.fill(block, |rw| {
            let yielded = work(rw)?;
            rw.emit.op(NewOp::new(OpKind::ScfYield).operands(yielded));
            Ok(())
        })
    }

    pub(crate) fn results_of(&self, op: OpId) -> Values {
        self.emit.body.op(op).results().map(|result| result.id).collect()
    }
}

/// The number with these bits, or a vector of it.
pub(crate) fn splat(bits: u64, ty: &Type) -> Attr {
    match ty {
        Type::Float(float) => Attr::Float(bits, *float),
        Type::Int(_) | Type::Index => Attr::Int(bits as i64, ty.clone()),
        _ => Attr::Dense(Interned::new(Elements { ty: ty.clone(), bits: vec![bits] })),
    }
}
