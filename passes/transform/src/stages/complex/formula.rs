//! Lets formulas be written with operators. Each step adds an op, with the `fastmath` flags of the op that it lowers.

use std::cell::RefCell;
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Sub};

use spirl_ir::OpKind::{self, *};
use spirl_ir::ops::Flags;
use spirl_ir::types::FloatType;
use spirl_ir::{Attr, Body, NewOp, OpId, Type, ValueId, keys};

use crate::emit::Emitter;

pub(super) struct Formula<'f> {
    emit: RefCell<Emitter<'f>>,
    /// What it computes in.
    float: FloatType,
    flags: Option<Attr>,
    has_all_flags: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Real<'f> {
    formula: &'f Formula<'f>,
    id: ValueId,
}

/// An `i1`.
#[derive(Clone, Copy)]
pub(super) struct Test<'f>(Real<'f>);

#[derive(Clone, Copy)]
pub(super) struct Complex<'f> {
    pub(super) re: Real<'f>,
    pub(super) im: Real<'f>,
}

impl<'f> Formula<'f> {
    pub(super) fn new(body: &'f mut Body, op: OpId, ty: Type, has_all_flags: bool) -> Formula<'f> {
        let flags = body.op(op).attr(keys::FASTMATH).cloned();
        let float = ty.as_float().expect("the row takes only floats");
        Formula { emit: RefCell::new(Emitter::new(body, op)), float, flags, has_all_flags }
    }

    pub(super) fn input(&'f self, value: ValueId) -> Real<'f> {
        Real { formula: self, id: self.resized(ArithExtF, value, &Type::Float(self.float)) }
    }

    pub(super) fn take_ops(&self) -> Vec<OpId> {
        std::mem::take(&mut self.emit.borrow_mut().ops)
    }

    fn resized(&self, cast: OpKind, value: ValueId, ty: &Type) -> ValueId {
        let mut emit = self.emit.borrow_mut();
        if emit.type_of(value) == *ty { value } else { emit.cast(cast, value, ty, "") }
    }

    fn value(&'f self, new: NewOp) -> Real<'f> {
        Real { formula: self, id: self.emit.borrow_mut().value(new) }
    }

    fn flagged(&self, kind: OpKind) -> NewOp {
        self.flags.iter().fold(NewOp::new(kind), |new, flags| new.attr(keys::FASTMATH, flags.clone()))
    }

    fn has(&self, flag: &str) -> bool {
        self.has_all_flags || self.flags.as_ref().is_some_and(|flags| Flags::FAST_MATH.has(flags, flag))
    }
}

/// A [`Real`], or a constant.
pub(super) trait Operand<'f>: Copy {
    fn real(self, formula: &'f Formula<'f>) -> Real<'f>;
}

impl<'f> Operand<'f> for Real<'f> {
    fn real(self, _: &'f Formula<'f>) -> Real<'f> {
        self
    }
}

impl<'f> Operand<'f> for f64 {
    fn real(self, formula: &'f Formula<'f>) -> Real<'f> {
        let value = Attr::Float(formula.float.bits_of(self) as u64, formula.float);
        formula.value(NewOp::new(ArithConstant).attr(keys::VALUE, value).result(Type::Float(formula.float)))
    }
}

impl<'f> Real<'f> {
    /// Rounded to `ty`.
    pub(super) fn output(self, ty: &Type) -> ValueId {
        self.formula.resized(ArithTruncF, self.id, ty)
    }

    pub(super) fn float(self) -> FloatType {
        self.formula.float
    }

    /// A function of one float.
    pub(super) fn apply(self, kind: OpKind) -> Real<'f> {
        self.formula.value(self.formula.flagged(kind).operands([self.id]).result(Type::Float(self.float())))
    }

    fn with(self, kind: OpKind, other: impl Operand<'f>) -> Real<'f> {
        let operands = [self.id, other.real(self.formula).id];
        self.formula.value(self.formula.flagged(kind).operands(operands).result(Type::Float(self.float())))
    }

    pub(super) fn abs(self) -> Real<'f> {
        self.apply(MathAbsF)
    }

    /// `magnitude`, with the sign of this.
    pub(super) fn sign_on(self, magnitude: impl Operand<'f>) -> Real<'f> {
        magnitude.real(self.formula).with(MathCopySign, self)
    }

    pub(super) fn sin_cos(self) -> [Real<'f>; 2] {
        let new = self.formula.flagged(MathSinCos).operands([self.id]).results(vec![Type::Float(self.float()); 2]);
        let mut emit = self.formula.emit.borrow_mut();
        let op = emit.op(new);
        let mut results = emit.body.op(op).results();
        [(); 2].map(|()| Real { id: results.next().expect("it has two results").id, ..self })
    }

    /// An `arith.cmpf` with a predicate such as `olt`.
    pub(super) fn test(self, predicate: &str, other: impl Operand<'f>) -> Test<'f> {
        let new = self.formula.flagged(ArithCmpF).word(keys::PREDICATE, predicate);
        Test(self.formula.value(new.operands([self.id, other.real(self.formula).id]).result(Type::BOOL)))
    }

    pub(super) fn is(self, constant: f64) -> Test<'f> {
        self.test("oeq", constant)
    }

    pub(super) fn is_infinite(self) -> Test<'f> {
        self.abs().is(f64::INFINITY)
    }

    pub(super) fn is_finite(self) -> Test<'f> {
        self.abs().test("olt", f64::INFINITY)
    }
}

impl<'f> Test<'f> {
    pub(super) fn id(self) -> ValueId {
        self.0.id
    }

    pub(super) fn select(self, then: impl Operand<'f>, otherwise: impl Operand<'f>) -> Real<'f> {
        let formula = self.0.formula;
        let operands = [self.id(), then.real(formula).id, otherwise.real(formula).id];
        formula.value(NewOp::new(ArithSelect).operands(operands).result(Type::Float(formula.float)))
    }

    /// `otherwise`, unless this holds.
    pub(super) fn replace(self, otherwise: Complex<'f>, re: impl Operand<'f>, im: impl Operand<'f>) -> Complex<'f> {
        Complex { re: self.select(re, otherwise.re), im: self.select(im, otherwise.im) }
    }

    fn with(self, kind: OpKind, other: Test<'f>) -> Test<'f> {
        Test(self.0.formula.value(NewOp::new(kind).operands([self.id(), other.id()]).result(Type::BOOL)))
    }
}

impl<'f> Complex<'f> {
    /// Whether the textbook's formula will do, which may overflow or lose digits on the way.
    pub(super) fn may_approximate(self) -> bool {
        self.re.formula.has("afn")
    }

    /// Whether infinities and NaN need not be considered.
    pub(super) fn is_assumed_finite(self) -> bool {
        self.re.formula.has("nnan") && self.re.formula.has("ninf")
    }

    pub(super) fn is_zero(self) -> Test<'f> {
        self.re.is(0.0) & self.im.is(0.0)
    }

    pub(super) fn angle(self) -> Real<'f> {
        self.im.with(MathAtan2, self.re)
    }

    pub(super) fn times(self, factor: Real<'f>) -> Complex<'f> {
        Complex { re: self.re * factor, im: self.im * factor }
    }

    /// The greater magnitude of the two parts, and the lesser. A NaN is one of them.
    pub(super) fn extents(self) -> [Real<'f>; 2] {
        let (re, im) = (self.re.abs(), self.im.abs());
        let is_tall = re.test("olt", im);
        [is_tall.select(im, re), is_tall.select(re, im)]
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $kind:ident,)*) => {$(
        impl<'f, T: Operand<'f>> $name<T> for Real<'f> {
            type Output = Real<'f>;

            fn $method(self, other: T) -> Real<'f> {
                self.with($kind, other)
            }
        }
    )*};
}

operators!(Add add ArithAddF, Sub sub ArithSubF, Mul mul ArithMulF, Div div ArithDivF,);

impl<'f> Neg for Real<'f> {
    type Output = Real<'f>;

    fn neg(self) -> Real<'f> {
        self.apply(ArithNegF)
    }
}

impl<'f> BitAnd for Test<'f> {
    type Output = Test<'f>;

    fn bitand(self, other: Test<'f>) -> Test<'f> {
        self.with(ArithAndI, other)
    }
}

impl<'f> BitOr for Test<'f> {
    type Output = Test<'f>;

    fn bitor(self, other: Test<'f>) -> Test<'f> {
        self.with(ArithOrI, other)
    }
}

impl<'f> Add for Complex<'f> {
    type Output = Complex<'f>;

    fn add(self, other: Complex<'f>) -> Complex<'f> {
        Complex { re: self.re + other.re, im: self.im + other.im }
    }
}

impl<'f> Mul for Complex<'f> {
    type Output = Complex<'f>;

    fn mul(self, other: Complex<'f>) -> Complex<'f> {
        Complex { re: self.re * other.re - self.im * other.im, im: self.im * other.re + self.re * other.im }
    }
}
