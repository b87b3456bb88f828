//! Complex numbers become pairs of floats, and their ops become those of `arith` and `math`.
//!
//! A number stays whole only in memory, where it is a vector of two.

mod arithmetic;
mod formula;
mod functions;
mod whole_power;

use spirl_ir::OpKind::*;
use spirl_ir::ops::Family;
use spirl_ir::{Attr, Body, NewOp, Op, Type, ValueId, keys};

use self::formula::{Complex, Formula};
use crate::context::Context;
use crate::pass::Attempt;
use crate::rewrite::{Patterns, Replacement, Rewriter, Rewritten, TypeRule, Values, rewrite_all};

pub(crate) fn lower(module: &mut Body, cx: &mut Context<'_>) -> Attempt {
    rewrite_all(module, cx, &mut ComplexOps, Some(&Pairs))
}

struct Pairs;

impl TypeRule for Pairs {
    fn splits(&self, ty: &Type) -> bool {
        ty.as_complex().is_some()
    }

    fn parts(&self, ty: &Type) -> Rewritten<Vec<Type>> {
        Ok(vec![part_of(ty); 2])
    }

    fn split(&self, rw: &mut Rewriter<'_>, whole: ValueId) -> Rewritten<Values> {
        let part = part_of(&rw.type_of(whole));
        Ok([rw.emit.cast(ComplexRe, whole, &part, "re"), rw.emit.cast(ComplexIm, whole, &part, "im")].into())
    }

    fn join(&self, rw: &mut Rewriter<'_>, parts: &[ValueId], ty: &Type) -> Rewritten<ValueId> {
        Ok(rw.emit.value(NewOp::new(ComplexCreate).operands(parts.iter().copied()).result(ty.clone())))
    }
}

fn part_of(complex: &Type) -> Type {
    complex.as_complex().expect("it is a complex number").clone()
}

struct ComplexOps;

impl Patterns for ComplexOps {
    fn matches(&self, op: Op<'_>) -> bool {
        op.family() == Family::Complex
            || matches!(op.kind(), ArithSelect | UbPoison) && op.result().ty().as_complex().is_some()
    }

    fn rewrite(&mut self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        let kind = rw.source().kind();
        if kind == ComplexPowI {
            return whole_power::lower(rw).map(Replacement::value);
        }
        let mut parts = Vec::new();
        for operand in rw.operands() {
            parts.extend_from_slice(&rw.parts(operand)?);
        }
        let ty = rw.result_type(0);
        let results = match (kind, &parts[..]) {
            (ComplexConstant, _) => {
                let values = rw.source().attr(keys::VALUE).and_then(Attr::as_array).unwrap_or_default().to_vec();
                values.into_iter().map(|value| rw.constant(value)).collect()
            }
            (UbPoison, _) => vec![rw.emit.value(NewOp::new(UbPoison).result(part_of(&ty))); 2],
            (ArithSelect, &[condition, a, b, c, d]) => vec![rw.select(condition, a, c), rw.select(condition, b, d)],
            (ComplexCreate, _) => parts,
            (ComplexRe, &[real, _]) => vec![real],
            (ComplexIm, &[_, imaginary]) => vec![imaginary],
            (ComplexBitcast, _) if rw.type_of(rw.operand(0)) == ty => parts,
            (ComplexBitcast, &[whole]) => split_bits(rw, whole, &part_of(&ty)),
            (ComplexBitcast, &[real, imaginary]) => vec![join_bits(rw, [real, imaginary], &ty)],
            _ => compute(rw, &parts),
        };
        Ok(Replacement::parts(results))
    }
}

/// The real part lies first in memory, and so in the low bits.
fn split_bits(rw: &mut Rewriter<'_>, whole: ValueId, part: &Type) -> Vec<ValueId> {
    let width = part.width().unwrap_or_default();
    let bits = rw.cast(ArithBitcast, whole, &Type::int(2 * width));
    let halves = [bits, rw.arith_with(ArithShRUI, bits, width.into())];
    let halves = halves.map(|half| rw.cast(ArithTruncI, half, &Type::int(width)));
    halves.map(|half| rw.cast(ArithBitcast, half, part)).into()
}

fn join_bits(rw: &mut Rewriter<'_>, parts: [ValueId; 2], ty: &Type) -> ValueId {
    let width = ty.width().unwrap_or_default();
    let halves = parts.map(|part| rw.cast(ArithBitcast, part, &Type::int(width / 2)));
    let [low, high] = halves.map(|half| rw.cast(ArithExtUI, half, &Type::int(width)));
    let raised = rw.arith_with(ArithShLI, high, (width / 2).into());
    let bits = rw.or(low, raised);
    rw.cast(ArithBitcast, bits, ty)
}

/// Applies an op's formula to the parts of its operands.
fn compute(rw: &mut Rewriter<'_>, parts: &[ValueId]) -> Vec<ValueId> {
    let kind = rw.source().kind();
    let part = rw.type_of(parts[0]);
    // The steps of the others need more range and more digits than a narrow float has.
    let is_direct = matches!(kind, ComplexAdd | ComplexSub | ComplexMul | ComplexNeg | ComplexConj);
    let working = if is_direct || part.width() >= Some(32) { part.clone() } else { Type::F32 };
    let formula = Formula::new(rw.emit.body, rw.op, working, rw.settings.fast_math);
    let operand = |pair: &[ValueId]| Complex { re: formula.input(pair[0]), im: formula.input(pair[1]) };
    let z = operand(parts);
    let w = if parts.len() > 2 { operand(&parts[2..]) } else { z };
    let pair = |result: Complex<'_>| vec![result.re.output(&part), result.im.output(&part)];
    let results = match kind {
        ComplexEq => vec![(z.re.test("oeq", w.re) & z.im.test("oeq", w.im)).id()],
        ComplexNeq => vec![(z.re.test("une", w.re) | z.im.test("une", w.im)).id()],
        ComplexAbs => vec![arithmetic::abs(z).output(&part)],
        ComplexAngle => vec![z.angle().output(&part)],
        ComplexAdd => pair(z + w),
        ComplexSub => pair(Complex { re: z.re - w.re, im: z.im - w.im }),
        ComplexMul => pair(z * w),
        ComplexDiv => pair(arithmetic::div(z, w)),
        ComplexNeg => pair(Complex { re: -z.re, im: -z.im }),
        ComplexConj => pair(Complex { im: -z.im, ..z }),
        ComplexSign => pair(arithmetic::sign(z)),
        ComplexSqrt => pair(arithmetic::sqrt(z)),
        ComplexRsqrt => pair(arithmetic::rsqrt(z)),
        ComplexExp => pair(functions::exp(z)),
        ComplexExpM1 => pair(functions::expm1(z)),
        ComplexLog => pair(functions::log(z)),
        ComplexLog1p => pair(functions::log1p(z)),
        ComplexPow => pair(functions::pow(z, w)),
        ComplexSin => pair(functions::sin(z)),
        ComplexCos => pair(functions::cos(z)),
        ComplexTan => pair(functions::tan(z)),
        ComplexTanh => pair(functions::tanh(z)),
        ComplexAtan2 => pair(functions::atan2(z, w)),
        _ => unreachable!("the other ops only move parts"),
    };
    let ops = formula.take_ops();
    rw.emit.ops.extend(ops);
    results
}
