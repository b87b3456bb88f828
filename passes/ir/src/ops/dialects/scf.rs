//! The `scf` and `cf` dialects.

use crate::ops::slots::*;

const LOWER: Slot = operand("lower", C::INDEX).many();
const UPPER: Slot = operand("upper", C::INDEX).many();
const STEP: Slot = operand("step", C::INDEX).many();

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
    IndexSwitch {
        operand("selector", C::INDEX), attr(keys::CASES, A::DenseArray(64)), RESULT.many(), region("default"),
        region("arms").many()
        => " $selector$attrs{ -> $result.type} $switch_cases"
    }
    ExecuteRegion {
        attr(keys::NO_INLINE, A::Keyword("no_inline")).optional(), RESULT.many(), BODY => "$outcome{ $no_inline} $body$attrs"
    }
    Parallel {
        LOWER, UPPER, STEP, open("initial").many(), attr(keys::UNSIGNED_CMP, A::Keyword("unsigned")).optional(),
        RESULT.many(), BODY
        => "{ $unsignedCmp} $parallel_ranges $body$attrs"
    }
    ParallelReduce { open("values").many(), region("combiners").many() => "$reducers$attrs" }
    ParallelReduceReturn { open("value") => " $value$attrs : $value.type" }
    Forall {
        LOWER, UPPER, STEP, open("initial").many(), attr(keys::STATIC_LOWER_BOUND, A::DenseArray(64)),
        attr(keys::STATIC_UPPER_BOUND, A::DenseArray(64)), attr(keys::STATIC_STEP, A::DenseArray(64)),
        attr(keys::MAPPING, A::Array).optional(), RESULT.many(), BODY
        => " $forall_ranges $body$attrs"
    }
    InParallel { BODY => " $body$attrs" }
    Assert { CONDITION, attr("msg", A::String) => " $condition, $msg$attrs" }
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
    /// Runs the region of the case that equals an index, or else the default, and gives what that one yields.
    ScfIndexSwitch "scf.index_switch" IndexSwitch(ANY) FOREIGN;
    /// Runs its region once, which may have branches, and gives what it yields.
    ScfExecuteRegion "scf.execute_region" ExecuteRegion(ANY) FOREIGN;
    /// Runs its body for each point between its bounds, in any order, and gives what the body reduces.
    ScfParallel "scf.parallel" Parallel(ANY) FOREIGN;
    /// Ends the body of an `scf.parallel`, with a region for each value that combines two such.
    ScfReduce "scf.reduce" ParallelReduce(ANY) TERMINATOR FOREIGN;
    /// Ends a region of an `scf.reduce` with the combined value.
    ScfReduceReturn "scf.reduce.return" ParallelReduceReturn(ANY) PURE TERMINATOR FOREIGN;
    /// Runs its body for each point between its bounds, possibly at the same time.
    ScfForall "scf.forall" Forall(ANY) FOREIGN;
    /// Ends the body of an `scf.forall`, and holds its writes to shared tensors.
    ScfInParallel "scf.forall.in_parallel" InParallel(ANY) TERMINATOR FOREIGN;

    [Cf]
    /// Goes on at another block.
    CfBranch "cf.br" Jump(ANY) PURE TERMINATOR FOREIGN;
    /// Goes on at the first block if the condition holds, and else at the second.
    CfCondBranch "cf.cond_br" Fork(ANY) PURE TERMINATOR FOREIGN;
    /// Goes on at the block whose case equals an integer, or else at the default.
    CfSwitch "cf.switch" JumpTable(BITS) PURE TERMINATOR FOREIGN;
    /// Stops the program with a message unless the condition holds.
    CfAssert "cf.assert" Assert(ANY) FOREIGN;
}
