//! `symbol-dce`: erases the private symbols that nothing live refers to.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;
use spirl_ir::enums::LinkageType;
use spirl_ir::ops::Traits;
use spirl_ir::{Attr, Body, Op, OpId, OpKind, Region, keys};

use crate::context::Context;
use crate::pass::Attempt;
use crate::symbols::{SymbolTable, each_reference};
use crate::{Pass, References};

pub static SYMBOL_DCE: Pass = Pass {
    name: "symbol-dce",
    summary: "Erase the private functions, variables and constants that nothing uses",
    options: &[],
    run,
};

fn run(body: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let modules = body.stubs().filter(|&stub| stub.is(Traits::MODULE) && cx.is_in_focus(stub));
    for module in modules.map(|stub| stub.id).collect::<Vec<_>>() {
        cx.enter(body, module, run)?;
    }
    if body.root().is(Traits::MODULE) {
        erase_unused(body, body.root().id, |op| is_discardable(op) && cx.is_in_focus(op));
    }
    Ok(())
}

/// The functions that others in a module call.
pub fn called_functions(module: &Body) -> FxHashSet<SmolStr> {
    References::of(module.root()).callees().into_iter().cloned().collect()
}

/// Erases those of `functions` that nothing uses or sees from outside, whatever their visibility. A binary has none.
pub fn erase_uncalled(module: &mut Body, functions: &FxHashSet<SmolStr>) {
    let is_listed = |op: Op<'_>| op.symbol_name().is_some_and(|name| functions.contains(name));
    erase_unused(module, module.root().id, |op| is_listed(op) && !is_exposed(op.resolved()));
}

/// Whether only its own module can use a symbol.
pub(super) fn is_discardable(op: Op<'_>) -> bool {
    let visibility = op.resolved().attr(keys::SYM_VISIBILITY).and_then(Attr::as_string);
    op.is(Traits::SYMBOL) && visibility.is_some_and(|visibility| visibility == "private") && !is_exposed(op.resolved())
}

/// Whether a linker, a host or a driver sees a symbol whatever its visibility, which MLIR overlooks.
fn is_exposed(op: Op<'_>) -> bool {
    if let Some(linkage) = op.linkage() {
        return linkage != LinkageType::Import;
    }
    // A constant that is the built-in `WorkgroupSize` sets that size, though nothing reads it.
    let is_setting = op.kind() != OpKind::GlobalVariable && op.attr(keys::BUILT_IN).is_some();
    let is_kernel = op.attr(keys::ENTRY_POINT_ABI).is_some() || op.attr(keys::GPU_KERNEL).is_some();
    is_setting || is_kernel || op.attr(keys::ENTRY_POINT) == Some(&Attr::bool(true))
}

/// Erases those symbols in `holder` that `may_go` and that no op which stays refers to.
pub(super) fn erase_unused(body: &mut Body, holder: OpId, may_go: impl Fn(Op<'_>) -> bool) {
    let holder = body.op(holder);
    let (doubtful, mut live): (Vec<_>, Vec<_>) =
        holder.children().partition(|&op| op.symbol_name().is_some() && may_go(op));
    if doubtful.is_empty() {
        return;
    }
    let symbols = SymbolTable::of(holder);
    let mut dead: FxHashSet<OpId> = doubtful.iter().map(|op| op.id).collect();
    while let Some(op) = live.pop() {
        each_reference(op, &mut |name| {
            live.extend(symbols.get(name).filter(|symbol| dead.remove(symbol)).map(|symbol| body.op(symbol)));
        });
    }
    for block in holder.regions().flat_map(Region::blocks).map(|block| block.id).collect::<Vec<_>>() {
        let ops = body.take_ops(block);
        body.append_ops(block, ops.into_iter().filter(|op| !dead.contains(op)));
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;
    use crate::tests::check;
    use crate::{Goal, Invocation, Settings};

    #[test]
    fn keeps_the_constants_that_types_and_decorations_name() {
        let text = r#"
spirv.module Logical GLSL450 {
  "spirv.SpecConstant"() {sym_name = "of_global", sym_visibility = "private", default_value = 1 : i32} : () -> ()
  "spirv.SpecConstant"() {sym_name = "of_value", sym_visibility = "private", default_value = 1 : i32} : () -> ()
  "spirv.SpecConstant"() {sym_name = "of_decoration", sym_visibility = "private", default_value = 1 : i32} : () -> ()
  "spirv.SpecConstant"() {sym_name = "unused", sym_visibility = "private", default_value = 1 : i32} : () -> ()
  spirv.GlobalVariable @g : !spirv.ptr<!spirl.Array<f32, @of_global>, Private>
  spirv.func @f(%p: !spirv.ptr<f32, Function> {spirl.decorations = #spirl.decorations<AlignmentId=@of_decoration>}) "None" {
    %0 = spirv.Undef : !spirl.VectorIdEXT<f32, @of_value>
    spirv.Return
  }
}"#;
        let before = crate::tests::verified(text);
        let after =
            Invocation::of(&SYMBOL_DCE).run(&before.file().parts[0], Settings::new(Goal::LikeMlir)).result.unwrap();
        let module = after.body.root().children().next().unwrap().resolved();
        let names: Vec<&str> = module.children().map(|op| op.symbol_name().unwrap().as_str()).collect();
        assert_eq!(names, ["of_global", "of_value", "of_decoration", "g", "f"]);
    }

    #[test]
    fn keeps_what_a_public_symbol_or_an_entry_point_reaches() {
        let text = r#"
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @used {sym_visibility = "private"} : !spirv.ptr<i32, Private>
  // Only the dead cycle reads this.
  spirv.GlobalVariable @unused {sym_visibility = "private"} : !spirv.ptr<i32, Private>
  spirv.func @cycle() "None" attributes {sym_visibility = "private"} {
    %p = spirv.mlir.addressof @unused : !spirv.ptr<i32, Private>
    spirv.FunctionCall @cycle() : () -> ()
    spirv.Return
  }
  spirv.func @main() "None" attributes {sym_visibility = "private"} {
    %p = spirv.mlir.addressof @used : !spirv.ptr<i32, Private>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
}"#;
        check(
            &Invocation::of(&SYMBOL_DCE),
            Settings::new(Goal::LikeMlir),
            text,
            expect![[r#"
            module {
              spirv.module Logical GLSL450 {
                spirv.GlobalVariable @used {sym_visibility = "private"} : !spirv.ptr<i32, Private>
                spirv.func @main() "None" attributes {sym_visibility = "private"} {
                  %used_addr = spirv.mlir.addressof @used : !spirv.ptr<i32, Private>
                  spirv.Return
                }
                spirv.EntryPoint "GLCompute" @main
              }
            }
        "#]],
        );
    }

    #[test]
    fn sees_references_in_other_dialects() {
        let text = r#"
func.func private @in_text()
func.func private @in_attribute()
func.func private @in_path()
func.func private @"in quotes"()
func.func private @unused()
test.launch @first then @in_text, @"in quotes"
"test.table"() {all = [{one = @in_attribute}], path = @in_path::@inner} : () -> ()"#;
        check(
            &Invocation::of(&SYMBOL_DCE),
            Settings::new(Goal::LikeMlir),
            text,
            expect![[r#"
            module {
              func.func private @in_text()
              func.func private @in_attribute()
              func.func private @in_path()
              func.func private @"in quotes"()
              test.launch @first then @in_text, @"in quotes"
              "test.table"() {all = [{one = @in_attribute}], path = @in_path::@inner} : () -> ()
            }
        "#]],
        );
    }

    #[test]
    fn keeps_what_is_exported_or_launched() {
        let text = r#"
spirv.module Logical GLSL450 {
  spirv.func @exported() "None" attributes {sym_visibility = "private",
    linkage_attributes = #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Export>>} { spirv.Return }
  spirv.func @imported() "None" attributes {sym_visibility = "private",
    linkage_attributes = #spirv.linkage_attributes<linkage_name = "g", linkage_type = <Import>>}
  spirv.func @launched() "None"
    attributes {sym_visibility = "private", spirv.entry_point_abi = #spirv.entry_point_abi<>} { spirv.Return }
}"#;
        for pass in ["symbol-dce", "inline"] {
            let before = crate::tests::verified(text);
            let outcome = Invocation::named(pass).unwrap().run(&before.file().parts[0], Settings::new(Goal::LikeMlir));
            let after = spirl_ir::print::print(&outcome.result.unwrap(), &Default::default());
            assert!(after.contains("@exported") && after.contains("@launched"), "{after}");
            assert_eq!(after.contains("@imported"), pass == "inline");
        }
    }
}
