//! Replaces a written type with the one that a value, a symbol or the op itself calls for.

use spirl_ir::enums::StorageClass;
use spirl_ir::{Detail, Diagnostic, Fix};

use crate::ide::Snapshot;
use crate::ide::locate::PlacedOp;

pub(super) fn fix(snapshot: &Snapshot, placed: PlacedOp<'_>, diagnostic: &Diagnostic) -> Option<Fix> {
    match diagnostic.detail.as_ref()? {
        Detail::WrongType { place, wanted, is_certain } => {
            let range = placed.op.find_range(*place)? + placed.base;
            Some(Fix::replacing(range, snapshot.spelled_in(wanted, placed), *is_certain))
        }
        Detail::WrongClass(class) => with_class(snapshot, diagnostic, *class),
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
