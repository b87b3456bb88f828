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

/// A module that a binary can be asked of: a `spirv.module`, or a `gpu.module` that none stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub range: TextRange,
    /// Of the word `spirv.module` or `gpu.module`.
    pub keyword: TextRange,
    pub name: Option<SmolStr>,
}

impl Candidate {
    pub(crate) fn of(module: Module<'_>) -> Candidate {
        Candidate { range: module.extent(), keyword: module.range(), name: module.body.root().symbol_name().cloned() }
    }
}

/// In the order of the text.
pub fn candidates(analysis: &Analysis) -> Vec<Candidate> {
    choose::candidates(analysis.file()).into_iter().map(Candidate::of).collect()
}

/// The binary, or the errors that prevent one. Ranges count from the start of the file.
pub fn compile(analysis: &Analysis, options: &Options) -> Result<Binary, Vec<Diagnostic>> {
    let (errors, warnings): (Vec<_>, Vec<_>) =
        analysis.diagnostics().into_iter().partition(|diagnostic| diagnostic.severity == Severity::Error);
    if !errors.is_empty() {
        return Err(errors);
    }
    let module = choose::module(analysis.file(), options.module.as_deref())?;
    compile_module(analysis, module, &warnings, options)
}

/// Compiles one of the [`candidates`], whatever mistakes the others have.
pub fn compile_candidate(analysis: &Analysis, index: usize, options: &Options) -> Result<Binary, Vec<Diagnostic>> {
    let found = analysis.diagnostics();
    let modules = choose::candidates(analysis.file());
    let &module = modules.get(index).ok_or_else(choose::nothing_to_compile)?;
    let errors: Vec<Diagnostic> = Obstacles::of(analysis.file(), &modules, &found).to(module).cloned().collect();
    if !errors.is_empty() {
        return Err(errors);
    }
    compile_module(analysis, module, &found, options)
}

/// `found` holds the file's warnings, in the order of the text.
fn compile_module(
    analysis: &Analysis,
    module: Module<'_>,
    found: &[Diagnostic],
    options: &Options,
) -> Result<Binary, Vec<Diagnostic>> {
    if module.is_spirv() {
        refuse(convert::outdated(analysis, &[module]))?;
        return write(module, found, options, Settings::of(analysis, Goal::Complete));
    }
    // Such a warning says that the kernel's meaning is in doubt, so not even an unvalidated binary is written.
    refuse(preventing(module, found).cloned().collect())?;
    let conversion = convert::convert(analysis, &[module]).pop().expect("each module has a conversion");
    let converted = conversion.result?;
    write(convert::module_of(&converted), &convert::warnings(&converted), options, convert::settings(analysis))
}

fn write(
    module: Module<'_>,
    found: &[Diagnostic],
    options: &Options,
    settings: Settings,
) -> Result<Binary, Vec<Diagnostic>> {
    if options.validate {
        // These are better placed and worded than the validator's, and cover what only a driver would refuse.
        refuse(preventing(module, found).cloned().collect())?;
    }
    let binary = legalize::legalize(&module, options, settings)
        .and_then(|legal| Binary::encode(legal, options.lines.clone(), module.offset))
        .map_err(|errors| errors.into_iter().map(|error| error.shifted(module.offset)).collect::<Vec<_>>())?;
    if options.validate {
        validate::validate(&binary, settings)?;
    }
    Ok(binary)
}

/// The warnings in a module that say that no valid binary can come of it. `found` is in the order of the text.
pub(crate) fn preventing<'a>(module: Module<'_>, found: &'a [Diagnostic]) -> impl Iterator<Item = &'a Diagnostic> {
    warnings_in(module, found).filter(|each| prevents_binary(each))
}

fn refuse(mut reasons: Vec<Diagnostic>) -> Result<(), Vec<Diagnostic>> {
    for reason in &mut reasons {
        reason.severity = Severity::Error;
    }
    if reasons.is_empty() { Ok(()) } else { Err(reasons) }
}
