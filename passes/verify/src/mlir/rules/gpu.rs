//! The rules of the `gpu` dialect, but for its collectives.

use spirl_ir::ops::{Choice, Traits, token_type};
use spirl_ir::release_rules::POSITIVE_SIZES;
use spirl_ir::types::{Extent, Interned};
use spirl_ir::{Attr, Code, Op, OpKind, Place, Type, Value, keys};

use super::memrefs;
use super::support::{bad_attr, bad_op, bad_result};
use crate::context::{Check, Context, fail};
use crate::mlir::row::{UNSUPPORTED_TYPE, WRONG_ATTRIBUTE};

pub(super) const INVALID_LAUNCH: Code = Code::new(
    "invalid-launch",
    "The region of a `gpu.launch` takes an `index` for each id and size, and then the memrefs that `workgroup` and \
     `private` declare. Control leaves it only by `gpu.terminator`.",
);

pub(super) fn check(op: Op<'_>, cx: &Context<'_>) -> Check {
    tokens(op)?;
    match op.kind() {
        OpKind::GpuAlloc => memrefs::allocation(op),
        OpKind::GpuMemcpy => memrefs::copy(op),
        OpKind::GpuHostRegister | OpKind::GpuHostUnregister => registration(op),
        OpKind::GpuModule => module(op),
        OpKind::GpuFunc => known_sizes(op, cx).and_then(|()| declared_memory(op)),
        OpKind::GpuLaunch => launch(op).and_then(|()| declared_memory(op)),
        OpKind::GpuLaunchFunc => launch_by_name(op),
        OpKind::GpuBarrier => barrier(op),
        OpKind::GpuInitializeNamedBarrier => named_barrier(op, op.result().ty(), Place::ResultType(0)),
        OpKind::GpuDynamicSharedMemory => dynamic_shared_memory(op),
        _ => Ok(()),
    }
}

/// An op's dependencies are its first operands.
fn tokens(op: Op<'_>) -> Check {
    let given = (0..op.operand_group("dependencies").len()).map(|n| (op.operand_type(n), Place::OperandType(n as u32)));
    let own = op.token().map(|token| (token.ty(), Place::ResultType(op.results().len() as u32 - 1)));
    match given.chain(own).find(|(ty, _)| **ty != token_type()) {
        Some((ty, place)) => {
            fail(UNSUPPORTED_TYPE, op.range_of(place), format!("expected `{}`, not `{ty}`", token_type()))
        }
        None => Ok(()),
    }
}

fn registration(op: Op<'_>) -> Check {
    if op.operand_type(0).as_shaped().is_some_and(|shaped| shaped.shape.is_none()) {
        return Ok(());
    }
    let message = format!("`{}` takes a memref of no rank, such as `memref<*xf32>`", op.name());
    fail(UNSUPPORTED_TYPE, op.range_of(Place::OperandType(0)), message)
}

/// The targets and handlers of other backends are opaque.
fn module(op: Op<'_>) -> Check {
    let is_target = |attr: &Attr| matches!(attr, Attr::TargetEnv(_) | Attr::Opaque(_));
    if let Some(targets) = op.attr(keys::TARGETS).and_then(Attr::as_array)
        && (targets.is_empty() || !targets.iter().all(is_target))
    {
        return bad_attr(
            op,
            keys::TARGETS,
            WRONG_ATTRIBUTE,
            "expected one or more targets, such as `#spirv.target_env`",
        );
    }
    if op.attr(keys::OFFLOADING_HANDLER).is_some_and(|handler| !matches!(handler, Attr::Opaque(_))) {
        let message = "expected a handler in the angle brackets, such as `#gpu.select_object`";
        return bad_attr(op, keys::OFFLOADING_HANDLER, WRONG_ATTRIBUTE, message);
    }
    Ok(())
}

fn known_sizes(function: Op<'_>, cx: &Context<'_>) -> Check {
    for name in [keys::KNOWN_BLOCK_SIZE, keys::KNOWN_GRID_SIZE, keys::KNOWN_CLUSTER_SIZE] {
        let sizes = match function.attr(name) {
            Some(Attr::DenseArray(sizes)) if sizes.ty == Type::I32 => sizes,
            // MLIR drops it from the custom form.
            Some(_) if function.is_generic() => {
                return bad_attr(function, name, WRONG_ATTRIBUTE, format!("`{name}` must be an `array<i32: x, y, z>`"));
            }
            _ => continue,
        };
        if sizes.bits.len() != 3 {
            return bad_attr(function, name, WRONG_ATTRIBUTE, format!("`{name}` needs three numbers"));
        }
        // Earlier releases let this pass, and a conversion then has its own message, with a fix.
        let is_enforced = cx.surroundings.releases.without(POSITIVE_SIZES).is_empty();
        if is_enforced && sizes.bits.iter().any(|&size| (size as i32) < 1) {
            return bad_attr(function, name, WRONG_ATTRIBUTE, format!("each number in `{name}` must be at least 1"));
        }
    }
    Ok(())
}

fn launch_by_name(op: Op<'_>) -> Check {
    if !matches!(op.attr(keys::KERNEL), Some(Attr::Symbol(_) | Attr::SymbolPath(_))) {
        return bad_attr(op, keys::KERNEL, WRONG_ATTRIBUTE, "expected a kernel, as in `@module::@kernel`");
    }
    let Some(operands) = op.launch_operands() else { return Ok(()) };
    let first = operands.dependencies.len();
    let wanted = op.operand_type(first);
    for n in first..first + operands.blocks.len() + operands.threads.len() + operands.clusters.len() {
        if op.operand_type(n) != wanted || ![Type::Index, Type::I32, Type::I64].contains(wanted) {
            let message = "the sizes of a launch are all `index`, all `i32` or all `i64`";
            return fail(UNSUPPORTED_TYPE, op.range_of(Place::OperandType(n as u32)), message);
        }
    }
    Ok(())
}

fn launch(op: Op<'_>) -> Check {
    let region = op.regions().next().expect("the row has a region");
    let Some(entry) = region.entry() else { return bad_op(op, INVALID_LAUNCH, "a launch needs a body") };
    let indices = 3 * op.launch_queries().len();
    let is_index = |argument: &Value<'_>| matches!(argument.ty(), Type::Index | Type::Unknown);
    if entry.arguments().take_while(is_index).count() < indices {
        return bad_op(op, INVALID_LAUNCH, format!("the first block must take {indices} values of type `index`"));
    }
    let shared = op.attr(keys::WORKGROUP_ATTRIBUTIONS).and_then(Attr::as_int).unwrap_or(0);
    if !(0..=(entry.arguments().len() - indices) as i64).contains(&shared) {
        let message = "the first block lacks arguments for the workgroup's memory";
        return bad_attr(op, keys::WORKGROUP_ATTRIBUTIONS, INVALID_LAUNCH, message);
    }
    // The terminators of other dialects are reported as misplaced.
    let leaves = |last: &Op<'_>| last.def().is_spirv() && last.is(Traits::TERMINATOR) && last.successors().len() == 0;
    match region.blocks().filter_map(|block| block.last_op()).find(leaves) {
        Some(exit) => bad_op(exit, INVALID_LAUNCH, "a launch ends in `gpu.terminator`"),
        None => Ok(()),
    }
}

/// A memory space that is a number, or that another dialect names, may stand for anything.
fn declared_memory(op: Op<'_>) -> Check {
    let [shared, private] = op.attributions();
    let arguments = op.entry_block().map_or(0, |entry| entry.arguments().len());
    let first = (arguments - shared.len() - private.len()) as u32;
    let all = shared.iter().map(|each| (each, "workgroup")).chain(private.iter().map(|each| (each, "private")));
    for (position, (memory, wanted)) in (first..).zip(all) {
        let problem = match (memory.ty(), address_space(memory.ty())) {
            (_, Some(space)) if space != wanted => format!("`{wanted}` declares no memory in the space `{space}`"),
            (Type::MemRef(_) | Type::Unknown, _) => continue,
            _ => format!("`{wanted}` declares only memrefs"),
        };
        return fail(UNSUPPORTED_TYPE, op.range_of(Place::InputType(position)), problem);
    }
    Ok(())
}

fn address_space(ty: &Type) -> Option<&'static str> {
    let Type::MemRef(memref) = ty else { return None };
    Choice::ADDRESS_SPACE.word(memref.memory_space.as_ref()?)
}

fn barrier(op: Op<'_>) -> Check {
    let spaces = op.attr(keys::ADDRESS_SPACES).and_then(Attr::as_array).unwrap_or_default();
    if spaces.iter().any(|space| Choice::ADDRESS_SPACE.word(space).is_none()) {
        let message = "`memfence` lists address spaces, such as `#gpu.address_space<workgroup>`";
        return bad_attr(op, keys::ADDRESS_SPACES, WRONG_ATTRIBUTE, message);
    }
    if op.uses().is_empty() {
        return Ok(());
    }
    if op.word(keys::SCOPE).is_some_and(|scope| scope != "workgroup") {
        return bad_attr(op, keys::SCOPE, WRONG_ATTRIBUTE, "a named barrier has the scope `workgroup`");
    }
    named_barrier(op, op.operand_type(0), Place::OperandType(0))
}

fn named_barrier(op: Op<'_>, ty: &Type, place: Place) -> Check {
    let wanted = Type::Opaque(Interned::new("!gpu.named_barrier".to_owned().into()));
    if *ty == wanted {
        Ok(())
    } else {
        fail(UNSUPPORTED_TYPE, op.range_of(place), format!("expected `{wanted}`, not `{ty}`"))
    }
}

fn dynamic_shared_memory(op: Op<'_>) -> Check {
    let ty = op.result().ty();
    let is_bytes = ty.as_shaped().is_some_and(|shaped| {
        shaped.element == Type::int(8) && shaped.shape.as_deref() == Some(&[Extent::Dynamic][..])
    });
    if is_bytes && address_space(ty) == Some("workgroup") {
        return Ok(());
    }
    bad_result(op, UNSUPPORTED_TYPE, "the result must be `memref<?xi8, #gpu.address_space<workgroup>>`")
}

#[cfg(test)]
mod tests {
    use crate::tests::{check, check_body, check_in, check_newest};

    const LAUNCH: &str = "gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n)";

    #[test]
    fn launches() {
        let ops = r#"
LAUNCH
   workgroup(%shared : memref<f32, 3>, %number : f32) { gpu.terminator }
//                                               ^^^ unsupported-type: declares only memrefs
LAUNCH
   private(%own : memref<f32, #gpu.address_space<global>>) { gpu.terminator }
//                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unsupported-type: no memory in the space `global`
LAUNCH {
   spirv.Return
// ^^^^^^^^^^^^ invalid-launch: ends in `gpu.terminator`
}
LAUNCH {
   gpu.barrier
// ^^^^^^^^^^^ terminator: the block ends after this op
}
   "gpu.launch"(%n, %n, %n, %n, %n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}> ({
// ^^^^^^^^^^^^ invalid-launch: must take 12 values
  gpu.terminator
}) : (index, index, index, index, index, index) -> ()"#;
        check_body("%n: index", &ops.replace("LAUNCH", LAUNCH));
    }

    #[test]
    fn launches_by_name() {
        check(
            r#"
module attributes {gpu.container_module} {
  gpu.module @m { gpu.func @k() kernel { gpu.return } }
  func.func @host(%n: index, %x: f32) {
    gpu.launch_func 4 blocks in (%n, %n, %n) threads in (%n, %n, %n)
//                  ^ wrong-attribute: expected a kernel
    gpu.launch_func @m::@k blocks in (%x, %x, %x) threads in (%x, %x, %x) : f32
//                                    ^^ unsupported-type: all `index`
    return
  }
  llvm.func @lowered(%n: i64) {
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) : i64 args(%n : i64)
//                  ^^^^^^ call-mismatch: takes no arguments
    llvm.return
  }
}"#,
        );
    }

    #[test]
    fn modules_and_functions() {
        check(
            r#"
gpu.module @m [1] {
//            ^^^ wrong-attribute: one or more targets
  gpu.func @k() kernel attributes {known_grid_size = array<i32: 1>} {
//                                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ wrong-attribute: three numbers
    %0 = gpu.dynamic_shared_memory : memref<?xi8, 3>
//                                   ^^^^^^^^^^^^^^^ unsupported-type: must be `memref<?xi8, #gpu.address_space<workgroup>>`
    gpu.return
  }
}"#,
        );
        let empty = "gpu.module @m { gpu.func @k() attributes {
   known_block_size = array<i32: 0, 1, 1>
";
        check_in(22, &format!("{empty}}} {{ gpu.return }} }}"));
        check_in(
            24,
            &format!(
                "{empty}// {} wrong-attribute: at least 1
}} {{ gpu.return }} }}",
                "^".repeat(38)
            ),
        );
    }

    #[test]
    fn memory_of_the_host() {
        check_body(
            "%m: memref<4xf32>, %w: memref<8xf32>",
            r#"
%0 = gpu.alloc () : memref<?xf32>
//                  ^^^^^^^^^^^^^ wrong-count: one size for each `?`
%1 = gpu.memcpy async %m, %w : memref<4xf32>, memref<8xf32>
//                                            ^^^^^^^^^^^^^ inconsistent-types: differ in their shape
gpu.host_register %m : memref<4xf32>
//                     ^^^^^^^^^^^^^ unsupported-type: of no rank
"gpu.wait"(%m) : (memref<4xf32>) -> ()
//                ^^^^^^^^^^^^^ unsupported-type: expected `!gpu.async.token`"#,
        );
    }

    #[test]
    fn barriers() {
        check_newest(
            "%n: i32",
            r#"
%named = gpu.initialize_named_barrier %n : i32 -> !gpu.named_barrier
gpu.barrier scope<workgroup> memfence [] named(%named : !gpu.named_barrier)
gpu.barrier named(%named : !gpu.named_barrier) scope <subgroup>
//                                                   ^^^^^^^^^^ wrong-attribute: has the scope `workgroup`
gpu.barrier named(%n : i32)
//                     ^^^ unsupported-type: expected `!gpu.named_barrier`
gpu.barrier memfence [3]
//                   ^^^ wrong-attribute: lists address spaces"#,
        );
    }
}
