//! A diagnostic as a workflow command, which GitHub Actions shows beside the line in a pull request.

use spirl_ir::{Diagnostic, Severity};

use super::{Span, position, project_path};
use crate::cli::input::Source;

pub(super) fn render(source: &Source<'_>, diagnostic: &Diagnostic) -> String {
    let command = match diagnostic.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Hint => "notice",
    };
    let Span { line, column, end_line, end_column } = Span::of(source, diagnostic.range);
    // GitHub takes columns only within one line.
    let columns = if line == end_line { format!(",col={column},endColumn={end_column}") } else { String::new() };
    let file = project_path(source.name);
    // A job's log shows the message alone, so that repeats the place.
    let mut message = format!("{file}:{line}:{column}: {}", diagnostic.message);
    for related in &diagnostic.related {
        let (line, column) = position(source, related.range.start());
        message += &format!("\n{file}:{line}:{column}: {}", related.message);
    }
    let file = escaped(&file).replace(':', "%3A").replace(',', "%2C");
    let code = diagnostic.code.name();
    format!("::{command} file={file},line={line},endLine={end_line}{columns},title=spirl {code}::{}", escaped(&message))
}

fn escaped(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}
