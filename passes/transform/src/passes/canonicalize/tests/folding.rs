//! Rules on single ops, and where constants go.

use expect_test::expect;
use spirl_syntax::{TextRange, TextSize};

use super::{CANONICALIZE, check};
use crate::tests::verified;
use crate::{Goal, Invocation, Settings};

const SUMS: &str = "func.func @f(%x: i32) -> (i32, i32) {
  %two = spirv.Constant 2 : i32
  %scaled = spirv.IMul %two, %x : i32
  %again = spirv.Constant 2 : i32
  %four = spirv.IAdd %two, %again : i32
  return %scaled, %four : i32, i32
}";

#[test]
fn constants_move_to_the_start_and_to_the_right() {
    check(
        Goal::LikeMlir,
        SUMS,
        expect![[r#"
        module {
          func.func @f(%arg0: i32) -> (i32, i32) {
            %cst4_i32 = spirv.Constant 4 : i32
            %cst2_i32 = spirv.Constant 2 : i32
            %0 = spirv.IMul %arg0, %cst2_i32 : i32
            return %0, %cst4_i32 : i32, i32
          }
        }
    "#]],
    );
}

#[test]
fn an_edit_folds_an_op_where_it_stands() {
    check(
        Goal::Complete,
        SUMS,
        expect![[r#"
        module {
          func.func @f(%arg0: i32) -> (i32, i32) {
            %cst2_i32 = spirv.Constant 2 : i32
            %0 = spirv.IMul %arg0, %cst2_i32 : i32
            %cst4_i32 = spirv.Constant 4 : i32
            return %0, %cst4_i32 : i32, i32
          }
        }
    "#]],
    );
}

#[test]
fn only_ops_in_focus_change() {
    let cursor = TextSize::of(&SUMS[..SUMS.find("IAdd").unwrap()]);
    let settings = Settings { focus: Some(TextRange::empty(cursor)), ..Settings::new(Goal::Complete) };
    crate::tests::check(
        &Invocation::of(&CANONICALIZE),
        settings,
        SUMS,
        expect![[r#"
        module {
          func.func @f(%arg0: i32) -> (i32, i32) {
            %cst2_i32 = spirv.Constant 2 : i32
            %0 = spirv.IMul %cst2_i32, %arg0 : i32
            %cst2_i32_0 = spirv.Constant 2 : i32
            %cst4_i32 = spirv.Constant 4 : i32
            return %0, %cst4_i32 : i32, i32
          }
        }
    "#]],
    );
}

#[test]
fn too_few_rounds_fail_the_convergence_test() {
    let pass = Invocation::of(&CANONICALIZE).with("test-convergence", "").unwrap().with("max-iterations", "1").unwrap();
    crate::tests::check(
        &pass,
        Settings::new(Goal::LikeMlir),
        SUMS,
        expect![[r#"
        // line 1: pass-failed: this is still changing after `max-iterations=1`
    "#]],
    );
}

#[test]
fn identities_and_poison_leave_no_op() {
    let text = "func.func @f(%byte: i8, %b: i1) -> (i32, i1, i32) {
      %mask = spirv.Constant 255 : i32
      %one = spirv.Constant 1 : i32
      %true = spirv.Constant true
      %poison = ub.poison : i32
      %0 = spirv.UConvert %byte : i8 to i32
      %1 = spirv.BitwiseAnd %mask, %0 : i32
      %2 = spirv.SDiv %1, %one : i32
      %3 = spirv.SNegate %2 : i32
      %4 = spirv.SNegate %3 : i32
      %5 = spirv.Select %true, %4, %one : i1, i32
      %6 = spirv.ULessThan %0, %5 : i32
      %7 = spirv.LogicalOr %6, %b : i1
      %8 = spirv.IMul %poison, %5 : i32
      return %5, %7, %8 : i32, i1, i32
    }";
    check(
        Goal::LikeMlir,
        text,
        expect![[r#"
        module {
          func.func @f(%arg0: i8, %arg1: i1) -> (i32, i1, i32) {
            %0 = ub.poison : i32
            %1 = spirv.UConvert %arg0 : i8 to i32
            return %1, %arg1, %0 : i32, i1, i32
          }
        }
    "#]],
    );
}

#[test]
fn vectors_fold_by_lane_unless_one_lane_is_undefined() {
    let text = "func.func @f() -> (vector<2xi8>, vector<2xi8>) {
      %a = spirv.Constant dense<[100, 0]> : vector<2xi8>
      %b = spirv.Constant dense<100> : vector<2xi8>
      %sum = spirv.IAdd %a, %b : vector<2xi8>
      %less = spirv.SLessThan %sum, %a : vector<2xi8>
      %least = spirv.Select %less, %sum, %a : vector<2xi1>, vector<2xi8>
      %ratio = spirv.UDiv %b, %a : vector<2xi8>
      return %least, %ratio : vector<2xi8>, vector<2xi8>
    }";
    check(
        Goal::LikeMlir,
        text,
        expect![[r#"
        module {
          func.func @f() -> (vector<2xi8>, vector<2xi8>) {
            %cst_vec_2xi8 = spirv.Constant dense<[100, 0]> : vector<2xi8>
            %cst_vec_2xi8_0 = spirv.Constant dense<100> : vector<2xi8>
            %cst_vec_2xi8_1 = spirv.Constant dense<[-56, 0]> : vector<2xi8>
            %0 = spirv.UDiv %cst_vec_2xi8_0, %cst_vec_2xi8 : vector<2xi8>
            return %cst_vec_2xi8_1, %0 : vector<2xi8>, vector<2xi8>
          }
        }
    "#]],
    );
}

#[test]
fn two_ops_become_one() {
    let text = "!grid = !spirv.ptr<!spirv.array<2 x vector<2xf32>>, Function>
    func.func @f(%p: !grid, %i: i32, %d: f64) -> (f32, i32, vector<2xi32>, i1) {
      %row = spirv.AccessChain %p[%i] : !grid, i32 -> !spirv.ptr<vector<2xf32>, Function>
      %cell = spirv.AccessChain %row[%i] : !spirv.ptr<vector<2xf32>, Function>, i32 -> !spirv.ptr<f32, Function>
      %value = spirv.Load \"Function\" %cell : f32
      %twelve = spirv.Constant 12 : i32
      %three = spirv.Constant 3 : i32
      %0 = spirv.UMod %i, %twelve : i32
      %1 = spirv.UMod %0, %three : i32
      %2 = spirv.Bitcast %d : f64 to i64
      %3 = spirv.Bitcast %2 : i64 to vector<2xi32>
      %4 = spirv.IEqual %i, %1 : i32
      %5 = spirv.LogicalNot %4 : i1
      return %value, %1, %3, %5 : f32, i32, vector<2xi32>, i1
    }";
    check(
        Goal::LikeMlir,
        text,
        expect![[r#"
        module {
          func.func @f(%arg0: !spirv.ptr<!spirv.array<2 x vector<2xf32>>, Function>, %arg1: i32, %arg2: f64) -> (f32, i32, vector<2xi32>, i1) {
            %cst3_i32 = spirv.Constant 3 : i32
            %0 = spirv.AccessChain %arg0[%arg1, %arg1] : !spirv.ptr<!spirv.array<2 x vector<2xf32>>, Function>, i32, i32 -> !spirv.ptr<f32, Function>
            %1 = spirv.Load "Function" %0 : f32
            %2 = spirv.UMod %arg1, %cst3_i32 : i32
            %3 = spirv.Bitcast %arg2 : f64 to vector<2xi32>
            %4 = spirv.INotEqual %arg1, %2 : i32
            return %1, %2, %3, %4 : f32, i32, vector<2xi32>, i1
          }
        }
    "#]],
    );
}

#[test]
fn the_sum_comes_before_the_carry() {
    let text = "!pair = !spirv.struct<(i8, i8)>
    func.func @f(%x: i8) -> (!pair, !pair, !pair) {
      %zero = spirv.Constant 0 : i8
      %one = spirv.Constant 1 : i8
      %big = spirv.Constant 200 : i8
      %0 = spirv.IAddCarry %zero, %x : !pair
      %1 = spirv.UMulExtended %x, %one : !pair
      %2 = spirv.IAddCarry %big, %big : !pair
      return %0, %1, %2 : !pair, !pair, !pair
    }";
    check(
        Goal::LikeMlir,
        text,
        expect![[r#"
        module {
          func.func @f(%arg0: i8) -> (!spirv.struct<(i8, i8)>, !spirv.struct<(i8, i8)>, !spirv.struct<(i8, i8)>) {
            %cst1_i8 = spirv.Constant 1 : i8
            %cst-112_i8 = spirv.Constant -112 : i8
            %cst0_i8 = spirv.Constant 0 : i8
            %0 = spirv.CompositeConstruct %arg0, %cst0_i8 : (i8, i8) -> !spirv.struct<(i8, i8)>
            %1 = spirv.CompositeConstruct %arg0, %cst0_i8 : (i8, i8) -> !spirv.struct<(i8, i8)>
            %2 = spirv.Undef : !spirv.struct<(i8, i8)>
            %3 = spirv.CompositeInsert %cst-112_i8, %2[0 : i32] : i8 into !spirv.struct<(i8, i8)>
            %4 = spirv.CompositeInsert %cst1_i8, %3[1 : i32] : i8 into !spirv.struct<(i8, i8)>
            return %0, %1, %4 : !spirv.struct<(i8, i8)>, !spirv.struct<(i8, i8)>, !spirv.struct<(i8, i8)>
          }
        }
    "#]],
    );
}

#[test]
fn an_extract_looks_past_only_the_inserts_that_miss_it() {
    let text = "!rows = !spirv.array<2 x vector<2xf32>>
    func.func @f(%x: f32, %u: vector<2xf32>, %v: vector<2xf32>) -> (vector<2xf32>, vector<2xf32>, f32, i32) {
      %rows = spirv.CompositeConstruct %u, %v : (vector<2xf32>, vector<2xf32>) -> !rows
      %changed = spirv.CompositeInsert %x, %rows[0 : i32, 1 : i32] : f32 into !rows
      %hit = spirv.CompositeExtract %changed[0 : i32] : !rows
      %missed = spirv.CompositeExtract %changed[1 : i32] : !rows
      %same = spirv.CompositeExtract %changed[0 : i32, 1 : i32] : !rows
      %table = spirv.Constant dense<[1, 2, 3, 4]> : tensor<4xi32> : !spirv.array<2 x !spirv.array<2 x i32>>
      %third = spirv.CompositeExtract %table[1 : i32, 0 : i32] : !spirv.array<2 x !spirv.array<2 x i32>>
      return %hit, %missed, %same, %third : vector<2xf32>, vector<2xf32>, f32, i32
    }";
    check(
        Goal::LikeMlir,
        text,
        expect![[r#"
        module {
          func.func @f(%arg0: f32, %arg1: vector<2xf32>, %arg2: vector<2xf32>) -> (vector<2xf32>, vector<2xf32>, f32, i32) {
            %cst3_i32 = spirv.Constant 3 : i32
            %0 = spirv.CompositeConstruct %arg1, %arg2 : (vector<2xf32>, vector<2xf32>) -> !spirv.array<2 x vector<2xf32>>
            %1 = spirv.CompositeInsert %arg0, %0[0 : i32, 1 : i32] : f32 into !spirv.array<2 x vector<2xf32>>
            %2 = spirv.CompositeExtract %1[0 : i32] : !spirv.array<2 x vector<2xf32>>
            return %2, %arg2, %arg0, %cst3_i32 : vector<2xf32>, vector<2xf32>, f32, i32
          }
        }
    "#]],
    );
}

#[test]
fn a_specialization_keeps_its_op() {
    let text = "func.func @f() -> i32 {
      %one = spirv.Constant 1 : i32
      %two = spirv.SpecConstantOperation wraps \"spirv.IAdd\"(%one, %one) : (i32, i32) -> i32
      %unused = spirv.SpecConstantOperation wraps \"spirv.IMul\"(%one, %one) : (i32, i32) -> i32
      return %two : i32
    }";
    check(
        Goal::LikeMlir,
        text,
        expect![[r#"
        module {
          func.func @f() -> i32 {
            %cst1_i32 = spirv.Constant 1 : i32
            %0 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%cst1_i32, %cst1_i32) : (i32, i32) -> i32
            return %0 : i32
          }
        }
    "#]],
    );
}

#[test]
fn a_long_chain_folds_in_one_round() {
    let steps = (0..20_000).map(|n| format!("%{} = spirv.IAdd %{n}, %0 : i32\nspirv.Branch ^b{n}\n^b{n}:\n", n + 1));
    let steps: String = steps.collect();
    let text = format!("func.func @f() -> i32 {{\n%0 = spirv.Constant 1 : i32\n{steps}return %20000 : i32\n}}");
    let pass = Invocation::of(&CANONICALIZE).with("max-iterations", "1").unwrap();
    let part = pass.run(&verified(&text).file().parts[0], Settings::new(Goal::LikeMlir)).result.unwrap();
    let function = part.body.root().children().next().unwrap().resolved();
    let returned = function.children().next_back().unwrap().operand(0);
    assert_eq!(returned.constant(), Some(&spirl_ir::Attr::i32(20_001)));
}

#[test]
fn a_non_uniform_value_keeps_its_decoration() {
    let text = r#"!all = !spirv.ptr<!spirv.array<2 x !spirv.struct<(f32)>>, Uniform>
    !one = !spirv.ptr<!spirv.struct<(f32)>, Uniform>
    func.func @f(%all: !all, %i: i32) -> !spirv.ptr<f32, Uniform> {
      %zero = spirv.Constant 0 : i32
      %own = spirv.IAdd %i, %zero {non_uniform} : i32
      %one = "spirv.AccessChain"(%all, %own) {non_uniform} : (!all, i32) -> !one
      %member = spirv.AccessChain %one[%zero] : !one, i32 -> !spirv.ptr<f32, Uniform>
      return %member : !spirv.ptr<f32, Uniform>
    }"#;
    check(
        Goal::LikeMlir,
        text,
        expect![[r#"
        module {
          func.func @f(%arg0: !spirv.ptr<!spirv.array<2 x !spirv.struct<(f32)>>, Uniform>, %arg1: i32) -> !spirv.ptr<f32, Uniform> {
            %cst0_i32 = spirv.Constant 0 : i32
            %0 = spirv.IAdd %arg1, %cst0_i32 {non_uniform} : i32
            %1 = spirv.AccessChain %arg0[%0] {non_uniform} : !spirv.ptr<!spirv.array<2 x !spirv.struct<(f32)>>, Uniform>, i32 -> !spirv.ptr<!spirv.struct<(f32)>, Uniform>
            %2 = spirv.AccessChain %1[%cst0_i32] : !spirv.ptr<!spirv.struct<(f32)>, Uniform>, i32 -> !spirv.ptr<f32, Uniform>
            return %2 : !spirv.ptr<f32, Uniform>
          }
        }
    "#]],
    );
}
