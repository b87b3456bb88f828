//! What MLIR requires of particular ops, beyond what their rows in the op table say.
//!
//! A rule sees only an op that satisfies its row, so it may rely on the number and the class of the
//! operands, results and attributes. Each family of ops has a file with its codes, checks and tests.

mod access_chain;
mod arithmetic;
mod casts;
mod composites;
mod constants;
mod cooperative;
mod groups;
mod image_operands;
mod images;
mod matrices;
mod memory;
mod memrefs;
mod numbers;
mod structured;
mod support;
mod synchronization;
mod tosa;
mod variables;

use spirl_ir::ops::Shape;
use spirl_ir::release_rules::BYTE_FORMATS;
use spirl_ir::{Code, Op, OpKind, Type};

use crate::context::{Check, Context};

pub(crate) const CODES: &[Code] = &[
    access_chain::INVALID_ACCESS_CHAIN,
    arithmetic::RESULT_STRUCT,
    arithmetic::COMPONENT_COUNT,
    arithmetic::INTEGER_DOT_PRODUCT,
    casts::INVALID_CAST,
    casts::INVALID_POINTER_CAST,
    composites::COMPOSITE_INDEX,
    composites::CONSTITUENTS,
    composites::INVALID_SHUFFLE,
    constants::CONSTANT_VALUE,
    cooperative::COOPERATIVE_MATRIX,
    groups::EXECUTION_SCOPE,
    groups::INVOCATION_ID,
    groups::CLUSTER_SIZE,
    image_operands::IMAGE_OPERANDS,
    images::UNSUITABLE_IMAGE,
    images::IMAGE_COMPONENTS,
    matrices::MATRIX_MISMATCH,
    memory::MEMORY_ACCESS,
    memory::WRONG_POINTEE,
    structured::REGION_MISMATCH,
    synchronization::MEMORY_SEMANTICS,
    tosa::TENSOR_SHAPE,
    variables::STORAGE_CLASS,
    variables::VARIABLE_INITIALIZER,
    variables::VARIABLE_DECORATION,
];

/// The op's first mistake.
#[inline]
pub(crate) fn check(op: Op<'_>, cx: &Context<'_>) -> Check {
    apply_rule(op, cx).or_else(|mistake| if has_unreadable_type(op) { Ok(()) } else { Err(mistake) })
}

#[inline]
fn apply_rule(op: Op<'_>, cx: &Context<'_>) -> Check {
    match op.def().shape {
        Shape::Extended => arithmetic::extended(op),
        Shape::Frexp => arithmetic::frexp(op),
        Shape::Ldexp | Shape::WithInteger => arithmetic::ldexp(op),
        Shape::Compare | Shape::Test => arithmetic::comparison(op),
        Shape::Select => arithmetic::select(op),
        Shape::IntegerDot | Shape::IntegerDotAccumulate => arithmetic::integer_dot(op),

        Shape::SinCos => variables::cosine(op),
        Shape::Printf => cx.enforce(BYTE_FORMATS, || memory::format(op)),

        Shape::Bitcast => casts::bitcast(op),
        Shape::FromFloat | Shape::FromInt => casts::convert(op),
        Shape::FromAddress => casts::address_to_pointer(op, cx),
        Shape::FromPointer if op.kind() == OpKind::ConvertPtrToU => casts::pointer_to_address(op, cx),
        Shape::FromPointer => casts::generic(op),

        Shape::CompositeConstruct => composites::construct(op, cx),
        Shape::CompositeExtract => composites::extract(op),
        Shape::CompositeInsert => composites::insert(op),
        Shape::VectorShuffle => composites::shuffle(op),

        Shape::Transpose => matrices::transpose(op),
        Shape::MatrixTimesScalar => matrices::scale(op),
        Shape::MatrixTimesMatrix | Shape::MatrixTimesVector | Shape::VectorTimesMatrix => matrices::product(op),
        Shape::OuterProduct => matrices::outer_product(op),
        Shape::CoopLoad | Shape::CoopStore => cooperative::transfer(op),
        Shape::CoopMulAdd => cooperative::multiply_add(op),

        Shape::Variable => variables::variable(op),
        Shape::EmitMeshTasks => variables::task_payload(op),
        Shape::Load | Shape::Store => memory::load_or_store(op, cx),
        Shape::CopyMemory => memory::copy(op, cx),
        Shape::Gather | Shape::Scatter => memory::scattered(op),
        Shape::Lifetime => variables::lifetime(op),
        Shape::AccessChain => access_chain::check(op, 1),
        // The first index steps over whole pointees, so it leaves the type as it is.
        Shape::PtrAccessChain => access_chain::check(op, 2),

        Shape::AtomicStep | Shape::AtomicUpdate | Shape::AtomicStore | Shape::AtomicCompare => {
            synchronization::atomic(op, cx)
        }
        Shape::MemoryBarrier | Shape::ControlBarrier | Shape::NamedBarrier => synchronization::barrier(op),

        Shape::GroupReduce
        | Shape::GroupBroadcast
        | Shape::GroupShuffle
        | Shape::GroupFirst
        | Shape::GroupElect
        | Shape::GroupVote
        | Shape::GroupAllEqual
        | Shape::GroupFindBit
        | Shape::GroupCountBits
        | Shape::GroupClusterReduce
        | Shape::GroupRotate
        | Shape::GroupQuadSwap => groups::check(op, cx),

        Shape::WithSampler => images::with_sampler(op),
        Shape::ImageQuery => images::query_size(op),
        Shape::ImageRead
        | Shape::ImageFetch
        | Shape::ImageWrite
        | Shape::ImageSample
        | Shape::ImageSampleDref
        | Shape::ImageGatherDref => images::access(op).and_then(|()| image_operands::check(op, cx)),

        Shape::Tosa(shape) => tosa::check(op, shape),

        Shape::Constant => constants::constant(op),
        Shape::ConstantReplicate => constants::replicate(op),

        Shape::Literal => numbers::constant(op),
        Shape::Choose => numbers::select(op),
        Shape::Recast if matches!(op.kind(), OpKind::MemRefCast | OpKind::MemRefSpaceCast) => memrefs::cast(op),
        Shape::FromBits | Shape::Truncate | Shape::RealExtend | Shape::RealTruncate | Shape::Recast => {
            numbers::cast(op)
        }
        Shape::MemRefLoad => memrefs::indices(op, 0),
        Shape::MemRefStore | Shape::MemRefAtomic => memrefs::indices(op, 1),
        Shape::Allocate => memrefs::allocation(op),
        Shape::MemRefCopy => memrefs::copy(op),
        Shape::Reinterpret => memrefs::reinterpretation(op),
        Shape::For => structured::for_loop(op),
        Shape::If => structured::conditional(op),
        Shape::While => structured::while_loop(op),
        _ => Ok(()),
    }
}

/// Whether a part of one of the op's types was reported in reading, so that a mismatch is only its echo.
#[cold]
fn has_unreadable_type(op: Op<'_>) -> bool {
    let operands = (0..op.operands().len()).map(|index| op.operand_type(index));
    operands.chain(op.results().map(|result| result.ty())).any(|ty| ty.contains(Type::is_unknown))
}
