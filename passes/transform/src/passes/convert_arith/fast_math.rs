//! What an op's `fastmath` flags allow. With none, a float op is rounded by itself, as IEEE 754 says.

use spirl_ir::OpKind::*;
use spirl_ir::enums::Capability;
use spirl_ir::ops::{Family, Flags};
use spirl_ir::{Attr, Op, Type, Value, keys};

use super::calculator::Calculator;

pub(super) fn has_flag(op: Op<'_>, flag: &str) -> bool {
    op.attr(keys::FASTMATH).is_some_and(|flags| Flags::FAST_MATH.has(flags, flag))
}

/// SPIR-V has one decoration against both fusing and reordering. So that a compensated sum survives `contract`,
/// that flag frees only the sums that have a product to fuse with.
pub(super) fn allows_rearranging(op: Op<'_>) -> bool {
    let is_product = |value: Value<'_>| value.defining_op().is_some_and(|op| matches!(op.kind(), ArithMulF | FMul));
    let flags: &[&str] = match op.kind() {
        ArithAddF | ArithSubF if !op.operands().any(is_product) => &["reassoc"],
        ArithAddF | ArithSubF | ArithMulF | ArithNegF | ArithExtF | ArithTruncF | MathFma => &["reassoc", "contract"],
        ArithMaximumF | ArithMinimumF | ArithMaxNumF | ArithMinNumF | ArithMaximumNumF | ArithMinimumNumF => {
            &["reassoc", "contract"]
        }
        VecReduction => &["reassoc"],
        ArithDivF => &["reassoc", "contract", "arcp"],
        _ => &["afn"],
    };
    flags.iter().any(|flag| has_flag(op, flag))
}

/// Whether an op of the source makes a float of other floats.
fn gives_float(op: Op<'_>) -> bool {
    match op.kind() {
        ArithExtF | ArithTruncF | VecFma => true,
        GpuSubgroupReduce | GpuAllReduce | GpuMmaElementwise | VecReduction => {
            op.result().ty().scalar().as_float().is_some()
        }
        _ => op.family() == Family::FloatMath,
    }
}

pub(super) fn forbids_fusing(op: Op<'_>) -> bool {
    gives_float(op) && !has_flag(op, "contract")
}

/// Whether an op of the source must be right for -0, infinities or NaN.
pub(super) fn needs_special_values(op: Op<'_>) -> bool {
    let reads_floats = gives_float(op) || op.family() == Family::FloatTest;
    reads_floats && !["nsz", "ninf", "nnan"].iter().all(|flag| has_flag(op, flag))
}

/// Marks the arithmetic that a shader's op was lowered to. OpenCL has no such mark, and a mode for the whole kernel.
pub(super) fn forbid_contraction(c: &mut Calculator<'_, '_>) {
    if c.is_kernel() || !c.rw.types.target.supports(Capability::Shader) || c.may_rearrange() {
        return;
    }
    let emit = &mut c.rw.emit;
    for &op in &emit.ops {
        if is_float_arithmetic(emit.body.op(op)) {
            emit.body.attrs_mut(op).set(keys::NO_CONTRACTION, Attr::Unit);
        }
    }
}

/// Conversions count, since a driver would cancel one against its inverse.
fn is_float_arithmetic(op: Op<'_>) -> bool {
    match op.kind() {
        ConvertFToS | ConvertFToU => true,
        Constant | Undef | Select | Bitcast | ConversionCast => false,
        _ if op.family() == Family::Composite => false,
        // How these group their sums is the driver's choice, or else they only move values.
        CompositeInsert | Load | CooperativeMatrixLoad | CooperativeMatrixMulAdd => false,
        _ if op.family().is_collective() => false,
        _ => op.results().any(|result| matches!(result.ty().scalar(), Type::Float(_))),
    }
}
