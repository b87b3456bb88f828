//! The classes of `!spirv.arm.tensor` that TOSA's ops take, by their elements.
//!
//! As in MLIR, a class that names types such as `i32` takes only signless integers, and one that names widths takes
//! any sign.

use super::{BF16, Class, F8, F16, F32, I1, SIGNED, SIGNLESS, SOME_TENSOR, UNSIGNED, W8, W16, W32, W64};

const SIGNS: u32 = SIGNLESS | SIGNED | UNSIGNED;
const SHORT: u32 = W8 | W16 | SIGNS;
const INT: u32 = SHORT | W32;
const FLOAT: u32 = F16 | BF16 | F32;

classes! {
    BOOL_TENSOR = I1, SOME_TENSOR, "a tensor of `i1`";
    I8_TENSOR = W8 | SIGNLESS, SOME_TENSOR, "a tensor of `i8`";
    I32_TENSOR = W32 | SIGNLESS, SOME_TENSOR, "a tensor of `i32`";
    I8_OR_I32_TENSOR = W8 | W32 | SIGNLESS, SOME_TENSOR, "a tensor of `i8` or `i32`";
    SHORT_INT_TENSOR = SHORT, SOME_TENSOR, "a tensor of 8- or 16-bit integers";
    INT_TENSOR = INT, SOME_TENSOR, "a tensor of 8-, 16- or 32-bit integers";
    ANY_INT_TENSOR = INT | W64, SOME_TENSOR, "a tensor of 8-, 16-, 32- or 64-bit integers";
    MULTIPLIER_TENSOR = W16 | W32 | SIGNS, SOME_TENSOR, "a tensor of 16- or 32-bit integers";
    F32_TENSOR = F32, SOME_TENSOR, "a tensor of `f32`";
    FLOAT_TENSOR = FLOAT, SOME_TENSOR, "a tensor of `f16`, `bf16` or `f32`";
    I32_OR_FLOAT_TENSOR = W32 | SIGNLESS | FLOAT, SOME_TENSOR, "a tensor of `i32`, `f16`, `bf16` or `f32`";
    SHORT_NUMBER_TENSOR = SHORT | FLOAT, SOME_TENSOR, "a tensor of 8- or 16-bit integers, `f16`, `bf16` or `f32`";
    NUMBER_TENSOR = INT | FLOAT, SOME_TENSOR, "a tensor of 8-, 16- or 32-bit integers, `f16`, `bf16` or `f32`";
    LONG_NUMBER_TENSOR = INT | W64 | FLOAT, SOME_TENSOR, "a tensor of 8- to 64-bit integers, `f16`, `bf16` or `f32`";
    SELECTABLE_TENSOR = I1 | INT | FLOAT, SOME_TENSOR,
        "a tensor of `i1`, 8-, 16- or 32-bit integers, `f16`, `bf16` or `f32`";
    ACTIVATION_TENSOR = SHORT | FLOAT | F8, SOME_TENSOR,
        "a tensor of 8- or 16-bit integers, or of floats of up to 32 bits";
    WEIGHT_TENSOR = W8 | SIGNLESS | FLOAT | F8, SOME_TENSOR, "a tensor of `i8`, or of floats of up to 32 bits";
    SUM_TENSOR = W32 | W64 | SIGNS | FLOAT, SOME_TENSOR, "a tensor of 32- or 64-bit integers, `f16`, `bf16` or `f32`";
    PRODUCT_TENSOR = W32 | W64 | SIGNS | F16 | F32, SOME_TENSOR, "a tensor of 32- or 64-bit integers, `f16` or `f32`";
    ANY_NUMBER_TENSOR = INT | FLOAT | F8, SOME_TENSOR, "a tensor of integers or floats of 8, 16 or 32 bits";
    DATA_TENSOR = I1 | INT | FLOAT | F8, SOME_TENSOR, "a tensor of `i1`, or of integers or floats of 8, 16 or 32 bits";
}
