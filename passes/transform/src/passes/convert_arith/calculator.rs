//! Writes formulas over scalars and vectors alike, in the ops that the target has.
//!
//! An integer that the target lacks is held in a wider one, whose upper bits mean nothing. So addition costs no more
//! than it does on the wider one, and only ops that would see those bits ask for an [`Extension`] first.

use spirl_ir::attrs::Elements;
use spirl_ir::ops::{Family, Role};
use spirl_ir::types::{FloatType, Interned};
use spirl_ir::{Attr, NewOp, Op, OpKind, Type, ValueId, keys};

use super::fast_math;
use super::limits::check_computable;
use crate::Goal;
use crate::convert::{Converted, SpirvRewriter, Values};

pub(crate) struct Calculator<'r, 'a> {
    pub(crate) rw: &'r mut SpirvRewriter<'a>,
}

/// What an op needs in the bits above an integer's own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extension {
    Any,
    Sign,
    Zero,
}

/// The ops of GLSL's instruction set, which formulas are written in, and those that OpenCL has in their place.
#[rustfmt::skip]
const OPENCL: &[(OpKind, OpKind)] = {
    use OpKind::*;
    &[
        (GlFAbs, ClFabs), (GlCeil, ClCeil), (GlFloor, ClFloor), (GlRoundEven, ClRint), (GlSqrt, ClSqrt),
        (GlInverseSqrt, ClRsqrt), (GlExp, ClExp), (GlLog, ClLog), (GlPow, ClPow), (GlFma, ClFma), (GlSin, ClSin),
        (GlCos, ClCos), (GlTan, ClTan), (GlAsin, ClAsin), (GlAcos, ClAcos), (GlAtan, ClAtan), (GlSinh, ClSinh),
        (GlCosh, ClCosh), (GlTanh, ClTanh), (GlAsinh, ClAsinh), (GlAcosh, ClAcosh), (GlAtanh, ClAtanh),
        (GlFMax, ClFmax), (GlFMin, ClFmin), (GlSAbs, ClSAbs), (GlSMax, ClSMax), (GlSMin, ClSMin), (GlUMax, ClUMax),
        (GlUMin, ClUMin),
    ]
};

impl Calculator<'_, '_> {
    /// Lowers an op by a formula, and refuses it if that takes an op that does not exist for its types.
    pub(crate) fn run(
        rw: &mut SpirvRewriter<'_>,
        formula: impl FnOnce(&mut Calculator<'_, '_>) -> Converted<Values>,
    ) -> Converted<Values> {
        check_computable(rw.source())?;
        let mut calculator = Calculator { rw };
        let results = formula(&mut calculator)?;
        fast_math::forbid_contraction(&mut calculator);
        for op in rw.emit.ops.iter().map(|&op| rw.emit.body.op(op)) {
            let is_own = op.kind().is_derived() && !rw.types.is_pinned;
            if !is_own && !op.kind().releases().contains(rw.types.release) {
                return Err(format!("MLIR {} has no `{}`", rw.types.release, op.name()));
            }
            for slot in op.def().signature().with_role(Role::Operand) {
                let class = op.def().class_of(slot);
                let mut types = op.operand_span(slot).map(|n| op.operand_type(n));
                if let Some(ty) = types.find(|ty| !class.contains(ty)) {
                    return Err(format!("it takes `{}`, which works on {class}, and not on `{ty}`", op.name()));
                }
            }
        }
        Ok(results)
    }

    /// The op to convert.
    pub(crate) fn op(&self) -> Op<'_> {
        self.rw.source()
    }

    pub(crate) fn is_kernel(&self) -> bool {
        self.rw.types.target.is_kernel()
    }

    /// Whether to write what MLIR writes, where that gives the same number.
    pub(crate) fn is_like_mlir(&self) -> bool {
        self.rw.types.goal == Goal::LikeMlir
    }

    /// Whether the op has a `fastmath` flag, such as `nnan`.
    pub(crate) fn may_assume(&self, flag: &str) -> bool {
        self.rw.types.fast_math || fast_math::has_flag(self.op(), flag)
    }

    /// Whether the op's flags let a driver round differently, or not at all.
    pub(crate) fn may_rearrange(&self) -> bool {
        self.rw.types.fast_math || fast_math::allows_rearranging(self.op())
    }

    /// Whether the release that the result is for has an op.
    pub(crate) fn has(&self, kind: OpKind) -> bool {
        kind.releases().contains(self.rw.types.release)
    }

    pub(crate) fn ty(&self, value: ValueId) -> Type {
        self.rw.emit.type_of(value)
    }

    /// The width of an element of a converted value.
    pub(crate) fn width(&self, value: ValueId) -> u32 {
        self.bits(&self.ty(value))
    }

    /// The width of an element of any type of number.
    pub(crate) fn bits(&self, ty: &Type) -> u32 {
        ty.scalar().width().or(self.rw.types.index.width()).unwrap_or_default()
    }

    /// The elements of a constant, or the one that they all are. Any other value has none.
    pub(crate) fn known_numbers(&self, value: ValueId) -> Vec<f64> {
        let ty = self.ty(value);
        let number = |bits: u64| {
            if let Type::Float(float) = *ty.scalar() { float.value_of(bits.into()) } else { bits as i64 as f64 }
        };
        match self.rw.emit.body.value(value).constant() {
            Some(&Attr::Int(whole, _)) => vec![whole as f64],
            Some(&Attr::Float(bits, _)) => vec![number(bits)],
            Some(Attr::Dense(elements)) => elements.bits.iter().copied().map(number).collect(),
            _ => Vec::new(),
        }
    }

    pub(crate) fn operands<const N: usize>(&mut self) -> Converted<[ValueId; N]> {
        Ok(self.rw.operands()?[..].try_into().expect("the row fixes the number of operands"))
    }

    pub(crate) fn emit<const N: usize>(&mut self, kind: OpKind, operands: [ValueId; N], ty: Type) -> ValueId {
        let in_opencl = OPENCL.iter().find(|&&(glsl, _)| glsl == kind && self.is_kernel());
        self.rw.emit.value(NewOp::new(in_opencl.map_or(kind, |&(_, opencl)| opencl)).operands(operands).result(ty))
    }

    /// An op whose result has the type of its first operand, or is a test of that.
    pub(crate) fn apply<const N: usize>(&mut self, kind: OpKind, operands: [ValueId; N]) -> ValueId {
        let ty = self.ty(operands[0]);
        let is_test = kind.def().family == Family::Comparison;
        self.emit(kind, operands, if is_test { ty.with_scalar(Type::BOOL) } else { ty })
    }

    /// The same, with a constant for the second operand.
    pub(crate) fn with_int(&mut self, kind: OpKind, lhs: ValueId, rhs: i64) -> ValueId {
        let rhs = self.int(rhs, &self.ty(lhs));
        self.apply(kind, [lhs, rhs])
    }

    pub(crate) fn with_float(&mut self, kind: OpKind, lhs: ValueId, rhs: f64) -> ValueId {
        let rhs = self.float(rhs, &self.ty(lhs));
        self.apply(kind, [lhs, rhs])
    }

    pub(crate) fn select(&mut self, condition: ValueId, then: ValueId, otherwise: ValueId) -> ValueId {
        self.emit(OpKind::Select, [condition, then, otherwise], self.ty(then))
    }

    /// `value`, but for the elements in which `condition` holds, which become a constant.
    pub(crate) fn replace_if(&mut self, condition: ValueId, constant: f64, value: ValueId) -> ValueId {
        let constant = self.float(constant, &self.ty(value));
        self.select(condition, constant, value)
    }

    /// One of two constants, of the same type as `model`.
    pub(crate) fn choose(&mut self, condition: ValueId, [then, otherwise]: [f64; 2], model: ValueId) -> ValueId {
        let otherwise = self.float(otherwise, &self.ty(model));
        self.replace_if(condition, then, otherwise)
    }

    /// A constant with this integer or truth in each element.
    pub(crate) fn int(&mut self, value: i64, ty: &Type) -> ValueId {
        let spare = 64 - self.bits(ty);
        let value = if spare == 63 { value & 1 } else { value << spare >> spare };
        self.constant(Attr::Int(value, ty.clone()), value as u64, ty)
    }

    /// A constant with the nearest float in each element.
    pub(crate) fn float(&mut self, value: f64, ty: &Type) -> ValueId {
        let float = if let Type::Float(float) = *ty.scalar() { float } else { FloatType::F32 };
        let bits = float.bits_of(value) as u64;
        self.constant(Attr::Float(bits, float), bits, ty)
    }

    fn constant(&mut self, scalar: Attr, bits: u64, ty: &Type) -> ValueId {
        let splat = |_| Attr::Dense(Interned::new(Elements { ty: ty.clone(), bits: vec![bits] }));
        self.rw.emit.value(NewOp::constant(ty.as_vector().map_or(scalar, splat), ty.clone()))
    }

    /// A scalar, once for each element if `model` is a vector.
    pub(crate) fn spread(&mut self, scalar: ValueId, model: &Type) -> ValueId {
        let Some((length, _)) = model.as_vector() else { return scalar };
        let copies = NewOp::new(OpKind::CompositeConstruct).operands((0..length).map(|_| scalar));
        self.rw.emit.value(copies.result(model.with_scalar(self.ty(scalar))))
    }

    pub(crate) fn member(&mut self, composite: ValueId, index: u32) -> ValueId {
        let ty = self.ty(composite).member(index as usize).expect("the composite has this member");
        let member = NewOp::new(OpKind::CompositeExtract).operands([composite]).result(ty);
        self.rw.emit.value(member.attr(keys::INDICES, Attr::array([Attr::i32(index as i32)])))
    }

    /// The elements of a vector, or a scalar alone.
    pub(crate) fn elements(&mut self, value: ValueId) -> Vec<ValueId> {
        match self.ty(value).as_vector() {
            Some((length, _)) => (0..length).map(|index| self.member(value, index)).collect(),
            None => vec![value],
        }
    }

    /// The inverse of [`elements`](Self::elements).
    pub(crate) fn gather(&mut self, elements: Vec<ValueId>) -> ValueId {
        if let [scalar] = elements[..] {
            return scalar;
        }
        let ty = Type::vector(elements.len() as u32, self.ty(elements[0]));
        self.rw.emit.value(NewOp::new(OpKind::CompositeConstruct).operands(elements).result(ty))
    }

    /// An integer operand in a type that can be computed with, which `i1` is not.
    pub(crate) fn integer(&mut self, index: usize, extension: Extension) -> Converted<ValueId> {
        let value = self.rw.operand(index)?;
        let bits = self.bits(self.op().operand_type(index));
        let ty = if bits == 1 { self.ty(value).with_scalar(Type::I32) } else { self.ty(value) };
        Ok(self.resize(value, bits, extension, &ty))
    }

    /// What a formula gave for an integer result, in that result's type.
    pub(crate) fn integer_result(&mut self, value: ValueId) -> ValueId {
        if self.bits(self.op().result().ty()) == 1 { self.lowest_bit(value) } else { value }
    }

    pub(crate) fn lowest_bit(&mut self, value: ValueId) -> ValueId {
        let one = self.int(1, &self.ty(value));
        let bit = self.apply(OpKind::BitwiseAnd, [value, one]);
        self.apply(OpKind::IEqual, [bit, one])
    }

    /// An integer of `bits` bits, as a value of the type `to`, which is not `i1`.
    pub(crate) fn resize(&mut self, value: ValueId, bits: u32, extension: Extension, to: &Type) -> ValueId {
        if bits == 1 {
            let [one, zero] = [if extension == Extension::Sign { -1 } else { 1 }, 0].map(|each| self.int(each, to));
            return self.select(value, one, zero);
        }
        let spare = self.width(value) - bits;
        let known = self.rw.emit.body.value(value).constant().and_then(Attr::as_int);
        let value = match extension {
            _ if spare == 0 || known.is_some_and(|known| (0..1 << (bits - 1)).contains(&known)) => value,
            Extension::Any => value,
            Extension::Zero => self.with_int(OpKind::BitwiseAnd, value, (1 << bits) - 1),
            Extension::Sign => {
                let spare = self.int(spare.into(), &self.ty(value));
                let raised = self.apply(OpKind::ShiftLeftLogical, [value, spare]);
                self.apply(OpKind::ShiftRightArithmetic, [raised, spare])
            }
        };
        let kind = if extension == Extension::Zero { OpKind::UConvert } else { OpKind::SConvert };
        if self.ty(value) == *to { value } else { self.emit(kind, [value], to.clone()) }
    }

    /// The integers that are as wide as a float, if the target has them.
    pub(crate) fn bits_type(&self, float: ValueId) -> Option<Type> {
        let ty = self.ty(float).with_scalar(Type::int(self.width(float)));
        self.rw.types.value(&ty).ok().filter(|held| *held == ty)
    }
}
