//! The shapes of the `spirv` dialect's ops.

use crate::ops::slots::*;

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
const POINTERS: Slot = operand("pointers", C::POINTER_VECTOR);
const GATHER_ALIGNMENT: Slot = operand("alignment", C::I32);
const MASK: Slot = operand("mask", C::BOOL_VECTOR).tied(Tie::Bool, "pointers");
const LINKAGE: Slot = attr(keys::LINKAGE_ATTRIBUTES, A::Linkage).optional();
const INTERFACE: Slot = attr(keys::INTERFACE, A::SymbolArray).defaulted();
const TYPE: Slot = attr(keys::TYPE, A::Type(C::ANY));

shapes! {
    Derived {
        open("operands").many(), attr(crate::ops::derived::ARGUMENTS, A::Array).optional(), NAME.optional(),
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
    ReturnValue { open("value") => " $value$attrs : $value.type" }
    Yield { open("value") => "$attrs $value : $value.type" }
    GraphOutputs { open("values").many() => "{ $values}$attrs : $values.type" }
    FunctionCall {
        attr(keys::CALLEE, A::Symbol), ARGUMENTS, ARG_ATTRS, RES_ATTRS, RESULT.optional()
        => " $callee({$arguments}){ arg_attrs = $arg_attrs}{ res_attrs = $res_attrs}$attrs : $types"
    }
    NumberedCall {
        attr("opcode", A::I32), open("parameters").many(), RESULT
        => " opcode = $opcode.int, {$parameters}$attrs : $types"
    }

    // Constants and references.
    Undef { RESULT => "$attrs : $result.type" }
    Constant { attr(keys::VALUE, A::Any), RESULT => " $constant" }
    ConstantReplicate { attr(keys::VALUE, A::Any), RESULT => " [$value] : $result.type$attrs" }
    GraphConstant { attr(keys::GRAPH_CONSTANT_ID, A::I32), RESULT => " id = $graph_constant_id.int$attrs : $result.type" }
    SpecConstantOperation { RESULT, BODY => " wraps $wrapped" }
    AddressOf { attr(keys::VARIABLE, A::Symbol), RESULT => " $variable$attrs : $result.type" }
    ReferenceOf { attr(keys::SPEC_CONST, A::Symbol), RESULT => " $spec_const$attrs : $result.type" }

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
    Module {
        NAME.optional(), VISIBILITY, choice(keys::ADDRESSING_MODEL, E::AddressingModel),
        choice(keys::MEMORY_MODEL, E::MemoryModel), attr(keys::VCE_TRIPLE, A::Vce).optional(), BODY
        => "{ $sym_visibility.bare}{ $sym_name.symbol} $addressing_model.bare $memory_model.bare"
           "{ requires $vce_triple}$attributes $body"
    }
}
