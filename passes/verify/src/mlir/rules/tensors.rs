//! The rules of the `tensor` and `ub` dialects.

use spirl_ir::Op;

use crate::context::Check;

pub(super) fn check(_op: Op<'_>) -> Check {
    Ok(())
}
