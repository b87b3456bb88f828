use expect_test::{Expect, expect};
use spirl_ir::Severity;
use spirl_syntax::Tree;

use crate::Analysis;

/// The errors and warnings in a file, each after the text that it marks.
fn findings(text: &str) -> String {
    let mut shown = String::new();
    for each in Analysis::new(&Tree::parse(text), None).diagnostics() {
        if each.severity != Severity::Hint {
            shown += &format!("{} at {}: {}\n", each.code.name(), &text[each.range], each.message);
        }
    }
    shown
}

/// Each line is an op without its prefix and its operands, in which `[2xf32]` is short for a tensor type.
#[track_caller]
fn check(ops: &str, expected: Expect) {
    let mut shown = String::new();
    for line in ops.trim().lines() {
        let (head, types) = line.trim().rsplit_once(" : ").unwrap();
        let types = types.replace('[', "!spirv.arm.tensor<").replace(']', ">");
        let inputs: Vec<&str> = types.split_once(" -> ").unwrap().0.split(", ").collect();
        let values: Vec<String> = (0..inputs.len()).map(|n| format!("%in{n}")).collect();
        let arguments: Vec<String> = values.iter().zip(&inputs).map(|(value, ty)| format!("{value}: {ty}")).collect();
        let found = findings(&format!(
            "spirv.ARM.Graph @g({}) -> {first} {{
               %0 = spirv.Tosa.{head}{} {} : {types}
               spirv.ARM.GraphOutputs %in0 : {first}
             }}",
            arguments.join(", "),
            if head.contains('=') { "," } else { "" },
            values.join(", "),
            first = inputs[0],
        ));
        shown += if found.is_empty() { "fine\n" } else { &found };
    }
    expected.assert_eq(&shown.replace("!spirv.arm.tensor", ""));
}

#[test]
fn every_op_has_a_valid_use() {
    assert_eq!(findings(include_str!("../../../../../ir/fixtures/newest/tosa.mlir")), "");
}

#[test]
fn an_op_stands_in_a_graph() {
    crate::tests::check_newest(
        "%t: !spirv.arm.tensor<2xf32>",
        "
%0 = spirv.Tosa.Cos %t : !spirv.arm.tensor<2xf32> -> !spirv.arm.tensor<2xf32>
//   ^^^^^^^^^^^^^^ misplaced-op: in a `spirv.ARM.Graph`",
    );
}

#[test]
fn elements() {
    check(
        "Sub : [3xi16], [3xi16] -> [3xi16]
         Sub : [3xi32], [3xf32] -> [3xi32]
         Cast : [3xbf16] -> [3xf16]
         Cast : [3xf8E5M2] -> [3xbf16]
         Cast : [3xf8E5M2] -> [3xf8E4M3FN]
         Cast : [3xui8] -> [3xui8]
         Mul : [3xsi16], [3xsi16], [1xi8] -> [3xf32]
         MatMul : [1x2x3xbf16], [1x3x2xbf16], [1xbf16], [1xbf16] -> [1x2x2xf16]
         Table : [3xi16], [256xi16] -> [3xi32]
         AvgPool2D kernel = [1, 1], stride = [1, 1], pad = [0, 0, 0, 0], acc_type = <INT48> \
           : [1x1x1x1xf16], [1xf16], [1xf16] -> [1x1x1x1xf16]",
        expect![[r#"
            unsupported-type at <3xi16>: `spirv.Tosa.Sub` needs a tensor of `i32`, `f16`, `bf16` or `f32` as its input1, not `<3xi16>`
            inconsistent-types at <3xf32>: `input2` must hold `i32` as `input1` does, not `f32`
            inconsistent-types at <3xf16>: the result must hold `i8`, `i16`, `i32`, `f8E4M3FN`, `f8E5M2` or `f32` when `input` holds `bf16`, not `f16`
            fine
            inconsistent-types at <3xf8E4M3FN>: the result must hold `f16`, `bf16` or `f32` when `input` holds `f8E5M2`, not `f8E4M3FN`
            fine
            inconsistent-types at <3xf32>: the result must hold `i32` as a product of `si16`, not `f32`
            inconsistent-types at <1x2x2xf16>: the result must hold `f32` when `A` holds `bf16`, not `f16`
            tensor-shape at <256xi16>: `table` must have exactly 513 elements to look up `i16`
            wrong-attribute at <INT48>: `f16` is summed in `FP16` or `FP32`, not in `INT48`
        "#]],
    );
}

#[test]
fn bounds() {
    check(
        "Clamp min_val = -2 : i8, max_val = -2 : i8, nan_mode = <Ignore> : [3xi8] -> [3xi8]
         Clamp min_val = 1 : i8, max_val = -2 : i8, nan_mode = <Ignore> : [3xi8] -> [3xi8]
         Clamp min_val = 1 : i8, max_val = 2 : i16, nan_mode = <Ignore> : [3xi8] -> [3xi8]
         Clamp min_val = 1 : ui8, max_val = 2 : ui8, nan_mode = <Ignore> : [3xui8] -> [3xui8]
         Clamp min_val = 1.0 : f16, max_val = 0x7E00 : f16, nan_mode = <Ignore> : [3xf16] -> [3xf16]",
        expect![[r#"
            fine
            wrong-attribute at 1 : i8: `min_val` is above `max_val`
            wrong-attribute at 2 : i16: `max_val` must be a number of type `i8`
            inconsistent-types at <3xui8>: `input` must hold `i8` or `i16` to be compared with bounds, which have no sign, not `ui8`
            wrong-attribute at 0x7E00 : f16: `max_val` must not be a NaN
        "#]],
    );
}

#[test]
fn rescaling() {
    let op = |scale32: bool, per_channel: bool, is_unsigned: bool| {
        format!(
            "Rescale scale32 = {scale32}, rounding_mode = <SingleRound>, per_channel = {per_channel}, \
             input_unsigned = false, output_unsigned = {is_unsigned} \
             : [2x5xi32], [5xi16], [1xi8], [1xi32], [1xi8] -> [2x5xi8]\n"
        )
    };
    let ops = [op(true, true, false), op(false, true, true), op(false, false, false), op(false, true, false)];
    check(
        &ops.concat(),
        expect![[r#"
        inconsistent-types at <5xi16>: `multiplier` must hold `i32` when `scale32` is true, not `i16`
        inconsistent-types at <2x5xi32>: `input` must hold `i8` or `i16` when `output_unsigned` is true, not `i32`
        tensor-shape at <5xi16>: `multiplier` must have the size 1 in dimension 0 unless `per_channel` is true, not 5
        tensor-shape at <1xi8>: `shift` must have the size 5 in dimension 0 as `input` does in dimension 1, not 1
    "#]],
    );
}

#[test]
fn ranks_and_broadcasting() {
    check(
        "Sin : [*xf32] -> [*xf32]
         Sin : [1x1x1x1x1x1x1xf32] -> [1x1x1x1x1x1x1xf32]
         Sin : [5xf32] -> [?xf32]
         Pow : [5x1xf32], [1x3xf32] -> [5x3xf32]
         Pow : [5x1xf32], [?x?xf32] -> [2x2xf32]
         Pow : [5x1xf32], [5xf32] -> [5x1xf32]
         Pow : [1xf32], [1xf32] -> [5xf32]
         Select : [1xi1], [3xi8], [5xi8] -> [5xi8]",
        expect![[r#"
            tensor-shape at <*xf32>: `input1` must have 1 to 6 dimensions
            tensor-shape at <1x1x1x1x1x1x1xf32>: `input1` must have 1 to 6 dimensions
            tensor-shape at <?xf32>: the result must have the size `?` exactly where `input1` does
            fine
            fine
            tensor-shape at <5xf32>: `input2` must have 2 dimensions as `input1` does, not 1
            tensor-shape at <5xf32>: the result must have the size 1 in dimension 0 as `input1` does in dimension 0, not 5
            tensor-shape at <5xi8>: `input3` must have the size 3 in dimension 0 as `input2` does in dimension 0, not 5
        "#]],
    );
}

#[test]
fn axes() {
    check(
        "Reverse axis = -1 : [5xi8] -> [5xi8]
         ArgMax axis = 1, nan_mode = <Ignore> : [5x3xi8] -> [5x1xi32]
         ReduceAny axis = 0 : [5x3xi1] -> [5x3xi1]
         ReduceAny axis = 0 : [5x3xi1] -> [1x1xi1]
         Concat axis = 1 : [5x3xi8], [5x1xi8] -> [5x3xi8]
         Concat axis = 1 : [5x3xi8], [4x1xi8] -> [5x4xi8]
         Concat axis = 1 : [5x3xi8], [?x?xi8] -> [5x9xi8]",
        expect![[r#"
            wrong-attribute at -1: `input1` has 1 dimension, so it has no axis -1
            tensor-shape at <5x1xi32>: the result must have 1 dimension without the axis, not 2
            tensor-shape at <5x3xi1>: the result must have the size 1 in dimension 0 where it is reduced, not 5
            tensor-shape at <1x1xi1>: the result must have the size 3 in dimension 1 as `input` does in dimension 1, not 1
            tensor-shape at <5x3xi8>: the result must have the size 4 in dimension 1 as the operands do together, not 3
            tensor-shape at <4x1xi8>: `input1` must have the size 5 in dimension 0 as the result does in dimension 0, not 4
            fine
        "#]],
    );
}

#[test]
fn rearranging() {
    check(
        "Pad : [5xi8], [1xi32], [1xi8] -> [7xi8]
         Reshape : [5x3xi8], [1xi32] -> [16xi8]
         Reshape : [?x?xi8], [3xi32] -> [?x?x?xi8]
         Transpose perms = [0] : [5x3xi8] -> [5x3xi8]
         Transpose perms = [] : [5xi8] -> [5xi8]
         Transpose perms = [2147483648] : [5xi8] -> [5xi8]
         Transpose perms = [0, 1] : [5x3xi8] -> [5x2xi8]
         Gather : [?x?x?xi8], [2x3xi32] -> [1x3x5xi8]
         Resize mode = <Bilinear> : [1x2x2x1xi8], [2xi32], [2xi32], [2xi32] -> [1x3x3x1xi32]",
        expect![[r#"
            tensor-shape at <1xi32>: `padding` must have exactly 2 elements, 2 for each dimension of `input1`
            tensor-shape at <16xi8>: the result must have as many elements as `input1`
            tensor-shape at <?x?xi8>: `input1` must have a known number of elements
            wrong-attribute at 0: `perms` needs 2 numbers, one for each dimension of `input1`
            syntax at ]: expected an integer, found `]`
            invalid-attribute at 2147483648: this number does not fit in `si32`
            tensor-shape at <5x2xi8>: the result must have as many elements as `input1`
            tensor-shape at <1x3x5xi8>: the result must have the size 2 in dimension 0 as `indices` does in dimension 0, not 1
            tensor-shape at <2xi32>: `scale` must have exactly 4 elements
        "#]],
    );
}

#[test]
fn fourier_transforms() {
    check(
        "RFFT2D local_bound = true : [1x3x4xf32] -> !spirv.struct<([1x3x3xf32], [1x3x3xf32])>
         RFFT2D local_bound = true : [1x2x4xf32] -> !spirv.struct<([1x2x3xf32], [1x2x2xf32])>
         RFFT2D local_bound = true : [1x2x4xf32] -> !spirv.struct<([1x2x3xf32])>
         FFT2D inverse = 1, local_bound = 0 : [1x2x4xf32], [1x2x4xf32] -> !spirv.struct<([1x2x4xf32], [2x2x4xf32])>",
        expect![[r#"
            tensor-shape at <1x3x4xf32>: `input_real` must have a height and a width that are powers of two
            tensor-shape at !spirv.struct<(<1x2x3xf32>, <1x2x2xf32>)>: the result must have the size 3 in dimension 2 for half of 4 and one more, not 2
            unsupported-type at !spirv.struct<(<1x2x3xf32>)>: `spirv.Tosa.RFFT2D` gives a struct of two tensors of `f32`, not `!spirv.struct<(<1x2x3xf32>)>`
            tensor-shape at !spirv.struct<(<1x2x4xf32>, <2x2x4xf32>)>: the result must have the size 1 in dimension 0 as `input_real` does in dimension 0, not 2
        "#]],
    );
}

#[test]
fn poolings() {
    let op = |window: &str| format!("MaxPool2D {window}, nan_mode = <Ignore> : [1x5x5x1xi8] -> [1x2x2x1xi8]\n");
    let windows = [
        "kernel = [3, 3], stride = [2, 2], pad = [0, 0, 0, 0]",
        "kernel = [3, 3], stride = [2, 1], pad = [0, 0, 0, 0]",
        "kernel = [3, 3], stride = [2, 2], pad = [0, 1, 0, 0]",
        "kernel = [3, 3], stride = [2, 5], pad = [0, 0, 3, 0]",
        "kernel = [3, 0], stride = [2, 2], pad = [0, 0, 0, 0]",
        "kernel = [3, 3], stride = [2, 2], pad = [0, 0]",
    ];
    check(
        &windows.map(op).concat(),
        expect![[r#"
        fine
        tensor-shape at <1x2x2x1xi8>: the result must have the size 3 in dimension 2 for a window of 3 in steps of 1 over 5, not 2
        tensor-shape at <1x5x5x1xi8>: `input` must be covered exactly in dimension 1, but a window of 3 in steps of 2 does not end at 6, its size with the padding
        wrong-attribute at 0, 0, 3, 0: the padding must be narrower than the kernel
        wrong-attribute at 3, 0: each number of `kernel` must be at least 1
        wrong-attribute at 0, 0: `pad` needs 4 numbers, not 2
    "#]],
    );
}

#[test]
fn convolutions() {
    const DILATED: &str = "pad = [0, 0, 0, 0], stride = [1, 1], dilation = [1, 2]";
    let op = |name: &str, window: &str, [weight, bias, output]: [&str; 3]| {
        format!(
            "{name} {window}, acc_type = <INT32>, local_bound = false \
             : [1x5x5x2xi8], [{weight}xi8], [{bias}xi32], [1xi8], [1xi8] -> [{output}xi32]\n"
        )
    };
    let ops = [
        op("Conv2D", DILATED, ["3x2x2x2", "3", "1x4x3x3"]),
        op("Conv2D", DILATED, ["3x2x2x2", "3", "1x4x4x3"]),
        op("Conv2D", DILATED, ["3x2x2x1", "3", "1x4x3x3"]),
        op("Conv2D", DILATED, ["3x2x2x2", "2", "1x4x3x3"]),
        op("DepthwiseConv2D", DILATED, ["2x2x2x3", "1", "1x4x3x3"]),
        op("TransposeConv2D", "out_pad = [-1, 0, 0, 0], stride = [2, 1]", ["3x2x2x2", "1", "1x9x7x3"]),
        op("TransposeConv2D", "out_pad = [0, -2, 0, 0], stride = [2, 1]", ["3x2x2x2", "1", "1x8x6x3"]),
    ];
    check(
        &ops.concat(),
        expect![[r#"
        fine
        tensor-shape at <1x4x4x3xi32>: the result must have the size 3 in dimension 2 for a window of 3 in steps of 1 over 5, not 4
        tensor-shape at <3x2x2x1xi8>: `weight` must have the size 2 in dimension 3 as `input` does in dimension 3, not 1
        tensor-shape at <2xi32>: `bias` must have the size 3 in dimension 0 for the channels of the result, or else 1, not 2
        tensor-shape at <1x4x3x3xi32>: the result must have the size 6 in dimension 3 for 2 channels times 3, not 3
        tensor-shape at <1x9x7x3xi32>: the result must have the size 6 in dimension 2 by the kernel, the stride and the padding, not 7
        wrong-attribute at 0, -2, 0, 0: a negative padding must cut off less than the kernel
    "#]],
    );
}
