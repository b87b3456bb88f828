//! `spirv-webgpu-prepare`: replaces the ops that WGSL lacks. WGSL assumes that no float is infinite or NaN.

use spirl_ir::OpKind::{self, *};
use spirl_ir::{Body, NewOp, Op, Type, ValueId};

use crate::context::Context;
use crate::emit::Emitter;
use crate::pass::Attempt;
use crate::rewrite::{Patterns, Replacement, Rewriter, Rewritten, rewrite_some};
use crate::{Pass, builder};

pub(super) static PASS: Pass = Pass {
    name: "spirv-webgpu-prepare",
    summary: "Expands wide products and carries, and makes tests for NaN and infinity false, as WebGPU needs.",
    options: &[],
    run: |body, cx| if body.root().kind() == Func { expand(body, cx) } else { cx.each_module(body, expand) },
};

fn expand(body: &mut Body, cx: &mut Context<'_>) -> Attempt {
    rewrite_some(body, cx, &mut WgslOps)
}

struct WgslOps;

impl Patterns for WgslOps {
    fn matches(&self, op: Op<'_>) -> bool {
        matches!(op.kind(), UMulExtended | SMulExtended | IAddCarry | IsNan | IsInf)
    }

    fn rewrite(&mut self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        let (kind, ty) = (rw.source().kind(), rw.result_type(0));
        if matches!(kind, IsNan | IsInf) {
            return Ok(Replacement::value(splat(&mut rw.emit, 0, &ty)));
        }
        let operands = [rw.operand(0), rw.operand(1)];
        let emit = &mut rw.emit;
        if emit.type_of(operands[0]).scalar().width() != Some(32) {
            return Err("WebGPU has only 32-bit integers".to_owned());
        }
        let words = if kind == IAddCarry { sum(emit, operands) } else { product(emit, operands, kind == SMulExtended) };
        Ok(Replacement::value(emit.value(NewOp::new(CompositeConstruct).operands(words).result(ty))))
    }
}

fn splat(emit: &mut Emitter<'_>, value: u64, ty: &Type) -> ValueId {
    emit.value(NewOp::constant(builder::splat(value, ty), ty.clone()))
}

fn apply(emit: &mut Emitter<'_>, kind: OpKind, lhs: ValueId, rhs: ValueId) -> ValueId {
    emit.value(NewOp::new(kind).operands([lhs, rhs]).result(emit.type_of(lhs)))
}

/// The sum and the carry. A sum has wrapped if it is below an operand.
fn sum(emit: &mut Emitter<'_>, [lhs, rhs]: [ValueId; 2]) -> [ValueId; 2] {
    let ty = emit.type_of(lhs);
    let [one, zero] = [1, 0].map(|value| splat(emit, value, &ty));
    let sum = apply(emit, IAdd, lhs, rhs);
    let has_wrapped = emit.value(NewOp::new(ULessThan).operands([sum, lhs]).result(ty.with_scalar(Type::BOOL)));
    [sum, emit.value(NewOp::new(Select).operands([has_wrapped, one, zero]).result(ty))]
}

/// The low and the high word, by long multiplication in digits of 16 bits. A digit's product and two more digits fit a word.
fn product(emit: &mut Emitter<'_>, operands: [ValueId; 2], is_signed: bool) -> [ValueId; 2] {
    let ty = emit.type_of(operands[0]);
    let [mask, width] = [0xffff, 16].map(|value| splat(emit, value, &ty));
    let [lhs, rhs] = operands.map(|word| {
        let mut digits = vec![apply(emit, BitwiseAnd, word, mask), apply(emit, ShiftRightLogical, word, width)];
        if is_signed {
            let extended = apply(emit, ShiftRightArithmetic, word, width);
            digits.extend([apply(emit, ShiftRightLogical, extended, width); 2]);
        }
        digits
    });
    // `None` is zero.
    let mut digits: [Option<ValueId>; 4] = [None; 4];
    let add =
        |emit: &mut Emitter<'_>, digit: Option<ValueId>, value| digit.map_or(value, |it| apply(emit, IAdd, it, value));
    for (i, &left) in lhs.iter().enumerate() {
        for (place, &right) in (i..digits.len()).zip(&rhs) {
            let partial = apply(emit, IMul, left, right);
            let total = add(emit, digits[place], partial);
            digits[place] = Some(apply(emit, BitwiseAnd, total, mask));
            if let Some(next) = digits.get_mut(place + 1) {
                let carry = apply(emit, ShiftRightLogical, total, width);
                *next = Some(add(emit, *next, carry));
            }
        }
    }
    let digits = digits.map(|digit| digit.expect("a product or a carry reaches each place"));
    [0, 2].map(|low| {
        let raised = apply(emit, ShiftLeftLogical, digits[low + 1], width);
        apply(emit, BitwiseOr, digits[low], raised)
    })
}

#[cfg(test)]
mod tests {
    use expect_test::expect;
    use spirl_ir::Attr;

    use super::*;
    use crate::passes::CANONICALIZE;
    use crate::tests::{check, verified};
    use crate::{Goal, Invocation, Pipeline, Settings};

    #[test]
    fn the_digits_fold_to_the_words_of_the_product() {
        let pipeline: Pipeline = [&PASS, &CANONICALIZE].into_iter().map(Invocation::of).collect();
        for (a, b) in [(-1, -1), (i32::MIN, i32::MAX), (0x1234_5678, -0x0fed_cba9), (0xffff, 0x1_0001)] {
            let unsigned = (u64::from(a as u32) * u64::from(b as u32)) as i64;
            for (op, product) in [("SMulExtended", i64::from(a) * i64::from(b)), ("UMulExtended", unsigned)] {
                let text = format!(
                    r#"spirv.module Logical GLSL450 {{ spirv.func @f() -> !spirv.struct<(i32, i32)> "None" {{
                      %a = spirv.Constant {a} : i32
                      %b = spirv.Constant {b} : i32
                      %r = spirv.{op} %a, %b : !spirv.struct<(i32, i32)>
                      spirv.ReturnValue %r : !spirv.struct<(i32, i32)>
                    }} }}"#
                );
                let part =
                    pipeline.run(&verified(&text).file().parts[0], Settings::new(Goal::Complete)).result.unwrap();
                let function = part.body.root().children().next().unwrap().resolved().children().next().unwrap();
                let pair = function.resolved().children().find(|op| op.kind() == CompositeConstruct).unwrap();
                let words: Vec<_> = pair.operands().map(|word| word.constant().and_then(Attr::as_int)).collect();
                assert_eq!(words, [Some(i64::from(product as i32)), Some(product >> 32)], "{op} {a} {b}");
            }
        }
    }

    #[test]
    fn carries_expand_and_no_float_is_special() {
        let text = r#"spirv.module Logical GLSL450 {
          spirv.func @f(%a: vector<2xi32>, %short: i16, %x: f32) -> i1 "None" {
            %0 = spirv.IAddCarry %a, %a : !spirv.struct<(vector<2xi32>, vector<2xi32>)>
            %1 = spirv.IAddCarry %short, %short : !spirv.struct<(i16, i16)>
            %2 = spirv.CompositeExtract %0[1 : i32] : !spirv.struct<(vector<2xi32>, vector<2xi32>)>
            %3 = spirv.IsNan %x : f32
            spirv.ReturnValue %3 : i1
          }
        }"#;
        check(
            &Invocation::of(&PASS),
            Settings::new(Goal::LikeMlir),
            text,
            expect![[r#"
            // line 4: pass-skipped: `spirv.IAddCarry` is not converted, because WebGPU has only 32-bit integers
            module {
              spirv.module Logical GLSL450 {
                spirv.func @f(%arg0: vector<2xi32>, %arg1: i16, %arg2: f32) -> i1 "None" {
                  %cst_vec_2xi32 = spirv.Constant dense<1> : vector<2xi32>
                  %cst_vec_2xi32_0 = spirv.Constant dense<0> : vector<2xi32>
                  %0 = spirv.IAdd %arg0, %arg0 : vector<2xi32>
                  %1 = spirv.ULessThan %0, %arg0 : vector<2xi32>
                  %2 = spirv.Select %1, %cst_vec_2xi32, %cst_vec_2xi32_0 : vector<2xi1>, vector<2xi32>
                  %3 = spirv.CompositeConstruct %0, %2 : (vector<2xi32>, vector<2xi32>) -> !spirv.struct<(vector<2xi32>, vector<2xi32>)>
                  %4 = spirv.IAddCarry %arg1, %arg1 : !spirv.struct<(i16, i16)>
                  %5 = spirv.CompositeExtract %3[1 : i32] : !spirv.struct<(vector<2xi32>, vector<2xi32>)>
                  %false = spirv.Constant false
                  spirv.ReturnValue %false : i1
                }
              }
            }
        "#]],
        );
    }
}
