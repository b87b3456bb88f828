//! Arithmetic on integers, and their comparison.

use smallvec::smallvec;
use spirl_ir::OpKind::{self, *};
use spirl_ir::enums::Extension::SPV_KHR_no_integer_wrap_decoration;
use spirl_ir::ops::Flags;
use spirl_ir::types::{Interned, Member, StructType};
use spirl_ir::{Attr, Type, ValueId, keys};

use super::calculator::Calculator;
use super::calculator::Extension::{self, Any, Sign, Zero};
use crate::convert::{Converted, Values};

/// The ops that are one SPIR-V op, with how that reads each operand.
const DIRECT: &[(OpKind, OpKind, [Extension; 2])] = &[
    (ArithAddI, IAdd, [Any, Any]),
    (ArithSubI, ISub, [Any, Any]),
    (ArithMulI, IMul, [Any, Any]),
    (ArithDivSI, SDiv, [Sign, Sign]),
    (ArithDivUI, UDiv, [Zero, Zero]),
    (ArithRemUI, UMod, [Zero, Zero]),
    (ArithAndI, BitwiseAnd, [Any, Any]),
    (ArithOrI, BitwiseOr, [Any, Any]),
    (ArithXOrI, BitwiseXor, [Any, Any]),
    (ArithShLI, ShiftLeftLogical, [Any, Zero]),
    (ArithShRSI, ShiftRightArithmetic, [Sign, Zero]),
    (ArithShRUI, ShiftRightLogical, [Zero, Zero]),
    (ArithMaxSI, GlSMax, [Sign, Sign]),
    (ArithMinSI, GlSMin, [Sign, Sign]),
    (ArithMaxUI, GlUMax, [Zero, Zero]),
    (ArithMinUI, GlUMin, [Zero, Zero]),
];

/// The same for `i1`.
const LOGICAL: &[(OpKind, OpKind)] = &[(ArithAndI, LogicalAnd), (ArithOrI, LogicalOr), (ArithXOrI, LogicalNotEqual)];

const COMPARISONS: &[(&str, OpKind, Extension)] = &[
    ("eq", IEqual, Zero),
    ("ne", INotEqual, Zero),
    ("slt", SLessThan, Sign),
    ("sle", SLessThanEqual, Sign),
    ("sgt", SGreaterThan, Sign),
    ("sge", SGreaterThanEqual, Sign),
    ("ult", ULessThan, Zero),
    ("ule", ULessThanEqual, Zero),
    ("ugt", UGreaterThan, Zero),
    ("uge", UGreaterThanEqual, Zero),
];

fn is_boolean(c: &Calculator<'_, '_>) -> bool {
    c.bits(c.op().operand_type(0)) == 1
}

fn both(c: &mut Calculator<'_, '_>, extensions: [Extension; 2]) -> Converted<[ValueId; 2]> {
    Ok([c.integer(0, extensions[0])?, c.integer(1, extensions[1])?])
}

/// Does to the op's two operands what `kind`, an op of `arith`, does.
pub(crate) fn arithmetic(c: &mut Calculator<'_, '_>, kind: OpKind) -> Converted<ValueId> {
    if let Some(&(_, logical)) = LOGICAL.iter().find(|row| row.0 == kind && is_boolean(c)) {
        let operands = c.operands::<2>()?;
        return Ok(c.apply(logical, operands));
    }
    let direct = DIRECT.iter().find(|row| row.0 == kind);
    let operands = both(c, direct.map_or([if kind == ArithCeilDivUI { Zero } else { Sign }; 2], |row| row.2))?;
    let result = match (direct, kind) {
        (Some(&(_, direct, _)), _) => {
            let result = c.apply(direct, operands);
            promise_no_wrap(c, result);
            result
        }
        (_, ArithRemSI) => signed_remainder(c, operands),
        (_, ArithCeilDivUI) => unsigned_ceiling(c, operands),
        _ => rounded_quotient(c, operands, kind == ArithCeilDivSI),
    };
    Ok(c.integer_result(result))
}

/// The decorations only allow optimizations, so a result that must compile does without them.
fn promise_no_wrap(c: &mut Calculator<'_, '_>, result: ValueId) {
    let is_allowed = c.is_like_mlir()
        && c.bits(c.op().result().ty()) == c.width(result)
        && c.rw.types.target.need_extension(SPV_KHR_no_integer_wrap_decoration, None).is_ok();
    for (flag, decoration) in [("nsw", "no_signed_wrap"), ("nuw", "no_unsigned_wrap")] {
        let is_set = c.op().attr(keys::OVERFLOW_FLAGS).is_some_and(|flags| Flags::OVERFLOW.has(flags, flag));
        if let Some(&op) = c.rw.emit.ops.last().filter(|_| is_allowed && is_set) {
            c.rw.emit.body.attrs_mut(op).set(decoration, Attr::Unit);
        }
    }
}

/// Vulkan leaves `SRem` undefined for negative operands. The magnitude of the least integer is right when it is read
/// as unsigned, but equals that integer, so the sign has to come from a comparison with zero.
fn signed_remainder(c: &mut Calculator<'_, '_>, [a, b]: [ValueId; 2]) -> ValueId {
    if c.is_kernel() {
        return c.apply(SRem, [a, b]);
    }
    let magnitudes = [a, b].map(|each| c.apply(GlSAbs, [each]));
    let rest = c.apply(UMod, magnitudes);
    let is_negative = c.with_int(SLessThan, a, 0);
    let negated = c.apply(SNegate, [rest]);
    c.select(is_negative, negated, rest)
}

fn unsigned_ceiling(c: &mut Calculator<'_, '_>, [a, b]: [ValueId; 2]) -> ValueId {
    let [zero, one] = [0, 1].map(|each| c.int(each, &c.ty(a)));
    let less = c.apply(ISub, [a, one]);
    let quotient = c.apply(UDiv, [less, b]);
    let rounded = c.apply(IAdd, [quotient, one]);
    let is_zero = c.apply(IEqual, [a, zero]);
    c.select(is_zero, zero, rounded)
}

/// Corrects the quotient that is rounded toward zero. No step overflows unless the result does.
fn rounded_quotient(c: &mut Calculator<'_, '_>, [a, b]: [ValueId; 2], is_upward: bool) -> ValueId {
    let quotient = c.apply(SDiv, [a, b]);
    let product = c.apply(IMul, [quotient, b]);
    let is_inexact = c.apply(INotEqual, [product, a]);
    let signs = c.apply(BitwiseXor, [a, b]);
    let is_wrong_way = c.with_int(if is_upward { SGreaterThanEqual } else { SLessThan }, signs, 0);
    let is_off = c.apply(LogicalAnd, [is_inexact, is_wrong_way]);
    let corrected = c.with_int(if is_upward { IAdd } else { ISub }, quotient, 1);
    c.select(is_off, corrected, quotient)
}

pub(crate) fn comparison(c: &mut Calculator<'_, '_>, predicate: &str) -> Converted<ValueId> {
    let &(_, kind, extension) =
        COMPARISONS.iter().find(|row| row.0 == predicate).expect("the row lists the predicates");
    let (kind, operands) = match kind {
        IEqual if is_boolean(c) => (LogicalEqual, c.operands()?),
        INotEqual if is_boolean(c) => (LogicalNotEqual, c.operands()?),
        _ => (kind, both(c, [extension; 2])?),
    };
    Ok(c.apply(kind, operands))
}

/// A sum with its carry, a difference with its borrow, or the halves of a product.
pub(super) fn extended(c: &mut Calculator<'_, '_>, kind: OpKind) -> Converted<Values> {
    let operands = both(c, [if kind == ArithMulSIExtended { Sign } else { Zero }; 2])?;
    if kind == ArithSubBorrow {
        let difference = c.apply(ISub, operands);
        return Ok(smallvec![c.integer_result(difference), c.apply(ULessThan, operands)]);
    }
    let bits = c.bits(c.op().operand_type(0));
    let [low, high] = if bits < c.width(operands[0]) {
        // The type that holds such an integer is at least twice as wide.
        let whole = c.apply(if kind == ArithAddCarry { IAdd } else { IMul }, operands);
        [whole, c.with_int(ShiftRightLogical, whole, bits.into())]
    } else {
        let kind = match kind {
            ArithAddCarry => IAddCarry,
            ArithMulSIExtended => SMulExtended,
            _ => UMulExtended,
        };
        low_and_high(c, kind, operands)
    };
    let second = if kind == ArithAddCarry { c.with_int(IEqual, high, 1) } else { c.integer_result(high) };
    Ok(smallvec![c.integer_result(low), second])
}

/// The two results of a SPIR-V op that gives them in a struct.
pub(crate) fn low_and_high(c: &mut Calculator<'_, '_>, kind: OpKind, operands: [ValueId; 2]) -> [ValueId; 2] {
    let member = Member { ty: c.ty(operands[0]), offset: None, decorations: Vec::new() };
    let pair = StructType { name: None, members: vec![member; 2], decorations: Vec::new() };
    let pair = c.emit(kind, operands, Type::Struct(Interned::new(pair)));
    [0, 1].map(|n| c.member(pair, n))
}
