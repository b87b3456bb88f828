//! Renders diagnostics, for people and for programs.

mod github;
mod human;
pub(super) mod sarif;

use std::path::{MAIN_SEPARATOR, Path};

use clap::ValueEnum;
use serde::Serialize;
use spirl_ir::{Diagnostic, Severity};
use spirl_syntax::{TextRange, TextSize};

use super::input::Source;
use super::output;
use crate::ide;

/// The formats in which each diagnostic stands alone.
#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Format {
    /// Each finding with its line of source
    Human,
    /// One object a line
    Json,
    /// Annotations for GitHub Actions
    Github,
}

pub(super) fn render(source: &Source<'_>, diagnostics: &[Diagnostic], format: Format, has_colour: bool) -> String {
    let render = |diagnostic| match format {
        Format::Human => human::render(source, diagnostic, has_colour),
        Format::Json => json(source, diagnostic),
        Format::Github => github::render(source, diagnostic),
    };
    diagnostics.iter().map(|diagnostic| render(diagnostic) + "\n").collect()
}

/// Explains on standard error why a command has no result.
pub(super) fn refusal(source: &Source<'_>, diagnostics: Vec<Diagnostic>) {
    output::complain(&reasons(Format::Human, source, diagnostics));
}

/// Why a command has no result, for [`output::complain`].
pub(super) fn reasons(format: Format, source: &Source<'_>, diagnostics: Vec<Diagnostic>) -> String {
    render(source, &ide::diagnostics::capped(diagnostics), format, true)
}

/// The line and the column of `offset`, both from 1. Columns count characters.
pub(super) fn position(source: &Source<'_>, offset: TextSize) -> (usize, usize) {
    let rope = source.rope();
    let line = rope.byte_to_line(offset.into());
    (line + 1, rope.byte_to_char(offset.into()) - rope.line_to_char(line) + 1)
}

pub(super) fn severity_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Hint => "hint",
    }
}

/// A range as two [`position`]s. The end is exclusive.
#[derive(Serialize)]
struct Span {
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

impl Span {
    fn of(source: &Source<'_>, range: TextRange) -> Span {
        let ((line, column), (end_line, end_column)) = (position(source, range.start()), position(source, range.end()));
        Span { line, column, end_line, end_column }
    }
}

/// A file's name as services match it with a repository's: from the current folder, if it is in there.
fn project_path(name: &str) -> String {
    let path = Path::new(name);
    let relative = path.strip_prefix(".").or_else(|_| path.strip_prefix(std::env::current_dir().unwrap_or_default()));
    relative.unwrap_or(path).to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

fn json(source: &Source<'_>, diagnostic: &Diagnostic) -> String {
    #[derive(Serialize)]
    struct Finding<'a> {
        file: &'a str,
        #[serde(flatten)]
        span: Span,
        severity: &'a str,
        code: &'a str,
        message: &'a str,
    }

    let severity = severity_name(diagnostic.severity);
    let code = diagnostic.code.name();
    let message = &diagnostic.message;
    let finding = Finding { file: source.name, span: Span::of(source, diagnostic.range), severity, code, message };
    serde_json::to_string(&finding).expect("strings and numbers always serialize")
}
