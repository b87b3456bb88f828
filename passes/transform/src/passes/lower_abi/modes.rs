//! The execution model and modes that `spirv.entry_point_abi` stands for.

use spirl_ir::attrs::Record;
use spirl_ir::enums::{Capability, ExecutionMode, ExecutionModel, Version};
use spirl_ir::types::Interned;
use spirl_ir::{Attr, Body, Diagnostic, Fix, Op, OpKind, Place, keys};
use spirl_syntax::TextRange;
use spirl_verify::{Flavor, Target};

use crate::Goal;
use crate::context::{Context, fail, fail_at};
use crate::pass::{Attempt, PASS_FAILED};

/// What is settled once for all the entry points of a module.
pub(super) struct EntryPlan {
    pub(super) model: Option<ExecutionModel>,
    /// The version that interface lists must suit.
    pub(super) version: Version,
    target: Target,
}

impl EntryPlan {
    pub(super) fn of(module: Op<'_>, cx: &Context<'_>) -> Attempt<EntryPlan> {
        let target = cx.written_target(module);
        let vce = target.as_ref().map(|target| &target.vce);
        if cx.settings.goal == Goal::Complete {
            let vce = module.requires().or(vce);
            return Ok(EntryPlan {
                model: Some(Flavor::of(module).compute_model()),
                version: vce.map_or(Version::V1_0, |vce| vce.version),
                target: vce
                    .map_or_else(Target::default, |vce| Target::default().offering(vce))
                    .within(cx.settings.target_env),
            });
        }
        let Some(vce) = vce else {
            return fail(module, "'spirv.module' op missing SPIR-V target env attribute: add `spirv.target_env`");
        };
        let model = vce.capabilities.iter().find_map(|capability| match capability {
            Capability::Shader => Some(ExecutionModel::GLCompute),
            Capability::Kernel => Some(ExecutionModel::Kernel),
            _ => None,
        });
        // Before release 20, MLIR listed variables as versions before 1.4 do.
        let version = if cx.settings.release.number() < 20 { Version::V1_0 } else { vce.version };
        Ok(EntryPlan { model, version, target: Target::default().offering(vce) })
    }
}

/// How an entry point is run.
pub(super) struct EntryModes {
    pub(super) model: ExecutionModel,
    pub(super) modes: Vec<(ExecutionMode, Vec<i32>)>,
}

impl EntryModes {
    /// Takes the attribute off a function. MLIR leaves the fields that the target has no mode for.
    pub(super) fn take(
        function: &mut Body,
        model: ExecutionModel,
        plan: &EntryPlan,
        cx: &mut Context<'_>,
    ) -> Attempt<EntryModes> {
        let root = function.root();
        let is_complete = cx.settings.goal == Goal::Complete;
        let mut modes = Vec::new();
        let Some(Attr::Record(abi)) = root.attr(keys::ENTRY_POINT_ABI) else { return Ok(EntryModes { model, modes }) };
        let mut left = Record { mnemonic: abi.mnemonic, fields: Vec::new() };
        for (field, value) in &abi.fields {
            if let Attr::DenseArray(sizes) = value {
                let mut sizes: Vec<i32> = sizes.bits.iter().map(|&size| size as i32).collect();
                if is_complete && (sizes.len() > 3 || sizes.iter().any(|&size| size < 1)) {
                    let reason = "`workgroup_size` takes up to three numbers, each at least 1";
                    return fail_at(root, Place::attr(keys::ENTRY_POINT_ABI), reason);
                }
                sizes.resize(if is_complete { 3 } else { sizes.len() }, 1);
                modes.push((ExecutionMode::LocalSize, sizes));
                continue;
            }
            let (mode, needed) = match *field {
                keys::SUBGROUP_SIZE => (ExecutionMode::SubgroupSize, Capability::SubgroupDispatch),
                _ => (ExecutionMode::SignedZeroInfNanPreserve, Capability::SignedZeroInfNanPreserve),
            };
            if is_complete && mode == ExecutionMode::SubgroupSize && model != ExecutionModel::Kernel {
                cx.skip(root, "`subgroup_size` gives no execution mode in a shader; set it when creating the pipeline");
            } else if plan.target.supports(needed) {
                modes.push((mode, value.as_int().map(|value| value as i32).into_iter().collect()));
            } else {
                cx.skip(root, format!("`{field}` gives no execution mode, since the target lacks `{needed}`"));
                left.fields.push((field, value.clone()));
            }
        }
        let attrs = function.attrs_mut(root.id);
        attrs.remove(keys::ENTRY_POINT_ABI);
        if !is_complete && !left.fields.is_empty() {
            attrs.set(keys::ENTRY_POINT_ABI, Attr::Record(Interned::new(left)));
        }
        Ok(EntryModes { model, modes })
    }
}

/// The error for a `written` mode to which the attribute of the function behind `stub` gives other `values`.
pub(super) fn disagreement(stub: Op<'_>, written: Op<'_>, values: &[i32]) -> Diagnostic {
    let values = values.iter().map(i32::to_string).collect::<Vec<_>>().join(", ");
    let message = format!("the function's `spirv.entry_point_abi` gives this mode other values: {values}");
    let mut error = Diagnostic::error(PASS_FAILED, written.range_of(Place::Name), message);
    if let Some(inner) = stub.inner() {
        error = error
            .with_related(inner.body.root().range_of(Place::attr(keys::ENTRY_POINT_ABI)) + inner.offset, "given here");
    }
    let numbers = written.element_ranges().reduce(TextRange::cover).filter(|_| written.kind() == OpKind::ExecutionMode);
    error.fixes.extend(numbers.map(|at| Fix::replacing(at, values, false)));
    error
}
