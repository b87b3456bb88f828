//! Deletes the `loc(...)` that a pass has taken away, and then the aliases that only those used.

use rustc_hash::FxHashMap;
use spirl_ir::{Body, Op, Part};
use spirl_syntax::terms::{Term, Terms};
use spirl_syntax::{SyntaxKind, TextEdit, TextRange, TextSize, tokens};

use super::layout::FileText;

/// Adds the deletions to `edits`, but for those in text that is replaced anyway.
pub(super) fn delete_stripped(before: &Part, after: &Part, text: &str, edits: &mut Vec<TextEdit>) {
    let mut stripped = Vec::new();
    find_stripped(&before.body, &after.body, before.offset, text, &mut stripped);
    stripped.retain(|&range| {
        let next = edits.partition_point(|edit| edit.range.end() <= range.start());
        edits.get(next).is_none_or(|edit| edit.range.start() >= range.end())
    });
    if stripped.is_empty() {
        return;
    }
    let part = before.body.root().regions().next().map_or_else(TextRange::default, |it| it.range() + before.offset);
    for alias in orphaned_aliases(text, part, &stripped) {
        let mut deletion = Vec::new();
        FileText::of(text).replace(alias, &[], &mut deletion);
        edits.append(&mut deletion);
    }
    edits.extend(stripped.into_iter().map(|range| TextEdit { range, text: String::new() }));
    edits.sort_by_key(|edit| (edit.range.start(), edit.range.end()));
}

fn find_stripped(old: &Body, new: &Body, base: TextSize, text: &str, found: &mut Vec<TextRange>) {
    new.root().walk(&mut |op| {
        let Some(earlier) = (op.id.index() < old.op_bound()).then(|| old.op(op.id)) else { return };
        if let (Some(before), Some(after)) = (earlier.inner(), op.inner()) {
            if !std::sync::Arc::ptr_eq(&before.body, &after.body) {
                find_stripped(&before.body, &after.body, base + before.offset, text, found);
            }
            return;
        }
        if earlier.location().is_some() && op.location().is_none() {
            let terms = Terms::within(text, tail_of(earlier) + base);
            found.extend(location_at(text, &terms, terms.all.len().saturating_sub(1)));
        }
        for block in earlier.regions().flat_map(|region| region.blocks()) {
            for (index, argument) in block.arguments().enumerate() {
                let now = new.block(block.id);
                let stays = now.arguments().nth(index).is_some_and(|each| each.id == argument.id);
                if stays && block.argument_location(index).is_some() && now.argument_location(index).is_none() {
                    let terms = Terms::within(text, rest_of_argument(text, argument.range().end() + base));
                    found.extend(location_at(text, &terms, terms.all.len().saturating_sub(1)));
                }
            }
        }
    });
}

/// An op's text from the last character of its regions on, or all of it if it has none.
fn tail_of(op: Op<'_>) -> TextRange {
    let ends = op.regions().filter(|region| region.entry().is_some()).map(|region| region.range().end());
    TextRange::new(ends.max().map_or(op.range().start(), |end| end - TextSize::of('}')), op.range().end())
}

/// From the end of an argument's name to the comma or the bracket that follows it.
fn rest_of_argument(text: &str, start: TextSize) -> TextRange {
    let mut depth = 0_usize;
    for (kind, range) in tokens(&text[start.into()..]) {
        match kind {
            SyntaxKind::Comma | SyntaxKind::RParen if depth == 0 => return TextRange::at(start, range.start()),
            SyntaxKind::RParen | SyntaxKind::RBracket | SyntaxKind::RBrace | SyntaxKind::Greater => {
                depth = depth.saturating_sub(1);
            }
            _ => depth += usize::from(kind.closer().is_some()),
        }
    }
    TextRange::empty(start)
}

fn is_location(term: &Term<'_>) -> bool {
    term.opened().is_some_and(|(head, _)| head == "loc(")
}

/// A term that is a location, with the blanks before it unless a comment ends there.
fn location_at(text: &str, terms: &Terms<'_>, index: usize) -> Option<TextRange> {
    let location = terms.all.get(index).filter(|term| is_location(term))?.range;
    let gap = terms.gap(index);
    Some(if text[gap].trim_ascii().is_empty() { gap.cover(location) } else { location })
}

/// The definitions of the location aliases in `part` that have no use left once `stripped` is gone.
fn orphaned_aliases(text: &str, part: TextRange, stripped: &[TextRange]) -> Vec<TextRange> {
    let names_in = |range: TextRange| {
        let within = &text[range];
        tokens(within).filter(|&(kind, _)| kind == SyntaxKind::Hash).map(move |(_, name)| &within[name])
    };
    // A definition counts too.
    let mut mentions = FxHashMap::<&str, usize>::default();
    for name in names_in(part) {
        *mentions.entry(name).or_default() += 1;
    }
    let mut definitions = FxHashMap::default();
    for terms in Terms::within(text, part).all.windows(3) {
        if terms[0].is_alias() && terms[1].kind == SyntaxKind::Equal && is_location(&terms[2]) {
            definitions.insert(terms[0].text, (terms[0].range, terms[2].range));
        }
    }
    let mut orphans = Vec::new();
    let mut gone = stripped.to_vec();
    while let Some(range) = gone.pop() {
        for name in names_in(range) {
            let left = mentions.entry(name).and_modify(|count| *count -= 1).or_default();
            if *left == 1
                && let Some((name, value)) = definitions.remove(name)
            {
                orphans.push(name.cover(value));
                gone.push(value);
            }
        }
    }
    orphans
}
