//! The `scf` and `cf` dialects.

use crate::ops::slots::*;

shapes! {
    For {
        open("lower"), like("upper", "lower"), like("step", "lower"), operand("initial", C::ANY).many(),
        attr(keys::UNSIGNED_CMP, A::Keyword("unsigned")).optional(), result(C::ANY).many(), BODY
        => "{ $unsignedCmp} $induction = $lower to $upper step $step$iteration $body$attrs"
    }
    If { CONDITION, RESULT.many(), region("then"), region("else") => " $condition$yields $then{ else $else}$attrs" }
    While {
        open("initial").many(), RESULT.many(), region("before"), region("after")
        => "$carried : $types $before do $after.labelled$attributes"
    }
    Condition { CONDITION, open("values").many() => "($condition)$attrs{ $values : $values.type}" }
    Jump { successor("target") => " $target$attrs" }
    Fork {
        CONDITION, attr(keys::BRANCH_WEIGHTS, A::DenseArray(32)).optional(), successor("then"), successor("else")
        => " $condition{ weights([$branch_weights.list])}, $then, $else$attrs"
    }
    JumpTable {
        open("selector"), attr(keys::CASE_VALUES, A::IntElements).optional(), successor("default"), successor("targets").many()
        => " $selector : $selector.type, $cases$attrs"
    }
}

rows! {
    [Scf]
    /// Runs its body for each step below the upper bound, handing values from one turn to the next.
    ScfFor "scf.for" For(WHOLE) FOREIGN;
    /// Runs one of two regions, and gives what that one yields.
    ScfIf "scf.if" If(ANY) FOREIGN;
    /// Runs its first region and then its second, over and over, until the first one's condition fails.
    ScfWhile "scf.while" While(ANY) FOREIGN;
    /// Hands values to the second region of an `scf.while` if the condition holds, and else out of the loop.
    ScfCondition "scf.condition" Condition(ANY) PURE TERMINATOR FOREIGN;
    /// Ends a region, and hands values to the op that holds it.
    ScfYield "scf.yield" Values(ANY) PURE TERMINATOR FOREIGN;

    [Cf]
    /// Goes on at another block.
    CfBranch "cf.br" Jump(ANY) PURE TERMINATOR FOREIGN;
    /// Goes on at the first block if the condition holds, and else at the second.
    CfCondBranch "cf.cond_br" Fork(ANY) PURE TERMINATOR FOREIGN;
    /// Goes on at the block whose case equals an integer, or else at the default.
    CfSwitch "cf.switch" JumpTable(BITS) PURE TERMINATOR FOREIGN;
}
