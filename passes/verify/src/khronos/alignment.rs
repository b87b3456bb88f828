//! The alignment that each access through a `PhysicalStorageBuffer` pointer states.

use spirl_ir::enums::StorageClass::PhysicalStorageBuffer;
use spirl_ir::{Attr, Code, Diagnostic, Op, OpKind, Place, Type, keys};

use super::support::{Fixable, insertion, respelling, warning};

pub(super) const UNALIGNED_ACCESS: Code = Code::new(
    "unaligned-access",
    "Every access through a `PhysicalStorageBuffer` pointer says how the address is aligned, as in `[\"Aligned\", 4]`. \
     The alignment is at least the size of the largest scalar that is accessed.",
);

pub(super) fn check(op: Op<'_>) -> Option<Diagnostic> {
    let pointee = |index| {
        let pointer = op.operand_type(index).as_pointer().filter(|pointer| pointer.class == PhysicalStorageBuffer)?;
        Some(&pointer.pointee)
    };
    match op.kind() {
        OpKind::Load | OpKind::Store => check_pointer(op, 0, pointee(0)?, "alignment"),
        OpKind::CopyMemory => {
            // One memory access stands for both pointers.
            let of_source =
                if op.attr(keys::SOURCE_MEMORY_ACCESS).is_some() { keys::SOURCE_ALIGNMENT } else { keys::ALIGNMENT };
            let of_target = pointee(0).and_then(|ty| check_pointer(op, 0, ty, "alignment"));
            of_target.or_else(|| check_pointer(op, 1, pointee(1)?, of_source))
        }
        OpKind::CooperativeMatrixLoad => pointee(0).and(check_enough(op, op.result().ty(), "alignment")),
        OpKind::CooperativeMatrixStore => pointee(0).and(check_enough(op, op.operand_type(1), "alignment")),
        _ => None,
    }
}

/// Checks the operand at `index`, whose alignment is in the attribute `name`.
fn check_pointer(op: Op<'_>, index: u32, accessed: &Type, name: &str) -> Option<Diagnostic> {
    if op.attr(name).is_some() {
        return check_enough(op, accessed, name);
    }
    let needed = largest_scalar(accessed);
    let message =
        format!("an access through a `PhysicalStorageBuffer` pointer needs `Aligned`, with at least {needed} bytes");
    let end = op.range_of(Place::Operand(op.uses().len() as u32 - 1)).end();
    let edit =
        insertion(op, end, format!(" [\"Aligned\", {needed}]")).filter(|_| op.attr(keys::MEMORY_ACCESS).is_none());
    Some(
        warning(op, Place::Operand(index), UNALIGNED_ACCESS, message)
            .offering(format!("Align to {needed} bytes"), edit),
    )
}

fn check_enough(op: Op<'_>, accessed: &Type, name: &str) -> Option<Diagnostic> {
    let needed = largest_scalar(accessed);
    let given = op.attr(name).and_then(Attr::as_int).filter(|&given| given < i64::from(needed))?;
    let place = Place::attr(name);
    let message = format!("`{accessed}` needs an alignment of at least {needed}");
    Some(
        warning(op, place, UNALIGNED_ACCESS, message)
            .offering(format!("Use {needed}"), respelling(op, place, given, needed)),
    )
}

/// In bytes.
fn largest_scalar(ty: &Type) -> u32 {
    match ty {
        Type::Pointer(_) => 8,
        Type::Array(array) => largest_scalar(&array.element),
        Type::Matrix(matrix) => largest_scalar(&matrix.column),
        Type::Struct(structure) => structure.members.iter().map(|member| largest_scalar(&member.ty)).max().unwrap_or(1),
        _ => ty.scalar().width().map_or(1, |bits| bits.div_ceil(8)),
    }
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::check_file;

    #[test]
    fn a_physical_access_is_aligned() {
        check_file(
            "",
            r#"
spirv.module PhysicalStorageBuffer64 GLSL450 {
  spirv.func @f(%address: i64) "None" {
    %p = spirv.ConvertUToPtr %address : i64 to !spirv.ptr<f64, PhysicalStorageBuffer>
    %x = spirv.Load "PhysicalStorageBuffer" %p : f64
//                                          ^^ unaligned-access: with at least 8 bytes
    spirv.Store "PhysicalStorageBuffer" %p, %x : f64
//                                      ^^ unaligned-access: needs `Aligned`
    spirv.Store "PhysicalStorageBuffer" %p, %x ["Aligned", 4] : f64
//                                                         ^ unaligned-access: at least 8
    spirv.CopyMemory "PhysicalStorageBuffer" %p, "PhysicalStorageBuffer" %p ["Aligned", 8] : f64
    spirv.CopyMemory "PhysicalStorageBuffer" %p, "PhysicalStorageBuffer" %p ["Aligned", 8], ["Aligned", 2] : f64
//                                                                                                      ^ unaligned-access: at least 8
    spirv.CopyMemory "PhysicalStorageBuffer" %p, "PhysicalStorageBuffer" %p ["Aligned", 8], ["Volatile"] : f64
//                                                                       ^^ unaligned-access: needs `Aligned`
    spirv.Return
  }
}"#,
        );
    }
}
