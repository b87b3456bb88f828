//! `convert-func-to-spirv`: functions, calls and returns.

use spirl_ir::attrs::Record;
use spirl_ir::enums::{Decoration, FunctionControl, LinkageType, StorageClass};
use spirl_ir::types::Interned;
use spirl_ir::{Attr, Attrs, BlockId, Body, NewOp, OpKind, Type, keys};

use crate::context::Context;
use crate::convert::{Converted, Dialect, EMULATE_FLOATS, EMULATE_NARROW, SpirvRewriter, Values, convert_some};
use crate::pass::Attempt;
use crate::{Goal, Pass};

pub(super) static PASS: Pass = Pass {
    name: "convert-func-to-spirv",
    summary: "Converts `func.func`, `func.call` and `func.return` to SPIR-V.",
    options: &[EMULATE_NARROW, EMULATE_FLOATS],
    run: |body, cx| convert_with_callers(body, cx, &[&DIALECT]),
};

pub(super) static DIALECT: Dialect = Dialect::new("func", lower);

/// A function cannot change without its callers, which a selection of text may leave out.
pub(super) fn convert_with_callers(body: &mut Body, cx: &mut Context<'_>, dialects: &[&Dialect]) -> Attempt {
    match cx.settings.goal {
        Goal::Complete => cx.unfocused(|cx| convert_some(body, cx, dialects)),
        Goal::LikeMlir => convert_some(body, cx, dialects),
    }
}

fn lower(rewriter: &mut SpirvRewriter<'_>) -> Converted<Values> {
    match rewriter.source().kind() {
        OpKind::FuncFunc => {
            let (inputs, results) = signature(rewriter)?;
            entry_block(rewriter).map(|entry| rewriter.convert_arguments(entry)).transpose()?;
            make_spirv_function(rewriter, inputs, results);
            Ok(Values::new())
        }
        OpKind::FuncCall => lower_call(rewriter),
        OpKind::FuncReturn => lower_return(rewriter),
        _ => Err("SPIR-V has no functions as values".to_owned()),
    }
}

fn check_result_count(count: usize) -> Converted<()> {
    if count > 1 { Err("a SPIR-V function has one result at most".to_owned()) } else { Ok(()) }
}

/// The converted inputs and results of the function.
pub(super) fn signature(rewriter: &SpirvRewriter<'_>) -> Converted<(Vec<Type>, Vec<Type>)> {
    let ty = rewriter.source().function_type().ok_or("it has no signature")?;
    check_result_count(ty.results.len())?;
    let all = |types: &[Type]| types.iter().map(|ty| rewriter.types.value(ty)).collect::<Converted<Vec<Type>>>();
    Ok((all(&ty.inputs)?, all(&ty.results)?))
}

pub(super) fn entry_block(rewriter: &SpirvRewriter<'_>) -> Option<BlockId> {
    rewriter.source().entry_block().map(|entry| entry.id)
}

/// Changes all but the function's body.
pub(super) fn make_spirv_function(rewriter: &mut SpirvRewriter<'_>, inputs: Vec<Type>, results: Vec<Type>) {
    let is_complete = rewriter.types.goal == Goal::Complete;
    let is_declared = entry_block(rewriter).is_none();
    rewriter.emit.body.set_kind(rewriter.op, OpKind::Func);
    let attrs = rewriter.emit.body.attrs_mut(rewriter.op);
    let stays_a_call = is_complete && attrs.remove(keys::NO_INLINE).is_some();
    let control = if stays_a_call { FunctionControl::DontInline } else { FunctionControl::None };
    attrs.set(keys::FUNCTION_CONTROL, Attr::of_enum(control));
    let is_physical = |ty: &Type| ty.as_pointer().is_some_and(|ty| ty.class == StorageClass::PhysicalStorageBuffer);
    if inputs.iter().any(is_physical) {
        // Such a parameter must say whether it may alias, and a memref may.
        let mut all = argument_attrs(attrs, inputs.len());
        for (each, _) in all
            .iter_mut()
            .zip(&inputs)
            .filter(|(each, ty)| is_physical(ty) && each.get(keys::SPIRV_DECORATION).is_none())
        {
            each.set(keys::SPIRV_DECORATION, Attr::of_enum(Decoration::Aliased));
        }
        set_argument_attrs(attrs, all);
    }
    attrs.set(keys::FUNCTION_TYPE, Attr::Type(Type::function(inputs, results)));
    if let Some(name) = attrs.get(keys::SYM_NAME).filter(|_| is_complete && is_declared).cloned() {
        let fields = vec![(keys::LINKAGE_NAME, name), (keys::LINKAGE_TYPE, Attr::of_enum(LinkageType::Import))];
        attrs.set(
            keys::LINKAGE_ATTRIBUTES,
            Attr::Record(Interned::new(Record { mnemonic: "linkage_attributes", fields })),
        );
    }
}

/// The attributes of each argument, out of those of a function.
pub(super) fn argument_attrs(function: &Attrs, count: usize) -> Vec<Attrs> {
    let written = function.get(keys::ARG_ATTRS).and_then(Attr::as_array).unwrap_or_default();
    (0..count).map(|index| written.get(index).and_then(Attr::as_dict).cloned().unwrap_or_default()).collect()
}

pub(super) fn set_argument_attrs(function: &mut Attrs, all: Vec<Attrs>) {
    function.set(keys::ARG_ATTRS, Attr::array(all.into_iter().map(|each| Attr::Dict(Interned::new(each)))));
}

fn lower_call(rewriter: &mut SpirvRewriter<'_>) -> Converted<Values> {
    let op = rewriter.source();
    let is_complete = rewriter.types.goal == Goal::Complete;
    check_result_count(op.results().len())?;
    let attrs = op.attrs().iter().filter(|(name, _)| !is_complete || *name != keys::NO_INLINE);
    let mut call =
        attrs.fold(NewOp::new(OpKind::FunctionCall), |call, (name, value)| call.attr(name.clone(), value.clone()));
    if op.results().len() == 1 {
        call = call.result(rewriter.result_type(0)?);
    }
    let call = call.operands(rewriter.operands()?);
    let call = rewriter.emit.op(call);
    Ok(rewriter.emit.body.op(call).results().map(|result| result.id).collect())
}

pub(super) fn lower_return(rewriter: &mut SpirvRewriter<'_>) -> Converted<Values> {
    check_result_count(rewriter.source().operands().len())?;
    let operands = rewriter.operands()?;
    let kind = if operands.is_empty() { OpKind::Return } else { OpKind::ReturnValue };
    rewriter.emit.op(NewOp::new(kind).operands(operands));
    Ok(Values::new())
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;
    use crate::tests::{check, check_edits};
    use crate::{Invocation, Settings};

    #[test]
    fn an_edit_keeps_names_and_comments() {
        let text = "
func.func private @outside(f32)
// Its own successor.
func.func @next(%n: index) -> index attributes {no_inline} {
  %later = call @next(%n) : (index) -> index // again
  \"some.use\"(%n) : (index) -> ()
  return %later : index
}";
        check_edits(
            &Invocation::of(&PASS),
            Settings::new(Goal::Complete),
            text,
            expect![[r#"
            spirv.func @outside(f32) "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "outside", linkage_type = <Import>>, sym_visibility = "private"}
            // Its own successor.
            spirv.func @next(%n: i32) -> i32 "DontInline" {
              %n_cast = builtin.unrealized_conversion_cast %n : i32 to index
              %later = spirv.FunctionCall @next(%n) : (i32) -> i32 // again
              "some.use"(%n_cast) : (index) -> ()
              spirv.ReturnValue %later : i32
            }
        "#]],
        );
    }

    #[test]
    fn a_physical_pointer_may_alias() {
        let text = "func.func @f(%m: memref<f32, #spirv.storage_class<PhysicalStorageBuffer>>) { return }";
        check_edits(
            &Invocation::of(&PASS),
            Settings::new(Goal::Complete),
            text,
            expect![[r#"
            spirv.func @f(%m: !spirv.ptr<!spirv.struct<(!spirv.array<1 x f32, stride=4> [0])>, PhysicalStorageBuffer> {spirv.decoration = #spirv.decoration<Aliased>}) "None" { spirv.Return }
        "#]],
        );
    }

    #[test]
    fn what_spirv_cannot_say_stays() {
        let text = "func.func private @pair() -> (i32, i32)
                    func.func private @wide(i64)
                    func.func private @narrow(i8, f8E5M2, vector<1xf16>, tensor<2x3xf32>)";
        check(
            &Invocation::of(&PASS),
            Settings::new(Goal::LikeMlir),
            text,
            expect![[r#"
            // line 1: pass-skipped: `func.func` is not converted, because a SPIR-V function has one result at most
            // line 2: pass-skipped: `func.func` is not converted, because the target lacks the capability `Int64`
            module {
              func.func private @pair() -> (i32, i32)
              func.func private @wide(i64)
              spirv.func @narrow(i32, i8, f32, !spirv.array<6 x f32>) "None" attributes {sym_visibility = "private"}
            }
        "#]],
        );
    }
}
