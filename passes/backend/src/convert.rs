//! Makes a `spirv.module` of the `gpu.module` that was chosen.

use spirl_ir::enums::Capability;
use spirl_ir::{Diagnostic, Part, Severity};
use spirl_transform::{Invocation, Settings};
use spirl_verify::{Api, IndexBits};

use crate::choose::Module;
use crate::codes::UNCONVERTED;

/// The source's part, with the new module in it.
pub(crate) fn convert(source: Module<'_>, settings: Settings) -> Result<Part, Vec<Diagnostic>> {
    // In OpenCL, `index` is as wide as an address.
    let is_64_bit = match (settings.index_bits, source.target) {
        (Some(bits), _) => bits == IndexBits::SixtyFour,
        (None, Some(target)) => {
            [Capability::Kernel, Capability::Int64].iter().all(|it| target.vce.capabilities.contains(it))
        }
        (None, None) => settings.target_env.is_some_and(|environment| environment.api() == Api::OpenCl),
    };
    let pass =
        Invocation::named("convert-gpu-to-spirv").and_then(|it| it.with("use-64bit-index", &is_64_bit.to_string()));
    let settings = Settings { focus: Some(source.range()), ..settings };
    let outcome = pass.expect("the pass exists").run(source.part, settings);
    outcome.result.map_err(|failure| {
        let mut errors: Vec<Diagnostic> = [*failure].into_iter().chain(outcome.notes).collect();
        errors.iter_mut().for_each(|error| (error.severity, error.code) = (Severity::Error, UNCONVERTED));
        errors
    })
}
