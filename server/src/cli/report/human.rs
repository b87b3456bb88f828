//! A diagnostic with its lines of source.

use annotate_snippets::{AnnotationKind, Element, Level, Origin, Renderer, Snippet};
use spirl_ir::{Diagnostic, Severity, codes};
use spirl_syntax::TextRange;

use super::{position, severity_name};
use crate::cli::input::Source;
use crate::ide;

/// How many bytes of a line are shown on each side of a place. Rendering costs as much as it is given.
const CONTEXT: usize = 300;

pub(super) fn render(source: &Source<'_>, diagnostic: &Diagnostic, has_colour: bool) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Hint => Level::HELP.with_name(severity_name(Severity::Hint)),
    };
    let related = diagnostic.related.iter().flat_map(|related| excerpt(source, related.range, Some(&related.message)));
    let title = level.primary_title(&diagnostic.message).id(diagnostic.code.name());
    let help = likely_cause(source, diagnostic).map(|cause| Level::HELP.message(cause));
    let renderer = if has_colour { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[title.elements(excerpt(source, diagnostic.range, None)).elements(related).elements(help)]) + "\n"
}

/// Control characters at a syntax error come from how the file was saved, not from its author.
fn likely_cause(source: &Source<'_>, diagnostic: &Diagnostic) -> Option<&'static str> {
    let rest = &source.text.as_bytes()[diagnostic.range.start().into()..];
    match rest {
        _ if diagnostic.code != codes::SYNTAX => None,
        [_, 0, ..] => Some("if the file is UTF-16 or UTF-32, save it as UTF-8"),
        [0x1b, ..] => Some("this looks like a terminal's colour code; save the text without colours"),
        _ => None,
    }
}

/// The line on which `range` starts, with the range marked. Only a related place has a label.
fn excerpt<'a>(source: &'a Source<'_>, range: TextRange, label: Option<&'a str>) -> Vec<Element<'a>> {
    let text = &*source.text;
    let at = usize::from(range.start());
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
