//! The rules of the SPIR-V specification that MLIR does not check, as warnings.
//!
//! Each warning means that no valid binary can come of the module, so `compile` refuses on it. A rule
//! therefore stays silent about what `compile` mends, and wherever it cannot be sure.
//!
//! Most rules look at one op, as the walk passes it. Those about entry points run once for a module, on
//! the [`reachability`] that it merges from a [`summary`] of each function.

mod abi;
mod alignment;
mod arithmetic;
mod bindings;
mod built_ins;
mod controls;
mod cooperative;
mod decorations;
mod entry_points;
mod environment;
mod graphs;
mod ids;
mod images;
mod interfaces;
mod layout;
mod locations;
mod modes;
mod module;
mod opencl;
mod pointers;
mod reachability;
mod signatures;
mod stages;
mod storage;
mod structure;
mod summary;
mod support;
mod switches;
mod synchronization;
#[cfg(test)]
mod tests;
mod types;

use std::sync::Arc;

use rustc_hash::FxHashSet;
use spirl_ir::ops::Family;
use spirl_ir::{Body, Code, Diagnostic, Op, OpId, OpKind, Severity, Type, keys};
use spirl_syntax::TextSize;

pub(crate) use self::built_ins::built_in_of;
pub use self::controls::bits_without_operand;
pub use self::decorations::INVALID_DECORATION;
pub(crate) use self::environment::{Environment, UNFIT_FOR_TARGET};
pub(crate) use self::ids::Ids;
pub(crate) use self::modes::value_count as mode_value_count;
pub(crate) use self::module::{Function, check_module};
pub(crate) use self::reachability::{EarlierReachability, Reachability};
pub(crate) use self::stages::RAYS;
use self::summary::{FunctionSummary, Mentions};
pub(crate) use self::support::is_decorated;
use crate::Target;
use crate::context::Surroundings;

pub(crate) const CODES: &[Code] = &[
    arithmetic::SIGNEDNESS,
    arithmetic::UNSUPPORTED_OPERAND,
    built_ins::UNKNOWN_BUILT_IN,
    built_ins::BUILT_IN_TYPE,
    controls::UNFIT_CONTROL,
    decorations::UNKNOWN_DECORATION,
    INVALID_DECORATION,
    decorations::MISPLACED_DECORATION,
    entry_points::ENTRY_POINT_SIGNATURE,
    entry_points::ENTRY_POINT_CALLED,
    entry_points::RECURSION,
    environment::MODULE_MODEL,
    UNFIT_FOR_TARGET,
    graphs::GRAPH_INTERFACE,
    graphs::UNFIT_TENSOR,
    ids::UNFIT_ID,
    images::IMAGE_ACCESS,
    images::IMAGE_TYPE,
    interfaces::INTERFACE_LIST,
    bindings::INTERFACE_VARIABLE,
    layout::BUFFER_LAYOUT,
    modes::EXECUTION_MODE,
    modes::MISSING_EXECUTION_MODE,
    pointers::LOGICAL_POINTER,
    alignment::UNALIGNED_ACCESS,
    signatures::UNFIT_SIGNATURE,
    stages::WRONG_STAGE,
    storage::READ_ONLY_STORAGE,
    storage::UNFIT_STORAGE,
    storage::UNFIT_INITIALIZER,
    structure::UNSTRUCTURED_BRANCH,
    switches::DUPLICATE_CASE,
    switches::FALL_THROUGH,
    synchronization::ATOMIC_STORAGE,
    synchronization::UNFIT_SCOPE,
    synchronization::UNFIT_SEMANTICS,
];

/// Applies the rules to the ops of a `spirv.module`'s body, or of a function in it.
pub(crate) struct Checker {
    pub(crate) environment: Environment,
    warnings: Vec<Diagnostic>,
    mentions: Mentions,
    declarations: Vec<OpId>,
    has_gaps: bool,
    has_rounding: bool,
}

/// What the rules about a whole module need from one body.
#[derive(Clone, Default)]
pub(crate) struct Gathered {
    environment: Option<Environment>,
    /// Of a function, with the op behind each of its mentions.
    summary: Option<(Arc<FunctionSummary>, Vec<OpId>)>,
    /// Of a module: its variables, entry points, execution modes and constants that are built-ins.
    declarations: Vec<OpId>,
    /// Whether an op has an error, so that what seems to be missing may only be unreadable.
    has_gaps: bool,
}

impl Gathered {
    /// All that a function means to the call graph.
    pub(crate) fn function_summary(&self) -> impl PartialEq + use<> {
        self.summary.as_ref().map(|(summary, _)| summary.clone())
    }
}

impl Checker {
    /// `None` if the rules do not apply in the body of `root`.
    pub(crate) fn new(root: Op<'_>, surroundings: Surroundings) -> Option<Checker> {
        let environment = match root.kind() {
            OpKind::Module => Environment::of(root, &Target::new(surroundings.target_env, surroundings.features))?,
            OpKind::Func | OpKind::Graph => surroundings.environment?,
            _ => return None,
        };
        let warnings = Vec::new();
        let declarations = Vec::new();
        Some(Checker {
            environment,
            warnings,
            mentions: Mentions::default(),
            declarations,
            has_gaps: false,
            has_rounding: false,
        })
    }

    /// `is_sound` says whether the op passed MLIR's checks, which the rules rely on.
    #[inline]
    pub(crate) fn visit(&mut self, op: Op<'_>, is_sound: bool, symbol_type: impl Fn(&str) -> Option<Type>) {
        if !is_sound || op.kind() == OpKind::Opaque {
            self.has_gaps = true;
            return;
        }
        let environment = self.environment;
        let mut warning = self.apply_rule(op, symbol_type);
        if pointers::are_involved(op) {
            self.mentions.note_globals(op);
            warning = warning.or_else(|| pointers::check(op, environment));
        }
        if warning.is_none() && !op.attrs().is_empty() {
            warning = decorations::check(op, environment);
            self.has_rounding |= warning.is_none() && decorations::is_rounded_for_storage(op, environment);
        }
        stages::limits(op, environment, |limit| self.mentions.note_limit(op, limit));
        if let Some(warning) = warning {
            self.warnings.push(warning);
        }
    }

    #[inline]
    fn apply_rule(&mut self, op: Op<'_>, symbol_type: impl Fn(&str) -> Option<Type>) -> Option<Diagnostic> {
        let environment = self.environment;
        if matches!(op.kind(), OpKind::Func | OpKind::Selection | OpKind::Loop) && environment.is_shader {
            for region in op.regions() {
                structure::check_region(region, &mut self.warnings);
            }
        }
        match op.family() {
            Family::Declaration => self.declaration(op, symbol_type),
            Family::ControlFlow => self.control_flow(op),
            Family::Constant => constant(op, environment),
            Family::Memory | Family::CooperativeMatrix => memory(op, environment),
            Family::Cast if matches!(op.kind(), OpKind::Bitcast | OpKind::ConvertUToPtr) => {
                types::check(op, environment)
                    .or_else(|| layout::check_physical(op, environment))
                    .or_else(|| arithmetic::check(op, environment))
            }
            Family::NumericCast => cooperative::check_cast(op).or_else(|| arithmetic::check(op, environment)),
            Family::Composite if op.kind() == OpKind::CompositeConstruct => types::check(op, environment),
            Family::Atomic => synchronization::atomic(op, environment),
            Family::Barrier => synchronization::barrier(op, environment),
            Family::NonUniform | Family::NonUniformArithmetic => {
                synchronization::group(op, environment).or_else(|| arithmetic::check(op, environment))
            }
            Family::ImageAccess => images::check(op, environment),
            Family::Graph if op.kind() == OpKind::GraphEntryPoint => {
                self.declarations.push(op.id);
                graphs::check_entry_point(op, symbol_type)
            }
            Family::Tosa => graphs::check_tosa(op),
            Family::Arithmetic
            | Family::IntegerDot
            | Family::Comparison
            | Family::Cast
            | Family::Composite
            | Family::Matrix
            | Family::AccessChain
            | Family::Group
            | Family::Image
            | Family::Miscellaneous
            | Family::Graph => arithmetic::check(op, environment),
            Family::Derived => {
                self.declarations.extend(op.global_class().map(|_| op.id));
                self.mentions.note_arguments(op, |name| matches!(symbol_type(name), Some(Type::Function(_))));
                None
            }
            // These are not SPIR-V.
            Family::Opaque
            | Family::Func
            | Family::MemRef
            | Family::NumberValue
            | Family::IntegerMath
            | Family::IntegerTest
            | Family::FloatMath
            | Family::FloatTest
            | Family::NumberCast
            | Family::Scf
            | Family::Cf
            | Family::Gpu
            | Family::GpuCollective
            | Family::Vector
            | Family::Affine
            | Family::Complex
            | Family::Tensor => None,
        }
    }

    fn declaration(&mut self, op: Op<'_>, symbol_type: impl Fn(&str) -> Option<Type>) -> Option<Diagnostic> {
        let environment = self.environment;
        if matches!(
            op.kind(),
            OpKind::GlobalVariable | OpKind::EntryPoint | OpKind::ExecutionMode | OpKind::ExecutionModeId
        ) {
            self.declarations.push(op.id);
        }
        match op.kind() {
            OpKind::Module => {
                environment::check_models(op, environment).or_else(|| environment::check_requires(op, environment))
            }
            OpKind::Func => signatures::check(op, environment)
                .or_else(|| decorations::check_parameters(op, environment))
                .or_else(|| abi::check(op, environment)),
            OpKind::ExecutionMode => modes::check_values(op, environment),
            OpKind::ExecutionModeId => {
                modes::check_ids(op, symbol_type).or_else(|| modes::check_values(op, environment))
            }
            OpKind::GlobalVariable => built_ins::check(op, environment)
                .or_else(|| types::check(op, environment))
                .or_else(|| storage::global(op, environment))
                .or_else(|| storage::initializer(op, environment, symbol_type))
                .or_else(|| layout::check(op, environment))
                .or_else(|| bindings::check_binding(op, environment)),
            OpKind::SpecConstant | OpKind::SpecConstantComposite | OpKind::SpecConstantCompositeReplicate => {
                if op.attr(keys::BUILT_IN).is_some() {
                    self.declarations.push(op.id);
                }
                types::check(op, environment)
                    .or_else(|| types::check_replicated(op, environment))
                    .or_else(|| built_ins::check_constant(op, environment))
            }
            _ => None,
        }
    }

    fn control_flow(&mut self, op: Op<'_>) -> Option<Diagnostic> {
        let environment = self.environment;
        match op.kind() {
            OpKind::Selection => signatures::check(op, environment),
            OpKind::Loop => signatures::check(op, environment).or_else(|| controls::check_loop(op)),
            OpKind::Switch => switches::check_cases(op).or_else(|| switches::check_paths(op, environment)),
            OpKind::FunctionCall => {
                self.mentions.note_call(op);
                None
            }
            _ => arithmetic::check(op, environment),
        }
    }

    /// `found` is all else that was found in the body. An op with an error there gets no warning.
    pub(crate) fn finish<'a>(
        self,
        body: &'a Body,
        found: impl Iterator<Item = &'a Diagnostic>,
    ) -> (Vec<Diagnostic>, Gathered) {
        let Checker { environment, mut warnings, mentions, mut declarations, has_gaps, has_rounding } = self;
        if has_rounding && !has_gaps {
            decorations::check_rounded_uses(body, &mut warnings);
        }
        let errors = found.chain(body.diagnostics()).filter(|each| each.severity == Severity::Error);
        let faulty: FxHashSet<TextSize> = errors.map(|error| error.op_start).collect();
        if !faulty.is_empty() {
            warnings.retain(|warning| !faulty.contains(&warning.op_start));
            declarations.retain(|&op| !faulty.contains(&body.op(op).range().start()));
        }
        let summary = mentions.summarize(body.root());
        let has_gaps = has_gaps || !faulty.is_empty();
        (warnings, Gathered { environment: Some(environment), summary, declarations, has_gaps })
    }
}

fn constant(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    match op.kind() {
        OpKind::Undef | OpKind::Constant => types::check(op, environment),
        OpKind::ConstantCompositeReplicate => {
            types::check(op, environment).or_else(|| types::check_replicated(op, environment))
        }
        _ => arithmetic::check(op, environment),
    }
}

fn memory(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    match op.kind() {
        OpKind::Variable => types::check(op, environment).or_else(|| storage::local(op, environment)),
        OpKind::Load | OpKind::Store | OpKind::CopyMemory => {
            storage::access(op, environment).or_else(|| controls::check_access(op, environment))
        }
        OpKind::CooperativeMatrixLoad | OpKind::CooperativeMatrixStore => storage::access(op, environment)
            .or_else(|| cooperative::check_pointer(op))
            .or_else(|| types::check(op, environment))
            .or_else(|| controls::check_access(op, environment)),
        _ => arithmetic::check(op, environment),
    }
}
