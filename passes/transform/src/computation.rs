//! Which ops only compute a value, and when two of them compute the same one.

use smallvec::SmallVec;
use spirl_ir::ops::Traits;
use spirl_ir::{Attrs, Fragment, Op, OpKind, OpaqueForm, Type, ValueId};

pub(crate) fn is_poison(op: Op<'_>) -> bool {
    op.kind() == OpKind::UbPoison
}

/// Whether the op does nothing but give its results. As in MLIR, no access to memory counts, not even a load.
pub(crate) fn is_pure(op: Op<'_>) -> bool {
    op.is(Traits::PURE) && !op.is(Traits::TERMINATOR)
}

/// Whether the op has no operands, and gives a value that is known before the program runs.
pub(crate) fn is_constant(op: Op<'_>) -> bool {
    op.is(Traits::CONSTANT) && op.kind() != OpKind::GraphConstant
}

/// Equal for two pure ops if either can stand in for the other.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Computation {
    kind: OpKind,
    attrs: Attrs,
    operands: SmallVec<[ValueId; 4]>,
    results: SmallVec<[Type; 1]>,
    /// What follows the name of an opaque op.
    fragments: Vec<Fragment>,
    /// The op inside a `spirv.SpecConstantOperation`.
    wrapped: Option<Box<Computation>>,
}

impl Computation {
    /// `resolve` gives the value that stands for an operand.
    pub(crate) fn of(op: Op<'_>, resolve: &mut impl FnMut(ValueId) -> ValueId) -> Computation {
        let mut operands: SmallVec<[ValueId; 4]> = op.uses().iter().map(|&used| resolve(used)).collect();
        if op.is(Traits::COMMUTATIVE) {
            operands.sort_unstable();
        }
        let fragments = match op.opaque().map(|opaque| &opaque.form) {
            Some(OpaqueForm::Custom { fragments, .. }) => fragments.clone(),
            _ => Vec::new(),
        };
        Computation {
            kind: op.kind(),
            attrs: op.attrs().clone(),
            operands,
            results: op.results().map(|result| result.ty().clone()).collect(),
            fragments,
            wrapped: op.children().next().map(|wrapped| Box::new(Computation::of(wrapped, resolve))),
        }
    }
}
