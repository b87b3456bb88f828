//! Inlines and cleans up, before it is decided what the module needs.

use spirl_ir::Body;
use spirl_transform::passes::{CANONICALIZE, CSE, INLINE, SYMBOL_DCE, called_functions, erase_uncalled};

use super::{Attempt, Context};

pub(super) fn on_request(module: &mut Body, cx: &Context<'_>) -> Attempt {
    if !cx.options.optimize {
        return Ok(());
    }
    let callees = called_functions(module);
    cx.run_passes(&[&INLINE], module)?;
    erase_uncalled(module, &callees);
    cx.run_passes(&[&CANONICALIZE, &CSE, &SYMBOL_DCE], module)
}
