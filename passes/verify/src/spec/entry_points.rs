//! The signatures of entry points, and the calls that must not be made.

use spirl_ir::enums::ExecutionModel;
use spirl_ir::{Attr, Code, Diagnostic, Op, Place, SymbolName, Type};

use super::Environment;
use super::call_graph::{Entry, Site};
use super::environment::UNFIT_FOR_TARGET;
use super::module::Module;
use super::support::{elements, find_part, warning};

pub(super) const ENTRY_POINT_SIGNATURE: Code = Code::new(
    "entry-point-signature",
    "An entry point returns nothing, and only a `Kernel` takes parameters. A shader gets its data through global \
     variables. With `spirv.entry_point_abi` on the function and `spirv.interface_var_abi` on every parameter, \
     `compile` makes those variables. They are buffers, so none can hold a boolean.",
);

pub(super) const ENTRY_POINT_CALLED: Code = Code::new(
    "entry-point-called",
    "Only the host starts an entry point. To share its code, move that into a function which both call.",
);

pub(super) const RECURSION: Code = Code::new(
    "recursion",
    "Vulkan has no call stack, so no function that an entry point reaches may call itself, directly or through \
     others. Write a loop instead.",
);

/// Checks a function that `spirv.entry_point_abi` makes an entry point.
pub(super) fn check_abi(function: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    function.attr("spirv.entry_point_abi")?;
    let parameter = |(index, ty): (usize, &Type)| {
        let attrs = elements(function, "arg_attrs").get(index).and_then(Attr::as_dict);
        let stored = ty.as_pointer().map_or(ty, |pointer| &pointer.pointee);
        let is_in_buffer = ty.as_pointer().is_none_or(|pointer| !super::storage::holds_booleans(pointer.class));
        let message = if attrs.and_then(|attrs| attrs.get("spirv.interface_var_abi")).is_none() {
            "a shader takes no parameters; add `{spirv.interface_var_abi = #spirv.interface_var_abi<(SET, BINDING)>}` \
             to make this one a variable"
        } else if is_in_buffer && find_part(stored, &|part| *part == Type::BOOL).is_some() {
            "this parameter becomes a buffer, where `i1` has no size; pass an `i32` and compare it with zero"
        } else {
            return None;
        };
        Some(warning(function, Place::InputType(index as u32), ENTRY_POINT_SIGNATURE, message))
    };
    let mut inputs = function.function_type()?.inputs.iter().enumerate().filter(|_| !environment.is_kernel);
    inputs.find_map(parameter).or_else(|| check_result(function))
}

fn check_result(function: Op<'_>) -> Option<Diagnostic> {
    let result = function.function_type()?.results.first()?;
    let message = format!("an entry point returns nothing; store the `{result}` in a buffer or an output instead");
    Some(warning(function, Place::ResultType(0), ENTRY_POINT_SIGNATURE, message))
}

pub(super) fn check(module: &Module<'_>, warnings: &mut Vec<Diagnostic>) {
    warnings.extend(module.graph.entries.iter().filter_map(|entry| check_signature(module, entry)));
    let about_call = |&site: &Site, code: Code, complaint: &str| {
        let (call, offset) = module.op_at(site);
        let message = format!("`{}` {complaint}", SymbolName(call.attr("callee")?.as_symbol()?));
        Some(warning(call, Place::attr("callee"), code, message).shifted(offset))
    };
    let complaint = "is an entry point, and cannot be called; move its body into a function of its own";
    let calls = &module.graph.calls_of_entries;
    warnings.extend(calls.iter().filter_map(|site| about_call(site, ENTRY_POINT_CALLED, complaint)));
    if module.environment.is_vulkan() {
        // With a `requires`, it is `Linkage` that is either missing or not allowed.
        if module.graph.entries.is_empty() && !module.has_gaps && module.environment.version.is_none() {
            warnings.push(warning(
                module.op,
                Place::Name,
                UNFIT_FOR_TARGET,
                "Vulkan needs an entry point; add a `spirv.EntryPoint`",
            ));
        }
        let complaint = "is still running when this call is made, and Vulkan allows no recursion; use a loop";
        warnings.extend(module.graph.recursive_calls.iter().filter_map(|site| about_call(site, RECURSION, complaint)));
    }
}

fn check_signature(module: &Module<'_>, entry: &Entry) -> Option<Diagnostic> {
    let (entry_point, (function, offset)) = (module.entry_point_of(entry)?, module.function_of(entry));
    if function.is_broken() || function.attr("spirv.entry_point_abi").is_some() {
        return None;
    }
    let found = if entry.model != ExecutionModel::Kernel && !function.function_type()?.inputs.is_empty() {
        let message = format!("a `{}` entry point takes no parameters; pass this in a global variable", entry.model);
        warning(function, Place::InputType(0), ENTRY_POINT_SIGNATURE, message)
    } else if function.attr("linkage_attributes").is_some() {
        warning(
            function,
            Place::attr("linkage_attributes"),
            ENTRY_POINT_SIGNATURE,
            "an entry point is neither imported nor exported",
        )
    } else {
        check_result(function)?
    };
    Some(found.shifted(offset).with_related(entry_point.range_of(Place::attr("fn")), "declared an entry point here"))
}

#[cfg(test)]
mod tests {
    use crate::spec::tests::{check_shader, check_vulkan};

    #[test]
    fn only_a_kernel_takes_parameters_and_none_returns() {
        check_shader(
            r#"
spirv.func @takes(%n: i32) "None" { spirv.Return }
//                    ^^^ entry-point-signature: a `GLCompute` entry point takes no parameters
spirv.func @gives(%n: i32) -> i32 "None" { spirv.ReturnValue %n : i32 }
//                            ^^^ entry-point-signature: returns nothing
spirv.EntryPoint "GLCompute" @takes
spirv.EntryPoint "Kernel" @gives"#,
        );
    }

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

    #[test]
    fn vulkan_forbids_the_recursion_that_an_entry_point_reaches() {
        let text = r#"
spirv.func @main() "None" { spirv.FunctionCall @even() : () -> ()  spirv.Return }
spirv.func @even() "None" { spirv.FunctionCall @odd() : () -> ()  spirv.Return }
spirv.func @odd() "None" { spirv.FunctionCall @even() : () -> ()  spirv.Return }
//                                            ^^^^^ recursion: `@even` is still running
spirv.func @unused() "None" { spirv.FunctionCall @unused() : () -> ()  spirv.Return }
spirv.EntryPoint "Vertex" @main"#;
        check_vulkan(text);
        check_shader(&text.replace("^^^^^", ""));
    }
}
