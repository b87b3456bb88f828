//! Corrects or adds the types of an access chain. They all follow from its values, so the fix is safe.

use spirl_ir::ops::form::{Piece, Style};
use spirl_ir::ops::{Family, Role};
use spirl_ir::{Diagnostic, Fix, Op, Severity, Type, type_at};
use spirl_syntax::{SyntaxElement, SyntaxKind, TextEdit, TextRange, TextSize};

use crate::ide::Snapshot;
use crate::ide::annotation::chain_result;
use crate::ide::locate::PlacedOp;

/// A type that the op should give, with the text that leads up to it.
struct Wanted {
    lead: &'static str,
    role: &'static str,
    ty: Type,
}

pub(super) fn fix(snapshot: &Snapshot, placed: PlacedOp<'_>, diagnostic: &Diagnostic) -> Option<Fix> {
    if placed.op.family() != Family::AccessChain || diagnostic.severity != Severity::Error {
        return None;
    }
    let wanted = wanted(snapshot, placed.op)?;
    let node = snapshot.token_before(placed.range_of(spirl_ir::Place::Name).end())?.parent()?;
    let terms: Vec<SyntaxElement> = node.children_with_tokens().filter(|term| !term.kind().is_trivia()).collect();
    let bracket = terms.iter().position(|term| term.kind() == SyntaxKind::RBracket)?;
    let head = bracket + usize::from(terms.get(bracket + 1).is_some_and(|term| term.kind() == SyntaxKind::Braced));
    let tail = terms[head + 1..].iter().take_while(|term| term.as_token().is_none_or(|token| token.text() != "loc"));
    let tail: Vec<&SyntaxElement> = tail.collect();
    let start = terms[head].text_range().end();

    // Types that are right stay as they are written, from either end. What lies between is rewritten.
    let is_right = |(pair, wanted): &(&[&SyntaxElement], &Wanted)| {
        let first = pair[1].as_token().cloned().or_else(|| pair[1].as_node()?.first_token());
        pair[0].to_string() == wanted.lead.trim()
            && first.and_then(|token| type_at(&token)).is_some_and(|(ty, _)| ty == wanted.ty)
    };
    let before = tail.chunks_exact(2).zip(&wanted).take_while(is_right).count();
    let after = tail[2 * before..].rchunks_exact(2).zip(wanted[before..].iter().rev()).take_while(is_right).count();
    let wrong = &tail[2 * before..tail.len() - 2 * after];
    let missing = &wanted[before..wanted.len() - after];
    let from: TextSize = tail[..2 * before].last().map_or(start, |last| last.text_range().end());
    let range = TextRange::new(from, wrong.last().map_or(from, |last| last.text_range().end()));
    let spelled = |wanted: &Wanted| snapshot.spelled_in(&wanted.ty, placed);
    let text: String = missing.iter().map(|each| format!("{}{}", each.lead, spelled(each))).collect();
    let (title, edit) = match (wrong, missing) {
        ([], []) => return None,
        ([lead, written], [one]) if lead.to_string() == one.lead.trim() => {
            let text = spelled(one);
            (format!("Change the {} type to `{text}`", one.role), TextEdit { range: written.text_range(), text })
        }
        ([], [one]) => (format!("Add the {} type `{}`", one.role, spelled(one)), TextEdit { range, text }),
        ([], _) => ("Add the access chain's types".to_owned(), TextEdit { range, text }),
        _ => ("Correct the access chain's types".to_owned(), TextEdit { range, text }),
    };
    Some(Fix { title, edits: vec![edit], is_safe: true })
}

/// The types that the file's release spells out. `None` if the values themselves are wrong or unknown.
fn wanted(snapshot: &Snapshot, op: Op<'_>) -> Option<Vec<Wanted>> {
    let result = chain_result(op)?;
    let base = op.operand(0).ty();
    let slots = &op.def().signature().slots;
    let typed = snapshot.template(op.kind()).iter().filter_map(|piece| match piece {
        Piece::Slot(index, Style::Type) => Some(&slots[*index]),
        _ => None,
    });
    let mut wanted = vec![Wanted { lead: " : ", role: "base", ty: base.clone() }];
    if typed.clone().any(|slot| slot.role == Role::Operand && slot.first > 0) {
        wanted.extend(op.operands().skip(1).map(|index| Wanted { lead: ", ", role: "index", ty: index.ty().clone() }));
    }
    if typed.clone().any(|slot| slot.role == Role::Result) {
        wanted.push(Wanted { lead: " -> ", role: "result", ty: result });
    }
    Some(wanted)
}

#[cfg(test)]
mod tests {
    const BASE: &str = "!spirv.ptr<!spirv.struct<(i8, !row)>, Function>";

    /// Whatever follows the base's type becomes the right thing, and the base keeps its alias.
    #[track_caller]
    fn check(tail: &str, title: &str) {
        let op = |tail: &str| format!("%0 = spirv.AccessChain %p[%one, %index] : {BASE}{tail} loc(\"a\") // why");
        super::super::tests::check(&op(tail), title, &op(", i32, i64 -> !spirv.ptr<f32, Function>"));
    }

    #[test]
    fn one_wrong_type() {
        check(", i32, i32 -> !spirv.ptr<f32, Function>", "Change the index type to `i64`");
        check(", i32, i64 -> !spirv.ptr<f32, Private>", "Change the result type to `!spirv.ptr<f32, Function>`");
    }

    #[test]
    fn missing_and_extra_types() {
        check(", i32 -> !spirv.ptr<f32, Function>", "Add the index type `i64`");
        check(", i32, i64, i8 -> !spirv.ptr<f32, Function>", "Correct the access chain's types");
        check(", i32 i64 -> f32", "Correct the access chain's types");
    }

    #[test]
    fn no_types_at_all() {
        super::super::tests::check(
            "%0 = spirv.PtrAccessChain %x[%index]",
            "Add the access chain's types",
            "%0 = spirv.PtrAccessChain %x[%index] : !spirv.ptr<f32, Input>, i64 -> !spirv.ptr<f32, Input>",
        );
    }
}
