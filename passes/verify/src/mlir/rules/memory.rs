//! The memory access and alignment of loads, stores and copies, and what other ops find behind their pointers.

use spirl_ir::enums::MemoryAccess;
use spirl_ir::release_rules::POINTER_AVAILABILITY;
use spirl_ir::{Code, Op, OpKind, keys};

use super::support::{bad_attr, bad_operand};
use crate::context::{Check, Context};

pub(super) const MEMORY_ACCESS: Code = Code::new(
    "memory-access",
    "The memory access `Aligned` and an alignment in bytes come together, as in `[\"Aligned\", 4]`. A cooperative \
     matrix takes `MakePointerAvailable` only when stored, and `MakePointerVisible` only when loaded. Since MLIR 24 that \
     holds for any value, and each needs `NonPrivatePointer`.",
);

pub(super) const WRONG_POINTEE: Code = Code::new(
    "wrong-pointee",
    "A gather or a scatter takes one pointer for each component, to that component's type. Since MLIR 24, the format \
     of `spirv.CL.printf` is a pointer to its first byte.",
);

const AVAILABLE: MemoryAccess = MemoryAccess::MakePointerAvailable;
const VISIBLE: MemoryAccess = MemoryAccess::MakePointerVisible;

#[inline]
pub(super) fn load_or_store(op: Op<'_>, cx: &Context<'_>) -> Check {
    if op.attrs().is_empty() {
        return Ok(());
    }
    alignment(op, keys::MEMORY_ACCESS, keys::ALIGNMENT)?;
    let unfit = if op.kind() == OpKind::Load { AVAILABLE } else { VISIBLE };
    cx.enforce(POINTER_AVAILABILITY, || availability(op, keys::MEMORY_ACCESS, unfit))
}

pub(super) fn copy(op: Op<'_>, cx: &Context<'_>) -> Check {
    alignment(op, keys::MEMORY_ACCESS, keys::ALIGNMENT)?;
    alignment(op, keys::SOURCE_MEMORY_ACCESS, keys::SOURCE_ALIGNMENT)?;
    cx.enforce(POINTER_AVAILABILITY, || {
        // One memory access alone is for both pointers.
        let unfit = if op.attr(keys::SOURCE_MEMORY_ACCESS).is_some() { VISIBLE } else { MemoryAccess::None };
        availability(op, keys::MEMORY_ACCESS, unfit)?;
        availability(op, keys::SOURCE_MEMORY_ACCESS, AVAILABLE)
    })
}

/// `unfit` is the bit that is for an access in the other direction.
fn availability(op: Op<'_>, name: &str, unfit: MemoryAccess) -> Check {
    let access = op.enum_attr(name).unwrap_or(MemoryAccess::None);
    if access.has(unfit) {
        let direction = if unfit == AVAILABLE { "written" } else { "read" };
        return bad_attr(op, name, MEMORY_ACCESS, format!("`{unfit}` is for a pointer that is {direction} through"));
    }
    if access.has(AVAILABLE | VISIBLE) && !access.has(MemoryAccess::NonPrivatePointer) {
        return bad_attr(op, name, MEMORY_ACCESS, format!("`{access}` needs `NonPrivatePointer` too"));
    }
    Ok(())
}

pub(super) fn scattered(op: Op<'_>) -> Check {
    const VALUES: usize = 3;
    let (pointers, values) = (op.operand_type(0), op.operand_type(VALUES));
    let Some(pointer) = pointers.scalar().as_pointer() else { return Ok(()) };
    let wanted = pointers.with_scalar(pointer.pointee.clone());
    if wanted == *values {
        return Ok(());
    }
    bad_operand(op, VALUES, WRONG_POINTEE, format!("the pointers lead to `{wanted}`, not to `{values}`"))
}

pub(super) fn format(op: Op<'_>) -> Check {
    match op.operand_type(0).as_pointer() {
        Some(format) if format.pointee.as_int().is_none_or(|int| int.width != 8) => {
            bad_operand(op, 0, WRONG_POINTEE, format!("expected a pointer to `i8`, found one to `{}`", format.pointee))
        }
        _ => Ok(()),
    }
}

/// Checks that the attribute `bytes` is there just if the attribute `access` has `Aligned`.
pub(super) fn alignment(op: Op<'_>, access: &str, bytes: &str) -> Check {
    let is_aligned = op.enum_attr(access).is_some_and(|access: MemoryAccess| access.has(MemoryAccess::Aligned));
    match (is_aligned, op.attr(bytes)) {
        (true, None) => bad_attr(op, access, MEMORY_ACCESS, format!("`Aligned` needs its `{bytes}` in bytes")),
        (false, Some(_)) => bad_attr(op, bytes, MEMORY_ACCESS, format!("`{bytes}` needs `Aligned` in `{access}`")),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::check_body;

    #[test]
    fn aligned_and_an_alignment_come_together() {
        check_body(
            "%p: !spirv.ptr<i8, Private>, %x: i8",
            r#"
  %0 = spirv.Load "Private" %p ["Volatile|Aligned", 2] : i8
  %1 = spirv.Load "Private" %p {memory_access = #spirv.memory_access<Aligned>} : i8
  //                            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ memory-access: `Aligned` needs its `alignment`
  "spirv.Store"(%p, %x) {alignment = 2 : i32} : (!spirv.ptr<i8, Private>, i8) -> ()
  //                     ^^^^^^^^^^^^^^^^^^^ memory-access: `alignment` needs `Aligned`
  spirv.CopyMemory "Private" %p, "Private" %p : i8 {source_alignment = 2 : i32}
  //                                                ^^^^^^^^^^^^^^^^^^^^^^^^^^ memory-access: needs `Aligned` in `source_memory_access`
"#,
        );
    }

    #[test]
    fn availability_follows_the_direction_of_an_access() {
        crate::tests::check_newest(
            "%p: !spirv.ptr<i8, Workgroup>",
            r#"
%0 = spirv.Load "Workgroup" %p ["MakePointerVisible|NonPrivatePointer"] : i8
%1 = spirv.Load "Workgroup" %p ["MakePointerVisible"] : i8
//                              ^^^^^^^^^^^^^^^^^^^^ memory-access: needs `NonPrivatePointer`
spirv.Store "Workgroup" %p, %0 ["MakePointerVisible"] : i8
//                              ^^^^^^^^^^^^^^^^^^^^ memory-access: that is read through"#,
        );
    }

    #[test]
    fn a_scatter_stores_what_its_pointers_lead_to() {
        crate::tests::check_newest(
            "%p: vector<2x!spirv.ptr<i8, Generic>>, %n: i32, %m: vector<2xi1>, %v: vector<2xf32>",
            r#"
spirv.INTEL.MaskedScatter %p, %n, %m, %v : vector<2x!spirv.ptr<i8, Generic>>, i32, vector<2xi1>, vector<2xf32>
//                                    ^^ wrong-pointee: lead to `vector<2xi8>`"#,
        );
    }
}
