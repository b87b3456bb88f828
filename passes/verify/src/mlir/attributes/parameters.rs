//! The attributes that say how an OpenCL function takes an argument or gives its result.

use spirl_ir::enums::FunctionParameterAttribute::{self, Sext, Sret, Zext};
use spirl_ir::{Attr, Place, Type, keys};

pub(super) fn alignment_problem(value: &Attr, ty: &Type) -> Option<String> {
    if !matches!(value, Attr::Int(_, bytes) if *bytes == Type::I32) {
        return Some("`spirv.alignment` must be an `i32`, such as `16 : i32`".to_owned());
    }
    (!matches!(ty, Type::Pointer(_) | Type::Unknown))
        .then(|| format!("`spirv.alignment` is for a pointer, not for `{ty}`"))
}

/// `place` is that of the type of the argument or the result.
pub(super) fn passing_problem(value: &Attr, ty: &Type, place: Place) -> Option<String> {
    let all: Option<Vec<FunctionParameterAttribute>> =
        value.as_array().and_then(|all| all.iter().map(Attr::as_enum).collect());
    let Some(all) = all.filter(|all| !all.is_empty()) else {
        return Some(format!(
            "`{}` must list at least one `#spirv.function_parameter_attribute<...>`",
            keys::SPIRV_FUNC_PARAM_ATTR
        ));
    };
    for (n, &each) in all.iter().enumerate() {
        let earlier = &all[..n];
        let extends = matches!(each, Zext | Sext);
        let problem = if earlier.contains(&each) {
            "is given twice".to_owned()
        } else if extends && earlier.iter().any(|other| matches!(other, Zext | Sext)) {
            "contradicts the other extension".to_owned()
        } else if extends && !matches!(ty, Type::Int(_) | Type::Unknown) {
            format!("is for an integer, not for `{ty}`")
        } else if !extends && matches!(place, Place::ResultType(_)) {
            "is only for an argument".to_owned()
        } else if !extends && !matches!(ty, Type::Pointer(_) | Type::Unknown) {
            format!("is for a pointer, not for `{ty}`")
        } else if each == Sret && place != Place::InputType(0) {
            "is only for the first argument".to_owned()
        } else {
            continue;
        };
        return Some(format!("`{each}` {problem}"));
    }
    None
}

#[cfg(test)]
mod tests {
    use crate::tests::check_in;

    #[test]
    fn each_way_of_passing_suits_some_arguments() {
        check_in(
            24,
            "
#zext = #spirv.function_parameter_attribute<Zext>
#sext = #spirv.function_parameter_attribute<Sext>
#sret = #spirv.function_parameter_attribute<Sret>
!p = !spirv.ptr<f32, Function>
func.func private @a(!p {spirv.func_param_attr = [#sret], spirv.alignment = 4 : i32}) -> (i8 {spirv.func_param_attr = [#sext]})
func.func private @b(i8 {spirv.func_param_attr = [#zext, #sext]})
//                   ^^ dialect-attribute: `Sext` contradicts
func.func private @c(!p {spirv.func_param_attr = [#zext]})
//                   ^^ dialect-attribute: is for an integer
func.func private @d(i8, !p {spirv.func_param_attr = [#sret]})
//                       ^^ dialect-attribute: only for the first argument
func.func private @e() -> (!p {spirv.func_param_attr = [#sret]})
//                         ^^ dialect-attribute: only for an argument
func.func private @f(i8 {spirv.alignment = 4 : i32})
//                   ^^ dialect-attribute: is for a pointer",
        );
    }
}
