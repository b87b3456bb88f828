//! The `arith` dialect.

use crate::ops::slots::*;

const FLOAT_PREDICATES: &[&str] = &[
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true",
];
const OVERFLOW: Slot = attr(keys::OVERFLOW_FLAGS, A::Flags(&Flags::OVERFLOW)).defaulted();
const NOT_NEGATIVE: Slot = attr("nonNeg", A::Keyword("nneg")).optional();
pub(super) const ROUNDING: Slot = attr(keys::ROUNDINGMODE, A::Choice(&Choice::ROUNDING)).optional();

shapes! {
    Literal { attr(keys::VALUE, A::Typed), RESULT => "$attrs $constant" }
    Wrapping {
        open("lhs"), like("rhs", "lhs"), OVERFLOW, result_like("lhs") => " $lhs, $rhs{ $overflowFlags}$attrs : $lhs.type"
    }
    Dividing {
        open("lhs"), like("rhs", "lhs"), attr("isExact", A::Keyword("exact")).optional(), result_like("lhs")
        => " $lhs, $rhs{ $isExact}$attrs : $lhs.type"
    }
    WithCarry {
        open("lhs").tied(Tie::Same, "sum"), like("rhs", "lhs"), output("sum"),
        Slot::new("overflow", Role::Result, Some(C::CONDITIONS)).tied(Tie::Bool, "sum")
        => " $lhs, $rhs$attrs : $sum.type, $overflow.type"
    }
    WideProduct {
        open("lhs"), like("rhs", "lhs"), output("low").tied(Tie::Same, "lhs"), output("high").tied(Tie::Same, "lhs")
        => " $lhs, $rhs$attrs : $lhs.type"
    }
    RealUnary { open("operand"), FAST_MATH, result_like("operand") => " $operand{ $fastmath}$attrs : $operand.type" }
    RealBinary {
        open("lhs"), like("rhs", "lhs"), FAST_MATH, result_like("lhs") => " $lhs, $rhs{ $fastmath}$attrs : $lhs.type"
    }
    RoundedBinary {
        open("lhs"), like("rhs", "lhs"), FAST_MATH, ROUNDING, result_like("lhs")
        => " $lhs, $rhs{ $roundingmode.bare}{ $fastmath}$attrs : $lhs.type"
    }
    WholeCompare {
        attr(keys::PREDICATE, A::Word(INT_PREDICATES)), open("lhs"), like("rhs", "lhs"), VERDICT.tied(Tie::Bool, "lhs")
        => " $predicate.bare, $lhs, $rhs$attrs : $lhs.type"
    }
    RealCompare {
        attr(keys::PREDICATE, A::Word(FLOAT_PREDICATES)), open("lhs"), like("rhs", "lhs"), FAST_MATH,
        VERDICT.tied(Tie::Bool, "lhs")
        => " $predicate.bare, $lhs, $rhs{ $fastmath}$attrs : $lhs.type"
    }
    Choose {
        operand("condition", C::CONDITIONS), open("true_value").tied(Tie::Same, "result"),
        like("false_value", "true_value"), RESULT
        => " $condition, $true_value, $false_value$attrs : $selected"
    }
    FromBits { operand("operand", C::BITS), RESULT => " $operand$attrs : $operand.type to $result.type" }
    FromUnsigned {
        operand("operand", C::BITS), NOT_NEGATIVE, RESULT => " $operand{ $nonNeg}$attrs : $operand.type to $result.type"
    }
    RecastUnsigned { open("operand"), NOT_NEGATIVE, RESULT => " $operand{ $nonNeg}$attrs : $operand.type to $result.type" }
    FromReal { operand("operand", C::REALS), RESULT => " $operand$attrs : $operand.type to $result.type" }
    Recast { open("operand"), RESULT => " $operand$attrs : $operand.type to $result.type" }
    Truncate { open("operand"), OVERFLOW, RESULT => " $operand{ $overflowFlags}$attrs : $operand.type to $result.type" }
    RealExtend {
        open("operand"), FAST_MATH.optional(), RESULT => " $operand{ $fastmath}$attrs : $operand.type to $result.type"
    }
    RealTruncate {
        open("operand"), ROUNDING, FAST_MATH.optional(), RESULT
        => " $operand{ $roundingmode.bare}{ $fastmath}$attrs : $operand.type to $result.type"
    }
    ScaledExtend {
        open("operand"), open("scale"), FAST_MATH.optional(), RESULT
        => " $operand, $scale{ $fastmath}$attrs : $operand.type, $scale.type to $result.type"
    }
    ScaledTruncate {
        open("operand"), open("scale"), ROUNDING, FAST_MATH.optional(), RESULT
        => " $operand, $scale{ $roundingmode.bare}{ $fastmath}$attrs : $operand.type, $scale.type to $result.type"
    }
}

rows! {
    [NumberValue]
    /// Gives a number, or a vector of numbers.
    ArithConstant "arith.constant" Literal(LITERAL) PURE CONSTANT FOREIGN;
    /// Gives the first value where the condition holds, and the second elsewhere.
    ArithSelect "arith.select" Choose(ANY) PURE FOREIGN;

    [IntegerMath]
    /// Adds integers, wrapping unless a flag rules overflow out.
    ArithAddI "arith.addi" Wrapping(WHOLES) PURE COMMUTATIVE FOREIGN;
    /// Subtracts the second integer from the first, wrapping unless a flag rules overflow out.
    ArithSubI "arith.subi" Wrapping(WHOLES) PURE FOREIGN;
    /// Multiplies integers, wrapping unless a flag rules overflow out.
    ArithMulI "arith.muli" Wrapping(WHOLES) PURE COMMUTATIVE FOREIGN;
    /// Divides signed integers, rounding toward zero.
    ArithDivSI "arith.divsi" Dividing(WHOLES) PURE FOREIGN;
    /// Divides unsigned integers, rounding down.
    ArithDivUI "arith.divui" Dividing(WHOLES) PURE FOREIGN;
    /// Divides signed integers, rounding up.
    ArithCeilDivSI "arith.ceildivsi" Binary(WHOLES) PURE FOREIGN;
    /// Divides unsigned integers, rounding up.
    ArithCeilDivUI "arith.ceildivui" Binary(WHOLES) PURE FOREIGN;
    /// Divides signed integers, rounding down.
    ArithFloorDivSI "arith.floordivsi" Binary(WHOLES) PURE FOREIGN;
    /// Gives the remainder of a signed division, with the sign of the dividend.
    ArithRemSI "arith.remsi" Binary(WHOLES) PURE FOREIGN;
    /// Gives the remainder of an unsigned division.
    ArithRemUI "arith.remui" Binary(WHOLES) PURE FOREIGN;
    /// Keeps the bits that are set in both integers.
    ArithAndI "arith.andi" Binary(WHOLES) PURE COMMUTATIVE FOREIGN;
    /// Keeps the bits that are set in either integer.
    ArithOrI "arith.ori" Binary(WHOLES) PURE COMMUTATIVE FOREIGN;
    /// Keeps the bits that are set in just one of two integers.
    ArithXOrI "arith.xori" Binary(WHOLES) PURE COMMUTATIVE FOREIGN;
    /// Shifts bits left, filling with zeros.
    ArithShLI "arith.shli" Wrapping(WHOLES) PURE FOREIGN;
    /// Shifts bits right, filling with the sign.
    ArithShRSI "arith.shrsi" Dividing(WHOLES) PURE FOREIGN;
    /// Shifts bits right, filling with zeros.
    ArithShRUI "arith.shrui" Dividing(WHOLES) PURE FOREIGN;
    /// Gives the greater of two signed integers.
    ArithMaxSI "arith.maxsi" Binary(WHOLES) PURE COMMUTATIVE FOREIGN;
    /// Gives the greater of two unsigned integers.
    ArithMaxUI "arith.maxui" Binary(WHOLES) PURE COMMUTATIVE FOREIGN;
    /// Gives the lesser of two signed integers.
    ArithMinSI "arith.minsi" Binary(WHOLES) PURE COMMUTATIVE FOREIGN;
    /// Gives the lesser of two unsigned integers.
    ArithMinUI "arith.minui" Binary(WHOLES) PURE COMMUTATIVE FOREIGN;
    /// Adds unsigned integers, and also tells whether the sum wrapped.
    ArithAddCarry "arith.addui_extended" WithCarry(WHOLES) PURE COMMUTATIVE FOREIGN;
    /// Subtracts unsigned integers, and also tells whether the difference wrapped.
    ArithSubBorrow "arith.subui_extended" WithCarry(WHOLES) PURE FOREIGN;
    /// Gives the low and the high half of the full product of signed integers.
    ArithMulSIExtended "arith.mulsi_extended" WideProduct(WHOLES) PURE COMMUTATIVE FOREIGN;
    /// Gives the low and the high half of the full product of unsigned integers.
    ArithMulUIExtended "arith.mului_extended" WideProduct(WHOLES) PURE COMMUTATIVE FOREIGN;

    [IntegerTest]
    /// Compares integers, as signed or as unsigned according to the predicate.
    ArithCmpI "arith.cmpi" WholeCompare(WHOLES) PURE FOREIGN;

    [FloatMath]
    /// Adds floats.
    ArithAddF "arith.addf" RoundedBinary(REALS) PURE COMMUTATIVE FOREIGN;
    /// Subtracts the second float from the first.
    ArithSubF "arith.subf" RoundedBinary(REALS) PURE FOREIGN;
    /// Multiplies floats.
    ArithMulF "arith.mulf" RoundedBinary(REALS) PURE COMMUTATIVE FOREIGN;
    /// Divides the first float by the second.
    ArithDivF "arith.divf" RoundedBinary(REALS) PURE FOREIGN;
    /// Gives the remainder of a float division, with the sign of the dividend.
    ArithRemF "arith.remf" RealBinary(REALS) PURE FOREIGN;
    /// Flips the sign of a float.
    ArithNegF "arith.negf" RealUnary(REALS) PURE FOREIGN;
    /// Gives the greater of two floats, or NaN if either is NaN.
    ArithMaximumF "arith.maximumf" RealBinary(REALS) PURE COMMUTATIVE FOREIGN;
    /// Gives the lesser of two floats, or NaN if either is NaN.
    ArithMinimumF "arith.minimumf" RealBinary(REALS) PURE COMMUTATIVE FOREIGN;
    /// Gives the greater of two floats, or the other if one is NaN.
    ArithMaxNumF "arith.maxnumf" RealBinary(REALS) PURE COMMUTATIVE FOREIGN;
    /// Gives the lesser of two floats, or the other if one is NaN.
    ArithMinNumF "arith.minnumf" RealBinary(REALS) PURE COMMUTATIVE FOREIGN;
    /// Gives the greater of two floats, or the other if one is NaN, and takes -0 for less than +0.
    ArithMaximumNumF "arith.maximumnumf" RealBinary(REALS) PURE COMMUTATIVE FOREIGN;
    /// Gives the lesser of two floats, or the other if one is NaN, and takes -0 for less than +0.
    ArithMinimumNumF "arith.minimumnumf" RealBinary(REALS) PURE COMMUTATIVE FOREIGN;
    /// Turns a subnormal float into a zero of the same sign.
    ArithFlushDenormals "arith.flush_denormals" RealUnary(REALS) PURE FOREIGN;

    [FloatTest]
    /// Compares floats; on NaN, the predicates that start with `o` fail and those with `u` hold.
    ArithCmpF "arith.cmpf" RealCompare(REALS) PURE FOREIGN;

    [NumberCast]
    /// Widens an integer, filling with its sign.
    ArithExtSI "arith.extsi" FromBits(BITS) PURE ELEMENTWISE FOREIGN;
    /// Widens an integer, filling with zeros.
    ArithExtUI "arith.extui" FromUnsigned(BITS) PURE ELEMENTWISE FOREIGN;
    /// Narrows an integer by dropping its high bits.
    ArithTruncI "arith.trunci" Truncate(BITS) PURE ELEMENTWISE FOREIGN;
    /// Widens a float.
    ArithExtF "arith.extf" RealExtend(REALS) PURE ELEMENTWISE FOREIGN;
    /// Narrows a float, rounding as the mode says or else to the nearest.
    ArithTruncF "arith.truncf" RealTruncate(REALS) PURE ELEMENTWISE FOREIGN;
    /// Converts a float to another format of the same width.
    ArithConvertF "arith.convertf" RealTruncate(REALS) PURE ELEMENTWISE FOREIGN;
    /// Widens a float, and multiplies it by the power of two in a scale.
    ArithScalingExtF "arith.scaling_extf" ScaledExtend(REALS) PURE ELEMENTWISE FOREIGN;
    /// Divides a float by the power of two in a scale, and narrows it.
    ArithScalingTruncF "arith.scaling_truncf" ScaledTruncate(REALS) PURE ELEMENTWISE FOREIGN;
    /// Converts a signed integer to a float.
    ArithSIToFP "arith.sitofp" FromBits(REALS) PURE ELEMENTWISE FOREIGN;
    /// Converts an unsigned integer to a float.
    ArithUIToFP "arith.uitofp" FromUnsigned(REALS) PURE ELEMENTWISE FOREIGN;
    /// Converts a float to a signed integer, rounding toward zero.
    ArithFPToSI "arith.fptosi" FromReal(BITS) PURE ELEMENTWISE FOREIGN;
    /// Converts a float to an unsigned integer, rounding toward zero.
    ArithFPToUI "arith.fptoui" FromReal(BITS) PURE ELEMENTWISE FOREIGN;
    /// Converts between `index` and an integer, keeping the sign.
    ArithIndexCast "arith.index_cast" Recast(WHOLES) PURE ELEMENTWISE FOREIGN;
    /// Converts between `index` and an integer, both read as unsigned.
    ArithIndexCastUI "arith.index_castui" RecastUnsigned(WHOLES) PURE ELEMENTWISE FOREIGN;
    /// Reads the same bits as another type of the same width.
    ArithBitcast "arith.bitcast" Recast(BITS_OR_REALS) PURE ELEMENTWISE FOREIGN;
}
