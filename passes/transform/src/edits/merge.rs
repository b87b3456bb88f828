//! Carries a change over to the text of one op or label, as a three-way merge.
//!
//! The printer gives the text before and after the pass, and their difference is the change. What the user
//! wrote means the same as the first, but may have aliases, other spacing and another order of attributes.
//! The three are lined up term by term, and each term that did not change keeps its bytes.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use spirl_ir::print::Abbreviator;
use spirl_syntax::terms::{Term, Terms, shared_ends};
use spirl_syntax::{SyntaxKind, TextEdit, TextRange, keeping_comments};

use super::Writer;
use super::layout::{FileText, push};

/// Brackets deeper than this are replaced whole.
const DEEPEST: usize = 32;

impl Writer<'_> {
    /// Edits `written`, which means `old`, to mean `new`.
    pub(super) fn merge(&self, written: TextRange, old: &str, new: &str, indent: &str, edits: &mut Vec<TextEdit>) {
        if old != new {
            Merger { layout: self.layout, aliases: self.aliases, indent, edits }.merge(written, old, new, 0);
        }
    }
}

/// Whether a written term may be another spelling of a printed one.
fn may_spell(written: Term<'_>, printed: Term<'_>) -> bool {
    let is_word = written.kind == SyntaxKind::Ident && written.inside.is_none();
    written.is_alias()
        || printed.is_alias() && written.inside.is_some()
        || written.kind == SyntaxKind::LParen
        || written.kind == printed.kind && (!is_word || written.text == printed.text)
}

/// Sets aside the locations of the op and of its arguments, which the printer leaves out. That of an argument
/// stays in the range of the term before it, though not in its text.
fn without_locations(mut terms: Terms<'_>, is_outermost: bool) -> Terms<'_> {
    let is_location = |term: &Term<'_>| term.opened().is_some_and(|(head, _)| head == "loc(");
    if is_outermost && terms.all.pop_if(|last| is_location(last)).is_some() {
        terms.whole = TextRange::new(terms.whole.start(), terms.end_before(terms.all.len()));
    }
    terms.all.dedup_by(|term, previous| {
        let is_attached = is_location(term) && !matches!(previous.kind, SyntaxKind::Equal | SyntaxKind::Comma);
        previous.range = if is_attached { previous.range.cover(term.range) } else { previous.range };
        is_attached
    });
    terms
}

/// The entries of a dictionary, each with its key.
fn entries<'a>(dictionary: &Terms<'a>) -> impl Iterator<Item = (&'a str, TextRange)> {
    let entries = dictionary.all.split(|term| term.kind == SyntaxKind::Comma);
    entries.filter_map(|entry| Some((entry.first()?.text, entry.first()?.range.cover(entry.last()?.range))))
}

/// Which written terms to replace with which new ones.
fn changes(written: &[Term<'_>], old: &[Term<'_>], new: &[Term<'_>], is_outermost: bool) -> Vec<[Range<usize>; 2]> {
    let between = |start, end| vec![[start..written.len() - end, start..new.len() - end]];
    let (start, end) = shared_ends(old, new);
    let differs = |n: usize| old.get(n).zip(new.get(n)).is_some_and(|(old, new)| old.text != new.text);
    // What a literal means depends on its type.
    let is_retyped =
        |n: usize| differs(n + 2) && old[n + 1].kind == SyntaxKind::Colon && old[n].kind != SyntaxKind::Value;
    let is_stale = |&n: &usize| differs(n) || is_retyped(n) && !written[n].has_tokens_of(old[n]);
    if written.len() == old.len() && written.iter().zip(old).all(|(&written, &old)| may_spell(written, old)) {
        let each = (0..old.len()).filter(is_stale).map(|n| [n..n + 1, n..n + 1]);
        return if old.len() == new.len() { each.collect() } else { between(start, end) };
    }
    // In brackets, the order may differ, and then terms that look alike are not the same.
    let (literal_start, literal_end) = if is_outermost { shared_ends(written, old) } else { (0, 0) };
    if old.len() - end < literal_start {
        vec![[start..old.len() - end, start..new.len() - end]]
    } else if start > old.len() - literal_end {
        vec![[start + written.len() - old.len()..written.len() - end, start..new.len() - end]]
    } else {
        between(start.min(literal_start), end.min(literal_end))
    }
}

/// The old and the new entries of a dictionary in the written order, and the unchanged ones in the written spelling.
fn as_written(text: &str, dictionary: TextRange, printed: [&str; 2]) -> [String; 2] {
    let written = Terms::within(text, dictionary);
    let written: FxHashMap<_, _> = entries(&written).zip(0..).map(|((key, at), n)| (key, (n, &text[at]))).collect();
    let [old, new] =
        printed.map(|text| entries(&Terms::of(text)).map(|(key, at)| (key, &text[at])).collect::<Vec<_>>());
    let in_old: FxHashSet<_> = old.iter().copied().collect();
    let unchanged: FxHashSet<_> = new.iter().copied().filter(|entry| in_old.contains(entry)).collect();
    [old, new].map(|mut entries| {
        entries.sort_by_key(|(key, _)| written.get(key).map_or(usize::MAX, |&(position, _)| position));
        // An entry of several lines may hold a comment, which must not be written twice.
        let spelling = |entry: &(&str, &str)| {
            written.get(entry.0).filter(|(_, text)| unchanged.contains(entry) && !text.contains(['\r', '\n']))
        };
        entries.iter().map(|entry| spelling(entry).map_or(entry.1, |&(_, text)| text)).collect::<Vec<_>>().join(", ")
    })
}

struct Merger<'a> {
    layout: FileText<'a>,
    aliases: &'a Abbreviator,
    indent: &'a str,
    edits: &'a mut Vec<TextEdit>,
}

impl Merger<'_> {
    fn merge(&mut self, written: TextRange, old_text: &str, new_text: &str, depth: usize) {
        let written = without_locations(Terms::within(self.layout.text, written), depth == 0);
        let (old, new) = (Terms::of(old_text), Terms::of(new_text));
        // The gap that the last change has rewritten, by the term after it.
        let mut settled = None;
        for [from, to] in changes(&written.all, &old.all, &new.all, depth == 0) {
            let is_one_for_one = from == to && to.len() == 1 && old.all.len() == new.all.len();
            let all = is_one_for_one.then(|| [&written, &old, &new].map(|terms| terms.all[to.start]));
            if !all.is_some_and(|all| depth < DEEPEST && self.merge_inside(all, depth)) {
                let is_left_settled = settled == Some(from.start);
                let next = from.end;
                settled = self.replace(&written, &new, [from, to], new_text, is_left_settled).then_some(next);
            }
        }
    }

    /// Merges what is in the brackets of three terms, if they open alike.
    fn merge_inside(&mut self, [written, old, new]: [Term<'_>; 3], depth: usize) -> bool {
        let (Some(inside), Some((head, _)), Some(old), Some(new)) =
            (written.inside, written.opened(), old.opened(), new.opened())
        else {
            return false;
        };
        if head != old.0 || head != new.0 || old == new {
            return false;
        }
        if head == "{" {
            let [old, new] = as_written(self.layout.text, inside, [old.1, new.1]);
            self.merge(inside, &old, &new, depth + 1);
        } else {
            self.merge(inside, old.1, new.1, depth + 1);
        }
        true
    }

    /// Replaces written terms with new ones. The space around them stays, unless the new ones need other space.
    /// Returns whether it rewrote the space after them.
    fn replace(
        &mut self,
        written: &Terms<'_>,
        new: &Terms<'_>,
        [from, to]: [Range<usize>; 2],
        new_text: &str,
        is_left_settled: bool,
    ) -> bool {
        let is_alike = from.len() == 1 && to.len() == 1 && written.all[from.start].kind == new.all[to.start].kind;
        let keeps = |old: TextRange, new: TextRange| is_alike || old.is_empty() == new.is_empty();
        let left = written.gap(from.start);
        let new_left = new.gap(to.start);
        let right = written.gap(from.end);
        let new_right = new.gap(to.end);
        let keeps_left = is_left_settled || !from.is_empty() && !to.is_empty() && keeps(left, new_left);
        let (start, new_start) =
            if keeps_left { (left.end(), new_left.end()) } else { (left.start(), new_left.start()) };
        let keeps_right = keeps(right, new_right) || from.end == written.all.len() && new_right.is_empty();
        let (end, new_end) =
            if keeps_right { (right.start(), new_right.start()) } else { (right.end(), new_right.end()) };

        let range = TextRange::new(start, end);
        let mut text = self.layout.indented(&new_text[TextRange::new(new_start, new_end)], self.indent);
        // A type that the author spread over lines stays in its place, where its members have their comments.
        if self.layout.text[range].trim().contains(['\r', '\n']) {
            text = self.aliases.without_drafts(&text);
        }
        for edit in keeping_comments(&self.layout.text[..end.into()], &[TextEdit { range, text }]) {
            push(self.edits, edit.range, edit.text);
        }
        !keeps_right
    }
}
