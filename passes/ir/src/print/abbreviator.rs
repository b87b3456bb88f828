//! Writes the types and attributes of an edit by the aliases that its file has, and adds aliases for long new types.
//!
//! Whether a long type is worth an alias is known only once all edits are made. So each is first written as the
//! name of a [`AliasDraft`], which [`Abbreviator::finish`] either defines or, if it is used once, spells out. That way no
//! long type is printed twice, however often it is used.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::{SmolStr, format_smolstr};
use spirl_syntax::{SyntaxKind, TextEdit, TextRange, TextSize, tokens};

use super::notation::Notation;
use crate::attrs::Location;
use crate::read::{Aliases, literals_in};
use crate::release::spellings::ALIAS_WITH_KEYWORD;
use crate::types::Interned;
use crate::{Attr, File, Part, Release, Type};

/// A type with more bytes than this is long. The buffer types that conversions make are shorter.
const LONG: usize = 120;

/// For the edits of one part, which must be made in the order of the text.
pub struct Abbreviator {
    release: Release,
    defined: Arc<Aliases>,
    /// The first alias of each attribute, or type as an attribute, and where in the file it is defined.
    names: FxHashMap<Attr, (SmolStr, TextSize)>,
    /// The start of the outermost op that is being written.
    scope: Cell<TextSize>,
    /// With a number, the name of a draft. No alias of the part starts so.
    draft_prefix: String,
    /// Each comes after those that it names.
    drafts: RefCell<Vec<AliasDraft>>,
    draft_numbers: RefCell<FxHashMap<Type, usize>>,
    /// How many named structs are being spelled out.
    open_structs: Cell<u32>,
    /// How many aliases and drafts were written.
    uses: Cell<usize>,
}

/// A long type that has no alias yet.
struct AliasDraft {
    text: String,
    /// What to name it after.
    stem: SmolStr,
    /// The scope in which it was first written.
    scope: TextSize,
}

impl Abbreviator {
    pub fn new(part: &Part, release: Release) -> Abbreviator {
        let defined = part.body.source.aliases.clone().unwrap_or_default();
        let mut names = FxHashMap::default();
        let mut draft_prefix = "!$".to_owned();
        for (name, meaning, offset) in defined.in_order() {
            while name.starts_with(&draft_prefix) {
                draft_prefix.push('$');
            }
            if is_worth_a_name(&meaning) {
                names.entry(meaning).or_insert((name.clone(), part.offset + offset));
            }
        }
        let (drafts, draft_numbers, open_structs, uses) = Default::default();
        let scope = Cell::new(part.offset);
        Abbreviator { release, defined, names, scope, draft_prefix, drafts, draft_numbers, open_structs, uses }
    }

    pub fn release(&self) -> Release {
        self.release
    }

    pub(super) fn notation(&self) -> Notation<'_> {
        Notation::of(self.release).with_aliases(self)
    }

    /// Says that what is written next stands in or below the outermost op that starts at `offset` in the file.
    pub fn enter(&self, offset: TextSize) {
        self.scope.set(offset);
    }

    pub(super) fn attr_alias(&self, attr: &Attr) -> Option<&str> {
        let (name, _) = self.names.get(attr).filter(|(_, offset)| *offset < self.scope.get())?;
        self.uses.set(self.uses.get() + 1);
        Some(name)
    }

    pub(super) fn type_text(&self, ty: &Type) -> String {
        if let Some(alias) = self.attr_alias(&Attr::Type(ty.clone())) {
            return alias.to_owned();
        }
        if let Some(&number) = self.draft_numbers.borrow().get(ty) {
            return self.draft_name(number);
        }
        let name = ty.as_struct().and_then(|structure| structure.name.clone());
        let around = self.open_structs.replace(self.open_structs.get() + u32::from(name.is_some()));
        let text = fmt::from_fn(|f| ty.spell_out(f, self.notation())).to_string();
        self.open_structs.set(around);
        // A type that names a struct around it means nothing by itself.
        let needs_context = || around > 0 && ty.contains(|part| matches!(part, Type::Recursion(_)));
        if text.len() <= LONG || ty.as_function().is_some() || needs_context() {
            return text;
        }
        let mut drafts = self.drafts.borrow_mut();
        let stem = name.unwrap_or(stem_of(ty).into());
        drafts.push(AliasDraft { text, stem: stem.replace('.', "_").into(), scope: self.scope.get() });
        self.draft_numbers.borrow_mut().insert(ty.clone(), drafts.len() - 1);
        self.draft_name(drafts.len() - 1)
    }

    /// The `loc(...)` after an op, which may name an alias that is defined below.
    pub fn location_text(&self, location: &Interned<Location>) -> String {
        let attr = Attr::Location(location.clone());
        match self.names.get(&attr) {
            Some((name, _)) => format!("loc({name})"),
            None => self.notation().show(&attr).to_string(),
        }
    }

    /// Text that was made without aliases, with them.
    fn abbreviated(&self, text: &str) -> String {
        let mut edits = Vec::new();
        for (range, literal) in literals_in(text, &self.defined) {
            let uses = self.uses.get();
            let short = self.notation().show(&literal).to_string();
            if self.uses.get() > uses {
                edits.push(TextEdit { range, text: short });
            }
        }
        TextEdit::apply(text, &edits)
    }

    fn draft_name(&self, number: usize) -> String {
        self.uses.set(self.uses.get() + 1);
        format!("{}{number}", self.draft_prefix)
    }

    /// The number and the range of each draft that a text names.
    fn drafts_in(&self, text: &str) -> Vec<(usize, TextRange)> {
        let mut found = Vec::new();
        if text.contains(&self.draft_prefix) {
            for (_, range) in tokens(text).filter(|&(kind, _)| kind == SyntaxKind::Bang) {
                let number = text[range].strip_prefix(&self.draft_prefix).and_then(|number| number.parse().ok());
                found.extend(number.filter(|&number| number < self.drafts.borrow().len()).map(|it| (it, range)));
            }
        }
        found
    }

    /// A text whose drafts are spelled out, for a place where the author spelled the type out.
    pub fn without_drafts(&self, text: &str) -> String {
        self.resolved(text, &FxHashMap::default())
    }

    /// A text in which each draft has its final name, or else is spelled out.
    fn resolved(&self, text: &str, names: &FxHashMap<usize, SmolStr>) -> String {
        let mut edits = Vec::new();
        for (number, range) in self.drafts_in(text) {
            let text = match names.get(&number) {
                Some(name) => name.to_string(),
                None => self.resolved(&self.drafts.borrow()[number].text, names),
            };
            edits.push(TextEdit { range, text });
        }
        TextEdit::apply(text, &edits)
    }

    /// An unused name for each draft that the edits need more than once.
    fn final_names(&self, edits: &[TextEdit]) -> FxHashMap<usize, SmolStr> {
        let drafts = self.drafts.borrow();
        let mut counts = vec![0_usize; drafts.len()];
        for edit in edits {
            for (number, _) in self.drafts_in(&edit.text) {
                counts[number] += 1;
            }
        }
        for (outer, draft) in drafts.iter().enumerate().rev() {
            if counts[outer] > 0 {
                for (number, _) in self.drafts_in(&draft.text) {
                    counts[number] += 1;
                }
            }
        }
        let mut names = FxHashMap::default();
        let mut taken = FxHashSet::default();
        let mut suffixes: FxHashMap<&str, usize> = FxHashMap::default();
        for (number, AliasDraft { stem, .. }) in drafts.iter().enumerate().filter(|&(number, _)| counts[number] > 1) {
            let mut name = format_smolstr!("!{stem}");
            while self.defined.has(&name) || !taken.insert(name.clone()) {
                let suffix = suffixes.entry(stem).or_default();
                *suffix += 1;
                name = format_smolstr!("!{stem}_{suffix}");
            }
            names.insert(number, name);
        }
        names
    }

    /// The edits with no draft left in them, and with those that define the new aliases. `text` gives the file.
    pub fn finish<T: AsRef<str>>(&self, mut edits: Vec<TextEdit>, text: impl FnOnce() -> T) -> Vec<TextEdit> {
        if self.drafts.borrow().is_empty() {
            return edits;
        }
        let names = self.final_names(&edits);
        for edit in &mut edits {
            edit.text = self.resolved(&edit.text, &names);
        }
        if names.is_empty() {
            return edits;
        }
        let text = text();
        let text = text.as_ref();
        let newline = if text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r')) { "\r\n" } else { "\n" };
        let keyword = if ALIAS_WITH_KEYWORD.releases.contains(self.release) { "type " } else { "" };
        let mut definitions: Vec<(TextSize, String)> = Vec::new();
        for (number, draft) in self.drafts.borrow().iter().enumerate() {
            let Some(name) = names.get(&number) else { continue };
            let line = format!("{name} = {keyword}{}{newline}", self.resolved(&draft.text, &names));
            match definitions.last_mut().filter(|(scope, _)| *scope == draft.scope) {
                Some((_, lines)) => *lines += &line,
                None => definitions.push((draft.scope, line)),
            }
        }
        let mut all = Vec::with_capacity(edits.len() + definitions.len());
        let mut edits = edits.into_iter().peekable();
        for (scope, lines) in definitions {
            let offset = above_comments(text, scope);
            all.extend(std::iter::from_fn(|| {
                edits.next_if(|edit| edit.range.end() < offset || edit.range.end() == offset && !edit.range.is_empty())
            }));
            let offset = edits.peek().map_or(offset, |next| next.range.start().min(offset));
            all.push(TextEdit { range: TextRange::empty(offset), text: lines });
        }
        all.extend(edits);
        all
    }
}

/// The edits of fixes, which spell every type out, with aliases. `text` gives the file.
pub fn abbreviated_edits<T: AsRef<str>>(file: &File, edits: Vec<TextEdit>, text: impl Fn() -> T) -> Vec<TextEdit> {
    let mut all = Vec::with_capacity(edits.len());
    let mut edits = edits.into_iter().peekable();
    for (index, part) in file.parts.iter().enumerate() {
        let end = file.parts.get(index + 1).map(|next| next.offset);
        let is_in_part = |edit: &TextEdit| end.is_none_or(|end| edit.range.start() < end);
        let mut own: Vec<TextEdit> = std::iter::from_fn(|| edits.next_if(is_in_part)).collect();
        if own.iter().any(|edit| edit.text.contains('<')) {
            let abbreviator = Abbreviator::new(part, file.releases.newest().unwrap_or_default());
            let mut ops = part.body.root().children().map(|op| op.range() + part.offset).peekable();
            // Many fixes add the same type.
            let mut done: FxHashMap<(TextSize, String), String> = FxHashMap::default();
            for edit in &mut own {
                while ops.next_if(|op| op.end() < edit.range.start()).is_some() {}
                // An edit outside every op is in the definition of an alias.
                if let Some(op) = ops.peek().filter(|op| op.start() <= edit.range.start()) {
                    abbreviator.enter(op.start());
                    let known = done.entry((op.start(), std::mem::take(&mut edit.text)));
                    edit.text.clone_from(known.or_insert_with_key(|(_, text)| abbreviator.abbreviated(text)));
                }
            }
            own = abbreviator.finish(own, &text);
        }
        all.append(&mut own);
    }
    all
}

/// A word or a number is clearer than an alias for it, which the author may have meant for one purpose.
fn is_worth_a_name(meaning: &Attr) -> bool {
    match meaning {
        Attr::Type(ty) => !matches!(ty, Type::None | Type::Index | Type::Int(_) | Type::Float(_) | Type::Function(_)),
        Attr::Array(elements) => !elements.is_empty(),
        Attr::Dict(entries) => !entries.is_empty(),
        Attr::Unit
        | Attr::Int(..)
        | Attr::Float(..)
        | Attr::String(_)
        | Attr::Symbol(_)
        | Attr::SymbolPath(_)
        | Attr::Enum(_) => false,
        _ => true,
    }
}

fn stem_of(ty: &Type) -> &'static str {
    match ty {
        Type::Struct(_) => "struct",
        Type::Array(_) => "array",
        Type::Pointer(_) => "pointer",
        _ => "type",
    }
}

/// The start of the comment lines directly above an op, or else of the op's own line if the op starts that.
fn above_comments(text: &str, op: TextSize) -> TextSize {
    let mut above = text[..op.into()].trim_end_matches([' ', '\t']);
    while let Some(rest) = above.strip_suffix('\n') {
        let line = rest.rsplit('\n').next().unwrap_or_default();
        if tokens(line.trim_start_matches([' ', '\t'])).next().is_none_or(|(kind, _)| kind != SyntaxKind::Comment) {
            return TextSize::of(above);
        }
        above = &rest[..rest.len() - line.len()];
    }
    if above.is_empty() { TextSize::new(0) } else { op }
}
