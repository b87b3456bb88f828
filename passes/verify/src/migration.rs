//! Respells a file for another release of MLIR.
//!
//! Migrating is checking the file as that release, and taking the fix of each error that is due to the release.

use spirl_ir::{Diagnostic, Release, Severity, codes};
use spirl_syntax::{TextEdit, Tree};

use crate::{Analysis, Settings, newer_rules};

/// The edits, in order, that make a file one for `release`; or else the errors that no respelling mends.
/// `excuse` sees those errors first, and may lower the severity of any that the file is meant to have.
pub fn migrate(
    tree: &Tree,
    release: Release,
    excuse: impl FnOnce(&Analysis, &mut [Diagnostic]),
) -> Result<Vec<TextEdit>, Vec<Diagnostic>> {
    let analysis = Analysis::with_settings(tree, &Settings { release: Some(release), ..Settings::default() }, None);
    let mut errors = analysis.diagnostics();
    errors.retain(|each| each.severity == Severity::Error);
    let is_mended = |error: &mut Diagnostic| {
        (error.code == codes::OTHER_RELEASE || newer_rules::CODES.contains(&error.code)) && !error.fixes.is_empty()
    };
    let mut edits: Vec<_> =
        errors.extract_if(.., is_mended).flat_map(|mut error| error.fixes.swap_remove(0).edits).collect();
    edits.sort_by_key(|edit| (edit.range.start(), edit.range.end()));
    if !errors.is_empty() {
        excuse(&analysis, &mut errors);
        errors.retain(|each| each.severity == Severity::Error);
    }
    if errors.is_empty() { Ok(edits) } else { Err(errors) }
}

#[cfg(test)]
mod tests;
