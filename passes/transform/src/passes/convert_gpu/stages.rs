//! The order in which a kernel is lowered, before the conversion to SPIR-V.

use spirl_ir::Body;

use super::helpers;
use crate::context::Context;
use crate::pass::Attempt;

type Stage = fn(&mut Body, &mut Context<'_>) -> Attempt;

/// Each may write the ops of those after it.
#[rustfmt::skip]
const STAGES: &[Stage] = &[
    // So that an access sees the memref that it is given.
    helpers::inline,
    crate::stages::resources::lower,
    crate::stages::arguments::lower,
    crate::stages::affine::lower,
    crate::stages::scf::lower,
    crate::stages::collectives::lower,
    crate::stages::vectors::lower,
    crate::stages::tensors::lower,
    crate::stages::complex::lower,
    crate::stages::float_bits::lower,
    crate::stages::poison::lower,
    crate::stages::views::lower,
];

pub(super) fn lower(module: &mut Body, cx: &mut Context<'_>) -> Attempt {
    STAGES.iter().try_for_each(|stage| stage(module, cx))
}
