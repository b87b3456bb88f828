//! Checks what follows an execution mode: numbers in `spirv.ExecutionMode`, and symbols in `spirv.ExecutionModeId`.

use spirl_ir::enums::ExecutionMode::{self, *};
use spirl_ir::release_rules::MODE_OPERANDS;
use spirl_ir::{Attr, Code, Op, OpKind, Place, keys};

use super::globals::listed;
use super::symbols::check_defined;
use crate::context::{Check, Context, counted, fail};
use crate::khronos::mode_value_count;

const MODE_VALUES: Code = Code::new(
    "mode-values",
    "An execution mode takes a fixed number of values. `spirv.ExecutionModeId` is only for `LocalSizeId`, \
     `LocalSizeHintId` and `SubgroupsPerWorkgroupId`.",
);

pub(crate) const CODES: &[Code] = &[MODE_VALUES];

/// For a mode that takes ids, the one that says the same with numbers.
pub(crate) fn with_numbers(mode: ExecutionMode) -> Option<ExecutionMode> {
    match mode {
        LocalSizeId => Some(LocalSize),
        LocalSizeHintId => Some(LocalSizeHint),
        SubgroupsPerWorkgroupId => Some(SubgroupsPerWorkgroup),
        _ => None,
    }
}

pub(crate) fn check(op: Op<'_>, cx: &Context<'_>) -> Check {
    let Some(mode) = op.enum_attr(keys::EXECUTION_MODE) else { return Ok(()) };
    if op.kind() == OpKind::ExecutionMode {
        return cx.enforce(MODE_OPERANDS, || check_count(op, mode));
    }
    if with_numbers(mode).is_none() {
        let message = format!("`{mode}` takes no specialization constants; use `spirv.ExecutionMode`");
        return fail(MODE_VALUES, op.range_of(Place::attr(keys::EXECUTION_MODE)), message);
    }
    check_count(op, mode)?;
    listed(op, keys::VALUES).try_for_each(|(name, range)| check_defined(cx, name, range))
}

fn check_count(op: Op<'_>, mode: ExecutionMode) -> Check {
    let given = op.attr(keys::VALUES).and_then(Attr::as_array).unwrap_or_default().len();
    match mode_value_count(mode) {
        Some(needed) if needed != given => {
            let message = format!("`{mode}` takes {}, not {given}", counted(needed, "value"));
            fail(MODE_VALUES, op.range_of(Place::attr(keys::EXECUTION_MODE)), message)
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::check_in;

    #[test]
    fn each_op_has_its_own_modes_and_each_mode_its_count() {
        check_in(
            24,
            r#"
spirv.SpecConstant @n = 4 : i32
spirv.ExecutionModeId @f "LocalSizeId" @n, @n, @n
spirv.ExecutionModeId @f "LocalSizeId" @n, @n
//                       ^^^^^^^^^^^^^ mode-values: takes 3 values, not 2
spirv.ExecutionModeId @f "LocalSize" @n, @n, @n
//                       ^^^^^^^^^^^ mode-values: use `spirv.ExecutionMode`
spirv.ExecutionModeId @f "SubgroupsPerWorkgroupId" @count
//                                                 ^^^^^^ undefined-symbol: `@count`
spirv.ExecutionMode @f "ContractionOff", 1
//                     ^^^^^^^^^^^^^^^^ mode-values: takes no values, not 1
spirv.ExecutionMode @f "LocalSizeId", 4, 1, 1
//                     ^^^^^^^^^^^^^ numbers-for-ids: write `LocalSize`"#,
        );
        check_in(22, r#"spirv.ExecutionMode @f "LocalSizeId", 4, 1"#);
    }
}
