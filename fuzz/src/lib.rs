//! What the fuzz targets share.

mod mutate;

use spirl_ir::{Diagnostic, Severity};
use spirl_syntax::Tree;
use spirl_verify::Analysis;

pub use crate::mutate::mutate;

/// Defines a target that is given text, and whose inputs are changed by [`mutate`].
#[macro_export]
macro_rules! text_target {
    ($test:path) => {
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| $test(&String::from_utf8_lossy(bytes)));
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            $crate::mutate(data, size, max_size, seed)
        });
    };
}

pub fn analyse(text: &str) -> Analysis {
    Analysis::new(&Tree::parse(text), None)
}

pub fn first_error(analysis: &Analysis) -> Option<Diagnostic> {
    analysis.diagnostics().into_iter().find(|each| each.severity == Severity::Error)
}

/// Requires that every place in a diagnostic is a stretch of `text`.
pub fn assert_located(diagnostic: &Diagnostic, text: &str) {
    let related = diagnostic.related.iter().map(|each| each.range);
    let edited = diagnostic.fixes.iter().flat_map(|fix| &fix.edits).map(|edit| edit.range);
    for range in [diagnostic.range].into_iter().chain(related).chain(edited) {
        assert!(text.get(std::ops::Range::<usize>::from(range)).is_some(), "misplaced: {diagnostic:?}");
    }
}

/// Choices that depend on the text alone, so that an input is an ordinary `.mlir` file.
pub fn choices(text: &str) -> fastrand::Rng {
    fastrand::Rng::with_seed(text.len() as u64)
}
