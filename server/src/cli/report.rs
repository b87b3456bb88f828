//! Renders diagnostics, for people and for programs.

use annotate_snippets::{AnnotationKind, Element, Level, Origin, Renderer, Snippet};
use clap::ValueEnum;
use serde::Serialize;
use spirl_ir::{Diagnostic, Severity};
use spirl_syntax::{TextRange, TextSize};

use super::input::Source;
use super::output;
use crate::ide;

/// How many bytes of a line are shown on each side of a place. Rendering costs as much as it is given.
const CONTEXT: usize = 300;

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Format {
    /// Each finding with its line of source
    Human,
    /// One object a line
    Json,
}

/// The diagnostics as text, which may hold colour codes.
pub(super) fn render(source: &Source<'_>, diagnostics: &[Diagnostic], format: Format) -> String {
    let render = match format {
        Format::Human => human,
        Format::Json => json,
    };
    diagnostics.iter().map(|diagnostic| render(source, diagnostic) + "\n").collect()
}

/// Explains on standard error why a command has no result.
pub(super) fn refusal(source: &Source<'_>, diagnostics: Vec<Diagnostic>) {
    refusal_as(Format::Human, source, diagnostics);
}

pub(super) fn refusal_as(format: Format, source: &Source<'_>, diagnostics: Vec<Diagnostic>) {
    output::complain(&render(source, &ide::diagnostics::capped(diagnostics), format));
}

/// The line and the column of `offset`, both from 1. Columns count characters.
pub(super) fn position(source: &Source<'_>, offset: TextSize) -> (usize, usize) {
    let rope = source.rope();
    let line = rope.byte_to_line(offset.into());
    (line + 1, rope.byte_to_char(offset.into()) - rope.line_to_char(line) + 1)
}

fn severity_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Hint => "hint",
    }
}

fn json(source: &Source<'_>, diagnostic: &Diagnostic) -> String {
    #[derive(Serialize)]
    struct Finding<'a> {
        file: &'a str,
        line: usize,
        column: usize,
        end_line: usize,
        end_column: usize,
        severity: &'a str,
        code: &'a str,
        message: &'a str,
    }

    let (line, column) = position(source, diagnostic.range.start());
    let (end_line, end_column) = position(source, diagnostic.range.end());
    let (severity, code, message) = (severity_name(diagnostic.severity), diagnostic.code.name(), &diagnostic.message);
    let finding = Finding { file: source.name, line, column, end_line, end_column, severity, code, message };
    serde_json::to_string(&finding).expect("strings and numbers always serialize")
}

fn human(source: &Source<'_>, diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Hint => Level::HELP.with_name(severity_name(Severity::Hint)),
    };
    let related = diagnostic.related.iter().flat_map(|related| excerpt(source, related.range, Some(&related.message)));
    let title = level.primary_title(&diagnostic.message).id(diagnostic.code.name());
    Renderer::styled().render(&[title.elements(excerpt(source, diagnostic.range, None)).elements(related)]) + "\n"
}

/// The line on which `range` starts, with the range marked. Only a related place has a label.
fn excerpt<'a>(source: &'a Source<'_>, range: TextRange, label: Option<&'a str>) -> Vec<Element<'a>> {
    let (text, at) = (&*source.text, usize::from(range.start()));
    let (line, column) = position(source, range.start());
    let whole = ide::line_content(source.rope(), line - 1);
    let start = text.floor_char_boundary(whole.start.max(at.saturating_sub(CONTEXT)));
    let end = text.floor_char_boundary(whole.end.min(at + CONTEXT));
    let marked = at.min(end) - start..end.min(range.end().into()) - start;
    let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
    let snippet = Snippet::source(&text[start..end]).line_start(line).annotation(kind.span(marked).label(label));
    if start == whole.start {
        vec![snippet.path(source.name).into()]
    } else {
        // A snippet would count the column from where it was cut.
        vec![Origin::path(source.name).line(line).char_column(column).into(), snippet.into()]
    }
}
