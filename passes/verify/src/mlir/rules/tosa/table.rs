//! The rules of each shape of TOSA's ops. Tensors go by the names that the Khronos grammar gives them, and the
//! result is `output`.

use spirl_ir::Type;
use spirl_ir::enums::TosaAccumulator::{self, FP16, FP32, INT32, INT48};
use spirl_ir::ops::TosaShape;
use spirl_ir::types::FloatType;

use self::Rule::*;

type Name = &'static str;

/// What goes with each type of element. As in MLIR, anything goes with a type that is not listed.
pub(super) type Pairs<T> = &'static [(Type, &'static [T])];

/// A rule may rely on those before it in its list.
#[derive(Clone, Copy)]
pub(super) enum Rule {
    SameElement(&'static [Name]),
    /// The elements of one tensor go with those of another.
    Element {
        of: Name,
        by: Name,
        pairs: Pairs<Type>,
    },
    /// `acc_type` goes with the elements of `input`.
    Accumulator(Pairs<TosaAccumulator>),
    /// A product of integers has 32 bits, and one of floats has their type.
    Product,
    /// `min_val` and `max_val` are elements of `input`, and in order.
    Bounds,
    /// The flags of a rescaling suit its elements.
    Requantization,

    /// A letter for each dimension. All of one letter have the size of the first, and `_` has any.
    Dimensions(&'static [(Name, &'static str)]),
    /// A tensor of one dimension, of this size.
    Length(Name, u64),
    /// A tensor of one dimension, with so many elements for each dimension of another.
    LengthByRank {
        of: Name,
        per_dimension: u64,
        like: Name,
    },
    SameRank(Name, Name),
    SameShape(Name, Name),
    /// `output` has as many elements as `input1`, and neither has the size `?`.
    SameCount,
    /// In each dimension, these have the size of `output` or else 1. It says nothing if their ranks differ.
    Broadcast(&'static [Name]),
    /// `axis` is a dimension of the first operand.
    Axis,
    /// `output` lacks the dimension `axis`.
    AxisDropped,
    /// `output` has the size 1 at `axis`.
    AxisReduced,
    /// `output` has the sum of the operands' sizes at `axis`.
    AxisJoined,
    /// `perms` has an entry for each dimension.
    PermutationLength,
    /// `table` has the length that the elements of `input1` ask for.
    TableLength,
    /// One element for each channel of `input` if `per_channel` is set, and else just one.
    PerChannel(Name),
    /// `input_real` has sides that are powers of two, and both parts of `output` have its size, or half its width.
    Spectrum {
        is_halved: bool,
    },

    /// `bias` has one element, or one for each channel of `output`.
    Bias,
    /// `output` has as many channels for each of `input` as the last dimension of `weight` says.
    ChannelMultiplier,
    /// `output` has a pixel for each place of a window of the size `kernel`.
    Pooling,
    /// The same for a window whose sizes are those of `weight` from this dimension on.
    Convolution {
        first_of_kernel: usize,
    },
    /// `input` has a pixel for each place of a window in `output`.
    TransposedConvolution,
}

const BOOL: Type = Type::BOOL;
pub(super) const I8: Type = Type::int(8);
pub(super) const I16: Type = Type::int(16);
const I32: Type = Type::I32;
const I64: Type = Type::I64;
const E4M3: Type = Type::Float(FloatType::F8E4M3FN);
const E5M2: Type = Type::Float(FloatType::F8E5M2);
const F16: Type = Type::Float(FloatType::F16);
const BF16: Type = Type::Float(FloatType::BF16);
const F32: Type = Type::F32;

macro_rules! pairs {
    ($($($element:ident)|+ => $allowed:expr),+ $(,)?) => { &[$($(($element, &$allowed)),+),+] };
}

const POOL_ACCUMULATORS: Pairs<TosaAccumulator> =
    pairs![I8 | I16 => [INT32], E4M3 | E5M2 => [FP16], F16 => [FP16, FP32], BF16 | F32 => [FP32]];
const CONVOLUTION_ACCUMULATORS: Pairs<TosaAccumulator> =
    pairs![I8 => [INT32], I16 => [INT48], E4M3 | E5M2 => [FP16], F16 => [FP16, FP32], BF16 | F32 => [FP32]];
const WEIGHTS: Pairs<Type> =
    pairs![I8 | I16 => [I8], E4M3 => [E4M3], E5M2 => [E5M2], F16 => [F16], BF16 => [BF16], F32 => [F32]];
const CONVOLVED: Pairs<Type> =
    pairs![I8 => [I32], I16 => [I64], E4M3 | E5M2 | F16 => [F16], BF16 => [BF16], F32 => [F32]];
const MATRIX_PRODUCTS: Pairs<Type> =
    pairs![I8 => [I32], I16 => [I64], E4M3 | E5M2 => [F16], F16 => [F16, F32], BF16 | F32 => [F32]];
const LOOKED_UP: Pairs<Type> = pairs![I8 => [I8], I16 => [I32]];
const RESIZED: Pairs<Type> = pairs![I8 => [I8, I32], I16 => [I16, I64], F16 => [F16], BF16 => [BF16], F32 => [F32]];
const CASTS: Pairs<Type> = pairs![
    BOOL => [I8, I16, I32],
    I8 => [BOOL, I16, I32, F16, BF16, F32],
    I16 => [BOOL, I8, I32, F16, BF16, F32],
    I32 => [BOOL, I8, I16, F16, BF16, F32],
    E4M3 | E5M2 => [F16, BF16, F32],
    F16 | BF16 => [I8, I16, I32, E4M3, E5M2, F32],
    F32 => [I8, I16, I32, E4M3, E5M2, F16, BF16],
];

const KEEPS_INPUT: &[Rule] = &[SameElement(&["input", "output"]), SameShape("output", "input")];
const KEEPS_INPUT1: &[Rule] = &[SameElement(&["input1", "output"]), SameShape("output", "input1")];
const REARRANGES: &[Rule] = &[SameElement(&["input1", "output"]), SameRank("output", "input1")];
const PAIRS_UP: &[Rule] = &[SameElement(&["input1", "input2"]), Broadcast(&["input1", "input2"])];
const KEEPS_RANK: &[Rule] = &[SameRank("input2", "input1"), SameRank("output", "input1")];
const KEEPS_CHANNELS: &[Rule] = &[Dimensions(&[("input", "N__C"), ("output", "N__C")])];
const CONVOLVES: &[Rule] = &[
    Element { of: "weight", by: "input", pairs: WEIGHTS },
    Element { of: "output", by: "input", pairs: CONVOLVED },
    Accumulator(CONVOLUTION_ACCUMULATORS),
    SameElement(&["output", "bias"]),
    SameElement(&["input", "input_zp"]),
    SameElement(&["weight", "weight_zp"]),
    Length("input_zp", 1),
    Length("weight_zp", 1),
    Dimensions(&[("bias", "_")]),
];
const FILTERS_IMAGE: &[Rule] = &[Dimensions(&[("input", "N__I"), ("weight", "O__I"), ("output", "N__O")]), Bias];

/// The lists apply one after another.
#[rustfmt::skip]
pub(super) fn rules(shape: TosaShape) -> &'static [&'static [Rule]] {
    use TosaShape as S;
    match shape {
        S::ArgMax => &[&[AxisDropped]],
        S::AvgPool => &[KEEPS_CHANNELS, &[
            SameElement(&["input", "input_zp", "output_zp", "output"]), Accumulator(POOL_ACCUMULATORS),
            Length("input_zp", 1), Length("output_zp", 1), Pooling,
        ]],
        S::MaxPool => &[KEEPS_CHANNELS, &[SameElement(&["input", "output"]), Pooling]],
        S::Conv2D => &[CONVOLVES, FILTERS_IMAGE, &[Convolution { first_of_kernel: 1 }]],
        S::Conv3D => &[CONVOLVES, &[
            Dimensions(&[("input", "N___I"), ("weight", "O___I"), ("output", "N___O")]),
            Bias, Convolution { first_of_kernel: 1 },
        ]],
        S::DepthwiseConv => &[CONVOLVES, &[
            Dimensions(&[("input", "N__I"), ("weight", "__I_"), ("output", "N___")]),
            ChannelMultiplier, Bias, Convolution { first_of_kernel: 0 },
        ]],
        S::TransposeConv => &[CONVOLVES, FILTERS_IMAGE, &[TransposedConvolution]],
        S::MatMul => &[&[
            SameElement(&["A", "B", "A_zp", "B_zp"]), Element { of: "output", by: "A", pairs: MATRIX_PRODUCTS },
            Length("A_zp", 1), Length("B_zp", 1), Dimensions(&[("A", "NHC"), ("B", "NCW"), ("output", "NHW")]),
        ]],
        S::Fourier => &[&[Spectrum { is_halved: false }, SameShape("input_imag", "input_real")]],
        S::RealFourier => &[&[Spectrum { is_halved: true }]],

        S::Clamp => &[KEEPS_INPUT, &[Bounds]],
        S::Activation => &[KEEPS_INPUT],
        S::Unary => &[KEEPS_INPUT1],
        S::Negate => &[KEEPS_INPUT1, &[
            SameElement(&["input1", "input1_zp", "output_zp"]), Length("input1_zp", 1), Length("output_zp", 1),
        ]],
        S::Table => &[&[
            SameElement(&["input1", "table"]), Element { of: "output", by: "input1", pairs: LOOKED_UP },
            SameShape("output", "input1"), Dimensions(&[("table", "_")]), TableLength,
        ]],
        S::Binary | S::RoundedShift | S::Extremum => &[KEEPS_RANK, PAIRS_UP, &[SameElement(&["input1", "output"])]],
        S::Mul => &[KEEPS_RANK, PAIRS_UP, &[Product, Length("shift", 1)]],
        S::Compare => &[PAIRS_UP],
        S::Select => &[KEEPS_RANK, &[
            SameRank("input3", "input1"), SameElement(&["input2", "input3", "output"]),
            Broadcast(&["input1", "input2", "input3"]),
        ]],
        S::Reduce | S::ReduceExtremum => &[&[
            SameElement(&["input", "output"]), SameRank("output", "input"), AxisReduced,
        ]],

        S::Concat => &[&[SameElement(&["input1", "output"]), AxisJoined]],
        S::Pad => &[REARRANGES, &[
            SameElement(&["input1", "pad_const"]), Length("pad_const", 1),
            LengthByRank { of: "padding", per_dimension: 2, like: "input1" },
        ]],
        S::Reshape => &[&[
            SameElement(&["input1", "output"]), SameCount,
            LengthByRank { of: "shape", per_dimension: 1, like: "output" },
        ]],
        S::Reverse => &[KEEPS_INPUT1, &[Axis]],
        S::Slice => &[&[
            SameElement(&["input1", "output"]),
            LengthByRank { of: "start", per_dimension: 1, like: "input1" },
            LengthByRank { of: "size", per_dimension: 1, like: "input1" },
        ]],
        S::Tile => &[REARRANGES, &[LengthByRank { of: "multiples", per_dimension: 1, like: "input1" }]],
        S::Transpose => &[REARRANGES, &[SameCount, PermutationLength]],
        S::Gather => &[&[
            SameElement(&["values", "output"]),
            Dimensions(&[("values", "N_C"), ("indices", "NW"), ("output", "NWC")]),
            Dimensions(&[("indices", "N_"), ("output", "N__")]),
        ]],
        S::Scatter => &[&[
            SameElement(&["values_in", "input", "output"]), SameShape("output", "values_in"),
            Dimensions(&[("values_in", "N_C"), ("indices", "NW"), ("input", "NWC")]),
            Dimensions(&[("indices", "N_"), ("input", "N__")]),
        ]],
        S::Resize => &[KEEPS_CHANNELS, &[
            Element { of: "output", by: "input", pairs: RESIZED },
            Length("scale", 4), Length("offset", 2), Length("border", 2),
        ]],
        S::Cast => &[&[Element { of: "output", by: "input", pairs: CASTS }, SameShape("output", "input")]],
        S::Rescale => &[&[
            SameElement(&["input", "input_zp"]), SameElement(&["output", "output_zp"]), Requantization,
            SameShape("output", "input"), Length("input_zp", 1), Length("output_zp", 1),
            PerChannel("multiplier"), PerChannel("shift"),
        ]],
    }
}
