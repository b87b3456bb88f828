//! Which functions of a converted module would act differently in a workgroup of another size.

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use spirl_ir::enums::StorageClass;
use spirl_ir::{Attr, Body, CallGraph, Op, OpKind, Place, keys};
use spirl_spv::{Class, Instruction, InstructionSet, Opcode};
use spirl_syntax::TextRange;

/// The built-ins that place an invocation in the whole grid, and say nothing of its neighbours.
const GLOBAL_BUILT_INS: &[&str] = &["GlobalInvocationId", "WorkgroupId", "NumWorkgroups"];

/// For each such function, the range in the module of an op that can tell, in it or in one that it calls.
pub(super) fn of_functions(module: &Body) -> FxHashMap<SmolStr, TextRange> {
    let variables: FxHashSet<&SmolStr> =
        module.root().children().filter(|&op| is_local_variable(op)).filter_map(Op::symbol_name).collect();
    let functions: Vec<Op<'_>> = module.stubs().collect();
    let mut readers: Vec<Option<TextRange>> = vec![None; functions.len()];
    let mut pending = Vec::new();
    for (function, stub) in functions.iter().enumerate() {
        let Some(inner) = stub.inner() else { continue };
        inner.body.root().walk(&mut |op| {
            let variable = op.attr(keys::VARIABLE).and_then(Attr::as_symbol);
            if readers[function].is_none() && (meets_others(op) || variable.is_some_and(|it| variables.contains(it))) {
                readers[function] = Some(op.range_of(Place::Name) + inner.offset);
                pending.push(function);
            }
        });
    }
    let callers = CallGraph::of(&functions).callers();
    while let Some(callee) = pending.pop() {
        for &caller in &callers[callee] {
            if readers[caller].is_none() {
                readers[caller] = readers[callee];
                pending.push(caller);
            }
        }
    }
    functions.iter().zip(readers).filter_map(|(stub, range)| Some((stub.symbol_name()?.clone(), range?))).collect()
}

fn is_local_variable(op: Op<'_>) -> bool {
    if op.kind() != OpKind::GlobalVariable {
        return false;
    }
    let built_in = op.attr(keys::BUILT_IN).and_then(Attr::as_string);
    built_in.is_some_and(|name| !GLOBAL_BUILT_INS.contains(&name.as_str()))
        || op.attr(keys::TYPE).and_then(Attr::as_type).is_some_and(is_workgroup_memory)
}

fn is_workgroup_memory(ty: &spirl_ir::Type) -> bool {
    ty.as_pointer().is_some_and(|pointer| pointer.class == StorageClass::Workgroup)
}

fn meets_others(op: Op<'_>) -> bool {
    match op.kind() {
        OpKind::ControlBarrier
        | OpKind::ControlBarrierArrive
        | OpKind::ControlBarrierWait
        | OpKind::SubgroupBlockRead
        | OpKind::SubgroupBlockWrite
        | OpKind::CooperativeMatrixLoad
        | OpKind::CooperativeMatrixStore
        | OpKind::CooperativeMatrixMulAdd => true,
        _ if op.family().is_collective() => true,
        kind if kind.derivation().is_some_and(is_collective) => true,
        // A kernel's argument may be in workgroup memory too.
        _ => op.operands().any(|operand| is_workgroup_memory(operand.ty())),
    }
}

/// Whether several invocations run an instruction together.
fn is_collective(instruction: &Instruction) -> bool {
    match instruction.class {
        Class::Barrier => instruction.opcode() != Some(Opcode::MemoryBarrier),
        Class::Group | Class::NonUniform | Class::Derivative => true,
        _ => instruction.set == InstructionSet::AmdShaderBallot || instruction.name.contains("Coop"),
    }
}
