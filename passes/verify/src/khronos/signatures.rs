//! The parameters and results of functions, and the arguments of blocks.

use spirl_ir::{Code, Diagnostic, Op, Place, Type};

use super::Environment;
use super::support::{warning, warning_over};
use super::types::{Problem, problem_of_value};

pub(super) const UNFIT_SIGNATURE: Code = Code::new(
    "unfit-signature",
    "Functions, blocks and variables have only types that SPIR-V has, inside arrays and structs too. It has no \
     `index`, `memref` or `tensor`. Its integers have 1, 8, 16, 32 or 64 bits, its floats 16, 32 or 64, and its \
     vectors 2, 3, 4, 8 or 16 components. A function has at most 255 parameters. No block takes a sampled image, nor \
     in a shader any image.",
);

const MOST_PARAMETERS: usize = 255;

/// Checks a function, a selection or a loop.
pub(super) fn check(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    check_function(op, environment).or_else(|| {
        let mut arguments = op.regions().flat_map(|region| region.blocks().skip(1)).flat_map(|block| block.arguments());
        arguments.find_map(|argument| {
            let (code, message) = problem_of_argument(argument.ty(), environment)?;
            Some(warning_over(op, argument.range(), code, message))
        })
    })
}

fn check_function(function: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let signature = function.function_type()?;
    let inputs = (0..).map(Place::InputType).zip(&signature.inputs);
    for (place, ty) in inputs.chain((0..).map(Place::ResultType).zip(&signature.results)) {
        if let Some((code, message)) = problem_of_value(ty, environment) {
            return Some(warning(function, place, code, message));
        }
    }
    if signature.inputs.len() <= MOST_PARAMETERS {
        return None;
    }
    let message = format!("a function has at most {MOST_PARAMETERS} parameters; gather some in a struct");
    Some(warning(function, Place::InputType(MOST_PARAMETERS as u32), UNFIT_SIGNATURE, message))
}

/// The argument of a block becomes a phi.
fn problem_of_argument(ty: &Type, environment: Environment) -> Option<Problem> {
    if matches!(ty, Type::SampledImage(_)) || environment.is_shader && matches!(ty, Type::Image(_) | Type::Sampler) {
        let message = "a block cannot take an image or a sampler; use it in each branch, or pass an index into an array of images";
        return Some((UNFIT_SIGNATURE, message.to_owned()));
    }
    problem_of_value(ty, environment)
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::check_shader;

    #[test]
    fn only_spirvs_types_pass() {
        check_shader(
            r#"
spirv.func @sized(%n: index) "None" { spirv.Return }
//                    ^^^^^ unfit-signature: no type `index`
spirv.GlobalVariable @g : !spirv.ptr<!spirv.struct<(vector<5xi32>)>, Private>
//                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ unfit-signature: no type `vector<5xi32>`
spirv.func @odd(%v: vector<4xf32>) "None" {
  spirv.Return
^never(%w: vector<5xf32>):
//     ^^ unfit-signature: no type `vector<5xf32>`
  spirv.Return
}"#,
        );
    }

    #[test]
    fn an_image_is_not_chosen_by_a_branch() {
        check_shader(
            r#"
spirv.func @f(%i: !spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32f>) "None" {
  spirv.Branch ^next(%i : !spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32f>)
^next(%j: !spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32f>):
//    ^^ unfit-signature: cannot take an image
  spirv.Return
}"#,
        );
    }
}
