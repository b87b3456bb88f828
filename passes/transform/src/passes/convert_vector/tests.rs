//! The shape of each lowering. The backend's tests run them on a device.

use expect_test::expect;

use super::PASS;
use crate::passes::convert_arith::tests::check;
use crate::{Goal, Invocation, Settings};

#[test]
fn lanes_move_by_shuffles() {
    check(
        &PASS,
        Goal::LikeMlir,
        "Shader",
        "vector<2xi32>",
        &[
            "vector.extract %a[1] : i32 from vector<2xi32>",
            "vector.extract %a[-1] : i32 from vector<2xi32>",
            "vector.shuffle %a, %b [3] : vector<2xi32>, vector<2xi32>",
            "vector.interleave %a, %b : vector<2xi32> -> vector<4xi32>",
            "vector.bitcast %a : vector<2xi32> to vector<2xf32>",
            "vector.bitcast %a : vector<2xi32> to vector<4xi16>",
            "vector.step : vector<2xindex>",
            "vector.broadcast %a : vector<2xi32> to vector<2x2xi32>",
            "vector.outerproduct %a, %b : vector<2xi32>, vector<2xi32>",
        ],
        expect![[r#"
            CompositeExtract(a)
            Undef()
            CompositeExtract(b)
            VectorShuffle(a, b)
            Bitcast(a)
            note: `vector.bitcast` is not converted, because the target lacks `i16`, and a wider type has other bits
            CompositeConstruct(0, 1)
            note: `vector.broadcast` is not converted, because SPIR-V has nothing to stand for `vector<2x2xi32>`
            note: `vector.outerproduct` is not converted, because SPIR-V has nothing like it; `compile` takes it apart first
        "#]],
    );
}

#[test]
fn a_strict_sum_starts_from_its_accumulator() {
    let sum = |flags: &str| {
        format!(
            "arith.constant 2.0 : f32\n%s = vector.reduction <add>, %a, %r {flags} : vector<2xf32> into f32\nsome.use %s"
        )
    };
    check(
        &PASS,
        Goal::LikeMlir,
        "Shader",
        "vector<2xf32>",
        &[&sum(""), &sum("fastmath<reassoc>")],
        expect![[r#"
        FAdd(FAdd(constant(), CompositeExtract(a)), CompositeExtract(a))
        FAdd(constant(), Dot(a, dense<1.000000e+00>))
    "#]],
    );
}

#[test]
fn an_extreme_keeps_or_passes_over_nan() {
    check(
        &PASS,
        Goal::LikeMlir,
        "Shader",
        "vector<2xf32>",
        &[
            "vector.reduction <maximumf>, %a fastmath<nsz> : vector<2xf32> into f32",
            "vector.reduction <maxnumf>, %a fastmath<nnan> : vector<2xf32> into f32",
        ],
        expect![[r#"
            Select(IsNan(CompositeExtract(a)), CompositeExtract(a), Select(IsNan(CompositeExtract(a)), CompositeExtract(a), GL.FMax(CompositeExtract(a), CompositeExtract(a))))
            GL.FMax(CompositeExtract(a), CompositeExtract(a))
        "#]],
    );
}

#[test]
fn a_masked_op_stays() {
    crate::tests::check_edits(
        &Invocation::of(&PASS),
        Settings::new(Goal::Complete),
        "func.func @f(%k: vector<2xi1>, %v: vector<2xi32>, %i: index) -> vector<3xi32> {
  %sum = vector.mask %k { vector.reduction <add>, %v : vector<2xi32> into i32 } : vector<2xi1> -> i32
  %three = vector.shuffle %v, %v [0, 1, 2] : vector<2xi32>, vector<2xi32>
  %r = vector.insert %sum, %three [%i] : i32 into vector<3xi32>
  return %r : vector<3xi32>
}",
        expect![[r#"
            // line 2: pass-skipped: `vector.mask` is not converted, because SPIR-V has nothing like it; `compile` takes it apart first
            // line 2: pass-skipped: `vector.reduction` is not converted, because it stands in a `vector.mask`
            func.func @f(%k: vector<2xi1>, %v: vector<2xi32>, %i: index) -> vector<3xi32> {
              %i_cast = builtin.unrealized_conversion_cast %i : index to i32
              %sum = vector.mask %k { vector.reduction <add>, %v : vector<2xi32> into i32 } : vector<2xi1> -> i32
              %three = spirv.VectorShuffle [0 : i32, 1 : i32, 2 : i32] %v, %v : vector<2xi32>, vector<2xi32> -> vector<3xi32>
              %cst3_i32 = spirv.Constant 3 : i32
              %0 = spirv.UGreaterThanEqual %i_cast, %cst3_i32 : i32
              %cst0_i32 = spirv.Constant 0 : i32
              %1 = spirv.Select %0, %cst0_i32, %i_cast : i1, i32
              %r = spirv.VectorInsertDynamic %sum, %three [%1] : vector<3xi32>, i32
              return %r : vector<3xi32>
            }
        "#]],
    );
}

#[test]
fn an_edit_moves_each_lane_by_itself() {
    crate::tests::check_edits(
        &Invocation::of(&PASS),
        Settings::new(Goal::Complete),
        "!buffer = memref<8xf32, #spirv.storage_class<StorageBuffer>>
func.func @f(%m: !buffer, %i: index) {
  %v = vector.load %m[%i] {alignment = 8} : !buffer, vector<2xf32>
  vector.store %v, %m[%i] : !buffer, vector<2xf32>
  return
}",
        expect![[r#"
            !buffer = memref<8xf32, #spirv.storage_class<StorageBuffer>>
            func.func @f(%m: !buffer, %i: index) {
              %i_cast = builtin.unrealized_conversion_cast %i : index to i32
              %m_ptr = builtin.unrealized_conversion_cast %m : !buffer to !spirv.ptr<!spirv.struct<(!spirv.array<8 x f32, stride=4> [0])>, StorageBuffer>
              %c0 = spirv.Constant 0 : i32
              %element = spirv.AccessChain %m_ptr[%c0, %i_cast] : !spirv.ptr<!spirv.struct<(!spirv.array<8 x f32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
              %word = spirv.Load "StorageBuffer" %element ["Aligned", 8] : f32
              %c1 = spirv.Constant 1 : i32
              %linear = spirv.IAdd %i_cast, %c1 : i32
              %element_1 = spirv.AccessChain %m_ptr[%c0, %linear] : !spirv.ptr<!spirv.struct<(!spirv.array<8 x f32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
              %word_1 = spirv.Load "StorageBuffer" %element_1 : f32
              %v = spirv.CompositeConstruct %word, %word_1 : (f32, f32) -> vector<2xf32>
              %c0_1 = spirv.Constant 0 : i32
              %lane = spirv.CompositeExtract %v[0 : i32] : vector<2xf32>
              %element_2 = spirv.AccessChain %m_ptr[%c0_1, %i_cast] : !spirv.ptr<!spirv.struct<(!spirv.array<8 x f32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
              spirv.Store "StorageBuffer" %element_2, %lane : f32
              %c1_1 = spirv.Constant 1 : i32
              %linear_1 = spirv.IAdd %i_cast, %c1_1 : i32
              %lane_1 = spirv.CompositeExtract %v[1 : i32] : vector<2xf32>
              %element_3 = spirv.AccessChain %m_ptr[%c0_1, %linear_1] : !spirv.ptr<!spirv.struct<(!spirv.array<8 x f32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
              spirv.Store "StorageBuffer" %element_3, %lane_1 : f32
              return
            }
        "#]],
    );
}
