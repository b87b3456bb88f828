//! Attributes that become decorations, and what each may decorate.

use spirl_ir::enums::{MemoryModel, StorageClass};
use spirl_ir::ops::Shape;
use spirl_ir::{Code, Diagnostic, Op, OpKind, Place};

use super::Environment;
use super::support::{pointer_of, warning};

pub(super) const MISPLACED_DECORATION: Code = Code::new(
    "misplaced-decoration",
    "A decoration applies only to some things: `no_signed_wrap` to integer arithmetic, `fp_rounding_mode` to a \
     conversion, and under Vulkan `location` to an input or an output and `bind` to a buffer or an image. The \
     `Vulkan` memory model has no `coherent` or `volatile` variables. A function that is imported has no body.",
);

#[inline]
pub(super) fn check(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    // The attributes of constants reach no instruction.
    if matches!(op.def().shape, Shape::Constant | Shape::AddressOf | Shape::ReferenceOf | Shape::Undef) {
        return None;
    }
    op.attrs().iter().find_map(|(name, _)| {
        let message = format!("`{name}` {}", complaint(op, name, environment)?);
        Some(warning(op, Place::attr(name), MISPLACED_DECORATION, message))
    })
}

fn complaint(op: Op<'_>, name: &str, environment: Environment) -> Option<&'static str> {
    use OpKind::*;
    use StorageClass::{Input, Output, StorageBuffer, Uniform, UniformConstant};
    let class =
        || pointer_of(op).filter(|_| op.kind() == GlobalVariable && environment.is_vulkan()).map(|each| each.class);
    let (is_fit, complaint) = match name {
        "no_signed_wrap" | "no_unsigned_wrap" if op.results().len() > 0 => (
            matches!(op.kind(), IAdd | ISub | IMul | ShiftLeftLogical | SNegate) || is_extended(op),
            "is only for integer addition, subtraction, multiplication, negation and left shifts",
        ),
        "fp_rounding_mode" if op.results().len() > 0 => (
            matches!(op.kind(), FConvert | ConvertFToS | ConvertFToU | ConvertSToF | ConvertUToF | FDiv)
                || is_extended(op),
            "is only for conversions to or from floats",
        ),
        "coherent" | "volatile" if op.kind() == GlobalVariable => {
            (environment.memory_model != MemoryModel::Vulkan, "does not exist in the `Vulkan` memory model")
        }
        "binding" | "descriptor_set" => (
            matches!(class()?, StorageBuffer | Uniform | UniformConstant),
            "is for `StorageBuffer`, `Uniform` and `UniformConstant` variables under Vulkan",
        ),
        "location" if op.attr("built_in").is_some() => (class().is_none(), "is not for built-ins under Vulkan"),
        "location" => (
            !matches!(
                class()?,
                StorageBuffer
                    | Uniform
                    | UniformConstant
                    | StorageClass::PushConstant
                    | StorageClass::Private
                    | StorageClass::Workgroup
            ),
            "is for `Input` and `Output` variables under Vulkan",
        ),
        "flat" | "no_perspective" | "centroid" | "sample" | "invariant" => {
            (matches!(class()?, Input | Output), "is for `Input` and `Output` variables under Vulkan")
        }
        "linkage_attributes" if op.kind() == Func && crate::functions::is_imported(op) => {
            (op.regions().all(|region| region.entry().is_none()), "imports the function, so it cannot have a body")
        }
        _ => return None,
    };
    (!is_fit).then_some(complaint)
}

fn is_extended(op: Op<'_>) -> bool {
    op.name().starts_with("spirv.GL.") || op.name().starts_with("spirv.CL.")
}

#[cfg(test)]
mod tests {
    use crate::spec::tests::check_vulkan;

    #[test]
    fn a_decoration_suits_what_it_is_on() {
        check_vulkan(
            r#"
spirv.GlobalVariable @own {flat} : !spirv.ptr<i32, Private>
//                         ^^^^ misplaced-decoration: `flat` is for `Input` and `Output` variables
spirv.func @f(%n: i32) "None" {
  %0 = spirv.IMul %n, %n {no_signed_wrap} : i32
  %1 = spirv.SDiv %n, %n {no_signed_wrap} : i32
//                        ^^^^^^^^^^^^^^ misplaced-decoration: only for integer addition
  spirv.Return
}"#,
        );
    }
}
