//! The tokens of a `requires` clause, so that a fix can change one item and keep the layout of the rest.

use spirl_ir::{Fix, Place, keys};
use spirl_syntax::{SyntaxKind, SyntaxToken, TextEdit, TextRange, TextSize};

use super::{Item, Module};
use crate::context::listed;

pub(super) struct Clause {
    version: TextRange,
    capabilities: List,
    extensions: List,
}

struct List {
    /// Just after the `[`.
    start: TextSize,
    names: Vec<(String, TextRange)>,
    commas: Vec<TextRange>,
}

impl Clause {
    /// `None` unless the `#spirv.vce` is written out in the module's header, as it is not behind an alias.
    pub(super) fn of(module: &Module<'_>) -> Option<Clause> {
        let range = module.body.root().find_range(Place::attr(keys::VCE_TRIPLE))?;
        let syntax = module.body.syntax().filter(|syntax| syntax.text_range().contains_range(range))?;
        let all = std::iter::successors(syntax.token_at_offset(range.start()).right_biased(), SyntaxToken::next_token);
        let mut tokens = all
            .take_while(|token| token.text_range().end() <= range.end())
            .map(|token| (token.text_range() + module.offset, token));
        let (version, _) = tokens.find(|(_, token)| token.text().starts_with("v1."))?;
        Some(Clause { version, capabilities: List::read(&mut tokens)?, extensions: List::read(&mut tokens)? })
    }

    fn list(&self, item: Item) -> &List {
        if let Item::Capability(_) = item { &self.capabilities } else { &self.extensions }
    }

    pub(super) fn range_of(&self, item: Item) -> Option<TextRange> {
        if let Item::Version(_) = item {
            return Some(self.version);
        }
        let list = self.list(item);
        list.position(item).map(|n| list.names[n].1)
    }

    /// `items` has at most one of each kind.
    pub(super) fn adding(&self, items: &[Item]) -> Fix {
        let edit = |&item: &Item| match (item, self.list(item).names.last()) {
            (Item::Version(_), _) => TextEdit { range: self.version, text: item.to_string() },
            (_, Some((_, last))) => TextEdit { range: TextRange::empty(last.end()), text: format!(", {item}") },
            (_, None) => TextEdit { range: TextRange::empty(self.list(item).start), text: item.to_string() },
        };
        let mut edits: Vec<TextEdit> = items.iter().map(edit).collect();
        edits.sort_by_key(|edit| edit.range.start());
        // A module that asks for more may no longer load on its author's devices.
        Fix { title: format!("Require {}", listed(items, "and")), edits, is_safe: false }
    }

    pub(super) fn removing(&self, item: Item) -> Option<Fix> {
        let list = self.list(item);
        let n = list.position(item)?;
        let name = list.names[n].1;
        let comma = list.commas.get(n);
        let next = list.names.get(n + 1);
        // Only a single blank goes with the name, as a wider gap may hold a comment.
        let is_tight = |comma: &TextRange, name: TextRange| name.start() - comma.end() <= 1.into();
        let ranges = match (comma.zip(next), list.commas.last()) {
            (Some((comma, &(_, next))), _) if is_tight(comma, next) => vec![name, comma.cover_offset(next.start())],
            (Some((&comma, _)), _) => vec![name, comma],
            (None, Some(comma)) if is_tight(comma, name) => vec![comma.cover(name)],
            (None, Some(&comma)) => vec![comma, name],
            (None, None) => vec![name],
        };
        let edits = ranges.into_iter().map(|range| TextEdit { range, text: String::new() }).collect();
        Some(Fix { title: format!("Remove `{item}` from `requires`"), edits, is_safe: false })
    }
}

impl List {
    fn read(tokens: &mut impl Iterator<Item = (TextRange, SyntaxToken)>) -> Option<List> {
        let (open, _) = tokens.find(|(_, token)| token.kind() == SyntaxKind::LBracket)?;
        let mut list = List { start: open.end(), names: Vec::new(), commas: Vec::new() };
        loop {
            let (range, token) = tokens.next()?;
            match token.kind() {
                SyntaxKind::RBracket => return Some(list),
                SyntaxKind::Comma => list.commas.push(range),
                SyntaxKind::Ident => list.names.push((token.text().to_owned(), range)),
                _ => {}
            }
        }
    }

    fn position(&self, item: Item) -> Option<usize> {
        let wanted = item.to_string();
        self.names.iter().position(|(name, _)| *name == wanted)
    }
}
