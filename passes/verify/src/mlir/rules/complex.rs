//! The rules of the `complex` dialect.

use spirl_ir::Op;

use crate::context::Check;

pub(super) fn check(_op: Op<'_>) -> Check {
    Ok(())
}
