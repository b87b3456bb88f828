//! Turns ABI attributes into variables, entry points and execution modes.

use spirl_ir::enums::Version;
use spirl_ir::types::Interned;
use spirl_ir::{Attr, Body, Op, keys};
use spirl_transform::passes::LOWER_ABI;

use super::{Attempt, Context};

pub(super) fn lower(module: &mut Body, cx: &Context<'_>) -> Attempt {
    let may_have_abi = |function: Op<'_>| {
        [keys::ENTRY_POINT_ABI, keys::ARG_ATTRS, keys::RES_ATTRS].iter().any(|name| function.attr(name).is_some())
    };
    if !module.stubs().map(Op::resolved).any(may_have_abi) {
        return Ok(());
    }
    // A list made for the target's version would make the module need that version. One made for the first
    // version needs nothing, and `interfaces` extends it.
    if let Some(target) = cx.written.target {
        let mut target = target.clone();
        target.vce.version = Version::V1_0;
        let root = module.root().id;
        module.attrs_mut(root).set(keys::TARGET_ENV, Attr::TargetEnv(Interned::new(target)));
    }
    cx.run_passes(&[&LOWER_ABI], module)
}
