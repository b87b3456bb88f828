//! Inlines a module's `func.func` ops if one of them takes or gives what a shader's functions cannot.

use spirl_ir::{Attr, Body, Op, OpId, OpKind, Type};

use crate::Invocation;
use crate::context::Context;
use crate::pass::Attempt;
use crate::passes::inline::INLINE;

/// Inlines before `convert`, so that an access sees the memref that it is given. A helper with branches does not
/// fit in the one block of an `scf` region, so it is inlined afterwards.
pub(super) fn inline_around(
    module: &mut Body,
    cx: &mut Context<'_>,
    convert: impl FnOnce(&mut Body, &mut Context<'_>) -> Attempt,
) -> Attempt {
    if !helpers(module).any(must_be_inlined) {
        return convert(module, cx);
    }
    // So that they go once nothing calls them.
    for helper in helpers(module).map(|helper| helper.id).collect::<Vec<OpId>>() {
        let function = module.inner_mut(helper);
        function.attrs_mut(function.root().id).set("sym_visibility", Attr::String("private".into()));
    }
    let inline = Invocation::of(&INLINE).with("disable-simplify", "true").expect("the option exists");
    let mut is_any_left = false;
    cx.quietly(|cx| {
        cx.run(&inline, module)?;
        is_any_left = helpers(module).any(must_be_inlined);
        convert(module, cx)
    })?;
    if is_any_left { cx.run(&inline, module) } else { Ok(()) }
}

fn helpers(module: &Body) -> impl Iterator<Item = Op<'_>> {
    module.stubs().filter(|stub| stub.kind() == OpKind::FuncFunc)
}

fn must_be_inlined(helper: Op<'_>) -> bool {
    let is_memref = |ty: &Type| matches!(ty, Type::MemRef(_));
    helper.function_type().is_some_and(|ty| ty.results.len() > 1 || ty.inputs.iter().chain(&ty.results).any(is_memref))
}
