//! The `index` dialect.

use crate::ops::slots::*;

shapes! {
    IndexLiteral { attr(keys::VALUE, A::Index), RESULT => "$attrs $value.int" }
    BoolLiteral { attr(keys::VALUE, A::Bool), RESULT => "$attrs $value" }
    Query { RESULT => "$attrs" }
    IndexBinary { open("lhs"), open("rhs"), RESULT => " $lhs, $rhs$attrs" }
    IndexCompare {
        attr(keys::PRED, A::Choice(&Choice::INDEX_PREDICATE)), open("lhs"), open("rhs"), result(C::BOOL)
        => " $pred.bare($lhs, $rhs)$attrs"
    }
}

rows! {
    [NumberValue]
    /// Gives a constant `index`.
    IndexConstant "index.constant" IndexLiteral(INDEX) PURE CONSTANT FOREIGN;
    /// Gives `true` or `false`.
    IndexBoolConstant "index.bool.constant" BoolLiteral(BOOL) PURE CONSTANT FOREIGN;
    /// Gives the number of bits that `index` has on the target.
    IndexSizeOf "index.sizeof" Query(INDEX) PURE FOREIGN;

    [IntegerMath]
    /// Adds indices.
    IndexAdd "index.add" IndexBinary(INDEX) PURE COMMUTATIVE FOREIGN;
    /// Subtracts the second index from the first.
    IndexSub "index.sub" IndexBinary(INDEX) PURE FOREIGN;
    /// Multiplies indices.
    IndexMul "index.mul" IndexBinary(INDEX) PURE COMMUTATIVE FOREIGN;
    /// Divides signed indices, rounding toward zero.
    IndexDivS "index.divs" IndexBinary(INDEX) PURE FOREIGN;
    /// Divides unsigned indices, rounding down.
    IndexDivU "index.divu" IndexBinary(INDEX) PURE FOREIGN;
    /// Divides signed indices, rounding up.
    IndexCeilDivS "index.ceildivs" IndexBinary(INDEX) PURE FOREIGN;
    /// Divides unsigned indices, rounding up.
    IndexCeilDivU "index.ceildivu" IndexBinary(INDEX) PURE FOREIGN;
    /// Divides signed indices, rounding down.
    IndexFloorDivS "index.floordivs" IndexBinary(INDEX) PURE FOREIGN;
    /// Gives the remainder of dividing signed indices, with the sign of the dividend.
    IndexRemS "index.rems" IndexBinary(INDEX) PURE FOREIGN;
    /// Gives the remainder of dividing unsigned indices.
    IndexRemU "index.remu" IndexBinary(INDEX) PURE FOREIGN;
    /// Gives the greater of two signed indices.
    IndexMaxS "index.maxs" IndexBinary(INDEX) PURE COMMUTATIVE FOREIGN;
    /// Gives the greater of two unsigned indices.
    IndexMaxU "index.maxu" IndexBinary(INDEX) PURE COMMUTATIVE FOREIGN;
    /// Gives the lesser of two signed indices.
    IndexMinS "index.mins" IndexBinary(INDEX) PURE COMMUTATIVE FOREIGN;
    /// Gives the lesser of two unsigned indices.
    IndexMinU "index.minu" IndexBinary(INDEX) PURE COMMUTATIVE FOREIGN;
    /// Shifts an index left, filling with zeros.
    IndexShl "index.shl" IndexBinary(INDEX) PURE FOREIGN;
    /// Shifts an index right, filling with the sign.
    IndexShrS "index.shrs" IndexBinary(INDEX) PURE FOREIGN;
    /// Shifts an index right, filling with zeros.
    IndexShrU "index.shru" IndexBinary(INDEX) PURE FOREIGN;
    /// Keeps the bits that are set in both indices.
    IndexAnd "index.and" IndexBinary(INDEX) PURE COMMUTATIVE FOREIGN;
    /// Keeps the bits that are set in either index.
    IndexOr "index.or" IndexBinary(INDEX) PURE COMMUTATIVE FOREIGN;
    /// Keeps the bits that are set in just one of two indices.
    IndexXOr "index.xor" IndexBinary(INDEX) PURE COMMUTATIVE FOREIGN;

    [IntegerTest]
    /// Compares indices, as signed or as unsigned according to the predicate.
    IndexCmp "index.cmp" IndexCompare(INDEX) PURE FOREIGN;

    [NumberCast]
    /// Converts between `index` and an integer, keeping the sign.
    IndexCastS "index.casts" Recast(INT_OR_INDEX) PURE FOREIGN;
    /// Converts between `index` and an integer, both read as unsigned.
    IndexCastU "index.castu" Recast(INT_OR_INDEX) PURE FOREIGN;
}
