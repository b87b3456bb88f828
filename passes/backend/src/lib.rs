//! Turns a verified `spirv.module` into a SPIR-V binary that the Khronos validator accepts.
//!
//! [`compile`] chooses the module, converts it if it is a `gpu.module`, legalizes it, encodes it and validates
//! the result. Whatever goes wrong on the way is reported at the op that caused it.

mod choose;
mod codes;
mod convert;
mod disassemble;
mod encode;
mod legalize;
mod lines;
mod target;
mod trace;
mod validate;

use spirl_ir::{Diagnostic, Severity};
use spirl_transform::{Goal, Settings};
use spirl_verify::Analysis;
pub use spirl_verify::TargetEnv;

pub use crate::codes::CODES;
pub use crate::disassemble::disassemble;
use crate::encode::Legal;
use crate::lines::ModuleLines;
pub use crate::lines::SourceLines;

#[derive(Clone, Debug)]
pub struct Options {
    /// Whether the Khronos validator runs. It does by default.
    pub validate: bool,
    /// The name of the module to compile, for a file that has several.
    pub module: Option<String>,
    /// Whether to inline and clean up first.
    pub optimize: bool,
    /// Given if the binary is to say which line each instruction comes from.
    pub lines: Option<SourceLines>,
}

impl Default for Options {
    fn default() -> Options {
        Options { validate: true, module: None, optimize: false, lines: None }
    }
}

/// The words of the binary, or the errors that prevent one. Ranges count from the start of the file.
pub fn compile(analysis: &Analysis, options: &Options) -> Result<Vec<u32>, Vec<Diagnostic>> {
    let (errors, warnings): (Vec<_>, Vec<_>) =
        analysis.diagnostics().into_iter().partition(|diagnostic| diagnostic.severity == Severity::Error);
    if !errors.is_empty() {
        return Err(errors);
    }
    let settings = Settings::of(analysis, Goal::Complete);
    let mut module = choose::module(analysis.file(), options.module.as_deref()).map_err(|error| vec![error])?;
    let converted;
    if !module.is_spirv() {
        converted = convert::convert(module, settings)?;
        module = choose::made_of(module, &converted).map_err(|error| vec![error])?;
    }
    if options.validate {
        validate::heed_warnings(warnings, module)?;
    }
    let binary = legalize::legalize(&module, options, settings).and_then(|body| {
        let lines = options.lines.as_ref().map(|source| ModuleLines { source, offset: module.offset });
        let legal = Legal { body: &body, lines };
        let words = legal.encode()?;
        if options.validate {
            validate::validate(legal, &words, settings.target_env).map_err(|error| vec![error])?;
        }
        Ok(words)
    });
    binary.map_err(|errors| errors.into_iter().map(|error| error.shifted(module.offset)).collect())
}
