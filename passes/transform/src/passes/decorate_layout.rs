//! `decorate-spirv-composite-type-layout`: gives buffers their offsets and strides.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use spirl_ir::layout::{Layout, Rules};
use spirl_ir::types::PointerType;
use spirl_ir::{Attr, Body, Op, OpKind, Type, keys};

use crate::context::{Context, fail};
use crate::pass::Attempt;
use crate::relayout::{AddLayout, Relayout, chain_type, refuse};
use crate::{Goal, Pass};

pub(super) static PASS: Pass = Pass {
    name: "decorate-spirv-composite-type-layout",
    summary: "Gives the structs and arrays in buffers their offsets and strides.",
    options: &[],
    run: |body, cx| {
        cx.each_module(body, |module, cx| match cx.settings.goal {
            Goal::LikeMlir => like_mlir(module, cx),
            Goal::Complete => AddLayout.apply(module),
        })
    },
};

/// MLIR changes the variables and their addresses, and nothing else.
fn like_mlir(module: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let mut types: FxHashMap<SmolStr, Type> = FxHashMap::default();
    for id in module.root().children().filter(|&op| cx.is_in_focus(op)).map(|op| op.id).collect::<Vec<_>>() {
        let op = module.op(id);
        let (Some(pointer), Some(name)) = (buffer_without_offsets(op), op.symbol_name()) else { continue };
        let layout = Layout::of(&pointer.pointee, Rules::Mlir).or_else(|problem| refuse(op, problem))?;
        let ty = Type::pointer(layout.ty, pointer.class);
        types.insert(name.clone(), ty.clone());
        module.attrs_mut(id).set(keys::TYPE, Attr::Type(ty));
    }
    for stub in module.stubs().map(|stub| stub.id).collect::<Vec<_>>() {
        cx.enter(module, stub, |function, _| retype_addresses(function, &types))?;
    }
    Ok(())
}

fn buffer_without_offsets(op: Op<'_>) -> Option<&PointerType> {
    let pointer = op.attr(keys::TYPE)?.as_type()?.as_pointer().filter(|_| op.kind() == OpKind::GlobalVariable)?;
    let first = pointer.pointee.as_struct()?.members.first()?;
    Rules::of(pointer.class).and(first.offset.is_none().then_some(pointer))
}

fn retype_addresses(function: &mut Body, types: &FxHashMap<SmolStr, Type>) -> Attempt {
    let mut addresses = FxHashMap::default();
    function.root().walk(&mut |op| {
        let variable = op.attr(keys::VARIABLE).and_then(Attr::as_symbol).filter(|_| op.kind() == OpKind::AddressOf);
        addresses.extend(variable.and_then(|name| Some((op.result().id, types.get(name)?))));
    });
    for (&address, &ty) in addresses.iter() {
        function.set_type(address, ty.clone());
    }
    let mut stale = None;
    function.root().walk(&mut |op| {
        let is_unaffected = || chain_type(op).is_some_and(|ty| ty == *op.result().ty());
        if op.uses().iter().any(|used| addresses.contains_key(used)) && !is_unaffected() {
            stale.get_or_insert(op);
        }
    });
    let reason = "this op needs the buffer's type without a layout, and MLIR's pass does not change it; \
                  `opt --in-place` does";
    stale.map_or(Ok(()), |op| fail(op, reason))
}

#[cfg(test)]
mod tests {
    use expect_test::{Expect, expect};

    use super::PASS;
    use crate::{Goal, Invocation, Settings};

    #[track_caller]
    fn check(goal: Goal, module: &str, expected: Expect) {
        let text = format!("{ALIASES} spirv.module Logical GLSL450 {{{module}\n}}");
        crate::tests::check(&Invocation::of(&PASS), Settings::new(goal), &text, expected);
    }

    const ALIASES: &str = "!pair = !spirv.array<2 x f32> !data = !spirv.struct<(i32, !pair)> \
                           !buffer = !spirv.ptr<!data, StorageBuffer> !part = !spirv.ptr<!pair, StorageBuffer>";

    const PASSES_A_PART: &str = r#"
spirv.GlobalVariable @data : !buffer
spirv.func @first(%pair: !part) -> f32 "None" {
  %all = spirv.Load "StorageBuffer" %pair : !pair
  %first = spirv.CompositeExtract %all[0 : i32] : !pair
  spirv.ReturnValue %first : f32
}
spirv.func @main() "None" {
  %one = spirv.Constant 1 : i32
  %data = spirv.mlir.addressof @data : !buffer
  %pair = spirv.AccessChain %data[%one] : !buffer, i32 -> !part
  %first = spirv.FunctionCall @first(%pair) : (!part) -> f32
  spirv.Return
}"#;

    #[test]
    fn only_buffers_without_offsets_change() {
        let module = r#"
spirv.GlobalVariable @data : !buffer
spirv.GlobalVariable @shared : !spirv.ptr<!data, Workgroup>
spirv.GlobalVariable @written : !spirv.ptr<!spirv.struct<(f32 [8])>, Uniform>
spirv.func @main() "None" {
  %zero = spirv.Constant 0 : i32
  %data = spirv.mlir.addressof @data : !buffer
  %count = spirv.AccessChain %data[%zero] : !buffer, i32 -> !spirv.ptr<i32, StorageBuffer>
  spirv.Return
}"#;
        check(
            Goal::LikeMlir,
            module,
            expect![[r#"
            module {
              spirv.module Logical GLSL450 {
                spirv.GlobalVariable @data : !spirv.ptr<!spirv.struct<(i32 [0], !spirv.array<2 x f32, stride=4> [4])>, StorageBuffer>
                spirv.GlobalVariable @shared : !spirv.ptr<!spirv.struct<(i32, !spirv.array<2 x f32>)>, Workgroup>
                spirv.GlobalVariable @written : !spirv.ptr<!spirv.struct<(f32 [8])>, Uniform>
                spirv.func @main() "None" {
                  %cst0_i32 = spirv.Constant 0 : i32
                  %data_addr = spirv.mlir.addressof @data : !spirv.ptr<!spirv.struct<(i32 [0], !spirv.array<2 x f32, stride=4> [4])>, StorageBuffer>
                  %0 = spirv.AccessChain %data_addr[%cst0_i32] : !spirv.ptr<!spirv.struct<(i32 [0], !spirv.array<2 x f32, stride=4> [4])>, StorageBuffer>, i32 -> !spirv.ptr<i32, StorageBuffer>
                  spirv.Return
                }
              }
            }
        "#]],
        );
    }

    #[test]
    fn only_the_complete_result_follows_pointers_to_aggregates() {
        check(
            Goal::LikeMlir,
            PASSES_A_PART,
            expect![[r#"
            // line 11: pass-failed: this op needs the buffer's type without a layout, and MLIR's pass does not change it; `opt --in-place` does
        "#]],
        );
        check(
            Goal::Complete,
            PASSES_A_PART,
            expect![[r#"
            module {
              spirv.module Logical GLSL450 {
                spirv.GlobalVariable @data : !spirv.ptr<!spirv.struct<(i32 [0], !spirv.array<2 x f32, stride=4> [4])>, StorageBuffer>
                spirv.func @first(%arg0: !spirv.ptr<!spirv.array<2 x f32, stride=4>, StorageBuffer>) -> f32 "None" {
                  %0 = spirv.Load "StorageBuffer" %arg0 : !spirv.array<2 x f32, stride=4>
                  %1 = spirv.CompositeExtract %0[0 : i32] : !spirv.array<2 x f32, stride=4>
                  spirv.ReturnValue %1 : f32
                }
                spirv.func @main() "None" {
                  %cst1_i32 = spirv.Constant 1 : i32
                  %data_addr = spirv.mlir.addressof @data : !spirv.ptr<!spirv.struct<(i32 [0], !spirv.array<2 x f32, stride=4> [4])>, StorageBuffer>
                  %0 = spirv.AccessChain %data_addr[%cst1_i32] : !spirv.ptr<!spirv.struct<(i32 [0], !spirv.array<2 x f32, stride=4> [4])>, StorageBuffer>, i32 -> !spirv.ptr<!spirv.array<2 x f32, stride=4>, StorageBuffer>
                  %1 = spirv.FunctionCall @first(%0) : (!spirv.ptr<!spirv.array<2 x f32, stride=4>, StorageBuffer>) -> f32
                  spirv.Return
                }
              }
            }
        "#]],
        );
    }

    #[test]
    fn whole_aggregates_are_rebuilt() {
        let module = r#"
spirv.func @swap(%pair: !part, %new: !pair) -> !pair "None" {
  %local = spirv.Variable : !spirv.ptr<!pair, Function>
  %old = spirv.Load "StorageBuffer" %pair : !pair
  spirv.Store "StorageBuffer" %pair, %new : !pair
  spirv.CopyMemory "Function" %local, "StorageBuffer" %pair ["Volatile"] : !pair
  spirv.ReturnValue %old : !pair
}"#;
        check(
            Goal::Complete,
            module,
            expect![[r#"
            module {
              spirv.module Logical GLSL450 {
                spirv.func @swap(%arg0: !spirv.ptr<!spirv.array<2 x f32, stride=4>, StorageBuffer>, %arg1: !spirv.array<2 x f32>) -> !spirv.array<2 x f32> "None" {
                  %0 = spirv.Variable : !spirv.ptr<!spirv.array<2 x f32>, Function>
                  %1 = spirv.Load "StorageBuffer" %arg0 : !spirv.array<2 x f32, stride=4>
                  %2 = spirv.CompositeExtract %1[0 : i32] : !spirv.array<2 x f32, stride=4>
                  %3 = spirv.CompositeExtract %1[1 : i32] : !spirv.array<2 x f32, stride=4>
                  %4 = spirv.CompositeConstruct %2, %3 : (f32, f32) -> !spirv.array<2 x f32>
                  %5 = spirv.CompositeExtract %arg1[0 : i32] : !spirv.array<2 x f32>
                  %6 = spirv.CompositeExtract %arg1[1 : i32] : !spirv.array<2 x f32>
                  %7 = spirv.CompositeConstruct %5, %6 : (f32, f32) -> !spirv.array<2 x f32, stride=4>
                  spirv.Store "StorageBuffer" %arg0, %7 : !spirv.array<2 x f32, stride=4>
                  %8 = spirv.Load "StorageBuffer" %arg0 ["Volatile"] : !spirv.array<2 x f32, stride=4>
                  %9 = spirv.CompositeExtract %8[0 : i32] : !spirv.array<2 x f32, stride=4>
                  %10 = spirv.CompositeExtract %8[1 : i32] : !spirv.array<2 x f32, stride=4>
                  %11 = spirv.CompositeConstruct %9, %10 : (f32, f32) -> !spirv.array<2 x f32>
                  spirv.Store "Function" %0, %11 ["Volatile"] : !spirv.array<2 x f32>
                  spirv.ReturnValue %4 : !spirv.array<2 x f32>
                }
              }
            }
        "#]],
        );
    }

    #[test]
    fn casts_that_only_dropped_a_layout_go() {
        let module = r#"
spirv.func @f(%laid: !spirv.ptr<!spirv.array<2 x f32, stride=4>, StorageBuffer>) -> !part "None" {
  %plain = spirv.Bitcast %laid : !spirv.ptr<!spirv.array<2 x f32, stride=4>, StorageBuffer> to !part
  spirv.ReturnValue %plain : !part
}"#;
        check(
            Goal::Complete,
            module,
            expect![[r#"
            module {
              spirv.module Logical GLSL450 {
                spirv.func @f(%arg0: !spirv.ptr<!spirv.array<2 x f32, stride=4>, StorageBuffer>) -> !spirv.ptr<!spirv.array<2 x f32, stride=4>, StorageBuffer> "None" {
                  spirv.ReturnValue %arg0 : !spirv.ptr<!spirv.array<2 x f32, stride=4>, StorageBuffer>
                }
              }
            }
        "#]],
        );
    }

    #[test]
    fn an_array_of_buffers_takes_no_stride() {
        check(
            Goal::Complete,
            "spirv.GlobalVariable @all : !spirv.ptr<!spirv.array<3 x !data>, Uniform>",
            expect![[r#"
            module {
              spirv.module Logical GLSL450 {
                spirv.GlobalVariable @all : !spirv.ptr<!spirv.array<3 x !spirv.struct<(i32 [0], !spirv.array<2 x f32, stride=16> [16])>>, Uniform>
              }
            }
        "#]],
        );
    }

    #[test]
    fn refusals() {
        check(
            Goal::Complete,
            "spirv.GlobalVariable @flag : !spirv.ptr<!spirv.struct<(i1)>, Uniform>",
            expect![[r#"
            // line 1: pass-failed: this buffer cannot be laid out: `i1` has no size in a buffer; store an integer and compare it with zero
        "#]],
        );
        check(
            Goal::LikeMlir,
            "spirv.GlobalVariable @g : !spirv.ptr<!spirv.struct<named, (i8)>, Uniform>",
            expect![[r#"
            // line 1: pass-failed: this buffer cannot be laid out: the named struct `!spirv.struct<named, (i8)>` needs its offsets and strides written out
        "#]],
        );
        let module = r#"
spirv.func @f(%p: !spirv.ptr<!spirv.array<99999 x i32>, StorageBuffer>, %v: !spirv.array<99999 x i32>) "None" {
  spirv.Store "StorageBuffer" %p, %v : !spirv.array<99999 x i32>
  spirv.Return
}"#;
        check(
            Goal::Complete,
            module,
            expect![[r#"
            // line 3: pass-failed: this moves a whole aggregate between two layouts, which would take more than 16384 ops; access its members instead
        "#]],
        );
    }
}
