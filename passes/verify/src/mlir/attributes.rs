//! Checks the attributes that dialects attach to ops, arguments and results, such as `spirv.target_env`.

mod parameters;

use spirl_ir::enums::{Decoration, LoopControl, SelectionControl};
use spirl_ir::{Attr, Code, OWN_DECORATIONS, Op, OpKind, Place, Type, did_you_mean, keys};

use crate::context::{Check, fail};

const DIALECT_ATTRIBUTE: Code = Code::new(
    "dialect-attribute",
    "The SPIR-V dialect puts `spirv.target_env` and `spirv.entry_point_abi` on ops, and `spirv.interface_var_abi` \
     and `spirv.decoration` on arguments and on a graph's results. Each takes the attribute of the same name. The \
     name of any attribute on an argument or a result starts with a dialect. Releases after 22 add \
     `spirv.loop_control` and `spirv.selection_control` for ops, `spirv.alignment` for a pointer argument, and \
     `spirv.func_param_attr`, a list of the ways in which an integer or a pointer is passed. The `gpu` \
     dialect puts `gpu.container_module` on a module, and three numbers in `gpu.known_block_size` and \
     `gpu.known_grid_size`.",
);

pub(crate) const CODES: &[Code] = &[DIALECT_ATTRIBUTE];

const ON_OPS: [&str; 4] = [keys::TARGET_ENV, keys::ENTRY_POINT_ABI, "spirv.loop_control", "spirv.selection_control"];
const ON_VALUES: [&str; 4] =
    [keys::INTERFACE_VAR_ABI, keys::SPIRV_DECORATION, keys::SPIRV_ALIGNMENT, keys::SPIRV_FUNC_PARAM_ATTR];

#[inline]
pub(crate) fn check(op: Op<'_>) -> Check {
    for (name, value) in op.attrs().iter().filter(|(name, _)| name.starts_with("spirv.")) {
        if let Some(message) = problem(name, value, &ON_OPS, &Type::Unknown) {
            return fail(DIALECT_ATTRIBUTE, op.range_of(Place::attr(name)), message);
        }
    }
    for (name, value) in op.attrs().iter().filter(|(name, _)| name.starts_with("gpu.")) {
        if let Some(message) = gpu_problem(op, name, value) {
            return fail(DIALECT_ATTRIBUTE, op.range_of(Place::attr(name)), message);
        }
    }
    if let Some(message) = op.attr(OWN_DECORATIONS).and_then(problem_of_own_list) {
        return fail(DIALECT_ATTRIBUTE, op.range_of(Place::attr(OWN_DECORATIONS)), message);
    }
    let Some(function) = op.block().is_none().then(|| op.function_type()).flatten() else { return Ok(()) };
    let on_results: &[&str] = if op.kind() == OpKind::Graph { &ON_VALUES } else { &[keys::SPIRV_FUNC_PARAM_ATTR] };
    check_values(op, keys::ARG_ATTRS, &function.inputs, &ON_VALUES, Place::InputType)?;
    check_values(op, keys::RES_ATTRS, &function.results, on_results, Place::ResultType)
}

fn check_values(op: Op<'_>, attr: &str, types: &[Type], allowed: &[&str], place: fn(u32) -> Place) -> Check {
    let dicts = op.attr(attr).and_then(Attr::as_array).unwrap_or_default().iter().map(Attr::as_dict);
    for (n, (dict, ty)) in (0..).zip(dicts.zip(types)) {
        for (name, value) in dict.iter().flat_map(|dict| dict.iter()) {
            let message = match name.split_once('.') {
                None => Some(format!("the name of this attribute must start with a dialect, as in `my.{name}`")),
                Some(_) if name == keys::SPIRV_FUNC_PARAM_ATTR => parameters::passing_problem(value, ty, place(n)),
                Some(("spirv", _)) => problem(name, value, allowed, ty),
                Some(_) if name == OWN_DECORATIONS => problem_of_own_list(value),
                Some(_) => None,
            };
            message.map_or(Ok(()), |message| fail(DIALECT_ATTRIBUTE, op.range_of(place(n)), message))?;
        }
    }
    Ok(())
}

fn gpu_problem(op: Op<'_>, name: &str, value: &Attr) -> Option<String> {
    match name {
        keys::GPU_CONTAINER_MODULE if *value == Attr::Unit && op.kind() != OpKind::BuiltinModule => {
            Some(format!("`{name}` stands only on a `module`"))
        }
        "gpu.known_block_size" | "gpu.known_grid_size" => {
            let is_right = matches!(value, Attr::DenseArray(sizes) if sizes.ty == Type::I32 && sizes.bits.len() == 3);
            (!is_right).then(|| format!("`{name}` must be an `array<i32: x, y, z>`"))
        }
        _ => None,
    }
}

fn problem_of_own_list(value: &Attr) -> Option<String> {
    (!matches!(value, Attr::Decorations(_))).then(|| format!("`{OWN_DECORATIONS}` must be a `#{OWN_DECORATIONS}<...>`"))
}

fn problem(name: &str, value: &Attr, allowed: &[&str], ty: &Type) -> Option<String> {
    let is_right = match (name, value) {
        _ if !allowed.contains(&name) => {
            return Some(format!(
                "`{name}` is not an attribute that can stand here{}",
                did_you_mean(name, allowed.iter().copied())
            ));
        }
        (keys::INTERFACE_VAR_ABI, Attr::InterfaceVarAbi(abi)) => {
            let is_scalar = matches!(ty, Type::Int(_) | Type::Float(_) | Type::Index | Type::Unknown);
            return (abi.class.is_some() && !is_scalar)
                .then(|| format!("`{name}` may give a storage class only for a scalar, not for `{ty}`"));
        }
        (keys::SPIRV_ALIGNMENT, _) => return parameters::alignment_problem(value, ty),
        ("spirv.loop_control", _) => value.as_enum::<LoopControl>().is_some(),
        ("spirv.selection_control", _) => value.as_enum::<SelectionControl>().is_some(),
        (keys::TARGET_ENV, Attr::TargetEnv(_)) => true,
        (keys::ENTRY_POINT_ABI, Attr::Record(record)) => record.mnemonic == "entry_point_abi",
        (keys::SPIRV_DECORATION, _) => value.as_enum::<Decoration>().is_some(),
        _ => false,
    };
    (!is_right).then(|| format!("`{name}` must be a `#{name}<...>`"))
}

#[cfg(test)]
mod tests {
    use crate::tests::check;

    #[test]
    fn on_ops() {
        check(
            r#"
module attributes {spirv.target_emv = 1} {}
//                 ^^^^^^^^^^^^^^^^^^^^ dialect-attribute: did you mean `spirv.target_env`?
module attributes {spirv.entry_point_abi = 1} {}
//                 ^^^^^^^^^^^^^^^^^^^^^^^^^ dialect-attribute: must be a `#spirv.entry_point_abi<...>`
func.func private @f() attributes {gpu.container_module}
//                                 ^^^^^^^^^^^^^^^^^^^^ dialect-attribute: only on a `module`
func.func private @g() attributes {gpu.known_block_size = 1}
//                                 ^^^^^^^^^^^^^^^^^^^^^^^^ dialect-attribute: `array<i32: x, y, z>`"#,
        );
    }

    #[test]
    fn on_arguments_and_results() {
        check(
            r#"
func.func private @a(i32 {plain})
//                   ^^^ dialect-attribute: must start with a dialect
func.func private @b(vector<2xi32> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0), Uniform>})
//                   ^^^^^^^^^^^^^ dialect-attribute: only for a scalar
func.func private @c() -> (i32 {spirv.decoration = #spirv.decoration<Flat>})
//                         ^^^ dialect-attribute: not an attribute that can stand here
func.func private @d(i32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0), Uniform>, other.mark})"#,
        );
    }
}
