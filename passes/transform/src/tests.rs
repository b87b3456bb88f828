//! The one way in which passes are tested: text in, text out, verified on both sides, and put
//! through the writer.

use expect_test::Expect;
use spirl_ir::print::{PrintOptions, print};
use spirl_ir::{Diagnostic, Part, Release, Severity};
use spirl_syntax::{SyntaxKind, TextEdit, Tree, tokens};
use spirl_verify::Analysis;

use crate::{Invocation, Settings, text_edits};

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
    expected.assert_eq(&run(pass, settings, text, |part, _| printed(part)));
}

/// The same, but expects the edited text.
#[track_caller]
pub(crate) fn check_edits(pass: &Invocation, settings: Settings, text: &str, expected: Expect) {
    expected.assert_eq(&run(pass, settings, text, |_, edited| edited));
}

#[track_caller]
fn run(pass: &Invocation, settings: Settings, text: &str, show: impl Fn(&Part, String) -> String) -> String {
    let analysis = verified(text);
    let before = &analysis.file().parts[0];
    let outcome = pass.run(before, settings);
    let shown = |each: &Diagnostic| {
        let line = text[..each.range.start().into()].matches('\n').count() + 1;
        format!("// line {line}: {}: {}\n", each.code.name(), each.message)
    };
    let notes: String = outcome.notes.iter().map(shown).collect();
    match outcome.result {
        Ok(after) => notes + show(&after, edited(before, &after, text, analysis.release())).trim() + "\n",
        Err(failure) => notes + &shown(&failure),
    }
}

fn printed(part: &Part) -> String {
    print(part, &PrintOptions::default())
}

/// The text as the writer edits it, which must be valid, mean the same as `after`, and have every comment.
#[track_caller]
pub(crate) fn edited(before: &Part, after: &Part, text: &str, release: Release) -> String {
    verified(&printed(after));
    let edited = TextEdit::apply(text, &text_edits(before, after, text, release));
    assert_eq!(printed(&verified(&edited).file().parts[0]), printed(after), "{edited}");
    assert_eq!(comments(&edited), comments(text), "{edited}");
    edited
}

fn comments(text: &str) -> Vec<&str> {
    let mut all: Vec<_> =
        tokens(text).filter(|(kind, _)| *kind == SyntaxKind::Comment).map(|(_, at)| &text[at]).collect();
    all.sort_unstable();
    all
}
