//! What MLIR requires of particular ops, beyond what their rows in the op table say.
//!
//! A rule sees only an op that satisfies its row, so it may rely on the number and the class of the
//! operands, results and attributes. Each family of ops has a file with its codes, checks and tests.

mod access_chain;
mod affine;
mod arithmetic;
mod casts;
mod collectives;
mod complex;
mod composites;
mod constants;
mod cooperative;
mod gpu;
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
mod tensors;
mod tosa;
mod variables;
mod vectors;

use spirl_ir::ops::Family;
use spirl_ir::release_rules::BYTE_FORMATS;
use spirl_ir::{Code, Op, OpKind, Type};

pub(super) use self::support::is_unreadable;
use crate::context::{Check, Context};

pub(crate) const CODES: &[Code] = &[
    access_chain::INVALID_ACCESS_CHAIN,
    affine::INVALID_AFFINE,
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
    gpu::INVALID_LAUNCH,
    groups::EXECUTION_SCOPE,
    groups::INVOCATION_ID,
    groups::CLUSTER_SIZE,
    image_operands::IMAGE_OPERANDS,
    images::UNSUITABLE_IMAGE,
    images::IMAGE_COMPONENTS,
    matrices::MATRIX_MISMATCH,
    memory::MEMORY_ACCESS,
    memory::WRONG_POINTEE,
    memrefs::INVALID_ATOMIC,
    memrefs::INVALID_VIEW,
    structured::REGION_MISMATCH,
    synchronization::MEMORY_SEMANTICS,
    tosa::TENSOR_SHAPE,
    variables::STORAGE_CLASS,
    variables::VARIABLE_INITIALIZER,
    variables::VARIABLE_DECORATION,
    vectors::VECTOR_SHAPE,
    vectors::INVALID_COMBINATION,
    vectors::INVALID_MASK,
    vectors::INVALID_TRANSFER,
];

/// The op's first mistake.
#[inline]
pub(crate) fn check(op: Op<'_>, cx: &Context<'_>) -> Check {
    apply_rule(op, cx).or_else(|mistake| if has_unreadable_type(op) { Ok(()) } else { Err(mistake) })
}

#[inline]
fn apply_rule(op: Op<'_>, cx: &Context<'_>) -> Check {
    match op.family() {
        Family::Arithmetic => arithmetic(op, cx),
        Family::IntegerDot => arithmetic::integer_dot(op),
        Family::Comparison => arithmetic::comparison(op),
        Family::NumericCast => casts::convert(op),
        Family::Cast => cast(op, cx),
        Family::Composite => composite(op, cx),
        Family::Matrix => matrix(op),
        Family::CooperativeMatrix => cooperative_matrix(op),
        Family::Memory => memory(op, cx),
        Family::AccessChain => access_chain::check(
            op,
            op.kind().first_index().expect("the op is an access chain"),
            cx.surroundings.releases.newest().unwrap_or_default(),
        ),
        Family::Atomic => synchronization::atomic(op, cx),
        Family::Barrier if matches!(op.kind(), OpKind::ControlBarrierArrive | OpKind::ControlBarrierWait) => Ok(()),
        Family::Barrier => synchronization::barrier(op),
        Family::Group if op.kind() == OpKind::SubgroupBallot => Ok(()),
        Family::Group | Family::NonUniform | Family::NonUniformArithmetic => groups::check(op, cx),
        Family::Image => image(op),
        Family::ImageAccess => images::access(op).and_then(|()| image_operands::check(op, cx)),
        Family::Miscellaneous if op.kind() == OpKind::EmitMeshTasks => variables::task_payload(op),
        Family::Constant | Family::NumberValue => value(op),
        Family::NumberCast if matches!(op.kind(), OpKind::ArithFPToSI | OpKind::ArithFPToUI) => Ok(()),
        Family::NumberCast => numbers::cast(op),
        Family::MemRef => memrefs::check(op, cx),
        Family::Scf => structured::check(op),
        Family::Gpu => gpu::check(op, cx),
        Family::GpuCollective => collectives::check(op),
        Family::Vector => vectors::check(op),
        Family::Affine => affine::check(op),
        Family::Complex => complex::check(op),
        Family::Tensor => tensors::check(op),
        Family::Tosa => tosa::check(op, op.def().tosa_shape().expect("TOSA's rows have its shapes")),
        // The walk has checks of its own for these, as they involve other ops.
        Family::ControlFlow | Family::Declaration | Family::Graph | Family::Func | Family::Cf => Ok(()),
        // The row says all.
        Family::Miscellaneous
        | Family::IntegerMath
        | Family::IntegerTest
        | Family::FloatMath
        | Family::FloatTest
        | Family::Derived
        | Family::Opaque => Ok(()),
    }
}

#[inline]
fn arithmetic(op: Op<'_>, cx: &Context<'_>) -> Check {
    match op.kind() {
        OpKind::IAddCarry | OpKind::ISubBorrow | OpKind::SMulExtended | OpKind::UMulExtended => {
            arithmetic::extended(op)
        }
        OpKind::GlFrexpStruct => arithmetic::frexp(op),
        OpKind::GlLdexp | OpKind::ClLdexp | OpKind::ClPown | OpKind::ClRootn => arithmetic::ldexp(op),
        OpKind::Select => arithmetic::select(op),
        OpKind::ClSincos => variables::cosine(op),
        OpKind::ClPrintf => cx.enforce(BYTE_FORMATS, || memory::format(op)),
        _ => Ok(()),
    }
}

fn cast(op: Op<'_>, cx: &Context<'_>) -> Check {
    match op.kind() {
        OpKind::Bitcast => casts::bitcast(op),
        OpKind::ConvertUToPtr => casts::address_to_pointer(op, cx),
        OpKind::ConvertPtrToU => casts::pointer_to_address(op, cx),
        OpKind::PtrCastToGeneric | OpKind::GenericCastToPtr | OpKind::GenericCastToPtrExplicit => casts::generic(op),
        _ => Ok(()),
    }
}

fn composite(op: Op<'_>, cx: &Context<'_>) -> Check {
    match op.kind() {
        OpKind::CompositeConstruct => composites::construct(op, cx),
        OpKind::CompositeExtract => composites::extract(op),
        OpKind::CompositeInsert => composites::insert(op),
        OpKind::VectorShuffle => composites::shuffle(op),
        _ => Ok(()),
    }
}

fn matrix(op: Op<'_>) -> Check {
    match op.kind() {
        OpKind::Transpose => matrices::transpose(op),
        OpKind::MatrixTimesScalar => matrices::scale(op),
        OpKind::MatrixTimesMatrix | OpKind::MatrixTimesVector | OpKind::VectorTimesMatrix => matrices::product(op),
        OpKind::OuterProduct => matrices::outer_product(op),
        _ => Ok(()),
    }
}

fn cooperative_matrix(op: Op<'_>) -> Check {
    match op.kind() {
        OpKind::CooperativeMatrixLoad | OpKind::CooperativeMatrixStore => cooperative::transfer(op),
        OpKind::CooperativeMatrixMulAdd => cooperative::multiply_add(op),
        _ => Ok(()),
    }
}

fn memory(op: Op<'_>, cx: &Context<'_>) -> Check {
    match op.kind() {
        OpKind::Variable => variables::variable(op),
        OpKind::Load | OpKind::Store => memory::load_or_store(op, cx),
        OpKind::CopyMemory => memory::copy(op, cx),
        OpKind::MaskedGather | OpKind::MaskedScatter => memory::scattered(op),
        OpKind::LifetimeStart | OpKind::LifetimeStop => variables::lifetime(op),
        _ => Ok(()),
    }
}

fn image(op: Op<'_>) -> Check {
    match op.kind() {
        OpKind::SampledImage => images::with_sampler(op),
        OpKind::ImageQuerySize => images::query_size(op),
        _ => Ok(()),
    }
}

fn value(op: Op<'_>) -> Check {
    match op.kind() {
        OpKind::Constant => constants::constant(op),
        OpKind::ConstantCompositeReplicate => constants::replicate(op),
        OpKind::ArithConstant => numbers::constant(op),
        OpKind::ArithSelect => numbers::select(op),
        _ => Ok(()),
    }
}

/// Whether a part of one of the op's types was reported in reading, so that a mismatch is only its echo.
#[cold]
fn has_unreadable_type(op: Op<'_>) -> bool {
    let operands = (0..op.operands().len()).map(|index| op.operand_type(index));
    operands.chain(op.results().map(|result| result.ty())).any(|ty| ty.contains(Type::is_unknown))
}
