//! What each storage class may hold, start from, and have done to it.

use spirl_ir::enums::StorageClass::{self, *};
use spirl_ir::enums::{Decoration, MemoryAccess, Version};
use spirl_ir::types::FloatType;
use spirl_ir::{Code, Diagnostic, Op, OpKind, Place, SymbolName, Type, Value, keys};

use super::Environment;
use super::support::{
    element, find_part, has_member_with, is_decorated, is_runtime_array, members, pointer_of, warning,
};

pub(super) const READ_ONLY_STORAGE: Code = Code::new(
    "read-only-storage",
    "Nothing writes to `Input`, `UniformConstant`, `PushConstant` or `ShaderRecordBufferKHR` storage, nor under Vulkan \
     to a `Uniform` block. Copy the value to a `Function` variable, or use a `StorageBuffer`.",
);

pub(super) const UNFIT_STORAGE: Code = Code::new(
    "unfit-storage",
    "The storage class cannot hold this type. Booleans have no size, so they stay out of memory that the host or \
     another stage sees. Cooperative matrices stay in `Function` or `Private` storage. A runtime array cannot be \
     loaded or copied whole. Under Vulkan a buffer is a struct, `UniformConstant` is for images, a runtime array \
     is the last member of a buffer, and no input or output holds `bf16`, a pointer or an image.",
);

pub(super) const UNFIT_INITIALIZER: Code = Code::new(
    "unfit-initializer",
    "An initializer has the type that the variable points to. Inputs, task payloads and imported variables have \
     none, and under Vulkan only `Private` and `Output` variables have one.",
);

/// Whether the class is one that neither the host nor another stage looks into.
pub(super) fn holds_booleans(class: StorageClass) -> bool {
    matches!(class, Workgroup | CrossWorkgroup | Private | Function | UniformConstant | TaskPayloadWorkgroupEXT)
        || matches!(class, RayPayloadKHR | IncomingRayPayloadKHR | HitAttributeKHR)
        || matches!(class, CallableDataKHR | IncomingCallableDataKHR)
}

fn is_buffer(class: StorageClass) -> bool {
    matches!(class, StorageBuffer | Uniform | PushConstant | ShaderRecordBufferKHR)
}

/// In a buffer, `compile` drops the inner decoration.
fn holds_block_in_block(ty: &Type) -> bool {
    let is_block = |ty: &Type| is_decorated(ty, Decoration::Block) || is_decorated(ty, Decoration::BufferBlock);
    is_block(ty) && members(ty).iter().any(|member| find_part(&member.ty, &is_block).is_some())
}

/// What no input or output of a Vulkan shader holds.
fn stays_in_its_stage(ty: &Type) -> bool {
    let is_encoded_float = ty.as_float().is_some_and(|float| float == FloatType::BF16 || float.is_spirv_float8());
    is_encoded_float || matches!(ty, Type::Pointer(_)) || ty.is_handle()
}

pub(super) fn global(variable: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let pointer = pointer_of(variable)?;
    let class = pointer.class;
    let held = &pointer.pointee;
    let is_built_in = || {
        let has_built_in_members = has_member_with(element(held), Decoration::BuiltIn);
        matches!(class, Input | Output) && (variable.attr(keys::BUILT_IN).is_some() || has_built_in_members)
    };
    let message = if class == PhysicalStorageBuffer {
        "no variable lies in `PhysicalStorageBuffer`; its pointers are loaded, or made from addresses".to_owned()
    } else if !holds_booleans(class) && find_part(held, &|part| *part == Type::BOOL).is_some() && !is_built_in() {
        format!("`i1` has no size, so it cannot lie in `{class}` storage; store an `i32` and compare it with zero")
    } else if class != Private && held.contains(|part| matches!(part, Type::CoopMatrix(_))) {
        format!("a cooperative matrix lies in `Function` or `Private` storage, not in `{class}`")
    } else if is_decorated(element(held), Decoration::BufferBlock)
        && (environment.is_from(Version::V1_4) || environment.is_vulkan() && class == StorageBuffer)
    {
        "`BufferBlock` is only for `Uniform` storage before SPIR-V 1.4; use `StorageBuffer` without it".to_owned()
    } else if !is_buffer(class) && find_part(held, &holds_block_in_block).is_some() {
        "a `Block` cannot lie inside another; remove the inner decoration".to_owned()
    } else if environment.is_vulkan() && !held.contains(Type::is_unknown) {
        unfit_for_vulkan(class, held)?
    } else {
        return None;
    };
    Some(warning(variable, Place::attr(keys::TYPE), UNFIT_STORAGE, message))
}

pub(super) fn local(variable: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let held = &variable.result().ty().as_pointer()?.pointee;
    if let Some(given) = variable.operands().next().map(Value::ty)
        && !encode_alike(given, held, environment)
    {
        let message = format!("the variable holds `{held}`, but its initializer is `{given}`");
        return Some(warning(variable, Place::Operand(0), UNFIT_INITIALIZER, message));
    }
    let message = environment.is_vulkan().then(|| unfit_for_vulkan(Function, held))??;
    Some(warning(variable, Place::ResultType(0), UNFIT_STORAGE, message))
}

pub(super) fn unfit_for_vulkan(class: StorageClass, held: &Type) -> Option<String> {
    let is_handle = element(held).is_handle() || matches!(element(held), Type::Derived(_));
    match class {
        Input | Output if let Some(part) = find_part(held, &stays_in_its_stage) => {
            Some(format!("under Vulkan, no `{class}` holds `{part}`"))
        }
        _ if !matches!(class, Input | Output) && has_member_with(element(held), Decoration::Invariant) => {
            Some(format!("under Vulkan, `Invariant` is for members of inputs and outputs, not for `{class}` storage"))
        }
        UniformConstant if !is_handle => {
            Some(format!("under Vulkan, `UniformConstant` is for images; put `{held}` in a `Uniform` struct"))
        }
        Uniform | StorageBuffer | PushConstant
            if (if class == PushConstant { held } else { element(held) }).as_struct().is_none() =>
        {
            Some(format!("under Vulkan, a `{class}` variable is a struct; write `!spirv.struct<({held})>`"))
        }
        Uniform | StorageBuffer if matches!(held, Type::Array(array) if array.stride.is_some()) => {
            Some("under Vulkan, an array of buffers has no stride; remove it, or put the array in a struct".to_owned())
        }
        // An array at the top is one of descriptors, which may be unbounded.
        Uniform | StorageBuffer | UniformConstant => {
            let members = &element(held).as_struct()?.members;
            let (last, others) = members.split_last()?;

            let tail = if is_runtime_array(&last.ty) { element(&last.ty) } else { &last.ty };
            misplaced_runtime_array(others.iter().map(|member| &member.ty).chain([tail]))
        }
        ShaderRecordBufferKHR if held.as_struct().is_some() => None,
        _ => misplaced_runtime_array([held]),
    }
}

fn misplaced_runtime_array<'a>(types: impl IntoIterator<Item = &'a Type>) -> Option<String> {
    let array = types.into_iter().find_map(|ty| find_part(ty, &is_runtime_array))?;
    Some(format!("under Vulkan, `{array}` can only be the last member of a buffer's struct; give it a length"))
}

/// Whether two types may be one in a binary, where `i32` and `ui32` are and `compile` decides on layout.
pub(super) fn encode_alike(a: &Type, b: &Type, environment: Environment) -> bool {
    let alike = |a, b| encode_alike(a, b, environment);
    match (a, b) {
        _ if a == b || a.is_unknown() || b.is_unknown() => true,
        (Type::Int(x), Type::Int(y)) => x.width == y.width && environment.is_signed(a) == environment.is_signed(b),
        (Type::Vector(x), Type::Vector(y)) => x.shape == y.shape && alike(&x.element, &y.element),
        (Type::Pointer(x), Type::Pointer(y)) => x.class == y.class && alike(&x.pointee, &y.pointee),
        (Type::Array(x), Type::Array(y)) => x.length == y.length && alike(&x.element, &y.element),
        (Type::Struct(x), Type::Struct(y)) => {
            x.members.len() == y.members.len() && x.members.iter().zip(&y.members).all(|(x, y)| alike(&x.ty, &y.ty))
        }
        _ => false,
    }
}

pub(super) fn initializer(
    variable: Op<'_>,
    environment: Environment,
    symbol_type: impl Fn(&str) -> Option<Type>,
) -> Option<Diagnostic> {
    let name = variable.attr(keys::INITIALIZER)?.as_symbol()?;
    let pointer = pointer_of(variable)?;
    let given = symbol_type(name)?;
    let class = pointer.class;
    let message = if !encode_alike(&given, &pointer.pointee, environment) {
        format!("the variable holds `{}`, but `{}` is `{given}`", pointer.pointee, SymbolName(name))
    } else if matches!(class, Input | TaskPayloadWorkgroupEXT) {
        format!("a variable in `{class}` storage cannot have an initializer")
    } else if environment.is_vulkan() && !matches!(class, Private | Output) {
        format!("under Vulkan, a variable in `{class}` storage cannot have an initializer")
    } else if variable.is_imported() {
        "an imported variable cannot have an initializer".to_owned()
    } else {
        return None;
    };
    Some(warning(variable, Place::attr(keys::INITIALIZER), UNFIT_INITIALIZER, message))
}

/// A load, a store or a copy.
#[inline]
pub(super) fn access(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let pointer = op.operand_type(0).as_pointer()?;
    let class = pointer.class;
    let (code, message) = match op.kind() {
        OpKind::Store | OpKind::CopyMemory
            if matches!(class, Input | UniformConstant | PushConstant | ShaderRecordBufferKHR) =>
        {
            (READ_ONLY_STORAGE, format!("`{class}` storage is read-only"))
        }
        OpKind::Store | OpKind::CopyMemory if is_in_uniform_block(op.operand(0), environment) => {
            (READ_ONLY_STORAGE, "under Vulkan, a `Uniform` block is read-only; use `StorageBuffer`".to_owned())
        }
        OpKind::Store if environment.is_vulkan() && element(&pointer.pointee).as_image().is_some() => {
            (UNFIT_STORAGE, "under Vulkan, an image cannot be stored; load it where it is needed".to_owned())
        }
        OpKind::Load | OpKind::CopyMemory if find_part(&pointer.pointee, &is_runtime_array).is_some() => (
            UNFIT_STORAGE,
            "a runtime array cannot be read whole; take its elements with `spirv.AccessChain`".to_owned(),
        ),
        OpKind::CooperativeMatrixLoad | OpKind::CooperativeMatrixStore
            if environment.is_vulkan() && !matches!(class, Workgroup | StorageBuffer | PhysicalStorageBuffer) =>
        {
            (UNFIT_STORAGE, format!("under Vulkan, a cooperative matrix cannot move to or from `{class}` storage"))
        }
        _ if !is_shared(class) && is_non_private(op) => {
            (UNFIT_STORAGE, format!("`NonPrivatePointer` is for memory that invocations share, not for `{class}`"))
        }
        _ => return None,
    };
    Some(warning(op, Place::Operand(0), code, message))
}

fn is_shared(class: StorageClass) -> bool {
    matches!(class, Uniform | Workgroup | CrossWorkgroup | Generic | Image)
        || matches!(class, StorageBuffer | PhysicalStorageBuffer | TaskPayloadWorkgroupEXT)
}

fn is_non_private(op: Op<'_>) -> bool {
    let access = op.enum_attr(keys::MEMORY_ACCESS).or_else(|| op.enum_attr(keys::MEMORY_OPERAND));
    access.is_some_and(|access: MemoryAccess| access.has(MemoryAccess::NonPrivatePointer))
}

/// Whether a pointer is known to lead into a `Uniform` variable that Vulkan does not let a shader write.
pub(super) fn is_in_uniform_block(pointer: Value<'_>, environment: Environment) -> bool {
    let is_uniform = environment.is_vulkan() && pointer.ty().as_pointer().is_some_and(|it| it.class == Uniform);
    // No call takes a `Uniform` pointer, so a parameter that is one stands for a variable.
    let is_variable = |base: &Value<'_>| base.defining_op().is_none_or(|op| op.kind() == OpKind::AddressOf);
    is_uniform
        && super::pointers::bases(pointer)
            .find(is_variable)
            .and_then(|variable| variable.ty().as_pointer())
            .is_some_and(|variable| !is_decorated(element(&variable.pointee), Decoration::BufferBlock))
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::{check_shader, check_vulkan};

    #[test]
    fn some_storage_is_read_only() {
        check_vulkan(
            r#"
spirv.GlobalVariable @in : !spirv.ptr<i32, Input>
spirv.GlobalVariable @block bind(0, 0) : !spirv.ptr<!spirv.struct<(i32)>, Uniform>
spirv.func @f() "None" {
  %zero = spirv.Constant 0 : i32
  %in = spirv.mlir.addressof @in : !spirv.ptr<i32, Input>
  spirv.Store "Input" %in, %zero : i32
//                    ^^^ read-only-storage: `Input` storage is read-only
  %block = spirv.mlir.addressof @block : !spirv.ptr<!spirv.struct<(i32)>, Uniform>
  %p = spirv.AccessChain %block[%zero] : !spirv.ptr<!spirv.struct<(i32)>, Uniform>, i32 -> !spirv.ptr<i32, Uniform>
  spirv.Store "Uniform" %p, %zero : i32
//                      ^^ read-only-storage: a `Uniform` block is read-only
  spirv.Return
}"#,
        );
    }

    #[test]
    fn a_class_holds_only_some_types() {
        check_vulkan(
            r#"
spirv.GlobalVariable @a : !spirv.ptr<!spirv.struct<(i1)>, Uniform>
//                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unfit-storage: `i1` has no size
spirv.GlobalVariable @b : !spirv.ptr<f32, StorageBuffer>
//                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unfit-storage: write `!spirv.struct<(f32)>`
spirv.GlobalVariable @c : !spirv.ptr<!spirv.rtarray<f32>, Workgroup>
//                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unfit-storage: give it a length
spirv.GlobalVariable @d bind(0, 0) : !spirv.ptr<!spirv.struct<(i32, !spirv.rtarray<f32>)>, StorageBuffer>
spirv.GlobalVariable @e : !spirv.ptr<i1, Workgroup>
spirv.GlobalVariable @f : !spirv.ptr<!spirv.array<2 x vector<2xbf16>>, Output>
//                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unfit-storage: no `Output` holds `bf16`"#,
        );
    }

    #[test]
    fn an_initializer_fits_its_variable() {
        check_shader(
            r#"
spirv.SpecConstant @n = 3 : i32
spirv.GlobalVariable @a initializer(@n) : !spirv.ptr<si32, Private>
//                                  ^^ unfit-initializer: holds `si32`, but `@n` is `i32`
spirv.GlobalVariable @b initializer(@n) : !spirv.ptr<i32, Input>
//                                  ^^ unfit-initializer: `Input` storage cannot have
spirv.GlobalVariable @c initializer(@n) : !spirv.ptr<ui32, Private>"#,
        );
    }
}
