//! Replaces a written type with the one that a value, a symbol or the op itself calls for.

use spirl_ir::enums::StorageClass;
use spirl_ir::{Diagnostic, Fix, OpKind, Place, Type};

use crate::ide::Snapshot;
use crate::ide::locate::Placed;
use crate::ide::names::{defined_in, tables};
use crate::ide::outline::symbol_type;

pub(super) fn fix(snapshot: &Snapshot, path: &[Placed<'_>], diagnostic: &Diagnostic) -> Option<Fix> {
    let Placed { op, base } = *path.last()?;
    let replace = |place: Place, ty: &Type, is_safe| {
        Some(Fix::replacing(op.find_range(place)? + base, snapshot.spelled_in(ty, Placed { op, base }), is_safe))
    };
    match (diagnostic.code.name(), op.kind()) {
        ("type-mismatch", OpKind::Load) => {
            replace(Place::ResultType(0), &op.operand(0).ty().as_pointer()?.pointee, false)
        }
        ("type-mismatch", _) => {
            let index = (0..op.uses().len()).find(|&index| op.disputed_type(index).is_some())?;
            replace(Place::OperandType(index as u32), op.operand(index).ty(), false)
        }
        ("reference-mismatch", _) => {
            let name = op.attr("variable").or(op.attr("spec_const"))?.as_symbol()?;
            let definition = tables(path).into_iter().find_map(|table| defined_in(table, name))?;
            replace(Place::ResultType(0), &symbol_type(definition.op)?, true)
        }
        ("storage-class", OpKind::Variable) => with_class(snapshot, diagnostic, StorageClass::Function),
        ("invalid-global", OpKind::GlobalVariable) => with_class(snapshot, diagnostic, StorageClass::Private),
        _ => None,
    }
}

/// Replaces the class of the pointer type that the diagnostic is on, unless an alias hides it.
fn with_class(snapshot: &Snapshot, diagnostic: &Diagnostic, class: StorageClass) -> Option<Fix> {
    let closer = snapshot.token_before(diagnostic.range.end()).filter(|token| token.text() == ">")?;
    let written = snapshot.significant_before(closer.text_range().start())?;
    Some(Fix::replacing(written.text_range(), class.to_string(), false))
}

#[cfg(test)]
mod tests {
    use super::super::tests::check;

    #[test]
    fn the_type_of_a_value_or_a_symbol() {
        check("%0 = spirv.Not %index : i32", "Change to `i64`", "%0 = spirv.Not %index : i64");
        check("%0 = spirv.Load \"Input\" %x : i32", "Change to `f32`", "%0 = spirv.Load \"Input\" %x : f32");
        check(
            "%0 = spirv.mlir.addressof @total : !spirv.ptr<f32, Input>",
            "Change to `!spirv.ptr<f32, Private>`",
            "%0 = spirv.mlir.addressof @total : !spirv.ptr<f32, Private>",
        );
    }

    #[test]
    fn the_class_of_a_variable() {
        check(
            "%0 = spirv.Variable : !spirv.ptr<!row, Input>",
            "Change to `Function`",
            "%0 = spirv.Variable : !spirv.ptr<!row, Function>",
        );
    }
}
