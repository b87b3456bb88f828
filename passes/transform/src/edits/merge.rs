//! Carries a change over to the text of one op or label, as a three-way merge.
//!
//! The printer gives the text before and after the pass, and their difference is the change. What the user
//! wrote means the same as the first, but may have aliases, other spacing and another order of attributes.
//! The three are lined up term by term, and each term that did not change keeps its bytes.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use spirl_syntax::{SyntaxKind, TextEdit, TextRange, TextSize, tokens};

use super::layout::{Layout, push};

/// Brackets deeper than this are replaced whole.
const DEEPEST: usize = 32;

/// Edits `written`, which means `old`, to mean `new`.
pub(super) fn merge(
    layout: Layout<'_>,
    written: TextRange,
    old: &str,
    new: &str,
    indent: &str,
    edits: &mut Vec<TextEdit>,
) {
    if old != new {
        Merger { layout, indent, edits }.merge(written, old, new, 0);
    }
}

/// A token, or brackets with all inside them and with the name before a `<`.
#[derive(Clone, Copy)]
struct Term<'a> {
    kind: SyntaxKind,
    /// Without a location after it, though `range` has that.
    text: &'a str,
    range: TextRange,
    /// What stands between its brackets.
    inside: Option<TextRange>,
}

impl<'a> Term<'a> {
    /// The text up to and with its opening bracket, and the text inside.
    fn opened(self) -> Option<(&'a str, &'a str)> {
        let inside = self.inside? - self.range.start();
        Some((&self.text[..inside.start().into()], &self.text[inside]))
    }

    fn is_alias(self) -> bool {
        matches!(self.kind, SyntaxKind::Bang | SyntaxKind::Hash) && self.inside.is_none() && !self.text.contains('.')
    }

    fn has_tokens_of(self, other: Term<'_>) -> bool {
        let significant = |text| tokens(text).filter(|(kind, _)| !kind.is_trivia()).map(move |(_, range)| &text[range]);
        significant(self.text).eq(significant(other.text))
    }

    /// Whether this written term may be another spelling of a printed one.
    fn may_spell(self, printed: Term<'_>) -> bool {
        let is_word = self.kind == SyntaxKind::Ident && self.inside.is_none();
        self.is_alias()
            || self.kind == SyntaxKind::LParen
            || self.kind == printed.kind && (!is_word || self.text == printed.text)
    }
}

/// A stretch of text, cut into terms.
struct Terms<'a> {
    whole: TextRange,
    all: Vec<Term<'a>>,
}

impl<'a> Terms<'a> {
    fn of(text: &'a str, whole: TextRange) -> Terms<'a> {
        let (mut all, mut depth) = (Vec::<Term<'a>>::new(), 0_usize);
        for (kind, range) in tokens(&text[whole]).filter(|(kind, _)| !kind.is_trivia()) {
            let range = range + whole.start();
            let is_named = |last: &Term<'_>| match kind {
                SyntaxKind::Less => last.range.end() == range.start() && last.inside.is_none(),
                _ => kind == SyntaxKind::LParen && last.text == "loc",
            };
            if all.last().is_none_or(|last| depth == 0 && !is_named(last)) {
                all.push(Term { kind, text: "", range, inside: None });
            }
            let term = all.last_mut().expect("one was just added");
            term.range = term.range.cover(range);
            term.text = &text[term.range];
            if kind.closer().is_some() {
                depth += 1;
                term.inside.get_or_insert(TextRange::empty(range.end()));
            } else if matches!(
                kind,
                SyntaxKind::RParen | SyntaxKind::RBracket | SyntaxKind::RBrace | SyntaxKind::Greater
            ) {
                depth = depth.saturating_sub(1);
                term.inside = term.inside.map(|inside| inside.cover_offset(range.start()));
            }
        }
        Terms { whole, all }
    }

    /// Sets aside the locations of the op and of its arguments, which the printer leaves out.
    fn without_locations(mut self, is_outermost: bool) -> Terms<'a> {
        let is_location = |term: &Term<'_>| term.opened().is_some_and(|(head, _)| head == "loc(");
        if is_outermost && self.all.pop_if(|last| is_location(last)).is_some() {
            self.whole = TextRange::new(self.whole.start(), self.end_before(self.all.len()));
        }
        self.all.dedup_by(|term, previous| {
            let is_attached = is_location(term) && !matches!(previous.kind, SyntaxKind::Equal | SyntaxKind::Comma);
            previous.range = if is_attached { previous.range.cover(term.range) } else { previous.range };
            is_attached
        });
        self
    }

    fn end_before(&self, index: usize) -> TextSize {
        index.checked_sub(1).map_or(self.whole.start(), |previous| self.all[previous].range.end())
    }

    /// The trivia before a term, or after the last.
    fn gap(&self, index: usize) -> TextRange {
        TextRange::new(self.end_before(index), self.all.get(index).map_or(self.whole.end(), |term| term.range.start()))
    }

    /// The entries of a dictionary, each with its key.
    fn entries(&self) -> impl Iterator<Item = (&'a str, TextRange)> {
        let entries = self.all.split(|term| term.kind == SyntaxKind::Comma);
        entries.filter_map(|entry| Some((entry.first()?.text, entry.first()?.range.cover(entry.last()?.range))))
    }
}

fn terms(text: &str) -> Terms<'_> {
    Terms::of(text, TextRange::up_to(TextSize::of(text)))
}

/// How many terms two lists share at their starts, and how many more at their ends.
fn shared_ends(a: &[Term<'_>], b: &[Term<'_>]) -> (usize, usize) {
    let is_same = |(a, b): &(&Term<'_>, &Term<'_>)| a.has_tokens_of(**b);
    let start = a.iter().zip(b).take_while(is_same).count();
    (start, a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(is_same).count())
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
    if written.len() == old.len() && written.iter().zip(old).all(|(written, &old)| written.may_spell(old)) {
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
    let written = Terms::of(text, dictionary);
    let written: FxHashMap<_, _> = written.entries().zip(0..).map(|((key, at), n)| (key, (n, &text[at]))).collect();
    let [old, new] = printed.map(|text| terms(text).entries().map(|(key, at)| (key, &text[at])).collect::<Vec<_>>());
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
    layout: Layout<'a>,
    indent: &'a str,
    edits: &'a mut Vec<TextEdit>,
}

impl Merger<'_> {
    fn merge(&mut self, written: TextRange, old_text: &str, new_text: &str, depth: usize) {
        let written = Terms::of(self.layout.text, written).without_locations(depth == 0);
        let (old, new) = (terms(old_text), terms(new_text));
        // The gap that the last change has rewritten, by the term after it.
        let mut settled = None;
        for [from, to] in changes(&written.all, &old.all, &new.all, depth == 0) {
            let is_one_for_one = from == to && to.len() == 1 && old.all.len() == new.all.len();
            let all = is_one_for_one.then(|| [&written, &old, &new].map(|terms| terms.all[to.start]));
            if !all.is_some_and(|all| depth < DEEPEST && self.merge_inside(all, depth)) {
                let (is_left_settled, next) = (settled == Some(from.start), from.end);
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
        let (left, new_left) = (written.gap(from.start), new.gap(to.start));
        let (right, new_right) = (written.gap(from.end), new.gap(to.end));
        let keeps_left = is_left_settled || !from.is_empty() && !to.is_empty() && keeps(left, new_left);
        let (start, new_start) =
            if keeps_left { (left.end(), new_left.end()) } else { (left.start(), new_left.start()) };
        let keeps_right = keeps(right, new_right) || from.end == written.all.len() && new_right.is_empty();
        let (end, new_end) =
            if keeps_right { (right.start(), new_right.start()) } else { (right.end(), new_right.end()) };

        let range = TextRange::new(start, end);
        let mut text = self.layout.indented(&new_text[TextRange::new(new_start, new_end)], self.indent);
        for comment in self.layout.comments(range, self.indent) {
            text.extend([" ", &comment.text, self.layout.newline, self.indent]);
        }
        push(self.edits, range, text);
        !keeps_right
    }
}
