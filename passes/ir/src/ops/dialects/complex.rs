//! The `complex` dialect.

use crate::ops::slots::*;

const PART: Slot = result(C::FLOAT_PART).tied(Tie::Part, "operand");

shapes! {
    ComplexLiteral { attr(keys::VALUE, A::Array), RESULT => " $value$attrs : $result.type" }
    ComplexPair {
        operand("real", C::FLOAT_PART).tied(Tie::Part, "result"), like("imaginary", "real"), RESULT
        => " $real, $imaginary$attrs : $result.type"
    }
    ComplexMeasure { open("operand"), FAST_MATH, PART => " $operand{ $fastmath}$attrs : $operand.type" }
    ComplexCompare { open("lhs"), like("rhs", "lhs"), result(C::BOOL) => " $lhs, $rhs$attrs : $lhs.type" }
    ComplexPower {
        open("base"), operand("power", C::SIGNLESS_SCALAR), FAST_MATH.optional(), result_like("base")
        => " $base, $power{ $fastmath}$attrs : $base.type, $power.type"
    }
}

rows! {
    [Complex]
    /// Gives a complex number that is known before the program runs.
    ComplexConstant "complex.constant" ComplexLiteral(ANY_COMPLEX) PURE CONSTANT FOREIGN;
    /// Makes a complex number of a real and an imaginary part.
    ComplexCreate "complex.create" ComplexPair(COMPLEX) PURE FOREIGN;
    /// Gives the real part.
    ComplexRe "complex.re" ComplexMeasure(COMPLEX) PURE FOREIGN;
    /// Gives the imaginary part.
    ComplexIm "complex.im" ComplexMeasure(COMPLEX) PURE FOREIGN;
    /// Gives the distance from zero.
    ComplexAbs "complex.abs" ComplexMeasure(COMPLEX) PURE FOREIGN;
    /// Gives the angle from the positive real axis, from -π to π.
    ComplexAngle "complex.angle" ComplexMeasure(COMPLEX) PURE FOREIGN;
    /// Reads the bits of a complex number as one number, or the reverse.
    ComplexBitcast "complex.bitcast" Recast(ANY) PURE FOREIGN;
    /// Tells whether both parts are equal.
    ComplexEq "complex.eq" ComplexCompare(COMPLEX) PURE FOREIGN;
    /// Tells whether either part differs, or is NaN.
    ComplexNeq "complex.neq" ComplexCompare(COMPLEX) PURE FOREIGN;
    /// Adds complex numbers.
    ComplexAdd "complex.add" RealBinary(COMPLEX) PURE FOREIGN;
    /// Subtracts the second complex number from the first.
    ComplexSub "complex.sub" RealBinary(COMPLEX) PURE FOREIGN;
    /// Multiplies complex numbers.
    ComplexMul "complex.mul" RealBinary(COMPLEX) PURE FOREIGN;
    /// Divides the first complex number by the second.
    ComplexDiv "complex.div" RealBinary(COMPLEX) PURE FOREIGN;
    /// Flips the sign of both parts.
    ComplexNeg "complex.neg" RealUnary(COMPLEX) PURE FOREIGN;
    /// Flips the sign of the imaginary part.
    ComplexConj "complex.conj" RealUnary(COMPLEX) PURE FOREIGN;
    /// Divides a complex number by its distance from zero, and leaves zero as it is.
    ComplexSign "complex.sign" RealUnary(COMPLEX) PURE FOREIGN;
    /// Gives the square root whose real part is not negative.
    ComplexSqrt "complex.sqrt" RealUnary(COMPLEX) PURE FOREIGN;
    /// Gives one over the square root.
    ComplexRsqrt "complex.rsqrt" RealUnary(COMPLEX) PURE FOREIGN;
    /// Raises e to a complex power.
    ComplexExp "complex.exp" RealUnary(COMPLEX) PURE FOREIGN;
    /// Raises e to a complex power, and subtracts one.
    ComplexExpM1 "complex.expm1" RealUnary(COMPLEX) PURE FOREIGN;
    /// Gives the natural logarithm, whose imaginary part is the angle.
    ComplexLog "complex.log" RealUnary(COMPLEX) PURE FOREIGN;
    /// Gives the natural logarithm of one more than a complex number.
    ComplexLog1p "complex.log1p" RealUnary(COMPLEX) PURE FOREIGN;
    /// Raises a complex number to a complex power.
    ComplexPow "complex.pow" RealBinary(COMPLEX) PURE FOREIGN;
    /// Raises a complex number to the power of a signed integer.
    ComplexPowI "complex.powi" ComplexPower(COMPLEX) PURE FOREIGN;
    /// Gives the sine of a complex number.
    ComplexSin "complex.sin" RealUnary(COMPLEX) PURE FOREIGN;
    /// Gives the cosine of a complex number.
    ComplexCos "complex.cos" RealUnary(COMPLEX) PURE FOREIGN;
    /// Gives the tangent of a complex number.
    ComplexTan "complex.tan" RealUnary(COMPLEX) PURE FOREIGN;
    /// Gives the hyperbolic tangent of a complex number.
    ComplexTanh "complex.tanh" RealUnary(COMPLEX) PURE FOREIGN;
    /// Gives the angle of the point whose y and x are these complex numbers.
    ComplexAtan2 "complex.atan2" RealBinary(COMPLEX) PURE FOREIGN;
}
