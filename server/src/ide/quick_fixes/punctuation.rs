//! Adds the sigil or the quotes that a word lacks, and removes a semicolon.

use spirl_ir::{Detail, Diagnostic, Fix, codes};
use spirl_syntax::{SyntaxKind, TextEdit};

use crate::ide::Snapshot;

pub(super) fn fix(snapshot: &Snapshot, diagnostic: &Diagnostic) -> Option<Fix> {
    let range = diagnostic.range;
    let word = snapshot.token_before(range.end()).filter(|word| word.text_range() == range)?;
    if word.text() == ";" && diagnostic.code == codes::SYNTAX {
        let edits = vec![TextEdit { range, text: String::new() }];
        return Some(Fix { title: "Remove `;`".to_owned(), edits, is_safe: false });
    }
    let mut after = std::iter::successors(word.next_token(), |token| token.next_token());
    let is_assigned = after.find(|next| !next.kind().is_trivia()).is_some_and(|next| next.kind() == SyntaxKind::Equal);
    let text = match diagnostic.detail.as_ref().filter(|_| word.kind() == SyntaxKind::Ident)? {
        Detail::ExpectedToken(SyntaxKind::Value) => format!("%{word}"),
        Detail::ExpectedToken(SyntaxKind::Eof) if is_assigned => format!("%{word}"),
        Detail::ExpectedToken(SyntaxKind::Symbol) => format!("@{word}"),
        Detail::ExpectedToken(SyntaxKind::Caret) => format!("^{word}"),
        Detail::ExpectedToken(SyntaxKind::String) | Detail::ExpectedQuoted(_) => format!("\"{word}\""),
        _ => return None,
    };
    Some(Fix::replacing(range, text, false))
}

#[cfg(test)]
mod tests {
    use super::super::tests::check;

    #[test]
    fn sigils_and_quotes() {
        for (op, wrong, right) in [
            ("%0 = spirv.IAdd %one, # : i32", "one", "%one"),
            ("# = spirv.Not %one : i32", "flipped", "%flipped"),
            ("%0 = spirv.mlir.addressof # : !spirv.ptr<f32, Private>", "total", "@total"),
            ("%0 = spirv.Load # %x : f32", "Input", "\"Input\""),
        ] {
            check(&op.replace('#', wrong), &format!("Change to `{right}`"), &op.replace('#', right));
        }
    }

    #[test]
    fn a_semicolon() {
        check("%0 = spirv.Undef : i1;", "Remove `;`", "%0 = spirv.Undef : i1");
    }
}
