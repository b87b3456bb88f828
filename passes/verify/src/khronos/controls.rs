//! Loop controls and memory accesses that no binary can hold.

use spirl_ir::enums::{Enumerant, LoopControl, MemoryAccess, MemoryModel};
use spirl_ir::{Attr, Code, Diagnostic, Op, Place, keys};

use super::Environment;
use super::support::warning;

pub(super) const UNFIT_CONTROL: Code = Code::new(
    "unfit-control",
    "A loop is not both `Unroll` and `DontUnroll`. Some loop controls and memory accesses, such as `DependencyLength` \
     and `MakePointerVisible`, take an operand in a binary, and the dialect has no way to give one.",
);

/// The bits of a loop control or a memory access whose operand the dialect cannot give, if there are any.
pub fn bits_without_operand(all: Enumerant) -> Option<Enumerant> {
    use {LoopControl as L, MemoryAccess as M};
    let complete = match (all.get::<LoopControl>(), all.get::<MemoryAccess>()) {
        (Some(_), _) => L::Unroll.0 | L::DontUnroll.0 | L::DependencyInfinite.0 | L::NoFusionINTEL.0,
        (_, Some(_)) => M::Volatile.0 | M::Aligned.0 | M::Nontemporal.0 | M::NonPrivatePointer.0,
        _ => return None,
    };
    Some(Enumerant { word: all.word & !complete, ..all }).filter(|left| left.word != 0)
}

pub(super) fn check_loop(op: Op<'_>) -> Option<Diagnostic> {
    op.regions().next()?.entry()?;
    let control: LoopControl = op.enum_attr(keys::LOOP_CONTROL)?;
    if control.has(LoopControl::Unroll) && control.has(LoopControl::DontUnroll) {
        let message = "`Unroll` contradicts `DontUnroll`; remove one";
        return Some(warning(op, Place::attr(keys::LOOP_CONTROL), UNFIT_CONTROL, message));
    }
    check_operands(op, keys::LOOP_CONTROL)
}

#[inline]
pub(super) fn check_access(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    if op.attrs().is_empty() {
        return None;
    }
    [keys::MEMORY_ACCESS, keys::SOURCE_MEMORY_ACCESS, keys::MEMORY_OPERAND].into_iter().find_map(|name| {
        // Outside the `Vulkan` memory model, these have a warning for that.
        let is_scoped = op
            .enum_attr::<MemoryAccess>(name)?
            .has(MemoryAccess::MakePointerAvailable | MemoryAccess::MakePointerVisible);
        if is_scoped && environment.memory_model != MemoryModel::Vulkan { None } else { check_operands(op, name) }
    })
}

fn check_operands(op: Op<'_>, name: &str) -> Option<Diagnostic> {
    let Attr::Enum(all) = op.attr(name)? else { return None };
    let bits = bits_without_operand(*all)?;
    let message = format!("`{bits}` needs an operand that the dialect has no way to give; remove it");
    Some(warning(op, Place::attr(name), UNFIT_CONTROL, message))
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::{check_file, check_shader};

    fn check_loop(head: &str) {
        let blocks = "spirv.Branch ^h  ^h: spirv.Branch ^c  ^c: spirv.Branch ^h  ^m: spirv.mlir.merge";
        check_shader(&format!("spirv.func @f() \"None\" {{{head}\n{{ {blocks} }}\nspirv.Return }}"));
    }

    #[test]
    fn a_loop_control_is_whole_and_of_one_mind() {
        check_loop("spirv.mlir.loop control(Unroll)");
        check_loop(
            "
spirv.mlir.loop control(MinIterations)
//                      ^^^^^^^^^^^^^ unfit-control: needs an operand",
        );
        check_loop(
            r#"
spirv.mlir.loop control(Unroll|DontUnroll)
//                      ^^^^^^^^^^^^^^^^^ unfit-control: contradicts"#,
        );
    }

    #[test]
    fn an_access_cannot_name_a_scope() {
        check_file(
            "",
            r#"spirv.module Logical Vulkan { spirv.func @f(%p: !spirv.ptr<f32, Workgroup>) "None" {
%0 = spirv.Load "Workgroup" %p ["MakePointerVisible"] : f32
//                              ^^^^^^^^^^^^^^^^^^^^ unfit-control: needs an operand
spirv.Return } }"#,
        );
    }
}
