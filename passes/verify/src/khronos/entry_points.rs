//! The signatures of entry points, and the calls that must not be made.

use spirl_ir::enums::ExecutionModel;
use spirl_ir::{Code, Diagnostic, Op, Place, SymbolName, keys};

use super::environment::UNFIT_FOR_TARGET;
use super::module::ModuleView;
use super::opencl;
use super::reachability::{Entry, MentionId};
use super::support::warning;

pub(super) const ENTRY_POINT_SIGNATURE: Code = Code::new(
    "entry-point-signature",
    "An entry point returns nothing, and only a `Kernel` takes parameters. A shader gets its data through global \
     variables. With `spirv.entry_point_abi` on the function and `spirv.interface_var_abi` on every parameter, \
     `compile` makes those variables. They are memory that the host binds, so none holds a boolean, and at most one \
     is a push constant. Under OpenCL a kernel takes no booleans and no arrays, and its pointers lead into \
     `CrossWorkgroup`, `Workgroup` or `UniformConstant`.",
);

pub(super) const ENTRY_POINT_CALLED: Code = Code::new(
    "entry-point-called",
    "Only the host starts an entry point. To share its code, move that into a function which both call.",
);

pub(super) const RECURSION: Code = Code::new(
    "recursion",
    "Vulkan and OpenCL have no call stack, so no function that an entry point reaches may call itself, directly or \
     through others. Write a loop instead.",
);

pub(super) fn check_result(function: Op<'_>) -> Option<Diagnostic> {
    let result = function.function_type()?.results.first()?;
    let message = format!("an entry point returns nothing; store the `{result}` in a buffer or an output instead");
    Some(warning(function, Place::ResultType(0), ENTRY_POINT_SIGNATURE, message))
}

pub(super) fn check(module: &ModuleView<'_>, warnings: &mut Vec<Diagnostic>) {
    warnings.extend(module.graph.entries.iter().filter_map(|entry| check_signature(module, entry)));
    let about_call = |&site: &MentionId, code: Code, complaint: &str| {
        let (call, offset) = module.op_at(site);
        let message = format!("`{}` {complaint}", SymbolName(call.attr(keys::CALLEE)?.as_symbol()?));
        Some(warning(call, Place::attr(keys::CALLEE), code, message).shifted(offset))
    };
    let complaint = "is an entry point, and cannot be called; move its body into a function of its own";
    let calls = &module.graph.calls_of_entries;
    warnings.extend(calls.iter().filter_map(|site| about_call(site, ENTRY_POINT_CALLED, complaint)));
    // With a `requires`, it is `Linkage` that is either missing or not allowed.
    let lacks_entry = module.graph.entries.is_empty() && !module.has_gaps && module.environment.version.is_none();
    if lacks_entry && !module.has_graph_entry_point && module.environment.is_vulkan() {
        let message = "Vulkan needs an entry point; add a `spirv.EntryPoint`";
        warnings.push(warning(module.op, Place::Name, UNFIT_FOR_TARGET, message));
    }
    if let Some(api) = module.environment.api_name() {
        let complaint = format!("is still running when this call is made, and {api} allows no recursion; use a loop");
        warnings.extend(module.graph.recursive_calls.iter().filter_map(|site| about_call(site, RECURSION, &complaint)));
    }
}

fn check_signature(module: &ModuleView<'_>, entry: &Entry) -> Option<Diagnostic> {
    let (function, offset) = module.function_of(entry);
    if function.is_broken() {
        return None;
    }
    if module.environment.is_opencl()
        && let Some(found) = opencl::check_arguments(function)
    {
        return Some(found.shifted(offset));
    }
    let entry_point = module.entry_point_of(entry).filter(|_| function.attr(keys::ENTRY_POINT_ABI).is_none())?;
    let found = if entry.model != ExecutionModel::Kernel && !function.function_type()?.inputs.is_empty() {
        let message = format!("a `{}` entry point takes no parameters; pass this in a global variable", entry.model);
        warning(function, Place::InputType(0), ENTRY_POINT_SIGNATURE, message)
    } else if function.attr(keys::LINKAGE_ATTRIBUTES).is_some() {
        warning(
            function,
            Place::attr(keys::LINKAGE_ATTRIBUTES),
            ENTRY_POINT_SIGNATURE,
            "an entry point is neither imported nor exported",
        )
    } else {
        check_result(function)?
    };
    Some(
        found.shifted(offset).with_related(entry_point.range_of(Place::attr(keys::FN)), "declared an entry point here"),
    )
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::{check_shader, check_vulkan};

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
