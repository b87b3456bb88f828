//! `convert-cf-to-spirv`. A result that must compile also gets the selections and loops that its branches imply.

use spirl_ir::attrs::Elements;
use spirl_ir::ops::Traits;
use spirl_ir::types::Interned;
use spirl_ir::{Attr, BlockId, NewOp, Op, OpKind, Type, keys};

use super::convert_arith::calculator::{Calculator, Extension};
use crate::convert::{Converted, Dialect, EMULATE_FLOATS, EMULATE_NARROW, SpirvRewriter, Values, convert_some};
use crate::structurize::structurize;
use crate::{Goal, Pass};

pub(super) static PASS: Pass = Pass {
    name: "convert-cf-to-spirv",
    summary: "Converts the branches of the `cf` dialect to those of SPIR-V.",
    options: &[EMULATE_NARROW, EMULATE_FLOATS],
    run: |body, cx| convert_some(body, cx, &[&DIALECT]),
};

pub(super) static DIALECT: Dialect = Dialect::new("cf", lower).then(|body, cx| match cx.settings.goal {
    Goal::Complete => structurize(body),
    Goal::LikeMlir => Ok(()),
});

fn lower(rw: &mut SpirvRewriter<'_>) -> Converted<Values> {
    if rw.source().kind() == OpKind::CfAssert {
        return assertion(rw.source());
    }
    let converted = Calculator::run(rw, |c| {
        let branch = match c.op().kind() {
            OpKind::CfBranch => NewOp::new(OpKind::Branch),
            OpKind::CfCondBranch => conditional(c)?,
            _ => switch(c)?,
        };
        c.op().uses().iter().try_for_each(|&used| c.rw.types.value(c.op().body.value(used).ty()).map(drop))?;
        Ok(finish(c.rw, branch))
    });
    converted.or_else(|reason| keep(rw).ok_or(reason))
}

/// To drop one that may fail would let the kernel go on where it was meant to stop.
fn assertion(op: Op<'_>) -> Converted<Values> {
    let constant = op.operand(0).defining_op().filter(|source| source.is(Traits::CONSTANT));
    match constant.and_then(|constant| constant.attr(keys::VALUE)?.as_int()) {
        Some(truth) if truth != 0 => Ok(Values::new()),
        _ => Err("SPIR-V has no way to stop a kernel with a message; guard the work with `scf.if` instead".into()),
    }
}

/// Adds the edges. Each block whose arguments can all be converted has them converted.
fn finish(rw: &mut SpirvRewriter<'_>, mut branch: NewOp) -> Values {
    let edges = rw.source().successors().map(|edge| (edge.block.id, Values::from_slice(edge.arguments)));
    for (block, old) in edges.collect::<Vec<(BlockId, Values)>>() {
        let new = rw.convert_arguments(block).and_then(|()| old.iter().map(|&each| rw.value(each)).collect());
        branch = branch.successor(block, new.unwrap_or(old));
    }
    rw.emit.op(branch);
    Values::new()
}

/// A branch that stays must still pass new types to a block that other branches may convert.
fn keep(rw: &mut SpirvRewriter<'_>) -> Option<Values> {
    let op = rw.source();
    op.successors().find(|edge| {
        let old = edge.arguments.iter().map(|&each| op.body.value(each).ty());
        let new: Converted<Vec<Type>> = old.clone().map(|ty| rw.types.value(ty)).collect();
        new.is_ok_and(|new| old.ne(&new))
    })?;
    let bare = NewOp::new(op.kind()).operands(op.operands().map(|operand| operand.id));
    let copy = op.attrs().iter().fold(bare, |copy, (name, attr)| copy.attr(name.clone(), attr.clone()));
    rw.emit.ops.clear();
    Some(finish(rw, copy))
}

fn conditional(c: &mut Calculator<'_, '_>) -> Converted<NewOp> {
    let branch = NewOp::new(OpKind::BranchConditional).operands([c.rw.operand(0)?]);
    // MLIR drops the weights, and SPIR-V does not allow two zeros.
    Ok(match c.op().attr(keys::BRANCH_WEIGHTS).filter(|_| !c.is_like_mlir()) {
        Some(Attr::DenseArray(weights)) if weights.bits.len() == 2 && weights.bits != [0, 0] => {
            branch.attr(keys::BRANCH_WEIGHTS, Attr::array(weights.bits.iter().map(|&weight| Attr::i32(weight as i32))))
        }
        _ => branch,
    })
}

fn switch(c: &mut Calculator<'_, '_>) -> Converted<NewOp> {
    // Cases are held with their sign extended, except those of `i1`.
    let extension = if c.bits(c.op().operand_type(0)) == 1 { Extension::Zero } else { Extension::Sign };
    let selector = c.integer(0, extension)?;
    let branch = NewOp::new(OpKind::Switch).operands([selector]);
    let Some(Attr::Dense(cases)) = c.op().attr(keys::CASE_VALUES) else { return Ok(branch) };
    let ty = Type::vector(c.op().successors().len() as u32 - 1, c.ty(selector));
    Ok(branch.attr(keys::LITERALS, Attr::Dense(Interned::new(Elements { ty, bits: cases.bits.clone() }))))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::PASS;
    use crate::tests::{check, check_edits};
    use crate::{Goal, Invocation, Settings};

    const COUNTING: &str = "
func.func @f(%n: index, %again: i1) -> index {
  cf.br ^head(%n : index)
^head(%i: index):
  // Once more?
  cf.cond_br %again, ^head(%i : index), ^done
^done:
  return %n : index
}";

    #[test]
    fn only_an_assertion_that_holds_is_dropped() {
        let text = r#"
func.func @f(%c: i1) {
  %true = arith.constant true
  cf.assert %true, "never"
  cf.assert %c, "maybe"
  return
}"#;
        check(
            &Invocation::of(&PASS),
            Settings::new(Goal::LikeMlir),
            text,
            expect![[r#"
                // line 5: pass-skipped: `cf.assert` is not converted, because SPIR-V has no way to stop a kernel with a message; guard the work with `scf.if` instead
                module {
                  func.func @f(%arg0: i1) {
                    %true = arith.constant true
                    cf.assert %arg0, "maybe"
                    return
                  }
                }
            "#]],
        );
    }

    #[test]
    fn blocks_take_converted_types() {
        check(
            &Invocation::of(&PASS),
            Settings::new(Goal::LikeMlir),
            COUNTING,
            expect![[r#"
            module {
              func.func @f(%arg0: index, %arg1: i1) -> index {
                %0 = builtin.unrealized_conversion_cast %arg0 : index to i32
                spirv.Branch ^bb1(%0 : i32)
              ^bb1(%1: i32):  // 2 preds: ^bb0, ^bb1
                spirv.BranchConditional %arg1, ^bb1(%1 : i32), ^bb2
              ^bb2:  // pred: ^bb1
                return %arg0 : index
              }
            }
        "#]],
        );
    }

    #[test]
    fn an_edit_is_structured() {
        check_edits(
            &Invocation::of(&PASS),
            Settings::new(Goal::Complete),
            COUNTING,
            expect![[r#"
            func.func @f(%n: index, %again: i1) -> index {
              %next = spirv.Variable : !spirv.ptr<i32, Function>
              %i_var = spirv.Variable : !spirv.ptr<i32, Function>
              %n_cast = builtin.unrealized_conversion_cast %n : index to i32
              spirv.Store "Function" %i_var, %n_cast : i32
              spirv.mlir.loop {
                spirv.Branch ^header
              ^header:
                spirv.Branch ^body
              ^body:
                %i = spirv.Load "Function" %i_var : i32
                spirv.mlir.selection {
                  // Once more?
                  spirv.BranchConditional %again, ^head, ^done
                ^head:
                  spirv.Store "Function" %i_var, %i : i32
                  %block1 = spirv.Constant 1 : i32
                  spirv.Store "Function" %next, %block1 : i32
                  spirv.Branch ^merge_1
                ^done:
                  %block2 = spirv.Constant 2 : i32
                  spirv.Store "Function" %next, %block2 : i32
                  spirv.Branch ^merge_1
                ^merge_1:
                  spirv.mlir.merge
                }
                %target = spirv.Load "Function" %next : i32
                %block1_1 = spirv.Constant 1 : i32
                %is_next = spirv.IEqual %target, %block1_1 : i32
                spirv.BranchConditional %is_next, ^continue, ^merge
              ^continue:
                spirv.Branch ^header
              ^merge:
                spirv.mlir.merge
              }
              return %n : index
            }
        "#]],
        );
    }

    #[test]
    fn a_switch_on_an_emulated_integer_sees_only_its_bits() {
        let text = "
func.func @f(%x: i8) {
  cf.switch %x : i8, [default: ^other, -1: ^done]
^other:
  cf.br ^done
^done:
  return
}";
        check(
            &Invocation::of(&PASS),
            Settings::new(Goal::LikeMlir),
            text,
            expect![[r#"
            module {
              func.func @f(%arg0: i8) {
                %0 = builtin.unrealized_conversion_cast %arg0 : i8 to i32
                %cst24_i32 = spirv.Constant 24 : i32
                %1 = spirv.ShiftLeftLogical %0, %cst24_i32 : i32, i32
                %2 = spirv.ShiftRightArithmetic %1, %cst24_i32 : i32, i32
                spirv.Switch %2 : i32, [
                  default: ^bb1,
                  4294967295: ^bb2
                ]
              ^bb1:  // pred: ^bb0
                spirv.Branch ^bb2
              ^bb2:  // 2 preds: ^bb0, ^bb1
                return
              }
            }
        "#]],
        );
    }

    #[test]
    fn a_branch_that_stays_agrees_with_those_that_do_not() {
        let text = "
func.func @f(%n: index, %t: tensor<?xf32>, %c: i1) {
  cf.br ^head(%n : index)
^head(%i: index):
  cf.cond_br %c, ^head(%i : index), ^done(%t : tensor<?xf32>)
^done(%u: tensor<?xf32>):
  return
}";
        check(
            &Invocation::of(&PASS),
            Settings::new(Goal::LikeMlir),
            text,
            expect![[r#"
            module {
              func.func @f(%arg0: index, %arg1: tensor<?xf32>, %arg2: i1) {
                %0 = builtin.unrealized_conversion_cast %arg0 : index to i32
                spirv.Branch ^bb1(%0 : i32)
              ^bb1(%1: i32):  // 2 preds: ^bb0, ^bb1
                cf.cond_br %arg2, ^bb1(%1 : i32), ^bb2(%arg1 : tensor<?xf32>)
              ^bb2(%2: tensor<?xf32>):  // pred: ^bb1
                return
              }
            }
        "#]],
        );
    }

    #[test]
    fn a_loop_with_two_ways_in_is_refused() {
        let text = "
func.func @f(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
}";
        check(
            &Invocation::of(&PASS),
            Settings::new(Goal::Complete),
            text,
            expect![[r#"
            // line 5: pass-failed: this branch closes a loop that can be entered both at `^b` and elsewhere, and a loop of SPIR-V has one way in
        "#]],
        );
    }
}
