//! Checks the definitions of functions, graphs and modules, and the ops that return from them.

use spirl_ir::ops::Traits;
use spirl_ir::release_rules::TYPED_RETURNS;
use spirl_ir::types::FunctionType;
use spirl_ir::{Attr, Code, Diagnostic, Op, OpKind, Place, Type, keys};

use crate::context::{Check, Context, counted, fail};
use crate::mlir::row::WRONG_ATTRIBUTE;

const INVALID_FUNCTION: Code = Code::new(
    "invalid-function",
    "The function's signature is not allowed, or does not match its body. A `spirv.func` returns one value at most, \
     and if it has no body, a `spirv.module` must import it. A graph takes and returns only tensors.",
);

const INVALID_MODULE: Code = Code::new(
    "invalid-module",
    "A module has one block, without arguments. The names of a builtin module's attributes start with a dialect.",
);

const RETURN_MISMATCH: Code =
    Code::new("return-mismatch", "The values returned are not those that the function's signature promises.");

pub(crate) const CODES: &[Code] = &[INVALID_FUNCTION, INVALID_MODULE, RETURN_MISMATCH];

#[inline]
pub(crate) fn check(op: Op<'_>, cx: &Context<'_>) -> Check {
    let root = op.body.root();
    match (op.kind(), root.kind()) {
        (OpKind::Return | OpKind::ReturnValue, OpKind::Func)
        | (OpKind::FuncReturn, OpKind::FuncFunc)
        | (OpKind::GraphOutputs, OpKind::Graph) => check_return(op, root),
        (OpKind::GpuReturn, OpKind::GpuFunc) if op.parent() == Some(root) => check_return(op, root),
        (OpKind::Return | OpKind::ReturnValue, OpKind::FuncFunc) if op.parent() == Some(root) => {
            cx.enforce(TYPED_RETURNS, || check_return(op, root))
        }
        _ if !op.is(Traits::SYMBOL) => Ok(()),
        _ => check_visibility(op).and_then(|()| match op.function_type() {
            Some(ty) if op.is(Traits::FUNCTION) => check_function(op, ty, cx),
            _ if op.is(Traits::MODULE) => check_module(op),
            _ => Ok(()),
        }),
    }
}

fn check_return(op: Op<'_>, function: Op<'_>) -> Check {
    let Some(ty) = function.function_type().filter(|_| !function.is_broken()) else { return Ok(()) };
    let error = |place: Place, message: String, promise: Place| {
        let error = Diagnostic::error(RETURN_MISMATCH, op.range_of(place), message);
        let promise = function.find_range(promise).unwrap_or(function.range_of(Place::attr(keys::FUNCTION_TYPE)));
        Err(Box::new(error.with_related(promise, "the signature says so here")))
    };
    // A `spirv.func` with several results has its own message.
    if op.uses().len() != ty.results.len() && (function.kind() != OpKind::Func || ty.results.len() < 2) {
        let promised = counted(ty.results.len(), "value");
        let given = op.uses().len();
        return error(
            Place::Name,
            format!("the function returns {promised}, but this returns {given}"),
            Place::ResultType(0),
        );
    }
    for (n, promised) in ty.results.iter().enumerate().take(op.uses().len()) {
        let given = op.operand_type(n);
        if given != promised && !given.is_unknown() && !promised.is_unknown() {
            let message = format!("the function returns `{promised}`, not `{given}`");
            return error(Place::OperandType(n as u32), message, Place::ResultType(n as u32));
        }
    }
    Ok(())
}

fn visibility(op: Op<'_>) -> &str {
    op.attr(keys::SYM_VISIBILITY).map_or("public", |value| value.as_string().map_or("", |name| name))
}

fn check_visibility(op: Op<'_>) -> Check {
    if matches!(visibility(op), "public" | "private" | "nested") || op.symbol_name().is_none() {
        return Ok(());
    }
    fail(WRONG_ATTRIBUTE, op.range_of(Place::attr(keys::SYM_VISIBILITY)), "a symbol is `public`, `private` or `nested`")
}

fn check_module(op: Op<'_>) -> Check {
    let blocks = || op.regions().flat_map(|region| region.blocks());
    let is_builtin = op.kind() == OpKind::BuiltinModule;
    // A label outside every region is a syntax error.
    if op.find_range(Place::Name).is_none() {
        return Ok(());
    }
    if blocks().count() != 1 || blocks().any(|block| block.arguments().len() > 0) {
        return fail(INVALID_MODULE, op.range_of(Place::Name), "a module has one block, without arguments");
    }
    let is_undotted = |name: &&smol_str::SmolStr| !name.contains('.') && !op.def().signature().is_property(name);
    match op.attrs().iter().map(|(name, _)| name).find(is_undotted).filter(|_| is_builtin) {
        Some(name) => {
            let message = format!("the name of a module's attribute starts with a dialect, as in `my.{name}`");
            fail(INVALID_MODULE, op.range_of(Place::attr(name)), message)
        }
        None => Ok(()),
    }
}

fn check_gpu_function(op: Op<'_>, ty: &FunctionType) -> Check {
    let invalid = |place: Place, message: &str| fail(INVALID_FUNCTION, op.range_of(place), message);
    let Some(entry) = op.entry_block().filter(|_| op.symbol_name().is_some()) else {
        return invalid(Place::attr(keys::SYM_NAME), "a `gpu.func` needs a name and a body");
    };
    if op.attr(keys::GPU_KERNEL).is_some() && !ty.results.is_empty() {
        return invalid(Place::ResultType(0), "a kernel returns nothing");
    }
    let mut memory = (0..).zip(entry.arguments()).skip(ty.inputs.len());
    let shared = op.attr(keys::WORKGROUP_ATTRIBUTIONS).map_or(Some(0), Attr::as_int);
    if !shared.is_some_and(|shared| (0..=(entry.arguments().len() - ty.inputs.len()) as i64).contains(&shared)) {
        return invalid(
            Place::attr(keys::WORKGROUP_ATTRIBUTIONS),
            "the first block lacks arguments for the workgroup's memory",
        );
    }
    match memory.find(|(_, each)| !matches!(each.ty(), Type::MemRef(_) | Type::Unknown)) {
        Some((n, _)) => invalid(Place::InputType(n), "`workgroup` and `private` declare only memrefs"),
        None => Ok(()),
    }
}

fn check_function(op: Op<'_>, ty: &FunctionType, cx: &Context<'_>) -> Check {
    let invalid = |place: Place, message: &str| fail(INVALID_FUNCTION, op.range_of(place), message);
    let name = Place::attr(keys::SYM_NAME);
    for (attr, count) in [(keys::ARG_ATTRS, ty.inputs.len()), (keys::RES_ATTRS, ty.results.len())] {
        if op.attr(attr).and_then(Attr::as_array).is_some_and(|dicts| dicts.len() != count) {
            return invalid(
                Place::attr(attr),
                &format!("`{attr}` must have one dictionary for each of the signature's {count}"),
            );
        }
    }
    let entry = op.entry_block();
    let agree = |(a, b): (&Type, &Type)| a == b || a.is_unknown() || b.is_unknown();
    // The memory that a `gpu.func` declares follows its arguments.
    let most = if op.kind() == OpKind::GpuFunc { usize::MAX } else { ty.inputs.len() };
    if let Some(entry) = entry
        && (!(ty.inputs.len()..=most).contains(&entry.arguments().len())
            || !entry.arguments().map(|each| each.ty()).zip(&ty.inputs).all(agree))
    {
        let error = Diagnostic::error(
            INVALID_FUNCTION,
            op.range_of(name),
            "the first block must take the function's arguments",
        );
        return Err(Box::new(error.with_related(entry.range(), "the first block")));
    }
    match op.kind() {
        OpKind::Func if ty.results.len() > 1 => {
            invalid(Place::ResultType(1), "a `spirv.func` returns one value at most")
        }
        OpKind::Func if entry.is_none() && cx.surroundings.parent == Some(OpKind::Module) && !op.is_imported() => {
            invalid(name, "a function with no body needs `linkage_attributes` with the linkage type `Import`")
        }
        OpKind::GpuFunc => check_gpu_function(op, ty),
        OpKind::Graph if ty.results.is_empty() => invalid(name, "a graph needs at least one result"),
        OpKind::Graph => {
            let inputs = (0..).map(Place::InputType).zip(&ty.inputs);
            let mut all = inputs.chain((0..).map(Place::ResultType).zip(&ty.results));
            match all.find(|(_, ty)| !matches!(ty, Type::ArmTensor(_) | Type::Unknown)) {
                Some((place, ty)) => {
                    invalid(place, &format!("a graph works on `!spirv.arm.tensor` alone, not on `{ty}`"))
                }
                None => Ok(()),
            }
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::check;

    #[test]
    fn returns_match_the_signature() {
        check(
            r#"
spirv.func @none() -> i32 "None" { spirv.Return }
//                                 ^^^^^^^^^^^^ return-mismatch: the function returns 1 value, but this returns 0
func.func @other(%x: f32) -> i32 { return %x : f32 }
//                                             ^^^ return-mismatch: the function returns `i32`, not `f32`"#,
        );
    }

    #[test]
    fn the_newest_release_checks_any_return_from_a_func() {
        check("func.func @f() -> i32 { spirv.Return }");
        crate::tests::check_newest(
            "%x: f32",
            "
  spirv.ReturnValue %x : f32
//^^^^^^^^^^^^^^^^^ return-mismatch: but this returns 1
^late:",
        );
    }

    #[test]
    fn signatures() {
        check(
            r#"
spirv.func @two() -> (i32, i32) "None"
//                         ^^^ invalid-function: one value at most
spirv.func @physical(!spirv.ptr<i32, PhysicalStorageBuffer>) "None"
//                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ undeclared-aliasing: decoration<Aliased>
spirv.func @decorated(!spirv.ptr<i32, PhysicalStorageBuffer> {spirv.decoration = #spirv.decoration<Restrict>}) "None"
spirv.func @unnamed(i32) "None" { spirv.Return }
//         ^^^^^^^^ invalid-function: the first block must take the function's arguments
spirv.ARM.Graph @nothing()
//              ^^^^^^^^ invalid-function: at least one result
spirv.ARM.Graph @scalar() -> i32
//                           ^^^ invalid-function: not on `i32`"#,
        );
    }

    #[test]
    fn declarations() {
        check(
            r#"
func.func @public()
//        ^^^^^^^ public-declaration: must be `private`
spirv.module Logical GLSL450 {
  spirv.func @missing() "None"
//           ^^^^^^^^ invalid-function: `Import`
  spirv.func @imported() "None" attributes {
    linkage_attributes = #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Import>>
  }
}"#,
        );
    }

    #[test]
    fn modules() {
        check(
            r#"
module attributes {plain} {}
//                 ^^^^^ invalid-module: `my.plain`
   module { ^block(%x: i32): }
// ^^^^^^ invalid-module: one block, without arguments"#,
        );
    }

    #[test]
    fn empty_braces_hold_no_block() {
        check(
            r#"
spirv.func @declared() "None" {}
  "spirv.module"() ({}) {
//^^^^^^^^^^^^^^ invalid-module: one block
  addressing_model = #spirv.addressing_model<Logical>, memory_model = #spirv.memory_model<Simple>
} : () -> ()"#,
        );
    }

    #[test]
    fn any_symbol_has_a_known_visibility() {
        check(
            r#"
spirv.GlobalVariable @g {sym_visibility = "hidden"} : !spirv.ptr<i8, Input>
//                       ^^^^^^^^^^^^^^^^^^^^^^^^^ wrong-attribute: or `nested`"#,
        );
    }
}
