//! Entry points that ABI attributes describe. Each parameter is held to the rules of the variable that it becomes.

use spirl_ir::enums::StorageClass::*;
use spirl_ir::layout::{Layout, Rules};
use spirl_ir::types::{Interned, Member, PointerType, StructType};
use spirl_ir::{Attr, Code, Diagnostic, Op, Place, Type, keys};

use super::entry_points::{ENTRY_POINT_SIGNATURE, check_result};
use super::support::{elements, find_part, warning};
use super::{Environment, layout, modes, storage};

pub(super) fn check(function: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    function.attr(keys::ENTRY_POINT_ABI)?;
    let is_unfit = |sizes: &[u64]| sizes.len() > 3 || sizes.iter().any(|&size| (size as i32) < 1);
    if workgroup_size(function).is_some_and(is_unfit) {
        let message = "`workgroup_size` takes up to three numbers, each at least 1";
        return Some(warning(function, Place::attr(keys::ENTRY_POINT_ABI), modes::EXECUTION_MODE, message));
    }
    check_parameters(function, environment).or_else(|| check_result(function))
}

pub(super) fn workgroup_size(function: Op<'_>) -> Option<&[u64]> {
    let Attr::Record(abi) = function.attr(keys::ENTRY_POINT_ABI)? else { return None };
    if let Attr::DenseArray(sizes) = abi.get(keys::WORKGROUP_SIZE)? { Some(&sizes.bits) } else { None }
}

fn check_parameters(function: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let inputs = function.function_type()?.inputs.iter().enumerate();
    // Scalars and vectors share one block of push constants. Anything else needs it for itself.
    let mut last_can_share = None;
    let mut takes_second_block = |ty: &Type| {
        let content = ty.as_pointer().map_or(ty, |pointer| &pointer.pointee);
        let can_share = content.is_scalar() || content.as_vector().is_some();
        last_can_share.replace(can_share).is_some_and(|earlier| !(earlier && can_share))
    };
    inputs.filter(|(_, ty)| !environment.is_kernel && !ty.contains(Type::is_unknown)).find_map(|(index, ty)| {
        let (code, message) = match variable(ty, elements(function, keys::ARG_ATTRS).get(index)) {
            Ok(pointer) if pointer.class == PushConstant && takes_second_block(ty) => {
                (ENTRY_POINT_SIGNATURE, "an entry point has only one push constant; gather them in one struct".into())
            }
            Ok(pointer) => complaint(&pointer, environment)?,
            Err(message) => (ENTRY_POINT_SIGNATURE, message.to_owned()),
        };
        Some(warning(function, Place::InputType(index as u32), code, message))
    })
}

/// The type of the variable for a parameter with the attributes `attrs`.
fn variable(ty: &Type, attrs: Option<&Attr>) -> Result<PointerType, &'static str> {
    let Some(Attr::InterfaceVarAbi(abi)) = attrs.and_then(|attrs| attrs.as_dict()?.get(keys::INTERFACE_VAR_ABI)) else {
        return Err("a shader takes no parameters; add \
             `{spirv.interface_var_abi = #spirv.interface_var_abi<(SET, BINDING)>}` to make this one a variable");
    };
    let (content, class) = match (ty, abi.class) {
        (Type::Pointer(pointer), _) => (&pointer.pointee, pointer.class),
        (_, Some(class)) if ty.is_scalar() => (ty, class),
        _ if ty.is_scalar() => return Err("a scalar's ABI needs a storage class, as in `<(0, 1), StorageBuffer>`"),
        _ => return Err("only a scalar or a pointer can be bound; pass a pointer to this"),
    };
    if content.as_struct().is_some() || Rules::of(class).is_none() {
        return Ok(PointerType { pointee: content.clone(), class, decorations: Vec::new() });
    }
    let members = vec![Member { ty: content.clone(), offset: None, decorations: Vec::new() }];
    let wrapper = StructType { name: None, members, decorations: Vec::new() };
    Ok(PointerType { pointee: Type::Struct(Interned::new(wrapper)), class, decorations: Vec::new() })
}

fn complaint(variable: &PointerType, environment: Environment) -> Option<(Code, String)> {
    let PointerType { pointee, class, .. } = variable;
    let message = if !matches!(class, StorageBuffer | Uniform | UniformConstant | PushConstant | Workgroup) {
        format!("the host cannot bind `{class}` memory; use `StorageBuffer` or `Uniform`")
    } else if *class == UniformConstant && !pointee.contains(Type::is_handle) {
        "`UniformConstant` holds only images and tensors; use `Uniform` for data".to_owned()
    } else if !storage::holds_booleans(*class) && find_part(pointee, &|part| *part == Type::BOOL).is_some() {
        "this parameter becomes a buffer, where `i1` has no size; pass an `i32` and compare it with zero".to_owned()
    } else if let Some(Err(problem)) = Rules::of(*class).map(|rules| Layout::of(pointee, rules)) {
        format!("this parameter cannot be laid out: {problem}")
    } else {
        let unfit = environment.is_vulkan().then(|| storage::unfit_for_vulkan(*class, pointee))?;
        let unfit = unfit.map(|message| (storage::UNFIT_STORAGE, message));
        return unfit.or_else(|| Some((layout::BUFFER_LAYOUT, layout::problem(variable, environment)?)));
    };
    Some((ENTRY_POINT_SIGNATURE, message))
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::{check_shader, check_vulkan};

    #[test]
    fn abi_parameters_become_buffers() {
        check_shader(
            r#"
spirv.func @unbound(%n: i32) "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} { spirv.Return }
//                      ^^^ entry-point-signature: add `{spirv.interface_var_abi
spirv.func @flag(%f: i1 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0), StorageBuffer>}) "None"
//                   ^^ entry-point-signature: `i1` has no size
  attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} { spirv.Return }
spirv.func @fine(%n: i32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0), StorageBuffer>}) "None"
  attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} { spirv.Return }
spirv.func @caller(%n: i32) "None" {
  spirv.FunctionCall @fine(%n) : (i32) -> ()
//                   ^^^^^ entry-point-called: `@fine` is an entry point
  spirv.Return
}"#,
        );
    }

    fn entry(size: &str, parameters: &str, body: &str) -> String {
        let bound = parameters.replace("BOUND", "{spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0)>}");
        let abi = format!("spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [{size}]>");
        format!("\nspirv.func @main({bound}\n) \"None\" attributes {{\n  {abi}{body}\nspirv.Return }}")
    }

    #[test]
    fn a_parameter_follows_the_rules_of_its_variable() {
        let check = |parameters| check_vulkan(&entry("1, 1, 1", parameters, "} {"));
        check(
            "
%a: !spirv.ptr<i32, Private> BOUND
//  ^^^^^^^^^^^^^^^^^^^^^^^^ entry-point-signature: cannot bind `Private`",
        );
        check(
            "
%a: !spirv.ptr<i32, PushConstant> BOUND,
%b: !spirv.ptr<vector<2xf32>, PushConstant> BOUND,
%c: !spirv.ptr<!spirv.struct<(f32)>, PushConstant> BOUND
//  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ entry-point-signature: only one push constant",
        );
        check(
            "
%a: !spirv.ptr<!spirv.array<2 x i32, stride=4>, Uniform> BOUND
//  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ buffer-layout: a multiple of 16",
        );
    }

    #[test]
    fn a_uniform_parameter_is_read_only() {
        let body = r#"} {
%one = spirv.Constant 1 : i32
spirv.Store "Uniform" %a, %one : i32
//                    ^^ read-only-storage: a `Uniform` block"#;
        check_vulkan(&entry("1, 1, 1", "%a: !spirv.ptr<i32, Uniform> BOUND", body));
    }

    #[test]
    fn no_side_of_a_workgroup_is_zero() {
        let carets = format!("\n//{} execution-mode: at least 1\n}} {{", "^".repeat(74));
        check_shader(&entry("4, 0, 1", "", &carets));
    }
}
