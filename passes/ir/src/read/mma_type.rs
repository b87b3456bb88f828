//! Reads `!gpu.mma_matrix<16x16xf16, "AOp">`.

use super::codes::INVALID_TYPE;
use super::cursor::{Cursor, Read};
use super::literals::{Literals, fail};
use super::types::shape;
use crate::types::{Extent, FloatType, IntType, Interned, MmaMatrixType, MmaOperand, Signedness};
use crate::{Type, closest, inside_quotes};

impl Literals<'_> {
    /// Reads what follows the `<`.
    pub(super) fn mma_matrix(&mut self, c: &mut Cursor<'_>) -> Read<Type> {
        let start = c.peek().range.start();
        let Some(&[Extent::Fixed(rows), Extent::Fixed(columns)]) = shape(c)?.as_deref() else {
            self.ty(c)?;
            return fail(INVALID_TYPE, c.since(start), "a `!gpu.mma_matrix` has two dimensions of fixed size");
        };
        let (element, range) = self.ranged_type(c)?;
        if !is_element(&element) {
            let message =
                format!("a `!gpu.mma_matrix` holds `si8`, `ui8`, `i32`, `f16`, `f32` or `f64`, not `{element}`");
            return fail(INVALID_TYPE, range, message);
        }
        c.expect_text(",")?;
        let operand = operand(c)?;
        c.expect_text(">")?;
        Ok(Type::MmaMatrix(Interned::new(MmaMatrixType { rows, columns, element, operand })))
    }
}

fn is_element(ty: &Type) -> bool {
    match ty {
        Type::Int(IntType { width: 8, sign }) => *sign != Signedness::Signless,
        Type::Int(int) => int.width == 32,
        Type::Float(float) => matches!(float, FloatType::F16 | FloatType::F32 | FloatType::F64),
        _ => ty.is_unknown(),
    }
}

/// MLIR takes the word bare too.
fn operand(c: &mut Cursor<'_>) -> Read<MmaOperand> {
    let term = c.peek();
    let written = term.text.trim_matches('"');
    if let Some(operand) = MmaOperand::ALL.into_iter().find(|operand| operand.name() == written) {
        c.bump();
        return Ok(operand);
    }
    let likely = closest(written, MmaOperand::ALL.map(MmaOperand::name));
    let error = c.expected(r#"`"AOp"`, `"BOp"` or `"COp"`"#);
    Err(Box::new(error.suggesting(inside_quotes(term.range, written), likely)))
}
