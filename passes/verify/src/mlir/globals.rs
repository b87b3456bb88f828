//! Checks global variables, specialization constants and entry points, and the ops that refer to them.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use spirl_ir::enums::StorageClass;
use spirl_ir::ops::Traits;
use spirl_ir::release_rules::{BARE_IMPORTS, CONSTANT_INITIALIZERS, GLOBAL_ALIASING};
use spirl_ir::{Attr, Code, Detail, Diagnostic, Op, OpKind, Origin, Place, SymbolName, Type, keys};
use spirl_syntax::TextRange;

use super::execution_modes;
use crate::context::{Check, Context, counted, detailed, fail};
use crate::mlir::newer_rules::holds_physical_pointers;
use crate::mlir::symbols::{check_use, used_by};

const INVALID_GLOBAL: Code = Code::new(
    "invalid-global",
    "A global variable cannot be in `Function` or `Generic` storage. Use `Private` for one that each invocation \
     has to itself, or `spirv.Variable` inside a function. Since MLIR 24, an imported one has no initializer, and \
     none has both `aliased_pointer` and `restrict_pointer`.",
);

const INVALID_SPEC_CONSTANT: Code = Code::new(
    "invalid-spec-constant",
    "A specialization constant is a scalar, a composite of other specialization constants, or one of a few integer \
     and logical operations on constants.",
);

pub(super) const REFERENCE_MISMATCH: Code =
    Code::new("reference-mismatch", "A reference to a global variable or a constant must repeat its type exactly.");

const DUPLICATE_ENTRY_POINT: Code =
    Code::new("duplicate-entry-point", "A function is an entry point at most once for each execution model.");

pub(crate) const CODES: &[Code] = &[INVALID_GLOBAL, INVALID_SPEC_CONSTANT, REFERENCE_MISMATCH, DUPLICATE_ENTRY_POINT];

const SPEC_CONSTANTS: &[OpKind] = &[OpKind::SpecConstant, OpKind::SpecConstantComposite];

#[inline]
pub(crate) fn check(op: Op<'_>, cx: &Context<'_>) -> Check {
    match op.kind() {
        OpKind::AddressOf => check_reference(op, cx, "variable", &[OpKind::GlobalVariable]),
        OpKind::ReferenceOf => check_reference(op, cx, keys::SPEC_CONST, SPEC_CONSTANTS),
        OpKind::GlobalVariable => check_variable(op, cx),
        OpKind::ExecutionMode | OpKind::ExecutionModeId => execution_modes::check(op, cx),
        OpKind::SpecConstant => check_scalar(op),
        OpKind::SpecConstantComposite | OpKind::SpecConstantCompositeReplicate => check_composite(op, cx),
        OpKind::SpecConstantOperation => check_operation(op),
        OpKind::EntryPoint if op.parent().is_some_and(|parent| parent.kind() == OpKind::Module) => {
            let exists = |(name, range), kind| check_use(cx, name, range, &[kind], |_| Ok(()));
            used_by(op, keys::FN).map_or(Ok(()), |function| exists(function, OpKind::Func))?;
            listed(op, keys::INTERFACE).try_for_each(|variable| exists(variable, OpKind::GlobalVariable))
        }
        _ => Ok(()),
    }
}

/// The symbols in an array attribute, and where each is written.
pub(crate) fn listed<'a>(op: Op<'a>, attr: &str) -> impl Iterator<Item = (&'a SmolStr, TextRange)> {
    let names = op.attr(attr).and_then(Attr::as_array).unwrap_or_default().iter().filter_map(Attr::as_symbol);
    names.zip(op.element_ranges().chain(std::iter::repeat(op.range_of(Place::attr(attr)))))
}

fn check_reference(op: Op<'_>, cx: &Context<'_>, attr: &str, kinds: &[OpKind]) -> Check {
    let Some((name, range)) = used_by(op, attr) else { return Ok(()) };
    check_use(cx, name, range, kinds, |ty| {
        let written = op.result().ty();
        if ty == written || written.is_unknown() {
            return Ok(());
        }
        let message = format!("`{}` has type `{ty}`, not `{written}`", SymbolName(name));
        let place = Place::ResultType(0);
        let detail = Detail::WrongType { place, wanted: ty.clone(), is_certain: true };
        cx.fail_citing(name, REFERENCE_MISMATCH, op.range_of(place), message).map_err(detailed(detail))
    })
}

fn check_variable(op: Op<'_>, cx: &Context<'_>) -> Check {
    let class = op.attr(keys::TYPE).and_then(Attr::as_type).and_then(Type::as_pointer).map(|pointer| pointer.class);
    if let Some(class @ (StorageClass::Function | StorageClass::Generic)) = class {
        let message = format!("a global variable cannot be in `{class}` storage");
        return fail(INVALID_GLOBAL, op.range_of(Place::attr(keys::TYPE)), message)
            .map_err(detailed(Detail::WrongClass(StorageClass::Private)));
    }
    cx.enforce(GLOBAL_ALIASING, || check_aliasing(op))?;
    let Some((name, range)) = used_by(op, keys::INITIALIZER) else { return Ok(()) };
    if op.is_imported() {
        cx.enforce(BARE_IMPORTS, || fail(INVALID_GLOBAL, range, "an imported variable has no initializer"))?;
    }
    let check = || check_use(cx, name, range, SPEC_CONSTANTS, |_| Ok(()));
    match cx.symbol(name).is_some_and(|symbol| symbol.kind == OpKind::GlobalVariable) {
        true => cx.enforce(CONSTANT_INITIALIZERS, check),
        false => check(),
    }
}

fn check_aliasing(op: Op<'_>) -> Check {
    let pointer = op.attr(keys::TYPE).and_then(Attr::as_type).and_then(Type::as_pointer);
    let has_both = op.attr(keys::ALIASED_POINTER).and(op.attr(keys::RESTRICT_POINTER)).is_some();
    if !has_both || !pointer.is_some_and(|pointer| holds_physical_pointers(&pointer.pointee)) {
        return Ok(());
    }
    fail(
        INVALID_GLOBAL,
        op.range_of(Place::attr(keys::RESTRICT_POINTER)),
        "`restrict_pointer` contradicts `aliased_pointer`",
    )
}

fn check_scalar(op: Op<'_>) -> Check {
    let invalid = |attr: &str, message: &str| fail(INVALID_SPEC_CONSTANT, op.range_of(Place::attr(attr)), message);
    if op.attr(keys::SPEC_ID).and_then(Attr::as_int).is_some_and(|id| id < 0) {
        return invalid(keys::SPEC_ID, "a specialization constant's id cannot be negative");
    }
    if let Some(value @ Attr::Opaque(_)) = op.attr(keys::DEFAULT_VALUE) {
        return invalid(
            keys::DEFAULT_VALUE,
            &format!("the default must be a boolean or a number of SPIR-V, not `{value}`"),
        );
    }
    match op.attr(keys::DEFAULT_VALUE).and_then(Attr::ty) {
        Some(ty) if !ty.is_scalar() && !ty.is_unknown() => invalid(
            keys::DEFAULT_VALUE,
            &format!("the default must be `i1`, an integer of 8 to 64 bits or a float, not `{ty}`"),
        ),
        _ => Ok(()),
    }
}

fn check_composite(op: Op<'_>, cx: &Context<'_>) -> Check {
    let Some(ty) = op.attr(keys::TYPE).and_then(Attr::as_type).filter(|ty| !ty.is_unknown()) else { return Ok(()) };
    let invalid = |attr: &str, message: String| fail(INVALID_SPEC_CONSTANT, op.range_of(Place::attr(attr)), message);
    let is_replicated = op.kind() == OpKind::SpecConstantCompositeReplicate;
    if !ty.is_composite() || !is_replicated && ty.member_count().is_none() {
        return invalid(keys::TYPE, format!("expected a vector, array, struct or matrix of known size, not `{ty}`"));
    }
    let constituents: Vec<_> =
        used_by(op, keys::CONSTITUENT).into_iter().chain(listed(op, keys::CONSTITUENTS)).collect();
    if let Some(count) = ty.member_count().filter(|&count| !is_replicated && count != constituents.len() as u64) {
        let needed = counted(count as usize, keys::CONSTITUENT);
        let given = constituents.len();
        return invalid(keys::CONSTITUENTS, format!("`{ty}` needs {needed}, not {given}"));
    }
    let kinds = if is_replicated { &SPEC_CONSTANTS[..1] } else { SPEC_CONSTANTS };
    constituents.into_iter().enumerate().try_for_each(|(n, (name, range))| {
        check_use(cx, name, range, kinds, |found| match ty.member(n) {
            Some(wanted) if wanted != *found => {
                let message = format!("`{}` has type `{found}`, but `{wanted}` is needed here", SymbolName(name));
                cx.fail_citing(name, INVALID_SPEC_CONSTANT, range, message)
            }
            _ => Ok(()),
        })
    })
}

fn check_operation(op: Op<'_>) -> Check {
    let ops: Vec<Op<'_>> = op.children().collect();
    let ([inner, last], 1) = (&ops[..], op.regions().flat_map(|region| region.blocks()).count()) else {
        return fail(
            INVALID_SPEC_CONSTANT,
            op.range_of(Place::Name),
            "the region must hold one op and a `spirv.mlir.yield`",
        );
    };
    if !inner.is(Traits::SPECIALIZABLE) || last.kind() != OpKind::Yield {
        let message = format!("`{}` cannot be part of a specialization constant", inner.name());
        return fail(INVALID_SPEC_CONSTANT, inner.range_of(Place::Name), message);
    }
    let is_constant = |source: Op<'_>| {
        source.is_broken()
            || matches!(source.kind(), OpKind::Constant | OpKind::ReferenceOf | OpKind::SpecConstantOperation)
    };
    let mut operands = (0..).zip(inner.operands());
    match operands
        .find(|(_, value)| value.origin() != Origin::Undefined && !value.defining_op().is_some_and(is_constant))
    {
        Some((n, value)) => {
            let message = format!("`%{}` must be a constant or a specialization constant", value.name());
            let error = Diagnostic::error(INVALID_SPEC_CONSTANT, inner.range_of(Place::Operand(n)), message);
            Err(Box::new(error.with_related(value.range(), "defined here")))
        }
        None => Ok(()),
    }
}

/// The entry points of a module that repeat an earlier one.
pub(crate) fn repeated_entry_points(module: Op<'_>) -> impl Iterator<Item = (Op<'_>, Check)> {
    let mut seen = FxHashMap::default();
    module.children().filter(|op| op.kind() == OpKind::EntryPoint).filter_map(move |op| {
        let (name, range) = used_by(op, keys::FN)?;
        let first = *seen.entry((name, op.attr(keys::EXECUTION_MODEL))).or_insert(range);
        let message = format!("`{}` is already an entry point for this execution model", SymbolName(name));
        let error = Diagnostic::error(DUPLICATE_ENTRY_POINT, range, message).with_related(first, "first declared here");
        (first != range).then(|| (op, Err(Box::new(error))))
    })
}

#[cfg(test)]
mod tests {
    use crate::tests::{check, check_body};

    #[test]
    fn variables_and_references() {
        check(
            r#"
spirv.GlobalVariable @local : !spirv.ptr<i32, Function>
//                            ^^^^^^^^^^^^^^^^^^^^^^^^^ invalid-global: cannot be in `Function` storage
spirv.GlobalVariable @g initializer(@local) : !spirv.ptr<i32, Private>
//                                  ^^^^^^ wrong-symbol-kind: expected a `spirv.SpecConstant` or a
spirv.SpecConstant @n = 1 : i32
spirv.func @f() "None" {
  %0 = spirv.mlir.addressof @g : !spirv.ptr<f32, Private>
//                               ^^^^^^^^^^^^^^^^^^^^^^^^ reference-mismatch: `@g` has type `!spirv.ptr<i32, Private>`
  %1 = spirv.mlir.referenceof @n : i64
//                                 ^^^ reference-mismatch: `@n` has type `i32`, not `i64`
  spirv.Return
}"#,
        );
    }

    #[test]
    fn specialization_constants() {
        check(
            r#"
spirv.SpecConstant @a spec_id(-1) = 1 : i32
//                            ^^ invalid-spec-constant: cannot be negative
spirv.SpecConstant @b = 1 : i7
//                      ^^^^^^ invalid-spec-constant: not `i7`
spirv.SpecConstant @x = 1.0 : f32
spirv.SpecConstantComposite @c (@a) : i32
//                                    ^^^ invalid-spec-constant: expected a vector
spirv.SpecConstantComposite @d (@a) : vector<2xi32>
//                              ^^ invalid-spec-constant: needs 2 constituents, not 1
spirv.SpecConstantComposite @e (@a, @x) : vector<2xi32>
//                                  ^^ invalid-spec-constant: `@x` has type `f32`, but `i32` is needed
spirv.EXT.SpecConstantCompositeReplicate @f (@x) : vector<2xf32>"#,
        );
    }

    #[test]
    fn specialization_operations() {
        check_body(
            "%i: i32",
            r#"
%one = spirv.Constant 1 : i32
%0 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%one, %i) : (i32, i32) -> i32
//                                                        ^^ invalid-spec-constant: `%i` must be a constant
%1 = spirv.SpecConstantOperation wraps "spirv.BitCount"(%one) : (i32) -> i32
//                                     ^^^^^^^^^^^^^^^^ invalid-spec-constant: cannot be part of"#,
        );
    }

    #[test]
    fn entry_points() {
        check(
            r#"
spirv.module Logical GLSL450 {
  spirv.EntryPoint "GLCompute" @main
  spirv.EntryPoint "Vertex" @main, @g, @nothing
//                                     ^^^^^^^^ undefined-symbol: `@nothing` is not defined
  spirv.EntryPoint "GLCompute" @main
//                             ^^^^^ duplicate-entry-point: already an entry point
  spirv.GlobalVariable @g : !spirv.ptr<i32, Input>
  spirv.func @main() "None" { spirv.Return }
}"#,
        );
    }

    #[test]
    fn a_spec_constant_has_a_known_size_and_a_numeric_default() {
        check(
            r#"
spirv.SpecConstant @a spec_id(1 : i32) = 1 : i8
spirv.SpecConstant @b = "one" : i8
//                      ^^^^^^^^^^ invalid-spec-constant: a boolean or a number
spirv.SpecConstantComposite @c (@a) : !spirv.rtarray<i8>
//                                    ^^^^^^^^^^^^^^^^^^ invalid-spec-constant: of known size"#,
        );
    }
}
