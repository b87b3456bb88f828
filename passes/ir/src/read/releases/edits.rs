//! Makes the edits of several remedies into one list that touches as little as it can.

use std::cmp::Reverse;

use spirl_syntax::{TextEdit, TextRange, TextSize};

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

/// An edit of `text` without the start and the end that it leaves as they are, blanks aside, and with the
/// comments and the line breaks at its ends that it would have removed. `None` if nothing is left of it.
pub(super) fn trimmed(edit: &TextEdit, text: &str) -> Option<TextEdit> {
    let (old, new) = (&text[edit.range], &*edit.text);
    let ((olds, comments), (news, _)) = (scan(old), scan(new));
    let agree = |(a, b): &(&(usize, char), &(usize, char))| a.1 == b.1;
    let prefix = olds.iter().zip(&news).take_while(agree).count();
    if prefix == olds.len() && prefix == news.len() {
        return None;
    }
    let suffix = olds[prefix..].iter().rev().zip(news[prefix..].iter().rev()).take_while(agree).count();
    let middle = |chars: &[(usize, char)], length| {
        let start = chars[..prefix].last().map_or(0, |(at, last)| at + last.len_utf8());
        start..chars.get(chars.len() - suffix).map_or(length, |&(at, _)| at)
    };
    let (removed, mut inserted) = (middle(&olds, old.len()), &new[middle(&news, new.len())]);
    let mut kept: String = comments.into_iter().filter(|(at, _)| removed.contains(at)).map(|(_, text)| text).collect();
    let gap = &old[removed.clone()];
    let (mut before, after) = (&gap[..gap.len() - gap.trim_start().len()], &gap[gap.trim_end().len()..]);
    if kept.is_empty() && after.contains('\n') {
        kept = after.to_owned();
    }
    if !kept.is_empty() {
        inserted = inserted.trim_end();
    }
    if before.contains('\n') && before != gap && inserted.starts_with(' ') {
        inserted = inserted.trim_start();
    } else {
        before = "";
    }
    let [start, end] = [removed.start, removed.end].map(|at| edit.range.start() + TextSize::new(at as u32));
    Some(TextEdit { range: TextRange::new(start, end), text: [before, inserted, &kept].concat() })
}

/// The characters that mean something, and each run of blanks that holds comments, all with their offsets.
#[allow(clippy::type_complexity, reason = "two lists of offsets, used in one place")]
fn scan(text: &str) -> (Vec<(usize, char)>, Vec<(usize, &str)>) {
    let (mut chars, mut comments) = (Vec::new(), Vec::new());
    let (mut at, mut in_string, mut is_escaped) = (0, false, false);
    while let Some(next) = text[at..].chars().next() {
        let mut rest = text[at..].trim_start();
        if in_string || !next.is_whitespace() && !rest.starts_with("//") {
            chars.push((at, next));
            in_string ^= next == '"' && !is_escaped;
            is_escaped = next == '\\' && !is_escaped;
            at += next.len_utf8();
            continue;
        }
        let has_comment = rest.starts_with("//");
        while rest.starts_with("//") {
            rest = rest[rest.find('\n').unwrap_or(rest.len())..].trim_start();
        }
        let end = text.len() - rest.len();
        comments.extend(has_comment.then(|| (at, &text[at..end])));
        at = end;
    }
    (chars, comments)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replaced(old: &str, new: &str) -> String {
        let edit = TextEdit { range: TextRange::up_to(TextSize::of(old)), text: new.to_owned() };
        TextEdit::apply(old, trimmed(&edit, old).as_slice())
    }

    #[test]
    fn blanks_and_comments_outlive_an_edit() {
        assert_eq!(replaced("%a,%b:", " %a, %b : "), "%a,%b:");
        assert_eq!(replaced("%a,%b:\r\n  ", " %a, %b : ("), "%a,%b: (\r\n  ");
        assert_eq!(replaced("\"A\" // why\n  \"B\" %p", "<A> <B> %p"), "<A> <B> // why\n  %p");
        assert_eq!(replaced("\"a//b\" x", "\"a//c\" x"), "\"a//c\" x");
    }
}
