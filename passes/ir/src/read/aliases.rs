//! A part's `!name = type` and `#name = attribute` definitions, and its resources.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use spirl_syntax::{GreenNodeData, NodeOrToken, SyntaxKind, TextRange, TextSize};

use super::codes::{DUPLICATE_NAME, LIMIT, SYNTAX};
use super::cursor::{Cursor, Read, Term};
use super::elements::blobs;
use super::literals::{Literals, TypeCache};
use super::releases::Notes;
use crate::body::Shift;
use crate::types::Interned;
use crate::{Attr, Diagnostic, Releases, Type};

/// How many bytes longer than its whole part an alias may be, once the aliases in it are expanded.
const MAX_GROWTH: u64 = 1 << 20;

#[derive(Clone, Debug, Default)]
pub(crate) struct Aliases {
    /// By name, sigil included. A resource has none.
    definitions: FxHashMap<SmolStr, Definition>,
    metadata: Vec<String>,
    /// Those that the definitions spell out.
    pub(super) named_structs: Vec<(Type, TextRange)>,
}

#[derive(Clone, Debug)]
pub(super) struct Definition {
    name: TextRange,
    /// The releases that accept its spelling.
    vote: Releases,
    pub(super) meaning: Meaning,
    /// The length of its text, with aliases expanded.
    pub(super) size: u64,
    /// How deeply it nests, with aliases expanded.
    pub(super) depth: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Type(Type),
    Attr(Attr),
    /// The digits of a resource.
    Blob(Interned<String>),
    /// The definition has an error, which is reported there.
    Broken,
}

/// An alias that a body names, and what it stood for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct AliasUse {
    pub(super) name: SmolStr,
    /// Whether it was named in a `loc(...)`, where a definition below counts too.
    pub(super) sees_below: bool,
    pub(super) meaning: Option<Meaning>,
}

impl Aliases {
    /// Reads every alias of a part. Offsets count from the part's start.
    pub(crate) fn read(part: &GreenNodeData, diagnostics: &mut Vec<Diagnostic>, notes: &mut Notes) -> Aliases {
        let mut aliases = Aliases::default();
        let mut cache = TypeCache::default();
        let most = u64::from(u32::from(part.text_len())) + MAX_GROWTH;
        let mut offset = TextSize::new(0);
        for child in part.children() {
            if let NodeOrToken::Node(node) = child
                && SyntaxKind::from(node.kind()) == SyntaxKind::Alias
            {
                let start = Cursor::new(node, offset);
                diagnostics.extend(aliases.define(start, most, &mut cache, notes).err().map(|error| *error));
            }
            offset += child.text_len();
        }
        aliases
    }

    fn define(&mut self, mut c: Cursor<'_>, most: u64, cache: &mut TypeCache, notes: &mut Notes) -> Read<()> {
        let name = c.bump();
        if name.kind == SyntaxKind::Metadata {
            self.metadata.push(name.text.to_owned());
            for (key, digits) in blobs(name.text) {
                let meaning = Meaning::Blob(Interned::new(digits.to_owned()));
                let definition = Definition { name: name.range, vote: Releases::ALL, meaning, size: 0, depth: 0 };
                self.definitions.entry(key.into()).or_insert(definition);
            }
            return Ok(());
        }
        if let Some(first) = self.definitions.get(name.text) {
            let error = Diagnostic::error(DUPLICATE_NAME, name.range, format!("`{}` is already defined", name.text));
            return Err(Box::new(error.with_related(first.name, "first defined here")));
        }
        let mut literals =
            Literals::new(self, 0.into(), cache, std::mem::replace(notes, Notes::new(Default::default())));
        let meaning = meaning(&mut literals, name, &mut c);
        std::mem::swap(notes, &mut literals.notes);
        let vote = notes.common;
        notes.close(name.range.start());
        let size = literals.expansion.saturating_add(u32::from(c.since(name.range.end()).len()).into());
        let meaning = meaning.and_then(|meaning| match meaning {
            _ if literals.broken_uses > 0 => Ok(Meaning::Broken),
            _ if size <= most => Ok(meaning),
            _ => {
                let message = format!("`{}` expands to more than 1 MiB beyond the size of its file", name.text);
                Err(Box::new(Diagnostic::error(LIMIT, name.range, message)))
            }
        });
        let definition = match &meaning {
            Ok(Meaning::Broken) | Err(_) => {
                Definition { name: name.range, vote, meaning: Meaning::Broken, size: 0, depth: 0 }
            }
            Ok(meaning) => {
                Definition { name: name.range, vote, meaning: meaning.clone(), size, depth: literals.deepest }
            }
        };
        self.named_structs.extend(literals.named_structs);
        self.definitions.insert(name.text.into(), definition);
        meaning.map(drop).map_err(|mut error| {
            error.op_start = name.range.start();
            error
        })
    }

    /// The text of each `{-# ... #-}`.
    pub(crate) fn metadata(&self) -> &[String] {
        &self.metadata
    }

    /// Whether a body that starts at `base` in the part would resolve these aliases as it did before.
    pub(crate) fn still_give(&self, used: &[AliasUse], base: TextSize) -> bool {
        used.iter().all(|each| {
            let now = self.get(&each.name).filter(|found| each.sees_below || found.is_above(base));
            now.map(|found| &found.meaning) == each.meaning.as_ref()
        })
    }

    /// The first definition whose vote is `wanted`: its name, where that is, and the vote.
    pub(super) fn first_with(&self, wanted: fn(Releases) -> bool) -> Option<(&str, TextRange, Releases)> {
        let all = self.definitions.iter().filter(|(_, each)| wanted(each.vote));
        let (name, first) = all.min_by_key(|(_, each)| each.name.start())?;
        Some((name, first.name, first.vote))
    }

    pub(super) fn shift(&mut self, shift: Shift) {
        for definition in self.definitions.values_mut() {
            shift.range(&mut definition.name);
        }
    }

    pub(super) fn get(&self, name: &str) -> Option<&Definition> {
        self.definitions.get(name)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.definitions.contains_key(name)
    }

    /// Each sound alias, with what it stands for and where it is defined.
    pub(crate) fn in_order(&self) -> Vec<(&SmolStr, Attr, TextSize)> {
        let mut all = Vec::new();
        for (name, definition) in &self.definitions {
            let meaning = match &definition.meaning {
                Meaning::Type(ty) => Attr::Type(ty.clone()),
                Meaning::Attr(attr) => attr.clone(),
                Meaning::Blob(_) | Meaning::Broken => continue,
            };
            all.push((name, meaning, definition.name.start()));
        }
        all.sort_by_key(|&(.., offset)| offset);
        all
    }

    /// The names to suggest from. A file with very many gets no suggestions, which keeps errors linear.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        let aliases = self.definitions.keys().filter(|name| name.starts_with(['!', '#']));
        aliases.map(SmolStr::as_str).take(if self.definitions.len() <= 1000 { usize::MAX } else { 0 })
    }
}

impl Definition {
    pub(super) fn is_above(&self, offset: TextSize) -> bool {
        self.name.start() < offset
    }
}

fn meaning(literals: &mut Literals<'_>, name: Term<'_>, c: &mut Cursor<'_>) -> Read<Meaning> {
    if name.text.len() == 1 {
        return Err(Box::new(Diagnostic::error(SYNTAX, name.range, "this alias has no name")));
    }
    c.expect_text("=")?;
    if name.kind == SyntaxKind::Bang {
        literals.notes.alias_keyword(c);
    }
    let meaning =
        if name.kind == SyntaxKind::Bang { Meaning::Type(literals.ty(c)?) } else { Meaning::Attr(literals.attr(c)?) };
    c.expect(SyntaxKind::Eof, "the end of the alias")?;
    Ok(meaning)
}
