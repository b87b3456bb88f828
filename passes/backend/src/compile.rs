//! The steps from a file's analysis to one module's binary.

use smol_str::SmolStr;
use spirl_ir::{Diagnostic, Severity};
use spirl_syntax::TextRange;
use spirl_transform::{Goal, Settings};
use spirl_verify::{Analysis, prevents_binary};

use crate::choose::{self, Module};
use crate::lines::SourceLines;
use crate::obstacles::{Obstacles, warnings_in};
use crate::{Binary, convert, legalize, validate};

#[derive(Clone, Debug)]
pub struct Options {
    /// Whether warnings prevent a binary, and the Khronos validator runs. They do by default.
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

/// A module that a binary can be asked of: a `spirv.module`, a `gpu.module` that none stands for, or a
/// `gpu.launch`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub range: TextRange,
    /// Of the op's name.
    pub keyword: TextRange,
    pub name: Option<SmolStr>,
}

impl Candidate {
    pub(crate) fn of(module: &Module<'_>) -> Candidate {
        Candidate { range: module.extent(), keyword: module.range(), name: module.name().map(SmolStr::from) }
    }
}

/// In the order of the text.
pub fn candidates(analysis: &Analysis) -> Vec<Candidate> {
    choose::candidates(analysis.file()).iter().map(Candidate::of).collect()
}

/// The binary, or the errors that prevent one. Ranges count from the start of the file.
pub fn compile(analysis: &Analysis, options: &Options) -> Result<Binary, Vec<Diagnostic>> {
    let (errors, warnings): (Vec<_>, Vec<_>) =
        analysis.diagnostics().into_iter().partition(|diagnostic| diagnostic.severity == Severity::Error);
    if !errors.is_empty() {
        return Err(errors);
    }
    let module = choose::module(analysis.file(), options.module.as_deref())?;
    compile_module(analysis, &module, &warnings, options)
}

/// Compiles one of the [`candidates`], whatever mistakes the others have.
pub fn compile_candidate(analysis: &Analysis, index: usize, options: &Options) -> Result<Binary, Vec<Diagnostic>> {
    let found = analysis.diagnostics();
    let modules = choose::candidates(analysis.file());
    let module = modules.get(index).ok_or_else(choose::nothing_to_compile)?;
    let errors: Vec<Diagnostic> = Obstacles::of(analysis.file(), &modules, &found).to(module).cloned().collect();
    if !errors.is_empty() {
        return Err(errors);
    }
    compile_module(analysis, module, &found, options)
}

/// `found` holds the file's warnings, in the order of the text.
fn compile_module(
    analysis: &Analysis,
    module: &Module<'_>,
    found: &[Diagnostic],
    options: &Options,
) -> Result<Binary, Vec<Diagnostic>> {
    if module.is_spirv() {
        refuse(convert::outdated(analysis, std::slice::from_ref(module)))?;
        return write(module, &warnings_in(module, found), options, Settings::of(analysis, Goal::Complete));
    }
    // Such a warning says that the kernel's meaning is in doubt, so not even an unvalidated binary is written.
    refuse(preventing(&warnings_in(module, found)).cloned().collect())?;
    let conversion = convert::convert(analysis, std::slice::from_ref(module)).pop();
    let converted = conversion.expect("each module has a conversion").result?;
    write(&convert::module_of(&converted), &convert::warnings(&converted), options, convert::settings(analysis))
}

fn write(
    module: &Module<'_>,
    warnings: &[Diagnostic],
    options: &Options,
    settings: Settings,
) -> Result<Binary, Vec<Diagnostic>> {
    if options.validate {
        // These are better placed and worded than the validator's, and cover what only a driver would refuse.
        refuse(preventing(warnings).cloned().collect())?;
    }
    let binary = legalize::legalize(module, options, settings)
        .and_then(|legal| Binary::encode(legal, options.lines.clone(), module.offset))
        .map_err(|errors| errors.into_iter().map(|error| error.shifted(module.offset)).collect::<Vec<_>>())?;
    if options.validate {
        validate::validate(&binary, settings)?;
    }
    Ok(binary)
}

/// The warnings that say that no valid binary can come of their module.
pub(crate) fn preventing(warnings: &[Diagnostic]) -> impl Iterator<Item = &Diagnostic> {
    warnings.iter().filter(|each| prevents_binary(each))
}

fn refuse(mut reasons: Vec<Diagnostic>) -> Result<(), Vec<Diagnostic>> {
    for reason in &mut reasons {
        reason.severity = Severity::Error;
    }
    if reasons.is_empty() { Ok(()) } else { Err(reasons) }
}
