//! What spirl tells the user about their text.

use std::fmt;

use spirl_syntax::{SyntaxKind, TextEdit, TextRange, TextSize};

use crate::enums::{EnumKind, StorageClass};
use crate::ops::AttrKind;
use crate::release::messages::with_names_of;
use crate::{Place, Release, Type, codes};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// MLIR would reject the text.
    Error,
    /// MLIR accepts the text, but no valid binary can come of it.
    Warning,
    Hint,
}

/// A kind of diagnostic. Each is a constant beside the check that reports it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Code {
    name: &'static str,
    explanation: &'static str,
}

impl Code {
    /// `name` is kebab-case, and is never changed once released. `explanation` is Markdown.
    pub const fn new(name: &'static str, explanation: &'static str) -> Code {
        Code { name, explanation }
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    pub fn explanation(self) -> &'static str {
        self.explanation
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// Inside a [`Body`](crate::Body), offsets count from the body's start; everywhere else, from the file's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    pub range: TextRange,
    /// The start of the op that this is about, which may be lines above `range`.
    pub op_start: TextSize,
    pub message: String,
    pub related: Vec<Related>,
    /// The likeliest comes first.
    pub fixes: Vec<Fix>,
    pub detail: Option<Detail>,
}

/// What went wrong, for the fixes that need more of the file than a check has. No fix reads a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The diagnostic is on a token that stands where one of this kind should. `Eof` is the end of the op.
    ExpectedToken(SyntaxKind),
    /// The diagnostic is on a token that stands where an enumerant in quotes should.
    ExpectedQuoted(EnumKind),
    /// The op ends where its colon and its types should follow.
    MissingTypes,
    /// A float is written without a point.
    IntegerForFloat,
    /// The diagnostic is on the last op of a block, which is no terminator.
    MissingTerminator,
    /// The op does not work on the type of one of its values.
    UnsupportedType,
    /// The diagnostic is on an attribute that should be of this kind.
    WrongAttribute(AttrKind),
    /// The op should have `wanted` at `place`. That is not certain if the value may as well be the wrong one.
    WrongType { place: Place, wanted: Type, is_certain: bool },
    /// The diagnostic is on a pointer type that should have this class.
    WrongClass(StorageClass),
    /// The module's `requires` is not what deduction gives.
    OutdatedRequirements,
    /// The kernel has changed since it was converted to this module.
    OutdatedConversion,
}

/// An edit that makes a diagnostic go away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    /// In order, and not overlapping.
    pub edits: Vec<TextEdit>,
    /// Whether it is surely what the author meant, so that it may be applied unseen.
    pub is_safe: bool,
}

/// Another place that explains a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Related {
    pub range: TextRange,
    pub message: String,
}

impl Fix {
    pub fn replacing(range: TextRange, text: String, is_safe: bool) -> Fix {
        Fix { title: format!("Change to `{text}`"), edits: vec![TextEdit { range, text }], is_safe }
    }
}

/// A range without the quotes at its ends, if it is longer than the `text` that it holds.
pub fn inside_quotes(range: TextRange, text: &str) -> TextRange {
    let quote = TextSize::new(u32::from(range.len() > TextSize::of(text) + TextSize::new(1)));
    TextRange::new(range.start() + quote, range.end() - quote)
}

/// A message may quote a type, which a few aliases can make a megabyte long.
fn shortened(message: String) -> String {
    const KEPT_AT_EACH_END: usize = 2000;
    if message.len() <= 2 * KEPT_AT_EACH_END {
        return message;
    }
    let head = &message[..message.floor_char_boundary(KEPT_AT_EACH_END)];
    format!("{head} ... {}", &message[message.ceil_char_boundary(message.len() - KEPT_AT_EACH_END)..])
}

impl Diagnostic {
    pub fn error(code: Code, range: TextRange, message: impl Into<String>) -> Diagnostic {
        let op_start = range.start();
        let message = shortened(message.into());
        Diagnostic {
            severity: Severity::Error,
            code,
            range,
            op_start,
            message,
            related: Vec::new(),
            fixes: Vec::new(),
            detail: None,
        }
    }

    pub fn warning(code: Code, range: TextRange, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(code, range, message) }
    }

    pub fn with_related(mut self, range: TextRange, message: impl Into<String>) -> Diagnostic {
        self.related.push(Related { range, message: message.into() });
        self
    }

    pub fn with_detail(mut self, detail: Detail) -> Diagnostic {
        self.detail = Some(detail);
        self
    }

    pub fn with_fix(mut self, fix: Fix) -> Diagnostic {
        self.fixes.push(fix);
        self
    }

    /// Asks whether the text at `range` was meant to be `name`, if there is one, and offers to make it so.
    pub fn suggesting(mut self, range: TextRange, name: Option<impl fmt::Display>) -> Diagnostic {
        let Some(name) = name else { return self };
        self.message += &format!("; did you mean `{name}`?");
        self.with_fix(Fix::replacing(range, name.to_string(), false))
    }

    /// Gives the ops, types and attributes in the messages and the fixes the names that `release` has.
    pub fn respell(&mut self, release: Release) {
        // These quote the text, or name another release's spelling on purpose.
        if release >= Release::DEFAULT || [codes::OTHER_RELEASE, codes::UNAVAILABLE].contains(&self.code) {
            return;
        }
        let related = self.related.iter_mut().map(|related| &mut related.message);
        let fixes = self
            .fixes
            .iter_mut()
            .flat_map(|fix| fix.edits.iter_mut().map(|edit| &mut edit.text).chain([&mut fix.title]));
        for text in related.chain(fixes).chain([&mut self.message]) {
            *text = with_names_of(release, text);
        }
    }

    /// This diagnostic, with offsets that count from `by` earlier.
    pub fn shifted(mut self, by: TextSize) -> Diagnostic {
        self.range += by;
        self.op_start += by;
        for related in &mut self.related {
            related.range += by;
        }
        for edit in self.fixes.iter_mut().flat_map(|fix| &mut fix.edits) {
            edit.range += by;
        }
        self
    }
}

/// "; did you mean `x`?" for the candidate that `written` most likely misspells, or else nothing.
pub fn did_you_mean<'a>(written: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    closest(written, candidates).map_or_else(String::new, |name| format!("; did you mean `{name}`?"))
}

/// The candidate that `written` most likely misspells.
pub fn closest<'a>(written: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower = written.to_lowercase();
    let most = (written.len() / 3).min(3);
    let near = candidates.into_iter().filter(|each| written.len() <= 100 && each.len().abs_diff(written.len()) <= most);
    let scored = near.map(|each| (strsim::osa_distance(&lower, &each.to_lowercase()), each));
    scored.filter(|&(distance, _)| distance <= most).min().map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_message_keeps_its_ends() {
        let message = shortened(format!("found `{}`, not `f32`", "é".repeat(100_000)));
        assert!(message.len() < 5000 && message.starts_with("found `é") && message.ends_with("é`, not `f32`"));
    }
}
