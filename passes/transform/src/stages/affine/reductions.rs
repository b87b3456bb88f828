//! The reductions of `affine.parallel`.

use spirl_ir::{Attr, OpKind, Type};

use crate::evaluate;
use crate::rewrite::Rewritten;

/// The op that combines two values, and the result of a loop with no turn.
pub(super) fn find(kind: &str, ty: &Type) -> Rewritten<(OpKind, Attr)> {
    let unknown = || format!("`arith` has no op to reduce `{ty}` by `{kind}`");
    if let Some(float) = ty.as_float().filter(|float| !float.is_wide()) {
        let (combine, neutral) = match kind {
            "addf" => (OpKind::ArithAddF, 0.0),
            "mulf" => (OpKind::ArithMulF, 1.0),
            "maximumf" => (OpKind::ArithMaximumF, f64::NEG_INFINITY),
            "minimumf" => (OpKind::ArithMinimumF, f64::INFINITY),
            "maxnumf" => (OpKind::ArithMaxNumF, f64::NAN),
            "minnumf" => (OpKind::ArithMinNumF, f64::NAN),
            _ => return Err(unknown()),
        };
        return Ok((combine, Attr::Float(float.bits_of(neutral) as u64, float)));
    }
    let bits = evaluate::width(ty).filter(|&bits| *ty == Type::int(bits)).ok_or_else(unknown)?;
    let least = -1 << (bits - 1);
    let (combine, neutral) = match kind {
        "addi" => (OpKind::ArithAddI, 0),
        "muli" => (OpKind::ArithMulI, 1),
        "andi" => (OpKind::ArithAndI, -1),
        "ori" => (OpKind::ArithOrI, 0),
        "xori" => (OpKind::ArithXOrI, 0),
        "maxs" => (OpKind::ArithMaxSI, least),
        "mins" => (OpKind::ArithMinSI, !least),
        "maxu" => (OpKind::ArithMaxUI, 0),
        "minu" => (OpKind::ArithMinUI, -1),
        _ => return Err(unknown()),
    };
    Ok((combine, Attr::Int(if bits == 1 { neutral & 1 } else { neutral }, ty.clone())))
}
