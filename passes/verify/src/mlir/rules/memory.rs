//! The memory access and alignment of loads, stores and copies.

use spirl_ir::enums::MemoryAccess;
use spirl_ir::{Code, Op};

use super::support::bad_attr;
use crate::context::Check;

pub(super) const MEMORY_ACCESS: Code = Code::new(
    "memory-access",
    "The memory access `Aligned` and an alignment in bytes come together, as in `[\"Aligned\", 4]`. A cooperative \
     matrix takes `MakePointerAvailable` only when stored, and `MakePointerVisible` only when loaded.",
);

#[inline]
pub(super) fn load_or_store(op: Op<'_>) -> Check {
    if op.attrs().is_empty() { Ok(()) } else { alignment(op, "memory_access", "alignment") }
}

pub(super) fn copy(op: Op<'_>) -> Check {
    load_or_store(op)?;
    alignment(op, "source_memory_access", "source_alignment")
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
}
