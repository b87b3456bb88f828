//! The one way in which passes are tested: text in, text out, verified on both sides.

use expect_test::Expect;
use spirl_ir::print::{PrintOptions, print};
use spirl_ir::{Diagnostic, Severity};
use spirl_syntax::Tree;
use spirl_verify::Analysis;

use crate::{Invocation, Settings};

#[track_caller]
pub(crate) fn verified(text: &str) -> Analysis {
    let analysis = Analysis::new(&Tree::parse(text), None);
    let errors: Vec<_> = analysis.diagnostics().into_iter().filter(|each| each.severity == Severity::Error).collect();
    assert!(errors.is_empty(), "{text}\n{errors:#?}");
    analysis
}

/// Expects the printed result of a pass, after a comment line for each of its notes, or else its failure.
#[track_caller]
pub(crate) fn check(pass: &Invocation, settings: Settings, text: &str, expected: Expect) {
    let outcome = pass.run(&verified(text).file().parts[0], settings);
    let shown = |each: &Diagnostic| {
        let line = text[..each.range.start().into()].matches('\n').count() + 1;
        format!("// line {line}: {}: {}\n", each.code.name(), each.message)
    };
    let mut actual: String = outcome.notes.iter().map(shown).collect();
    match outcome.result {
        Ok(part) => {
            let printed = print(&part, &PrintOptions::default());
            verified(&printed);
            actual += printed.trim_end();
            actual.push('\n');
        }
        Err(failure) => actual += &shown(&failure),
    }
    expected.assert_eq(&actual);
}
