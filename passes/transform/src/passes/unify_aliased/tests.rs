use expect_test::{Expect, expect};

use super::PASS;
use crate::tests::check_edits;
use crate::{Goal, Invocation, Settings};

/// A module in which `@a` and `@b` share a binding, and `%p` leads into `@b` by `indices`.
#[track_caller]
fn check([a, b]: [&str; 2], indices: &str, accessed: &str, access: &str, expected: Expect) {
    let types = ["i32"; 3][..indices.split(',').count()].join(", ");
    let text = format!(
        r#"!a = !spirv.ptr<!spirv.struct<(!spirv.rtarray<{a}> [0])>, StorageBuffer>
!b = !spirv.ptr<!spirv.struct<(!spirv.rtarray<{b}> [0])>, StorageBuffer>
spirv.module Logical GLSL450 {{
  spirv.GlobalVariable @a bind(0, 1) {{aliased, non_writable}} : !a
  spirv.GlobalVariable @b bind(0, 1) {{aliased, coherent}} : !b
  spirv.func @f(%i: i32, %x: {accessed}) "None" {{
    %0 = spirv.Constant 0 : i32
    %b = spirv.mlir.addressof @b : !b
    %p = spirv.AccessChain %b[{indices}] : !b, {types} -> !spirv.ptr<{accessed}, StorageBuffer>
    {access} : {accessed}
    spirv.Return
  }}
  spirv.EntryPoint "GLCompute" @f, @b, @a
}}"#
    );
    check_edits(&Invocation::of(&PASS), Settings::new(Goal::Complete), &text, expected);
}

const LOAD: &str = r#"%v = spirv.Load "StorageBuffer" %p ["Volatile"]"#;
const STORE: &str = r#"spirv.Store "StorageBuffer" %p, %x"#;

#[test]
fn a_wide_scalar_starts_at_its_own_component() {
    check(
        ["vector<4xf32>", "i64"],
        "%0, %i",
        "i64",
        LOAD,
        expect![[r#"
        !a = !spirv.ptr<!spirv.struct<(!spirv.rtarray<vector<4xf32>> [0])>, StorageBuffer>
        !b = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i64> [0])>, StorageBuffer>
        spirv.module Logical GLSL450 {
          spirv.GlobalVariable @a bind(0, 1) {coherent} : !a
          spirv.func @f(%i: i32, %x: i64) "None" {
            %0 = spirv.Constant 0 : i32
            %b = spirv.mlir.addressof @a : !a
            %c2 = spirv.Constant 2 : i32
            %index = spirv.IMul %i, %c2 : i32
            %c4 = spirv.Constant 4 : i32
            %vector_index = spirv.SDiv %index, %c4 : i32
            %component = spirv.SMod %index, %c4 : i32
            %p = spirv.AccessChain %b[%0, %vector_index, %component] : !a, i32, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
            %piece = spirv.Load "StorageBuffer" %p ["Volatile"] : f32
            %c1 = spirv.Constant 1 : i32
            %next = spirv.IAdd %component, %c1 : i32
            %piece_1 = spirv.AccessChain %b[%0, %vector_index, %next] : !a, i32, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
            %piece_2 = spirv.Load "StorageBuffer" %piece_1 ["Volatile"] : f32
            %pieces = spirv.CompositeConstruct %piece, %piece_2 : (f32, f32) -> vector<2xf32>
            %v = spirv.Bitcast %pieces : vector<2xf32> to i64
            spirv.Return
          }
          spirv.EntryPoint "GLCompute" @f, @a
        }
    "#]],
    );
}

#[test]
fn a_vector_is_joined_from_narrower_ones() {
    check(
        ["vector<2xf16>", "vector<2xi32>"],
        "%0, %i",
        "vector<2xi32>",
        LOAD,
        expect![[r#"
        !a = !spirv.ptr<!spirv.struct<(!spirv.rtarray<vector<2xf16>> [0])>, StorageBuffer>
        !b = !spirv.ptr<!spirv.struct<(!spirv.rtarray<vector<2xi32>> [0])>, StorageBuffer>
        spirv.module Logical GLSL450 {
          spirv.GlobalVariable @a bind(0, 1) {coherent} : !a
          spirv.func @f(%i: i32, %x: vector<2xi32>) "None" {
            %0 = spirv.Constant 0 : i32
            %b = spirv.mlir.addressof @a : !a
            %c2 = spirv.Constant 2 : i32
            %index = spirv.IMul %i, %c2 : i32
            %p = spirv.AccessChain %b[%0, %index] : !a, i32, i32 -> !spirv.ptr<vector<2xf16>, StorageBuffer>
            %piece = spirv.Load "StorageBuffer" %p ["Volatile"] : vector<2xf16>
            %c1 = spirv.Constant 1 : i32
            %next = spirv.IAdd %index, %c1 : i32
            %piece_1 = spirv.AccessChain %b[%0, %next] : !a, i32, i32 -> !spirv.ptr<vector<2xf16>, StorageBuffer>
            %piece_2 = spirv.Load "StorageBuffer" %piece_1 ["Volatile"] : vector<2xf16>
            %part = spirv.Bitcast %piece : vector<2xf16> to i32
            %part_1 = spirv.Bitcast %piece_2 : vector<2xf16> to i32
            %v = spirv.CompositeConstruct %part, %part_1 : (i32, i32) -> vector<2xi32>
            spirv.Return
          }
          spirv.EntryPoint "GLCompute" @f, @a
        }
    "#]],
    );
}

#[test]
fn a_component_is_stored_where_it_lies() {
    check(
        ["vector<2xf32>", "vector<4xi32>"],
        "%0, %i, %i",
        "i32",
        STORE,
        expect![[r#"
        !a = !spirv.ptr<!spirv.struct<(!spirv.rtarray<vector<2xf32>> [0])>, StorageBuffer>
        !b = !spirv.ptr<!spirv.struct<(!spirv.rtarray<vector<4xi32>> [0])>, StorageBuffer>
        spirv.module Logical GLSL450 {
          spirv.GlobalVariable @a bind(0, 1) {coherent} : !a
          spirv.func @f(%i: i32, %x: i32) "None" {
            %0 = spirv.Constant 0 : i32
            %b = spirv.mlir.addressof @a : !a
            %c4 = spirv.Constant 4 : i32
            %index = spirv.IMul %i, %c4 : i32
            %index_1 = spirv.IAdd %index, %i : i32
            %c2 = spirv.Constant 2 : i32
            %vector_index = spirv.SDiv %index_1, %c2 : i32
            %component = spirv.SMod %index_1, %c2 : i32
            %p = spirv.AccessChain %b[%0, %vector_index, %component] : !a, i32, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
            %bits = spirv.Bitcast %x : i32 to f32
            spirv.Store "StorageBuffer" %p, %bits : f32
            spirv.Return
          }
          spirv.EntryPoint "GLCompute" @f, @a
        }
    "#]],
    );
}

#[test]
fn what_cannot_be_split_is_a_failure() {
    check(
        ["i32", "i64"],
        "%0, %i",
        "i64",
        STORE,
        expect![[r#"
        // line 10: pass-failed: failed to legalize operation 'spirv.Store', because a store of `i64` would be several of `i32`
    "#]],
    );
    check(
        ["f32", "i32"],
        "%0, %i",
        "i32",
        "%q = spirv.Bitcast %p : !spirv.ptr<i32, StorageBuffer> to !a //",
        expect![[r#"
            // line 10: pass-failed: failed to legalize operation 'spirv.Bitcast', because only an element that is loaded or stored can change its type
        "#]],
    );
}

#[test]
fn arrays_with_gaps_stay_apart() {
    check(
        ["f32, stride=16", "i32"],
        "%0, %i",
        "i32",
        LOAD,
        expect![[r#"
        // line 4: pass-skipped: the buffers of this binding stay apart, because `@a` has gaps between its elements
        !a = !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=16> [0])>, StorageBuffer>
        !b = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32> [0])>, StorageBuffer>
        spirv.module Logical GLSL450 {
          spirv.GlobalVariable @a bind(0, 1) {aliased, non_writable} : !a
          spirv.GlobalVariable @b bind(0, 1) {aliased, coherent} : !b
          spirv.func @f(%i: i32, %x: i32) "None" {
            %0 = spirv.Constant 0 : i32
            %b = spirv.mlir.addressof @b : !b
            %p = spirv.AccessChain %b[%0, %i] : !b, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
            %v = spirv.Load "StorageBuffer" %p ["Volatile"] : i32
            spirv.Return
          }
          spirv.EntryPoint "GLCompute" @f, @b, @a
        }
    "#]],
    );
}
