//! Makes any edit leave the comments around it beside what they were written beside.
//!
//! Whoever makes an edit says only which tokens are to stand where. Here the old and the new text are lined up,
//! list by list and bracket by bracket, and only the terms that differ are replaced, so the trivia between the
//! others stays. The comments among terms that have no counterpart follow the replacement.

use std::ops::Range;

use rowan::{TextRange, TextSize};
use rustc_hash::FxHashSet;

use crate::SyntaxKind::{Comma, Comment};
use crate::terms::{Term, Terms, shared_ends};
use crate::{TextEdit, tokens};

const BLANKS: [char; 2] = [' ', '\t'];
const LINE_BREAKS: [char; 2] = ['\r', '\n'];

/// Brackets deeper than this are replaced whole, which bounds how often a token is looked at.
const DEEPEST: usize = 32;

/// Edits of `text` that give the tokens that `edits` give, and keep every comment in its place. Both lists are in
/// order and do not overlap. `text` must go on to the end of the last edit's line.
pub fn keeping_comments(text: &str, edits: &[TextEdit]) -> Vec<TextEdit> {
    let written_anew: FxHashSet<&str> = edits.iter().flat_map(|edit| comments(&edit.text)).collect();
    let mut kept = Vec::new();
    for (index, edit) in edits.iter().enumerate() {
        let limit = edits.get(index + 1).map_or(text.len(), |next| next.range.start().into());
        let (old, after) = (&text[edit.range], &text[edit.range.end().into()..limit]);
        let joins_lines = old.trim_end().contains(LINE_BREAKS) && !edit.text.contains(LINE_BREAKS);
        // Within a line, `//` is in a string unless the line ends there.
        let may_hold_comments = old.contains(LINE_BREAKS) || after.starts_with(LINE_BREAKS) || after.is_empty();
        let loses_comment = may_hold_comments && comments(old).any(|comment| !written_anew.contains(comment));
        if old.is_empty() && edit.text.starts_with(LINE_BREAKS) {
            let end = edit.range.end() + TextSize::of(trailing_comment(after));
            kept.push(TextEdit { range: TextRange::empty(end), text: edit.text.clone() });
        } else if loses_comment || joins_lines && comments(old).next().is_none() {
            let rest = rest_of_line(after);
            let new = edit.text.clone() + if rest.starts_with(',') { "," } else { "" };
            let range = TextRange::new(edit.range.start(), edit.range.end() + TextSize::of(rest));
            Aligner { old: text, new: &new, edits: &mut kept }.align(range, TextRange::up_to(TextSize::of(&new)), 0);
        } else {
            kept.push(edit.clone());
        }
    }
    kept
}

fn comments(text: &str) -> impl Iterator<Item = &str> {
    let text = if text.contains("//") { text } else { "" };
    tokens(text).filter(|&(kind, _)| kind == Comment).map(|(_, range)| &text[range])
}

/// The comment that `text` starts with, and the blanks before it. Empty if there is none.
fn trailing_comment(text: &str) -> &str {
    match tokens(text.trim_start_matches(BLANKS)).next() {
        Some((Comment, range)) => {
            &text[..text.len() - text.trim_start_matches(BLANKS).len() + usize::from(range.len())]
        }
        _ => "",
    }
}

/// What `text` starts with that still belongs to the term before it: a comma, a comment and a line break.
fn rest_of_line(text: &str) -> &str {
    let rest = text.strip_prefix(',').filter(|rest| !trailing_comment(rest).is_empty()).unwrap_or(text);
    let rest = rest[trailing_comment(rest).len()..].trim_start_matches(BLANKS);
    let rest = rest.strip_prefix("\r\n").or(rest.strip_prefix(LINE_BREAKS)).unwrap_or(rest);
    &text[..text.len() - rest.len()]
}

struct Aligner<'a> {
    old: &'a str,
    new: &'a str,
    edits: &'a mut Vec<TextEdit>,
}

impl Aligner<'_> {
    /// Turns a range of the old text into one of the new.
    fn align(&mut self, old: TextRange, new: TextRange, depth: usize) {
        let (old, new) = (Terms::within(self.old, old), Terms::within(self.new, new));
        let (start, end) = shared_ends(&old.all, &new.all);
        let (from, to) = (start..old.all.len() - end, start..new.all.len() - end);
        let commas = |terms: &Terms<'_>, among: &Range<usize>| -> Vec<usize> {
            among.clone().filter(|&index| terms.all[index].kind == Comma).collect()
        };
        let (mut old_start, mut new_start) = (start, start);
        for (old_comma, new_comma) in commas(&old, &from).into_iter().zip(commas(&new, &to)) {
            self.element(&old, old_start..old_comma, &new, new_start..new_comma, depth);
            (old_start, new_start) = (old_comma + 1, new_comma + 1);
        }
        self.element(&old, old_start..from.end, &new, new_start..to.end, depth);
    }

    /// Pairs the terms of one element of a list for as long as they are alike, and replaces the rest.
    fn element(
        &mut self,
        old: &Terms<'_>,
        mut from: Range<usize>,
        new: &Terms<'_>,
        mut to: Range<usize>,
        depth: usize,
    ) {
        let (_, end) = shared_ends(&old.all[from.clone()], &new.all[to.clone()]);
        (from.end, to.end) = (from.end - end, to.end - end);
        while !from.is_empty() && !to.is_empty() {
            let (old_term, new_term) = (old.all[from.start], new.all[to.start]);
            let has_room = |side| !old.gap(from.start + side).is_empty() || new.gap(to.start + side).is_empty();
            if old_term.has_tokens_of(new_term) {
                // It stays as it is written.
            } else if let Some((old_inside, new_inside)) = insides(old_term, new_term).filter(|_| depth < DEEPEST) {
                let head = TextRange::new(old_term.range.start(), old_inside.start());
                self.push(head, &self.new[TextRange::new(new_term.range.start(), new_inside.start())]);
                self.align(old_inside, new_inside, depth + 1);
            } else if from.len() == to.len() && !old_term.text.contains("//") && has_room(0) && has_room(1) {
                self.push(old_term.range, new_term.text);
            } else {
                break;
            }
            (from.start, to.start) = (from.start + 1, to.start + 1);
        }
        match (from.is_empty(), to.is_empty()) {
            (true, true) => {}
            (true, false) => self.insert(old, from.start, new, to),
            (false, _) => self.replace(old, from, new, to),
        }
    }

    /// Puts new terms before the old one at `index`: beside the term before them, unless they start an element.
    fn insert(&mut self, old: &Terms<'_>, index: usize, new: &Terms<'_>, to: Range<usize>) {
        let (gap, before, after) = (old.gap(index), new.gap(to.start), new.gap(to.end));
        let starts_element = index == 0 || old.all[index - 1].kind == Comma;
        if gap.is_empty() {
            self.push(gap, &self.new[before.cover(after)]);
        } else if starts_element && index < old.all.len() {
            self.push(TextRange::empty(gap.end()), &self.new[TextRange::new(before.end(), after.end())]);
        } else {
            self.push(TextRange::empty(gap.start()), &self.new[TextRange::new(before.start(), after.start())]);
        }
    }

    /// Replaces one or more terms, and the gaps on both sides, with any number.
    fn replace(&mut self, old: &Terms<'_>, from: Range<usize>, new: &Terms<'_>, to: Range<usize>) {
        let (left, right) = (old.gap(from.start), old.gap(from.end));
        let (new_left, new_right) = (new.gap(to.start), new.gap(to.end));
        let mut text =
            if self.old[left].contains(LINE_BREAKS) { &self.old[left] } else { &self.new[new_left] }.to_owned();
        if !to.is_empty() {
            text += &self.new[TextRange::new(new_left.end(), new_right.start())];
        }
        // The line of a comment stays, even if all else on it goes.
        let between = &self.old[TextRange::new(left.end(), right.start())];
        let mut line_break = "";
        for gap in gaps(between).into_iter().chain([&self.old[right]]) {
            if gap.contains("//") {
                append_gap(&mut text, if to.is_empty() { line_break } else { "" });
                append_gap(&mut text, gap);
                line_break = "";
            } else if gap.contains(LINE_BREAKS) {
                line_break = gap;
            }
        }
        if right.is_empty() && !to.is_empty() {
            append_gap(&mut text, &self.new[new_right]);
        } else if !self.old[right].contains("//") {
            append_gap(&mut text, &self.old[right]);
        }
        self.push(left.cover(right), &text);
    }

    /// Adds an edit, without the trivia that it leaves as it is at its ends.
    fn push(&mut self, range: TextRange, new: &str) {
        let old = &self.old[range];
        if old == new {
            return;
        }
        let is_same = |(a, b): &(u8, u8)| a == b && a.is_ascii_whitespace();
        let start = old.bytes().zip(new.bytes()).take_while(is_same).count();
        let end = old[start..].bytes().rev().zip(new[start..].bytes().rev()).take_while(is_same).count();
        let range =
            TextRange::new(range.start() + TextSize::of(&old[..start]), range.end() - TextSize::new(end as u32));
        self.edits.push(TextEdit { range, text: new[start..new.len() - end].to_owned() });
    }
}

/// What two terms hold, if they have the same kind of brackets and the old one has a layout to keep.
fn insides(old: Term<'_>, new: Term<'_>) -> Option<(TextRange, TextRange)> {
    let has_layout = old.text.contains(LINE_BREAKS) && !old.opened()?.0.contains("//");
    let is_alike = has_layout && old.text.bytes().last() == new.text.bytes().last();
    old.inside.zip(new.inside).filter(|_| is_alike)
}

/// The runs of trivia in a text that ends with a token.
fn gaps(text: &str) -> Vec<&str> {
    let (mut gaps, mut start) = (Vec::new(), TextSize::new(0));
    for (_, range) in tokens(text).filter(|(kind, _)| !kind.is_trivia()) {
        gaps.push(&text[TextRange::new(start, range.start())]);
        start = range.end();
    }
    gaps
}

/// Adds trivia, with no blanks at the end of a line or doubled within one.
fn append_gap(text: &mut String, gap: &str) {
    let bare = gap.trim_start_matches(BLANKS);
    if bare.starts_with(LINE_BREAKS) {
        text.truncate(text.trim_end().len());
        return text.push_str(bare);
    }
    let starts_line = text.trim_end_matches(BLANKS).ends_with(LINE_BREAKS);
    if !starts_line && !gap.is_empty() {
        text.truncate(text.trim_end_matches(BLANKS).len());
    }
    text.push_str(if starts_line { bare } else { gap });
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Replaces what stands between `«` and `»`, with either kind of line ending.
    #[track_caller]
    fn check(marked: &str, new: &str, expected: &str) {
        for newline in ["\n", "\r\n"] {
            let marked = marked.replace('\n', newline);
            let (start, end) = (marked.find('«').unwrap(), marked.find('»').unwrap() - '«'.len_utf8());
            let range = TextRange::new(TextSize::new(start as u32), TextSize::new(end as u32));
            let text = marked.replace(['«', '»'], "");
            let edits = keeping_comments(&text, &[TextEdit { range, text: new.replace('\n', newline) }]);
            assert_eq!(TextEdit::apply(&text, &edits), expected.replace('\n', newline));
        }
    }

    #[test]
    fn comments_stay_with_their_members() {
        check(
            "«!s<(\n  f32,  // one\n  // about two\n  f32  // two\n)>»",
            "!s<(f32 [0, Flat], i32 [4]), Block>",
            "!s<(\n  f32 [0, Flat],  // one\n  // about two\n  i32 [4]  // two\n), Block>",
        );
        check("«\"A\" // why\n  \"B\" %p»", "<A> <B> %p", "<A> // why\n  <B> %p");
    }

    #[test]
    fn removing_an_element_leaves_the_comments_on_their_lines() {
        check("  @a«, // first\n  @a»\nnext", "", "  @a // first\nnext");
        check("  @b«, // b\n  @a», // a\n  @c", "", "  @b, // b\n  // a\n  @c");
        check("  @b«,\n  @a» // a\n", "", "  @b\n  // a\n");
    }

    #[test]
    fn removing_an_op_gives_its_comment_to_no_other() {
        check("  a.b // b«\n  a.c» // c\n", "", "  a.b // b\n  // c\n");
        check("  a.b // b«\n  a.c» }", "", "  a.b // b\n  }");
        check("  a.b«\n  a.c %x»\n  a.d", "", "  a.b\n  a.d");
    }

    #[test]
    fn a_new_line_goes_below_the_comment() {
        check("a.b«» // b\n", "\na.c", "a.b // b\na.c\n");
    }

    #[test]
    fn comments_with_no_counterpart_follow_the_replacement() {
        check("%x : «!s<(f32, // one\n  f32)>» loc(#a)", "i32", "%x : i32 // one\n  loc(#a)");
    }

    #[test]
    fn a_comment_that_the_edit_writes_again_or_a_string_is_left_to_it() {
        check("«a // a\nb»", "b\na // a\n", "b\na // a\n");
        check("\"«a//b»\"", "c", "\"c\"");
    }
}
