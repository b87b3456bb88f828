//! Respells a file for another release of MLIR.
//!
//! Migrating is checking the file as that release, and taking the fix of each error that is due to the release.
//! What that release would accept, but not with its old meaning, is no error there: [`kernels`] and [`directives`]
//! see to that.

mod directives;
mod kernels;
#[cfg(test)]
mod tests;

use spirl_ir::print::abbreviated_edits;
use spirl_ir::{Diagnostic, Release, Releases, Severity, codes};
use spirl_syntax::{TextEdit, Tree, keeping_comments};

use self::directives::Directives;
use crate::mlir::newer_rules;
use crate::{Analysis, Settings};

/// The edits, in order, that make a file one for `release`; or else the errors that no respelling mends.
/// `pin` is the release that the file is said to be for, which counts unless its spellings rule that out.
/// `excuse` sees the errors first, and may lower the severity of any that the file is meant to have.
pub fn migrate(
    tree: &Tree,
    pin: Option<Release>,
    release: Release,
    excuse: impl FnOnce(&Analysis, &mut [Diagnostic]),
) -> Result<Vec<TextEdit>, Vec<Diagnostic>> {
    let analysis = Analysis::with_settings(tree, &Settings { release: Some(release), ..Settings::default() }, None);
    let spelt = analysis.file().spelt_releases();
    let from = pin.filter(|&pin| spelt.contains(pin)).map_or(spelt, Releases::from);

    let mut errors = analysis.diagnostics();
    errors.retain(|each| each.severity == Severity::Error);
    let is_mended = |error: &mut Diagnostic| {
        (error.code == codes::OTHER_RELEASE || newer_rules::CODES.contains(&error.code)) && !error.fixes.is_empty()
    };
    let fixes = errors.extract_if(.., is_mended).flat_map(|mut error| error.fixes.swap_remove(0).edits).collect();
    let changes = kernels::changes(analysis.file(), from, release);
    errors.extend(changes.errors);
    if !errors.is_empty() {
        errors.sort_by_key(|each| each.range.start());
        excuse(&analysis, &mut errors);
        errors.retain(|each| each.severity == Severity::Error);
    }
    if !errors.is_empty() {
        return Err(errors);
    }

    let text = tree.green().to_string();
    let edits = merged(merged(changes.named_kinds, fixes), changes.others);
    let mut edits = abbreviated_edits(analysis.file(), keeping_comments(&text, &edits), || &text);
    let directives = Directives::of(&text, from, release);
    // An edit writes again the comments that it cannot leave alone.
    for edit in &mut edits {
        edit.text = TextEdit::apply(&edit.text, &directives.edits(&edit.text));
    }
    Ok(merged(edits, directives.edits(&text)))
}

/// All of `first`, and those of `second` that overlap none of them, in order.
fn merged(mut first: Vec<TextEdit>, mut second: Vec<TextEdit>) -> Vec<TextEdit> {
    let order = |edit: &TextEdit| (edit.range.start(), edit.range.end());
    first.sort_by_key(order);
    second.retain(|edit| {
        let next = first.partition_point(|other| other.range.end() <= edit.range.start());
        first.get(next).is_none_or(|other| other.range.start() >= edit.range.end())
    });
    first.append(&mut second);
    first.sort_by_key(order);
    first
}
