//! Inlines the `func.func` ops that take or give what a shader's functions cannot.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;
use spirl_ir::{Attr, Body, Op, OpId, OpKind, Type, keys};

use crate::context::Context;
use crate::pass::Attempt;
use crate::passes::inline::inline_required;

pub(super) fn inline(module: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let required = required(module);
    if required.is_empty() { Ok(()) } else { cx.quietly(|cx| inline_required(module, &required, cx)) }
}

/// Inlines again, as a stage may have given a helper more results. If `convert` fails, notes say why a call stayed.
pub(super) fn inline_before(
    module: &mut Body,
    cx: &mut Context<'_>,
    convert: impl FnOnce(&mut Body, &mut Context<'_>) -> Attempt,
) -> Attempt {
    let required = required(module);
    if required.is_empty() {
        return convert(module, cx);
    }
    cx.quietly(|cx| {
        inline_required(module, &required, cx)?;
        convert(module, cx)
    })
}

/// The helpers to inline. If there are any, all become private, so that they go once nothing calls them.
fn required(module: &mut Body) -> FxHashSet<SmolStr> {
    let required: FxHashSet<SmolStr> =
        helpers(module).filter(|&helper| must_be_inlined(helper)).filter_map(Op::symbol_name).cloned().collect();
    if !required.is_empty() {
        for helper in helpers(module).map(|helper| helper.id).collect::<Vec<OpId>>() {
            let function = module.inner_mut(helper);
            function.attrs_mut(function.root().id).set(keys::SYM_VISIBILITY, Attr::String("private".into()));
        }
    }
    required
}

fn helpers(module: &Body) -> impl Iterator<Item = Op<'_>> {
    module.stubs().filter(|stub| stub.kind() == OpKind::FuncFunc)
}

fn must_be_inlined(helper: Op<'_>) -> bool {
    let is_memory = |ty: &Type| matches!(ty, Type::MemRef(_) | Type::Tensor(_));
    let Some(ty) = helper.function_type() else { return false };
    ty.results.len() > 1 || ty.inputs.iter().chain(&ty.results).any(is_memory)
}
