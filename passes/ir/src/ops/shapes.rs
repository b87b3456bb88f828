//! The shapes that ops share: their slots, and the [template](super::form) of their text.

use std::sync::OnceLock;

use super::keywords::INT_PREDICATES;
use super::signature::{AttrKind as A, Role, Signature, Slot, Tie};
use super::{Choice, Class as C, Flags, TosaShape};
use crate::enums::EnumKind as E;
use crate::keys;

/// An operand of the class that the op's row gives.
const fn open(name: &'static str) -> Slot {
    Slot::new(name, Role::Operand, None)
}

const fn operand(name: &'static str, class: C) -> Slot {
    Slot::new(name, Role::Operand, Some(class))
}

/// An operand with the type of another slot.
const fn like(name: &'static str, other: &'static str) -> Slot {
    operand(name, C::ANY).tied(Tie::Same, other)
}

const fn result(class: C) -> Slot {
    Slot::new("result", Role::Result, Some(class))
}

const fn result_like(other: &'static str) -> Slot {
    result(C::ANY).tied(Tie::Same, other)
}

const fn attr(name: &'static str, kind: A) -> Slot {
    Slot::new(name, Role::Attr(kind), None)
}

const fn choice(name: &'static str, kind: E) -> Slot {
    attr(name, A::Enum(kind))
}

const fn successor(name: &'static str) -> Slot {
    Slot::new(name, Role::Successor, None)
}

const fn region(name: &'static str) -> Slot {
    Slot::new(name, Role::Region, None)
}

const fn annotation(name: &'static str, kind: A) -> Slot {
    Slot::new(name, Role::Annotation(kind), None)
}

/// One of several results, of the class that the op's row gives.
const fn output(name: &'static str) -> Slot {
    Slot::new(name, Role::Result, None)
}

/// A result of the class that the op's row gives.
const RESULT: Slot = Slot::new("result", Role::Result, None);
const BODY: Slot = region("body");
const POINTER: Slot = operand("pointer", C::POINTER);
const SCOPE: Slot = choice(keys::EXECUTION_SCOPE, E::Scope);
const GROUP_OPERATION: Slot = choice(keys::GROUP_OPERATION, E::GroupOperation);
const MEMORY_SCOPE: Slot = choice(keys::MEMORY_SCOPE, E::Scope);
const SEMANTICS: Slot = choice(keys::SEMANTICS, E::MemorySemantics);
const MEMORY_SEMANTICS: Slot = choice(keys::MEMORY_SEMANTICS, E::MemorySemantics);
const MEMORY_ACCESS: Slot = choice(keys::MEMORY_ACCESS, E::MemoryAccess).optional();
const MEMORY_OPERAND: Slot = choice(keys::MEMORY_OPERAND, E::MemoryAccess).optional();
const ALIGNMENT: Slot = attr(keys::ALIGNMENT, A::Alignment).optional();
const MATRIX_LAYOUT: Slot = choice("matrix_layout", E::CooperativeMatrixLayoutKHR);
const PACKING: Slot = choice(keys::FORMAT, E::PackedVectorFormat).optional();
const IMAGE: Slot = operand("image", C::IMAGE);
const SAMPLED_IMAGE: Slot = operand("image", C::SAMPLED_IMAGE);
const IMAGE_OPERANDS: Slot = choice(keys::IMAGE_OPERANDS, E::ImageOperands).optional();
const ARGUMENTS: Slot = operand("arguments", C::SPIRV).many();
const NAME: Slot = attr(keys::SYM_NAME, A::String);
const VISIBILITY: Slot = attr(keys::SYM_VISIBILITY, A::String).optional();
const POINTERS: Slot = operand("pointers", C::POINTER_VECTOR);
const GATHER_ALIGNMENT: Slot = operand("alignment", C::I32);
const MASK: Slot = operand("mask", C::BOOL_VECTOR).tied(Tie::Bool, "pointers");
const FUNCTION_TYPE: Slot = attr(keys::FUNCTION_TYPE, A::Type(C::FUNCTION));
const ARG_ATTRS: Slot = attr(keys::ARG_ATTRS, A::DictArray).optional();
const RES_ATTRS: Slot = attr(keys::RES_ATTRS, A::DictArray).optional();
const NO_INLINE: Slot = attr(keys::NO_INLINE, A::Unit).optional();
const LINKAGE: Slot = attr(keys::LINKAGE_ATTRIBUTES, A::Linkage).optional();
const INTERFACE: Slot = attr(keys::INTERFACE, A::SymbolArray).defaulted();
const TYPE: Slot = attr(keys::TYPE, A::Type(C::ANY));
const MEMREF: Slot = operand("memref", C::MEMREF);
const INDICES: Slot = operand("indices", C::INDEX).many();
const STORED: Slot = open("value").tied(Tie::Stored, "memref");
const NONTEMPORAL: Slot = attr(keys::NONTEMPORAL, A::Bool).optional();
const WIDE_ALIGNMENT: Slot = attr(keys::ALIGNMENT, A::I64).optional();
const ATOMIC_KINDS: &[&str] = &[
    "addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu", "minimumf", "minnumf", "mins", "minu",
    "mulf", "muli", "ori", "xori",
];
const FLOAT_PREDICATES: &[&str] = &[
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true",
];
const FAST_MATH: Slot = attr(keys::FASTMATH, A::Flags(&Flags::FAST_MATH)).defaulted();
const OVERFLOW: Slot = attr(keys::OVERFLOW_FLAGS, A::Flags(&Flags::OVERFLOW)).defaulted();
const UPPER_BOUND: Slot = attr("upper_bound", A::Index).optional();
const SOURCE: Slot = operand("source", C::MEMREF);
const CONDITION: Slot = operand("condition", C::BOOL);
const VERDICT: Slot = result(C::CONDITIONS);

macro_rules! shapes {
    ($($name:ident { $($slot:expr),* => $($form:literal)+ })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Shape { $($name,)* Tosa(TosaShape) }

        impl Shape {
            /// Below [`COUNT`](Self::COUNT), and different for each shape.
            #[inline]
            pub(crate) fn index(self) -> usize {
                enum Position { $($name,)* }
                match self {
                    $(Shape::$name => Position::$name as usize,)*
                    Shape::Tosa(shape) => SHAPES.len() + shape as usize,
                }
            }
        }

        const SHAPES: &[(&[Slot], &str)] = &[$((&[$($slot),*], concat!($($form),+)),)*];
    };
}

impl Shape {
    pub(crate) const COUNT: usize = SHAPES.len() + TosaShape::COUNT;

    pub fn signature(self) -> &'static Signature {
        static SIGNATURES: [OnceLock<Signature>; Shape::COUNT] = [const { OnceLock::new() }; _];
        SIGNATURES[self.index()].get_or_init(|| match self {
            Shape::Tosa(shape) => shape.derive_signature(),
            _ => {
                let (slots, template) = SHAPES[self.index()];
                Signature::new(slots, template)
            }
        })
    }
}

shapes! {
    Nothing { => "$attrs" }
    Derived {
        open("operands").many(), attr(super::derived::ARGUMENTS, A::Array).optional(), NAME.optional(),
        attr(keys::TYPE, A::Type(C::SPIRV)).optional(), RESULT.optional()
        => "$instruction$attrs$typing"
    }

    // Arithmetic, bits and logic.
    Negate { open("operand"), result_like("operand") => " $operand$attrs : $operand.type" }
    Unary { open("operand"), result_like("operand") => " $operand : $operand.type$attrs" }
    Binary { open("lhs"), like("rhs", "lhs"), result_like("lhs") => " $lhs, $rhs$attrs : $lhs.type" }
    Ternary { open("x"), like("y", "x"), like("z", "x"), result_like("x") => " $x, $y, $z$attrs : $x.type" }
    LooseTernary {
        open("x"), open("y").tied(Tie::Same, "x").loosely(), open("z").tied(Tie::Same, "x").loosely(),
        RESULT.tied(Tie::Same, "x").loosely()
        => " $x, $y, $z$attrs : $x.type"
    }
    Extended {
        open("lhs").tied(Tie::Member, "result"), like("rhs", "lhs"), result(C::STRUCT)
        => "$attrs $lhs, $rhs : $result.type"
    }
    Test { open("operand"), result(C::BOOLS).tied(Tie::Bool, "operand") => " $operand : $operand.type$attrs" }
    Compare {
        open("lhs"), like("rhs", "lhs"), result(C::BOOLS).tied(Tie::Bool, "lhs") => " $lhs, $rhs : $lhs.type$attrs"
    }
    Reduce { open("vector"), result(C::BOOL) => " $vector$attrs : $vector.type" }
    Select {
        operand("condition", C::BOOLS), open("true_value"), like("false_value", "true_value"), result_like("true_value")
        => " $condition, $true_value, $false_value$attrs : $condition.type, $true_value.type"
    }
    Shift { open("base"), open("shift"), result_like("base") => " $base, $shift$attrs : $base.type, $shift.type" }
    BitFieldInsert {
        open("base"), like("insert", "base"), operand("offset", C::INT), operand("count", C::INT), result_like("base")
        => " $base, $insert, $offset, $count$attrs : $base.type, $offset.type, $count.type"
    }
    BitFieldExtract {
        open("base"), operand("offset", C::INT), operand("count", C::INT), result_like("base")
        => " $base, $offset, $count$attrs : $base.type, $offset.type, $count.type"
    }
    Dot {
        open("lhs"), like("rhs", "lhs"), result(C::ANY_FLOAT).tied(Tie::Element, "lhs")
        => " $lhs, $rhs$attrs : $lhs.type -> $result.type"
    }
    IntegerDot {
        open("lhs"), like("rhs", "lhs"), PACKING, result(C::INT)
        => " $lhs, $rhs{, $format}$attrs : $lhs.type -> $result.type"
    }
    IntegerDotAccumulate {
        open("lhs"), like("rhs", "lhs"), like("accumulator", "result"), PACKING, result(C::INT)
        => " $lhs, $rhs, $accumulator{, $format}$attrs : $lhs.type -> $result.type"
    }
    VectorTimesScalar {
        open("vector"), operand("scalar", C::FLOAT).tied(Tie::Element, "vector"), result_like("vector")
        => " $vector, $scalar$attrs : ($vector.type, $scalar.type) -> $result.type"
    }

    // Casts. The row gives the class of the result.
    FromFloat { operand("operand", C::ANY_FLOATS_OR_COOP), RESULT => " $operand$attrs : $operand.type to $result.type" }
    FromInt { operand("operand", C::INTS_OR_COOP), RESULT => " $operand$attrs : $operand.type to $result.type" }
    FromF32 { operand("operand", C::F32S), RESULT => " $operand$attrs : $operand.type to $result.type" }
    FromI16 { operand("operand", C::I16S), RESULT => " $operand$attrs : $operand.type to $result.type" }
    FromPointer { operand("operand", C::POINTER), RESULT => " $operand$attrs : $operand.type to $result.type" }
    FromAddress { operand("operand", C::INT), RESULT => " $operand$attrs : $operand.type to $result.type" }
    Saturate { open("operand"), RESULT => " $operand$attrs : $operand.type to $result.type" }
    Bitcast { open("operand"), RESULT => " $operand$attrs : $operand.type to $result.type" }

    // Extended instructions with forms of their own.
    Frexp { open("operand"), result(C::STRUCT) => "$attrs $operand : $operand.type -> $result.type" }
    Pack { open("operand"), result(C::I32) => "$attrs $operand : $operand.type -> $result.type" }
    Unpack { operand("operand", C::I32), RESULT => "$attrs $operand : $operand.type -> $result.type" }
    Ldexp {
        open("x"), operand("exponent", C::INTS), result_like("x")
        => "$attrs $x : $x.type, $exponent : $exponent.type -> $result.type"
    }
    WithInteger {
        open("x"), operand("n", C::INTS), result_like("x") => "$attrs $x, $n : $x.type, $n.type -> $result.type"
    }
    Exponent { open("operand"), result(C::INT32S) => "$attrs $operand : $operand.type -> $result.type" }
    SinCos {
        open("angle"), POINTER.tied(Tie::PointerTo, "angle"), result_like("angle")
        => "$attrs $angle, $pointer : $angle.type, $pointer.type -> $result.type"
    }
    Mix {
        open("x"), like("y", "x"), like("a", "x"), result_like("x")
        => "$attrs $x : $x.type, $y : $y.type, $a : $a.type -> $result.type"
    }
    Length {
        open("operand"), result(C::FLOAT).tied(Tie::Element, "operand")
        => " $operand$attrs : $operand.type -> $result.type"
    }
    Distance {
        open("lhs"), like("rhs", "lhs"), result(C::FLOAT).tied(Tie::Element, "lhs")
        => " $lhs, $rhs$attrs : $lhs.type, $rhs.type -> $result.type"
    }
    Printf {
        operand("format", C::POINTER), ARGUMENTS, RESULT
        => " $format{ $arguments}$attrs : $format.type{, $arguments.type} -> $result.type"
    }

    // Composites and matrices.
    CompositeConstruct {
        operand("constituents", C::SPIRV).many(), RESULT
        => "{ $constituents}$attrs : ({$constituents.type}) -> $result.type"
    }
    CompositeExtract {
        open("composite"), attr(keys::INDICES, A::I32Array), result(C::SPIRV).tied(Tie::Indexed, "composite")
        => " $composite$indices : $composite.type"
    }
    CompositeInsert {
        operand("object", C::SPIRV).tied(Tie::Indexed, "composite"), open("composite"), attr(keys::INDICES, A::I32Array),
        result_like("composite")
        => " $object, $composite$indices : $object.type into $composite.type"
    }
    VectorExtract {
        open("vector"), operand("index", C::INT), result(C::SCALAR).tied(Tie::Element, "vector")
        => " $vector[$index]$attrs : $vector.type, $index.type"
    }
    VectorInsert {
        open("vector"), operand("component", C::SCALAR).tied(Tie::Element, "vector"), operand("index", C::INT),
        result_like("vector")
        => " $component, $vector[$index]$attrs : $vector.type, $index.type"
    }
    VectorShuffle {
        open("lhs"), open("rhs"), attr(keys::COMPONENTS, A::I32Array), RESULT
        => "$attrs $components $lhs, $rhs : $lhs.type, $rhs.type -> $result.type"
    }
    Transpose { open("matrix"), RESULT => " $matrix$attrs : $matrix.type -> $result.type" }
    MatrixTimesMatrix { open("lhs"), open("rhs"), RESULT => " $lhs, $rhs$attrs : $lhs.type, $rhs.type -> $result.type" }
    MatrixTimesScalar {
        open("matrix"), operand("scalar", C::FLOAT), result_like("matrix")
        => " $matrix, $scalar$attrs : $matrix.type, $scalar.type"
    }
    MatrixTimesVector {
        operand("matrix", C::FLOAT_MATRIX), open("vector"), RESULT
        => " $matrix, $vector$attrs : $matrix.type, $vector.type -> $result.type"
    }
    VectorTimesMatrix {
        open("vector"), operand("matrix", C::FLOAT_MATRIX), RESULT
        => " $vector, $matrix$attrs : $vector.type, $matrix.type -> $result.type"
    }
    OuterProduct {
        open("lhs"), open("rhs"), result(C::FLOAT_MATRIX) => " $lhs, $rhs$attrs : $lhs.type, $rhs.type -> $result.type"
    }
    CoopLength { attr("cooperative_matrix_type", A::Type(C::COOP)), RESULT => "$attrs : $cooperative_matrix_type" }
    CoopLoad {
        POINTER, MATRIX_LAYOUT, operand("stride", C::INT), MEMORY_OPERAND, ALIGNMENT, RESULT
        => " $pointer, $stride, $matrix_layout{, $memory_operand}{, $alignment.int}$attrs"
           " : $pointer.type, $stride.type -> $result.type"
    }
    CoopStore {
        POINTER, open("object"), MATRIX_LAYOUT, operand("stride", C::INT), MEMORY_OPERAND, ALIGNMENT
        => " $pointer, $object, $stride, $matrix_layout{, $memory_operand}{, $alignment.int}$attrs"
           " : $pointer.type, $object.type, $stride.type"
    }
    CoopMulAdd {
        open("a"), open("b"), open("c"), choice(keys::MATRIX_OPERANDS, E::CooperativeMatrixOperandsKHR).optional(),
        result_like("c")
        => " $a, $b, $c{, $matrix_operands}$attrs : $a.type, $b.type -> $c.type"
    }

    // Memory. An access chain's own check says what is wrong with its base.
    Variable {
        choice(keys::STORAGE_CLASS, E::StorageClass),
        operand("initializer", C::ANY).tied(Tie::Pointee, "result").loosely().optional(), RESULT
        => "{ init($initializer)}$attrs : $result.type"
    }
    Load {
        POINTER.tied(Tie::PointerTo, "result"), MEMORY_ACCESS, ALIGNMENT, RESULT
        => " $pointer.class $pointer{ [$memory_access.quoted{, $alignment.int}]}$attrs : $result.type"
    }
    Store {
        POINTER.tied(Tie::PointerTo, "value"), open("value"), MEMORY_ACCESS, ALIGNMENT
        => " $pointer.class $pointer, $value{ [$memory_access.quoted{, $alignment.int}]} : $value.type"
    }
    CopyMemory {
        open("target"), open("source").tied(Tie::SamePointee, "target"), MEMORY_ACCESS, ALIGNMENT,
        choice(keys::SOURCE_MEMORY_ACCESS, E::MemoryAccess).optional(), attr(keys::SOURCE_ALIGNMENT, A::Alignment).optional()
        => "  $target.class $target,  $source.class $source{ [$memory_access.quoted{, $alignment.int}]}"
           "{, [$source_memory_access.quoted{, $source_alignment.int}]} : $target.pointee$attrs"
    }
    AccessChain {
        operand("base", C::ANY), operand("indices", C::INT).many(), RESULT
        => " $base[$indices]$attrs : $base.type, $indices.type -> $result.type"
    }
    PtrAccessChain {
        operand("base", C::ANY), operand("element", C::INT), operand("indices", C::INT).many(), RESULT
        => " $base[$element{ $indices}]$attrs : $base.type, $element.type{, $indices.type} -> $result.type"
    }
    BlockRead { POINTER.tied(Tie::PointerToScalar, "result"), RESULT => " $pointer$attrs : $pointer.type -> $result.type" }
    BlockWrite {
        POINTER.tied(Tie::PointerToScalar, "value"), open("value") => " $pointer.class $pointer, $value : $value.type"
    }
    Gather {
        POINTERS, GATHER_ALIGNMENT, MASK, open("fill"), result_like("fill")
        => " $pointers, $alignment, $mask, $fill$attrs"
           " : $pointers.type, $alignment.type, $mask.type, $fill.type -> $result.type"
    }
    Scatter {
        POINTERS, GATHER_ALIGNMENT, MASK, open("values")
        => " $pointers, $alignment, $mask, $values$attrs : $pointers.type, $alignment.type, $mask.type, $values.type"
    }
    Lifetime { POINTER, attr(keys::SIZE, A::I32) => " $pointer, $size.int$attrs : $pointer.type" }
    AtomicStore {
        POINTER, MEMORY_SCOPE, SEMANTICS, open("value").tied(Tie::Pointee, "pointer")
        => " $memory_scope $semantics $pointer, $value$attrs : $pointer.type"
    }
    AtomicStep {
        POINTER, MEMORY_SCOPE, SEMANTICS, RESULT.tied(Tie::Pointee, "pointer")
        => " $memory_scope $semantics $pointer$attrs : $pointer.type"
    }
    AtomicUpdate {
        POINTER, MEMORY_SCOPE, SEMANTICS, open("value").tied(Tie::Pointee, "pointer"), result_like("value")
        => " $memory_scope $semantics $pointer, $value$attrs : $pointer.type"
    }
    AtomicCompare {
        POINTER, MEMORY_SCOPE, choice(keys::EQUAL_SEMANTICS, E::MemorySemantics),
        choice(keys::UNEQUAL_SEMANTICS, E::MemorySemantics), open("value").tied(Tie::Pointee, "pointer"),
        like("comparator", "value"), result_like("value")
        => " $memory_scope $equal_semantics $unequal_semantics $pointer, $value, $comparator$attrs : $pointer.type"
    }
    MemoryBarrier { MEMORY_SCOPE, MEMORY_SEMANTICS => " $memory_scope, $memory_semantics$attrs" }
    ControlBarrier { SCOPE, MEMORY_SCOPE, MEMORY_SEMANTICS => " $execution_scope, $memory_scope, $memory_semantics$attrs" }
    SplitBarrier { SCOPE, MEMORY_SCOPE, MEMORY_SEMANTICS => " $execution_scope $memory_scope $memory_semantics$attrs" }
    NewBarrier { operand("subgroup_count", C::I32), RESULT => " $subgroup_count$attrs : $subgroup_count.type -> $result.type" }
    NamedBarrier {
        open("barrier"), MEMORY_SCOPE, MEMORY_SEMANTICS
        => " $barrier, $memory_scope, $memory_semantics$attrs : $barrier.type"
    }

    // Groups.
    GroupReduce {
        SCOPE, GROUP_OPERATION, open("value"), result_like("value")
        => " $execution_scope $group_operation $value$attrs : $value.type"
    }
    GroupBroadcast {
        SCOPE, open("value"), operand("id", C::INTS), result_like("value")
        => " $execution_scope $value, $id$attrs : $value.type, $id.type"
    }
    GroupShuffle {
        SCOPE, open("value"), operand("id", C::INT), result_like("value")
        => " $execution_scope $value, $id$attrs : $value.type, $id.type"
    }
    GroupFirst { SCOPE, open("value"), result_like("value") => " $execution_scope $value$attrs : $value.type" }
    GroupElect { SCOPE, RESULT => " $execution_scope$attrs : $result.type" }
    GroupVote { SCOPE, operand("predicate", C::BOOL), RESULT => " $execution_scope $predicate$attrs : $result.type" }
    GroupAllEqual { SCOPE, open("value"), result(C::BOOL) => " $execution_scope $value$attrs : $value.type, $result.type" }
    GroupFindBit { SCOPE, open("value"), result(C::UINT) => " $execution_scope $value$attrs : $value.type, $result.type" }
    GroupCountBits {
        SCOPE, GROUP_OPERATION, open("value"), result(C::UINT)
        => " $execution_scope $group_operation $value$attrs : $value.type -> $result.type"
    }
    GroupClusterReduce {
        SCOPE, GROUP_OPERATION, open("value"), operand("cluster_size", C::INT).optional(), RESULT
        => " $execution_scope $group_operation $value{ cluster_size($cluster_size)}$attrs"
           " : $value.type{, $cluster_size.type} -> $result.type"
    }
    GroupRotate {
        SCOPE, open("value"), operand("delta", C::UINT), operand("cluster_size", C::UINT).optional(), result_like("value")
        => " $execution_scope $value, $delta{, cluster_size($cluster_size)}$attrs"
           " : $value.type, $delta.type{, $cluster_size.type} -> $result.type"
    }
    // The direction is an operand until release 22, and an attribute after it.
    GroupQuadSwap {
        SCOPE, open("value"), operand("direction_value", C::UINT).optional(),
        choice(keys::DIRECTION, E::QuadSwapDirection).optional(), result_like("value")
        => " $execution_scope $direction $value$attrs : $value.type"
    }
    SubgroupBallot { operand("predicate", C::BOOL), RESULT => " $predicate$attrs : $result.type" }

    // Images. The row gives the class of the coordinate.
    ImageOf { SAMPLED_IMAGE, result(C::IMAGE).tied(Tie::Image, "image") => " $image$attrs : $image.type" }
    WithSampler {
        IMAGE.tied(Tie::Image, "result"), operand("sampler", C::SAMPLER), result(C::SAMPLED_IMAGE)
        => " $image, $sampler$attrs : $image.type, $sampler.type -> $result.type"
    }
    ImageQuery { IMAGE, result(C::INTS) => " $image$attrs : $image.type -> $result.type" }
    ImageRead {
        IMAGE, open("coordinate"), IMAGE_OPERANDS, ARGUMENTS, result(C::NUMBERS)
        => " $image, $coordinate {[$image_operands.quoted]}{, $arguments}$attrs"
           " : $image.type, $coordinate.type{, $arguments.type} -> $result.type"
    }
    ImageFetch {
        IMAGE, open("coordinate"), IMAGE_OPERANDS, ARGUMENTS, result(C::NUMBER_X4)
        => " $image, $coordinate {[$image_operands.quoted]}{, $arguments}$attrs"
           " : $image.type, $coordinate.type{, $arguments.type} -> $result.type"
    }
    ImageWrite {
        IMAGE, open("coordinate"), operand("texel", C::NUMBERS), IMAGE_OPERANDS, ARGUMENTS
        => " $image, $coordinate, $texel {[$image_operands.quoted]}{, $arguments}$attrs"
           " : $image.type, $coordinate.type, $texel.type{, $arguments.type}"
    }
    ImageSample {
        SAMPLED_IMAGE, open("coordinate"), IMAGE_OPERANDS, ARGUMENTS, result(C::NUMBER_X4)
        => " $image, $coordinate {[$image_operands.quoted]}{, $arguments}$attrs"
           " : $image.type, $coordinate.type{, $arguments.type} -> $result.type"
    }
    ImageSampleDref {
        SAMPLED_IMAGE, open("coordinate"), operand("dref", C::F32), IMAGE_OPERANDS, ARGUMENTS, result(C::NUMBER)
        => " $image, $coordinate, $dref {[$image_operands.quoted]}{, $arguments}$attrs"
           " : $image.type, $coordinate.type, $dref.type{, $arguments.type} -> $result.type"
    }
    ImageGatherDref {
        SAMPLED_IMAGE, open("coordinate"), operand("dref", C::F32), IMAGE_OPERANDS, ARGUMENTS, result(C::NUMBER_X4)
        => " $image, $coordinate, $dref {[$image_operands.quoted]}{, $arguments}$attrs"
           " : $image.type, $coordinate.type, $dref.type{, $arguments.type} -> $result.type"
    }

    // Meshes and assumptions.
    EmitMeshTasks {
        open("x"), open("y"), open("z"), operand("payload", C::POINTER).optional()
        => " $x, $y, $z{, $payload}$attrs : $x.type, $y.type, $z.type{, $payload.type}"
    }
    SetMeshOutputs { open("vertices"), open("primitives") => " $vertices, $primitives$attrs : $vertices.type, $primitives.type" }
    Assume { open("condition") => " $condition$attrs" }

    // Control flow.
    Branch { successor("target") => " $target$attrs" }
    BranchConditional {
        operand("condition", C::BOOL), attr(keys::BRANCH_WEIGHTS, A::I32Array).optional(), successor("then"), successor("else")
        => " $condition{ [$branch_weights.list]}, $then, $else"
    }
    Switch {
        open("selector"), attr(keys::LITERALS, A::IntElements).optional(), successor("default"), successor("targets").many()
        => " $selector : $selector.type, $cases$attrs"
    }
    Selection {
        choice(keys::SELECTION_CONTROL, E::SelectionControl).defaulted(), RESULT.many(), BODY
        => "{ control($selection_control.bare)}{ -> $result.type} $body"
    }
    Loop {
        choice(keys::LOOP_CONTROL, E::LoopControl).defaulted(), RESULT.many(), BODY
        => "{ control($loop_control.bare)}{ -> $result.type} $body"
    }
    Values { open("values").many() => "$attrs{ $values : $values.type}" }
    ReturnValue { open("value") => " $value$attrs : $value.type" }
    Yield { open("value") => "$attrs $value : $value.type" }
    GraphOutputs { open("values").many() => "{ $values}$attrs : $values.type" }
    FunctionCall {
        attr(keys::CALLEE, A::Symbol), ARGUMENTS, ARG_ATTRS, RES_ATTRS, RESULT.optional()
        => " $callee({$arguments}){ arg_attrs = $arg_attrs}{ res_attrs = $res_attrs}$attrs : $types"
    }
    Call {
        attr(keys::CALLEE, A::Symbol), open("arguments").many(), ARG_ATTRS, RES_ATTRS, NO_INLINE, RESULT.many()
        => " $callee({$arguments})$properties$attrs : $types"
    }
    NumberedCall {
        attr("opcode", A::I32), open("parameters").many(), RESULT
        => " opcode = $opcode.int, {$parameters}$attrs : $types"
    }
    CallIndirect {
        operand("callee", C::FUNCTION), open("arguments").many(), ARG_ATTRS, RES_ATTRS, RESULT.many()
        => " $callee({$arguments})$bare_properties$attrs : $callee.type"
    }

    // Constants and references.
    Undef { RESULT => "$attrs : $result.type" }
    Constant { attr(keys::VALUE, A::Any), RESULT => " $constant" }
    ConstantReplicate { attr(keys::VALUE, A::Any), RESULT => " [$value] : $result.type$attrs" }
    GraphConstant { attr(keys::GRAPH_CONSTANT_ID, A::I32), RESULT => " id = $graph_constant_id.int$attrs : $result.type" }
    SpecConstantOperation { RESULT, BODY => " wraps $wrapped" }
    AddressOf { attr(keys::VARIABLE, A::Symbol), RESULT => " $variable$attrs : $result.type" }
    ReferenceOf { attr(keys::SPEC_CONST, A::Symbol), RESULT => " $spec_const$attrs : $result.type" }
    FunctionReference { attr(keys::VALUE, A::Symbol), RESULT => "$attrs $value : $result.type" }

    // What stands in a module.
    SpecConstant {
        NAME, VISIBILITY, annotation(keys::SPEC_ID, A::I64).optional(), attr(keys::DEFAULT_VALUE, A::Typed)
        => "{ $sym_visibility.bare} $sym_name.symbol{ spec_id($spec_id.int)} = $default_value"
    }
    SpecComposite {
        TYPE, NAME, VISIBILITY, attr("constituents", A::SymbolArray)
        => "{ $sym_visibility.bare} $sym_name.symbol ($constituents.list) : $type"
    }
    SpecReplicate {
        TYPE, NAME, VISIBILITY, attr(keys::CONSTITUENT, A::Symbol)
        => "{ $sym_visibility.bare} $sym_name.symbol ($constituent) : $type"
    }
    GlobalVariable {
        attr(keys::TYPE, A::Type(C::POINTER)), NAME, VISIBILITY, attr(keys::INITIALIZER, A::Symbol).optional(),
        attr(keys::LOCATION, A::I32).optional(), attr(keys::BINDING, A::I32).optional(),
        attr(keys::DESCRIPTOR_SET, A::I32).optional(), attr(keys::BUILT_IN, A::String).optional(), LINKAGE
        => "{ $sym_visibility.bare} $sym_name.symbol{ initializer($initializer)}"
           "{ bind($descriptor_set.int, $binding.int)}{ built_in($built_in)}$attrs : $type"
    }
    EntryPoint {
        choice(keys::EXECUTION_MODEL, E::ExecutionModel), attr(keys::FN, A::Symbol), INTERFACE
        => " $execution_model.quoted $fn{, $interface.list}"
    }
    GraphEntryPoint { attr(keys::FN, A::Symbol), INTERFACE => " $fn{, $interface.list}" }
    ExecutionMode {
        attr(keys::FN, A::Symbol), choice(keys::EXECUTION_MODE, E::ExecutionMode), attr(keys::VALUES, A::I32Array).defaulted()
        => " $fn $execution_mode.quoted{, $values.list}"
    }
    ExecutionModeId {
        attr(keys::FN, A::Symbol), choice(keys::EXECUTION_MODE, E::ExecutionMode), attr(keys::VALUES, A::SymbolArray)
        => " $fn $execution_mode.quoted $values.list"
    }
    Function {
        NAME, VISIBILITY, FUNCTION_TYPE, ARG_ATTRS, RES_ATTRS, choice(keys::FUNCTION_CONTROL, E::FunctionControl), LINKAGE,
        BODY
        => "{ $sym_visibility.bare} $sym_name.symbol$signature $function_control.quoted$attributes{ $body}"
    }
    Graph {
        NAME, VISIBILITY, FUNCTION_TYPE, ARG_ATTRS, RES_ATTRS, attr(keys::ENTRY_POINT, A::Bool).optional(), BODY
        => "{ $sym_visibility.bare} $sym_name.symbol$signature$attributes{ $body}"
    }
    FuncFunc {
        NAME, VISIBILITY, FUNCTION_TYPE, ARG_ATTRS, RES_ATTRS, NO_INLINE, BODY
        => "{ $sym_visibility.bare} $sym_name.symbol$signature$attributes{ $body}"
    }
    Module {
        NAME.optional(), VISIBILITY, choice(keys::ADDRESSING_MODEL, E::AddressingModel),
        choice(keys::MEMORY_MODEL, E::MemoryModel), attr(keys::VCE_TRIPLE, A::Vce).optional(), BODY
        => "{ $sym_visibility.bare}{ $sym_name.symbol} $addressing_model.bare $memory_model.bare"
           "{ requires $vce_triple}$attributes $body"
    }
    BuiltinModule { NAME.optional(), VISIBILITY, BODY => "{ $sym_name.symbol}$properties$attributes $body" }

    // Other dialects.
    ConversionCast {
        open("inputs").many(), RESULT.many() => "{ $inputs : $inputs.type} to $result.type$attrs"
    }
    MemRefLoad {
        MEMREF, INDICES, NONTEMPORAL, WIDE_ALIGNMENT, RESULT.tied(Tie::Stored, "memref")
        => " $memref[{$indices}]{ alignment($alignment.int)}{ nontemporal($nontemporal)}$attrs : $memref.type"
    }
    MemRefStore {
        STORED, MEMREF, INDICES, NONTEMPORAL, WIDE_ALIGNMENT
        => " $value, $memref[{$indices}]{ alignment($alignment.int)}{ nontemporal($nontemporal)}$attrs : $memref.type"
    }
    MemRefAtomic {
        attr(keys::KIND, A::Word(ATOMIC_KINDS)), STORED, MEMREF, INDICES, result_like("value")
        => " $kind.bare $value, $memref[{$indices}]$attrs : ($value.type, $memref.type) -> $result.type"
    }
    Allocate {
        operand("sizes", C::INDEX).many(), operand("symbols", C::INDEX).many(), WIDE_ALIGNMENT, RESULT
        => "({$sizes}){[$symbols]}{ alignment = $alignment.int}$attrs : $result.type"
    }
    Deallocate { MEMREF => " $memref$attrs : $memref.type" }
    MemRefCopy { SOURCE, open("target") => " $source, $target$attrs : $source.type to $target.type" }
    MemRefAddress { SOURCE, RESULT => " $source : $source.type -> $result.type$attrs" }
    MemRefDim { SOURCE, open("index"), RESULT => "$attrs $source, $index : $source.type" }
    Reinterpret {
        SOURCE, operand("offsets", C::INDEX).many(), operand("sizes", C::INDEX).many(),
        operand("strides", C::INDEX).many(), attr("static_offsets", A::DenseArray(64)),
        attr("static_sizes", A::DenseArray(64)), attr("static_strides", A::DenseArray(64)), RESULT
        => " $source to offset: $static_offsets.mixed, sizes: $static_sizes.mixed, strides: $static_strides.mixed"
           "$attrs : $source.type to $result.type"
    }

    // The arith, math and index dialects.
    Literal { attr(keys::VALUE, A::Typed), RESULT => "$attrs $constant" }
    IndexLiteral { attr(keys::VALUE, A::Index), RESULT => "$attrs $value.int" }
    BoolLiteral { attr(keys::VALUE, A::Bool), RESULT => "$attrs $value" }
    Query { RESULT => "$attrs" }
    Wrapping {
        open("lhs"), like("rhs", "lhs"), OVERFLOW, result_like("lhs") => " $lhs, $rhs{ $overflowFlags}$attrs : $lhs.type"
    }
    Dividing {
        open("lhs"), like("rhs", "lhs"), attr("isExact", A::Keyword("exact")).optional(), result_like("lhs")
        => " $lhs, $rhs{ $isExact}$attrs : $lhs.type"
    }
    WithCarry {
        open("lhs").tied(Tie::Same, "sum"), like("rhs", "lhs"), output("sum"),
        Slot::new("overflow", Role::Result, Some(C::CONDITIONS)).tied(Tie::Bool, "sum")
        => " $lhs, $rhs$attrs : $sum.type, $overflow.type"
    }
    WideProduct {
        open("lhs"), like("rhs", "lhs"), output("low").tied(Tie::Same, "lhs"), output("high").tied(Tie::Same, "lhs")
        => " $lhs, $rhs$attrs : $lhs.type"
    }
    RealUnary { open("operand"), FAST_MATH, result_like("operand") => " $operand{ $fastmath}$attrs : $operand.type" }
    RealBinary {
        open("lhs"), like("rhs", "lhs"), FAST_MATH, result_like("lhs") => " $lhs, $rhs{ $fastmath}$attrs : $lhs.type"
    }
    RealTernary {
        open("x"), like("y", "x"), like("z", "x"), FAST_MATH, result_like("x") => " $x, $y, $z{ $fastmath}$attrs : $x.type"
    }
    RealClamp {
        open("x"), like("min", "x"), like("max", "x"), FAST_MATH, result_like("x")
        => " $x to [$min, $max]{ $fastmath}$attrs : $x.type"
    }
    RealTest {
        open("operand"), FAST_MATH, VERDICT.tied(Tie::Bool, "operand") => " $operand{ $fastmath}$attrs : $operand.type"
    }
    WholePower {
        open("base"), operand("power", C::WHOLES), FAST_MATH, result_like("base")
        => " $base, $power{ $fastmath}$attrs : $base.type, $power.type"
    }
    SineAndCosine {
        open("operand"), FAST_MATH, output("sin").tied(Tie::Same, "operand"), output("cos").tied(Tie::Same, "operand")
        => " $operand{ $fastmath}$attrs : $operand.type"
    }
    WholeCompare {
        attr(keys::PREDICATE, A::Word(INT_PREDICATES)), open("lhs"), like("rhs", "lhs"), VERDICT.tied(Tie::Bool, "lhs")
        => " $predicate.bare, $lhs, $rhs$attrs : $lhs.type"
    }
    RealCompare {
        attr(keys::PREDICATE, A::Word(FLOAT_PREDICATES)), open("lhs"), like("rhs", "lhs"), FAST_MATH,
        VERDICT.tied(Tie::Bool, "lhs")
        => " $predicate.bare, $lhs, $rhs{ $fastmath}$attrs : $lhs.type"
    }
    Choose {
        operand("condition", C::CONDITIONS), open("true_value").tied(Tie::Same, "result"),
        like("false_value", "true_value"), RESULT
        => " $condition, $true_value, $false_value$attrs : $selected"
    }
    FromBits { operand("operand", C::BITS), RESULT => " $operand$attrs : $operand.type to $result.type" }
    FromReal { operand("operand", C::REALS), RESULT => " $operand$attrs : $operand.type to $result.type" }
    Recast { open("operand"), RESULT => " $operand$attrs : $operand.type to $result.type" }
    Truncate { open("operand"), OVERFLOW, RESULT => " $operand{ $overflowFlags}$attrs : $operand.type to $result.type" }
    RealExtend {
        open("operand"), FAST_MATH.optional(), RESULT => " $operand{ $fastmath}$attrs : $operand.type to $result.type"
    }
    RealTruncate {
        open("operand"), attr(keys::ROUNDINGMODE, A::Choice(&Choice::ROUNDING)).optional(), FAST_MATH.optional(), RESULT
        => " $operand{ $roundingmode.bare}{ $fastmath}$attrs : $operand.type to $result.type"
    }
    IndexBinary { open("lhs"), open("rhs"), RESULT => " $lhs, $rhs$attrs" }
    IndexCompare {
        attr(keys::PRED, A::Choice(&Choice::INDEX_PREDICATE)), open("lhs"), open("rhs"), result(C::BOOL)
        => " $pred.bare($lhs, $rhs)$attrs"
    }

    // The scf and cf dialects.
    For {
        open("lower"), like("upper", "lower"), like("step", "lower"), operand("initial", C::ANY).many(),
        attr(keys::UNSIGNED_CMP, A::Keyword("unsigned")).optional(), result(C::ANY).many(), BODY
        => "{ $unsignedCmp} $induction = $lower to $upper step $step$iteration $body$attrs"
    }
    If { CONDITION, RESULT.many(), region("then"), region("else") => " $condition$yields $then{ else $else}$attrs" }
    While {
        open("initial").many(), RESULT.many(), region("before"), region("after")
        => "$carried : $types $before do $after.labelled$attributes"
    }
    Condition { CONDITION, open("values").many() => "($condition)$attrs{ $values : $values.type}" }
    Jump { successor("target") => " $target$attrs" }
    Fork {
        CONDITION, attr(keys::BRANCH_WEIGHTS, A::DenseArray(32)).optional(), successor("then"), successor("else")
        => " $condition{ weights([$branch_weights.list])}, $then, $else$attrs"
    }
    JumpTable {
        open("selector"), attr(keys::CASE_VALUES, A::IntElements).optional(), successor("default"), successor("targets").many()
        => " $selector : $selector.type, $cases$attrs"
    }

    // The llvm dialect.
    LlvmConstant { attr(keys::VALUE, A::Typed), RESULT => "($value)$attrs : $result.type" }

    // The gpu dialect.
    GpuModule {
        NAME, VISIBILITY, attr(keys::OFFLOADING_HANDLER, A::Any).optional(), attr(keys::TARGETS, A::Array).optional(), BODY
        => "{ $sym_visibility} $sym_name.symbol$handler{ $targets}$attributes $body"
    }
    GpuFunc {
        NAME, VISIBILITY, FUNCTION_TYPE, ARG_ATTRS, RES_ATTRS, attr(keys::GPU_KERNEL, A::Unit).optional(),
        attr(keys::WORKGROUP_ATTRIBUTIONS, A::I64).optional(),
        attr("workgroup_attrib_attrs", A::DictArray).optional(), attr("private_attrib_attrs", A::DictArray).optional(),
        attr("known_block_size", A::DenseArray(32)).optional(), attr("known_grid_size", A::DenseArray(32)).optional(),
        attr("known_cluster_size", A::DenseArray(32)).optional(), BODY
        => " $sym_name.symbol$signature$attributions$attributes $body"
    }
    Launch {
        attr(keys::KERNEL, A::Any), attr(keys::COOPERATIVE, A::Unit).optional(), open("dependencies").many(),
        open("blocks_x"), open("blocks_y"), open("blocks_z"), open("threads_x"), open("threads_y"), open("threads_z"),
        open("clusters_x").optional(), open("clusters_y").optional(), open("clusters_z").optional(),
        open("shared_memory_size").optional(), open("arguments").many(), open("async_object").optional(), RESULT.optional()
        => " $launch$attrs"
    }
    GridQuery {
        attr(keys::DIMENSION, A::Choice(&Choice::DIMENSION)), UPPER_BOUND, RESULT
        => " $dimension.bare{ upper_bound $upper_bound.int}$attrs"
    }
    LaneQuery { UPPER_BOUND, RESULT => "{ upper_bound $upper_bound.int}$attrs" }
    SubgroupQuery { UPPER_BOUND, RESULT => "{ upper_bound $upper_bound.int}$attrs : $result.type" }
    Shuffle {
        attr(keys::MODE, A::Choice(&Choice::SHUFFLE_MODE)), open("value"), operand("offset", C::I32), operand("width", C::I32),
        result_like("value"), Slot::new("valid", Role::Result, Some(C::BOOL))
        => " $mode.bare $value, $offset, $width$attrs : $value.type"
    }
}
