//! What OpenCL's environment specification asks of kernels' arguments, barriers, atomics and group ops.
//!
//! The validator checks almost none of it. What an extension of Khronos's allows is let through.

use spirl_ir::enums::MemorySemantics as Semantics;
use spirl_ir::enums::Scope;
use spirl_ir::enums::StorageClass::{CrossWorkgroup, DeviceOnlyINTEL, HostOnlyINTEL, UniformConstant, Workgroup};
use spirl_ir::ops::Family;
use spirl_ir::{Diagnostic, Op, OpKind, Place, Type, keys};

use super::Environment;
use super::arithmetic::UNSUPPORTED_OPERAND;
use super::entry_points::ENTRY_POINT_SIGNATURE;
use super::support::{find_part, unfit_enumerant, warning};
use super::synchronization::{ORDERINGS, UNFIT_SCOPE, UNFIT_SEMANTICS, without};
use crate::Api;

/// The host has to be able to set each argument of a kernel.
pub(super) fn check_arguments(kernel: Op<'_>) -> Option<Diagnostic> {
    (0..).zip(&kernel.function_type()?.inputs).find_map(|(index, ty)| {
        let message = match ty {
            Type::Pointer(pointer) => match pointer.class {
                CrossWorkgroup | Workgroup | UniformConstant | DeviceOnlyINTEL | HostOnlyINTEL => return None,
                class => format!(
                    "a kernel's pointers lead into `CrossWorkgroup`, `Workgroup` or `UniformConstant`, not `{class}`"
                ),
            },
            Type::Array(_) | Type::Matrix(_) | Type::CoopMatrix(_) => {
                format!("a kernel cannot take `{ty}` by value; pass a pointer to it")
            }
            _ => {
                find_part(ty, &|part| *part == Type::BOOL)?;
                "`i1` has no size, so a kernel cannot take it; pass an `i32` and compare it with zero".to_owned()
            }
        };
        Some(warning(kernel, Place::InputType(index), ENTRY_POINT_SIGNATURE, message))
    })
}

/// Scopes and orderings to choose from came with OpenCL 2.0.
fn has_memory_model(environment: Environment) -> bool {
    environment.target.is_some_and(|target| target.is_from(Api::OpenCl, (2, 0)))
}

pub(super) fn check_barrier(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    // A split barrier has its own extension, with its own rules.
    if has_memory_model(environment) || matches!(op.kind(), OpKind::ControlBarrierArrive | OpKind::ControlBarrierWait) {
        return None;
    }
    let scope: Scope = op.enum_attr(keys::MEMORY_SCOPE)?;
    if !matches!(scope, Scope::Workgroup | Scope::Subgroup) {
        let message = format!("under OpenCL 1.2, a barrier orders memory in a `Workgroup`, not in `{scope}`");
        return Some(unfit_enumerant(op, keys::MEMORY_SCOPE, Scope::Workgroup, UNFIT_SCOPE, message));
    }
    let given: Semantics = op.enum_attr(keys::MEMORY_SEMANTICS)?;
    if given.has(Semantics::SequentiallyConsistent) {
        return None;
    }
    let better = without(given, ORDERINGS) | Semantics::SequentiallyConsistent;
    let message = "under OpenCL 1.2, every barrier is `SequentiallyConsistent`".to_owned();
    Some(unfit_enumerant(op, keys::MEMORY_SEMANTICS, better, UNFIT_SEMANTICS, message))
}

pub(super) fn check_atomic(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let scope: Scope = op.enum_attr(keys::MEMORY_SCOPE)?;
    let is_old = !has_memory_model(environment);
    if scope == Scope::Invocation || is_old && scope != Scope::Device {
        let message = match is_old {
            true => format!("under OpenCL 1.2, every atomic has the scope `Device`, not `{scope}`"),
            false => "under OpenCL, an atomic has a wider scope than `Invocation`".to_owned(),
        };
        return Some(unfit_enumerant(op, keys::MEMORY_SCOPE, Scope::Device, UNFIT_SCOPE, message));
    }
    if !is_old {
        return None;
    }
    [keys::SEMANTICS, keys::UNEQUAL_SEMANTICS, keys::EQUAL_SEMANTICS].into_iter().find_map(|name| {
        let given = op.enum_attr(name).filter(|given: &Semantics| given.has(ORDERINGS))?;
        let message = "under OpenCL 1.2, an atomic orders nothing; use a barrier for that".to_owned();
        Some(unfit_enumerant(op, name, without(given, ORDERINGS), UNFIT_SEMANTICS, message))
    })
}

/// Checks a non-uniform group op.
pub(super) fn check_group_value(op: Op<'_>) -> Option<Diagnostic> {
    let is_arithmetic = op.family() == Family::NonUniformArithmetic;
    if !is_arithmetic
        && !matches!(
            op.kind(),
            OpKind::GroupNonUniformBroadcast
                | OpKind::GroupNonUniformShuffle
                | OpKind::GroupNonUniformShuffleDown
                | OpKind::GroupNonUniformShuffleUp
                | OpKind::GroupNonUniformShuffleXor
                | OpKind::GroupNonUniformAllEqual
        )
    {
        return None;
    }
    let ty = op.operand_type(0);
    let message = if ty.as_vector().is_some() && op.kind() != OpKind::GroupNonUniformBroadcast {
        format!("under OpenCL, `{}` takes no vector; apply it to each element", op.name())
    } else if *ty.scalar() == Type::BOOL && !is_arithmetic {
        format!("under OpenCL, `{}` takes no `i1`; select an integer by it", op.name())
    } else {
        return None;
    };
    Some(warning(op, Place::Operand(0), UNSUPPORTED_OPERAND, message))
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::check_opencl;

    #[test]
    fn the_host_can_set_each_argument() {
        check_opencl(
            "opencl3.0",
            r#"
spirv.func @a(%p: !spirv.ptr<i1, Workgroup>, %s: !spirv.struct<(i8, !spirv.array<2 x f32>)>) "None" { spirv.Return }
spirv.func @b(%s: !spirv.struct<(i8, vector<2xi1>)>) "None" { spirv.Return }
//                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ entry-point-signature: has no size
spirv.func @c(%a: !spirv.array<2 x f32>) "None" { spirv.Return }
//                ^^^^^^^^^^^^^^^^^^^^^ entry-point-signature: by value
spirv.func @d(%p: !spirv.ptr<f32, Generic>) "None" { spirv.Return }
//                ^^^^^^^^^^^^^^^^^^^^^^^^ entry-point-signature: not `Generic`
spirv.func @e(%i: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, SamplerUnknown, Unknown>) "None" { spirv.Return }
//                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ image-type: access qualifier
spirv.EntryPoint "Kernel" @a
spirv.EntryPoint "Kernel" @b
spirv.EntryPoint "Kernel" @c
spirv.EntryPoint "Kernel" @d"#,
        );
    }

    #[test]
    fn only_a_kernels_own_parameters_count() {
        check_opencl(
            "opencl2.0",
            r#"
spirv.func @helper(%flag: i1) "None" {
  spirv.FunctionCall @helper(%flag) : (i1) -> ()
//                   ^^^^^^^ recursion: OpenCL allows no recursion
  spirv.Return
}
spirv.func @k(%flag: i1) "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} {
//                   ^^ entry-point-signature: has no size
  spirv.FunctionCall @helper(%flag) : (i1) -> ()
  spirv.Return
}"#,
        );
    }

    #[test]
    fn the_oldest_version_has_one_barrier_and_one_atomic() {
        check_opencl(
            "opencl1.2",
            r#"
spirv.func @f(%p: !spirv.ptr<i32, Workgroup>) "None" {
  spirv.ControlBarrier <Workgroup>, <Workgroup>, <SequentiallyConsistent|WorkgroupMemory>
  spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>
//                                               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unfit-semantics: every barrier is
  spirv.MemoryBarrier <Device>, <SequentiallyConsistent>
//                    ^^^^^^^^ unfit-scope: not in `Device`
  %0 = spirv.AtomicIIncrement <Device> <WorkgroupMemory> %p : !spirv.ptr<i32, Workgroup>
  %1 = spirv.AtomicIIncrement <Workgroup> <None> %p : !spirv.ptr<i32, Workgroup>
//                            ^^^^^^^^^^^ unfit-scope: has the scope `Device`
  %2 = spirv.AtomicIIncrement <Device> <Acquire> %p : !spirv.ptr<i32, Workgroup>
//                                     ^^^^^^^^^ unfit-semantics: orders nothing
  spirv.Return
}"#,
        );
    }

    #[test]
    fn later_versions_choose_scopes_and_orderings() {
        check_opencl(
            "opencl3.0",
            r#"
spirv.func @f(%p: !spirv.ptr<i32, Generic>, %narrow: !spirv.ptr<i16, Workgroup>, %v: vector<2xf32>) "None" {
  spirv.ControlBarrier <Subgroup>, <CrossDevice>, <Release|CrossWorkgroupMemory>
  spirv.ControlBarrier <Device>, <Device>, <None>
//                     ^^^^^^^^ unfit-scope: not for `Device`
  %0 = spirv.AtomicIIncrement <Workgroup> <SequentiallyConsistent> %p : !spirv.ptr<i32, Generic>
  %1 = spirv.AtomicIIncrement <Invocation> <None> %p : !spirv.ptr<i32, Generic>
//                            ^^^^^^^^^^^^ unfit-scope: wider scope
  %2 = spirv.AtomicIIncrement <Device> <None> %narrow : !spirv.ptr<i16, Workgroup>
//                                            ^^^^^^^ unsupported-operand: 32 or 64 bits
  %3 = spirv.GroupNonUniformShuffle <Subgroup> %v, %0 : vector<2xf32>, i32
//                                             ^^ unsupported-operand: takes no vector
  spirv.Return
}"#,
        );
    }
}
