//! A function's variables, and the payload variable of a task shader.

use spirl_ir::enums::StorageClass;
use spirl_ir::ops::derived::Home;
use spirl_ir::{Attr, Code, Detail, Op, OpKind, Type, Value, keys};

use super::support::{bad_attr, bad_operand, bad_result, is_result_of, is_unreadable};
use crate::context::{Check, detailed};
use crate::mlir::newer_rules::holds_physical_pointers;
use crate::mlir::row::WRONG_ATTRIBUTE;

pub(super) const STORAGE_CLASS: Code = Code::new(
    "storage-class",
    "`spirv.Variable` makes a variable in the `Function` storage class; one in any other is a \
     `spirv.GlobalVariable`. The payload of `spirv.EXT.EmitMeshTasks` is in `TaskPayloadWorkgroupEXT`. A lifetime is that \
     of a variable in `Function`, and `spirv.CL.sincos` stores into memory that an OpenCL kernel may write.",
);

pub(super) const VARIABLE_INITIALIZER: Code = Code::new(
    "variable-initializer",
    "A variable starts from a constant, a specialization constant or the address of a global variable. To start it \
     from a computed value, follow it with a `spirv.Store`.",
);

pub(super) const VARIABLE_DECORATION: Code = Code::new(
    "variable-decoration",
    "`descriptor_set`, `binding` and `built_in` belong on a `spirv.GlobalVariable`. A variable that holds a \
     `PhysicalStorageBuffer` pointer, or an array of them, cannot have both `aliased_pointer` and `restrict_pointer`.",
);

pub(super) fn variable(op: Op<'_>) -> Check {
    let Some(pointer) = op.result().ty().as_pointer() else { return Ok(()) };
    let classes = [Some(pointer.class), op.enum_attr(keys::STORAGE_CLASS)];
    if let Some(class) = classes.into_iter().flatten().find(|&class| class != StorageClass::Function) {
        let message =
            format!("expected the storage class `Function`; a variable in `{class}` is a `spirv.GlobalVariable`");
        return bad_result(op, STORAGE_CLASS, message).map_err(detailed(Detail::WrongClass(StorageClass::Function)));
    }
    let constants = [OpKind::Constant, OpKind::ReferenceOf, OpKind::AddressOf];
    let is_derived_constant = |source: Op<'_>| source.kind().derivation().map(Home::of) == Some(Home::Constant);
    let is_constant =
        |value: Value<'_>| is_result_of(value, &constants) || value.defining_op().is_some_and(is_derived_constant);
    if op.operands().any(|initializer| !is_constant(initializer) && !is_unreadable(initializer)) {
        let message =
            "expected a constant or a global's address as the initializer; use `spirv.Store` for other values";
        return bad_operand(op, 0, VARIABLE_INITIALIZER, message);
    }
    if let Some(name) =
        [keys::DESCRIPTOR_SET, keys::BINDING, keys::BUILT_IN].into_iter().find(|name| op.attr(name).is_some())
    {
        return bad_attr(op, name, VARIABLE_DECORATION, format!("`{name}` is only for a `spirv.GlobalVariable`"));
    }
    if op.attr(keys::ALIASED_POINTER).and(op.attr(keys::RESTRICT_POINTER)).is_some()
        && holds_physical_pointers(&pointer.pointee)
    {
        return bad_attr(
            op,
            keys::RESTRICT_POINTER,
            VARIABLE_DECORATION,
            "`restrict_pointer` contradicts `aliased_pointer`",
        );
    }
    Ok(())
}

pub(super) fn lifetime(op: Op<'_>) -> Check {
    if op.attr(keys::SIZE).and_then(Attr::as_int) != Some(0) {
        return bad_attr(op, keys::SIZE, WRONG_ATTRIBUTE, "the size must be 0, which stands for the whole variable");
    }
    match op.operand_type(0).as_pointer() {
        Some(pointer) if pointer.class != StorageClass::Function => bad_operand(
            op,
            0,
            STORAGE_CLASS,
            format!("expected a pointer in `Function`, found one in `{}`", pointer.class),
        ),
        _ => Ok(()),
    }
}

pub(super) fn cosine(op: Op<'_>) -> Check {
    use StorageClass::{CrossWorkgroup, Function, Generic, Workgroup};
    match op.operand_type(1).as_pointer().map(|pointer| pointer.class) {
        None | Some(CrossWorkgroup | Workgroup | Function | Generic) => Ok(()),
        Some(class) => bad_operand(op, 1, STORAGE_CLASS, format!("the cosine cannot be stored in `{class}`")),
    }
}

pub(super) fn task_payload(op: Op<'_>) -> Check {
    const PAYLOAD: usize = 3;
    match (op.operands().len() > PAYLOAD).then(|| op.operand_type(PAYLOAD)).and_then(Type::as_pointer) {
        Some(payload) if payload.class != StorageClass::TaskPayloadWorkgroupEXT => {
            let message = format!("expected a payload in `TaskPayloadWorkgroupEXT`, found one in `{}`", payload.class);
            bad_operand(op, PAYLOAD, STORAGE_CLASS, message)
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::{check, check_body};

    #[test]
    fn a_variable_is_local_and_starts_from_a_constant() {
        check_body(
            "%x: i8",
            "
  %one = spirv.Constant 1 : i8
  %0 = spirv.Variable init(%one) : !spirv.ptr<i8, Function>
  %1 = spirv.Variable init(%x) : !spirv.ptr<i8, Function>
  //                       ^^ variable-initializer: use `spirv.Store`
  %2 = spirv.Variable : !spirv.ptr<i8, Private>
  //                    ^^^^^^^^^^^^^^^^^^^^^^^ storage-class: a variable in `Private` is a `spirv.GlobalVariable`
  %3 = spirv.Variable {binding = 1 : i32} : !spirv.ptr<i8, Function>
  //                   ^^^^^^^^^^^^^^^^^ variable-decoration: `binding` is only for
",
        );
    }

    #[test]
    fn a_physical_pointer_says_whether_it_aliases() {
        check(
            "
!p = !spirv.ptr<!spirv.array<2 x !spirv.ptr<i8, PhysicalStorageBuffer>>, Function>
func.func @f() {
  %0 = spirv.Variable {restrict_pointer} : !p
  %1 = spirv.Variable : !p
  //   ^^^^^^^^^^^^^^ undeclared-aliasing: needs `aliased_pointer` or `restrict_pointer`
  %2 = spirv.Variable {aliased_pointer, restrict_pointer} : !p
  //                                    ^^^^^^^^^^^^^^^^ variable-decoration: contradicts
  return
}
",
        );
    }

    #[test]
    fn a_payload_has_its_own_storage_class() {
        check(
            "
func.func @f(%n: i32, %p: !spirv.ptr<i8, Workgroup>) {
  spirv.EXT.EmitMeshTasks %n, %n, %n, %p : i32, i32, i32, !spirv.ptr<i8, Workgroup>
  //                                  ^^ storage-class: found one in `Workgroup`
}
",
        );
    }

    #[test]
    fn a_lifetime_is_that_of_a_whole_local_variable() {
        crate::tests::check_newest(
            "%own: !spirv.ptr<f32, Function>, %fixed: !spirv.ptr<f32, Input>, %x: f32",
            r#"
spirv.LifetimeStart %own, 0 : !spirv.ptr<f32, Function>
spirv.LifetimeStop %own, 4 : !spirv.ptr<f32, Function>
//                       ^ wrong-attribute: must be 0
spirv.LifetimeStop %fixed, 0 : !spirv.ptr<f32, Input>
//                 ^^^^^^ storage-class: found one in `Input`
%0 = spirv.CL.sincos %x, %fixed : f32, !spirv.ptr<f32, Input> -> f32
//                       ^^^^^^ storage-class: cannot be stored in `Input`"#,
        );
    }
}
