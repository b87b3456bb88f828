//! The `builtin` and `func` dialects, and the one op of `llvm` that a launch may need.

use crate::ops::slots::*;

const NO_INLINE: Slot = attr(keys::NO_INLINE, A::Unit).optional();

shapes! {
    Nothing { => "$attrs" }
    Values { open("values").many() => "$attrs{ $values : $values.type}" }
    Call {
        attr(keys::CALLEE, A::Symbol), open("arguments").many(), ARG_ATTRS, RES_ATTRS, NO_INLINE, RESULT.many()
        => " $callee({$arguments})$properties$attrs : $types"
    }
    CallIndirect {
        operand("callee", C::FUNCTION), open("arguments").many(), ARG_ATTRS, RES_ATTRS, RESULT.many()
        => " $callee({$arguments})$bare_properties$attrs : $callee.type"
    }
    FunctionReference { attr(keys::VALUE, A::Symbol), RESULT => "$attrs $value : $result.type" }
    FuncFunc {
        NAME, VISIBILITY, FUNCTION_TYPE, ARG_ATTRS, RES_ATTRS, NO_INLINE, BODY
        => "{ $sym_visibility.bare} $sym_name.symbol$signature$attributes{ $body}"
    }
    BuiltinModule { NAME.optional(), VISIBILITY, BODY => "{ $sym_name.symbol}$properties$attributes $body" }
    ConversionCast {
        open("inputs").many(), RESULT.many() => "{ $inputs : $inputs.type} to $result.type$attrs"
    }
    LlvmConstant { attr(keys::VALUE, A::Typed), RESULT => "($value)$attrs : $result.type" }
}

rows! {
    [Opaque]
    /// Any op that has no row of its own.
    Opaque "" Nothing(ANY);

    [Func]
    /// Holds ops of any dialect, with a table of their symbols.
    BuiltinModule "builtin.module" BuiltinModule(ANY) SYMBOL MODULE;
    /// Defines or declares a function of any dialect's ops.
    FuncFunc "func.func" FuncFunc(ANY) SYMBOL FUNCTION;
    /// Leaves a `func.func` with its results.
    FuncReturn "func.return" Values(ANY) PURE TERMINATOR;
    /// Calls a `func.func` by name.
    FuncCall "func.call" Call(ANY);
    /// Calls a function that is given as a value.
    FuncCallIndirect "func.call_indirect" CallIndirect(ANY);
    /// Gives a `func.func` as a value.
    FuncConstant "func.constant" FunctionReference(ANY) PURE CONSTANT;
    /// Stands between converted code and the rest, until that is converted too.
    ConversionCast "builtin.unrealized_conversion_cast" ConversionCast(ANY) PURE FOREIGN;

    // The llvm dialect.
    [NumberValue]
    /// Gives a constant, such as the size of a launch in a host that is already lowered.
    LlvmConstant "llvm.mlir.constant" LlvmConstant(ANY) FOREIGN;
}
