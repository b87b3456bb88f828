//! `convert-arith-to-spirv`. The conversions of `math` and `index` build on its parts.

mod bytes;
pub(super) mod calculator;
pub(super) mod casts;
pub(super) mod constants;
mod fast_math;
pub(super) mod floats;
pub(super) mod formats;
mod halves;
pub(super) mod integers;
mod limits;
pub(super) mod modes;
mod remainder;
pub(super) mod rounding;
#[cfg(test)]
pub(super) mod tests;

use smallvec::smallvec;
use spirl_ir::ops::Family;
use spirl_ir::{OpKind, Type, ValueId, keys};

use self::calculator::Calculator;
pub(super) use self::constants::fit_index;
use crate::convert::{Converted, Dialect, EMULATE_FLOATS, EMULATE_NARROW, SpirvRewriter, Values, convert_all};
use crate::{Goal, Pass};

pub(super) static PASS: Pass = Pass {
    name: "convert-arith-to-spirv",
    summary: "Converts the `arith` dialect's constants, arithmetic, comparisons and casts to SPIR-V.",
    options: &[EMULATE_NARROW, EMULATE_FLOATS],
    run: |body, cx| convert_all(body, cx, &[&DIALECT]),
};

pub(super) static DIALECT: Dialect = Dialect::new("arith", lower);

fn lower(rw: &mut SpirvRewriter<'_>) -> Converted<Values> {
    Calculator::run(rw, |c| {
        let kind = c.op().kind();
        let result = match kind.def().family {
            Family::NumberValue if kind == OpKind::ArithSelect => select(c)?,
            Family::NumberValue => constants::lower(c.rw)?,
            Family::IntegerMath if c.op().results().len() == 2 => return integers::extended(c, kind),
            Family::IntegerMath => integers::arithmetic(c, kind)?,
            Family::IntegerTest => integers::comparison(c, c.op().word(keys::PREDICATE).unwrap_or_default())?,
            Family::FloatMath => floats::arithmetic(c, kind)?,
            Family::FloatTest => floats::comparison(c)?,
            Family::NumberCast => casts::cast(c, kind)?,
            Family::Opaque
            | Family::Derived
            | Family::Arithmetic
            | Family::IntegerDot
            | Family::Comparison
            | Family::NumericCast
            | Family::Cast
            | Family::Composite
            | Family::Matrix
            | Family::CooperativeMatrix
            | Family::Memory
            | Family::AccessChain
            | Family::Atomic
            | Family::Barrier
            | Family::Group
            | Family::NonUniform
            | Family::NonUniformArithmetic
            | Family::Image
            | Family::ImageAccess
            | Family::Miscellaneous
            | Family::ControlFlow
            | Family::Constant
            | Family::Declaration
            | Family::Graph
            | Family::Tosa
            | Family::Func
            | Family::MemRef
            | Family::Scf
            | Family::Cf
            | Family::Gpu
            | Family::GpuCollective
            | Family::Vector
            | Family::Affine
            | Family::Complex
            | Family::Tensor => return Err("spirl has no conversion for it".to_owned()),
        };
        Ok(smallvec![result])
    })
}

fn select(c: &mut Calculator<'_, '_>) -> Converted<ValueId> {
    let [mut condition, a, b] = c.operands()?;
    // Before version 1.4, a vector needs a condition for each of its elements.
    if c.rw.types.goal == Goal::Complete && c.ty(condition) == Type::BOOL {
        condition = c.spread(condition, &c.ty(a));
    }
    Ok(c.emit(OpKind::Select, [condition, a, b], c.ty(a)))
}
