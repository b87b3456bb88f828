//! The sets of types that operands and results are drawn from.

use std::fmt;

use crate::types::{FloatType, IntType, Signedness};
use crate::{Attr, Type};

/// A set of types. It displays as a phrase that completes "expected ...".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Class {
    /// The scalars allowed, alone or as elements. An integer needs both its width and its signedness.
    scalars: u32,
    forms: u32,
    description: &'static str,
}

const I1: u32 = 1;
const W8: u32 = 1 << 1;
const W16: u32 = 1 << 2;
const W32: u32 = 1 << 3;
const W64: u32 = 1 << 4;
const SIGNLESS: u32 = 1 << 5;
const SIGNED: u32 = 1 << 6;
const UNSIGNED: u32 = 1 << 7;
const F16: u32 = 1 << 8;
const BF16: u32 = 1 << 9;
const F32: u32 = 1 << 10;
const F64: u32 = 1 << 11;
const OTHER: u32 = 1 << 12;
/// A signless integer of a width that SPIR-V lacks.
const ODD_WIDTH: u32 = 1 << 13;
const INDEX_ELEMENT: u32 = 1 << 14;
const POINTER_ELEMENT: u32 = 1 << 15;
const F8: u32 = 1 << 16;
/// A float of a format that SPIR-V lacks.
const ODD_FLOAT: u32 = 1 << 17;
const EVERY_FLOAT: u32 = FLOAT | BF16 | F8 | ODD_FLOAT;
const ANY_SIGNLESS: u32 = I1 | W8 | W16 | W32 | W64 | SIGNLESS | ODD_WIDTH;
const NOT_SIGNED: u32 = W8 | W16 | W32 | W64 | SIGNLESS | UNSIGNED;
const INT: u32 = NOT_SIGNED | SIGNED;
const FLOAT: u32 = F16 | F32 | F64;
const NOT_F8: u32 = I1 | INT | FLOAT | BF16;
const ALL: u32 = NOT_F8 | F8;

const SCALAR: u32 = 1;
const VEC2: u32 = 1 << 1;
const VEC3: u32 = 1 << 2;
const VEC4: u32 = 1 << 3;
const LONG_VECTOR: u32 = 1 << 4;
const COOP: u32 = 1 << 5;
const MATRIX: u32 = 1 << 6;
// The forms from here on take any element.
const ANY_COOP: u32 = 1 << 7;
const ANY_MATRIX: u32 = 1 << 8;
const POINTER: u32 = 1 << 9;
const SIZED_ARRAY: u32 = 1 << 10;
const STRUCT: u32 = 1 << 11;
const IMAGE: u32 = 1 << 12;
const SAMPLED_IMAGE: u32 = 1 << 13;
const TENSOR: u32 = 1 << 14;
const VOID: u32 = 1 << 15;
const FUNCTION: u32 = 1 << 16;
const EVERYTHING: u32 = 1 << 17;
/// Lets the vector forms be scalable too, as in `vector<[4]xf32>`. MLIR rules that out for most ops, not for all.
const SCALABLE: u32 = 1 << 18;
const INDEX: u32 = 1 << 19;
const MEMREF: u32 = 1 << 20;
/// Vectors of every length and rank.
const ANY_VECTOR: u32 = 1 << 21;
const RUNTIME_ARRAY: u32 = 1 << 22;
const SAMPLER: u32 = 1 << 23;
const NAMED_BARRIER: u32 = 1 << 24;
/// A `!spirv.arm.tensor` of the class's scalars.
const SOME_TENSOR: u32 = 1 << 25;
const MMA_MATRIX: u32 = 1 << 26;
/// A complex number of the class's scalars.
const COMPLEX: u32 = 1 << 30;
const BUILTIN_TENSOR: u32 = 1 << 29;
const ARRAY: u32 = SIZED_ARRAY | RUNTIME_ARRAY;
/// The types that only the `spirl.` spelling has.
const DERIVED: u32 = 1 << 31;
const VECTOR: u32 = VEC2 | VEC3 | VEC4 | LONG_VECTOR;
const LANES: u32 = SCALAR | VECTOR;
const COMPOSITE: u32 = VECTOR | SCALABLE | ARRAY | STRUCT | ANY_COOP | ANY_MATRIX | TENSOR;

macro_rules! classes {
    ($($name:ident = $scalars:expr, $forms:expr, $description:literal;)*) => {
        impl Class {
            $(pub const $name: Class = Class { scalars: $scalars, forms: $forms, description: $description };)*
        }
    };
}

mod tensors;

classes! {
    ANY = 0, EVERYTHING, "any type";
    SPIRV = ALL, SCALAR | DERIVED | COMPOSITE | POINTER | IMAGE | SAMPLED_IMAGE | SAMPLER | VOID, "a type that SPIR-V has";
    BOOL = I1, SCALAR, "`i1`";
    BOOLS = I1, LANES, "`i1` or a vector of `i1`";
    BOOL_VECTOR = I1, VECTOR, "a vector of `i1`";
    INTS_OR_BOOLS = I1 | INT, LANES, "`i1` or an integer of 8, 16, 32 or 64 bits, or a vector of them";
    INT = INT, SCALAR, "an integer of 8, 16, 32 or 64 bits";
    INTS = INT, LANES, "an integer of 8, 16, 32 or 64 bits, or a vector of them";
    INTS_OR_COOP = INT, LANES | COOP, "an integer of 8, 16, 32 or 64 bits, or a vector or cooperative matrix of them";
    UINT = NOT_SIGNED, SCALAR, "a signless or unsigned integer of 8, 16, 32 or 64 bits";
    UINT_X4 = NOT_SIGNED, VEC4 | SCALABLE, "a vector of 4 signless or unsigned integers";
    U32 = W32 | SIGNLESS | UNSIGNED, SCALAR, "`i32` or `ui32`";
    U32_X4 = W32 | SIGNLESS | UNSIGNED, VEC4 | SCALABLE, "`vector<4xi32>` or `vector<4xui32>`";
    I16S = W16 | SIGNLESS, LANES, "`i16` or a vector of `i16`";
    I32 = W32 | SIGNLESS, SCALAR, "`i32`";
    I32S = W32 | SIGNLESS, LANES, "`i32` or a vector of `i32`";
    INT32S = W32 | SIGNLESS | SIGNED | UNSIGNED, LANES, "a 32-bit integer, or a vector of them";
    INT32_X4 = W32 | SIGNLESS | SIGNED | UNSIGNED, VEC4 | SCALABLE, "a vector of 4 32-bit integers";
    FLOAT = FLOAT, SCALAR, "`f16`, `f32` or `f64`";
    FLOATS = FLOAT, LANES, "`f16`, `f32` or `f64`, or a vector of them";
    FLOATS_OR_COOP = FLOAT, LANES | COOP, "`f16`, `f32` or `f64`, or a vector or cooperative matrix of them";
    FLOAT_VECTOR = FLOAT, VECTOR, "a vector of `f16`, `f32` or `f64`";
    SHORT_FLOAT_VECTOR = FLOAT, VEC2 | VEC3 | VEC4 | SCALABLE, "a vector of 2, 3 or 4 `f16`, `f32` or `f64`";
    NARROW_FLOATS = F16 | F32, LANES, "`f16` or `f32`, or a vector of them";
    F32 = F32, SCALAR, "`f32`";
    F32S = F32, LANES, "`f32` or a vector of `f32`";
    F32_X2 = F32, VEC2 | SCALABLE, "`vector<2xf32>`";
    F32_X4 = F32, VEC4 | SCALABLE, "`vector<4xf32>`";
    ANY_FLOAT = FLOAT | BF16, SCALAR, "a float";
    ANY_FLOAT_VECTOR = FLOAT | BF16, VECTOR, "a vector of floats";
    DOT_FACTOR = FLOAT | BF16, VECTOR | SCALABLE, "a vector of floats";
    ANY_FLOATS_OR_COOP = FLOAT | BF16 | F8, LANES | COOP, "a float, or a vector or cooperative matrix of floats";
    NUMBER = INT | FLOAT, SCALAR, "an integer, `f16`, `f32` or `f64`";
    NUMBERS = INT | FLOAT, LANES, "an integer, `f16`, `f32` or `f64`, or a vector of them";
    NUMBER_X4 = INT | FLOAT, VEC4 | SCALABLE, "a vector of 4 integers, `f16`, `f32` or `f64`";
    NUMBERS_OR_BOOLS = I1 | INT | FLOAT, LANES, "`i1`, an integer, `f16`, `f32` or `f64`, or a vector of them";
    GROUP_VALUE = I1 | INT | FLOAT, LANES | SCALABLE, "`i1`, an integer, `f16`, `f32` or `f64`, or a vector of them";
    NUMBER_VECTOR = INT | FLOAT, VECTOR, "a vector of integers, `f16`, `f32` or `f64`";
    ANY_NUMBER = INT | FLOAT | BF16, SCALAR, "an integer or a float";
    SCALAR = ALL, SCALAR, "a scalar";
    VECTOR = ALL, VECTOR | SCALABLE, "a vector of 2, 3, 4, 8 or 16 scalars";
    SCALARS = NOT_F8, LANES | SCALABLE, "a scalar, or a vector of 2, 3, 4, 8 or 16 scalars";
    SCALARS_OR_POINTER = ALL, LANES | POINTER | SCALABLE, "a scalar, a vector or a pointer";
    SELECTABLE = ALL, LANES | POINTER | SCALABLE | SIZED_ARRAY | STRUCT | ANY_MATRIX,
        "a scalar, a vector, a pointer, a matrix, a struct or an array of known length";
    BIT_PATTERN = NOT_F8, LANES | POINTER | SCALABLE | ANY_COOP, "a scalar, a vector, a pointer or a cooperative matrix";
    BIT_PATTERN_BUT_BF16 = I1 | INT | FLOAT, LANES | POINTER | SCALABLE | ANY_COOP,
        "a scalar or a vector but for `bf16`, a pointer or a cooperative matrix";
    COMPOSITE = ALL, COMPOSITE, "a vector, array, struct, matrix or tensor";
    POINTER = 0, POINTER, "a pointer";
    POINTER_VECTOR = POINTER_ELEMENT, VECTOR, "a vector of pointers";
    STRUCT = 0, STRUCT, "a struct";
    MATRIX = 0, ANY_MATRIX, "a matrix";
    FLOAT_MATRIX = FLOAT, MATRIX, "a matrix of `f16`, `f32` or `f64`";
    MATRIX_OR_COOP = FLOAT, ANY_MATRIX | COOP, "a matrix, or a cooperative matrix of `f16`, `f32` or `f64`";
    COOP = 0, ANY_COOP, "a cooperative matrix";
    MMA_MATRIX = 0, MMA_MATRIX, "a `!gpu.mma_matrix`";
    IMAGE = 0, IMAGE, "an image";
    SAMPLED_IMAGE = 0, SAMPLED_IMAGE, "a sampled image";
    SAMPLER = 0, SAMPLER, "`!spirv.sampler`";
    NAMED_BARRIER = 0, NAMED_BARRIER, "`!spirv.named_barrier`";
    TENSOR = 0, TENSOR, "a `!spirv.arm.tensor`";
    FUNCTION = 0, FUNCTION, "a function type";
    INDEX = 0, INDEX, "`index`";
    MEMREF = 0, MEMREF, "a memref";
    BUILTIN_TENSOR = 0, BUILTIN_TENSOR, "a tensor";
    COMPLEX = EVERY_FLOAT, COMPLEX, "a complex number of floats";
    ANY_COMPLEX = u32::MAX, COMPLEX, "a complex number";
    FLOAT_PART = EVERY_FLOAT, SCALAR, "a float";
    SIGNLESS_SCALAR = ANY_SIGNLESS, SCALAR, "a signless integer";
    LITERAL = ANY_SIGNLESS | INDEX_ELEMENT | EVERY_FLOAT, SCALAR | INDEX | ANY_VECTOR | BUILTIN_TENSOR,
        "a signless integer, `index` or a float, or a vector or a tensor of them";
    BITS = ANY_SIGNLESS, SCALAR | ANY_VECTOR, "a signless integer, or a vector of them";
    WHOLE = ANY_SIGNLESS, SCALAR | INDEX, "a signless integer or `index`";
    INT_OR_INDEX = ANY_SIGNLESS | SIGNED | UNSIGNED | OTHER, SCALAR | INDEX, "an integer or `index`";
    BITS_OR_REALS = ANY_SIGNLESS | EVERY_FLOAT, SCALAR | ANY_VECTOR, "a signless integer or a float, or a vector of them";
    WHOLES = ANY_SIGNLESS | INDEX_ELEMENT, SCALAR | INDEX | ANY_VECTOR, "a signless integer or `index`, or a vector of them";
    REALS = EVERY_FLOAT, SCALAR | ANY_VECTOR, "a float, or a vector of floats";
    CONDITIONS = I1, SCALAR | ANY_VECTOR, "`i1` or a vector of `i1`";
    ANY_VECTOR = u32::MAX, ANY_VECTOR, "a vector";
    MASK = I1, ANY_VECTOR, "a vector of `i1`";
    INDEX_VECTOR = ANY_SIGNLESS | INT | INDEX_ELEMENT, ANY_VECTOR, "a vector of integers or of `index`";
    PLAIN = ANY_SIGNLESS | INDEX_ELEMENT | EVERY_FLOAT, SCALAR | INDEX | ANY_VECTOR,
        "a signless integer, `index` or a float, or a vector of them";
}

impl Class {
    #[inline]
    pub fn contains(self, ty: &Type) -> bool {
        let has = |form: u32| self.forms & (form | EVERYTHING) != 0;
        let holds = |form: u32, element: &Type| {
            let scalar = scalar_bits(element);
            has(0) || has(form) && self.scalars & scalar == scalar
        };
        match ty {
            Type::Unknown => true,
            Type::Int(_) | Type::Float(_) => holds(SCALAR, ty),
            Type::Vector(vector) => {
                let form = match vector.element_count() {
                    _ if has(ANY_VECTOR) => ANY_VECTOR,
                    _ if vector.is_scalable() && !has(SCALABLE) => 0,
                    Some(2) => VEC2,
                    Some(3) => VEC3,
                    Some(4) => VEC4,
                    Some(8 | 16) => LONG_VECTOR,
                    _ => 0,
                };
                holds(form, &vector.element)
            }
            Type::CoopMatrix(matrix) => has(ANY_COOP) || holds(COOP, &matrix.element),
            Type::Matrix(matrix) => has(ANY_MATRIX) || holds(MATRIX, matrix.column.scalar()),
            Type::MmaMatrix(_) => has(MMA_MATRIX),
            Type::Pointer(_) => has(POINTER),
            Type::Array(array) => has(if array.length.is_some() { SIZED_ARRAY } else { RUNTIME_ARRAY }),
            Type::Struct(_) => has(STRUCT),
            Type::Image(_) => has(IMAGE),
            Type::SampledImage(_) => has(SAMPLED_IMAGE),
            Type::Sampler => has(SAMPLER),
            Type::NamedBarrier => has(NAMED_BARRIER),
            Type::ArmTensor(tensor) => has(TENSOR) || holds(SOME_TENSOR, &tensor.element),
            Type::Derived(_) => has(DERIVED),
            Type::None => has(VOID),
            Type::Function(_) => has(FUNCTION),
            Type::Index => has(INDEX),
            Type::MemRef(_) => has(MEMREF),
            Type::Complex(part) => holds(COMPLEX, part),
            Type::Tensor(_) => has(BUILTIN_TENSOR),
            _ => has(0),
        }
    }

    /// The type of a class that has just one, which an op's text therefore need not give.
    pub fn only_type(self) -> Option<Type> {
        match (self.scalars, self.forms) {
            (I1, SCALAR) => Some(Type::BOOL),
            (0, INDEX) => Some(Type::Index),
            (scalars, SCALAR) if scalars == W32 | SIGNLESS => Some(Type::I32),
            _ => None,
        }
    }
}

#[inline]
fn scalar_bits(ty: &Type) -> u32 {
    match *ty {
        Type::Unknown => 0,
        Type::Int(IntType { width: 1, sign: Signedness::Signless }) => I1,
        Type::Int(IntType { width: width @ (8 | 16 | 32 | 64), sign }) => {
            let sign = match sign {
                Signedness::Signless => SIGNLESS,
                Signedness::Signed => SIGNED,
                Signedness::Unsigned => UNSIGNED,
            };
            sign | (W8 * (width / 8))
        }
        Type::Int(IntType { sign: Signedness::Signless, .. }) => ODD_WIDTH,
        Type::Index => INDEX_ELEMENT,
        Type::Pointer(_) => POINTER_ELEMENT,
        Type::Float(FloatType::F16) => F16,
        Type::Float(FloatType::BF16) => BF16,
        Type::Float(FloatType::F32) => F32,
        Type::Float(FloatType::F64) => F64,
        Type::Float(FloatType::F8E4M3FN | FloatType::F8E5M2) => F8,
        Type::Float(_) => ODD_FLOAT,
        _ => OTHER,
    }
}

/// Whether a type is one on which the rows of other dialects say all that MLIR does.
pub(crate) fn is_plain_number(ty: &Type) -> bool {
    !ty.contains(Type::is_unknown) && Class::PLAIN.contains(ty)
}

/// Whether only another dialect knows what may be done with a type, as with a tensor.
pub fn is_outside_rows(ty: &Type) -> bool {
    match ty {
        Type::Tensor(_) | Type::EncodedTensor(_) | Type::Opaque(_) => true,
        Type::Vector(vector) => is_outside_rows(&vector.element),
        Type::MemRef(memref) => {
            let is_outside = |attr: &Attr| matches!(attr, Attr::Opaque(_) | Attr::Dict(_));
            memref.layout.iter().chain(&memref.memory_space).any(is_outside) || is_outside_rows(&memref.shaped.element)
        }
        Type::Tuple(members) => members.iter().any(is_outside_rows),
        Type::Function(function) => function.inputs.iter().chain(&function.results).any(is_outside_rows),
        _ => false,
    }
}

/// Whether MLIR too takes two types to differ. Those of other dialects are compared as text here, and one type may
/// have two spellings.
pub fn surely_differ(a: &Type, b: &Type) -> bool {
    let is_whole = |ty: &Type| {
        !ty.contains(Type::is_unknown) && !matches!(ty, Type::MemRef(memref) if memref.shaped.element.is_unknown())
    };
    a != b && is_whole(a) && is_whole(b) && !(is_outside_rows(a) && is_outside_rows(b))
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.description)
    }
}
