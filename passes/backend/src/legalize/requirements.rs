//! Gives a module with no `requires` the least that it needs, and holds either kind to the target.

use spirl_ir::attrs::Vce;
use spirl_ir::types::Interned;
use spirl_ir::{Attr, Body, Diagnostic, Place, keys};
use spirl_verify::vce::{self, Unavailable};

use super::{Attempt, Context};
use crate::codes::UNFIT_TARGET;
use crate::site::Site;

pub(super) fn settle(module: &mut Body, cx: &Context<'_>) -> Attempt {
    if let Some(written) = cx.written_requirements() {
        check_version(module, written, cx)?;
        if cx.target.has_device() && cx.options.validate {
            refuse(vce::Module::of(module, cx.target.clone()).declared_beyond_target())?;
        }
        return Ok(());
    }
    let needs = vce::Module::of(module, cx.target.clone()).written_for(cx.settings.release);
    refuse(needs.unavailable())?;
    let root = module.root().id;
    let deduced = needs.deduce();
    module.attrs_mut(root).set(keys::VCE_TRIPLE, Attr::Vce(Interned::new(deduced)));
    Ok(())
}

fn check_version(module: &Body, written: &Vce, cx: &Context<'_>) -> Attempt {
    let Some(environment) = cx.target.environment().filter(|each| each.version() < written.version) else {
        return Ok(());
    };
    let message = format!(
        "the module requires `{}`, but {environment} takes at most `{}`; lower the version, or remove `requires` \
         to have it deduced",
        written.version,
        environment.version()
    );
    Err(vec![Site::in_module(module.root()).error(UNFIT_TARGET, Place::attr(keys::VCE_TRIPLE), message)])
}

fn refuse(unavailable: Vec<Unavailable>) -> Attempt {
    if unavailable.is_empty() { Ok(()) } else { Err(unavailable.into_iter().map(refusal).collect()) }
}

fn refusal(unavailable: Unavailable) -> Diagnostic {
    let mut error = Diagnostic::error(UNFIT_TARGET, unavailable.range, unavailable.message);
    error.op_start = unavailable.op_start;
    error
}
