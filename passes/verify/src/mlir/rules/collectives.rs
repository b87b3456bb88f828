//! The rules of the `gpu` dialect's collectives.

use spirl_ir::Op;

use crate::context::Check;

pub(super) fn check(_op: Op<'_>) -> Check {
    Ok(())
}
