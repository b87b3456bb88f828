//! The types of functions and of blocks' arguments, where MLIR takes any type at all, and the vectors in variables.

use spirl_ir::{Code, Diagnostic, Op, Place, Type};

use super::support::{warning, warning_over};

pub(super) const UNFIT_SIGNATURE: Code = Code::new(
    "unfit-signature",
    "Functions, blocks and variables have only types that SPIR-V has. It has no `index`, `memref` or `tensor`. Its \
     integers have 1, 8, 16, 32 or 64 bits, and its vectors 2, 3, 4, 8 or 16 components. A function has at most 255 \
     parameters.",
);

const MOST_PARAMETERS: usize = 255;

/// Checks a function, a selection or a loop.
pub(super) fn check(op: Op<'_>) -> Option<Diagnostic> {
    check_function(op).or_else(|| {
        let mut arguments = op.regions().flat_map(|region| region.blocks().skip(1)).flat_map(|block| block.arguments());
        arguments.find_map(|each| Some(warning_over(op, each.range(), UNFIT_SIGNATURE, complaint(each.ty())?)))
    })
}

fn check_function(function: Op<'_>) -> Option<Diagnostic> {
    let ty = function.function_type()?;
    let inputs = (0..).map(Place::InputType).zip(&ty.inputs);
    let mut all = inputs.chain((0..).map(Place::ResultType).zip(&ty.results));
    let (place, message) = all.find_map(|(place, ty)| Some((place, complaint(ty)?))).or_else(|| {
        let message = || format!("a function has at most {MOST_PARAMETERS} parameters; gather some in a struct");
        (ty.inputs.len() > MOST_PARAMETERS).then(|| (Place::InputType(MOST_PARAMETERS as u32), message()))
    })?;
    Some(warning(function, place, UNFIT_SIGNATURE, message))
}

pub(super) fn check_variable(variable: Op<'_>) -> Option<Diagnostic> {
    let (place, ty) = match variable.results().next() {
        Some(pointer) => (Place::ResultType(0), pointer.ty()),
        None => (Place::attr("type"), variable.attr("type")?.as_type()?),
    };
    Some(warning(variable, place, UNFIT_SIGNATURE, complaint(ty)?))
}

fn complaint(ty: &Type) -> Option<String> {
    let is_handle = matches!(ty, Type::Pointer(_) | Type::Image(_) | Type::SampledImage(_));
    let exists = ty.is_scalar() || is_handle || ty.is_composite() || ty.contains(Type::is_unknown);
    if !exists {
        return Some(format!("SPIR-V has no type `{ty}`"));
    }
    let is_odd =
        |part: &Type| matches!(part, Type::Vector(_)) && !part.is_composite() && !part.contains(Type::is_unknown);
    ty.contains(is_odd).then(|| format!("`{ty}` holds a vector that SPIR-V does not have"))
}

#[cfg(test)]
mod tests {
    use crate::spec::tests::check_shader;

    #[test]
    fn only_spirvs_types_pass() {
        check_shader(
            r#"
spirv.func @sized(%n: index) "None" { spirv.Return }
//                    ^^^^^ unfit-signature: no type `index`
spirv.GlobalVariable @g : !spirv.ptr<!spirv.struct<(vector<5xi32>)>, Private>
//                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unfit-signature: holds a vector
spirv.func @odd(%v: vector<4xf32>) "None" {
  spirv.Return
^never(%w: vector<5xf32>):
//     ^^ unfit-signature: no type `vector<5xf32>`
  spirv.Return
}"#,
        );
    }
}
