//! `// expected-error @+1 {{text}}`: how MLIR's tests say that a mistake is meant.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex_lite::Regex;
use ropey::Rope;
use spirl_ir::{Code, Diagnostic, Severity};
use spirl_syntax::TextRange;
use spirl_verify::Analysis;

pub(crate) const UNMET: Code = Code::new(
    "unmet-expectation",
    "Under `opt --verify-diagnostics`, an `expected-error` comment names an error that did not occur on its line.",
);

static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"expected-(error|warning|remark|note)(-re)? *(?:@([+-]\d+|above|below))? *\{\{(.*)\}\}";
    Regex::new(pattern).expect("the pattern is valid")
});

/// The errors that a file's comments expect.
pub(crate) struct Expectations<'a> {
    text: &'a Rope,
    expected: Vec<Expectation>,
}

struct Expectation {
    comment: TextRange,
    /// The line that the error belongs on, or `None` for one above the file.
    line: Option<usize>,
    wording: String,
    /// Whether `{{...}}` within the wording holds a regular expression.
    has_patterns: bool,
}

impl<'a> Expectations<'a> {
    pub(crate) fn of(analysis: &Analysis, text: &'a Rope) -> Expectations<'a> {
        Expectations::parse(analysis.expectations(), text)
    }

    fn parse(mut comments: Vec<TextRange>, text: &'a Rope) -> Expectations<'a> {
        comments.sort_by_key(|comment| comment.start());
        let written: Vec<String> =
            comments.iter().map(|&range| text.byte_slice(std::ops::Range::<usize>::from(range)).into()).collect();
        let found = comments.iter().zip(&written).filter_map(|(&comment, written)| {
            Some((text.byte_to_line(comment.start().into()), comment, COMMENT.captures(written)?))
        });
        let mut expected = Vec::new();
        // `@above` and `@below` reach past neighbouring lines that hold expectations of their own.
        for run in found.collect::<Vec<_>>().chunk_by(|upper, lower| upper.0 + 1 == lower.0) {
            for (line, comment, parts) in run.iter().filter(|(.., parts)| &parts[1] == "error") {
                let line = match parts.get(3).map(|target| target.as_str()) {
                    None => Some(*line),
                    Some("above") => run[0].0.checked_sub(1),
                    Some("below") => Some(run[0].0 + run.len()),
                    Some(distance) => distance.parse().ok().and_then(|distance| line.checked_add_signed(distance)),
                };
                let wording = parts[4].to_owned();
                let has_patterns = parts.get(2).is_some();
                expected.push(Expectation { comment: *comment, line, wording, has_patterns });
            }
        }
        Expectations { text, expected }
    }

    /// Turns each error on an expected line into a hint. The wording is not compared, as ours is not MLIR's.
    pub(crate) fn excuse(&self, diagnostics: &mut [Diagnostic]) {
        let lines: HashSet<usize> = self.expected.iter().filter_map(|each| each.line).collect();
        for error in diagnostics.iter_mut().filter(|each| each.severity == Severity::Error) {
            if !lines.is_empty() && self.lines_of(error).iter().any(|line| lines.contains(line)) {
                error.severity = Severity::Hint;
                error.message.insert_str(0, "expected error: ");
            }
        }
    }

    /// The expectations that `errors` do not meet and, if `is_exhaustive`, the errors that nothing expects.
    /// MLIR stops at an op's first mistake, so an expectation that is met covers its whole line.
    pub(crate) fn verify(&self, mut errors: Vec<Diagnostic>, is_exhaustive: bool) -> Vec<Diagnostic> {
        let mut messages: HashMap<usize, Vec<&str>> = HashMap::new();
        for error in &errors {
            for line in self.lines_of(error) {
                messages.entry(line).or_default().push(&error.message);
            }
        }
        let mut failures = Vec::new();
        let mut covered = HashSet::new();
        for expectation in &self.expected {
            let messages = expectation.line.and_then(|line| messages.get(&line)).map_or(&[][..], Vec::as_slice);
            match expectation.check(messages) {
                Ok(()) => covered.extend(expectation.line),
                Err(message) => failures.push(Diagnostic::error(UNMET, expectation.comment, message)),
            }
        }
        errors.retain(|error| is_exhaustive && !self.lines_of(error).iter().any(|line| covered.contains(line)));
        failures.append(&mut errors);
        failures.sort_by_key(|each| each.range.start());
        failures
    }

    /// MLIR reports some errors at their op's first line, and others at the token.
    fn lines_of(&self, error: &Diagnostic) -> [usize; 2] {
        [error.op_start, error.range.start()].map(|offset| self.text.byte_to_line(offset.into()))
    }
}

impl Expectation {
    /// Requires the wording in one of `messages`.
    fn check(&self, messages: &[&str]) -> Result<(), String> {
        let is_met = if self.has_patterns {
            let regex = self.regex().map_err(|error| format!("this regular expression is invalid: {error}"))?;
            messages.iter().any(|message| regex.is_match(message))
        } else {
            messages.iter().any(|message| message.contains(&self.wording))
        };
        match self.line {
            _ if is_met => Ok(()),
            None => Err("this expects an error outside the file".to_owned()),
            Some(line) if messages.is_empty() => Err(format!("line {} has no error", line + 1)),
            Some(line) => Err(format!("no error on line {} says `{}`", line + 1, self.wording)),
        }
    }

    fn regex(&self) -> Result<Regex, regex_lite::Error> {
        let mut pattern = String::new();
        let mut rest = &*self.wording;
        while let Some((literal, after)) = rest.split_once("{{")
            && let Some((inner, after)) = after.split_once("}}")
        {
            pattern += &format!("{}(?:{inner})", regex_lite::escape(literal));
            rest = after;
        }
        Regex::new(&(pattern + &regex_lite::escape(rest)))
    }
}

#[cfg(test)]
mod tests {
    use spirl_syntax::TextSize;

    use super::*;

    /// The ranges from each `start` to the end of its line.
    fn ranges(text: &str, start: &str) -> Vec<TextRange> {
        let rest_of_line = |at: usize| TextSize::of(text[at..].lines().next().unwrap());
        text.match_indices(start).map(|(at, _)| TextRange::at((at as u32).into(), rest_of_line(at))).collect()
    }

    /// One error for each `bad` in `text`.
    fn errors(text: &str) -> Vec<Diagnostic> {
        ranges(text, "bad").into_iter().map(|range| Diagnostic::error(UNMET, range, "index 12 (of 4)")).collect()
    }

    fn failures(text: &str) -> Vec<String> {
        let rope = Rope::from_str(text);
        let failures = Expectations::parse(ranges(text, "//"), &rope).verify(errors(text), true);
        failures.into_iter().map(|each| each.message).collect()
    }

    #[test]
    fn every_way_to_name_a_line() {
        for text in [
            "bad // expected-error {{index}}",
            "// expected-error@+2{{index}}\n\nbad",
            "bad\n// expected-error @-1 {{index}}",
            "// expected-error @below {{index}}\n// expected-note @below {{other}}\nbad",
            "bad\n// expected-error @above {{index}}\n// expected-error @above {{12}}",
            "bad // expected-error-re {{index {{[0-9]+}} (of {{.}})}}",
        ] {
            assert_eq!(failures(text), [""; 0], "{text}");
        }
    }

    #[test]
    fn every_way_to_fail() {
        assert_eq!(failures("// expected-error @+1 {{x}}\nfine"), ["line 2 has no error"]);
        assert_eq!(failures("// expected-error @-9 {{x}}"), ["this expects an error outside the file"]);
        assert_eq!(failures("bad // expected-error {{13}}"), ["index 12 (of 4)", "no error on line 1 says `13`"]);
        assert_eq!(failures("bad // expected-warning {{index}}"), ["index 12 (of 4)"]);
        assert!(failures("// expected-error-re {{{{(}}}}")[0].starts_with("this regular expression is invalid"));
    }

    #[test]
    fn excusing_goes_by_the_first_line_of_the_op_alone() {
        let text = "// expected-error @+1 {{other words}}\nop\n  bad\nbad";
        let mut errors = errors(text);
        errors[0].op_start = ranges(text, "op")[0].start();
        Expectations::parse(ranges(text, "//"), &Rope::from_str(text)).excuse(&mut errors);
        assert_eq!([errors[0].severity, errors[1].severity], [Severity::Hint, Severity::Error]);
    }
}
