//! Operands and results whose types MLIR takes and SPIR-V does not.

use spirl_ir::enums::{GroupOperation, StorageClass};
use spirl_ir::ops::Family;
use spirl_ir::types::{FloatType, PointerType};
use spirl_ir::{Attr, Code, Diagnostic, Op, OpKind, Place, Type, keys};

use super::Environment;
use super::environment::check_instruction_set;
use super::support::{Fixable, respelling, unfit_enumerant, warning};

pub(super) const SIGNEDNESS: Code = Code::new(
    "signedness",
    "An op that is defined on unsigned integers takes signless or unsigned types, such as `i32` and `ui32`, but not \
     `si32`. Use the op's signed counterpart, or `spirv.Bitcast`.",
);

pub(super) const UNSUPPORTED_OPERAND: Code = Code::new(
    "unsupported-operand",
    "SPIR-V asks more of this operand than MLIR does. A cross product takes vectors of three, the direction of a quad \
     swap and the alignment of a gather are constants, OpenCL's integer exponents have 32 bits, \
     group ops and products of matrices take no `bf16`, and \
     under Vulkan the bit-field ops, `spirv.BitCount` and `spirv.BitReverse` take 32-bit \
     integers. Under OpenCL, atomics take integers of 32 or 64 bits, and non-uniform group ops take single numbers.",
);

#[inline]
pub(super) fn check(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    use OpKind::*;
    match op.kind() {
        _ if environment.target.is_some()
            && let Some(found) = check_instruction_set(op, environment) =>
        {
            Some(found)
        }
        GroupNonUniformBroadcast
        | GroupNonUniformShuffle
        | GroupNonUniformShuffleXor
        | GroupNonUniformShuffleUp
        | GroupNonUniformShuffleDown
        | GroupNonUniformRotateKHR
        | GroupNonUniformQuadSwap
        | GroupNonUniformAllEqual
        | MatrixTimesMatrix
        | MatrixTimesScalar
        | MatrixTimesVector
        | VectorTimesMatrix
        | VectorTimesScalar
            if op.operand_type(0).contains(|part| *part == Type::Float(FloatType::BF16)) =>
        {
            Some(unsupported(op, 0, format!("`{}` takes no `bf16`; convert it to `f32` first", op.name())))
        }
        UDiv => unsigned_result(op, environment, Some(SDiv)),
        UMod => unsigned_result(op, environment, Some(SMod)),
        UConvert => unsigned_result(op, environment, Some(SConvert)),
        ConvertFToU => unsigned_result(op, environment, Some(ConvertFToS)),
        IAddCarry | ISubBorrow | UMulExtended | SUDot | SUDotAccSat => unsigned_operand(op, 1, environment),
        UDot | UDotAccSat => unsigned_operand(op, 0, environment).or_else(|| unsigned_result(op, environment, None)),
        GroupBroadcast | GroupNonUniformBroadcast if !is_scalar_or_vector(op.result().ty()) => {
            Some(unsupported(op, 0, format!("expected a scalar or a vector, found `{}`", op.result().ty())))
        }
        GroupNonUniformBroadcast => unsigned_operand(op, 1, environment),
        GroupNonUniformUMin => {
            unsigned_result(op, environment, Some(GroupNonUniformSMin)).or_else(|| cluster(op, environment))
        }
        GroupNonUniformUMax => {
            unsigned_result(op, environment, Some(GroupNonUniformSMax)).or_else(|| cluster(op, environment))
        }
        GroupNonUniformBallotBitCount if environment.is_vulkan() => {
            use GroupOperation::{ExclusiveScan, InclusiveScan, Reduce};
            let found = op
                .enum_attr(keys::GROUP_OPERATION)
                .filter(|found| !matches!(found, Reduce | InclusiveScan | ExclusiveScan))?;
            let message = format!("under Vulkan, bits are counted by `Reduce` or a scan, not by `{found}`");
            Some(unfit_enumerant(op, keys::GROUP_OPERATION, Reduce, UNSUPPORTED_OPERAND, message))
        }
        ConvertUToPtr | ConvertPtrToU if environment.is_vulkan() => {
            let width = op.operand_type(0).width().or(op.result().ty().width()).filter(|&width| width != 64)?;
            Some(warning(
                op,
                Place::Name,
                UNSUPPORTED_OPERAND,
                format!("under Vulkan, an address has 64 bits, not {width}"),
            ))
        }
        ClPrintf => printf(op),
        GlCross => {
            let ty = op.result().ty();
            (ty.member_count() != Some(3) && !ty.is_unknown())
                .then(|| unsupported(op, 0, format!("expected a vector of 3 floats, found `{ty}`")))
        }
        BitCount | BitReverse | BitFieldInsert | BitFieldSExtract | BitFieldUExtract if environment.is_vulkan() => {
            let width = op.operand_type(0).scalar().width().filter(|&width| width != 32)?;
            Some(unsupported(op, 0, format!("under Vulkan, `{}` takes integers of 32 bits, not of {width}", op.name())))
        }
        ClLdexp | ClPown | ClRootn => {
            let width = op.operand_type(1).scalar().width().filter(|&width| width != 32)?;
            Some(unsupported(op, 1, format!("`{}` takes integers of 32 bits, not of {width}", op.name())))
        }
        MaskedGather | MaskedScatter => {
            let bytes = op.operand(1).constant().and_then(Attr::as_int);
            (!bytes.is_some_and(|bytes| bytes >= 0 && bytes.count_ones() <= 1))
                .then(|| unsupported(op, 1, "the alignment must be a constant that is 0 or a power of two".to_owned()))
        }
        GroupNonUniformQuadSwap if op.uses().len() > 1 => {
            let is_computed = !matches!(
                op.operand(1).defining_op().map(Op::kind),
                Some(Constant | ReferenceOf | SpecConstantOperation)
            );
            is_computed.then(|| unsupported(op, 1, "the direction must be a constant".to_owned()))
        }
        _ if op.family() == Family::NonUniformArithmetic => cluster(op, environment),
        _ => None,
    }
}

fn is_scalar_or_vector(ty: &Type) -> bool {
    ty.is_scalar() || matches!(ty, Type::Vector(_) | Type::Unknown)
}

fn printf(op: Op<'_>) -> Option<Diagnostic> {
    let PointerType { pointee, class, .. } = op.operand_type(0).as_pointer()?;
    if *class != StorageClass::UniformConstant {
        return Some(unsupported(op, 0, format!("the format must lie in `UniformConstant` storage, not in `{class}`")));
    }
    if pointee.width().is_some_and(|width| width != 8) {
        return Some(unsupported(op, 0, format!("the format is made of `i8`, not of `{pointee}`")));
    }
    let result = op.result().ty();
    result.width().filter(|&width| width != 32)?;
    Some(warning(op, Place::ResultType(0), UNSUPPORTED_OPERAND, format!("the result is an `i32`, not an `{result}`")))
}

fn cluster(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    use GroupOperation::{PartitionedExclusiveScanNV, PartitionedInclusiveScanNV, PartitionedReduceNV};
    if let Some(operation @ (PartitionedReduceNV | PartitionedInclusiveScanNV | PartitionedExclusiveScanNV)) =
        op.enum_attr(keys::GROUP_OPERATION)
    {
        let message = format!("`{operation}` needs a ballot, which the dialect has no way to give");
        return Some(warning(op, Place::attr(keys::GROUP_OPERATION), UNSUPPORTED_OPERAND, message));
    }
    let operand = op.operand_type(0);
    let result = op.result().ty();
    if !super::storage::encode_alike(operand, result, environment) {
        let message = format!("the result must be `{operand}` like the operand, not `{result}`");
        return Some(warning(op, Place::ResultType(0), UNSUPPORTED_OPERAND, message));
    }
    (op.uses().len() > 1).then(|| unsigned_operand(op, 1, environment))?
}

fn unsupported(op: Op<'_>, operand: u32, message: String) -> Diagnostic {
    warning(op, Place::Operand(operand), UNSUPPORTED_OPERAND, message)
}

fn unsigned_operand(op: Op<'_>, index: usize, environment: Environment) -> Option<Diagnostic> {
    let ty = op.operand_type(index);
    // Bytes that are packed into one integer have no type of their own.
    (environment.is_signed(ty) && op.attr(keys::FORMAT).is_none()).then(|| signed(op, Place::Operand(index as u32), ty))
}

fn unsigned_result(op: Op<'_>, environment: Environment, counterpart: Option<OpKind>) -> Option<Diagnostic> {
    let ty = op.result().ty();
    let found = environment.is_signed(ty).then(|| signed(op, Place::Name, ty))?;
    let Some(name) = counterpart.map(|kind| kind.def().name) else { return Some(found) };
    let edit = respelling(op, Place::Name, op.name().trim_start_matches("spirv"), name.trim_start_matches("spirv"));
    Some(found.offering(format!("Use `{name}`"), edit))
}

fn signed(op: Op<'_>, place: Place, ty: &Type) -> Diagnostic {
    warning(op, place, SIGNEDNESS, format!("`{}` needs a signless or unsigned integer here, not `{ty}`", op.name()))
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::{check_file, check_shader, check_vulkan};

    const SIGNED: &str = r#"
spirv.func @f(%n: si32, %x: f32) "None" {
  %0 = spirv.UMod %n, %n : si32
//     ^^^^^^^^^^ signedness: not `si32`
  %1 = spirv.ConvertFToU %x : f32 to si32
//     ^^^^^^^^^^^^^^^^^ signedness: not `si32`
  %2 = spirv.IAddCarry %n, %n : !spirv.struct<(si32, si32)>
//                         ^^ signedness: not `si32`
  %3 = spirv.ULessThan %n, %n : si32
  spirv.Return
}"#;

    #[test]
    fn unsigned_ops_take_no_signed_types_except_in_kernels() {
        check_shader(SIGNED);
        check_file("", &format!("spirv.module Physical64 OpenCL {{{}\n}}", SIGNED.replace('^', "")));
    }

    #[test]
    fn widths_and_lengths() {
        check_vulkan(
            r#"
spirv.func @f(%wide: i64, %pair: vector<2xf32>) "None" {
  %0 = spirv.BitCount %wide : i64
//                    ^^^^^ unsupported-operand: of 32 bits, not of 64
  %1 = spirv.GL.Cross %pair, %pair : vector<2xf32>
//                    ^^^^^ unsupported-operand: a vector of 3 floats
  spirv.Return
}"#,
        );
    }

    #[test]
    fn bf16_is_not_shuffled_and_a_format_is_made_of_bytes() {
        crate::khronos::tests::check_shader(
            r#"
spirv.func @f(%x: bf16, %n: i32, %text: !spirv.ptr<i16, UniformConstant>) "None" {
  %0 = spirv.GroupNonUniformShuffle <Subgroup> %x, %n : bf16, i32
//                                             ^^ unsupported-operand: takes no `bf16`
  %1 = spirv.CL.printf %text %n : !spirv.ptr<i16, UniformConstant>, i32 -> i32
//                     ^^^^^ unsupported-operand: made of `i8`
  spirv.Return
}"#,
        );
    }
}
