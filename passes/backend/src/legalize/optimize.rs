//! Inlines and cleans up, before it is decided what the module needs.

use spirl_ir::Body;
use spirl_transform::passes::{CANONICALIZE, CSE, INLINE, SYMBOL_DCE};

use super::{Attempt, Context};

pub(super) fn on_request(module: &mut Body, cx: &Context<'_>) -> Attempt {
    if cx.options.optimize { cx.run_passes(&[&INLINE, &CANONICALIZE, &CSE, &SYMBOL_DCE], module) } else { Ok(()) }
}
