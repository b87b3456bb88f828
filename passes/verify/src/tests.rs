//! Fixtures that carry their expected diagnostics as caret comments, and the tests of what the reader reports.

mod own_spellings;
mod reading;

use spirl_ir::Diagnostic;
use spirl_syntax::{TextRange, Tree};

use crate::Analysis;

fn line_of(text: &str, range: TextRange) -> usize {
    text[..range.start().into()].matches('\n').count() + 1
}

/// [`compare`], for all but the specification's rules, which have their own tests.
#[track_caller]
pub(crate) fn check(text: &str) {
    let mut found = Analysis::new(&Tree::parse(text), None).diagnostics();
    found.retain(|each| !crate::khronos::CODES.contains(&each.code));
    compare(text, &found);
}

/// Requires exactly the diagnostics that comments mark: `// ^^^ code: part of the message`, with the
/// carets under the range on the nearest line above that is not such a comment.
#[track_caller]
pub(crate) fn compare(text: &str, found: &[Diagnostic]) {
    let (mut expected, mut offset, mut line_start) = (Vec::new(), 0, 0);
    for line in text.split_inclusive('\n') {
        match line.trim_start().strip_prefix("//").map(str::trim).filter(|rest| rest.starts_with('^')) {
            Some(rest) => {
                let (carets, label) = rest.split_once(' ').unwrap();
                let (code, message) = label.split_once(": ").unwrap();
                let start = line_start + line.find('^').unwrap();
                expected.push((start..start + carets.len(), code, message));
            }
            None => line_start = offset,
        }
        offset += line.len();
    }
    let agrees = found.len() == expected.len()
        && found.iter().zip(&expected).all(|(found, (range, code, message))| {
            *range == found.range.into() && found.code.name() == *code && found.message.contains(message)
        });
    let shown = |each: &Diagnostic| {
        format!("line {} `{}` {:?}: {}\n", line_of(text, each.range), &text[each.range], each.code, each.message)
    };
    assert!(agrees, "{text}\n\ngave:\n{}", found.iter().map(shown).collect::<String>());
}

/// [`check`], for a file that is pinned to a release.
#[track_caller]
pub(crate) fn check_in(release: u8, text: &str) {
    let settings = crate::Settings { release: spirl_ir::Release::new(release), ..Default::default() };
    let mut found = Analysis::with_settings(&Tree::parse(text), &settings, None).diagnostics();
    found.retain(|each| !crate::khronos::CODES.contains(&each.code));
    compare(text, &found);
}

/// [`check_body`], as the newest release checks it.
#[track_caller]
pub(crate) fn check_newest(arguments: &str, ops: &str) {
    check_in(spirl_ir::Release::NEWEST.number(), &format!("func.func @f({arguments}) {{\n{ops}\nreturn\n}}\n"));
}

/// [`check`], for ops in a function that takes `arguments`.
#[track_caller]
pub(crate) fn check_body(arguments: &str, ops: &str) {
    check(&format!("func.func @f({arguments}) {{\n{ops}\nreturn\n}}\n"));
}

/// The line and the text of every related place.
pub(crate) fn related(text: &str) -> Vec<(usize, &str)> {
    let found = Analysis::new(&Tree::parse(text), None).diagnostics();
    found.iter().flat_map(|each| &each.related).map(|place| (line_of(text, place.range), &text[place.range])).collect()
}

#[test]
fn codes_are_distinct_and_kebab_case() {
    let mut names: Vec<_> = crate::codes().map(|code| code.name()).collect();
    assert!(names.iter().all(|name| name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')));
    names.sort_unstable();
    assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
}
