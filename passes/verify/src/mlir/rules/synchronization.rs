//! The memory semantics of atomics and barriers.

use spirl_ir::enums::MemorySemantics as Semantics;
use spirl_ir::release_rules::EXCHANGE_ORDERINGS;
use spirl_ir::{Code, Op, OpKind, keys};

use super::support::bad_attr;
use crate::context::{Check, Context};

pub(super) const MEMORY_SEMANTICS: Code = Code::new(
    "memory-semantics",
    "Memory semantics hold at most one ordering: `Acquire`, `Release`, `AcquireRelease` or `SequentiallyConsistent`. \
     To both acquire and release, write `AcquireRelease`.",
);

pub(super) fn atomic(op: Op<'_>, cx: &Context<'_>) -> Check {
    match op.kind() {
        OpKind::AtomicExchange => cx.enforce(EXCHANGE_ORDERINGS, || one_ordering(op, keys::SEMANTICS)),
        OpKind::AtomicCompareExchange | OpKind::AtomicCompareExchangeWeak => cx.enforce(EXCHANGE_ORDERINGS, || {
            one_ordering(op, keys::EQUAL_SEMANTICS)?;
            one_ordering(op, keys::UNEQUAL_SEMANTICS)
        }),
        _ => one_ordering(op, keys::SEMANTICS),
    }
}

pub(super) fn barrier(op: Op<'_>) -> Check {
    one_ordering(op, keys::MEMORY_SEMANTICS)
}

fn one_ordering(op: Op<'_>, name: &str) -> Check {
    let all = Semantics::Acquire | Semantics::Release | Semantics::AcquireRelease | Semantics::SequentiallyConsistent;
    let orderings = Semantics(op.enum_attr(name).unwrap_or(Semantics::None).0 & all.0);
    if orderings.0.count_ones() <= 1 {
        return Ok(());
    }
    let hint =
        if orderings == Semantics::Acquire | Semantics::Release { "; did you mean `AcquireRelease`?" } else { "" };
    bad_attr(op, name, MEMORY_SEMANTICS, format!("expected at most one ordering, found `{orderings}`{hint}"))
}

#[cfg(test)]
mod tests {
    use crate::tests::check_body;

    #[test]
    fn semantics_hold_one_ordering() {
        check_body(
            "%p: !spirv.ptr<i32, Workgroup>",
            "
  spirv.MemoryBarrier <Device>, <Release|WorkgroupMemory|ImageMemory>
  spirv.MemoryBarrier <Device>, <Acquire|Release>
  //                            ^^^^^^^^^^^^^^^^^ memory-semantics: did you mean `AcquireRelease`?
  %0 = spirv.AtomicIIncrement <Device> <Acquire|AcquireRelease> %p : !spirv.ptr<i32, Workgroup>
  //                                   ^^^^^^^^^^^^^^^^^^^^^^^^ memory-semantics: at most one ordering
",
        );
    }
}
