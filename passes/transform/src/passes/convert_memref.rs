//! `convert-memref-to-spirv`: loads, stores and atomic updates.

mod access;
mod atomics;
mod packed;
#[cfg(test)]
mod tests;

use spirl_ir::attrs::TargetEnv;
use spirl_ir::types::Interned;
use spirl_ir::{Body, NewOp, Op, OpKind, Type, ValueId};

use self::access::Access;
use self::packed::Field;
use crate::context::Context;
use crate::convert::{Converted, Rewriter, TypeConverter, convert_ops};
use crate::pass::Attempt;
use crate::target::Target;
use crate::{Goal, Pass, PassOption};

pub(super) static PASS: Pass = Pass {
    name: "convert-memref-to-spirv",
    summary: "Converts `memref.load`, `memref.store` and `memref.atomic_rmw` to SPIR-V.",
    options: &[
        PassOption {
            name: "bool-num-bits",
            default: "8",
            summary: "The bits that an `i1` takes in a buffer. With any number but 8, such buffers are left.",
            check: |value| value.parse::<u32>().map(drop).map_err(|_| "expected a number".to_owned()),
        },
        PassOption::switch("use-64bit-index", "false", "Turns `index` into `i64` instead of `i32`."),
    ],
    run: |body, cx| cx.each_body(body, &mut convert),
};

fn convert(body: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let is_memref = |op: Op<'_>| op.name().starts_with("memref.");
    let mut last: Option<(Option<Interned<TargetEnv>>, TypeConverter)> = None;
    convert_ops(body, cx, is_memref, |rewriter, cx| {
        let op = rewriter.emit.body.op(rewriter.op);
        let target = cx.target(op);
        last.take_if(|(known, _)| *known != target);
        let (_, types) = last.get_or_insert_with(|| (target.clone(), converter(target.as_deref(), cx)));
        match op.kind() {
            OpKind::MemRefLoad => load(&Access::plan(op, types)?, rewriter).map(Some),
            OpKind::MemRefStore => store(&Access::plan(op, types)?, rewriter).map(|()| None),
            OpKind::MemRefAtomic => atomics::update(&Access::plan(op, types)?, rewriter, cx.settings.release).map(Some),
            _ => Err("this pass converts only plain loads, stores and atomic updates".to_owned()),
        }
    });
    Ok(())
}

fn converter(target: Option<&TargetEnv>, cx: &Context<'_>) -> TypeConverter {
    let goal = cx.settings.goal;
    let assumed = if goal == Goal::Complete { Target::unlimited } else { Target::minimal };
    TypeConverter {
        target: target.map_or_else(assumed, |target| Target::of(&target.vce)),
        goal,
        index: if cx.is_on("use-64bit-index") { Type::I64 } else { Type::I32 },
        bool_bits: cx.option("bool-num-bits").parse().expect("the option was checked"),
    }
}

fn load(access: &Access<'_>, rewriter: &mut Rewriter<'_>) -> Converted<ValueId> {
    let load = access.with_hints(NewOp::new(OpKind::Load), rewriter.emit.body.op(rewriter.op))?;
    let address = access.address(rewriter);
    let emit = &mut rewriter.emit;
    let pointer = access.pointer(emit, &address);
    let mut value = emit.value(load.operands([pointer]).result(access.buffer.stored.clone()).named("word"));
    if let Some(field) = Field::of(access, emit, &address) {
        value = field.read(emit, value);
    }
    Ok(access.loaded(rewriter, value))
}

fn store(access: &Access<'_>, rewriter: &mut Rewriter<'_>) -> Converted<()> {
    if access.buffer.packed_bits.is_some() {
        return packed::store(access, rewriter);
    }
    let store = access.with_hints(NewOp::new(OpKind::Store), rewriter.emit.body.op(rewriter.op))?;
    let (value, address) = (rewriter.operand(0, &access.value), access.address(rewriter));
    let emit = &mut rewriter.emit;
    let operands = [access.pointer(emit, &address), access.to_stored(emit, value)];
    emit.op(store.operands(operands));
    Ok(())
}
