//! Makes a `spirv.module` of a `gpu.module` or a `gpu.launch`, and checks it as if it had been written.
//!
//! Its ops have the ranges of the kernel's, so what is found in it stands at the kernel's own lines.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use spirl_ir::types::Interned;
use spirl_ir::{Attr, Body, Diagnostic, Part, Release, Severity, keys};
use spirl_syntax::TextSize;
use spirl_transform::{Goal, Settings};
use spirl_verify::Analysis;

use crate::Candidate;
use crate::choose::{self, Module};
use crate::codes::UNCONVERTED;
use crate::obstacles::sound_modules;

/// What becomes of a `gpu.module` or a `gpu.launch`.
pub struct Conversion {
    pub source: Candidate,
    /// The analysis of the `spirv.module` alone, or the errors that prevent one.
    pub result: Result<Analysis, Vec<Diagnostic>>,
}

/// Converts each kernel among the [candidates](crate::candidates) that no error stands in the way of.
pub fn conversions(analysis: &Analysis) -> Vec<Conversion> {
    if !analysis.has_kernels() {
        return Vec::new();
    }
    let mut sources = sound_modules(analysis.file(), &analysis.diagnostics());
    sources.retain(|module| !module.is_spirv());
    convert(analysis, &sources)
}

/// `sources` and their conversions are in the order of the text.
pub(crate) fn convert(analysis: &Analysis, sources: &[Module<'_>]) -> Vec<Conversion> {
    let settings = settings(analysis);
    let mut conversions = Vec::new();
    for sources in by_part(sources) {
        let is_wanted = |start| sources.binary_search_by_key(&start, |source| source.extent().start()).is_ok();
        let made = spirl_transform::convert_kernels(sources[0].part, settings, &is_wanted);
        let mut made: FxHashMap<TextSize, _> = made.into_iter().collect();
        for source in sources {
            let result = match made.remove(&source.extent().start()) {
                Some(result) => result.and_then(|body| analyse(analysis, source, body)),
                None => {
                    let message = "a `gpu.module` is compiled only where it stands directly in a `module`";
                    Err(vec![Diagnostic::error(UNCONVERTED, source.range(), message)])
                }
            };
            let result = result.map_err(|reasons| as_refusals(reasons, analysis.release()));
            conversions.push(Conversion { source: Candidate::of(source), result });
        }
    }
    conversions
}

/// A conversion is never printed, so it may use ops that the file's release lacks.
pub(crate) fn settings(analysis: &Analysis) -> Settings {
    Settings { release: Release::NEWEST, is_pinned: false, ..Settings::of(analysis, Goal::Complete) }
}

/// Warns of each of these `spirv.module`s whose kernel has changed since it was made.
pub(crate) fn outdated(analysis: &Analysis, modules: &[Module<'_>]) -> Vec<Diagnostic> {
    if !analysis.has_kernels() {
        return Vec::new();
    }
    let mut warnings = Vec::new();
    for modules in by_part(modules) {
        warnings.extend(spirl_transform::outdated_conversions(modules[0].part, &|offset| is_among(modules, offset)));
    }
    warnings
}

fn by_part<'s, 'a>(modules: &'s [Module<'a>]) -> impl Iterator<Item = &'s [Module<'a>]> {
    modules.chunk_by(|first, second| first.part.offset == second.part.offset)
}

fn is_among(modules: &[Module<'_>], offset: TextSize) -> bool {
    modules.binary_search_by_key(&offset, |module| module.offset).is_ok()
}

fn analyse(analysis: &Analysis, source: &Module<'_>, mut body: Arc<Body>) -> Result<Analysis, Vec<Diagnostic>> {
    // It stands in nothing now, so it carries the target that was around its source.
    if let Some(target) = source.target {
        let root = body.root().id;
        Arc::make_mut(&mut body).attrs_mut(root).set(keys::TARGET_ENV, Attr::TargetEnv(Interned::new(target.clone())));
    }
    let converted = analysis.of_derived(Part { offset: source.offset, body, metadata: Vec::new() });
    let errors = findings(&converted, Severity::Error);
    if errors.is_empty() { Ok(converted) } else { Err(errors) }
}

fn as_refusals(mut reasons: Vec<Diagnostic>, release: Release) -> Vec<Diagnostic> {
    for reason in &mut reasons {
        reason.severity = Severity::Error;
        reason.respell(release);
        if [spirl_transform::PASS_FAILED, spirl_transform::PASS_SKIPPED].contains(&reason.code) {
            reason.code = UNCONVERTED;
        }
    }
    reasons
}

pub(crate) fn module_of(converted: &Analysis) -> Module<'_> {
    choose::candidates(converted.file()).swap_remove(0)
}

pub(crate) fn warnings(converted: &Analysis) -> Vec<Diagnostic> {
    findings(converted, Severity::Warning)
}

/// They lose their fixes, which are for text that the file does not have.
fn findings(converted: &Analysis, severity: Severity) -> Vec<Diagnostic> {
    let mut found = converted.diagnostics();
    found.retain(|each| each.severity == severity);
    // One op of a kernel may become many, with the same fault.
    found.dedup_by_key(|each| (each.range, each.code));
    for each in &mut found {
        each.fixes.clear();
    }
    found
}
