//! The ops of `arith` and `index`.

use expect_test::expect;

use super::super::CANONICALIZE;
use crate::tests::check_edits;
use crate::{Goal, Invocation, Settings};

#[track_caller]
fn check(text: &str, expected: expect_test::Expect) {
    check_edits(&Invocation::of(&CANONICALIZE), Settings::new(Goal::Complete), text, expected);
}

#[test]
fn integers_fold_and_their_constants_come_together() {
    check(
        "
func.func @f(%x: i32, %y: i32) -> (i32, i32, i32, i1, vector<2xi8>) {
  %c3 = arith.constant 3 : i32
  %minus = arith.constant -1 : i32
  %nine = arith.muli %c3, %c3 : i32
  %a = arith.addi %c3, %x overflow<nsw> : i32
  %sum = arith.addi %a, %nine overflow<nsw, nuw> : i32
  %b = arith.muli %y, %minus : i32
  %difference = arith.addi %x, %b : i32
  %same = arith.addi %difference, %y : i32
  %less = arith.cmpi slt, %c3, %x : i32
  %true = arith.constant true
  %not_less = arith.xori %less, %true : i1
  %v = arith.constant dense<[100, -7]> : vector<2xi8>
  %twice = arith.addi %v, %v : vector<2xi8>
  return %sum, %difference, %same, %not_less, %twice : i32, i32, i32, i1, vector<2xi8>
}",
        expect![[r#"
            func.func @f(%x: i32, %y: i32) -> (i32, i32, i32, i1, vector<2xi8>) {
              %c3 = arith.constant 3 : i32
              %folded = arith.constant 12 : i32
              %sum = arith.addi %x, %folded overflow<nsw> : i32
              %difference = arith.subi %x, %y : i32
              %not_less = arith.cmpi sle, %x, %c3 : i32
              %twice = arith.constant dense<[-56, -14]> : vector<2xi8>
              return %sum, %difference, %x, %not_less, %twice : i32, i32, i32, i1, vector<2xi8>
            }
        "#]],
    );
}

#[test]
fn what_is_undefined_or_depends_on_the_width_of_index_stays() {
    check(
        "
func.func @f(%i: index, %w: i64) -> (index, index, index, i1, index, i64, i64) {
  %zero = index.constant 0
  %two = index.constant 2
  %minus = index.constant -8
  %signed = index.divs %minus, %two
  %unsigned = arith.divui %minus, %two : index
  %undefined = index.divs %two, %zero
  %less = index.cmp slt(%minus, %two)
  %narrow = arith.index_cast %i : index to i16
  %cut = arith.index_cast %narrow : i16 to index
  %index = arith.index_cast %w : i64 to index
  %maybe_cut = arith.index_cast %index : index to i64
  %extended = arith.index_castui %minus : index to i64
  return %signed, %unsigned, %undefined, %less, %cut, %maybe_cut, %extended : index, index, index, i1, index, i64, i64
}",
        expect![[r#"
            func.func @f(%i: index, %w: i64) -> (index, index, index, i1, index, i64, i64) {
              %zero = index.constant 0
              %two = index.constant 2
              %minus = index.constant -8
              %signed = index.constant -4
              %unsigned = arith.divui %minus, %two : index
              %undefined = index.divs %two, %zero
              %less = index.bool.constant true
              %narrow = arith.index_cast %i : index to i16
              %cut = arith.index_cast %narrow : i16 to index
              %index = arith.index_cast %w : i64 to index
              %maybe_cut = arith.index_cast %index : index to i64
              %extended = arith.index_castui %minus : index to i64
              return %signed, %unsigned, %undefined, %less, %cut, %maybe_cut, %extended : index, index, index, i1, index, i64, i64
            }
        "#]],
    );
}

#[test]
fn floats_keep_their_rounding_and_their_zeros() {
    check(
        "
func.func @f(%x: f32) -> (f16, f32, f32, f32, i1, i32) {
  %big = arith.constant 2048.0 : f16
  %one = arith.constant 1.0 : f16
  %rounded = arith.addf %big, %one : f16
  %zero = arith.constant 0.0 : f32
  %minus_zero = arith.negf %zero : f32
  %same = arith.addf %x, %minus_zero : f32
  %unsigned_zero = arith.addf %x, %zero : f32
  %nan = arith.divf %zero, %zero : f32
  %equal = arith.cmpf oeq, %zero, %minus_zero : f32
  %whole = arith.fptosi %big : f16 to i32
  return %rounded, %same, %unsigned_zero, %nan, %equal, %whole : f16, f32, f32, f32, i1, i32
}",
        expect![[r#"
            func.func @f(%x: f32) -> (f16, f32, f32, f32, i1, i32) {
              %rounded = arith.constant 2.048000e+03 : f16
              %zero = arith.constant 0.0 : f32
              %unsigned_zero = arith.addf %x, %zero : f32
              %nan = arith.divf %zero, %zero : f32
              %equal = arith.constant true
              %whole = arith.constant 2048 : i32
              return %rounded, %x, %unsigned_zero, %nan, %equal, %whole : f16, f32, f32, f32, i1, i32
            }
        "#]],
    );
}
