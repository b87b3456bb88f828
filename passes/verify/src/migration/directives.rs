//! Finds a test's FileCheck directives, whose patterns are respelt along with its ops. Other comments stay.

use rustc_hash::FxHashSet;
use spirl_ir::{Release, Releases, respell_pattern};
use spirl_syntax::{SyntaxKind, TextEdit, TextRange, TextSize, tokens};

const SUFFIXES: [&str; 6] = ["-NEXT", "-SAME", "-DAG", "-NOT", "-LABEL", "-EMPTY"];

/// FileCheck reads no directive on a line after these.
const COMMENT_PREFIXES: [&str; 2] = ["RUN", "COM"];

pub(super) struct Directives<'a> {
    prefixes: FxHashSet<&'a str>,
    from: Releases,
    to: Release,
}

impl<'a> Directives<'a> {
    /// Those with the prefix `CHECK`, and with each that the `RUN` lines of `text` name.
    pub(super) fn of(text: &'a str, from: Releases, to: Release) -> Directives<'a> {
        let commands = comments(text).filter_map(|range| {
            let comment = &text[range];
            ["RUN:", "DEFINE:"].iter().find_map(|keyword| Some(comment.split_once(keyword)?.1))
        });
        let mut words = commands.flat_map(|line| line.split([' ', '\t', '=', '\\'])).filter(|word| !word.is_empty());
        let mut prefixes = FxHashSet::from_iter(["CHECK"]);
        while let Some(word) = words.next() {
            if matches!(word.trim_start_matches('-'), "check-prefix" | "check-prefixes") {
                let list = words.next().unwrap_or_default();
                prefixes.extend(list.split(|c| !is_in_prefix(c)).filter(|prefix| !prefix.is_empty()));
            }
        }
        Directives { prefixes, from, to }
    }

    /// The edits, in order, that respell the directives in `text`.
    pub(super) fn edits(&self, text: &str) -> Vec<TextEdit> {
        let mut edits = Vec::new();
        for range in comments(text) {
            let Some(pattern) = self.pattern_in(&text[range]) else { continue };
            let respelt = respell_pattern(pattern, self.from, self.to);
            if respelt != pattern {
                edits.push(TextEdit {
                    range: TextRange::new(range.end() - TextSize::of(pattern), range.end()),
                    text: respelt,
                });
            }
        }
        edits
    }

    /// All that follows the first directive in a comment.
    fn pattern_in<'c>(&self, comment: &'c str) -> Option<&'c str> {
        let mut rest = comment;
        while let Some((before, after)) = rest.split_once(':') {
            let before = before.strip_suffix("{LITERAL}").unwrap_or(before);
            let word = &before[before.trim_end_matches(is_in_prefix).len()..];
            if COMMENT_PREFIXES.contains(&word) {
                return None;
            }
            if self.prefixes.contains(word) || without_suffix(word).is_some_and(|prefix| self.prefixes.contains(prefix))
            {
                return Some(after);
            }
            rest = after;
        }
        None
    }
}

fn comments(text: &str) -> impl Iterator<Item = TextRange> {
    let text = if text.contains("//") { text } else { "" };
    tokens(text).filter(|&(kind, _)| kind == SyntaxKind::Comment).map(|(_, range)| range)
}

fn is_in_prefix(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-')
}

fn without_suffix(directive: &str) -> Option<&str> {
    let counted = directive.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix("-COUNT-");
    counted.or_else(|| SUFFIXES.iter().find_map(|suffix| directive.strip_suffix(suffix)))
}
