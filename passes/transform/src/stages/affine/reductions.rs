//! The reductions of `affine.parallel`.

use spirl_ir::ops::update_op;
use spirl_ir::{Attr, OpKind, Type};

use crate::evaluate;
use crate::rewrite::Rewritten;

/// The op that combines two values, and the result of a loop with no turn.
pub(super) fn find(kind: &str, ty: &Type) -> Rewritten<(OpKind, Attr)> {
    let unknown = || format!("`arith` has no op to reduce `{ty}` by `{kind}`");
    let combine = update_op(kind).ok_or_else(unknown)?;
    if let Some(float) = ty.as_float().filter(|float| !float.is_wide()) {
        let neutral = match combine {
            OpKind::ArithAddF => 0.0,
            OpKind::ArithMulF => 1.0,
            OpKind::ArithMaximumF => f64::NEG_INFINITY,
            OpKind::ArithMinimumF => f64::INFINITY,
            _ => f64::NAN,
        };
        return Ok((combine, Attr::Float(float.bits_of(neutral) as u64, float)));
    }
    let bits = evaluate::width(ty).filter(|&bits| *ty == Type::int(bits)).ok_or_else(unknown)?;
    let least = -1 << (bits - 1);
    let neutral = match combine {
        OpKind::ArithMulI => 1,
        OpKind::ArithAndI | OpKind::ArithMinUI => -1,
        OpKind::ArithMaxSI => least,
        OpKind::ArithMinSI => !least,
        _ => 0,
    };
    Ok((combine, Attr::Int(if bits == 1 { neutral & 1 } else { neutral }, ty.clone())))
}
