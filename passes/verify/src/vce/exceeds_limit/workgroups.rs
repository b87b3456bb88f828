//! The sizes of workgroups and subgroups, whether execution modes or ABI attributes give them.

use rustc_hash::FxHashSet;
use spirl_ir::attrs::Record;
use spirl_ir::enums::{ExecutionMode, ExecutionModel};
use spirl_ir::{Attr, Diagnostic, Op, Place, keys};

use super::LimitedPlace;
use crate::vce::Module;

pub(super) fn check(module: &Module<'_>, limits: &Record, ops: &[Op<'_>], found: &mut Vec<Diagnostic>) {
    // Mesh and task shaders have limits of their own, which the attribute does not hold.
    let is_compute = |op: &&Op<'_>| {
        matches!(op.enum_attr(keys::EXECUTION_MODEL), Some(ExecutionModel::GLCompute | ExecutionModel::Kernel))
    };
    let computing: FxHashSet<&Attr> = ops.iter().filter(is_compute).filter_map(|op| op.attr(keys::FN)).collect();
    for &op in ops.iter().filter(|op| op.attr(keys::FN).is_some_and(|function| computing.contains(function))) {
        let site = LimitedPlace { op, place: Place::attr(keys::VALUES), offset: module.offset };
        let values = op.attr(keys::VALUES).and_then(Attr::as_array).unwrap_or_default();
        let values: Vec<i64> = values.iter().filter_map(Attr::as_int).collect();
        match (op.enum_attr(keys::EXECUTION_MODE), values.as_slice()) {
            (Some(ExecutionMode::LocalSize | ExecutionMode::LocalSizeId), size) => {
                found.extend(check_workgroup(size, limits, site));
            }
            (Some(ExecutionMode::SubgroupSize), &[size]) => found.extend(check_subgroup(size, limits, site)),
            _ => {}
        }
    }
    for (function, offset) in module.bodies_where(|summary| summary.has_abi) {
        let site = LimitedPlace { op: function.root(), place: Place::attr(keys::ENTRY_POINT_ABI), offset };
        let Some(Attr::Record(abi)) = site.op.attr(keys::ENTRY_POINT_ABI) else { continue };
        if let Some(Attr::DenseArray(size)) = abi.get(keys::WORKGROUP_SIZE) {
            let size: Vec<i64> = size.bits.iter().map(|&extent| i64::from(extent as i32)).collect();
            found.extend(check_workgroup(&size, limits, site));
        }
        if let Some(size) = abi.get(keys::SUBGROUP_SIZE).and_then(Attr::as_int) {
            found.extend(check_subgroup(size, limits, site));
        }
    }
}

fn check_workgroup(size: &[i64], limits: &Record, site: LimitedPlace<'_>) -> Option<Diagnostic> {
    let invocations = size.iter().fold(1, |product: i64, &extent| product.saturating_mul(extent));
    let field = "max_compute_workgroup_invocations";
    if let Some(most) = limits.get(field).and_then(Attr::as_int).filter(|&most| invocations > most) {
        return Some(site.exceeding(field, most, &format!("a workgroup has {invocations} invocations")));
    }
    let field = "max_compute_workgroup_size";
    let largest = limits.get(field)?.as_array()?.iter().map_while(Attr::as_int);
    for ((&extent, most), axis) in size.iter().zip(largest).zip(["x", "y", "z"]) {
        if extent > most {
            return Some(site.exceeding(field, most, &format!("a workgroup's size along {axis} is {extent}")));
        }
    }
    None
}

/// The attribute's own `subgroup_size` is only what the device takes when it is not told.
fn check_subgroup(size: i64, limits: &Record, site: LimitedPlace<'_>) -> Option<Diagnostic> {
    let bound = |field| Some((field, limits.get(field)?.as_int()?));
    let too_small = bound("min_subgroup_size").filter(|&(_, least)| size < least);
    let (field, limit) = too_small.or(bound("max_subgroup_size").filter(|&(_, most)| size > most))?;
    Some(site.exceeding(field, limit, &format!("a subgroup has {size} invocations")))
}

#[cfg(test)]
mod tests {
    use crate::vce::exceeds_limit::excesses;

    fn with_mode(model: &str, size: &str) -> String {
        format!(
            r#"spirv.func @f() "None" {{ spirv.Return }}
            spirv.EntryPoint "{model}" @f
            spirv.ExecutionMode @f "LocalSize", {size}"#
        )
    }

    fn with_abi(fields: &str) -> String {
        let abi = format!("spirv.entry_point_abi = #spirv.entry_point_abi<{fields}>");
        format!("spirv.func @f() \"None\" attributes {{{abi}}} {{ spirv.Return }}")
    }

    #[test]
    fn a_workgroup_is_limited_in_all_and_along_each_axis() {
        let limits = "max_compute_workgroup_invocations = 256, max_compute_workgroup_size = [256, 8, 8]";
        for written in [|size| with_mode("GLCompute", size), |size| with_abi(&format!("workgroup_size = [{size}]"))] {
            let found = |size| excesses("Logical GLSL450", limits, &written(size));
            assert_eq!(found("32, 8, 1"), [""; 0]);
            assert_eq!(
                found("64, 8, 1"),
                ["a workgroup has 512 invocations, but the target's `max_compute_workgroup_invocations` is 256"]
            );
            assert_eq!(
                found("1, 16, 1"),
                ["a workgroup's size along y is 16, but the target's `max_compute_workgroup_size` is 8"]
            );
        }
    }

    #[test]
    fn only_a_written_limit_counts_and_only_for_compute() {
        // It counts though it is MLIR's default.
        let limit = "max_compute_workgroup_invocations = 128";
        let found = |models, limits, model| excesses(models, limits, &with_mode(model, "256, 1, 1")).len();
        assert_eq!(found("Logical GLSL450", "", "GLCompute"), 0);
        assert_eq!(found("Logical GLSL450", limit, "TaskEXT"), 0);
        assert_eq!(found("Physical64 OpenCL", limit, "Kernel"), 1);
    }

    #[test]
    fn a_subgroup_size_lies_within_the_stated_range() {
        let found = |limits, size| excesses("Logical GLSL450", limits, &with_abi(&format!("subgroup_size = {size}")));
        let range = "min_subgroup_size = 16, max_subgroup_size = 32";
        assert_eq!([8, 16, 32, 64].map(|size| found(range, size).len()), [1, 0, 0, 1]);
        assert_eq!(found("", 64), [""; 0]);
    }
}
