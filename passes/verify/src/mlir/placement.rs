//! Checks that an op stands where it may.

use spirl_ir::ops::Traits;
use spirl_ir::release_rules::GPU_MODULES;
use spirl_ir::{Code, Diagnostic, Op, OpKind, OpaqueForm, Place, closest, codes};

use crate::context::{Check, Context, fail};

pub(super) const MISPLACED_OP: Code = Code::new(
    "misplaced-op",
    "The op cannot stand here. Functions, globals and entry points belong directly in a module, and branches, \
     calls and returns in a function. A `spirv.module` and its functions hold only ops of the SPIR-V dialect.",
);

pub(crate) const CODES: &[Code] = &[MISPLACED_OP];

const PLACED: Traits = Traits::IN_FUNCTION
    .union(Traits::IN_MODULE)
    .union(Traits::IN_GRAPH)
    .union(Traits::SYMBOL)
    .union(Traits::TERMINATOR);

#[inline]
pub(crate) fn check(op: Op<'_>, cx: &Context<'_>) -> Check {
    if !op.is(PLACED) && op.def().is_spirv() {
        return Ok(());
    }
    let Some(parent) = op.parent().map(Op::kind).or(cx.surroundings.parent) else { return Ok(()) };
    let needs =
        |place: &str| fail(MISPLACED_OP, op.range_of(Place::Name), format!("`{}` must stand {place}", op.name()));
    let is_module_function =
        parent == OpKind::Func && op.block().is_some() && cx.surroundings.parent == Some(OpKind::Module);
    if (parent == OpKind::Module || is_module_function) && !op.name().starts_with("spirv.") && !op.kind().is_derived() {
        let name = op.name();
        let names = OpKind::all().map(|kind| kind.def().name);
        let range = spirl_ir::inside_quotes(op.range_of(Place::Name), name);
        let likely = closest(name, names).filter(|likely| likely.starts_with("spirv."));
        return needs("outside `spirv.module`, which holds only ops of the SPIR-V dialect")
            .map_err(|error| Box::new(error.suggesting(range, likely)));
    }
    let is_in_module = parent.def().traits.contains(Traits::MODULE) || parent == OpKind::Opaque;
    match op.kind() {
        OpKind::Opaque if op.name().starts_with("spirv.") => unknown_instruction(op),
        OpKind::Merge if !matches!(parent, OpKind::Selection | OpKind::Loop) => {
            needs("directly in a `spirv.mlir.selection` or a `spirv.mlir.loop`")
        }
        OpKind::Yield if parent != OpKind::SpecConstantOperation => needs("in a `spirv.SpecConstantOperation`"),
        OpKind::FuncReturn if parent != OpKind::FuncFunc => needs("directly in a `func.func`"),
        OpKind::GpuReturn if parent == OpKind::GpuLaunch => {
            cx.enforce(GPU_MODULES, || needs("directly in a `gpu.func`; a launch ends in `gpu.terminator`"))
        }
        OpKind::GpuTerminator if !matches!(parent, OpKind::GpuLaunch | OpKind::Opaque) => {
            needs("directly in a `gpu.launch`")
        }
        OpKind::GpuFunc if parent == OpKind::BuiltinModule && !cx.surroundings.module.is_unseen => {
            cx.enforce(GPU_MODULES, || needs("directly in a `gpu.module`"))
        }
        OpKind::GpuLaunchFunc if !cx.module.holds_kernels => {
            needs("in a `module` with `attributes {gpu.container_module}`")
        }
        OpKind::GpuReturn if !matches!(parent, OpKind::GpuFunc | OpKind::Opaque) => needs("directly in a `gpu.func`"),
        OpKind::AffineYield if parent.implied_terminator() != Some(OpKind::AffineYield) && parent != OpKind::Opaque => {
            needs("directly in an `affine.for`, an `affine.if` or an `affine.parallel`")
        }
        OpKind::ScfReduce if !matches!(parent, OpKind::ScfParallel | OpKind::Opaque) => {
            needs("directly in an `scf.parallel`")
        }
        OpKind::ScfReduceReturn if !matches!(parent, OpKind::ScfReduce | OpKind::Opaque) => {
            needs("directly in an `scf.reduce`")
        }
        OpKind::ScfInParallel if !matches!(parent, OpKind::ScfForall | OpKind::Opaque) => {
            needs("directly in an `scf.forall`")
        }
        OpKind::ScfYield if !takes_scf_yield(parent) => needs("directly in an op of the `scf` dialect that takes one"),
        OpKind::MemRefAtomicYield if !matches!(parent, OpKind::MemRefGenericAtomic | OpKind::Opaque) => {
            needs("directly in a `memref.generic_atomic_rmw`")
        }
        OpKind::MemRefScopeReturn if !matches!(parent, OpKind::MemRefScope | OpKind::Opaque) => {
            needs("directly in a `memref.alloca_scope`")
        }
        OpKind::ScfCondition if !matches!(parent, OpKind::ScfWhile | OpKind::Opaque) => {
            needs("directly in an `scf.while`")
        }
        _ if op.is(Traits::IN_FUNCTION) && !is_in_function(op) => needs("in a function"),
        _ if op.is(Traits::IN_GRAPH) && op.body.root().kind() != OpKind::Graph => needs("in a `spirv.ARM.Graph`"),
        _ if !is_in_module && (op.is(Traits::IN_MODULE) || op.is(Traits::SYMBOL) && op.symbol_name().is_some()) => {
            needs("directly in a module")
        }
        _ => Ok(()),
    }
}

/// An `scf.parallel` took one before release 18.
fn takes_scf_yield(parent: OpKind) -> bool {
    use OpKind::*;
    matches!(parent, ScfFor | ScfIf | ScfWhile | ScfIndexSwitch | ScfExecuteRegion | ScfParallel | Opaque)
}

fn is_in_function(op: Op<'_>) -> bool {
    let may_be_function = |outer: Op<'_>| match outer.opaque().map(|opaque| &opaque.form) {
        Some(OpaqueForm::Custom { .. }) => !outer.name().ends_with("module"),
        Some(OpaqueForm::Generic { .. }) => outer.name().ends_with(".func"),
        None => outer.is_broken(),
    };
    op.body.root().is(Traits::FUNCTION)
        || std::iter::successors(op.parent(), |outer| outer.parent()).any(may_be_function)
}

/// MLIR accepts any `spirv.` name in generic form, but cannot encode it.
fn unknown_instruction(op: Op<'_>) -> Check {
    let name = op.name();
    let range = op.range_of(Place::Name);
    let warning =
        Diagnostic::warning(codes::UNKNOWN_OP, range, format!("there is no op `{name}`, so it cannot be compiled"));
    let likely = closest(name, OpKind::all().map(|kind| kind.def().name));
    Err(Box::new(warning.suggesting(spirl_ir::inside_quotes(range, name), likely)))
}

#[cfg(test)]
mod tests {
    use crate::tests::{check, check_body};

    #[test]
    fn module_level_ops_stay_out_of_functions() {
        check_body(
            "",
            r#"
   spirv.EntryPoint "GLCompute" @f
// ^^^^^^^^^^^^^^^^ misplaced-op: must stand directly in a module
   func.func private @nested()
// ^^^^^^^^^ misplaced-op: must stand directly in a module
spirv.module Logical GLSL450 {}"#,
        );
    }

    #[test]
    fn terminators_need_their_parents() {
        check(
            r#"
spirv.func @f() "None" {
   spirv.mlir.merge
// ^^^^^^^^^^^^^^^^ misplaced-op: directly in a `spirv.mlir.selection`
}
spirv.func @g() "None" {
   func.return
// ^^^^^^^^^^^ misplaced-op: directly in a `func.func`
}
gpu.module @kernels { gpu.func @kernel() { spirv.Return } }
"a.b"() ({ spirv.Return }) : () -> ()
//         ^^^^^^^^^^^^ misplaced-op: in a function"#,
        );
    }

    #[test]
    fn kernels_and_launches_need_their_modules() {
        check(
            r#"
   gpu.func @loose() kernel { gpu.terminator }
// ^^^^^^^^ misplaced-op: directly in a `gpu.module`
//                            ^^^^^^^^^^^^^^ misplaced-op: directly in a `gpu.launch`
func.func @host(%n: index) {
   gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
// ^^^^^^^^^^^^^^^ misplaced-op: `attributes {gpu.container_module}`
  return
}
// -----// IR Dump After CSE (cse) //----- //
gpu.func @dumped(%n: index) {
  gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
  gpu.return
}"#,
        );
    }

    #[test]
    fn a_spirv_module_holds_only_its_dialect() {
        check(
            r#"
spirv.module Logical GLSL450 {
   func.func private @f()
// ^^^^^^^^^ misplaced-op: outside `spirv.module`
  spirv.func @g() "None" {
    %0 = arith.constant 1 : i32
//       ^^^^^^^^^^^^^^ misplaced-op: outside `spirv.module`
    %1 = spriv.Not %0 : i32
//       ^^^^^^^^^ misplaced-op: did you mean `spirv.Not`?
    spirv.Return
  }
}"#,
        );
    }

    #[test]
    fn an_unknown_instruction_in_generic_form_is_a_warning() {
        check_body(
            "",
            r#"
%0 = "spirv.Undev"() : () -> i32
//   ^^^^^^^^^^^^^ unknown-op: cannot be compiled; did you mean `spirv.Undef`?"#,
        );
    }
}
