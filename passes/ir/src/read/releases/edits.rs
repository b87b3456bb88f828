//! Makes the edits of several remedies into one list that touches as little as it can.

use std::cmp::Reverse;

use spirl_syntax::{SyntaxKind, TextEdit, TextRange, TextSize, tokens};

/// The edits in order, without those that lie within another. Of two for one range, the later stays.
pub(super) fn outermost(mut edits: Vec<TextEdit>) -> Vec<TextEdit> {
    edits.reverse();
    edits.sort_by_key(|edit| (edit.range.start(), !edit.range.is_empty(), Reverse(edit.range.end())));
    edits.dedup_by(|next, kept| next.range.start() < kept.range.end());
    edits
}

/// Whether one of some ordered edits replaces all of `range`.
pub(super) fn cover(edits: &[TextEdit], range: TextRange) -> bool {
    let before = &edits[..edits.partition_point(|edit| edit.range.start() <= range.start())];
    before.last().is_some_and(|edit| edit.range.contains_range(range))
}

/// An edit of `text` without the tokens at its start and its end that it leaves as they are, and with the line
/// breaks at its ends that it would have removed. `None` if nothing is left of it.
pub(super) fn trimmed(edit: &TextEdit, text: &str) -> Option<TextEdit> {
    let old = &text[edit.range];
    let new = &*edit.text;
    let (olds, news) = (significant(old), significant(new));
    let agree = |&(a, b): &(&TextRange, &TextRange)| old[*a] == new[*b];
    let prefix = olds.iter().zip(&news).take_while(agree).count();
    if prefix == olds.len() && prefix == news.len() {
        return None;
    }
    // Comments are kept by lining up the brackets of both texts, which must stay whole for that.
    if tokens(old).any(|(kind, _)| kind == SyntaxKind::Comment) {
        return Some(edit.clone());
    }
    let suffix = olds[prefix..].iter().rev().zip(news[prefix..].iter().rev()).take_while(agree).count();
    let middle = |tokens: &[TextRange], whole: &str| {
        let start = tokens[..prefix].last().map_or(0.into(), |last| last.end());
        TextRange::new(start, tokens.get(tokens.len() - suffix).map_or(TextSize::of(whole), |next| next.start()))
    };
    let removed = middle(&olds, old);
    let mut inserted = &new[middle(&news, new)];
    let gap = &old[removed];
    let mut before = &gap[..gap.len() - gap.trim_start().len()];
    let mut after = &gap[gap.trim_end().len()..];
    if after.contains('\n') {
        inserted = inserted.trim_end();
    } else {
        after = "";
    }
    if before.contains('\n') && before != gap && inserted.starts_with(' ') {
        inserted = inserted.trim_start();
    } else {
        before = "";
    }
    Some(TextEdit { range: removed + edit.range.start(), text: [before, inserted, after].concat() })
}

fn significant(text: &str) -> Vec<TextRange> {
    tokens(text).filter(|(kind, _)| !kind.is_trivia()).map(|(_, range)| range).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replaced(old: &str, new: &str) -> String {
        let edit = TextEdit { range: TextRange::up_to(TextSize::of(old)), text: new.to_owned() };
        TextEdit::apply(old, trimmed(&edit, old).as_slice())
    }

    #[test]
    fn blanks_outlive_an_edit() {
        assert_eq!(replaced("%a,%b:", " %a, %b : "), "%a,%b:");
        assert_eq!(replaced("%a,%b:\r\n  ", " %a, %b : ("), "%a,%b: (\r\n  ");
        assert_eq!(replaced("\"a//b\"  x", "\"a//c\" x"), "\"a//c\" x");
    }
}
