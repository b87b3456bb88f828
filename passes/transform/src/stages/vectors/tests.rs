//! The form of what the stage writes, and its refusals. The backend's tests run it on a driver.

use expect_test::{Expect, expect};
use spirl_ir::print::{PrintOptions, print};

use crate::tests::verified;
use crate::{Goal, Invocation, Outcome, Settings};

/// The result, which must be valid, or else the refusal with its line.
#[track_caller]
fn lowered(text: &str) -> String {
    let analysis = verified(text);
    match Outcome::of(&analysis.file().parts[0], Settings::new(Goal::Complete), super::lower).result {
        Ok(part) => {
            let printed = print(&part, &PrintOptions::default());
            verified(&printed);
            printed
        }
        Err(failure) => format!("line {}: {}", text[..failure.range.start().into()].lines().count(), failure.message),
    }
}

#[track_caller]
fn check(text: &str, expected: Expect) {
    expected.assert_eq(&lowered(text));
}

/// How many loads and guards a function has, which is given `%m`, `%i`, `%p` and the constant `%c2`.
#[track_caller]
fn loads_and_guards(ops: &str) -> [usize; 2] {
    let head = "func.func @f(%m: memref<6x6xf32>, %i: index, %p: f32) {\n%c2 = arith.constant 2 : index";
    let lowered = lowered(&format!("{head}\n{ops}\nreturn\n}}"));
    ["memref.load", "scf.if"].map(|name| lowered.matches(name).count())
}

#[test]
fn rows_are_cut_after_four_lanes() {
    check(
        "func.func @f(%a: vector<2x5xf32>, %b: vector<f32>, %c: vector<3xf32>) -> vector<2x5xf32> {
           %0 = math.absf %a fastmath<nnan> : vector<2x5xf32>
           return %0 : vector<2x5xf32>
         }",
        expect![[r#"
            module {
              func.func @f(%arg0: vector<4xf32>, %arg1: f32, %arg2: vector<4xf32>, %arg3: f32, %arg4: f32, %arg5: vector<3xf32>) -> (vector<4xf32>, f32, vector<4xf32>, f32) {
                %0 = math.absf %arg0 fastmath<nnan> : vector<4xf32>
                %1 = math.absf %arg1 fastmath<nnan> : f32
                %2 = math.absf %arg2 fastmath<nnan> : vector<4xf32>
                %3 = math.absf %arg3 fastmath<nnan> : f32
                return %0, %1, %2, %3 : vector<4xf32>, f32, vector<4xf32>, f32
              }
            }

        "#]],
    );
}

#[test]
fn a_product_of_matrices_works_on_whole_rows() {
    check(
        r#"func.func @f(%a: vector<1x2xf32>, %b: vector<2x4xf32>, %c: vector<1x4xf32>) -> vector<1x4xf32> {
             %0 = vector.contract {
               indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
               iterator_types = ["parallel", "parallel", "reduction"]
             } %a, %b, %c : vector<1x2xf32>, vector<2x4xf32> into vector<1x4xf32>
             return %0 : vector<1x4xf32>
           }"#,
        expect![[r#"
            module {
              func.func @f(%arg0: vector<2xf32>, %arg1: vector<4xf32>, %arg2: vector<4xf32>, %arg3: vector<4xf32>) -> vector<4xf32> {
                %0 = vector.extract %arg0[0] : f32 from vector<2xf32>
                %1 = vector.broadcast %0 : f32 to vector<4xf32>
                %2 = arith.mulf %1, %arg1 : vector<4xf32>
                %3 = arith.addf %arg3, %2 : vector<4xf32>
                %4 = vector.extract %arg0[1] : f32 from vector<2xf32>
                %5 = vector.broadcast %4 : f32 to vector<4xf32>
                %6 = arith.mulf %5, %arg2 : vector<4xf32>
                %7 = arith.addf %3, %6 : vector<4xf32>
                return %7 : vector<4xf32>
              }
            }

        "#]],
    );
}

#[test]
fn only_lanes_in_doubt_are_guarded() {
    let read = |at: &str, attrs: &str| {
        loads_and_guards(&format!(
            "%0 = vector.transfer_read %m[{at}], %p {{{attrs}}} : memref<6x6xf32>, vector<2x5xf32>"
        ))
    };
    assert_eq!(read("%i, %i", "in_bounds = [true, true]"), [10, 0]);
    assert_eq!(read("%i, %i", "in_bounds = [false, true]"), [10, 2]);
    assert_eq!(read("%i, %i", ""), [10, 10]);
    assert_eq!(read("%c2, %c2", ""), [8, 0]);
    assert_eq!(read("%i, %i", "in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, 0)>"), [2, 0]);
}

#[test]
fn a_constant_mask_needs_no_guard() {
    let ops = "%mask = vector.constant_mask [1, 3] : vector<2x5xi1>
        %0 = vector.transfer_read %m[%i, %i], %p, %mask {in_bounds = [true, true]} : memref<6x6xf32>, vector<2x5xf32>";
    assert_eq!(loads_and_guards(ops), [3, 0]);
}

#[test]
fn a_row_in_memory_takes_a_power_of_two() {
    check(
        "func.func @f(%m: memref<?xvector<2x5xf32>, strided<[3], offset: 1>>, %same: memref<2xvector<3xf32>>) { return }",
        expect![[r#"
            module {
              func.func @f(%arg0: memref<?x2x8xf32, strided<[48, 8, 1], offset: 16>>, %arg1: memref<2xvector<3xf32>>) {
                return
              }
            }

        "#]],
    );
}

#[test]
fn limits_are_refused_at_their_line() {
    check(
        "func.func @f() {\n%0 = arith.constant dense<0> : vector<4096x4096xi8>\nreturn\n}",
        expect![
            "line 2: `arith.constant` is not converted, because `vector<4096x4096xi8>` has more than 16384 lanes, which is the most that spirl unrolls"
        ],
    );
    check(
        r#"func.func @f(%a: vector<64x64xf32>) {
             %0 = vector.contract {
               indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
               iterator_types = ["parallel", "parallel", "reduction"]
             } %a, %a, %a : vector<64x64xf32>, vector<64x64xf32> into vector<64x64xf32>
             return
           }"#,
        expect![
            "line 2: `vector.contract` is not converted, because it has more than 65536 products, which is the most that spirl unrolls"
        ],
    );
}

#[test]
fn what_has_no_lowering_is_refused_with_its_cause() {
    check(
        "func.func @f(%x: f32) {\n%0 = vector.broadcast %x : f32 to vector<[4]xf32>\nreturn\n}",
        expect![
            "line 2: `vector.broadcast` is not converted, because `vector<[4]xf32>` is scalable, and SPIR-V has only fixed lengths"
        ],
    );
    check(
        "func.func @f(%m: memref<64xi8>, %i: index, %p: i8) {
           %0 = vector.transfer_read %m[%i], %p : memref<64xi8>, vector<4xf32>
           return
         }",
        expect!["line 2: `vector.transfer_read` is not converted, because its memref holds `i8`, and its vector `f32`"],
    );
    check(
        "func.func @f(%m: memref<2x2xvector<8xf32>>) {
           %0 = memref.collapse_shape %m [[0, 1]] : memref<2x2xvector<8xf32>> into memref<4xvector<8xf32>>
           return
         }",
        expect![
            "line 2: `memref.collapse_shape` is not converted, because SPIR-V lacks the vectors in `memref<2x2xvector<8xf32>>`; use a memref of scalars"
        ],
    );
}

#[test]
fn an_unknown_op_is_blamed_and_not_its_neighbours() {
    let text = r#"gpu.module @m {
        gpu.func @f() kernel {
          %0 = "other.make"() : () -> vector<8xf32>
          %1 = arith.addf %0, %0 : vector<8xf32>
          "other.take"(%1) : (vector<8xf32>) -> ()
          gpu.return
        }
      }"#;
    let pass = Invocation::named("convert-gpu-to-spirv").unwrap();
    crate::tests::check(
        &pass,
        Settings::new(Goal::Complete),
        text,
        expect![[r#"
        // line 3: pass-failed: `other.make` is not converted, because spirl has no conversion for its dialect
    "#]],
    );
}
