//! The `math` dialect.

use super::arith::ROUNDING;
use crate::ops::slots::*;

shapes! {
    RealTernary {
        open("x"), like("y", "x"), like("z", "x"), FAST_MATH, ROUNDING, result_like("x")
        => " $x, $y, $z{ $roundingmode.bare}{ $fastmath}$attrs : $x.type"
    }
    RealClamp {
        open("x"), like("min", "x"), like("max", "x"), FAST_MATH, result_like("x")
        => " $x to [$min, $max]{ $fastmath}$attrs : $x.type"
    }
    RealTest {
        open("operand"), FAST_MATH, VERDICT.tied(Tie::Bool, "operand") => " $operand{ $fastmath}$attrs : $operand.type"
    }
    WholePower {
        open("base"), operand("power", C::WHOLES), FAST_MATH, result_like("base")
        => " $base, $power{ $fastmath}$attrs : $base.type, $power.type"
    }
    SineAndCosine {
        open("operand"), FAST_MATH, output("sin").tied(Tie::Same, "operand"), output("cos").tied(Tie::Same, "operand")
        => " $operand{ $fastmath}$attrs : $operand.type"
    }
}

rows! {
    [FloatMath]
    /// Drops the sign of a float.
    MathAbsF "math.absf" RealUnary(REALS) PURE FOREIGN;
    /// Gives the magnitude of the first float with the sign of the second.
    MathCopySign "math.copysign" RealBinary(REALS) PURE FOREIGN;
    /// Rounds up to a whole number.
    MathCeil "math.ceil" RealUnary(REALS) PURE FOREIGN;
    /// Rounds down to a whole number.
    MathFloor "math.floor" RealUnary(REALS) PURE FOREIGN;
    /// Rounds to the nearest whole number, and halves away from zero.
    MathRound "math.round" RealUnary(REALS) PURE FOREIGN;
    /// Rounds to the nearest whole number, and halves to the even one.
    MathRoundEven "math.roundeven" RealUnary(REALS) PURE FOREIGN;
    /// Rounds toward zero to a whole number.
    MathTrunc "math.trunc" RealUnary(REALS) PURE FOREIGN;
    /// Confines a float to a range.
    MathClampF "math.clampf" RealClamp(REALS) PURE FOREIGN;
    /// Multiplies the first two floats and adds the third, rounding once.
    MathFma "math.fma" RealTernary(REALS) PURE FOREIGN;
    /// Gives the square root.
    MathSqrt "math.sqrt" RealUnary(REALS) PURE FOREIGN;
    /// Gives one over the square root.
    MathRsqrt "math.rsqrt" RealUnary(REALS) PURE FOREIGN;
    /// Gives the cube root, of a negative number too.
    MathCbrt "math.cbrt" RealUnary(REALS) PURE FOREIGN;
    /// Raises a float to a power, which must be whole if the base is negative.
    MathPowF "math.powf" RealBinary(REALS) PURE FOREIGN;
    /// Raises a float to the power of a signed integer.
    MathFPowI "math.fpowi" WholePower(REALS) PURE ELEMENTWISE FOREIGN;
    /// Raises e to a power.
    MathExp "math.exp" RealUnary(REALS) PURE FOREIGN;
    /// Raises 2 to a power.
    MathExp2 "math.exp2" RealUnary(REALS) PURE FOREIGN;
    /// Raises e to a power and subtracts one.
    MathExpM1 "math.expm1" RealUnary(REALS) PURE FOREIGN;
    /// Gives the natural logarithm.
    MathLog "math.log" RealUnary(REALS) PURE FOREIGN;
    /// Gives the logarithm to base 2.
    MathLog2 "math.log2" RealUnary(REALS) PURE FOREIGN;
    /// Gives the logarithm to base 10.
    MathLog10 "math.log10" RealUnary(REALS) PURE FOREIGN;
    /// Gives the natural logarithm of one more than its operand.
    MathLog1p "math.log1p" RealUnary(REALS) PURE FOREIGN;
    /// Gives the sine of an angle in radians.
    MathSin "math.sin" RealUnary(REALS) PURE FOREIGN;
    /// Gives the cosine of an angle in radians.
    MathCos "math.cos" RealUnary(REALS) PURE FOREIGN;
    /// Gives both the sine and the cosine of an angle in radians.
    MathSinCos "math.sincos" SineAndCosine(REALS) PURE FOREIGN;
    /// Gives the tangent of an angle in radians.
    MathTan "math.tan" RealUnary(REALS) PURE FOREIGN;
    /// Gives the angle, in radians, that has this sine.
    MathAsin "math.asin" RealUnary(REALS) PURE FOREIGN;
    /// Gives the angle, in radians, that has this cosine.
    MathAcos "math.acos" RealUnary(REALS) PURE FOREIGN;
    /// Gives the angle, in radians, that has this tangent.
    MathAtan "math.atan" RealUnary(REALS) PURE FOREIGN;
    /// Gives the angle of the point whose y is the first operand and whose x is the second.
    MathAtan2 "math.atan2" RealBinary(REALS) PURE FOREIGN;
    /// Gives the hyperbolic sine.
    MathSinh "math.sinh" RealUnary(REALS) PURE FOREIGN;
    /// Gives the hyperbolic cosine.
    MathCosh "math.cosh" RealUnary(REALS) PURE FOREIGN;
    /// Gives the hyperbolic tangent.
    MathTanh "math.tanh" RealUnary(REALS) PURE FOREIGN;
    /// Gives the inverse hyperbolic sine.
    MathAsinh "math.asinh" RealUnary(REALS) PURE FOREIGN;
    /// Gives the inverse hyperbolic cosine.
    MathAcosh "math.acosh" RealUnary(REALS) PURE FOREIGN;
    /// Gives the inverse hyperbolic tangent.
    MathAtanh "math.atanh" RealUnary(REALS) PURE FOREIGN;
    /// Gives the Gauss error function.
    MathErf "math.erf" RealUnary(REALS) PURE FOREIGN;
    /// Gives one minus the Gauss error function.
    MathErfc "math.erfc" RealUnary(REALS) PURE FOREIGN;

    [IntegerMath]
    /// Gives the magnitude of a signed integer.
    MathAbsI "math.absi" Negate(WHOLES) PURE FOREIGN;
    /// Raises a signed integer to the power of another.
    MathIPowI "math.ipowi" Binary(WHOLES) PURE FOREIGN;
    /// Counts the zeros above the highest set bit.
    MathCtlz "math.ctlz" Negate(WHOLES) PURE FOREIGN;
    /// Counts the zeros below the lowest set bit.
    MathCttz "math.cttz" Negate(WHOLES) PURE FOREIGN;
    /// Counts the bits that are set.
    MathCtPop "math.ctpop" Negate(WHOLES) PURE FOREIGN;

    [FloatTest]
    /// Tells whether a float is NaN.
    MathIsNan "math.isnan" RealTest(REALS) PURE FOREIGN;
    /// Tells whether a float is an infinity.
    MathIsInf "math.isinf" RealTest(REALS) PURE FOREIGN;
    /// Tells whether a float is neither an infinity nor NaN.
    MathIsFinite "math.isfinite" RealTest(REALS) PURE FOREIGN;
    /// Tells whether a float is finite, and neither zero nor subnormal.
    MathIsNormal "math.isnormal" RealTest(REALS) PURE FOREIGN;
}
