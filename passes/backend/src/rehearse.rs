//! Says what `compile` would refuse, by taking all its steps but the validator's.

use rustc_hash::FxHashSet;
use spirl_ir::{Diagnostic, Severity};
use spirl_syntax::TextRange;
use spirl_transform::{Goal, Settings};
use spirl_verify::Analysis;

use crate::choose::Module;
use crate::compile::preventing;
use crate::legalize::legalize;
use crate::obstacles::{sound_modules, warnings_in};
use crate::{Conversion, Options, convert, encode};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Only the conversions of kernels, of which the analysis knows nothing.
    Conversions,
    /// Their results are legalized and encoded too.
    Kernels,
    /// So is each written `spirv.module`.
    Everything,
}

/// Warnings for the refusals that `found`, the diagnostics of `analysis`, do not tell of. `conversions` are
/// [its own](crate::conversions). A module that an error stands in the way of is passed over.
pub fn rehearse(
    analysis: &Analysis,
    found: &[Diagnostic],
    conversions: &[Conversion],
    extent: Extent,
) -> Vec<Diagnostic> {
    if extent != Extent::Everything && !analysis.has_kernels() {
        return Vec::new();
    }
    let mut written = sound_modules(analysis.file(), found);
    written.retain(|module| module.is_spirv());
    let mut refusals = convert::outdated(analysis, &written);
    if extent == Extent::Everything {
        for module in &written {
            refusals.extend(encoding_refusals(
                module,
                &warnings_in(module, found),
                Settings::of(analysis, Goal::Complete),
            ));
        }
    }
    for conversion in conversions {
        match &conversion.result {
            Ok(converted) => {
                let warnings = convert::warnings(converted);
                if extent != Extent::Conversions {
                    refusals.extend(encoding_refusals(
                        &convert::module_of(converted),
                        &warnings,
                        convert::settings(analysis),
                    ));
                }
                refusals.extend(warnings);
            }
            Err(reasons) => refusals.extend_from_slice(reasons),
        }
    }
    // Several launches may call one helper.
    let mut seen = FxHashSet::default();
    refusals.retain(|refusal| seen.insert((refusal.range, refusal.message.clone())));
    for refusal in &mut refusals {
        refusal.severity = Severity::Warning;
    }
    refusals
}

/// One mistake gives one message, so a place that has one of the module's `warnings` gets no other.
fn encoding_refusals(module: &Module<'_>, warnings: &[Diagnostic], settings: Settings) -> Vec<Diagnostic> {
    if preventing(warnings).next().is_some() {
        return Vec::new();
    }
    let refusals = match legalize(module, &Options { validate: false, ..Options::default() }, settings) {
        Ok(legal) => encode::refusals(&legal),
        Err(refusals) => refusals,
    };
    let marked: FxHashSet<TextRange> = warnings.iter().map(|each| each.range).collect();
    refusals.into_iter().map(|each| each.shifted(module.offset)).filter(|each| !marked.contains(&each.range)).collect()
}
