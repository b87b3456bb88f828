//! The storage classes, scopes and memory semantics of atomics, barriers and group ops.

use spirl_ir::enums::MemorySemantics as Semantics;
use spirl_ir::enums::Scope;
use spirl_ir::enums::StorageClass::*;
use spirl_ir::types::{FloatType, IntType};
use spirl_ir::{Code, Diagnostic, Op, OpKind, Place, Type, keys};

use super::arithmetic::UNSUPPORTED_OPERAND;
use super::support::{unfit_enumerant, warning};
use super::{Environment, opencl};

pub(super) const ATOMIC_STORAGE: Code = Code::new(
    "atomic-storage",
    "An atomic works on memory that invocations share and may write. Only a kernel may also use one on a `Function` \
     variable. On memory that is an invocation's own, a load and a store do the same.",
);

pub(super) const UNFIT_SCOPE: Code = Code::new(
    "unfit-scope",
    "A non-uniform group op runs across a `Subgroup`. Under Vulkan and OpenCL, a control barrier waits for a \
     `Workgroup` or a `Subgroup`. Under Vulkan, no memory scope is `CrossDevice`, and the scope `Invocation` orders \
     nothing. Under OpenCL no atomic has that scope, and in 1.2 atomics have `Device` and barriers `Workgroup`.",
);

pub(super) const UNFIT_SEMANTICS: Code = Code::new(
    "unfit-semantics",
    "Memory semantics have at most one ordering. `MakeAvailable` needs a release and `MakeVisible` an acquire. A \
     comparison that fails writes nothing, so it cannot release, nor be ordered more strictly than one that succeeds. \
     Under Vulkan or its memory model nothing is `SequentiallyConsistent`, and an ordering and a kind of memory, \
     such as `WorkgroupMemory`, come together; for an atomic, `compile` adds the kind that its pointer has. \
     Under OpenCL 1.2 every barrier is `SequentiallyConsistent`, and no atomic has an ordering.",
);

const fn all(bits: &[Semantics]) -> Semantics {
    match bits {
        [] => Semantics::None,
        [first, rest @ ..] => Semantics(first.0 | all(rest).0),
    }
}

const ACQUIRES: Semantics = all(&[Semantics::Acquire, Semantics::AcquireRelease]);
const RELEASES: Semantics = all(&[Semantics::Release, Semantics::AcquireRelease]);
pub(super) const ORDERINGS: Semantics = all(&[ACQUIRES, RELEASES, Semantics::SequentiallyConsistent]);
const VULKAN_MEMORY: Semantics =
    all(&[Semantics::UniformMemory, Semantics::WorkgroupMemory, Semantics::ImageMemory, Semantics::OutputMemory]);

pub(super) fn without(semantics: Semantics, bits: Semantics) -> Semantics {
    Semantics(semantics.0 & !bits.0)
}

pub(super) fn group(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let scope: Scope = op.enum_attr(keys::EXECUTION_SCOPE)?;
    let may_be_wider =
        op.kind() == OpKind::GroupNonUniformRotateKHR && !environment.is_vulkan() && !environment.is_opencl();
    if scope == Scope::Subgroup || may_be_wider {
        return if environment.is_opencl() { opencl::check_group_value(op) } else { None };
    }
    let message = format!("`{}` runs across a `Subgroup`, not a `{scope}`", op.name());
    Some(unfit_enumerant(op, keys::EXECUTION_SCOPE, Scope::Subgroup, UNFIT_SCOPE, message))
}

pub(super) fn atomic(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let class = op.operand_type(0).as_pointer()?.class;
    let is_allowed = match class {
        Workgroup => true,
        Uniform if super::storage::is_in_uniform_block(op.operand(0), environment) => false,
        Uniform | StorageBuffer | PhysicalStorageBuffer | Image | TaskPayloadWorkgroupEXT => !environment.is_opencl(),
        CrossWorkgroup | Generic => !environment.is_vulkan(),
        AtomicCounter => !environment.is_vulkan() && !environment.is_opencl(),
        Function => !environment.is_shader,
        _ => false,
    };
    if !is_allowed {
        let advice =
            if matches!(class, Function | Private) { "; no other invocation sees it, so load and store" } else { "" };
        let message = format!("an atomic cannot work on `{class}` storage here{advice}");
        return Some(warning(op, Place::Operand(0), ATOMIC_STORAGE, message));
    }
    let mut names = [keys::SEMANTICS, keys::EQUAL_SEMANTICS, keys::UNEQUAL_SEMANTICS].into_iter();
    check_atomic_type(op, environment)
        .or_else(|| check_direction(op))
        .or_else(|| check_unequal(op, environment))
        .or_else(|| names.find_map(|name| check_semantics(op, name, environment)))
        .or_else(|| check_memory_scope(op, environment))
        .or_else(|| environment.is_opencl().then(|| opencl::check_atomic(op, environment))?)
}

fn check_atomic_type(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let message = match &op.operand_type(0).as_pointer()?.pointee {
        Type::Float(FloatType::BF16) => "no atomic takes `bf16`".to_owned(),
        Type::Int(IntType { width: width @ (8 | 16), .. }) if environment.is_opencl() => {
            format!("under OpenCL, atomics take integers of 32 or 64 bits, not of {width}")
        }
        _ => return None,
    };
    Some(warning(op, Place::Operand(0), UNSUPPORTED_OPERAND, message))
}

fn check_direction(op: Op<'_>) -> Option<Diagnostic> {
    let (unfit, fit, message) = match op.kind() {
        OpKind::AtomicLoad => (RELEASES, Semantics::Acquire, "a load writes nothing, so it cannot release"),
        OpKind::AtomicStore => (ACQUIRES, Semantics::Release, "a store reads nothing, so it cannot acquire"),
        _ => return None,
    };
    let given = op.enum_attr(keys::SEMANTICS).filter(|given: &Semantics| given.has(unfit))?;
    Some(unfit_enumerant(op, keys::SEMANTICS, without(given, ORDERINGS) | fit, UNFIT_SEMANTICS, message.to_owned()))
}

pub(super) fn barrier(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let waits_for =
        op.enum_attr(keys::EXECUTION_SCOPE).filter(|scope| !matches!(scope, Scope::Workgroup | Scope::Subgroup));
    if let Some(scope) = waits_for
        && let Some(api) = environment.api_name()
    {
        let message = format!("under {api}, a barrier waits for a `Workgroup` or a `Subgroup`, not for `{scope}`");
        return Some(unfit_enumerant(op, keys::EXECUTION_SCOPE, Scope::Workgroup, UNFIT_SCOPE, message));
    }
    check_semantics(op, keys::MEMORY_SEMANTICS, environment)
        .or_else(|| check_memory_scope(op, environment))
        .or_else(|| environment.is_opencl().then(|| opencl::check_barrier(op, environment))?)
}

fn check_memory_scope(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let is_ordered = |name| op.enum_attr(name).is_some_and(|semantics: Semantics| semantics.has(ORDERINGS));
    let message = match op.enum_attr(keys::MEMORY_SCOPE).filter(|_| environment.orders_like_vulkan())? {
        Scope::CrossDevice if environment.is_vulkan() => "Vulkan has no memory scope wider than `Device`",
        Scope::Invocation
            if [keys::SEMANTICS, keys::EQUAL_SEMANTICS, keys::MEMORY_SEMANTICS].into_iter().any(is_ordered) =>
        {
            "under Vulkan, an ordering needs a wider scope than `Invocation`"
        }
        _ => return None,
    };
    Some(unfit_enumerant(op, keys::MEMORY_SCOPE, Scope::Device, UNFIT_SCOPE, message.to_owned()))
}

fn check_semantics(op: Op<'_>, name: &str, environment: Environment) -> Option<Diagnostic> {
    let given: Semantics = op.enum_attr(name)?;
    let is_barrier = name == keys::MEMORY_SEMANTICS;
    let is_vulkan = environment.orders_like_vulkan();
    let strongest = match op.kind() {
        OpKind::ControlBarrierArrive | OpKind::AtomicStore => Semantics::Release,
        OpKind::ControlBarrierWait | OpKind::AtomicLoad => Semantics::Acquire,
        _ if name == keys::UNEQUAL_SEMANTICS => Semantics::Acquire,
        _ => Semantics::AcquireRelease,
    };
    let is_split = matches!(op.kind(), OpKind::ControlBarrierArrive | OpKind::ControlBarrierWait);
    let reordered = without(given, ORDERINGS) | strongest;
    let shared_memory = Semantics::UniformMemory | Semantics::WorkgroupMemory;
    let (message, better) = if (given.0 & ORDERINGS.0).count_ones() > 1 {
        ("memory semantics have at most one ordering", reordered)
    } else if given.has(Semantics::SequentiallyConsistent) && is_vulkan {
        ("Vulkan has no `SequentiallyConsistent` ordering", reordered)
    } else if is_split && is_vulkan && given.has(without(ORDERINGS, strongest)) {
        ("under Vulkan, arriving at a barrier only releases, and waiting at it only acquires", reordered)
    } else if given.has(Semantics::MakeAvailable) && !given.has(RELEASES) {
        ("`MakeAvailable` needs `Release` or `AcquireRelease`", without(given, Semantics::MakeAvailable))
    } else if given.has(Semantics::MakeVisible) && !given.has(ACQUIRES) {
        ("`MakeVisible` needs `Acquire` or `AcquireRelease`", without(given, Semantics::MakeVisible))
    } else if given.has(Semantics::Volatile) && is_barrier {
        ("`Volatile` is only for atomics", without(given, Semantics::Volatile))
    } else if is_vulkan && !given.has(ORDERINGS) && given.has(VULKAN_MEMORY) {
        ("under Vulkan, a kind of memory needs an ordering", reordered)
    } else if is_vulkan && !given.has(ORDERINGS) && op.kind() == OpKind::MemoryBarrier {
        ("under Vulkan, a memory barrier needs an ordering and a kind of memory", reordered | shared_memory)
    } else if is_vulkan && is_barrier && given.has(ORDERINGS) && !given.has(VULKAN_MEMORY) {
        ("under Vulkan, a barrier must say which memory it orders", given | shared_memory)
    } else {
        return None;
    };
    Some(unfit_enumerant(op, name, better, UNFIT_SEMANTICS, message.to_owned()))
}

fn check_unequal(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let (unequal, equal): (Semantics, Semantics) =
        (op.enum_attr(keys::UNEQUAL_SEMANTICS)?, op.enum_attr(keys::EQUAL_SEMANTICS)?);
    let extra = without(unequal, equal);
    // `compile` gives an ordering with no kind of memory that of the pointer.
    let limited =
        if equal.has(VULKAN_MEMORY) { VULKAN_MEMORY | Semantics::MakeVisible } else { Semantics::MakeVisible };
    let message = if unequal.has(RELEASES) {
        "a comparison that fails writes nothing, so it cannot release"
    } else if extra.has(Semantics::SequentiallyConsistent)
        || unequal.has(ORDERINGS) && !equal.has(ORDERINGS)
        || environment.orders_like_vulkan() && extra.has(limited)
    {
        "a comparison that fails cannot have stronger semantics than one that succeeds"
    } else if environment.orders_like_vulkan() && unequal.has(Semantics::Volatile) != equal.has(Semantics::Volatile) {
        "under Vulkan, both semantics are `Volatile` or neither is"
    } else {
        return None;
    };
    let acquires = equal.has(ACQUIRES | Semantics::SequentiallyConsistent) && unequal.has(ORDERINGS);
    let better = match acquires {
        true => without(equal, ORDERINGS | Semantics::MakeAvailable) | Semantics::Acquire,
        false => Semantics(equal.0 & Semantics::Volatile.0),
    };
    Some(unfit_enumerant(op, keys::UNEQUAL_SEMANTICS, better, UNFIT_SEMANTICS, message.to_owned()))
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::{check_shader, check_vulkan};

    #[test]
    fn rules_of_every_shader() {
        check_shader(
            r#"
spirv.func @f(%own: !spirv.ptr<i32, Function>, %p: !spirv.ptr<i32, Workgroup>, %n: i32) "None" {
  %0 = spirv.AtomicIAdd <Workgroup> <None> %own, %n : !spirv.ptr<i32, Function>
//                                         ^^^^ atomic-storage: cannot work on `Function` storage
  %1 = spirv.AtomicCompareExchange <Workgroup> <AcquireRelease> <Release> %p, %n, %n : !spirv.ptr<i32, Workgroup>
//                                                              ^^^^^^^^^ unfit-semantics: cannot release
  %2 = spirv.AtomicCompareExchange <Workgroup> <None> <Acquire> %p, %n, %n : !spirv.ptr<i32, Workgroup>
//                                                    ^^^^^^^^^ unfit-semantics: stronger
  %3 = spirv.GroupNonUniformElect <Workgroup> : i1
//                                ^^^^^^^^^^^ unfit-scope: runs across a `Subgroup`
  spirv.MemoryBarrier <CrossDevice>, <SequentiallyConsistent>
  spirv.Return
}"#,
        );
    }

    #[test]
    fn rules_of_vulkan() {
        check_vulkan(
            r#"
spirv.func @f(%p: !spirv.ptr<i32, Workgroup>) "None" {
  %0 = spirv.AtomicIIncrement <Workgroup> <AcquireRelease> %p : !spirv.ptr<i32, Workgroup>
  %1 = spirv.AtomicIIncrement <CrossDevice> <None> %p : !spirv.ptr<i32, Workgroup>
//                            ^^^^^^^^^^^^^ unfit-scope: wider than `Device`
  %2 = spirv.AtomicIIncrement <Device> <SequentiallyConsistent|WorkgroupMemory> %p : !spirv.ptr<i32, Workgroup>
//                                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unfit-semantics: no `SequentiallyConsistent`
  spirv.ControlBarrier <Device>, <Device>, <None>
//                     ^^^^^^^^ unfit-scope: not for `Device`
  spirv.ControlBarrier <Workgroup>, <Workgroup>, <WorkgroupMemory>
//                                               ^^^^^^^^^^^^^^^^^ unfit-semantics: needs an ordering
  spirv.INTEL.ControlBarrierWait <Workgroup> <Workgroup> <Release|WorkgroupMemory>
//                                                       ^^^^^^^^^^^^^^^^^^^^^^^^^ unfit-semantics: only acquires
  spirv.MemoryBarrier <Device>, <Release>
//                              ^^^^^^^^^ unfit-semantics: which memory it orders
  spirv.Return
}"#,
        );
    }

    #[test]
    fn a_load_only_acquires_and_a_store_only_releases() {
        crate::khronos::tests::check_shader(
            r#"
spirv.func @f(%p: !spirv.ptr<i32, Workgroup>) "None" {
  %0 = spirv.AtomicLoad <Workgroup> <Release> %p : !spirv.ptr<i32, Workgroup>
//                                  ^^^^^^^^^ unfit-semantics: cannot release
  spirv.AtomicStore <Workgroup> <AcquireRelease> %p, %0 : !spirv.ptr<i32, Workgroup>
//                              ^^^^^^^^^^^^^^^^ unfit-semantics: cannot acquire
  spirv.Return
}"#,
        );
    }
}
