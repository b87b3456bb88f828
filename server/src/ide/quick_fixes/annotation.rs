//! Writes the types after an op's colon, where they are missing or cannot be read.

use spirl_ir::{Detail, Diagnostic, Fix, codes};
use spirl_syntax::{TextEdit, TextRange};

use crate::ide::Snapshot;
use crate::ide::annotation::{infer, written};
use crate::ide::locate::PlacedOp;

pub(super) fn fix(snapshot: &Snapshot, path: &[PlacedOp<'_>], diagnostic: &Diagnostic) -> Option<Fix> {
    if ![codes::SYNTAX, codes::INVALID_TYPE].contains(&diagnostic.code) {
        return None;
    }
    let placed = *path.last()?;
    let text = infer(snapshot, path).filter(|found| found.is_whole)?.text;
    let (title, range) = match written(snapshot, placed) {
        Some((colon, terms)) => {
            let range = terms.last().map_or(colon, |last| colon.cover(last.text_range()));
            (format!("Change to `: {text}`"), range.contains_range(diagnostic.range).then_some(range)?)
        }
        None if diagnostic.detail == Some(Detail::MissingTypes) => {
            (format!("Add `: {text}`"), TextRange::empty(diagnostic.range.end()))
        }
        None => return None,
    };
    let old = snapshot.slice(range);
    let text = format!("{}: {text}", if range.is_empty() { " " } else { "" });
    (old != text).then(|| Fix { title, edits: vec![TextEdit { range, text }], is_safe: false })
}

#[cfg(test)]
mod tests {
    use super::super::tests::check;

    #[test]
    fn missing_types() {
        check("%0 = spirv.IAdd %one, %one // why", "Add `: i32`", "%0 = spirv.IAdd %one, %one : i32 // why");
    }

    #[test]
    fn unreadable_types() {
        let shift = |types: &str| format!("%0 = spirv.ShiftLeftLogical %index, %one :{types}");
        for wrong in ["", " i64", " long, i32"] {
            check(&shift(wrong), "Change to `: i64, i32`", &shift(" i64, i32"));
        }
    }
}
