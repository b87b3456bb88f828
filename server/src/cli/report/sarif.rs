//! Diagnostics as a log in SARIF 2.1.0, the OASIS format that code-scanning services read.

use std::collections::BTreeMap;
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use spirl_ir::{Code, Diagnostic, Severity};
use spirl_syntax::TextRange;
use tower_lsp::lsp_types::Url;

use super::{Span, project_path};
use crate::cli::input::Source;

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

const NOT_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub(in crate::cli) struct Finding {
    code: Code,
    result: Value,
}

pub(in crate::cli) fn finding(source: &Source<'_>, diagnostic: &Diagnostic) -> Finding {
    let level = match diagnostic.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Hint => "note",
    };
    let related = diagnostic.related.iter().enumerate().map(|(id, related)| {
        json!({ "id": id, "message": message(&related.message), "physicalLocation": place(source, related.range) })
    });
    let result = json!({
        "ruleId": diagnostic.code.name(),
        "level": level,
        "message": message(&diagnostic.message),
        "locations": [{ "physicalLocation": place(source, diagnostic.range) }],
        "relatedLocations": related.collect::<Value>(),
    });
    Finding { code: diagnostic.code, result }
}

/// `is_complete` says whether every file could be checked.
pub(in crate::cli) fn log(findings: &[&Finding], is_complete: bool) -> String {
    let codes: BTreeMap<&str, Code> = findings.iter().map(|each| (each.code.name(), each.code)).collect();
    let rules: Value = codes.into_values().map(rule).collect();
    let run = json!({
        "tool": { "driver": { "name": "spirl", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
        "invocations": [{ "executionSuccessful": is_complete }],
        "columnKind": "unicodeCodePoints",
        "results": findings.iter().map(|each| &each.result).collect::<Vec<_>>(),
    });
    format!("{:#}\n", json!({ "$schema": SCHEMA, "version": "2.1.0", "runs": [run] }))
}

fn rule(code: Code) -> Value {
    let explanation = message(code.explanation());
    let help = json!({ "text": explanation["text"], "markdown": explanation["text"] });
    json!({ "id": code.name(), "shortDescription": message(code.name()), "fullDescription": explanation, "help": help })
}

/// Braces would be placeholders (section 3.11.5), and `[text](address)` a link (section 3.11.6).
fn message(text: &str) -> Value {
    let mut text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text = text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]");
    }
    json!({ "text": text })
}

fn place(source: &Source<'_>, range: TextRange) -> Value {
    let Span { line, column, end_line, end_column } = Span::of(source, range);
    let region = json!({ "startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column });
    json!({ "artifactLocation": { "uri": uri(source.name) }, "region": region })
}

fn uri(name: &str) -> String {
    let path = project_path(name);
    Url::from_file_path(Path::new(&path))
        .map_or_else(|()| utf8_percent_encode(&path, NOT_IN_PATH).collect(), Into::into)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_users_text_is_neither_a_placeholder_nor_a_link() {
        assert_eq!(message("`{0}` in `%a[1]`")["text"], "`{{0}}` in `%a[1]`");
        assert_eq!(message(r"`[a\](b)`")["text"], r"`\[a\\\](b)`");
    }
}
